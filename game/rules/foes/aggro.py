"""Aggro: which Hostiles a Foe notices, and which it prefers (F2)."""

from collections.abc import Sequence

from game.geometry import at_most
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Tree
from game.rules.engine.hooks import Hook, hooks_of
from game.rules.queries.adversaries import NOTICE_RANGE
from game.rules.queries.sides import distance, hostiles, within


def unconcealed(table: Table, foe: Model) -> list[Model]:
    """The Hostiles that a tree may pick, at any distance."""
    return _in_the_open(table, hostiles(table, foe))


def noticed(table: Table, foe: Model) -> list[Model]:
    return _in_the_open(table, within(table, NOTICE_RANGE, foe, hostiles(table, foe)))


def _in_the_open(table: Table, models: list[Model]) -> list[Model]:
    return [m for m in models if not any(h.conceals(m) for h in hooks_of(table, m, Hook.conceals))]


def preferred(table: Table, foe: Model, tree: Tree, among: Sequence[Model]) -> list[Model]:
    """Returns the Models that a Foe's Aggro ranks first. The dice choose between them."""

    def rank(model: Model) -> float:
        if tree is Tree.SENTRY:
            return distance(table, foe, model)
        return model.wounds_left if tree is Tree.DEFENSIVE else -model.wounds_left

    best = min(map(rank, among), default=0)
    return [model for model in among if at_most(rank(model), best)]
