from random import Random

import pytest

from tools.fuzz.__main__ import main
from tools.fuzz.run_input import attempt
from tools.fuzz.targets import TARGETS, copy_support_files


def test_only_bad_input_is_a_sound_way_for_a_reader_to_fail(tmp_path):
    reader = TARGETS["scene"]
    careless = reader._replace(use=lambda scene: scene.questions[0])

    assert attempt(reader, b"{", tmp_path, timeout_scale=0) == (False, None, "")
    assert attempt(reader, b'{"table": [9, 9]}', tmp_path, timeout_scale=0) == (True, None, "")
    assert "IndexError" in attempt(careless, b'{"table": [9, 9]}', tmp_path, timeout_scale=0).fault


def test_a_time_too_short_for_one_run_is_refused(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["fuzz", "user-data", "--seconds", "1"])

    with pytest.raises(SystemExit):
        main()

    assert "--seconds must be 5 or more" in capsys.readouterr().err


@pytest.mark.parametrize("name", TARGETS)
def test_each_reader_takes_its_first_seed_and_survives_some_damage_to_it(name, tmp_path):
    reader, random = TARGETS[name], Random(1)
    copy_support_files(tmp_path)
    seed = next(iter(reader.seeds()))

    damaged = [reader.mutate(seed, seed, random) for _ in range(4)]

    assert attempt(reader, seed, tmp_path, timeout_scale=0) == (True, None, "")
    assert [attempt(reader, each, tmp_path, timeout_scale=0).details for each in damaged] == [
        ""
    ] * 4
