"""How a hunt ended: the score item by item, its rating against par, and each Model's fate."""

import pygame
from pygame import Rect

from game.host.match import Match
from game.model.table import ScoreItem
from game.model.terms import Outcome
from game.records.phrases import signed
from game.render import strokes, theme
from game.ui.app import App
from game.ui.menus.cards import draw_fate
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.progress import score
from game.ui.menus.setup import SetupScreen
from game.ui.sheet import Look, Sheet, Tip, columns
from game.ui.tips import tip

_ENDINGS = {
    Outcome.NIGHTFALL: ("Nightfall", "The light has gone, and the crew counts what it has taken."),
    Outcome.AGREED: ("The field is bare", "With nothing left to hunt, the crew calls it a day."),
    Outcome.WITHDRAWN: ("Withdrawn", "The last hunter has left the field, and the hunt is over."),
    Outcome.SLAIN: ("Slain", "Every hunter has fallen, and the field is left to the Foes."),
}
_RATINGS = (
    (1.5, "A hunt for the songs"),
    (1.15, "A fine hunt"),
    (0.85, "A fair hunt"),
    (0.4, "A lean hunt"),
)
"""Each with the least share of par that earns it."""
_PAR = Tip("Par", "What the computer averages in the usual hunt, with this stance.")
_RATING_HEIGHT = 132


def rating(total: int, par: int) -> str:
    return next((name for share, name in _RATINGS if total >= share * par), "A hungry winter")


class ResultScreen(Dialog):
    """Closing it leaves the final table to be looked at."""

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self._match = match
        self._crew = next(iter(match.table.crews.values()))
        self._items = self._crew.score or ()
        self._total = sum(item.ru for item in self._items)

    def draw(self, sheet: Sheet) -> None:
        table, crew = self._match.table, self._crew
        title, sentence = _ENDINGS[table.outcome or Outcome.NIGHTFALL]
        facts = f"{table.scenario.name} · {crew.stance.label} · Seed {self._match.setup.seed}"
        inside = self.frame(sheet, (1000, 612), title, facts)
        sheet.write(sentence, inside.topleft, 17)
        body = Rect(inside.x, inside.y + 40, inside.width, inside.height - 40 - BUTTON - 22)
        left, right = columns(body, 2, 28)
        self._draw_score(sheet, left)
        self._draw_crew(sheet, right)
        self._draw_buttons(sheet, inside.move_to(height=BUTTON).move_to(bottom=inside.bottom))

    def _draw_score(self, sheet: Sheet, part: Rect) -> None:
        heading(sheet, "Score", part.topleft)
        summary = part.move_to(height=_RATING_HEIGHT).move_to(bottom=part.bottom)
        top = part.y + 28
        pitch = min(36, (summary.top - top - 6) // max(len(self._items), 1))
        for number, item in enumerate(self._items):
            _draw_item(sheet, Rect(part.x, top + number * pitch, part.width, pitch), item)
        if not self._items:
            sheet.write("Nothing gained, and nothing lost.", (part.x, top + 8), 15, theme.INK_DIM)
        sheet.panel(summary)
        inside = summary.inflate(-36, -20)
        total = sheet.write(f"{score(self._total)} RU", inside.topleft, 42, theme.GOLD, bold=True)
        sheet.spot(total, tip=tip("RU"))
        par = self._match.table.scenario.par.get(self._crew.stance, 0)
        if par > 0:
            _draw_rating(sheet, inside, self._total, par)

    def _draw_crew(self, sheet: Sheet, part: Rect) -> None:
        heading(sheet, self._match.setup.crews[0].pack.name, part.topleft)
        table = self._match.table
        members = table.members(self._crew.id)
        pitch = min((part.height - 28 + 6) // len(members), 84)
        for number, model in enumerate(members):
            row = Rect(part.x, part.y + 28 + number * pitch, part.width, pitch - 6)
            draw_fate(sheet, row, table, model)

    def _draw_buttons(self, sheet: Sheet, foot: Rect) -> None:
        app = self.app
        look, title, new, again = columns(foot, 4, 10)
        sheet.button(look, "See the table", app.pop, key=pygame.K_ESCAPE, size=16)
        sheet.button(title, "Title", app.title, key=pygame.K_t, size=16)
        sheet.button(new, "New Hunt", lambda: app.push(SetupScreen(app)), key=pygame.K_n, size=16)
        sheet.button(
            again, "Same hunt again", self._again, key=pygame.K_a, look=Look.PRIMARY, size=16
        )

    def _again(self) -> None:
        self.app.play(Match.new(self._match.setup, self._match.seats))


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
    sheet.spot(track.union(label), tip=_PAR)
