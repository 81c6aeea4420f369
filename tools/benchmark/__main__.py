"""Runs the benchmark, with no window and none of the player's own files."""

import os
from argparse import ArgumentParser
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from game.content.maps import load_map
from game.host.scenes import blank_scene, scene_on
from game.host.setups import Choices
from game.model.scene_questions import Scene
from tools.benchmark import (
    heights,
    library_comparison,
    map_loading,
    queries_and_games,
    random_terrain,
)
from tools.benchmark.timing import hardware, peak_memory, show


def _scenes() -> dict[str, Scene]:
    blank = blank_scene()
    return {
        "typical table": scene_on(load_map("greywater-vale")),
        "dense table": replace(blank, table=replace(blank.table, terrain=random_terrain.dense())),
    }


def _queries(home: Path) -> None:
    for name, scene in _scenes().items():
        queries_and_games.queries(name, scene.table.terrain)


def _games(home: Path) -> None:
    queries_and_games.games("greedy", 20)
    queries_and_games.games("random", 20)


def _mazes(home: Path) -> None:
    queries_and_games.mazes(10)
    queries_and_games.adversaries_in_mazes()


def _heights(home: Path) -> None:
    heights.queries("typical table", load_map("greywater-vale").terrain)
    heights.games(home, 6)


def _dragging(home: Path) -> None:
    from tools.benchmark import frame_times

    scene = scene_on(load_map("greywater-vale"))
    table = replace(scene.table, terrain=heights.with_heights(scene.table.terrain))
    frame_times.drag_among_heights(replace(scene, table=table))


def _thinking(home: Path) -> None:
    from tools.benchmark import frame_times

    for name, path in queries_and_games.MAZES.items():
        for scenario in ("wild-hunt", "adversary"):
            frame_times.thinking(name, Choices(scenario=scenario, map=str(path), seed=1))


def _frames(home: Path) -> None:
    from tools.benchmark import frame_times  # pygame reads the settings that `main` makes.

    frame_times.ghost_base()
    frame_times.six_crews()
    for name, scene in _scenes().items():
        frame_times.seen_area(name, scene)
    frame_times.title()
    show("Peak memory of the sections so far", peak_memory())


def _saves(home: Path) -> None:
    from tools.benchmark import saves_and_memory

    saves_and_memory.long_games(home)
    saves_and_memory.many_games()


_SECTIONS: dict[str, Callable[[Path], None]] = {
    "maps": map_loading.large_maps,  # First, as a new process starts with its parent's peak memory.
    "queries": _queries,
    "games": _games,
    "mazes": _mazes,
    "heights": _heights,
    "dragging": _dragging,
    "dungeon": lambda home: queries_and_games.dungeon(5),
    "frames": _frames,
    "thinking": _thinking,
    "saves": _saves,
    "peers": lambda home: library_comparison.compare_all(),
}


def main() -> None:
    parser = ArgumentParser(prog="python -m tools.benchmark", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(_SECTIONS)}; all if none")
    chosen = parser.parse_args().sections or list(_SECTIONS)
    for name in chosen:
        if name not in _SECTIONS:
            parser.error(f"there is no section called {name}; choose from {', '.join(_SECTIONS)}")
    print(hardware())
    with TemporaryDirectory() as home:
        os.environ.update(
            HUNTFIELD_HOME=home, SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
        )
        for name, section in _SECTIONS.items():
            if name in chosen:
                section(Path(home))


if __name__ == "__main__":
    main()
