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
from game.render.charts import percent
from game.rules.foes.intentions import Intent, could_attack, intents, turn_takers
from game.rules.piecemeal import Work
from game.rules.previews import standing_at
from game.rules.sides import distance, friends
from game.ui.pen import Pen
from game.ui.play.foresight.chores import Chore
from game.ui.play.foresight.foe_card import draw_intent
from game.ui.play.foresight.moment import Moment
from game.ui.sheet import Sheet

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
        self._busy: list[theme.Pixel] = []
        """Places that the card had better not hide."""

    @property
    def chores(self) -> list[Chore[_Reading]]:
        return list(self._chores.values())

    def attend(self, moment: Moment | None) -> None:
        resting, self._moment = moment == self._moment, moment
        table, subject = (moment.table, moment.subject) if moment else (None, None)
        if table is not self._of[0] or subject != self._of[1]:
            self._of, self._chores = (table, subject), {}
        if not moment:
            return
        for foe in turn_takers(moment.table):
            chore = self._chores.setdefault(foe.id, Chore())
            near = moment.ghost and distance(moment.ghost, foe) < _NEAR
            if resting or near or not chore.answer:
                chore.ask(moment.ghost, partial(_read, moment, foe))

    def draw_under(self, pen: Pen) -> None:
        for table, intent in self._known():
            focused = self._focused(intent)
            paths = _paths(intent)
            for path in list(paths)[: None if focused else 1]:
                _draw_path(
                    pen, intent.foe, path, bold=focused and paths[path] == max(paths.values())
                )
            likeliest = intent.courses[0]
            if focused and likeliest.target:
                pen.halo(table.models[likeliest.target].base, theme.DANGER, 2, dashed=True)

    def draw_over(self, pen: Pen, main: bool) -> None:
        if not (moment := self._moment):
            return
        if (subject := moment.ghost or moment.subject) and subject.on_table:
            self._warn(pen, subject, here=True)
            for friend in friends(moment.table, subject) if main and not moment.focus else ():
                self._warn(pen, friend, here=False)
        for table, intent in self._known():
            if self._focused(intent):
                foe, paths = intent.foe, _paths(intent)
                for n, (path, chance) in enumerate(list(paths.items())[:_NAMED]):
                    if main and chance < _SURE:
                        end = Circle(path[-1], foe.radius)
                        pen.label(percent(chance), end, theme.DANGER, key=(foe.id, n))
                busy = [each.at for each in table.standing] + [path[-1] for path in paths]
                self._busy = [pen.camera.to_screen(at) for at in busy]

    def draw_card(self, sheet: Sheet, view: Rect) -> Sequence[Rect]:
        """The tree of the Foe that is pointed at or picked."""
        shown = (each for each in self._known() if self._focused(each[1]))
        return [draw_intent(sheet, view, self._busy, *each) for each in shown]

    def _known(self) -> list[tuple[Table, Intent]]:
        readings = (chore.answer for chore in self._chores.values() if chore.answer)
        return [(each.table, intent) for each in readings for intent in each.intents]

    def _focused(self, intent: Intent) -> bool:
        focus = self._moment.focus if self._moment else None
        return focus is not None and focus.id == intent.foe.id

    def _warn(self, pen: Pen, model: Model, here: bool) -> None:
        """Who would attack it. `here`, where the subject is to stand, also who else could."""
        able = {id for chore in self._chores.values() if chore.answer for id in chore.answer.able}
        would, could = [], []
        for _, (foe, _, attacks) in self._known():
            if chance := attacks.get(model.id, 0):
                would.append(foe.name + f" ({percent(chance)})" * (chance < _SURE))
            elif here and foe.id in able:
                could.append(foe.name)
            if here and (chance or foe.id in able):
                pen.halo(foe.base, theme.DANGER, 2.5 if chance else 1.5, dashed=not chance)
        whom = "here" if here else model.name
        lines = [
            f"{listed(names) if len(names) <= _NAMED else f'{len(names)} Foes'} {verb} {whom}"
            for names, verb in ((would, "would attack"), (could, "could attack"))
            if names
        ]
        if lines:
            detail = "".join(lines[1:])
            pen.label(lines[0], model.base, theme.DANGER, detail, key=("threat", model.id))


def _read(moment: Moment, foe: Model) -> Work[_Reading]:
    table, subject = moment.table, moment.subject
    if moment.ghost:
        table, subject = standing_at(table, moment.ghost, moment.ghost.at)
    found = yield from intents(table, foe)
    able: list[ModelId] = []
    if subject and subject.on_table and not all(subject.id in each.attacks for each in found):
        able = yield from could_attack(table, foe, subject)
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
