from datetime import date, timedelta

import pytest
from msgspec import json
from msgspec.structs import replace

from game.host.match import Match
from game.host.setup import content_library, daily_hunt
from game.host.setups import Choices, resolve
from game.host.user_data import personal_bests
from game.host.user_data.personal_bests import BestCategory, ScoreResult, VictoryResult
from game.model.asset_paths import ASSETS
from game.model.model_state import Whereabouts
from game.model.setup import Setup
from game.model.terms import Outcome
from game.rules.queries.standings import total
from tests.host.sample_games import begun_by_person, ended_with, play_on

DAY = date(2027, 3, 14)


def claim(match):
    return personal_bests.record_result(match, BestCategory.of(match.setup))


def test_a_higher_score_is_the_new_best_and_stays_so_when_it_is_opened_again():
    first, better, worse = (ended_with(begun_by_person(seed=n), banked=n) for n in (2, 3, 1))
    low, high = (ScoreResult(total(each.table, "crew-1")) for each in (first, better))

    assert [claim(each).is_new for each in (first, better, worse, better, first)] == [
        True,
        True,
        False,
        True,
        False,
    ]
    best = personal_bests.load_best(BestCategory.of(resolve(Choices(stances=("defensive",)))))
    assert (best.feat, best.beat) == (high, low)


def test_each_map_difficulty_and_number_of_crews_has_its_own():
    claim(ended_with(begun_by_person(), banked=2))

    for change in ({"map": "thornwick"}, {"difficulty": "savage"}, {"minions": 9}, {"crews": 2}):
        assert personal_bests.load_best(BestCategory.of(resolve(Choices(**change)))) is None


def edited(folder, old, new):
    """The contest of a copy of the Wild Hunt, under the same file name."""
    text = (ASSETS / "scenarios" / "wild-hunt.toml").read_text(encoding="utf-8")
    assert old in text
    (path := folder / "wild-hunt.toml").write_text(text.replace(old, new), encoding="utf-8")
    return BestCategory.of(resolve(Choices(scenario=str(path))))


@pytest.mark.parametrize(
    ("old", "new", "shared"),
    [
        ("rounds = 5", "rounds = 9", False),
        ("secured = 50", "secured = 500", False),
        ('["deer", "deer", "deer"]', '["deer", "deer", "calf"]', False),
        ('minions = ["wolf", "wolf"]', "minions = []", False),
        ("silent_kill = 10", "silent_kill = 90", False),
        ("par = { offensive = ", "par = { offensive = 1", True),
        ("Casualties cost you.", "Take care.", True),
        ("the giant by afternoon", "a giant", True),
        ("adversary_round = 5", "adversary_round = 4", True),  # Another difficulty's.
    ],
)
def test_an_edited_scenario_shares_a_best_only_if_it_plays_the_same(tmp_path, old, new, shared):
    claim(ended_with(begun_by_person(), banked=2))

    assert bool(personal_bests.load_best(edited(tmp_path, old, new))) == shared


def test_a_foe_may_be_renamed_or_rated_afresh_but_not_weakened():
    setup = resolve(Choices())
    giant = setup.scenario.adversary

    def against(**changes):
        scenario = replace(setup.scenario, adversary=replace(giant, **changes))
        return BestCategory.of(replace(setup, scenario=scenario))

    assert against(name="Big Tom", rating=None) == BestCategory.of(setup)
    assert against(locations=giant.locations[1:]) != BestCategory.of(setup)


def test_a_map_may_be_repainted_but_not_cleared():
    setup = resolve(Choices())
    pieces = setup.terrain.pieces
    repainted = [replace(each, name="Thing", style="", painted=True) for each in reversed(pieces)]

    def among(pieces):
        return BestCategory.of(replace(setup, terrain=replace(setup.terrain, pieces=tuple(pieces))))

    assert among(repainted) == BestCategory.of(setup) != among(pieces[1:])


@pytest.mark.parametrize("scenario", content_library.offered_scenarios())
def test_a_saved_game_is_of_the_contest_that_it_began_in(scenario):
    setup = resolve(Choices(scenario=scenario))

    assert BestCategory.of(json.decode(json.encode(setup), type=Setup)) == BestCategory.of(setup)


def test_a_game_in_which_a_bot_took_a_turn_does_not_count():
    match = begun_by_person()
    match.hand_over("crew-1", "greedy")
    play_on(match, 8)
    match.hand_over("crew-1", None)

    assert claim(ended_with(match, banked=2)).best is None


def test_nor_does_one_that_was_rewound_or_scored_nothing_or_is_unfinished():
    assert claim(begun_by_person()).best is None
    assert claim(ended_with(begun_by_person(), banked=0)).best is None
    match = begun_by_person()
    order = match.commands[-1]
    match.history.rewind(match.history.turns()[0])
    match.submit(order)

    assert claim(ended_with(match, banked=2)).best is None


def test_a_game_that_was_saved_and_loaded_counts():
    match = Match.from_save(begun_by_person().to_save())

    assert claim(ended_with(match, banked=2)).is_new


def test_a_victory_is_better_for_fewer_dead_and_then_for_being_sooner():
    def fight(outcome, dead, round):
        match = begun_by_person(scenario="adversary", seed=round)
        table = replace(match.table, clock=replace(match.table.clock, round=round))
        for model in table.members("crew-1")[:dead]:
            table = table.with_model(model.id, whereabouts=Whereabouts.DEAD)
        match.game = replace(match.game, table=replace(table, outcome=outcome))
        best = claim(match).best
        return best and best.feat

    assert fight(Outcome.DRAW, 0, 1) is None
    assert fight(Outcome.VICTORY, 1, 3) == VictoryResult(dead=1, round=3)
    assert fight(Outcome.VICTORY, 0, 9) == VictoryResult(dead=0, round=9)
    assert fight(Outcome.VICTORY, 1, 2) == VictoryResult(dead=0, round=9)
    assert fight(Outcome.VICTORY, 0, 8) == VictoryResult(dead=0, round=8)


def test_a_damaged_file_is_set_aside_and_not_lost(home):
    home.mkdir()
    (home / "bests.json").write_text('{"bests": [{"feat": 3}]}')

    claimed = claim(ended_with(begun_by_person(), banked=2))

    assert claimed.is_new
    assert claimed.warning.startswith(f"{home / 'bests.json'}: bests[0].feat: expected object")
    assert (home / "bests-damaged-1.json").read_text() == '{"bests": [{"feat": 3}]}'


def test_the_date_alone_decides_the_hunt_of_the_day():
    assert daily_hunt.hunt_of_the_day(DAY) == Choices(
        seed=20270314, map="thornwick", stances=("neutral",), difficulty="savage"
    )


def test_every_day_of_a_week_has_its_own_playable_hunt_which_is_known_again():
    days = [DAY + timedelta(n) for n in range(7)]

    setups = [resolve(daily_hunt.hunt_of_the_day(day)) for day in days]

    assert [daily_hunt.day_of(setup) for setup in setups] == days
    assert len({setup.map.name for setup in setups}) == 3


@pytest.mark.parametrize(
    "change", [{"minions": 0}, {"seed": 20271399}, {"seed": 10**19}, {"seed": -5}]
)
def test_a_changed_hunt_is_no_days(change):
    assert daily_hunt.day_of(resolve(replace(daily_hunt.hunt_of_the_day(DAY), **change))) is None


def test_a_game_with_a_hint_is_marked_and_gives_way_to_an_equal_one_without():
    hinted = begun_by_person()
    hinted.hinted = True
    hinted = ended_with(Match.from_save(hinted.to_save()), banked=2)
    ru, contest = total(hinted.table, "crew-1"), BestCategory.of(hinted.setup)

    claim(hinted)
    assert str(personal_bests.load_best(contest)) == f"{ru} RU, with Hints"
    claim(ended_with(begun_by_person(), banked=2))
    claim(hinted)
    assert str(personal_bests.load_best(contest)) == f"{ru} RU"
