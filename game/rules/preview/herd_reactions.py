"""Previews of how wary herds would react by the Tick's end, if nobody else acted (V2-V5)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Point
from game.model.events import BoltBegan, HerdAlerted, HerdAttacked, HerdLeft
from game.model.model_state import Model, Whereabouts
from game.model.stalking import Alarm
from game.model.table_state import Table
from game.model.terms import Condition
from game.rules.herds import CloseUp
from game.rules.preview.chance_tree import enumerate_outcomes
from game.rules.preview.moves import standing_at
from game.rules.queries.attack_plan import AttackPlan
from game.rules.queries.herds import COHESION_RANGE, herds_of
from game.rules.queries.sides import within
from game.rules.queries.stalking import (
    Bolt,
    alert_at_tick_end,
    alerts_by_move,
    alerts_by_noise,
    bolt_of,
    bolts_from,
    herds_are_wary,
    notices,
)
from game.timeslice import may_pause


class HerdReactions(NamedTuple):
    """What the herds would do about one Model."""

    noticed_by: dict[int, Alarm]
    """The herds, Calm or Alert, that notice it where it stands, and how."""
    alerts: list[HerdAlerted]
    """The Calm herds that it would make Alert."""
    bolts: list[Bolt]
    """The herds that would bolt from it."""
    other_bolts: Sequence[Bolt] = ()
    """The herds that would bolt from somebody else."""


def reactions_to_move(table: Table, model: Model, at: Point) -> HerdReactions:
    """How the herds would react to a Model that ended its move at a point, or stayed at it."""
    if not (model.is_crew and herds_are_wary(table)):
        return HerdReactions({}, [], [])
    table, model = standing_at(table, model, at)
    return _reactions(table, model, list(alerts_by_move(table, model)))


def reactions_to_attack(table: Table, plan: AttackPlan, kills: bool = False) -> HerdReactions:
    """How the herds would react to an Attack, made from wherever the plan's attacker stands."""
    attacker, target = plan.attacker, plan.target
    if not (attacker.is_crew and herds_are_wary(table)):
        return HerdReactions({}, [], [])
    moved = attacker.at != table.models[attacker.id].at
    table, attacker = standing_at(table, attacker, attacker.at)
    alerts = list(alerts_by_move(table, attacker)) if moved else []
    if not plan.means.strike.silent:
        alerts += alerts_by_noise(table, attacker)
    if target.herd:
        table = HerdAttacked(target.herd, attacker.id).apply(table)
    if kills:
        table = table.with_model(target.id, whereabouts=Whereabouts.DEAD)
    shown = {each: by for each, by in attacker.conditions.items() if each is not Condition.HIDDEN}
    table = table.with_model(attacker.id, conditions=shown)  # N5
    attacker = table.models[attacker.id]
    return _reactions(table, attacker, [*alerts, *alerts_by_move(table, attacker)])


def likeliest_reactions(table: Table, plan: AttackPlan) -> HerdReactions:
    """The reactions to an Attack that kills if that is likely. A lone animal is taken to live."""
    has_mates = plan.target.herd is None or len(table.herd(plan.target.herd)) > 1
    return reactions_to_attack(table, plan, kills=has_mates and plan.kill_chance > 0.5)


def after_bolts(table: Table) -> tuple[Table, list[Bolt]]:
    """Returns the table once the herds have bolted at this Tick's end, and their bolts in order."""
    bolts = []
    for herd in herds_of(table) if herds_are_wary(table) and not table.clock.over else ():
        may_pause()
        if (threat := bolts_from(table, herd)) is None:
            continue
        table = _closed_up(table, herd)
        if bolt := bolt_of(table, herd, threat):
            bolts.append(bolt)
            table = _after(table, bolt)
    return table, bolts


def _reactions(table: Table, model: Model, alerts: list[HerdAlerted]) -> HerdReactions:
    herds = herds_of(table)
    noticed = {
        n: alarm for n, animals in herds.items() if (alarm := notices(table, animals, model))
    }
    first: dict[int, HerdAlerted] = {}
    for alert in alerts:
        first.setdefault(alert.herd, alert)
    _, bolts = after_bolts(table)
    own = [each for each in bolts if each.away_from.id == model.id]
    others = [each for each in bolts if each.away_from.id != model.id]
    return HerdReactions(noticed, [each for n, each in first.items() if n in herds], own, others)


def _closed_up(table: Table, herd: int) -> Table:
    """H12: the table once a herd's strays have rejoined it."""
    animals = table.herd(herd)
    if len(animals) < 2 or all(len(within(table, COHESION_RANGE, a, animals)) > 1 for a in animals):
        return table
    outcomes = enumerate_outcomes(table, *(CloseUp(each.id) for each in animals))
    return max(outcomes, key=lambda each: each.chance).table


def _after(table: Table, bolt: Bolt) -> Table:
    if alert := alert_at_tick_end(table, bolt.herd):
        table = alert.apply(table)
    table = BoltBegan(bolt.herd, bolt.away_from.id, bolt.course.heading).apply(table)
    ends = zip(table.herd(bolt.herd), bolt.ends, strict=True)
    table = replace(table, models=table.models | {a.id: replace(a, at=end) for a, end in ends})
    if bolt.leaves:
        edges = (table.ground.edge_gap(each.base) for each in table.herd(bolt.herd))
        table = HerdLeft(bolt.herd, min(edges, key=lambda each: each[1])[0]).apply(table)
    return table
