"""A page of things to buy, as cards."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle

from pygame import Rect

from game.render import theme
from game.render.pictures import clipped
from game.render.stage import portrait
from game.ui.menus.dialog import heading
from game.ui.menus.lists import draw_scroll_bar
from game.ui.packs.parade import parade
from game.ui.packs.wares import Item, Shelf
from game.ui.packs.workbench import Trial, Workbench
from game.ui.sheet import Sheet, Tip, columns

_HEADING, _NAME, _LINE, _GAP, _FIGURE, _TEXT = 28, 29, 16, 4, 52, 12


class Shelves:
    """An item's spot is called "shelf: item"."""

    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self.scrolled = 0
        """In points."""

    def draw(self, sheet: Sheet, room: Rect, shelves: Sequence[Shelf]) -> None:
        pitches = [_pitches(sheet, room.width, shelf) for shelf in shelves]
        height = _HEADING * len(shelves) + sum(map(sum, pitches))
        self.scrolled = max(0, min(self.scrolled, height - room.height))
        top = room.y - self.scrolled
        with clipped(sheet.surface, sheet.pixels(room)):
            for shelf, rows in zip(shelves, pitches, strict=True):
                self._draw_shelf(sheet, room.move_to(y=top), shelf, rows)
                top += _HEADING + sum(rows)
        shown = range(self.scrolled, self.scrolled + room.height)
        track = Rect(room.right, room.y, 14, room.height)
        draw_scroll_bar(sheet, track, shown, height, partial(setattr, self, "scrolled"))

    def _draw_shelf(self, sheet: Sheet, room: Rect, shelf: Shelf, pitches: Sequence[int]) -> None:
        spare = room.right - heading(sheet, shelf.title, (room.x, room.y + 3)).right - 12
        at = room.right, room.y + 7
        sheet.write(shelf.note, at, 13, theme.INK_DIM, anchor="topright", width=max(spare, 1))
        cells = columns(room.move(0, _HEADING), shelf.across, _GAP)
        for number, item in enumerate(shelf.items):
            line, column = divmod(number, shelf.across)
            card = cells[column].move(0, sum(pitches[:line])).move_to(height=pitches[line] - _GAP)
            self._draw_item(sheet, card, f"{shelf.title}: {item.name}", item)

    def _draw_item(self, sheet: Sheet, card: Rect, called: str, item: Item) -> None:
        trial = self._bench.trial(item.after, item.locked)
        barred = bool(trial.why_not) and not item.chosen
        ground = theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.14) if item.chosen else theme.PANEL
        if barred:
            ground = theme.mix(theme.BACKDROP, theme.PANEL, 0.45)
        elif sheet.hovers(card):
            ground = theme.mix(ground, theme.WHITE, 0.08)
        sheet.panel(card, ground, theme.GOLD if item.chosen else None)
        told = Tip(item.name, f"{item.text} {item.more}".strip())
        sheet.spot(card, called, trial.deed, tip=trial.tip(told), disabled=bool(trial.why_not))
        room = _room_for_words(card, item)
        right = room.right
        if item.figure:
            table = parade(item.after)
            picture = portrait(table, [*table.models.values()][-1], sheet.px(_FIGURE))
            sheet.picture(picture, (card.x + _FIGURE / 2 + 1, card.centery))
        if item.extra:
            word, after = item.extra
            size = sheet.width_of(word, 14, bold=True) + 18, 21
            place = Rect((0, 0), size).move_to(topright=(card.right - 4, card.y + 3))
            draw_change(sheet, place, word, f"{called}: {word}", self._bench.trial(after), told)
            right = place.left - 6
        _draw_words(sheet, room, right, item, trial.cost, barred)


def draw_change(sheet: Sheet, place: Rect, word: str, called: str, trial: Trial, told: Tip) -> None:
    """A button that says why it is refused."""
    deed = None if trial.why_not else trial.deed
    sheet.button(place, word, deed, size=14 if word.isalpha() else 19)
    sheet.spot(place, called, trial.deed, tip=trial.tip(told), disabled=deed is None)


def _draw_words(sheet: Sheet, room: Rect, right: int, item: Item, cost: int, barred: bool) -> None:
    """Its name and price reach as far as `right`."""
    ink, faint = (theme.INK_DISABLED,) * 2 if barred else (theme.INK, theme.INK_DIM)
    price = f"{cost} Renown" if cost > 0 else "Free"
    state = item.state or ("Chosen" if item.chosen else price)
    colour = theme.GOLD if item.chosen else faint
    used = sheet.write(state, (right, room.y + 2), 12, colour, anchor="topright")
    sheet.write(item.name, room.topleft, 14, ink, bold=True, width=used.left - room.x - 4)
    used = sheet.paragraph(item.text, Rect(room.x, room.y + 19, room.width, 0), _TEXT, faint)
    if item.locked:
        sheet.write(item.locked, (room.x, used.bottom), 12, theme.GOLD, width=room.width)


def _room_for_words(card: Rect, item: Item) -> Rect:
    left = _FIGURE + 2 if item.figure else 10
    return Rect(card.x + left, card.y + 5, card.width - left - 10, 0)


def _pitches(sheet: Sheet, width: int, shelf: Shelf) -> list[int]:
    """Each row is as tall as its longest text needs."""
    cells, across = columns(Rect(0, 0, width, 0), shelf.across, _GAP), shelf.across
    heights = [
        sheet.height_of(item.text, _room_for_words(cell, item).width - 1, _TEXT)
        + _LINE * bool(item.locked)
        for cell, item in zip(cycle(cells), shelf.items, strict=False)
    ]
    return [_NAME + max(heights[n : n + across]) + _GAP for n in range(0, len(heights), across)]
