from game.host.score_history import scores_by_round
from game.model.events import RoundBegan
from game.records.replay import table_after
from game.rules.queries.standings import total
from tests.host.sample_games import finished_hunt


def test_a_score_runs_from_nothing_through_each_round_to_the_result():
    match = finished_hunt()
    starts = [n for n, event in enumerate(match.events) if isinstance(event, RoundBegan)]
    after_two_rounds = table_after(match.setup, match.events[: starts[2]])

    scores = scores_by_round(match.setup, match.events)["crew-1"]

    assert len(scores) == 1 + match.table.clock.round
    assert (scores[0], scores[2]) == (0, total(after_two_rounds, "crew-1"))
    assert scores[-1] == sum(item.ru for item in match.table.crews["crew-1"].score)
