"""How each kind of order is given: its key, its place, and the forms that its menu lists.

An order that the rules offer needs no entry here to get a button under More.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import pygame

from game.model import commands
from game.model.commands import DeclareMove, EndTurn, Move, Order
from game.model.models import Model
from game.model.table import Table
from game.rules.actions.offers import Offer, offers
from game.rules.actions.procedure import Refusal
from game.ui.play.forms import Form, any_choice, drops, each_choice, targets
from game.ui.play.plotter import Plotter

_FRONT, _WIDEST_FRONT = 6, 8


def _shoots(model: Model) -> bool:
    return any(item.readied and item.weapon.strike.shooting for item in model.items)


def _closes_in(model: Model) -> bool:
    return not _shoots(model)


def _casts(model: Model) -> bool:
    return bool(model.profile.rituals or any(item.weapon.rituals for item in model.items))


def _has_gear(model: Model) -> bool:
    return bool(model.gear)


def _has_spares(model: Model) -> bool:
    return len(model.items) + sum(bool(each.gear.hands) for each in model.gear) > 1


class Control(NamedTuple):
    key: int | None = None
    forms: Callable[[Plotter, Offer], list[Form]] = each_choice
    """The button works if there are any."""
    asks: bool = False
    """Its menu opens even for a single form."""
    aimed: bool = False
    """It is aimed on the table, by a prompt of its own."""
    primary: bool = False
    """When the rules allow it, it is most likely what the player came for."""
    urgent: bool = False
    """Seldom possible, so it comes to the front when it is."""
    suits: Callable[[Model], bool] = bool
    """Whether it may have a place in front."""
    extra: bool = False
    """The front grows to make room for it."""


CONTROLS: dict[type[Order], Control] = {
    commands.Attack: Control(pygame.K_a, targets, asks=True, primary=True),
    commands.CastRitual: Control(pygame.K_k, suits=_casts, extra=True),
    commands.UseGear: Control(pygame.K_u, suits=_has_gear, extra=True),
    commands.Charge: Control(pygame.K_e, aimed=True, suits=_closes_in, extra=True),
    Move: Control(pygame.K_j, aimed=True, suits=_shoots, extra=True),
    DeclareMove: Control(pygame.K_n, suits=_shoots, extra=True),
    commands.CoverGround: Control(pygame.K_c),
    commands.Harvest: Control(pygame.K_h, any_choice, primary=True, urgent=True),
    commands.Drop: Control(pygame.K_g, drops, asks=True, urgent=True),
    commands.Reload: Control(pygame.K_r, suits=_shoots, urgent=True),
    commands.Switch: Control(pygame.K_s, suits=_has_spares),
    commands.Focus: Control(pygame.K_f),
    commands.Defend: Control(pygame.K_d),
    commands.Parry: Control(pygame.K_p, aimed=True, suits=_closes_in),
    commands.SpotWeakness: Control(pygame.K_o, aimed=True),
    commands.Hide: Control(pygame.K_i),
    commands.Recover: Control(pygame.K_v, urgent=True),
    commands.Aid: Control(pygame.K_y, aimed=True, urgent=True),
    commands.Scavenge: Control(pygame.K_b, any_choice, urgent=True),
    commands.Retreat: Control(pygame.K_x, asks=True, urgent=True),
    commands.Flee: Control(pygame.K_x, asks=True, urgent=True),
    commands.EndHunt: Control(pygame.K_z, asks=True, urgent=True),
}
"""In the order in which they are shown. A plain Move needs none: its entry is for M5."""


def control_for(offer: Offer) -> Control:
    return CONTROLS.get(offer.order, Control())


def open_to(table: Table, model: Model) -> dict[type[Order], Offer]:
    """The rules' offers. A Move is among them only as a way to shoot while moving (M5)."""
    offered = {offer.order: offer for offer in offers(table, model) if offer.order is not Move}
    if declaring := offered.get(DeclareMove):
        unarmed = Refusal("cannot shoot", f"{model.name} has no loaded Shooting weapon Readied.")
        armed = any(i.readied and i.usable and i.weapon.strike.shooting for i in model.items)
        offered[Move] = declaring._replace(
            order=Move,
            title="Shoot on the move",
            summary="Shoots from any point along its free Move, with Disadvantage.",
            ticks=offered[commands.Attack].ticks,
            refusal=declaring.refusal or (None if armed else unarmed),
            choices=(),
        )
    return offered


def arrange(model: Model, offered: Mapping[type[Order], Offer]) -> tuple[list[Offer], list[Offer]]:
    """Those in front, which keep their places from Turn to Turn, and those under More."""
    kinds = dict.fromkeys((*CONTROLS, *offered))
    shown = [offered[kind] for kind in kinds if kind in offered and kind is not EndTurn]
    suited = [offer for offer in shown if control_for(offer).suits(model)]
    front = suited[: _WIDEST_FRONT if any(control_for(o).extra for o in suited) else _FRONT]
    back = [offer for offer in shown if offer not in front]
    urgent = [n for n, offer in enumerate(back) if control_for(offer).urgent and not offer.refusal]
    places = list(reversed(range(1, len(front))))
    idle = [n for n in places if front[n].refusal]
    spare = [n for n in places[:2] if not (front[n].refusal or control_for(front[n]).urgent)]
    for place, other in zip(idle + spare, urgent, strict=False):
        front[place], back[other] = back[other], front[place]
    return front, back
