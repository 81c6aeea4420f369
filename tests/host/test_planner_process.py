import os
import signal
from itertools import count
from multiprocessing import active_children
from time import sleep

import pytest

from game.bots.planner import advise
from game.host import planner_process
from game.host.match import Match
from game.host.planner_process import PlannerProcess
from game.host.setups import Choices, resolve
from game.injectables import monotonic


@pytest.fixture
def match():
    match = Match.new(resolve(Choices(seed=1)), ["greedy"])
    while not match.table.clock.round:
        match.submit(match.bot_command())
    return match


@pytest.fixture
def process(inject):
    inject({monotonic: lambda: 0})  # A busy machine is not a lost worker.
    process = PlannerProcess()
    yield process
    process.close()


def awaited(process, match):
    while not (advice := process.advice(match.table, match.decision)):
        sleep(0.005)
    return advice


def test_a_worker_answers_as_the_planner_does_drops_stale_answers_and_is_replaced(process, match):
    assert process.pid is None
    assert awaited(process, match) == advise(match.table, match.decision)
    first = process.pid

    for _ in range(3):
        match.submit(match.bot_command())
        assert process.advice(match.table, match.decision) is None
        match.submit(match.bot_command())
        assert awaited(process, match) == advise(match.table, match.decision)
    assert process.pid == first

    os.kill(first, signal.SIGTERM)
    match.submit(match.bot_command())
    assert awaited(process, match) == advise(match.table, match.decision)
    second = process.pid
    assert second not in (None, first)

    process.close()
    assert not {first, second} & {each.pid for each in active_children()}


def test_where_no_process_can_be_started_it_thinks_for_itself(process, match, monkeypatch):
    def refused(serve):
        raise OSError

    monkeypatch.setattr(planner_process, "spawn", refused)

    assert awaited(process, match) == advise(match.table, match.decision)


def test_a_worker_that_falls_silent_is_given_up(process, match, inject):
    inject({monotonic: count(0, 60).__next__})

    assert awaited(process, match) == advise(match.table, match.decision)
    assert process.pid is None
