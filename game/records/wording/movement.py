"""Words for moves, and for changes to the ground."""

from math import dist

from game.geometry import Circle, Point, at_most, gap, length
from game.model import events
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Gait
from game.records import effect_wording
from game.records.phrases import inches
from game.records.wording.lines import Line, Tone, word

SILENT = (events.TookFlight,)

_SHORTEST_TOLD = 0.05


@word.register
def _moved(event: events.Moved, table: Table) -> Line | None:
    """A herd's run is told by its roll, and a Foe's walk by the step of its tree."""
    if event.gait is Gait.RUN:
        return None
    id, path = next(iter(event.paths.items()))
    model, moved = table.models[id], tuple(event.paths)
    if event.gait is Gait.PLACED:
        return _placed(table, model, path[-1])
    far = length(path)
    if far < _SHORTEST_TOLD or (event.gait is Gait.WALK and model.is_foe):
        return None
    if event.gait is Gait.WALK and Condition.FREEZING in model.conditions:
        return Line(
            f"{model.name} moves {inches(far)}, slowed by Freezing.", Tone.QUIET, "N4", moved
        )
    verb, tone, rule = {
        Gait.WALK: ("moves", Tone.QUIET, "A1"),
        Gait.CLOSE_UP: ("rejoins its herd:", Tone.QUIET, "H12"),
        Gait.FLIGHT: ("flees", Tone.PLAIN, "N9"),
        Gait.PUSH: ("is knocked back", Tone.PLAIN, "T7"),
        Gait.ONWARD: ("runs on", Tone.PLAIN, "M3"),
    }[event.gait]
    return Line(f"{model.name} {verb} {inches(far)}.", tone, rule, moved)


def _placed(table: Table, model: Model, to: Point) -> Line | None:
    """A throw, a dive, a drag, a portal or the referee: the line before has said which."""
    far, base = dist(model.at, to), Circle(to, model.radius)
    if far < _SHORTEST_TOLD:
        return None
    touched = (m for m in table.standing if m.id != model.id and at_most(gap(base, m.base), 0))
    beside = next((f", in contact with {other.name}" for other in touched), "")
    return Line(f"{model.name} ends up {inches(far)} away{beside}.", Tone.PLAIN, "T7", (model.id,))


@word.register
def _fled(event: events.Fled, table: Table) -> Line:
    text = f"{table.models[event.model].name} Flees the field, and lives."
    return Line(text, Tone.PLAIN, "A15", (event.model,))


@word.register
def _danger_met(event: events.DangerMet, table: Table) -> Line:
    text = f"{table.models[event.model].name} steps onto Dangerous ground: {event.piece}."
    return Line(text, Tone.PLAIN, "T3", (event.model,))


@word.register
def _retreated(event: events.Retreated, table: Table) -> Line:
    model = table.models[event.model]
    laden = ", load and all" if model.load else ""
    return Line(f"{model.name} Retreats from the field{laden}.", Tone.PLAIN, "H18", (model.id,))


@word.register
def _area_placed(event: events.AreaPlaced, table: Table) -> Line:
    area = event.area
    aim = event.scattered_from
    wide = f", {inches(dist(aim, area.circle.centre))} wide of the mark" if aim else ""
    return Line(f"New Area{wide}: {area.name}. {effect_wording.describe(area)}", Tone.PLAIN, "T8")
