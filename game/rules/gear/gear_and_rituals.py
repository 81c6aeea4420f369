"""Use Gear and Cast Ritual, and their targets (A13, A14). Thrown gear is an Attack at a
point (C5).
"""

from collections.abc import Iterator
from math import dist
from typing import ClassVar, NamedTuple, TypeVar

from msgspec.structs import replace

from game.geometry import TOLERANCE, Circle, Point, at_least, at_most, gap
from game.model.checks import Check
from game.model.commands import CastRitual, Target, UseGear
from game.model.effects import Effect, Inflict, OpenPortals, Resist, Terrify
from game.model.events import GearUsed, RitualBegun, RitualCast
from game.model.model_state import Model
from game.model.profiles import Aiming, GearUse, Ritual
from game.model.table import Table
from game.model.terms import Action
from game.rules.actions.procedure import ActionOver, cannot_act, pay_ticks
from game.rules.checks import apply_modifiers, attempt
from game.rules.combat.attack_roll import RollAttack
from game.rules.combat.effects import ApplyEffect
from game.rules.engine.hooks import Hook, hooks_of
from game.rules.engine.procedure import Procedure, Refusal
from game.rules.engine.tasks import Play
from game.rules.line_of_sight import sees
from game.rules.sides import distance, hostile, hostiles, within
from game.rules.stats import pool

POINTS = {Aiming.POINT: 1, Aiming.TWO_POINTS: 2}
_AT_A_MODEL = (Aiming.FRIEND, Aiming.HOSTILE, Aiming.ANYONE)
_AT_A_WEAPON = (Aiming.WEAPON, Aiming.READIED_WEAPON)


def legal_targets(table: Table, user: Model, use: GearUse) -> Iterator[Target]:
    """Every legal target, but none for a use that is aimed at points."""
    if use.aiming in _AT_A_MODEL:
        for other in within(use.rng, user, table.standing):
            if not _model_objection(table, user, use, other):
                yield Target(model=other.id)
    elif use.aiming in _AT_A_WEAPON:
        for slot, item in enumerate(user.items):
            if item.readied or use.aiming is Aiming.WEAPON:
                yield Target(weapon=slot)
    elif use.aiming not in POINTS:
        yield Target()


def affected_models(table: Table, user: Model, use: GearUse, on: Target) -> list[Model]:
    """Returns the Models that a use's effects fall on."""
    if use.aiming is Aiming.EVERYONE:
        return within(use.rng, user, table.standing)
    return [table.models[on.model]] if on.model else [] if on.points else [user]


def aim_objection(table: Table, user: Model, use: GearUse, on: Target) -> str | None:
    if wanted := POINTS.get(use.aiming):
        if on != Target(points=on.points) or len(on.points) != wanted:
            return f"Choose {'a point' if wanted == 1 else 'two points'} on the table."
        reasons = (point_objection(table, user, use, point) for point in on.points)
        return next(filter(None, reasons), None) or _portal_overlap(use, on.points)
    if on in legal_targets(table, user, use):
        return None
    other = table.models.get(on.model or "")
    reason = other and use.aiming in _AT_A_MODEL and _model_objection(table, user, use, other)
    return reason or "It cannot be used on that."


def point_objection(table: Table, user: Model, use: GearUse, point: Point) -> str | None:
    if not (0 <= point[0] <= table.terrain.width and 0 <= point[1] <= table.terrain.height):
        return "That is off the table."
    spot = Circle(point, 2 * TOLERANCE)
    if reason := _range_objection(use, gap(user.base, Circle(point, 0))):
        return reason
    screens = [each.base for each in hostiles(table, user) if gap(each.base, spot) > 0]
    return None if table.ground.sight(user.base, spot, screens).visible else "That is out of sight."


def _model_objection(table: Table, user: Model, use: GearUse, other: Model) -> str | None:
    if not other.on_table:
        return f"{other.name} is not on the table."
    if use.aiming is Aiming.HOSTILE and not hostile(user, other):
        return f"{other.name} is not Hostile."
    if use.aiming is Aiming.FRIEND and other.side != user.side:
        return f"{other.name} is no Friend."
    if other.id != user.id and not sees(table, user, other):
        return f"{other.name} is out of sight."
    return _range_objection(use, distance(user, other))


def _range_objection(use: GearUse, apart: float) -> str | None:
    if not at_most(apart, use.rng):
        return f"That is out of range: it reaches {use.rng:g}”."
    return None if at_least(apart, use.min_rng) else f"That is nearer than {use.min_rng:g}”."


def _portal_overlap(use: GearUse, points: tuple[Point, ...]) -> str | None:
    for effect in use.on_pass:
        if isinstance(effect, OpenPortals) and not at_least(dist(*points), effect.across):
            return "The two portals may not overlap."
    return None


OrderT = TypeVar("OrderT", UseGear, CastRitual)


class Power(NamedTuple):
    """One piece of gear or one Ritual, as it stands for its user."""

    order: UseGear | CastRitual
    """The order, with no target yet."""
    name: str
    use: GearUse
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
    """Yields the Rituals that a Model knows or carries in a book. C4: only a Readied item helps."""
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
        lore_bonus = sum(weapon.lore for weapon in held if ritual in weapon.rituals)
        yield Power(
            CastRitual(model.id, ritual.id),
            ritual.name,
            ritual.use,
            _check(table, model, ritual.use, lore_bonus),
            _refusal(table, model, ritual.name, ritual.use, lack),
            (Terrify(),) if lore_bonus else (),
        )


def _check(table: Table, model: Model, use: GearUse, bonus: int = 0) -> Check:
    dice = pool(table, model, use.skill) + bonus
    return apply_modifiers(table, Check(model.id, use.skill, dice, use.dt, action=use.action))


def _refusal(
    table: Table, model: Model, name: str, use: GearUse, lack: Refusal | None
) -> Refusal | None:
    if refusal := cannot_act(table, model, use.action) or lack:
        return refusal
    if use.aiming in POINTS or any(True for _ in legal_targets(table, model, use)):
        return None
    return Refusal("no target", f"{name} has no target in sight and range.")


class _PowerProcedure(Procedure[OrderT]):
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
            play.do(
                *(ApplyEffect(each, power.name, model.id, (model.id,)) for each in power.backlash)
            )
        for effect in use.on_pass if successes else use.on_fail:
            play.do(ApplyEffect(effect, power.name, model.id, ids, on.points, on.weapon, successes))
        play.do(ActionOver(model.id, use.action))

    def _declare(self, play: Play, model: Model, power: Power, affected: list[Model]) -> None:
        if power.check.is_attack:
            for hook in hooks_of(play.table, model, Hook.on_attacking):
                play.do(*hook.on_attacking(play.table, model, power.check))
        for other in affected if is_harmful(power.use) else ():
            for hook in hooks_of(play.table, other, Hook.when_targeted):
                play.do(*hook.when_targeted(play.table, other, model))

    def _power(self, table: Table, model: Model, order: OrderT) -> Power | None:
        bare = replace(order, on=Target())
        return next((power for power in self.powers(table, model) if power.order == bare), None)


def is_harmful(use: GearUse) -> bool:
    """Whether gear or a Ritual harms the Models that it is used on."""
    return use.aiming is Aiming.HOSTILE or any(isinstance(e, Resist | Inflict) for e in use.on_pass)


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
