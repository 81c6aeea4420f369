"""Runs the rules' own frames down every way that chance could take them, with no seed.

Each pick, card and Check is a fork. An Attack is noted and not rolled, and a player who is offered
a reaction lets it go.
"""

from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple, TypeVar

from game.model.events import Checked, Event
from game.model.table import Table
from game.model.terms import ModelId
from game.rules.checks import pass_chance
from game.rules.combat.blow import Blow
from game.rules.combat.sweeps import RandomBlow, in_sweep
from game.rules.dice import FACES, Dice
from game.rules.frames import Consequence, Frame, Play
from game.rules.piecemeal import Work

T = TypeVar("T")


class Threat(NamedTuple):
    attacker: ModelId
    target: ModelId
    chance: float = 1.0
    """That the Attack falls on this target, hit or miss."""


class Future(NamedTuple):
    chance: float
    table: Table
    events: tuple[Event, ...] = ()
    threats: tuple[Threat, ...] = ()


def rehearse(table: Table, *first: Consequence) -> Work[list[Future]]:
    """Every way in which these could turn out. The chances add up to 1."""
    play = Play(table, _Forks(()))
    play.do(*first)
    unfinished = [(Future(1.0, play.table, tuple(play.events)), tuple(play.queued))]
    futures = []
    while unfinished:
        future, frames = unfinished.pop()
        if not frames:
            futures.append(future)
            continue
        frame, rest = frames[0], frames[1:]
        if isinstance(frame, Blow | RandomBlow):
            threats = future.threats + _threats(future.table, frame)
            unfinished.append((future._replace(threats=threats), rest))
        elif frame.decision(future.table):
            unfinished.append((future, rest))
        else:
            for chance, play in _ways(future.table, frame):
                events = (*future.events, *play.events)
                after = Future(future.chance * chance, play.table, events, future.threats)
                unfinished.append((after, (*play.queued, *rest)))
                yield
    return futures[::-1]


def _threats(table: Table, blow: Blow | RandomBlow) -> tuple[Threat, ...]:
    if isinstance(blow, Blow):
        return (Threat(blow.attacker, blow.target),)
    targets = in_sweep(table, table.models[blow.attacker], blow.strike)
    return tuple(Threat(blow.attacker, each.id, 1 / len(targets)) for each in targets)


def _ways(table: Table, frame: Frame) -> Iterator[tuple[float, Play]]:
    """Runs one frame once for each set of turnings at its forks."""
    scripts: list[tuple[int, ...]] = [()]
    for script in scripts:
        forks = _Forks(script)
        play = Play(table, forks)
        frame.run(play)
        for n in range(len(script), len(forks.widths)):
            so_far = script + (0,) * (n - len(script))
            scripts += [(*so_far, turning) for turning in range(1, forks.widths[n])]
        odds = (pass_chance(each.check) for each in play.events if isinstance(each, Checked))
        checks = zip(odds, forks.passes, strict=True)
        if chance := forks.chance * prod(p if passed else 1 - p for p, passed in checks):
            yield chance, play


class _Forks(Dice):
    """Takes the turnings of its script, and then the first of each fork."""

    def __init__(self, script: tuple[int, ...]) -> None:
        super().__init__(seed=0)
        self._script = script
        self.widths: list[int] = []
        self.passes: list[bool] = []
        self.chance = 1.0
        """Of its picks. A Check's chance is known only from its event."""

    def pick(self, choices: Sequence[T]) -> T:
        self.chance /= len(choices)
        return choices[self._turning(len(choices))]

    def handful(self, difficulty: int, pool: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        self.passes.append(not self._turning(2))
        return (FACES - 1,) * difficulty, (FACES if self.passes[-1] else 1,) * pool

    def _turning(self, width: int) -> int:
        self.widths.append(width)
        return self._script[len(self.widths) - 1] if len(self.widths) <= len(self._script) else 0
