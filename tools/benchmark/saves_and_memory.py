"""Measures saving and loading a long game, and the memory that many games leave behind."""

import gc
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace

from game.host.match import Match
from game.host.saves.autosaves import Autosaver
from game.host.setups import Choices, resolve
from game.host.user_data.settings import Settings
from game.model.commands import EndTurn
from game.model.decisions import TakeTurn
from game.ui.app import App
from game.ui.widgets.context import MIN_LAYOUT_SIZE
from tools.benchmark.timing import show, timed

_GAMES, _TRIES = 50, 5


def long_games(folder: Path) -> None:
    for times in (1, 10):
        match, path = _long_game(times), folder / f"long-game-{times}.json"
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
    """Reports memory as games are played out, shown to their result and left for the title."""
    pygame.display.init()
    app = App(pygame.display.set_mode(MIN_LAYOUT_SIZE), Settings())
    for seed in range(1, _GAMES + 1):
        match = Match.new(resolve(Choices(seed=seed)), ["greedy"])
        match.play_out()
        for go in (partial(app.navigator.play, match), app.navigator.title):
            go()
            for _ in range(3):
                app.frame([], 0.1)
        if seed % 10 == 0:
            objects = f"{len(gc.get_objects())} objects"
            show(f"Memory after {seed} games in one window", f"{_memory()}, {objects}")
    app.quit()


def _long_game(times: int) -> Match:
    """Plays a Wild Hunt of `times` its usual Rounds, with no Foes and a crew that only waits."""
    setup = resolve(Choices(seed=1, adversary="none"))
    scenario = replace(setup.scenario, rounds=setup.scenario.rounds * times, minions=())
    match = Match.new(replace(setup, scenario=scenario), ["greedy"])
    while decision := match.decision:
        waits = EndTurn(decision.models[0]) if isinstance(decision, TakeTurn) else None
        match.seats = (None if waits else "greedy",)
        match.submit(waits or match.bot_command())
    return match


def _memory() -> str:
    """Formats current memory use, as an earlier measurement may have set the peak."""
    if sys.platform != "linux":
        return "memory not measured"
    status = Path("/proc/self/status").read_text()
    return f"{int(status.partition('VmRSS:')[2].split()[0]) / 1024:9.0f} MB"
