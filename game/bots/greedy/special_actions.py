"""Values gear, Rituals and support Actions in Wounds, to compare them with a plain Attack.

An effect is judged from its data, so new gear needs no code here.
"""

from collections.abc import Callable, Iterable, Iterator
from math import ceil, dist
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.greedy.estimates import (
    best_ammo_free_weapon,
    best_weapon,
    expected_wounds,
    moves_for,
)
from game.bots.greedy.threats import enemies, fight_ticks, fighters, harm_per_tick, threats
from game.geometry import Circle, Point, ahead, bearing
from game.model import effects
from game.model.checks import FACES, Check, ModifierEffect, Roll
from game.model.commands import Aid, Focus, Order, Parry, Recover, SpotWeakness, Switch, Target
from game.model.events import Switched
from game.model.model_state import Model
from game.model.profiles import Aiming, AttackProfile, GearUse
from game.model.table_state import Table
from game.model.terms import Condition, Posture, Skill
from game.rules.queries import powers
from game.rules.queries.attack_plan import attack_ticks
from game.rules.queries.crews import starts_fight
from game.rules.queries.odds import pass_chance, skill_check, success_odds
from game.rules.queries.offers import PASS_TICKS, check_for, choices, objection, ticks_for
from game.rules.queries.powers import Power
from game.rules.queries.sides import distance, within
from game.rules.queries.stats import melee_reach, pool, speed

_CONDITION_COSTS = {
    Condition.BURNING: 4.0,
    Condition.KNOCKED_DOWN: 3.0,
    Condition.STUNNED: 3.0,
    Condition.TERRIFIED: 2.5,
    Condition.POISONED: 2.0,
    Condition.DEFENCELESS: 2.0,
    Condition.BLEEDING: 1.5,
    Condition.FREEZING: 1.0,
}
"""What each Condition costs before it is cleared, in Wounds and in lost Ticks."""
_MARK_SHARES = {ModifierEffect.ADVANTAGE: -0.25, ModifierEffect.DISADVANTAGE: 0.3}
"""The share of the Wounds from Attacks at a Model that a mark spares it."""
_FIGHT_PENALTY = 100.0


class ValuedOrder(NamedTuple):
    """An order that is no plain Attack, and the Wounds that it is likely to deal or spare."""

    order: Order
    wounds: float
    ticks: int


def condition_cost(model: Model, condition: Condition) -> float:
    return 0 if condition in model.profile.immune else _CONDITION_COSTS.get(condition, 0)


def new_condition_cost(model: Model, condition: Condition) -> float:
    """Returns the cost of gaining a Condition: none if the Model has it already."""
    return 0 if condition in model.conditions else condition_cost(model, condition)


def crit_worth(target: Model, crits: Iterable[Condition], dice: int) -> float:
    """Returns the value of the Criticals of one Attack with these Abilities."""
    chance = 1 - (1 - 1 / FACES) ** dice
    return chance * max((new_condition_cost(target, each) for each in crits), default=0)


def coat_worth(table: Table, user: Model, slot: int, crit: Condition, quarry: Model) -> float:
    """Returns the value of coating a weapon, over all the Attacks that it has still to make."""
    item = user.items[slot]
    strike = item.weapon.strike
    if slot != best_weapon(table, user).slot or crit in strike.crits + item.crits:
        return 0
    blows = fight_ticks(table, user, quarry) / attack_ticks(strike)
    blows = blows if item.ammo is None else min(blows, item.ammo)
    return blows * crit_worth(quarry, (crit,), pool(table, user, strike.skill))


def value_to_user(table: Table, user: Model, subject: Model, good: float) -> float:
    """Returns what a benefit to a Model is worth to the user. Starting a fight is penalised."""
    if subject.side == user.side:
        return good
    if good < 0 and starts_fight(table, user, subject):
        return -_FIGHT_PENALTY
    return 0 if subject.is_animal else -good


def effect_value(
    table: Table, effect: effects.Effect, subject: Model, check: Check, ticks: float
) -> float:
    """Returns an effect's value to its subject, in a fight of so many Ticks. Harm is negative."""
    match effect:
        case effects.Inflict(condition):
            return -new_condition_cost(subject, condition)
        case effects.Resist(skill, dt, condition):
            failure = 1 - pass_chance(skill_check(table, subject, skill, dt))
            return -failure * new_condition_cost(subject, condition)
        case effects.Terrify():
            return -new_condition_cost(subject, Condition.TERRIFIED)
        case effects.Hurt(die):
            return -(die + 1) / 2
        case effects.Heal():
            return _healed(effect, subject, check)
        case effects.AddMark(mark) if mark not in subject.marks:
            return _mark_value(table, mark, subject) * ticks + _immunity_value(table, mark, subject)
    return 0


def _healed(heal: effects.Heal, subject: Model, check: Check) -> float:
    """Returns the Wounds healed on average, given that the Check is passed."""
    most = 0 if subject.doomed else min(heal.wounds, subject.lost)
    if heal.per_success:
        passed = pass_chance(check)
        mended = sum(chance * min(n, most) for n, chance in enumerate(success_odds(check)))
        return mended / passed if passed else 0
    if heal.rolled:
        return sum(min(face, most) for face in range(1, heal.wounds + 1)) / heal.wounds
    return most


def _mark_value(table: Table, mark: effects.Mark, bearer: Model) -> float:
    """Returns a mark's value per Tick. The other side's Attacks are shared among the bearer's."""
    if not mark.sway or bearer.is_animal:
        return 0
    crews = [each for each in table.standing if each.is_crew]
    attackers = crews if bearer.is_foe else enemies(table, bearer)
    sharers = 1 if bearer.is_foe else sum(each.side == bearer.side for each in crews)
    harm = sum(
        harm_per_tick(table, each, bearer) * share_of_attacks(table, each, mark.against)
        for each in attackers
    )
    return _MARK_SHARES.get(mark.sway, 0) * harm / sharers


def _immunity_value(table: Table, mark: effects.Mark, bearer: Model) -> float:
    """Returns an immunity's value, which is 0 unless some enemy can give that Condition."""
    if not mark.immune or not bearer.is_crew:
        return 0
    strikes = (strike for each in enemies(table, bearer) for strike in _all_strikes(table, each))
    feared = any(
        mark.immune in s.crits or effects.Inflict(mark.immune) in s.on_hit for s in strikes
    )
    return feared * condition_cost(bearer, mark.immune)


def _all_strikes(table: Table, attacker: Model) -> list[AttackProfile]:
    strikes = [each.strike for each in attacker.profile.gambits.values()]
    return strikes or list(attacker.profile.strikes) or [best_weapon(table, attacker).strike]


def share_of_attacks(table: Table, attacker: Model, skill: Skill | None) -> float:
    """Returns the share of a Model's Attacks that use this Skill."""
    strikes = _all_strikes(table, attacker)
    return sum(skill in (None, each.skill) for each in strikes) / len(strikes)


_WALKS_IN = 0.6
"""The chance that an enemy walks into a hazard that is laid in its way."""


def valued_powers(
    table: Table, model: Model, quarry: Model, wanted: Callable[[Power], bool] | None = None
) -> Iterator[ValuedOrder]:
    """Values each use of gear or a Ritual. A stowed one costs a Switch to it and a Switch back."""
    at_hand = _open_powers(table, model)
    for power in filter(wanted, at_hand):
        yield from _uses(table, model, power, quarry)
    known = [power.order for power in at_hand]
    for switch in _switches(table, model):
        then = Switched(model.id, switch.slots, switch.gear).apply(table)
        user, switch_ticks = then.models[model.id], 2 * ticks_for(table, switch)
        for power in filter(wanted, _open_powers(then, user)):
            if power.order not in known:
                known.append(power.order)
                for use in _uses(then, user, power, quarry):
                    yield ValuedOrder(switch, use.wounds, use.ticks + switch_ticks)


def best_healing(table: Table, model: Model) -> Order | None:
    """Returns the healing that does most for its Ticks, for a Model with nothing else to do."""
    if not any(each.lost for each in table.standing if each.side == model.side):
        return None
    cures = (each for each in valued_powers(table, model, model, _heals) if each.wounds > 0)
    best = max(cures, key=lambda each: each.wounds / each.ticks, default=None)
    return best.order if best else None


def _heals(power: Power) -> bool:
    return any(isinstance(effect, effects.Heal) for effect in power.use.on_pass)


def _open_powers(table: Table, model: Model) -> list[Power]:
    return [power for power in powers.powers_of(table, model) if not power.refusal]


def _switches(table: Table, model: Model) -> list[Switch]:
    """The Switches that get something out, first those that keep the best weapon in hand."""
    gear = any(each.ammo and each.gear.hands and not each.readied for each in model.gear)
    if not gear and not any(each.weapon.pages and not each.readied for each in model.items):
        return []
    slot = best_weapon(table, model).slot
    return sorted(choices(table, model, Switch), key=lambda each: slot not in each.slots)


def _uses(table: Table, model: Model, power: Power, quarry: Model) -> Iterator[ValuedOrder]:
    use, chance = power.use, pass_chance(power.check)
    ticks = ticks_for(table, power.order)
    backlash = sum(effect_value(table, each, model, power.check, 0) for each in power.backlash)
    at_point = use.aiming is Aiming.POINT
    aims = _points(table, model, use) if at_point else powers.legal_targets(table, model, use)
    for on in aims:
        passed = sum(_worth(table, model, power, each, on, quarry) for each in use.on_pass)
        failed = sum(_worth(table, model, power, each, on, quarry) for each in use.on_fail)
        if strike := use.strike:
            for each in powers.affected_models(table, model, use, on):
                harm = expected_wounds(table, model, strike, each)
                harm += crit_worth(each, strike.crits, strike.pool or 0)
                passed += value_to_user(table, model, each, -harm)
        wounds = chance * passed + (1 - chance) * (failed + backlash)
        yield ValuedOrder(replace(power.order, on=on), wounds, ticks)


def _points(table: Table, model: Model, use: GearUse) -> Iterator[Target]:
    """Yields aim points on each near enemy, on its far side and its near side, and in its way."""
    for enemy in within(table, use.rng + 6, model, enemies(table, model)):
        heading = bearing(model.at, enemy.at)
        spots = [ahead(enemy.at, heading, enemy.radius * side) for side in (0, 1, -1)]
        if dist(model.at, enemy.at) > model.radius + use.rng:
            spots.append(ahead(model.at, heading, model.radius + use.rng))
        legal = (spot for spot in spots if not powers.point_objection(table, model, use, spot))
        yield from (Target(points=(spot,)) for spot in legal)


def _worth(
    table: Table, model: Model, power: Power, effect: effects.Effect, on: Target, quarry: Model
) -> float:
    if isinstance(effect, effects.CoatWeapon):
        return 0 if on.weapon is None else coat_worth(table, model, on.weapon, effect.crit, quarry)
    if isinstance(effect, effects.LeaveArea):
        return sum(_area_worth(table, model, power, effect, at, quarry) for at in on.points)
    ticks = fight_ticks(table, model, quarry)
    return sum(
        value_to_user(table, model, each, effect_value(table, effect, each, power.check, ticks))
        for each in powers.affected_models(table, model, power.use, on)
    )


def _area_worth(
    table: Table, model: Model, power: Power, area: effects.LeaveArea, at: Point, quarry: Model
) -> float:
    """Values an Area by those it is laid on; or else by the quarry, if no hazard is in its way."""
    hazard, circle = area.hazard, Circle(at, area.across / 2)
    if hazard is None or area.scatters:
        return 0
    caught = [(each, 1.0) for each in powers.caught_in(table, circle)]
    if not caught and not any(each.hazard for each in table.areas):
        caught = [(quarry, _WALKS_IN)]
    return sum(
        chance
        * value_to_user(table, model, each, effect_value(table, hazard, each, power.check, 0))
        for each, chance in caught
    )


_ATTACK_CHANCE = 0.75
"""The chance that a Foe's tree has it strike, rather than back off or Hold."""
_QUIET_RANGE = 12
"""With no enemy within so many inches, nobody is being hurt, and Ticks are cheap."""
_QUIET_TICK_SHARE = 0.2


def best_special_action(
    table: Table, model: Model, quarry: Model, idle: bool = False
) -> Order | None:
    """The order that beats plain Attacks by most, if any. An `idle` Model would only Pass."""
    if Posture.FOCUSED in model.postures and not idle:
        return None
    options = (
        *valued_powers(table, model, quarry),
        *_cures(table, model),
        *_focus(table, model, quarry),
        *_spot_weakness(table, model, quarry),
        *_parries(table, model),
    )
    is_quiet = not any(
        within(table, _QUIET_RANGE, each, enemies(table, each)) for each in fighters(table, model)
    )
    rate = _wounds_per_tick(table, model, quarry) * (_QUIET_TICK_SHARE if is_quiet else 1)
    return _most_profitable(options, rate, idle * PASS_TICKS)


def best_power(table: Table, model: Model, quarry: Model) -> Order | None:
    """As `best_special_action`, of gear and Rituals alone: a Hunt is too short for the rest."""
    rate = _wounds_per_tick(table, model, quarry)
    return _most_profitable(valued_powers(table, model, quarry), rate)


def _wounds_per_tick(table: Table, model: Model, quarry: Model) -> float:
    """The Wounds that a Tick is worth."""
    strike = best_ammo_free_weapon(table, model).strike
    return expected_wounds(table, model, strike, quarry) / attack_ticks(strike)


def _most_profitable(
    options: Iterable[ValuedOrder], wounds_per_tick: float, spare_ticks: int = 0
) -> Order | None:
    def profit(option: ValuedOrder) -> float:
        return option.wounds - wounds_per_tick * (option.ticks - spare_ticks)

    best = max(options, key=profit, default=None)
    return best.order if best and profit(best) > 0 else None


def _valued(table: Table, order: Order, wounds: float) -> Iterator[ValuedOrder]:
    """An order that is worth so much if it comes off; nothing if it is not legal."""
    if wounds > 0 and not objection(table, order):
        check = check_for(table, order)
        chance = pass_chance(check) if check else 1
        yield ValuedOrder(order, wounds * chance, ticks_for(table, order))


def _cures(table: Table, model: Model) -> Iterator[ValuedOrder]:
    for recover in choices(table, model, Recover):
        yield from _valued(table, recover, condition_cost(model, recover.condition))
    for aid in choices(table, model, Aid):
        yield from _valued(table, aid, condition_cost(table.models[aid.friend], aid.condition))


def _advantage_gain(table: Table, model: Model, target: Model) -> float:
    """What Advantage adds to a blow."""
    strike = best_weapon(table, model).strike
    plain = expected_wounds(table, model, strike, target)
    return expected_wounds(table, model, strike, target, Roll.ADVANTAGE) - plain


def _is_exposed(target: Model) -> bool:
    return any(mark.sway is ModifierEffect.ADVANTAGE and not mark.against for mark in target.marks)


def _is_at_hand(table: Table, model: Model, target: Model) -> bool:
    """Whether a Model could attack the target in its next Turn."""
    beyond = distance(table, model, target) - best_weapon(table, model).strike.rng
    return moves_for(beyond, speed(table, model)) <= 1


def _focus(table: Table, model: Model, quarry: Model) -> Iterator[ValuedOrder]:
    slot = best_weapon(table, model).slot
    armed = slot is None or (model.items[slot].readied and model.items[slot].usable)
    wanted = Posture.FOCUSED not in model.postures and not _is_exposed(quarry)
    if armed and wanted and _is_at_hand(table, model, quarry):
        yield from _valued(table, Focus(model.id), _advantage_gain(table, model, quarry))


def _spot_weakness(table: Table, model: Model, quarry: Model) -> Iterator[ValuedOrder]:
    """Values Spot Weakness, which pays early in a Round with many Friends near."""
    if _is_exposed(quarry):
        return
    order, now = SpotWeakness(model.id, quarry.id), table.clock.now
    lasts = min(table.round_end, now + fight_ticks(table, model, quarry))
    wounds = 0.0
    for each in fighters(table, model):
        if _is_at_hand(table, each, quarry):
            due = each.due + (ticks_for(table, order) if each.id == model.id else 0)
            blows = ceil((lasts + 1 - due) / attack_ticks(best_weapon(table, each).strike))
            wounds += max(blows, 0) * _advantage_gain(table, each, quarry)
    yield from _valued(table, order, wounds)


def _parries(table: Table, model: Model) -> Iterator[ValuedOrder]:
    """Values a Parry against each enemy that will act first, and has few others to choose from."""
    for enemy in threats(table, model):
        order, reach = Parry(model.id, enemy.id), melee_reach(table, enemy)
        if enemy.due > model.due + ticks_for(table, order) or distance(table, model, enemy) > reach:
            continue
        crowd = sum(distance(table, each, enemy) <= reach for each in fighters(table, model))
        blows = max((each.blows for each in enemy.profile.strikes), default=1)
        picked = 1 - (1 - 1 / max(crowd, 1)) ** blows
        struck = picked * _ATTACK_CHANCE * share_of_attacks(table, enemy, Skill.MELEE)
        wounds = expected_wounds(table, enemy, best_weapon(table, enemy).strike, model)
        if distance(table, model, enemy) <= melee_reach(table, model):
            counter = best_ammo_free_weapon(table, model).strike
            wounds += expected_wounds(table, model, counter, enemy, Roll.ADVANTAGE)
        yield from _valued(table, order, struck * wounds)
