"""One episode of monkey testing, which its seed alone repeats."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from traceback import format_exc
from typing import NamedTuple

import pygame

from game.bots import BOTS
from game.campaign.commands import SetOut
from game.campaign.offers import usual_party
from game.campaign.start import USUAL_PACK
from game.campaign.state import Phase
from game.host.campaign.listing import campaign_to_continue
from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.scenes import examples, open_scene
from game.host.setup import content_library
from game.host.setup.from_position import match_from_position
from game.host.setup.presets import SetupPreset
from game.host.user_data.settings import Settings
from game.model.decisions import TakeTurn
from game.model.setup import MOST_PLAYERS
from game.ui.app import App
from game.ui.campaign.screen import CampaignScreen
from game.ui.campaign.start import StartCampaignDialog
from game.ui.menus.setup.screen import SetupScreen
from game.ui.own_table.photo_screen import open_file
from game.ui.packs.screen import PacksScreen
from game.ui.play.screen import PlayScreen
from game.ui.report.contents import game_report
from game.ui.report.dialog import ReportDialog
from game.ui.sandbox.screen import SandboxScreen
from tools.harness.game_matrix import GameSpec
from tools.harness.random_setups import random_setup
from tools.monkey import dead_end_checks, sample_data
from tools.monkey.app_driver import AppDriver, FaultError
from tools.monkey.isolation import IsolatedEnvironment, isolated
from tools.monkey.random_input import Monkey

_SHARED_PACK, _OWN_MAP, _POSITION = 0.15, 0.15, 0.05
"""The shares of games with co-operating players, on a map with its own art, and from a position."""
_REFEREE_CHANCE = 0.01
"""After each burst of input. The pause menu alone seldom leads there."""
_QUICK = ("greedy", "random")
_SEATS = (None,) * 15 + _QUICK * 3 + ("planner",)


def random_match(rng: Random) -> Match:
    """Any scenario, options, Packs and map, with people in most of the seats."""
    if rng.random() < _SHARED_PACK:
        return SetupPreset.default("adversary").with_seat_count(rng.randint(2, 3)).start_match()
    if rng.random() < _OWN_MAP:
        preset = SetupPreset.default(rng.choice(("wild-hunt", "adversary")))
        return preset.with_choices(map=rng.choice(("random", sample_data.DUNGEON))).start_match()
    if rng.random() < _POSITION:
        return match_from_position(open_scene(sample_data.SHAPES))
    setup = random_setup(GameSpec(rng.randrange(10**6)))
    return Match.new(setup, [rng.choice(_SEATS) for _ in setup.crews])


def fast_forward(match: Match, decisions: int, rng: Random) -> None:
    """Has bots make up to so many decisions. They may stop sooner, at one of a rarer kind."""
    bot = BOTS[rng.choice(_QUICK)]
    for made in range(decisions):
        if (decision := match.decision) is None:
            return
        rare = match.table.clock.round and not isinstance(decision, TakeTurn)
        if made and rare and not match.bot_is_due and rng.random() < 0.3:
            return
        match.submit(bot(match.table, decision, rng))


def play_to_end(match: Match, rng: Random) -> None:
    while decision := match.decision:
        match.submit(BOTS["random"](match.table, decision, rng))


def _answer_as_bot(screen: PlayScreen, rng: Random) -> None:
    """Gives the answer that a bot would, since random input seldom leads to combat."""
    director, decision = screen.director, screen.match.decision
    if decision and director.asking == decision:
        director.submit(BOTS["greedy"](screen.match.table, decision, rng))


def _advance_game(screen: PlayScreen, rng: Random) -> None:
    """Now and then skips the animations, answers as a bot, or calls the referee."""
    if rng.random() < 0.7:
        screen.playback.skip()
    if rng.random() < 0.1:
        _answer_as_bot(screen, rng)
    elif rng.random() < _REFEREE_CHANCE and _may_referee(screen.match):
        screen.director.referee(True)


def _may_referee(match: Match) -> bool:
    return bool(match.decision and match.table.clock.round) and not match.iron


LENGTH = 500
"""Inputs. A shorter episode is the start of the full one."""
_CHECK_EVERY = 125
"""Inputs between one check that the game can go on and the next."""
_SCENERY_EVERY = 20
_SECONDS = 0.016, 0.1, 0.1, 0.4, 0.7, 2.0


class EpisodeReport(NamedTuple):
    """The inputs made, the screens reached and any failure of one episode."""

    seed: int
    inputs: Counter[str]
    seen: Counter[str]
    frames: int
    failure: str | None


def run(seed: int, inputs: int = LENGTH) -> EpisodeReport:
    failure = None
    with isolated(seed, scenery=seed % _SCENERY_EVERY == _SCENERY_EVERY - 1) as environment:
        episode = _Episode(seed, environment)
        try:
            episode.play(inputs)
            if environment.guard.violations:
                raise FaultError(
                    f"It tried to change files elsewhere: {environment.guard.violations}"
                )
        except Exception:
            failure = format_exc()
        pygame.key.set_mods(0)
    return EpisodeReport(seed, episode.made, episode.driver.seen, episode.driver.frames, failure)


class _Episode:
    """An episode. It has a home, a game or another screen, to which the monkey is led back."""

    def __init__(self, seed: int, environment: IsolatedEnvironment) -> None:
        self._rng = rng = Random(seed)
        self.driver = AppDriver(
            Settings(speed=rng.choice((1, 4, 100)), reduced_motion=seed % 4 == 0)
        )
        self.made: Counter[str] = Counter()
        self._monkey = Monkey(self.driver, environment, rng)
        self._open_home = _HOME_SCREENS[seed % len(_HOME_SCREENS)]
        self._match: Match | None = None
        if self._open_home is _set_up and seed % 2:
            sample_data.add_a_scenario(environment.home)

    def play(self, inputs: int) -> None:
        driver, rng = self.driver, self._rng
        for done in range(0, inputs, _CHECK_EVERY):
            self._go_home(last=done + _CHECK_EVERY >= LENGTH)
            driver.frame(0.1)
            while left := min(done + _CHECK_EVERY, inputs) - self.made.total():
                self.made.update(self._monkey.burst(left))
                driver.frame(rng.choice(_SECONDS))
                self._after_burst()
            dead_end_checks.move_the_game_on(driver, rng)
            if self.made.total() == inputs or rng.random() < 0.25:
                dead_end_checks.reach_the_title(driver)
        driver.app.quit()

    def _go_home(self, last: bool) -> None:
        """Opens the home screen, or advances the game: before the last inputs, maybe to its end."""
        app, rng, match = self.driver.app, self._rng, self._match
        if self._open_home:
            self._open_home(app, rng)
            return
        app.quit()
        if match is None or match.decision is None:
            self._match = match = random_match(rng)
            fast_forward(match, rng.choice((0, 15, 30)), rng)
        elif last and rng.random() < 0.5:
            play_to_end(match, rng)
        else:
            fast_forward(match, rng.choice((25, 50)), rng)
        app.navigator.play(match)

    def _after_burst(self) -> None:
        app, play, rng = self.driver.app, self.driver.play, self._rng
        away = self._open_home is _campaign and not isinstance(app.screens[0], CampaignScreen)
        if away and rng.random() < (0.1 if play else 0.3):
            _campaign(app, rng)
            self.driver.frame(0.1)
        elif play and play is app.screen:
            _advance_game(play, rng)
        elif isinstance(app.screen, SandboxScreen) and self._open_home is not _sandbox:
            if rng.random() < 0.6:
                app.navigator.leave()
                self.driver.frame(0.1)
        elif play and self._match and self._match.decision and rng.random() < 0.25:
            app.pop()
            self.driver.frame(0.1)
        elif self._match and self._match.decision and not play and rng.random() < 0.5:
            app.navigator.play(self._match)
            self.driver.frame(0.1)


def _title(app: App, rng: Random) -> None:
    app.navigator.title()


def _set_up(app: App, rng: Random) -> None:
    app.navigator.title()
    app.push(SetupScreen(app))


def _packs(app: App, rng: Random) -> None:
    app.navigator.title()
    app.push(PacksScreen(app))


def _sandbox(app: App, rng: Random) -> None:
    """Opens Range & Sight on its last scene, an example, a photo, a dungeon or shaped bases."""
    app.navigator.title()
    if rng.random() < 0.6:
        name = rng.choice((sample_data.PHOTO, sample_data.DUNGEON, sample_data.SHAPES))
        open_file(app, Path(name).resolve(), app.navigator.sandbox)
    else:
        app.navigator.sandbox(rng.choice((None, rng.choice(list(examples().values())))))


def _replay(app: App, rng: Random) -> None:
    match = random_match(rng)
    fast_forward(match, 100, rng)
    app.navigator.title()
    app.navigator.replay(match.to_save())
    if rng.random() < 0.3:
        app.push(ReportDialog(app, partial(game_report, match.to_save())))


def _campaign(app: App, rng: Random) -> None:
    """Opens a campaign. If one is under way, a bot first plays its hunt or the last offer."""
    app.quit()
    if not ((entry := campaign_to_continue()) and (session := entry.session)):
        if rng.random() < 0.3:
            app.navigator.title()
            app.push(StartCampaignDialog(app))
            return
        packs = [content_library.offered_packs()[USUAL_PACK]] * rng.randint(1, MOST_PLAYERS)
        app.navigator.campaign(CampaignSession.new(packs, iron=rng.random() < 0.5))
        return
    if session.campaign.phase is Phase.VILLAGE:
        party = usual_party(session.campaign, session.campaign.offers[-1].kind)
        session.submit(SetOut(len(session.campaign.offers) - 1, party))
    if session.campaign.hunt:
        play_to_end(match := session.hunt(), rng)
        session.finish_hunt(match)
    app.navigator.campaign(session)


def _crash(app: App, rng: Random) -> None:
    app.navigator.play(random_match(rng))
    app.recover(RuntimeError("the monkey’s own, to see the crash screen"))


_HOME_SCREENS: tuple[Callable[[App, Random], None] | None, ...] = (
    *(None, _set_up, None, _sandbox, None, _packs, None, _title, None),
    *(_replay, None, _sandbox, None, _set_up, None, _crash, None, _campaign, None),
    *(_sandbox, None, _campaign, None),
)
"""Each opens a screen. None stands for a game."""
