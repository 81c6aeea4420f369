"""No command's output replaces one of its inputs, or is left half written."""

import errno
import json
import os
import shutil
import sys

import pytest

from game.host.match import Match
from game.host.setups import Choices, resolve
from tests.host.sample_games import short_scenario
from tests.host.user_maps import user_map

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX's kinds of file")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        "map club.tmx --png club.png",
        "map club.tmx --png tiles.png",
        "map club.tmx --png sketch.png",
        "map CLUB.tmx --png club.tmx",
        "look club.tmx --png tiles.tsx",
        "look scene.json --png club.png",
        "look save.json --png club.png",
        "replay save.json --png club.png",
        "simulate short.toml --map club.tmx --png club.png",
        "simulate short.toml --map club.tmx --csv tiles.tsx",
        "simulate short.toml --map club.tmx --csv linked.png",
    ],
)
def test_an_output_never_replaces_a_file_that_was_read(huntfield, tmp_path, command):
    map = user_map(tmp_path)
    short_scenario(tmp_path)
    (tmp_path / "linked.png").hardlink_to(tmp_path / "club.png")
    (tmp_path / "scene.json").write_text(json.dumps({"map": "club.tmx"}))
    if "save.json" in command:
        Match.new(resolve(Choices(map=str(map))), [None]).write(tmp_path / "save.json")
    before = contents(tmp_path)

    result = huntfield(*command.split())

    assert result.status == 2
    assert f"{command.split()[-1]}: is the file being read" in result.err
    assert contents(tmp_path) == before


@pytest.mark.parametrize("flag", ["--map", "--csv"])
def test_a_batch_s_saves_replace_no_other_file_of_the_command(huntfield, tmp_path, flag):
    shutil.copy(user_map(tmp_path), "game-2.json")
    flags = "--seed", 1, "--games", 2, "--save-dir", ".", flag, "game-2.json"

    result = huntfield("simulate", short_scenario(tmp_path), *flags)

    assert result.status == 2
    assert "game-2.json: a save would replace it" in result.err


def test_a_full_disk_leaves_the_old_output_as_it_was(huntfield, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    scenario = short_scenario(tmp_path)
    (tmp_path / "games.csv").write_text("last week's")
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", full)

    result = huntfield("simulate", scenario, "--csv", "games.csv")

    assert "games.csv: cannot be written (No space" in result.err
    assert contents(tmp_path) == before


@posix_only
def test_a_replaced_output_keeps_its_link_and_its_permissions(huntfield, tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)

    huntfield("simulate", short_scenario(tmp_path), "--csv", link)

    assert link.is_symlink()
    assert b"scenario" in real.read_bytes()
    assert real.stat().st_mode & 0o777 == 0o600


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(huntfield, tmp_path):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        huntfield("simulate", short_scenario(tmp_path), "--csv", "pipe")

        assert b"scenario" in reader.read()


def test_nothing_that_is_shared_names_a_folder(huntfield, tmp_path, monkeypatch):
    private = tmp_path / "marta-lopez"
    map, scenario = user_map(private), short_scenario(private)
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir(tmp_path / "elsewhere")
    flags = "--seed", 1, "--save-dir", private, "--csv", "games.csv", "--png", "games.png"

    report = huntfield("simulate", scenario, "--map", map, *flags)
    log = huntfield("replay", private / "game-1.json", "--text")
    events = huntfield("replay", private / "game-1.json", "--json")

    written = contents(tmp_path / "elsewhere")
    assert b"game-1.json" in written["games.csv"]
    shared = [*written.values(), (private / "game-1.json").read_bytes()]
    for data in (*shared, *(each.out.encode() for each in (report, log, events))):
        assert data
        assert b"marta-lopez" not in data
