import pytest
from msgspec.structs import replace

from game.bots import BOTS
from game.host.batch import Batch
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.events import Scored
from tests.host.hunts import short_scenario


@pytest.fixture
def setup(tmp_path):
    return resolve(Choices(scenario=short_scenario(tmp_path), seed=10))


def test_game_k_uses_seed_plus_k_however_many_processes_play(setup):
    batch = Batch(setup, ("greedy",), games=3)

    reports = batch.run()

    assert [report.seed for report in reports] == [10, 11, 12]
    assert batch.run(jobs=2) == reports
    assert Batch(replace(setup, seed=12), ("greedy",)).run() == reports[2:]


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
