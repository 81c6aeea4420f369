"""The Pack builder's panels for raising Attributes and Skills, Renown spent and resulting stats."""

from collections.abc import Iterator

from pygame import Rect

from game.content.packs.draft import RAISABLE
from game.content.packs.edits import train
from game.content.packs.legality import CEILINGS
from game.content.packs.renown import Ledger, SpendingCategory, category_of
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Skill, Stat
from game.records.text_format import dice_count
from game.render import strokes, theme
from game.rules.queries import stats
from game.rules.queries.stats import ATTRIBUTE
from game.ui.dialogs.base import heading
from game.ui.packs.draft_editor import DraftEditor
from game.ui.packs.shop_page import draw_edit_button
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.tooltips import tip

_HEADING, _PITCH, _PIP = 28, 51, 11


def draw_training(ui: UiContext, room: Rect, editor: DraftEditor) -> None:
    """Draws the Training page, with buttons labelled "Prowess: more" and "Prowess: fewer"."""
    for row, what in rating_rows(ui, room, "1 Renown each"):
        rating = editor.draft.rating(editor.draft_member, what)
        tooltip = draw_rating(ui, row, what, rating, editor.draft_member.raised.get(what, 0))
        more = Rect(row.right - 40, row.y + 6, 34, row.height - 12)
        for place, sign, word, points in (
            (more.move(-74, 0), "−", "fewer", -1),
            (more, "+", "more", 1),
        ):
            edit = editor.propose(train(editor.draft, editor.member, what, points))
            draw_edit_button(ui, place, sign, f"{what.label}: {word}", edit, tooltip)


def rating_rows(
    ui: UiContext, room: Rect, note: str, has_skills: bool = True
) -> Iterator[tuple[Rect, Stat | Skill]]:
    """Draws a training page's headings, and yields the row for each rating."""
    left, right = columns(room, 2, 16)
    parts = {
        SpendingCategory.ATTRIBUTES: left,
        SpendingCategory.SPEED_AND_WOUNDS: left.move(0, 5 * _PITCH),
        SpendingCategory.SKILLS: right,
    }
    for title, part in parts.items():
        ratings = (what for what in RAISABLE if category_of(what) is title)
        heading(ui, title.label, (part.x, part.y + 3))
        ui.write(note, (part.right, part.y + 7), 13, theme.INK_DIM, anchor="topright")
        if title is SpendingCategory.SKILLS and not has_skills:
            at = part.x, part.y + _HEADING + 6
            ui.write("Only a Cazador learns Skills.", at, 14, theme.INK_DIM)
            continue
        for line, what in enumerate(ratings):
            yield Rect(part.x, part.y + _HEADING + line * _PITCH, part.width, _PITCH - 5), what


def draw_rating(
    ui: UiContext, row: Rect, what: Stat | Skill, rating: int, raised: int, inset: int = 60
) -> Tip:
    """Draws a rating's name, pips and figure, that `inset` from the right. Returns its tooltip."""
    tooltip = tip(what) or Tip(what.label, "")
    ui.panel(row)
    ui.region(row, what.label, tip=tooltip)
    name = ui.write(what.label, (row.x + 12, row.y + 6), 15, bold=True)
    if isinstance(what, Skill):
        at = name.right + 8, name.centery + 1
        ui.write(f"+ {ATTRIBUTE[what].label}", at, 12, theme.INK_DIM, anchor="midleft")
    pitch = min(_PIP, (row.width - max(136, inset + 32)) / CEILINGS[what])
    for pip in range(CEILINGS[what]):
        colour = theme.INK_DIM if pip < rating - raised else theme.GOLD
        at_pixel = ui.px(row.x + 16 + pip * pitch), ui.px(row.bottom - 11)
        strokes.disc(ui.surface, at_pixel, ui.px(4), colour if pip < rating else theme.PLATE)
    ink = theme.GOLD if raised else theme.INK
    ui.write(str(rating), (row.right - inset, row.centery), 19, ink, bold=True, anchor="center")
    return tooltip


LEDGER_HEIGHT, STATS_HEIGHT = 232, 178
"""The heights of the two summary panels."""

_LINE = 22


def draw_ledger(ui: UiContext, rect: Rect, ledger: Ledger) -> None:
    ui.panel(rect)
    room = rect.inflate(-28, -20)
    left = f"{ledger.left} of {ledger.renown} Renown left"
    ui.region(ui.write(left, room.topleft, 20, theme.GOLD, bold=True), tip=tip("Renown"))
    for point, cell in enumerate(columns(Rect(room.x, room.y + 32, room.w, 9), ledger.renown, 2)):
        colour = theme.GOLD if point < ledger.left else theme.PLATE
        strokes.panel(ui.surface, ui.pixels(cell), colour, radius=ui.px(2))
    for number, (category, line) in enumerate(ledger.lines.items()):
        row = Rect(room.x, room.y + 54 + number * _LINE, room.width, _LINE)
        ink = theme.INK if line.spent else theme.INK_DIM
        ui.write(category.label, row.midleft, 14, ink, anchor="midleft")
        spent = str(line.spent) if line.limit is None else f"{line.spent} of {line.limit}"
        ink = theme.GOLD if line.spent == line.limit else ink
        ui.write(spent, row.midright, 14, ink, bold=True, anchor="midright")
        limit = f"A new Cazador spends at most {line.limit} Renown on this."
        words = "A veteran is held only to the ceilings." if line.limit is None else limit
        ui.region(row, tip=Tip(category.label, words))


def draw_stats(ui: UiContext, rect: Rect, table: Table, model: Model) -> None:
    """Draws a Model's Speed, Wounds and Defence, over the dice that it rolls for each Skill."""
    ui.panel(rect)
    room = rect.inflate(-28, -20)
    defences = (stats.defence(table, model, skill) for skill in (Skill.MELEE, Skill.SHOOTING))
    figures = {
        Stat.SPD: f"{stats.speed(table, model)}”",
        Stat.WND: str(model.full_wounds),
        Stat.DEF: " / ".join(map(str, defences)),
    }
    cells = columns(room.move_to(height=44), len(figures))
    for cell, (stat, value) in zip(cells, figures.items(), strict=True):
        ui.write(value, cell.midtop, 22, bold=True, anchor="midtop")
        ui.write(stat.label, cell.midbottom, 12, theme.INK_DIM, anchor="midbottom")
        tooltip = tip(stat)
        if tooltip and stat is Stat.DEF:
            tooltip = tooltip._replace(text=f"In melee, then against shots. {tooltip.text}")
        ui.region(cell, tip=tooltip)
    ui.divider(room.left, room.right, room.y + 54)
    cells = columns(Rect(room.x, room.y + 64, room.width, _LINE + 2), 2, 18)
    for number, (skill, attribute) in enumerate(stats.ATTRIBUTE.items()):
        cell = cells[number % 2].move(0, number // 2 * cells[0].height)
        dice = stats.pool(table, model, skill)
        ink = theme.GOLD if dice > stats.stat(table, model, attribute) else theme.INK
        ui.write(skill.label, cell.midleft, 13, theme.INK_DIM, anchor="midleft")
        ui.write(dice_count(dice), cell.midright, 14, ink, bold=True, anchor="midright")
        ui.region(cell, tip=tip(skill))
