"""Questions that the rules do not ask, but the players ask of each other."""

from collections.abc import Callable

from game.model.decisions import Decision
from game.model.table import Table
from game.model.terms import CrewId
from game.records.phrases import listed, shortened
from game.rules.provocation import Provocation
from game.ui.play.seats import Seat

_LONGEST_NAME = 30


class Proposal(Decision, frozen=True, kw_only=True):
    """Something that happens only if this seat says yes."""

    seat: Seat
    title: str
    text: str
    yes: str
    no: str
    accept: Callable[[], object]
    decline: Callable[[], object]


class Refereeing(Decision, frozen=True):
    """Play is stopped for `Ruling`s. Its crew is the one whose Turn waits."""


def called(table: Table, crew: CrewId) -> str:
    """Its name, cut short if it would crowd a question's answers out."""
    return shortened(table.crews[crew].name, _LONGEST_NAME)


def fight_warning(table: Table, crew: CrewId, fight: Provocation) -> str:
    """H19 and H20."""
    rivals = listed(called(table, each) for each in fight.rivals)
    price = f"costs you {-fight.ru} RU, hit or miss" if fight.ru else "costs you no RU"
    return (
        f"As your stance is {table.crews[crew].stance.label}, it {price}. You become an "
        f"aggressor, whom anyone may attack freely. The fight is with {rivals}."
    )


def laden(table: Table, crew: CrewId) -> bool:
    """Whether it has a carcass still to bring home, and so a reason to play on."""
    return any(each.load for each in table.members(crew) if each.is_character and each.on_table)
