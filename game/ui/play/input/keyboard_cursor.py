"""The keyboard cursor, for playing on the table without a mouse, and its key legend."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import dist

import pygame
from pygame import Rect, Vector2

from game.geometry import Point
from game.model.table_state import Table
from game.render import strokes, theme
from game.ui.keyboard import ARROWS, CONTROL, key_name
from game.ui.play.input.cursor_stops import CursorStop
from game.ui.play.input.table_clicks import ClickRouter
from game.ui.play.interaction import Interaction
from game.ui.play.prompts.base import Prompt
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.camera_input import CameraController, TablePointer
from game.ui.widgets.context import NO_POINTER, Callback, UiContext
from game.ui.widgets.focus import InputState

KeyLegend = Sequence[tuple[tuple[str, ...], str]]
"""Each is some keys, and what they do."""

_FOCUS_KEY = (key_name(pygame.K_F8),), "buttons"
INTRO_LEGEND: KeyLegend = ((("Arrows",), "steer a cursor"), ((",", "."), "jump it"), _FOCUS_KEY)
MOVE_LEGEND: KeyLegend = ((("Arrows",), "steer"), ((",", "."), "jump"), _FOCUS_KEY)
CLICK_LEGEND: KeyLegend = ((("Enter",), "click"), (("Backspace",), "right click"), *MOVE_LEGEND)
FOCUS_LEGEND: KeyLegend = (
    (("Enter",), "press"),
    (("Tab", "Arrows"), "move"),
    (("Esc",), "back to the table"),
)

_LEGEND_HEIGHT, _KEYCAP_HEIGHT, _FONT_SIZE, _GAP = 28, 20, 13, 10
LEGEND_SPACE = _LEGEND_HEIGHT + 8
"""What other panels leave for the legend at the foot of the view."""


def draw_legend(ui: UiContext, view: Rect, keys: KeyLegend, place: str = "") -> Rect:
    """Draws the key legend, after the name of the cursor's `place`. Returns its rectangle."""
    parts = [(place, False)] if place else []
    for caps, meaning in keys:
        parts += [*((each, True) for each in caps), (meaning, False)]
    widths = [ui.width_of(words, _FONT_SIZE, is_cap) + _GAP + 4 * is_cap for words, is_cap in parts]
    plate = Rect(0, 0, sum(widths) + _GAP, _LEGEND_HEIGHT)
    plate.bottomright = view.right - 8, view.bottom - 4
    strokes.panel(ui.surface, ui.pixels(plate), theme.PLATE, radius=ui.px(8), alpha=225)
    left = plate.left + _GAP
    for (words, is_cap), width in zip(parts, widths, strict=True):
        if is_cap:
            cap = Rect(left, plate.centery - _KEYCAP_HEIGHT // 2, width - 4, _KEYCAP_HEIGHT)
            strokes.panel(ui.surface, ui.pixels(cap), theme.PANEL_RAISED, radius=ui.px(4))
            ui.write(words, cap.center, _FONT_SIZE, bold=True, anchor="center")
        else:
            ink = theme.GOLD if words == place else theme.INK_DIM
            ui.write(words, (left, plate.centery), _FONT_SIZE, ink, anchor="midleft")
        left += width
    return plate


_JUMP_KEYS = {pygame.K_PERIOD: 1, pygame.K_PAGEDOWN: 1, pygame.K_COMMA: -1, pygame.K_PAGEUP: -1}
_TAP, _FINE = 0.25, 0.2
"""The inches that a tap goes, and the share of any step that is left with Ctrl or Cmd."""
_REPEAT_DELAY, _ACCELERATION_SECONDS = 0.15, 1.0
"""Seconds for which a key is held before the cursor sets off, and until it is at full speed."""
_SLOWEST, _VIEWS_A_SECOND = 4.0, 0.8
_MARGIN = 0.2
"""The share of the view that the camera keeps between the cursor and the edge."""


class KeyboardCursor(ScreenLayer):
    """The keyboard's pointer, in inches. It shows at each prompt until the mouse moves."""

    def __init__(
        self,
        camera_input: CameraController,
        input_state: InputState,
        stops: Callable[[], Sequence[CursorStop]],
    ) -> None:
        self._camera_input, self._input_state, self._stops = camera_input, input_state, stops
        self.active = False
        self.has_enter = True
        """Whether Enter is free: no button is using it."""
        self._place: CursorStop | None = None
        self._home: Point | None = None
        self._question: object = None
        self._stop_index: int | None = None
        """Which of the stops it is on, counting its home as the first."""
        self._cycle: list[CursorStop] = []
        self._held: set[int] = set()
        self._seconds_held = 0.0

    @property
    def at(self) -> Point | None:
        """The cursor's position, or None while hidden. The focus ring hides it."""
        shows = self.active and self._input_state.pointer == NO_POINTER
        return self._place.at if self._place and shows else None

    def start_at(self, question: object, home: Point | None) -> None:
        """Goes to where a new question starts. With nowhere to start, it hides until steered."""
        if (question, home) != (self._question, self._home):
            self._question, self._home, self._stop_index = question, home, None
            self._place = CursorStop(home, "") if home else None
            self.release_keys()
            self._keep_in_view()

    def pointer(self, table: Table) -> TablePointer | None:
        if not (self._place and (at := self.at)):
            return None
        if token := self._place.token:
            return TablePointer(at, None, token, self._camera_input.snap_distance)
        model = next((each for each in table.standing if dist(each.at, at) < each.radius), None)
        token = next((each for each in table.tokens if dist(each.at, at) < each.base.radius), None)
        return TablePointer(at, model, token, self._camera_input.snap_distance)

    def is_cursor_key(self, event: pygame.Event) -> bool:
        """Whether a key moves the cursor. For a player who is clicking, the arrows pan."""
        return event.key in _JUMP_KEYS or (
            event.key in ARROWS and not self._input_state.using_mouse
        )

    def press(self, event: pygame.Event) -> None:
        """Handles a key for which `is_cursor_key` holds."""
        self.active = True
        self._input_state.switch_to_keyboard()
        if event.key in ARROWS:
            self._seconds_held *= bool(self._held)
            self._held.add(event.key)
            self._slide(Vector2(ARROWS[event.key]) * _TAP, event.mod)
        else:
            self._jump(_JUMP_KEYS[event.key])

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.release_keys()
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.active = False
            self.start_at(None, None)

    def release_keys(self) -> None:
        self._held.clear()

    def move_by_held_keys(self, seconds: float) -> None:
        """Moves the cursor by the keys that are held. Call once a frame."""
        direction = sum((Vector2(ARROWS[key]) for key in self._held), Vector2())
        self._seconds_held += seconds
        if direction and self._seconds_held > _REPEAT_DELAY:
            fastest = max(_SLOWEST, _VIEWS_A_SECOND * self._inches_in_view)
            share = min((self._seconds_held - _REPEAT_DELAY) / _ACCELERATION_SECONDS, 1) ** 2
            inches = (_SLOWEST + (fastest - _SLOWEST) * share) * seconds
            self._slide(direction.normalize() * inches, pygame.key.get_mods())

    def draw_panels(self, ui: UiContext, view: Rect) -> Sequence[Rect]:
        if (at := self.at) and self._camera_input.camera.shows(at, -_TAP):
            _draw_crosshair(ui, Vector2(self._camera_input.camera.to_screen(at)))
        if self._input_state.pointer_from_focus:
            return [draw_legend(ui, view, FOCUS_LEGEND)]
        if self._place and at:
            keys = CLICK_LEGEND if self.has_enter else MOVE_LEGEND
            return [draw_legend(ui, view, keys, self._place.name)]
        offers_cursor = self._input_state.using_keyboard and not self.active
        return [draw_legend(ui, view, INTRO_LEGEND)] if offers_cursor else ()

    @property
    def _inches_in_view(self) -> float:
        view = self._camera_input.destination
        return view.viewport.height / view.scale

    def _slide(self, inches: Vector2, mods: int) -> None:
        camera = self._camera_input.camera
        start = self._place.at if self._place else camera.centre
        x, y = start + inches * (_FINE if mods & CONTROL else 1)
        width, height = camera.table_size
        inside = min(max(x, _TAP), width - _TAP), min(max(y, _TAP), height - _TAP)
        self._place = CursorStop(inside, "")
        self._stop_index = None
        self._keep_in_view()

    def _jump(self, step: int) -> None:
        """Jumps to another stop. The stops are found once a cycle, so that their order holds."""
        if not self._stop_index:
            stops = [each for each in self._stops() if each.token or each.at != self._home]
            self._cycle = [CursorStop(self._home or self._camera_input.camera.centre, ""), *stops]
        self._stop_index = ((self._stop_index or 0) + step) % len(self._cycle)
        self._place = self._cycle[self._stop_index]
        self._keep_in_view(self._cycle[0].at)

    def _keep_in_view(self, *also: Point) -> None:
        if at := self.at:
            self._camera_input.reveal([*also, at], _MARGIN * self._inches_in_view)


def _draw_crosshair(ui: UiContext, centre: Vector2) -> None:
    """Draws four strokes that leave the middle clear."""
    for direction in map(Vector2, ARROWS.values()):
        inner, outer = (centre + direction * ui.px(each) for each in (6, 15))
        ends = (inner.x, inner.y), (outer.x, outer.y)
        strokes.line(ui.surface, *ends, theme.WHITE, 2.2 * ui.scale, edged=True)


_CLICK_KEYS = {pygame.K_RETURN: pygame.BUTTON_LEFT, pygame.K_BACKSPACE: pygame.BUTTON_RIGHT}


@dataclass(eq=False)
class CursorInput:
    """Moves the keyboard cursor to each prompt, and clicks with it."""

    _cursor: KeyboardCursor
    _state: Interaction
    _clicks: ClickRouter
    _hide_focus: Callback
    _last_step: Prompt | None = None

    def press(self, event: pygame.Event, table: Table) -> bool:
        """Returns whether a key moved the cursor, or clicked with it."""
        if self._cursor.is_cursor_key(event):
            self._sync_cursor()
            self._cursor.press(event)
            return True
        button, pointer = _CLICK_KEYS.get(event.key), self._cursor.pointer(table)
        if button and pointer:
            self._clicks.press(pointer, button, bool(event.mod & pygame.KMOD_SHIFT))
        return bool(button and pointer)

    def update(self, seconds: float, ui: UiContext) -> None:
        """Updates the cursor. A new step starts on the table, so the focus ring is hidden."""
        state, cursor = self._state, self._cursor
        if state.step is not self._last_step:
            self._last_step = state.step
            self._hide_focus()
        if cursor.active:
            self._sync_cursor()
            cursor.move_by_held_keys(seconds)
            cursor.has_enter = all(each.key != pygame.K_RETURN for each in ui.regions)
        if state.prompt:
            state.prompt.keyboard_driven = cursor.at is not None

    def _sync_cursor(self) -> None:
        state, step = self._state, self._state.step
        home = step.cursor_start() if step else None
        self._cursor.start_at((step, state.ruler, state.selected), home)
