"""Drives the App along a tour route, by the labels on its controls."""

from collections.abc import Callable, Iterator

import pygame

from game.geometry import Point
from game.host.match import Match
from game.host.user_data.settings import Settings
from game.render.label_layout import MOST_LABELS
from game.ui.play.screen import PlayScreen
from game.ui.widgets.context import HitRegion
from tools.monkey.app_driver import AppDriver, FaultError
from tools.tour.text_checks import TextChecker

LONG_NAMES = tuple(
    f"{who} of the Windward Marches"[:40]
    for who in (
        "Wilhelmina Mommsen",
        "Maximilian Warboys",
        "Gwendolen Woodham",
        "Bartholomew Mumby",
        "Rosamund Wimbush",
        "Montgomery Walmer",
    )
)
_OFF_SCREEN = -1, -1
_TO_SETTLE = 16
_THREE_LOG_LINES = 54


class TourDriver(AppDriver):
    """An AppDriver that finds controls by label, and checks each frame."""

    def __init__(self, size: tuple[int, int], scenery: bool) -> None:
        super().__init__(Settings(reduced_motion=True))
        self._scenery = scenery
        self.resize(size)
        self.app.navigator.title()
        for _ in range(4):  # The title's picture comes after its first frame.
            self.frame(0)

    @property
    def game(self) -> PlayScreen:
        if self.play is None:
            raise FaultError("No game is open")
        return self.play

    @property
    def labels(self) -> list[str]:
        """The labels of the enabled controls."""
        return [region.label for region in self.controls() if region.label]

    def region(self, label: str) -> HitRegion:
        for region in reversed(self.app.ui.regions):
            if region.label == label:
                return region
        raise FaultError(f"There is no {label!r} among {self.labels}")

    def go(self, *steps: str | int) -> None:
        """Clicks the controls with these labels, and presses the keys with these codes."""
        for step in steps:
            if isinstance(step, str):
                self.click(self.region(step).rect.center)
            else:
                self.press(step)
            self.move(_OFF_SCREEN)
            self.frame(0.5)

    def type(self, *keys: int) -> None:
        """Presses keys without moving the mouse, which would hide the keyboard's cursor."""
        for key in keys:
            self.press(key)
            self.frame(0.1)
        self.frame(0.5)

    def fill_in(self, field: str, words: str) -> None:
        self.go(field)
        self.send(pygame.TEXTINPUT, text=words)
        self.go(pygame.K_RETURN)

    def show_tooltip(self, label: str) -> None:
        """Hovers over a control until its tooltip shows."""
        self.move(self.region(label).rect.center)
        self.frame(0)
        self.frame(1)

    def open_match(self, match: Match) -> None:
        self.app.navigator.play(match)
        self.move(_OFF_SCREEN)
        self.wait_to_be_asked()

    def wait_to_be_asked(self, linger: float = 4) -> None:
        """Runs until a decision is asked, then for `linger` seconds, by when a banner has gone."""
        for _ in range(200):
            self.game.playback.skip()
            self.frame(2)
            if self.game.director.asking or self.app.screen is not self.game:
                return self.frame(linger)
        raise FaultError("Nothing is asked")

    def hover(self, at: Point) -> None:
        if not self.game.renderer.camera.shows(at, 1):
            self.go(pygame.K_HOME)
        self.move(self.game.renderer.camera.to_screen(at))
        self.frame(0.1)

    def click_table(self, at: Point) -> None:
        self.hover(at)
        self.click(self.pointer)
        self.frame(2)

    def check_frame(self) -> list[str]:
        """Lets the picture settle, and returns what is wrong with it."""
        for _ in range(_TO_SETTLE * self._scenery):
            self.frame(0.04)
        checker = TextChecker(self.app.surface, LONG_NAMES)
        with checker.recording():
            self.frame(0)
        faults = checker.faults(self.app.ui)
        if self.app.screen is self.play:
            layout = self.game.renderer.label_layout
            if len(layout.shown) > MOST_LABELS and not layout.show_all:
                faults.append(f"{len(layout.shown)} labels at once")
            if not self.game.foresight.foes.card.placer.is_clear:
                faults.append("a Foe's card covers the action or a Model")
            if self.game.side_panel.log.rect.height < self.app.ui.px(_THREE_LOG_LINES):
                faults.append("the log has room for fewer than three lines")
        return faults


TourRoute = Callable[[TourDriver], Iterator[str]]
"""Starts at a new installation's title screen, and yields the name of each stop on arrival."""
