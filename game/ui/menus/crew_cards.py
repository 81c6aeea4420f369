"""A crew's Models as the menus show them: before a hunt, and after it."""

import pygame
from pygame import Rect

from game.model.commands import Retreat
from game.model.model_state import Model, Whereabouts
from game.model.table_state import Table
from game.model.terms import Role, Skill, Stat, Tier
from game.records.deeds import Deeds
from game.records.encounter_report import TIER_WORDS
from game.records.units import Unit, display_unit, length_text
from game.render import charts, theme
from game.render.surface_cache import faded
from game.render.table import portrait
from game.rules.queries import stats
from game.rules.queries.adversaries import part_full_wounds, part_wounds_left
from game.rules.queries.standings import goal_of
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.tooltips import tip

TIER_INKS = {
    Tier.UNHURT: theme.GOOD,
    Tier.LIGHT: theme.INK,
    Tier.SERIOUS: theme.GOLD,
    Tier.CRITICAL: theme.DANGER,
    Tier.DEAD: theme.DANGER,
}
DEEDS_WIDTH = 264
_DEED_HEADINGS = ("Kills", "Dealt", "Taken", "Carcasses")


def draw_recruit(ui: UiContext, card: Rect, table: Table, model: Model) -> None:
    """Draws a Model's card before a hunt: who it is, what it carries and what it rolls."""
    ui.panel(card)
    ui.picture(portrait(table, model, ui.px(54)), (card.x + 30, card.y + 30))
    left, room = card.x + 58, card.width - 62
    ui.write(model.name, (left, card.y + 10), 15, bold=True, width=room)
    kind = model.profile.name if model.profile.name != model.name else model.role.label
    if any(other.player > 1 for other in table.members(model.side)):
        kind = f"Player {model.player}"
    ink = theme.LIVERIES[table.crews[model.side].livery].ink
    ui.region(ui.write(kind, (left, card.y + 32), 13, ink, width=room), tip=tip(model.role))
    hauls = model.role is Role.PACK_ANIMAL
    weapons = ", ".join(item.weapon.name for item in model.items) or "Unarmed"
    kit, inside = "Carries carcasses" if hauls else weapons, card.inflate(-14, 0)
    ui.paragraph(kit, Rect(inside.x, card.y + 60, inside.width, 34), 12, theme.INK_DIM)
    body: dict[Stat | Skill, str] = {
        Stat.SPD: length_text(stats.speed(table, model), 0),
        Stat.WND: str(model.full_wounds),
    }
    dice: dict[Stat | Skill, str] = {
        skill: "–" if hauls else str(stats.pool(table, model, skill))
        for skill in (Skill.MELEE, Skill.SHOOTING)
    }
    share = 0.47 if display_unit() is Unit.INCHES else 0.56
    for numbers, y in ((body, card.bottom - 48), (dice, card.bottom - 27)):
        first = Rect(inside.x, y, inside.width * share, 20)
        cells = first, Rect(first.right, y, inside.right - first.right, 20)
        for cell, (term, number) in zip(cells, numbers.items(), strict=True):
            shown = ui.write(number, cell.midleft, 14, bold=True, anchor="midleft")
            at = shown.right + 4, cell.centery + 1
            ui.write(term.label, at, 12, theme.INK_DIM, anchor="midleft")
            ui.region(cell, tip=tip(term))


def draw_fate(ui: UiContext, row: Rect, table: Table, model: Model) -> None:
    """Draws a Model's row after a hunt: its Wounds and their tier (W1)."""
    ui.panel(row)
    picture = portrait(table, model, ui.px(row.height))
    if not model.alive:
        picture = faded(pygame.transform.grayscale(picture), 0.6)
    ui.picture(picture, (row.x + row.height / 2 + 4, row.centery))
    left, right = row.x + row.height + 10, row.right - 14
    wounds, full = _own_wounds(model)
    tier = model.tier if model.alive else Tier.DEAD  # one of a band can die before the rest
    fate, ink, tooltip = TIER_WORDS[tier].capitalize(), TIER_INKS[tier], tip(tier)
    if model.part and model.alive:  # The tier is the whole band's.
        fate, ink = ("Wounded", theme.INK) if wounds < full else ("Unhurt", theme.GOOD)
        tooltip = None
    if model.whereabouts is Whereabouts.GONE:
        fate += ", Retreated" if goal_of(table.scenario).offers(Retreat) else ", fled"
    elif model.whereabouts is Whereabouts.REMOVED:
        fate += ", removed"
    said = ui.write(fate, (right, row.centery - 10), 14, ink, bold=True, anchor="midright")
    at, room = (left, row.centery - 11), said.left - left - 8
    ui.write(model.name, at, 19, title=True, anchor="midleft", width=room)
    bar = Rect(left, row.centery + 9, min(15 * full, right - left - 56), 9)
    charts.wounds_bar(ui.surface, ui.pixels(bar), wounds, full)
    count = f"{wounds} of {full}"
    ui.write(count, (right, bar.centery), 13, theme.INK_DIM, anchor="midright")
    ui.region(row, tip=tooltip)


def draw_deed_headings(ui: UiContext, line: Rect, carcasses: bool) -> None:
    """Draws the headings of the columns of `draw_deeds`."""
    headings = _DEED_HEADINGS if carcasses else _DEED_HEADINGS[:-1]
    for cell, words in zip(columns(line, len(headings), 0), headings, strict=True):
        ui.write(words, cell.center, 13, theme.INK_DIM, anchor="center")


def draw_deeds(ui: UiContext, row: Rect, model: Model, deeds: Deeds, carcasses: bool) -> None:
    """Draws a Model's kills, its Wounds dealt and taken, and in a hunt what it Harvested."""
    ui.panel(row)
    numbers = [deeds.kills, deeds.wounds_dealt, deeds.wounds_taken, *[deeds.harvested] * carcasses]
    for cell, number in zip(columns(row, len(numbers), 0), numbers, strict=True):
        words, ink = (str(number), theme.INK) if number else ("–", theme.INK_DIM)
        ui.write(words, cell.center, 19, ink, bold=bool(number), anchor="center")
    ui.region(row, tip=Tip(model.name, deeds.text))


def _own_wounds(model: Model) -> tuple[int, int]:
    """A Model's Wounds left, and in all. One of a band counts only its own share."""
    if model.part:
        return part_wounds_left(model) if model.alive else 0, part_full_wounds(model)
    return max(model.wounds_left, 0), model.full_wounds
