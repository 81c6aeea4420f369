"""A map's tiles, tile objects and image layers, as stamps on the table."""

from collections.abc import Iterator
from math import atan2, ceil, degrees, hypot, prod

from msgspec import Struct
from msgspec.structs import replace

from game.content.limits import MAX_MAP_PIXELS, MAX_TILES, check_count
from game.content.tiled.classes import is_collision_layer
from game.content.tiled.grid import Grid
from game.content.tiled.images import Image
from game.content.tiled.layers import Layer
from game.content.tiled.nodes import Node
from game.content.tiled.placement import PLACES, Flips, Placement
from game.content.tiled.tiles import Picture, Tile
from game.content.tiled.vocabulary import is_collision
from game.model.maps import MapArt, Stamp

_UNFLIPPED = (False, False, False)


class _Wash(Struct, frozen=True):
    """The opacity and tint of something, multiplied by those of all it is inside."""

    opacity: float = 1.0
    tint: tuple[int, int, int] | None = None

    def under(self, node: Node) -> "_Wash":
        opacity = self.opacity * min(1.0, node.size("opacity", 1))
        if (colour := node.colour("tintcolor")) is None:
            return _Wash(opacity, self.tint)
        pairs = zip(self.tint or (255, 255, 255), colour[:3], strict=True)
        red, green, blue = (round(outer * inner / 255) for outer, inner in pairs)
        return _Wash(opacity * colour[3] / 255, (red, green, blue))


def read_art(document: Node, layers: list[Layer], grid: Grid) -> MapArt:
    """`grid` is that of the finished table, whose top left corner is the origin."""
    stamps: list[Stamp] = []
    layers = [_drawn_part(layer) for layer in layers if not layer.hidden]
    for layer in layers:
        wash = _Wash()
        for node in layer.lineage:
            wash = wash.under(node)
        to_table = Placement().moved(*layer.offset).then(grid.inches)
        stamps += _cell_stamps(layer, grid, to_table, wash)
        stamps += _object_stamps(layer, to_table, wash)
        if layer.image:
            stamps += _image_stamps(layer.node, layer.image, grid, to_table, wash)
        check_count(len(stamps), MAX_TILES, "tiles", document.file)
    check_count(_pixels(stamps, layers), MAX_MAP_PIXELS, "pixels of art", document.file)
    background = document.colour("backgroundcolor")
    return MapArt(tuple(stamps), background[:3] if background and background[3] else None)


def _drawn_part(layer: Layer) -> Layer:
    """The layer without its hidden objects and its collision, whose tiles are only markers."""
    if is_collision_layer(layer.lineage):
        return replace(layer, cells=(), objects=())
    tiles = {tile for _, tile in layer.cells}
    markers = {tile for tile in tiles if is_collision(tile.node.class_name)}
    objects = (
        thing
        for thing in layer.objects
        if thing.tile
        and not (thing.hidden or is_collision(thing.node.class_name or thing.tile.node.class_name))
    )
    cells = (laid for laid in layer.cells if laid[1] not in markers)
    return replace(layer, cells=tuple(cells), objects=tuple(objects))


def _pixels(stamps: list[Stamp], layers: list[Layer]) -> int:
    """What drawing will keep: a copy of each picture for every flip and wash that it has."""
    tiles = {tile for layer in layers for _, tile in layer.cells}
    tiles |= {thing.tile for layer in layers for thing in layer.objects if thing.tile}
    images = [layer.image for layer in layers if layer.image]
    images += [tile.picture.image for tile in tiles if tile.picture]
    whole = {image.path: image.width * image.height for image in images}
    looks = {(s.image, s.crop, s.flips, s.opacity, s.tint, s.transparent) for s in stamps}
    return sum(
        min(whole[image], prod(crop[2:]) if crop else whole[image]) for image, crop, *_ in looks
    )


def _cell_stamps(layer: Layer, grid: Grid, to_table: Placement, wash: _Wash) -> Iterator[Stamp]:
    step_x, step_y = grid.cell[0] * to_table.across[0], grid.cell[1] * to_table.down[1]
    in_first_cell: dict[Tile, Stamp | None] = {}
    for (column, row, _), tile in layer.cells:
        if tile not in in_first_cell:
            placement = tile.in_cell(grid.cell).then(to_table)
            in_first_cell[tile] = _stamp(tile.picture, tile.size, tile.flips, placement, wash)
        if stamp := in_first_cell[tile]:
            yield _shifted(stamp, column * step_x, row * step_y)


def _object_stamps(layer: Layer, to_table: Placement, wash: _Wash) -> Iterator[Stamp]:
    for thing in layer.objects:
        if tile := thing.tile:
            placement, own_wash = thing.placement.then(to_table), wash.under(thing.node)
            if stamp := _stamp(tile.picture, tile.size, tile.flips, placement, own_wash):
                yield stamp


def _image_stamps(
    node: Node, image: Image, grid: Grid, to_table: Placement, wash: _Wash
) -> list[Stamp]:
    stamp = _stamp(Picture(image), (image.width, image.height), _UNFLIPPED, to_table, wash)
    if stamp is None:
        return []
    (left, top), (width, height) = to_table.origin, stamp.size
    columns = _repeats(left, width, grid.table[2]) if node.flag("repeatx") else range(1)
    rows = _repeats(top, height, grid.table[3]) if node.flag("repeaty") else range(1)
    check_count(len(columns) * len(rows), MAX_TILES, "repeats", node.file, node.place)
    return [_shifted(stamp, column * width, row * height) for row in rows for column in columns]


def _repeats(start: float, step: float, side: float) -> range:
    """Which copies of an image, counted from the one at `start`, show on the table."""
    return range(-ceil(start / step), ceil((side - start) / step))


def _stamp(
    picture: Picture | None, size: tuple[int, int], flips: Flips, placement: Placement, wash: _Wash
) -> Stamp | None:
    if picture is None or picture.image.path is None:
        return None
    # A stamp names its flips, so take them out of the placement to leave its size and rotation.
    diagonal, horizontal, vertical = flips
    unflipped = Placement().flipped((False, horizontal, vertical)).flipped((diagonal, False, False))
    upright = unflipped.then(placement)
    across, down = size[::-1] if diagonal else size
    width = round(across * hypot(*upright.across), PLACES)
    height = round(down * hypot(*upright.down), PLACES)
    if not (width and height):
        return None
    return Stamp(
        image=picture.image.path,
        crop=picture.crop,
        centre=placement.point(size[0] / 2, size[1] / 2),
        size=(width, height),
        rotation=round(degrees(atan2(upright.across[1], upright.across[0])), PLACES) + 0.0,
        flips=flips,
        opacity=wash.opacity,
        tint=wash.tint,
        transparent=picture.image.transparent,
    )


def _shifted(stamp: Stamp, x: float, y: float) -> Stamp:
    return replace(stamp, centre=(stamp.centre[0] + x, stamp.centre[1] + y))
