"""The buttons of a Turn: which orders are shown where, and what each form of one is called."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from game.model import commands
from game.model.commands import Order
from game.model.events import Banked, Loaded
from game.model.table import Table
from game.records.phrases import count
from game.rules.actions.offers import Offer
from game.rules.scenarios.carcasses import drop
from game.ui.play.plotter import Aim
from game.ui.sheet import Deed, Look, Sheet, Tip, columns

KEYS: dict[type[Order], int] = {
    commands.Attack: pygame.K_a,
    commands.CoverGround: pygame.K_c,
    commands.Harvest: pygame.K_h,
    commands.Drop: pygame.K_g,
    commands.Reload: pygame.K_r,
    commands.Switch: pygame.K_s,
    commands.Focus: pygame.K_f,
    commands.Defend: pygame.K_d,
    commands.Hide: pygame.K_i,
    commands.Recover: pygame.K_v,
    commands.Scavenge: pygame.K_b,
    commands.Retreat: pygame.K_x,
    commands.EndHunt: pygame.K_z,
}
"""In the order in which they are shown."""

HEIGHT = 136
_FRONT = 6
_URGENT = (commands.Recover, commands.Scavenge, commands.Retreat, commands.EndHunt)
"""Seldom possible, so they come to the front when they are."""


class Button(NamedTuple):
    label: str
    deed: Deed | None
    key: int | None = None
    note: str = ""
    look: Look = Look.PLAIN
    offer: Offer | None = None
    aim: Aim | None = None
    """The offer or the aim is previewed while the pointer is on the button."""


def arrange(offers: Sequence[Offer]) -> tuple[list[Offer], list[Offer]]:
    """Those in front, which keep their places from Turn to Turn, and those under More."""
    shown = [offer for order in KEYS for offer in offers if offer.order is order]
    front, back = shown[:_FRONT], shown[_FRONT:]
    urgent = [n for n, offer in enumerate(back) if offer.order in _URGENT and not offer.refusal]
    idle = [n for n in reversed(range(1, len(front))) if front[n].refusal]
    for place, other in zip(idle, urgent, strict=False):
        front[place], back[other] = back[other], front[place]
    return front, back


def draw_buttons(sheet: Sheet, rect: Rect, buttons: Sequence[Button]) -> Button | None:
    """Two to a row, or one if there is room. Returns the one under the pointer."""
    across = 1 if len(buttons) <= 4 else 2
    rows = max(4, -(-len(buttons) // across))
    pitch, hovered = (rect.height + 4) / rows, None
    for n, button in enumerate(buttons):
        row = Rect(rect.x, rect.y + pitch * (n // across), rect.width, pitch - 4)
        box = columns(row, across, 4)[n % across]
        refusal = button.offer and button.offer.refusal
        told = Tip(button.label, refusal.reason) if refusal else None
        label, deed, key, note, look, *_ = button
        sheet.button(box, label, deed, key=key, note=note, look=look, tip=told, size=14)
        hovered = button if sheet.hovers(box) else hovered
    return hovered


def name_of(table: Table, order: Order) -> str:
    """What tells one form of an order from the others."""
    model = table.models[order.model]
    match order:
        case commands.Reload(_, slot):
            return f"Reload the {model.items[slot].weapon.name}"
        case commands.Switch(_, slots):
            return " + ".join(model.items[slot].weapon.name for slot in slots) or "Empty hands"
        case commands.Recover(_, condition):
            return f"Clear {condition.label}"
        case commands.Drop(_, number, ends_turn):
            what = "all" if number == model.load > 1 else str(number)
            return f"{drop_verb(table, order)} {what}{', end Turn' if ends_turn else ' now'}"
        case commands.Retreat():
            load = count(model.load, "carcass")
            return "Leave the table for good" + (f", with {load}" if model.load else "")
    return "Yes, end the Hunt"


def drop_verb(table: Table, order: commands.Drop) -> str:
    result = drop(table, table.models[order.model], order.count)
    return (
        "Bank" if isinstance(result, Banked) else "Load" if isinstance(result, Loaded) else "Drop"
    )
