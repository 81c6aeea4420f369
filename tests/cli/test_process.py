"""What only a process of its own can show."""

import os
import subprocess
import sys

from game.host.match import Match
from tests.host.sample_games import finished_hunt

HUNTFIELD = sys.executable, "-m", "game"


def run(*argv, **environment):
    return subprocess.run(argv, capture_output=True, env=os.environ | environment, check=True)


def test_a_seed_gives_the_same_save_under_another_hash_seed(save, tmp_path):
    flags = "--seed", "1", "--save-dir", tmp_path

    run(*HUNTFIELD, "simulate", "wild-hunt", *flags, PYTHONHASHSEED="101")

    assert (tmp_path / "game-1.json").read_bytes() == save.read_bytes()


def test_the_same_commands_give_the_same_events_under_another_hash_seed(save, tmp_path):
    script = """
import sys
from pathlib import Path
from game.host.match import Match
played = Match.load(Path(sys.argv[1]))
again = Match.new(played.setup, [None])
for command in played.commands:
    again.submit(command)
again.write(Path(sys.argv[2]))
"""

    run(sys.executable, "-c", script, save, tmp_path / "again.json", PYTHONHASHSEED="202")

    assert Match.load(tmp_path / "again.json").events == finished_hunt().events


def test_a_console_with_a_small_alphabet_gets_plain_marks(save):
    save.write_bytes(save.read_bytes().replace(b'"Sol"', '"Søl"'.encode()))

    result = run(*HUNTFIELD, "replay", save, "--text", PYTHONIOENCODING="ascii")

    assert result.stderr == b""
    assert b"S\\xf8l moves" in result.stdout
    assert b'" of that edge' in result.stdout


def test_a_reader_that_hangs_up_causes_no_complaint(save):
    argv, pipe = (*HUNTFIELD, "replay", save, "--json"), subprocess.PIPE
    with subprocess.Popen(argv, stdout=pipe, stderr=pipe) as process:
        process.stdout.close()

        assert process.stderr.read() == b""
        assert process.wait() == 141


def test_help_waits_for_no_heavy_library():
    imported = run(sys.executable, "-X", "importtime", "-m", "game", "--help").stderr

    assert b"argparse" in imported
    assert not [name for name in (b"pygame", b"pymunk", b"numpy") if name in imported]
