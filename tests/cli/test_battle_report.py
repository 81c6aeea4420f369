import re
from html import unescape
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from game.ui.report import contents
from tests.host.sample_games import new_hunt

SAMPLES = Path(__file__).parents[1] / "formats" / "samples"


@pytest.fixture(autouse=True)
def small_maps(monkeypatch):
    for name, pixels in (("_TABLE_SIDE", 300), ("_NARROWEST", 150), ("_MAP_WIDTH", 200)):
        monkeypatch.setattr(f"game.render.table.round_maps.{name}", pixels)


def test_a_page_has_every_part_and_needs_no_other_file(huntfield, save, tmp_path):
    log = huntfield("replay", save, "--text").out

    assert huntfield("replay", save, "--report", "out.html").status == 0

    page = (tmp_path / "out.html").read_text("utf-8")
    for part in ("Rosters", "Turning points", "Luck against the odds", "Score sheet"):
        assert f"<h2>{part}</h2>" in page
    rounds = re.findall(r"^Round (\d+) of", log, re.MULTILINE)
    assert re.findall(r"<h3>Round (\d+)</h3>", page) == rounds
    assert re.findall(r'(?:src|href)="(.{5})', page) == ["data:"] * (len(rounds) + 2)
    assert str(tmp_path) not in page


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("save-1-*.json")), ids=lambda p: p.stem)
def test_each_save_of_the_first_release_has_a_report(huntfield, tmp_path, sample):
    assert huntfield("replay", sample, "--report", "my report.md").status == 0

    text = (tmp_path / "my report.md").read_text("utf-8")
    pictures = re.findall(r'<img src="(.*?)"', MarkdownIt().render(text))
    assert pictures
    assert pictures == sorted(each.name for each in tmp_path.glob("*.jpg"))


def test_a_campaign_is_told_week_by_week_even_without_its_hunts(huntfield, tmp_path):
    (tmp_path / "alone.json").write_bytes((SAMPLES / "campaign-1.json").read_bytes())

    huntfield("replay", SAMPLES / "campaign-1.json", "--report", "whole.html")
    huntfield("replay", "alone.json", "--report", "alone.html")

    whole, alone = ((tmp_path / f"{n}.html").read_text("utf-8") for n in ("whole", "alone"))
    assert "<h2>Week 1: " in whole
    assert "<h2>Week 1: " in alone
    assert whole.count("<img") == whole.count("<h3>Round ") > 0
    assert whole.count("standard deviation") == 1
    assert "save is missing or damaged" in unescape(alone)
    assert str(tmp_path) not in alone


def test_a_report_replaces_no_input_and_needs_a_known_suffix(huntfield, save, tmp_path):
    before, named = save.read_bytes(), save.rename(tmp_path / "hunt.html")

    assert "is the file being read" in huntfield("replay", named, "--report", named).err
    assert "must end in .html or .md" in huntfield("replay", named, "--report", "out.pdf").err
    assert named.read_bytes() == before
    assert not (tmp_path / "out.pdf").exists()


def test_a_game_saved_during_set_up_has_a_report_with_no_rounds():
    texts = [getattr(each, "text", "") for each in contents.game_report(new_hunt().to_save())]

    assert "This game is unfinished: it was saved during set-up." in texts
    assert "Round by Round" not in texts
