"""Checks before they are rolled: their modifiers, and the odds of Successes and Wounds (K1-K3)."""

from collections.abc import Iterable
from functools import cache
from math import comb

from msgspec.structs import replace

from game.model.checks import FACES, Check, Modifier, ModifierEffect, Roll
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.model.terms import Skill, Stat
from game.rules.engine.hooks import Hook, hooks_of
from game.rules.queries.stats import defence, pool, skill_level, stat


def skill_check(table: Table, model: Model, skill: Skill, dt: int | None = None) -> Check:
    return apply_modifiers(table, Check(model.id, skill, pool(table, model, skill), dt))


def apply_modifiers(table: Table, check: Check, known: Iterable[Modifier] = ()) -> Check:
    """Gathers a Check's modifiers, and settles its DT and its roll."""
    modifiers = list(known)
    for party in filter(None, (check.roller, check.target)):
        bearer = table.models[party]
        for hook in hooks_of(table, bearer, Hook.modifiers):
            modifiers += hook.modifiers(table, bearer, check)
    effects = [modifier.effect for modifier in modifiers]
    lead = effects.count(ModifierEffect.ADVANTAGE) - effects.count(ModifierEffect.DISADVANTAGE)
    roll = Roll.ADVANTAGE if lead > 0 else Roll.DISADVANTAGE if lead < 0 else Roll.NORMAL
    dt = min(check.dt, FACES) if check.dt and ModifierEffect.NO_DT not in effects else None
    return replace(check, dt=dt, roll=roll, modifiers=tuple(modifiers))


def success_odds(check: Check) -> tuple[float, ...]:
    """The chance of each number of Successes that count, from 0 up."""
    odds = _success_odds(check.pool, check.dt, check.roll)
    half = check.modifier_with(ModifierEffect.HALF_CHANCE)
    share = 0 if check.modifier_with(ModifierEffect.CANCEL) else 0.5 if half else 1
    return odds if share == 1 else (1 - share * (1 - odds[0]), *(share * p for p in odds[1:]))


def pass_chance(check: Check) -> float:
    return 1 - success_odds(check)[0]


def needed_face(difficulty: tuple[int, ...], dt: int | None, roll: Roll) -> int:
    kept = min(difficulty) if roll is Roll.ADVANTAGE else max(difficulty)
    return max(kept, dt or 1)


@cache
def _success_odds(dice: int, dt: int | None, roll: Roll) -> tuple[float, ...]:
    faces = range(1, FACES + 1)
    rolls = [(a,) if roll is Roll.NORMAL else (a, b) for a in faces for b in faces]
    scores = [(FACES + 1 - needed_face(faces_rolled, dt, roll)) / FACES for faces_rolled in rolls]
    return tuple(
        sum(comb(dice, n) * p**n * (1 - p) ** (dice - n) for p in scores) / len(rolls)
        for n in range(dice + 1)
    )


def wounds_dealt(strike: AttackProfile, successes: int) -> int:
    """C2: returns the Wounds of a roll: one for each Success, plus Power once."""
    return max(0, successes + strike.pow) if successes and strike.harms else 0


def modified_wounds(check: Check, wounds: int) -> int:
    """Returns the Wounds that a Check deals, once its modifiers have changed them."""
    if check.modifier_with(ModifierEffect.ONE_WOUND):
        return min(wounds, 1)
    if check.modifier_with(ModifierEffect.TRIPLE_WOUNDS):
        wounds *= 3
    return (wounds + 1) // 2 if check.modifier_with(ModifierEffect.HALF_WOUNDS) else wounds


def attack_pool(strike: AttackProfile, dice: int) -> int:
    """Returns the dice of an Attack by a Model that has so many of its own."""
    return max(0, dice + strike.dice) if strike.pool is None else strike.pool


def dice_and_dt(
    table: Table, attacker: Model, strike: AttackProfile, target: Model
) -> tuple[int, int]:
    """Returns an Attack's pool and DT, before any modifier (C1, C12)."""
    if strike.terror:
        dice, dt = stat(table, attacker, Stat.TER), skill_level(target, Skill.FORTITUDE)
    else:
        dice, dt = pool(table, attacker, strike.skill), defence(table, target, strike.skill)
    return attack_pool(strike, dice), dt


def wound_odds(check: Check, strike: AttackProfile) -> list[float]:
    """The exact chance of each number of Wounds from 0 up, not capped by the target's own."""
    chances = success_odds(check)
    dealt = [modified_wounds(check, wounds_dealt(strike, n)) for n in range(len(chances))]
    odds = [0.0] * (dealt[-1] + 1)
    for wounds, chance in zip(dealt, chances, strict=True):
        odds[wounds] += chance
    return odds


def estimate_wound_odds(
    table: Table, attacker: Model, strike: AttackProfile, target: Model, roll: Roll
) -> tuple[float, ...]:
    """Estimates `wound_odds` for an Attack not yet in range: `roll` stands for every modifier."""
    dice, dt = dice_and_dt(table, attacker, strike, target)
    return _unmodified_odds(strike, dice, min(dt, FACES), roll)


@cache
def _unmodified_odds(strike: AttackProfile, dice: int, dt: int, roll: Roll) -> tuple[float, ...]:
    return tuple(wound_odds(Check("", strike.skill, dice, dt, roll=roll), strike))
