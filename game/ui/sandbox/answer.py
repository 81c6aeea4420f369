"""The panel that settles the argument, and the odds that follow from it."""

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.host.drafts import cast
from game.model.verdicts import AttackFinding, Verdict
from game.records.verdict_wording import Wording, range_sentence, sight_sentence, word
from game.render import theme
from game.render.stage import portrait
from game.rules.combat.plan import Plan, plan_attack
from game.rules.verdicts import judge
from game.ui.forecast import Forecast, draw_plan
from game.ui.retained import Retained
from game.ui.sandbox.bench import Bench
from game.ui.sandbox.drags import Drag
from game.ui.sandbox.entries import Entries, figure, length_in
from game.ui.sheet import Sheet, Tip, columns

_RULINGS = 42


def verdict_on(bench: Bench) -> Verdict | None:
    pair = bench.pair
    return bench.ask(judge, pair[0].id, pair[1].id, bench.range) if pair else None


class Answer:
    """During a drag its sentences are written on every frame, and the rest only as it changes."""

    def __init__(self, bench: Bench, entries: Entries) -> None:
        self._bench, self._entries = bench, entries
        self._surround = Retained()

    def draw(self, sheet: Sheet, part: Rect, rect: Rect, drag: Drag | None) -> None:
        """Fills a part of the window, in which the panel is at `rect`."""
        if not (verdict := verdict_on(self._bench)):
            sheet.fill(part, theme.BACKDROP)
            panel = Forecast(sheet, rect, "Can it see, and is it in range?")
            panel.say("Click one Model, then another. The answer follows whatever you drag.")
            return
        wording, room = word(verdict), rect.inflate(-24, -16)

        def paint() -> None:
            colour = theme.GOOD if wording.good else theme.DANGER
            sheet.fill(part, theme.BACKDROP)
            sheet.panel(rect, *(theme.mix(theme.PANEL, colour, share) for share in (0.06, 0.6)))
            _draw_names(sheet, room.move_to(height=30), self._bench, verdict)
            row = Rect(room.x, room.y + 35, room.width, 30)
            _draw_range(sheet, row, self._bench, self._entries, verdict)
            _draw_rulings(sheet, Rect(room.x, room.bottom - _RULINGS, room.w, _RULINGS), verdict)

        if drag:
            rulings = verdict.visible, verdict.centres_see, verdict.sees_whole
            self._surround.draw(sheet, part, (drag, wording.good, verdict.reach, rulings), paint)
        else:
            paint()
        _draw_sentences(sheet, room.copy(), verdict, wording)


def _draw_sentences(sheet: Sheet, room: Rect, verdict: Verdict, wording: Wording) -> None:
    room.height -= _RULINGS + 4
    top = room.y + 74
    for sentence, yes in (
        (range_sentence(verdict), verdict.in_range),
        (sight_sentence(verdict), verdict.visible),
    ):
        ink = theme.INK if yes is None else theme.GOOD if yes else theme.DANGER
        top = sheet.paragraph(sentence, Rect(room.x, top, room.width, 0), 19, ink).bottom + 1
    odds = word(AttackFinding(verdict)).headline  # which have a panel of their own
    notes = [note for note in wording.notes if not note.startswith(odds)]
    top += 4
    for note in notes:
        if room.bottom - top > 14:
            box = Rect(room.x, top, room.width, room.bottom - top + 4)
            ink = theme.DANGER if note in verdict.flaws else theme.INK
            top = sheet.paragraph(note, box, 14, ink).bottom + 2
    if top > room.bottom - 14:
        whole = Tip(wording.headline, " ".join(notes))
        sheet.spot(Rect(room.x, room.y + 74, room.width, room.height - 74), tip=whole)


def draw_odds(sheet: Sheet, rect: Rect, bench: Bench) -> None:
    if not (verdict := verdict_on(bench)):
        return
    if isinstance(verdict.attack, str):
        Forecast(sheet, rect, "No Attack").say(verdict.attack, theme.INK_DIM)
    elif isinstance(plan := bench.ask(plan_attack, verdict.viewer, verdict.target), Plan):
        draw_plan(sheet, rect, bench.table, plan)


def _draw_names(sheet: Sheet, row: Rect, bench: Bench, verdict: Verdict) -> None:
    viewer, target = verdict.viewer, verdict.target
    sheet.picture(portrait(bench.table, viewer, sheet.px(34)), (row.x + 14, row.centery))
    sheet.picture(portrait(bench.table, target, sheet.px(34)), (row.right - 14, row.centery))
    words = f"{viewer.name} looks at {target.name}"
    sheet.write(words, row.center, 16, bold=True, anchor="center", width=row.width - 72)


def _draw_rulings(sheet: Sheet, row: Rect, verdict: Verdict) -> None:
    """Our rule beside the two others that players bring to the table. A dissent is framed."""
    rulings = (
        (Tip("Our rule", "Any line from base to base will do.", "T4"), verdict.visible),
        (Tip("Centres", "Some games look only from centre to centre."), verdict.centres_see),
        (Tip("Whole base", "Some games need all of the base in view."), verdict.sees_whole),
    )
    for cell, (told, sees) in zip(columns(row, 3), rulings, strict=True):
        sheet.panel(cell, theme.BACKDROP, None if sees == verdict.visible else theme.GOLD)
        sheet.write(told.title, (cell.centerx, cell.y + 4), 12, theme.INK_DIM, anchor="midtop")
        words, ink = ("Visible", theme.GOOD) if sees else ("Not visible", theme.DANGER)
        sheet.write(words, (cell.centerx, cell.bottom - 4), 14, ink, bold=True, anchor="midbottom")
        sheet.spot(cell, tip=told)


def _draw_range(sheet: Sheet, row: Rect, bench: Bench, entries: Entries, verdict: Verdict) -> None:
    def set_range(words: str) -> None:
        inches = length_in(words, "Range") if words.strip() else None
        if asked := cast.question(bench.scene):
            bench.draft.revise(cast.asking(bench.scene, replace(asked, range=inches)))

    weapon = verdict.reach and verdict.reach.weapon
    shown = weapon or "" if bench.range is None else f"{figure(bench.range)}”"
    field = row.move_to(width=row.width - 100)
    entries.draw(sheet, field, "Range", shown, set_range, "Range")
    told = Tip("Range", "Type any range, or empty the field to use the viewer's weapon.", "T2")
    sheet.spot(field.move_to(width=40), tip=told)
    swap = Rect(row.right - 92, row.y, 92, row.height)
    sheet.button(swap, "Swap", bench.swap, key=pygame.K_x, size=14)
