"""What lies on the table or flies over it. Each picture is larger than the size it is given."""

import pygame

from game.render.miniatures.bases import on_canvas, roundel
from game.render.miniatures.sculpting import sculpture
from game.render.pictures import css, kept
from game.render.theme import BLACK, HERD, Colour, Livery


@kept(megabytes=2)
def carcass(diameter: int) -> pygame.Surface:
    """H15: a fallen animal, on a flat token `diameter` across."""
    return _flat_token("tokens/carcass", HERD, diameter)


@kept(megabytes=2)
def fallen_body(diameter: int, livery: Livery) -> pygame.Surface:
    """H19: a dead Character, on a flat token `diameter` across."""
    return _flat_token("tokens/body", livery.colour, diameter)


@kept(megabytes=4)
def camp(diameter: int, livery: Livery) -> pygame.Surface:
    """H8: a tent, a fire and the crew's pennant, about `diameter` across."""
    diameter = max(1, diameter)
    picture = sculpture(("tokens/camp",), livery.colour, diameter)
    picture.blit(on_canvas(roundel(livery, 11, 5, -40), diameter))
    return picture


@kept(megabytes=1)
def flying_arrow(length: int, heading: float) -> pygame.Surface:
    """An arrow pointing along `heading`."""
    return sculpture(("tokens/arrow",), BLACK, max(1, length), heading)


@kept(megabytes=1)
def thrown_rock(diameter: int, heading: float) -> pygame.Surface:
    """A boulder; change `heading` to make it tumble."""
    return sculpture(("tokens/rock",), BLACK, max(1, diameter), heading)


@kept(megabytes=1)
def thrown(name: str, colour: Colour, diameter: int) -> pygame.Surface:
    """A "flask" that holds something of `colour`, or a "net"."""
    return sculpture((f"tokens/{name}",), colour, max(1, diameter))


def _flat_token(drawing: str, colour: Colour, diameter: int) -> pygame.Surface:
    """A broken rim and no shadow set a token apart from a base, which blocks the way."""
    diameter = max(1, diameter)
    picture = on_canvas(
        '<circle r="50" fill="#1c100c" opacity=".5"/>'
        f'<circle r="48" fill="none" stroke="{css(colour)}" stroke-width="4" '
        'stroke-dasharray="7.85 11"/>',
        diameter,
    )
    picture.blit(sculpture((drawing,), colour, diameter))
    return picture
