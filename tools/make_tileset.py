"""Draws the tilesets in maps/tiles: `python -m tools.make_tileset [folder]`.

`meadow` is a sheet of one-inch tiles: a block of turf to lay as a repeating pattern, then tufts,
flowers and stones for a layer above it. `snow`, `sand`, `fen` and `moor` are such blocks too.
`brushes` holds pictures to place as tile objects, at any size or angle: clouds of colour, lengths
of track, fields, paving, a bridge and fords.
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

from game.model.asset_paths import MAPS
from game.model.maps import ScenerySet
from game.render.surface_cache import SurfaceCache
from game.render.terrain.canvas import Canvas, Fill, Paintable, PolygonBatch
from game.render.terrain.ground import GRASS, GRASS_TILE_INCHES, GRASS_TILE_SCALE, grass_tile
from game.render.terrain.lighting import (
    SHADE,
    Array,
    Ramp,
    Rng,
    noise,
    picture_of,
    ramp_colour,
    unit_vectors,
)
from game.render.terrain.scenery import vegetation
from game.render.terrain.scenery.placement import SceneryPlacer, away_from_sun
from game.render.terrain.scenery.rocks_and_buildings import pebbles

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
_FORD = ((150, 138, 104), (128, 138, 116), (104, 130, 124), (88, 118, 120))
_FROZEN_FORD = ((214, 222, 232), (190, 208, 222), (160, 188, 208))
_PLANKS = ((74, 56, 40), (120, 96, 66), (156, 130, 94))


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(48)
    _write_meadow(folder, rng)
    _write_brushes(folder, rng)
    _write_ground(folder, "snow", _rippled_ground(rng, _SNOW, ripples=0.018))
    _write_ground(folder, "sand", _rippled_ground(rng, _SAND, ripples=0.05))
    _write_ground(folder, "fen", grass_tile(_FEN))
    _write_ground(folder, "moor", grass_tile(_MOOR))


def _write_meadow(folder: Path, rng: Rng) -> None:
    plants = [
        *(_tufts(rng, _STRAW, count) for count in (1, 2, 3, 4, 5, 7)),
        *(_tufts(rng, _RANK, count) for count in (1, 1, 2, 3, 4, 5)),
        *(_flowers(rng, colour, count) for colour in _PETALS for count in (1, 3, 5, 8)),
        *(_stones(count) for count in (1, 2, 3)),
        *(_clover(rng, count) for count in (5, 9, 14)),
    ]
    columns, rows = GRASS_TILE_INCHES, GRASS_TILE_INCHES + len(plants) // GRASS_TILE_INCHES
    sheet = pygame.Surface((columns * GRASS_TILE_SCALE, rows * GRASS_TILE_SCALE), pygame.SRCALPHA)
    sheet.blit(grass_tile())
    pygame.surfarray.pixels_alpha(sheet)[:, : grass_tile().height] = 255
    for index, marks in enumerate(plants):
        row, column = divmod(index, columns)
        tile = sheet.subsurface(
            [n * GRASS_TILE_SCALE for n in (column, GRASS_TILE_INCHES + row, 1, 1)]
        )
        _paint(tile, marks)
    tileset = _tileset("meadow", (GRASS_TILE_SCALE, GRASS_TILE_SCALE), columns * rows, columns)
    tileset.append(_image(folder, "meadow", sheet))
    _write(folder, tileset)


def _write_brushes(folder: Path, rng: Rng) -> None:
    brushes = {
        **{f"dry-{n}": _patch(rng, _DRY) for n in (1, 2)},
        **{f"lush-{n}": _patch(rng, _LUSH) for n in (1, 2)},
        **{f"track-{n}": _track(rng) for n in (1, 2)},
        "heather": _heather(rng),
        "mud": _patch(rng, _MUD),
        "drift": _patch(rng, _DRIFT),
        "slate": _patch(rng, _SLATE),
        "ochre": _patch(rng, _OCHRE),
        "plough": _field(rng, _PLOUGH),
        "stubble": _field(rng, _STUBBLE),
        "flagstones": _paving(rng, _flagstones(rng), _FLAGS, (3, 2)),
        "dais": _paving(rng, _quarter_dais(rng), _FLAGS, (5, 5)),
        "bridge": _paving(rng, _planks(rng), _PLANKS, (3, 2)),
        "ford": _ford(_FORD, ScenerySet.TEMPERATE),
        "snow-ford": _ford(_FROZEN_FORD, ScenerySet.SNOW),
    }
    largest = max(b.width for b in brushes.values()), max(b.height for b in brushes.values())
    tileset = _tileset("brushes", largest, len(brushes), columns=0)
    tileset.set("objectalignment", "center")
    for index, (name, picture) in enumerate(brushes.items()):
        ElementTree.SubElement(tileset, "tile", id=str(index)).append(_image(folder, name, picture))
    _write(folder, tileset)


def _write_ground(folder: Path, name: str, block: pygame.Surface) -> None:
    """Writes a ground tileset as a JPEG, a fifth of the size, since it needs no alpha."""
    pygame.image.save(block, folder / f"{name}.jpg")
    tileset = _tileset(
        name, (GRASS_TILE_SCALE, GRASS_TILE_SCALE), GRASS_TILE_INCHES**2, GRASS_TILE_INCHES
    )
    size = {"width": str(block.width), "height": str(block.height)}
    ElementTree.SubElement(tileset, "image", {"source": f"{name}.jpg", **size})
    _write(folder, tileset)


def _rippled_ground(rng: Rng, ramp: Ramp, ripples: float) -> pygame.Surface:
    """A seamless block of loose grains."""
    side = GRASS_TILE_INCHES * GRASS_TILE_SCALE
    x, y = np.mgrid[:side, :side] * math.tau / side
    waves = np.sin(7 * x + 15 * y + 2.2 * noise(rng, x.shape, 70, 3.4))
    gusts = _smoothstep(0.6 + 0.3 * noise(rng, x.shape, 40, 3))
    grains = 0.03 * noise(rng, x.shape, 3, 1) + 0.016 * noise(rng, x.shape, 14, 2.4)
    return picture_of(
        ramp_colour(ramp, 0.5 + 2 * ripples * waves * gusts + grains), np.ones(x.shape)
    )


def _tufts(rng: Rng, ramp: Ramp, count: int) -> list[PolygonBatch]:
    stems = np.repeat(rng.uniform((0.2, 0.26), (0.78, 0.92), (count, 2)), 8, 0)
    stems += rng.normal(0, 0.014, stems.shape)
    angles = rng.uniform(-2.7, -0.5, len(stems))
    blades = vegetation.blades(stems, angles, rng.uniform(0.1, 0.21, len(stems)), 0.008)
    return [
        PolygonBatch(blades + 0.016, ramp_colour(GRASS, np.full(len(stems), 0.08))),
        PolygonBatch(blades, ramp_colour(ramp, rng.uniform(0.2, 1, len(stems)))),
    ]


def _flowers(rng: Rng, colour: tuple[int, int, int], count: int) -> list[PolygonBatch]:
    # Spread on a spiral, since chance alone leaves rows that show when the tile is repeated.
    order = np.arange(count)
    spiral = unit_vectors(order * 2.4 + rng.uniform(0, 7)) * np.sqrt((order + 0.6) / count)[:, None]
    heads = 0.5 + 0.4 * spiral + rng.uniform(-0.04, 0.04, spiral.shape)
    stems = np.repeat(heads, 5, 0)
    angles = np.arange(len(stems)) * math.tau / 5 + np.repeat(rng.uniform(0, 7, count), 5)
    sizes = np.repeat(rng.uniform(0.028, 0.048, count), 5)
    shades = np.array(colour) * rng.uniform(0.86, 1, (len(stems), 1))
    return [
        PolygonBatch(
            vegetation.leaves(stems + 0.014, angles + 0.6, 0.07, 0.016),
            ramp_colour(_RANK, sizes * 6),
        ),
        PolygonBatch(vegetation.leaves(stems, angles, sizes, sizes * 0.34), shades),
        PolygonBatch(vegetation.discs(heads, 0.008), np.tile((176, 142, 60), (count, 1))),
    ]


def _clover(rng: Rng, count: int) -> list[PolygonBatch]:
    stems = np.repeat(np.clip(rng.normal(0.5, 0.17, (count, 2)), 0.09, 0.91), 3, 0)
    angles = np.arange(len(stems)) * math.tau / 3 + np.repeat(rng.uniform(0, 7, count), 3)
    lobes = vegetation.discs(stems + unit_vectors(angles) * 0.028, 0.022)
    return [
        PolygonBatch(lobes + 0.012, ramp_colour(_RANK, np.full(len(stems), 0.15))),
        PolygonBatch(lobes, ramp_colour(_RANK, rng.uniform(0.7, 1, len(stems)))),
    ]


def _stones(count: int) -> list[PolygonBatch]:
    plot = SceneryPlacer(shapely.box(0, 0, count, 1))
    return [pebbles(plot, plot.rng.uniform(0.2, 0.8, (count, 2)), 0.03, 0.07)]


def _patch(rng: Rng, ramp: Ramp) -> pygame.Surface:
    """A ragged cloud of colour, thin enough for the grass to show through."""
    out = np.linalg.norm(np.mgrid[-1:1:224j, -1:1:224j], axis=0)
    body = np.clip(1 - out, 0, 1) * (1.25 + 0.5 * noise(rng, out.shape, 50, 1.45))
    colours = ramp_colour(ramp, 0.5 + 0.25 * noise(rng, out.shape, 30, 2))
    return picture_of(colours, 0.5 * _smoothstep(body))


def _heather(rng: Rng) -> pygame.Surface:
    """Clumps in flower, which thin out from the middle."""
    out = np.linalg.norm(np.mgrid[-1:1:320j, -1:1:320j], axis=0)
    clumps = noise(rng, out.shape, 4, 2.2)
    drifts = 0.9 + 0.75 * noise(rng, out.shape, 26, 2.4) + 0.45 * clumps
    body = _smoothstep((1 - out) * 1.5) * drifts - 0.1
    light = 0.5 + 0.2 * sum(np.gradient(clumps)) + 0.1 * noise(rng, out.shape, 30, 1)
    return picture_of(ramp_colour(_HEATHER, light), 0.7 * _smoothstep(body))


def _field(rng: Rng, ramp: Ramp) -> pygame.Surface:
    """Furrows, with a ragged headland."""
    along, across = np.mgrid[-1:1:320j, -1:1:224j]
    ragged = noise(rng, along.shape, 12, 1.2)
    furrows = np.sin(across * 44 + 0.3 * noise(rng, along.shape, 60, 3))
    inland = np.minimum(1 - abs(along), 1 - abs(across))
    colours = ramp_colour(ramp, 0.5 + 0.17 * furrows + 0.09 * ragged)
    return picture_of(colours, 0.88 * _smoothstep(inland * (9 + 2 * ragged)))


def _flagstones(rng: Rng) -> list[shapely.Polygon]:
    """Four courses, from which some have been robbed."""
    stones = []
    for top in (0, 0.5, 1, 1.5):
        joints = np.linspace(0, 3, 6) + np.pad(rng.uniform(-0.2, 0.2, 4), 1)
        stones += [shapely.box(left, top, right, top + 0.5) for left, right in pairwise(joints)]
    return [stone for stone in stones if rng.random() > 0.3 * abs(stone.centroid.y - 1) + 0.05]


def _quarter_dais(rng: Rng) -> list[shapely.Polygon]:
    """Rings of stones round the top left corner. Four of these make a round floor."""
    stones = []
    for inner, outer in pairwise((0.01, 1, 1.6, 1.85, 2.55, 3.25, 3.5, 4.2, 4.95)):
        for start, end in pairwise(np.linspace(0, math.pi / 2, round(inner * 1.8) + 2)):
            arc = unit_vectors(np.linspace(start, end, 7))
            if inner < 3.5 or rng.random() > 0.22:
                stones.append(shapely.Polygon([*arc * inner, *arc[::-1] * outer]))
    return stones


def _planks(rng: Rng) -> list[shapely.Polygon]:
    return [
        shapely.box(left, rng.uniform(0, 0.1), right, rng.uniform(1.9, 2))
        for left, right in pairwise(np.linspace(0, 3, 12))
    ]


def _paving(
    rng: Rng, slabs: Sequence[shapely.Polygon], ramp: Ramp, inches: tuple[int, int]
) -> pygame.Surface:
    """Worn slabs with dark joints, lying flat."""
    picture = pygame.Surface([side * GRASS_TILE_SCALE for side in inches], pygame.SRCALPHA)
    for slab in slabs:
        face = slab.buffer(-0.07).buffer(0.05, quad_segs=2)
        light = rng.normal(0.5, 0.13)
        edge, top = ramp_colour(ramp, [light + 0.22, light]).astype(int).tolist()
        marks = (
            Fill(slab, SHADE, 0.5),
            Fill(face, edge),
            Fill(face & away_from_sun(face, 0.03), top),
        )
        _paint(picture, marks)
    pixels = pygame.surfarray.pixels3d(picture)
    stains = np.clip(0.92 + 0.045 * noise(rng, picture.size, 24, 1.5), 0, 1)
    pixels[:] = pixels * np.round(stains * 30)[..., None] / 30
    return picture


def _track(rng: Rng) -> pygame.Surface:
    """Four inches of cart track, fading at both ends so that lengths can overlap."""
    along, across = (
        np.mgrid[0 : 4 * GRASS_TILE_SCALE, -GRASS_TILE_SCALE:GRASS_TILE_SCALE] / GRASS_TILE_SCALE
    )
    ragged = noise(rng, along.shape, 40, 1.25)
    ruts = np.exp(-(((abs(across) - 0.36) / 0.2) ** 2))
    verge = _smoothstep((1 - abs(across)) * 2)
    wear = verge * (0.42 + 0.62 * ruts + 0.17 * ragged)
    ends = _smoothstep(np.minimum(along, 4 - along) / 1.3)
    # A rut's far side faces the light.
    light = 0.55 + 0.05 * np.gradient(-ruts, axis=1) * 30 + 0.1 * noise(rng, ruts.shape, 6, 1.2)
    picture = picture_of(ramp_colour(_DIRT, light), 0.86 * _smoothstep(wear) * ends)
    plot = SceneryPlacer(shapely.box(0.7, 0.4, 3.3, 1.6 + rng.uniform(0, 0.1)))
    _paint(picture, [pebbles(plot, plot.clustered_sample(plot.scatter(0.3), 0.35), 0.012, 0.04)])
    return picture


def _ford(ramp: Ramp, scenery: ScenerySet) -> pygame.Surface:
    """A gravel bar under a skin of water that runs from left to right, with stepping stones."""
    plot = SceneryPlacer(shapely.box(0.9, 0.3, 3.1, 2.7), scenery)
    along, across = np.mgrid[-1:1:384j, -1:1:288j]
    streaks = noise(plot.rng, (96, 288), 14, 2.2).repeat(4, 0)
    depth = 0.85 - 1.1 * across**2 - 0.3 * (1 - abs(along)) + 0.13 * streaks
    grain = noise(plot.rng, along.shape, 3, 1.2)
    inland = np.minimum((1 - abs(along)) * 4, (1 - abs(across)) * (3.2 + 0.5 * grain))
    picture = picture_of(ramp_colour(ramp, depth) + 4 * grain[..., None], _smoothstep(inland))
    steps = np.column_stack([plot.rng.normal(2, 0.07, 6), np.linspace(0.5, 2.5, 6)])
    gravel = pebbles(plot, plot.clustered_sample(plot.scatter(0.2), 0.5), 0.015, 0.05)
    _paint(picture, [gravel, pebbles(plot, steps, 0.14, 0.18)])
    return picture


def _smoothstep(share: Array) -> Array:
    share = np.clip(share, 0, 1)
    return share**2 * (3 - 2 * share)


def _paint(surface: pygame.Surface, marks: Sequence[Paintable]) -> None:
    for mark in marks:
        mark.paint(Canvas(surface, surface.get_rect(), GRASS_TILE_SCALE, SurfaceCache(0)))


def _tileset(name: str, tile: tuple[int, int], count: int, columns: int) -> ElementTree.Element:
    numbers = {"tilewidth": tile[0], "tileheight": tile[1], "tilecount": count, "columns": columns}
    attributes = {key: str(number) for key, number in numbers.items()}
    return ElementTree.Element("tileset", {"version": "1.8", "name": name, **attributes})


def _image(folder: Path, name: str, premultiplied: pygame.Surface) -> ElementTree.Element:
    """Saves the picture with plain alpha, and in fewer shades so that the file is small."""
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
    parser = argparse.ArgumentParser(prog="python -m tools.make_tileset", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=MAPS / "tiles")
    main(parser.parse_args().folder)
