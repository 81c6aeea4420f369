"""Whole frames of the real screens at 1920 x 1080, led by real pointer events."""

import subprocess
import sys
from functools import partial
from math import tau
from random import Random
from statistics import median

import pygame

from game.content.catalogue import shipped
from game.geometry import Point, ahead
from game.host.drafts import cast
from game.host.match import Match
from game.host.settings import Settings
from game.host.setups import Choices, resolve
from game.model.decisions import TakeTurn
from game.model.scenes import Scene
from game.render.camera import Camera
from game.ui.app import App
from game.ui.play import PlayScreen
from game.ui.sandbox import SandboxScreen
from game.ui.sandbox.overlays import OVERLAYS
from tools import tables
from tools.benchmark.meters import report, show, timed

_FULL_HD = 1920, 1080
_TO_THE_TITLE = """
import os, pygame
from game.cli import main
from game.ui.window import Window
Window.show = lambda window: os._exit(0)
main([])
"""


def ghost_base() -> None:
    """The play screen, while the pointer leads the ghost base."""
    match = Match.new(resolve(Choices(seed=3)), ["greedy"])
    while (
        match.table.clock.round < 3 or match.table.turn or not isinstance(match.decision, TakeTurn)
    ):
        match.submit(match.bot_command())
    model = match.table.models[match.decision.models[0]]
    match.seats = (None,)
    app = _app()
    app.push(screen := PlayScreen(app, match))
    _settle(app)
    _spiral("Frame, ghost base dragged", app, screen.stage.camera, model.at)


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
    _spiral(f"Frame, base dragged with seen area, {name}", app, camera, middle)
    if screen.bench.table.models[viewer].at == middle:
        raise RuntimeError("the base was not dragged, so that reading is of a still picture")


def title() -> None:
    launch = partial(subprocess.run, [sys.executable, "-c", _TO_THE_TITLE], check=True)
    show("From launch to the title screen", f"{median(timed([launch] * 5)):9.2f} s")


def _app() -> App:
    pygame.display.init()
    return App(pygame.display.set_mode(_FULL_HD), Settings())


def _settle(app: App) -> None:
    for _ in range(240):
        app.frame([], 1 / 60)


def _spiral(what: str, app: App, camera: Camera, centre: Point) -> None:
    def frame(step: int) -> None:
        pixel = camera.to_screen(ahead(centre, step * tau / 150, 1 + step / 60))
        app.frame([pygame.Event(pygame.MOUSEMOTION, pos=pixel)], 1 / 60)
        pygame.display.flip()

    seconds = timed(partial(frame, step) for step in range(600))
    report(what, seconds, f", {len(seconds) / sum(seconds):.0f} a second")
