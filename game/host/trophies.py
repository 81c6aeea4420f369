"""W6: the artifacts that the players have won, kept in `trophies.json` for the Pack builder."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from game.content.places import Place, abridged
from game.content.values import check_value
from game.host.kept import Kept
from game.model.profiles import Artifact
from game.model.table import Table

VERSION = 1


class Trophies(Struct, frozen=True, forbid_unknown_fields=True):
    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    artifacts: tuple[Artifact, ...] = ()

    def __post_init__(self) -> None:
        place = Place("trophies.json", "artifacts")
        check_value(self.artifacts, place)
        for id, times in Counter(artifact.id for artifact in self.artifacts).items():
            if times > 1:
                place.refuse(f"“{abridged(id)}” is listed twice")


_FILE = Kept("trophies", Trophies, "artifact", VERSION)


def won() -> tuple[Artifact, ...]:
    """In the order in which they were won. There are none while the file is damaged."""
    return _FILE.load().artifacts


def claim(table: Table) -> str | None:
    """Keeps the prize of a game that a person played. Returns a warning if it cannot.

    An artifact is kept once, however often it is won or claimed.
    """
    held = {artifact.id: artifact for artifact in won()}
    prizes = (crew.prize for crew in table.crews.values() if crew.prize)
    new = {prize.id: prize for prize in prizes if prize.id not in held}
    return _FILE.save(Trophies(artifacts=tuple((held | new).values()))) if new else None
