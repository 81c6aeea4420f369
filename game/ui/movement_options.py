"""The Charge, shooting on the move and the Snap Shot, drawn on a path (M1-M8).

Labels go on the Models that stand still, so that no plate hides the path.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from math import pi

from pygame import Rect

from game.geometry import (
    Circle,
    Path,
    Polygon,
    ahead,
    bearing,
    length,
    part_of,
    point_along,
    spans_without,
)
from game.model.models import Model
from game.model.table import Table
from game.render import strokes, theme
from game.render.charts import percent
from game.render.display_list import Target
from game.render.theme import Colour
from game.rules.combat.plan import Plan
from game.rules.options.lines_of_fire import LineOfFire
from game.rules.stats import melee_reach
from game.ui.pen import Pen
from game.ui.sheet import Sheet

KEY_HEIGHT = 18

_BAND, _RUNG, _RUNG_PITCH = 6, 6, 8


class _Stretch(Enum):
    """Each has a pattern of its own, as well as a colour."""

    CLEAR = "Clear"
    COVER = "In Cover"
    HIDDEN = "No sight"
    FAR = "Out of range"


def draw_run_limits(
    pen: Pen, half: Sequence[Polygon], full: Sequence[Polygon], run: float, named: bool = True
) -> None:
    """M1, M3: where a Charge can end, and where it can end and still go on."""
    for regions, words, colour, alpha in (
        (full, f"Full Run, {run:g}”", theme.GOLD, 28),
        (half, f"Half Run, {run / 2:g}”: may go on", theme.GOOD, 50),
    ):
        pen.shade(regions, colour, alpha)
        rim = [point for region in regions for point in region.points] if named else []
        if shown := [point for point in rim if pen.camera.shows(point, 1)]:
            pen.label(words, Circle(min(shown, key=lambda point: point[1]), 0), colour)


def draw_charge(pen: Pen, path: Path, half: Path) -> None:
    """M3: `half` is the part of the path that half a Run pays for. A bar marks its end."""
    pen.path(path, theme.GOLD, 4)
    pen.path(half, theme.GOOD, 4)
    if length(half) < length(path):
        pixels = _pixels(pen, half)
        _rung(pen.surface, pixels, length(pixels), theme.INK, 1.5 * pen.scale)


def draw_engagements(pen: Pen, table: Table, hostiles: Iterable[Model]) -> None:
    """M4: the melee reach of each, at which a charger that goes on must stop."""
    for each in hostiles:
        reach = Circle(each.at, each.radius + melee_reach(table, each))
        pen.tint_between(each.base, reach, theme.DANGER)
        pen.ring(reach, theme.DANGER, 2, dashed=True)


def draw_line_of_fire(pen: Pen, path: Path, line: LineOfFire) -> None:
    """M5, M7: where along a path there is a shot. `draw_key` explains the patterns."""
    for stretch, spans in (
        (_Stretch.FAR, spans_without([(0, length(path))], line.in_range)),
        (_Stretch.HIDDEN, spans_without(line.in_range, line.open)),
        (_Stretch.COVER, line.covered),
        (_Stretch.CLEAR, spans_without(line.open, line.covered)),
    ):
        for span in spans:
            _paint(pen.surface, _pixels(pen, part_of(path, *span)), stretch, pen.scale)


def draw_key(sheet: Sheet, row: Rect) -> None:
    x = row.x
    for stretch in _Stretch:
        sample = tuple((sheet.px(x + along), sheet.px(row.centery)) for along in (1, 19))
        _paint(sheet.surface, sample, stretch, sheet.scale)
        at = x + 25, row.centery
        x = sheet.write(stretch.value, at, 12, theme.INK_DIM, anchor="midleft").right + 10


def draw_exposure(pen: Pen, path: Path, shooter: Model, line: LineOfFire) -> None:
    """M7: where a mover can be shot, and by whom. Draw it first: the path runs down its middle."""
    for span in line.open:
        pixels = _pixels(pen, part_of(path, *span))
        _band(pen.surface, pixels, theme.DANGER, 2.2 * pen.scale)
    if line.best:
        inches, plan = line.best
        pen.path((shooter.at, point_along(path, inches)), theme.DANGER, 1.5, dashed=True)
        pen.halo(shooter.base, theme.DANGER)
        words, odds = f"Exposed to {shooter.name}", f"{percent(plan.hit_chance)} to be hit"
        pen.label(words, shooter.base, theme.DANGER, odds, key=("exposed", shooter.id))


def draw_marker(pen: Pen, mover: Model, plan: Plan) -> None:
    """The mover's base at the point of a shot by it or at it, with the shot's line and odds."""
    moving, still = sorted((plan.attacker, plan.target), key=lambda each: each.id != mover.id)
    pen.path((moving.at, still.at), theme.GOLD, 1.5)
    pen.ring(moving.base, theme.PLATE, 6)
    pen.ring(moving.base, theme.WHITE, 3)
    pen.dot(moving.at, theme.WHITE)
    odds = f"{percent(plan.hit_chance)} to hit"
    pen.label(odds, still.base, theme.GOLD, f"{percent(plan.kill_chance)} to kill", key="marker")


def _pixels(pen: Pen, path: Path) -> Path:
    return tuple(map(pen.camera.to_screen, path))


def _paint(surface: Target, pixels: Path, stretch: _Stretch, scale: float) -> None:
    match stretch:
        case _Stretch.CLEAR:
            _band(surface, pixels, theme.GOOD, scale)
        case _Stretch.COVER:
            steps = max(1, round(length(pixels) / (_RUNG_PITCH * scale)))
            strokes.polyline(surface, pixels, theme.GOLD, 2 * scale, edged=True)
            for step in range(steps + 1):
                _rung(surface, pixels, length(pixels) * step / steps, theme.GOLD, scale)
        case _Stretch.HIDDEN:
            strokes.dashed(surface, pixels, theme.DANGER, 4 * scale, dash=4 * scale, edged=True)
        case _Stretch.FAR:
            strokes.polyline(surface, pixels, theme.INK_DIM, 1.2 * scale, edged=True)


def _band(surface: Target, pixels: Path, colour: Colour, scale: float) -> None:
    """Its ends are barred, so that the shortest is still seen."""
    strokes.polyline(surface, pixels, colour, _BAND * scale, edged=True)
    for end in (0, length(pixels)):
        _rung(surface, pixels, end, colour, scale)


def _rung(surface: Target, pixels: Path, along: float, colour: Colour, scale: float) -> None:
    near = part_of(pixels, max(along - 1, 0), along + 1)
    at, across = point_along(pixels, along), bearing(near[0], near[-1]) + pi / 2
    ends = (ahead(at, across, side * _RUNG * scale) for side in (-1, 1))
    strokes.polyline(surface, list(ends), colour, 2, edged=True)
