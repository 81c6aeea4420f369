"""A lone crew's score, item by item, and its rating against par."""

from pygame import Rect

from game.model.table import Crew, ScoreItem, Table
from game.records.phrases import signed
from game.render import strokes, theme
from game.ui.menus.dialog import heading
from game.ui.menus.progress import score
from game.ui.sheet import Sheet, Tip
from game.ui.tips import tip

_RATINGS = (
    (1.5, "A hunt for the songs"),
    (1.15, "A fine hunt"),
    (0.85, "A fair hunt"),
    (0.4, "A lean hunt"),
)
"""Each with the least share of par that earns it."""
PAR = Tip("Par", "What the greedy bot averages in this hunt, with this stance.")
_RATING_HEIGHT = 132


def rating(total: int, par: int) -> str:
    return next((name for share, name in _RATINGS if total >= share * par), "A hungry winter")


def draw_score(sheet: Sheet, part: Rect, table: Table, crew: Crew) -> None:
    heading(sheet, "Score", part.topleft)
    items, top = crew.score or (), part.y + 28
    summary = part.move_to(height=_RATING_HEIGHT).move_to(bottom=part.bottom)
    pitch = min(36, (summary.top - top - 6) // max(len(items), 1))
    for number, item in enumerate(items):
        _draw_item(sheet, Rect(part.x, top + number * pitch, part.width, pitch), item)
    if not items:
        sheet.write("Nothing gained, and nothing lost.", (part.x, top + 8), 15, theme.INK_DIM)
    sheet.panel(summary)
    inside, total = summary.inflate(-36, -20), sum(item.ru for item in items)
    shown = sheet.write(f"{score(total)} RU", inside.topleft, 42, theme.GOLD, bold=True)
    sheet.spot(shown, tip=tip("RU"))
    par = table.scenario.par.get(crew.stance, 0)
    if par > 0 and not table.rulings:
        _draw_rating(sheet, inside, total, par)
    else:
        why = f"No par has been measured for {'a refereed game' if par else 'this set-up'}."
        sheet.paragraph(why, Rect(inside.x, inside.y + 66, inside.width, 0), 14, theme.INK_DIM)


def _draw_item(sheet: Sheet, row: Rect, item: ScoreItem) -> None:
    sheet.write(item.reason, row.midleft, anchor="midleft", width=row.width - 150)
    working = f"{item.count} × {score(item.ru // item.count)}"
    sheet.write(working, (row.right - 70, row.centery), 14, theme.INK_DIM, anchor="midright")
    ink = theme.GOOD if item.ru > 0 else theme.DANGER
    sheet.write(signed(item.ru), row.midright, 17, ink, bold=True, anchor="midright")
    sheet.divider(row.left, row.right, row.bottom, theme.PANEL)


def _draw_rating(sheet: Sheet, box: Rect, total: int, par: int) -> None:
    """The total as a bar, with par marked on it."""
    sheet.write(rating(total, par), (box.right, box.y + 3), 21, title=True, anchor="topright")
    margin = f"{abs(total - par)} {'above' if total > par else 'below'} par"
    margin = "Exactly par" if total == par else margin
    sheet.write(margin, (box.right, box.y + 32), 14, theme.INK_DIM, anchor="topright")
    track, most = Rect(box.x, box.y + 68, box.width, 12), max(2 * par, total)
    filled = track.move_to(width=track.width * max(total, 0) // most)
    for bar, colour in ((track, theme.PLATE), (filled, theme.GOLD)):
        strokes.panel(sheet.surface, sheet.pixels(bar), colour, radius=sheet.px(6))
    mark = track.x + track.width * par // most
    sheet.fill(Rect(mark - 1, track.y - 5, 2, track.height + 10), theme.INK)
    label = sheet.write(f"Par {par}", (mark, track.bottom + 9), 14, theme.INK_DIM, anchor="midtop")
    sheet.spot(track.union(label), tip=PAR)
