"""The application: a stack of screens, and the routing of input to them."""

from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

import pygame
from msgspec.structs import astuple

from game.host.user_data.settings import Settings, save_settings
from game.model.errors import BadInputError
from game.records.units import Unit, set_display_unit
from game.render.display_list import DisplayList, DrawTarget, Repainter
from game.render.last_value_cache import LastValueCache
from game.render.sound import Speaker
from game.render.surface_cache import blurred
from game.render.theme import Pixel
from game.ui.keyboard import Keymap, key_name
from game.ui.navigation import ScreenNavigator
from game.ui.screen import Screen
from game.ui.widgets.context import MIN_LAYOUT_SIZE, NO_POINTER, HitRegion, UiContext
from game.ui.widgets.focus import InputState
from game.ui.widgets.toast import Toast
from game.ui.widgets.tooltips import Tooltip

_DIM = (112, 106, 100)
_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_GUI
_WHEEL_BUTTONS = pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN
"""pygame reports each notch of the wheel twice: as MOUSEWHEEL, and as a click of one of these."""
_REPAINT_EVENTS = pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED, pygame.WINDOWRESTORED
"""After these the window's surface may have lost what was painted on it."""


class BlurredBackdrop:
    """The dark, blurred picture behind a modal screen, cached while its key is the same."""

    def __init__(self) -> None:
        self._cache = LastValueCache[pygame.Surface]()

    def invalidate(self) -> None:
        self._cache = LastValueCache()

    def draw(self, surface: DrawTarget, key: object, paint: Callable[[DrawTarget], object]) -> None:
        def blur() -> pygame.Surface:
            paint(sharp := pygame.Surface(surface.size, depth=32))
            small = pygame.transform.smoothscale(sharp, (480, 270))
            small = blurred(small, 3)
            small.fill(_DIM, special_flags=pygame.BLEND_RGB_MULT)
            return pygame.transform.smoothscale(small, surface.size)

        surface.blit(self._cache.get(key, blur))


class App:
    """A stack of screens on a surface. It needs no window, so tests drive it frame by frame."""

    def __init__(self, surface: pygame.Surface, settings: Settings) -> None:
        self.surface, self.settings = surface, settings
        self._apply_unit()
        self.screens: list[Screen] = []
        self.navigator = ScreenNavigator(self)
        self.last_folder: Path | None = None
        self.own_map: Path | None = None
        self.density = 1.0
        """Pixels to each of the desktop's points: 2 on a Retina display."""
        self.input_state, self._keymap = InputState(), Keymap()
        self._composing = False
        self.ui = UiContext(surface, 1, self.pointer)
        self._toast, self._tooltip = Toast(), Tooltip()
        self._speaker, self._backdrop = Speaker(), BlurredBackdrop()
        self._global_hotkeys = {
            pygame.K_F1: self._open_rule_under_pointer,
            pygame.K_F10: self._toggle_sound,
            pygame.K_F11: self._toggle_fullscreen,
        }
        self._event_queue: deque[pygame.Event] = deque()
        self._drawn: Screen | None = None
        """The screen whose hit regions are in `ui`, unless a callback has made them stale."""
        self._repainter, self._input_version = Repainter(), object()

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    @property
    def pointer(self) -> Pixel:
        return self.input_state.pointer

    @property
    def scale(self) -> float:
        width, height = MIN_LAYOUT_SIZE
        most = min(self.surface.width / width, self.surface.height / height)
        return min(max(self.density, most * 0.8) * self.settings.ui_scale, most)

    @property
    def notice(self) -> str:
        """The toast's text, if it is showing."""
        return self._toast.words

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()

    def show(self, screen: Screen) -> None:
        """Replaces every screen with this one."""
        self.quit()
        self.push(screen)

    def quit(self) -> None:
        while self.screens:
            self.pop()

    def notify(self, words: str) -> None:
        """Shows a toast for a few seconds, over whichever screen is showing."""
        self._toast.show(words)

    def remember_settings(self) -> None:
        if warning := save_settings(self.settings):
            self.notify(warning)

    def guarded_frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Runs a frame, and shows the crash screen on an error, where `frame` would raise."""
        try:
            self.frame(events, seconds)
        except Exception as error:
            self.recover(error)

    def recover(self, error: Exception) -> None:
        """Saves the game, writes a report, and leaves every screen for one that says so."""
        while self.screens:
            with suppress(Exception):  # The first error is the one to report.
                self.pop()
        self._event_queue.clear()
        self.navigator.crash(error)
        self._draw(0)

    def frame(self, events: Iterable[pygame.Event], seconds: float) -> None:
        """Runs one frame. Input after a callback or a change of screen waits for the next draw."""
        self._toast.update(seconds)
        self._event_queue.extend(self._keymap.translate(events))
        if any(event.type in _REPAINT_EVENTS for event in self._event_queue):
            self._repainter.invalidate()
        while self._event_queue and self.screens and self._drawn is self.screen:
            try:
                self._dispatch(self._event_queue.popleft())
            except BadInputError as error:
                self.notify(str(error))
        if self.screens:
            self.input_state.scroll_for_focus(self.screen)
            self.screen.update(seconds)
        if self.screens:
            volume = self.settings.sound * self.settings.volume
            self._speaker.play(self.screen.take_sounds(), volume, seconds)
            self._draw(seconds)
            self.screen.run_idle_work()

    def _apply_unit(self) -> None:
        set_display_unit(Unit.CENTIMETRES if self.settings.centimetres else Unit.INCHES)

    def _draw(self, seconds: float) -> None:
        self._apply_unit()
        frame = DisplayList(self.surface.size)
        if self.screen.modal:
            self._draw_below(frame)
        else:
            self._backdrop.invalidate()
        self.ui, self._drawn = UiContext(frame, self.scale, self.pointer), self.screen
        self.ui.open_rule, self.ui.input_version = self.navigator.rules, self._input_version
        self.ui.seconds = seconds
        self.screen.draw(self.ui)
        self.input_state.follow_focus(self.screen, self.ui)
        if self.input_state.focus_ring(self.screen).scroll_needed:
            self._drawn = None
        if self._toast.words:
            self._toast.draw(self.ui, self.screen.toast_room(self.ui))
        self._tooltip.draw(self.ui)
        self._repainter.show(frame, self.surface)

    def _draw_below(self, frame: DisplayList) -> None:
        """Draws the highest screen that is not modal, as a backdrop."""
        below = next((screen for screen in reversed(self.screens) if not screen.modal), None)

        def paint(surface: DrawTarget) -> None:
            if below:
                below.draw(UiContext(surface, self.scale, NO_POINTER))

        self._backdrop.draw(frame, (below, frame.size, astuple(self.settings)), paint)

    def _dispatch(self, event: pygame.Event) -> None:
        self.input_state.observe(event)
        if event.type != pygame.MOUSEMOTION:
            self._input_version = object()
        key = event.key if event.type == pygame.KEYDOWN else None
        if key or event.type == pygame.MOUSEBUTTONDOWN:
            self._tooltip.hide()
        if not self._is_ignored(event):
            self._route(event, key)

    def _is_ignored(self, event: pygame.Event) -> bool:
        """Whether an event is a wheel's click, or a key that an input method is composing with."""
        if event.type == pygame.TEXTEDITING:
            self._composing = bool(event.text)
        elif event.type in (pygame.TEXTINPUT, pygame.MOUSEBUTTONDOWN) or not self.ui.text_input:
            self._composing = False
        if event.type == pygame.KEYDOWN:
            return self._composing
        return getattr(event, "button", None) in _WHEEL_BUTTONS

    def _route(self, event: pygame.Event, key: int | None) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif key in self._global_hotkeys:
            self._global_hotkeys[key]()
        elif self.ui.input_handler and self.ui.input_handler(event):
            if key == pygame.K_TAB and self.input_state.focus_ring(self.screen).region:
                self._move_focus(event)  # It has left a field, and goes on to the next control.
        elif key and not event.mod & _MODIFIERS and self._move_focus(event):
            pass
        elif region := self._region_for(event):
            self._press(region)
        else:
            self.screen.handle(event)
            if key and event.mod & _MODIFIERS:
                self._drawn = None  # A shortcut, such as Undo, is a callback with no region.

    def _open_rule_under_pointer(self) -> None:
        under = self.ui.region_at(self.pointer)
        rule = under.tip.rule if under and under.tip else self.screen.rule_pointed_at()
        self.navigator.rules(rule)

    def _toggle_fullscreen(self) -> None:
        self.settings.fullscreen = not self.settings.fullscreen

    def _toggle_sound(self) -> None:
        self.settings.sound = not self.settings.sound
        muted = f"Sound is off. {key_name(pygame.K_F10)} turns it on."
        self.notify("Sound is on." if self.settings.sound else muted)
        self.remember_settings()

    def _move_focus(self, press: pygame.Event) -> bool:
        if moved := self.input_state.move_focus(self.screen, self.ui, press):
            self._drawn = None
        return moved

    def _region_for(self, event: pygame.Event) -> HitRegion | None:
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            return self.ui.region_at(event.pos)
        if event.type == pygame.KEYDOWN and not event.mod & _MODIFIERS:
            focused = self.input_state.focus_ring(self.screen).region
            if event.key == pygame.K_RETURN and focused:
                return focused
            return next((each for each in reversed(self.ui.regions) if each.key == event.key), None)
        return None

    def _press(self, region: HitRegion) -> None:
        if region.callback:
            self._drawn = None
            self.screen.before_callback()
            if region.key and self._event_queue and self._event_queue[0].type == pygame.TEXTINPUT:
                self._event_queue.popleft()  # The key's letter is not for a field that it opens.
            region.callback()
        elif region.disabled and region.tip:
            self.notify(region.tip.text)
