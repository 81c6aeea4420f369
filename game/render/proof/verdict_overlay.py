"""The marks that show why a verdict is so: the tape, the clear line, blockers and Cover."""

from functools import lru_cache
from math import dist, pi, sqrt

import shapely
from pygame import Vector2
from shapely.geometry.base import BaseGeometry

from game.geometry import (
    Circle,
    Line,
    Point,
    Polygon,
    Shape,
    ahead,
    bearing,
    between,
    nearest_points,
    offset_outline,
)
from game.geometry.bases import moved
from game.geometry.regions import to_shapely
from game.model.model_state import Model
from game.model.scene_questions import (
    AttackFinding,
    Finding,
    RouteFinding,
    SightRuling,
    TemplateFinding,
    TerrainFinding,
    Verdict,
)
from game.model.table_state import Table
from game.records.range_and_sight_text import measurement, name_of
from game.records.units import length_text
from game.render import strokes
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.surface_cache import clipped
from game.render.table import TableRenderer
from game.render.theme import DANGER, GOLD, INK, Colour, Pixel

CLEAR: Colour = (190, 255, 160)
BLOCKED: Colour = DANGER
COVER: Colour = (126, 200, 255)
RANGE: Colour = GOLD
TAPE: Colour = INK

_MOST_LABELLED = 3
"""Of the blockers, and of the pieces that give Cover."""
_LONG_TAPE = 6
_LABEL_STRIP = 0.9, 2.5
"""Inches from the tape."""


def draw_verdict(
    surface: DrawTarget, renderer: TableRenderer, table: Table, verdict: Verdict, ui_scale: float
) -> None:
    """Draws a verdict and adds its labels. Call it between `draw_models` and `draw_labels`."""
    with clipped(surface, renderer.camera.viewport):
        _draw_causes(surface, renderer.camera, verdict, ui_scale)
        _draw_lines(surface, renderer.camera, verdict, ui_scale)
    _add_labels(renderer, table, verdict, ui_scale)


def draw_finding(
    surface: DrawTarget, renderer: TableRenderer, table: Table, finding: Finding, ui_scale: float
) -> None:
    camera = renderer.camera
    match finding:
        case Verdict() as verdict:
            draw_verdict(surface, renderer, table, verdict, ui_scale)
        case AttackFinding(verdict):
            draw_verdict(surface, renderer, table, verdict, ui_scale)
        case RouteFinding(model, to, cost, path):
            renderer.draw_ghost(surface, table, model, to, legal=path is not None)
            with clipped(surface, camera.viewport):
                points = [camera.to_screen(point) for point in path or ()]
                strokes.polyline(surface, points, CLEAR, 2.5 * ui_scale, edged=True)
            _label(renderer, model, INK)
            text, colour = ("No route", BLOCKED) if cost is None else (length_text(cost, 2), CLEAR)
            radius = camera.pixels(model.radius)
            renderer.label_layout.add(text, camera.to_screen(to), radius, colour)
        case TemplateFinding(shape, wholly, partly):
            with clipped(surface, camera.viewport):
                _outline(surface, camera, shape, GOLD, ui_scale)
                for models, colour, how in (wholly, CLEAR, "wholly"), (partly, COVER, "partly"):
                    for model in models:
                        ring = offset_outline(model.outline, 0.05)
                        _ring(surface, camera, ring, colour, 2 * ui_scale)
                        at, radius = camera.to_screen(model.at), camera.pixels(model.radius)
                        words = f"{name_of(model)}: {how}"
                        renderer.label_layout.add(words, at, radius, colour, key=model.id)
        case TerrainFinding(at, _, pieces):
            with clipped(surface, camera.viewport):
                for piece in pieces:
                    _outline(surface, camera, piece.shape, TAPE, ui_scale)
                strokes.ring(surface, camera.to_screen(at), 8 * ui_scale, GOLD, 5, edged=True)
            renderer.label_layout.add("Here", camera.to_screen(at), 10 * ui_scale, GOLD)


def tape_ends(verdict: Verdict) -> tuple[Point, Point]:
    """T2: the nearest points of the two bases."""
    return nearest_points(verdict.viewer.outline, verdict.target.outline)


def sight_line(verdict: Verdict) -> tuple[Point, Point] | None:
    """The line that decides sight, if one does. Only that between the centres may be blocked."""
    if verdict.ruling is SightRuling.CENTRES:
        return verdict.viewer.at, verdict.target.at
    return verdict.line if verdict.ruling is SightRuling.ANY_LINE else None


def tape_shown(verdict: Verdict) -> bool:
    """Whether to draw the tape: not if it has no length, or would lie under the clear line."""
    ends, line = tape_ends(verdict), sight_line(verdict)
    if verdict.ruling is SightRuling.CENTRES and not (verdict.viewer.shape or verdict.target.shape):
        return False
    return not verdict.contact and not (line and max(map(dist, ends, line)) < 0.03)


def limits_shown(verdict: Verdict) -> list[float]:
    """The range limits to draw: those that the target is beyond, or near."""
    reach = verdict.reach
    if reach is None:
        return []
    spare = (
        (reach.most, reach.most - verdict.distance),
        (reach.least, verdict.distance - reach.least),
    )
    return [limit for limit, inside_by in spare if limit > _rise(verdict) and inside_by < 2]


def _rise(verdict: Verdict) -> float:
    """E6: the upright gap between the two columns."""
    if not (view := verdict.side_view):
        return 0
    return max(view.viewer.bottom - view.target.top, view.target.bottom - view.viewer.top, 0)


def _from_above(verdict: Verdict, limit: float) -> float:
    """E6: how far across the table a range reaches, at the target's level."""
    return sqrt(limit**2 - _rise(verdict) ** 2)


def _draw_causes(surface: DrawTarget, camera: Camera, verdict: Verdict, scale: float) -> None:
    for piece in verdict.cover:
        _outline(surface, camera, piece.shape, COVER, scale)
    for blocker in verdict.blockers:
        shape = offset_outline(blocker.outline, 0) if isinstance(blocker, Model) else blocker.shape
        _outline(surface, camera, shape, BLOCKED, scale)
    viewer = verdict.viewer
    with clipped(surface, camera.table_rect):
        for limit in limits_shown(verdict):
            ring = offset_outline(viewer.outline, _from_above(verdict, limit))
            _ring(surface, camera, ring, RANGE, 2 * scale)


def _ring(
    surface: DrawTarget, camera: Camera, shape: Circle | Polygon, colour: Colour, width: float
) -> None:
    if isinstance(shape, Circle):
        centre, radius = camera.to_screen(shape.centre), camera.pixels(shape.radius)
        strokes.ring(surface, centre, radius, colour, width, edged=True)
    else:
        loop = [camera.to_screen(point) for point in (*shape.points, shape.points[0])]
        strokes.polyline(surface, loop, colour, width, edged=True)


def _draw_lines(surface: DrawTarget, camera: Camera, verdict: Verdict, scale: float) -> None:
    colour = CLEAR if verdict.visible else BLOCKED
    if verdict.ruling is SightRuling.WHOLE_BASE:
        _ring(surface, camera, offset_outline(verdict.target.outline, 0.08), colour, 2.5 * scale)
    if tape_shown(verdict):
        start, end = map(camera.to_screen, tape_ends(verdict))
        _tape(surface, start, end, scale)
    if line := sight_line(verdict):
        start, end = map(camera.to_screen, line)
        strokes.line(surface, start, end, colour, 2.5 * scale, edged=True)
        for point in start, end:
            strokes.disc(surface, point, 3.5 * scale, colour)
    if step := verdict.sidestep:
        ghost = offset_outline(moved(verdict.viewer.outline, step.to), 0)
        if isinstance(ghost, Circle):
            centre, radius = camera.to_screen(step.to), camera.pixels(ghost.radius)
            strokes.ring(surface, centre, radius, CLEAR, 2 * scale, dash=5 * scale, edged=True)
        else:
            loop = [camera.to_screen(point) for point in (*ghost.points, ghost.points[0])]
            strokes.dashed(surface, loop, CLEAR, 2 * scale, dash=5 * scale, edged=True)


def _add_labels(renderer: TableRenderer, table: Table, verdict: Verdict, scale: float) -> None:
    camera, viewer, target = renderer.camera, verdict.viewer, verdict.target
    ends = tape_ends(verdict)
    _label(renderer, viewer, INK)
    _label(renderer, target, INK)
    # The middle of the tape is where whatever is in the way usually stands.
    share = 0.2 if verdict.blockers or verdict.passes or verdict.through else 0.5
    on_tape = camera.to_screen(between(*ends, share))
    colour = DANGER if verdict.in_range is False else TAPE
    renderer.label_layout.add(measurement(verdict), on_tape, 8 * scale, colour, key="tape")
    # Rounded, so that in a drag a label stays put until it has to move.
    grain = 1 if verdict.distance > _LONG_TAPE else 0.125
    start, end = ((round(x / grain) * grain, round(y / grain) * grain) for x, y in ends)
    bystanders = (*verdict.passes, *verdict.through)
    if verdict.side_view:  # A low wall is both passed and Cover, and one label will do.
        bystanders = tuple(each for each in bystanders if each not in verdict.cover)
    for things, colour in (verdict.blockers, BLOCKED), (bystanders, INK), (verdict.cover, COVER):
        for thing in list({each.name: each for each in things}.values())[:_MOST_LABELLED]:
            if isinstance(thing, Model):
                _label(renderer, thing, colour)
            else:
                anchor = camera.to_screen(_anchor(thing.shape, (start, end)))
                key = (thing.name, colour)
                renderer.label_layout.add(name_of(thing), anchor, 0, colour, key=key)
    for limit in limits_shown(verdict):
        # To one side of the target, which is usually on or near the ring.
        across = _from_above(verdict, limit)
        radius = viewer.radius + across
        aside = bearing(viewer.at, target.at) - (target.radius + 1.6) / radius
        beyond = Circle(ahead(viewer.at, aside, radius), 0)
        rim = nearest_points(viewer.outline, beyond)[0]
        x, y = ahead(rim, bearing(rim, beyond.centre), across)
        if 0 < x < table.terrain.width and 0 < y < table.terrain.height:
            at = camera.to_screen((x, y))
            renderer.label_layout.add(length_text(limit, 4), at, 2, RANGE, key=limit)


def _label(renderer: TableRenderer, model: Model, colour: Colour) -> None:
    centre, radius = renderer.camera.to_screen(model.at), renderer.camera.pixels(model.radius)
    renderer.label_layout.add(name_of(model), centre, radius, colour, key=("model", model.id))


def _tape(surface: DrawTarget, start: Pixel, end: Pixel, ui_scale: float) -> None:
    if dist(start, end) < 1:
        return
    strokes.dashed(surface, (start, end), TAPE, 1.5 * ui_scale, dash=5 * ui_scale, edged=True)
    across = (Vector2(end) - start).normalize().rotate(90) * 6 * ui_scale
    for x, y in start, end:
        stop = (x - across.x, y - across.y), (x + across.x, y + across.y)
        strokes.line(surface, *stop, TAPE, 1.5 * ui_scale, edged=True)


def _outline(
    surface: DrawTarget, camera: Camera, shape: Shape, colour: Colour, ui_scale: float
) -> None:
    width = 2.5 * ui_scale
    if isinstance(shape, Circle):
        centre, radius = camera.to_screen(shape.centre), camera.pixels(shape.radius)
        strokes.disc(surface, centre, radius, colour, 60)
        strokes.ring(surface, centre, radius, colour, width, edged=True)
    elif isinstance(shape, Line):
        points = [camera.to_screen(point) for point in shape.points]
        strokes.polyline(surface, points, colour, width, edged=True)
    else:
        loops = [[*map(camera.to_screen, loop)] for loop in (shape.points, *shape.holes)]
        strokes.shade(surface, [loops], colour, 60, outline=colour, width=width, edged=True)


@lru_cache(maxsize=1)
def _label_strips(tape: tuple[Point, Point]) -> BaseGeometry:
    """A strip on either side of the tape, where a label hides nothing and is plainly about it."""
    heading, (near, far) = bearing(*tape), _LABEL_STRIP
    start, end = ahead(tape[0], heading, -far), ahead(tape[1], heading, far)
    corners = (start, near), (end, near), (end, far), (start, far)
    strips = [[ahead(at, heading + way, out) for at, out in corners] for way in (pi / 2, -pi / 2)]
    both_strips: BaseGeometry = shapely.multipolygons(strips)
    return both_strips


@lru_cache(maxsize=64)
def _anchor(shape: Shape, tape: tuple[Point, Point]) -> Point:
    """Where a piece's label points: on it, and beside the tape however far the piece runs."""
    geometry = _coarse_region(shape)
    pieces = shapely.get_parts(geometry & _label_strips(tape))
    part = max(pieces, key=shapely.length, default=geometry)
    x, y = shapely.get_coordinates(shapely.point_on_surface(part or geometry))[0].tolist()
    return x, y


@lru_cache(maxsize=64)
def _coarse_region(shape: Shape) -> BaseGeometry:
    return shapely.make_valid(to_shapely(shape, quad_segs=4))
