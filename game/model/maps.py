"""A map as the game holds it: its terrain, and its art as plain data."""

from enum import StrEnum
from pathlib import PurePath

from msgspec import Struct

from game.geometry import Kind, Point, Terrain

PHOTO_PREFIX = "table-photo-"
"""How the file of a straightened photo is named, beside a saved map too."""


class PlacedImage(Struct, frozen=True):
    """Part of an image file, laid on the table: a tile, a tile object or an image layer."""

    image: str
    """An absolute path."""
    crop: tuple[int, int, int, int] | None
    """Left, top, width and height in the image's pixels, or None for all of it."""
    centre: Point
    size: tuple[float, float]
    """Width and height in inches, after the flips and before the rotation."""
    rotation: float = 0.0
    """Degrees clockwise about the centre."""
    flips: tuple[bool, bool, bool] = (False, False, False)
    """Diagonal, horizontal and vertical, applied in that order."""
    opacity: float = 1.0
    tint: tuple[int, int, int] | None = None
    transparent: tuple[int, int, int] | None = None
    """The image's colour key, if it has one."""
    data: bytes | None = None
    """The image itself, if it is embedded in the file at `image`, as in a Universal VTT map."""


class ScenerySet(StrEnum):
    """The look in which a map's terrain is drawn. It changes no rule."""

    TEMPERATE = "temperate"
    SAND = "sand"
    SNOW = "snow"


class MapArt(Struct, frozen=True):
    """A map's images, background colour and scenery set."""

    stamps: tuple[PlacedImage, ...] = ()
    """From the bottom up."""
    background: tuple[int, int, int] | None = None
    scenery: ScenerySet = ScenerySet.TEMPERATE

    @property
    def photo(self) -> PlacedImage | None:
        """The photo of a real table, if that is the art. Pieces are traced over it."""
        lowest = self.stamps[0] if self.stamps else None
        return lowest if lowest and PurePath(lowest.image).name.startswith(PHOTO_PREFIX) else None


class BrushStroke(Struct, frozen=True, array_like=True):
    """One of the game's own pictures, such as a length of track, laid on a generated table."""

    brush: str
    centre: Point
    size: tuple[float, float]
    rotation: int
    """Degrees clockwise."""
    variant: int
    """Picks among the brush's pictures and their mirror images."""


class GroundArt(Struct, frozen=True):
    """A generated table's art, by name and not by path, so that a save can hold it."""

    ground: str
    size: tuple[int, int]
    """Inches."""
    strokes: tuple[BrushStroke, ...] = ()
    """From the bottom up."""


class MapLabel(Struct, frozen=True, omit_defaults=True):
    """How a save names its map, so that the art can be found again."""

    name: str
    source: str
    """A shipped map's id, a generated table's name, or an absolute path."""
    digest: str
    """A hash of the map file. Art from a map that has since changed is not used."""
    art: GroundArt | None = None
    """A generated table's art, which no later generator is needed to draw."""


class TerrainLayer(Struct, frozen=True):
    """A layer of a map that gave terrain, with every kind that it gave."""

    name: str
    kinds: tuple[Kind, ...]


class Map(Struct, frozen=True):
    """A loaded map: its terrain, its art and the files that it came from."""

    label: MapLabel
    terrain: Terrain
    art: MapArt = MapArt()
    warnings: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    """The absolute paths of the map file and of its tilesets, templates and images, used or not."""
    layers: tuple[TerrainLayer, ...] = ()
