"""A test driver that knows only the tutorial's message and what it highlights."""

import pygame

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.ui.tutorial.screen import TutorialScreen
from tests.ui.play_driver import PlayDriver


def first_hunt(**choices):
    return Match.new(resolve(Choices(scenario="first-hunt", **choices)), [None])


class TutorialDriver(PlayDriver):
    @property
    def message(self):
        return self.screen.message

    @property
    def highlighted(self):
        """The pixels that the tutorial highlights."""
        mark = self.screen.highlighter.highlight
        return mark and mark.rect

    def settle(self):
        """Skips the animations, and lets a new Turn's guard against double clicks lapse."""
        for _ in range(200):
            if not isinstance(self.screen, TutorialScreen) or self.screen.director.asking:
                return self.frame(seconds=0.4)
            self.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))
        raise AssertionError(f"nothing is asked, with this showing:\n{self.words}")

    def follow_lesson(self):
        """Presses Enter if there is a Next, or else clicks in the ring. Returns what was said."""
        message = self.message
        assert self.sees(message.text)
        if self.can("Next"):
            self.press("return")
        else:
            self.click_at(self.highlighted.center)
        self.settle()
        return message

    def follow_lessons_until(self, title):
        for _ in range(100):
            if self.message.lesson.title == title:
                return
            self.follow_lesson()
        raise AssertionError(f"{title} was never taught")
