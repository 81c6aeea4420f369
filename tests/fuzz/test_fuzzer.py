from random import Random

import pytest

from tools.fuzz.readers import READERS, furnish
from tools.fuzz.trials import attempt


def test_only_bad_input_is_a_sound_way_for_a_reader_to_fail(tmp_path):
    reader = READERS["scene"]
    careless = reader._replace(use=lambda scene: scene.questions[0])

    assert attempt(reader, b"{", tmp_path, patience=0) == (False, None, "")
    assert attempt(reader, b'{"table": [9, 9]}', tmp_path, patience=0) == (True, None, "")
    assert "IndexError" in attempt(careless, b'{"table": [9, 9]}', tmp_path, patience=0).fault


@pytest.mark.parametrize("name", READERS)
def test_each_reader_takes_its_first_seed_and_survives_some_damage_to_it(name, tmp_path):
    reader, random = READERS[name], Random(1)
    furnish(tmp_path)
    seed = next(iter(reader.seeds()))

    damaged = [reader.mutate(seed, seed, random) for _ in range(4)]

    assert attempt(reader, seed, tmp_path, patience=0) == (True, None, "")
    assert [attempt(reader, each, tmp_path, patience=0).details for each in damaged] == [""] * 4
