"""The column of tools and overlays, and which of each is in use."""

from functools import partial

import pygame
from pygame import Rect

from game.render import theme
from game.ui.keyboard import CONTROL_NAME, key_name
from game.ui.pen import Pen
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.measuring import Rulers
from game.ui.sandbox.overlays import OVERLAYS, Overlay
from game.ui.sandbox.placing import AddModel, AddTerrain
from game.ui.sandbox.tools import Hand, Tool
from game.ui.sandbox.watching import Watch
from game.ui.sheet import Deed, Look, Sheet, Tip
from game.ui.viewer import Pointer

_PITCH = 36
_LOOKING = (
    ("Wheel", "Zoom"),
    ("Right drag", "Pan"),
    (key_name(pygame.K_HOME), "Fit the table"),
    (CONTROL_NAME, "No snapping"),
)


class Rail:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.overlay: Overlay | None = None
        self.clear()

    def clear(self) -> None:
        """Takes the tools' leavings off the table. A scene with a path opens on watching it."""
        watch = Watch(self._bench)
        self.tools = [*(kind(self._bench) for kind in (Hand, AddModel, AddTerrain, Rulers)), watch]
        self.hand = self.tools[0]
        self.tool: Tool = watch if watch.legs else self.hand

    def take(self, tool: Tool) -> None:
        self.tool.put_down()
        self.tool, tool.spent = tool, False
        self._bench.pick(self._bench.picked)  # which forgets a first click

    def take_back(self) -> None:
        """The tool's last click, or else the tool itself."""
        if not self.tool.take_back():
            self.take(self.hand)

    def update(self) -> None:
        if self.tool.spent:
            self.take(self.hand)

    def draw_tools(self, pen: Pen, pointer: Pointer | None) -> None:
        for tool in self.tools:
            tool.draw_kept(pen)
        self.tool.draw(pen, pointer)

    def draw(self, sheet: Sheet, rect: Rect) -> None:
        sheet.fill(rect, theme.BACKDROP)
        place = Rect(rect.x + 12, rect.y + 4, rect.width - 24, _PITCH - 4)
        for tool in self.tools:
            look = Look.CHOSEN if tool is self.tool else Look.PLAIN
            _draw_button(sheet, place, tool.name, tool.key, partial(self._toggle, tool), look)
            place = place.move(0, _PITCH)
        sheet.write("Show", (place.x, place.y + 12), 15, theme.INK_DIM, title=True)
        for key, overlay in enumerate(OVERLAYS, start=pygame.K_1):
            place = place.move(0, _PITCH)
            look = Look.CHOSEN if overlay is self.overlay else Look.PLAIN
            told = Tip(overlay.name, overlay.meaning, overlay.rule)
            _draw_button(sheet, place, overlay.name, key, partial(self._show, overlay), look, told)
        for row, (keys, meaning) in enumerate(reversed(_LOOKING), start=1):
            y = rect.bottom - 12 - 20 * row
            sheet.write(keys, (place.x, y), 12, theme.INK_DIM, bold=True)
            sheet.write(meaning, (place.right, y), 12, theme.INK_DISABLED, anchor="topright")

    def _toggle(self, tool: Tool) -> None:
        self.take(self.hand if tool is self.tool else tool)

    def _show(self, overlay: Overlay) -> None:
        self.overlay = None if overlay is self.overlay else overlay


def _draw_button(
    sheet: Sheet, place: Rect, name: str, key: int, deed: Deed, look: Look, tip: Tip | None = None
) -> None:
    """Unlike a sheet's own, it keeps its name at the left however short that is."""
    sheet.button(place, name, deed, key=key, note=" ", tip=tip, look=look, size=14)
