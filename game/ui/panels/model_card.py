"""The Model card: a compact panel of its Wounds, stats, equipment and Conditions."""

from collections.abc import Iterator, Sequence
from math import ceil

import pygame
from pygame import Rect

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Role, Skill, Stat
from game.render import charts, dice, text, theme
from game.render.sprites import condition_token
from game.render.table import portrait
from game.rules.queries.stats import defence, pool, stat
from game.ui import formatting
from game.ui.keyboard import key_name
from game.ui.panels import model_facts
from game.ui.panels.model_facts import ModelFact
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.tooltips import tip

HEIGHT = 186

_SIZE, _LINE, _BETWEEN, _TOKEN, _SPARE = 13, 18, 12, 21, 28
_CARD_PITCH, _KIND = 20, 110
_NAME_SIZES = 21, 19, 17, 15, 14

_StatCell = tuple[str, str, Tip | None]
_SHEET_KEY = key_name(pygame.K_F2)


def draw_card(ui: UiContext, rect: Rect, table: Table, model: Model) -> None:
    ui.panel(rect)
    room = rect.inflate(-24, -16)
    _heading(ui, room, table, model)
    cells = list(_stat_cells(table, model))
    row = Rect(room.x, room.y + 53, room.width, 38)
    for cell, (value, name, tooltip) in zip(columns(row, len(cells), 2), cells, strict=True):
        ui.write(value, cell.midtop, 18, bold=True, anchor="midtop")
        ui.write(name, cell.midbottom, 12, theme.INK_DIM, anchor="midbottom")
        ui.region(cell, tip=tooltip)
    kit = Rect(room.x, room.y + 95, room.width, 3 * _LINE)
    if model.profile.locations:
        _locations(ui, kit.move(0, -2).move_to(height=30), table, model)
        _deck(ui, Rect(kit.x, kit.y + 30, kit.width, 26), table, model)
    else:
        _flow(ui, kit, list(model_facts.equipment(table, model)))
    last = Rect(room.x, room.bottom - _LINE + 1, room.width, _LINE)
    _statuses(ui, last, list(model_facts.statuses(table, model)))


def _heading(ui: UiContext, room: Rect, table: Table, model: Model) -> None:
    ui.picture(portrait(table, model, ui.px(46)), (room.x + 21, room.y + 24))
    left, width = room.x + 52, room.width - 52
    kind = f"Herd {model.herd}" if model.herd else model.profile.name
    kind = model.role.label if model.name.startswith(kind) else kind
    kind = formatting.player_label(table, model) or kind
    colour = formatting.side_colour(table, model.side)
    _name(ui, Rect(left, room.y, width, 28), model.name, kind, colour)
    bar = Rect(left, room.y + 33, width - 56, 10)
    charts.wounds_bar(ui.surface, ui.pixels(bar), model.wounds_left, model.full_wounds)
    left_of_full = f"{model.wounds_left}/{model.full_wounds}"
    ui.write(left_of_full, (room.right, bar.centery), 14, bold=True, anchor="midright")
    ui.region(Rect(left, bar.y - 4, width, 18), tip=tip(Stat.WND))


def _name(ui: UiContext, room: Rect, name: str, kind: str, colour: theme.Colour) -> None:
    """Draws the name, smaller if it is long. The longest leave no room for the kind."""

    def fitting(width: int) -> Iterator[int]:
        needed = {size: text.measure(name, ui.px(size), title=True)[0] for size in _NAME_SIZES}
        return (size for size in _NAME_SIZES if needed[size] <= ui.px(width))

    size = next(fitting(room.width - min(ui.width_of(kind, 13), _KIND) - 6), None)
    if size:
        ui.write(kind, room.midright, 13, colour, anchor="midright", width=_KIND)
    size = size or next(fitting(room.width), _NAME_SIZES[-1])
    ui.write(name, room.midleft, size, title=True, anchor="midleft", width=room.width)


def _stat_cells(table: Table, model: Model) -> Iterator[_StatCell]:
    yield f"{stat(table, model, Stat.SPD)}”", "Speed", tip(Stat.SPD)
    if model.is_crew:
        for skill in (Skill.MELEE, Skill.SHOOTING, Skill.HUNT):
            unused = model.role is Role.PACK_ANIMAL and skill is not Skill.HUNT
            yield "–" if unused else str(pool(table, model, skill)), skill.label, tip(skill)
        both = (defence(table, model, skill) for skill in (Skill.MELEE, Skill.SHOOTING))
        yield " / ".join(map(str, both)), "Defence", tip(Stat.DEF)
        return
    for each in (Stat.ATK, Stat.DEF, *((Stat.RNG, Stat.TER) if model.is_foe else ())):
        yield f"{stat(table, model, each)}{'”' if each is Stat.RNG else ''}", each.label, tip(each)


def _locations(ui: UiContext, room: Rect, table: Table, model: Model) -> None:
    """Draws the Hit Locations column by column, so that each Praetorian's two stand together."""
    locations = model.profile.locations
    cells = columns(room.move_to(height=room.height // 2), ceil(len(locations) / 2), 8)
    for n, (each, lost) in enumerate(zip(locations, model.damage, strict=True)):
        cell = cells[n // 2].move(0, n % 2 * room.height // 2)
        ink = theme.DANGER if lost >= each.wounds else theme.INK_DIM
        bar = Rect(0, 0, max(cell.width - 76, 24), 8).move_to(midleft=cell.midleft)
        at = bar.right + 3, cell.centery
        ui.write(each.name, at, 11, ink, anchor="midleft", width=cell.right - bar.right + 4)
        charts.wounds_bar(ui.surface, ui.pixels(bar), each.wounds - lost, each.wounds)
        tooltip = f"{model_facts.hit_location(table, model, each)} {each.wounds - lost} left."
        ui.region(cell, tip=Tip(each.name, tooltip, "F5"))


def _deck(ui: UiContext, room: Rect, table: Table, model: Model) -> None:
    """Draws the four ranks, and then the latest Action cards turned, in order."""
    box = room.move_to(width=_CARD_PITCH)
    for rank in model.profile.gambits:
        ui.panel(box.inflate(-2, -4), theme.PANEL_RAISED)
        ui.write(rank, box.center, 13, bold=True, anchor="center")
        ui.region(box, tip=model_facts.gambit(table, model, rank))
        box = box.move(_CARD_PITCH, 0)
    words = "Turned" if model.action_cards else f"No card turned yet. {_SHEET_KEY}: full sheet"
    used = ui.write(words, (box.x + 6, box.centery), 12, theme.INK_DIM, anchor="midleft")
    ui.region(used, tip=Tip("Cards turned", f"{_SHEET_KEY} shows both piles in order.", "F4"))
    box.x = used.right + 4
    for card in model.action_cards[-max((room.right - box.x) // _CARD_PITCH, 1) :]:
        ui.picture(dice.card(card.rank, card.suit, ui.px(room.height)), box.center)
        ui.region(box, tip=model_facts.action_card(table, model, card))
        box = box.move(_CARD_PITCH, 0)


def _flow(ui: UiContext, room: Rect, entries: Sequence[ModelFact]) -> None:
    """Fills lines with facts. Those that are left over share one tooltip."""
    x, y = room.topleft
    for n, fact in enumerate(entries):
        indent = _TOKEN if fact.token else 0
        width = min(indent + ui.width_of(fact.words, _SIZE), room.width - _SPARE)
        if x + width > room.right and y + 2 * _LINE <= room.bottom:
            x, y = room.x, y + _LINE
        last_line = y + 2 * _LINE > room.bottom
        if last_line and x + width > room.right - _SPARE * (n + 1 < len(entries)):
            rest, at = entries[n:], (x, y + _LINE // 2)
            used = ui.write(f"+{len(rest)}", at, _SIZE, theme.GOLD, bold=True, anchor="midleft")
            names = "; ".join(each.words for each in rest)
            tooltip = Tip("And", f"{names}. {_SHEET_KEY} shows its full sheet.")
            ui.region(used.inflate(8, 0), tip=tooltip)
            return
        box = Rect(x, y, width, _LINE)
        if fact.token:
            token = condition_token(fact.token, ui.px(_LINE), wide=False)
            ui.picture(token, (x + _LINE // 2, box.centery))
        at = x + indent, box.centery
        ui.write(fact.words, at, _SIZE, fact.ink, anchor="midleft", width=width - indent + 2)
        ui.region(box, tip=fact.tooltip)
        x += width + _BETWEEN


def _statuses(ui: UiContext, room: Rect, entries: Sequence[ModelFact]) -> None:
    """Draws the Model's status. With too many to name, Conditions are their tokens alone."""
    needed = sum(ui.width_of(f.words, _SIZE) + _BETWEEN + _TOKEN * bool(f.token) for f in entries)
    if needed > room.width:
        entries = [each._replace(words="") if each.token else each for each in entries]
    _flow(ui, room, entries)
