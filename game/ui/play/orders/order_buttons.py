"""The order buttons of a Model's Turn: their keys, their layout and their submenus.

An order that the rules offer needs no entry in `CONTROLS` to get a button under More.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.host import standing_orders
from game.host.auto_answers import Purpose
from game.model import commands
from game.model.commands import DeclareMove, Drop, EndTurn, Hide, Move, Order, Switch, UseGear
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Role
from game.records.text_format import percent
from game.rules import Offer, TargetKind
from game.rules.preview.side_effects import switches_for
from game.rules.queries.carcasses import depots
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import offers, turn_of
from game.rules.queries.powers import Power, powers_of
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.stats import speed
from game.ui.formatting import ticks
from game.ui.keyboard import CONTROL_NAME
from game.ui.panels import order_preview
from game.ui.play.director import Director
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton, back_button
from game.ui.play.orders import order_variants
from game.ui.play.orders.click_to_order import OrderPlanner, PlannedOrder
from game.ui.play.orders.order_variants import OrderVariant, first_choice, target_variants
from game.ui.widgets.context import ButtonStyle, Callback, UiContext

_FRONT, _WIDEST_FRONT = 6, 8
_AIMED = TargetKind.MODEL, TargetKind.PATH_TO_MODEL, TargetKind.PATH_AND_SHOT
"""The kinds of target that are picked on the table, each by a prompt of its own."""


def _shoots(model: Model) -> bool:
    return any(item.readied and item.weapon.strike.shooting for item in model.items)


def _melee_only(model: Model) -> bool:
    return not _shoots(model)


def _casts(model: Model) -> bool:
    return bool(model.profile.rituals or any(item.weapon.rituals for item in model.items))


def _has_spares(model: Model) -> bool:
    return len(model.items) + sum(bool(each.gear.hands) for each in model.gear) > 1


class OrderControl(NamedTuple):
    """How one kind of order is given: its key, its variants and its place among the buttons."""

    key: int | None = None
    variants: Callable[[OrderPlanner, Offer], list[OrderVariant]] = order_variants.each_choice
    """The button works if there are any."""
    always_lists: bool = False
    """Its menu opens even for a single variant."""
    primary: bool = False
    """When the rules allow it, it is most likely what the player came for."""
    urgent: bool = False
    """Seldom possible, so it comes to the front when it is."""
    suits: Callable[[Model], bool] = bool
    """Whether it may have a place in front."""
    extra: bool = False
    """The front grows to make room for it."""


_GOAL_CONTROL = OrderControl(primary=True, urgent=True, suits=lambda model: False)

CONTROLS: dict[type[Order], OrderControl] = {
    commands.Attack: OrderControl(pygame.K_a, target_variants, always_lists=True, primary=True),
    commands.CastRitual: OrderControl(pygame.K_k, suits=_casts, extra=True),
    commands.UseGear: OrderControl(pygame.K_u, suits=lambda model: bool(model.gear), extra=True),
    commands.Charge: OrderControl(pygame.K_e, suits=_melee_only, extra=True),
    Move: OrderControl(pygame.K_j, suits=_shoots, extra=True),
    DeclareMove: OrderControl(pygame.K_n, suits=_shoots, extra=True),
    commands.CoverGround: OrderControl(pygame.K_c, suits=lambda model: False),
    commands.Harvest: OrderControl(pygame.K_h, first_choice, primary=True, urgent=True),
    commands.Drop: OrderControl(
        pygame.K_g, order_variants.drop_variants, always_lists=True, urgent=True
    ),
    commands.Reload: OrderControl(pygame.K_r, suits=_shoots, urgent=True),
    commands.Switch: OrderControl(pygame.K_s, suits=_has_spares),
    commands.Focus: OrderControl(pygame.K_f),
    commands.Defend: OrderControl(pygame.K_d),
    commands.Parry: OrderControl(pygame.K_p, suits=_melee_only),
    commands.SpotWeakness: OrderControl(pygame.K_o),
    Hide: OrderControl(pygame.K_i),
    commands.Recover: OrderControl(pygame.K_v, urgent=True),
    commands.Aid: OrderControl(pygame.K_y, urgent=True),
    commands.Scavenge: OrderControl(pygame.K_b, first_choice, urgent=True),
    commands.PerformRite: _GOAL_CONTROL._replace(key=pygame.K_h),
    commands.UseMarker: _GOAL_CONTROL._replace(key=pygame.K_h),
    commands.Rescue: _GOAL_CONTROL._replace(key=pygame.K_h),
    commands.PickUpMarker: _GOAL_CONTROL._replace(key=pygame.K_b),
    commands.ReadyMarker: _GOAL_CONTROL._replace(primary=False),
    commands.Retreat: OrderControl(pygame.K_x, always_lists=True, urgent=True),
    commands.Flee: OrderControl(pygame.K_x, always_lists=True, urgent=True),
    commands.EndHunt: OrderControl(pygame.K_z, always_lists=True, urgent=True),
}
"""In the order in which they are shown. A plain Move needs none: its entry is for M5."""


def control_for(offer: Offer) -> OrderControl:
    return CONTROLS.get(offer.order, OrderControl())


def _cover_ground_pays(table: Table, model: Model) -> bool:
    """Whether it may get a load home in the last Turn. Before that, Moves and Passes go further."""
    walk = min((each.walk_from(model.base) for each in depots(table, model)), default=0)
    inches = speed(table, model) * (1 if turn_of(table, model).moved else 2)
    return bool(model.load) and model.due >= table.scenario.last_tick and walk > inches


def _is_stalking(table: Table) -> bool:
    """Whether a wary herd is still Calm, and so worth hiding from."""
    return herds_are_wary(table) and any(each.herd and not each.is_alert for each in table.standing)


def arrange_offers(
    table: Table, model: Model, offered: Mapping[type[Order], Offer], reserved: int
) -> tuple[list[Offer], list[Offer]]:
    """Splits offers into the front ones, which keep their places, and those under More.

    So many places in front are `reserved` for standing orders.
    """
    kinds = dict.fromkeys((*CONTROLS, *offered))
    shown = [offered[kind] for kind in kinds if kind in offered and kind is not EndTurn]
    suited = [offer for offer in shown if control_for(offer).suits(model)]
    if model.role is Role.PACK_ANIMAL:  # It can never Attack or Harvest.
        suited = [offer for offer in suited if offer.order is Drop or not offer.refusal]
    size = _WIDEST_FRONT if any(control_for(o).extra for o in suited) else _FRONT
    front = suited[: size - reserved]
    back = [offer for offer in shown if offer not in front]
    pays: dict[type[Order], bool] = {
        commands.CoverGround: _cover_ground_pays(table, model),
        Hide: _is_stalking(table),
        Switch: any(each.readied and each.ammo == 0 for each in model.items),
    }
    legal = [(n, offer) for n, offer in enumerate(back) if not offer.refusal]
    urgent = [n for n, offer in legal if control_for(offer).urgent or pays.get(offer.order)]
    places = list(reversed(range(1, len(front))))
    idle = [n for n in places if front[n].refusal]
    spare = [n for n in places[:2] if not (front[n].refusal or control_for(front[n]).urgent)]
    for place, other in zip(idle + spare, urgent, strict=False):
        front[place], back[other] = back[other], front[place]
    return front, back


def _explained(label: str, callback: Callback | None, key: int | None, words: str) -> MenuButton:
    preview = order_preview.OrderPreview(label)
    preview.say(words)
    return MenuButton(label, callback, key, preview=preview)


def _without_keys(button: MenuButton, taken: set[int | None]) -> MenuButton:
    return button._replace(key=None) if button.key in taken else button


class OrderButtons:
    """The buttons and submenus for the orders open to one Model."""

    def __init__(
        self,
        director: Director,
        planner: OrderPlanner,
        aim: Callable[[Offer | Power], None],
        group: Callback | None,
    ) -> None:
        """`aim` is called for any order that is aimed on the table.

        `group` picks everybody for one order, if there is anybody to go with the Model.
        """
        self.director, self.planner, self._aim = director, planner, aim
        self.table, self.model = planner.table, planner.model
        offered = offers(self.table, self.model)
        self.offers = {each.order: each for each in offered if each.target is not TargetKind.PATH}
        """A plain Move has no button: a click on the table gives it."""
        self._powers = powers_of(self.table, self.model)
        is_animal = self.model.role is Role.PACK_ANIMAL
        standing = self._pack_animal_buttons() if is_animal else self._standing_buttons(group)
        in_front = is_animal or any(each.is_animal for each in self.table.standing)
        arranged = arrange_offers(self.table, self.model, self.offers, len(standing) * in_front)
        front, back = ([self._button(o)._replace(rule=o.rule) for o in each] for each in arranged)
        taken = {each.key for each in standing}
        front, back = ([_without_keys(b, taken) for b in each] for each in (front, back))
        back.sort(key=lambda each: each.callback is None)
        if is_animal:
            front = standing + front
        else:
            front, back = (front + standing, back) if in_front else (front, standing + back)
        more = MenuButton("More…", partial(self._open_submenu, back, keyed=True), pygame.K_m)
        self._keyed = [*front, *back]
        self._front = self.menu = ButtonMenu([*front, more, self._end_turn_button()], keyed=True)
        """A submenu is shown in place of the Actions while there is a further choice to make."""

    @property
    def submenu_open(self) -> bool:
        return self.menu is not self._front

    def commit(self, planned: PlannedOrder) -> None:
        """Asks first if an Attack can be made in ways that differ, or if a refusal has a cure."""
        if len(ways := order_variants.attack_variants(self.planner, planned)) > 1:
            self._list_variants(ways, self._give)
        elif not planned.orders and planned.refusal and planned.refusal.cure:
            self._offer_remedies([planned.refusal.cure])
        else:
            self._give(planned)

    def close_menu(self) -> bool:
        had, self.menu = self.submenu_open, self._front
        return had

    def draw(self, ui: UiContext, room: Rect) -> Rect:
        """Returns the room that is left below."""
        for button in self._keyed:
            if button.key and (button.callback or button.why_not):
                refuse = partial(self.director.notify, button.why_not)
                ui.hotkey(button.key, button.callback or refuse)
        return self.menu.draw(ui, room)

    def _give(self, planned: PlannedOrder) -> None:
        self.close_menu()
        if planned.errand:
            self.planner.errands = (planned.errand,)
            self.director.notify(f"{self.model.name} will do that on the way. Click where to go.")
        else:
            self.director.submit_planned(planned)

    def _open_submenu(self, lines: Sequence[MenuButton], keyed: bool = False) -> None:
        self.menu = ButtonMenu(lines, [back_button(self.close_menu)], keyed)

    def _list_variants(
        self, lines: Sequence[OrderVariant], choose: Callable[[PlannedOrder], None]
    ) -> None:
        self._open_submenu([each.button(self.table, choose) for each in lines])

    def _offer_remedies(self, cures: Iterable[Order]) -> None:
        """Lists orders that lift a refusal. A Switch says so, or it would seem to use the item."""
        lines = []
        for cure in cures:
            variant = order_variants.variant_of(self.table, cure)
            verb = "Switch: " * isinstance(cure, Switch)
            lines.append(variant._replace(note=verb + variant.note))
        self._list_variants(lines, self._give)

    def _target(self, what: Offer | Power) -> None:
        self.close_menu()
        self._aim(what)

    def _button(self, offer: Offer) -> MenuButton:
        control, refusal = control_for(offer), offer.refusal
        button = partial(MenuButton, offer.title, key=control.key, note=ticks(offer.ticks))
        preview = partial(order_preview.of_offer, self.table, self.model)
        if offer.target is TargetKind.POWER and (powers := self._power_buttons(offer)):
            return button(partial(self._open_submenu, powers), preview=preview(offer))
        if refusal and not control.variants(self.planner, offer):
            cure = partial(self._offer_remedies, [refusal.cure]) if refusal.cure else None
            return button(cure, note=refusal.brief, preview=preview(offer), why_not=refusal.reason)
        look = ButtonStyle.PRIMARY if control.primary and not refusal else ButtonStyle.PLAIN
        take = partial(self._target if offer.target in _AIMED else self._choose_offer, offer)
        return button(take, look=look, preview=preview(offer._replace(refusal=None)))

    def _power_buttons(self, offer: Offer) -> list[MenuButton]:
        """Returns a button for each piece of gear or Ritual, or none once the Action is spent."""
        if turn_of(self.table, self.model).acted:
            return []
        return [self._power_button(p) for p in self._powers if type(p.order) is offer.order]

    def _power_button(self, power: Power) -> MenuButton:
        preview = order_preview.of_power(self.table, power)
        if refusal := power.refusal:
            cures = list(switches_for(self.table, power))
            cure = partial(self._offer_remedies, cures) if cures else None
            return MenuButton(
                power.name, cure, note=refusal.brief, preview=preview, why_not=refusal.reason
            )
        note = percent(pass_chance(power.check))
        if isinstance(power.order, UseGear):
            note = f"{self.model.gear[power.order.slot].ammo} left · {note}"
        return MenuButton(power.name, partial(self._target, power), note=note, preview=preview)

    def _choose_offer(self, offer: Offer) -> None:
        control = control_for(offer)
        lines = control.variants(self.planner, offer)
        if len(lines) == 1 and not control.always_lists:
            self.commit(lines[0].planned)
        elif lines:
            self._list_variants(lines, self.commit)
        else:
            self.director.notify(f"{self.model.name} cannot {offer.title} from that waypoint.")

    def _standing_buttons(self, group: Callback | None) -> list[MenuButton]:
        order = standing_orders.wait_order(self.table, self.model)
        passing, rest = standing_orders.wait_step(self.table, self.model, order)
        wait = partial(self._give, PlannedOrder((passing,), standing=rest))
        news = "a Foe comes near, or a target or a carcass comes within reach."
        if order.purpose is Purpose.LIE_IN_WAIT:
            first = _explained("Lie in wait", wait, pygame.K_w, f"Stays Hidden until {news}")
        else:
            first = _explained("Wait", wait, pygame.K_w, f"Passes for this Round, unless {news}")
        words = (
            "Picks everybody who is free, to go or to strike together. "
            "If nobody is, it recalls those who have orders. Shift-click Friends to pick only some."
        )
        together = _explained("Together", group, None, words)
        if group:
            return [first, together._replace(note=f"{CONTROL_NAME}+A")]
        why_not = "There is nobody else to go with."
        return [first, together._replace(note="alone", why_not=why_not)]

    def _pack_animal_buttons(self) -> list[MenuButton]:
        def give(purpose: Purpose) -> Callback:
            order = standing_orders.order_to(purpose, self.table, self.model)
            return partial(self.director.assign, {self.model.id: order})

        follows = (
            "Keeps near the hunters, out of the herds’ notice, and asks nothing. "
            "It ferries its load to camp when it is full or a Foe is near."
        )
        can_bank = self.model.load and self.table.crews[self.model.side].camp
        ferry = give(Purpose.BANK) if can_bank else None
        to_camp = _explained("To camp", ferry, pygame.K_h, "Banks its load, then follows again.")
        follow = _explained("Follow us", give(Purpose.FOLLOW), pygame.K_f, follows)
        return [
            follow._replace(look=ButtonStyle.PRIMARY),
            to_camp
            if ferry
            else to_camp._replace(note="no load", why_not="It has nothing to bank."),
            _explained("Stay", give(Purpose.STAY), pygame.K_w, "Stays here until it is clicked."),
        ]

    def _end_turn_button(self) -> MenuButton:
        """Returns the End Turn button, which also banks or loads a load where it can."""
        offer, acted = self.offers[EndTurn], turn_of(self.table, self.model).acted
        order: Order = EndTurn(self.model.id)
        label, unload = "End Turn" if acted else "Pass", Drop(self.model.id, self.model.load, True)
        if self.model.load and (verb := order_variants.drop_verb(self.table, unload)) != "Drop":
            order, label = unload, f"{verb}, end"
        look = ButtonStyle.PRIMARY if acted or order is unload else ButtonStyle.PLAIN
        note = ticks(offer.ticks) if offer.ticks and order is not unload else ""
        end = partial(self._give, PlannedOrder((order,)))
        preview = order_preview.of_offer(self.table, self.model, offer)
        return MenuButton(label, end, pygame.K_SPACE, note, look, preview)
