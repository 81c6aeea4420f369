"""A Model on the screen: its miniature, and the markers that go round it."""

import math
from functools import partial
from typing import NamedTuple

import pygame

from game.model.checks import Sway
from game.model.effects import Mark
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, ModelId, Tier
from game.render import miniatures, strokes
from game.render.camera import Camera
from game.render.miniatures import Side, Wild
from game.render.pictures import blank, faded, stamp
from game.render.playback.motions import Pose
from game.render.theme import BLACK, BORDER, GOLD, GOOD, INK, LIVERIES, PLATE, WOUNDS, Livery, Pixel

_HEADINGS = 24
"""Each heading is a picture to paint and to keep, so there are only so many."""
_WIDEST_GAUGE = 400
_GAUGES = {Tier.UNHURT: GOOD, Tier.LIGHT: GOOD, Tier.SERIOUS: GOLD}


class Sign(NamedTuple):
    """One marker or token, where it was drawn."""

    model: ModelId
    name: str
    box: pygame.Rect


def sign_of(mark: Mark) -> str:
    return "exposed" if mark.sway is Sway.ADVANTAGE else "warded"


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
    if diameter > miniatures.LARGEST_FIGURE:
        colour = miniatures.side_colour(_side(table, model))
        strokes.disc(surface, (x, y), diameter / 2, colour, round(200 * pose.opacity))
        return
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


def draw_markers(
    surface: pygame.Surface, camera: Camera, table: Table, pose: Pose, ui_scale: float
) -> list[Sign]:
    """Conditions and other signs above the base, and the Wounds left below it."""
    model = pose.model
    x, y = camera.to_screen(pose.at)
    radius = camera.pixels(model.radius)
    size = round(min(max(camera.pixels(0.42), 12 * ui_scale), 22 * ui_scale))
    wide = len(model.conditions) < 3 and size > 12 * ui_scale
    token = partial(miniatures.condition_token, wide=wide)
    signs: list[tuple[str, pygame.Surface]] = [(c, token(c.number, size)) for c in model.conditions]
    signs += [("held", faded(token(c.number, size), 0.55)) for c in model.held_conditions]
    signs += [(name, miniatures.marker(name, size + 2)) for name in _signs(table, model)]
    held = sum(each.wounds for each in model.held_wounds)
    if held and not model.doomed:
        signs.append(("held", miniatures.held_badge(held, size)))
    if model.load:
        signs.append(("carcass", miniatures.load_badge(model.load, size)))
    left, placed = x - sum(picture.width for _, picture in signs) / 2, []
    for name, picture in signs:
        box = stamp(surface, picture, (left + picture.width / 2, y - radius - size * 0.35))
        placed.append(Sign(model.id, name, box))
        left += box.width
    if model.lost or held:
        width = min(max(1.7 * radius, 16), _WIDEST_GAUGE)
        _draw_gauge(surface, model, held, (x, y + radius + 1), width, size // 5 + 3)
    return placed


def _signs(table: Table, model: Model) -> list[str]:
    """The names of its markers, each once."""
    crew = table.crews.get(model.side)
    states = {
        "owes-move": model.owes_move,
        "aggressor": crew and crew.fights,
        "withdrawing": crew and crew.withdrawing,
        "doomed": model.held_wounds and model.doomed,
    }
    marks = dict.fromkeys(map(sign_of, model.marks))
    return [*model.postures, *marks, *(name for name, on in states.items() if on)]


def _draw_gauge(
    surface: pygame.Surface, model: Model, held: int, midtop: Pixel, width: float, height: int
) -> None:
    """The Wounds left, in the colour of the Model's tier (W1), and in white those held (W7)."""
    frame = pygame.Rect(round(midtop[0] - width / 2), round(midtop[1]), round(width), height)
    strokes.panel(surface, frame, PLATE, radius=2)
    bar = frame.inflate(-2, -2)
    pygame.draw.rect(surface, BORDER, bar)
    coats = (model.wounds_left, INK), (model.wounds_left - held, _GAUGES.get(model.tier, WOUNDS))
    for wounds, colour in coats:
        filled = math.ceil(bar.width * max(wounds, 0) / model.full_wounds)
        pygame.draw.rect(surface, colour, (*bar.topleft, filled, bar.height))


def _side(table: Table, model: Model) -> Side:
    if model.side in table.crews:
        return livery_of(table, model.side)
    return Wild.HERD if model.is_animal else Wild.FOE


def _miniature(table: Table, model: Model, diameter: int, heading: float) -> pygame.Surface:
    look, side, readied = model.profile.id, _side(table, model), None
    if model.part:
        look += "-" + model.part.split()[-1].lower()
    if model.side in table.crews:
        readied = tuple(item.weapon.id for item in model.items if item.readied)
        readied += tuple(each.gear.id for each in model.gear if each.readied)
    heading = round(heading / math.tau * _HEADINGS) % _HEADINGS * math.tau / _HEADINGS
    return miniatures.miniature(
        look, diameter, side, heading=heading, letter=initial(model), readied=readied
    )
