"""Writes any map as a Tiled file, with copies of its images in a folder beside it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import count, groupby
from math import isclose
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from game.content.io.files import inputs, read_bytes, wrap_os_errors, write_atomically
from game.content.io.images import DECODING_ERRORS, image_size, image_suffix, without_metadata
from game.content.io.names import fold
from game.content.io.size_limits import MAX_LAYERS, MAX_OBJECTS, check_count
from game.content.tiled.coordinates import DECIMAL_PLACES, AffineTransform
from game.content.tiled.terrain_classes import EXIT, type_of_class
from game.content.tiled.tilesets import Crop
from game.geometry import Circle, Line, Piece, Point
from game.model.errors import BadInputError
from game.model.maps import Map, PlacedImage, ScenerySet

_PIXELS_PER_CELL = 96
_FLIP_BITS = 1 << 29, 1 << 31, 1 << 30
"""Diagonal, horizontal and vertical."""
_FEWEST_TILES = 12
"""A shorter run of images on the grid is written as objects, and not as a layer of its own."""

Colour = tuple[int, int, int]
Cell = tuple[int, int]
"""Row and column."""


def write_map(map: Map, path: Path) -> None:
    """Writes a map as the `.tmx` file `path`, and its images in the folder `<stem>-art` beside it.

    Raises BadInputError if it cannot, or, before it writes any, if a file would replace an input.
    """
    if path.suffix.lower() != ".tmx":
        raise BadInputError(path, "a Tiled map’s name must end in .tmx")
    files = {path.parent / name: data for name, data in map_files(map, path).items()}
    sources = {*inputs(), *(Path(file) for file in map.files)}
    sources |= {Path(image) for image in {each.image for each in map.art.stamps}}
    for target in files:
        for source in sources:
            with suppress(OSError):
                if target.samefile(source):
                    raise BadInputError(target, "is a file being read; give the map another name")
    for target, data in files.items():
        with wrap_os_errors(target, "cannot be written"):
            write_atomically(data, target.resolve())


def map_files(map: Map, path: Path) -> dict[str, bytes]:
    """The contents of a map's images and then of its `.tmx` file, by their paths beside `path`."""
    grid, tilesets = _Grid(map), _Tilesets(map.art.stamps, f"{path.stem}-art")
    layers = [*_art_layers(map.art.stamps, grid, tilesets), *_terrain_layers(map, grid)]
    objects = [each for layer in layers for each in layer.iter("object")]
    check_count(len(layers), MAX_LAYERS, "layers", path)
    check_count(len(objects), MAX_OBJECTS, "objects", path)
    for elements in (layers, objects):
        for number, element in enumerate(elements, start=1):
            element.attrib = {"id": str(number), **element.attrib}
    root = _element(
        "map",
        version="1.10",
        orientation="orthogonal",
        renderorder="right-down",
        width=grid.columns,
        height=grid.rows,
        tilewidth=grid.cell_pixels[0],
        tileheight=grid.cell_pixels[1],
        infinite=0,
        backgroundcolor=_hex(map.art.background),
        nextlayerid=len(layers) + 1,
        nextobjectid=len(objects) + 1,
    )
    scenery = None if map.art.scenery is ScenerySet.TEMPERATE else map.art.scenery.value
    scale = None if grid.cell == (1, 1) else grid.scale
    _add_properties(root, name=map.label.name, pixels_per_inch=scale, scenery=scenery)
    root.extend([*tilesets.elements, *layers])
    ElementTree.indent(root, " ")
    text = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return tilesets.files | {path.name: text + b"\n"}


class _Grid:
    """The map's cells: the size of its commonest tile if that fits, or else about an inch."""

    def __init__(self, map: Map) -> None:
        width, height = map.terrain.width, map.terrain.height
        self.columns, self.rows = max(1, round(width)), max(1, round(height))
        for (x, y), number in Counter(each.size for each in map.art.stamps).most_common(1):
            if number >= _FEWEST_TILES and _is_whole(width / x) and _is_whole(height / y):
                self.columns, self.rows = round(width / x), round(height / y)
        self.cell = width / self.columns, height / self.rows
        shape = Fraction(self.cell[0] / self.cell[1]).limit_denominator(100_000)
        factor = max(1, round(_PIXELS_PER_CELL / shape.numerator))
        self.cell_pixels = shape.numerator * factor, shape.denominator * factor
        self.scale = self.cell_pixels[0] / self.cell[0]
        """Pixels an inch."""

    def pixels(self, inches: float) -> float:
        return round(inches * self.scale, DECIMAL_PLACES)

    def cell_of(self, image: PlacedImage) -> Cell | None:
        """The cell that an image fills exactly, if any."""
        (width, height), (x, y) = self.cell, image.centre
        column, row = x / width - 0.5, y / height - 0.5
        fills = isclose(image.size[0], width) and isclose(image.size[1], height)
        upright = not image.rotation and (not image.flips[0] or isclose(width, height))
        on_table = 0 <= round(column) < self.columns and 0 <= round(row) < self.rows
        if fills and upright and on_table and _is_whole(column) and _is_whole(row):
            return round(row), round(column)
        return None


class _Tilesets:
    """A tileset for each image that is cut into equal tiles, and one collection for the rest."""

    def __init__(self, images: Sequence[PlacedImage], folder: str) -> None:
        self.elements: list[Element] = []
        self.files: dict[str, bytes] = {}
        self._folder, self._next_gid = folder, 1
        self._embedded = {each.image: each.data for each in images if each.data}
        self._copies: dict[str, tuple[str, tuple[int, int]]] = {}
        self._gids: dict[tuple[str, Colour | None, Crop | None], int] = {}
        crops: dict[tuple[str, Colour | None], dict[Crop | None, None]] = {}
        for each in images:
            crops.setdefault((each.image, each.transparent), {})[each.crop] = None
        loose: list[tuple[str, Colour | None, Crop | None]] = []
        for (image, key), used in crops.items():
            if not self._add_sheet(image, key, list(used)):
                loose += ((image, key, crop) for crop in used)
        if loose:
            self._add_collection(loose)

    def gid(self, image: PlacedImage) -> int:
        flips = (bit for bit, is_set in zip(_FLIP_BITS, image.flips, strict=True) if is_set)
        return self._gids[image.image, image.transparent, image.crop] + sum(flips)

    def _add_sheet(self, image: str, key: Colour | None, used: list[Crop | None]) -> bool:
        """Adds an image as a sheet, if every crop of it is a cell of one grid."""
        _, (width, height) = self._copy(image)
        crops = [crop for crop in used if crop]
        if len(crops) < len(used):
            return False
        across, down = crops[0][2:]
        for left, top, *size in crops:
            inside = left + across <= width and top + down <= height
            if size != [across, down] or left % across or top % down or not inside:
                return False
        columns = width // across
        for crop in crops:
            number = crop[1] // down * columns + crop[0] // across
            self._gids[image, key, crop] = self._next_gid + number
        tileset = self._add(Path(image).stem, (across, down), columns * (height // down), columns)
        tileset.append(self._image(image, key))
        return True

    def _add_collection(self, tiles: list[tuple[str, Colour | None, Crop | None]]) -> None:
        widths, heights = zip(*(self._copy(image)[1] for image, _, _ in tiles), strict=True)
        self._gids |= {tile: gid for gid, tile in enumerate(tiles, self._next_gid)}
        tileset = self._add("pictures", (max(widths), max(heights)), len(tiles), columns=0)
        for number, (image, key, crop) in enumerate(tiles):
            part = dict(zip(("x", "y", "width", "height"), crop or (), strict=False))
            tileset.append(tile := _element("tile", id=number, **part))
            tile.append(self._image(image, key))

    def _add(self, name: str, tile: tuple[int, int], tiles: int, columns: int) -> Element:
        tileset = _element(
            "tileset",
            firstgid=self._next_gid,
            name=name,
            tilewidth=tile[0],
            tileheight=tile[1],
            tilecount=tiles,
            columns=columns,
            objectalignment="center",
            tilerendersize="grid",
        )
        self.elements.append(tileset)
        self._next_gid += tiles
        return tileset

    def _image(self, image: str, key: Colour | None) -> Element:
        source, (width, height) = self._copy(image)
        trans = key and bytes(key).hex()
        return _element("image", source=source, trans=trans, width=width, height=height)

    def _copy(self, image: str) -> tuple[str, tuple[int, int]]:
        """The path of an image's copy, under a name of its own in any letter case, and its size."""
        if image not in self._copies:
            path, taken = Path(image), {fold(name) for name in self.files}
            data = self._embedded.get(image) or read_bytes(path)
            if not (size := image_size(data)):
                raise BadInputError(path, "is not a picture")
            suffix = image_suffix(data) if image in self._embedded else path.suffix
            try:
                data = without_metadata(data)
            except DECODING_ERRORS:
                raise BadInputError(path, "this picture is cut short or damaged") from None
            stems = (f"{path.stem}-{n}" if n > 1 else path.stem for n in count(1))
            names = (f"{self._folder}/{stem}{suffix}" for stem in stems)
            name = next(name for name in names if fold(name) not in taken)
            self.files[name], self._copies[image] = data, (name, size)
        return self._copies[image]


def _art_layers(
    images: Sequence[PlacedImage], grid: _Grid, tilesets: _Tilesets
) -> Iterator[Element]:
    """Layers that draw the images in order: as tiles where they fill cells, else as objects."""
    numbers = count(1)
    for (opacity, tint), blended in groupby(images, lambda each: (each.opacity, each.tint)):
        for are_tiles, runs in groupby(_runs(blended, grid), lambda run: len(run) >= _FEWEST_TILES):
            if are_tiles:
                layers = [_tile_layer(run, grid, tilesets) for run in runs]
            else:
                layers = [_element("objectgroup", draworder="index")]
                layers[0].extend(_tile_object(each, grid, tilesets) for run in runs for each in run)
            for layer in layers:
                name, faded = f"Ground {next(numbers)}", None if opacity == 1 else opacity
                layer.attrib |= _attributes(
                    name=name, opacity=faded, tintcolor=_hex(tint), locked=1
                )
                yield layer


def _runs(images: Iterable[PlacedImage], grid: _Grid) -> list[list[PlacedImage]]:
    """Splits images into runs that fill cells in reading order. One off the grid is a run alone."""
    runs: list[list[PlacedImage]] = []
    last = None
    for image in images:
        cell = grid.cell_of(image)
        if not (cell and last and cell > last):
            runs.append([])
        runs[-1].append(image)
        last = cell
    return runs


def _tile_layer(images: list[PlacedImage], grid: _Grid, tilesets: _Tilesets) -> Element:
    gids = {grid.cell_of(image): tilesets.gid(image) for image in images}
    rows = (
        ",".join(str(gids.get((row, column), 0)) for column in range(grid.columns))
        for row in range(grid.rows)
    )
    layer = _element("layer", width=grid.columns, height=grid.rows)
    SubElement(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    return layer


def _tile_object(image: PlacedImage, grid: _Grid, tilesets: _Tilesets) -> Element:
    width, height = image.size[::-1] if image.flips[0] else image.size
    # Tiled moves a tile whose diagonal is flipped, to keep its bottom left corner in place.
    shift = (height - width) / 2 if image.flips[0] else 0
    dx, dy = AffineTransform().rotated(image.rotation).point(shift, shift)
    return _element(
        "object",
        gid=tilesets.gid(image),
        x=grid.pixels(image.centre[0] - dx),
        y=grid.pixels(image.centre[1] - dy),
        width=grid.pixels(width),
        height=grid.pixels(height),
        rotation=image.rotation or None,
    )


def _terrain_layers(map: Map, grid: _Grid) -> Iterator[Element]:
    exits = [Piece("Exit", (), line, EXIT) for line in map.terrain.exits]
    pieces = [piece for piece in map.terrain.pieces if piece.kinds or piece.is_doorway]
    for name, colour, shapes in (("Terrain", "#ffe08a", pieces), ("Exits", "#8ae0ff", exits)):
        if shapes:
            layer = _element("objectgroup", name=name, color=colour, draworder="index")
            layer.extend(_shape_object(piece, grid) for piece in shapes)
            yield layer


def _shape_object(piece: Piece, grid: _Grid) -> Element:
    shape, usual = piece.shape, type_of_class(piece.style)
    style = piece.style if usual and usual.style == piece.style else None
    if isinstance(shape, Circle):
        x, y = (each - shape.radius for each in shape.centre)
        size, form = grid.pixels(2 * shape.radius), Element("ellipse")
    else:
        (x, y), size, points = shape.points[0], None, list(shape.points)
        if not isinstance(shape, Line) and shape.holes:
            points = _keyhole_outline(shape.points, shape.holes)
        pairs = (f"{_text(grid.pixels(a - x))},{_text(grid.pixels(b - y))}" for a, b in points)
        form = Element("polyline" if isinstance(shape, Line) else "polygon", points=" ".join(pairs))
    at = {"x": grid.pixels(x), "y": grid.pixels(y), "width": size, "height": size}
    element = _element("object", name=piece.name, type=style, **at)
    is_usual = style and usual and set(usual.kinds) == set(piece.kinds)
    kinds = None if is_usual else ", ".join(piece.kinds)
    height: str | float | None = None
    if piece.height != (usual.height if style and usual else None):
        height = "none" if piece.height is None else float(piece.height)
    _add_properties(element, kinds=kinds, painted=piece.painted or None, height=height)
    element.append(form)
    return element


def _keyhole_outline(shell: Sequence[Point], holes: Iterable[Sequence[Point]]) -> list[Point]:
    """One outline for a polygon with holes: from its first point, round each hole and back."""
    return [*shell, *(point for hole in holes for point in (shell[0], *hole, hole[0]))]


def _add_properties(element: Element, **values: str | float | None) -> None:
    given = {name: value for name, value in values.items() if value is not None}
    if given:
        properties = SubElement(element, "properties")
        for name, value in given.items():
            kind = None if isinstance(value, str) else type(value).__name__
            text = "true" if value is True else value
            properties.append(_element("property", name=name, type=kind, value=text))


def _element(tag: str, /, **attributes: object) -> Element:
    return Element(tag, _attributes(**attributes))


def _attributes(**values: object) -> dict[str, str]:
    return {name: _text(value) for name, value in values.items() if value is not None}


def _text(value: object) -> str:
    return str(value + 0.0).removesuffix(".0") if isinstance(value, float) else str(value)


def _hex(colour: Colour | None) -> str | None:
    return f"#{bytes(colour).hex()}" if colour else None


def _is_whole(number: float) -> bool:
    return abs(number - round(number)) < 1e-6
