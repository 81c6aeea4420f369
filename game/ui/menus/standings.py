"""How rival crews finished: their items side by side, and their RU Round by Round."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.model.table import Crew, Table
from game.model.terms import CrewId
from game.records.phrases import listed, shortened, signed
from game.render import miniatures, plots, theme
from game.rules.standings import total, winners
from game.ui.menus.dialog import heading
from game.ui.menus.progress import score
from game.ui.sheet import Sheet, Tip, columns
from game.ui.tips import tip

_REASONS, _HEAD, _TOTAL = 262, 92, 42
_LONGEST_NAME = 24


def verdict(table: Table) -> str:
    """H22: who won, and how narrowly."""
    best = winners(table)
    names = listed(short(table.crews[crew].name) for crew in best)
    most = total(table, best[0])
    if len(best) > 1:
        return f"{names} shared the hunt, with {score(most)} RU each."
    margin = most - max(total(table, crew) for crew in table.crews if crew not in best)
    how = f"{margin} ahead of the next" if margin else "and fewer dead than the next"
    return f"{names} brought home {score(most)} RU, {how}."


def short(name: str) -> str:
    """A name that leaves room for the rest of its sentence."""
    return shortened(name, _LONGEST_NAME)


def draw_standings(
    sheet: Sheet, body: Rect, table: Table, fortunes: Mapping[CrewId, Sequence[int]]
) -> None:
    best = winners(table)
    ranked = sorted(table.crews.values(), key=lambda c: (c.id not in best, -total(table, c.id)))
    part = body.move_to(width=_REASONS + min(130 * len(ranked), 540))
    _draw_items(sheet, part, table, ranked)
    chart = Rect(part.right + 24, body.y, body.right - part.right - 24, body.height)
    sheet.panel(chart)
    sheet.spot(heading(sheet, "RU by Round", (chart.x + 16, chart.y + 10)), tip=tip("RU"))
    series = [plots.Series(crew.livery, tuple(fortunes[crew.id])) for crew in ranked]
    plot = Rect(chart.x + 6, chart.y + 40, chart.width - 12, chart.height - 48)
    plots.score_chart(sheet.surface, sheet.pixels(plot), series, sheet.scale)


def _draw_items(sheet: Sheet, part: Rect, table: Table, ranked: Sequence[Crew]) -> None:
    # Gains, then losses, and last what the stances add, whose reasons begin "Neutral:".
    items = (item for crew in ranked for item in crew.score or ())
    order = sorted({(":" in item.reason, item.ru < 0, item.reason) for item in items})
    reasons = [reason for *_, reason in order]
    pitch = min(34, (part.height - _HEAD - _TOTAL) // max(len(reasons), 1))
    rows = {reason: part.y + _HEAD + pitch * n + pitch // 2 for n, reason in enumerate(reasons)}
    foot, best = part.bottom - _TOTAL // 2, winners(table)
    area = Rect(part.x + _REASONS, part.y, part.width - _REASONS, part.height)
    for column, crew in zip(columns(area, len(ranked), 4), ranked, strict=True):
        sheet.panel(column, border=theme.GOLD if crew.id in best else None)
        _draw_head(sheet, column.move_to(height=_HEAD), crew)
        for item in crew.score or ():
            y, ink = rows[item.reason], theme.GOOD if item.ru > 0 else theme.DANGER
            sheet.write(f"{item.count}×", (column.x + 10, y), 12, theme.INK_DIM, anchor="midleft")
            at = column.right - 10, y
            sheet.write(signed(item.ru), at, 15, ink, bold=True, anchor="midright")
        ink, at = theme.GOLD if crew.id in best else theme.INK, (column.centerx, foot)
        sheet.write(score(total(table, crew.id)), at, 24, ink, bold=True, anchor="center")
    for reason, y in rows.items():
        sheet.write(reason, (part.x, y), 14, anchor="midleft", width=_REASONS - 8)
        sheet.divider(part.x, part.right, y - pitch // 2)
    sheet.divider(part.x, part.right, part.bottom - _TOTAL, theme.BORDER)
    sheet.write("Total RU", (part.x, foot), 17, bold=True, anchor="midleft")


def _draw_head(sheet: Sheet, head: Rect, crew: Crew) -> None:
    """It is the chart's legend too."""
    livery, y = theme.LIVERIES[crew.livery], head.y + 24
    ends = [(sheet.px(x), sheet.px(y)) for x in (head.left + 6, head.right - 6)]
    plots.crew_line(sheet.surface, ends, crew.livery, sheet.scale)
    sheet.picture(miniatures.emblem(livery, sheet.px(28)), (head.centerx, y))
    at, room = (head.centerx, y + 20), head.width - 6
    sheet.write(crew.name, at, 14, livery.ink, bold=True, anchor="midtop", width=room)
    sheet.write(crew.stance.label, (head.centerx, y + 40), 12, theme.INK_DIM, anchor="midtop")
    sheet.spot(head, tip=Tip(f"{livery.name}, {crew.stance.label}", crew.name))
