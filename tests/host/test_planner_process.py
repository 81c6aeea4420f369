import os
import signal
from multiprocessing import active_children
from time import sleep

import pytest

from game.bots.planner import advise
from game.host import planner_process
from game.host.match import Match
from game.host.planner_process import PlannerProcess
from game.host.setups import Choices, resolve


@pytest.fixture
def match():
    match = Match.new(resolve(Choices(seed=1)), ["greedy"])
    while not match.table.clock.round:
        match.submit(match.bot_command())
    return match


@pytest.fixture
def thinker(monkeypatch):
    monkeypatch.setattr(planner_process, "_TIMEOUT", 600)  # A busy machine is not a lost worker.
    thinker = PlannerProcess()
    yield thinker
    thinker.close()


def awaited(thinker, match):
    while not (advice := thinker.advice(match.table, match.decision)):
        sleep(0.005)
    return advice


def test_a_worker_answers_as_the_planner_does_drops_stale_answers_and_is_replaced(thinker, match):
    assert thinker.pid is None
    assert awaited(thinker, match) == advise(match.table, match.decision)
    first = thinker.pid

    for _ in range(3):
        match.submit(match.bot_command())
        assert thinker.advice(match.table, match.decision) is None
        match.submit(match.bot_command())
        assert awaited(thinker, match) == advise(match.table, match.decision)
    assert thinker.pid == first

    os.kill(first, signal.SIGTERM)
    match.submit(match.bot_command())
    assert awaited(thinker, match) == advise(match.table, match.decision)
    second = thinker.pid
    assert second not in (None, first)

    thinker.close()
    assert not {first, second} & {each.pid for each in active_children()}


def test_where_no_process_can_be_started_it_thinks_for_itself(thinker, match, monkeypatch):
    def refused(serve):
        raise OSError

    monkeypatch.setattr(planner_process, "spawn", refused)

    assert awaited(thinker, match) == advise(match.table, match.decision)


def test_a_worker_that_falls_silent_is_given_up(thinker, match, monkeypatch):
    monkeypatch.setattr(planner_process, "_TIMEOUT", -1)

    assert awaited(thinker, match) == advise(match.table, match.decision)
    assert thinker.pid is None
