"""Whole frames of the real screens at 1920 x 1080, led by real pointer events."""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from math import tau
from random import Random
from statistics import median, quantiles
from time import thread_time

import pygame

from game.content.catalogue import shipped
from game.geometry import Point, ahead
from game.geometry.visibility_graph import cached_graph
from game.host.drafts import cast
from game.host.match import Match
from game.host.settings import Settings
from game.host.setups import Choices, resolve
from game.model.decisions import TakeTurn
from game.model.models import Model
from game.model.scenes import Scene
from game.model.table import Table
from game.render.camera import Camera
from game.rules.sides import hostiles, nearest
from game.ui.app import App
from game.ui.heap import set_aside_what_is_loaded
from game.ui.play import PlayScreen, plotter
from game.ui.play.overlays import verdicts
from game.ui.sandbox import SandboxScreen
from game.ui.sandbox.overlays import OVERLAYS
from tools import tables
from tools.benchmark.meters import report, show, timed, within

_FULL_HD = 1920, 1080
_FRAMES, _REST = 600, 40
_FRAME_AIM, _STALL = 0.0083, 0.1
"""Seconds: for 99 frames in 100, and for any frame while Foes or bots think."""
_TO_THE_TITLE = """
import os, pygame
from game.cli import main
from game.ui.window import Window
Window.show = lambda window: os._exit(0)
main([])
"""


def ghost_base() -> None:
    """The play screen, while the pointer leads the ghost base."""
    match, model = next(each for each in _turns(crews=1) if each[0].table.clock.round == 3)
    app, screen = _taken_over(match)
    _report("Frame, ghost base dragged", _spiral(app, screen.stage.camera, model.at))


def six_crews() -> None:
    """The same with six crews and every overlay on.

    After its spiral the pointer rests on the nearest target and on each Foe, as those overlays ask.
    """
    match, model = next(each for each in _turns(crews=6) if _is_busy(each[0].table, each[1]))
    app, screen = _taken_over(match)
    camera = screen.stage.camera
    seconds = _spiral(app, camera, model.at)
    rests = [nearest(model, hostiles(match.table, model))]
    rests += [each for each in match.table.standing if each.is_foe]
    for each in filter(None, rests):
        screen.viewer.reveal([each.at], 4)
        seconds += _led(app, camera, [each.at] * _REST)
    _report("Frame, six crews and overlays", seconds)
    within("99th-percentile frame, six crews", quantiles(seconds, n=100)[-1], _FRAME_AIM)


def thinking(name: str, choices: Choices) -> None:
    """The slowest frame of a whole game that `greedy` plays, with nothing prepared beforehand.

    Each frame is a tenth of a second of the game's time, so that the animations are soon over.
    """
    cached_graph.cache_clear()
    app, match = _app(), Match.new(resolve(choices), ["greedy"])
    app.push(PlayScreen(app, match))
    _settle(app, frames=0)
    seconds: list[float] = []
    while match.decision:
        seconds += timed([partial(app.frame, [], 0.1)], thread_time)
    within(f"Slowest of {len(seconds)} frames, {choices.scenario}, {name}", max(seconds), _STALL)
    app.quit()


def seen_area(name: str, scene: Scene) -> None:
    """Range & Sight with the whole table in view, while one of 26 bases is dragged."""
    profiles = shipped().profiles
    for number, base in enumerate(tables.bases(scene.table.terrain, 26, Random(1))):
        profile = profiles["cazador" if number < 6 else "deer"]
        scene = cast.added(scene, cast.recruit(scene.table, profile, base.centre))
    middle = scene.table.terrain.width / 2, scene.table.terrain.height / 2
    viewer, *_, target = scene.table.models
    scene = cast.looking(cast.changed(scene, viewer, at=middle), viewer, target)
    app = _app()
    app.push(screen := SandboxScreen(app, scene))
    screen.rail.overlay = next(each for each in OVERLAYS if each.name == "Seen area")
    camera = screen.view.stage.camera
    camera.fit()
    _settle(app)
    press = {"pos": camera.to_screen(middle), "button": pygame.BUTTON_LEFT}
    app.frame([pygame.Event(pygame.MOUSEBUTTONDOWN, press)], 1 / 60)
    _report(f"Frame, base dragged with seen area, {name}", _spiral(app, camera, middle))
    if screen.bench.table.models[viewer].at == middle:
        raise RuntimeError("the base was not dragged, so that reading is of a still picture")


def title() -> None:
    launch = partial(subprocess.run, [sys.executable, "-c", _TO_THE_TITLE], check=True)
    show("From launch to the title screen", f"{median(timed([launch] * 5)):9.2f} s")


def _turns(crews: int) -> Iterator[tuple[Match, Model]]:
    """Bots play one Wild Hunt after another, and stop before each Turn. With whose it is."""
    for seed in range(3, 23):
        match = Match.new(resolve(Choices(crews=crews, seed=seed)), ["greedy"] * crews)
        while decision := match.decision:
            if isinstance(decision, TakeTurn) and not match.table.turn:
                yield match, match.table.models[decision.models[0]]
            match.submit(match.bot_command())


def _is_busy(table: Table, model: Model) -> bool:
    """In mid play, with a target to label, a herd to forecast and a Foe to second-guess."""
    wild = any(m.is_animal for m in table.standing) and any(m.is_foe for m in table.standing)
    started = table.clock.round > 1 and model.is_character
    return started and wild and bool(verdicts(table, model, plotter.Aim()))


def _taken_over(match: Match) -> tuple[App, PlayScreen]:
    """People take every seat."""
    match.seats = (None,) * len(match.seats)
    app = _app()
    app.push(screen := PlayScreen(app, match))
    _settle(app)
    return app, screen


def _app() -> App:
    pygame.display.init()
    settings = Settings(attack_from_here=True, herd_forecast=True, foe_intent=True)
    return App(pygame.display.set_mode(_FULL_HD), settings)


def _settle(app: App, frames: int = 240) -> None:
    """As the window's loop does, it hides what is loaded from the garbage collector."""
    app.frame([], 0)
    set_aside_what_is_loaded()
    for _ in range(frames):
        app.frame([], 1 / 60)


def _spiral(app: App, camera: Camera, centre: Point) -> list[float]:
    places = (ahead(centre, step * tau / 150, 1 + step / 60) for step in range(_FRAMES))
    return _led(app, camera, places)


def _led(app: App, camera: Camera, places: Iterable[Point]) -> list[float]:
    def frame(at: Point) -> None:
        app.frame([pygame.Event(pygame.MOUSEMOTION, pos=camera.to_screen(at))], 1 / 60)
        pygame.display.flip()

    return timed(partial(frame, at) for at in places)


def _report(what: str, seconds: list[float]) -> None:
    report(what, seconds, f", {len(seconds) / sum(seconds):.0f} a second")
