"""A Model on the screen: its miniature, and the markers that go round it."""

import math

import pygame

from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Posture, Tier
from game.render import miniatures, strokes
from game.render.camera import Camera
from game.render.miniatures import Side, Wild
from game.render.pictures import blank, faded, stamp
from game.render.playback.motions import Pose
from game.render.theme import BLACK, BORDER, GOLD, GOOD, LIVERIES, PLATE, WOUNDS, Livery, Pixel

_HEADINGS = 24
"""Each heading is a picture to paint and to keep, so there are only so many."""
_POSTURES = {
    Posture.DEFENDING: miniatures.defending_marker,
    Posture.FOCUSED: miniatures.focused_marker,
}
_GAUGES = {Tier.LIGHT: GOOD, Tier.SERIOUS: GOLD}


def initial(model: Model) -> str:
    """The letter or two that stand for a Model: "S" for Sol, "W2" for Wolf 2."""
    words = model.name.removeprefix("The ").split() or ["?"]
    second = words[-1][0] if model.is_foe and len(words) > 1 else ""
    return words[0][0].upper() + second


def portrait(table: Table, model: Model, pixels: int) -> pygame.Surface:
    """A new picture of the Model's miniature, `pixels` square."""
    picture = blank((pixels, pixels))
    figure = _miniature(table, model, round(pixels * 0.74), -math.pi / 2)
    stamp(picture, figure, (pixels / 2, pixels / 2))
    return picture


def livery_of(table: Table, crew: str) -> Livery:
    return LIVERIES[table.crews[crew].livery % len(LIVERIES)]


def draw_figure(surface: pygame.Surface, camera: Camera, table: Table, pose: Pose) -> None:
    model = pose.model
    diameter = max(1, round(camera.pixels(model.profile.base)))
    x, y = camera.to_screen(pose.at)
    picture = _miniature(table, model, diameter, pose.heading)
    if pose.flash:
        glare = round(210 * pose.flash)
        picture = picture.copy()
        picture.fill((glare, glare * 3 // 4, glare * 2 // 3), special_flags=pygame.BLEND_RGB_ADD)
    if pose.lift:
        strokes.disc(surface, (x, y), diameter / 2, BLACK, round(8 * pose.opacity) * 10)
        picture = pygame.transform.smoothscale_by(picture, 1 + 0.6 * pose.lift)
        y -= pose.lift * camera.pixels(0.9)
    veil = 0.62 if Condition.HIDDEN in model.conditions else 1
    stamp(surface, faded(picture, pose.opacity * veil), (x, y))


def draw_markers(surface: pygame.Surface, camera: Camera, pose: Pose, ui_scale: float) -> None:
    """Conditions, postures and the load above the base, and the Wounds left below it."""
    model = pose.model
    x, y = camera.to_screen(pose.at)
    radius = camera.pixels(model.radius)
    size = round(min(max(camera.pixels(0.42), 12 * ui_scale), 22 * ui_scale))
    wide = len(model.conditions) < 3 and size > 12 * ui_scale
    signs = [miniatures.condition_token(each.number, size, wide=wide) for each in model.conditions]
    signs += [_POSTURES[posture](size + 2) for posture in model.postures]
    if model.load:
        signs.append(miniatures.load_badge(model.load, size))
    left = x - sum(sign.width for sign in signs) / 2
    for sign in signs:
        left += stamp(surface, sign, (left + sign.width / 2, y - radius - size * 0.35)).width
    if model.lost:
        _draw_gauge(surface, model, (x, y + radius + 1), max(1.7 * radius, 16), size // 5 + 3)


def _draw_gauge(
    surface: pygame.Surface, model: Model, midtop: Pixel, width: float, height: int
) -> None:
    """The Wounds left, in the colour of the Model's tier (W1)."""
    frame = pygame.Rect(round(midtop[0] - width / 2), round(midtop[1]), round(width), height)
    strokes.panel(surface, frame, PLATE, radius=2)
    bar = frame.inflate(-2, -2)
    pygame.draw.rect(surface, BORDER, bar)
    bar.width = math.ceil(bar.width * model.wounds_left / model.full_wounds)
    pygame.draw.rect(surface, _GAUGES.get(model.tier, WOUNDS), bar)


def _miniature(table: Table, model: Model, diameter: int, heading: float) -> pygame.Surface:
    side: Side = Wild.HERD if model.is_animal else Wild.FOE
    readied = None
    if model.side in table.crews:
        side = livery_of(table, model.side)
        readied = tuple(item.weapon.id for item in model.items if item.readied)
    heading = round(heading / math.tau * _HEADINGS) % _HEADINGS * math.tau / _HEADINGS
    return miniatures.miniature(
        model.profile.id, diameter, side, heading=heading, letter=initial(model), readied=readied
    )
