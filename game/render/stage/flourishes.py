"""The cues that are drawn among the Models: `draw_under` them and `draw_over` them."""

import math
from collections.abc import Mapping

import pygame

from game.geometry import Circle, Point, ahead, bearing, between, gap, length, split
from game.model.terms import ModelId
from game.render import miniatures, strokes
from game.render.camera import Camera
from game.render.display_list import Target
from game.render.pictures import faded, stamp
from game.render.playback.cues import (
    Age,
    Aim,
    Beam,
    Cue,
    HerdDie,
    Intent,
    Missile,
    Ripple,
    Shot,
    Sigil,
    Snap,
    Sparks,
    Tracks,
)
from game.render.playback.easing import arching, clamped, slowing, smooth
from game.render.stage import wonders
from game.render.theme import BLACK, DANGER, GOLD, HERD, INK, WHITE, mix

_STRIDE = 0.45
_SPECKS = 11
_GOLDEN_ANGLE = 2.4


def draw_under(
    surface: Target, camera: Camera, cue: Cue, age: Age, bases: Mapping[ModelId, Circle]
) -> None:
    match cue:
        case Tracks():
            _draw_tracks(surface, camera, cue, age)
        case Ripple():
            _draw_ripple(surface, camera, cue, age)
        case HerdDie(course=(start, end)) if age.gone > 0.12:
            _draw_course(surface, camera, start, end, slowing((age.gone - 0.12) / 0.25))
        case Intent():
            _draw_intent(surface, camera, bases[cue.model], bases[cue.target], age)
        case Sigil():
            wonders.draw_sigil(surface, camera, cue, age)


def draw_over(surface: Target, camera: Camera, cue: Cue, age: Age) -> None:
    match cue:
        case Sparks():
            _draw_sparks(surface, camera, cue, age)
        case Missile(shot=Shot.ARROW):
            _draw_arrow(surface, camera, cue, age)
        case Missile(shot=Shot.BOLT):
            wonders.draw_bolt(surface, camera, cue, age)
        case Missile(shot=Shot.ROCK | Shot.FLASK | Shot.NET):
            _draw_lobbed(surface, camera, cue, age)
        case Missile(shot=Shot.BULLET):
            _draw_bullet(surface, camera, cue, age)
        case Beam():
            wonders.draw_beam(surface, camera, cue, age)
        case Aim():
            wonders.draw_aim(surface, camera, cue, age)
        case Snap():
            wonders.draw_snap(surface, camera, cue, age)


def _draw_tracks(surface: Target, camera: Camera, tracks: Tracks, age: Age) -> None:
    walked = length(tracks.path) * smooth(age.gone / tracks.walk)
    radius = max(1.25, camera.pixels(0.055))
    for step in range(math.ceil(walked / _STRIDE)):
        at = split(tracks.path, step * _STRIDE)[1][0]
        strokes.disc(surface, camera.to_screen(at), radius, INK, _alpha(0.6 * age.opacity))


def _draw_course(surface: Target, camera: Camera, start: Point, end: Point, share: float) -> None:
    """An arrow that stops at the table's edge, or its head would be lost under the rim."""
    tail, tip = camera.to_screen(start), camera.to_screen(between(start, end, share))
    if seen := camera.table_rect.clipline(tail, tip):
        strokes.arrow(surface, *seen, HERD, _stroke_width(camera) + 3, edged=True)


def _draw_ripple(surface: Target, camera: Camera, ripple: Ripple, age: Age) -> None:
    lag = 0.16
    x, y = camera.to_screen(ripple.circle.centre)
    for ring in range(ripple.rings):
        share = (age.share - ring * lag) / (1 - (ripple.rings - 1) * lag)
        if 0 < share < 1:
            radius = camera.pixels(ripple.circle.radius) * (1 - (1 - share) ** 2)
            # A polyline, since `ring` would paint and keep a picture for every radius.
            rim = [ahead((x, y), math.tau * side / 60, radius) for side in range(61)]
            strokes.polyline(surface, rim, ripple.colour, 1 + round(8 * (1 - share)) / 2)


def _draw_intent(surface: Target, camera: Camera, foe: Circle, target: Circle, age: Age) -> None:
    heading = bearing(foe.centre, target.centre)
    start = ahead(foe.centre, heading, foe.radius)
    end = ahead(start, heading, gap(foe, target) * slowing(age.gone / 0.3))
    width = _stroke_width(camera)
    # From the target's end, so that the dashes stand still while the Foe comes on.
    ends = [camera.to_screen(end), camera.to_screen(start)]
    strokes.dashed(surface, ends, DANGER, width, dash=4 * width, edged=True)
    radius = camera.pixels(target.radius) + 2 * width
    strokes.ring(surface, camera.to_screen(target.centre), radius, DANGER, width, dash=3 * width)


def _draw_sparks(surface: Target, camera: Camera, sparks: Sparks, age: Age) -> None:
    for speck in range(_SPECKS):
        vigour = 0.4 + 0.6 * (speck * 7 % _SPECKS) / _SPECKS
        inches = sparks.base.radius * 0.7 + vigour * slowing(age.share)
        at = camera.to_screen(ahead(sparks.base.centre, speck * _GOLDEN_ANGLE, inches))
        radius = round(max(2, camera.pixels(0.1)) * (1.5 - vigour))
        strokes.disc(surface, at, radius, sparks.colour, _alpha(2 * (1 - age.share)))


def _draw_arrow(surface: Target, camera: Camera, missile: Missile, age: Age) -> None:
    def aloft(share: float) -> Point:
        x, y = between(missile.start, missile.end, clamped(share))
        return x, y - 0.04 * math.dist(missile.start, missile.end) * arching(share)

    wake = [camera.to_screen(aloft(age.share - 0.07 * n)) for n in range(5)]
    strokes.polyline(surface, wake, mix(INK, HERD, 0.5), 1)
    heading = round(bearing(missile.start, missile.end), 1)
    stamp(surface, miniatures.flying_arrow(round(max(30, camera.pixels(1.2))), heading), wake[0])


def _draw_lobbed(surface: Target, camera: Camera, missile: Missile, age: Age) -> None:
    x, y = camera.to_screen(between(missile.start, missile.end, age.share))
    diameter, lift = round(max(18, camera.pixels(1))), arching(age.share)
    strokes.disc(surface, (x, y), diameter * 0.4, BLACK, 80)
    picture = miniatures.thrown_rock(diameter, 0)
    if missile.shot is not Shot.ROCK:
        picture = miniatures.thrown(missile.shot.name.lower(), missile.colour, diameter)
    tumbling = pygame.transform.rotozoom(picture, 300 * age.share, 1 + 0.6 * lift)
    stamp(surface, faded(tumbling, age.gone / 0.08), (x, y - camera.pixels(1.6) * lift))


def _draw_bullet(surface: Target, camera: Camera, missile: Missile, age: Age) -> None:
    tail, tip = (between(missile.start, missile.end, clamped(age.share + n)) for n in (-0.3, 0.2))
    strokes.line(surface, camera.to_screen(tail), camera.to_screen(tip), mix(GOLD, WHITE, 0.6), 2)
    muzzle = camera.to_screen(missile.start)
    strokes.disc(surface, muzzle, max(5, camera.pixels(0.3)), GOLD, _alpha(1 - age.share))


def _stroke_width(camera: Camera) -> int:
    return 2 if camera.scale < 60 else 3


def _alpha(opacity: float) -> int:
    """In a few steps, since each is a picture to keep."""
    return round(clamped(opacity) * 5) * 51
