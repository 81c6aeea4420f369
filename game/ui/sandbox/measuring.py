"""The tools that measure: pinned rulers, and sight along a move."""

from math import inf

from pygame import Rect

from game.geometry import Circle, Path, Point, Span, length, part_of
from game.host.drafts import cast
from game.records.phrases import count, listed
from game.render import theme
from game.rules.exposure import exposure
from game.rules.movement.paths import mover, path_objection
from game.ui import phrases
from game.ui.forecast import Forecast
from game.ui.pen import Pen
from game.ui.ruler import draw_measurement
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import tidy
from game.ui.sandbox.tools import Tool
from game.ui.sheet import Sheet, columns
from game.ui.viewer import Pointer

_HIDDEN, _SEEN, _IN_RANGE = theme.INK, theme.GOLD, theme.DANGER


class Rulers(Tool):
    name, key = "Ruler", ord("q")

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
        last, every = _foot(rect)
        sheet.button(last, "Unpin the last", self.pinned.pop if self.pinned else None, size=14)
        sheet.button(every, "Unpin all", self.pinned.clear if self.pinned else None, size=14)

    def _draw_one(self, pen: Pen, ends: list[Pointer], number: int) -> None:
        if all(self.bench.standing(end.model.id) for end in ends if end.model):
            draw_measurement(pen, self.bench.table, ends, ("ruler", number))


class Watch(Tool):
    """The question's target makes the move, and its viewer watches."""

    name, key = "Watch a move", ord("w")

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.waypoints: list[Point] = []

    @property
    def hint(self) -> str:
        if pair := self.bench.pair:
            return f"Click out a path for {pair[1].name}. Click another Model to have it watch."
        return "Click the Model that watches, then the one that moves."

    @property
    def path(self) -> Path:
        pair = self.bench.pair
        return (pair[1].at, *self.waypoints) if pair and self.waypoints else ()

    def click(self, pointer: Pointer, shift: bool) -> None:
        bench, pair, model = self.bench, self.bench.pair, pointer.model
        if model and not pair:
            bench.click(model)
        elif model and pair and model.id != pair[1].id:
            bench.draft.revise(cast.looking(bench.scene, model.id, pair[1].id))
        elif pair and not model:
            self.waypoints.append(bench.on_table(tidy(pointer.at)))

    def finish(self) -> None:
        self.spent = True

    def take_back(self) -> bool:
        return bool(self.waypoints and self.waypoints.pop())

    def draw_kept(self, pen: Pen) -> None:
        if not (pair := self.bench.pair) or not (path := self.path):
            return
        watcher, runner = pair
        exposed = self.bench.ask(exposure, runner, path, watcher, self.bench.range)
        pen.path(path, _HIDDEN, 1.5, dashed=True)
        for spans, colour, width in (
            (exposed.seen, _SEEN, 3),
            (exposed.seen_in_range, _IN_RANGE, 6),
        ):
            for span in spans:
                pen.path(part_of(path, *span), colour, width)
        for span in exposed.seen[:3]:
            first_seen = Circle(part_of(path, *span)[0], runner.radius)
            if span[0] > 0:
                pen.ring(first_seen, _SEEN, 1.5)
                pen.label(f"Seen after {phrases.inches(span[0])}", first_seen, _SEEN)
        pen.stage.draw_ghost(pen.surface, self.bench.table, runner, path[-1])

    def draw(self, pen: Pen, pointer: Pointer | None) -> None:
        if (pair := self.bench.pair) and pointer and not pointer.model:
            last = (self.path or (pair[1].at,))[-1]
            pen.path((last, pointer.at), theme.INK_DIM, 1, dashed=True)
            pen.ring(Circle(pointer.at, pair[1].radius), theme.INK_DIM, 1.5, dashed=True)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> None:
        path, pair = self.path, self.bench.pair
        note = phrases.inches(length(path)) if path else ""
        panel = Forecast(sheet, rect, f"{pair[1].name} moves" if pair else self.name, note)
        if pair and path:
            self._report(panel, path)
        else:
            panel.say("Draw a path, to learn which stretches of it are seen, and which in range.")
        last, every = _foot(rect)
        sheet.button(last, "Take back a leg", self.take_back if path else None, size=14)
        sheet.button(every, "Clear the path", self.waypoints.clear if path else None, size=14)

    def _report(self, panel: Forecast, path: Path) -> None:
        assert self.bench.pair
        (watcher, runner), inches, table = self.bench.pair, self.bench.range, self.bench.table
        exposed = self.bench.ask(exposure, runner, path, watcher, inches)
        if not exposed.seen:
            panel.say(f"{watcher.name} never sees it.")
        else:
            panel.say(f"{watcher.name} sees it {_stretches(exposed.seen)}.", _SEEN)
        if exposed.seen_in_range:
            panel.say(f"Seen within {inches:g}” {_stretches(exposed.seen_in_range)}.", _IN_RANGE)
        elif exposed.seen and inches is not None:
            panel.say(f"It is never seen within {inches:g}”.")
        objection = self.bench.ask(path_objection, runner, path, inf)
        cost = f"The move costs {phrases.inches(mover(table, runner).price(path))}."
        panel.say(f"Not a legal move: {objection}" if objection else cost, theme.INK_DIM)


def _stretches(spans: list[Span]) -> str:
    told = [f"from {start:.2f}” to {end:.2f}”" for start, end in spans[:3]]
    return listed([*told, f"in {count(len(spans) - 3, 'more place')}"] if spans[3:] else told)


def _foot(panel: Rect) -> list[Rect]:
    return columns(Rect(panel.x + 12, panel.bottom - 42, panel.width - 24, 30), 2)
