"""A Model's current stats, dice pools and DTs, with every modifier applied."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Role, Skill, Stat
from game.rules.engine.hooks import Hook, hooks_of

ATTRIBUTE = {
    Skill.ATHLETICS: Stat.PROW,
    Skill.MELEE: Stat.PROW,
    Skill.SHOOTING: Stat.SHRP,
    Skill.STEALTH: Stat.SHRP,
    Skill.HUNT: Stat.WIT,
    Skill.LORE: Stat.WIT,
    Skill.FORTITUDE: Stat.RES,
    Skill.LEADERSHIP: Stat.RES,
}

_ATTACKS = (Skill.MELEE, Skill.SHOOTING)
_DEF = Stat.DEF

T = TypeVar("T")
Rest = TypeVarTuple("Rest")


def cached_on_model(
    function: Callable[[Table, Model, *Rest], T],
) -> Callable[[Table, Model, *Rest], T]:
    """Caches, on the Model, a function that needs nothing from the table but its rules.

    `cachetools.cachedmethod` in its place makes whole games over a tenth slower.
    """

    @wraps(function)
    def cached(table: Table, model: Model, *rest: *Rest) -> T:
        key, cache = (function, table.scenario.hooks, table.options, rest), model.rule_cache
        answer: T | None = cache.get(key)
        if answer is None:
            answer = cache[key] = function(table, model, *rest)
        return answer

    return cached


def stat(table: Table, model: Model, which: Stat) -> int:
    value = _own_stat(table, model, which)
    if which is _DEF:
        for hook in hooks_of(table, model, Hook.shelter):
            value += hook.shelter(table, model)
    return value if value > 0 else 0


@cached_on_model
def _own_stat(table: Table, model: Model, which: Stat) -> int:
    value = model.profile.stats.get(which, 0)
    for hook in hooks_of(table, model, Hook.stat_change):
        value += hook.stat_change(model, which)
    return value


@cached_on_model
def speed(table: Table, model: Model) -> int:
    return stat(table, model, Stat.SPD)


def skill_level(model: Model, skill: Skill) -> int:
    """Returns a Model's level in a Skill. K1: only a Cazador has Skills."""
    return model.profile.skills.get(skill, 0) if model.role is Role.CAZADOR else 0


def pool(table: Table, model: Model, skill: Skill) -> int:
    """K1: the dice that a Model rolls for a Skill."""
    if model.is_crew:
        return _trained_pool(table, model, skill)
    if skill in _ATTACKS:
        return stat(table, model, Stat.ATK)
    uses_terror = model.is_foe and skill is Skill.FORTITUDE
    return stat(table, model, Stat.TER if uses_terror else Stat.DEF)


@cached_on_model
def _trained_pool(table: Table, model: Model, skill: Skill) -> int:
    dice = stat(table, model, ATTRIBUTE[skill]) + skill_level(model, skill)
    return model.profile.with_leader_bonus(dice) if skill in _ATTACKS else dice


def defence(table: Table, model: Model, skill: Skill) -> int:
    """C1: the DT of a Melee or Shooting Attack on a Model. C4: only Readied items add Armour."""
    if _DEF in model.profile.stats:
        return stat(table, model, _DEF)
    return _crew_defence(table, model, skill)


@cached_on_model
def _crew_defence(table: Table, model: Model, skill: Skill) -> int:
    armour = stat(table, model, Stat.ARMOUR) + model.item_armour
    return stat(table, model, ATTRIBUTE[skill]) + armour


def attack_dt(table: Table, model: Model) -> int:
    """Returns a Model's ATK, where a DT names that. A crew Model has none, and uses PROW."""
    return stat(table, model, Stat.PROW if model.is_crew else Stat.ATK)


@cached_on_model
def melee_reach(table: Table, model: Model) -> float:
    """Returns the range of a Model's longest melee Attack (C9, C10)."""
    return stat(table, model, Stat.RNG) + model.melee_reach_bonus
