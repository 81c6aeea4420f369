"""A Model's numbers as they stand now."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role, Skill, Stat
from game.rules.hooks import Hook, borne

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


def of_the_model(ask: Callable[[Table, Model, *Rest], T]) -> Callable[[Table, Model, *Rest], T]:
    """Keeps the answers to a question that needs nothing from the table but its rules."""

    @wraps(ask)
    def recall(table: Table, model: Model, *rest: *Rest) -> T:
        key, known = (ask, table.scenario.rules, table.options, rest), model.known
        answer: T | None = known.get(key)
        if answer is None:
            answer = known[key] = ask(table, model, *rest)
        return answer

    return recall


def stat(table: Table, model: Model, which: Stat) -> int:
    value = _own_stat(table, model, which)
    if which is _DEF:
        for hook in borne(table, model, Hook.shelter):
            value += hook.shelter(table, model)
    return value if value > 0 else 0


@of_the_model
def _own_stat(table: Table, model: Model, which: Stat) -> int:
    value = model.profile.stats.get(which, 0)
    for hook in borne(table, model, Hook.stat_change):
        value += hook.stat_change(model, which)
    return value


@of_the_model
def speed(table: Table, model: Model) -> int:
    return stat(table, model, Stat.SPD)


def training(model: Model, skill: Skill) -> int:
    """K1: only a Cazador has Skills."""
    return model.profile.skills.get(skill, 0) if model.role is Role.CAZADOR else 0


def pool(table: Table, model: Model, skill: Skill) -> int:
    """K1: the dice that a Model rolls for a Skill."""
    if model.is_crew:
        return _trained_pool(table, model, skill)
    if skill in _ATTACKS:
        return stat(table, model, Stat.ATK)
    steels_itself = model.is_foe and skill is Skill.FORTITUDE
    return stat(table, model, Stat.TER if steels_itself else Stat.DEF)


@of_the_model
def _trained_pool(table: Table, model: Model, skill: Skill) -> int:
    dice = stat(table, model, ATTRIBUTE[skill]) + training(model, skill)
    return model.profile.ranked(dice) if skill in _ATTACKS else dice


def defence(table: Table, model: Model, skill: Skill) -> int:
    """C1: the DT of a Melee or a Shooting Attack on it. C4: only Readied items add Armour."""
    if _DEF in model.profile.stats:
        return stat(table, model, _DEF)
    return _guard(table, model, skill)


@of_the_model
def _guard(table: Table, model: Model, skill: Skill) -> int:
    return stat(table, model, ATTRIBUTE[skill]) + stat(table, model, Stat.ARMOUR) + model.shields


def menace(table: Table, model: Model) -> int:
    """Its ATK, where a DT names that. A crew Model has none, and uses its PROW."""
    return stat(table, model, Stat.PROW if model.is_crew else Stat.ATK)


@of_the_model
def melee_reach(table: Table, model: Model) -> float:
    """C9, C10."""
    return stat(table, model, Stat.RNG) + model.longest_blade
