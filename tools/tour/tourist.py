"""A player who goes where a route says, by the labels on the controls."""

from collections.abc import Callable, Iterator

import pygame

from game.geometry import Point
from game.host.match import Match
from game.host.settings import Settings
from game.ui.play import PlayScreen
from game.ui.sheet import Spot
from tools.monkey.console import Console, FaultError
from tools.tour.proofs import Proof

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
_AWAY = -1, -1
_TO_SETTLE = 16


class Tourist(Console):
    def __init__(self, size: tuple[int, int], scenery: bool) -> None:
        super().__init__(Settings(reduced_motion=True))
        self._scenery = scenery
        self.resize(size)
        self.app.title()
        for _ in range(4):  # The title's picture comes after its first frame.
            self.frame(0)

    @property
    def game(self) -> PlayScreen:
        if self.play is None:
            raise FaultError("No game is open")
        return self.play

    @property
    def labels(self) -> list[str]:
        """Of the controls that work."""
        return [spot.label for spot in self.controls() if spot.label]

    def spot(self, label: str) -> Spot:
        for spot in reversed(self.app.sheet.spots):
            if spot.label == label:
                return spot
        raise FaultError(f"There is no {label!r} among {self.labels}")

    def go(self, *steps: str | int) -> None:
        """Clicks the controls with these labels, and presses the keys with these codes."""
        for step in steps:
            if isinstance(step, str):
                self.click(self.spot(step).rect.center)
            else:
                self.press(step)
            self.move(_AWAY)
            self.frame(0.5)

    def type(self, *keys: int) -> None:
        """With no touch of the mouse, which would put the keyboard's cursor away."""
        for key in keys:
            self.press(key)
            self.frame(0.1)
        self.frame(0.5)

    def fill_in(self, field: str, words: str) -> None:
        self.go(field)
        self.send(pygame.TEXTINPUT, text=words)
        self.go(pygame.K_RETURN)

    def rest_on(self, label: str) -> None:
        """Until its tooltip shows."""
        self.move(self.spot(label).rect.center)
        self.frame(0)
        self.frame(1)

    def sit_down(self, match: Match) -> None:
        self.app.play(match)
        self.move(_AWAY)
        self.wait_to_be_asked()

    def wait_to_be_asked(self, linger: float = 4) -> None:
        """And then for `linger` seconds, by which a banner has gone."""
        for _ in range(200):
            self.game.playback.skip()
            self.frame(2)
            if self.game.director.asking or self.app.screen is not self.game:
                return self.frame(linger)
        raise FaultError("Nothing is asked")

    def hover(self, at: Point) -> None:
        if not self.game.stage.camera.shows(at, 1):
            self.go(pygame.K_HOME)
        self.move(self.game.stage.camera.to_screen(at))
        self.frame(0.1)

    def tap(self, at: Point) -> None:
        self.hover(at)
        self.click(self.pointer)
        self.frame(2)

    def look(self) -> list[str]:
        """Lets the picture settle, and returns what is wrong with it."""
        for _ in range(_TO_SETTLE * self._scenery):
            self.frame(0.04)
        proof = Proof(self.app.surface, LONG_NAMES)
        with proof.watching():
            self.frame(0)
        return proof.faults(self.app.sheet)


Route = Callable[[Tourist], Iterator[str]]
"""From the title of a new installation, it yields the name of each stop as it comes to it."""
