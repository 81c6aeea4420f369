"""The tools that measure: pinned rulers, and sight along a move."""

from collections import defaultdict
from math import inf

from pygame import Rect

from game.geometry import Circle, Path, Point, Span, length, part_of
from game.host.drafts import cast
from game.model.terms import ModelId
from game.model.verdicts import Verdict
from game.records.phrases import count, listed
from game.render import theme
from game.rules.exposure import Exposure, exposure
from game.rules.movement.paths import mover, path_objection
from game.ui import phrases
from game.ui.forecast import Forecast
from game.ui.pen import Pen
from game.ui.ruler import draw_measurement
from game.ui.sandbox.answer import verdict_on
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import tidy
from game.ui.sandbox.tools import Tool
from game.ui.sheet import Sheet, columns
from game.ui.viewer import Pointer

_HIDDEN, _SEEN, _IN_RANGE = theme.INK, theme.GOOD, theme.DANGER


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
        last, every = _foot(rect)
        sheet.button(last, "Unpin the last", self.pinned.pop if self.pinned else None, size=14)
        sheet.button(every, "Unpin all", self.pinned.clear if self.pinned else None, size=14)

    def _draw_one(self, pen: Pen, ends: list[Pointer], number: int) -> None:
        if all(self.bench.standing(end.model.id) for end in ends if end.model):
            draw_measurement(pen, self.bench.table, ends, ("ruler", number))


class Watch(Tool):
    """The question's target makes the move, and its viewer watches."""

    name, key, panel_height = "Watch a move", ord("w"), 200

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._courses: defaultdict[ModelId, list[Point]] = defaultdict(list)

    @property
    def waypoints(self) -> list[Point]:
        """Each Model has its own."""
        pair = self.bench.pair
        return self._courses[pair[1].id] if pair else []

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
        if not (verdict := verdict_on(self.bench)) or not (path := self.path):
            return
        runner, exposed = verdict.target, self._exposure(verdict)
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
        path, verdict = self.path, verdict_on(self.bench)
        note = phrases.inches(length(path)) if path else ""
        panel = Forecast(
            sheet, rect, f"{verdict.target.name} moves" if verdict else self.name, note
        )
        if verdict and path:
            self._report(panel, verdict)
        else:
            panel.say("Draw a path, to learn which stretches of it are seen, and which in range.")
        last, every = _foot(rect)
        sheet.button(last, "Take back a leg", self.take_back if path else None, size=14)
        sheet.button(every, "Clear the path", self.waypoints.clear if path else None, size=14)

    def _exposure(self, verdict: Verdict) -> Exposure:
        return self.bench.ask(exposure, verdict.target, self.path, verdict.viewer, verdict.reach)

    def _report(self, panel: Forecast, verdict: Verdict) -> None:
        watcher, runner, exposed = verdict.viewer, verdict.target, self._exposure(verdict)
        if exposed.seen:
            panel.say(f"{watcher.name} sees it {_stretches(exposed.seen)}.", _SEEN)
        else:
            panel.say(f"{watcher.name} never sees it.")
        if exposed.seen_in_range:
            panel.say(f"Seen and in range {_stretches(exposed.seen_in_range)}.", _IN_RANGE)
        elif exposed.seen and verdict.reach:
            panel.say("It is never both seen and in range.")
        if objection := self.bench.ask(path_objection, runner, self.path, inf):
            panel.say(f"Not a legal move: {objection}", theme.INK_DIM)
        else:
            cost = mover(self.bench.table, runner).price(self.path)
            panel.say(f"The move costs {phrases.inches(cost)}.", theme.INK_DIM)


def _stretches(spans: list[Span]) -> str:
    told = [f"from {start:.2f}” to {end:.2f}”" for start, end in spans[:3]]
    return listed([*told, f"in {count(len(spans) - 3, 'more place')}"] if spans[3:] else told)


def _foot(panel: Rect) -> list[Rect]:
    return columns(Rect(panel.x + 12, panel.bottom - 42, panel.width - 24, 30), 2)
