"""Pursuit: a wounded Adversary that keeps arriving too late to attack gets faster (F7)."""

from collections.abc import Iterator

from game.model.events import PursuitChanged
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Role, Stat
from game.rules.engine.hooks import TableRule
from game.rules.engine.tasks import Consequence
from game.rules.queries.sides import hostiles, within

PURSUIT_RANGE = 3.0
PURSUIT_SPEED = 2


class Pursuit(TableRule, name="pursuit"):
    """The table rule that stops a fast Model from striking and stepping away for ever (F7)."""

    def stat_change(self, bearer: Model, stat: Stat) -> int:
        return bearer.pursuit if stat is Stat.SPD else 0

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterator[Consequence]:
        if action is Action.ATTACK and bearer.pursuit:
            yield PursuitChanged(bearer.id, 0)
        chased = action is Action.MOVE and bearer.role is Role.ADVERSARY and bearer.lost
        if chased and within(table, PURSUIT_RANGE, bearer, hostiles(table, bearer)):
            yield PursuitChanged(bearer.id, bearer.pursuit + PURSUIT_SPEED)
