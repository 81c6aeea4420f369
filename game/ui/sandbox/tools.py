"""The base class of the sandbox's tools, the selection tool and the ruler."""

from math import dist, radians
from typing import ClassVar

from pygame import Rect

from game.geometry import Circle, Line, Point, ahead
from game.host.scene_editor import edits, shape_transforms
from game.model.scene_questions import Scene
from game.records.units import length_text
from game.render import strokes, theme
from game.render.camera import Camera
from game.ui.panels.order_preview import TextPanel
from game.ui.sandbox import drags
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.table.ruler import draw_measurement
from game.ui.widgets.context import Tip, UiContext, columns

_HANDLE, _ROTATE_HANDLE_OFFSET = 5, 26
"""In points: a handle's radius, and how far above a piece the one that turns it stands."""

_Handle = tuple[Circle, type[drags.ResizePieceDrag | drags.RotatePieceDrag]]


class SandboxTool:
    """The base class of the sandbox's tools. By default, each lets a Model be dragged."""

    name: ClassVar[str]
    key: ClassVar[int]
    panel_height: ClassVar[int] = 0
    """If not 0, the tool's panel replaces the odds and the inspector."""
    replaces_verdict: ClassVar[bool] = False
    """Whether its panel takes the verdict's place too."""

    def __init__(self, editor: SceneEditor) -> None:
        self.editor = editor
        self.done = False
        """Whether the tool has finished, so that the selection tool takes over."""

    @property
    def hint(self) -> str:
        raise NotImplementedError

    @property
    def hides_verdict(self) -> bool:
        """Whether the verdict's lines are hidden, as they would obscure the tool's own."""
        return False

    def drag_from(self, pointer: TablePointer) -> drags.DragGesture | None:
        """Returns the drag that would start at the pointer, or None to pan."""
        return (
            drags.MoveModelDrag(self.editor, pointer.model, pointer.at) if pointer.model else None
        )

    def click(self, pointer: TablePointer, shift: bool) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Handles Enter."""

    def rotate(self, degrees: float) -> None:
        self.editor.rotate(degrees)

    def delete(self) -> None:
        self.editor.delete()

    def scene_to_prove(self) -> Scene | None:
        """The scene for a proof card of what the tool shows, if there is anything to prove."""
        # A scene with a template would open on that, and not on the verdict.
        return edits.with_template(self.editor.scene, None) if self.editor.pair else None

    def undo_click(self) -> bool:
        """Undoes the last click of unfinished work, and returns whether there was any."""
        return False

    def deactivate(self) -> None:
        """Discards unfinished work."""

    def draw_persistent(self, painter: OverlayPainter) -> None:
        """Draws what stays on the table whichever tool is active."""

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        """Draws what is shown only while the tool is active."""

    def draw_panel(self, ui: UiContext, rect: Rect) -> None:
        pass


def footer_buttons(panel: Rect) -> list[Rect]:
    """Returns the rects of two buttons at the bottom of a tool's panel."""
    return columns(Rect(panel.x + 12, panel.bottom - 42, panel.width - 24, 30), 2)


class SelectTool(SandboxTool):
    """The default tool: selects and drags things, and chooses the viewer and target."""

    name, key = "Move and ask", ord("v")

    def __init__(self, editor: SceneEditor) -> None:
        super().__init__(editor)
        self._handles: list[_Handle] = []
        """The handles as last drawn, each with its hit circle."""
        self._facing_handle: Circle | None = None

    @property
    def hint(self) -> str:
        editor = self.editor
        if first := editor.pending_viewer:
            return f"Now click the Model that {first.name} is looking at."
        if editor.piece:
            return "Drag it, or its handles. Arrows nudge; R turns."
        if editor.scene.art.photo and not editor.table.standing:
            return "Trace each piece round its foot (T), and click each Model’s base (M)."
        if editor.model and editor.model.shape:
            return "Turn it by its handle, with R, or with Shift and the wheel."
        if len(editor.table.standing) < 2:
            return "Add two Models (M), and see what one sees of the other."
        return "Click one Model, then another. Drag anything."

    def drag_from(self, pointer: TablePointer) -> drags.DragGesture | None:
        editor, facing = self.editor, self._facing_handle
        if facing and editor.model and dist(facing.centre, pointer.at) <= facing.radius:
            return drags.RotateModelDrag(editor, editor.model)
        if pointer.model:
            return super().drag_from(pointer)
        for handle, drag in self._handles:
            hit = dist(handle.centre, pointer.at) <= handle.radius
            if hit and isinstance(editor.selected, int):
                return drag(editor, editor.selected, pointer.at)
        index = self._piece_at(pointer)
        # A piece of a map's picture must be selected first, or a pan would move it.
        if index is None or (
            editor.table.terrain.pieces[index].painted and index != editor.selected
        ):
            return None
        return drags.MovePieceDrag(editor, index, pointer.at)

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if pointer.model:
            self.editor.click(pointer.model)
        else:
            self.editor.select(self._piece_at(pointer))

    def undo_click(self) -> bool:
        if self.editor.selected is None:
            return False
        self.editor.select(None)
        return True

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        editor = self.editor
        first = editor.pending_viewer
        if first and pointer:
            to = pointer.model.at if pointer.model else pointer.at
            painter.path((first.at, to), theme.GOLD, 1.5, dashed=True)
        if pointer and pointer.model:
            painter.halo(pointer.model.outline, theme.INK, 1.5)
            if pointer.model not in (editor.pair or ()):
                painter.label(pointer.model.name, pointer.model.base, theme.INK_DIM, key="pointed")
        elif (
            pointer and (index := self._piece_at(pointer)) is not None and index != editor.selected
        ):
            piece = editor.table.terrain.pieces[index]
            kinds = ", ".join(kind.title() for kind in piece.kinds)
            kinds += f" · {length_text(piece.height)} high" if piece.height else ""
            painter.outline(piece.shape, theme.INK_DIM, 1)
            painter.label(piece.name, Circle(pointer.at, 0.5), theme.INK_DIM, kinds, key="pointed")
        self._facing_handle = None
        if (model := editor.model) and model.shape:
            front = ahead(model.at, radians(model.facing), model.shape.length / 2)
            self._facing_handle = draw_turn_handle(painter, front, radians(model.facing))
        self._handles = self._handles_of_piece(painter.camera, painter.scale)
        for handle, drag in self._handles:
            _draw_handle(painter, handle.centre, turns=drag is drags.RotatePieceDrag)

    def _piece_at(self, pointer: TablePointer) -> int | None:
        """Returns the index of the smallest piece at the pointer. A line is found from nearby."""
        table = self.editor.table
        under = table.ground.pieces_at(pointer.at)
        near = table.ground.pieces_near(Circle(pointer.at, 0), max(pointer.snap_distance, 0.15))
        found = [each for each in near if each in under or isinstance(each.shape, Line)] or near
        indices = [index for index, each in enumerate(table.terrain.pieces) if each in found]

        def area(index: int) -> float:
            shape = table.terrain.pieces[index].shape
            width, depth = shape_transforms.size(shape)
            return 0 if isinstance(shape, Line) else width * depth

        return min(reversed(indices), key=area, default=None)

    def _handles_of_piece(self, camera: Camera, scale: float) -> list[_Handle]:
        if not (piece := self.editor.piece):
            return []
        point = scale / camera.scale
        room = 1.6 * _HANDLE * point
        (left, top), (right, bottom) = shape_transforms.bounding_box(piece.shape)
        corners = dict.fromkeys(shape_transforms.box((left, top), (right, bottom)).points)
        rotation_handle = Circle(((left + right) / 2, top - _ROTATE_HANDLE_OFFSET * point), room)
        return [
            *((Circle(corner, room), drags.ResizePieceDrag) for corner in corners),
            *(
                []
                if isinstance(piece.shape, Circle)
                else [(rotation_handle, drags.RotatePieceDrag)]
            ),
        ]


def draw_turn_handle(painter: OverlayPainter, foot: Point, heading: float) -> Circle:
    """Draws a round handle that stands out from a point, and returns its hit circle."""
    point = painter.scale / painter.camera.scale
    at = ahead(foot, heading, _ROTATE_HANDLE_OFFSET * point)
    painter.path((foot, at), theme.GOLD, 1)
    painter.dot(at, theme.GOLD)
    return Circle(at, 2 * _HANDLE * point)


def _draw_handle(painter: OverlayPainter, at: Point, turns: bool) -> None:
    (x, y), radius = painter.camera.to_screen(at), _HANDLE * painter.scale
    if turns:
        foot = (x, y + _ROTATE_HANDLE_OFFSET * painter.scale)
        strokes.line(painter.surface, (x, y), foot, theme.GOLD, 1, edged=True)
        painter.dot(at, theme.GOLD)
    else:
        square = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=(x, y))
        strokes.panel(painter.surface, square, theme.GOLD, radius=2, border=theme.PLATE)


class RulerTool(SandboxTool):
    """The tool that measures distances and pins rulers to the table."""

    name, key, panel_height = "Ruler", ord("q"), 124

    def __init__(self, editor: SceneEditor) -> None:
        super().__init__(editor)
        self.pinned: list[list[TablePointer]] = []
        self._ends: list[TablePointer] = []

    @property
    def hint(self) -> str:
        if self._ends:
            return "Click to pin the far end. Shift-click adds a waypoint."
        return "Click a base or a point to measure from."

    def click(self, pointer: TablePointer, shift: bool) -> None:
        self._ends.append(pointer._replace(at=drags.round_point(pointer.at)))
        if len(self._ends) > 1 and not shift:
            self.finish()

    def finish(self) -> None:
        if len(self._ends) > 1:
            self.pinned.append(self._ends)
        self._ends = []

    def undo_click(self) -> bool:
        return bool(self._ends and self._ends.pop())

    def deactivate(self) -> None:
        self._ends = []

    def draw_persistent(self, painter: OverlayPainter) -> None:
        for number, ends in enumerate(self.pinned):
            self._draw_one(painter, ends, number)

    def draw(self, painter: OverlayPainter, pointer: TablePointer | None) -> None:
        self._draw_one(painter, [*self._ends, pointer] if pointer else self._ends, len(self.pinned))

    def draw_panel(self, ui: UiContext, rect: Rect) -> None:
        panel = TextPanel(ui, rect, "Ruler", f"{len(self.pinned)} pinned")
        hint = "A base is measured from its rim. A pinned ruler follows the bases that it joins."
        panel.say(hint)
        last, every = footer_buttons(rect)
        pinned = self.pinned
        why_not = None if pinned else Tip("Ruler", "None is pinned. Click two places to pin one.")
        ui.button(last, "Unpin the last", pinned.pop if pinned else None, tip=why_not, size=14)
        ui.button(every, "Unpin all", pinned.clear if pinned else None, tip=why_not, size=14)

    def _draw_one(self, painter: OverlayPainter, ends: list[TablePointer], number: int) -> None:
        if all(self.editor.standing(end.model.id) for end in ends if end.model):
            draw_measurement(
                painter, self.editor.table, ends, ("ruler", number), self.editor.ruling
            )
