import copykitten
import pygame
import pytest
from msgspec.structs import replace

from game.host.match import Match
from game.host.scenes import open_scene, scene_of
from game.host.setups import Choices, resolve
from game.model.maps import MapArt, PlacedImage
from game.ui.clipboard import write_image
from tests.ui.driver import AppDriver
from tests.ui.sandbox.sandbox_driver import CTRL, SandboxDriver


def test_the_title_leads_here_and_back_and_the_work_is_still_there(player):
    player.put("Deer", 20, 20)
    player.click("Back")
    player.click("Range & Sight")
    assert player.model("Deer").at == (20, 20)


def test_closing_the_window_keeps_the_scene_with_its_own_maps_art(player, tmp_path):
    photo = tmp_path / "photo.png"
    pygame.image.save(pygame.Surface((8, 8)), photo)
    art = MapArt((PlacedImage(str(photo), None, (15, 12), (30, 24)),))
    player = SandboxDriver(replace(player.screen.editor.scene, art=art))
    player.put("Deer", 20, 20)
    player.close_window()
    again = SandboxDriver()
    assert again.model("Deer").at == (20, 20)
    assert again.screen.editor.scene.art == art


def test_a_game_in_progress_is_unchanged_on_return():
    match = Match.new(resolve(Choices(seed=1)), [None])
    player = SandboxDriver(scene_of(match), match)
    before, viewer = match.table, player.screen.editor.pair[0]
    player.tap(viewer.at)
    player.press("delete")
    assert viewer.id not in player.table.models
    player.press("escape")
    assert player.screen.match.table == before


@pytest.mark.full_graphics
def test_one_key_copies_the_proof_card_and_saves_one_that_reopens(player, home, clipboard):
    player.put("Deer", 20, 9)
    player.press("c")
    pixels, width, height = clipboard["picture"]
    assert len(pixels) == 4 * width * height
    (card,) = (home / "proofs").iterdir()
    assert player.sees(str(card))
    friend = AppDriver()
    friend.frame(pygame.Event(pygame.DROPFILE, file=str(card)))
    assert friend.screen.editor.pair[1].at == (20, 9)


def test_a_copied_picture_says_that_the_position_must_be_sent_another_way(player):
    player.press("c")
    assert player.sees("To share the position too, send the file or the code.")


def test_with_no_clipboard_the_card_is_saved_and_says_where(player, home, inject):
    def refuse(*picture):
        raise copykitten.CopykittenError("no display")

    inject({write_image: refuse})
    player.press("c")
    assert player.sees("There is no clipboard here")
    assert player.sees(str(next((home / "proofs").iterdir())))


def test_a_copied_code_is_pasted_back_and_opening_can_be_undone(player):
    player.press("c")
    player.click("Copy code")
    player.click("Back")
    player.put("Deer", 2, 2)
    player.press("v", CTRL)
    assert player.model("Deer").at == (19, 10.8)
    player.press("z", CTRL)
    assert player.model("Deer").at == (2, 2)


def test_a_bad_file_or_code_is_refused_and_loses_nothing(player, tmp_path, clipboard):
    scene = player.screen.editor.scene
    (tmp_path / "notes.json").write_text("{oops")
    player.drop(tmp_path / "notes.json")
    assert "notes.json" in player.app.notice
    clipboard["text"] = "see you at eight"
    player.press("v", CTRL)
    assert "code" in player.app.notice
    assert player.screen.editor.scene is scene


def test_an_example_opens_and_the_scene_that_it_replaced_is_on_offer(player):
    player.put("Deer", 2, 2)
    player.press("o")
    player.click("Through a slit")
    assert player.table.terrain == open_scene("through-a-slit").table.terrain
    player.press("o")
    player.click(next(label for label in player.labels if ":" in label))
    assert player.model("Deer").at == (2, 2)


def test_a_bare_map_opens_with_two_models_where_they_may_stand():
    player = SandboxDriver(open_scene("thornwick"))
    assert player.sees("Archer looks at Deer")
    assert not any(label.startswith("Illegal") for label in player.table_labels())


def test_a_scene_is_saved_where_the_player_says(player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player.press("s")
    player.click("Save")
    assert open_scene(tmp_path / "scene.json").table.terrain == player.table.terrain
