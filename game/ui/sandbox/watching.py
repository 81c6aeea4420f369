"""The tool with which a move is drawn. Its waypoints are the scene's questions of route."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from pygame import Rect

from game.geometry import Circle, Path, Point, length
from game.host.drafts import cast
from game.model.models import Model
from game.model.scenes import RouteQuestion
from game.model.table import Table
from game.model.terms import Talent
from game.render import theme
from game.rules import OPTIONS
from game.rules.movement.paths import mover
from game.ui import controls, phrases
from game.ui.forecast import Forecast
from game.ui.pen import Pen
from game.ui.sandbox.answer import verdict_on
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import tidy
from game.ui.sandbox.readings import READINGS, SIGHT, Move
from game.ui.sandbox.tools import Tool, foot_of
from game.ui.sheet import Sheet, Tip
from game.ui.tips import tip
from game.ui.viewer import Pointer

_ROW, _FOOT = 28, 36


class Watch(Tool):
    """The question's target makes the move, and its viewer watches."""

    name, key, panel_height = "Watch a move", ord("w"), 380

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._reading = next((r for r in READINGS if r.option in bench.table.options), SIGHT)

    @property
    def legs(self) -> list[RouteQuestion]:
        """Each Model has its own."""
        pair = self.bench.pair
        routes = (each for each in self.bench.scene.questions if isinstance(each, RouteQuestion))
        return [each for each in routes if pair and each.model == pair[1].id]

    @property
    def hint(self) -> str:
        if pair := self.bench.pair:
            return f"Click out a path for {pair[1].name}. Click another Model to have it watch."
        return "Click the Model that watches, then the one that moves."

    @property
    def hides_verdict(self) -> bool:
        return bool(self._reading.option and self._in_force and self.legs)

    def click(self, pointer: Pointer, shift: bool) -> None:
        bench, pair, model = self.bench, self.bench.pair, pointer.model
        if model and not pair:
            bench.click(model)
        elif model and pair and model.id != pair[1].id:
            bench.draft.revise(cast.looking(bench.scene, model.id, pair[1].id))
        elif pair and not model:
            leg = RouteQuestion(pair[1].id, bench.on_table(tidy(pointer.at)))
            bench.draft.revise(replace(bench.scene, questions=(*bench.scene.questions, leg)))

    def finish(self) -> None:
        self.spent = True

    def take_back(self) -> bool:
        last = self.legs[-1:]
        self._rub_out(last)
        return bool(last)

    def draw_kept(self, pen: Pen) -> None:
        if move := self._move():
            pen.path(move.path, theme.INK, 1.5, dashed=True)
            pen.stage.draw_ghost(pen.surface, self.bench.table, move.runner, move.path[-1])
            (self._reading if self._in_force else SIGHT).draw(pen, move)

    def draw(self, pen: Pen, pointer: Pointer | None) -> None:
        if (pair := self.bench.pair) and pointer and not pointer.model:
            last = self.legs[-1].to if self.legs else pair[1].at
            pen.path((last, pointer.at), theme.INK_DIM, 1, dashed=True)
            pen.ring(Circle(pointer.at, pair[1].radius), theme.INK_DIM, 1.5, dashed=True)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> None:
        move, pair = self._move(), self.bench.pair
        note = phrases.measured(length(move.path)) if move else ""
        panel = Forecast(sheet, rect, f"{pair[1].name} moves" if pair else self.name, note)
        top = self._draw_choices(sheet, panel.room.move(0, 2).move_to(height=_ROW))
        panel.room.update(panel.room.x, top, panel.room.width, panel.room.bottom - _FOOT - top)
        if self._reading.option and not self._in_force:
            panel.say(OPTIONS[self._reading.option].summary, theme.INK_DIM)
        elif move:
            self._reading.report(panel, move)
        else:
            panel.say("Draw a path, to learn which stretches of it are seen, and which in range.")
        last, every = foot_of(rect)
        legs = self.legs
        told = None if legs else Tip(self.name, "There is no path yet. Click one out on the table.")
        sheet.button(last, "Take back a leg", self.take_back if legs else None, tip=told, size=14)
        clear = partial(self._rub_out, legs) if legs else None
        sheet.button(every, "Clear the path", clear, tip=told, size=14)

    def _draw_choices(self, sheet: Sheet, row: Rect) -> int:
        """What to show, and the switches that bear on it. Returns how far down they came."""
        bench, reading = self.bench, self._reading
        readings = {each.name: each for each in READINGS}
        controls.choice(sheet, row, "Path", readings, reading, partial(setattr, self, "_reading"))
        row = row.move(0, _ROW + 6)
        if id := reading.option:
            option = OPTIONS[id]
            told = Tip(option.title, option.summary, option.rule)
            _draw_switch(sheet, row, option.title, told, self._in_force, partial(self._switch, id))
            row = row.move(0, _ROW + 2)
        if self._in_force and (talent := reading.talent) and (pair := bench.pair):
            bearer = pair[0] if talent is Talent.FAST_SHOT else pair[1]
            words, has = f"{talent.label} for {bearer.name}", talent in bearer.profile.talents
            _draw_switch(sheet, row, words, tip(talent), has, partial(self._teach, bearer, talent))
            row = row.move(0, _ROW + 2)
        return row.top + 2

    @property
    def _in_force(self) -> bool:
        return self._reading.option in (None, *self.bench.table.options)

    def _move(self) -> Move | None:
        if not (legs := self.legs) or not (verdict := verdict_on(self.bench)):
            return None
        path = self.bench.ask(_path, verdict.target, tuple(leg.to for leg in legs))
        return Move(self.bench, verdict, path) if len(path) > 1 else None

    def _rub_out(self, legs: list[RouteQuestion]) -> None:
        scene = self.bench.scene
        left = (each for each in scene.questions if not any(each is leg for leg in legs))
        self.bench.draft.revise(replace(scene, questions=tuple(left)))

    def _switch(self, option: str, on: bool) -> None:
        table = self.bench.table
        options = (*table.options, option) if on else (o for o in table.options if o != option)
        switched = replace(table, options=tuple(options))
        self.bench.draft.revise(replace(self.bench.scene, table=switched))

    def _teach(self, model: Model, talent: Talent, on: bool) -> None:
        known = model.profile.talents
        talents = (*known, talent) if on else (each for each in known if each is not talent)
        profile = replace(model.profile, talents=tuple(talents))
        self.bench.draft.revise(cast.changed(self.bench.scene, model.id, profile=profile))


def _path(table: Table, runner: Model, waypoints: tuple[Point, ...]) -> Path:
    """Each leg is the cheapest legal way, or if there is none, a straight line."""
    moving, path = mover(table, runner), [runner.at]
    for point in waypoints:
        route = moving.route(path[-1], point)
        path += route.path[1:] if route else [point] * (point != path[-1])
    return tuple(path)


def _draw_switch(
    sheet: Sheet, row: Rect, name: str, told: Tip | None, on: bool, turn: Callable[[bool], None]
) -> None:
    sheet.write(name, row.midleft, 14, bold=True, anchor="midleft", width=row.width - 90)
    controls.switch(sheet, row, name, on, turn)
    sheet.spot(row, name, partial(turn, not on), tip=told)
