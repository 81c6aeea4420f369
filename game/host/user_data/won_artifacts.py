"""The artifacts that players have won, stored in `trophies.json` for the Pack builder (W6)."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from game.content.io.source_location import SourceLocation, abridged
from game.content.validate.game_values import check_value
from game.host.user_data.json_store import JsonStore
from game.model.profiles import Artifact
from game.model.table import Table

VERSION = 1


class Trophies(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of `trophies.json`."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    artifacts: tuple[Artifact, ...] = ()

    def __post_init__(self) -> None:
        place = SourceLocation("trophies.json", "artifacts")
        check_value(self.artifacts, place)
        for id, times in Counter(artifact.id for artifact in self.artifacts).items():
            if times > 1:
                place.refuse(f"“{abridged(id)}” is listed twice")


_FILE = JsonStore("trophies", Trophies, "artifact", VERSION)


def load_won_artifacts(warn: Callable[[str], object] = lambda words: None) -> tuple[Artifact, ...]:
    """Returns the artifacts in the order won. If the file is damaged, `warn` is told."""
    kept = _FILE.load(lambda error: warn(f"{error}. Its artifacts are locked; the file is kept."))
    return kept.artifacts


def record_prize(table: Table) -> str | None:
    """Keeps the prize of a game that a person played. Returns a warning if it cannot.

    An artifact is kept once, however often it is won or claimed.
    """
    held = {artifact.id: artifact for artifact in load_won_artifacts()}
    prizes = (crew.prize for crew in table.crews.values() if crew.prize)
    new = {prize.id: prize for prize in prizes if prize.id not in held}
    return _FILE.save(Trophies(artifacts=tuple((held | new).values()))) if new else None
