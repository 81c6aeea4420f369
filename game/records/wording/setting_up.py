"""Words for things being put on the table."""

from collections import Counter

from game.model import events
from game.model.table import CLEARANCE, Table
from game.model.terms import Role
from game.records.phrases import inches, listed
from game.records.wording.lines import Line, Tone, word

SILENT = (events.CampMarked, events.Deployed)
"""A player may move these about any number of times before the game begins."""


@word.register
def _initiative_rolled(event: events.InitiativeRolled, table: Table) -> Line | None:
    if len(event.rolls) < 2:
        return None
    order = (
        f"{table.crews[crew].name} ({', then '.join(map(str, dice))})"
        for crew, dice in event.rolls.items()
    )
    return Line(f"Initiative: {', '.join(order)}.", rule="H4")


@word.register
def _herd_placed(event: events.HerdPlaced, table: Table) -> Line:
    kinds = Counter(animal.profile.name for animal in event.animals)
    members = listed(f"{number} × {kind}" for kind, number in kinds.items())
    animals = tuple(animal.id for animal in event.animals)
    return Line(f"Herd {event.herd} is grazing: {members}.", Tone.QUIET, "H5", animals)


@word.register
def _herd_left_out(event: events.HerdLeftOut, table: Table) -> Line:
    return Line(f"There is no room for Herd {event.herd}, so it is left out.", rule="H6")


@word.register
def _edge_chosen(event: events.EdgeChosen, table: Table) -> Line:
    zone, rolled = event.zone, sum(event.dice)
    text = f"{table.crews[event.crew].name} will come from the {zone.edge}. The roll is {rolled}: "
    text += f"the crew deploys within {inches(zone.depth)} of that edge"
    text += ", deepened so that it fits." if zone.depth > rolled else "."
    if zone.clearance < CLEARANCE:
        text += f" There is only room to keep {inches(zone.clearance)} from its rivals."
    return Line(text, rule="H7")


@word.register
def _exits_opened(event: events.ExitsOpened, table: Table) -> Line:
    crew = table.crews[event.crew]
    text = f"{crew.name} must deploy within {inches(event.zone.depth)} of an Exit."
    return Line(text, rule="S2")


@word.register
def _foe_entered(event: events.FoeEntered, table: Table) -> Line:
    foe = event.foe
    if not table.scenario.is_herd_hunt:
        does = "waits in its lair" if foe.role is Role.ADVERSARY else "stands guard"
        who = f"{foe.name}, of the {foe.profile.name}," if foe.part else foe.name
        return Line(f"{who} {does}.", Tone.PLAIN, "S2", (foe.id,))
    if foe.role is Role.ADVERSARY:
        return Line(f"{foe.name} strides onto the field!", Tone.BAD, "H23", (foe.id,))
    return Line(f"{foe.name} is out hunting too.", Tone.PLAIN, "H23", (foe.id,))
