"""A Model's full sheet, which explains all that its card has room only to name."""

from collections.abc import Iterable, Sequence
from math import ceil

import pygame
from pygame import Rect

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, LOCATION_PILE, Card, Skill
from game.render import charts, dice, theme
from game.rules.queries.adversaries import possible_cards
from game.rules.queries.stats import pool
from game.ui.panels import model_facts
from game.ui.panels.model_facts import ModelFact
from game.ui.widgets.context import NO_POINTER, UiContext, columns, consume_height

_SIZE, _ENTRY, _CARD, _CARD_PITCH = 13, 50, 30, 23


def details_height(scale: float, room: Rect, table: Table, model: Model) -> int:
    """The height that the panel needs, found by laying it out offscreen."""
    offscreen = UiContext(pygame.Surface((1, 1)), scale, NO_POINTER)
    return min(_draw_contents(offscreen, room, table, model) + 14 - room.top, room.height)


def draw_model_details(ui: UiContext, room: Rect, height: int, table: Table, model: Model) -> None:
    ui.panel(room.move_to(height=height), border=theme.GOLD)
    _draw_contents(ui, room, table, model)


def _draw_contents(ui: UiContext, rect: Rect, table: Table, model: Model) -> int:
    """Draws the panel's contents, and returns their bottom."""
    room = rect.inflate(-36, -24)
    ui.write(model.name, room.topleft, 22, title=True, width=room.width - 160)
    wounds = f"{model.wounds_left} of {model.full_wounds} Wounds"
    ui.write(wounds, (room.right, room.y + 5), 15, bold=True, anchor="topright")
    left, right = columns(Rect(room.x, room.y + 34, room.width, room.height - 34), 2, 28)
    if model.profile.gambits:
        _action_cards(ui, left, table, model)
        _hit_locations(ui, right, table, model)
    else:
        if model.is_crew:
            _heading(ui, left, "Dice")
            _text(ui, left, " · ".join(f"{s.label} {pool(table, model, s)}" for s in Skill))
        heading = "Carries" if model.is_crew else "Has"
        _entries(ui, [left, right], heading, model_facts.equipment(table, model))
    roomiest = sorted((left, right), key=lambda column: -column.height)
    _entries(ui, roomiest, "State", model_facts.statuses(table, model))
    return max(left.top, right.top)


def _action_cards(ui: UiContext, room: Rect, table: Table, model: Model) -> None:
    _heading(ui, room, "Action cards")
    _text(ui, room, "Spades are Aggressive, diamonds Defensive and clubs Sentry.")
    for rank in model.profile.gambits:
        tooltip = model_facts.gambit(table, model, rank)
        _entry(ui, room, f"{rank} · {tooltip.title}", tooltip.text)
    _turned_cards(ui, room, "Action cards", ACTION_PILE, model.action_cards)


def _hit_locations(ui: UiContext, room: Rect, table: Table, model: Model) -> None:
    _heading(ui, room, "Hit Locations")
    for each, lost in zip(model.profile.locations, model.damage, strict=True):
        bar = ui.pixels(Rect(room.right - 90, room.y + 5, 90, 9))
        charts.wounds_bar(ui.surface, bar, each.wounds - lost, each.wounds)
        ruined = lost >= each.wounds
        ink = theme.DANGER if ruined else theme.INK
        tooltip = model_facts.hit_location(table, model, each)
        _entry(ui, room, each.name + " (ruined)" * ruined, tooltip, ink)
    _turned_cards(ui, room, "Hit Location cards", LOCATION_PILE, model.location_cards)


def _turned_cards(
    ui: UiContext, room: Rect, name: str, pile: Sequence[Card], turned: Sequence[Card]
) -> None:
    """Draws the cards turned so far. Each pass through a pile keeps the first's order (F4)."""
    _heading(ui, room, f"{name} turned, in order: {len(turned) or 'none yet'}")
    across, shown = room.width // _CARD_PITCH, turned[: len(pile)]
    coming = possible_cards(pile, turned) if len(turned) >= len(pile) else []
    for n, card in enumerate(shown):
        row, column = divmod(n, across)
        box = Rect(room.x + column * _CARD_PITCH, room.y + row * (_CARD + 3), _CARD_PITCH, _CARD)
        if card in coming:
            ui.panel(box.inflate(4, 6), theme.GOLD)
        ui.picture(dice.card(card.rank, card.suit, ui.px(_CARD)), box.center)
    consume_height(room, ceil(len(shown) / across) * (_CARD + 3) + 2)
    if coming:
        _text(ui, room, "The pile has been turned over. The card edged in gold is next.")


def _entries(ui: UiContext, rooms: list[Rect], heading: str, facts: Iterable[ModelFact]) -> None:
    """Draws a headed list, which runs on from one column into the next."""
    _heading(ui, rooms[0], heading)
    for fact in facts:
        room = next((each for each in rooms if each.height > _ENTRY), rooms[-1])
        _entry(ui, room, fact.words, fact.tooltip.text if fact.tooltip else "", fact.ink)


def _heading(ui: UiContext, room: Rect, words: str) -> None:
    if room.height > 2 * _SIZE:
        ui.write(words, (room.x, room.y + 4), 15, theme.GOLD, bold=True)
        consume_height(room, 26)


def _entry(ui: UiContext, room: Rect, title: str, text: str, ink: theme.Colour = theme.INK) -> None:
    if room.height > _SIZE:
        ui.write(title, room.topleft, 14, ink, bold=True, width=room.width)
        consume_height(room, 17)
        _text(ui, room, text)


def _text(ui: UiContext, room: Rect, words: str) -> None:
    if words and room.height > _SIZE:
        consume_height(room, ui.paragraph(words, room, _SIZE, theme.INK_DIM).height + 4)
