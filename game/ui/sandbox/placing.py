"""The palettes: the tools that add Models and terrain."""

from enum import Enum
from functools import partial
from math import dist

from pygame import Rect

from game.content.catalogue import shipped
from game.content.outlines import line_through, outline_of
from game.geometry import Circle, Line, Point, Polygon, Shape
from game.host.drafts import cast, pieces, shapes
from game.model.profiles import Profile
from game.render import strokes, theme
from game.render.board.styles import STYLES
from game.render.stage import portrait
from game.ui.controls import choice
from game.ui.forecast import Forecast
from game.ui.pen import Pen
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import Drag, tidy
from game.ui.sandbox.tools import Tool
from game.ui.sheet import Deed, Look, Sheet, Tip, columns
from game.ui.viewer import Pointer

_ROW = 34


class AddModel(Tool):
    name, key, panel_height = "Add a Model", ord("m"), 270

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._profile = shipped().profiles["stalker"]

    @property
    def hint(self) -> str:
        return f"Click to set down a {self._profile.name}. Hold Shift to add several."

    def click(self, pointer: Pointer, shift: bool) -> None:
        at = self.bench.on_table(tidy(pointer.at))
        self.bench.add(cast.recruit(self.bench.table, self._profile, at))
        self.spent = not shift

    def draw(self, pen: Pen, pointer: Pointer | None) -> None:
        if pointer:
            model = cast.recruit(self.bench.table, self._profile, pointer.at)
            pen.stage.draw_ghost(pen.surface, self.bench.table, model, pointer.at)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> None:
        room = Forecast(sheet, rect, self.name).room
        table, profiles = self.bench.table, list(shipped().profiles.values())
        for cell, profile in zip(_grid(room, len(profiles)), profiles, strict=True):
            told = Tip(profile.name, f"{profile.role.label}, on a {profile.base:g}” base.")
            choose = partial(self._choose, profile)
            _draw_cell(
                sheet, cell, told, profile is self._profile, choose, profile.id.split("-")[-1]
            )
            picture = portrait(table, cast.recruit(table, profile, (0, 0)), sheet.px(28))
            sheet.picture(picture, (cell.x + 15, cell.centery))

    def _choose(self, profile: Profile) -> None:
        self._profile = profile


class Form(Enum):
    ROUND = "Round"
    BOX = "Box"
    LINE = "Line"
    OUTLINE = "Outline"


_USUAL_FORMS = {"Wall": Form.LINE, "Fence": Form.LINE, "Building": Form.BOX}


class AddTerrain(Tool):
    name, key, panel_height = "Add terrain", ord("t"), 272

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._class, self._form = "Rock", Form.ROUND
        self._corners: list[Point] = []

    @property
    def hint(self) -> str:
        if not self._by_corners:
            return f"Click to set down the {self._class.lower()}, or drag it out to size."
        if len(self._corners) > 1:
            return "Click the next corner. Click the last again, or press Enter, to finish."
        return "Click each corner in turn."

    @property
    def _by_corners(self) -> bool:
        return self._form in (Form.LINE, Form.OUTLINE)

    def grip(self, pointer: Pointer) -> Drag | None:
        if self._form is Form.OUTLINE or self._corners:
            return None
        return _DrawingOut(self, self.bench.on_table(tidy(pointer.at)))

    def click(self, pointer: Pointer, shift: bool) -> None:
        at, corners = self.bench.on_table(tidy(pointer.at)), self._corners
        if not self._by_corners:
            self.lay(self._usual_shape(at))
        elif corners and dist(at, corners[-1]) <= pointer.slack:
            self.finish()
        elif len(corners) > 2 and dist(at, corners[0]) <= pointer.slack:
            corners.append(corners[0])
            self.finish()
        else:
            corners.append(at)

    def finish(self) -> None:
        if len(set(self._corners)) < 2:
            return
        if self._form is Form.LINE:
            self.lay(line_through(self._corners, self._class))
        else:
            self.lay(*outline_of(self._corners, self._class).shapes)

    def take_back(self) -> bool:
        return bool(self._corners and self._corners.pop())

    def put_down(self) -> None:
        self._corners = []

    def lay(self, *parts: Shape) -> None:
        gesture = object()
        for shape in parts:
            self.bench.add(pieces.of_class(self._class, shape), gesture)
        self.spent = True

    def spanning(self, start: Point, end: Point) -> Shape:
        """The shape that a drag draws out."""
        if self._form is Form.ROUND:
            return Circle(start, max(round(dist(start, end), 2), shapes.LEAST))
        x, y = (
            b if abs(b - a) >= shapes.LEAST else a + shapes.LEAST
            for a, b in zip(start, end, strict=True)
        )
        if self._form is Form.BOX:
            return shapes.box(start, (x, y))
        return Line((start, (x, y) if start == end else end))

    def draw(self, pen: Pen, pointer: Pointer | None) -> None:
        if self._by_corners:
            points = (*self._corners, *([pointer.at] if pointer else []))
            closed = self._form is Form.OUTLINE and len(points) > 2
            pen.outline(Polygon(points) if closed else Line(points), theme.GOLD)
            for corner in points:
                pen.dot(corner, theme.GOLD)
        elif pointer:
            pen.outline(self._usual_shape(pointer.at), theme.GOLD)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> None:
        room = Forecast(sheet, rect, self.name, _kinds_of(self._class)).room
        forms = {form.value: form for form in Form}
        choice(sheet, room.move_to(height=30), "Shape", forms, self._form, self._choose_form)
        below = Rect(room.x, room.y + 40, room.width, room.height - 40)
        for cell, name in zip(_grid(below, len(pieces.STYLES)), pieces.STYLES, strict=True):
            told = Tip(name, _kinds_of(name), "T3")
            _draw_cell(sheet, cell, told, name == self._class, partial(self._choose_class, name))
            swatch = sheet.pixels(Rect(0, 0, 14, 14).move_to(center=(cell.x + 14, cell.centery)))
            colour = STYLES[pieces.STYLES[name]].colour
            strokes.panel(sheet.surface, swatch, colour, radius=sheet.px(4), border=theme.INK_DIM)

    def _usual_shape(self, at: Point) -> Shape:
        x, y = at
        box = shapes.box((x - 2, y - 1.5), (x + 2, y + 1.5))
        return Circle(at, 1.5) if self._form is Form.ROUND else box

    def _choose_form(self, form: Form) -> None:
        self._form, self._corners = form, []

    def _choose_class(self, name: str) -> None:
        if name in _USUAL_FORMS or self._class in _USUAL_FORMS:
            self._choose_form(_USUAL_FORMS.get(name, Form.ROUND))
        self._class = name


class _DrawingOut(Drag):
    def __init__(self, tool: AddTerrain, start: Point) -> None:
        self._tool, self._start = tool, start
        self._shape = tool.spanning(start, start)

    def follow(self, pointer: Pointer) -> None:
        self._shape = self._tool.spanning(self._start, self._tool.bench.on_table(tidy(pointer.at)))

    def draw(self, pen: Pen) -> None:
        pen.outline(self._shape, theme.GOLD)
        width, depth = shapes.size(self._shape)
        middle = Circle(shapes.middle(self._shape), 0)
        pen.label(f"{width:.1f}” × {depth:.1f}”", middle, theme.GOLD, key="size")

    def drop(self) -> None:
        self._tool.lay(self._shape)


def _grid(room: Rect, count: int) -> list[Rect]:
    rows = -(-count // 3)
    pitch = min(_ROW + 4, (room.height + 2) // rows)
    lines = (Rect(room.x, room.y + row * pitch, room.width, pitch - 4) for row in range(rows))
    return [cell for line in lines for cell in columns(line, 3, gap=4)][:count]


def _draw_cell(
    sheet: Sheet, cell: Rect, told: Tip, chosen: bool, deed: Deed, short: str = ""
) -> None:
    """A button with room at its left for a picture. `short` stands in for too long a name."""
    look = Look.CHOSEN if chosen else Look.PLAIN
    sheet.button(cell, "", deed, tip=told, look=look, called=told.title)
    at = cell.x + 28, cell.centery
    fits = sheet.width_of(told.title, 13, bold=True) <= cell.width - 26
    name = short.title() if short and not fits else told.title
    sheet.write(name, at, 13 if fits else 12, bold=True, anchor="midleft", width=cell.width - 26)


def _kinds_of(name: str) -> str:
    return ", ".join(kind.title() for kind in pieces.kinds_of(name))
