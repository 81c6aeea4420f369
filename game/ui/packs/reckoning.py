"""What has been spent, and what comes of it."""

from pygame import Rect

from game.content.renown import Ledger
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Skill, Stat
from game.render import strokes, theme
from game.rules import stats
from game.ui.sheet import Sheet, Tip, columns
from game.ui.tips import tip

LEDGER, FIGURES = 232, 178
"""Their heights."""

_LINE = 22


def draw_ledger(sheet: Sheet, rect: Rect, ledger: Ledger) -> None:
    sheet.panel(rect)
    room = rect.inflate(-28, -20)
    left = f"{ledger.left} of {ledger.renown} Renown left"
    sheet.spot(sheet.write(left, room.topleft, 20, theme.GOLD, bold=True), tip=tip("Renown"))
    for point, cell in enumerate(columns(Rect(room.x, room.y + 32, room.w, 9), ledger.renown, 2)):
        colour = theme.GOLD if point < ledger.left else theme.PLATE
        strokes.panel(sheet.surface, sheet.pixels(cell), colour, radius=sheet.px(2))
    for number, (heading, line) in enumerate(ledger.lines.items()):
        row = Rect(room.x, room.y + 54 + number * _LINE, room.width, _LINE)
        ink = theme.INK if line.spent else theme.INK_DIM
        sheet.write(heading.label, row.midleft, 14, ink, anchor="midleft")
        spent = str(line.spent) if line.limit is None else f"{line.spent} of {line.limit}"
        ink = theme.GOLD if line.spent == line.limit else ink
        sheet.write(spent, row.midright, 14, ink, bold=True, anchor="midright")
        limit = f"A new Cazador spends at most {line.limit} Renown on this."
        words = "A veteran is held only to the ceilings." if line.limit is None else limit
        sheet.spot(row, tip=Tip(heading.label, words))


def draw_figures(sheet: Sheet, rect: Rect, table: Table, model: Model) -> None:
    """Its Speed, Wounds and Defence, over the dice that it rolls for each Skill."""
    sheet.panel(rect)
    room = rect.inflate(-28, -20)
    defences = (stats.defence(table, model, skill) for skill in (Skill.MELEE, Skill.SHOOTING))
    figures = {
        Stat.SPD: f"{stats.speed(table, model)}”",
        Stat.WND: str(model.full_wounds),
        Stat.DEF: " / ".join(map(str, defences)),
    }
    cells = columns(room.move_to(height=44), len(figures))
    for cell, (stat, value) in zip(cells, figures.items(), strict=True):
        sheet.write(value, cell.midtop, 22, bold=True, anchor="midtop")
        sheet.write(stat.label, cell.midbottom, 12, theme.INK_DIM, anchor="midbottom")
        told = tip(stat)
        if told and stat is Stat.DEF:
            told = told._replace(text=f"In melee, then against shots. {told.text}")
        sheet.spot(cell, tip=told)
    sheet.divider(room.left, room.right, room.y + 54)
    cells = columns(Rect(room.x, room.y + 64, room.width, _LINE + 2), 2, 18)
    for number, (skill, attribute) in enumerate(stats.ATTRIBUTE.items()):
        cell = cells[number % 2].move(0, number // 2 * cells[0].height)
        dice = stats.pool(table, model, skill)
        ink = theme.GOLD if dice > stats.stat(table, model, attribute) else theme.INK
        sheet.write(skill.label, cell.midleft, 13, theme.INK_DIM, anchor="midleft")
        pool = f"{dice} {'die' if dice == 1 else 'dice'}"
        sheet.write(pool, cell.midright, 14, ink, bold=True, anchor="midright")
        sheet.spot(cell, tip=tip(skill))
