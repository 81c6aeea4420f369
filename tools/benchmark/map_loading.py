"""Times loading ever larger Tiled maps, each in a fresh process to measure its peak memory."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from random import Random
from time import perf_counter

from game.content.maps import load_map
from game.geometry import Circle, Ground, Mover
from tools.benchmark import random_terrain
from tools.benchmark.timing import peak_memory, show

_SIDES = 76, 120, 170, 240
_PIECES_ON_THE_LARGEST = 1500
"""Ten times as many as the dense table has."""


def large_maps(folder: Path) -> None:
    for side in _SIDES:
        count = round(_PIECES_ON_THE_LARGEST * (side / _SIDES[-1]) ** 2)
        path = folder / f"{side}.tmx"
        random_terrain.write_tiled(random_terrain.scattered(side, side, count, Random(1)), path)
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            seconds, memory = process.submit(_load, path).result()
        each = f"{seconds / count * 1000:.2f} ms a piece"
        show(f'Loading a {side}" map of {count} pieces', f"{seconds:9.2f} s {memory}, {each}")


def _load(path: Path) -> tuple[float, str]:
    """Times loading a map and its first queries, which build the terrain's index."""
    load_map("greywater-vale")  # The libraries are imported on first use.
    began = perf_counter()
    ground = Ground(load_map(path).terrain)
    ground.sight(Circle((1, 1), 0.5), Circle((13, 1), 0.5))
    ground.pieces_at((1, 1))
    Mover(ground, 0.5).slide((1, 1), 0, 12)
    return perf_counter() - began, peak_memory()
