"""Use Gear and Cast Ritual (A13, A14). Thrown gear is an Attack at a point (C5)."""

from collections.abc import Iterator
from typing import ClassVar, TypeVar

from msgspec.structs import replace

from game.model.checks import Check
from game.model.commands import CastRitual, Target, UseGear
from game.model.events import GearUsed, RitualBegun, RitualCast
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action
from game.rules.actions.procedure import ActionOver, pay_ticks
from game.rules.checks import attempt
from game.rules.combat.apply_effects import ApplyEffect
from game.rules.combat.attack_roll import RollAttack, make_noise
from game.rules.engine.hooks import Hook, declare_target, hooks_of
from game.rules.engine.procedure import Procedure, Refusal, TargetKind
from game.rules.engine.tasks import Play
from game.rules.queries.powers import (
    Power,
    affected_models,
    aim_objection,
    gear_of,
    is_harmful,
    legal_targets,
    rituals_of,
)

OrderT = TypeVar("OrderT", UseGear, CastRitual)


class _PowerProcedure(Procedure[OrderT]):
    target = TargetKind.POWER
    none: ClassVar[Refusal]

    def powers(self, table: Table, model: Model) -> Iterator[Power]:
        raise NotImplementedError

    def begin(self, play: Play, power: Power, order: OrderT) -> None:
        raise NotImplementedError

    def succeed(self, play: Play, power: Power, order: OrderT) -> None:
        pass

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        refusals = [power.refusal for power in self.powers(table, model)]
        return None if None in refusals else next(iter(refusals), self.none)

    def choices(self, table: Table, model: Model) -> Iterator[OrderT]:
        """Points cannot be listed."""
        for power in self.powers(table, model):
            for on in () if power.refusal else legal_targets(table, model, power.use):
                yield replace(power.order, on=on)  # type: ignore[misc]

    def objection(self, table: Table, model: Model, order: OrderT) -> str | None:
        power = self._power(table, model, order)
        if power is None:
            return f"{model.name} has no such thing."
        if power.refusal:
            return power.refusal.reason
        return aim_objection(table, model, power.use, order.on)

    def check_for(self, table: Table, model: Model, order: OrderT) -> Check | None:
        power = self._power(table, model, order)
        return power.check if power else None

    def carry_out(self, play: Play, model: Model, order: OrderT) -> None:
        power = self._power(play.table, model, order)
        assert power
        use, on = power.use, order.on
        pay_ticks(play, model.id, use.action, self.base_ticks)
        self.begin(play, power, order)
        affected = affected_models(play.table, model, use, on)
        self._declare(play, model, power, affected)
        purpose = f"{'throw' if power.check.is_attack else 'use'} {power.name}"
        successes = attempt(play, power.check, "cast" if isinstance(order, CastRitual) else purpose)
        ids = tuple(each.id for each in affected)
        if successes:
            self.succeed(play, power, order)
            play.do(*(RollAttack(model.id, each, use.strike) for each in ids if use.strike))
        else:
            for effect in power.backlash:
                play.do(ApplyEffect(effect, power.name, model.id, (model.id,)))
        for effect in use.on_pass if successes else use.on_fail:
            play.do(ApplyEffect(effect, power.name, model.id, ids, on.points, on.weapon, successes))
        if power.check.is_attack or use.strike or (affected and is_harmful(use)):
            make_noise(play, model)
        play.do(ActionOver(model.id, use.action))

    def _declare(self, play: Play, model: Model, power: Power, affected: list[Model]) -> None:
        if power.check.is_attack:
            for hook in hooks_of(play.table, model, Hook.on_attacking):
                play.do(*hook.on_attacking(play.table, model, power.check))
        for other in affected if is_harmful(power.use) else ():
            declare_target(play, other, model)

    def _power(self, table: Table, model: Model, order: OrderT) -> Power | None:
        bare = replace(order, on=Target())
        return next((power for power in self.powers(table, model) if power.order == bare), None)


class UseGearProcedure(_PowerProcedure[UseGear]):
    """Use Gear (A13)."""

    order = UseGear
    title = Action.USE_GEAR.label
    rule = "A13"
    summary = "Uses or throws Special Gear. That spends Ammo, pass or fail."
    base_ticks = 3
    none = Refusal("no gear", "It carries no Special Gear.")

    def powers(self, table: Table, model: Model) -> Iterator[Power]:
        return gear_of(table, model)

    def begin(self, play: Play, power: Power, order: UseGear) -> None:
        play.do(GearUsed(order.model, order.slot, order.on))


class CastRitualProcedure(_PowerProcedure[CastRitual]):
    """Cast Ritual (A14)."""

    order = CastRitual
    title = Action.CAST_RITUAL.label
    rule = "A14"
    summary = "Casts a Ritual. Each can succeed once in a Hunt."
    base_ticks = 4
    none = Refusal("no Rituals", "It knows no Ritual.")

    def powers(self, table: Table, model: Model) -> Iterator[Power]:
        return rituals_of(table, model)

    def begin(self, play: Play, power: Power, order: CastRitual) -> None:
        play.do(RitualBegun(order.model, order.ritual, power.name, order.on))

    def succeed(self, play: Play, power: Power, order: CastRitual) -> None:
        play.do(RitualCast(order.model, order.ritual, power.name, order.on))
