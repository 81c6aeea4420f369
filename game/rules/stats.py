"""A Model's numbers as they stand now."""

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


def stat(table: Table, model: Model, which: Stat) -> int:
    value = model.profile.stats.get(which, 0)
    for hook in borne(table, model, Hook.stat_change):
        value += hook.stat_change(table, model, which)
    return value if value > 0 else 0


def speed(table: Table, model: Model) -> int:
    return stat(table, model, Stat.SPD)


def training(model: Model, skill: Skill) -> int:
    """K1: only a Cazador has Skills."""
    return model.profile.skills.get(skill, 0) if model.role is Role.CAZADOR else 0


def pool(table: Table, model: Model, skill: Skill) -> int:
    """K1: the dice that a Model rolls for a Skill."""
    attacks = skill in _ATTACKS
    if model.is_crew:
        dice = stat(table, model, ATTRIBUTE[skill]) + training(model, skill)
        return model.profile.ranked(dice) if attacks else dice
    if attacks:
        return stat(table, model, Stat.ATK)
    steels_itself = model.is_foe and skill is Skill.FORTITUDE
    return stat(table, model, Stat.TER if steels_itself else Stat.DEF)


def defence(table: Table, model: Model, skill: Skill) -> int:
    """C1: the DT of a Melee or a Shooting Attack on it. C4: only Readied items add Armour."""
    if Stat.DEF in model.profile.stats:
        return stat(table, model, Stat.DEF)
    return stat(table, model, ATTRIBUTE[skill]) + stat(table, model, Stat.ARMOUR) + model.shields


def menace(table: Table, model: Model) -> int:
    """Its ATK, where a DT names that. A crew Model has none, and uses its PROW."""
    return stat(table, model, Stat.PROW if model.is_crew else Stat.ATK)


def melee_reach(table: Table, model: Model) -> float:
    """C9, C10."""
    return stat(table, model, Stat.RNG) + model.longest_blade
