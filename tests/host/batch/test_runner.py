from math import inf
from multiprocessing import active_children

import pytest
from msgspec.structs import replace

from game.bots import BOTS
from game.host.batch.runner import Batch
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.events import Scored
from tests.host.sample_games import short_scenario


@pytest.fixture
def setup(tmp_path):
    return resolve(Choices(scenario=short_scenario(tmp_path), seed=10))


def test_game_k_uses_seed_plus_k_however_many_processes_play_or_die(setup):
    batch = Batch(setup, ("greedy",), games=4)
    alone = list(batch.play_all())

    games = batch.play_all(jobs=2, parallel_threshold=0)
    shared = [next(games)]
    workers = active_children()
    workers[0].kill()
    shared += games

    assert [game.report.seed for game in alone] == [10, 11, 12, 13]
    assert (len(workers), shared, active_children()) == (2, alone, [])
    assert Batch(replace(setup, seed=13), ("greedy",)).run() == [alone[3].report]


def test_a_batch_that_is_soon_done_starts_no_worker(setup):
    games = Batch(setup, ("greedy",), games=2).play_all(jobs=8, parallel_threshold=inf)

    assert [active_children() for _ in games] == [[], []]


def test_a_batch_stops_in_the_middle_of_a_game_when_asked(setup):
    seeds = []

    for game in Batch(setup, ("greedy",), games=50).play_all(stop=lambda: bool(seeds)):
        seeds.append(game.report.seed)

    assert seeds == [10]


def test_a_report_agrees_with_its_save(setup, tmp_path):
    (report,) = Batch(setup, ("greedy",), save_dir=tmp_path).run()

    match = Match.load(tmp_path / "game-10.json")
    (score,) = (event for event in match.events if isinstance(event, Scored))
    assert (report.outcome, report.rounds) == (match.table.outcome, 1)
    assert (report.crews[0].score, report.crews[0].items) == (score.total, score.items)


def test_a_game_that_fails_is_reported_and_the_rest_go_on(setup, monkeypatch):
    greedy, faults = BOTS["greedy"], [RuntimeError("lost its nerve")]

    def fails_once(table, decision, rng):
        if faults and table.clock.round:
            raise faults.pop()
        return greedy(table, decision, rng)

    monkeypatch.setitem(BOTS, "greedy", fails_once)
    failed, played = Batch(setup, ("greedy",), games=2).run()

    assert (failed.seed, failed.outcome, failed.crews[0].score) == (10, "failed", None)
    assert failed.error == "RuntimeError: lost its nerve"
    assert (played.seed, played.outcome, played.error) == (11, "nightfall", None)
