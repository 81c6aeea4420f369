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
from game.records.phrases import LIVERY_NAMES
from game.render import miniatures, strokes
from game.render.camera import Camera
from game.render.display_list import Target
from game.render.miniatures import Side, Wild
from game.render.pictures import blank, faded, kept, stamp
from game.render.playback.motions import Pose
from game.render.theme import (
    BLACK,
    BORDER,
    GOLD,
    GOOD,
    INK,
    LIVERIES,
    PLATE,
    WOUNDS,
    Colour,
    Livery,
    Pixel,
)

_HEADINGS = 24
"""Each heading is a picture to paint and to keep, so there are only so many."""
_LARGEST_AHEAD = 96
"""Pixels. A larger miniature is too dear to paint on the chance that it will be wanted."""
_WIDEST_GAUGE = 400
_GAUGES = {Tier.UNHURT: GOOD, Tier.LIGHT: GOOD, Tier.SERIOUS: GOLD}

Blit = tuple[pygame.Surface, pygame.Rect]


class Sign(NamedTuple):
    """One marker or token, where it was drawn."""

    model: ModelId
    name: str
    box: pygame.Rect


def sign_of(mark: Mark) -> str:
    return "exposed" if mark.sway is Sway.ADVANTAGE else "warded"


def initial(model: Model) -> str:
    """The letter or two that stand for a Model: "S" for Sol or Blue Sol, "W2" for Wolf 2."""
    words = model.name.removeprefix("The ").split() or ["?"]
    if model.is_crew and len(words) > 1 and words[0] in LIVERY_NAMES:
        del words[0]  # It is the same for the whole crew.
    second = words[-1][0] if model.is_foe and len(words) > 1 else ""
    return words[0][0].upper() + second


def portrait(table: Table, model: Model, pixels: int) -> pygame.Surface:
    """A shared picture of the Model's miniature, `pixels` square."""
    return _squared(_miniature(table, model, round(pixels * 0.74), -math.pi / 2), pixels)


@kept(megabytes=2)
def _squared(figure: pygame.Surface, pixels: int) -> pygame.Surface:
    picture = blank((pixels, pixels))
    stamp(picture, figure, (pixels / 2, pixels / 2))
    return picture


def livery_of(table: Table, crew: str) -> Livery:
    return LIVERIES[table.crews[crew].livery % len(LIVERIES)]


def draw_figure(surface: Target, camera: Camera, table: Table, pose: Pose) -> None:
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
    stamp(surface, _veiled(picture, pose), (x, y))


def every_heading(camera: Camera, table: Table, model: Model) -> None:
    """Paints and keeps the Model's miniature at each heading."""
    diameter = max(1, round(camera.pixels(model.profile.base)))
    for n in range(_HEADINGS if diameter <= _LARGEST_AHEAD else 0):
        _miniature(table, model, diameter, n * math.tau / _HEADINGS)


def plain_figure(camera: Camera, table: Table, pose: Pose) -> Blit | None:
    """What `draw_figure` draws, if that is a miniature standing on the table and no more."""
    diameter = max(1, round(camera.pixels(pose.model.profile.base)))
    if diameter > miniatures.LARGEST_FIGURE or pose.flash or pose.lift:
        return None
    picture = _miniature(table, pose.model, diameter, pose.heading)
    return centred(_veiled(picture, pose), camera.to_screen(pose.at))


def _veiled(picture: pygame.Surface, pose: Pose) -> pygame.Surface:
    return faded(picture, pose.opacity * (0.62 if Condition.HIDDEN in pose.model.conditions else 1))


def centred(picture: pygame.Surface, centre: Pixel) -> Blit:
    left, top = centre[0] - picture.width / 2, centre[1] - picture.height / 2
    return picture, picture.get_rect(left=round(left), top=round(top))


def markers(
    camera: Camera, table: Table, pose: Pose, ui_scale: float
) -> tuple[list[Blit], list[Sign]]:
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
    left, blits, placed = x - sum(picture.width for _, picture in signs) / 2, [], []
    for name, picture in signs:
        blits.append(centred(picture, (left + picture.width / 2, y - radius - size * 0.35)))
        placed.append(Sign(model.id, name, blits[-1][1]))
        left += picture.width
    if model.lost or held:
        width = min(max(1.7 * radius, 16), _WIDEST_GAUGE)
        shares = (max(model.wounds_left - each, 0) / model.full_wounds for each in (0, held))
        colours = INK, _GAUGES.get(model.tier, WOUNDS)
        gauge = _gauge((round(width), size // 5 + 3), tuple(zip(shares, colours, strict=True)))
        blits.append((gauge, gauge.get_rect(left=round(x - width / 2), top=round(y + radius + 1))))
    return blits, placed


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


@kept(megabytes=1)
def _gauge(size: tuple[int, int], coats: tuple[tuple[float, Colour], ...]) -> pygame.Surface:
    """The Wounds left, in the colour of the Model's tier (W1), and in white those held (W7)."""
    gauge = blank(size, PLATE)
    strokes.panel(gauge, gauge.get_rect(), PLATE, radius=2)
    bar = gauge.get_rect().inflate(-2, -2)
    pygame.draw.rect(gauge, BORDER, bar)
    for share, colour in coats:
        pygame.draw.rect(gauge, colour, bar.move_to(width=math.ceil(round(bar.width * share, 6))))
    return gauge


def _side(table: Table, model: Model) -> Side:
    if model.side in table.crews:
        return livery_of(table, model.side)
    return Wild.HERD if model.is_animal else Wild.FOE


def _miniature(table: Table, model: Model, diameter: int, heading: float) -> pygame.Surface:
    look, side, readied = model.profile.id, _side(table, model), None
    if part := model.part or next(iter(model.profile.parts), ""):
        look += "-" + part.split()[-1].lower()
    if model.side in table.crews:
        readied = tuple(item.weapon.id for item in model.items if item.readied)
        readied += tuple(each.gear.id for each in model.gear if each.readied)
    heading = round(heading / math.tau * _HEADINGS) % _HEADINGS * math.tau / _HEADINGS
    return miniatures.miniature(
        look, diameter, side, heading=heading, letter=initial(model), readied=readied
    )
