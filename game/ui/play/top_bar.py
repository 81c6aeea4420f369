"""The top bar: the Round, the Tick track, the running score and the tools."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pygame import Rect

from game.model.models import Model
from game.model.table import Table
from game.model.terms import CrewId, ModelId
from game.render import theme
from game.rules.standings import total
from game.ui.menus.progress import score
from game.ui.play.scoreboard import itemised
from game.ui.sheet import Deed, Look, Sheet, Tip, columns
from game.ui.tips import tip
from game.ui.track import draw_track

HEIGHT = 56
_TOOL, _SHORT_NAME = 74, 12


class Tool(NamedTuple):
    label: str
    deed: Deed
    key: int | None = None
    on: bool = False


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
    row = Rect(0, 12, _TOOL * len(tools), 32).move_to(right=sheet.rect.right - 12)
    for box, (label, deed, key, on) in zip(columns(row, len(tools), 4), tools, strict=True):
        sheet.button(box, label, deed, key=key, look=Look.CHOSEN if on else Look.PLAIN, size=14)
    track = Rect(176, 5, row.left - 188, 46)
    if scored:
        track.width -= 102
        _score(sheet, Rect(row.left - 106, 6, 90, 44), table, table.initiative[0])
    draw_track(sheet, track, table, round_over, chosen, pick)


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
