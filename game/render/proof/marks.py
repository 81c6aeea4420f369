"""The marks that show why a verdict is so: the tape, the clear line, blockers and Cover."""

from math import dist

import pygame
from pygame import Vector2

from game.geometry import Circle, Line, Point, Shape, ahead, bearing, between
from game.model.models import Model
from game.model.table import Table
from game.model.verdicts import AttackFinding, Finding, GroundFinding, RouteFinding, Verdict
from game.records.phrases import inches
from game.records.verdict_wording import measurement
from game.render import strokes
from game.render.camera import Camera
from game.render.pictures import clipped
from game.render.stage import Stage
from game.render.theme import DANGER, GOLD, INK, Colour, Pixel

CLEAR: Colour = (150, 245, 130)
BLOCKED: Colour = DANGER
COVER: Colour = (126, 200, 255)
RANGE: Colour = GOLD
TAPE: Colour = INK

_MOST_LABELLED = 3
"""Of the blockers, and of the pieces that give Cover."""
_RANGE_SHOWN_WITHIN = 6
"""Inches between the target and the limit, beyond which the limit is beside the point."""


def draw_verdict(
    surface: pygame.Surface, stage: Stage, table: Table, verdict: Verdict, ui_scale: float
) -> None:
    """Call it between the stage's Models and its labels, to which it adds its own."""
    camera, viewer, target = stage.camera, verdict.viewer, verdict.target
    ends = tape_ends(verdict)
    with clipped(surface, camera.viewport):
        for piece in verdict.cover:
            _outline(surface, camera, piece.shape, COVER, ui_scale)
        for blocker in verdict.blockers:
            shape = blocker.base if isinstance(blocker, Model) else blocker.shape
            _outline(surface, camera, shape, BLOCKED, ui_scale)
        with clipped(surface, camera.table_rect):
            for limit in limits_shown(verdict):
                centre, radius = camera.to_screen(viewer.at), camera.pixels(viewer.radius + limit)
                strokes.ring(surface, centre, radius, RANGE, 2 * ui_scale, edged=True)
        _tape(surface, camera.to_screen(ends[0]), camera.to_screen(ends[1]), ui_scale)
        if verdict.line:
            start, end = map(camera.to_screen, verdict.line)
            strokes.line(surface, start, end, CLEAR, 2.5 * ui_scale, edged=True)
            for point in start, end:
                strokes.disc(surface, point, 3.5 * ui_scale, CLEAR)
        if step := verdict.sidestep:
            ghost, radius = camera.to_screen(step.to), camera.pixels(viewer.radius)
            strokes.ring(surface, ghost, radius, CLEAR, 2 * ui_scale, dash=5 * ui_scale, edged=True)

    for model in viewer, target:
        _label(stage, model, INK)
    middle = camera.to_screen(between(*ends, 0.3 if verdict.blockers or verdict.passes else 0.5))
    colour = DANGER if verdict.in_range is False else TAPE
    stage.plates.add(measurement(verdict), middle, 6 * ui_scale, colour, key="tape")
    for things, colour in (
        (verdict.blockers, BLOCKED),
        (verdict.passes, INK),
        (verdict.cover, COVER),
    ):
        for thing in list({each.name: each for each in things}.values())[:_MOST_LABELLED]:
            if isinstance(thing, Model):
                _label(stage, thing, colour)
            else:
                anchor, radius = _anchor(thing.shape, between(*ends, 0.5))
                stage.plates.add(
                    thing.name, camera.to_screen(anchor), camera.pixels(radius), colour
                )
    for limit in limits_shown(verdict):
        # To one side of the target, which is usually on or near the ring.
        radius = viewer.radius + limit
        aside = bearing(viewer.at, target.at) - (target.radius + 1.6) / radius
        if table.terrain.width > (spot := ahead(viewer.at, aside, radius))[0] > 0:
            stage.plates.add(inches(limit, 4), camera.to_screen(spot), 2, RANGE, key=limit)


def draw_finding(
    surface: pygame.Surface, stage: Stage, table: Table, finding: Finding, ui_scale: float
) -> None:
    camera = stage.camera
    match finding:
        case Verdict() as verdict:
            draw_verdict(surface, stage, table, verdict, ui_scale)
        case AttackFinding(verdict):
            draw_verdict(surface, stage, table, verdict, ui_scale)
        case RouteFinding(model, to, cost, path):
            stage.draw_ghost(surface, table, model, to, legal=path is not None)
            with clipped(surface, camera.viewport):
                points = [camera.to_screen(point) for point in path or ()]
                strokes.polyline(surface, points, CLEAR, 2.5 * ui_scale, edged=True)
            _label(stage, model, INK)
            text, colour = ("No route", BLOCKED) if cost is None else (inches(cost, 2), CLEAR)
            stage.plates.add(text, camera.to_screen(to), camera.pixels(model.radius), colour)
        case GroundFinding(at, _, pieces):
            with clipped(surface, camera.viewport):
                for piece in pieces:
                    _outline(surface, camera, piece.shape, TAPE, ui_scale)
                strokes.ring(surface, camera.to_screen(at), 8 * ui_scale, GOLD, 5, edged=True)
            stage.plates.add("Here", camera.to_screen(at), 10 * ui_scale, GOLD)


def tape_ends(verdict: Verdict) -> tuple[Point, Point]:
    """T2: the nearest points of the two bases."""
    viewer, target = verdict.viewer, verdict.target
    heading = bearing(viewer.at, target.at)
    start = ahead(viewer.at, heading, viewer.radius)
    return start, ahead(start, heading, verdict.distance)


def limits_shown(verdict: Verdict) -> list[float]:
    reach = verdict.reach
    limits = (reach.most, reach.least) if reach else ()
    return [each for each in limits if each and abs(each - verdict.distance) < _RANGE_SHOWN_WITHIN]


def _label(stage: Stage, model: Model, colour: Colour) -> None:
    centre, radius = stage.camera.to_screen(model.at), stage.camera.pixels(model.radius)
    stage.plates.add(model.name, centre, radius, colour, key=("model", model.id))


def _tape(surface: pygame.Surface, start: Pixel, end: Pixel, ui_scale: float) -> None:
    if dist(start, end) < 1:
        return
    strokes.dashed(surface, (start, end), TAPE, 1.5 * ui_scale, dash=5 * ui_scale, edged=True)
    across = (Vector2(end) - start).normalize().rotate(90) * 6 * ui_scale
    for x, y in start, end:
        stop = (x - across.x, y - across.y), (x + across.x, y + across.y)
        strokes.line(surface, *stop, TAPE, 1.5 * ui_scale, edged=True)


def _outline(
    surface: pygame.Surface, camera: Camera, shape: Shape, colour: Colour, ui_scale: float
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
        strokes.shade(surface, [loops], colour, 60)
        for loop in loops:
            strokes.polyline(surface, [*loop, loop[0]], colour, width, edged=True)


def _anchor(shape: Shape, near: Point) -> tuple[Point, float]:
    """Where a piece's label points, and how far it keeps off. A long piece is named by the tape."""
    if isinstance(shape, Circle):
        return shape.centre, shape.radius
    xs, ys = zip(*shape.points, strict=True)
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    radius = max(max(xs) - min(xs), max(ys) - min(ys)) / 2
    if radius < 3 and not isinstance(shape, Line):
        return middle, radius
    points = shape.points
    legs = zip(points, points[1:] + (() if isinstance(shape, Line) else points[:1]), strict=False)
    spots = [between(a, b, share / 8) for a, b in legs for share in range(1, 8)]
    return min(spots, key=lambda spot: abs(dist(spot, near) - 2)), 0.3
