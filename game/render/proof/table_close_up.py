"""The picture on a proof card: the part of the table that matters, marked, with its scale."""

import pygame

from game.geometry import Circle, Point
from game.model import scene_questions
from game.records.range_and_sight_text import name_of
from game.records.units import Unit, display_unit, length_text
from game.render import strokes
from game.render.camera import Camera
from game.render.label_layout import overlap_area
from game.render.proof.verdict_overlay import draw_finding
from game.render.table import TableRenderer
from game.render.terrain.rim_ruler import rim_rects
from game.render.text import measure, write
from game.render.theme import INK, PLATE

_UI_SCALE = 1.8
_ROOM = 1.7
"""Inches of table shown round what matters."""
_FLATTEST, _TALLEST = 0.56, 0.75
"""The picture's height, as a share of its width."""
_MOST_NAMED = 12
_BAR_LENGTHS: dict[Unit, tuple[float, ...]] = {
    Unit.INCHES: (48, 24, 12, 6, 3, 2, 1, 0.5, 0.1),
    Unit.CENTIMETRES: (100, 50, 20, 10, 5, 2, 1, 0.5),
}


def close_up(
    scene: scene_questions.Scene, finding: scene_questions.Finding | None, width: int
) -> pygame.Surface:
    table, terrain = scene.table, scene.table.terrain
    corners = _corners(_subjects(finding)) if finding else [(0, 0), (terrain.width, terrain.height)]
    (left, top), (right, bottom) = corners
    shape = (bottom - top + 2 * _ROOM) / (right - left + 2 * _ROOM)
    height = round(width * min(max(shape, _FLATTEST), _TALLEST if finding else 1))
    picture = pygame.Surface((width, height))
    renderer = TableRenderer(terrain, scene.art, picture.get_rect(), synchronous=True)
    if finding:
        renderer.camera.frame(corners, _ROOM)
    # The rim is drawn broader than the camera allows for.
    renderer.camera.zoom_at(picture.get_rect().center, 0.95)
    _keep_to_table(renderer.camera)
    renderer.draw_ground(picture, table)
    renderer.draw_models(picture, table, ui_scale=_UI_SCALE)
    if finding:
        draw_finding(picture, renderer, table, finding, _UI_SCALE)
    elif len(table.standing) <= _MOST_NAMED:
        for model in table.standing:
            at, radius = renderer.camera.to_screen(model.at), renderer.camera.pixels(model.radius)
            renderer.label_layout.add(name_of(model), at, radius, key=model.id)
    bar = _scale_bar(renderer.camera)
    place = scale_bar_rect(renderer.camera, bar.size)
    renderer.draw_labels(picture, _UI_SCALE, [place, *_along_the_line(renderer.camera, finding)])
    picture.blit(bar, place)
    return picture


def scale_bar_rect(camera: Camera, size: tuple[int, int]) -> pygame.Rect:
    """Where the scale bar goes: low on the right, off the rim's numbers, on the table if it can."""
    view, rim = camera.viewport, rim_rects(camera, _UI_SCALE)
    on_table = camera.table_rect.clip(view).inflate(-8, -8)
    boxes = (view.inflate(-88, -80), on_table, view.inflate(-8, -8))
    places = (pygame.Rect((0, 0), size).move_to(bottomright=box.bottomright) for box in boxes)
    return min(places, key=lambda place: overlap_area(place, rim))


def _subjects(finding: scene_questions.Finding) -> list[Circle]:
    match finding:
        case scene_questions.AttackFinding(verdict):
            return _subjects(verdict)
        case scene_questions.Verdict(viewer=viewer, target=target, sidestep=step):
            return [viewer.base, target.base, Circle(step.to if step else viewer.at, viewer.radius)]
        case scene_questions.RouteFinding(model, to, _, path):
            return [Circle(point, model.radius) for point in path or (model.at, to)]
        case scene_questions.TerrainFinding(at):
            return [Circle(at, 3)]
        case scene_questions.TemplateFinding(shape, wholly, partly):
            rim = [shape] if isinstance(shape, Circle) else [Circle(at, 0) for at in shape.points]
            return [*rim, *(each.base for each in (*wholly, *partly))]


def _corners(circles: list[Circle]) -> list[Point]:
    """The top left and the bottom right of the box round them."""
    xs, ys = (
        [each.centre[axis] + side * each.radius for each in circles for side in (-1, 1)]
        for axis in (0, 1)
    )
    return [(min(xs), min(ys)), (max(xs), max(ys))]


def _keep_to_table(camera: Camera) -> None:
    """Slides the view so that it shows no more beyond an edge than it must."""
    x, y = camera.centre
    half_wide, half_tall = (side / 2 / camera.scale - _ROOM for side in camera.viewport.size)
    width, height = camera.table_size
    camera.centre_on((_inside(x, half_wide, width), _inside(y, half_tall, height)))


def _inside(middle: float, half: float, length: float) -> float:
    return length / 2 if 2 * half > length else min(max(middle, half), length - half)


def _along_the_line(camera: Camera, finding: scene_questions.Finding | None) -> list[pygame.Rect]:
    """Boxes along the verdict's lines, which no label may hide."""
    verdict = finding.verdict if isinstance(finding, scene_questions.AttackFinding) else finding
    if not isinstance(verdict, scene_questions.Verdict):
        return []
    lines = [(verdict.viewer.at, verdict.target.at), *([verdict.line] if verdict.line else [])]
    if verdict.sidestep:
        lines.append((verdict.viewer.at, verdict.sidestep.to))
    return [
        pygame.Rect(0, 0, 10, 10).move_to(center=start.lerp(end, step / 40))
        for start, end in ([pygame.Vector2(camera.to_screen(p)) for p in line] for line in lines)
        for step in range(41)
    ]


def _scale_bar(camera: Camera) -> pygame.Surface:
    room = camera.viewport.width / 5
    lengths = [each / display_unit().per_inch for each in _BAR_LENGTHS[display_unit()]]
    length = next((each for each in lengths if camera.pixels(each) <= room), lengths[-1])
    label, long = length_text(length), round(min(camera.pixels(length), camera.viewport.width))
    left = measure(label, 24, bold=True)[0] + 24
    bar = pygame.Surface((left + long + 16, 40), pygame.SRCALPHA)
    strokes.panel(bar, bar.get_rect(), PLATE, alpha=215)
    write(bar, label, (12, 20), 24, INK, bold=True, anchor="midleft")
    bar.fill(INK, (left, 19, long, 3))
    for x in left, left + long:
        bar.fill(INK, (x - 1, 11, 3, 19))
    return bar
