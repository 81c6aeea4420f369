"""Drag gestures: moving or rotating a Model, and moving, resizing or rotating a piece."""

from math import degrees, dist

from game.geometry import Base, Circle, Piece, Point, ahead, bearing, nearest_points, overlaps
from game.geometry.bases import moved
from game.host.scene_editor import shape_transforms
from game.model.model_state import Model
from game.render import theme
from game.render.terrain.dragged_piece import DraggedPiece
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter

_ROTATION_STEP = 5
"""Degrees, unless snapping is off."""
_SNAP_OVERLAP = 0.1
"""Inches by which a shaped base may overlap another, and still snap into contact."""


def round_point(at: Point) -> Point:
    """Rounds a point to the hundredth of an inch that the fields show."""
    return round(at[0], 2), round(at[1], 2)


class DragGesture:
    """A drag in progress. It starts when the pointer moves; until then the press may be a click."""

    piece_index: int | None = None
    """The piece that the drag draws itself, and the board leaves out."""

    def follow(self, pointer: TablePointer) -> None:
        raise NotImplementedError

    def draw(self, painter: OverlayPainter) -> None:
        """Draws the drag's preview, over the ground and under the Models."""

    def drop(self) -> None:
        pass


class MoveModelDrag(DragGesture):
    """Moves a Model, and snaps its base into exact contact with a nearby one."""

    def __init__(self, editor: SceneEditor, model: Model, start: Point) -> None:
        self._editor, self._model = editor, model
        self._offset = model.at[0] - start[0], model.at[1] - start[1]

    def follow(self, pointer: TablePointer) -> None:
        model, at = self._model, (pointer.at[0] + self._offset[0], pointer.at[1] + self._offset[1])
        contacts = [
            _in_contact(moved(model.outline, at), other.outline)
            for other in self._editor.table.standing
            if other.id != model.id
            and dist(at, other.at) < model.radius + other.radius + pointer.snap_distance
        ]
        near = [each for each in contacts if each and dist(each, at) < pointer.snap_distance * 0.7]
        self._editor.select(model.id)
        snapped = min(near, key=lambda each: dist(each, at), default=round_point(at))
        self._editor.move_to(snapped, self)


def _in_contact(base: Base, other: Base) -> Point | None:
    """Where a base's centre is once it has slid to touch another. None if it is well over it."""
    if isinstance(base, Circle) and isinstance(other, Circle):
        return ahead(other.centre, bearing(other.centre, base.centre), other.radius + base.radius)
    clear = moved(base, ahead(base.centre, bearing(other.centre, base.centre), _SNAP_OVERLAP))
    start = clear if overlaps(base, other) else base
    (x, y), (to_x, to_y) = nearest_points(start, other)
    centre = start.centre[0] + to_x - x, start.centre[1] + to_y - y
    return None if overlaps(start, other) else centre


def snapped_angle(turn: float, pointer: TablePointer) -> float:
    """Rounds the degrees of a turn by a handle."""
    step = _ROTATION_STEP if pointer.snap_distance else 0.1
    return round(round(turn / step) * step, 1)


class RotateModelDrag(DragGesture):
    """Turns a shaped base to face the pointer."""

    def __init__(self, editor: SceneEditor, model: Model) -> None:
        self._editor, self._at = editor, model.at

    def follow(self, pointer: TablePointer) -> None:
        self._editor.face(snapped_angle(degrees(bearing(self._at, pointer.at)), pointer), self)


class _PieceDrag(DragGesture):
    def __init__(self, editor: SceneEditor, index: int, start: Point) -> None:
        self._editor, self._start, self.piece_index = editor, start, index
        self._piece: Piece = editor.table.terrain.pieces[index]
        self._picture = DraggedPiece(self._piece)

    def draw(self, painter: OverlayPainter) -> None:
        if piece := self._editor.piece:
            self._picture.draw_reshaped(painter.surface, painter.camera, piece.shape)


class MovePieceDrag(_PieceDrag):
    """Moves a piece of terrain."""

    def follow(self, pointer: TablePointer) -> None:
        (x, y), (from_x, from_y) = shape_transforms.middle(self._piece.shape), self._start
        self._editor.select(self.piece_index)
        to = round_point((x + pointer.at[0] - from_x, y + pointer.at[1] - from_y))
        self._editor.move_to(to, self)

    def draw(self, painter: OverlayPainter) -> None:
        if at := self._editor.selection_centre:
            x, y = shape_transforms.middle(self._piece.shape)
            self._picture.draw_moved(painter.surface, painter.camera, (at[0] - x, at[1] - y))


class ResizePieceDrag(_PieceDrag):
    """Resizes a piece by a corner of its bounding box. The opposite corner stays fixed."""

    def follow(self, pointer: TablePointer) -> None:
        shape, (x, y) = self._piece.shape, self._editor.clamp(round_point(pointer.at))
        (left, top), (right, bottom) = shape_transforms.bounding_box(shape)
        middle = shape_transforms.middle(shape)
        fixed_x, width = (left, x - left) if self._start[0] > middle[0] else (right, right - x)
        fixed_y, depth = (top, y - top) if self._start[1] > middle[1] else (bottom, bottom - y)
        if isinstance(shape, Circle):
            width = max(width, depth)
        resized = shape_transforms.resized(shape, (width, depth), (fixed_x, fixed_y))
        self._editor.reshape(resized, self)


class RotatePieceDrag(_PieceDrag):
    """Rotates a piece by its round handle."""

    _degrees = 0.0

    def follow(self, pointer: TablePointer) -> None:
        pivot = shape_transforms.pivot(self._piece.shape)
        turn = degrees(bearing(pivot, pointer.at) - bearing(pivot, self._start))
        turn = snapped_angle(turn, pointer)
        self._degrees = (turn + 180) % 360 - 180
        self._editor.reshape(shape_transforms.rotated(self._piece.shape, turn), self)

    def draw(self, painter: OverlayPainter) -> None:
        super().draw(painter)
        pivot = Circle(shape_transforms.pivot(self._piece.shape), 0)
        painter.label(f"{self._degrees:.4g}°", pivot, theme.GOLD, key="turn")
