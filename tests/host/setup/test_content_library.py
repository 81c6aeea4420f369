"""A player's own files in the data folder, beside what comes with the game."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.content import catalogue
from game.content.definitions import PurchaseKind
from game.content.packs import edits
from game.host.match import Match
from game.host.setup import content_library
from game.host.setup.content_library import delete_pack, library, save_pack
from game.host.setups import Choices, resolve
from game.model.asset_paths import ASSETS, MAPS
from game.model.errors import BadInputError
from game.model.terms import Stat

MANUAL = (Path(__file__).parents[3] / "docs" / "content.md").read_text("utf-8")
EXAMPLE, _ = re.findall(r"```toml\n(.*?)```", MANUAL, re.S)
SLING = '[[weapon]]\nname = "Sling"\nattack = "shooting"\nRNG = 6\n'
SLINGER = (
    '[pack]\nname = "S"\nmember = [{ name = "A", profile = "cazador", readied = ["sling"] }]\n'
)
NEW = edits.new_draft(catalogue.shipped(), "Río Riders")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HUNTFIELD_HOME", str(tmp_path / "home"))
    return tmp_path.resolve() / "home"


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def test_with_no_data_folder_there_is_what_was_shipped():
    assert library() == catalogue.shipped()


def test_the_manuals_example_joins_the_library_and_plays_to_its_end(home):
    path = put(home / "content" / "bog-hunt.toml", EXAMPLE)

    assert library().problems == ()
    assert content_library.scenario("Bog Hunt").scenario.herds[0][2].stats[Stat.WND] == 7
    assert content_library.scenario(path) == content_library.scenario("bog-hunt")
    assert ("eel-catcher", "Eel Catcher", 1) in edits.items_for_sale(
        edits.new_draft(library()), PurchaseKind.RECRUIT
    )
    match = Match.new(resolve(Choices(scenario=str(path), seed=1)), ("random",))
    match.play_out()
    assert match.table.outcome


def test_a_changed_file_is_read_again(home):
    path = put(home / "content" / "sling.toml", SLING)
    assert library().weapons["sling"].strike.rng == 6

    put(path, SLING.replace("6", "12"))
    assert library().weapons["sling"].strike.rng == 12

    path.unlink()
    assert "sling" not in library().weapons


def test_a_bad_file_is_left_out_with_whatever_depends_on_it(home):
    bad = put(home / "content" / "sling.toml", SLING.replace("RNG", "RGN"))
    needy = put(home / "packs" / "slinger.toml", SLINGER)
    put(home / "packs" / "Archer.TOML", SLINGER.replace("sling", "bow"))

    first, second = library().problems

    assert str(first) == f"{bad}: weapon[0] (Sling): there is no field “RGN”; the nearest is “RNG”"
    assert (second.source, "no weapon “sling”" in second.cause) == (str(needy), True)
    assert set(library().packs) == {*catalogue.shipped().packs, "archer"}
    with pytest.raises(BadInputError, match="no weapon “sling”"):
        catalogue.pack("slinger", library())


def test_clutter_does_not_stop_the_game(home):
    put(home / "packs", "a file where the folder should be")
    put(home / "content" / "._sling.toml", "\0\0")
    (home / "content" / "folder.toml").mkdir()
    put(home / "content" / "twin.toml", SLING.replace("Sling", "Bow"))

    assert [each.cause for each in library().problems] == [
        "is a folder, not a file",
        f"the id “bow” is already in use, in {ASSETS / 'gear' / 'weapons.toml'}",
    ]
    with pytest.raises(BadInputError, match="could not be saved"):
        save_pack(NEW)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"edge-deployment", ', "", "exactly one rule that deploys"),
        ('"carcasses"', '"carcases"', "the nearest is “carcasses”"),
        ('"herd-hunt", "herds", "edge-deployment"', '"adversary-hunt"', "nothing to hunt"),
        ("rounds = 3", 'extra_minions = [{ option = "snap", minions = [] }]', "“snap-shot”"),
        ("herd_hunt = true", '[[pack.member]]\nname = "B"\nprofile = "dozen"', "does not suit"),
    ],
)
def test_a_scenario_that_the_rules_cannot_play_is_left_out(home, old, new, said):
    put(home / "content" / "bog-hunt.toml", EXAMPLE.replace(old, new, 1))

    (problem,) = library().problems

    assert said in problem.cause
    assert "bog-hunt" not in library().scenarios


def test_every_shipped_scenario_is_playable_and_every_pack_suits_one():
    def suits(pack, game):
        try:
            return bool(content_library.pack(pack, game))
        except BadInputError:
            return False

    games = [content_library.scenario(id).scenario for id in library().scenarios]

    assert [id for id in library().packs if not any(suits(id, game) for game in games)] == []


def test_a_pack_is_saved_replaced_and_deleted(home):
    path = save_pack(NEW)
    faster = edits.train(NEW, 0, Stat.SPD)

    assert save_pack(faster) == path == home / "packs" / "rio-riders.toml"
    assert catalogue.draft("rio-riders", library()) == catalogue.draft(path) == faster
    delete_pack("rio-riders")
    assert (list(path.parent.iterdir()), library().packs) == ([], catalogue.shipped().packs)


@pytest.mark.parametrize(
    ("name", "stem"),
    [("../../Up", "up"), ("猟師", "pack"), ("NUL", "nul-2"), ("Coursers", "coursers-2")],
)
def test_any_name_saves_to_a_plain_file_of_its_own(home, name, stem):
    assert save_pack(replace(NEW, name=name)) == home / "packs" / f"{stem}.toml"
    assert library().packs[stem].name == name


@pytest.mark.parametrize("text", ["[pack", SLINGER + SLING], ids=["broken", "holds more"])
def test_a_file_that_the_builder_could_not_have_written_is_never_lost(home, text):
    path = put(home / "packs" / "s.toml", text)

    assert save_pack(replace(NEW, name="S")).name == "s-2.toml"
    with pytest.raises(BadInputError, match="not one of your saved Packs"):
        delete_pack("s")
    assert path.read_text("utf-8") == text


def test_a_pack_that_would_not_open_again_is_not_saved(home, tmp_path):
    borrowed = catalogue.draft(put(tmp_path / "friend.toml", SLINGER + SLING))

    with pytest.raises(BadInputError, match="no weapon “sling”"):
        save_pack(borrowed)
    with pytest.raises(BadInputError, match="Renown"):
        save_pack(edits.train(NEW, 0, Stat.WND, 4))
    assert not home.exists()


@pytest.mark.parametrize(
    "name",
    ["bog-hunt copy", "bog-hunt (1)", "bog-hunt-old", "Backup of bog-hunt", "backup/bog-hunt"],
)
def test_a_backup_copy_is_left_out_and_the_message_names_both_files(home, name):
    original = put(home / "content" / "bog-hunt.toml", EXAMPLE)
    copy = put(home / "content" / f"{name}.toml", EXAMPLE.replace("rounds = 3", "rounds = 2"))

    (problem,) = library().problems

    assert content_library.scenario("bog-hunt").scenario.rounds == 3
    assert problem.source == str(copy)
    assert problem.cause == f"the id “sling” is already in use, in {original}"
    with pytest.raises(BadInputError, match=re.escape(str(original))):
        content_library.scenario(copy)


def test_a_backup_that_stands_in_for_a_broken_original_is_named(home):
    original = put(home / "content" / "bog-hunt.toml", "[scenario")
    copy = put(home / "content" / "backup" / "bog-hunt.toml", EXAMPLE)

    (warning,) = content_library.warnings("bog-hunt", (), None)

    assert warning.startswith(f"the scenario “bog-hunt” is {copy}, not {original}.")


@pytest.mark.parametrize(
    ("shipped", "own", "choices"),
    [
        (ASSETS / "packs/longwatch.toml", "home/packs", {"packs": ("longwatch",)}),
        (ASSETS / "packs/longwatch.toml", ".", {"packs": ("longwatch",)}),
        (ASSETS / "scenarios/herd-hunt.toml", "home/content", {"scenario": "Herd Hunt"}),
        (ASSETS / "scenarios/herd-hunt.toml", ".", {"scenario": "herd-hunt"}),
        (MAPS / "thornwick.tmx", ".", {"map": "thornwick"}),
    ],
)
def test_a_name_that_is_both_shipped_and_the_players_is_warned_of(
    home, monkeypatch, shipped, own, choices
):
    monkeypatch.chdir(home.parent)
    mine = put(home.parent / own / shipped.name, shipped.read_text("utf-8"))
    warnings = []

    resolve(Choices(**choices), warnings.append)

    (warning,) = warnings
    assert f"is {shipped}, not {mine}." in warning


def test_so_is_one_that_a_scenario_file_gives(home):
    text = (ASSETS / "scenarios" / "herd-hunt.toml").read_text("utf-8")
    path = put(home / "club" / "night.toml", text)
    entry = content_library.scenario(path)
    beside = [put(path.with_name(n), "") for n in (f"{entry.pack_id}.toml", f"{entry.map}.tmx")]

    warnings = content_library.warnings(str(path), (), None)

    assert [f"not {each}." in said for each, said in zip(beside, warnings, strict=True)] == [1, 1]


def test_a_pack_with_a_shipped_id_is_played_when_its_path_is_given(home):
    text = (ASSETS / "packs" / "longwatch.toml").read_text("utf-8")
    name = catalogue.shipped().packs["longwatch"].name
    mine = put(home / "packs" / "longwatch.toml", text.replace(f'"{name}"', '"Mine"'))

    assert resolve(Choices(packs=(str(mine),))).crews[0].pack.name == "Mine"
