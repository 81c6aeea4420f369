"""From a photo to a game, by clicks."""

from math import dist

import pygame
import pytest

from game.content.maps import load_map
from game.host.scene_editor import own_tables, saved_scenes
from game.host.scenes import scene_code
from game.host.setups import map_art
from game.ui.own_table.photo_screen import PhotoScreen
from game.ui.proofs import proof_png
from tests.made_photos import CORNERS, MARKS, SECRETS, pixel_of, save_as_a_phone_does
from tests.ui.driver import AppDriver


def finish_work(player):
    if isinstance(player.screen, PhotoScreen):
        player.screen.wait()
    player.frame()


@pytest.fixture
def photo(tmp_path_factory):
    return save_as_a_phone_does(tmp_path_factory.mktemp("phone") / "SecretStreet.jpg")


@pytest.fixture
def traced(player, photo):
    """The photo's table, with its building traced, and a Stalker and a Deer on two of its marks."""
    player.drop(photo)
    finish_work(player)
    assert player.sees("Only what lies on the table’s surface is to scale")
    for n in (2, 0, 1, 3):
        assert not player.can("Use this table")
        player.click_at(tuple(map(int, player.screen.to_window(pixel_of(*CORNERS[n])))))
    player.click("Use this table")
    finish_work(player)
    player.press("t")
    player.click("Building")
    player.carry((20, 18), (28, 24))
    player.add("Stalker", (9, 30))
    player.add("Deer", (40, 6))
    return player


def test_a_photo_dropped_on_the_title_opens_and_a_bad_one_is_refused(photo):
    player = AppDriver()
    player.frame(pygame.Event(pygame.DROPFILE, file=str(photo)))
    finish_work(player)
    assert player.sees("Click its four corners")
    player.click("Back")
    photo.write_bytes(photo.read_bytes()[:5000])
    player.frame(pygame.Event(pygame.DROPFILE, file=str(photo)))
    finish_work(player)
    assert "cut short or damaged" in player.app.notice
    assert len(player.app.screens) == 1


@pytest.mark.parametrize("name", ["notes.json", "damaged.jpg"])
def test_a_refused_file_dropped_on_the_photo_leaves_it_open(player, photo, tmp_path, name):
    player.drop(photo)
    finish_work(player)
    player.click_at(tuple(map(int, player.screen.to_window(pixel_of(*CORNERS[0])))))
    (tmp_path / "notes.json").write_text("not a scene")
    (tmp_path / "damaged.jpg").write_bytes(photo.read_bytes()[:5000])

    player.drop(tmp_path / name)
    finish_work(player)

    assert name in player.app.notice
    assert player.sees("3 to go")


def test_another_photo_dropped_on_the_photo_starts_afresh(player, photo):
    player.drop(photo)
    finish_work(player)
    player.click_at(tuple(map(int, player.screen.to_window(pixel_of(*CORNERS[0])))))

    player.drop(photo)
    finish_work(player)

    assert player.sees("4 to go")


def test_a_saved_map_reads_back_the_same_and_is_in_the_map_list(traced):
    scene = traced.screen.editor.scene
    assert traced.piece("Building").painted
    assert dist(traced.model("Stalker").at, MARKS[255, 0, 255]) < 0.1
    for _ in range(2):
        traced.click("Save as map")
        traced.press("return")
    maps = [load_map(path) for path in own_tables.saved_maps()]
    assert sorted(each.label.name for each in maps) == ["My table", "My table 2"]
    assert maps[0].terrain == scene.table.terrain
    assert (maps[0].art.photo.centre, maps[0].art.photo.size) == ((24, 24), (48, 48))
    traced.click("Open")
    traced.click("A map…")
    traced.wait_until(lambda: "My table 2" in traced.labels)


def test_play_here_keeps_the_table_for_every_scenario(traced):
    terrain = traced.table.terrain
    traced.click("Play")
    traced.click("Play here")
    traced.click("Adversary Hunt")
    traced.click("Begin the hunt")
    setup = traced.app.navigator._match.setup
    assert (setup.scenario.id, setup.terrain) == ("adversary", terrain)
    assert map_art(setup.map).photo


@pytest.mark.full_graphics
def test_nothing_written_holds_the_photos_location_or_camera(traced, home):
    traced.tap("Stalker", "Deer")
    scene, models = traced.screen.editor.scene, traced.table.standing
    saved_scenes.save(scene, home / "sent.json")
    assert saved_scenes.open_with_art(home / "sent.json").art == scene.art
    own_tables.save_as_map(scene, "Club")
    (home / "card.png").write_bytes(proof_png(scene))
    (home / "code.txt").write_text(scene_code(scene))
    traced.click("Play")
    traced.click("Play from this position")
    match = traced.app.navigator._match
    assert [each.at for each in match.table.standing] == [each.at for each in models]
    match.write(home / "game.json")
    written = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    assert {".jpg", ".tmx", ".png", ".json", ".art"} <= {path.suffix for path in written}
    for path, data in written.items():
        assert not any(each in data + bytes(path) for each in (*SECRETS, b"Exif\0", b"eXIf"))
    for shared in ("sent.json", "game.json", "maps/club-map.tmx"):
        assert bytes(home) not in written[home / shared]
