"""The stack of screens, and the input that reaches them."""

import sys
from collections import deque
from collections.abc import Iterable
from contextlib import suppress

import pygame
from msgspec.structs import astuple

from game.host.crashes import report_error
from game.host.library import FIRST_HUNT
from game.host.match import Match
from game.host.settings import Settings, save_settings
from game.model.errors import BadInputError
from game.model.scenes import Scene
from game.records.saves import Save
from game.render.display_list import DisplayList, Target
from game.render.repainter import Repainter
from game.render.sound import Speaker
from game.render.theme import Pixel
from game.ui.dimmer import Dimmer
from game.ui.hands import Hands
from game.ui.keyboard import Keymap, key_name
from game.ui.screen import Screen, key_of
from game.ui.sheet import NOWHERE, SMALLEST, Sheet, Spot
from game.ui.tips import Tooltip
from game.ui.toast import Toast

_CHORDS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
_WHEEL_BUTTONS = pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN
"""pygame reports each notch of the wheel twice: as MOUSEWHEEL, and as a click of one of these."""
_SPOILERS = pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED
"""After these the window's surface may have lost what was painted on it."""


class App:
    """A stack of screens on a surface. It needs no window, so tests drive it frame by frame."""

    def __init__(self, surface: pygame.Surface, settings: Settings) -> None:
        self.surface, self.settings = surface, settings
        self.screens: list[Screen] = []
        self.density = 1.0
        """Pixels to each of the desktop's points: 2 on a Retina display."""
        self.hands, self._keymap = Hands(), Keymap()
        self._composing = False
        self.sheet = Sheet(surface, 1, self.pointer)
        self._toast, self._tooltip = Toast(), Tooltip()
        self._speaker, self._dimmer = Speaker(), Dimmer()
        self._everywhere = {
            pygame.K_F1: self._look_up,
            pygame.K_F10: self._toggle_sound,
            pygame.K_F11: self._toggle_fullscreen,
        }
        self._match: Match | None = None
        """The game to save after an error, even one in opening or closing its screen."""
        self._waiting: deque[pygame.Event] = deque()
        self._drawn: Screen | None = None
        """The screen whose spots are on the sheet, unless a deed has put them out of date."""
        self._repainter, self._spell = Repainter(), object()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def pointer(self) -> Pixel:
        return self.hands.pointer

    @property
    def scale(self) -> float:
        most = min(self.surface.width / SMALLEST[0], self.surface.height / SMALLEST[1])
        return min(max(self.density, most * 0.8) * self.settings.ui_scale, most)

    @property
    def notice(self) -> str:
        """What the toast says, if it is showing."""
        return self._toast.words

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

    # The title and the game lead to each other, so neither imports the other: both come here.

    def title(self) -> None:
        from game.ui.menus.title import TitleScreen

        self.quit()  # first, so that the title finds whatever is saved on leaving
        self._match = None
        self.push(TitleScreen(self))

    def play(self, match: Match) -> None:
        from game.ui.coach import CoachScreen
        from game.ui.play import PlayScreen

        self._match = match
        coached = match.setup.scenario.id == FIRST_HUNT
        self.show((CoachScreen if coached else PlayScreen)(self, match))

    def sandbox(self, scene: Scene | None = None) -> None:
        """Opens Range & Sight over what is showing: on a scene, or where the player left off."""
        from game.ui.sandbox import SandboxScreen

        self.push(SandboxScreen(self, scene))

    def replay(self, save: Save) -> None:
        """Opens the replay viewer over what is showing."""
        from game.ui.replay import ReplayScreen

        self.push(ReplayScreen(self, save))

    def rules(self, rule: str | None = None) -> None:
        """Opens the rulebook over what is showing, at a rule's id. If it is open, closes it."""
        from game.ui.rulebook import RulebookScreen

        if isinstance(self.screen, RulebookScreen):
            self.leave()
        else:
            for screen in self.screens:  # It will not see the release of keys that are held.
                screen.handle(pygame.Event(pygame.WINDOWFOCUSLOST))
            self.push(RulebookScreen(self, rule))

    def leave(self) -> None:
        """Goes back to the screen below, or to the title if there is none."""
        self.pop()
        if not self.screens:
            self.title()

    def notify(self, words: str) -> None:
        """Tells the player something for a few seconds, over whichever screen is showing."""
        self._toast.say(words)

    def remember_settings(self) -> None:
        if warning := save_settings(self.settings):
            self.notify(warning)

    def guarded_frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """A frame for players. Tests call `frame`, which lets an internal error out."""
        try:
            self.frame(events, seconds)
        except Exception as error:
            self.recover(error)

    def recover(self, error: Exception) -> None:
        """Saves the game, writes a report, and leaves every screen for one that says so."""
        from game.ui.menus.crash import CrashScreen

        while self.screens:
            with suppress(Exception):  # The first error is the one to report.
                self.pop()
        self._waiting.clear()
        self.push(CrashScreen(self, report_error(error, self._match, sys.argv[1:]), self._match))
        self._draw(0)

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Input that follows a deed or a change of screen waits until the result is drawn."""
        self._toast.update(seconds)
        self._waiting.extend(self._keymap.translate(events))
        if any(event.type in _SPOILERS for event in self._waiting):
            self._repainter.forget()
        while self._waiting and self.screens and self._drawn is self.screen:
            try:
                self._dispatch(self._waiting.popleft())
            except BadInputError as error:
                self.notify(str(error))
        if self.screens:
            self.hands.scroll_for_ring(self.screen)
            self.screen.update(seconds)
        if self.screens:
            volume = self.settings.sound * self.settings.volume
            self._speaker.play(self.screen.take_noises(), volume, seconds)
            self._draw(seconds)
            self.screen.work_ahead()

    def _draw(self, seconds: float) -> None:
        frame = DisplayList(self.surface.size)
        if self.screen.floats:
            self._draw_below(frame)
        else:
            self._dimmer.forget()
        self.sheet, self._drawn = Sheet(frame, self.scale, self.pointer), self.screen
        self.sheet.open_rule, self.sheet.spell = self.rules, self._spell
        self.screen.draw(self.sheet)
        self.hands.follow_ring(self.screen, self.sheet)
        if self.hands.ring_on(self.screen).notches:
            self._drawn = None
        self._toast.draw(self.sheet)
        self._tooltip.draw(self.sheet, seconds)
        self._repainter.show(frame, self.surface)

    def _draw_below(self, frame: DisplayList) -> None:
        """The highest screen that does not float."""
        below = next((screen for screen in reversed(self.screens) if not screen.floats), None)

        def paint(surface: Target) -> None:
            if below:
                below.draw(Sheet(surface, self.scale, NOWHERE))

        self._dimmer.draw(frame, (below, frame.size, astuple(self.settings)), paint)

    def _dispatch(self, event: pygame.Event) -> None:
        self.hands.hear(event)
        if event.type != pygame.MOUSEMOTION:
            self._spell = object()
        key = event.key if event.type == pygame.KEYDOWN else None
        if key or event.type == pygame.MOUSEBUTTONDOWN:
            self._tooltip.hide()
        if not self._is_ignored(event):
            self._route(event, key)

    def _is_ignored(self, event: pygame.Event) -> bool:
        """The wheel's clicks, and keys that an input method is using to put a word together."""
        if event.type == pygame.TEXTEDITING:
            self._composing = bool(event.text)
        elif event.type in (pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN) or not self.sheet.text_input:
            self._composing = False
        if event.type == pygame.KEYDOWN:
            return self._composing
        return getattr(event, "button", None) in _WHEEL_BUTTONS

    def _route(self, event: pygame.Event, key: int | None) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif key in self._everywhere:
            self._everywhere[key]()
        elif self.sheet.typing and self.sheet.typing(event):
            if key == pygame.K_TAB and self.hands.ring_on(self.screen).spot:
                self._move_ring(event)  # It has left a field, and goes on to the next control.
        elif key and not event.mod & _CHORDS and self._move_ring(event):
            pass
        elif spot := self._spot_for(event):
            self._press(spot)
        else:
            self.screen.handle(event)
            if key and event.mod & _CHORDS:
                self._drawn = None  # A chord, such as Undo, is a deed with no spot.

    def _look_up(self) -> None:
        under = self.sheet.spot_at(self.pointer)
        self.rules(under.tip.rule if under and under.tip else self.screen.rule_pointed_at())

    def _toggle_fullscreen(self) -> None:
        self.settings.fullscreen = not self.settings.fullscreen

    def _toggle_sound(self) -> None:
        self.settings.sound = not self.settings.sound
        muted = f"Sound is off. {key_name(pygame.K_F10)} turns it on."
        self.notify("Sound is on." if self.settings.sound else muted)
        self.remember_settings()

    def _move_ring(self, press: pygame.Event) -> bool:
        if moved := self.hands.move_ring(self.screen, self.sheet, press):
            self._drawn = None
        return moved

    def _spot_for(self, event: pygame.Event) -> Spot | None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self.sheet.spot_at(event.pos)
        if event.type == pygame.KEYDOWN and not event.mod & _CHORDS:
            key = key_of(event)
            if key == pygame.K_RETURN and (ringed := self.hands.ring_on(self.screen).spot):
                return ringed
            return next((spot for spot in reversed(self.sheet.spots) if spot.key == key), None)
        return None

    def _press(self, spot: Spot) -> None:
        if spot.deed:
            self._drawn = None
            self.screen.note_press()
            if spot.key and self._waiting and self._waiting[0].type == pygame.TEXTINPUT:
                self._waiting.popleft()  # The key's letter is not for a field that it opens.
            spot.deed()
        elif spot.disabled and spot.tip:
            self.notify(spot.tip.text)
