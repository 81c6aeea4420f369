"""The tools that add Models and terrain, with their palettes."""

from enum import Enum
from functools import partial
from math import ceil, dist

from pygame import Rect

from game.content.catalogue import shipped
from game.content.validate.terrain_shapes import line_through, outline_of
from game.geometry import Circle, Line, Point, Polygon, Shape
from game.host.scene_editor import edits, shape_transforms
from game.model.profiles import PLAIN_TOKEN, Profile
from game.records.units import length_text
from game.render import strokes, theme
from game.render.table import portrait
from game.render.terrain.scenery.styles import STYLES
from game.ui.panels.order_preview import TextPanel
from game.ui.sandbox.drags import DragGesture, round_point
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.tools import SandboxTool
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext, columns
from game.ui.widgets.controls import choice

_ROW = 34


class AddModelTool(SandboxTool):
    """The tool that adds a Model of the chosen profile."""

    name, key, panel_height = "Add a Model", ord("m"), 270

    def __init__(self, editor: SceneEditor) -> None:
        super().__init__(editor)
        self._profile = shipped().profiles["stalker"]

    @property
    def hint(self) -> str:
        return f"Click to set down a {self._profile.name}. Hold Shift to add several."

    def click(self, pointer: TablePointer, shift: bool) -> None:
        at = self.editor.clamp(round_point(pointer.at))
        self.editor.add(edits.new_model(self.editor.table, self._profile, at))
        self.done = not shift

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        if pointer:
            model = edits.new_model(self.editor.table, self._profile, pointer.at)
            painter.renderer.draw_ghost(painter.surface, self.editor.table, model, pointer.at)

    def draw_panel(self, ui: UiContext, rect: Rect) -> None:
        room = TextPanel(ui, rect, self.name).room
        table, profiles = self.editor.table, [PLAIN_TOKEN, *shipped().profiles.values()]
        for cell, profile in zip(_grid(room, len(profiles)), profiles, strict=True):
            tooltip = Tip(profile.name, f"{profile.role.label}, on a {profile.base:g}” base.")
            if profile is PLAIN_TOKEN:
                tooltip = Tip(profile.name, "A Model from any game, with a name and no profile.")
            choose = partial(self._choose, profile)
            short = profile.id.split("-")[-1]
            _draw_cell(ui, cell, tooltip, profile is self._profile, choose, short)
            picture = portrait(table, edits.new_model(table, profile, (0, 0)), ui.px(28))
            ui.picture(picture, (cell.x + 15, cell.centery))

    def _choose(self, profile: Profile) -> None:
        self._profile = profile


class ShapeMode(Enum):
    """The kind of shape that the terrain tool draws."""

    ROUND = "Round"
    BOX = "Box"
    LINE = "Line"
    OUTLINE = "Outline"


_DEFAULT_MODES = {
    "Wall": ShapeMode.LINE,
    "Fence": ShapeMode.LINE,
    "Building": ShapeMode.BOX,
    "Low wall": ShapeMode.LINE,
    "Roof": ShapeMode.BOX,
    "Ditch": ShapeMode.BOX,
}


class AddTerrainTool(SandboxTool):
    """The tool that adds a piece of terrain of the chosen class and shape."""

    name, key, panel_height = "Add terrain", ord("t"), 320

    def __init__(self, editor: SceneEditor) -> None:
        super().__init__(editor)
        self._class, self._mode = "Rock", ShapeMode.ROUND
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
        return self._mode in (ShapeMode.LINE, ShapeMode.OUTLINE)

    def drag_from(self, pointer: TablePointer) -> DragGesture | None:
        if self._mode is ShapeMode.OUTLINE or self._corners:
            return None
        return _NewShapeDrag(self, self.editor.clamp(round_point(pointer.at)))

    def click(self, pointer: TablePointer, shift: bool) -> None:
        at, corners = self.editor.clamp(round_point(pointer.at)), self._corners
        if not self._by_corners:
            self.add_shapes(self._default_shape(at))
        elif corners and dist(at, corners[-1]) <= pointer.snap_distance:
            self.finish()
        elif len(corners) > 2 and dist(at, corners[0]) <= pointer.snap_distance:
            corners.append(corners[0])
            self.finish()
        else:
            corners.append(at)

    def finish(self) -> None:
        if len(set(self._corners)) < 2:
            return
        if self._mode is ShapeMode.LINE:
            self.add_shapes(line_through(self._corners, self._class))
        else:
            self.add_shapes(*outline_of(self._corners, self._class).shapes)

    def undo_click(self) -> bool:
        return bool(self._corners and self._corners.pop())

    def deactivate(self) -> None:
        self._corners = []

    def add_shapes(self, *parts: Shape) -> None:
        gesture, scene = object(), self.editor.scene
        for shape in parts:
            self.editor.add(edits.stacked(scene, edits.new_piece(self._class, shape)), gesture)
        self.done = True

    def shape_between(self, start: Point, end: Point) -> Shape:
        """Returns the shape that a drag from `start` to `end` makes."""
        if self._mode is ShapeMode.ROUND:
            return Circle(start, max(round(dist(start, end), 2), shape_transforms.MIN_THICKNESS))
        least = shape_transforms.MIN_THICKNESS
        x, y = (b if abs(b - a) >= least else a + least for a, b in zip(start, end, strict=True))
        if self._mode is ShapeMode.BOX:
            return shape_transforms.box(start, (x, y))
        return Line((start, (x, y) if start == end else end))

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        if self._by_corners:
            points = (*self._corners, *([pointer.at] if pointer else []))
            closed = self._mode is ShapeMode.OUTLINE and len(points) > 2
            painter.outline(Polygon(points) if closed else Line(points), theme.GOLD)
            for corner in points:
                painter.dot(corner, theme.GOLD)
        elif pointer:
            painter.outline(self._default_shape(pointer.at), theme.GOLD)

    def draw_panel(self, ui: UiContext, rect: Rect) -> None:
        room = TextPanel(
            ui, rect, self.name, _height_of(self._class) or _kinds_of(self._class)
        ).room
        modes = {mode.value: mode for mode in ShapeMode}
        choice(ui, room.move_to(height=30), "Shape", modes, self._mode, self._choose_mode)
        below = Rect(room.x, room.y + 40, room.width, room.height - 40)
        for cell, name in zip(_grid(below, len(edits.STYLES)), edits.STYLES, strict=True):
            tooltip = _tip_for(name)
            _draw_cell(ui, cell, tooltip, name == self._class, partial(self._choose_class, name))
            swatch = ui.pixels(Rect(0, 0, 14, 14).move_to(center=(cell.x + 14, cell.centery)))
            colour = STYLES[edits.STYLES[name]].colour
            strokes.panel(ui.surface, swatch, colour, radius=ui.px(4), border=theme.INK_DIM)

    def _default_shape(self, at: Point) -> Shape:
        x, y = at
        box = shape_transforms.box((x - 2, y - 1.5), (x + 2, y + 1.5))
        return Circle(at, 1.5) if self._mode is ShapeMode.ROUND else box

    def _choose_mode(self, mode: ShapeMode) -> None:
        self._mode, self._corners = mode, []

    def _choose_class(self, name: str) -> None:
        if name in _DEFAULT_MODES or self._class in _DEFAULT_MODES:
            self._choose_mode(_DEFAULT_MODES.get(name, ShapeMode.ROUND))
        self._class = name


class _NewShapeDrag(DragGesture):
    def __init__(self, tool: AddTerrainTool, start: Point) -> None:
        self._tool, self._start = tool, start
        self._shape = tool.shape_between(start, start)

    def follow(self, pointer: TablePointer) -> None:
        end = self._tool.editor.clamp(round_point(pointer.at))
        self._shape = self._tool.shape_between(self._start, end)

    def draw(self, painter: OverlayPainter) -> None:
        painter.outline(self._shape, theme.GOLD)
        width, depth = shape_transforms.size(self._shape)
        middle = Circle(shape_transforms.middle(self._shape), 0)
        painter.label(
            f"{length_text(width, 1)} × {length_text(depth, 1)}", middle, theme.GOLD, key="size"
        )

    def drop(self) -> None:
        self._tool.add_shapes(self._shape)


def _grid(room: Rect, count: int) -> list[Rect]:
    rows = ceil(count / 3)
    pitch = min(_ROW + 4, (room.height + 2) // rows)
    lines = (Rect(room.x, room.y + row * pitch, room.width, pitch - 4) for row in range(rows))
    return [cell for line in lines for cell in columns(line, 3, gap=4)][:count]


def _draw_cell(
    ui: UiContext, cell: Rect, tooltip: Tip, chosen: bool, callback: Callback, short: str = ""
) -> None:
    """Draws a button with room at its left for a picture. `short` replaces too long a name."""
    style = ButtonStyle.CHOSEN if chosen else ButtonStyle.PLAIN
    ui.button(cell, "", callback, tip=tooltip, style=style, region_label=tooltip.title)
    at = cell.x + 28, cell.centery
    fits = ui.width_of(tooltip.title, 13, bold=True) <= cell.width - 26
    name = short.title() if short and not fits else tooltip.title
    ui.write(name, at, 13 if fits else 12, bold=True, anchor="midleft", width=cell.width - 26)


def _kinds_of(name: str) -> str:
    return ", ".join(kind.title() for kind in edits.kinds_of(name))


def _height_of(name: str) -> str:
    height = edits.height_of(name)
    return "" if height is None else f"{height:g}” high" if height else "Can be leapt"


def _tip_for(name: str) -> Tip:
    kinds, height = _kinds_of(name), _height_of(name)
    return Tip(name, f"{kinds}. {height}.", "E1") if height else Tip(name, kinds, "T3")
