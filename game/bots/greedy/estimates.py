"""Rough estimates of time and damage, and the choice of a Model's best weapon.

They use straight-line distance and ignore Cover. Only the chosen job gets a real route and plan.
"""

from math import ceil

from game.geometry import TOLERANCE
from game.model.checks import Roll
from game.model.commands import Order, Reload, Switch
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.rules.queries.attack_plan import UNARMED, AttackMeans, attack_ticks
from game.rules.queries.odds import estimate_wound_odds, wounds_dealt
from game.rules.queries.offers import choices
from game.rules.queries.stats import cached_on_model, pool

_NEARLY_ALL = 0.75


def ticks_left(table: Table) -> int:
    """Returns the Ticks left in the game after this one."""
    return table.scenario.last_tick - table.clock.now


def moves_for(inches: float, pace: int) -> int:
    """Returns the Moves that a walk takes, and so its Ticks: a free Move and a Pass take one."""
    return ceil((inches - TOLERANCE) / (pace or 1)) if inches > TOLERANCE else 0


def expected_wounds(
    table: Table, attacker: Model, strike: AttackProfile, target: Model, roll: Roll = Roll.NORMAL
) -> float:
    """The Wounds that one Attack takes on average, not counting any beyond the target's last."""
    odds, most = estimate_wound_odds(table, attacker, strike, target, roll), target.wounds_left
    return sum(chance * min(wounds, most) for wounds, chance in enumerate(odds))


def best_weapon_wounds(table: Table, attacker: Model, target: Model) -> float:
    return expected_wounds(table, attacker, best_weapon(table, attacker).strike, target)


def is_likely_fatal(wounds: float, target: Model) -> bool:
    """Whether expected Wounds are likely to kill. They never quite come to all that are left."""
    return wounds >= _NEARLY_ALL * target.wounds_left


@cached_on_model
def best_weapon(table: Table, model: Model) -> AttackMeans:
    """Returns the best weapon that has Ammo. Between equals, the longer and the one in hand."""
    return _best_of(table, model, [n for n, item in enumerate(model.items) if item.ammo != 0])


def best_ammo_free_weapon(table: Table, model: Model) -> AttackMeans:
    """Returns the best weapon that needs no Ammo, which sets the value of a spare Tick."""
    return _best_of(table, model, [n for n, item in enumerate(model.items) if item.ammo is None])


def _best_of(table: Table, model: Model, slots: list[int]) -> AttackMeans:
    def merit(slot: int) -> tuple[float, float, bool]:
        item = model.items[slot]
        strike = item.weapon.strike
        usual = wounds_dealt(strike, (pool(table, model, strike.skill) + 1) // 2)
        return usual / (attack_ticks(strike) + item.weapon.reload_ticks), strike.rng, item.readied

    if not slots:
        return UNARMED
    slot = max(slots, key=merit) if len(slots) > 1 else slots[0]
    return AttackMeans(model.items[slot].weapon.strike, model.items[slot].weapon.id, slot)


def ready_weapon(table: Table, model: Model) -> Order | None:
    """Returns the Switch or Reload that a Model's best weapon needs, if it is legal now."""
    slot = best_weapon(table, model).slot
    if slot is None:
        return None
    if not model.items[slot].readied:
        return switch_to(table, model, slot)
    reload = Reload(model.id, slot)
    return reload if reload in choices(table, model, Reload) else None


def switch_to(table: Table, model: Model, slot: int) -> Switch | None:
    """Returns a legal Switch that Readies a weapon."""
    return next((each for each in choices(table, model, Switch) if slot in each.slots), None)
