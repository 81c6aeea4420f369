"""The grid of a Turn's buttons."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import Rect

from game.model.commands import EndTurn, Move, Order
from game.rules.actions.offers import Offer
from game.ui.play.orders import CONTROLS, control_for
from game.ui.play.plotter import Aim
from game.ui.sheet import Deed, Look, Sheet, Tip, columns

_ROWS, _PITCH, _GAP = 4, 35, 4
_FRONT = 6
_SIZE, _NOTE_SIZE = 14, 12
_KEY_AND_MARGINS = 38


class Button(NamedTuple):
    label: str
    deed: Deed | None
    key: int | None = None
    note: str = ""
    look: Look = Look.PLAIN
    offer: Offer | None = None
    aim: Aim | None = None
    """The offer or the aim is previewed while the pointer is on the button."""


def arrange(offers: Mapping[type[Order], Offer]) -> tuple[list[Offer], list[Offer]]:
    """Those in front, which keep their places from Turn to Turn, and those under More."""
    kinds = dict.fromkeys((*CONTROLS, *offers))
    shown = [offers[kind] for kind in kinds if kind in offers and kind not in (Move, EndTurn)]
    front, back = shown[:_FRONT], shown[_FRONT:]
    urgent = [n for n, offer in enumerate(back) if control_for(offer).urgent and not offer.refusal]
    idle = [n for n in reversed(range(1, len(front))) if front[n].refusal]
    for place, other in zip(idle, urgent, strict=False):
        front[place], back[other] = back[other], front[place]
    return front, back


def places(room: Rect, count: int) -> list[Rect]:
    """Two to a row, or one if there are few."""
    across = 1 if count <= _ROWS else 2
    rows = (
        Rect(room.x, room.y + _PITCH * n, room.width, _PITCH - _GAP)
        for n in range(-(-count // across))
    )
    return [box for row in rows for box in columns(row, across, _GAP)][:count]


def draw_buttons(sheet: Sheet, boxes: Sequence[Rect], buttons: Sequence[Button]) -> None:
    """A note that does not fit is left to the forecast, which says it in full."""
    for box, (label, deed, key, note, look, offer, _) in zip(boxes, buttons, strict=True):
        told = Tip(label, offer.refusal.reason) if offer and offer.refusal else None
        needed = sheet.width_of(label, _SIZE, bold=True) + sheet.width_of(note, _NOTE_SIZE)
        note = note if needed + _KEY_AND_MARGINS <= box.width else ""
        sheet.button(box, label, deed, key=key, note=note, look=look, tip=told, size=_SIZE)
