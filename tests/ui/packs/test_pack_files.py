import pytest

from game.cli import main
from game.host.setup import content_library
from game.model.errors import BadInputError
from game.model.terms import Stat
from game.ui import window
from game.ui.packs.screen import PacksScreen
from tests.ui.packs.packs_driver import PacksDriver


def own_names():
    return sorted(content_library.library().packs[id].name for id in content_library.own_packs())


def test_a_pack_is_built_saved_and_played_with_from_the_command_line(builder, home, inject):
    builder.enter("Pack’s name", "Night Owls")
    builder.write("Model’s name", "Wren")
    builder.clicks("Sharpness: more", "Weapons", "Weapons: Bow", "Enlist…", "Enlist: Hound")
    builder.click("Save the Pack")
    assert builder.sees("Night Owls\nYours")

    opened = []
    inject({window.run: lambda match=None, **_: opened.append(match)})
    for pack in ("night-owls", str(home / "packs" / "night-owls.toml")):
        main(["play", "adversary", "--pack", pack, "--seed", "1"])
        wren, hound = opened.pop().table.members("crew-1")
        assert (wren.name, wren.profile.stats[Stat.SHRP], hound.name) == ("Wren", 4, "Hound")
        assert [item.weapon.id for item in wren.items] == ["hand-weapon", "bow"]


@pytest.mark.parametrize("name", ['<b>"{0}" %s', "../../con", "Волки 狼", "a\\n = [1] #"])
def test_odd_names_stay_text(builder, home, name):
    for field in ("Pack’s name", "Description", "Model’s name"):
        builder.enter(field, name)
    builder.click("Save the Pack")

    ((id, path),) = content_library.own_packs().items()
    draft = content_library.library().drafts[id]
    assert path.parent.samefile(home / "packs")
    assert (draft.name, draft.description, draft.members[0].name) == (name, name, name)
    assert builder.sees(f"{name}\nYours")


def test_a_ready_pack_is_copied_and_not_changed(player):
    player.click("Fen Company")
    assert player.sees("A crew is one Cazador, up to three Companions and at most one pack animal.")
    assert "The Dozen does not join" in player.region("Suits Adversary Hunt").tip.text
    assert not player.can("Edit")
    assert not player.can("Delete")
    player.clicks("Copy", "Speed: more", "Save the Pack")
    assert own_names() == ["Fen Company 2"]
    assert player.sees("Veteran, 11 of 25 Renown")


def test_renaming_leaves_one_pack_and_replacing_another_is_asked(player):
    player.save_new("Owls")
    player.click("Edit")
    player.enter("Pack’s name", "Larks")
    player.click("Save the Pack")
    assert own_names() == ["Larks"]

    player.save_new("LARKS")
    player.click("Keep it")
    assert own_names() == ["Larks"]
    player.clicks("Save the Pack", "Replace it")
    assert own_names() == ["LARKS"]


def test_deleting_asks_first(player):
    player.save_new("Owls")
    player.click("Delete")
    player.press("return")
    player.press("escape")
    assert own_names() == ["Owls"]
    player.clicks("Delete", "Delete it")
    assert own_names() == []


@pytest.mark.parametrize(("answer", "kept"), [("Discard them", []), ("Save them", ["New Pack"])])
def test_leaving_with_changes_asks_first(builder, answer, kept):
    builder.click("Lore: more")
    builder.press("escape")
    builder.click(answer)
    assert own_names() == kept
    builder.close_window()
    assert isinstance(PacksDriver().screen, PacksScreen)


def test_closing_the_window_keeps_what_was_being_built_and_typed(builder):
    builder.click("Lore: more")
    builder.write("Pack’s name", "Half do")
    builder.close_window()

    again = PacksDriver()
    assert again.draft.name == "Half do"
    assert again.sees("9 of 10 Renown left")
    again.click("Save the Pack")
    assert own_names() == ["Half do"]
    assert isinstance(PacksDriver().screen, PacksScreen)


def test_a_pack_that_cannot_be_saved_stays_in_the_builder(builder, home):
    home.mkdir(exist_ok=True)
    (home / "packs").write_text("in the way")
    builder.clicks("Lore: more", "Save the Pack")
    assert "could not be saved" in builder.app.notice
    assert builder.sees("Unsaved changes")


def test_an_exported_pack_is_imported_once_and_replaces_nothing(player, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    player.save_new("Owls")
    player.clicks("Export…", "Save")
    player.drop(tmp_path / "owls.toml")
    assert own_names() == ["Owls"]

    player.clicks("Edit", "Lore: more", "Save the Pack", "Import…", "owls.toml", "Open")
    assert own_names() == ["Owls", "Owls 2"]


def test_bad_files_are_told_and_stop_nothing(home, tmp_path):
    typo = '[pack]\nname = "X"\n[[pack.member]]\nname = "A"\nprofile = "cazdor"\n'
    (home / "packs").mkdir(parents=True)
    for path in (home / "packs" / "typo.toml", home / "unsaved-pack.toml", tmp_path / "x.toml"):
        path.write_text(typo)
    player = PacksDriver()
    assert player.sees("2 problems in your files")
    player.drop(tmp_path / "x.toml")
    assert "the nearest is “cazador”" in player.app.notice
    player.drop(tmp_path)
    assert str(tmp_path) in player.app.notice
    player.click("Problems")
    assert player.sees("typo.toml")
    player.press("escape")
    player.save_new("Owls")
    assert own_names() == ["Owls"]


def test_a_pack_is_handed_over_unless_that_is_refused(player):
    picked = []

    def pick(id):
        if id == "fen-company":
            raise BadInputError(id, "will not do")
        picked.append(id)

    player.app.push(PacksScreen(player.app, pick))
    player.frame()
    player.clicks("Fen Company", "Bring this Pack")
    assert "will not do" in player.app.notice
    player.press("up")
    player.press("return")
    assert picked == ["coursers"]
