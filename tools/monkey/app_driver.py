"""Drives a real App with synthetic window events, and records what it has shown."""

from collections import Counter
from collections.abc import Callable

import pygame
from pygame import Event

from game.content.universal_vtt import UVTT_SUFFIXES
from game.host.match import Match
from game.host.scene_editor.edits import template
from game.host.user_data.settings import Settings
from game.model.scene_questions import Scene
from game.render.theme import Pixel
from game.ui.app import App
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.play.screen import PlayScreen
from game.ui.sandbox.screen import SandboxScreen
from game.ui.widgets.context import MIN_LAYOUT_SIZE, HitRegion

GAME_FEATURES: dict[str, Callable[[Match], object]] = {
    "a game’s end": lambda match: match.table.outcome,
    "an Objective": lambda match: match.setup.scenario.objective,
    "wary herds": lambda match: match.table.wind is not None,
    "heights": lambda match: match.setup.terrain.has_heights,
    "a generated map": lambda match: match.setup.map.art,
    "a Universal VTT map": lambda match: any(s in match.setup.map.source for s in UVTT_SUFFIXES),
    "a position": lambda match: match.setup.scenario.position,
    "a ruling": lambda match: match.table.rulings,
    "a campaign’s hunt": lambda match: match.setup.campaign,
}
SCENE_FEATURES: dict[str, Callable[[Scene], object]] = {
    "a photo": lambda scene: scene.art.photo,
    "a doorway": lambda scene: scene.table.terrain.doorways,
    "a piece’s height": lambda scene: scene.table.terrain.has_heights,
    "a shaped base": lambda scene: any(model.shape for model in scene.table.standing),
    "a template": template,
}
"""What a run should reach besides screens, by name, each with the test for it."""
_BUTTONS = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT
_PRESSES = pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN, pygame.DROPFILE


class FaultError(Exception):
    """The game has gone wrong without raising anything."""


class AppDriver:
    """Queues events until the next `frame`, which raises what the crash screen would catch."""

    def __init__(self, settings: Settings) -> None:
        pygame.display.init()
        pygame.key.set_mods(0)
        self.app = App(pygame.display.set_mode(MIN_LAYOUT_SIZE), settings)
        self.pointer = 0, 0
        self.seen: Counter[str] = Counter()
        """Frames, by the screen, prompt, tool, scenario and features that they showed."""
        self.frames = 0
        self._events: list[Event] = []

    @property
    def play(self) -> PlayScreen | None:
        """The game that is open, even if it is covered."""
        return next((each for each in self.app.screens if isinstance(each, PlayScreen)), None)

    def controls(self) -> list[HitRegion]:
        """Returns the enabled controls that a click or a key would reach."""
        return [
            region
            for region in self.app.ui.regions
            if region.callback and (region.rect or region.key)
        ]

    def send(self, kind: int, **details: object) -> None:
        self._events.append(Event(kind, details))

    def move(self, to: Pixel, held: int | None = None) -> None:
        (x, y), self.pointer = self.pointer, (round(to[0]), round(to[1]))
        rel, buttons = (self.pointer[0] - x, self.pointer[1] - y), [b == held for b in _BUTTONS]
        self.send(pygame.MOUSEMOTION, pos=self.pointer, rel=rel, buttons=tuple(buttons))

    def button(self, button: int, down: bool) -> None:
        kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
        self.send(kind, pos=self.pointer, button=button)

    def click(self, at: Pixel, button: int = pygame.BUTTON_LEFT) -> None:
        self.move(at)
        self.button(button, down=True)
        self.button(button, down=False)

    def key(self, key: int, down: bool, mod: int = 0) -> None:
        typed = chr(key) if 32 <= key < 127 and not mod & ~pygame.KMOD_SHIFT else ""
        kind = pygame.KEYDOWN if down else pygame.KEYUP
        self.send(kind, key=key, mod=mod, unicode=typed, scancode=0)
        if down and typed:
            self.send(pygame.TEXTINPUT, text=typed)

    def press(self, key: int, mod: int = 0) -> None:
        self.key(key, True, mod)
        self.key(key, False, mod)

    def use(self, region: HitRegion) -> None:
        if region.rect:
            self.click(region.rect.center)
        elif region.key:
            self.press(region.key)

    def resize(self, size: tuple[int, int]) -> None:
        self.app.surface = pygame.display.set_mode(size)
        self.send(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1])

    def frame(self, seconds: float) -> None:
        """Runs as many frames as the App needs to handle every press. Reopens it if it quits."""
        self._frame(seconds)
        while any(event.type in _PRESSES for event in self.app._event_queue):
            self._frame(seconds)

    def _frame(self, seconds: float) -> None:
        events, self._events = self._events, []
        pygame.event.clear()
        self.app.frame(events, seconds)
        self.frames += 1
        if not self.app.screens:
            self.app.remember_settings()
            self.app = App(self.app.surface, self.app.settings)
            self.app.navigator.title()
            self.app.frame((), seconds)
        self._record_coverage()

    def _record_coverage(self) -> None:
        screen = self.app.screen
        shown: list[object] = [screen]
        if isinstance(screen, PlayScreen):
            self.seen[screen.table.scenario.name] += 1
            self.seen.update(name for name, has in GAME_FEATURES.items() if has(screen.match))
            shown.append(screen.prompt)
            shown.append(screen.prompt.step if isinstance(screen.prompt, TurnPrompt) else None)
        elif isinstance(screen, SandboxScreen):
            scene = screen.editor.scene
            self.seen.update(name for name, has in SCENE_FEATURES.items() if has(scene))
            shown.append(screen.palette.tool)
        self.seen.update(type(each).__name__ for each in shown if each)
