"""Log lines for moves, and for changes to the ground."""

from math import dist

from game.geometry import TOLERANCE, Circle, Path, Point, at_most, gap, length
from game.geometry.heights.elevation import climbs_in, stretches
from game.model import events
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, Gait
from game.records import effect_descriptions
from game.records.log_text.log_line import LogLine, LogTone, bad_for, line_for
from game.records.text_format import inches, listed

SILENT = (events.TookFlight,)

_SHORTEST_LOGGED = 0.05


@line_for.register
def _moved(event: events.Moved, table: Table) -> LogLine | None:
    """The line for a move. A herd's run is logged by its roll, and a Foe's walk by its step."""
    if event.gait is Gait.RUN:
        return None
    id, path = next(iter(event.paths.items()))
    model, moved = table.models[id], tuple(event.paths)
    if event.gait is Gait.PLACED:
        return _placed(table, model, path[-1])
    far = length(path)
    if event.gait is not Gait.PUSH and (climbs := _climbs_text(table, model, path)):
        return LogLine(f"{model.name} climbs {climbs}.", LogTone.PLAIN, "E3", moved)
    if far < _SHORTEST_LOGGED or (event.gait is Gait.WALK and model.is_foe):
        return None
    if event.gait is Gait.WALK and Condition.FREEZING in model.conditions:
        text = f"{model.name} moves {inches(far)}, slowed by Freezing."
        return LogLine(text, LogTone.QUIET, "N4", moved)
    verb, tone, rule = {
        Gait.WALK: ("moves", LogTone.QUIET, "A1"),
        Gait.CLOSE_UP: ("rejoins its herd:", LogTone.QUIET, "H12"),
        Gait.FLIGHT: ("flees", LogTone.PLAIN, "N9"),
        Gait.PUSH: ("is knocked back", LogTone.PLAIN, "T7"),
        Gait.ONWARD: ("runs on", LogTone.PLAIN, "M3"),
    }[event.gait]
    return LogLine(f"{model.name} {verb} {inches(far)}.", tone, rule, moved)


def _climbs_text(table: Table, model: Model, path: Path) -> str:
    """Such as "3” up Barn"; empty for a path with only free steps."""
    if not table.terrain.has_heights:
        return ""
    climbs = climbs_in(stretches(table.ground, path, model.radius - 2 * TOLERANCE))
    return listed(
        f"{inches(abs(each.rise))} {'up' if each.rise > 0 else 'down from'} {each.piece.name}"
        for each in climbs
    )


def _placed(table: Table, model: Model, to: Point) -> LogLine | None:
    """The line for a Placed Model. The line before gives the cause, such as a dive or a portal."""
    far, base = dist(model.at, to), Circle(to, model.radius)
    if far < _SHORTEST_LOGGED:
        return None
    touched = (m for m in table.standing if m.id != model.id and at_most(gap(base, m.base), 0))
    beside = next((f", in contact with {other.name}" for other in touched), "")
    text = f"{model.name} ends up {inches(far)} away{beside}."
    return LogLine(text, LogTone.PLAIN, "T7", (model.id,))


@line_for.register
def _fell(event: events.Fell, table: Table) -> LogLine:
    model = table.models[event.model]
    return LogLine(f"{model.name} falls {inches(event.inches)}!", bad_for(model), "E8", (model.id,))


@line_for.register
def _shaken_down(event: events.ShakenDown, table: Table) -> LogLine:
    foe, model = table.models[event.by], table.models[event.model]
    text = f"{foe.name} cannot climb up to {model.name}, and shakes {event.piece}."
    return LogLine(text, bad_for(model), "E3", (foe.id, model.id))


@line_for.register
def _fled(event: events.Fled, table: Table) -> LogLine:
    text = f"{table.models[event.model].name} Flees the field, and lives."
    return LogLine(text, LogTone.PLAIN, "A15", (event.model,))


@line_for.register
def _danger_met(event: events.DangerMet, table: Table) -> LogLine:
    text = f"{table.models[event.model].name} steps onto Dangerous ground: {event.piece}."
    return LogLine(text, LogTone.PLAIN, "T3", (event.model,))


@line_for.register
def _retreated(event: events.Retreated, table: Table) -> LogLine:
    model = table.models[event.model]
    laden = ", load and all" if model.load else ""
    text = f"{model.name} Retreats from the field{laden}."
    return LogLine(text, LogTone.PLAIN, "H18", (model.id,))


@line_for.register
def _area_placed(event: events.AreaPlaced, table: Table) -> LogLine:
    area = event.area
    aim = event.scattered_from
    wide = f", {inches(dist(aim, area.circle.centre))} wide of the mark" if aim else ""
    text = f"New Area{wide}: {area.name}. {effect_descriptions.describe(area)}"
    return LogLine(text, LogTone.PLAIN, "T8")
