"""Draws visual effects under and over the Models: projectiles, sparks, footprints and Rituals."""

import math
from collections.abc import Mapping

import pygame

from game.geometry import Circle, Point, ahead, bearing, between, gap, length, split
from game.model.terms import ModelId
from game.render import sprites, strokes
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.playback.animations import (
    Animation,
    AnimationTime,
    Beam,
    Crosshairs,
    FoeIntentLine,
    Footprints,
    HerdDiePopup,
    Projectile,
    ProjectileKind,
    Ripple,
    RitualCircle,
    Sparks,
    TrapSnap,
    clamped,
    ease_out,
    parabola,
    smoothstep,
)
from game.render.surface_cache import blit_centred, faded
from game.render.theme import ARCANE, BLACK, DANGER, GOLD, HERD, INK, WHITE, mix

_STRIDE = 0.45
_SPECKS = 11
_GOLDEN_ANGLE = 2.4
_SPRAY = 0.25
"""The share of a circle that specks fill when they fly one way."""


def draw_under(
    surface: DrawTarget,
    camera: Camera,
    animation: Animation,
    age: AnimationTime,
    bases: Mapping[ModelId, Circle],
) -> None:
    """Draws an animation if it is of a kind that lies on the ground."""
    match animation:
        case Footprints():
            _draw_footprints(surface, camera, animation, age)
        case Ripple():
            _draw_ripple(surface, camera, animation, age)
        case HerdDiePopup(course=(start, end)) if age.elapsed > 0.12:
            _draw_course(surface, camera, start, end, ease_out((age.elapsed - 0.12) / 0.25))
        case FoeIntentLine():
            _draw_intent(surface, camera, bases[animation.model], bases[animation.target], age)
        case RitualCircle():
            _draw_ritual_circle(surface, camera, animation, age)


def draw_over(
    surface: DrawTarget, camera: Camera, animation: Animation, age: AnimationTime
) -> None:
    """Draws an animation if it is of a kind that goes over the Models."""
    match animation:
        case Sparks():
            _draw_sparks(surface, camera, animation, age)
        case Projectile(kind=ProjectileKind.ARROW):
            _draw_arrow(surface, camera, animation, age)
        case Projectile(kind=ProjectileKind.BOLT):
            _draw_bolt(surface, camera, animation, age)
        case Projectile(kind=ProjectileKind.ROCK | ProjectileKind.FLASK | ProjectileKind.NET):
            _draw_lobbed(surface, camera, animation, age)
        case Projectile(kind=ProjectileKind.BULLET):
            _draw_bullet(surface, camera, animation, age)
        case Beam():
            _draw_beam(surface, camera, animation, age)
        case Crosshairs():
            _draw_crosshairs(surface, camera, animation, age)
        case TrapSnap():
            _draw_trap_snap(surface, camera, animation, age)


def _draw_ritual_circle(
    surface: DrawTarget, camera: Camera, ritual: RitualCircle, age: AnimationTime
) -> None:
    """A seven-pointed star in a ring, which opens, turns and closes."""
    centre = camera.to_screen(ritual.circle.centre)
    radius = camera.pixels(ritual.circle.radius) * ease_out(min(age.elapsed / 0.2, age.left / 0.15))
    star = [ahead(centre, 1.2 * age.elapsed + math.tau * 2 * n / 7, radius) for n in range(8)]
    rim = [ahead(centre, math.tau * side / 40, radius) for side in range(41)]
    strokes.polyline(surface, star, mix(ARCANE, WHITE, 0.5), 1.5)
    strokes.polyline(surface, rim, ARCANE, 2, edged=True)


def _draw_beam(surface: DrawTarget, camera: Camera, beam: Beam, age: AnimationTime) -> None:
    """Two strands that wind round a bright core."""
    tail, tip = smoothstep((age.share - 0.65) / 0.35), ease_out(age.share / 0.3)
    across = bearing(beam.start, beam.end) + math.pi / 2
    inches = math.dist(beam.start, beam.end)
    shares = [tail + (tip - tail) * step / 48 for step in range(49)]
    spine = [between(beam.start, beam.end, share) for share in shares]
    for side in (0.16, -0.16):
        sways = (side * math.sin(3 * inches * share - 14 * age.elapsed) for share in shares)
        strand = [ahead(at, across, sway) for at, sway in zip(spine, sways, strict=True)]
        strokes.polyline(surface, [camera.to_screen(at) for at in strand], beam.colour, 2)
    strokes.line(surface, camera.to_screen(spine[0]), camera.to_screen(spine[-1]), WHITE, 2)


def _draw_bolt(surface: DrawTarget, camera: Camera, bolt: Projectile, age: AnimationTime) -> None:
    radius = max(5, round(camera.pixels(0.24)))
    for lag in range(7, -1, -1):
        at = camera.to_screen(between(bolt.start, bolt.end, clamped(age.share - 0.035 * lag)))
        strokes.disc(surface, at, radius * (1 - lag / 10), bolt.colour, 230 - 25 * lag)
    strokes.disc(surface, at, radius / 2, WHITE)


def _draw_crosshairs(
    surface: DrawTarget, camera: Camera, aim: Crosshairs, age: AnimationTime
) -> None:
    centre, size = camera.to_screen(aim.at), max(9, round(camera.pixels(0.4)))
    if aim.strays_to and age.left < 1.4:
        tip = between(aim.at, aim.strays_to, ease_out((1.4 - age.left) / 0.3))
        strokes.arrow(surface, centre, camera.to_screen(tip), INK, 2, edged=True)
    strokes.ring(surface, centre, size, GOLD, 2, edged=True)
    for quarter in range(4):
        inner, outer = (ahead(centre, quarter * math.pi / 2, size * out) for out in (0.5, 1.5))
        strokes.line(surface, inner, outer, GOLD, 2, edged=True)


def _draw_trap_snap(
    surface: DrawTarget, camera: Camera, snap: TrapSnap, age: AnimationTime
) -> None:
    """Draws a trap closing: jaws to a line, and a noose to a knot."""
    circle = snap.area.circle
    diameter = min(round(camera.pixels(2 * circle.radius)), sprites.LARGEST_FIGURE)
    if picture := sprites.area_picture(snap.area, diameter):
        open_ = 1 - 0.75 * smoothstep(age.elapsed / 0.12)
        wide = open_ if sprites.area_art_name(snap.area) == "snare" else 1
        shut = pygame.transform.smoothscale_by(picture, (wide, open_))
        centre = camera.to_screen(circle.centre)
        blit_centred(surface, faded(shut, clamped(age.left / 0.25)), centre)


def _draw_footprints(
    surface: DrawTarget, camera: Camera, tracks: Footprints, age: AnimationTime
) -> None:
    walked = length(tracks.path) * smoothstep(age.elapsed / tracks.walk)
    radius = max(1.25, camera.pixels(0.055))
    for step in range(math.ceil(walked / _STRIDE)):
        at = split(tracks.path, step * _STRIDE)[1][0]
        strokes.disc(surface, camera.to_screen(at), radius, INK, _alpha(0.6 * age.opacity))


def _draw_course(
    surface: DrawTarget, camera: Camera, start: Point, end: Point, share: float
) -> None:
    """An arrow that stops at the table's edge, or its head would be lost under the rim."""
    tail, tip = camera.to_screen(start), camera.to_screen(between(start, end, share))
    if seen := camera.table_rect.clipline(tail, tip):
        strokes.arrow(surface, *seen, HERD, _stroke_width(camera) + 3, edged=True)


def _draw_ripple(surface: DrawTarget, camera: Camera, ripple: Ripple, age: AnimationTime) -> None:
    lag = 0.16
    x, y = camera.to_screen(ripple.circle.centre)
    for ring in range(ripple.rings):
        share = (age.share - ring * lag) / (1 - (ripple.rings - 1) * lag)
        if 0 < share < 1:
            radius = camera.pixels(ripple.circle.radius) * (1 - (1 - share) ** 2)
            # A polyline, since `ring` would paint and keep a picture for every radius.
            rim = [ahead((x, y), math.tau * side / 60, radius) for side in range(61)]
            strokes.polyline(surface, rim, ripple.colour, 1 + round(8 * (1 - share)) / 2)


def _draw_intent(
    surface: DrawTarget, camera: Camera, foe: Circle, target: Circle, age: AnimationTime
) -> None:
    heading = bearing(foe.centre, target.centre)
    start = ahead(foe.centre, heading, foe.radius)
    end = ahead(start, heading, gap(foe, target) * ease_out(age.elapsed / 0.3))
    width = _stroke_width(camera)
    # From the target's end, so that the dashes stand still while the Foe comes on.
    ends = [camera.to_screen(end), camera.to_screen(start)]
    strokes.dashed(surface, ends, DANGER, width, dash=4 * width, edged=True)
    radius = camera.pixels(target.radius) + 2 * width
    strokes.ring(surface, camera.to_screen(target.centre), radius, DANGER, width, dash=3 * width)


def _draw_sparks(surface: DrawTarget, camera: Camera, sparks: Sparks, age: AnimationTime) -> None:
    for speck in range(_SPECKS):
        vigour = 0.4 + 0.6 * (speck * 7 % _SPECKS) / _SPECKS
        inches = sparks.base.radius * 0.7 + sparks.inches * vigour * ease_out(age.share)
        heading = speck * _GOLDEN_ANGLE
        if sparks.heading is not None:
            heading = sparks.heading + _SPRAY * math.remainder(heading, math.tau)
        at = camera.to_screen(ahead(sparks.base.centre, heading, inches))
        radius = round(max(2, camera.pixels(0.1)) * (1.5 - vigour))
        strokes.disc(surface, at, radius, sparks.colour, _alpha(2 * (1 - age.share)))


def _draw_arrow(surface: DrawTarget, camera: Camera, shot: Projectile, age: AnimationTime) -> None:
    def aloft(share: float) -> Point:
        x, y = between(shot.start, shot.end, clamped(share))
        return x, y - 0.04 * math.dist(shot.start, shot.end) * parabola(share)

    wake = [camera.to_screen(aloft(age.share - 0.07 * n)) for n in range(5)]
    strokes.polyline(surface, wake, mix(INK, HERD, 0.5), 1)
    heading = round(bearing(shot.start, shot.end), 1)
    picture = sprites.flying_arrow(round(max(30, camera.pixels(1.2))), heading)
    blit_centred(surface, picture, wake[0])


def _draw_lobbed(surface: DrawTarget, camera: Camera, shot: Projectile, age: AnimationTime) -> None:
    x, y = camera.to_screen(between(shot.start, shot.end, age.share))
    diameter, lift = round(max(18, camera.pixels(1))), parabola(age.share)
    strokes.disc(surface, (x, y), diameter * 0.4, BLACK, 80)
    picture = sprites.thrown_object(shot.kind.name.lower(), shot.colour, diameter)
    tumbling = pygame.transform.rotozoom(picture, 300 * age.share, 1 + 0.6 * lift)
    blit_centred(surface, faded(tumbling, age.elapsed / 0.08), (x, y - camera.pixels(1.6) * lift))


def _draw_bullet(surface: DrawTarget, camera: Camera, shot: Projectile, age: AnimationTime) -> None:
    tail, tip = (between(shot.start, shot.end, clamped(age.share + n)) for n in (-0.3, 0.2))
    strokes.line(surface, camera.to_screen(tail), camera.to_screen(tip), mix(GOLD, WHITE, 0.6), 2)
    muzzle = camera.to_screen(shot.start)
    strokes.disc(surface, muzzle, max(5, camera.pixels(0.3)), GOLD, _alpha(1 - age.share))


def _stroke_width(camera: Camera) -> int:
    return 2 if camera.scale < 60 else 3


def _alpha(opacity: float) -> int:
    """An opacity as one of a few alphas, since each is another picture to cache."""
    return round(clamped(opacity) * 5) * 51
