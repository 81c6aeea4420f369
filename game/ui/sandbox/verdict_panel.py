"""The panels that show the range and sight verdict, and below it the odds or the side view."""

from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.host.scene_editor import edits
from game.model.scene_questions import AttackFinding, SightRuling, Verdict
from game.records.range_and_sight_text import (
    FindingText,
    clearance_sentence,
    describe_finding,
    range_sentence,
    sight_sentence,
)
from game.records.units import length_text
from game.render import theme
from game.render.proof import draw_side_view
from game.render.table import portrait
from game.rules.queries.attack_plan import AttackPlan, plan_attack
from game.rules.verdicts import judge, judge_without_step, sidestep
from game.ui.panels.order_preview import TextPanel, of_plan
from game.ui.sandbox.drags import DragGesture
from game.ui.sandbox.scene_editor import SceneEditor
from game.ui.sandbox.value_fields import ValueFields, parse_length
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns

_COMPARISON_HEIGHT = 42
_RULINGS = {
    SightRuling.ANY_LINE: Tip(
        "Any line", "Huntfield’s rule: any line from base to base will do.", "T4"
    ),
    SightRuling.CENTRES: Tip("Centres", "Rule that sight goes only from centre to centre."),
    SightRuling.WHOLE_BASE: Tip("Whole base", "Rule that all of the base must be in view."),
}


def current_verdict(editor: SceneEditor) -> Verdict | None:
    """The verdict to show. Among heights it may lag behind a drag, and its fix comes later."""
    if not (pair := editor.pair):
        return None
    about = pair[0].id, pair[1].id, editor.range, editor.ruling
    if editor.table.is_flat:
        return editor.query(judge, *about)
    verdict = editor.sliced_query(judge_without_step, *about, urgent=True)
    if verdict.visible or editor.is_moving or (verdict.viewer, verdict.target) != pair:
        return verdict
    return replace(verdict, sidestep=editor.deferred_query(sidestep, verdict))


class VerdictPanel:
    """The verdict panel. During a drag, all but its sentences is cached until it changes."""

    def __init__(self, editor: SceneEditor, fields: ValueFields) -> None:
        self._editor, self._fields = editor, fields
        self._background = CachedPanel()

    def draw(self, ui: UiContext, part: Rect, rect: Rect, drag: DragGesture | None) -> None:
        """Fills `part` of the window, and draws the panel at `rect` inside it."""
        if not (verdict := current_verdict(self._editor)):
            ui.fill(part, theme.BACKDROP)
            panel = TextPanel(ui, rect, "Can it see, and is it in range?")
            panel.say("Click one Model, then another. The answer follows whatever you drag.")
            return
        wording, room = describe_finding(verdict), rect.inflate(-24, -16)

        def paint() -> None:
            colour = theme.GOOD if wording.good else theme.DANGER
            ui.fill(part, theme.BACKDROP)
            ui.panel(rect, *(theme.mix(theme.PANEL, colour, share) for share in (0.06, 0.6)))
            _draw_names(ui, room.move_to(height=30), self._editor, verdict)
            row = Rect(room.x, room.y + 35, room.width, 30)
            _draw_range(ui, row, self._editor, self._fields, verdict)
            foot = Rect(room.x, room.bottom - _COMPARISON_HEIGHT, room.w, _COMPARISON_HEIGHT)
            _draw_rulings(ui, foot, self._editor, verdict)

        if drag:
            rulings = tuple(map(verdict.visible_by, SightRuling))
            self._background.draw(ui, part, (drag, wording.good, verdict.reach, rulings), paint)
        else:
            paint()
        _draw_sentences(ui, room.copy(), verdict, wording)


def _draw_sentences(ui: UiContext, room: Rect, verdict: Verdict, wording: FindingText) -> None:
    room.height -= _COMPARISON_HEIGHT + 4
    top = room.y + 74
    for sentence, yes in (
        (range_sentence(verdict), verdict.in_range),
        (sight_sentence(verdict), verdict.visible),
    ):
        ink = theme.INK if yes is None else theme.GOOD if yes else theme.DANGER
        top = ui.paragraph(sentence, Rect(room.x, top, room.width, 0), 19, ink).bottom + 1
    odds = describe_finding(AttackFinding(verdict)).headline
    # The odds have a panel of their own, unless the side view has taken its place.
    notes = [note for note in wording.notes if verdict.side_view or not note.startswith(odds)]
    if verdict.side_view:
        notes.sort(key=lambda note: note not in verdict.flaws)
    top += 4
    for note in notes:
        if room.bottom - top > 14:
            box = Rect(room.x, top, room.width, room.bottom - top + 4)
            ink = theme.DANGER if note in verdict.flaws else theme.INK
            top = ui.paragraph(note, box, 14, ink).bottom + 2
    if top > room.bottom - 14:
        whole = Tip(wording.headline, " ".join(notes))
        ui.region(Rect(room.x, room.y + 74, room.width, room.height - 74), tip=whole)


def draw_odds(ui: UiContext, rect: Rect, editor: SceneEditor) -> None:
    if not (verdict := current_verdict(editor)) or not verdict.has_profiles:
        return
    if isinstance(verdict.attack, str):
        TextPanel(ui, rect, "No Attack").say(verdict.attack, theme.INK_DIM)
    elif isinstance(plan := editor.query(plan_attack, verdict.viewer, verdict.target), AttackPlan):
        of_plan(editor.table, plan).draw(ui, rect)


def draw_side_panel(ui: UiContext, rect: Rect, editor: SceneEditor) -> None:
    """Draws the side view, under the sentence that says by how much its line clears or fails."""
    if not (verdict := current_verdict(editor)):
        return
    ui.panel(rect)
    room, words = rect.inflate(-24, -14), clearance_sentence(verdict)
    ink = theme.GOOD if verdict.visible else theme.DANGER
    title = ui.write(words, room.topleft, 14, ink, bold=True, width=room.width)
    picture = room.move_to(top=title.bottom, height=room.bottom - title.bottom)
    draw_side_view(ui.surface, ui.pixels(picture), editor.table, verdict, ui.px(12))
    about = (
        "The view from the side, along the line that decides sight. Heights have their own scale."
    )
    ui.region(rect, tip=Tip("Side view", f"{words} {about}", "E5"))


def _draw_names(ui: UiContext, row: Rect, editor: SceneEditor, verdict: Verdict) -> None:
    viewer, target = verdict.viewer, verdict.target
    ui.picture(portrait(editor.table, viewer, ui.px(34)), (row.x + 14, row.centery))
    ui.picture(portrait(editor.table, target, ui.px(34)), (row.right - 14, row.centery))
    words = f"{viewer.name} looks at {target.name}"
    ui.write(words, row.center, 16, bold=True, anchor="center", width=row.width - 72)


def _draw_rulings(ui: UiContext, row: Rect, editor: SceneEditor, verdict: Verdict) -> None:
    """Draws a button for each ruling on sight, with its answer."""
    for cell, (ruling, tip) in zip(columns(row, 3), _RULINGS.items(), strict=True):
        style = ButtonStyle.CHOSEN if ruling is verdict.ruling else ButtonStyle.PLAIN
        choose = partial(_revise_question, editor, ruling=ruling)
        ui.button(cell, "", choose, tip=tip, style=style, region_label=tip.title)
        name_ink = theme.INK if ruling is verdict.ruling else theme.INK_DIM
        ui.write(tip.title, (cell.centerx, cell.y + 4), 12, name_ink, anchor="midtop")
        sees = verdict.visible_by(ruling)
        words, ink = ("Visible", theme.GOOD) if sees else ("Not visible", theme.DANGER)
        ui.write(words, (cell.centerx, cell.bottom - 4), 14, ink, bold=True, anchor="midbottom")


def _revise_question(editor: SceneEditor, **changes: object) -> None:
    if asked := edits.sight_question(editor.scene):
        editor.draft.revise(edits.with_sight_question(editor.scene, replace(asked, **changes)))


def _draw_range(
    ui: UiContext, row: Rect, editor: SceneEditor, fields: ValueFields, verdict: Verdict
) -> None:
    def set_range(words: str) -> None:
        _revise_question(editor, range=parse_length(words, "Range") if words.strip() else None)

    weapon = verdict.reach and verdict.reach.weapon
    shown = weapon or "" if editor.range is None else length_text(editor.range)
    field = row.move_to(width=row.width - 100)
    fields.draw(ui, field, "Range", shown, set_range, "Range")
    tooltip = Tip("Range", "Type any range, or empty the field to use the viewer's weapon.", "T2")
    ui.region(field.move_to(width=40), tip=tooltip)
    swap = Rect(row.right - 92, row.y, 92, row.height)
    ui.button(swap, "Swap", editor.swap, key=pygame.K_x, size=14)
