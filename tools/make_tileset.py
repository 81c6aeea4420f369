"""Draw the tilesets in maps/tiles: `python -m tools.make_tileset [folder]`.

`meadow` is a sheet of one-inch tiles: a block of turf to lay as a repeating pattern, then tufts,
flowers and stones for a layer above it. `brushes` holds soft pictures to place as tile objects,
at any size or angle: dry and lush ground, and lengths of track.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame
import shapely

from game.model.shipped import MAPS
from game.render.board import flora
from game.render.board.canvas import Canvas
from game.render.board.marks import Facets
from game.render.board.pigment import Array, Chance, Ramp, headings, noise, picture_of, tone
from game.render.board.plot import Plot
from game.render.board.shelf import Shelf
from game.render.board.stonework import pebbles
from game.render.board.turf import GRASS, TURF_INCHES, TURF_SCALE, turf

_STRAW = ((96, 100, 58), (138, 134, 80), (178, 168, 112))
_RANK = ((42, 62, 40), (62, 88, 50), (104, 128, 70))
_DRY = ((126, 128, 70), (156, 146, 86), (178, 158, 104))
_LUSH = ((40, 64, 48), (52, 78, 50), (66, 90, 52))
_DIRT = ((90, 82, 58), (130, 119, 84), (164, 152, 112))
_PETALS = ((200, 202, 176), (198, 182, 98), (152, 142, 178))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    chance = np.random.default_rng(48)
    _write_meadow(folder, chance)
    _write_brushes(folder, chance)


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
    }
    largest = max(b.width for b in brushes.values()), max(b.height for b in brushes.values())
    tileset = _tileset("brushes", largest, len(brushes), columns=0)
    tileset.set("objectalignment", "center")
    for index, (name, picture) in enumerate(brushes.items()):
        ElementTree.SubElement(tileset, "tile", id=str(index)).append(_image(folder, name, picture))
    _write(folder, tileset)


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


def _paint(surface: pygame.Surface, marks: Sequence[Facets]) -> None:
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
