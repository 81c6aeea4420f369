"""Draw the tilesets in maps/tiles: `python -m tools.make_tileset [folder]`.

`meadow` is a sheet of one-inch tiles: a block of turf to lay as a repeating pattern, then tufts,
flowers and stones for a layer above it. `snow`, `sand`, `fen` and `moor` are such blocks too.
`brushes` holds pictures to place as tile objects, at any size or angle: clouds of colour, lengths
of track, fields, paving and a bridge.
"""

import argparse
import math
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame
import shapely

from game.model.shipped import MAPS
from game.render.board import flora
from game.render.board.canvas import Canvas
from game.render.board.marks import Facets, Fill, Mark
from game.render.board.pigment import SHADE, Array, Chance, Ramp, headings, noise, picture_of, tone
from game.render.board.plot import Plot, away_from_sun
from game.render.board.shelf import Shelf
from game.render.board.stonework import pebbles
from game.render.board.turf import GRASS, TURF_INCHES, TURF_SCALE, turf

_STRAW = ((96, 100, 58), (138, 134, 80), (178, 168, 112))
_RANK = ((42, 62, 40), (62, 88, 50), (104, 128, 70))
_DRY = ((126, 128, 70), (156, 146, 86), (178, 158, 104))
_LUSH = ((40, 64, 48), (52, 78, 50), (66, 90, 52))
_DIRT = ((90, 82, 58), (130, 119, 84), (164, 152, 112))
_PETALS = ((200, 202, 176), (198, 182, 98), (152, 142, 178))
_SNOW = ((132, 146, 168), (176, 187, 200), (212, 217, 222))
_SAND = ((126, 104, 76), (168, 146, 108), (200, 180, 140))
_FEN = ((40, 54, 48), (72, 88, 68), (120, 132, 94))
_MOOR = ((66, 62, 42), (112, 104, 64), (166, 150, 98))
_HEATHER = ((56, 50, 48), (100, 78, 88), (146, 116, 134))
_MUD = ((40, 36, 30), (66, 56, 42), (92, 80, 60))
_DRIFT = ((186, 196, 210), (214, 220, 226), (230, 232, 234))
_SLATE = ((66, 78, 98), (98, 112, 134), (134, 146, 164))
_OCHRE = ((116, 70, 48), (148, 94, 60), (172, 124, 80))
_PLOUGH = ((56, 44, 34), (96, 76, 54), (132, 110, 78))
_STUBBLE = ((116, 100, 56), (146, 130, 78), (176, 160, 104))
_FLAGS = ((74, 82, 74), (112, 116, 104), (146, 146, 130))
_PLANKS = ((74, 56, 40), (120, 96, 66), (156, 130, 94))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    chance = np.random.default_rng(48)
    _write_meadow(folder, chance)
    _write_brushes(folder, chance)
    _write_ground(folder, "snow", _windblown(chance, _SNOW, ripples=0.018))
    _write_ground(folder, "sand", _windblown(chance, _SAND, ripples=0.05))
    _write_ground(folder, "fen", turf(_FEN))
    _write_ground(folder, "moor", turf(_MOOR))


def _write_meadow(folder: Path, chance: Chance) -> None:
    plants = [
        *(_tufts(chance, _STRAW, count) for count in (1, 2, 3, 4, 5, 7)),
        *(_tufts(chance, _RANK, count) for count in (1, 1, 2, 3, 4, 5)),
        *(_flowers(chance, colour, count) for colour in _PETALS for count in (1, 3, 5, 8)),
        *(_stones(count) for count in (1, 2, 3)),
        *(_clover(chance, count) for count in (5, 9, 14)),
    ]
    columns, rows = TURF_INCHES, TURF_INCHES + len(plants) // TURF_INCHES
    sheet = pygame.Surface((columns * TURF_SCALE, rows * TURF_SCALE), pygame.SRCALPHA)
    sheet.blit(turf())
    pygame.surfarray.pixels_alpha(sheet)[:, : turf().height] = 255
    for index, marks in enumerate(plants):
        row, column = divmod(index, columns)
        tile = sheet.subsurface([n * TURF_SCALE for n in (column, TURF_INCHES + row, 1, 1)])
        _paint(tile, marks)
    tileset = _tileset("meadow", (TURF_SCALE, TURF_SCALE), columns * rows, columns)
    tileset.append(_image(folder, "meadow", sheet))
    _write(folder, tileset)


def _write_brushes(folder: Path, chance: Chance) -> None:
    brushes = {
        **{f"dry-{n}": _patch(chance, _DRY) for n in (1, 2)},
        **{f"lush-{n}": _patch(chance, _LUSH) for n in (1, 2)},
        **{f"track-{n}": _track(chance) for n in (1, 2)},
        "heather": _heather(chance),
        "mud": _patch(chance, _MUD),
        "drift": _patch(chance, _DRIFT),
        "slate": _patch(chance, _SLATE),
        "ochre": _patch(chance, _OCHRE),
        "plough": _field(chance, _PLOUGH),
        "stubble": _field(chance, _STUBBLE),
        "flagstones": _laid(chance, _flagstones(chance), _FLAGS, (3, 2)),
        "dais": _laid(chance, _quarter_dais(chance), _FLAGS, (5, 5)),
        "bridge": _laid(chance, _planks(chance), _PLANKS, (3, 2)),
    }
    largest = max(b.width for b in brushes.values()), max(b.height for b in brushes.values())
    tileset = _tileset("brushes", largest, len(brushes), columns=0)
    tileset.set("objectalignment", "center")
    for index, (name, picture) in enumerate(brushes.items()):
        ElementTree.SubElement(tileset, "tile", id=str(index)).append(_image(folder, name, picture))
    _write(folder, tileset)


def _write_ground(folder: Path, name: str, block: pygame.Surface) -> None:
    """A JPEG, a fifth of the size, since nothing shows through the ground."""
    pygame.image.save(block, folder / f"{name}.jpg")
    tileset = _tileset(name, (TURF_SCALE, TURF_SCALE), TURF_INCHES**2, TURF_INCHES)
    size = {"width": str(block.width), "height": str(block.height)}
    ElementTree.SubElement(tileset, "image", {"source": f"{name}.jpg", **size})
    _write(folder, tileset)


def _windblown(chance: Chance, ramp: Ramp, ripples: float) -> pygame.Surface:
    """A seamless block of loose grains."""
    side = TURF_INCHES * TURF_SCALE
    x, y = np.mgrid[:side, :side] * math.tau / side
    waves = np.sin(7 * x + 15 * y + 2.2 * noise(chance, x.shape, 70, 3.4))
    gusts = _eased(0.6 + 0.3 * noise(chance, x.shape, 40, 3))
    grains = 0.03 * noise(chance, x.shape, 3, 1) + 0.016 * noise(chance, x.shape, 14, 2.4)
    return picture_of(tone(ramp, 0.5 + 2 * ripples * waves * gusts + grains), np.ones(x.shape))


def _tufts(chance: Chance, ramp: Ramp, count: int) -> list[Facets]:
    stems = np.repeat(chance.uniform((0.2, 0.26), (0.78, 0.92), (count, 2)), 8, 0)
    stems += chance.normal(0, 0.014, stems.shape)
    angles = chance.uniform(-2.7, -0.5, len(stems))
    blades = flora.blades(stems, angles, chance.uniform(0.1, 0.21, len(stems)), 0.008)
    return [
        Facets(blades + 0.016, tone(GRASS, np.full(len(stems), 0.08))),
        Facets(blades, tone(ramp, chance.uniform(0.2, 1, len(stems)))),
    ]


def _flowers(chance: Chance, colour: tuple[int, int, int], count: int) -> list[Facets]:
    # Spread on a spiral, since chance alone leaves rows that show when the tile is repeated.
    order = np.arange(count)
    spiral = headings(order * 2.4 + chance.uniform(0, 7)) * np.sqrt((order + 0.6) / count)[:, None]
    heads = 0.5 + 0.4 * spiral + chance.uniform(-0.04, 0.04, spiral.shape)
    stems = np.repeat(heads, 5, 0)
    angles = np.arange(len(stems)) * math.tau / 5 + np.repeat(chance.uniform(0, 7, count), 5)
    sizes = np.repeat(chance.uniform(0.028, 0.048, count), 5)
    shades = np.array(colour) * chance.uniform(0.86, 1, (len(stems), 1))
    return [
        Facets(flora.leaves(stems + 0.014, angles + 0.6, 0.07, 0.016), tone(_RANK, sizes * 6)),
        Facets(flora.leaves(stems, angles, sizes, sizes * 0.34), shades),
        Facets(flora.discs(heads, 0.008), np.tile((176, 142, 60), (count, 1))),
    ]


def _clover(chance: Chance, count: int) -> list[Facets]:
    stems = np.repeat(np.clip(chance.normal(0.5, 0.17, (count, 2)), 0.09, 0.91), 3, 0)
    angles = np.arange(len(stems)) * math.tau / 3 + np.repeat(chance.uniform(0, 7, count), 3)
    lobes = flora.discs(stems + headings(angles) * 0.028, 0.022)
    return [
        Facets(lobes + 0.012, tone(_RANK, np.full(len(stems), 0.15))),
        Facets(lobes, tone(_RANK, chance.uniform(0.7, 1, len(stems)))),
    ]


def _stones(count: int) -> list[Facets]:
    plot = Plot(shapely.box(0, 0, count, 1))
    return [pebbles(plot, plot.chance.uniform(0.2, 0.8, (count, 2)), 0.03, 0.07)]


def _patch(chance: Chance, ramp: Ramp) -> pygame.Surface:
    """A ragged cloud of colour, thin enough for the grass to show through."""
    out = np.linalg.norm(np.mgrid[-1:1:224j, -1:1:224j], axis=0)
    body = np.clip(1 - out, 0, 1) * (1.25 + 0.5 * noise(chance, out.shape, 50, 1.45))
    colours = tone(ramp, 0.5 + 0.25 * noise(chance, out.shape, 30, 2))
    return picture_of(colours, 0.5 * _eased(body))


def _heather(chance: Chance) -> pygame.Surface:
    """Clumps in flower, which thin out from the middle."""
    out = np.linalg.norm(np.mgrid[-1:1:320j, -1:1:320j], axis=0)
    clumps = noise(chance, out.shape, 4, 2.2)
    drifts = 0.9 + 0.75 * noise(chance, out.shape, 26, 2.4) + 0.45 * clumps
    body = _eased((1 - out) * 1.5) * drifts - 0.1
    light = 0.5 + 0.2 * sum(np.gradient(clumps)) + 0.1 * noise(chance, out.shape, 30, 1)
    return picture_of(tone(_HEATHER, light), 0.7 * _eased(body))


def _field(chance: Chance, ramp: Ramp) -> pygame.Surface:
    """Furrows, with a ragged headland."""
    along, across = np.mgrid[-1:1:320j, -1:1:224j]
    ragged = noise(chance, along.shape, 12, 1.2)
    furrows = np.sin(across * 44 + 0.3 * noise(chance, along.shape, 60, 3))
    inland = np.minimum(1 - abs(along), 1 - abs(across))
    colours = tone(ramp, 0.5 + 0.17 * furrows + 0.09 * ragged)
    return picture_of(colours, 0.88 * _eased(inland * (9 + 2 * ragged)))


def _flagstones(chance: Chance) -> list[shapely.Polygon]:
    """Four courses, from which some have been robbed."""
    stones = []
    for top in (0, 0.5, 1, 1.5):
        joints = np.linspace(0, 3, 6) + np.pad(chance.uniform(-0.2, 0.2, 4), 1)
        stones += [shapely.box(left, top, right, top + 0.5) for left, right in pairwise(joints)]
    return [stone for stone in stones if chance.random() > 0.3 * abs(stone.centroid.y - 1) + 0.05]


def _quarter_dais(chance: Chance) -> list[shapely.Polygon]:
    """Rings of stones round the top left corner. Four of these make a round floor."""
    stones = []
    for inner, outer in pairwise((0.01, 1, 1.6, 1.85, 2.55, 3.25, 3.5, 4.2, 4.95)):
        for start, end in pairwise(np.linspace(0, math.pi / 2, round(inner * 1.8) + 2)):
            arc = headings(np.linspace(start, end, 7))
            if inner < 3.5 or chance.random() > 0.22:
                stones.append(shapely.Polygon([*arc * inner, *arc[::-1] * outer]))
    return stones


def _planks(chance: Chance) -> list[shapely.Polygon]:
    return [
        shapely.box(left, chance.uniform(0, 0.1), right, chance.uniform(1.9, 2))
        for left, right in pairwise(np.linspace(0, 3, 12))
    ]


def _laid(
    chance: Chance, slabs: Sequence[shapely.Polygon], ramp: Ramp, inches: tuple[int, int]
) -> pygame.Surface:
    """Worn slabs with dark joints, lying flat."""
    picture = pygame.Surface([side * TURF_SCALE for side in inches], pygame.SRCALPHA)
    for slab in slabs:
        face = slab.buffer(-0.07).buffer(0.05, quad_segs=2)
        light = chance.normal(0.5, 0.13)
        edge, top = tone(ramp, [light + 0.22, light]).astype(int).tolist()
        marks = (
            Fill(slab, SHADE, 0.5),
            Fill(face, edge),
            Fill(face & away_from_sun(face, 0.03), top),
        )
        _paint(picture, marks)
    pixels = pygame.surfarray.pixels3d(picture)
    stains = np.clip(0.92 + 0.045 * noise(chance, picture.size, 24, 1.5), 0, 1)
    pixels[:] = pixels * np.round(stains * 30)[..., None] / 30
    return picture


def _track(chance: Chance) -> pygame.Surface:
    """Four inches of cart track, fading at both ends so that lengths can overlap."""
    along, across = np.mgrid[0 : 4 * TURF_SCALE, -TURF_SCALE:TURF_SCALE] / TURF_SCALE
    ragged = noise(chance, along.shape, 40, 1.25)
    ruts = np.exp(-(((abs(across) - 0.36) / 0.2) ** 2))
    verge = _eased((1 - abs(across)) * 2)
    wear = verge * (0.42 + 0.62 * ruts + 0.17 * ragged)
    ends = _eased(np.minimum(along, 4 - along) / 1.3)
    # A rut's far side faces the light.
    light = 0.55 + 0.05 * np.gradient(-ruts, axis=1) * 30 + 0.1 * noise(chance, ruts.shape, 6, 1.2)
    picture = picture_of(tone(_DIRT, light), 0.86 * _eased(wear) * ends)
    plot = Plot(shapely.box(0.7, 0.4, 3.3, 1.6 + chance.uniform(0, 0.1)))
    _paint(picture, [pebbles(plot, plot.some(plot.scatter(0.3), 0.35), 0.012, 0.04)])
    return picture


def _eased(share: Array) -> Array:
    share = np.clip(share, 0, 1)
    return share**2 * (3 - 2 * share)


def _paint(surface: pygame.Surface, marks: Sequence[Mark]) -> None:
    for mark in marks:
        mark.paint(Canvas(surface, surface.get_rect(), TURF_SCALE, Shelf(0)))


def _tileset(name: str, tile: tuple[int, int], count: int, columns: int) -> ElementTree.Element:
    numbers = {"tilewidth": tile[0], "tileheight": tile[1], "tilecount": count, "columns": columns}
    attributes = {key: str(number) for key, number in numbers.items()}
    return ElementTree.Element("tileset", {"version": "1.8", "name": name, **attributes})


def _image(folder: Path, name: str, premultiplied: pygame.Surface) -> ElementTree.Element:
    """Save the picture with plain alpha, and in fewer shades so that the file is small."""
    picture = premultiplied.copy()
    alpha = np.maximum(pygame.surfarray.array_alpha(picture), 1)[..., None]
    colours = pygame.surfarray.array3d(picture) / alpha * 255
    pygame.surfarray.pixels3d(picture)[:] = np.minimum(np.round(colours / 3) * 3, 255)
    pygame.image.save(picture, folder / f"{name}.png")
    size = {"width": str(picture.width), "height": str(picture.height)}
    return ElementTree.Element("image", {"source": f"{name}.png", **size})


def _write(folder: Path, tileset: ElementTree.Element) -> None:
    ElementTree.indent(tileset, " ")
    text = ElementTree.tostring(tileset, "UTF-8", xml_declaration=True)
    (folder / f"{tileset.get('name')}.tsx").write_bytes(text + b"\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draw the tilesets that ship with the game.")
    parser.add_argument("folder", nargs="?", type=Path, default=MAPS / "tiles")
    main(parser.parse_args().folder)
