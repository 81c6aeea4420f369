"""One sitting at the window, which its seed alone repeats."""

from collections import Counter
from collections.abc import Callable
from random import Random
from traceback import format_exc
from typing import NamedTuple

import pygame

from game.host.match import Match
from game.host.settings import Settings
from game.ui.app import App
from game.ui.menus.setup import SetupScreen
from game.ui.packs import PacksScreen
from game.ui.sandbox import SandboxScreen
from tools.monkey import checks, games, litter
from tools.monkey.antics import Monkey
from tools.monkey.cage import Cage, caged
from tools.monkey.console import Console, FaultError

LENGTH = 500
"""Inputs. A shorter episode is the start of the full one."""
_STRETCH = 125
"""Inputs between one check that the game can go on and the next."""
_SCENERY_EVERY = 20
_SECONDS = 0.016, 0.1, 0.1, 0.4, 0.7, 2.0


class Report(NamedTuple):
    seed: int
    inputs: Counter[str]
    seen: Counter[str]
    frames: int
    failure: str | None


def run(seed: int, inputs: int = LENGTH) -> Report:
    failure = None
    with caged(seed, scenery=seed % _SCENERY_EVERY == _SCENERY_EVERY - 1) as cage:
        episode = _Episode(seed, cage)
        try:
            episode.play(inputs)
            if cage.fence.trespasses:
                raise FaultError(f"It tried to change files elsewhere: {cage.fence.trespasses}")
        except Exception:
            failure = format_exc()
        pygame.key.set_mods(0)
    return Report(seed, episode.made, episode.console.seen, episode.console.frames, failure)


class _Episode:
    """It has a haunt, a game or another screen, to which the monkey is led back when it strays."""

    def __init__(self, seed: int, cage: Cage) -> None:
        self._rng = rng = Random(seed)
        self.console = Console(
            Settings(speed=rng.choice((1, 4, 100)), reduced_motion=seed % 4 == 0)
        )
        self.made: Counter[str] = Counter()
        self._monkey = Monkey(self.console, cage, rng)
        self._haunt = _HAUNTS[seed % len(_HAUNTS)]
        self._match: Match | None = None
        if self._haunt is _set_up and seed % 2:
            litter.add_a_scenario(cage.home)

    def play(self, inputs: int) -> None:
        console, rng = self.console, self._rng
        for done in range(0, inputs, _STRETCH):
            self._settle_in(last=done + _STRETCH >= LENGTH)
            console.frame(0.1)
            while left := min(done + _STRETCH, inputs) - self.made.total():
                self.made.update(self._monkey.flurry(left))
                console.frame(rng.choice(_SECONDS))
                self._help_along()
            checks.move_the_game_on(console, rng)
            if self.made.total() == inputs or rng.random() < 0.25:
                checks.reach_the_title(console)
        console.app.quit()

    def _settle_in(self, last: bool) -> None:
        """Before each stretch of inputs, a game leaps ahead: before the last, maybe to its end."""
        app, rng, match = self.console.app, self._rng, self._match
        if self._haunt:
            self._haunt(app, rng)
            return
        app.quit()
        if match is None or match.decision is None:
            self._match = match = games.any_match(rng)
            games.hurry(match, rng.choice((0, 15, 30)), rng)
        elif last and rng.random() < 0.5:
            games.finish(match, rng)
        else:
            games.hurry(match, rng.choice((25, 50)), rng)
        app.play(match)

    def _help_along(self) -> None:
        app, play, rng = self.console.app, self.console.play, self._rng
        if play and play is app.screen:
            if rng.random() < 0.7:
                play.playback.skip()
            if rng.random() < 0.1:
                games.advise(play, rng)
        elif isinstance(app.screen, SandboxScreen) and self._haunt is not _sandbox:
            if rng.random() < 0.6:
                app.leave()
                self.console.frame(0.1)
        elif play and self._match and self._match.decision and rng.random() < 0.25:
            app.pop()
            self.console.frame(0.1)
        elif self._match and self._match.decision and not play and rng.random() < 0.5:
            app.play(self._match)
            self.console.frame(0.1)


def _title(app: App, rng: Random) -> None:
    app.title()


def _set_up(app: App, rng: Random) -> None:
    app.title()
    app.push(SetupScreen(app))


def _packs(app: App, rng: Random) -> None:
    app.title()
    app.push(PacksScreen(app))


def _sandbox(app: App, rng: Random) -> None:
    app.title()
    app.sandbox()


def _replay(app: App, rng: Random) -> None:
    match = games.any_match(rng)
    games.hurry(match, 100, rng)
    app.title()
    app.replay(match.to_save())


def _crash(app: App, rng: Random) -> None:
    app.play(games.any_match(rng))
    app.recover(RuntimeError("the monkey’s own, to see the crash screen"))


_HAUNTS: tuple[Callable[[App, Random], None] | None, ...] = (
    *(None, _set_up, None, _sandbox, None, _packs, None, _title, None),
    *(_replay, None, _sandbox, None, _set_up, None, _crash, None),
)
"""Each opens a screen. None stands for a game."""
