"""Log lines for the wind and for wary herds."""

from game.model import events
from game.model.stalking import Alarm, CompassPoint
from game.model.table_state import Table
from game.records.log_text.herd_hunt import animal_ids, short_run_line
from game.records.log_text.log_line import LogLine, LogTone, line_for

SILENT = (events.HerdAttacked,)
"""The Attack has its own line, and so will the bolt."""


@line_for.register
def _wind_set(event: events.WindSet, table: Table) -> LogLine:
    blows = "veers, and now blows" if table.wind else "blows"
    text = f"The wind {blows} from the {event.toward.opposite}, carrying scent {event.toward}."
    return LogLine(text, rule="V1")


@line_for.register
def _herd_alerted(event: events.HerdAlerted, table: Table) -> LogLine | None:
    """The line for an alert. The bolt's line covers one that an attack causes."""
    verb = {Alarm.SIGHT: "sees", Alarm.SCENT: "smells", Alarm.NOISE: "hears"}.get(event.cause)
    if verb is None:
        return None
    text = f"Herd {event.herd} {verb} {table.models[event.by].name}, and is Alert."
    rule = "V4" if event.cause is Alarm.NOISE else "V2"
    return LogLine(text, LogTone.PLAIN, rule, (*animal_ids(table, event.herd), event.by))


@line_for.register
def _herd_calmed(event: events.HerdCalmed, table: Table) -> LogLine:
    text = f"Herd {event.herd} notices nobody, and is Calm again."
    return LogLine(text, LogTone.QUIET, "V3", animal_ids(table, event.herd))


@line_for.register
def _noise_made(event: events.NoiseMade, table: Table) -> LogLine | None:
    """The line for a loud attack, unless no Foe hears it or they follow that Model already."""
    if table.heard == event.model or not any(each.is_foe for each in table.standing):
        return None
    text = f"The Foes hear {table.models[event.model].name}, and Prowl that way this Round."
    return LogLine(text, LogTone.BAD, "V4", (event.model,))


@line_for.register
def _bolt_began(event: events.BoltBegan, table: Table) -> LogLine:
    animals, threat = animal_ids(table, event.herd), table.models[event.away_from].name
    if event.heading is None:
        text = f"Herd {event.herd} would bolt from {threat}, but waits for a fallen herd-mate."
    else:
        text = f"Herd {event.herd} bolts {CompassPoint.nearest(event.heading)} from {threat}"
        text += f", turning aside from {event.avoided}." if event.avoided else "."
    return LogLine(text, LogTone.PLAIN, "V5", animals)


@line_for.register
def _herd_bolted(event: events.HerdBolted, table: Table) -> LogLine | None:
    return short_run_line(event, event.allowance, table)
