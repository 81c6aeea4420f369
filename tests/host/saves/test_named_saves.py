import pytest

from game.host.match import Match
from game.host.saves import named_saves
from game.host.saves.autosaves import autosave, latest_unfinished
from game.host.saves.named_saves import SaveFolder, list_saves, save_as
from game.host.saves.recovery import recover_save
from game.model.errors import BadInputError
from game.model.events import TurnBegan
from tests.host.sample_games import finished_hunt, new_hunt, play_on

NAMES = [
    "../../away",
    "C:\\x",
    "/tmp/x",
    "..",
    ".hidden",
    "CON",
    "nul.txt",
    "50%2F",
    "<b>é?",
    "猟" * 48,
]


@pytest.mark.parametrize("name", NAMES)
def test_any_name_stays_text_and_inside_the_folder(name, home):
    path = save_as(new_hunt(), name)

    assert path.parent == home / "saves" / "named"
    assert not set(path.name) & set('<>:"/\\|?*')
    assert path.name.split(".")[0].lower() not in ("", "con", "nul")
    assert [each.name for each in list_saves(*SaveFolder)] == [name]


@pytest.mark.parametrize("name", ["", "  ", "\0\n"])
def test_a_save_needs_a_name(name):
    with pytest.raises(BadInputError, match="needs a name"):
        save_as(new_hunt(), name)


def test_names_that_differ_in_case_and_spaces_are_one_save():
    match = new_hunt()
    save_as(match, "Friday night")
    save_as(play_on(match), " friday  NIGHT ")

    (only,) = list_saves(*SaveFolder)
    assert only.name == "friday NIGHT"
    assert Match.load(only.path).table == match.table


def test_playing_on_from_a_named_save_leaves_it_as_it_was():
    path = save_as(new_hunt(), "Friday")
    before = path.read_bytes()

    autosave(play_on(Match.load(path)))

    assert path.read_bytes() == before


def test_renaming_replaces_no_other_save():
    save_as(new_hunt(), "Friday")
    save_as(new_hunt(), "Sunday")

    with pytest.raises(BadInputError, match="already a save called “Friday”"):
        named_saves.rename(named_saves.find_by_name("Sunday"), "friday")


def test_a_deleted_autosave_does_not_come_back():
    match = new_hunt()
    autosave(match)
    autosave(play_on(match))

    named_saves.delete(*list_saves(SaveFolder.AUTOSAVES))

    assert latest_unfinished() is None


def test_a_folder_that_cannot_be_written_is_named(home):
    home.mkdir()
    (home / "saves").touch()

    with pytest.raises(BadInputError, match=r"Friday\.json: cannot be written"):
        save_as(new_hunt(), "Friday")


def test_the_last_good_state_of_a_replaced_save_is_the_one_before():
    match = play_on(new_hunt(), 9)
    earlier = match.table
    save_as(match, "Friday")
    path = save_as(play_on(match), "Friday")
    path.write_bytes(b"\0" * 99)

    assert recover_save(path).match.table == earlier
    assert path.read_bytes() == b"\0" * 99


def last_turn_in(data, events):
    count = data.count(b'"turn_began"')
    return [n for n, event in enumerate(events) if isinstance(event, TurnBegan)][count - 1]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data, at: data[:at],
        lambda data, at: data[:at] + "”".encode()[:2],
        lambda data, at: data[:at] + b"\0" * 512 + data[at + 512 :],
        lambda data, at: data[:at] + b'{"event":"turn_began","model":"nobody"},' + data[at:],
    ],
    ids=["cut", "cut-in-a-letter", "hole", "stranger"],
)
def test_with_none_before_it_is_the_last_turn_that_can_be_read(spoil, tmp_path):
    original, path = finished_hunt(), tmp_path / "hunt.json"
    original.write(path)
    data = path.read_bytes()
    at = data.index(b'{"event":"turn_ended"', len(data) // 2)
    path.write_bytes(spoil(data, at))

    match = recover_save(path).match

    turn = last_turn_in(data[:at], original.events)
    assert turn <= len(match.events) < turn + 60
    assert match.events == original.events[: len(match.events)]
    assert match.decision
    assert match.path is None
    assert path.read_bytes() == spoil(data, at)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"",
        lambda data: data[:900],
        lambda data: data.replace(b'"version":1', b'"version":2', 1),
        lambda data: data.replace(b'"greedy"', b'"genius"', 1),
        lambda data: b'{"setup":' + b"[" * 100_000,
    ],
    ids=["empty", "no-setup", "newer", "unknown-bot", "deep"],
)
def test_some_files_hold_no_good_state(spoil, tmp_path):
    path = tmp_path / "hunt.json"
    play_on(new_hunt(), 12).write(path)
    path.write_bytes(spoil(path.read_bytes()))

    assert recover_save(path) is None
