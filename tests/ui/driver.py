"""A test driver that sends real mouse and key events to a real App, a frame at a time."""

import pygame

from game.host.user_data.settings import Settings
from game.ui.app import App

FRAME = 1 / 30
LEFT, MIDDLE, RIGHT = pygame.BUTTON_LEFT, pygame.BUTTON_MIDDLE, pygame.BUTTON_RIGHT


class AppDriver:
    """Opens on a match, or on the title. Each method returns once its result has been drawn."""

    def __init__(self, match=None, size=(1280, 720), settings=None):
        pygame.display.init()
        pygame.key.set_mods(0)
        self.app = App(pygame.display.set_mode(size), settings or Settings())
        self.pointer = (0, 0)
        if match:
            self.app.navigator.play(match)
        else:
            self.app.navigator.title()
        self.frame()

    @property
    def screen(self):
        return self.app.screen

    @property
    def words(self):
        """All text in the interface, with its tooltip and toast, but not the table's labels."""
        return "\n".join(words for words in self.app.ui.words if words)

    @property
    def labels(self):
        return [region.label for region in self.app.ui.regions if region.label]

    def sees(self, words):
        return words in self.words

    def region(self, label):
        """The topmost hit region with this label."""
        found = [region for region in self.app.ui.regions if region.label == label]
        assert found, f"there is no {label!r} among {self.labels}"
        return found[-1]

    def can(self, label):
        """Whether a control is on the screen, and enabled."""
        return label in self.labels and self.region(label).callback is not None

    def frame(self, *events, seconds=FRAME):
        pygame.event.clear()
        self.app.frame(events, seconds)
        while self._lags:  # A hard route takes a few frames, and how many depends on the clock.
            self.app.frame((), 0)

    def wait(self, seconds, step=0.1):
        for _ in range(max(1, round(seconds / step))):
            self.frame(seconds=step)

    def wait_until(self, ready, seconds=120, step=0.1):
        """The seconds are the game's, not the clock's."""
        for _ in range(round(seconds / step)):
            if ready():
                return
            self.frame(seconds=step)
        raise AssertionError(f"still waiting after {seconds} s, with this showing:\n{self.words}")

    def point_at(self, target, held=None):
        """Moves the pointer to a pixel, or to the hit region with a label."""
        x, y = self._middle_of(target) if isinstance(target, str) else target
        pos, (from_x, from_y) = (round(x), round(y)), self.pointer
        self.pointer, rel = pos, (pos[0] - from_x, pos[1] - from_y)
        buttons = tuple(int(button == held) for button in (LEFT, MIDDLE, RIGHT))
        self.frame(pygame.Event(pygame.MOUSEMOTION, pos=pos, rel=rel, buttons=buttons))

    def click(self, label):
        self.click_at(self._middle_of(label))

    def click_at(self, pixel, button=LEFT, mod=0):
        """`mod` is held throughout, as `pygame.key.get_mods` reports."""
        pygame.key.set_mods(mod)
        self.point_at(pixel)
        self._button(pygame.MOUSEBUTTONDOWN, button)
        self._button(pygame.MOUSEBUTTONUP, button)
        pygame.key.set_mods(0)

    def drag(self, start, end, button=LEFT, steps=4):
        self.point_at(start)
        self._button(pygame.MOUSEBUTTONDOWN, button)
        for step in range(1, steps + 1):
            self.point_at(pygame.Vector2(start).lerp(end, step / steps), held=button)
        self._button(pygame.MOUSEBUTTONUP, button)

    def wheel(self, notches):
        """Up is positive. As in a real window, the wheel also presses a button."""
        button = pygame.BUTTON_WHEELUP if notches > 0 else pygame.BUTTON_WHEELDOWN
        turn = {"x": 0, "y": notches, "precise_x": 0.0, "precise_y": float(notches)}
        self.frame(
            pygame.Event(pygame.MOUSEBUTTONDOWN, pos=self.pointer, button=button),
            pygame.Event(pygame.MOUSEBUTTONUP, pos=self.pointer, button=button),
            pygame.Event(pygame.MOUSEWHEEL, flipped=False, **turn),
        )

    def press(self, key, mod=0, *, character="", seconds=0, scancode=0):
        """A key's code, or its name ("space", "a"), held down for `seconds`."""
        code = pygame.key.key_code(key) if isinstance(key, str) else key
        stroke = {"key": code, "mod": mod, "unicode": character, "scancode": scancode}
        text = [pygame.Event(pygame.TEXTINPUT, text=character)] if character else []
        pygame.key.set_mods(mod)
        self.frame(pygame.Event(pygame.KEYDOWN, **stroke), *text)
        if seconds:
            self.wait(seconds)
        self.frame(pygame.Event(pygame.KEYUP, **stroke))
        pygame.key.set_mods(0)

    def type(self, text):
        for character in text:
            self.press(ord(character.lower()), character=character)

    def resize(self, size):
        self.app.surface = pygame.display.set_mode(size)
        self.frame(pygame.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))

    def close_window(self):
        self.frame(pygame.Event(pygame.QUIT))

    def screenshot(self, path):
        pygame.image.save(self.app.surface, path)

    @property
    def _lags(self):
        preview = getattr(self.screen, "route_preview", None) if self.app.screens else None
        return preview and (preview.lags or self.screen.director.resolving)

    def _middle_of(self, label):
        region = self.region(label)
        assert self.app.ui.region_at(region.rect.center) is region, f"{label!r} is covered"
        return region.rect.center

    def _button(self, kind, button):
        self.frame(pygame.Event(kind, pos=self.pointer, button=button))
