import os
from contextlib import closing
from itertools import islice
from multiprocessing import active_children

from game.host.process_pool import cores, parallel_map


def test_numbers_are_handed_out_as_they_are_needed_and_answered_in_order():
    with closing(parallel_map(str, range(10**12), 2, lambda: False)) as answers:
        assert list(islice(answers, 50)) == [str(number) for number in range(50)]

    assert active_children() == []


def test_a_task_that_kills_every_process_is_given_up():
    assert list(parallel_map(os._exit, range(1), 2, lambda: False)) == [None]


def test_the_cores_are_those_that_this_process_may_use(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: {2, 3, 7}, raising=False)

    assert cores() == 3
