"""Checks many generated tables, or draws a sheet of them: `python -m tools.generated_tables`."""

import argparse
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from msgspec.structs import replace

from game.content.generator.generate import generate_map
from game.content.generator.lands import LANDS
from game.content.generator.request import MapRequest
from game.content.io.source_location import SourceLocation
from game.content.validate.terrain_shapes import check_shapes
from game.geometry import SLOWING, Kind, Terrain
from game.geometry.connectivity import regions
from game.geometry.regions import to_shapely
from game.host.setups import Choices, resolve
from game.render.terrain.thumbnail import paint_thumbnail

_GAMES = (
    ("wild-hunt", 1, (48, 48)),
    ("adversary", 1, (24, 24)),
    ("herd-hunt", 4, (48, 48)),
    ("guardian", 1, (30, 30)),
    ("wild-hunt", 2, (36, 36)),
    ("adversary", 1, (72, 24)),
    ("wild-hunt", 1, (60, 44)),
    ("herd-hunt", 6, (72, 72)),
)
"""Scenario, crews and size, taken in turn."""
_DEEP_SNOW_EVERY = 7
_SHEET_SIDE, _SHEET_COLUMNS = 396, 5


class TableCheck(NamedTuple):
    """What was measured on one table, on a finer grid than the generator's own."""

    name: str
    seconds: float
    warnings: list[str]
    regions: int
    """The connected regions for a 3" base."""
    cover: float
    """The share of the table within 1" of Obscuring or Blocking terrain."""
    farthest: float
    """The most inches to such terrain, from a point at least 3" inside the table."""
    cover_spread: float
    """The difference in `cover` between the best and the worst edge's ground."""
    slow_spread: float
    """The same for the share that is Difficult, Dangerous or Impassable."""


def check(seed: int) -> TableCheck:
    scenario, crews, size = _GAMES[seed % len(_GAMES)]
    land, deep_snow = list(LANDS)[seed % len(LANDS)], seed % _DEEP_SNOW_EVERY == 0
    request = MapRequest(land=land, size=size, seed=seed, deep_snow=deep_snow)
    began = process_time()
    terrain = generate_map(request).terrain
    seconds = process_time() - began
    check_shapes(terrain, SourceLocation(request.name))
    warnings: list[str] = []
    resolve(Choices(scenario=scenario, map=request.name, crews=crews, seed=seed), warnings.append)
    return TableCheck(
        request.name, seconds, warnings, len(regions(terrain, 1.5)), *measure(terrain)
    )


def measure(terrain: Terrain) -> tuple[float, float, float, float]:
    """A `TableCheck`'s last four fields. An edge's ground is 12" deep, or a third of the table.

    A hill is neither cover nor slow, since its top is open ground and its steps are free.
    """
    width, height = terrain.width, terrain.height
    x, y = np.mgrid[0.5:width, 0.5:height].reshape(2, -1)

    def union(*kinds: Kind) -> shapely.Geometry:
        level = (piece for piece in terrain.pieces if piece.style != "hill")
        pieces = (piece for piece in level if set(kinds) & set(piece.kinds))
        return shapely.union_all([to_shapely(piece.shape) for piece in pieces])

    inches = np.asarray(
        shapely.distance(union(Kind.OBSCURING, Kind.BLOCKING), shapely.points(x, y))
    )
    slow = np.asarray(shapely.contains_xy(union(*SLOWING, Kind.IMPASSABLE), x, y))
    across, down = min(12, width / 3), min(12, height / 3)
    edges = y < down, x > width - across, y > height - down, x < across
    inland = np.minimum.reduce([x, y, width - x, height - y]) >= 3
    cover, rough = (np.ptp([mask[edge].mean() for edge in edges]) for mask in (inches <= 1, slow))
    return float((inches <= 1).mean()), float(inches[inland].max()), float(cover), float(rough)


def report(checks: list[TableCheck]) -> Iterator[str]:
    yield "| Measure | Least | Median | Most |"
    yield "|---|---|---|---|"
    for title, field, form in (
        ("Seconds to generate", "seconds", ".2f"),
        ("Table in or within 1” of cover", "cover", ".0%"),
        ("Farthest from cover, in inches", "farthest", ".1f"),
        ("Best edge’s cover less the worst’s", "cover_spread", ".0%"),
        ("The same for slow or Impassable ground", "slow_spread", ".0%"),
    ):
        values = [getattr(each, field) for each in checks]
        figures = min(values), statistics.median(values), max(values)
        yield f"| {title} | {' | '.join(format(figure, form) for figure in figures)} |"
    yield f"\n{len(checks)} tables; {len(faults(checks))} faults."
    yield from faults(checks)


def faults(checks: list[TableCheck]) -> list[str]:
    split = (each for each in checks if each.regions != 1)
    found = [f"{each.name}: a 3” base has {each.regions} regions" for each in split]
    return found + [warning for each in checks for warning in each.warnings]


def sheet(request: MapRequest, seeds: range) -> pygame.Surface:
    pitch, rows = _SHEET_SIDE + 4, -(-len(seeds) // _SHEET_COLUMNS)
    picture = pygame.Surface((_SHEET_COLUMNS * pitch, rows * pitch))
    for number, seed in enumerate(seeds):
        table = generate_map(replace(request, seed=seed))
        row, column = divmod(number, _SHEET_COLUMNS)
        thumbnail = paint_thumbnail(table.terrain, table.art, (_SHEET_SIDE, _SHEET_SIDE))
        picture.blit(thumbnail, (column * pitch, row * pitch))
    return picture


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m tools.generated_tables", description=__doc__)
    parser.add_argument("--seeds", type=int, help="how many (default: 1,000, or 20 on a sheet)")
    parser.add_argument("--sheet", type=Path, metavar="OUT", help="draw them in this PNG instead")
    parser.add_argument("--land", choices=list(LANDS), help="the sheet's land (default: any)")
    arguments = parser.parse_args()
    if arguments.sheet:
        picture = sheet(MapRequest(land=arguments.land), range(arguments.seeds or 20))
        pygame.image.save(picture, arguments.sheet)
        return 0
    checks = [check(seed) for seed in range(arguments.seeds or 1000)]
    print("\n".join(report(checks)))
    return 1 if faults(checks) else 0


if __name__ == "__main__":
    sys.exit(main())
