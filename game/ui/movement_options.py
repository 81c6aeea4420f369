"""The Charge, shooting on the move and the Snap Shot, drawn on a path (M1-M8).

Each kind of stretch has its own pattern and its own label, as well as its own colour.
"""

from collections.abc import Iterable, Sequence
from math import pi

from game.geometry import (
    Circle,
    Path,
    Point,
    Polygon,
    Span,
    ahead,
    bearing,
    length,
    part_of,
    point_along,
    spans_without,
)
from game.model.models import Model
from game.model.table import Table
from game.render import theme
from game.render.charts import percent
from game.render.theme import Colour
from game.rules.combat.plan import Plan
from game.rules.options.lines_of_fire import LineOfFire
from game.rules.stats import melee_reach
from game.ui.pen import Pen

_BAND = 6
_RUNG, _RUNG_PITCH = 7, 9
"""Points, to either side of the path and along it."""
_LEAST_LABELLED = 0.01


def draw_run_limits(pen: Pen, half: Sequence[Polygon], full: Sequence[Polygon], run: float) -> None:
    """M1, M3: where a Charge can end, and where it can end and still go on."""
    pen.shade(full, theme.GOLD, 28)
    pen.shade(half, theme.GOOD, 50)
    for regions, words, colour in (
        (half, f"Half Run, {run / 2:g}”: may go on", theme.GOOD),
        (full, f"Full Run, {run:g}”", theme.GOLD),
    ):
        rim = [point for region in regions for point in region.points]
        if shown := [point for point in rim if pen.camera.shows(point, 1)]:
            pen.label(words, Circle(min(shown, key=_height), 0), colour)


def draw_charge(pen: Pen, path: Path, half: Path) -> None:
    """M3: `half` is the part of the path that half a Run pays for."""
    pen.path(path, theme.GOLD, 4)
    pen.path(half, theme.GOOD, 4)
    if length(half) < length(path):
        _rung(pen, path, length(half), theme.INK)


def draw_engagements(pen: Pen, table: Table, hostiles: Iterable[Model]) -> None:
    """M4: the melee reach of each, at which a charger that goes on must stop."""
    for each in hostiles:
        reach = Circle(each.at, each.radius + melee_reach(table, each))
        pen.tint_between(each.base, reach, theme.DANGER)
        pen.ring(reach, theme.DANGER, 2, dashed=True)


def draw_line_of_fire(pen: Pen, path: Path, line: LineOfFire) -> None:
    """M5, M7: a band is a clear shot, rungs are Cover, and dashes are no shot."""
    clear, hidden = spans_without(line.open, line.covered), spans_without(line.in_range, line.open)
    far = spans_without([(0, length(path))], line.in_range)
    for span in far:
        pen.path(part_of(path, *span), theme.INK_DIM, 1.5, dashed=True)
    for span in hidden:
        pen.path(part_of(path, *span), theme.DANGER, 4, dashed=True)
    for span in line.covered:
        _ladder(pen, path, span, theme.GOLD)
    for span in clear:
        _band(pen, path, span, theme.GOOD)
    _name(pen, path, clear, "Clear shot", theme.GOOD)
    _name(pen, path, line.covered, "In Cover", theme.GOLD)
    _name(pen, path, hidden, "Out of sight", theme.DANGER)
    _name(pen, path, far, "Out of range", theme.INK_DIM)


def draw_exposure(pen: Pen, path: Path, shooter: Model, line: LineOfFire) -> None:
    """M7: where a mover can be shot, and from where. It is wider than a line of fire."""
    for span in line.open:
        _band(pen, path, span, theme.DANGER, 2 * _BAND)
    if line.best:
        inches, plan = line.best
        at, odds = point_along(path, inches), f"{percent(plan.hit_chance)} to be hit"
        pen.path((shooter.at, at), theme.DANGER, 1.5, dashed=True)
        pen.halo(shooter.base, theme.DANGER)
        words = f"Exposed to {shooter.name}"
        pen.label(words, Circle(at, 0.2), theme.DANGER, odds, key=("exposed", shooter.id))


def draw_marker(pen: Pen, mover: Circle, plan: Plan) -> None:
    """The mover's base at the point of a shot, with the shot's line and its odds."""
    pen.path((plan.attacker.at, plan.target.at), theme.GOLD, 1.5)
    pen.ring(mover, theme.PLATE, 6)
    pen.ring(mover, theme.WHITE, 3)
    pen.dot(mover.centre, theme.WHITE)
    odds = f"{percent(plan.hit_chance)} to hit"
    pen.label(odds, mover, theme.GOLD, f"{percent(plan.kill_chance)} to kill", key="marker")


def _height(point: Point) -> float:
    return point[1]


def _band(pen: Pen, path: Path, span: Span, colour: Colour, width: float = _BAND) -> None:
    """Its ends are barred, so that the shortest is still seen."""
    pen.path(part_of(path, *span), colour, width)
    for end in span:
        _rung(pen, path, end, colour)


def _ladder(pen: Pen, path: Path, span: Span, colour: Colour) -> None:
    start, end = span
    pen.path(part_of(path, start, end), colour, 2)
    steps = max(1, round(pen.camera.pixels(end - start) / (_RUNG_PITCH * pen.scale)))
    for step in range(steps + 1):
        _rung(pen, path, start + (end - start) * step / steps, colour)


def _rung(pen: Pen, path: Path, inches: float, colour: Colour) -> None:
    near = part_of(path, max(inches - 0.05, 0), inches + 0.05)
    at, across = point_along(path, inches), bearing(near[0], near[-1]) + pi / 2
    out = _RUNG * pen.scale / pen.camera.scale
    pen.path((ahead(at, across, -out), ahead(at, across, out)), colour, 2)


def _name(pen: Pen, path: Path, spans: Sequence[Span], words: str, colour: Colour) -> None:
    start, end = max(spans, key=lambda span: span[1] - span[0], default=(0, 0))
    if end - start > _LEAST_LABELLED:
        pen.label(words, Circle(point_along(path, (start + end) / 2), 0.2), colour)
