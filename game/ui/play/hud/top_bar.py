"""The top bar: the Round, the Tick track, the running score and the tools."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import CrewId, ModelId
from game.render import theme
from game.rules.queries.standings import goal_of, total
from game.ui.formatting import score_text
from game.ui.keyboard import both_names, key_name
from game.ui.panels.tick_track import draw_tick_track
from game.ui.play.hud.scoreboard import score_breakdown
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext
from game.ui.widgets.tooltips import tip

HEIGHT = 56
RULES_TIP = Tip(
    f"Rules ({key_name(pygame.K_F1)})",
    f"The rulebook. {both_names(pygame.K_F1)} opens it at the rule for whatever you point at.",
)
_TOOL_SIZE, _MARGINS, _KEY, _GAP = 14, 14, 16, 3
_SHORT_NAME = 12


class ToolButton(NamedTuple):
    """A button in the top bar or the status bar."""

    label: str
    callback: Callback | None
    key: int | None = None
    on: bool = False
    tip: Tip | None = None


def draw_bar(
    ui: UiContext,
    table: Table,
    round_over: bool,
    chosen: ModelId | None,
    pick: Callable[[Model], None],
    tools: Sequence[ToolButton],
    scored: bool,
) -> None:
    ui.fill(Rect(0, 0, ui.rect.width + 1, HEIGHT), theme.BACKDROP)
    _draw_heading(ui, Rect(16, 6, 154, 44), table)
    left = _draw_tools(ui, tools)
    track = Rect(176, 5, left - 188, 46)
    if scored:
        track.width -= 102
        _draw_score(ui, Rect(left - 106, 6, 90, 44), table, table.initiative[0])
    draw_tick_track(ui, track, table, round_over, chosen, pick)


def tools_rect(ui: UiContext, tools: Sequence[ToolButton]) -> Rect:
    """Returns the buttons' area, the only part of the bar that changes on hover."""
    width = sum(_width(ui, tool) + _GAP for tool in tools) + 8
    return Rect(ui.rect.right - width, 0, width, HEIGHT)


def _draw_tools(ui: UiContext, tools: Sequence[ToolButton]) -> int:
    """Draws the buttons at the right, and returns their left edge."""
    left = x = tools_rect(ui, tools).left
    for tool in tools:
        label, callback, key, on, tooltip = tool
        style = ButtonStyle.CHOSEN if on else ButtonStyle.PLAIN
        box = Rect(x, 12, _width(ui, tool), 32)
        ui.button(box, label, callback, key=key, tip=tooltip, style=style, size=_TOOL_SIZE)
        x = box.right + _GAP
    return left


def _width(ui: UiContext, tool: ToolButton) -> int:
    """Returns the least width that fits a button, since a crowded Tick track needs the rest."""
    words = ui.width_of(tool.label, _TOOL_SIZE, bold=True)
    return words + _MARGINS + _KEY * (tool.key is not None)


def _draw_heading(ui: UiContext, rect: Rect, table: Table) -> None:
    scenario, now = table.scenario, table.clock.round
    size = 19 if len(scenario.name) <= _SHORT_NAME else 16
    ui.write(scenario.name, rect.topleft, size, theme.GOLD, title=True, width=rect.width)
    words = f"Round {now} of {scenario.rounds}" if now else "Setting up"
    ink = theme.DANGER if now == scenario.rounds else theme.INK
    used = ui.write(words, rect.bottomleft, 14, ink, bold=True, anchor="bottomleft")
    ui.region(used, tip=tip("Round"))


def _draw_score(ui: UiContext, rect: Rect, table: Table, crew: CrewId) -> None:
    score = f"{score_text(total(table, crew))} RU"
    ui.write(score, rect.topright, 20, theme.GOLD, bold=True, anchor="topright")
    if progress := goal_of(table.scenario).progress(table, table.crews[crew]):
        ui.write(progress.text, rect.bottomright, 13, theme.INK_DIM, anchor="bottomright")
    tooltip = "What you would score if time ran out now.\n" + score_breakdown(table, crew)
    if par := table.scenario.par.get(table.crews[crew].stance):
        tooltip += f"\nPar is {par} RU."
    ui.region(rect, "Score", tip=Tip("Resource Units", tooltip, "H22"))
