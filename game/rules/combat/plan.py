"""Whether an Attack is legal, and what it rolls. Previews, bots and the dice all ask here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.model.checks import Check, Modifier, Sway
from game.model.commands import Reload, Switch
from game.model.models import Item, Model
from game.model.profiles import Strike
from game.model.table import Table
from game.model.terms import Action, Condition, Role, Skill, Stat
from game.rules.actions.procedure import Refusal, hindrance
from game.rules.checks import pass_chance, success_odds, weigh
from game.rules.combat.ranges import in_range, reach
from game.rules.combat.surrounded import is_surrounded
from game.rules.sides import distance, hostile
from game.rules.sight import cover, sees, view
from game.rules.stats import defence, pool, stat, training

ATTACK_TICKS = 3
NO_AMMO = "no Ammo"


class Means(Struct, frozen=True):
    """Something to attack with."""

    strike: Strike
    id: str | None = None
    slot: int | None = None
    """Its place among the attacker's items, if it is a weapon."""


UNARMED = Means(Strike(name="Unarmed"), "unarmed")


class Plan(NamedTuple):
    """A legal Attack."""

    attacker: Model
    target: Model
    means: Means
    check: Check
    extra_ticks: int = 0

    @property
    def ticks(self) -> int:
        return ATTACK_TICKS + self.means.strike.ticks + self.extra_ticks

    @property
    def hit_chance(self) -> float:
        return pass_chance(self.check)

    @property
    def wound_odds(self) -> list[float]:
        """The chance of each amount dealt from 0 up, not capped by the target's Wounds."""
        chances = success_odds(self.check)
        dealt = [
            tempered(self.check, wounds_dealt(self.means.strike, n)) for n in range(len(chances))
        ]
        odds = [0.0] * (dealt[-1] + 1)
        for wounds, chance in zip(dealt, chances, strict=True):
            odds[wounds] += chance
        return odds

    @property
    def kill_chance(self) -> float:
        return sum(self.wound_odds[self.target.wounds_left :])

    @property
    def mean_wounds(self) -> float:
        return sum(wounds * chance for wounds, chance in enumerate(self.wound_odds))


def best(plans: Sequence[Plan]) -> Plan:
    """The one that deals most. Ties go to most Crit Abilities, and then to the longest weapon."""

    def merit(plan: Plan) -> tuple[float, int, float]:
        return round(plan.mean_wounds, 9), len(plan.means.strike.crits), plan.means.strike.rng

    return max(plans, key=merit) if len(plans) > 1 else plans[0]


def wounds_dealt(strike: Strike, successes: int) -> int:
    """C2: one for each Success, plus Power once."""
    return max(0, successes + strike.pow) if successes and strike.harms else 0


def tempered(check: Check, wounds: int) -> int:
    """What the Check's modifiers leave of the Wounds that it deals."""
    if check.swayed_by(Sway.ONE_WOUND):
        return min(wounds, 1)
    return (wounds + 1) // 2 if check.swayed_by(Sway.HALF_WOUNDS) else wounds


def arsenal(attacker: Model) -> list[Means]:
    """Its Readied weapons, or a Foe's plain attacks (C9)."""
    if not attacker.is_crew:
        return [Means(strike) for strike in attacker.profile.strikes]
    held = enumerate(attacker.items)
    return [Means(_coated(item), item.weapon.id, slot) for slot, item in held if item.readied]


def _coated(item: Item) -> Strike:
    strike = item.weapon.strike
    return replace(strike, crits=strike.crits + item.crits) if item.crits else strike


def quickest_attack(attacker: Model) -> int:
    """A3: the fewest Ticks for which it could Attack with what it has in hand."""
    return ATTACK_TICKS + min((means.strike.ticks for means in arsenal(attacker)), default=0)


def crit_abilities(attacker: Model, strike: Strike) -> tuple[Condition, ...]:
    """K4: those that a Critical in this Attack could fire."""
    marked = (mark.crit for mark in attacker.marks if mark.crit)
    return tuple(dict.fromkeys((*strike.crits, *marked)))


def unarmable(model: Model, action: Action = Action.ATTACK) -> Refusal | None:
    """A pack animal cannot Attack, nor take an Action that leads only to one."""
    if model.role is Role.PACK_ANIMAL:
        return Refusal("pack animal", f"{model.name} is a pack animal, and cannot {action.label}.")
    return None


def attack_check(
    table: Table,
    attacker: Model,
    target: Model,
    strike: Strike,
    aimed: bool = False,
    edge: Sequence[Modifier] = (),
) -> Check:
    """C1, C12: the roll itself, as things stand. `edge` is what the occasion adds."""
    if strike.terror:
        dice, dt = stat(table, attacker, Stat.TER), training(target, Skill.FORTITUDE)
    else:
        dice, dt = pool(table, attacker, strike.skill), defence(table, target, strike.skill)
    dice = max(0, dice + strike.dice) if strike.pool is None else strike.pool
    check = Check(attacker.id, strike.skill, dice, dt, target.id, aimed)
    return weigh(table, check, (*edge, *_circumstances(table, attacker, target, strike)))


def legal_means(
    table: Table, attacker: Model, target: Model, among: Sequence[Means] | None = None
) -> list[Means]:
    """C1, C6: each way in which it can attack that target now."""
    means = arsenal(attacker) if among is None else among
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
    among: Sequence[Means] | None = None,
    aimed: bool = False,
) -> list[Plan]:
    """One for each of its `legal_means`."""
    return [
        Plan(attacker, target, each, attack_check(table, attacker, target, each.strike, aimed))
        for each in legal_means(table, attacker, target, among)
    ]


def plan_attack(
    table: Table, attacker: Model, target: Model, weapon: str | None = None, aimed: bool = False
) -> Plan | Refusal:
    """The plan with that weapon, or with the one that deals most; or why there is none."""
    plans = legal_plans(table, attacker, target, aimed=aimed)
    plans = [plan for plan in plans if weapon in (None, plan.means.id)]
    if plans:
        return best(plans)
    return _barred(table, attacker, target) or _explain(table, attacker, target, weapon)


def _circumstances(
    table: Table, attacker: Model, target: Model, strike: Strike
) -> Iterator[Modifier]:
    if strike.advantage:
        yield Modifier(Sway.ADVANTAGE, strike.name, "F6")
    if pieces := cover(table, attacker, target):
        yield Modifier(Sway.DISADVANTAGE, f"Cover ({pieces[0].name})", "T5")
    if is_surrounded(table, target):
        yield Modifier(Sway.ADVANTAGE, "Surrounded", "C10")


def _barred(table: Table, attacker: Model, target: Model) -> Refusal | None:
    if not target.on_table:
        return Refusal("is gone", f"{target.name} is not on the table.")
    if not hostile(attacker, target):
        return Refusal("not Hostile", f"{target.name} is not Hostile to {attacker.name}.")
    return unarmable(attacker) or hindrance(table, attacker, Action.ATTACK)


def _usable(table: Table, attacker: Model, target: Model, means: Means) -> bool:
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
    return _explain_range(table, attacker, target, weapon)


def _explain_range(table: Table, attacker: Model, target: Model, weapon: str | None) -> Refusal:
    """The refusal when the weapon, or every weapon, that it carries is out of range."""
    if weapon is None:
        strikes = [each.strike for each in arsenal(attacker) or [UNARMED]]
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


def _out_of_range(table: Table, attacker: Model, target: Model, strike: Strike) -> Refusal:
    apart, limit = distance(attacker, target), reach(table, attacker, strike)
    if apart < strike.min_rng:
        brief, limit, bound = "too close", strike.min_rng, "needs at least"
    else:
        brief, bound = "out of range" if strike.shooting else "out of reach", "reaches"
    shown = f"{apart:.{2 if abs(apart - limit) >= 0.01 else 3}f}”"
    figures = f"{shown} away, and {strike.name} {bound} {limit:g}”"
    return Refusal(brief, f"{target.name} is {brief}: {figures}.")
