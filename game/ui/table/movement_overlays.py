"""Overlays on a path: the rules' warnings, a Charge, and a shot along it (M1-M8).

Labels go on the Models that stand still, so that none hides the path.
"""

from collections.abc import Iterable, Sequence
from enum import Enum
from math import pi

from pygame import Rect

from game import geometry
from game.geometry import Circle, Path, Polygon, ahead, length, part_of, spans_without
from game.model.model_state import Model
from game.model.table_state import Area, Table
from game.records.text_format import percent
from game.render import strokes, theme
from game.render.display_list import DrawTarget
from game.render.label_layout import LabelPriority
from game.render.theme import Colour
from game.rules import PathWarning
from game.rules.preview.lines_of_fire import LineOfFire
from game.rules.queries.attack_plan import AttackPlan
from game.rules.queries.stats import melee_reach
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import UiContext

LEGEND_HEIGHT = 18

_BAND, _CROSSBAR, _CROSSBAR_PITCH = 6, 6, 8


class _Visibility(Enum):
    """Whether a part of a path has a shot. Each kind has its own pattern and colour."""

    CLEAR = "Clear"
    COVER = "In Cover"
    HIDDEN = "No sight"
    FAR = "Out of range"


def draw_run_limits(
    painter: OverlayPainter,
    half: Sequence[Polygon],
    full: Sequence[Polygon],
    run: float,
    named: bool = True,
) -> None:
    """Shades where a Charge can end, and where it can end and still go on (M1, M3)."""
    for regions, words, colour, alpha in (
        (full, f"Full Run, {run:g}”", theme.GOLD, 28),
        (half, f"Half Run, {run / 2:g}”: may go on", theme.GOOD, 50),
    ):
        painter.shade(regions, colour, alpha)
        rim = [point for region in regions for point in region.points] if named else []
        if shown := [point for point in rim if painter.camera.shows(point, 1)]:
            painter.label(words, Circle(min(shown, key=lambda point: point[1]), 0), colour)


def draw_charge(painter: OverlayPainter, path: Path, half: Path) -> None:
    """Draws a Charge's path, with a bar at the end of `half`, which half a Run pays for (M3)."""
    painter.path(path, theme.GOLD, 4)
    painter.path(half, theme.GOOD, 4)
    if length(half) < length(path):
        pixels = painter.pixels(half)
        _crossbar(painter.surface, pixels, length(pixels), theme.INK, 1.5 * painter.scale)


def draw_engagements(painter: OverlayPainter, table: Table, hostiles: Iterable[Model]) -> None:
    """Draws each hostile's melee reach, at which a charger that goes on must stop (M4)."""
    for each in hostiles:
        reach = Circle(each.at, each.radius + melee_reach(table, each))
        painter.tint_between(each.base, reach, theme.DANGER)
        painter.ring(reach, theme.DANGER, 2, dashed=True)


def draw_line_of_fire(painter: OverlayPainter, path: Path, line: LineOfFire) -> None:
    """Draws where along a path there is a shot (M5, M7). `draw_legend` explains the patterns."""
    for visibility, spans in (
        (_Visibility.FAR, spans_without([(0, length(path))], line.in_range)),
        (_Visibility.HIDDEN, spans_without(line.in_range, line.open)),
        (_Visibility.COVER, line.covered),
        (_Visibility.CLEAR, spans_without(line.open, line.covered)),
    ):
        for span in spans:
            pixels = painter.pixels(part_of(path, *span))
            _paint(painter.surface, pixels, visibility, painter.scale)


def draw_legend(ui: UiContext, row: Rect) -> None:
    x = row.x
    for visibility in _Visibility:
        sample = tuple((ui.px(x + along), ui.px(row.centery)) for along in (1, 19))
        _paint(ui.surface, sample, visibility, ui.scale)
        at = x + 25, row.centery
        x = ui.write(visibility.value, at, 12, theme.INK_DIM, anchor="midleft").right + 10


def draw_warnings(painter: OverlayPainter, path: Path, warnings: Iterable[PathWarning]) -> None:
    """Draws the rules' warnings of a path, stretches lowest. Draw the path after them, on top."""
    for warning in sorted(warnings, key=lambda each: not each.spans):
        if warning.ground:
            painter.shade(warning.ground, theme.DANGER)
        for span in warning.spans:
            pixels = painter.pixels(part_of(path, *span))
            _band(painter.surface, pixels, theme.DANGER, 2.2 * painter.scale)
        subject, chance = warning.subject, warning.hit_chance
        if isinstance(subject, Model):
            circle = subject.base
            painter.path((subject.at, warning.at), theme.DANGER, 1.5, dashed=True)
            painter.halo(circle, theme.DANGER)
        else:
            circle = subject.circle if isinstance(subject, Area) else subject
            painter.ring(circle, theme.DANGER, 3)
            painter.dot(warning.at, theme.DANGER)
        odds = "" if chance is None else f"{percent(chance)} to be hit"
        painter.label(warning.label, circle, theme.DANGER, odds, key=(warning.label, circle))
        if isinstance(subject, Area) and subject.leads_to:
            painter.path((circle.centre, subject.leads_to), theme.DANGER, 1.5, dashed=True)
            painter.ring(Circle(subject.leads_to, circle.radius), theme.DANGER, dashed=True)


def draw_shot_marker(painter: OverlayPainter, mover: Model, plan: AttackPlan) -> None:
    """Draws the mover's base at the point of a shot by it or at it, with the line and odds."""
    moving, still = sorted((plan.attacker, plan.target), key=lambda each: each.id != mover.id)
    painter.path((moving.at, still.at), theme.GOLD, 1.5)
    painter.ring(moving.base, theme.PLATE, 6)
    painter.ring(moving.base, theme.WHITE, 3)
    painter.dot(moving.at, theme.WHITE)
    hit, kill = f"{percent(plan.hit_chance)} to hit", f"{percent(plan.kill_chance)} to kill"
    painter.label(hit, still.base, theme.GOLD, kill, key="marker", priority=LabelPriority.ORDER)


def _paint(surface: DrawTarget, pixels: Path, visibility: _Visibility, scale: float) -> None:
    match visibility:
        case _Visibility.CLEAR:
            _band(surface, pixels, theme.GOOD, scale)
        case _Visibility.COVER:
            steps = max(1, round(length(pixels) / (_CROSSBAR_PITCH * scale)))
            strokes.polyline(surface, pixels, theme.GOLD, 2 * scale, edged=True)
            for step in range(steps + 1):
                _crossbar(surface, pixels, length(pixels) * step / steps, theme.GOLD, scale)
        case _Visibility.HIDDEN:
            strokes.dashed(surface, pixels, theme.DANGER, 4 * scale, dash=4 * scale, edged=True)
        case _Visibility.FAR:
            strokes.polyline(surface, pixels, theme.INK_DIM, 1.2 * scale, edged=True)


def _band(surface: DrawTarget, pixels: Path, colour: Colour, scale: float) -> None:
    """Draws a thick line with barred ends, so that the shortest is still seen."""
    strokes.polyline(surface, pixels, colour, _BAND * scale, edged=True)
    for end in (0, length(pixels)):
        _crossbar(surface, pixels, end, colour, scale)


def _crossbar(surface: DrawTarget, pixels: Path, along: float, ink: Colour, scale: float) -> None:
    near = part_of(pixels, max(along - 1, 0), along + 1)
    at, across = geometry.point_along(pixels, along), geometry.bearing(near[0], near[-1]) + pi / 2
    ends = (ahead(at, across, side * _CROSSBAR * scale) for side in (-1, 1))
    strokes.polyline(surface, list(ends), ink, 2, edged=True)
