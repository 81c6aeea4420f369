"""Enumerates every way that chance could take the rules' own tasks, with no seed.

Each pick, card and Check is a branch. An Attack is noted and not rolled, and a player who is
offered a reaction declines it.
"""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple, TypeVar

from game.model.checks import FACES
from game.model.events import Checked, Event
from game.model.table_state import Table
from game.model.terms import ModelId
from game.rules.combat.attack_roll import RollAttack, RollRandomAttack, sweep_targets
from game.rules.engine.dice import Dice
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.movement.falling import Fall
from game.rules.queries.odds import pass_chance
from game.timeslice import may_pause

T = TypeVar("T")


class PossibleAttack(NamedTuple):
    """An Attack that is noted and not rolled."""

    attacker: ModelId
    target: ModelId
    chance: float = 1.0
    """The chance that the Attack falls on this target, hit or miss."""


class ChanceOutcome(NamedTuple):
    """One leaf of the chance tree: its probability, table, events and Attacks."""

    chance: float
    table: Table
    events: tuple[Event, ...] = ()
    threats: tuple[PossibleAttack, ...] = ()


def enumerate_outcomes(table: Table, *first: Consequence) -> list[ChanceOutcome]:
    """Returns every way in which these could turn out. The chances add up to 1."""
    play = Play(table, _BranchingDice(()))
    play.do(*first)
    unfinished = [(ChanceOutcome(1.0, play.table, tuple(play.events)), tuple(play.queued))]
    outcomes = []
    while unfinished:
        outcome, tasks = unfinished.pop()
        if not tasks:
            outcomes.append(outcome)
            continue
        task, rest = tasks[0], tasks[1:]
        if isinstance(task, RollAttack | RollRandomAttack):
            threats = outcome.threats + _threats(outcome.table, task)
            unfinished.append((outcome._replace(threats=threats), rest))
        elif isinstance(task, Fall) or task.decision(outcome.table):
            unfinished.append((outcome, rest))
        else:
            for chance, play in _branches(outcome.table, task):
                events = (*outcome.events, *play.events)
                after = ChanceOutcome(outcome.chance * chance, play.table, events, outcome.threats)
                unfinished.append((after, (*play.queued, *rest)))
                may_pause()
    return outcomes[::-1]


def _threats(table: Table, blow: RollAttack | RollRandomAttack) -> tuple[PossibleAttack, ...]:
    if isinstance(blow, RollAttack):
        return (PossibleAttack(blow.attacker, blow.target),)
    targets = sweep_targets(table, table.models[blow.attacker], blow.strike)
    return tuple(PossibleAttack(blow.attacker, each.id, 1 / len(targets)) for each in targets)


def _branches(table: Table, task: Task) -> Iterator[tuple[float, Play]]:
    """Runs one task once for each combination of branches."""
    scripts: list[tuple[int, ...]] = [()]
    for script in scripts:
        forks = _BranchingDice(script)
        play = Play(table, forks)
        task.run(play)
        for n in range(len(script), len(forks.widths)):
            so_far = script + (0,) * (n - len(script))
            scripts += [(*so_far, branch) for branch in range(1, forks.widths[n])]
        odds = (pass_chance(each.check) for each in play.events if isinstance(each, Checked))
        checks = zip(odds, forks.passes, strict=True)
        if chance := forks.chance * prod(p if passed else 1 - p for p, passed in checks):
            yield chance, play


class _BranchingDice(Dice):
    """Dice that take the branches of a script, and then the first of each fork."""

    def __init__(self, script: tuple[int, ...]) -> None:
        super().__init__(seed=0)
        self._script = script
        self.widths: list[int] = []
        self.passes: list[bool] = []
        self.chance = 1.0
        """The chance of its picks. A Check's chance is known only from its event."""

    def pick(self, choices: Sequence[T]) -> T:
        self.chance /= len(choices)
        return choices[self._branch(len(choices))]

    def roll_check(self, difficulty: int, pool: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        self.passes.append(not self._branch(2))
        return (FACES - 1,) * difficulty, (FACES if self.passes[-1] else 1,) * pool

    def _branch(self, width: int) -> int:
        self.widths.append(width)
        return self._script[len(self.widths) - 1] if len(self.widths) <= len(self._script) else 0
