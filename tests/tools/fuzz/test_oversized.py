import shutil

import pytest

from game.model.errors import BadInputError
from tools.fuzz.oversized import CASES


@pytest.mark.parametrize("name", CASES)
def test_an_oversized_file_is_refused_with_its_name_and_the_limit(name, tmp_path, monkeypatch):
    monkeypatch.setattr("tools.fuzz.oversized.FILE_SIZE", 11 * 2**20)
    case = CASES[name]
    path = case.write(tmp_path)

    with pytest.raises(BadInputError) as refusal:
        case.read(path)

    shutil.rmtree(tmp_path)  # pytest keeps its folders, and these files are large.
    assert case.words in refusal.value.cause
    assert str(tmp_path) in refusal.value.source
