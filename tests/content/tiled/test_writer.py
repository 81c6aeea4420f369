from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content.maps import load_map
from game.content.tiled.writer import write_map
from game.geometry import Circle, Kind, Line, Piece, Polygon, Terrain
from game.model.asset_paths import MAPS
from game.model.errors import BadInputError
from game.model.maps import Map, MapArt, MapLabel, PlacedImage

CASES = Path(__file__).parents[2] / "cases" / "tiled"


def comparable(art):
    """The art with each image's contents for its path, and its place to a millionth of an inch."""
    contents = {image: hash(Path(image).read_bytes()) for image in {s.image for s in art.stamps}}
    stamps = tuple(
        replace(each, image=contents[each.image], centre=tuple(round(n, 6) for n in each.centre))
        for each in art.stamps
    )
    return replace(art, stamps=stamps)


def assert_reads_back(map, path):
    write_map(map, path)
    copy = load_map(path)
    assert (copy.label.name, copy.terrain, copy.warnings) == (map.label.name, map.terrain, ())
    assert comparable(copy.art) == comparable(map.art)
    assert all(Path(file).is_relative_to(path.parent) for file in copy.files)


@pytest.mark.parametrize(
    "name",
    [
        "random-meadow-36x30-1",
        "random-fen-deep-snow-24x24-2",
        "wolfjaw-pass",
        "beacon-keep",
        CASES / "10_tile_collision_flips.tmx",
        CASES / "15_infinite.tmx",
    ],
)
def test_a_map_reads_back_the_same_from_files_beside_it(name, tmp_path):
    assert_reads_back(load_map(name), tmp_path / "copy.tmx")


def test_holes_odd_sizes_kinds_and_turned_images_read_back_the_same(tmp_path):
    square = ((2.0, 2.0), (12.0, 2.0), (12.0, 12.0), (2.0, 12.0))
    holes = ((3.0, 3.0), (5.0, 3.0), (4.0, 5.0)), ((7.0, 7.0), (9.0, 7.0), (8.0, 9.5))
    pieces = (
        Piece("<Keep> & “yard”", (Kind.BLOCKING, Kind.IMPASSABLE), Polygon(square, holes), "wall"),
        Piece("Smoke", (Kind.BLOCKING,), Circle((20.1, 5.3), 1.7)),
        Piece("Wire", (Kind.DANGEROUS,), Line(((15.0, 1.0), (16.0, 9.0))), "fence", painted=True),
        Piece("Spire", (Kind.BLOCKING, Kind.IMPASSABLE), Circle((25, 15), 1), "hill"),
        Piece("Crack", (Kind.IMPASSABLE,), Circle((20, 15), 1), "chasm", height=0.0),
    )
    image = str(MAPS / "tiles" / "bridge.png")
    turned = PlacedImage(image, (5, 7, 40, 20), (4, 4), (1, 3), 30, (True, True, False), 0.5)
    art = MapArt((turned, PlacedImage(image, None, (9, 9), (3, 2), tint=(1, 2, 3))), (9, 8, 7))
    terrain = Terrain(30.5, 20.25, pieces, (Line(((3.0, 0.0), (8.0, 0.0))),))
    assert_reads_back(Map(MapLabel("Odd", "odd", ""), terrain, art), tmp_path / "odd.tmx")


def test_neither_a_map_nor_its_art_is_written_over(tmp_path):
    write_map(load_map("random-sand-24x24-1"), tmp_path / "first.tmx")
    (tmp_path / "first.tmx").rename(tmp_path / "second.tmx")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    for name in ("first.tmx", "second.tmx"):
        with pytest.raises(BadInputError, match="is a file being read"):
            write_map(load_map(tmp_path / "second.tmx"), tmp_path / name)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before
