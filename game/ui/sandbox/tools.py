"""What a tool is, and the one that picks things up and asks the question."""

from math import dist
from typing import ClassVar

from pygame import Rect

from game.geometry import Circle, Line, Point
from game.host.drafts import shapes
from game.render import strokes, theme
from game.render.camera import Camera
from game.ui.pen import Pen
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import Drag, MovingModel, SlidingPiece, StretchingPiece, TurningPiece
from game.ui.sheet import Sheet, columns
from game.ui.viewer import Pointer

_HANDLE, _STALK = 5, 26
"""In points: a handle's radius, and how far above a piece the one that turns it stands."""

_Handle = tuple[Circle, type[StretchingPiece | TurningPiece]]


class Tool:
    """Whichever is in hand, a Model can be dragged."""

    name: ClassVar[str]
    key: ClassVar[int]
    panel_height: ClassVar[int] = 0
    """With a panel, it takes the place of the odds and the inspector."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.spent = False
        """It has done its job, and hands back to the first tool."""

    @property
    def hint(self) -> str:
        raise NotImplementedError

    @property
    def hides_verdict(self) -> bool:
        """Whether the verdict's lines would be in the way of its own."""
        return False

    def grip(self, pointer: Pointer) -> Drag | None:
        """What dragging from here would do. With nothing, it pans."""
        return MovingModel(self.bench, pointer.model, pointer.at) if pointer.model else None

    def click(self, pointer: Pointer, shift: bool) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        """Enter was pressed."""

    def take_back(self) -> bool:
        """Undoes the last click of something unfinished, if there is such a thing."""
        return False

    def put_down(self) -> None:
        """Forgets anything unfinished."""

    def draw_kept(self, pen: Pen) -> None:
        """What it leaves on the table whichever tool is in hand."""

    def draw(self, pen: Pen, pointer: Pointer | None) -> None:
        """What it shows while it is in hand."""

    def draw_panel(self, sheet: Sheet, rect: Rect) -> None:
        pass


def foot_of(panel: Rect) -> list[Rect]:
    """The places of two buttons at the foot of a tool's panel."""
    return columns(Rect(panel.x + 12, panel.bottom - 42, panel.width - 24, 30), 2)


class Hand(Tool):
    name, key = "Move and ask", ord("v")

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._handles: list[_Handle] = []
        """As they were last drawn, each with the room in which the pointer finds it."""

    @property
    def hint(self) -> str:
        bench = self.bench
        if first := bench.first:
            return f"Now click the Model that {first.name} is looking at."
        if bench.piece:
            return "Drag it, or its handles. Arrows nudge; R turns."
        if len(bench.table.standing) < 2:
            return "Add two Models (M), and see what one sees of the other."
        return "Click one Model, then another. Drag anything."

    def grip(self, pointer: Pointer) -> Drag | None:
        bench = self.bench
        if pointer.model:
            return super().grip(pointer)
        for handle, drag in self._handles:
            if isinstance(bench.picked, int) and dist(handle.centre, pointer.at) <= handle.radius:
                return drag(bench, bench.picked, pointer.at)
        place = self._piece_at(pointer)
        # A piece that is part of a map's picture must be picked first, or a pan would tear it off.
        if place is None or (bench.table.terrain.pieces[place].painted and place != bench.picked):
            return None
        return SlidingPiece(bench, place, pointer.at)

    def click(self, pointer: Pointer, shift: bool) -> None:
        if pointer.model:
            self.bench.click(pointer.model)
        else:
            self.bench.pick(self._piece_at(pointer))

    def take_back(self) -> bool:
        if self.bench.picked is None:
            return False
        self.bench.pick(None)
        return True

    def draw(self, pen: Pen, pointer: Pointer | None) -> None:
        bench = self.bench
        first = bench.first
        if first and pointer:
            to = pointer.model.at if pointer.model else pointer.at
            pen.path((first.at, to), theme.GOLD, 1.5, dashed=True)
        if pointer and pointer.model:
            pen.halo(pointer.model.base, theme.INK, 1.5)
            if pointer.model not in (bench.pair or ()):
                pen.label(pointer.model.name, pointer.model.base, theme.INK_DIM, key="pointed")
        elif pointer and (place := self._piece_at(pointer)) is not None and place != bench.picked:
            piece = bench.table.terrain.pieces[place]
            kinds = ", ".join(kind.title() for kind in piece.kinds)
            pen.outline(piece.shape, theme.INK_DIM, 1)
            pen.label(piece.name, Circle(pointer.at, 0.5), theme.INK_DIM, kinds, key="pointed")
        self._handles = self._handles_of_piece(pen.camera, pen.scale)
        for handle, drag in self._handles:
            _draw_handle(pen, handle.centre, turns=drag is TurningPiece)

    def _piece_at(self, pointer: Pointer) -> int | None:
        """The smallest. A line is found from a little way off."""
        table = self.bench.table
        under = table.ground.pieces_at(pointer.at)
        near = table.ground.pieces_near(Circle(pointer.at, 0), max(pointer.slack, 0.15))
        found = [each for each in near if each in under or isinstance(each.shape, Line)] or near
        places = [place for place, each in enumerate(table.terrain.pieces) if each in found]

        def bulk(place: int) -> float:
            shape = table.terrain.pieces[place].shape
            width, depth = shapes.size(shape)
            return 0 if isinstance(shape, Line) else width * depth

        return min(reversed(places), key=bulk, default=None)

    def _handles_of_piece(self, camera: Camera, scale: float) -> list[_Handle]:
        if not (piece := self.bench.piece):
            return []
        point = scale / camera.scale
        room = 1.6 * _HANDLE * point
        (left, top), (right, bottom) = shapes.corners(piece.shape)
        corners = dict.fromkeys(shapes.box((left, top), (right, bottom)).points)
        turner = Circle(((left + right) / 2, top - _STALK * point), room)
        return [
            *((Circle(corner, room), StretchingPiece) for corner in corners),
            *([] if isinstance(piece.shape, Circle) else [(turner, TurningPiece)]),
        ]


def _draw_handle(pen: Pen, at: Point, turns: bool) -> None:
    (x, y), radius = pen.camera.to_screen(at), _HANDLE * pen.scale
    if turns:
        strokes.line(pen.surface, (x, y), (x, y + _STALK * pen.scale), theme.GOLD, 1, edged=True)
        pen.dot(at, theme.GOLD)
    else:
        square = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=(x, y))
        strokes.panel(pen.surface, square, theme.GOLD, radius=2, border=theme.PLATE)
