"""Which scenery stands for which piece of terrain."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from game.geometry import Kind, Line, Piece
from game.render.board import greenery, plain, stonework, waters
from game.render.board.marks import Scenery
from game.render.board.plot import Plot
from game.render.theme import Colour


class Style(NamedTuple):
    build: Callable[[Plot], Scenery]
    colour: Colour
    """What it comes to from too far away to see its detail."""
    canopied: bool = False


STYLES = {
    "wall": Style(stonework.wall, (140, 134, 120)),
    "rock": Style(stonework.rock, (122, 122, 118)),
    "building": Style(stonework.building, (118, 80, 58)),
    "fence": Style(stonework.fence, (110, 84, 56)),
    "rubble": Style(stonework.rubble, (112, 106, 90)),
    "crag": Style(stonework.crag, (84, 82, 80)),
    "wood": Style(greenery.wood, (54, 78, 42), canopied=True),
    "forest": Style(greenery.forest, (38, 64, 48), canopied=True),
    "thicket": Style(greenery.thicket, (38, 56, 40), canopied=True),
    "scrub": Style(greenery.scrub, (108, 108, 56), canopied=True),
    "bramble": Style(greenery.bramble, (78, 56, 48)),
    "water": Style(waters.water, (70, 104, 112)),
    "deep-water": Style(waters.deep_water, (30, 52, 76)),
    "marsh": Style(waters.marsh, (70, 88, 68)),
    "chasm": Style(waters.chasm, (18, 18, 20)),
}

_BY_KINDS = (
    ({Kind.BLOCKING, Kind.IMPASSABLE}, "rock"),
    ({Kind.BLOCKING}, "thicket"),
    ({Kind.IMPASSABLE}, "chasm"),
    ({Kind.DANGEROUS}, "crag"),
    ({Kind.OBSCURING, Kind.DIFFICULT}, "wood"),
    ({Kind.OBSCURING}, "scrub"),
)
_AS_A_LINE = {"rock": "wall", "thicket": "wall", "wood": "fence", "scrub": "fence"}


def style_of(piece: Piece) -> Style:
    """The piece's own style, or else the one that best tells a player its kinds."""
    if piece.style in STYLES:
        return STYLES[piece.style]
    if piece.style in plain.SIGNAGE and piece.kinds:
        return _plain(frozenset(piece.kinds))
    name = next((name for kinds, name in _BY_KINDS if kinds <= set(piece.kinds)), "rubble")
    return STYLES[_AS_A_LINE.get(name, name) if isinstance(piece.shape, Line) else name]


@cache
def _plain(kinds: frozenset[Kind]) -> Style:
    """For a class named after a kind. It shows the kinds that the piece has in fact."""
    signage = [each for kind, each in plain.SIGNAGE.items() if kind in kinds]
    return Style(partial(plain.slab, signage), signage[0].colour)
