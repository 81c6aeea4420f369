"""The panel that shows a Foe's tree, or the chances of an Adversary's cards."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from pygame import Rect

from game.geometry import Point
from game.model.table import Table
from game.model.terms import ModelId
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.charts import percent
from game.render.latest import Latest
from game.rules.foes.intentions import Course, Intent, tree_steps
from game.ui.play.foresight.chores import Chore
from game.ui.retained import Retained
from game.ui.sheet import Sheet

T = TypeVar("T")

_WIDTH, _PAD, _HEAD, _LINE, _MARGIN = 264, 10, 24, 19, 34
_CLEAR = 40
_PLACES = (
    *("topright", "bottomright", "topleft", "bottomleft"),
    *("midright", "midleft", "midtop", "midbottom"),
)


class _Row(NamedTuple):
    words: str
    note: str = ""
    chance: float | None = None
    """None for a heading."""


class FoeCard:
    """Clicks go through it."""

    def __init__(self) -> None:
        self._read: Latest[tuple[list[_Row], list[Point]]] = Latest()
        self._boxes: Latest[list[Rect]] = Latest()
        self._card = Retained()
        self.chore: Chore[ModelId] = Chore()
        """Setting a Foe's card in type for the first time, which is done unseen."""

    def draw(
        self, sheet: Sheet, view: Rect, camera: Camera, table: Table, intent: Intent
    ) -> list[Rect]:
        """At the edge of the view, where it hides least, unless the pointer is there."""
        rows, spots = self._read.of((table, intent), partial(_read, table, intent))
        view = view.inflate(-2 * _MARGIN, -2 * _MARGIN)
        rows = rows[: (view.height - _HEAD - 2 * _PAD) // _LINE]
        subject = view, camera.view, sheet.scale, len(rows), spots
        boxes = self._boxes.of(subject, partial(_boxes, sheet, view, camera, len(rows), spots))
        box = min(boxes, key=lambda box: sheet.hovers(box.inflate(_CLEAR, _CLEAR)))
        shown = box, intent.foe.name, rows
        if self.chore.answer != intent.foe.id:
            self.chore.ask(intent.foe.id, partial(_rehearse, sheet.unseen(), intent.foe.id, *shown))
            return []
        self._card.draw(sheet, Rect(), shown, partial(_paint, sheet, *shown))
        return [box]


def _read(table: Table, intent: Intent) -> tuple[list[_Row], list[Point]]:
    """What the card says, and what it had better not hide."""
    spots = [each.at for each in table.standing] + [each.at for each in table.tokens]
    spots += dict.fromkeys(course.path[-1] for course in intent.courses)
    return _rows(table, intent), spots


def _boxes(sheet: Sheet, view: Rect, camera: Camera, rows: int, spots: list[Point]) -> list[Rect]:
    """The places for it, the best first."""
    size = Rect(0, 0, _WIDTH, 2 * _PAD + _HEAD + _LINE * rows)
    busy = [*map(camera.to_screen, spots)]

    def hidden(box: Rect) -> int:
        return sum(map(sheet.pixels(box.inflate(_CLEAR, _CLEAR)).collidepoint, busy))

    return sorted((size.move_to(**{at: getattr(view, at)}) for at in _PLACES), key=hidden)


def _rehearse(unseen: Sheet, foe: ModelId, box: Rect, name: str, rows: list[_Row]) -> ModelId:
    _paint(unseen, box, name, rows)
    return foe


def _paint(sheet: Sheet, box: Rect, name: str, rows: list[_Row]) -> None:
    rim = theme.mix(theme.PLATE, theme.FOE, 0.5)
    strokes.panel(sheet.surface, sheet.pixels(box), theme.PLATE, border=rim, alpha=238)
    room = box.inflate(-2 * _PAD, -2 * _PAD)
    title = f"{name}, if it acted now"
    if sheet.width_of(title, 15, bold=True) > room.width:
        title = "If this Foe acted now"
    sheet.write(title, room.topleft, 15, theme.DANGER, bold=True, width=room.width)
    for n, row in enumerate(rows):
        _draw_row(sheet, Rect(room.x, room.y + _HEAD + n * _LINE, room.width, _LINE), row)


def _rows(table: Table, intent: Intent) -> list[_Row]:
    rows, courses = [], intent.courses
    if courses[0].gambit:
        rows.append(_Row("Its next card"))
        rows += [_Row(name, "", p) for name, p in _chances(courses, lambda c: c.gambit).items()]
    for tree in _chances(courses, lambda course: course.tree):
        own = [course for course in courses if course.tree is tree]
        taken, steps = _chances(own, lambda course: course.step), tree_steps(table, tree)
        rows.append(_Row(f"{tree.label} tree"))
        if None in taken:
            rows.append(_Row("Recover", "", taken[None]))
        for n, step in enumerate(steps):
            targets = _chances([c for c in own if c.step is step], lambda course: course.target)
            names = " or ".join(table.models[each].name for each in targets if each)
            passed_over = step not in taken and any(each in taken for each in steps[n:])
            if step in taken or not courses[0].gambit:
                words = f"{n + 1}  {step.label}"
                rows.append(_Row(words, "no" if passed_over else names, taken.get(step, 0)))
    if intent.attacks:
        rows.append(_Row("It would attack"))
        likeliest = sorted(intent.attacks.items(), key=lambda each: -each[1])
        rows += [_Row(table.models[id].name, "", chance) for id, chance in likeliest]
    return rows


def _chances(courses: Iterable[Course], by: Callable[[Course], T]) -> dict[T, float]:
    """The likeliest first."""
    chances: dict[T, float] = {}
    for course in courses:
        chances[by(course)] = chances.get(by(course), 0) + course.chance
    return dict(sorted(chances.items(), key=lambda each: -round(each[1], 9)))


def _draw_row(sheet: Sheet, line: Rect, row: _Row) -> None:
    if row.chance is None:
        sheet.write(row.words, line.midleft, 12, theme.HERD, bold=True, anchor="midleft")
        return
    ink, room = theme.INK if row.chance else theme.INK_DIM, line.inflate(-10, 0)
    if row.chance:
        bar = line.inflate(0, -2).move_to(width=max(round(line.width * row.chance), 3))
        sheet.surface.fill(theme.mix(theme.PLATE, theme.FOE, 0.32), sheet.pixels(bar))
        sheet.write(percent(row.chance), room.midright, 13, bold=True, anchor="midright")
    room.width -= 40
    used = sheet.write(
        row.words, room.midleft, 13, ink, bold=bool(row.chance), anchor="midleft", width=room.width
    )
    spare = room.right - used.right - 8
    if row.note and spare > 20:
        sheet.write(
            f"· {row.note}", (used.right + 4, room.centery), 13, ink, anchor="midleft", width=spare
        )
