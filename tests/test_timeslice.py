"""Time-sliced computations: paused in the middle, and resumed."""

import weakref

import pytest

from game.geometry import Point
from game.rules.queries.paths import mover
from game.timeslice import Pausable, may_pause
from tests.tabletop import Tabletop


def test_routes_that_pause_at_every_chance_and_take_turns_are_the_routes_found_at_once():
    def wader():
        top = Tabletop()
        top.terrain("difficult", circle=((14, 10), 3), name="Bog")
        top.terrain("impassable", circle=((14, 13), 1), name="Rock")
        model = top.add("cazador", (10, 10))
        return mover(top.state, top[model])

    goals: list[Point] = [(14, 11), (18, 10), (16, 12.5), (17, 15)]
    moving = wader()
    routes = [Pausable(lambda goal=goal: moving.route((10, 10), goal)) for goal in goals]
    turns = 0
    while not all([each.run(0) for each in routes]):  # noqa: C419 (each must have its turn)
        turns += 1
    assert turns > 10
    assert [each.answer for each in routes] == [wader().route((10, 10), goal) for goal in goals]


def test_an_abandoned_computation_lets_go_of_what_it_held():
    held = []

    def endless():
        scratch = {1}
        held.append(weakref.ref(scratch))
        while True:
            may_pause()

    work = Pausable(endless)
    assert not work.run(0)
    assert held[0]()
    del work
    assert held[0]() is None


def test_an_error_in_a_computation_reaches_whoever_runs_it():
    with pytest.raises(ZeroDivisionError):
        Pausable(lambda: 1 / 0).run(1)
