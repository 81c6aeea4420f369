"""Converts a map's tiles, tile objects and image layers into images placed on the table."""

from collections.abc import Iterator
from math import atan2, ceil, degrees, hypot, prod

from msgspec import Struct
from msgspec.structs import replace

from game.content.io.size_limits import MAX_MAP_PIXELS, MAX_TILES, check_count
from game.content.tiled.coordinates import (
    DECIMAL_PLACES,
    UNFLIPPED,
    AffineTransform,
    Flips,
    MapGrid,
)
from game.content.tiled.images import MapImage
from game.content.tiled.layers import MapLayer
from game.content.tiled.nodes import TiledNode
from game.content.tiled.terrain_classes import class_name_of, is_collision, is_collision_layer
from game.content.tiled.tilesets import Tile, TileImage
from game.model.maps import MapArt, PlacedImage, ScenerySet


class _Blend(Struct, frozen=True):
    """An opacity and a tint, multiplied by those of the enclosing layers."""

    opacity: float = 1.0
    tint: tuple[int, int, int] | None = None

    def under(self, node: TiledNode) -> "_Blend":
        opacity = self.opacity * min(1.0, node.size("opacity", 1))
        if (colour := node.colour("tintcolor")) is None:
            return _Blend(opacity, self.tint)
        pairs = zip(self.tint or (255, 255, 255), colour[:3], strict=True)
        red, green, blue = (round(outer * inner / 255) for outer, inner in pairs)
        return _Blend(opacity * colour[3] / 255, (red, green, blue))


def read_art(document: TiledNode, layers: list[MapLayer], grid: MapGrid) -> MapArt:
    """Reads a map's art. `grid` is the finished table's, with its top left at the origin."""
    placed: list[PlacedImage] = []
    layers = [_drawn_part(layer) for layer in layers if not layer.hidden]
    for layer in layers:
        blend = _Blend()
        for node in layer.ancestry:
            blend = blend.under(node)
        to_table = grid.from_layer(layer.offset)
        placed += _cell_images(layer, grid, to_table, blend)
        placed += _object_images(layer, to_table, blend)
        if layer.image:
            placed += _layer_images(layer.node, layer.image, grid, to_table, blend)
        check_count(len(placed), MAX_TILES, "tiles", document.file)
    check_count(_pixels(placed, layers), MAX_MAP_PIXELS, "pixels of art", document.file)
    background = document.colour("backgroundcolor")
    colour = background[:3] if background and background[3] else None
    return MapArt(tuple(placed), colour, _scenery_set(document))


def _scenery_set(document: TiledNode) -> ScenerySet:
    """The map's `scenery` property. Another game's value for it counts as none."""
    written = document.properties.get("scenery", "").strip().lower()
    return next((each for each in ScenerySet if each == written), ScenerySet.TEMPERATE)


def _drawn_part(layer: MapLayer) -> MapLayer:
    """The layer without its hidden objects and its collision, whose tiles are only markers."""
    if is_collision_layer(layer.ancestry):
        return replace(layer, cells=(), objects=())
    markers = {tile for tile in layer.cell_tiles if is_collision(tile.node.class_name)}
    cells = (cell for cell in layer.cells if cell.tile not in markers)
    shown = (each for each in layer.objects if each.tile and not each.hidden)
    objects = (each for each in shown if not is_collision(class_name_of(each.nodes)))
    return replace(layer, cells=tuple(cells), objects=tuple(objects))


def _pixels(placed: list[PlacedImage], layers: list[MapLayer]) -> int:
    """Counts the pixels that drawing will cache: each picture in each flip and blend."""
    tiles = {tile for layer in layers for tile in layer.cell_tiles}
    tiles |= {each.tile for layer in layers for each in layer.objects if each.tile}
    images = [layer.image for layer in layers if layer.image]
    images += [tile.picture.image for tile in tiles if tile.picture]
    whole = {image.path: image.width * image.height for image in images}
    looks = {(p.image, p.crop, p.flips, p.opacity, p.tint, p.transparent) for p in placed}
    crops = ((whole[image], crop) for image, crop, *_ in looks)
    return sum(min(size, prod(crop[2:])) if crop else size for size, crop in crops)


def _cell_images(
    layer: MapLayer, grid: MapGrid, to_table: AffineTransform, blend: _Blend
) -> Iterator[PlacedImage]:
    step_x, step_y = grid.cell_inches
    in_first_cell: dict[Tile, PlacedImage | None] = {}
    for column, row, tile in layer.cells:
        if tile not in in_first_cell:
            transform = tile.in_cell(grid.cell).then(to_table)
            in_first_cell[tile] = _place(tile.picture, tile.size, tile.flips, transform, blend)
        if placed := in_first_cell[tile]:
            yield _shifted(placed, column * step_x, row * step_y)


def _object_images(
    layer: MapLayer, to_table: AffineTransform, blend: _Blend
) -> Iterator[PlacedImage]:
    for map_object in layer.objects:
        if tile := map_object.tile:
            transform, own_blend = map_object.transform.then(to_table), blend.under(map_object.node)
            if placed := _place(tile.picture, tile.size, tile.flips, transform, own_blend):
                yield placed


def _layer_images(
    node: TiledNode, image: MapImage, grid: MapGrid, to_table: AffineTransform, blend: _Blend
) -> list[PlacedImage]:
    placed = _place(TileImage(image), (image.width, image.height), UNFLIPPED, to_table, blend)
    if placed is None:
        return []
    (left, top), (width, height) = to_table.origin, placed.size
    columns = _repeats(left, width, grid.table[2]) if node.flag("repeatx") else range(1)
    rows = _repeats(top, height, grid.table[3]) if node.flag("repeaty") else range(1)
    check_count(len(columns) * len(rows), MAX_TILES, "repeats", node.file, node.place)
    return [_shifted(placed, column * width, row * height) for row in rows for column in columns]


def _repeats(start: float, step: float, side: float) -> range:
    """Which copies of an image, counted from the one at `start`, show on the table."""
    return range(-ceil(start / step), ceil((side - start) / step))


def _place(
    picture: TileImage | None,
    size: tuple[int, int],
    flips: Flips,
    transform: AffineTransform,
    blend: _Blend,
) -> PlacedImage | None:
    if picture is None or picture.image.path is None:
        return None
    # A PlacedImage names its flips, so undo them here to leave only its size and rotation.
    diagonal, horizontal, vertical = flips
    mirrored = AffineTransform().flipped((False, horizontal, vertical))
    upright = mirrored.flipped((diagonal, False, False)).then(transform)
    across, down = size[::-1] if diagonal else size
    width = round(across * hypot(*upright.across), DECIMAL_PLACES)
    height = round(down * hypot(*upright.down), DECIMAL_PLACES)
    if not (width and height):
        return None
    return PlacedImage(
        image=picture.image.path,
        crop=picture.crop,
        centre=transform.point(size[0] / 2, size[1] / 2),
        size=(width, height),
        rotation=round(degrees(atan2(upright.across[1], upright.across[0])), DECIMAL_PLACES) + 0.0,
        flips=flips,
        opacity=blend.opacity,
        tint=blend.tint,
        transparent=picture.image.transparent,
    )


def _shifted(placed: PlacedImage, x: float, y: float) -> PlacedImage:
    return replace(placed, centre=(placed.centre[0] + x, placed.centre[1] + y))
