"""What `simulate` makes of its games: the summary, the spreadsheet and the picture."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
import time
from collections import Counter

import pygame
import pytest
from msgspec.structs import replace

from game.cli.simulate_report import text as simulate_report_text
from game.cli.simulate_report.chart import picture_bytes
from game.cli.simulate_report.csv_export import csv_bytes
from game.host.batch.runner import (
    FAILED,
    Batch,
    Casualties,
    CrewReport,
    GameReport,
    PlayedGame,
    Victim,
)
from game.host.batch.stats import BatchStats
from game.host.setups import Choices, resolve
from game.model.terms import Stance
from game.render.poster.heat_map import density
from tests.host.sample_games import short_scenario


def stats_of(scores, name="Blue crew", **choices):
    """Every crew scores alike, and wins with a score above nothing. None is a game that failed."""
    stats = BatchStats(resolve(Choices(**choices)))
    for seed, score in enumerate(scores):
        failed = score is None
        hurt = None if failed else Casualties(serious=1, critical=0, killed=seed % 2)
        crew = CrewReport(name, "greedy", Stance.NEUTRAL, score, (), (score or 0) > 0, hurt)
        crews = (crew,) * len(stats.setup.crews)
        report = GameReport(seed, 6, 100 + seed, FAILED if failed else "nightfall", crews, None)
        stats.add(PlayedGame(report, () if failed else ((Victim.ANIMAL, (12.1, 19.9)),)))
    return stats


def rows_in(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def test_the_summary_has_intervals_and_leaves_out_a_failed_game():
    stats = stats_of([100, -20, 40, 80, None], crews=2)

    text = "\n".join(simulate_report_text.report(stats, stats.summary()))

    assert "Outcomes: 4 nightfall, 1 failed" in text
    assert "50.0 RU on average (-34.2 to 134.2); worst -20, best 100" in text  # 3.182 × 52.92 ÷ 2
    assert "Wins 75.0% of games (30.1% to 95.4%)" in text
    assert "0.50 Characters killed (0.00 to 1.42)" in text
    assert "6.0 Rounds, 101.5 Turns (99.4 to 103.6)" in text
    assert stats.kills[Victim.ANIMAL] == {(12, 20): 4}


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@SUM(A1)", "\t=1", "007", "1/2", "TRUE", "'x"]
)
def test_a_name_that_a_spreadsheet_would_act_on_is_marked_as_text(name):
    (row,) = rows_in(csv_bytes(stats_of([10], name)))

    assert row["crew"] == f"'{name}"


def test_other_text_is_kept_whole_and_numbers_stay_numbers():
    stats = stats_of([-30, None], name := 'Zoë’s "best",\nand; 狼')
    stats.games[1] = replace(stats.games[1], seed=10**18 + 1)

    played, failed = rows_in(data := csv_bytes(stats))

    assert data.startswith(b"\xef\xbb\xbf")
    assert b',"neutral",-30,0,1,0,0,' in data
    assert (played["crew"], failed["score"], failed["seed"]) == (name, "", f"'{10**18 + 1}")


def test_the_heat_is_where_the_kills_were_and_adds_up_to_them():
    field = density(Counter({(30.5, 10.5): 5, (0, 0): 1}), (40, 20), (40, 20))

    assert divmod(field.argmax(), 20) == (30, 10)
    assert field.sum() == pytest.approx(6)


@pytest.mark.parametrize(
    ("scores", "choices"),
    [
        ([], {"scenario": "adversary"}),
        ([1, 0, None], {"scenario": "adversary"}),
        ([-15], {"crews": 6}),
    ],
)
@pytest.mark.full_graphics
def test_any_batch_has_a_picture_which_glows_only_if_something_died(scores, choices):
    stats = stats_of(scores, **choices)

    picture = pygame.image.load(io.BytesIO(picture_bytes(stats, stats.summary())))

    table = picture.subsurface(60, 200, 800, 760)
    hottest = pygame.mask.from_threshold(table, (240, 235, 195), (20, 20, 20))
    assert (hottest.count() > 50) == bool(scores)


@pytest.mark.parametrize(
    ("flags", "refusal"),
    [
        ("--csv nowhere/a.csv", "a.csv: cannot be written"),
        ("--csv a.csv --png .", "cannot be written"),
        ("--csv a --png ./a", "both --csv and --png"),
        ("--csv short.toml", "is the file being read"),
    ],
)
def test_a_bad_output_is_refused_before_any_game(huntfield, tmp_path, monkeypatch, flags, refusal):
    monkeypatch.setattr(Batch, "play_all", lambda *_: pytest.fail("games were played"))

    result = huntfield("simulate", short_scenario(tmp_path), *flags.split())

    assert (result.status, result.out) == (2, "")
    assert refusal in result.err
    assert [path.name for path in tmp_path.iterdir()] == ["short.toml"]


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_ctrl_c_keeps_the_games_so_far_in_every_report(tmp_path):
    flags = "--seed 1 --games 9000 --json --csv a.csv --png a.png --save-dir saves"
    scenario = short_scenario(tmp_path, crews=2)  # For one, its rivals' prices are warned of.
    with subprocess.Popen(
        [sys.executable, "-m", "game", "simulate", scenario, *flags.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as simulate:
        while simulate.poll() is None and not (tmp_path / "saves" / "game-3.json").exists():
            time.sleep(0.05)
        for _ in range(2):
            os.killpg(simulate.pid, signal.SIGINT)
        out, err = simulate.communicate(timeout=120)

    report = json.loads(out)
    seeds = [game["seed"] for game in report["games"]]
    assert (simulate.returncode, err) == (
        130,
        f"huntfield: interrupted after {len(seeds)} of 9000 games\n",
    )
    assert report["interrupted"]
    assert seeds == list(range(1, report["summary"]["games"] + 1)) != []
    assert [int(row["seed"]) for row in rows_in((tmp_path / "a.csv").read_bytes())] == seeds
    assert pygame.image.load(tmp_path / "a.png").width > 1000
    assert not list(tmp_path.glob("saves/.*"))
