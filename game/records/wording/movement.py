"""Words for moves, and for changes to the ground."""

from math import dist

from game.geometry import length
from game.model import events
from game.model.table import Table
from game.model.terms import Gait
from game.records.phrases import inches, listed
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
    far = dist(model.at, path[-1]) if event.gait is Gait.PLACED else length(path)
    if far < _SHORTEST_TOLD or (event.gait is Gait.WALK and model.is_foe):
        return None
    verb, tone, rule = {
        Gait.WALK: ("moves", Tone.QUIET, "A1"),
        Gait.CLOSE_UP: ("rejoins its herd:", Tone.QUIET, "H12"),
        Gait.FLIGHT: ("flees", Tone.PLAIN, "N9"),
        Gait.PUSH: ("is knocked back", Tone.PLAIN, "T7"),
        Gait.PLACED: ("is flung", Tone.PLAIN, "T7"),
    }[event.gait]
    return Line(f"{model.name} {verb} {inches(far)}.", tone, rule, moved)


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
    ground = f"{listed(kind.title() for kind in area.kinds)} ground, " if area.kinds else ""
    text = f"{area.name} is left behind: {ground}{inches(2 * area.circle.radius)} across."
    return Line(text, Tone.PLAIN, "T8")
