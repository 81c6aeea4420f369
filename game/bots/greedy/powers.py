"""Special Gear and Rituals: what each would be worth now, on each thing that it could reach."""

from collections.abc import Callable, Iterator
from math import dist

from msgspec.structs import replace

from game.bots.greedy.danger import enemies, fight_ticks
from game.bots.greedy.reckoning import Ploy, bite
from game.bots.greedy.weapons import best_weapon
from game.bots.greedy.worth import coat_worth, crit_worth, good_of, to_us
from game.geometry import Circle, Point, ahead, bearing, overlapping
from game.model.commands import Order, Switch, Target
from game.model.effects import Coat, Effect, Heal, LeaveArea
from game.model.events import Switched
from game.model.models import Model
from game.model.profiles import Aiming, Use
from game.model.table import Table
from game.rules.actions.offers import choices, ticks_for
from game.rules.checks import pass_chance
from game.rules.gear.aiming import point_objection, subjects, targets
from game.rules.gear.using import Power, gear_of, rituals_of
from game.rules.sides import within

_WALKS_IN = 0.6
"""The chance that an enemy walks into a hazard that is laid in its way."""


def power_ploys(
    table: Table, model: Model, quarry: Model, wanted: Callable[[Power], bool] | None = None
) -> Iterator[Ploy]:
    """Something stowed is worth the same, but costs a Switch to it and a Switch back."""
    at_hand = _open_powers(table, model)
    for power in filter(wanted, at_hand):
        yield from _uses(table, model, power, quarry)
    known = [power.order for power in at_hand]
    for switch in _switches(table, model):
        then = Switched(model.id, switch.slots, switch.gear).apply(table)
        user, fumbling = then.models[model.id], 2 * ticks_for(table, switch)
        for power in filter(wanted, _open_powers(then, user)):
            if power.order not in known:
                known.append(power.order)
                uses = _uses(then, user, power, quarry)
                yield from (Ploy(switch, each.wounds, each.ticks + fumbling) for each in uses)


def mend(table: Table, model: Model) -> Order | None:
    """With nothing else to do, the healing that does most for its Ticks."""
    if not any(each.lost for each in table.standing if each.side == model.side):
        return None
    cures = (each for each in power_ploys(table, model, model, _heals) if each.wounds > 0)
    best = max(cures, key=lambda each: each.wounds / each.ticks, default=None)
    return best.order if best else None


def _heals(power: Power) -> bool:
    return any(isinstance(effect, Heal) for effect in power.use.on_pass)


def _open_powers(table: Table, model: Model) -> list[Power]:
    powers = (*gear_of(table, model), *rituals_of(table, model))
    return [power for power in powers if not power.refusal]


def _switches(table: Table, model: Model) -> list[Switch]:
    """If it has anything to get out. Those that keep its best weapon in hand come first."""
    gear = any(each.ammo and each.gear.hands and not each.readied for each in model.gear)
    if not gear and not any(each.weapon.pages and not each.readied for each in model.items):
        return []
    slot = best_weapon(table, model).slot
    sets = [each for each in choices(table, model, Switch) if isinstance(each, Switch)]
    return sorted(sets, key=lambda each: slot not in each.slots)


def _uses(table: Table, model: Model, power: Power, quarry: Model) -> Iterator[Ploy]:
    use, chance = power.use, pass_chance(power.check)
    ticks = ticks_for(table, power.order)
    backlash = sum(good_of(table, each, model, power.check, 0) for each in power.backlash)
    aims = _points(table, model, use) if use.aiming is Aiming.POINT else targets(table, model, use)
    for on in aims:
        passed = sum(_worth(table, model, power, each, on, quarry) for each in use.on_pass)
        failed = sum(_worth(table, model, power, each, on, quarry) for each in use.on_fail)
        if strike := use.strike:
            for each in subjects(table, model, use, on):
                harm = bite(table, model, strike, each)
                harm += crit_worth(each, strike.crits, strike.pool or 0)
                passed += to_us(table, model, each, -harm)
        wounds = chance * passed + (1 - chance) * (failed + backlash)
        yield Ploy(replace(power.order, on=on), wounds, ticks)


def _points(table: Table, model: Model, use: Use) -> Iterator[Target]:
    """On each enemy that is near, on its far side and its near side, and in its way."""
    for enemy in within(use.rng + 6, model, enemies(table, model)):
        heading = bearing(model.at, enemy.at)
        spots = [ahead(enemy.at, heading, enemy.radius * side) for side in (0, 1, -1)]
        if dist(model.at, enemy.at) > model.radius + use.rng:
            spots.append(ahead(model.at, heading, model.radius + use.rng))
        legal = (spot for spot in spots if not point_objection(table, model, use, spot))
        yield from (Target(points=(spot,)) for spot in legal)


def _worth(
    table: Table, model: Model, power: Power, effect: Effect, on: Target, quarry: Model
) -> float:
    if isinstance(effect, Coat):
        return 0 if on.weapon is None else coat_worth(table, model, on.weapon, effect.crit, quarry)
    if isinstance(effect, LeaveArea):
        return sum(_area_worth(table, model, power, effect, at, quarry) for at in on.points)
    ticks = fight_ticks(table, model, quarry)
    return sum(
        to_us(table, model, each, good_of(table, effect, each, power.check, ticks))
        for each in subjects(table, model, power.use, on)
    )


def _area_worth(
    table: Table, model: Model, power: Power, area: LeaveArea, at: Point, quarry: Model
) -> float:
    """For those whom it is laid on; or else for the quarry, if no hazard is in its way yet."""
    hazard, circle = area.hazard, Circle(at, area.across / 2)
    if hazard is None or area.scatters:
        return 0
    caught = [(each, 1.0) for each in table.standing if overlapping(each.base, circle)]
    if not caught and not any(each.hazard for each in table.areas):
        caught = [(quarry, _WALKS_IN)]
    return sum(
        chance * to_us(table, model, each, good_of(table, hazard, each, power.check, 0))
        for each, chance in caught
    )
