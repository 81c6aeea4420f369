import os
import unicodedata
from unittest import mock

import pytest

from game.content.io.files import is_network_path, locate, read_bytes, read_text, write_atomically
from game.content.io.json_parser import read_json
from game.content.io.names import nearest_name
from game.content.io.size_limits import MAX_FILE_BYTES
from game.model.errors import BadInputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_text_with_a_byte_order_mark_reads_alike(tmp_path, encoding):
    path = tmp_path / "scene.json"
    path.write_bytes("\ufeff{\r\nCafé 壁\r\n".encode(encoding))
    assert read_text(path) == "{\nCafé 壁\n"


def test_what_is_not_a_readable_file_is_refused_by_name(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(MAX_FILE_BYTES + 1)
    for name, cause in [("gone", "no such file"), ("", "is a folder"), ("huge", "limit of 50 MB")]:
        with pytest.raises(BadInputError, match=cause) as refusal:
            read_bytes(tmp_path / name)
        assert refusal.value.source == str(tmp_path / name)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "is empty"),
        (b'{\n "a": 1\n "b": 2}', "line 3, column 2: is not valid JSON"),
        (b'["NaN",\n NaN]', "line 2, column 2: NaN is not a finite number"),
        (b"[-Infinity]", "-Infinity is not a finite number"),
        (b"[1e999]", "1e999 is not a finite number"),
        (b"1" * 5000, "too many digits"),
        (b'{"at": 1, "at": 2}', '"at" is given twice'),
        (b'"\\ud800"', "half a character"),
        (b'\n"caf\xe9"', "line 2: is not UTF-8 text"),
        ("\n\n[]".encode("utf-16")[:-1], "line 3: is not UTF-16-LE text"),
        ("[]".encode("utf-16-le"), "line 1: is not UTF-8 text; save it as UTF-8"),
        ("[]".encode("utf-32"), "line 1: is not UTF-8 text; save it as UTF-8"),
        (b"[" * 33 + b"]" * 33, "limit of 32"),
        (b"[" * 100_000, "limit of 32"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_json_is_refused_with_its_place_and_cause(tmp_path, data, cause):
    (tmp_path / "scene.json").write_bytes(data)
    with pytest.raises(BadInputError, match=cause):
        read_json(tmp_path / "scene.json")


def test_json_may_nest_up_to_the_limit(tmp_path):
    (tmp_path / "scene.json").write_text("[" * 32 + "]" * 32)
    assert str(read_json(tmp_path / "scene.json")) == "[" * 32 + "]" * 32


@pytest.mark.parametrize(
    "reference",
    [
        "Décor/mur.png",
        "Décor\\mur.png",
        " DÉCOR/Mur.PNG ",
        "./Décor/../Décor/mur.png",
        unicodedata.normalize("NFD", "Décor/mur.png"),
    ],
)
def test_a_reference_is_found_as_people_write_it(tmp_path, reference):
    wall = tmp_path / "Décor" / "mur.png"
    wall.parent.mkdir()
    wall.touch()
    assert locate(reference, tmp_path / "map.tmx").samefile(wall)
    assert locate(reference, tmp_path).samefile(wall)


@pytest.mark.parametrize("reference", ["gone.png", "", "a\0b", "x" * 5000], ids=range(4))
def test_a_reference_to_nothing_is_not_found(tmp_path, reference):
    assert locate(reference, tmp_path / "map.tmx") is None


def test_an_ambiguous_reference_names_both_files(tmp_path):
    (tmp_path / " wall.png").touch()
    (tmp_path / "  Wall.png").touch()
    with pytest.raises(BadInputError, match=r"ambiguous.* Wall\.png or .* wall\.png"):
        locate("wall.png", tmp_path / "map.tmx")


def test_the_nearest_name_has_to_be_near():
    assert nearest_name("STALKR", ["cazador", "stalker"]) == "stalker"
    assert nearest_name("mule", ["cazador", "wolf"]) is None


NETWORK_PATHS = [
    "//host/share/a.png",
    r"\\host\share\a.png",
    r" /\host\share\a.png",
    r"\\?\UNC\host\share\a.png",
    r"\\.\UNC\host\share\a.png",
    r"\??\UNC\host\share\a.png",
    r"\\.\C:\..\UNC\host\share\a.png",
    "https://host/a.png",
    "FILE://host/a.png",
]


@pytest.mark.parametrize("text", NETWORK_PATHS)
def test_a_network_path_is_known_by_its_text_and_never_looked_for(text):
    beside = mock.MagicMock()
    assert is_network_path(text)
    assert locate(text, beside) is None
    assert beside.method_calls == []


@pytest.mark.parametrize("text", ["a.png", "../a//b.png", "/a.png", "C://a.png"])
def test_a_local_path_is_not_a_network_path(text):
    assert not is_network_path(text)


def test_a_file_that_windows_holds_open_for_a_moment_is_still_replaced(tmp_path, monkeypatch):
    in_use = PermissionError(13, "Access is denied")
    in_use.winerror = 5
    replace = mock.Mock(side_effect=[in_use, in_use, mock.DEFAULT], wraps=os.replace)
    monkeypatch.setattr(os, "replace", replace)

    write_atomically(b"new", tmp_path / "save.json")

    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"new"]
    assert replace.call_count == 3
