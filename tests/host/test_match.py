import json

import pytest

from game.geometry import Edge
from game.host.auto_answers import StandingOrder
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import ChooseEdge, Ready
from game.model.decisions import PickEdge, PlaceCrew
from game.model.errors import BadInputError, IllegalCommandError
from tests.host.sample_games import finished_hunt, new_hunt, play_on, short_scenario


def test_a_new_match_waits_for_its_person():
    match = new_hunt(seat=None)

    match.play_out()

    assert isinstance(match.decision, PickEdge)
    assert not match.bot_is_due
    assert match.commands == []


def test_a_command_and_its_events_join_the_history():
    match = new_hunt(seat=None)
    before = list(match.events)

    events = match.submit(ChooseEdge(Edge.NORTH))

    assert isinstance(match.decision, PlaceCrew)
    assert match.events == before + events
    assert match.commands == [ChooseEdge(Edge.NORTH)]


def test_a_refused_command_changes_nothing():
    match = new_hunt(seat=None)
    before = match.to_save()

    with pytest.raises(IllegalCommandError):
        match.submit(Ready())

    assert match.to_save() == before


def test_bots_play_until_the_person_is_asked(tmp_path):
    setup = resolve(Choices(scenario=short_scenario(tmp_path, crews=3), crews=3, seed=4))
    match = Match.new(setup, ["random", None, "Greedy"])

    match.play_out()

    assert match.seats == ("random", None, "greedy")
    assert match.decision.crew == "crew-2"


def test_a_bot_says_the_same_when_asked_twice():
    match = play_on(new_hunt("random"), 12)

    assert match.bot_command() == match.bot_command()


def test_a_game_that_is_over_asks_nobody():
    match = finished_hunt()

    assert match.table.outcome is not None
    assert match.decision is None
    assert not match.bot_is_due


def test_a_game_saved_and_loaded_at_every_decision_goes_the_same_way(tmp_path):
    setup = resolve(Choices(scenario=short_scenario(tmp_path), seed=2))
    straight, interrupted = Match.new(setup, ["random"]), Match.new(setup, ["random"])
    straight.play_out()

    while interrupted.decision:
        play_on(interrupted).write(tmp_path / "save.json")
        interrupted = Match.load(tmp_path / "save.json")

    assert interrupted.events == straight.events
    assert interrupted.commands == straight.commands
    assert interrupted.table == straight.table


def test_auto_answers_are_saved_with_the_game(tmp_path):
    match = new_hunt()
    match.auto_answers.orders["crew-1-1"] = StandingOrder(((3.0, 4.0),))
    match.auto_answers.crews_first["crew-1"] = True

    match.write(tmp_path / "save.json")

    assert Match.load(tmp_path / "save.json").auto_answers == match.auto_answers


def test_a_save_needs_none_of_its_content_files(tmp_path):
    scenario = short_scenario(tmp_path)
    Match.new(resolve(Choices(scenario=scenario, seed=1)), ["greedy"]).write(tmp_path / "save.json")
    (tmp_path / "short.toml").unlink()

    match = Match.load(tmp_path / "save.json")
    match.play_out()

    assert match.table.clock.round == 1
    assert match.table.outcome is not None


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_opens_after_an_editor_has_been_at_it(tmp_path, encoding):
    match, path = play_on(new_hunt(), 8), tmp_path / "save.json"
    match.write(path)
    tidied = json.dumps(json.loads(path.read_bytes()), indent=2, ensure_ascii=False)
    path.write_text(tidied, encoding=encoding, newline="\r\n")

    assert Match.load(path).game == match.game


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda save: save["snapshot"].update(stack=[]), "snapshot: this save is damaged"),
        (lambda save: save["snapshot"]["stack"][-1].update(frame="x"), r"snapshot\.stack\[\d\]"),
        (lambda save: save["snapshot"]["stack"][-1].update(crew="x"), "no crew “x”"),
        (lambda save: save.update(seats=["oracle"]), "no bot called “oracle”"),
        (lambda save: save["setup"].update(options=["flight"]), "no rule called “flight”"),
        (lambda save: save["setup"]["terrain"].update(width=900), "limit of 240"),
    ],
)
def test_a_save_that_cannot_be_played_on_is_refused_by_name(tmp_path, spoil, complaint):
    path = tmp_path / "save.json"
    play_on(new_hunt()).write(path)
    save = json.loads(path.read_bytes())
    spoil(save)
    path.write_text(json.dumps(save))

    with pytest.raises(BadInputError, match=complaint) as refusal:
        Match.load(path)

    assert refusal.value.source == str(path)


def test_a_write_that_fails_leaves_the_old_file_whole(tmp_path, monkeypatch):
    match, path = new_hunt(), tmp_path / "saves" / "save.json"
    match.write(path)
    before = path.read_bytes()

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        play_on(match).write(path)

    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_a_seat_goes_to_a_bot_and_back_and_is_saved_with_the_options():
    match = Match.new(resolve(Choices(crews=2, seed=1, options=("snap-shot",))), [None, None])

    match.hand_over(match.decision.crew, "Random")
    loaded = Match.from_save(match.to_save())

    assert (loaded.bot_is_due, loaded.table.options) == (True, ("snap-shot",))
    assert loaded.seats.count("random") == 1
    loaded.hand_over(match.decision.crew, None)
    assert loaded.seats == (None, None)
