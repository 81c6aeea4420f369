"""Use Gear and Cast Ritual (A13, A14). Thrown gear is an Attack at a point (C5)."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple, TypeVar

from msgspec.structs import replace

from game.model.checks import Check
from game.model.commands import CastRitual, Target, UseGear
from game.model.effects import Dread, Effect, Inflict, Resist
from game.model.events import GearUsed, RitualBegun, RitualCast
from game.model.models import Model
from game.model.profiles import Aiming, Ritual, Use
from game.model.table import Table
from game.model.terms import Action
from game.rules.actions.procedure import ActionOver, Procedure, Refusal, cannot_act, pay
from game.rules.checks import attempt, weigh
from game.rules.combat.blow import Blow
from game.rules.combat.effects import Affect
from game.rules.frames import Play
from game.rules.gear.aiming import POINTS, subjects, target_objection, targets
from game.rules.hooks import Hook, borne
from game.rules.stats import pool

OrderT = TypeVar("OrderT", UseGear, CastRitual)


class Power(NamedTuple):
    """One piece of gear or one Ritual, as it stands for its user."""

    order: UseGear | CastRitual
    """With no target yet."""
    name: str
    use: Use
    check: Check
    refusal: Refusal | None
    backlash: tuple[Effect, ...] = ()
    """What a failure does to the user."""


def gear_of(table: Table, model: Model) -> Iterator[Power]:
    for slot, (gear, ammo, readied) in enumerate((s.gear, s.ammo, s.readied) for s in model.gear):
        lack = None
        if not ammo:
            lack = Refusal("no Ammo", f"{model.name} has no {gear.name} left.")
        elif gear.hands and not readied:
            lack = Refusal("Switch first", f"The {gear.name} must be Readied first.")
        refusal = _refusal(table, model, gear.name, gear.use, lack)
        yield Power(
            UseGear(model.id, slot), gear.name, gear.use, _check(table, model, gear.use), refusal
        )


def rituals_of(table: Table, model: Model) -> Iterator[Power]:
    """Those that it knows, and those in a book that it carries. C4: only a Readied item helps."""
    known: dict[str, tuple[Ritual, str]] = {each.id: (each, "") for each in model.profile.rituals}
    for item in sorted(model.items, key=lambda item: not item.readied):
        for ritual in item.weapon.rituals if item.weapon.pages else ():
            known.setdefault(ritual.id, (ritual, "" if item.readied else item.weapon.name))
    held = [item.weapon for item in model.items if item.readied]
    for ritual, stowed_in in known.values():
        lack = None
        if ritual.id in model.cast:
            lack = Refusal("spent", f"{ritual.name} has succeeded once this Hunt.")
        elif stowed_in:
            lack = Refusal("Switch first", f"The {stowed_in} must be Readied first.")
        favour = sum(weapon.lore for weapon in held if ritual in weapon.rituals)
        yield Power(
            CastRitual(model.id, ritual.id),
            ritual.name,
            ritual.use,
            _check(table, model, ritual.use, favour),
            _refusal(table, model, ritual.name, ritual.use, lack),
            (Dread(),) if favour else (),
        )


def _check(table: Table, model: Model, use: Use, bonus: int = 0) -> Check:
    dice = pool(table, model, use.skill) + bonus
    return weigh(table, Check(model.id, use.skill, dice, use.dt, action=use.action))


def _refusal(
    table: Table, model: Model, name: str, use: Use, lack: Refusal | None
) -> Refusal | None:
    if refusal := cannot_act(table, model, use.action) or lack:
        return refusal
    if use.aiming in POINTS or any(True for _ in targets(table, model, use)):
        return None
    return Refusal("no target", f"{name} has no target in sight and range.")


class _Using(Procedure[OrderT]):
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
            for on in () if power.refusal else targets(table, model, power.use):
                yield replace(power.order, on=on)  # type: ignore[misc]

    def objection(self, table: Table, model: Model, order: OrderT) -> str | None:
        power = self._power(table, model, order)
        if power is None:
            return f"{model.name} has no such thing."
        if power.refusal:
            return power.refusal.reason
        return target_objection(table, model, power.use, order.on)

    def check_for(self, table: Table, model: Model, order: OrderT) -> Check | None:
        power = self._power(table, model, order)
        return power.check if power else None

    def carry_out(self, play: Play, model: Model, order: OrderT) -> None:
        power = self._power(play.table, model, order)
        assert power
        use, on = power.use, order.on
        pay(play, model.id, use.action, self.base_ticks)
        self.begin(play, power, order)
        affected = subjects(play.table, model, use, on)
        self._declare(play, model, power, affected)
        purpose = f"{'throw' if power.check.is_attack else 'use'} {power.name}"
        successes = attempt(play, power.check, "cast" if isinstance(order, CastRitual) else purpose)
        ids = tuple(each.id for each in affected)
        if successes:
            self.succeed(play, power, order)
            play.do(*(Blow(model.id, each, use.strike) for each in ids if use.strike))
        else:
            play.do(*(Affect(each, power.name, model.id, (model.id,)) for each in power.backlash))
        for effect in use.on_pass if successes else use.on_fail:
            play.do(Affect(effect, power.name, model.id, ids, on.points, on.weapon, successes))
        play.do(ActionOver(model.id, use.action))

    def _declare(self, play: Play, model: Model, power: Power, affected: list[Model]) -> None:
        if power.check.is_attack:
            for hook in borne(play.table, model, Hook.on_attacking):
                play.do(*hook.on_attacking(play.table, model, power.check))
        for other in affected if is_harmful(power.use) else ():
            for hook in borne(play.table, other, Hook.when_wronged):
                play.do(*hook.when_wronged(play.table, other, model))

    def _power(self, table: Table, model: Model, order: OrderT) -> Power | None:
        bare = replace(order, on=Target())
        return next((power for power in self.powers(table, model) if power.order == bare), None)


def is_harmful(use: Use) -> bool:
    """To the Models that it is used on."""
    return use.aiming is Aiming.HOSTILE or any(isinstance(e, Resist | Inflict) for e in use.on_pass)


class UsingGear(_Using[UseGear]):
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


class Casting(_Using[CastRitual]):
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
