"""The planner's advice: what it would do, and why. It is data: the words are made elsewhere."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from game.bots.greedy.goal_jobs import goal_purpose
from game.bots.greedy.job_ranking import goal_job
from game.bots.greedy.stalking import StalkOrder
from game.bots.greedy.tells import tell_answer
from game.bots.planner.estimates import fights
from game.bots.planner.evaluation import Evaluator
from game.bots.planner.search import TurnPlan
from game.geometry import Circle, Point, gap
from game.model.commands import (
    Command,
    EndHunt,
    EndTurn,
    Flee,
    Harvest,
    Move,
    Order,
    Recover,
    Reload,
    Retreat,
    Scavenge,
    Switch,
)
from game.model.table_state import Table, Token
from game.model.terms import ModelId
from game.rules import HuntJob
from game.rules.preview.order_outcomes import attack_in
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import check_for
from game.rules.queries.sides import distance, hostiles, nearest


class Motive(Enum):
    """The reason for a piece of advice."""

    STRIKE = auto()
    """The Attack among its commands."""
    GATHER = auto()
    """The Harvest or Scavenge among them."""
    DELIVER = auto()
    """It puts a load away, or brings a load and the pack animal together."""
    STALK = auto()
    """It is better placed to attack `Advice.whom` next."""
    FETCH = auto()
    """It is better placed to pick up what lies at `Advice.where` next."""
    ESCORT = auto()
    """A pack animal goes where the loads will be."""
    FERRY = auto()
    """A pack animal takes its load to camp, to make room for more."""
    NIGHTFALL = auto()
    """It turns for camp, with just time to bank its load."""
    SHELTER = auto()
    """It lessens the harm that is coming to the crew."""
    TELL = auto()
    """It answers the face-up card of `Advice.whom` (V9)."""
    WAIT = auto()
    """Nothing that it tried does better than standing still."""
    FIRST_BLOW = auto()
    """It stands still while the Adversary spends a Turn in closing."""
    FINISH = auto()
    """It ends the game, or leaves it."""
    GOAL = auto()
    """It serves the scenario's goal, as `Advice.purpose` says."""
    GAME_NEAR = auto()
    """A choice of edge or camp, with `Advice.inches` to go to the nearest herds."""
    DOWNWIND = auto()
    """A choice of edge, from which the game is near and will not smell the crew."""
    PLAIN = auto()
    """What the last of its commands is for, as a Reload is for the next shot."""


class Advice(Struct, frozen=True, kw_only=True):
    """The commands that the planner would give, with their motive and odds."""

    commands: tuple[Command, ...]
    """The answer, and then those that would follow it in the same Turn."""
    motive: Motive
    searched: bool = True
    """If not, it is the `greedy` bot's rule of thumb."""
    gain: float | None = None
    """In a Hunt, the RU by which it is expected to beat ending the Turn now."""
    chance: float | None = None
    """The chance of passing the Check that it rolls."""
    kill_chance: float | None = None
    whom: ModelId | None = None
    where: Point | None = None
    inches: float | None = None
    purpose: str = ""
    stalk: StalkOrder | None = None
    """The part that it plays in the stalk of a wary herd."""


_OWN_REASONS: dict[type[Order], Motive] = {
    Harvest: Motive.GATHER,
    Scavenge: Motive.GATHER,
    Retreat: Motive.FINISH,
    Flee: Motive.FINISH,
    EndHunt: Motive.FINISH,
    Reload: Motive.PLAIN,
    Switch: Motive.PLAIN,
    Recover: Motive.PLAIN,
}


def explain_plan(evaluator: Evaluator, turn: TurnPlan, idle: TurnPlan) -> Advice:
    """Returns a Turn as advice. A Move's motive is the part of the evaluation that gains most."""
    last, actor, after = turn.orders[-1], evaluator.estimates.actor, turn.after.table
    has_gain = evaluator.estimates.hunting and not isinstance(last, EndHunt)
    gain = turn.ru - idle.ru if has_gain else None
    advice = explain_unsearched(turn.before.table, last)
    advice = replace(advice, commands=turn.orders, searched=True, gain=gain)
    if advice.motive is Motive.STRIKE or type(last) in _OWN_REASONS:
        return advice
    advice = replace(advice, whom=None)
    if actor.load and not after.models[actor.id].load:
        return replace(advice, motive=Motive.DELIVER)
    if isinstance(turn.orders[0], EndTurn):
        return advice
    gains = (ours - theirs for ours, theirs in zip(turn.evaluation, idle.evaluation, strict=True))
    _, spoils, work, hauling, safety = gains
    if safety > max(spoils + work, hauling):
        return replace(advice, motive=Motive.SHELTER)
    if not fights(actor):
        return replace(advice, motive=Motive.ESCORT)
    job = evaluator.next_jobs(after).get(actor.id)
    if not job or not job.what or (actor.load and hauling > spoils + work):
        return replace(advice, motive=Motive.DELIVER)
    if isinstance(job.what, Token):
        return replace(advice, motive=Motive.FETCH, where=job.what.at)
    return replace(advice, motive=Motive.STALK, whom=job.what.id)


def explain_greedy_order(table: Table, order: Order) -> Advice:
    """Returns advice for an order of the greedy bot's, which may answer a face-up card."""
    advice, answer = explain_unsearched(table, order), tell_answer(table, table.models[order.model])
    if answer and answer[0] == order and advice.motive is not Motive.STRIKE:
        return replace(advice, motive=Motive.TELL, whom=answer[1].id)
    return advice


def explain_unsearched(table: Table, order: Order) -> Advice:
    """Returns advice for an order that was not searched. Its motive is what it visibly does."""
    model = table.models[order.model]
    job = goal_job(table, model)
    purpose = goal_purpose(job, order)
    advice = Advice(commands=(order,), motive=Motive.PLAIN, searched=False, purpose=purpose)
    if plan := attack_in(table, order):
        odds = {"chance": plan.hit_chance, "kill_chance": plan.kill_chance}
        return replace(advice, motive=Motive.STRIKE, whom=plan.target.id, **odds)
    check = check_for(table, order)
    advice = replace(advice, chance=check and pass_chance(check))
    if purpose:
        return replace(advice, motive=Motive.GOAL)
    if isinstance(order, EndTurn):
        return replace(advice, motive=Motive.WAIT)
    if isinstance(order, Move):
        if isinstance(job, HuntJob):
            return replace(advice, motive=Motive.FINISH)  # A Move is searched unless it is leaving.
        foe = nearest(table, model, hostiles(table, model))
        end = Circle(order.path[-1], model.radius)
        if foe and gap(end, foe.base) < distance(table, model, foe):
            return replace(advice, motive=Motive.STALK, whom=foe.id)
        return replace(advice, motive=Motive.SHELTER)
    return replace(advice, motive=_OWN_REASONS.get(type(order), Motive.PLAIN))
