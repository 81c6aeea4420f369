"""The left of the top bar, and the running score."""

from pygame import Rect

from game.model.table import Table
from game.model.terms import CrewId
from game.render import theme
from game.rules.standings import tally
from game.ui.sheet import Sheet, Tip
from game.ui.tips import tip


def draw_heading(sheet: Sheet, rect: Rect, table: Table) -> None:
    scenario, now = table.scenario, table.clock.round
    sheet.write(scenario.name, rect.topleft, 19, theme.GOLD, title=True, width=rect.width)
    words = f"Round {now} of {scenario.rounds}" if now else "Setting up"
    ink = theme.DANGER if now == scenario.rounds else theme.INK
    sheet.spot(
        sheet.write(words, rect.bottomleft, 14, ink, bold=True, anchor="bottomleft"),
        tip=tip("Round"),
    )


def draw_score(sheet: Sheet, rect: Rect, table: Table, crew: CrewId) -> None:
    items = tally(table, crew)
    total = f"{sum(item.ru for item in items)} RU"
    sheet.write(total, rect.topright, 20, theme.GOLD, bold=True, anchor="topright")
    banked = f"{table.crews[crew].banked} in camp"
    sheet.write(banked, rect.bottomright, 13, theme.INK_DIM, anchor="bottomright")
    lines = "\n".join(f"{item.ru:+}  {item.reason} ({item.count})" for item in items)
    told = "What you would score if time ran out now.\n" + (lines or "Nothing yet.")
    sheet.spot(rect, "Score", tip=Tip("Resource Units", told, "H22"))
