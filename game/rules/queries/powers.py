"""A Model's gear and Rituals: their Checks, refusals, targets and Areas (A13, A14)."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Circle, Point, at_least, at_most, overlapping
from game.model.checks import Check
from game.model.commands import CastRitual, Target, UseGear
from game.model.effects import Effect, Inflict, LeaveArea, OpenPortals, Resist, Terrify
from game.model.model_state import Model
from game.model.profiles import Aiming, GearUse, Ritual
from game.model.table_state import Table
from game.rules.engine.procedure import Refusal
from game.rules.queries.attack_plan import attack_check
from game.rules.queries.line_of_sight import (
    distance_to_point,
    sees,
    sees_point,
)
from game.rules.queries.odds import apply_modifiers
from game.rules.queries.offers import cannot_act
from game.rules.queries.sides import distance, hostile, within
from game.rules.queries.stats import pool

POINTS = {Aiming.POINT: 1, Aiming.TWO_POINTS: 2}
_AT_A_MODEL = (Aiming.FRIEND, Aiming.HOSTILE, Aiming.ANYONE)
_AT_A_WEAPON = (Aiming.WEAPON, Aiming.READIED_WEAPON)


def legal_targets(table: Table, user: Model, use: GearUse) -> Iterator[Target]:
    """Every legal target, but none for a use that is aimed at points."""
    if use.aiming in _AT_A_MODEL:
        for other in within(table, use.rng, user, table.standing):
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
        return within(table, use.rng, user, table.standing)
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
    if reason := _range_objection(use, distance_to_point(table, user, point)):
        return reason
    return None if sees_point(table, user, point) else "That is out of sight."


def _model_objection(table: Table, user: Model, use: GearUse, other: Model) -> str | None:
    if not other.on_table:
        return f"{other.name} is not on the table."
    if use.aiming is Aiming.HOSTILE and not hostile(user, other):
        return f"{other.name} is not Hostile."
    if use.aiming is Aiming.FRIEND and other.side != user.side:
        return f"{other.name} is no Friend."
    if other.id != user.id and not sees(table, user, other):
        return f"{other.name} is out of sight."
    return _range_objection(use, distance(table, user, other))


def _range_objection(use: GearUse, apart: float) -> str | None:
    if not at_most(apart, use.rng):
        return f"That is out of range: it reaches {use.rng:g}”."
    return None if at_least(apart, use.min_rng) else f"That is nearer than {use.min_rng:g}”."


def _portal_overlap(use: GearUse, points: tuple[Point, ...]) -> str | None:
    for effect in use.on_pass:
        if isinstance(effect, OpenPortals) and not at_least(dist(*points), effect.across):
            return "The two portals may not overlap."
    return None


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
        check = _use_check(table, model, gear.use)
        yield Power(UseGear(model.id, slot), gear.name, gear.use, check, refusal)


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
            _use_check(table, model, ritual.use, lore_bonus),
            _refusal(table, model, ritual.name, ritual.use, lack),
            (Terrify(),) if lore_bonus else (),
        )


def _use_check(table: Table, model: Model, use: GearUse, bonus: int = 0) -> Check:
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


def is_harmful(use: GearUse) -> bool:
    """Whether gear or a Ritual harms the Models that it is used on."""
    return use.aiming is Aiming.HOSTILE or any(isinstance(e, Resist | Inflict) for e in use.on_pass)


class AreaTemplate(NamedTuple):
    """The Area that gear or a Ritual leaves on each point that it is aimed at."""

    across: float
    harms: bool
    scatters: bool
    """Whether a failure scatters it, instead of leaving none."""

    def at(self, point: Point) -> Circle:
        return Circle(point, self.across / 2)


def area_template(use: GearUse) -> AreaTemplate | None:
    scatters = any(isinstance(each, LeaveArea) and each.scatters for each in use.on_fail)
    for each in use.on_pass:
        if isinstance(each, LeaveArea | OpenPortals):
            harms = isinstance(each, LeaveArea) and each.hazard is not None
            return AreaTemplate(each.across, harms, scatters)
    return None


def caught_in(table: Table, area: Circle) -> list[Model]:
    """T8: those who would enter an Area by its being placed on them."""
    return [model for model in table.standing if overlapping(model.base, area)]


def powers_of(table: Table, model: Model) -> list[Power]:
    return [*gear_of(table, model), *rituals_of(table, model)]


def aimed_at(power: Power, on: Target) -> UseGear | CastRitual:
    return replace(power.order, on=on)


def power_for(table: Table, order: UseGear | CastRitual) -> Power:
    """The gear or Ritual that a legal order uses."""
    powers = powers_of(table, table.models[order.model])
    return next(each for each in powers if aimed_at(each, order.on) == order)


def attack_of(table: Table, order: UseGear | CastRitual) -> Check | None:
    """The Attack that follows if a legal order's own Check is passed."""
    strike = power_for(table, order).use.strike
    if not strike or not order.on.model:
        return None
    return attack_check(table, table.models[order.model], table.models[order.on.model], strike)
