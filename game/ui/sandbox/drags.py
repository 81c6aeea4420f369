"""What a press and a drag of the pointer do to the thing under it."""

from math import degrees, dist

from game.geometry import Circle, Piece, Point, ahead, bearing
from game.host.drafts import shapes
from game.model.models import Model
from game.render import theme
from game.render.stage.lifted import Lifted
from game.ui.pen import Pen
from game.ui.sandbox.bench import Bench
from game.ui.viewer import Pointer

_TURN_STEP = 5
"""Degrees, unless snapping is off."""


def tidy(at: Point) -> Point:
    """To the hundredth of an inch that the fields show."""
    return round(at[0], 2), round(at[1], 2)


class Drag:
    """It begins only once the pointer has moved, since until then the press may be a click."""

    lifted: int | None = None
    """The place of the piece that it draws itself, which the board leaves out."""

    def follow(self, pointer: Pointer) -> None:
        raise NotImplementedError

    def draw(self, pen: Pen) -> None:
        """Over the ground, and under the Models."""

    def drop(self) -> None:
        pass


class MovingModel(Drag):
    """A base snaps into contact with another, which no hand could do exactly."""

    def __init__(self, bench: Bench, model: Model, held_at: Point) -> None:
        self._bench, self._model = bench, model
        self._grip = model.at[0] - held_at[0], model.at[1] - held_at[1]

    def follow(self, pointer: Pointer) -> None:
        model, at = self._model, (pointer.at[0] + self._grip[0], pointer.at[1] + self._grip[1])
        contacts = [
            ahead(other.at, bearing(other.at, at), other.radius + model.radius)
            for other in self._bench.table.standing
            if other.id != model.id
        ]
        near = [each for each in contacts if dist(each, at) < pointer.slack * 0.7]
        self._bench.pick(model.id)
        self._bench.put(min(near, key=lambda each: dist(each, at), default=tidy(at)), self)


class _Handling(Drag):
    def __init__(self, bench: Bench, place: int, held_at: Point) -> None:
        self._bench, self._held_at, self.lifted = bench, held_at, place
        self._piece: Piece = bench.table.terrain.pieces[place]
        self._picture = Lifted(self._piece)

    def draw(self, pen: Pen) -> None:
        if piece := self._bench.piece:
            self._picture.draw_reshaped(pen.surface, pen.camera, piece.shape)


class SlidingPiece(_Handling):
    def follow(self, pointer: Pointer) -> None:
        (x, y), (from_x, from_y) = shapes.middle(self._piece.shape), self._held_at
        self._bench.pick(self.lifted)
        self._bench.put(tidy((x + pointer.at[0] - from_x, y + pointer.at[1] - from_y)), self)

    def draw(self, pen: Pen) -> None:
        if at := self._bench.place:
            x, y = shapes.middle(self._piece.shape)
            self._picture.draw_slid(pen.surface, pen.camera, (at[0] - x, at[1] - y))


class StretchingPiece(_Handling):
    """By one corner of the box round it. The opposite corner stays where it is."""

    def follow(self, pointer: Pointer) -> None:
        shape, (x, y) = self._piece.shape, self._bench.on_table(tidy(pointer.at))
        (left, top), (right, bottom) = shapes.corners(shape)
        middle = shapes.middle(shape)
        fixed_x, width = (left, x - left) if self._held_at[0] > middle[0] else (right, right - x)
        fixed_y, depth = (top, y - top) if self._held_at[1] > middle[1] else (bottom, bottom - y)
        if isinstance(shape, Circle):
            width = max(width, depth)
        self._bench.reshape(shapes.stretched(shape, (width, depth), (fixed_x, fixed_y)), self)


class TurningPiece(_Handling):
    _degrees = 0.0

    def follow(self, pointer: Pointer) -> None:
        pivot = shapes.pivot(self._piece.shape)
        turn = degrees(bearing(pivot, pointer.at) - bearing(pivot, self._held_at))
        turn = round(turn / _TURN_STEP) * _TURN_STEP if pointer.slack else round(turn, 1)
        self._degrees = (turn + 180) % 360 - 180
        self._bench.reshape(shapes.turned(self._piece.shape, turn), self)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        pivot = Circle(shapes.pivot(self._piece.shape), 0)
        pen.label(f"{self._degrees:.4g}°", pivot, theme.GOLD, key="turn")
