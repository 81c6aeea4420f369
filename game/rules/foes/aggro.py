"""Whom a Foe notices, and whom it prefers (F2)."""

from collections.abc import Sequence

from game.geometry import at_most
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Tree
from game.rules.hooks import Hook, borne
from game.rules.sides import distance, hostiles, within

NOTICE = 10.0


def unconcealed(table: Table, foe: Model) -> list[Model]:
    """The Hostiles that a tree may pick, at any distance."""
    return _in_the_open(table, hostiles(table, foe))


def noticed(table: Table, foe: Model) -> list[Model]:
    return _in_the_open(table, within(NOTICE, foe, hostiles(table, foe)))


def _in_the_open(table: Table, models: list[Model]) -> list[Model]:
    return [
        each
        for each in models
        if not any(hook.conceals(each) for hook in borne(table, each, Hook.conceals))
    ]


def preferred(foe: Model, tree: Tree, among: Sequence[Model]) -> list[Model]:
    """Those that its Aggro likes best. The dice choose between them."""

    def rank(model: Model) -> float:
        if tree is Tree.SENTRY:
            return distance(foe, model)
        return model.wounds_left if tree is Tree.DEFENSIVE else -model.wounds_left

    best = min(map(rank, among), default=0)
    return [model for model in among if at_most(rank(model), best)]
