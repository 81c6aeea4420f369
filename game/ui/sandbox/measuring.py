"""The tool that measures, and the rulers that it pins."""

from pygame import Rect

from game.ui.forecast import Forecast
from game.ui.pen import Pen
from game.ui.ruler import draw_measurement
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import tidy
from game.ui.sandbox.tools import Tool, foot_of
from game.ui.sheet import Sheet, Tip
from game.ui.viewer import Pointer


class Rulers(Tool):
    name, key, panel_height = "Ruler", ord("q"), 124

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.pinned: list[list[Pointer]] = []
        self._ends: list[Pointer] = []

    @property
    def hint(self) -> str:
        if self._ends:
            return "Click to pin the far end. Shift-click adds a waypoint."
        return "Click a base or a point to measure from."

    def click(self, pointer: Pointer, shift: bool) -> None:
        self._ends.append(pointer._replace(at=tidy(pointer.at)))
        if len(self._ends) > 1 and not shift:
            self.finish()

    def finish(self) -> None:
        if len(self._ends) > 1:
            self.pinned.append(self._ends)
        self._ends = []

    def take_back(self) -> bool:
        return bool(self._ends and self._ends.pop())

    def put_down(self) -> None:
        self._ends = []

    def draw_kept(self, pen: Pen) -> None:
        for number, ends in enumerate(self.pinned):
            self._draw_one(pen, ends, number)

    def draw(self, pen: Pen, pointer: Pointer | None) -> None:
        self._draw_one(pen, [*self._ends, pointer] if pointer else self._ends, len(self.pinned))

    def draw_panel(self, sheet: Sheet, rect: Rect) -> None:
        panel = Forecast(sheet, rect, "Ruler", f"{len(self.pinned)} pinned")
        panel.say(
            "A base is measured from its rim. A pinned ruler follows the bases that it joins."
        )
        last, every = foot_of(rect)
        pinned = self.pinned
        why_not = None if pinned else Tip("Ruler", "None is pinned. Click two places to pin one.")
        sheet.button(last, "Unpin the last", pinned.pop if pinned else None, tip=why_not, size=14)
        sheet.button(every, "Unpin all", pinned.clear if pinned else None, tip=why_not, size=14)

    def _draw_one(self, pen: Pen, ends: list[Pointer], number: int) -> None:
        if all(self.bench.standing(end.model.id) for end in ends if end.model):
            draw_measurement(pen, self.bench.table, ends, ("ruler", number))
