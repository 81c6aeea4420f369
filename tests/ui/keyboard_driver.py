"""A test driver that plays with the keyboard alone."""

from math import dist

import pygame

from tests.ui.play_driver import PlayDriver

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


def _tap(key, mod=0):
    stroke = {"key": key, "mod": mod, "unicode": "", "scancode": 0}
    return [pygame.Event(kind, **stroke) for kind in (pygame.KEYDOWN, pygame.KEYUP)]


class KeyboardDriver(PlayDriver):
    """A PlayDriver that uses the focus ring and the cursor in place of the mouse."""

    def frame(self, *events, **how):
        assert not any(each.type in _MOUSE for each in events), "there is no mouse"
        super().frame(*events, **how)

    @property
    def focused(self):
        """The label of the control that the ring is on."""
        region = self.app.input_state.focus_ring(self.screen).region
        return region.label if region else None

    @property
    def cursor(self):
        return self.screen.cursor.at

    def move_focus(self, key="f8", mod=0):
        self.frame(*_tap(pygame.key.key_code(key), mod))
        while self.app.input_state.focus_ring(self.screen).scroll_needed:
            self.frame()

    def focus_on(self, label):
        for _ in range(80):
            if self.focused == label:
                return
            self.move_focus()
        raise AssertionError(f"the ring never comes to {label!r}, among {self.labels}")

    def click(self, label):
        self.focus_on(label)
        self.press("return")

    def jump_to(self, at, key="."):
        """Returns how many presses it took."""
        for presses in range(40):
            if self.cursor == at:
                return presses
            self.press(key)
        raise AssertionError(f"the cursor never jumps to {at}")

    def steer_to(self, at):
        """To within a tap. A run of taps comes in one frame, as it might from quick fingers."""
        if not self.cursor:
            self.press("right")
        strokes = []
        for axis, keys in enumerate(
            ((pygame.K_LEFT, pygame.K_RIGHT), (pygame.K_UP, pygame.K_DOWN))
        ):
            taps = round((at[axis] - self.cursor[axis]) / 0.25)
            strokes += _tap(keys[taps > 0]) * abs(taps)
        self.frame(*strokes)
        assert dist(self.cursor, at) < 0.2

    def hover(self, where):
        self.steer_to(self.table.models[where].at if isinstance(where, str) else where)

    def tap(self, where, mod=0):
        self.hover(where)
        self.press("return", mod)
