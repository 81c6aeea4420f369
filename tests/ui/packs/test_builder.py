import msgspec
import pygame
import pytest

from game.host.setup import content_library
from game.host.user_data import won_artifacts
from game.model.terms import Talent
from tests.marks import rule


def test_renown_is_spent_within_each_limit_and_the_figures_follow(builder):
    builder.clicks(*["Prowess: more"] * 3, "Melee: more", "Melee: more")
    builder.clicks("Weapons", "Weapons: Shield", "Training")
    assert builder.sees("4 of 10 Renown left")
    assert builder.sees("Attributes\n3 of 3")
    assert builder.sees("Melee\n8 dice")
    assert builder.sees("8 / 5\nDefence")
    assert "4 Renown on Attributes" in builder.refused("Wits: more")
    assert "cannot be lowered" in builder.refused("Wits: fewer")

    builder.clicks("Weapons", "Carried: Shield")
    assert builder.sees("7 / 4\nDefence")
    builder.press("z", pygame.KMOD_CTRL)
    assert builder.sees("8 / 5\nDefence")


def test_a_veteran_has_more_and_cannot_go_back_while_overspent(builder):
    builder.click("Armour & Gear")
    assert "only a veteran" in builder.refused("Armour: Heavy Armour")
    builder.clicks("Veteran", "Armour: Heavy Armour", "Special Gear: Fire Bomb")
    assert builder.sees("19 of 25 Renown left")
    assert builder.sees("2”\nSpeed")
    assert "6 Renown on Equipment" in builder.refused("Veteran")


def test_a_second_click_sells_and_the_plus_buys_another(builder):
    builder.clicks("Weapons", "Weapons: Hand Weapon: +")
    assert builder.draft.members[0].readied == ("hand-weapon", "hand-weapon")
    builder.clicks("Weapons: Hand Weapon", "Weapons: Hand Weapon", "Weapons: Bow")
    builder.clicks("Talents", "Talents: Fast Shot")
    assert builder.draft.members[0].weapons == ("bow",)
    assert builder.draft.members[0].talents == (Talent.FAST_SHOT,)
    assert builder.sees("9 of 10 Renown left")


def test_a_book_holds_two_rituals_and_a_symbol_favours_a_known_one(builder):
    builder.clicks("Veteran", "Weapons", "Weapons: Book of Rituals", "Weapons: Religious Symbol")
    builder.clicks("Book", "Book of Rituals: Cosmic Rift", "Book of Rituals: Molten Earth")
    assert "holds only 2" in builder.refused("Book of Rituals: Numbing Fog")
    builder.clicks("Rituals", "Known: Numbing Fog", "Religious Symbol: Numbing Fog")
    assert builder.draft.members[0].symbol == "numbing-fog"

    builder.clicks("Weapons", "Weapons: Book of Rituals")
    assert builder.draft.members[0].book == ()
    assert "Book" not in builder.labels


@rule("H1")
def test_companions_are_enlisted_armed_named_and_dismissed(builder):
    builder.clicks("Enlist…", "Enlist: Brigand", "Enlist: Hound")
    assert "3 Renown on Companions" in builder.refused("Enlist: Stalker")
    builder.clicks("For the herds", "Enlist: Stalker", "Pack animal and escort: Mule")
    assert "at most 3 Companions" in builder.refused("Enlist: Rogue")

    builder.clicks("Member 2", "Kit: Great Weapon")
    builder.write("Model’s name", "Bram")
    builder.click("Dismiss 3")
    assert [draft_member.name for draft_member in builder.draft.members] == [
        "Cazador",
        "Bram",
        "Stalker",
        "Mule",
    ]
    assert "Outside the Herd Hunts" in builder.region("Suits Adversary Hunt").tip.text
    assert builder.draft.members[1].readied == ("great-weapon",)


@rule("C3", "P2")
def test_a_companion_is_bought_three_weapons_and_gear(builder):
    builder.clicks("Enlist…", "Enlist: Brigand", "Member 2", "Weapons")
    builder.clicks("Weapons: Shield", "Weapons: Bow")
    assert builder.sees("Equipment\n2 of 2")
    assert "at most 3" in builder.refused("Weapons: Whip")

    builder.clicks("Veteran", "Gear", "Special Gear: Fire Bomb")
    brigand = builder.draft.members[1]
    assert (brigand.weapons, brigand.gear) == (("hand-weapon", "shield", "bow"), ("fire-bomb",))


def test_the_member_being_fitted_out_stays_chosen_when_another_leaves(builder):
    builder.clicks("For the herds", "Enlist…", "Enlist: Brigand", "Enlist: Hound", "Enlist: Rogue")
    builder.clicks("Member 3", "Dismiss 2")
    assert builder.screen.editor.draft_member.name == "Hound"


def test_a_name_that_cannot_be_used_is_refused_with_the_reason(builder):
    builder.clicks("Enlist…", "Enlist: Rogue")
    builder.enter("Model’s name", "rogue")
    assert "same name" in builder.app.notice
    builder.enter("Pack’s name", "")
    assert "one line of 1 to" in builder.app.notice
    assert (builder.draft.name, builder.draft.members[0].name) == ("New Pack", "Cazador")


@rule("W4", "W6")
def test_an_artifact_can_be_borne_once_it_is_won(builder, home):
    builder.click("Artifacts")
    assert "prize of The Guardian" in builder.refused("Artifacts: Spear of Achilles")

    spear = content_library.library().artifacts["spear-of-achilles"]
    home.mkdir(exist_ok=True)
    (home / "trophies.json").write_bytes(
        msgspec.json.encode(won_artifacts.Trophies(artifacts=(spear,)))
    )
    builder.clicks("Back", "New Pack", "Artifacts", "Artifacts: Spear of Achilles")
    assert builder.sees("16\nWounds")
    assert builder.sees("Melee\n4 dice")
    builder.click("Artifacts: Spear of Achilles: Wield")
    assert "spear-of-achilles" in builder.draft.members[0].readied


@rule("L11")
def test_a_trophy_can_be_carried_once_a_campaign_has_won_it(builder, home):
    builder.click("Artifacts")
    assert not builder.sees("Trophies")

    home.mkdir(exist_ok=True)
    (home / "trophies.json").write_text('{"trophies": ["trophy-tooth", "no-longer-defined"]}')
    builder.clicks("Back", "New Pack", "Artifacts", "Trophies: Wurm’s Tooth")

    assert "trophy-tooth" in builder.draft.members[0].readied


def test_the_builder_says_why_won_artifacts_cannot_be_read(builder, home):
    home.mkdir(exist_ok=True)
    (home / "trophies.json").write_text('{"artifacts": 3}')

    builder.clicks("Back", "New Pack")

    assert "trophies.json" in builder.app.notice
    assert "Its artifacts are locked" in builder.app.notice
    assert (home / "trophies.json").read_text() == '{"artifacts": 3}'


@pytest.mark.parametrize(
    "page", ["Training", "Weapons", "Armour & Gear", "Rituals", "Talents", "Companions"]
)
def test_every_item_is_in_view_at_one_end_of_its_page_and_says_what_it_does(builder, page):
    builder.click(page)
    at_top = [region for region in builder.app.ui.regions if ": " in region.label]
    builder.wheel(-99)
    at_foot = [builder.region(region.label) for region in at_top]
    assert at_top
    for one, other in zip(at_top, at_foot, strict=True):
        assert one.tip.text
        assert max(one.rect.height, other.rect.height) > (20 if one.label.count(": ") > 1 else 30)


def test_the_grid_of_weapons_stays_where_it_is_whatever_is_carried(builder):
    builder.click("Weapons")
    places = {tuple(builder.region("Weapons: Bow").rect)}

    for weapon in ("Hand Weapon", "Crossbow", "Ball and Chain"):
        builder.click(f"Weapons: {weapon}")
        places.add(tuple(builder.region("Weapons: Bow").rect))

    assert len(places) == 1


def test_like_weapons_are_compared(builder):
    builder.click("Weapons")

    assert builder.sees("Plays as the Hand Weapon.")
    words = builder.region("Weapons: Great Weapon").tip.text
    assert "Beside the Staff: 1 more Power, but 1 Tick slower to Attack." in words
