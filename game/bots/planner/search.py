"""Tries each candidate Turn by the real rules, and keeps the one with the best outlook."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from game.bots.greedy.hauling import unload
from game.bots.greedy.treading import has_free_move
from game.bots.planner import candidates
from game.bots.planner.outlook import Judge, Outlook
from game.bots.planner.rehearsal import Branch, branches
from game.model.commands import Attack, Drop, EndTurn, Harvest, Move, Order, Scavenge
from game.model.models import Model
from game.model.terms import ModelId
from game.rules.actions.procedure import turn_of
from game.rules.engine import Game

_DELAY = 2.0
"""The least that it costs to put a job off."""


class Line(NamedTuple):
    """A way to spend the rest of a Turn."""

    orders: tuple[Order, ...]
    outlook: Outlook
    """The average over what the dice may do."""
    before: Game
    """As the last of its orders is given."""
    after: Game
    """The likeliest result."""

    @property
    def ru(self) -> float:
        return sum(self.outlook)


def lines(judge: Judge, game: Game, model: Model) -> list[Line]:
    """The first ends the Turn at once. A free Move that follows an Action is chosen later."""
    here = closing(game, model), *candidates.actions(judge, game.table, model)
    found = [tried(judge, game, order) for order in here]
    if has_free_move(game.table, model):
        for move in candidates.moves(judge, game.table, model, judge.survey.pace[model.id]):
            found += after_move(judge, game, move)
    return found


def best(judge: Judge, among: Sequence[Line]) -> Line:
    """A job that is put off is never worth more than the same job done now, safety apart.

    An Outlook can say otherwise, since it only guesses at what follows the next job.
    """
    done: dict[ModelId | int, float] = {}
    for line in among:
        match line.orders[-1]:
            case Attack(target=job) | Harvest(token=job) | Scavenge(token=job):
                done[job] = max(done.get(job, -inf), line.ru - line.outlook.safety)

    def capped(line: Line) -> Line:
        if not isinstance(line.orders[-1], EndTurn | Drop):
            return line
        job = judge.next_jobs(line.after.table).get(judge.survey.actor.id)
        most = done.get(job.what.id, inf) if job and job.what else inf
        excess = max(0, line.ru - line.outlook.safety - most + _DELAY)
        # A job that it could not do this Turn will be no more in reach if it stands still.
        stuck = job and job.what and not line.before.table.turn
        excess += _DELAY if stuck else 0
        return line._replace(outlook=line.outlook._replace(work=line.outlook.work - excess))

    return max(map(capped, among), key=lambda line: line.ru)


def after_move(judge: Judge, game: Game, move: Move) -> list[Line]:
    """If the way holds a hazard, each line loses what that costs on average."""
    results = branches(game, move)
    endings = [_ended(judge, [Branch(1, each.game)]) for each in results]
    luckiest = max(range(len(results)), key=lambda n: sum(endings[n][0]))
    there = results[luckiest].game
    toll = sum(endings[luckiest][0]) - sum(
        each.chance * sum(outlook) for each, (outlook, _) in zip(results, endings, strict=True)
    )
    outlook, after = endings[luckiest]
    found = [Line((move,), outlook, game, after)]
    if there.stack:
        model = there.table.models[move.model]
        found = [Line((move, closing(there, model)), outlook, there, after)]
        found += [
            tried(judge, there, action, (move,))
            for action in candidates.actions(judge, there.table, model)
        ]
    return [
        line._replace(outlook=line.outlook._replace(safety=line.outlook.safety - toll))
        for line in found
    ]


def tried(judge: Judge, game: Game, order: Order, first: tuple[Order, ...] = ()) -> Line:
    outlook, after = _ended(judge, branches(game, order))
    return Line((*first, order), outlook, game, after)


def closing(game: Game, model: Model) -> Order:
    """The order that ends a Turn, putting the load away if it can be."""
    return unload(game.table, model) or EndTurn(model.id)


def _ended(judge: Judge, results: Sequence[Branch]) -> tuple[Outlook, Game]:
    """Each Turn is ended first, unless it still has its free Move."""
    ends = [Branch(chance, _closed(judge, game)) for chance, game in results]
    parts = ([chance * part for part in judge.outlook(game.table)] for chance, game in ends)
    likeliest = max(ends, key=lambda each: each.chance)
    return Outlook(*map(sum, zip(*parts, strict=True))), likeliest.game


def _closed(judge: Judge, game: Game) -> Game:
    model = game.table.models[judge.survey.actor.id]
    if not game.stack or (turn_of(game.table, model).acted and has_free_move(game.table, model)):
        return game
    return branches(game, closing(game, model))[0].game
