"""Questions that the rules do not ask, but the players ask of each other."""

from collections.abc import Callable

from game.model.commands import EndHunt
from game.model.decisions import Decision
from game.model.table import Table
from game.model.terms import CrewId
from game.records.phrases import listed, shortened
from game.rules.provocation import Provocation
from game.ui.play.seats import Seat

_LONGEST_NAME = 30

_Deed = Callable[[], object]


class Proposal(Decision, frozen=True, kw_only=True):
    """Something that happens only if this seat says yes."""

    seat: Seat
    title: str
    text: str
    yes: str
    no: str
    accept: _Deed
    decline: _Deed


class Refereeing(Decision, frozen=True):
    """Play is stopped for `Ruling`s. Its crew is the one whose Turn waits."""


def called(table: Table, crew: CrewId) -> str:
    """Its name, cut short if it would crowd a question's answers out."""
    return shortened(table.crews[crew].name, _LONGEST_NAME)


def fight_proposal(
    table: Table, seat: Seat, fight: Provocation, accept: _Deed, decline: _Deed
) -> Proposal:
    return Proposal(
        seat.crew,
        seat=seat,
        title="Start a fight?",
        text=_fight_warning(table, seat.crew, fight),
        yes=f"Start it, for {-fight.ru} RU" if fight.ru else "Start it",
        no="Hold back",
        accept=accept,
        decline=decline,
    )


def ending_proposal(
    table: Table, seat: Seat, offer: EndHunt, accept: _Deed, decline: _Deed
) -> Proposal:
    proposer = called(table, table.models[offer.model].side)
    return Proposal(
        seat.crew,
        seat=seat,
        title="End the Hunt?",
        text=f"Nothing is left to hunt, and {proposer} would like to score the game now.",
        yes="Agree",
        no="Play on",
        accept=accept,
        decline=decline,
    )


def _fight_warning(table: Table, crew: CrewId, fight: Provocation) -> str:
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
