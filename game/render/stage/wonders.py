"""The cues of Rituals and Special Gear, drawn among the Models."""

import math

import pygame

from game.geometry import ahead, bearing, between
from game.render import miniatures, strokes
from game.render.camera import Camera
from game.render.display_list import Target
from game.render.pictures import faded, stamp
from game.render.playback.cues import Age, Aim, Beam, Missile, Sigil, Snap
from game.render.playback.easing import clamped, slowing, smooth
from game.render.theme import ARCANE, GOLD, INK, WHITE, mix


def draw_sigil(surface: Target, camera: Camera, sigil: Sigil, age: Age) -> None:
    """A seven-pointed star in a ring, which opens, turns and closes."""
    centre = camera.to_screen(sigil.circle.centre)
    radius = camera.pixels(sigil.circle.radius) * slowing(min(age.gone / 0.2, age.left / 0.15))
    star = [ahead(centre, 1.2 * age.gone + math.tau * 2 * n / 7, radius) for n in range(8)]
    rim = [ahead(centre, math.tau * side / 40, radius) for side in range(41)]
    strokes.polyline(surface, star, mix(ARCANE, WHITE, 0.5), 1.5)
    strokes.polyline(surface, rim, ARCANE, 2, edged=True)


def draw_beam(surface: Target, camera: Camera, beam: Beam, age: Age) -> None:
    """Two strands that wind round a bright core."""
    tail, tip = smooth((age.share - 0.65) / 0.35), slowing(age.share / 0.3)
    across = bearing(beam.start, beam.end) + math.pi / 2
    inches = math.dist(beam.start, beam.end)
    shares = [tail + (tip - tail) * step / 48 for step in range(49)]
    spine = [between(beam.start, beam.end, share) for share in shares]
    for side in (0.16, -0.16):
        sways = (side * math.sin(3 * inches * share - 14 * age.gone) for share in shares)
        strand = [ahead(at, across, sway) for at, sway in zip(spine, sways, strict=True)]
        strokes.polyline(surface, [camera.to_screen(at) for at in strand], beam.colour, 2)
    strokes.line(surface, camera.to_screen(spine[0]), camera.to_screen(spine[-1]), WHITE, 2)


def draw_bolt(surface: Target, camera: Camera, bolt: Missile, age: Age) -> None:
    radius = max(5, round(camera.pixels(0.24)))
    for lag in range(7, -1, -1):
        at = camera.to_screen(between(bolt.start, bolt.end, clamped(age.share - 0.035 * lag)))
        strokes.disc(surface, at, radius * (1 - lag / 10), bolt.colour, 230 - 25 * lag)
    strokes.disc(surface, at, radius / 2, WHITE)


def draw_aim(surface: Target, camera: Camera, aim: Aim, age: Age) -> None:
    centre, size = camera.to_screen(aim.at), max(9, round(camera.pixels(0.4)))
    if aim.strays_to and age.left < 1.4:
        tip = between(aim.at, aim.strays_to, slowing((1.4 - age.left) / 0.3))
        strokes.arrow(surface, centre, camera.to_screen(tip), INK, 2, edged=True)
    strokes.ring(surface, centre, size, GOLD, 2, edged=True)
    for quarter in range(4):
        inner, outer = (ahead(centre, quarter * math.pi / 2, size * out) for out in (0.5, 1.5))
        strokes.line(surface, inner, outer, GOLD, 2, edged=True)


def draw_snap(surface: Target, camera: Camera, snap: Snap, age: Age) -> None:
    """Jaws close to a line, and a noose to a knot."""
    circle = snap.area.circle
    diameter = min(round(camera.pixels(2 * circle.radius)), miniatures.LARGEST_FIGURE)
    if picture := miniatures.area_picture(snap.area, diameter):
        open_ = 1 - 0.75 * smooth(age.gone / 0.12)
        wide = open_ if miniatures.area_look(snap.area) == "snare" else 1
        shut = pygame.transform.smoothscale_by(picture, (wide, open_))
        stamp(surface, faded(shut, clamped(age.left / 0.25)), camera.to_screen(circle.centre))
