"""Whose Turn it is: a frame round the table in the seat's colour, and a banner when it changes."""

from collections.abc import Sequence

from pygame import Rect

from game.model.decisions import Decision, PickEdge, PickHerdSite, PickPath, PlaceCrew, TakeTurn
from game.model.table import Table
from game.records.phrases import count
from game.render import strokes, theme
from game.render.miniatures import emblem
from game.render.pictures import clipped
from game.ui.play.asides import Refereeing
from game.ui.play.seats import Seat
from game.ui.sheet import Sheet

_FRAME, _TAB, _LONGEST_NAME = 5, 30, 240
_OUTSIDE = 3
"""So much of the frame is kept out of the view at the top and left, off the rails' numbers."""
_WIDTH, _HEAD, _LINE = 600, 92, 21
_MOST_NEWS = 4
_SECONDS, _SECONDS_A_LINE = 1.6, 2.0


def summons(decision: Decision | None) -> str:
    """What a seat is wanted for, in words that follow any name: "Ana" or "Otters"."""
    match decision:
        case PickHerdSite():
            return "to place a herd"
        case PickEdge():
            return "to pick an edge"
        case PlaceCrew():
            return "to deploy"
        case None | TakeTurn() | PickPath():
            return "to play"
        case Refereeing():
            return "must wait for the referee"
    return "must answer"


def draw_frame(sheet: Sheet, view: Rect, table: Table, seat: Seat, words: str) -> None:
    livery, name = seat.livery(table), seat.name(table)
    frame = view.union(view.move(-_OUTSIDE, -_OUTSIDE))
    strokes.frame(sheet.surface, sheet.pixels(frame), livery.colour, sheet.px(_FRAME))
    named = min(sheet.width_of(name, 16, bold=True), _LONGEST_NAME)
    tab = Rect(view.topleft, (named + sheet.width_of(words) + 58, _TAB))
    box, corner = sheet.pixels(tab), sheet.px(10)
    with clipped(sheet.surface, box):  # Only one corner is round.
        strokes.panel(
            sheet.surface, box.union(box.move(-corner, -corner)), livery.colour, radius=corner
        )
    ink, y = theme.ink_on(livery.colour), tab.centery
    sheet.picture(emblem(livery, sheet.px(24)), (tab.x + 20, y))
    sheet.write(name, (tab.x + 38, y), 16, ink, bold=True, anchor="midleft", width=named)
    sheet.write(words, (tab.x + 44 + named, y), 15, ink, anchor="midleft")


class Banner:
    """It takes no input, and goes by itself or at the first press."""

    def __init__(self, table: Table, seat: Seat, words: str, news: Sequence[str]) -> None:
        self.livery, self.name, self.words = seat.livery(table), seat.name(table), words
        self.news = list(news[-_MOST_NEWS:])
        self._untold = len(news) - len(self.news)
        self.seconds_left = _SECONDS + _SECONDS_A_LINE * len(self.news)

    def draw(self, sheet: Sheet, view: Rect, low: bool) -> None:
        height = _HEAD + (_LINE * (len(self.news) + 1) + 14 if self.news else 0)
        top = view.bottom - height - 24 if low else view.top + 60
        box = Rect(0, top, _WIDTH, height).move_to(centerx=view.centerx)
        strokes.panel(
            sheet.surface,
            sheet.pixels(box),
            theme.PLATE,
            radius=sheet.px(14),
            border=self.livery.colour,
            border_width=sheet.px(3),
            alpha=236,
        )
        sheet.picture(emblem(self.livery, sheet.px(64)), (box.x + 52, box.y + _HEAD // 2))
        left, room = box.x + 100, _WIDTH - 120
        sheet.write(self.name, (left, box.y + 10), 36, self.livery.ink, bold=True, width=room)
        sheet.write(self.words, (left, box.y + 56), 19)
        if not self.news:
            return
        more = f" ({count(self._untold, 'more line')} in the log)" if self._untold else ""
        top = box.y + _HEAD
        sheet.write(f"Since you last acted{more}", (box.x + 22, top), 13, theme.GOLD, bold=True)
        for n, line in enumerate(self.news, start=1):
            sheet.write(line, (box.x + 22, top + n * _LINE), 14, width=_WIDTH - 44)
