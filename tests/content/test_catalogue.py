"""A player copies a shipped file, changes it, and plays with it or is told what is wrong."""

import shutil
from pathlib import Path

import pytest

from game.content import catalogue
from game.model.asset_paths import ASSETS
from game.model.errors import BadInputError
from game.model.terms import Stat
from game.rules import SCENARIO_RULES
from tests.marks import rule

ROOT = Path(__file__).parents[2]
PACK, HUNT = "packs/greywater-hunters.toml", "scenarios/wild-hunt.toml"
WEAPONS, ANIMALS = "gear/weapons.toml", "profiles/animals.toml"
SON = "profiles/wandering-son.toml"
CREW, HYDRA, BAND = "profiles/crew.toml", "profiles/hydra.toml", "profiles/praetorians.toml"
GEAR, RITUALS = "gear/special-gear.toml", "gear/rituals.toml"
INES = 'readied = ["hand-weapon", "shield"]'


@pytest.fixture
def edited(tmp_path):
    """A copy of a shipped file, with the first `old` changed to `new`."""

    def edit(name, old="", new="", encoding="utf-8"):
        text = (ASSETS / name).read_text("utf-8")
        assert old in text
        path = tmp_path / Path(name).name
        path.write_text(text.replace(old, new, 1), encoding, newline="\r\n")
        return path

    return edit


def refusal(read, *arguments):
    with pytest.raises(BadInputError) as caught:
        read(*arguments)
    return caught.value


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_as_people_really_save_it_reads_like_a_clean_one(edited, encoding):
    untidy = 'Readied = [" Hand Weapon", "SHIELD "]\nshrp = 3.0'

    assert catalogue.pack(edited(PACK, INES, untidy, encoding)) == catalogue.pack(
        " Greywater Hunters"
    )


@pytest.mark.parametrize(
    ("armour", "speed", "rating"), [("none", 5, 0), ("medium-armour", 4, 2), ("heavy-armour", 3, 3)]
)
def test_other_armour_replaces_a_cazadors_own(edited, armour, speed, rating):
    path = edited(PACK, INES, f'armour = "{armour}"')
    path.write_text(path.read_text("utf-8").replace("[pack]", "[pack]\nveteran = true"), "utf-8")

    stats = catalogue.pack(path).members[0].profile.stats
    assert (stats[Stat.SPD], stats[Stat.ARMOUR]) == (speed, rating)


def test_a_pack_file_may_define_its_own_weapon_and_leaves_the_catalogue_alone(edited):
    path = edited(PACK, '"hand-weapon"', '"sling"')
    sling = '[[weapon]]\nname = "Sling"\nattack = "shooting"\nRNG = 6\nammo = 6\n'
    path.write_text(path.read_text("utf-8") + sling, "utf-8")

    assert catalogue.pack(path).members[0].profile.readied[0].ammo == 6
    assert "sling" not in catalogue.shipped().weapons


def test_files_may_use_each_others_ids_in_any_order():
    assert catalogue.read_catalogue(reversed(catalogue.shipped_files())) == catalogue.shipped()


def test_an_id_cannot_be_defined_in_two_files(edited):
    copy = edited(ANIMALS)

    error = refusal(catalogue.read_catalogue, [*catalogue.shipped_files(), copy])

    first = ASSETS / "profiles" / "animals.toml"
    assert str(error) == f"{copy}: animal[0] (Deer): the id “deer” is already in use, in {first}"


def test_a_scenarios_map_is_found_beside_it(edited, tmp_path):
    shutil.copytree(ROOT / "tests" / "cases" / "tiled", tmp_path / "maps")
    path = edited(HUNT, '"greywater-vale"', r"'Maps\01_baseline.tmx'")

    found = catalogue.scenario(path, SCENARIO_RULES).map

    assert Path(found).samefile(tmp_path / "maps" / "01_baseline.tmx")


def test_a_scenarios_pack_is_found_beside_it(edited):
    edited(PACK, "Ines", "Inès")
    path = edited(HUNT, '"greywater-hunters"', '"greywater-hunters.toml"')

    assert catalogue.scenario(path, SCENARIO_RULES).pack.members[0].name == "Inès"


def test_a_scenario_may_hold_its_own_pack(edited):
    own = 'pack = { name = "Alone", member = [{ name = "Ana", profile = "cazador" }] }\n[scenario]'
    path = edited(HUNT, "[scenario]", own)
    assert "not both" in refusal(catalogue.scenario, path, SCENARIO_RULES).cause

    path.write_text(path.read_text("utf-8").replace('pack = "greywater-hunters"', ""), "utf-8")

    assert catalogue.scenario(path, SCENARIO_RULES).pack.name == "Alone"


def test_a_misspelt_id_meets_the_nearest():
    assert "“wild-hunt”" in refusal(catalogue.scenario, "wlid-hunt", SCENARIO_RULES).cause
    assert "“greywater-hunters”" in refusal(catalogue.pack, "greywater").cause
    assert refusal(catalogue.pack, "lost.toml").cause == "there is no such pack or file"


def test_a_file_of_the_wrong_kind_is_refused(edited):
    assert refusal(catalogue.pack, edited(HUNT)).cause == "has no [pack] section"
    assert refusal(catalogue.scenario, edited(PACK), ()).cause == "has no [scenario] section"


def test_a_rule_that_the_game_lacks_is_refused(edited):
    error = refusal(catalogue.scenario, edited(HUNT, '"bodies"', '"bodys"'), SCENARIO_RULES)

    assert error.place == "scenario.rules[5]"
    assert error.cause == "there is no rule “bodys”; the nearest is “bodies”"


@pytest.fixture
def fault(edited):
    """The refusal of the whole catalogue, once one of its files has been changed."""

    def find(name, old, new):
        path = edited(name, old, new)
        files = [path if each.name == path.name else each for each in catalogue.shipped_files()]
        error = refusal(catalogue.read_catalogue, files)
        assert error.source == str(path)
        return f"{error.place}: {error.cause}"

    return find


@rule("C3")
@pytest.mark.parametrize(
    ("kit", "said"),
    [
        ('readied = ["bow", "shield"]', "readied (Ines): Bow and Shield need 3 hands"),
        (f'{INES}\nstowed = ["bow", "net"]', "(Ines): that makes 4 weapons"),
    ],
)
def test_nobody_bears_more_than_two_hands_or_three_weapons(fault, kit, said):
    assert said in fault(PACK, INES, kit)


@rule("F5")
@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[5, 7]", "[6, 7]", "location[1].cards (Upper Limb): Hit Locations must cover"),
        ("[5, 7]", "[4, 7]", "4 to 7 does not come next"),
        ("[10, 10]", "[10, 11]", "cards[1] (Head): must be a whole number from 2 to 10, not 11"),
        ("WND = 20", "WND = 25", "is 25, but its Hit Locations hold 20 Wounds"),
    ],
)
def test_hit_locations_cover_every_card_and_wound(fault, old, new, said):
    assert said in fault(SON, old, new)


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        (PACK, "version = 1", "version = 2\nbanner = 1", "version: is from a newer Huntfield"),
        (PACK, "WIT = 4", "WIT = ", "line 14, column 7: is not valid TOML"),
        (PACK, "PROW", "PORW", "(Ines): there is no field “PORW”; the nearest is “PROW”"),
        (PACK, "PROW = 5", "PROW = 5\nprow = 6", "pack.member[0].PROW (Ines): is given twice"),
        (PACK, "PROW = 5", "PROW = 8", "PROW (Ines): the ceiling of Prowess is 7"),
        (PACK, "PROW = 5", "PROW = 2", "Prowess starts at 3, and cannot be lowered"),
        (PACK, "PROW = 5", "PROW = 6", "member[0] (Ines): that makes 4 Renown on Attributes"),
        (PACK, "WND = 13", "WND = 14", "(Ines): that makes 11 Renown in all"),
        (PACK, "herd_hunt = true", "", "(Ines): that makes 4 Renown on Companions"),
        (PACK, '"great-weapon"', '"bow"', "(Ines): that makes 11 Renown in all"),
        (PACK, "PROW = 5", 'PROW = "5"', 'must be a whole number from 0 to 50, not "5"'),
        (PACK, "WND = 13", "WND = 0", "WND (Ines): must be a whole number from 1"),
        (CREW, "base = 1.5", "base = nan", "(Mule): must be a number from 0.25 to 5, not NaN"),
        (PACK, "WND = 13", "WND = " + "9" * 5000, "too many digits"),
        (PACK, "WND = 13", "WND = " + "[" * 2000 + "]" * 2000, "deeper than the limit of 32"),
        (PACK, '"shield"', '"sheild"', "readied[1] (Ines): there is no weapon “sheild”; the near"),
        (PACK, '"stalker"', '"wolf"', "there is no crew profile “wolf”"),
        (PACK, '"stalker"', '"stalker"\nhunt = 1', "hunt (Sol): only a Cazador can train Hunt"),
        (PACK, '"stalker"', '"cazador"', "has one Cazador and no escort"),
        (PACK, '"stalker"', '"mule"', "at most one pack animal"),
        (PACK, '"Sol"', '"bram "', "two members have the same name"),
        (PACK, '"Sol"', r'"S\u0000l"', "no control characters"),
        (PACK, 'name = "Sol"', "", "pack.member[2].name: is missing"),
        (WEAPONS, "ticks = -1", "ticks = -3", "ticks (Whip): must be a whole number from -2"),
        (WEAPONS, "RNG = 8", "RNG = 2", "MIN_RNG (Bow): is more than its RNG of 2”"),
        (WEAPONS, "hands = 1", "ammo = 1", "ammo (Hand Weapon): is only for a weapon with attack"),
        (WEAPONS, '"burning"', '"burnign"', "no Condition “burnign”; the nearest is “burning”"),
        (ANIMALS, "3/4/-/3/4/3/1/-", "3/4/3/4", "(Boar): has 4 parts, but needs 8"),
        (ANIMALS, "3/4/-/3/4/3/1/-", "3/-/-/3/4/3/1/-", "M must be a whole number"),
        (SON, 'rank = "Q"', 'rank = "a"', "there is already a gambit of rank A"),
        (SON, '"adversary"', '"minion"', "gambit (Wandering Son): is only for a Foe with role"),
        (HYDRA, "base = 3", 'parts = ["Head"]', "has no “A”, “K”, “Q” or “J”"),
        (HYDRA, '"random"', '"one"', 'blows (Bite): is only for sweep = "random"'),
        (HYDRA, '"random"\nblows = 6', '"nobody"', "here, not “nobody”"),
        (SON, '"hostiles"', '"triangle"', "here, not “triangle”"),
        (SON, '["difficult"]', '["impassable"]', "so it cannot be Impassable"),
        (BAND, 'part = "Axe"', 'part = "Ax"', "no part “Ax”; the nearest is “Axe”"),
        (BAND, 'part = "Axe"', "", "part (Axe): is missing"),
        ("profiles/creature.toml", '"butterfly"', '"creature"', "no Minion “creature”"),
        (GEAR, 'aim = "point"', 'aim = "self"', 'thrown gear needs aim = "point"'),
        (GEAR, 'aim = "weapon"', 'aim = "friend"', "on_pass.coat (Burning Pitch): cannot be done"),
        (GEAR, "hurt = 10", "hurt = 0", "hurt (Elysian Incense): must be a whole number from 2"),
        (GEAR, 'on_pass.coat = "burning"', "", "on_pass (Burning Pitch): is missing"),
        (RITUALS, '"two-points"', '"point"', "portals (Cosmic Rift): cannot be done to a point"),
        (RITUALS, 'aim = "hostile"', 'aim = "anyone"', "Terrified of itself"),
        (HUNT, '"bodies"', '"herds"', "rules[1]: is listed twice"),
        (HUNT, '"deer"]', '"dear"]', "herds[0][2]: there is no Animal “dear”; the nearest is"),
        (HUNT, '[["deer", "deer", "deer"]]', "[[]]", "herds[0]: must be a list of 1 or more"),
        (HUNT, '"wolf"', '"wandering-son"', "minions[0]: there is no Minion “wandering-son”"),
        (HUNT, "rounds = 5", "rounds = 2", "is 4, but the game ends with Round 2"),
        (HUNT, '"greywater-vale"', '"graywater"', "scenario.map: graywater: there is no such map"),
        (HUNT, '"greywater-hunters"', '"gone.toml"', "scenario.pack: gone.toml: there is no such"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_with_its_place(fault, name, old, new, said):
    assert said in fault(name, old, new)
