"""Prints how fast Huntfield is on this machine: `python -m tools.benchmark`."""

import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import tau
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from game.content.maps import load_map
from game.geometry import Circle, Ground, Mover, Terrain, ahead
from game.host.match import Match
from game.host.settings import Settings
from game.host.setups import Choices, resolve
from game.model.decisions import TakeTurn
from tools import tables

_FULL_HD = 1920, 1080
_TO_THE_TITLE = """
import os, pygame
from game.cli import main
from game.ui.window import Window
Window.show = lambda window: os._exit(0)
main([])
"""


def timed(jobs: Iterable[Callable[[], object]]) -> list[float]:
    times = []
    for job in jobs:
        began = perf_counter()
        job()
        times.append(perf_counter() - began)
    return times


def report(what: str, seconds: Sequence[float]) -> None:
    middle, worst = median(seconds) * 1000, quantiles(seconds, n=100)[-1] * 1000
    print(f"{what:<44}{middle:9.3f} ms median {worst:9.3f} ms at the 99th percentile")


def queries(name: str, terrain: Terrain) -> None:
    rng, ground = Random(1), Ground(terrain)
    others = tables.bases(terrain, 25, rng)
    pairs = tables.pairs(terrain, others, 300, rng)
    looks = [partial(ground.sight, Circle(a, 0.5), Circle(b, 0.5), others) for a, b in pairs]
    routes = [partial(_route, ground, others, a, b) for a, b in pairs]
    timed(looks + routes[:20])  # The terrain's index is built on first use.
    report(f'Sight at 12", {name}', timed(looks))
    report(f'Route of 12", {name}', timed(routes))


def _route(ground: Ground, others: list[Circle], *ends: tuple[float, float]) -> None:
    Mover(ground, 0.5, others).route(*ends)


def games(bot: str, count: int) -> None:
    matches = (partial(_play, bot, seed) for seed in range(count))
    print(
        f"{f'Whole Wild Hunts, {bot} bot, one core':<44}{count / sum(timed(matches)):9.2f} a second"
    )


def _play(bot: str, seed: int) -> None:
    Match.new(resolve(Choices(seed=seed)), [bot]).play_out()


def frames() -> None:
    """The whole play screen, while the pointer leads the ghost base in a widening spiral."""
    import pygame

    from game.ui.app import App
    from game.ui.play import PlayScreen

    match = Match.new(resolve(Choices(seed=3)), ["greedy"])
    while (
        match.table.clock.round < 3 or match.table.turn or not isinstance(match.decision, TakeTurn)
    ):
        match.submit(match.bot_command())
    model = match.table.models[match.decision.models[0]]
    match.seats = (None,)
    pygame.display.init()
    app = App(pygame.display.set_mode(_FULL_HD), Settings())
    app.push(screen := PlayScreen(app, match))
    for _ in range(240):
        app.frame([], 1 / 60)

    def drag(step: int) -> None:
        pixel = screen.stage.camera.to_screen(ahead(model.at, step * tau / 150, 1 + step / 60))
        app.frame([pygame.Event(pygame.MOUSEMOTION, pos=pixel)], 1 / 60)
        pygame.display.flip()

    report("Frame at 1920 x 1080, ghost base dragged", timed(partial(drag, n) for n in range(600)))


def title() -> None:
    launch = partial(subprocess.run, [sys.executable, "-c", _TO_THE_TITLE], check=True)
    print(f"{'From launch to the title screen':<44}{median(timed([launch] * 5)):9.2f} s")


def peak_memory() -> None:
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
        print(f"{'Peak memory of all the above':<44}{megabytes:9.0f} MB")


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.split(":")[1].strip() for line in lines if line.startswith("model name"))
    processor = next(names, platform.processor())
    python = f"Python {platform.python_version()}"
    return f"{processor}, {os.cpu_count()} cores, {platform.system()}, {python}"


def main() -> None:
    print(hardware())
    with TemporaryDirectory() as home:
        os.environ.update(
            HUNTFIELD_HOME=home, SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1"
        )
        queries("typical table", load_map("greywater-vale").terrain)
        queries("dense table", tables.strewn(72, 48, 150, Random(1)))
        games("greedy", 20)
        games("random", 20)
        frames()
        title()
        peak_memory()


if __name__ == "__main__":
    main()
