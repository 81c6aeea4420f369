import re
from itertools import combinations

import pytest
from msgspec.structs import replace

from game.bots import BOTS
from game.content.maps import shipped_maps
from game.host.batch.campaigns import CampaignBatch, CampaignReport
from game.host.match import Match
from game.host.setups import Choices, adversaries, resolve
from game.model.events import HerdLeft, HerdMoved, HerdRolled, Urge
from game.model.terms import Stance, Stat
from tools.balance import baselines, campaigns, hit_and_step_away
from tools.balance.__main__ import main
from tools.balance.battles import PACKS, play_battle
from tools.balance.hunts import count_runs
from tools.balance.markdown_tables import mean, percentage
from tools.balance.runner import BatchRunner, BotSeat
from tools.balance.stalking import play_hunt


def test_a_section_prints_its_command_and_a_row_for_each_match_up(capsys):
    main(["guardian", "--games", "2", "--jobs", "1"])

    command, _, heading, _, *rows = capsys.readouterr().out.strip().splitlines()
    assert command == "`python -m tools.balance guardian --games 2 --seed 1000`"
    assert heading == "| Tactic | Wins | Leaders killed | The Guardian’s Turns, median |"
    assert [row.split(" | ")[0] for row in rows] == [
        "| Measured",
        "| Ambitious",
        "| Blaze of Glory",
    ]


def test_rivals_change_seats_and_each_keeps_its_own_results():
    seats = BotSeat("greedy", Stance.DEFENSIVE), BotSeat("random", Stance.OFFENSIVE)

    greedy, random = BatchRunner(games=2).rotated(Choices(scenario="herd-hunt"), seats)

    assert {(crew.bot, crew.stance) for crew in greedy} == {seats[0]}
    assert [crew.name for crew in greedy] == [crew.name for crew in reversed(random)]
    assert [crew.won for crew in greedy] == [True, True]


def test_a_game_that_fails_stops_the_table_and_names_its_seed(monkeypatch, capsys):
    monkeypatch.setitem(BOTS, "greedy", lambda *_: 1 / 0)

    with pytest.raises(SystemExit, match="1"):
        main(["par", "--games", "1", "--jobs", "1", "--seed", "7"])

    assert "wild-hunt, seed 7: ZeroDivisionError" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [["gardian"], ["--games", "0"], ["--jobs", "two"]])
def test_it_refuses_what_it_cannot_play(arguments, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)

    assert arguments[-1] in capsys.readouterr().err


def test_figures_carry_their_intervals():
    assert percentage([True] * 10) == "100% (72% to 100%)"
    assert mean([1, 2, 3], "+.1f") == "+2.0 ± 2.5"
    assert mean([4]) == "4"


def test_every_shipped_adversary_is_rated_for_one_pack_and_a_worse_threat_wins_less():
    ratings = [each.rating for each in adversaries().values()]

    assert {each.pack for each in ratings} == {"wellwardens"}
    assert all(a.wins > b.wins for a, b in combinations(ratings, 2) if a.threat is not b.threat)


def test_hit_and_step_away_beats_a_hydra_unhurt_only_if_it_cannot_spit():
    setup = resolve(Choices(scenario="guardian", packs=(str(PACKS / "whip.toml"),)))
    hydra = setup.scenario.adversary
    harmless = replace(hydra, strikes=hydra.strikes[:1], stats=hydra.stats | {Stat.WND: 20})
    before = replace(setup, scenario=replace(setup.scenario, adversary=harmless))

    results = [play_battle(each, hit_and_step_away.decide, seed=1) for each in (before, setup)]

    assert [each.won and each.unhurt for each in results] == [True, False]


def test_a_run_is_short_only_if_the_herd_set_off_and_stayed_on_the_table():
    stays = HerdRolled(1, 1, Urge.GRAZE, None, 0, None), HerdMoved(1, 1, 5, 0)
    rolled = HerdRolled(1, 3, Urge.WANDER, 0, 8, None, turn=5)
    leaves = rolled, HerdLeft(1, "north"), HerdMoved(1, 3, 5, 1)
    runs = (each for inches in (0, 3.9, 4) for each in (rolled, HerdMoved(1, 3, 5, inches)))

    counts = count_runs([*stays, *leaves, *runs])

    assert counts == {"Runs": 4, "Turned aside": 4, "Under half": 2, "Nowhere": 1}


def test_the_herd_runs_are_counted_for_each_map_played(capsys):
    match = Match.new(resolve(Choices(map=next(iter(shipped_maps())), seed=1000)), ["greedy"])
    match.play_out()
    runs = [each for each in match.events if isinstance(each, HerdRolled) and each.die > 1]

    main(["herd-runs", "--games", "1", "--seed", "1000"])

    *_, only, total = capsys.readouterr().out.strip().splitlines()
    assert total.split(" | ")[1:] == only.split(" | ")[1:]
    assert int(total.split(" | ")[1]) == len(runs) > 0


def test_heedless_play_ignores_the_herds_senses_where_greedy_hides():
    setup = resolve(Choices())
    short = replace(setup, scenario=replace(setup.scenario, rounds=1))

    heedless, greedy = (play_hunt(short, bot, 1) for bot in (baselines.heedless, BOTS["greedy"]))

    assert heedless.actions["hide"] == 0 < greedy.actions["hide"]
    assert not greedy.early_kill


def test_the_one_carcass_baseline_leaves_with_what_it_has():
    hunt = play_hunt(resolve(Choices(difficulty="gentle")), baselines.one_carcass, 1)

    assert 1 <= hunt.scored <= 2
    assert hunt.actions.total() < 80


def test_a_purchase_is_left_out_only_where_the_baseline_bought_it(monkeypatch):
    played = []

    def play(batch, seed, _stop):
        never_buys = batch.manager.never_buys if batch.manager else ()
        played.append((seed, *never_buys))
        forges = ("forge",) if seed == 1 and not never_buys else ()
        return CampaignReport(seed, "won" if forges else "lost", buildings=forges)

    monkeypatch.setattr(CampaignBatch, "play", play)

    rows = list(campaigns.purchases(BatchRunner(games=2, seed=1)))

    assert played == [(1,), (2,), (1, "forge")]
    assert rows[1].startswith("| The baseline |  | 50% ")
    assert re.fullmatch(r"\| Forge \| 50% \| 0% .* \| -50 ± .*", rows[5])
