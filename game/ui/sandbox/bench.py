"""What every part of Range & Sight works on: the draft, and what the player has picked in it."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from game.geometry import Piece, Point, Shape
from game.host.drafts import Draft, cast, pieces, shapes
from game.model.models import Model
from game.model.scenes import Scene
from game.model.table import Table
from game.model.terms import ModelId

T = TypeVar("T")


class Bench:
    def __init__(self, scene: Scene) -> None:
        self.draft = Draft(scene)
        self.picked: ModelId | int | None = None
        """A Model, or the place of a piece."""
        self._first: tuple[ModelId, Scene] | None = None
        self.hurried = False
        """This frame makes do with the last one's answer to any question that can wait."""
        self._answers: dict[str, tuple[tuple[Any, ...], Any]] = {}

    @property
    def scene(self) -> Scene:
        return self.draft.scene

    @property
    def table(self) -> Table:
        return self.draft.scene.table

    @property
    def first(self) -> Model | None:
        """A Model that was clicked and will look at the next to be, unless an edit comes first."""
        id, scene = self._first or (None, None)
        return self.standing(id) if scene is self.scene else None

    @property
    def model(self) -> Model | None:
        return self.standing(self.picked) if isinstance(self.picked, str) else None

    @property
    def piece(self) -> Piece | None:
        return self.table.terrain.pieces[self.picked] if isinstance(self.picked, int) else None

    @property
    def pair(self) -> tuple[Model, Model] | None:
        """The viewer and the target of the question."""
        if asked := cast.question(self.scene):
            viewer, target = self.standing(asked.viewer), self.standing(asked.target)
            if viewer and target and viewer is not target:
                return viewer, target
        return None

    @property
    def range(self) -> float | None:
        asked = cast.question(self.scene)
        return asked.range if asked else None

    @property
    def viewer(self) -> Model | None:
        """Whose view the overlays show."""
        return self.first or (self.pair[0] if self.pair else self.model)

    @property
    def target(self) -> Model | None:
        return self.pair[1] if self.pair and not self.first else None

    def standing(self, id: ModelId | None) -> Model | None:
        model = self.table.models.get(id or "")
        return model if model and model.on_table else None

    def ask(self, question: Callable[..., T], *about: object, can_wait: bool = False) -> T:
        """`question(table, *about)`, which is worked out again only when those have changed."""
        name, facts = question.__qualname__, (self.table, *about)
        known = self._answers.get(name)
        # An old answer may name a Model that has gone, unless the Models have only moved.
        waits = can_wait and self.hurried and known and _same_models(known[0][0], self.table)
        if not known or (not waits and known[0] != facts):
            self._answers[name] = facts, question(pieces.gaps_closed(self.table), *about)
        answer: T = self._answers[name][1]
        return answer

    def pick(self, thing: ModelId | int | None) -> None:
        self.picked, self._first = thing, None

    def click(self, model: Model) -> None:
        """The first of two clicks names a viewer, and the second its target."""
        first = self.first
        self.pick(model.id)
        if first is None:
            self._first = model.id, self.scene
        elif first is not model:
            self.draft.revise(cast.looking(self.scene, first.id, model.id))

    def swap(self) -> None:
        if pair := self.pair:
            self.draft.revise(cast.looking(self.scene, pair[1].id, pair[0].id))

    def open(self, scene: Scene) -> None:
        """Like any edit, it can be undone."""
        self.pick(None)
        self.draft.revise(scene)

    def undo(self) -> None:
        self._travel(self.draft.undo)

    def redo(self) -> None:
        self._travel(self.draft.redo)

    def add(self, thing: Model | Piece, gesture: Hashable = None) -> None:
        if isinstance(thing, Model):
            self.draft.revise(cast.added(self.scene, thing), gesture)
            self.pick(list(self.table.models)[-1])
        else:
            self.draft.revise(pieces.added(self.scene, thing), gesture)
            self.pick(len(self.table.terrain.pieces) - 1)

    def duplicate(self) -> None:
        if thing := self.model or self.piece:
            aside = thing.profile.base if isinstance(thing, Model) else 1
            gesture = object()
            self.add(thing, gesture)
            self.slide((aside + 0.25, 0), gesture)

    def delete(self) -> None:
        if isinstance(self.picked, int):
            self.draft.revise(pieces.removed(self.scene, self.picked))
        elif self.picked:
            self.draft.revise(cast.removed(self.scene, self.picked))
        self.pick(None)

    def put(self, at: Point, gesture: Hashable = None) -> None:
        """Sets the middle of what is picked at the nearest point of the table."""
        x, y = self.on_table(at)
        if model := self.model:
            self.draft.revise(cast.changed(self.scene, model.id, at=(x, y)), gesture)
        elif piece := self.piece:
            from_x, from_y = shapes.middle(piece.shape)
            self.reshape(shapes.slid(piece.shape, (x - from_x, y - from_y)), gesture)

    def slide(self, by: Point, gesture: Hashable = None) -> None:
        if at := self.place:
            self.put((at[0] + by[0], at[1] + by[1]), gesture)

    def reshape(self, shape: Shape, gesture: Hashable = None) -> None:
        if isinstance(self.picked, int):
            self.draft.revise(pieces.reshaped(self.scene, self.picked, shape), gesture)

    def turn(self, degrees: float) -> None:
        if piece := self.piece:
            self.reshape(shapes.turned(piece.shape, degrees))

    @property
    def place(self) -> Point | None:
        """The middle of what is picked."""
        if piece := self.piece:
            return shapes.middle(piece.shape)
        return self.model.at if self.model else None

    def on_table(self, at: Point) -> Point:
        terrain = self.table.terrain
        x, y = min(max(at[0], 0.0), terrain.width), min(max(at[1], 0.0), terrain.height)
        return round(x, 6), round(y, 6)

    def _travel(self, step: Callable[[], None]) -> None:
        count = len(self.table.terrain.pieces)
        step()
        same = len(self.table.terrain.pieces) == count
        self.pick(self.picked if same and (self.model or self.piece) else None)


def _same_models(table: Table, other: Table) -> bool:
    return table.models.keys() == other.models.keys()
