"""Which face and colour each hunter has, and the badge that names a Model on the table."""

import pygame

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Role
from game.records.text_format import LIVERY_NAMES
from game.render import sprites, theme

_HUNTERS = Role.CAZADOR, Role.COMPANION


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
