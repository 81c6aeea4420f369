"""Log lines for things being put on the table."""

from collections import Counter

from game.model import events
from game.model.stalking import HERD_CLEARANCE
from game.model.table_state import CLEARANCE, Table
from game.model.terms import Role
from game.records.log_text.log_line import LogLine, LogTone, line_for
from game.records.text_format import inches, listed

SILENT = (events.CampMarked, events.Deployed)
"""A player may move these about any number of times before the game begins."""


@line_for.register
def _initiative_rolled(event: events.InitiativeRolled, table: Table) -> LogLine | None:
    if len(event.rolls) < 2:
        return None
    order = (
        f"{table.crews[crew].name} ({', then '.join(map(str, dice))})"
        for crew, dice in event.rolls.items()
    )
    return LogLine(f"Initiative: {', '.join(order)}.", rule="H4")


@line_for.register
def _herd_placed(event: events.HerdPlaced, table: Table) -> LogLine:
    kinds = Counter(animal.profile.name for animal in event.animals)
    members = listed(f"{number} × {kind}" for kind, number in kinds.items())
    animals = tuple(animal.id for animal in event.animals)
    return LogLine(f"Herd {event.herd} is grazing: {members}.", LogTone.QUIET, "H5", animals)


@line_for.register
def _herd_left_out(event: events.HerdLeftOut, table: Table) -> LogLine:
    return LogLine(f"There is no room for Herd {event.herd}, so it is left out.", rule="H6")


@line_for.register
def _edge_chosen(event: events.EdgeChosen, table: Table) -> LogLine:
    zone, rolled = event.zone, sum(event.dice)
    text = f"{table.crews[event.crew].name} will come from the {zone.edge}. The roll is {rolled}: "
    text += f"the crew deploys within {inches(zone.depth)} of that edge"
    text += ", deepened so that it fits." if zone.depth > rolled else "."
    if zone.clearance < CLEARANCE:
        text += f" There is only room to keep {inches(zone.clearance)} from its rivals."
    if 0 < zone.herd_clearance < HERD_CLEARANCE:
        text += f" There is only room to keep {inches(zone.herd_clearance)} from the animals."
    return LogLine(text, rule="H7")


@line_for.register
def _exits_opened(event: events.ExitsOpened, table: Table) -> LogLine:
    crew = table.crews[event.crew]
    text = f"{crew.name} must deploy within {inches(event.zone.depth)} of an Exit."
    return LogLine(text, rule="S2")


@line_for.register
def _foe_entered(event: events.FoeEntered, table: Table) -> LogLine:
    """The line for a Foe. One that is there before the crews waits for them (S2)."""
    foe = event.foe
    if not table.clock.round and not any(model.is_character for model in table.standing):
        does = "waits in its lair" if foe.role is Role.ADVERSARY else "stands guard"
        who = f"{foe.name}, of the {foe.profile.name}," if foe.part else foe.name
        return LogLine(f"{who} {does}.", LogTone.PLAIN, "S2", (foe.id,))
    if table.scenario.objective:
        return LogLine(f"{foe.name} breaks from hiding!", LogTone.BAD, "B11", (foe.id,))
    if foe.role is Role.ADVERSARY:
        return LogLine(f"{foe.name} strides onto the field!", LogTone.BAD, "H23", (foe.id,))
    return LogLine(f"{foe.name} is out hunting too.", LogTone.PLAIN, "H23", (foe.id,))
