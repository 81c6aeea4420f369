"""Chooses each Model's pictures: its miniature, its portrait, and the badge that names it."""

import math

import pygame

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Role
from game.records.text_format import LIVERY_NAMES
from game.render import sprites, theme
from game.render.sprites import BaseSide, NonCrewSide
from game.render.surface_cache import blank, blit_centred, cached_surface

_HUNTERS = Role.CAZADOR, Role.COMPANION
HEADINGS = 24
"""Each heading is a picture to paint and to keep, so there are only so many."""
_DOZEN = 12


def portrait(table: Table, model: Model, pixels: int) -> pygame.Surface:
    """A shared picture, `pixels` square, of a hunter's face or of any other Model's miniature."""
    if not model.profile.picture and (face := face_of(table, model, round(pixels * 0.9))):
        return _squared(face, None, pixels)
    figure = miniature_of(table, model, round(pixels * 0.8), -math.pi / 2)
    return _squared(figure, badge_of(table, model, round(min(pixels / 2, 6 + pixels / 4))), pixels)


def miniature_picture(table: Table, model: Model, pixels: int) -> pygame.Surface:
    """A shared picture of the Model's miniature, `pixels` square."""
    return _squared(miniature_of(table, model, round(pixels * 0.74), -math.pi / 2), None, pixels)


@cached_surface(megabytes=2)
def _squared(figure: pygame.Surface, badge: pygame.Surface | None, pixels: int) -> pygame.Surface:
    picture = blank((pixels, pixels))
    blit_centred(picture, figure, (pixels / 2, pixels / 2))
    if badge:
        picture.blit(badge, badge.get_rect(bottomright=picture.size))
    return picture


def miniature_of(table: Table, model: Model, diameter: int, heading: float) -> pygame.Surface:
    """A shared picture of a Model as it is now, on a base `diameter` pixels across."""
    art_name, side, readied = model.profile.id, side_of(table, model), None
    if model.profile.picture:
        return sprites.picture_token(model.profile.picture, diameter, side)
    if part := model.part or next(iter(model.profile.parts), ""):
        art_name += "-" + part.split()[-1].lower()
    if model.side in table.crews:
        readied = tuple(item.weapon.id for item in model.items if item.readied)
        readied += tuple(each.gear.id for each in model.gear if each.readied)
    heading = round(heading / math.tau * HEADINGS) % HEADINGS * math.tau / HEADINGS
    return sprites.miniature(
        art_name,
        diameter,
        side,
        heading=heading,
        letter=initial(model),
        readied=readied,
        soldiers=soldiers_left(model),
    )


def soldiers_left(model: Model) -> int | None:
    """How many of the Dozen stand, in step with its Wounds. None for any other Model."""
    if model.profile.id != "dozen":
        return None
    return max(1, math.ceil(_DOZEN * model.wounds_left / model.full_wounds))


def side_of(table: Table, model: Model) -> BaseSide:
    if model.side in table.crews:
        return livery_of(table, model.side)
    if model.is_alert:
        return NonCrewSide.ALERT_HERD
    return NonCrewSide.HERD if model.is_animal else NonCrewSide.FOE


def initial(model: Model) -> str:
    """The letter or two that stand for a Model: "S" for Sol or Blue Sol, "W2" for Wolf 2."""
    words = model.name.removeprefix("The ").split() or ["?"]
    if model.is_crew and len(words) > 1 and words[0] in LIVERY_NAMES:
        del words[0]  # It is the same for the whole crew.
    second = words[-1][0] if model.is_foe and len(words) > 1 else ""
    return words[0][0].upper() + second


def livery_of(table: Table, crew: str) -> theme.Livery:
    return theme.LIVERIES[table.crews[crew].livery % len(theme.LIVERIES)]


def personal_colour(table: Table, model: Model) -> theme.Colour | None:
    """A hunter's own colour, or the next that nobody in its crew has. Other Models have none."""
    if model.role not in _HUNTERS or model.side not in table.crews:
        return None
    crew = {m.id: m for m in table.models.values() if m.side == model.side and m.role in _HUNTERS}
    colours, taken = sprites.PERSONAL_COLOURS, list[theme.Colour]()
    for place, each in enumerate((crew | {model.id: model}).values()):
        first = (place if each.profile.colour is None else each.profile.colour) % len(colours)
        choices = colours[first:] + colours[:first]
        taken.append(next((colour for colour in choices if colour not in taken), choices[0]))
        if each.id == model.id:
            break
    return taken[-1]


def face_of(table: Table, model: Model, pixels: int) -> pygame.Surface | None:
    """A hunter's face, `pixels` square. Other Models have none."""
    if not (colour := personal_colour(table, model)):
        return None
    livery, profile = livery_of(table, model.side).colour, model.profile.id
    seed = model.profile.face or model.name
    return sprites.face(seed, pixels, livery=livery, backdrop=colour, profile_id=profile)


def badge_of(table: Table, model: Model, pixels: int) -> pygame.Surface | None:
    """A hunter's initial on its own colour, or the number of a Foe such as Wolf 2."""
    if colour := personal_colour(table, model):
        return sprites.name_badge(initial(model), pixels, colour)
    number = model.name.rpartition(" ")[2]
    if model.is_foe and number.isdecimal():
        return sprites.name_badge(number[-2:], pixels, theme.DANGER)
    return None
