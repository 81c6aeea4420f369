"""A Model's full sheet: all that its card has room only to name."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Rect

from game.model.cards import ACTION_PILE, LOCATION_PILE, Card
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Skill
from game.render import charts, dice, theme
from game.rules.foes.deck import possible
from game.rules.stats import pool
from game.ui import facts
from game.ui.facts import Fact
from game.ui.sheet import Sheet, columns

_SIZE, _ENTRY, _CARD, _CARD_PITCH = 13, 50, 30, 23


def height_of(scale: float, room: Rect, table: Table, model: Model) -> int:
    """How much of the room it needs, found by setting its words out of sight."""
    unseen = Sheet(pygame.Surface((1, 1)), scale, (-1, -1))
    return min(_draw_words(unseen, room, table, model) + 14 - room.top, room.height)


def draw_dossier(sheet: Sheet, room: Rect, height: int, table: Table, model: Model) -> None:
    sheet.panel(room.move_to(height=height), border=theme.GOLD)
    _draw_words(sheet, room, table, model)


def _draw_words(sheet: Sheet, rect: Rect, table: Table, model: Model) -> int:
    """Returns how far down they came."""
    room = rect.inflate(-36, -24)
    sheet.write(model.name, room.topleft, 22, title=True, width=room.width - 160)
    wounds = f"{model.wounds_left} of {model.full_wounds} Wounds"
    sheet.write(wounds, (room.right, room.y + 5), 15, bold=True, anchor="topright")
    left, right = columns(Rect(room.x, room.y + 34, room.width, room.height - 34), 2, 28)
    if model.profile.gambits:
        _action_cards(sheet, left, table, model)
        _hit_locations(sheet, right, table, model)
    else:
        if model.is_crew:
            _heading(sheet, left, "Dice")
            _text(sheet, left, " · ".join(f"{s.label} {pool(table, model, s)}" for s in Skill))
        heading = "Carries" if model.is_crew else "Has"
        _entries(sheet, [left, right], heading, facts.kit(table, model))
    roomiest = sorted((left, right), key=lambda column: -column.height)
    _entries(sheet, roomiest, "State", facts.states(table, model))
    return max(left.top, right.top)


def _action_cards(sheet: Sheet, room: Rect, table: Table, model: Model) -> None:
    _heading(sheet, room, "Action cards")
    _text(sheet, room, "Spades are Aggressive, diamonds Defensive and clubs Sentry.")
    for rank in model.profile.gambits:
        told = facts.gambit(table, model, rank)
        _entry(sheet, room, f"{rank} · {told.title}", told.text)
    _turned(sheet, room, "Action cards", ACTION_PILE, model.action_cards)


def _hit_locations(sheet: Sheet, room: Rect, table: Table, model: Model) -> None:
    _heading(sheet, room, "Hit Locations")
    for each, lost in zip(model.profile.locations, model.damage, strict=True):
        bar = sheet.pixels(Rect(room.right - 90, room.y + 5, 90, 9))
        charts.wounds_bar(sheet.surface, bar, each.wounds - lost, each.wounds)
        ruined = lost >= each.wounds
        ink = theme.DANGER if ruined else theme.INK
        told = facts.hit_location(table, model, each)
        _entry(sheet, room, each.name + " (ruined)" * ruined, told, ink)
    _turned(sheet, room, "Hit Location cards", LOCATION_PILE, model.location_cards)


def _turned(
    sheet: Sheet, room: Rect, name: str, pile: Sequence[Card], turned: Sequence[Card]
) -> None:
    """F4: the order of the first time through is the order of every other."""
    _heading(sheet, room, f"{name} turned, in order: {len(turned) or 'none yet'}")
    across, shown = room.width // _CARD_PITCH, turned[: len(pile)]
    coming = possible(pile, turned) if len(turned) >= len(pile) else []
    for n, card in enumerate(shown):
        row, column = divmod(n, across)
        box = Rect(room.x + column * _CARD_PITCH, room.y + row * (_CARD + 3), _CARD_PITCH, _CARD)
        if card in coming:
            sheet.panel(box.inflate(4, 6), theme.GOLD)
        sheet.picture(dice.card(card.rank, card.suit, sheet.px(_CARD)), box.center)
    _take(room, -(-len(shown) // across) * (_CARD + 3) + 2)
    if coming:
        _text(sheet, room, "The pile has been turned over. The card edged in gold is next.")


def _entries(sheet: Sheet, rooms: Sequence[Rect], heading: str, entries: Iterable[Fact]) -> None:
    """They run on from one column into the next."""
    _heading(sheet, rooms[0], heading)
    for fact in entries:
        room = next((each for each in rooms if each.height > _ENTRY), rooms[-1])
        _entry(sheet, room, fact.words, fact.told.text if fact.told else "", fact.ink)


def _heading(sheet: Sheet, room: Rect, words: str) -> None:
    if room.height > 2 * _SIZE:
        sheet.write(words, (room.x, room.y + 4), 15, theme.GOLD, bold=True)
        _take(room, 26)


def _entry(sheet: Sheet, room: Rect, title: str, text: str, ink: theme.Colour = theme.INK) -> None:
    if room.height > _SIZE:
        sheet.write(title, room.topleft, 14, ink, bold=True, width=room.width)
        _take(room, 17)
        _text(sheet, room, text)


def _text(sheet: Sheet, room: Rect, words: str) -> None:
    if words and room.height > _SIZE:
        _take(room, sheet.paragraph(words, room, _SIZE, theme.INK_DIM).height + 4)


def _take(room: Rect, height: int) -> None:
    room.update(room.x, room.y + height, room.width, room.height - height)
