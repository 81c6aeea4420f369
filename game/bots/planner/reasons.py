"""Why the planner chose as it did, read from what it weighed."""

from msgspec.structs import replace

from game.bots.planner.advice import Advice, Motive
from game.bots.planner.outlook import Judge
from game.bots.planner.rehearsal import attack_in
from game.bots.planner.search import Line
from game.bots.planner.survey import fights
from game.geometry import Circle, gap
from game.model.commands import (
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
from game.model.table import Table, Token
from game.rules.actions.offers import check_for
from game.rules.checks import pass_chance
from game.rules.sides import distance, hostiles, nearest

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


def explained(judge: Judge, line: Line, idle: Line) -> Advice:
    """An Action is mostly its own reason. A Move's is the part of the Outlook that gains most."""
    last, actor, after = line.orders[-1], judge.survey.actor, line.after.table
    gain = line.ru - idle.ru if judge.survey.hunting and not isinstance(last, EndHunt) else None
    advice = replace(
        by_maxim(line.before.table, last), commands=line.orders, searched=True, gain=gain
    )
    if advice.motive is Motive.STRIKE or type(last) in _OWN_REASONS:
        return advice
    advice = replace(advice, whom=None)
    if actor.load and not after.models[actor.id].load:
        return replace(advice, motive=Motive.DELIVER)
    if isinstance(line.orders[0], EndTurn):
        return advice
    gains = (ours - theirs for ours, theirs in zip(line.outlook, idle.outlook, strict=True))
    _, spoils, work, hauling, safety = gains
    if safety > max(spoils + work, hauling):
        return replace(advice, motive=Motive.SHELTER)
    if not fights(actor):
        return replace(advice, motive=Motive.ESCORT)
    job = judge.next_jobs(after).get(actor.id)
    if not job or not job.what or (actor.load and hauling > spoils + work):
        return replace(advice, motive=Motive.DELIVER)
    if isinstance(job.what, Token):
        return replace(advice, motive=Motive.FETCH, where=job.what.at)
    return replace(advice, motive=Motive.STALK, whom=job.what.id)


def by_maxim(table: Table, order: Order) -> Advice:
    """For an order that was not searched, the reason is what it can be seen to do."""
    advice = Advice(commands=(order,), motive=Motive.PLAIN, searched=False)
    if plan := attack_in(table, order):
        odds = {"chance": plan.hit_chance, "kill_chance": plan.kill_chance}
        return replace(advice, motive=Motive.STRIKE, whom=plan.target.id, **odds)
    if isinstance(order, EndTurn):
        return replace(advice, motive=Motive.WAIT)
    if isinstance(order, Move):
        if table.scenario.is_herd_hunt:
            return replace(advice, motive=Motive.FINISH)  # A Move is searched unless it is leaving.
        model = table.models[order.model]
        foe = nearest(model, hostiles(table, model))
        if foe and gap(Circle(order.path[-1], model.radius), foe.base) < distance(model, foe):
            return replace(advice, motive=Motive.STALK, whom=foe.id)
        return replace(advice, motive=Motive.SHELTER)
    check = check_for(table, order)
    motive = _OWN_REASONS.get(type(order), Motive.PLAIN)
    return replace(advice, motive=motive, chance=check and pass_chance(check))
