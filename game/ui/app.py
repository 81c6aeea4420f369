"""The window and its loop."""

import os
from collections.abc import Iterable

import pygame

from game.host.match import Match
from game.host.settings import Settings
from game.render import theme
from game.render.theme import Pixel
from game.ui.screen import Screen
from game.ui.sheet import Sheet

SMALLEST = 1280, 720


class App:
    """A stack of screens on a surface. It needs no window, so tests drive it frame by frame."""

    def __init__(self, surface: pygame.Surface, settings: Settings) -> None:
        self.surface, self.settings = surface, settings
        self.screens: list[Screen] = []
        self.pointer: Pixel = (-1, -1)
        self.sheet = Sheet(surface, 1, self.pointer)
        self.notice = ""

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def scale(self) -> float:
        most = min(self.surface.width / SMALLEST[0], self.surface.height / SMALLEST[1])
        return min(max(1, most * 0.8) * self.settings.ui_scale, most)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()

    def show(self, screen: Screen) -> None:
        """Leaves every screen for this one."""
        self.quit()
        self.push(screen)

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def notify(self, words: str) -> None:
        """Tells the player something for a few seconds, over whichever screen is showing."""
        self.notice = words

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        for event in events:
            if self.screens:
                self._dispatch(event)
        if self.screens:
            self.screen.update(seconds)
            self._draw()

    def _draw(self) -> None:
        self.surface.fill(theme.BACKDROP)
        self.sheet = Sheet(self.surface, self.scale, self.pointer)
        self.screen.draw(self.sheet)

    def _dispatch(self, event: pygame.Event) -> None:
        spot = None
        if event.type == pygame.QUIT:
            return self.quit()
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer = event.pos
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            spot = self.sheet.spot_at(event.pos)
        elif event.type == pygame.KEYDOWN:
            spot = next((s for s in reversed(self.sheet.spots) if s.key == event.key), None)
        if spot is None:
            self.screen.handle(event)
        elif spot.deed:
            spot.deed()
        return None


def run(match: Match | None = None) -> None:
    from game.ui.play import PlayScreen

    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    pygame.display.init()
    app = App(pygame.display.set_mode((1600, 900), pygame.RESIZABLE), Settings())
    assert match
    app.push(PlayScreen(app, match))
    clock = pygame.Clock()
    while app.screens:
        app.frame(pygame.event.get(), clock.tick(60) / 1000)
        pygame.display.flip()
