"""What a long game costs to save, load and undo, and what many games leave in memory."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.host.autosaving import Autosaver
from game.host.match import Match
from game.host.settings import Settings
from game.host.setups import Choices, resolve
from game.model.commands import EndTurn
from game.model.decisions import TakeTurn
from game.ui.app import App
from game.ui.sheet import SMALLEST
from tools.benchmark.meters import show, timed

_GAMES, _TRIES = 50, 5


def long_games(folder: Path) -> None:
    for times in (1, 10):
        match, path = _vigil(times), folder / f"vigil-{times}.json"
        autosaver = Autosaver(match, print)
        jobs: dict[str, Callable[[], object]] = {
            "save": partial(match.write, path),
            "load": partial(Match.load, path),
            "autosave": autosaver.flush,
        }
        readings = [f"{name} {min(timed([job] * _TRIES)) * 1000:.1f}" for name, job in jobs.items()]
        held_up = timed([autosaver.save, autosaver.wait] * _TRIES)[::2]
        readings.append(f"of which in the frame {min(held_up) * 1000:.2f} ms")
        size = f"{len(match.events)} events, {path.stat().st_size // 1024} kB"
        show(f"A game of {match.table.clock.round} Rounds ({size})", ", ".join(readings))


def many_games() -> None:
    """Each is played out, shown to its result, and left for the title."""
    pygame.display.init()
    app = App(pygame.display.set_mode(SMALLEST), Settings())
    for seed in range(1, _GAMES + 1):
        match = Match.new(resolve(Choices(seed=seed)), ["greedy"])
        match.play_out()
        for go in (partial(app.play, match), app.title):
            go()
            for _ in range(3):
                app.frame([], 0.1)
        if seed % 10 == 0:
            objects = f"{len(gc.get_objects())} objects"
            show(f"Memory after {seed} games in one window", f"{_memory()}, {objects}")
    app.quit()


def _vigil(times: int) -> Match:
    """A Wild Hunt of so many times its Rounds, with no Foes and a crew that waits, so it lasts."""
    setup = resolve(Choices(seed=1, adversary="none"))
    scenario = replace(setup.scenario, rounds=setup.scenario.rounds * times, minions=())
    match = Match.new(replace(setup, scenario=scenario), ["greedy"])
    while decision := match.decision:
        waits = EndTurn(decision.models[0]) if isinstance(decision, TakeTurn) else None
        match.seats = (None if waits else "greedy",)
        match.submit(waits or match.bot_command())
    return match


def _memory() -> str:
    """Held now, and not at the peak, which an earlier measurement may have set."""
    if sys.platform != "linux":
        return "memory not measured"
    status = Path("/proc/self/status").read_text()
    return f"{int(status.partition('VmRSS:')[2].split()[0]) / 1024:9.0f} MB"
