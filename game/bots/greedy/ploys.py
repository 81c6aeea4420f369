"""Before you strike, ask whether anything else would do more with the Ticks."""

from collections.abc import Iterable, Iterator
from math import ceil

from game.bots.greedy.danger import enemies, fight_ticks, fighters, threats
from game.bots.greedy.powers import power_ploys
from game.bots.greedy.reckoning import Ploy, bite, moves_for, swing_ticks
from game.bots.greedy.weapons import best_weapon, mainstay
from game.bots.greedy.worth import share_of_attacks, sting
from game.model.checks import Roll, Sway
from game.model.commands import Aid, Focus, Order, Parry, Recover, SpotWeakness
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Posture, Skill
from game.rules.actions.offers import check_for, choices, ticks_for
from game.rules.actions.procedure import objection
from game.rules.actions.turn_edges import PASS_TICKS
from game.rules.checks import pass_chance
from game.rules.sides import distance, within
from game.rules.stats import melee_reach, speed

_PRESSES_ON = 0.75
"""The chance that a Foe's tree has it strike, rather than back off or Hold."""
_LULL = 12
"""With no enemy within so many inches, nobody is being hurt, and Ticks are cheap."""
_CHEAP = 0.2


def best_ploy(table: Table, model: Model, quarry: Model, idle: bool = False) -> Order | None:
    """What beats plain blows by most, if anything does. One that is `idle` would only Pass."""
    if Posture.FOCUSED in model.postures and not idle:
        return None
    ploys = (
        *power_ploys(table, model, quarry),
        *_cures(table, model),
        *_focus(table, model, quarry),
        *_spot_weakness(table, model, quarry),
        *_parries(table, model),
    )
    lull = not any(within(_LULL, each, enemies(table, each)) for each in fighters(table, model))
    rate = _going_rate(table, model, quarry) * (_CHEAP if lull else 1)
    return _most_profitable(ploys, rate, idle * PASS_TICKS)


def best_power(table: Table, model: Model, quarry: Model) -> Order | None:
    """Of its gear and Rituals alone. A Hunt is too short for sparring."""
    return _most_profitable(power_ploys(table, model, quarry), _going_rate(table, model, quarry))


def _going_rate(table: Table, model: Model, quarry: Model) -> float:
    """The Wounds that a Tick is worth."""
    strike = mainstay(table, model).strike
    return bite(table, model, strike, quarry) / swing_ticks(strike)


def _most_profitable(
    ploys: Iterable[Ploy], going_rate: float, spare_ticks: int = 0
) -> Order | None:
    def profit(ploy: Ploy) -> float:
        return ploy.wounds - going_rate * (ploy.ticks - spare_ticks)

    best = max(ploys, key=profit, default=None)
    return best.order if best and profit(best) > 0 else None


def _ploy(table: Table, order: Order, wounds: float) -> Iterator[Ploy]:
    """An order that is worth so much if it comes off; nothing if it is not legal."""
    if wounds > 0 and not objection(table, order):
        check = check_for(table, order)
        yield Ploy(order, wounds * (pass_chance(check) if check else 1), ticks_for(table, order))


def _cures(table: Table, model: Model) -> Iterator[Ploy]:
    for order in (*choices(table, model, Recover), *choices(table, model, Aid)):
        assert isinstance(order, Recover | Aid)
        patient = table.models[order.friend] if isinstance(order, Aid) else model
        yield from _ploy(table, order, sting(patient, order.condition))


def _edge(table: Table, model: Model, target: Model) -> float:
    """What Advantage adds to a blow."""
    strike = best_weapon(table, model).strike
    return bite(table, model, strike, target, Roll.ADVANTAGE) - bite(table, model, strike, target)


def _is_exposed(target: Model) -> bool:
    return any(mark.sway is Sway.ADVANTAGE and not mark.against for mark in target.marks)


def _is_at_hand(table: Table, model: Model, target: Model) -> bool:
    """Its next Turn could bring a blow."""
    beyond = distance(model, target) - best_weapon(table, model).strike.rng
    return moves_for(beyond, speed(table, model)) <= 1


def _focus(table: Table, model: Model, quarry: Model) -> Iterator[Ploy]:
    slot = best_weapon(table, model).slot
    armed = slot is None or (model.items[slot].readied and model.items[slot].usable)
    wanted = Posture.FOCUSED not in model.postures and not _is_exposed(quarry)
    if armed and wanted and _is_at_hand(table, model, quarry):
        yield from _ploy(table, Focus(model.id), _edge(table, model, quarry))


def _spot_weakness(table: Table, model: Model, quarry: Model) -> Iterator[Ploy]:
    """It pays early in a Round, with many Friends at hand."""
    if _is_exposed(quarry):
        return
    order, now = SpotWeakness(model.id, quarry.id), table.clock.now
    lasts = min(table.round_end, now + fight_ticks(table, model, quarry))
    wounds = 0.0
    for each in fighters(table, model):
        if _is_at_hand(table, each, quarry):
            due = each.due + (ticks_for(table, order) if each.id == model.id else 0)
            blows = ceil((lasts + 1 - due) / swing_ticks(best_weapon(table, each).strike))
            wounds += max(blows, 0) * _edge(table, each, quarry)
    yield from _ploy(table, order, wounds)


def _parries(table: Table, model: Model) -> Iterator[Ploy]:
    """Against an enemy that will act first, and has few others to choose from."""
    for enemy in threats(table, model):
        order, reach = Parry(model.id, enemy.id), melee_reach(table, enemy)
        if enemy.due > model.due + ticks_for(table, order) or distance(model, enemy) > reach:
            continue
        crowd = sum(distance(each, enemy) <= reach for each in fighters(table, model))
        blows = max((each.blows for each in enemy.profile.strikes), default=1)
        picked = 1 - (1 - 1 / max(crowd, 1)) ** blows
        struck = picked * _PRESSES_ON * share_of_attacks(table, enemy, Skill.MELEE)
        wounds = bite(table, enemy, best_weapon(table, enemy).strike, model)
        if distance(model, enemy) <= melee_reach(table, model):
            wounds += bite(table, model, mainstay(table, model).strike, enemy, Roll.ADVANTAGE)
        yield from _ploy(table, order, struck * wounds)
