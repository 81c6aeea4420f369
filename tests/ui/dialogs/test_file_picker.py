from pathlib import Path

import pygame
import pytest

from game.model.errors import BadInputError
from game.ui.dialogs.file_picker import FileDialog
from tests.ui.driver import AppDriver


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "moors").mkdir()
    for name in ("fen.tmx", "Écluse &b;.TMX", "notes.txt", ".hidden.tmx", "moors/tor.tmx"):
        (tmp_path / name).write_text("")
    monkeypatch.chdir(tmp_path)
    return tmp_path


def browse(on_pick, save_as=None):
    player = AppDriver()
    player.app.push(FileDialog(player.app, "A map", [".tmx"], on_pick, save_as))
    player.frame()
    return player


def test_it_lists_folders_and_then_files_of_the_kind(folder):
    labels = browse(print).labels
    assert labels[2:5] == ["moors", "fen.tmx", "Écluse &b;.TMX"]
    assert not {"notes.txt", ".hidden.tmx"} & set(labels)


def test_double_clicks_open_a_file_and_the_next_dialog_starts_in_its_folder(folder):
    picked = []
    player = browse(picked.append)
    for label in ("moors", "moors", "tor.tmx", "tor.tmx"):
        player.click(label)
    assert picked == [folder / "moors" / "tor.tmx"]
    assert not isinstance(player.screen, FileDialog)
    player.app.push(FileDialog(player.app, "A map", [".tmx"], print))
    player.frame()
    assert player.can("tor.tmx")


def test_keys_alone_find_a_file(folder):
    picked = []
    player = browse(picked.append)
    for key in ("down", "return", "backspace"):
        player.press(key)
    player.type("f")
    player.press("return")
    assert picked == [folder / "fen.tmx"]


def test_enter_opens_a_typed_path(folder):
    picked = []
    player = browse(picked.append)
    player.click("fen.tmx")
    player.click("Name or path")
    player.type('"moors/tor.tmx" ')
    player.press("return")
    assert picked == [folder / "moors" / "tor.tmx"]


def test_a_file_can_be_dropped_even_while_typing(folder):
    picked = []
    player = browse(picked.append)
    player.click("Name or path")
    player.frame(pygame.Event(pygame.DROPFILE, file=str(folder / "fen.tmx")))
    assert picked == [folder / "fen.tmx"]


def test_a_long_folder_scrolls(folder):
    for number in range(60):
        (folder / f"zone {number:02}.tmx").write_text("")
    player = browse(print)
    assert not player.can("zone 59.tmx")
    player.wheel(-100)
    assert player.can("zone 59.tmx")
    player.press("home")
    assert player.can("moors")


def test_a_refusal_is_shown_and_the_dialog_stays(folder):
    def refuse(path):
        raise BadInputError(path, "is empty", "line 1")

    player = browse(refuse)
    player.click("fen.tmx")
    player.click("Open")
    assert player.sees(f"{folder / 'fen.tmx'}: line 1: is empty")
    assert isinstance(player.screen, FileDialog)


def test_a_folder_that_cannot_be_read_is_not_entered(folder, monkeypatch):
    def forbid(path):
        raise PermissionError(13, "Permission denied")

    player = browse(print)
    monkeypatch.setattr(Path, "iterdir", forbid)
    player.click("moors")
    player.click("Open")
    assert player.sees("cannot be read (Permission denied)")
    assert player.can("fen.tmx")


def test_saving_adds_the_suffix_and_keeps_the_name_between_folders(folder):
    picked = []
    player = browse(picked.append, save_as="new")
    for label in ("moors", "moors", "Save"):
        player.click(label)
    assert picked == [folder / "moors" / "new.tmx"]


def test_saving_asks_before_it_replaces_a_file(folder):
    picked = []
    player = browse(picked.append, save_as="fen")
    player.press("return")
    player.press("return")
    assert player.sees("Replace it?")
    player.click("Keep it")
    assert not picked
    player.click("Save")
    player.click("Replace it")
    assert picked == [folder / "fen.tmx"]


@pytest.mark.parametrize("name", ["ford", "брод", "מעבר", "浅瀬"])
def test_a_name_is_typed_with_no_click_and_replaces_the_suggestion(folder, name):
    picked = []
    player = browse(picked.append, save_as="scene.tmx")
    player.type(name + "x")
    player.press("backspace")
    player.press("return")
    assert picked == [folder / f"{name}.tmx"]


def test_a_path_is_typed_with_no_click(folder):
    picked = []
    player = browse(picked.append)
    player.type("moors/tor.tmx")
    player.press("return")
    assert picked == [folder / "moors" / "tor.tmx"]


def test_the_list_and_escape_work_while_a_name_is_being_typed(folder):
    picked = []
    player = browse(picked.append, save_as="scene")
    for key in ("down", "return"):
        player.press(key)
    player.type("new")
    player.press("return")
    assert picked == [folder / "moors" / "new.tmx"]
    player = browse(picked.append, save_as="scene")
    player.press("escape")
    assert not isinstance(player.screen, FileDialog)


def test_enter_belongs_to_an_input_method_until_its_word_is_entered(folder):
    picked = []
    player = browse(picked.append, save_as="scene")
    player.frame(pygame.Event(pygame.TEXTEDITING, text="あさせ", start=3, length=0))
    player.press("return")
    assert not picked
    player.frame(pygame.Event(pygame.TEXTINPUT, text="浅瀬"))
    player.press("return")
    assert picked == [folder / "浅瀬.tmx"]
