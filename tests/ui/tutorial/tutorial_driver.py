"""A newcomer, who knows only what the coach says and where its arrow points."""

import pygame

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.ui.tutorial.screen import TutorialScreen
from tests.ui.play_driver import Hunter


def first_hunt(**choices):
    return Match.new(resolve(Choices(scenario="first-hunt", **choices)), [None])


class Pupil(Hunter):
    @property
    def cue(self):
        return self.screen.message

    @property
    def pointed(self):
        """The pixels that the coach has ringed."""
        mark = self.screen.highlighter.highlight
        return mark and mark.rect

    def settle(self):
        """Skips the animations, and lets a new Turn's guard against double clicks lapse."""
        for _ in range(200):
            if not isinstance(self.screen, TutorialScreen) or self.screen.director.asking:
                return self.frame(seconds=0.4)
            self.frame(pygame.Event(pygame.KEYDOWN, key=pygame.K_SPACE, mod=0))
        raise AssertionError(f"nothing is asked, with this showing:\n{self.words}")

    def obey(self):
        """Presses Enter if there is a Next, or else clicks in the ring. Returns what was said."""
        cue = self.cue
        assert self.sees(cue.text)
        if self.can("Next"):
            self.press("return")
        else:
            self.click_at(self.pointed.center)
        self.settle()
        return cue

    def obey_until(self, title):
        for _ in range(100):
            if self.cue.lesson.title == title:
                return
            self.obey()
        raise AssertionError(f"{title} was never taught")
