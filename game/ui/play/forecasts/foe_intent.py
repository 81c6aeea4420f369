"""The Foe intent overlay: each Foe's path, target and decision tree, and whom it threatens."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

from pygame import Rect

from game.geometry import Circle, Path, length, split
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId
from game.records.text_format import listed, percent
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.label_layout import LabelPriority
from game.render.last_value_cache import LastValueCache
from game.rules.preview import foe_intent
from game.rules.preview.foe_intent import FoePrediction, PossibleTurn, tree_steps
from game.rules.preview.moves import standing_at
from game.rules.queries.sides import distance, friends
from game.scheduler import BackgroundTask
from game.ui.play.forecasts.hover_state import HoverState
from game.ui.play.forecasts.tell import CERTAIN, TellCard, draw_tell_label, draw_tell_reach
from game.ui.table.overlay_painter import CachedOverlay, OverlayPainter
from game.ui.table.panel_placement import ActionInView, PanelPlacer, along
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import UiContext

T = TypeVar("T")

_WIDTH, _PAD, _HEAD, _LINE = 264, 10, 24, 19


class _Row(NamedTuple):
    words: str
    note: str = ""
    chance: float | None = None
    """None for a heading."""


class FoeCard:
    """A click-through panel of a Foe's tree, an Adversary's chances, or its face-up card."""

    def __init__(self) -> None:
        self._rows: LastValueCache[list[_Row]] = LastValueCache()
        self._tell: LastValueCache[TellCard] = LastValueCache()
        self._card, self._full_size, self.placer = CachedPanel(), PanelPlacer(), PanelPlacer()
        self.task: BackgroundTask[ModelId] = BackgroundTask()
        """Renders a Foe's card off screen before it is first shown."""

    def draw(
        self, ui: UiContext, camera: Camera, action: ActionInView, intent: FoePrediction
    ) -> list[Rect]:
        """Draws the card clear of the action, cut to its likeliest lines if it must be."""
        rows = self._rows.get((action.table, intent), partial(_rows, action.table, intent))
        self._full_size.place(ui, camera, _size(rows), action)
        if not self._full_size.is_clear:
            rows = _likeliest(rows)
        shown = (box := self.placer.place(ui, camera, _size(rows), action)), intent.foe.name, rows
        if self.task.result != intent.foe.id:
            work = partial(_prerender, ui.offscreen(), intent.foe.id, *shown)
            self.task.request(intent.foe.id, work)
            return []
        self._card.draw(ui, Rect(), shown, partial(_paint, ui, *shown))
        return [box]

    def draw_tell(
        self, ui: UiContext, camera: Camera, action: ActionInView, band: list[FoePrediction]
    ) -> list[Rect]:
        """Draws an Adversary's face-up card clear of the action, less its rules if it must be."""
        card = self._tell.get(band, partial(TellCard.of, action.table, band))
        self._full_size.place(ui, camera, card.size(ui), action)
        if not self._full_size.is_clear:
            card = card._replace(rules="")
        box = self.placer.place(ui, camera, card.size(ui), action)
        self._card.draw(ui, Rect(), (box, card), partial(card.paint, ui, box))
        return [box]


def _size(rows: list[_Row]) -> tuple[int, int]:
    return _WIDTH, 2 * _PAD + _HEAD + _LINE * len(rows)


def _likeliest(rows: list[_Row]) -> list[_Row]:
    """Returns the first and last parts of a card, each as its heading and its likeliest line."""
    starts = [n for n, row in enumerate(rows) if row.chance is None]
    parts = [rows[start:end] for start, end in pairwise([*starts, len(rows)])]
    return [
        row
        for heading, *lines in (parts if len(parts) < 3 else (parts[0], parts[-1]))
        for row in (heading, *sorted(lines, key=lambda line: -(line.chance or 0))[:1])
    ]


def _action(state: HoverState, band: Sequence[FoePrediction]) -> ActionInView:
    """Returns what a card must not hide: its Foes, their paths and targets, and the Move."""
    circles = [each.foe.base for each in band]
    circles += (state.table.models[id].base for each in band for id in each.attacks)
    circles += along(path for each in band for path in list(_path_chances(each))[:_MAX_NAMES])
    if state.ghost and state.subject:
        circles += along([(state.subject.at, state.ghost.at)], state.ghost.radius)
    return ActionInView(state.table, state.subject, circles)


def _prerender(ui: UiContext, foe: ModelId, box: Rect, name: str, rows: list[_Row]) -> ModelId:
    _paint(ui, box, name, rows)
    return foe


def _paint(ui: UiContext, box: Rect, name: str, rows: list[_Row]) -> None:
    rim = theme.mix(theme.PLATE, theme.FOE, 0.5)
    strokes.panel(ui.surface, ui.pixels(box), theme.PLATE, border=rim, alpha=238)
    room = box.inflate(-2 * _PAD, -2 * _PAD)
    title = f"{name}, if it acted now"
    if ui.width_of(title, 15, bold=True) > room.width:
        title = "If this Foe acted now"
    ui.write(title, room.topleft, 15, theme.DANGER, bold=True, width=room.width)
    for n, row in enumerate(rows):
        _draw_row(ui, Rect(room.x, room.y + _HEAD + n * _LINE, room.width, _LINE), row)


def _rows(table: Table, intent: FoePrediction) -> list[_Row]:
    rows, turns = [], intent.possible_turns
    if turns[0].gambit:
        rows.append(_Row("Its next card"))
        rows += [_Row(name, "", p) for name, p in _chances(turns, lambda c: c.gambit).items()]
    for tree in _chances(turns, lambda turn: turn.tree):
        own = [turn for turn in turns if turn.tree is tree]
        taken, steps = _chances(own, lambda turn: turn.step), tree_steps(table, tree)
        rows.append(_Row(f"{tree.label} tree"))
        if None in taken:
            rows.append(_Row("Recover", "", taken[None]))
        for n, step in enumerate(steps):
            targets = _chances([c for c in own if c.step is step], lambda turn: turn.target)
            names = " or ".join(table.models[each].name for each in targets if each)
            passed_over = step not in taken and any(each in taken for each in steps[n:])
            if step in taken or not turns[0].gambit:
                words = f"{n + 1}  {step.label}"
                rows.append(_Row(words, "no" if passed_over else names, taken.get(step, 0)))
    if intent.attacks:
        rows.append(_Row("It would attack"))
        likeliest = sorted(intent.attacks.items(), key=lambda each: -each[1])
        rows += [_Row(table.models[id].name, "", chance) for id, chance in likeliest]
    return rows


def _chances(turns: Iterable[PossibleTurn], by: Callable[[PossibleTurn], T]) -> dict[T, float]:
    """Sums the turns' chances by a key, the likeliest first."""
    chances: dict[T, float] = {}
    for turn in turns:
        chances[by(turn)] = chances.get(by(turn), 0) + turn.chance
    return dict(sorted(chances.items(), key=lambda each: -round(each[1], 9)))


def _draw_row(ui: UiContext, line: Rect, row: _Row) -> None:
    if row.chance is None:
        ui.write(row.words, line.midleft, 12, theme.HERD, bold=True, anchor="midleft")
        return
    ink, room = theme.INK if row.chance else theme.INK_DIM, line.inflate(-10, 0)
    if row.chance:
        bar = line.inflate(0, -2).move_to(width=max(round(line.width * row.chance), 3))
        ui.surface.fill(theme.mix(theme.PLATE, theme.FOE, 0.32), ui.pixels(bar))
        ui.write(percent(row.chance), room.midright, 13, bold=True, anchor="midright")
    room.width -= 40
    bold = bool(row.chance)
    used = ui.write(row.words, room.midleft, 13, ink, bold=bold, anchor="midleft", width=room.width)
    spare = room.right - used.right - 8
    if row.note and spare > 20:
        at = used.right + 4, room.centery
        ui.write(f"· {row.note}", at, 13, ink, anchor="midleft", width=spare)


_NEAR = 12.0
"""A Foe further than this from the ghost base is predicted again only when the pointer rests."""
_MAX_NAMES = 3
"""Foes on one label."""


class _Prediction(NamedTuple):
    table: Table
    """With the ghost base where it was."""
    intents: list[FoePrediction]
    able: list[ModelId]
    """Those that could attack the subject, though they would choose another."""

    @property
    def has_tell(self) -> bool:
        return any(each.foe.next_card for each in self.intents)


class FoeIntentOverlay:
    """Draws what each Foe would do, and who could attack the ghost base."""

    def __init__(self) -> None:
        self._tasks: dict[ModelId, BackgroundTask[_Prediction]] = {}
        self._state: HoverState | None = None
        self._key: tuple[Table | None, Model | None] = None, None
        self._foes: list[Model] = []
        self._action: LastValueCache[ActionInView] = LastValueCache()
        self._paths, self._warnings, self.card = CachedOverlay(), CachedOverlay(), FoeCard()

    @property
    def tasks(self) -> list[BackgroundTask[_Prediction]]:
        return list(self._tasks.values())

    def update(self, state: HoverState | None, pointer_still: bool) -> None:
        self._state = state
        table, subject = (state.table, state.subject) if state else (None, None)
        if table is not self._key[0] or subject != self._key[1]:
            self._key, self._foes = (table, subject), foe_intent.turn_takers(table) if table else []
            self._tasks = {foe.id: BackgroundTask() for foe in self._foes}
        if not state:
            return
        for foe in self._foes:
            task = self._tasks[foe.id]
            if not task.would_start(state.ghost):
                continue
            near = state.ghost and distance(state.table, state.ghost, foe) < _NEAR
            if pointer_still or near or not task.result:
                task.request(state.ghost, partial(_predict, state, foe))

    def draw_under(self, painter: OverlayPainter) -> None:
        self._paths.draw(painter, _draw_turns, self._predictions, self._focus)

    def draw_over(self, painter: OverlayPainter, main: bool) -> None:
        if state := self._state:
            self._warnings.draw(painter, _draw_warnings, state, self._predictions, main)

    def draw_card(self, ui: UiContext, camera: Camera) -> Sequence[Rect]:
        """Draws the tree of the Foe that is pointed at or picked, or else a face-up card."""
        if not (state := self._state):
            return ()
        for _, intent in _all_intents(self._predictions):
            if intent.foe.id == self._focus and not intent.foe.next_card:
                action = self._action.get((state, intent), partial(_action, state, [intent]))
                return self.card.draw(ui, camera, action, intent)
        for band in (each.intents for each in self._predictions if each.has_tell):
            action = self._action.get((state, band), partial(_action, state, band))
            return self.card.draw_tell(ui, camera, action, band)
        return ()

    @property
    def _predictions(self) -> list[_Prediction]:
        return [task.result for task in self._tasks.values() if task.result]

    @property
    def _focus(self) -> ModelId | None:
        focus = self._state.focus if self._state else None
        return focus.id if focus and focus.is_foe else None


def _all_intents(predictions: list[_Prediction]) -> list[tuple[Table, FoePrediction]]:
    return [(each.table, intent) for each in predictions for intent in each.intents]


def _draw_turns(painter: OverlayPainter, found: list[_Prediction], focus: ModelId | None) -> None:
    for table, intent in _all_intents(found):
        focused, paths = intent.foe.id == focus, _path_chances(intent)
        if intent.foe.next_card:
            draw_tell_reach(painter, table, intent)
            for path in list(paths)[:1]:
                _draw_path(painter, intent.foe, path, bold=True)
            continue
        for path in list(paths)[: None if focused else 1]:
            bold = focused and paths[path] == max(paths.values())
            _draw_path(painter, intent.foe, path, bold)
        likeliest = intent.possible_turns[0]
        if focused and likeliest.target:
            painter.halo(table.models[likeliest.target].base, theme.DANGER, 2, dashed=True)


def _draw_warnings(
    painter: OverlayPainter, state: HoverState, predictions: list[_Prediction], main: bool
) -> None:
    tells = [each for each in predictions if each.has_tell]
    predictions = [each for each in predictions if not each.has_tell]
    known, focus = [intent for _, intent in _all_intents(predictions)], state.focus
    if (subject := state.ghost or state.subject) and subject.on_table:
        for each in tells:
            draw_tell_label(painter, each.intents, subject)
        _warn(painter, known, subject, {id for each in predictions for id in each.able})
        threatened = {id for intent in known for id in intent.attacks}
        if main and threatened and not focus:
            targets = [each for each in friends(state.table, subject) if each.id in threatened]
            _warn_friends(painter, known, targets)
    for intent in known if main and focus else ():
        if focus and (foe := intent.foe).id == focus.id:
            for n, (path, chance) in enumerate(list(_path_chances(intent).items())[:_MAX_NAMES]):
                if chance < CERTAIN:
                    end = Circle(path[-1], foe.radius)
                    painter.label(
                        percent(chance),
                        end,
                        theme.DANGER,
                        key=(foe.id, n),
                        priority=LabelPriority.ON_REQUEST,
                    )


def _warn_friends(
    painter: OverlayPainter, known: list[FoePrediction], targets: list[Model]
) -> None:
    """Labels each threatened Friend, or the Foe instead if it alone threatens them all."""
    attackers = [intent for intent in known if any(each.id in intent.attacks for each in targets)]
    if len(attackers) == 1 < len(targets):
        foe, attacks = attackers[0].foe, attackers[0].attacks
        targets = sorted(targets, key=lambda each: -attacks[each.id])
        chances = " · ".join(f"{each.name} {percent(attacks[each.id])}" for each in targets)
        painter.label(
            f"{foe.name} would attack",
            foe.base,
            theme.DANGER,
            chances,
            key="targets",
            priority=LabelPriority.NORMAL,
        )
        return
    for friend in targets:
        _warn(painter, known, friend, None)


def _warn(
    painter: OverlayPainter, known: list[FoePrediction], model: Model, able: set[ModelId] | None
) -> None:
    """Labels a Model with who would attack it, and the subject also with who else is `able` to."""
    would, could = [], []
    for foe, _, attacks, _ in known:
        if chance := attacks.get(model.id, 0):
            in_doubt = min(attacks.values()) < CERTAIN  # Beside a chance, a certainty is 100%.
            would.append(foe.name + f" ({percent(chance)})" * in_doubt)
        elif able and foe.id in able:
            could.append(foe.name)
        if able is not None and (chance or foe.id in able):
            painter.halo(foe.base, theme.DANGER, 2.5 if chance else 1.5, dashed=not chance)
    whom = model.name if able is None else "here"
    lines = [
        f"{listed(names) if len(names) <= _MAX_NAMES else f'{len(names)} Foes'} {verb} {whom}"
        for names, verb in ((would, "would attack"), (could, "could attack"))
        if names
    ]
    if lines:
        detail = "".join(lines[1:])
        priority = LabelPriority.NORMAL if able is None else LabelPriority.WARNING
        painter.label(lines[0], model.base, theme.DANGER, detail, ("threat", model.id), priority)


def _predict(state: HoverState, foe: Model) -> _Prediction:
    table, subject = state.table, state.subject
    if state.ghost:
        table, subject = standing_at(table, state.ghost, state.ghost.at)
    found = foe_intent.predict_foe(table, foe)
    able: list[ModelId] = []
    spared = subject and not all(subject.id in each.attacks for each in found)
    if subject and subject.on_table and spared and not foe.next_card:
        able = foe_intent.could_attack(table, foe, subject)
    return _Prediction(table, found, able)


def _path_chances(intent: FoePrediction) -> dict[Path, float]:
    """Returns the chance of each path, the likeliest first."""
    moves = (turn for turn in intent.possible_turns if length(turn.path) > 0.05)
    return _chances(moves, lambda turn: turn.path)


def _draw_path(painter: OverlayPainter, foe: Model, path: Path, bold: bool) -> None:
    colour, width = theme.DANGER, 3 if bold else 2
    shaft, head = split(path, length(path) - 12 * painter.scale / painter.camera.scale)
    painter.path(shaft, colour, width, dashed=True)
    ends = painter.camera.to_screen(head[0]), painter.camera.to_screen(head[-1])
    strokes.arrow(painter.surface, *ends, colour, width * painter.scale, edged=True)
    if bold:
        painter.ring(Circle(path[-1], foe.radius), colour, 1.5)
