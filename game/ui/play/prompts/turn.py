"""The prompts of a Turn: which Model takes it, and which order it is given."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.geometry import Point
from game.host.order_runner import describe_order
from game.model.commands import Attack, MarkerOrder, Move, Rescue
from game.model.decisions import TakeTurn
from game.model.model_state import FOES, Model
from game.model.terms import Posture, Role
from game.render import theme
from game.render.last_value_cache import LastValueCache
from game.rules import Offer, TargetKind
from game.rules.queries.offers import cannot_move, turn_of
from game.rules.queries.powers import POINTS, Power
from game.rules.queries.sides import friends, hostile
from game.rules.queries.stats import speed
from game.ui.keyboard import CONTROL_NAME
from game.ui.panels import order_preview
from game.ui.play.director import Director
from game.ui.play.orders import order_variants
from game.ui.play.orders.click_to_order import OrderPlanner, PlannedOrder
from game.ui.play.orders.order_buttons import OrderButtons
from game.ui.play.overlays.path_and_targets import (
    TargetStatus,
    draw_ranges,
    draw_target_statuses,
    target_statuses,
)
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.charge import ChargePrompt
from game.ui.play.prompts.group import GroupPrompt
from game.ui.play.prompts.movement import PathPrompt
from game.ui.play.prompts.shoot_on_the_move import MovingShotPrompt
from game.ui.play.prompts.targeting import ActionTargetPrompt, PointTargetPrompt, PowerTargetPrompt
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import CachedOverlay, OverlayPainter
from game.ui.widgets.context import Callback, UiContext


class OrdersPrompt(PathPrompt):
    """The first step of a Turn: the order buttons, and the preview of a click on the table."""

    def __init__(
        self,
        director: Director,
        model: Model,
        due: int,
        aim: Callable[[Offer | Power], None],
        group: Callback | None,
    ) -> None:
        """`due` is how many Models could take the Turn. `aim` and `group` are the buttons'."""
        table = director.match.table
        inches = 0 if cannot_move(table, model) else speed(table, model)
        super().__init__(director, OrderPlanner(table, model, inches))
        self.due = due
        self.suggests_group = False
        """Whether the hint offers Together, as it does when others are waiting to be asked."""
        self.buttons = OrderButtons(director, self.planner, aim, group)
        self._status_cache: LastValueCache[list[TargetStatus]] = LastValueCache()
        self._ranges, self._status_overlay = CachedOverlay(capacity=2), CachedOverlay(capacity=2)
        self._room = Rect()
        """Where the preview was last drawn."""
        self.refresh()

    @property
    def hint(self) -> str:
        planned, model = self.planned, self.model
        if self.buttons.submenu_open:
            return "Choose from the list, or press Esc to go back."
        if planned.plan:
            return f"Click to {'move and ' * bool(planned.path)}attack {planned.plan.target.name}."
        if planned.orders and isinstance(planned.orders[-1], MarkerOrder | Rescue):
            return f"Click to {'move and ' * bool(planned.path)}act. {planned.label}."
        later = planned.standing or next((order for _, order in planned.assigned), None)
        if later and later.marker_at:
            return f"Click to set off. {model.name} acts on arriving, but stops for danger."
        if planned.is_climbing_action:
            return f"Click to climb. It is too far for {model.name}’s Move, so it takes the Action."
        if later:
            herd = " or a herd" * any(each.is_animal for each in self.table.standing)
            return f"Click to set off. {model.name} keeps going, but stops for danger{herd}."
        if self.planner.waypoints:
            return "Click to move. Shift-click adds a waypoint, and a right click takes one back."
        on_itself = self.pointer and self.pointer.model == model
        if self.planner.inches and on_itself and not planned.orders:
            return f"Hold {CONTROL_NAME} to move {model.name} only a little way."
        return self._default_hint

    @property
    def _default_hint(self) -> str:
        model, turn = self.model, turn_of(self.table, self.model)
        foes = self.table.members(FOES)
        if foes and not any(each.alive for each in foes) and not self.table.scenario.herds_in_play:
            return f"No Foe is left. To wait out the Round, press {CONTROL_NAME}+A and then W."
        if Posture.ON_THE_MOVE in model.postures:
            return f"Click a target to shoot. {model.name} keeps its Move for afterwards."
        if model.role is Role.PACK_ANIMAL:
            return f"Click to lead {model.name}, or press F to have it follow the hunters."
        if self.planner.inches and not model.is_character:
            return f"Click to move {model.name}, or press W to have it wait out the Round."
        if self.planner.inches and turn.moved:
            return "Click a target, or the ground for a second Move, which is the Turn’s Action."
        if self.planner.inches and turn.acted:
            return "Click to move, or press Space to end the Turn."
        if self.planner.inches and self.suggests_group:
            return f"Click to move, or click a target. {CONTROL_NAME}+A orders the crew together."
        if self.planner.inches:
            return "Click to move, or click a target. Shift-click adds a waypoint."
        if turn.acted:
            return "Press Space to end the Turn."
        return "Take an Action, or press Space to end the Turn."

    @property
    def panel_cache_key(self) -> object:
        from_menu = not self.pointer and self.planned
        return self, self.buttons.menu, from_menu, self.is_targeting, vars(self.preview)

    def hover(self, pointer: TablePointer | None) -> None:
        """Follows the pointer. While a submenu is open, only the submenu's own target counts."""
        on_target = pointer and pointer.model and pointer.model == self.planned.target
        super().hover(pointer if on_target or not self.buttons.submenu_open else None)

    def precompute(self, pointer: TablePointer, offscreen: OverlayPainter) -> None:
        super().precompute(pointer, offscreen)
        if (planned := self.plan_at(pointer)).target and self._room:
            self._forecast(planned).draw(offscreen.ui, self._room)

    def show(self, planned: PlannedOrder) -> None:
        super().show(planned)
        self.statuses = self._target_statuses(planned)
        self.preview = self._forecast(planned).add_warnings(self.warnings)

    def set_target(self, target: Model | None) -> bool:
        """Makes a move attack `target` too, where it can. Returns whether that is a change."""
        picked = target if target and hostile(self.model, target) else None
        if changed := picked != self.planner.picked_target:
            self.planner.picked_target = picked
            self.refresh()
        return changed

    def suggest_attack_spot(self, target: Model, at: Point) -> None:
        """Offers a spot from which to attack the target, should a click on it find no other."""
        if self.planner.suggest_attack_spot(target, at):
            self.refresh()

    def click(self, pointer: TablePointer, shift: bool) -> None:
        """Handles a click. One that showed no preview only closes the submenu."""
        if not self.buttons.close_menu() or self.pointer:
            super().click(pointer, shift)

    def commit(self, planned: PlannedOrder) -> None:
        self.buttons.commit(planned)

    def cancel(self) -> bool:
        return self.buttons.close_menu() or super().cancel()

    def draw_planned(self, painter: OverlayPainter, planned: PlannedOrder) -> None:
        statuses = self.statuses if planned is self.planned else self._target_statuses(planned)
        if statuses:
            self._ranges.draw(painter, draw_ranges, self.table, self.model, planned)
        super().draw_planned(painter, planned)
        self._status_overlay.draw(painter, draw_target_statuses, self.table, statuses, planned)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        below, menu = self.buttons.draw(ui, rect), self.buttons.menu
        lone = menu.lines[0] if len(menu.lines) == 1 else None
        shown = None if self.planned.plan and self.pointer else menu.hovered or lone
        planned = (shown and shown.planned) or PlannedOrder()
        if not self.pointer and planned != self.planned:
            self.show(planned)
        preview = shown.preview if shown and not (shown.planned and shown.planned.plan) else None
        self._room = below
        return (preview or self.preview).draw(ui, below)

    def _target_statuses(self, planned: PlannedOrder) -> list[TargetStatus]:
        may_attack = self.model.is_character or not self.buttons.offers[Attack].refusal
        if not may_attack or turn_of(self.table, self.model).acted:
            return []
        asked = self.table, self.model, planned, self.planner.picked_target
        return self._status_cache.get(asked, partial(target_statuses, *asked))

    def _forecast(self, planned: PlannedOrder) -> order_preview.OrderPreview:
        table, model = self.table, self.model
        if planned.plan and (preview := order_variants.preview_for(table, planned)):
            return preview
        if planned.target and planned.refusal:
            chases = bool(planned.orders)
            return order_preview.of_refusal(model, planned.target, planned.refusal, chases)
        if planned.orders and not isinstance(planned.orders[-1], Move):
            last = self.buttons.offers[type(planned.orders[-1])]
            return order_preview.of_offer(table, model, last._replace(refusal=None))
        preview = order_preview.of_turn(table, model, self.due)
        auto_answers = self.director.match.auto_answers
        if notice := self.director.notices.get(model.id):
            preview.say(f"Halted: {notice.why}.", theme.GOLD)
        for each in friends(table, model):
            if each.role is Role.PACK_ANIMAL and each.id in auto_answers.orders:
                words = f"{each.name} is {describe_order(table, each, auto_answers)}."
                preview.say(words, theme.INK_DIM)
        return preview


class TurnPrompt(Prompt):
    """Picks the Model that takes the Turn, and delegates all else to its `step`."""

    step: Prompt

    def __init__(self, director: Director, decision: TakeTurn) -> None:
        super().__init__(director)
        self.due = [self.table.models[each] for each in decision.models]
        self._halos = CachedOverlay()
        busy = director.match.auto_answers.orders
        self._choose(next((each for each in self.due if each.id not in busy), self.due[0]))
        if (notice := director.notices.get(self.model.id)) and not self.table.turn:
            halted = [each for each in notice.models if director.notices.get(each) == notice]
            self._set_group([each for each in self._companions() if each.id in halted])

    @property
    def hint(self) -> str:
        friend = self._picked_by(self.pointer)
        return f"Click to give {friend.name} the Turn." if friend else self.step.hint

    @property
    def is_targeting(self) -> bool:
        return self.step.is_targeting

    @property
    def panel_cache_key(self) -> object:
        return self.step.panel_cache_key

    def claims_click(self, friend: Model) -> bool:
        return self.step.claims_click(friend)

    def hover(self, pointer: TablePointer | None) -> None:
        self.pointer = pointer
        ignored = self._picked_by(pointer) or self._cursor_unmoved(pointer)
        self.step.hover(None if ignored else pointer)

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if shift and pointer.model and self.may_group(pointer.model):
            others = [each for each in self._group if each != pointer.model]
            self._set_group(others if pointer.model in self._group else [*others, pointer.model])
        elif friend := self._picked_by(pointer):
            self.pick(friend)
        elif self._cursor_unmoved(pointer) and self._orders.buttons.submenu_open:
            self.director.notify("Choose from the list by its keys.")
        elif self._cursor_unmoved(pointer):
            self.director.notify("Steer the cursor with the arrows, or press . for a target.")
        else:
            self.step.click(pointer, shift)

    def pick(self, model: Model) -> bool:
        if model in self.due:
            self._disband()
            self._choose(model)
        return model in self.due

    def may_group(self, friend: Model) -> bool:
        is_open = self.step is self._orders or isinstance(self.step, GroupPrompt)
        return is_open and friend in self._companions()

    def group_all(self) -> None:
        """Picks everybody who is free or, if that would add nobody, those who have orders too."""
        free = self._free_companions()
        adds = any(each not in self._group for each in free)
        if others := free if adds else self._companions():
            self._set_group(others)

    def cancel(self) -> bool:
        if self._group:
            self._disband()
            return True
        if self.step.cancel():
            return True
        aiming, self.step = self.step is not self._orders, self._orders
        return aiming

    def draw_under(self, painter: OverlayPainter) -> None:
        self.step.draw_under(painter)

    def draw_over(self, painter: OverlayPainter) -> None:
        friend = self._picked_by(self.pointer)
        others = self.due if self.step is self._orders else [self.model]
        picked = [self.model, *self._group]
        self._halos.draw(painter, _draw_due_halos, [*others, *self._group], picked, friend)
        self.step.draw_over(painter)

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        ui.hotkey(pygame.K_TAB, self._next_due)
        return self.step.draw_panel(ui, rect)

    def _choose(self, model: Model) -> None:
        self.subject = self.model = model
        group = self.group_all if self._companions() else None
        aim = self._start_targeting
        self._orders = OrdersPrompt(self.director, model, len(self.due), aim, group)
        waiting = [each for each in self._free_companions() if each in self.due]
        self._orders.suggests_group = len(waiting) > 1
        self._set_group([])

    def _companions(self) -> list[Model]:
        """The player's other Models that could join this one in a group."""
        seat, crew = self.director.seat, friends(self.table, self.model)
        if seat is None or self.model.role is Role.PACK_ANIMAL:
            return []
        return [each for each in crew if seat.owns(each) and each.role is not Role.PACK_ANIMAL]

    def _free_companions(self) -> list[Model]:
        """Those that have no standing order, or are only waiting out the Round."""
        orders = self.director.match.auto_answers.orders
        return [e for e in self._companions() if e.id not in orders or orders[e.id].until]

    def _set_group(self, others: list[Model]) -> None:
        self._group = others
        self.step = self._orders
        if others:
            self._orders.buttons.close_menu()
            models = [self.model, *others]
            everybody, planner = self._companions(), self._orders.planner
            recall = partial(self._set_group, everybody) if len(everybody) > len(others) else None
            self.step = GroupPrompt(self.director, planner, models, self._disband, recall)

    def _disband(self) -> None:
        """Goes back to one Model. The others are not grouped again when their Turns come."""
        for each in self._group:
            if notice := self.director.notices.get(each.id):
                self.director.notices[each.id] = notice._replace(models=(each.id,))
        self._set_group([])

    def _start_targeting(self, what: Offer | Power) -> None:
        args = self.director, self.model, self.cancel
        if isinstance(what, Power):
            prompt = PointTargetPrompt if what.use.aiming in POINTS else PowerTargetPrompt
            self.step = prompt(*args, what)
        elif what.target is TargetKind.PATH_TO_MODEL:
            self.step = ChargePrompt(*args, what)
        elif what.target is TargetKind.PATH_AND_SHOT:
            self.step = MovingShotPrompt(*args, what)
        else:
            self.step = ActionTargetPrompt(*args, what)

    def _next_due(self) -> None:
        self.pick(self.due[(self.due.index(self.model) + 1) % len(self.due)])

    def _cursor_unmoved(self, pointer: TablePointer | None) -> bool:
        """Whether the pointer is the keyboard cursor, and has not left the Model."""
        at_home = pointer is not None and pointer.at == self.model.at and pointer.model is not None
        return self.keyboard_driven and at_home and self.step is self._orders

    def _picked_by(self, pointer: TablePointer | None) -> Model | None:
        other = pointer.model if pointer else None
        if other and other in self.due and other != self.model and not self.claims_click(other):
            return other
        return None


def _draw_due_halos(
    painter: OverlayPainter, due: list[Model], picked: list[Model], pointed: Model | None
) -> None:
    for model in due:
        if model in picked:
            painter.halo(model.base, theme.GOLD, 3)
        else:
            painter.halo(model.base, theme.INK, 2.5 if model == pointed else 1.2, model != pointed)
    if pointed:
        painter.label(pointed.name, pointed.base, detail="Click to pick", key="ghost")
