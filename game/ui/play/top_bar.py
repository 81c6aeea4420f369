"""The top bar: the Round, the Tick track, the running score and the tools."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from game.model.models import Model
from game.model.table import Table
from game.model.terms import CrewId, ModelId
from game.render import theme
from game.rules.standings import total
from game.ui.keyboard import both_names, key_name
from game.ui.menus.progress import score
from game.ui.play.scoreboard import itemised
from game.ui.sheet import Deed, Look, Sheet, Tip
from game.ui.tips import tip
from game.ui.track import draw_track

HEIGHT = 56
RULES = Tip(
    f"Rules ({key_name(pygame.K_F1)})",
    f"The rulebook. {both_names(pygame.K_F1)} opens it at the rule for whatever you point at.",
)
_TOOL_SIZE, _MARGINS, _KEY, _GAP = 14, 14, 16, 3
_SHORT_NAME = 12


class Tool(NamedTuple):
    label: str
    deed: Deed | None
    key: int | None = None
    on: bool = False
    tip: Tip | None = None


def draw_bar(
    sheet: Sheet,
    table: Table,
    round_over: bool,
    chosen: ModelId | None,
    pick: Callable[[Model], None],
    tools: Sequence[Tool],
    scored: bool,
) -> None:
    sheet.fill(Rect(0, 0, sheet.rect.width + 1, HEIGHT), theme.BACKDROP)
    _heading(sheet, Rect(16, 6, 154, 44), table)
    left = _tools(sheet, tools)
    track = Rect(176, 5, left - 188, 46)
    if scored:
        track.width -= 102
        _score(sheet, Rect(left - 106, 6, 90, 44), table, table.initiative[0])
    draw_track(sheet, track, table, round_over, chosen, pick)


def room_for(sheet: Sheet, tools: Sequence[Tool]) -> Rect:
    """The only part of the bar whose look answers the pointer."""
    width = sum(_width(sheet, tool) + _GAP for tool in tools) + 8
    return Rect(sheet.rect.right - width, 0, width, HEIGHT)


def _tools(sheet: Sheet, tools: Sequence[Tool]) -> int:
    """Sets them at the right, and returns where they begin."""
    widths = [_width(sheet, tool) for tool in tools]
    left = x = room_for(sheet, tools).left
    for width, (label, deed, key, on, told) in zip(widths, tools, strict=True):
        look = Look.CHOSEN if on else Look.PLAIN
        box = Rect(x, 12, width, 32)
        sheet.button(box, label, deed, key=key, tip=told, look=look, size=_TOOL_SIZE)
        x += width + _GAP
    return left


def _width(sheet: Sheet, tool: Tool) -> int:
    """No more than its words need, since a crowded track wants the rest."""
    words = sheet.width_of(tool.label, _TOOL_SIZE, bold=True)
    return words + _MARGINS + _KEY * (tool.key is not None)


def _heading(sheet: Sheet, rect: Rect, table: Table) -> None:
    scenario, now = table.scenario, table.clock.round
    size = 19 if len(scenario.name) <= _SHORT_NAME else 16
    sheet.write(scenario.name, rect.topleft, size, theme.GOLD, title=True, width=rect.width)
    words = f"Round {now} of {scenario.rounds}" if now else "Setting up"
    ink = theme.DANGER if now == scenario.rounds else theme.INK
    sheet.spot(
        sheet.write(words, rect.bottomleft, 14, ink, bold=True, anchor="bottomleft"),
        tip=tip("Round"),
    )


def _score(sheet: Sheet, rect: Rect, table: Table, crew: CrewId) -> None:
    sheet.write(
        f"{score(total(table, crew))} RU",
        rect.topright,
        20,
        theme.GOLD,
        bold=True,
        anchor="topright",
    )
    banked = f"{table.crews[crew].banked} in camp"
    sheet.write(banked, rect.bottomright, 13, theme.INK_DIM, anchor="bottomright")
    told = "What you would score if time ran out now.\n" + itemised(table, crew)
    sheet.spot(rect, "Score", tip=Tip("Resource Units", told, "H22"))
