"""Tiled's own example maps, beside Tiled's own pictures of them."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.content.maps import load_map
from game.render.terrain.patch_painter import TerrainPainter
from tests.content.test_maps import EXAMPLES
from tests.render.terrain.views import MAGENTA, pixels

pytestmark = [
    pytest.mark.skipif(
        not EXAMPLES.is_dir(), reason="Tiled's example maps are not beside the checkout"
    ),
    pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="tmxrasterizer is not installed"),
]

SHADES = 24
ORTHOGONAL = [
    path.relative_to(EXAMPLES)
    for path in sorted(EXAMPLES.rglob("*.tmx"))
    if ElementTree.parse(path).getroot().get("orientation") == "orthogonal"
]


def drop_objects(path, unwanted):
    tree = ElementTree.parse(path)
    for group in tree.iter("objectgroup"):
        for each in filter(unwanted, group.findall("object")):
            group.remove(each)
    tree.write(path)


def cut_up_atlases(tileset):
    """Before 1.9, Tiled takes a tile that is cut from an atlas to be the whole of the atlas."""
    tree = ElementTree.parse(tileset)
    for tile in tree.iterfind("tile[@x]"):
        part = [int(tile.attrib.pop(name)) for name in ("x", "y", "width", "height")]
        image, name = tile.find("image"), f"{tileset.stem}-{tile.get('id')}.png"
        piece = pygame.Surface(part[2:], pygame.SRCALPHA)
        piece.blit(pygame.image.load(tileset.parent / image.get("source")), area=part)
        pygame.image.save(piece, tileset.parent / name)
        image.attrib = {"source": name}
    tree.write(tileset)


def as_tiled_draws(path, ground):
    """Its art alone: Tiled also outlines shapes, which are no part of a table's picture."""
    drop_objects(path, lambda each: "gid" not in each.attrib)
    for tileset in path.parent.glob("*.tsx"):
        cut_up_atlases(tileset)
    settings = {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(path.parent)}
    command = ["tmxrasterizer", path, path.with_name("drawn.png")]
    subprocess.run(command, env=os.environ | settings, check=True, capture_output=True)
    drawn = pygame.image.load(command[-1])
    picture = pygame.Surface(drawn.size, depth=32)
    picture.fill(ground)
    picture.blit(drawn)
    return picture


def strays(ours, theirs):
    """How many pixels are unlike any blend of theirs nearby, as each rounds places its own way."""
    ours, theirs = pixels(ours).astype(np.int16), pixels(theirs)
    xs, ys = np.nonzero(np.abs(ours - theirs).max(axis=2) > SHADES)
    padded = np.pad(theirs, ((1, 1), (1, 1), (0, 0)), mode="edge")
    near = np.array([padded[xs + x, ys + y] for x in range(3) for y in range(3)])
    off = np.maximum(near.min(axis=0) - ours[xs, ys], ours[xs, ys] - near.max(axis=0))
    return np.count_nonzero(off.max(axis=1) > SHADES)


@pytest.mark.parametrize("name", ORTHOGONAL, ids=lambda name: name.stem)
def test_an_example_map_looks_as_tiled_draws_it(name, tmp_path):
    path = shutil.copytree(EXAMPLES, tmp_path / "maps", copy_function=shutil.copyfile) / name
    drop_objects(path, lambda each: "template" in each.attrib)  # which tmxrasterizer leaves out
    field = load_map(path)
    art = replace(field.art, background=field.art.background or MAGENTA)
    landscape = TerrainPainter(replace(field.terrain, pieces=()), art)  # which we draw over the art

    theirs = as_tiled_draws(path, art.background)
    ours = landscape.paint(theirs.get_rect(), theirs.width / field.terrain.width)

    assert theirs.height / theirs.width == pytest.approx(field.terrain.height / field.terrain.width)
    assert strays(ours, theirs) < 20
