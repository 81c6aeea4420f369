"""What an effect is worth, in Wounds. It is judged from its data, so new gear needs no advice."""

from collections.abc import Iterable

from game.bots.greedy.danger import enemies, fight_ticks, harm_per_tick
from game.bots.greedy.reckoning import swing_ticks
from game.bots.greedy.weapons import best_weapon
from game.model.checks import Check, Sway
from game.model.effects import Bestow, Dread, Effect, Heal, Hurt, Inflict, Mark, Resist
from game.model.models import Model
from game.model.profiles import Strike
from game.model.table import Table
from game.model.terms import Condition, Skill
from game.rules.checks import pass_chance, skill_check, success_odds
from game.rules.dice import FACES
from game.rules.scenarios.rivals import starts_fight
from game.rules.stats import pool

_STING = {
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
_SWING = {Sway.ADVANTAGE: -0.25, Sway.DISADVANTAGE: 0.3}
"""The share of the Wounds from Attacks at a Model that a mark spares it."""
_TABOO = 100.0


def sting(model: Model, condition: Condition) -> float:
    return 0 if condition in model.profile.immune else _STING.get(condition, 0)


def fresh_sting(model: Model, condition: Condition) -> float:
    """Conditions do not stack."""
    return 0 if condition in model.conditions else sting(model, condition)


def crit_worth(target: Model, crits: Iterable[Condition], dice: int) -> float:
    """Of one Attack with these Abilities."""
    chance = 1 - (1 - 1 / FACES) ** dice
    return chance * max((fresh_sting(target, each) for each in crits), default=0)


def coat_worth(table: Table, user: Model, slot: int, crit: Condition, quarry: Model) -> float:
    """Over all the blows that the weapon has still to strike."""
    item = user.items[slot]
    strike = item.weapon.strike
    if slot != best_weapon(table, user).slot or crit in strike.crits + item.crits:
        return 0
    blows = fight_ticks(table, user, quarry) / swing_ticks(strike)
    blows = blows if item.ammo is None else min(blows, item.ammo)
    return blows * crit_worth(quarry, (crit,), pool(table, user, strike.skill))


def to_us(table: Table, user: Model, subject: Model, good: float) -> float:
    """What it is worth to the user that so much good befalls a Model. Start no fight by the way."""
    if subject.side == user.side:
        return good
    if good < 0 and starts_fight(table, user, subject):
        return -_TABOO
    return 0 if subject.is_animal else -good


def good_of(table: Table, effect: Effect, subject: Model, check: Check, ticks: float) -> float:
    """To the Model that it befalls, in a fight that has so many Ticks to run. Harm is negative."""
    match effect:
        case Inflict(condition):
            return -fresh_sting(subject, condition)
        case Resist(skill, dt, condition):
            failure = 1 - pass_chance(skill_check(table, subject, skill, dt))
            return -failure * fresh_sting(subject, condition)
        case Dread():
            return -fresh_sting(subject, Condition.TERRIFIED)
        case Hurt(die):
            return -(die + 1) / 2
        case Heal():
            return _healed(effect, subject, check)
        case Bestow(mark) if mark not in subject.marks:
            return _mark_good(table, mark, subject) * ticks + _immunity_good(table, mark, subject)
    return 0


def _healed(heal: Heal, subject: Model, check: Check) -> float:
    """Given that the Check is passed."""
    most = 0 if subject.doomed else min(heal.wounds, subject.lost)
    if heal.per_success:
        passed = pass_chance(check)
        mended = sum(chance * min(n, most) for n, chance in enumerate(success_odds(check)))
        return mended / passed if passed else 0
    if heal.rolled:
        return sum(min(face, most) for face in range(1, heal.wounds + 1)) / heal.wounds
    return most


def _mark_good(table: Table, mark: Mark, bearer: Model) -> float:
    """For each Tick. The blows of the other side are shared among the bearer's."""
    if not mark.sway or bearer.is_animal:
        return 0
    crews = [each for each in table.standing if each.is_crew]
    attackers = crews if bearer.is_foe else enemies(table, bearer)
    sharers = 1 if bearer.is_foe else sum(each.side == bearer.side for each in crews)
    harm = sum(
        harm_per_tick(table, each, bearer) * share_of_attacks(table, each, mark.against)
        for each in attackers
    )
    return _SWING.get(mark.sway, 0) * harm / sharers


def _immunity_good(table: Table, mark: Mark, bearer: Model) -> float:
    """Only against a Condition that some enemy can give it."""
    if not mark.immune or not bearer.is_crew:
        return 0
    strikes = (strike for each in enemies(table, bearer) for strike in _repertoire(table, each))
    feared = any(mark.immune in s.crits or Inflict(mark.immune) in s.on_hit for s in strikes)
    return feared * sting(bearer, mark.immune)


def _repertoire(table: Table, attacker: Model) -> list[Strike]:
    strikes = [each.strike for each in attacker.profile.gambits.values()]
    return strikes or list(attacker.profile.strikes) or [best_weapon(table, attacker).strike]


def share_of_attacks(table: Table, attacker: Model, skill: Skill | None) -> float:
    """Of its Attacks, that are of this kind."""
    strikes = _repertoire(table, attacker)
    return sum(skill in (None, each.skill) for each in strikes) / len(strikes)
