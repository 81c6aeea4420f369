"""Foe intent on the table: each Foe's path and target, and who could attack the ghost base."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.geometry import Circle, Path, length, split
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.records.phrases import listed
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.charts import percent
from game.rules.foes.intentions import Intent, could_attack, intents, turn_takers
from game.rules.piecemeal import finish
from game.rules.previews import standing_at
from game.rules.sides import distance, friends
from game.ui.pen import Pen
from game.ui.play.foresight.chores import Chore
from game.ui.play.foresight.foe_card import FoeCard
from game.ui.play.foresight.moment import Moment
from game.ui.sheet import Sheet
from game.ui.tracing import Tracing

_SURE = 1 - 1e-9
_NEAR = 12.0
"""A Foe further than this from the ghost base is read again only when the pointer rests."""
_NAMED = 3
"""Foes on one label."""


class _Reading(NamedTuple):
    table: Table
    """With the ghost base where it was."""
    intents: list[Intent]
    able: list[ModelId]
    """Those that could attack the subject, though they would choose another."""


class FoeIntent:
    def __init__(self) -> None:
        self._chores: dict[ModelId, Chore[_Reading]] = {}
        self._moment: Moment | None = None
        self._of: tuple[Table | None, Model | None] = None, None
        self._foes: list[Model] = []
        self._paths, self._warnings, self.card = Tracing(), Tracing(), FoeCard()

    @property
    def chores(self) -> list[Chore[_Reading]]:
        return list(self._chores.values())

    def attend(self, moment: Moment | None, resting: bool) -> None:
        self._moment = moment
        table, subject = (moment.table, moment.subject) if moment else (None, None)
        if table is not self._of[0] or subject != self._of[1]:
            self._of, self._foes = (table, subject), turn_takers(table) if table else []
            self._chores = {foe.id: Chore() for foe in self._foes}
        if not moment:
            return
        for foe in self._foes:
            chore = self._chores[foe.id]
            if not chore.wants(moment.ghost):
                continue
            near = moment.ghost and distance(moment.ghost, foe) < _NEAR
            if resting or near or not chore.answer:
                chore.ask(moment.ghost, partial(_read, moment, foe))

    def draw_under(self, pen: Pen) -> None:
        self._paths.draw(pen, _draw_courses, self._readings, self._focus)

    def draw_over(self, pen: Pen, main: bool) -> None:
        if moment := self._moment:
            self._warnings.draw(pen, _draw_warnings, moment, self._readings, main)

    def draw_card(self, sheet: Sheet, view: Rect, camera: Camera) -> Sequence[Rect]:
        """The tree of the Foe that is pointed at or picked."""
        for table, intent in _known(self._readings):
            if intent.foe.id == self._focus:
                return self.card.draw(sheet, view, camera, table, intent)
        return ()

    @property
    def _readings(self) -> list[_Reading]:
        return [chore.answer for chore in self._chores.values() if chore.answer]

    @property
    def _focus(self) -> ModelId | None:
        focus = self._moment.focus if self._moment else None
        return focus.id if focus and focus.is_foe else None


def _known(readings: list[_Reading]) -> list[tuple[Table, Intent]]:
    return [(each.table, intent) for each in readings for intent in each.intents]


def _draw_courses(pen: Pen, readings: list[_Reading], focus: ModelId | None) -> None:
    for table, intent in _known(readings):
        focused, paths = intent.foe.id == focus, _paths(intent)
        for path in list(paths)[: None if focused else 1]:
            _draw_path(pen, intent.foe, path, bold=focused and paths[path] == max(paths.values()))
        likeliest = intent.courses[0]
        if focused and likeliest.target:
            pen.halo(table.models[likeliest.target].base, theme.DANGER, 2, dashed=True)


def _draw_warnings(pen: Pen, moment: Moment, readings: list[_Reading], main: bool) -> None:
    known, focus = [intent for _, intent in _known(readings)], moment.focus
    if (subject := moment.ghost or moment.subject) and subject.on_table:
        _warn(pen, known, subject, {id for each in readings for id in each.able})
        threatened = {id for intent in known for id in intent.attacks}
        if main and threatened and not focus:
            prey = [each for each in friends(moment.table, subject) if each.id in threatened]
            _warn_friends(pen, known, prey)
    for intent in known if main and focus else ():
        if focus and (foe := intent.foe).id == focus.id:
            for n, (path, chance) in enumerate(list(_paths(intent).items())[:_NAMED]):
                if chance < _SURE:
                    end = Circle(path[-1], foe.radius)
                    pen.label(percent(chance), end, theme.DANGER, key=(foe.id, n))


def _warn_friends(pen: Pen, known: list[Intent], prey: list[Model]) -> None:
    """Each has a label, unless one Foe is the danger to them all: then the Foe has."""
    hunters = [intent for intent in known if any(each.id in intent.attacks for each in prey)]
    if len(hunters) == 1 < len(prey):
        foe, _, attacks = hunters[0]
        prey = sorted(prey, key=lambda each: -attacks[each.id])
        chances = " · ".join(f"{each.name} {percent(attacks[each.id])}" for each in prey)
        pen.label(f"{foe.name} would attack", foe.base, theme.DANGER, chances, key="prey")
        return
    for friend in prey:
        _warn(pen, known, friend, None)


def _warn(pen: Pen, known: list[Intent], model: Model, able: set[ModelId] | None) -> None:
    """Who would attack it. Of the subject, where it is to stand, also who else is `able` to."""
    would, could = [], []
    for foe, _, attacks in known:
        if chance := attacks.get(model.id, 0):
            in_doubt = min(attacks.values()) < _SURE  # Beside a chance, a certainty is 100%.
            would.append(foe.name + f" ({percent(chance)})" * in_doubt)
        elif able and foe.id in able:
            could.append(foe.name)
        if able is not None and (chance or foe.id in able):
            pen.halo(foe.base, theme.DANGER, 2.5 if chance else 1.5, dashed=not chance)
    whom = model.name if able is None else "here"
    lines = [
        f"{listed(names) if len(names) <= _NAMED else f'{len(names)} Foes'} {verb} {whom}"
        for names, verb in ((would, "would attack"), (could, "could attack"))
        if names
    ]
    if lines:
        pen.label(lines[0], model.base, theme.DANGER, "".join(lines[1:]), key=("threat", model.id))


def _read(moment: Moment, foe: Model) -> _Reading:
    table, subject = moment.table, moment.subject
    if moment.ghost:
        table, subject = standing_at(table, moment.ghost, moment.ghost.at)
    found = finish(intents(table, foe))
    able: list[ModelId] = []
    if subject and subject.on_table and not all(subject.id in each.attacks for each in found):
        able = finish(could_attack(table, foe, subject))
    return _Reading(table, found, able)


def _paths(intent: Intent) -> dict[Path, float]:
    """The chance of each, the likeliest first."""
    chances: dict[Path, float] = {}
    for course in intent.courses:
        if length(course.path) > 0.05:
            chances[course.path] = chances.get(course.path, 0) + course.chance
    return dict(sorted(chances.items(), key=lambda each: -each[1]))


def _draw_path(pen: Pen, foe: Model, path: Path, bold: bool) -> None:
    colour, width = theme.DANGER, 3 if bold else 2
    shaft, head = split(path, length(path) - 12 * pen.scale / pen.camera.scale)
    pen.path(shaft, colour, width, dashed=True)
    ends = pen.camera.to_screen(head[0]), pen.camera.to_screen(head[-1])
    strokes.arrow(pen.surface, *ends, colour, width * pen.scale, edged=True)
    if bold:
        pen.ring(Circle(path[-1], foe.radius), colour, 1.5)
