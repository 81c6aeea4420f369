"""The picture on a proof card: the part of the table that matters, marked, with its scale."""

import pygame

from game.geometry import Circle, Point
from game.model.scenes import Scene
from game.model.verdicts import AttackFinding, Finding, GroundFinding, RouteFinding, Verdict
from game.records.phrases import inches
from game.records.verdict_wording import name_of
from game.render import strokes
from game.render.board.rim import rails
from game.render.camera import Camera
from game.render.plates import overlap
from game.render.proof.marks import draw_finding
from game.render.stage import Stage
from game.render.text import measure, write
from game.render.theme import INK, PLATE

_UI_SCALE = 1.8
_ROOM = 1.7
"""Inches of table shown round what matters."""
_FLATTEST, _TALLEST = 0.56, 0.75
"""The picture's height, as a share of its width."""
_MOST_NAMED = 12
_BAR_LENGTHS = (48, 24, 12, 6, 3, 2, 1, 0.5, 0.1)


def close_up(scene: Scene, finding: Finding | None, width: int) -> pygame.Surface:
    table, terrain = scene.table, scene.table.terrain
    corners = _corners(_subjects(finding)) if finding else [(0, 0), (terrain.width, terrain.height)]
    (left, top), (right, bottom) = corners
    shape = (bottom - top + 2 * _ROOM) / (right - left + 2 * _ROOM)
    picture = pygame.Surface(
        (width, round(width * min(max(shape, _FLATTEST), _TALLEST if finding else 1)))
    )
    stage = Stage(terrain, scene.art, picture.get_rect(), patient=True)
    if finding:
        stage.camera.frame(corners, _ROOM)
    # The rim is drawn broader than the camera allows for.
    stage.camera.zoom_at(picture.get_rect().center, 0.95)
    _keep_to_table(stage.camera)
    stage.draw_ground(picture, table)
    stage.draw_models(picture, table, ui_scale=_UI_SCALE)
    if finding:
        draw_finding(picture, stage, table, finding, _UI_SCALE)
    elif len(table.standing) <= _MOST_NAMED:
        for model in table.standing:
            at, radius = stage.camera.to_screen(model.at), stage.camera.pixels(model.radius)
            stage.plates.add(name_of(model), at, radius, key=model.id)
    bar = _scale_bar(stage.camera)
    place = scale_place(stage.camera, bar.size)
    stage.draw_labels(picture, _UI_SCALE, [place, *_along_the_line(stage.camera, finding)])
    picture.blit(bar, place)
    return picture


def scale_place(camera: Camera, size: tuple[int, int]) -> pygame.Rect:
    """Low on the right and off the rim's numbers: on the table, or else out beside it."""
    view, rim = camera.viewport, rails(camera, _UI_SCALE)
    boxes = (
        view.inflate(-88, -80),
        camera.table_rect.clip(view).inflate(-8, -8),
        view.inflate(-8, -8),
    )
    places = (pygame.Rect((0, 0), size).move_to(bottomright=box.bottomright) for box in boxes)
    return min(places, key=lambda place: overlap(place, rim))


def _subjects(finding: Finding) -> list[Circle]:
    match finding:
        case AttackFinding(verdict):
            return _subjects(verdict)
        case Verdict(viewer=viewer, target=target, sidestep=step):
            return [viewer.base, target.base, Circle(step.to if step else viewer.at, viewer.radius)]
        case RouteFinding(model, to, _, path):
            return [Circle(point, model.radius) for point in path or (model.at, to)]
        case GroundFinding(at):
            return [Circle(at, 3)]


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


def _along_the_line(camera: Camera, finding: Finding | None) -> list[pygame.Rect]:
    """What no label may hide: the evidence."""
    verdict = finding.verdict if isinstance(finding, AttackFinding) else finding
    if not isinstance(verdict, Verdict):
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
    length = next((each for each in _BAR_LENGTHS if camera.pixels(each) <= room), _BAR_LENGTHS[-1])
    label, long = inches(length), round(min(camera.pixels(length), camera.viewport.width))
    left = measure(label, 24, bold=True)[0] + 24
    bar = pygame.Surface((left + long + 16, 40), pygame.SRCALPHA)
    strokes.panel(bar, bar.get_rect(), PLATE, alpha=215)
    write(bar, label, (12, 20), 24, INK, bold=True, anchor="midleft")
    bar.fill(INK, (left, 19, long, 3))
    for x in left, left + long:
        bar.fill(INK, (x - 1, 11, 3, 19))
    return bar
