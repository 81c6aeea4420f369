"""Carcasses: leaving them, Harvesting them and putting them down (H15, H16, H25)."""

from collections.abc import Iterator

from game.model.checks import Check
from game.model.commands import Drop, Harvest, Order
from game.model.events import Harvested, SilentKill, TicksPaid, TokensLeft
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Role
from game.rules.actions.procedure import ActionProcedure, characters_only, end_turn
from game.rules.checks import attempt
from game.rules.engine.hooks import Harm, TableRule
from game.rules.engine.procedure import Procedure, Refusal
from game.rules.engine.tasks import Consequence, Play
from game.rules.queries.carcasses import (
    HARVEST_TICKS,
    carcasses_at,
    drop,
    drop_all,
    harvest_check,
    room_for_carcasses,
    touches_token,
)


class HarvestProcedure(ActionProcedure[Harvest]):
    """Harvest (H15)."""

    order = Harvest
    action = Action.HARVEST
    rule = "H15"
    summary = "Picks up a carcass that it touches. There is no limit to its load."
    base_ticks = HARVEST_TICKS

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if refusal := characters_only(model, self.action):
            return refusal
        if not room_for_carcasses(table, model):
            return Refusal("fully laden", f"{model.name} can carry no more than {model.load}.")
        if not any(self.choices(table, model)):
            return Refusal("no carcass", f"{model.name} must touch a carcass.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[Harvest]:
        for token in table.carcasses:
            if touches_token(table, model, token):
                yield Harvest(model.id, token.id)

    def objection(self, table: Table, model: Model, order: Harvest) -> str | None:
        if order in self.choices(table, model):
            return None
        exists = any(token.id == order.token for token in table.carcasses)
        return "That carcass is out of reach." if exists else "There is no such carcass."

    def check(self, table: Table, model: Model) -> Check:
        return harvest_check(table, model)

    def perform(self, play: Play, model: Model, order: Harvest) -> None:
        if attempt(play, self.check(play.table, model), "harvest"):
            play.do(Harvested(model.id, order.token))


class DropProcedure(Procedure[Drop]):
    """Drop (H16)."""

    order = Drop
    title = "Drop"
    rule = "H16"
    summary = (
        "Puts carcasses down: banked within 1” of camp, loaded in contact with the pack animal. "
        "Free at the end of the Turn."
    )

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        return None if model.load else Refusal("no load", f"{model.name} carries no carcass.")

    def choices(self, table: Table, model: Model) -> Iterator[Drop]:
        for count in range(model.load, 0, -1):
            yield from (Drop(model.id, count, ends_turn=True), Drop(model.id, count))

    def ticks(self, table: Table, model: Model, order: Drop | None) -> int:
        return 1 if order and not order.ends_turn else 0

    def carry_out(self, play: Play, model: Model, order: Drop) -> None:
        if ticks := self.ticks(play.table, model, order):
            play.do(TicksPaid(model.id, ticks, model.due + ticks))
        play.do(drop(play.table, model, order.count))
        if order.ends_turn:
            end_turn(play, model.id)


class Carcasses(TableRule, name="carcasses"):
    """The table rule that leaves carcasses, and offers Harvest and Drop."""

    procedures = (HarvestProcedure(), DropProcedure())

    def permits_errand(self, table: Table, order: Order) -> bool:
        return isinstance(order, Drop) and not order.ends_turn

    def before_flight(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        """Drops the bearer's load (H17)."""
        return drop_all(table, bearer)

    def after_death(self, table: Table, bearer: Model, harm: Harm) -> Iterator[Consequence]:
        if bearer.load:
            yield from drop_all(table, bearer)
        elif bearer.is_animal:
            yield TokensLeft(carcasses_at(table, bearer, 1))
            if harm.silent and harm.by and (side := table.models[harm.by].side) in table.crews:
                yield SilentKill(side)
        elif bearer.role is Role.ADVERSARY and not any(m.alive for m in table.band(bearer)):
            carcasses = carcasses_at(table, bearer, table.scenario.adversary_carcasses)
            yield from [TokensLeft(carcasses)] if carcasses else []
