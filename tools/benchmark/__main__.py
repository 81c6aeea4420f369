"""Runs the whole benchmark, with no window and none of the player's own files."""

import os
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from game.content.maps import load_map
from game.host.scenes import blank_scene, scene_on
from tools import tables
from tools.benchmark import loading, rules
from tools.benchmark.meters import hardware, peak_memory, show


def main() -> None:
    print(hardware())
    with TemporaryDirectory() as home:
        os.environ.update(
            HUNTFIELD_HOME=home, SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
        )
        # First, as a new process starts out with its parent's peak memory.
        loading.large_maps(Path(home))
        blank, dense = blank_scene(), tables.strewn(72, 48, 150, Random(1))
        scenes = {
            "typical table": scene_on(load_map("greywater-vale")),
            "dense table": replace(blank, table=replace(blank.table, terrain=dense)),
        }
        for name, scene in scenes.items():
            rules.queries(name, scene.table.terrain)
        rules.games("greedy", 20)
        rules.games("random", 20)

        # These import pygame, which reads the settings above.
        from tools.benchmark import frames, keeping

        frames.ghost_base()
        for name, scene in scenes.items():
            frames.seen_area(name, scene)
        frames.title()
        show("Peak memory of the queries, games and frames", peak_memory())
        keeping.long_games(Path(home))
        keeping.many_games()


if __name__ == "__main__":
    main()
