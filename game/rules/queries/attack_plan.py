"""Plans an Attack: whether it is legal and in range, its modifiers, and its odds (C1-C12)."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.geometry import Circle, Point, at_least, at_most, spans_within
from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Attack, Reload, Switch
from game.model.model_state import Item, Model
from game.model.profiles import AttackProfile, Sweep
from game.model.scene_questions import RangeLimits
from game.model.table_state import Table
from game.model.terms import Action, Condition, Posture, Role, Stat
from game.rules.engine.hooks import TableRule, table_rules
from game.rules.engine.procedure import Refusal
from game.rules.queries.line_of_sight import cover, sees, view
from game.rules.queries.odds import (
    apply_modifiers,
    dice_and_dt,
    pass_chance,
    wound_odds,
)
from game.rules.queries.offers import forbidden_refusal
from game.rules.queries.sides import distance, friends, hostile
from game.rules.queries.stats import melee_reach, stat

ATTACK_TICKS = 3
NO_AMMO = "no Ammo"


def reach(table: Table, attacker: Model, strike: AttackProfile) -> float:
    """An Attack's longest range: its own, plus the attacker's Reach (C9)."""
    return stat(table, attacker, Stat.RNG) + strike.rng


def in_range(table: Table, attacker: Model, target: Model, strike: AttackProfile) -> bool:
    if strike.sweep is Sweep.TRIANGLE:
        corners = [each.at for each in table.band(attacker) if each.on_table]
        fresh = triangle_key(attacker, target) not in table.clock.claimed
        return fresh and touches_triangle(corners, target.base)
    apart = distance(table, attacker, target)
    return at_least(apart, strike.min_rng) and at_most(apart, reach(table, attacker, strike))


def can_reach(table: Table, attacker: Model, target: Model, strike: AttackProfile) -> bool:
    return in_range(table, attacker, target, strike) and sees(table, attacker, target)


def triangle_key(attacker: Model, target: Model) -> str:
    """Returns the key by which one card of a band strikes each Hostile in its triangle once."""
    return f"figure/{attacker.band}/{len(attacker.action_cards)}/{target.id}"


def touches_triangle(corners: list[Point], base: Circle) -> bool:
    outline = (*corners, corners[0])
    x, y = base.centre
    sides = pairwise(outline)
    turns = [(bx - ax) * (y - ay) - (by - ay) * (x - ax) for (ax, ay), (bx, by) in sides]
    inside = all(turn > 0 for turn in turns) or all(turn < 0 for turn in turns)
    return inside or bool(spans_within(outline, 0, base))


def melee_neighbours(table: Table, model: Model) -> tuple[list[Model], list[Model]]:
    """Returns the Hostiles, and the Friends, who see a Model and have it in melee reach (C10)."""
    return _hostiles_in_reach(table, model), _in_melee_reach(table, model, friends(table, model))


def is_surrounded(table: Table, model: Model) -> bool:
    if model.role is Role.ADVERSARY:
        return False
    excess = len(_hostiles_in_reach(table, model)) - _extra_friends(table_rules(table))
    return excess > 0 and excess > len(_in_melee_reach(table, model, friends(table, model)))


@cache
def _extra_friends(rules: tuple[TableRule, ...]) -> int:
    return sum(rule.extra_friends for rule in rules)


def _hostiles_in_reach(table: Table, model: Model) -> list[Model]:
    others = [m for m in table.standing if not m.is_animal and hostile(model, m)]
    return _in_melee_reach(table, model, others)


def _in_melee_reach(table: Table, model: Model, among: list[Model]) -> list[Model]:
    near = (
        other
        for other in among
        if at_most(distance(table, other, model), melee_reach(table, other))
    )
    return [other for other in near if not other.inert and sees(table, other, model)]


class AttackMeans(Struct, frozen=True):
    """Something to attack with: a weapon, a Foe's attack, or bare hands."""

    strike: AttackProfile
    id: str | None = None
    slot: int | None = None
    """Its place among the attacker's items, if it is a weapon."""


UNARMED = AttackMeans(AttackProfile(name="Unarmed"), "unarmed")


class AttackPlan(NamedTuple):
    """A legal Attack, with its Check and its odds."""

    attacker: Model
    target: Model
    means: AttackMeans
    check: Check
    extra_ticks: int = 0

    @property
    def ticks(self) -> int:
        return attack_ticks(self.means.strike) + self.extra_ticks

    @property
    def hit_chance(self) -> float:
        return pass_chance(self.check)

    @property
    def wound_odds(self) -> list[float]:
        return wound_odds(self.check, self.means.strike)

    @property
    def kill_chance(self) -> float:
        return sum(self.wound_odds[self.target.wounds_left :])

    @property
    def mean_wounds(self) -> float:
        return sum(wounds * chance for wounds, chance in enumerate(self.wound_odds))


def best_plan(plans: Sequence[AttackPlan]) -> AttackPlan:
    """Returns the plan that deals most. Ties go to most Crit Abilities, then to longest range."""

    def merit(plan: AttackPlan) -> tuple[float, int, float]:
        strike = plan.means.strike
        return round(plan.mean_wounds * strike.blows, 9), len(strike.crits), strike.rng

    return max(plans, key=merit) if len(plans) > 1 else plans[0]


def readied_means(attacker: Model) -> list[AttackMeans]:
    """Returns a Model's Readied weapons, or a Foe's plain attacks (C9)."""
    if not attacker.is_crew:
        return [AttackMeans(strike) for strike in attacker.profile.strikes]
    held = enumerate(attacker.items)
    return [AttackMeans(_coated(item), item.weapon.id, slot) for slot, item in held if item.readied]


def usable_means(attacker: Model) -> list[AttackMeans]:
    """Returns those of `readied_means` that are loaded, or need no loading."""
    return [m for m in readied_means(attacker) if m.slot is None or attacker.items[m.slot].usable]


def melee_means(attacker: Model) -> list[AttackMeans]:
    """Returns a Model's Readied melee weapons, or else its bare hands (C8)."""
    return [each for each in readied_means(attacker) if not each.strike.shooting] or [UNARMED]


def weapon_ranges(
    table: Table, attacker: Model, among: Iterable[AttackMeans] | None = None
) -> list[RangeLimits]:
    """Returns the range of each of some weapons, by default the Readied ones."""
    strikes = (means.strike for means in (readied_means(attacker) if among is None else among))
    return [RangeLimits(reach(table, attacker, each), each.min_rng, each.name) for each in strikes]


def _coated(item: Item) -> AttackProfile:
    strike = item.weapon.strike
    return replace(strike, crits=strike.crits + item.crits) if item.crits else strike


def attack_ticks(strike: AttackProfile) -> int:
    return ATTACK_TICKS + strike.ticks


def quickest_attack(attacker: Model) -> int:
    """A3: the fewest Ticks for which a Model could Attack with what it has in hand."""
    return ATTACK_TICKS + min((means.strike.ticks for means in readied_means(attacker)), default=0)


def crit_abilities(attacker: Model, strike: AttackProfile) -> tuple[Condition, ...]:
    """K4: returns the Abilities that a Critical in this Attack could fire."""
    marked = (mark.crit for mark in attacker.marks if mark.crit)
    return tuple(dict.fromkeys((*strike.crits, *marked)))


def pack_animal_refusal(model: Model, action: Action = Action.ATTACK) -> Refusal | None:
    """Refuses a pack animal an Attack, or an Action that leads only to one."""
    if model.role is Role.PACK_ANIMAL:
        return Refusal("pack animal", f"{model.name} is a pack animal, and cannot {action.label}.")
    return None


def attack_check(
    table: Table,
    attacker: Model,
    target: Model,
    strike: AttackProfile,
    aimed: bool = False,
    extra: Sequence[Modifier] = (),
) -> Check:
    """Returns an Attack's Check (C1, C12). `extra` is the modifiers that the occasion adds."""
    dice, dt = dice_and_dt(table, attacker, strike, target)
    check = Check(attacker.id, strike.skill, dice, dt, target.id, aimed)
    situational = _situational_modifiers(table, attacker, target, strike)
    return apply_modifiers(table, check, (*extra, *situational))


def legal_means(
    table: Table, attacker: Model, target: Model, among: Sequence[AttackMeans] | None = None
) -> list[AttackMeans]:
    """C1, C6: returns each way in which the attacker can attack that target now."""
    means = readied_means(attacker) if among is None else among
    able = [each for each in means if _usable(table, attacker, target, each)]
    if not able and among is None and attacker.is_crew:  # C8
        able = [UNARMED] if _usable(table, attacker, target, UNARMED) else []
    if not able or _barred(table, attacker, target) or not sees(table, attacker, target):
        return []
    return able


def legal_plans(
    table: Table,
    attacker: Model,
    target: Model,
    among: Sequence[AttackMeans] | None = None,
    aimed: bool = False,
) -> list[AttackPlan]:
    """Returns a plan for each of the attacker's `legal_means`."""
    check = partial(attack_check, table, attacker, target, aimed=aimed)
    able = legal_means(table, attacker, target, among)
    return [AttackPlan(attacker, target, each, check(each.strike)) for each in able]


def plan_attack(
    table: Table, attacker: Model, target: Model, weapon: str | None = None, aimed: bool = False
) -> AttackPlan | Refusal:
    """The plan with that weapon, or with the one that deals most; or why there is none."""
    plans = legal_plans(table, attacker, target, aimed=aimed)
    plans = [plan for plan in plans if weapon in (None, plan.means.id)]
    if plans:
        return best_plan(plans)
    return _barred(table, attacker, target) or _explain(table, attacker, target, weapon)


def _situational_modifiers(
    table: Table, attacker: Model, target: Model, strike: AttackProfile
) -> Iterator[Modifier]:
    if strike.advantage:
        yield Modifier(ModifierEffect.ADVANTAGE, strike.name, "F6")
    if pieces := cover(table, attacker, target):
        yield Modifier(ModifierEffect.DISADVANTAGE, f"Cover ({pieces[0].name})", "T5")
    if is_surrounded(table, target):
        yield Modifier(ModifierEffect.ADVANTAGE, "Surrounded", "C10")


def _barred(table: Table, attacker: Model, target: Model) -> Refusal | None:
    if not target.on_table:
        return Refusal("is gone", f"{target.name} is not on the table.")
    if not hostile(attacker, target):
        return Refusal("not Hostile", f"{target.name} is not Hostile to {attacker.name}.")
    return pack_animal_refusal(attacker) or forbidden_refusal(table, attacker, Action.ATTACK)


def _usable(table: Table, attacker: Model, target: Model, means: AttackMeans) -> bool:
    usable = means.slot is None or attacker.items[means.slot].usable
    return usable and in_range(table, attacker, target, means.strike)


def _explain(table: Table, attacker: Model, target: Model, weapon: str | None) -> Refusal:
    """The most useful reason why an Attack that nothing bars cannot be made."""
    seen = view(table, attacker, target)
    if not seen.visible:
        names = " and ".join(dict.fromkeys(blocker.name for blocker in seen.blockers))
        return Refusal("out of sight", f"{target.name} is out of sight behind {names}.")
    for slot, item in sorted(enumerate(attacker.items), key=lambda held: not held[1].readied):
        name = item.weapon.name
        if weapon not in (None, item.weapon.id):
            continue
        if not in_range(table, attacker, target, item.weapon.strike):
            continue
        if item.readied and item.ammo == 0:
            return Refusal(NO_AMMO, f"The {name} has no Ammo left.")
        if item.readied:
            return Refusal("Reload first", f"The {name} is not loaded.", Reload(attacker.id, slot))
        if item.ammo != 0:
            return Refusal("Switch first", f"The {name} is stowed.", Switch(attacker.id, (slot,)))
        if weapon:
            return Refusal(NO_AMMO, f"The {name} has no Ammo left.")
    meant = [e for e in attacker.items if (e.weapon.id == weapon if weapon else e.readied)]
    if meant and all(each.ammo == 0 for each in meant):
        return Refusal(NO_AMMO, f"The {meant[0].weapon.name} has no Ammo left.")
    return _explain_range(table, attacker, target, weapon)


def _explain_range(table: Table, attacker: Model, target: Model, weapon: str | None) -> Refusal:
    """The refusal when the weapon, or every weapon, that it carries is out of range."""
    if weapon is None:
        held = readied_means(attacker)
        stocked = [m for m in held if m.slot is None or attacker.items[m.slot].ammo != 0]
        strikes = [each.strike for each in stocked or [UNARMED]]
    elif weapon == UNARMED.id and attacker.is_crew:
        if in_range(table, attacker, target, UNARMED.strike):  # C8
            reason = f"{attacker.name} fights Unarmed only if no Readied weapon can attack."
            return Refusal("is armed", reason)
        strikes = [UNARMED.strike]
    else:
        strikes = [item.weapon.strike for item in attacker.items if item.weapon.id == weapon]
    if not strikes:
        return Refusal("not carried", f"{attacker.name} has no such weapon.")
    return _out_of_range(table, attacker, target, max(strikes, key=lambda each: each.rng))


def _out_of_range(table: Table, attacker: Model, target: Model, strike: AttackProfile) -> Refusal:
    apart, limit = distance(table, attacker, target), reach(table, attacker, strike)
    if apart < strike.min_rng:
        brief, limit, bound = "too close", strike.min_rng, "needs at least"
    else:
        brief, bound = "out of range" if strike.shooting else "out of reach", "reaches"
    shown = f"{apart:.{2 if abs(apart - limit) >= 0.01 else 3}f}”"
    figures = f"{shown} away, and {strike.name} {bound} {limit:g}”"
    return Refusal(brief, f"{target.name} is {brief}: {figures}.")


def plan_of(table: Table, order: Attack) -> AttackPlan | Refusal:
    """The plan that an order would roll, whoever's Turn it is."""
    attacker, target = table.models[order.model], table.models.get(order.target)
    if target is None:
        return Refusal("no target", "There is no such Model.")
    if order.aimed and not can_aim(attacker, target):
        return Refusal("cannot aim", "Only a Focused Attack on an Adversary can shift its cards.")
    return plan_attack(table, attacker, target, order.weapon, order.aimed)


def can_aim(attacker: Model, target: Model) -> bool:
    return Posture.FOCUSED in attacker.postures and target.role is Role.ADVERSARY
