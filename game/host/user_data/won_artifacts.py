"""The artifacts and trophies that players have won, stored for the Pack builder (W6, L11)."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Annotated

from msgspec import Meta, Struct

from game.campaign.state import Campaign
from game.content.definitions import PurchaseKind
from game.content.io.source_location import SourceLocation, abridged
from game.content.validate.game_values import check_value
from game.host.user_data.json_store import JsonStore
from game.model.profiles import Artifact
from game.model.table_state import Table

VERSION = 1


class Trophies(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of `trophies.json`."""

    version: Annotated[int, Meta(ge=1, le=VERSION)] = VERSION
    artifacts: tuple[Artifact, ...] = ()
    trophies: tuple[str, ...] = ()
    """The ids of the weapons and gear that finished campaigns won."""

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
    return _record((crew.prize for crew in table.crews.values() if crew.prize), ())


def load_won_trophies() -> tuple[str, ...]:
    return _FILE.load().trophies


def record_winnings(campaign: Campaign) -> str | None:
    """L11: keeps all that a campaign won, once it is over. Returns a warning if it cannot."""
    won = campaign.won if campaign.outcome else ()
    artifacts = [each.id for each in won if each.kind is PurchaseKind.ARTIFACT]
    trophies = (each.id for each in won if each.id not in artifacts)
    return _record((campaign.content.artifacts[id] for id in artifacts), trophies)


def _record(artifacts: Iterable[Artifact], trophies: Iterable[str]) -> str | None:
    kept = _FILE.load()
    held = {artifact.id: artifact for artifact in kept.artifacts}
    new = {artifact.id: artifact for artifact in artifacts if artifact.id not in held}
    after = Trophies(
        artifacts=tuple((held | new).values()),
        trophies=tuple(dict.fromkeys((*kept.trophies, *trophies))),
    )
    return _FILE.save(after) if after != kept else None
