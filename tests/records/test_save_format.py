import json
import subprocess
import sys

import pytest

from game.model.errors import BadInputError
from game.records import save_format
from game.records.replay import log, moments, table_after
from tests.host.sample_games import finished_hunt, new_hunt, play_on


@pytest.fixture(scope="module")
def text():
    return save_format.encode(play_on(new_hunt(), 20).to_save()).decode()


def test_a_save_reads_back_as_it_was_written():
    save = finished_hunt().to_save()

    assert save_format.decode(save_format.encode(save).decode(), "hunt.json") == save


def test_the_events_rebuild_the_table():
    match = play_on(new_hunt(), 30)

    *_, last = moments(match.setup, match.events)

    assert table_after(match.setup, match.events) == last.after == match.table


def test_a_save_is_replayed_without_the_rules(tmp_path):
    match = finished_hunt()
    match.write(tmp_path / "hunt.json")
    script = """
import sys
sys.modules["game.rules"] = None
from game.records import replay, save_format
save = save_format.decode(open(sys.argv[1], encoding="utf-8").read(), "hunt.json")
print(len(replay.log(save.setup, save.events)))
"""

    told = subprocess.check_output([sys.executable, "-c", script, tmp_path / "hunt.json"])

    assert int(told) == len(log(match.setup, match.events))


@pytest.mark.parametrize(
    "stranger",
    ["[]", "null", "{}", '{"version": 1}', "hello", pytest.param("[" * 100_000, id="deep")],
)
def test_another_kind_of_file_is_not_called_damaged(stranger):
    with pytest.raises(BadInputError, match=r"hunt\.json: is not a Huntfield save"):
        save_format.decode(stranger, "hunt.json")


def test_a_save_that_was_cut_short_is_damaged(text):
    with pytest.raises(BadInputError, match=r"hunt\.json: this save is damaged .*truncated"):
        save_format.decode(text[: len(text) // 2], "hunt.json")


def first(save, name):
    return next(event for event in save["events"] if event["event"] == name)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda save: save.update(version=2, events="new"), "newer Huntfield, in format 2"),
        (lambda save: save.update(version="1"), "version: this save is damaged"),
        (lambda save: save.pop("commands"), "damaged.*commands"),
        (lambda save: save.update(seats=[]), "seats: .*one seat for each crew"),
        (lambda save: save["setup"].update(seed="one"), r"setup\.seed: this save is damaged"),
        (lambda save: save["setup"]["scenario"].update(ticks=0), r"setup\.scenario: .*one Tick"),
        (lambda save: save["setup"]["crews"][0].update(livery=6), "no livery 6"),
        (lambda save: save["events"][0].update(event="feast"), r"events\[0\].*feast"),
        (lambda save: first(save, "turn_began").update(model="x"), r"events\[\d+\].*“turn_began”"),
        (lambda save: first(save, "step").update(target="x"), r"events\[\d+\].*“step”"),
        (lambda save: first(save, "moved").update(paths={}), r"events\[\d+\].*“moved”"),
    ],
)
def test_a_spoilt_save_is_refused_with_the_place_and_the_cause(text, spoil, complaint):
    save = json.loads(text)
    spoil(save)

    with pytest.raises(BadInputError, match=rf"hunt\.json: .*{complaint}"):
        save_format.decode(json.dumps(save), "hunt.json")
