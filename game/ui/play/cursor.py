"""The cursor: the keyboard's pointer on the table, which is steered in inches."""

from collections.abc import Callable, Sequence
from math import dist

import pygame
from pygame import Rect, Vector2

from game.geometry import Point
from game.model.table import Table
from game.render import strokes, theme
from game.ui.hands import Hands
from game.ui.keyboard import CONTROL
from game.ui.play import legend
from game.ui.play.layers import Layer
from game.ui.play.legend import draw_legend
from game.ui.play.stops import Stop
from game.ui.screen import ARROWS, key_of
from game.ui.sheet import NOWHERE, Sheet
from game.ui.viewer import Pointer, Viewer

_JUMPS = {pygame.K_PERIOD: 1, pygame.K_PAGEDOWN: 1, pygame.K_COMMA: -1, pygame.K_PAGEUP: -1}
_TAP, _FINE = 0.25, 0.2
"""The inches that a tap goes, and the share of any step that is left with Ctrl or Cmd."""
_PAUSE, _RUN_UP = 0.15, 1.0
"""Seconds for which a key is held before the cursor sets off, and until it is at full speed."""
_SLOWEST, _VIEWS_A_SECOND = 4.0, 0.8
_MARGIN = 0.2
"""The share of the view that the camera keeps between the cursor and the edge."""


class Cursor(Layer):
    """Once called up it shows at each new question, until the mouse moves."""

    def __init__(self, viewer: Viewer, hands: Hands, stops: Callable[[], Sequence[Stop]]) -> None:
        self._viewer, self._hands, self._stops = viewer, hands, stops
        self.wanted = False
        self.has_enter = True
        """No button is using that key."""
        self._place: Stop | None = None
        self._home: Point | None = None
        self._question: object = None
        self._visit: int | None = None
        """Which of the stops it is on, counting its home as the first."""
        self._round: list[Stop] = []
        self._held: set[int] = set()
        self._seconds_held = 0.0

    @property
    def at(self) -> Point | None:
        """None unless it is showing. It gives way to the focus ring."""
        shows = self.wanted and self._hands.pointer == NOWHERE
        return self._place.at if self._place and shows else None

    def attend(self, question: object, home: Point | None) -> None:
        """Goes to where a new question starts. With nowhere to start, it hides until steered."""
        if (question, home) != (self._question, self._home):
            self._question, self._home, self._visit = question, home, None
            self._place = Stop(home, "") if home else None
            self.let_go()
            self._keep_in_view()

    def pointer(self, table: Table) -> Pointer | None:
        if not (self._place and (at := self.at)):
            return None
        if token := self._place.token:
            return Pointer(at, None, token, self._viewer.slack)
        model = next((each for each in table.standing if dist(each.at, at) < each.radius), None)
        token = next((each for each in table.tokens if dist(each.at, at) < each.base.radius), None)
        return Pointer(at, model, token, self._viewer.slack)

    def calls(self, event: pygame.Event) -> bool:
        """Whether it is a key of the cursor's. For a player who is clicking, the arrows pan."""
        return key_of(event) in _JUMPS or (event.key in ARROWS and not self._hands.clicking)

    def press(self, event: pygame.Event) -> None:
        """A key that `calls` it."""
        self.wanted = True
        self._hands.leave_the_mouse()
        if event.key in ARROWS:
            self._seconds_held *= bool(self._held)
            self._held.add(event.key)
            self._slide(Vector2(ARROWS[event.key]) * _TAP, event.mod)
        else:
            self._jump(_JUMPS[key_of(event)])

    def hear(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.let_go()
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.wanted = False
            self.attend(None, None)

    def let_go(self) -> None:
        self._held.clear()

    def steer(self, seconds: float) -> None:
        """Once a frame, for the keys that are held."""
        way = sum((Vector2(ARROWS[key]) for key in self._held), Vector2())
        self._seconds_held += seconds
        if way and self._seconds_held > _PAUSE:
            fastest = max(_SLOWEST, _VIEWS_A_SECOND * self._inches_in_view)
            share = min((self._seconds_held - _PAUSE) / _RUN_UP, 1) ** 2
            inches = (_SLOWEST + (fastest - _SLOWEST) * share) * seconds
            self._slide(way.normalize() * inches, pygame.key.get_mods())

    def draw_panels(self, sheet: Sheet, view: Rect) -> Sequence[Rect]:
        if (at := self.at) and self._viewer.camera.shows(at, -_TAP):
            _draw_sights(sheet, Vector2(self._viewer.camera.to_screen(at)))
        if self._hands.ringed:
            return [draw_legend(sheet, view, legend.RINGED)]
        if self._place and at:
            keys = legend.CLICKING if self.has_enter else legend.LOOKING
            return [draw_legend(sheet, view, keys, self._place.name)]
        unmet = self._hands.keying and not self.wanted
        return [draw_legend(sheet, view, legend.CALLING)] if unmet else ()

    @property
    def _inches_in_view(self) -> float:
        view = self._viewer.destination
        return view.viewport.height / view.scale

    def _slide(self, inches: Vector2, mods: int) -> None:
        camera = self._viewer.camera
        start = self._place.at if self._place else camera.centre
        x, y = start + inches * (_FINE if mods & CONTROL else 1)
        width, height = camera.table_size
        inside = min(max(x, _TAP), width - _TAP), min(max(y, _TAP), height - _TAP)
        self._place = Stop(inside, "")
        self._visit = None
        self._keep_in_view()

    def _jump(self, step: int) -> None:
        """The stops are found once for each time round, so that their order holds."""
        if not self._visit:
            stops = [each for each in self._stops() if each.token or each.at != self._home]
            self._round = [Stop(self._home or self._viewer.camera.centre, ""), *stops]
        self._visit = ((self._visit or 0) + step) % len(self._round)
        self._place = self._round[self._visit]
        self._keep_in_view(self._round[0].at)

    def _keep_in_view(self, *also: Point) -> None:
        if at := self.at:
            self._viewer.reveal([*also, at], _MARGIN * self._inches_in_view)


def _draw_sights(sheet: Sheet, centre: Vector2) -> None:
    """Four strokes that leave the middle clear."""
    for way in map(Vector2, ARROWS.values()):
        inner, outer = (centre + way * sheet.px(each) for each in (6, 15))
        ends = (inner.x, inner.y), (outer.x, outer.y)
        strokes.line(sheet.surface, *ends, theme.WHITE, 2.2 * sheet.scale, edged=True)
