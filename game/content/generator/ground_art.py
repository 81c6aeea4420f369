"""Turns a generated table's stored ground and brush strokes into images from `maps/tiles`.

Saves hold the names of these grounds and brushes, so none may be renamed or removed.
"""

from functools import lru_cache
from typing import NamedTuple

from game.model.asset_paths import MAPS
from game.model.maps import BrushStroke, GroundArt, MapArt, PlacedImage, ScenerySet

_TILE = 96
"""Pixels a side."""
_BLOCK = 6
"""Tiles a side of a ground's repeating block."""
_TILES = MAPS / "tiles"

GROUNDS = {
    "meadow": ("meadow.png", ScenerySet.TEMPERATE),
    "moor": ("moor.jpg", ScenerySet.TEMPERATE),
    "fen": ("fen.jpg", ScenerySet.TEMPERATE),
    "sand": ("sand.jpg", ScenerySet.SAND),
    "snow": ("snow.jpg", ScenerySet.SNOW),
}


class Brush(NamedTuple):
    """The pictures that a stroke picks from: image files, or numbered tiles of `meadow.png`."""

    pictures: tuple[str, ...] | range
    opacity: float = 1.0
    tint: tuple[int, int, int] | None = None
    flips: bool = False
    """Whether it may be mirrored for variety, having no shadows."""


_DRY, _LUSH = ("dry-1.png", "dry-2.png"), ("lush-1.png", "lush-2.png")
_TRACK = "track-1.png", "track-2.png"

BRUSHES = {
    "dry": Brush(_DRY, flips=True),
    "lush": Brush(_LUSH, flips=True),
    "heather": Brush(("heather.png",), flips=True),
    "mud": Brush(("mud.png",), flips=True),
    "slate": Brush(("slate.png",), flips=True),
    "ochre": Brush(("ochre.png",), flips=True),
    "fresh-snow": Brush(("drift.png",), flips=True),
    "pale-sand": Brush(("drift.png",), 0.7, (255, 228, 168), flips=True),
    "mist": Brush(("slate.png",), 0.6, flips=True),
    "grass": Brush(_DRY, 1.0, (170, 225, 170), flips=True),
    "plough": Brush(("plough.png",), flips=True),
    "stubble": Brush(("stubble.png",), flips=True),
    "tuft": Brush(range(36, 42)),
    "grass-tuft": Brush(range(42, 48)),
    "flowers": Brush(range(48, 60)),
    "stones": Brush(range(60, 63)),
    "clover": Brush(range(63, 66)),
    "track": Brush(_TRACK),
    "sand-track": Brush(_TRACK, 0.8, (255, 220, 208)),
    "snow-track": Brush(_TRACK, 0.55, (190, 204, 255)),
    "flagstones": Brush(("flagstones.png",), flips=True),
    "sand-flagstones": Brush(("flagstones.png",), 0.7, (255, 222, 190), flips=True),
    "snow-flagstones": Brush(("flagstones.png",), 0.4, (220, 228, 255), flips=True),
    "dais": Brush(("dais.png",)),
    "ford": Brush(("ford.png",)),
    "snow-ford": Brush(("snow-ford.png",)),
    "bridge": Brush(("bridge.png",)),
}
"""In the order that a new table paints them."""


@lru_cache(maxsize=8)
def art_of(ground_art: GroundArt) -> MapArt:
    """The images for some ground art. A ground or brush of some later release is left out."""
    if ground_art.ground not in GROUNDS:
        return MapArt()
    file, scenery = GROUNDS[ground_art.ground]
    image = str(_TILES / file)
    tiles = [
        PlacedImage(image, _crop(x % _BLOCK, y % _BLOCK), (x + 0.5, y + 0.5), (1.0, 1.0))
        for y in range(ground_art.size[1])
        for x in range(ground_art.size[0])
    ]
    strokes = (_placed(stroke) for stroke in ground_art.strokes if stroke.brush in BRUSHES)
    return MapArt((*tiles, *strokes), scenery=scenery)


def ground_of(art: MapArt) -> str | None:
    """The name of the ground that some art is laid on, if it is one of these."""
    first = art.stamps[0].image if art.stamps else None
    found = (name for name, (file, _) in GROUNDS.items() if first == str(_TILES / file))
    return next(found, None)


def _crop(column: int, row: int) -> tuple[int, int, int, int]:
    return column * _TILE, row * _TILE, _TILE, _TILE


def _placed(stroke: BrushStroke) -> PlacedImage:
    brush = BRUSHES[stroke.brush]
    mirror, number = divmod(stroke.variant, len(brush.pictures))
    picture = brush.pictures[number]
    if isinstance(picture, int):
        file, crop = "meadow.png", _crop(picture % _BLOCK, picture // _BLOCK)
    else:
        file, crop = picture, None
    return PlacedImage(
        image=str(_TILES / file),
        crop=crop,
        centre=stroke.centre,
        size=stroke.size,
        rotation=float(180 - (180 - stroke.rotation) % 360),
        flips=(False, brush.flips and bool(mirror & 1), brush.flips and bool(mirror & 2)),
        opacity=brush.opacity,
        tint=brush.tint,
    )
