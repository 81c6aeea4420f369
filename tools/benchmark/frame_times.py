"""Times whole frames of the real screens at 1920 x 1080, driven by real pointer events."""

import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from math import tau
from random import Random
from statistics import median, quantiles
from time import perf_counter, thread_time

import pygame

from game.content.catalogue import shipped
from game.geometry import Point, ahead
from game.geometry.paths.visibility_graph import cached_graph
from game.host.match import Match
from game.host.scene_editor import edits
from game.host.setups import Choices, resolve
from game.host.user_data.settings import Settings
from game.injectables import injected, monotonic
from game.model.decisions import TakeTurn
from game.model.model_state import Model
from game.model.scene_questions import Scene
from game.model.table_state import Table
from game.render.camera import Camera
from game.rules.queries.sides import hostiles, nearest
from game.scheduler import time_slice
from game.ui.app import App
from game.ui.play.orders import click_to_order
from game.ui.play.overlays.path_and_targets import target_statuses
from game.ui.play.screen import PlayScreen
from game.ui.sandbox.overlays import SEEN_AREA
from game.ui.sandbox.screen import SandboxScreen
from game.ui.sandbox.verdict_panel import current_verdict
from game.ui.window import freeze_loaded_objects
from tools.benchmark import random_terrain
from tools.benchmark.timing import ClockFunction, check_limit, report, show, timed

_FULL_HD = 1920, 1080
_FRAMES, _REST = 600, 40
_FRAME_TARGET, _STALL_LIMIT = 0.0083, 0.1
"""Seconds: for 99 frames in 100, and for any frame while Foes or bots think."""
_TO_THE_TITLE = """
import os, pygame
from game.cli import main
from game.ui.window import Window
Window.show = lambda window: os._exit(0)
main([])
"""


def ghost_base() -> None:
    """Times the play screen while the ghost base follows the pointer."""
    match, model = next(each for each in _turns(crews=1) if each[0].table.clock.round == 3)
    app, screen = _open_as_humans(match)
    _report("Frame, ghost base dragged", _spiral(app, screen.renderer.camera, model.at))


def six_crews() -> None:
    """Times the play screen with six crews and every overlay on.

    After its spiral the pointer rests on the nearest target and on each Foe, as those overlays ask.
    """
    match, model = next(each for each in _turns(crews=6) if _is_busy(each[0].table, each[1]))
    app, screen = _open_as_humans(match)
    camera = screen.renderer.camera
    seconds = _spiral(app, camera, model.at)
    rests = [nearest(match.table, model, hostiles(match.table, model))]
    rests += [each for each in match.table.standing if each.is_foe]
    for each in filter(None, rests):
        screen.camera_input.reveal([each.at], 4)
        seconds += _time_pointer_path(app, camera, [each.at] * _REST)
    _report("Frame, six crews and overlays", seconds)
    check_limit("99th-percentile frame, six crews", quantiles(seconds, n=100)[-1], _FRAME_TARGET)


def thinking(name: str, choices: Choices) -> None:
    """Times the slowest frame of a whole `greedy` game, from cold caches.

    Each frame is a tenth of a second of the game's time, so that the animations are soon over.
    """
    cached_graph.cache_clear()
    app, match = _app(), Match.new(resolve(choices), ["greedy"])
    app.push(PlayScreen(app, match))
    _warm_up(app, frames=0)
    seconds: list[float] = []
    while match.decision:
        seconds += timed([partial(app.frame, [], 0.1)], thread_time)
    check_limit(
        f"Slowest of {len(seconds)} frames, {choices.scenario}, {name}", max(seconds), _STALL_LIMIT
    )
    app.quit()


def seen_area(name: str, scene: Scene) -> None:
    """Times Range & Sight with the whole table in view, while one of 26 bases is dragged."""
    app, screen, middle = _pick_up_viewer(scene)
    seconds = _spiral(app, screen.view.renderer.camera, middle)
    _report(f"Frame, base dragged with seen area, {name}", seconds)
    _check_dragged(screen, middle)


def drag_among_heights(scene: Scene) -> None:
    """Times the same drag in processor time, which measures out the time slices too."""
    app, screen, middle = _pick_up_viewer(scene)
    seconds, current, camera = [], 0, screen.view.renderer.camera
    with injected({monotonic: thread_time}):
        for at in _spiral_places(middle):
            seconds += _time_pointer_path(app, camera, [at], thread_time)
            with injected({time_slice: lambda work: 0}):  # Looking must give it no more time.
                verdict = current_verdict(screen.editor)
            current += bool(verdict and verdict.viewer == screen.editor.viewer)
    _report("Frame, base dragged with seen area, with heights", seconds)
    check_limit("99th-percentile frame, with heights", quantiles(seconds, n=100)[-1], 1 / 60)
    show("Frames that end with the verdict up to date", f"{current / len(seconds):9.1%}")
    _check_dragged(screen, middle)


def _pick_up_viewer(scene: Scene) -> tuple[App, SandboxScreen, Point]:
    """Opens a scene with 26 bases added and the seen area on, and presses on the viewer."""
    profiles = shipped().profiles
    for number, base in enumerate(random_terrain.bases(scene.table.terrain, 26, Random(1))):
        profile = profiles["cazador" if number < 6 else "deer"]
        scene = edits.add_model(scene, edits.new_model(scene.table, profile, base.centre))
    middle = scene.table.terrain.width / 2, scene.table.terrain.height / 2
    viewer, *_, target = scene.table.models
    scene = edits.with_viewer_and_target(
        edits.update_model(scene, viewer, at=middle), viewer, target
    )
    app = _app()
    app.push(screen := SandboxScreen(app, scene))
    screen.palette.overlay = SEEN_AREA
    camera = screen.view.renderer.camera
    camera.fit()
    _warm_up(app)
    press = {"pos": camera.to_screen(middle), "button": pygame.BUTTON_LEFT}
    app.frame([pygame.Event(pygame.MOUSEBUTTONDOWN, press)], 1 / 60)
    return app, screen, middle


def _check_dragged(screen: SandboxScreen, start: Point) -> None:
    if screen.editor.table.standing[0].at == start:
        raise RuntimeError("the base was not dragged, so that reading is of a still picture")


def title() -> None:
    launch = partial(subprocess.run, [sys.executable, "-c", _TO_THE_TITLE], check=True)
    show("From launch to the title screen", f"{median(timed([launch] * 5)):9.2f} s")


def _turns(crews: int) -> Iterator[tuple[Match, Model]]:
    """Yields the match and the acting Model before each Turn of one bot Wild Hunt after another."""
    for seed in range(3, 23):
        match = Match.new(resolve(Choices(crews=crews, seed=seed)), ["greedy"] * crews)
        while decision := match.decision:
            if isinstance(decision, TakeTurn) and not match.table.turn:
                yield match, match.table.models[decision.models[0]]
            match.submit(match.bot_command())


def _is_busy(table: Table, model: Model) -> bool:
    """Whether play is under way, with a target, a herd to forecast and a Foe to predict."""
    wild = any(m.is_animal for m in table.standing) and any(m.is_foe for m in table.standing)
    started = table.clock.round > 1 and model.is_character
    return started and wild and bool(target_statuses(table, model, click_to_order.PlannedOrder()))


def _open_as_humans(match: Match) -> tuple[App, PlayScreen]:
    """Opens the play screen with a person in every seat."""
    match.seats = (None,) * len(match.seats)
    app = _app()
    app.push(screen := PlayScreen(app, match))
    _warm_up(app)
    return app, screen


def _app() -> App:
    pygame.display.init()
    settings = Settings(attack_from_here=True, herd_forecast=True, foe_intent=True)
    return App(pygame.display.set_mode(_FULL_HD), settings)


def _warm_up(app: App, frames: int = 240) -> None:
    """Draws some frames and, as the window's loop does, freezes the garbage collector's heap."""
    app.frame([], 0)
    freeze_loaded_objects()
    for _ in range(frames):
        app.frame([], 1 / 60)


def _spiral(app: App, camera: Camera, centre: Point) -> list[float]:
    return _time_pointer_path(app, camera, _spiral_places(centre))


def _spiral_places(centre: Point) -> Iterator[Point]:
    return (ahead(centre, step * tau / 150, 1 + step / 60) for step in range(_FRAMES))


def _time_pointer_path(
    app: App, camera: Camera, places: Iterable[Point], clock: ClockFunction = perf_counter
) -> list[float]:
    def frame(at: Point) -> None:
        app.frame([pygame.Event(pygame.MOUSEMOTION, pos=camera.to_screen(at))], 1 / 60)
        pygame.display.flip()

    return timed((partial(frame, at) for at in places), clock)


def _report(what: str, seconds: list[float]) -> None:
    report(what, seconds, f", {len(seconds) / sum(seconds):.0f} a second")
