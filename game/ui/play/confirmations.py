"""Decisions that the UI adds to the rules' own: yes-or-no proposals, and the referee's pause."""

from game.model.commands import EndHunt
from game.model.decisions import Decision
from game.model.table_state import Table
from game.model.terms import CrewId
from game.records.text_format import listed, shortened
from game.rules.preview.side_effects import FightCost
from game.ui.play.orders.click_to_order import PlannedOrder
from game.ui.play.seats import PlayerSeat
from game.ui.widgets.context import Callback

_LONGEST_NAME = 30


class Proposal(Decision, frozen=True):
    """Something that happens only if this seat says yes."""

    seat: PlayerSeat
    title: str
    text: str
    yes: str
    no: str
    accept: Callback
    decline: Callback
    about_an_order: bool = False
    planned: PlannedOrder | None = None
    """The order that waits for the answer, if it was planned on the table."""


class Refereeing(Decision, frozen=True):
    """A pause in play for `Ruling`s. Its crew is the one whose Turn waits."""


def short_crew_name(table: Table, crew: CrewId) -> str:
    """Returns a crew's name, cut short if it would crowd a question's answers out."""
    return shortened(table.crews[crew].name, _LONGEST_NAME)


def fight_proposal(
    table: Table, seat: PlayerSeat, fight: FightCost, accept: Callback, decline: Callback
) -> Proposal:
    yes = f"Start it, for {-fight.ru} RU" if fight.ru else "Start it"
    text = _fight_warning(table, seat.crew, fight)
    return Proposal(seat.crew, seat, "Start a fight?", text, yes, "Hold back", accept, decline)


def ending_proposal(
    table: Table, seat: PlayerSeat, offer: EndHunt, accept: Callback, decline: Callback
) -> Proposal:
    proposer = short_crew_name(table, table.models[offer.model].side)
    text = f"Nothing is left to hunt, and {proposer} would like to score the game now."
    return Proposal(seat.crew, seat, "End the Hunt?", text, "Agree", "Play on", accept, decline)


def _fight_warning(table: Table, crew: CrewId, fight: FightCost) -> str:
    """Says what starting a fight costs (H19, H20)."""
    rivals = listed(short_crew_name(table, each) for each in fight.rivals)
    price = f"costs you {-fight.ru} RU, hit or miss" if fight.ru else "costs you no RU"
    return (
        f"As your stance is {table.crews[crew].stance.label}, it {price}. You become an "
        f"aggressor, whom anyone may attack freely. The fight is with {rivals}."
    )


def has_load(table: Table, crew: CrewId) -> bool:
    """Whether a crew has a carcass still to bring home, and so a reason to play on."""
    return any(each.load for each in table.members(crew) if each.is_character and each.on_table)
