"""A scrolling page of shop cards, for the Pack builder and for a campaign's roster."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle
from typing import Generic, NamedTuple, TypeVar

from pygame import Rect, Surface

from game.render import theme
from game.render.surface_cache import clipped
from game.ui.dialogs.base import heading
from game.ui.packs.draft_editor import DraftEdit
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.scrolling import draw_scroll_bar

T = TypeVar("T")


class ShopItem(NamedTuple, Generic[T]):
    """One card in the shop, and what clicking it proposes: a Draft, or a campaign's command."""

    name: str
    text: str
    after: T
    chosen: bool = False
    state: str = ""
    """Shown in place of its price."""
    extra: tuple[str, T] | None = None
    """A second button: its word, and what it makes."""
    locked: str = ""
    """Why it cannot be had, whatever the Pack's limits."""
    portrait: Callable[[int], Surface] | None = None
    """Gives its picture, so many pixels square."""
    more: str = ""
    """What its tooltip adds to its text."""


class ShopSection(NamedTuple, Generic[T]):
    """A titled group of shop items."""

    title: str
    note: str
    items: list[ShopItem[T]]
    column_count: int = 3
    one_row: bool = False
    """Its items come and go, so it keeps one row of names and nothing else on the page moves."""


_HEADING, _NAME, _LINE, _GAP, _PORTRAIT, _TEXT = 28, 29, 16, 4, 52, 12
_ONE_ROW = 31


class ShopPage(Generic[T]):
    """A scrolling page of item cards, whose hit regions are labelled "section: item"."""

    def __init__(self, propose: Callable[[T, str], DraftEdit]) -> None:
        """`propose` prices an item's `after`, given its `locked`."""
        self._propose = propose
        self.scrolled = 0
        """In points."""

    def draw(self, ui: UiContext, room: Rect, sections: Sequence[ShopSection[T]]) -> None:
        pitches = [_row_heights(ui, room.width, section) for section in sections]
        height = _HEADING * len(sections) + sum(map(sum, pitches))
        self.scrolled = max(0, min(self.scrolled, height - room.height))
        top = room.y - self.scrolled
        with clipped(ui.surface, ui.pixels(room)):
            for section, rows in zip(sections, pitches, strict=True):
                self._draw_section(ui, room.move_to(y=top), section, rows)
                top += _HEADING + sum(rows)
        shown = range(self.scrolled, self.scrolled + room.height)
        track = Rect(room.right, room.y, 14, room.height)
        draw_scroll_bar(ui, track, shown, height, partial(setattr, self, "scrolled"))

    def _draw_section(
        self, ui: UiContext, room: Rect, section: ShopSection[T], pitches: Sequence[int]
    ) -> None:
        spare = room.right - heading(ui, section.title, (room.x, room.y + 3)).right - 12
        at = room.right, room.y + 7
        ui.write(section.note, at, 13, theme.INK_DIM, anchor="topright", width=max(spare, 1))
        cells = columns(room.move(0, _HEADING), section.column_count, _GAP)
        for number, item in enumerate(section.items):
            line, column = divmod(number, section.column_count)
            card = cells[column].move(0, sum(pitches[:line])).move_to(height=pitches[line] - _GAP)
            self._draw_item(ui, card, f"{section.title}: {item.name}", item)

    def _draw_item(self, ui: UiContext, card: Rect, label: str, item: ShopItem[T]) -> None:
        edit = self._propose(item.after, item.locked)
        disabled = bool(edit.why_not) and not item.chosen
        background = theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.14) if item.chosen else theme.PANEL
        if disabled:
            background = theme.mix(theme.BACKDROP, theme.PANEL, 0.45)
        elif ui.hovers(card):
            background = theme.mix(background, theme.WHITE, 0.08)
        ui.panel(card, background, theme.GOLD if item.chosen else None)
        tooltip = Tip(item.name, f"{item.text}\n{item.more}".strip())
        ui.region(card, label, edit.callback, tip=edit.tip(tooltip), disabled=bool(edit.why_not))
        room = _room_for_words(card, item)
        right = room.right
        if item.portrait:
            picture = item.portrait(ui.px(_PORTRAIT))
            ui.picture(picture, (card.x + _PORTRAIT / 2 + 1, card.centery))
        if item.extra:
            word, after = item.extra
            size = ui.width_of(word, 14, bold=True) + 18, 21
            place = Rect((0, 0), size).move_to(topright=(card.right - 4, card.y + 3))
            draw_edit_button(ui, place, word, f"{label}: {word}", self._propose(after, ""), tooltip)
            right = place.left - 6
        _draw_words(ui, room, right, item, edit.cost, disabled)


def draw_edit_button(
    ui: UiContext, place: Rect, word: str, label: str, edit: DraftEdit, tooltip: Tip
) -> None:
    """Draws a button that applies an edit, or says why it is refused."""
    callback = None if edit.why_not else edit.callback
    ui.button(place, word, callback, size=14 if word.isalpha() else 19)
    ui.region(place, label, edit.callback, tip=edit.tip(tooltip), disabled=callback is None)


def _draw_words(
    ui: UiContext, room: Rect, right: int, item: ShopItem[T], cost: int, disabled: bool
) -> None:
    """Draws an item's text. Its name and price reach as far as `right`."""
    ink, faint = (theme.INK_DISABLED,) * 2 if disabled else (theme.INK, theme.INK_DIM)
    price = f"{cost} Renown" if cost > 0 else "Free"
    state = item.state or ("Chosen" if item.chosen else price)
    colour = theme.GOLD if item.chosen else faint
    used = ui.write(state, (right, room.y + 2), 12, colour, anchor="topright")
    ui.write(item.name, room.topleft, 14, ink, bold=True, width=used.left - room.x - 4)
    used = ui.paragraph(item.text, Rect(room.x, room.y + 19, room.width, 0), _TEXT, faint)
    if item.locked:
        ui.write(item.locked, (room.x, used.bottom), 12, theme.GOLD, width=room.width)


def _room_for_words(card: Rect, item: ShopItem[T]) -> Rect:
    left = _PORTRAIT + 2 if item.portrait else 10
    return Rect(card.x + left, card.y + 5, card.width - left - 10, 0)


def _row_heights(ui: UiContext, width: int, section: ShopSection[T]) -> list[int]:
    """The height of each row, which is what its longest text needs."""
    if section.one_row:
        return [_ONE_ROW + _GAP]
    cells, across = columns(Rect(0, 0, width, 0), section.column_count, _GAP), section.column_count
    heights = [
        ui.height_of(item.text, _room_for_words(cell, item).width - 1, _TEXT)
        + _LINE * bool(item.locked)
        for cell, item in zip(cycle(cells), section.items, strict=False)
    ]
    return [_NAME + max(heights[n : n + across]) + _GAP for n in range(0, len(heights), across)]
