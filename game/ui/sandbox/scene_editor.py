"""The state that all of Range & Sight shares: the scene being edited, and the selection."""

from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from typing import Any, Generic, TypeVar, cast

from game.geometry import Piece, Point, Shape
from game.host.scene_editor import edits, shape_transforms
from game.host.scene_editor.undo_stack import SceneDraft
from game.model.model_state import Model
from game.model.scene_questions import Scene, SightRuling
from game.model.table_state import Table
from game.model.terms import ModelId
from game.scheduler import AwaitedWork, BackgroundTask, run_round_robin, time_slice

T = TypeVar("T")
_LEAST_SLICE = 0.0005

_Inputs = tuple[Table, tuple[object, ...]]


class SlicedQuery(Generic[T]):
    """A time-sliced `question(table, *about)`, for an answer too slow for one frame of a drag."""

    def __init__(self, question: Callable[..., T]) -> None:
        self._question = question
        self._inputs: _Inputs | None = None
        self.task: BackgroundTask[T] = BackgroundTask()

    def latest(self, table: Table, about: tuple[object, ...], may_lag: bool, seconds: float) -> T:
        """Returns the newest answer, after so many seconds of any work that it starts.

        With `may_lag`, that can be the answer for an earlier position of the same Models.
        """
        last, self._inputs = self._inputs, (table, about)
        alike = last and last[1] == about and _same_models(last[0], table)
        if last != self._inputs and not (may_lag and alike):
            self.task, seconds = BackgroundTask(), inf
        if self._start(table, about):
            self.task.run(seconds)
        return cast("T", self.task.result)

    def when_ready(self, table: Table, about: tuple[object, ...]) -> T | None:
        """Returns the answer for just these inputs, or None until the task has found it."""
        if self._inputs != (table, about):
            self._inputs, self.task = (table, about), BackgroundTask()
            self._start(table, about)
        return self.task.result

    def _start(self, table: Table, about: tuple[object, ...]) -> bool:
        if starts := self.task.would_start((table, about)):
            compute = partial(self._question, edits.close_wall_gaps(table), *about)
            self.task.request((table, about), compute)
        return starts


class SceneEditor:
    """The undoable scene, the selection in it, and a cache of queries about its table."""

    def __init__(self, scene: Scene) -> None:
        self.draft = SceneDraft(scene)
        self.selected: ModelId | int | None = None
        """A Model's id, or the index of a piece."""
        self._pending_viewer: tuple[ModelId, Scene] | None = None
        self.allow_stale = False
        """Whether this frame may reuse stale results for queries marked `stale_ok`."""
        self._cache: dict[str, tuple[tuple[Any, ...], Any]] = {}
        self.is_moving = False
        """Whether a drag or a nudge is under way, so that sliced queries may lag behind it."""
        self.lags = False
        """Whether the last frame was drawn while a query was unfinished."""
        self._sliced: dict[Callable[..., Any], SlicedQuery[Any]] = {}
        self.seen_height: float | None = None
        """The height of target that the seen area is for, if not that of the question's own."""

    @property
    def scene(self) -> Scene:
        return self.draft.scene

    @property
    def table(self) -> Table:
        return self.draft.scene.table

    @property
    def pending_viewer(self) -> Model | None:
        """The Model that will look at the next one clicked, unless an edit comes first."""
        id, scene = self._pending_viewer or (None, None)
        return self.standing(id) if scene is self.scene else None

    @property
    def model(self) -> Model | None:
        return self.standing(self.selected) if isinstance(self.selected, str) else None

    @property
    def piece(self) -> Piece | None:
        return self.table.terrain.pieces[self.selected] if isinstance(self.selected, int) else None

    @property
    def pair(self) -> tuple[Model, Model] | None:
        """The viewer and the target of the question."""
        if asked := edits.sight_question(self.scene):
            viewer, target = self.standing(asked.viewer), self.standing(asked.target)
            if viewer and target and viewer is not target:
                return viewer, target
        return None

    @property
    def range(self) -> float | None:
        asked = edits.sight_question(self.scene)
        return asked.range if asked else None

    @property
    def ruling(self) -> SightRuling:
        asked = edits.sight_question(self.scene)
        return asked.ruling if asked else SightRuling.ANY_LINE

    @property
    def viewer(self) -> Model | None:
        """The Model whose view the overlays show."""
        return self.pending_viewer or (self.pair[0] if self.pair else self.model)

    @property
    def target(self) -> Model | None:
        return self.pair[1] if self.pair and not self.pending_viewer else None

    def standing(self, id: ModelId | None) -> Model | None:
        model = self.table.models.get(id or "")
        return model if model and model.on_table else None

    def query(self, question: Callable[..., T], *about: object, stale_ok: bool = False) -> T:
        """Returns `question(table, *about)`, cached until the table or the arguments change."""
        name, inputs = question.__qualname__, (self.table, *about)
        cached = self._cache.get(name)
        # An old answer may name a Model that has gone, unless the Models have only moved.
        use_stale = (
            stale_ok and self.allow_stale and cached and _same_models(cached[0][0], self.table)
        )
        if not cached or (not use_stale and cached[0] != inputs):
            self._cache[name] = inputs, question(edits.close_wall_gaps(self.table), *about)
        answer: T = self._cache[name][1]
        return answer

    def sliced_query(self, question: Callable[..., T], *about: object, urgent: bool = False) -> T:
        """`query`, but time-sliced while something is moved on a table with heights.

        The last answer stands meanwhile. An `urgent` query has a slice before this frame is drawn.
        """
        if self.table.is_flat:
            return self.query(question, *about)
        seconds = time_slice(AwaitedWork.VERDICT) if urgent else 0
        return self._sliced_for(question).latest(self.table, about, self.is_moving, seconds)

    def deferred_query(self, question: Callable[..., T], *about: object) -> T | None:
        """`query`, worked out between frames. It is None until then, and never an old answer."""
        return self._sliced_for(question).when_ready(self.table, about)

    def run_queries(self, seconds: float) -> None:
        """Gives the unfinished queries so many seconds, or the least that gets them on."""
        tasks = [each.task for each in self._sliced.values()]
        self.lags = any(each.busy for each in tasks)
        run_round_robin(tasks, max(seconds, _LEAST_SLICE))

    def _sliced_for(self, question: Callable[..., T]) -> SlicedQuery[T]:
        return self._sliced.setdefault(question, SlicedQuery(question))

    def select(self, thing: ModelId | int | None) -> None:
        self.selected, self._pending_viewer = thing, None

    def click(self, model: Model) -> None:
        """Selects a Model. The first of two clicks names a viewer, and the second its target."""
        first = self.pending_viewer
        self.select(model.id)
        if first is None:
            self._pending_viewer = model.id, self.scene
        elif first is not model:
            self.draft.revise(edits.with_viewer_and_target(self.scene, first.id, model.id))

    def swap(self) -> None:
        if pair := self.pair:
            self.draft.revise(edits.with_viewer_and_target(self.scene, pair[1].id, pair[0].id))

    def open(self, scene: Scene) -> None:
        """Replaces the scene, as an edit that can be undone."""
        self.select(None)
        self.seen_height = None
        self.draft.revise(scene)

    def undo(self) -> None:
        self._step_history(self.draft.undo)

    def redo(self) -> None:
        self._step_history(self.draft.redo)

    def add(self, thing: Model | Piece, gesture: Hashable = None) -> None:
        if isinstance(thing, Model):
            self.draft.revise(edits.add_model(self.scene, thing), gesture)
            self.select(list(self.table.models)[-1])
        else:
            self.draft.revise(edits.add_piece(self.scene, thing), gesture)
            self.select(len(self.table.terrain.pieces) - 1)

    def duplicate(self) -> None:
        if thing := self.model or self.piece:
            offset = 2 * thing.radius if isinstance(thing, Model) else 1
            gesture = object()
            self.add(thing, gesture)
            self.move_by((offset + 0.25, 0), gesture)

    def delete(self) -> None:
        if isinstance(self.selected, int):
            self.draft.revise(edits.remove_piece(self.scene, self.selected))
        elif self.selected:
            self.draft.revise(edits.remove_model(self.scene, self.selected))
        self.select(None)

    def move_to(self, at: Point, gesture: Hashable = None) -> None:
        """Centres the selection on the nearest point of the table."""
        x, y = self.clamp(at)
        if model := self.model:
            self.draft.revise(edits.update_model(self.scene, model.id, at=(x, y)), gesture)
        elif piece := self.piece:
            from_x, from_y = shape_transforms.middle(piece.shape)
            moved = shape_transforms.translated(piece.shape, (x - from_x, y - from_y))
            self.reshape(moved, gesture)

    def move_by(self, by: Point, gesture: Hashable = None) -> None:
        if at := self.selection_centre:
            self.move_to((at[0] + by[0], at[1] + by[1]), gesture)

    def reshape(self, shape: Shape, gesture: Hashable = None) -> None:
        if isinstance(self.selected, int):
            self.draft.revise(edits.reshape_piece(self.scene, self.selected, shape), gesture)

    def rotate(self, degrees: float) -> None:
        if piece := self.piece:
            self.reshape(shape_transforms.rotated(piece.shape, degrees))
        elif model := self.model:
            self.face(model.facing + degrees)

    def face(self, degrees: float, gesture: Hashable = None) -> None:
        """Sets the selected Model's facing, if its base is not round."""
        if (model := self.model) and model.shape:
            facing = round(degrees, 6) % 360
            self.draft.revise(edits.update_model(self.scene, model.id, facing=facing), gesture)

    @property
    def selection_centre(self) -> Point | None:

        if piece := self.piece:
            return shape_transforms.middle(piece.shape)
        return self.model.at if self.model else None

    def clamp(self, at: Point) -> Point:
        terrain = self.table.terrain
        x, y = min(max(at[0], 0.0), terrain.width), min(max(at[1], 0.0), terrain.height)
        return round(x, 6), round(y, 6)

    def _step_history(self, step: Callable[[], None]) -> None:
        count = len(self.table.terrain.pieces)
        step()
        same = len(self.table.terrain.pieces) == count
        self.select(self.selected if same and (self.model or self.piece) else None)


def _same_models(table: Table, other: Table) -> bool:
    return table.models.keys() == other.models.keys()
