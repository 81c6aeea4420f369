import pytest

from game.host.report import narrative
from game.host.report.luck import luck_by_side
from game.model.checks import Roll
from game.model.commands import SetWounds
from game.model.events import Attacked, Died, GoalNoted, Refereed, RoundBegan
from game.records.replay import moments
from tests.host.sample_games import new_hunt

FIRST, SECOND = "crew-1-1", "crew-1-2"


def played(*events):
    return list(moments(new_hunt().setup, [RoundBegan(1, 1), *events]))


def attack(face):
    """One die against DT 10, which hits one time in ten."""
    hit = int(face == 10)
    rolled = (face,), (1,), 10, Roll.NORMAL, (), 10
    return Attacked(FIRST, SECOND, "Bow", True, False, *rolled, hit, 0, hit)


@pytest.mark.parametrize(
    ("hits", "verdict"), [(3, "Very unlucky"), (6, "Unlucky"), (12, "Even"), (14, "Lucky")]
)
def test_luck_is_judged_in_standard_deviations(hits, verdict):
    # 100 rolls at one in ten: 10 are expected, and the deviation is 3.
    luck = luck_by_side(played(*[attack(10)] * hits, *[attack(1)] * (100 - hits)))["crew-1"]

    assert (luck.rolls, luck.passed, luck.verdict) == (100, hits, verdict)
    assert (luck.expected, luck.deviation) == pytest.approx((10, 3))


def test_a_round_tells_its_attacks_and_deaths_and_an_upset_is_a_turning_point():
    game = played(attack(1), attack(10), Died(SECOND, FIRST))
    killer, victim = (game[0].after.models[id].name for id in (FIRST, SECOND))

    assert narrative.round_sentences(game) == [
        "Blue crew hit with 1 of 2 Attacks.",
        f"{killer} killed {victim}.",
    ]
    assert narrative.turning_points(game) == [
        f"{killer} wounded {victim} in Round 1, with the odds of a hit at 10%.",
        f"{killer} killed {victim} in Round 1.",
    ]


def test_news_of_the_goal_is_a_turning_point_and_the_weather_is_not():
    game = played(GoalNoted("Fog lies.", "L4", False), GoalNoted("The well is clean.", "B2", True))

    assert narrative.turning_points(game) == ["Round 1: The well is clean."]


def test_a_referees_change_is_listed_as_the_log_words_it():
    game = played(attack(1), Refereed(SetWounds(FIRST, 1)))

    assert narrative.referee_changes(game) == [f"Round 1: {game[-1].line.text}"]
