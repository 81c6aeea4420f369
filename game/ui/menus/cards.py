"""A crew's Models as the menus show them: before a hunt, and after it."""

import pygame
from pygame import Rect

from game.model.models import Model, Whereabouts
from game.model.table import Table
from game.model.terms import Role, Skill, Stat, Tier
from game.records.phrases import inches
from game.render import charts, theme
from game.render.pictures import faded
from game.render.stage import portrait
from game.rules import stats
from game.ui.sheet import Sheet, columns
from game.ui.tips import tip

_FATES = {
    Tier.UNHURT: ("Unhurt", theme.GOOD),
    Tier.LIGHT: ("Lightly wounded", theme.INK),
    Tier.SERIOUS: ("Seriously wounded", theme.GOLD),
    Tier.CRITICAL: ("Critically wounded", theme.DANGER),
    Tier.DEAD: ("Killed", theme.DANGER),
}


def draw_recruit(sheet: Sheet, card: Rect, table: Table, model: Model) -> None:
    """Who it is, what it carries and what it rolls."""
    sheet.panel(card)
    sheet.picture(portrait(table, model, sheet.px(84)), (card.x + 46, card.y + 44))
    left, room = card.x + 90, card.width - 98
    sheet.write(model.name, (left, card.y + 10), 21, title=True, width=room)
    kind = model.profile.name if model.profile.name != model.name else model.role.label
    role = sheet.write(kind, (left, card.y + 37), 14, theme.LIVERIES[0].ink, width=room)
    sheet.spot(role, tip=tip(model.role))
    hauls = model.role is Role.PACK_ANIMAL
    weapons = ", ".join(item.weapon.name for item in model.items) or "Unarmed"
    kit = "Carries carcasses" if hauls else weapons
    sheet.paragraph(kit, Rect(left, card.y + 56, room, 34), 12, theme.INK_DIM)
    numbers: dict[Stat | Skill, str] = {
        Stat.SPD: inches(stats.speed(table, model)),
        Stat.WND: str(model.full_wounds),
    }
    for skill in (Skill.MELEE, Skill.SHOOTING):
        numbers[skill] = "–" if hauls else str(stats.pool(table, model, skill))
    row = Rect(card.x + 6, card.bottom - 48, card.width - 14, 42)
    for cell, (term, number) in zip(columns(row, len(numbers), 0), numbers.items(), strict=True):
        sheet.write(number, cell.midtop, 18, bold=True, anchor="midtop")
        sheet.write(term.label, (cell.centerx, cell.y + 24), 12, theme.INK_DIM, anchor="midtop")
        sheet.spot(cell, tip=tip(term))


def draw_fate(sheet: Sheet, row: Rect, table: Table, model: Model) -> None:
    """W1: how it came through."""
    sheet.panel(row)
    picture = portrait(table, model, sheet.px(row.height))
    if not model.alive:
        picture = faded(pygame.transform.grayscale(picture), 0.6)
    sheet.picture(picture, (row.x + row.height / 2 + 4, row.centery))
    left, right = row.x + row.height + 10, row.right - 14
    fate, ink = _FATES[model.tier]
    if model.whereabouts is Whereabouts.GONE:
        fate += ", Retreated"
    said = sheet.write(fate, (right, row.centery - 10), 14, ink, bold=True, anchor="midright")
    at, room = (left, row.centery - 11), said.left - left - 8
    sheet.write(model.name, at, 19, title=True, anchor="midleft", width=room)
    bar = Rect(left, row.centery + 9, min(15 * model.full_wounds, right - left - 56), 9)
    wounds = max(model.wounds_left, 0)
    charts.wounds_bar(sheet.surface, sheet.pixels(bar), wounds, model.full_wounds)
    count = f"{wounds} of {model.full_wounds}"
    sheet.write(count, (right, bar.centery), 13, theme.INK_DIM, anchor="midright")
    sheet.spot(row, tip=tip(model.tier))
