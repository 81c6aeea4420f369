"""Hotkeys on any keyboard: other layouts, and a Mac laptop, whose F-keys need Fn.

`Keymap` turns each key event into the one that a US desktop keyboard would send, so that screens
need know no other, nor the keypad's Enter. The constants and `key_name` give the form of a key that
suits this machine.
"""

import string
import sys
from collections.abc import Iterable, Iterator

import pygame

_MAC = sys.platform == "darwin"

CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI
"""Ctrl or Cmd. Either does wherever the other does: macOS keeps Ctrl+arrows for itself."""
CONTROL_NAME = "Cmd" if _MAC else "Ctrl"
ALT_NAME = "Option" if _MAC else "Alt"
ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.05
"""Seconds before a held key repeats, and between repeats."""

_FUNCTION_KEYS = {pygame.K_1 + n: pygame.K_F1 + n for n in range(9)} | {pygame.K_0: pygame.K_F10}
"""What a digit stands for while Ctrl or Cmd is held."""
_SHORTCUTS = {key: f"{CONTROL_NAME}+{chr(digit)}" for digit, key in _FUNCTION_KEYS.items()}
_SHORTCUTS[pygame.K_F11] = f"{ALT_NAME}+Enter"
_NAMES = {pygame.K_ESCAPE: "Esc", pygame.K_RETURN: "Enter"}
_MAC_NAMES = _SHORTCUTS | {
    pygame.K_HOME: "Fn+Left",
    pygame.K_PAGEUP: "Fn+Up",
    pygame.K_PAGEDOWN: "Fn+Down",
}

_HOTKEYS = frozenset(map(ord, string.ascii_lowercase + string.digits + ",.+-=[]"))
_DIGIT_ROW = {getattr(pygame, f"KSCAN_{digit}"): ord(digit) for digit in string.digits}
_US_LAYOUT = {getattr(pygame, f"KSCAN_{c.upper()}"): ord(c) for c in string.ascii_lowercase} | {
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
    pygame.KSCAN_MINUS: pygame.K_MINUS,
    pygame.KSCAN_EQUALS: pygame.K_EQUALS,
    pygame.KSCAN_LEFTBRACKET: pygame.K_LEFTBRACKET,
    pygame.KSCAN_RIGHTBRACKET: pygame.K_RIGHTBRACKET,
}


class Keymap:
    """Translates key events. A release gets the same key as its press, whatever is held now."""

    def __init__(self) -> None:
        self._pressed: dict[int, int] = {}
        self._control_held = False
        """A key is down with Ctrl or Cmd. X11 sends text for that, if the letter is not Latin."""

    def translate(self, events: Iterable[pygame.Event]) -> Iterator[pygame.Event]:
        for event in events:
            if event.type == pygame.KEYDOWN:
                key, mod = _with_shortcuts(_layout_key(event), event.mod)
                self._pressed[event.key], self._control_held = key, _has_control(event.mod)
                yield pygame.Event(event.type, event.dict | {"key": key, "mod": mod})
            elif event.type == pygame.KEYUP:
                key, self._control_held = self._pressed.pop(event.key, event.key), False
                yield pygame.Event(event.type, event.dict | {"key": key})
            elif not (event.type == pygame.TEXTINPUT and self._control_held):
                yield event


class KeyRepeat:
    """The timer that repeats a held key, where pygame's own would repeat every key."""

    def __init__(self) -> None:
        self.held: pygame.Event | None = None
        self._wait = 0.0

    def hold(self, press: pygame.Event) -> None:
        self.held, self._wait = press, _REPEAT_DELAY

    def release(self) -> None:
        self.held = None

    def update(self, seconds: float) -> pygame.Event | None:
        """Returns the held key's press, if it is due again."""
        self._wait -= seconds
        if self._wait > 0:
            return None
        self._wait = _REPEAT_INTERVAL
        return self.held


def key_name(key: int) -> str:
    """The key's name for a sentence: "F3", or on a Mac "Cmd+3"."""
    names = _NAMES | _MAC_NAMES if _MAC else _NAMES
    return names.get(key) or pygame.key.name(key).title()


def key_cap(key: int) -> str:
    """The key's name for a button, where room is short: on a Mac "⌘3"."""
    return key_name(key).replace("Cmd+", "⌘")


def shortcut(key: int) -> str:
    """The shortcut that stands for an F-key on any keyboard: "Ctrl+3" for F3."""
    return _SHORTCUTS[key]


def both_names(key: int) -> str:
    """An F-key and its shortcut: "F3 or Ctrl+3". Empty for any other key."""
    return f"{pygame.key.name(key).title()} or {_SHORTCUTS[key]}" if key in _SHORTCUTS else ""


def _layout_key(press: pygame.Event) -> int:
    """Returns the hotkey that a press means: by its character if that is one, else by position."""
    key: int = pygame.K_RETURN if press.key == pygame.K_KP_ENTER else press.key
    position: int = getattr(press, "scancode", 0)
    if position in _DIGIT_ROW:  # French digits need Shift.
        return _DIGIT_ROW[position]
    if key == pygame.K_SEMICOLON and position != pygame.KSCAN_Q:  # Q is the Greek layout's.
        return pygame.K_PERIOD  # The French full stop is Shift and the semicolon.
    printable = key >= pygame.K_SPACE and key != pygame.K_DELETE and key <= sys.maxunicode
    if key in _HOTKEYS or not (printable or key == pygame.K_UNKNOWN):
        return key
    return _US_LAYOUT.get(position, key)


def _with_shortcuts(key: int, mod: int) -> tuple[int, int]:
    """The F-key that a shortcut stands for, and the modifiers that are left."""
    if key in _FUNCTION_KEYS and _has_control(mod):
        return _FUNCTION_KEYS[key], mod & ~CONTROL
    if key == pygame.K_RETURN and mod & pygame.KMOD_ALT:
        return pygame.K_F11, mod & ~pygame.KMOD_ALT
    return key, mod


def _has_control(mod: int) -> bool:
    """Whether Ctrl or Cmd is held. Windows reports AltGr as Ctrl and Alt."""
    return bool(mod & CONTROL and not mod & pygame.KMOD_ALT)
