"""The shipped data against the printed profiles."""

import msgspec
import pytest

from game.content import catalogue
from game.geometry import Kind
from game.model.effects import Inflict, LeaveArea, Push, Scatter
from game.model.profiles import AttackProfile, HitLocation, Profile, Sweep
from game.model.setup import Pack, Scenario, Scoring, StanceScoring
from game.model.terms import Condition, Role, Skill, Stance, Stat, Tree
from game.rules import SCENARIO_RULES
from tests.marks import rule

CREW_STATS = (Stat.SPD, Stat.PROW, Stat.SHRP, Stat.WIT, Stat.RES, Stat.WND, Stat.ARMOUR)
FOE_STATS = (Stat.SPD, Stat.ATK, Stat.RNG, Stat.DEF, Stat.TER, Stat.WND)


def profile(id):
    return catalogue.shipped().profiles[id]


def kit(profile):
    return [weapon.id for weapon in profile.readied], [weapon.id for weapon in profile.stowed]


@pytest.mark.parametrize(
    ("id", "power", "reach", "hands", "ticks", "crits"),
    [
        ("hand-weapon", 0, 1, 1, 0, ()),
        ("great-weapon", 1, 2, 2, 1, ()),
        ("ball-and-chain", 0, 2, 2, 2, ("defenceless",)),
        ("serrated-blade", 1, 1, 1, 0, ("bleeding",)),
        ("shield", 0, 0, 1, 0, ()),
        ("staff", 0, 2, 2, 0, ()),
        ("spear", 0, 1, 1, 0, ()),
        ("ancestral-sword", 2, 1, 1, 0, ()),
        ("torch", -1, 1, 1, 0, ("burning",)),
        ("whip", -1, 2, 1, -1, ()),
    ],
)
def test_melee_weapons(id, power, reach, hands, ticks, crits):
    weapon = catalogue.shipped().weapons[id]

    assert weapon.strike == AttackProfile(
        name=weapon.name, pow=power, rng=reach, ticks=ticks, crits=crits
    )
    assert (weapon.hands, weapon.ammo, weapon.armour) == (hands, None, int(id == "shield"))


@rule("C7", "H19")
@pytest.mark.parametrize(
    ("id", "power", "reach", "hands", "ticks", "reload", "ammo", "silent"),
    [
        ("bow", 0, 8, 2, 0, 0, 3, True),
        ("crossbow", 1, 8, 2, 0, 1, 3, True),
        ("net", 0, 5, 1, 1, 0, 2, True),
        ("flintlock-pistol", 2, 5, 1, 0, 2, 3, False),
        ("flintlock-rifle", 2, 8, 2, 1, 2, 3, False),
        ("throwing-knives", 0, 5, 1, 0, 0, 3, True),
    ],
)
def test_shooting_weapons(id, power, reach, hands, ticks, reload, ammo, silent):
    weapon = catalogue.shipped().weapons[id]
    strike = weapon.strike

    assert (strike.shooting, strike.min_rng, strike.rng) == (True, 3, reach)
    assert (strike.pow, strike.ticks, strike.silent) == (power, ticks, silent)
    assert (weapon.hands, weapon.reload_ticks, weapon.ammo) == (hands, reload, ammo)
    assert strike.harms == (id != "net")


def test_a_net_leaves_its_target_defenceless():
    assert catalogue.shipped().weapons["net"].strike.on_hit == (Inflict(Condition.DEFENCELESS),)


def test_heavier_armour_is_slower():
    armours = {id: (each.rating, each.speed) for id, each in catalogue.shipped().armours.items()}

    assert armours == {"light-armour": (1, 0), "medium-armour": (2, -1), "heavy-armour": (3, -2)}


@pytest.mark.parametrize(
    ("id", "role", "stats", "readied", "stowed"),
    [
        ("cazador", "cazador", (4, 3, 3, 3, 3, 12, 1), ["hand-weapon"], []),
        ("brigand", "companion", (4, 4, 3, 2, 3, 10, 0), ["hand-weapon"], []),
        ("chevalier", "companion", (3, 3, 2, 2, 3, 11, 2), ["hand-weapon", "shield"], []),
        ("duelist", "companion", (3, 5, 3, 2, 2, 10, 1), ["hand-weapon"], []),
        ("hound", "beast", (5, 4, 4, 2, 2, 10, 0), [], []),
        ("rogue", "companion", (4, 3, 4, 3, 2, 10, 1), ["hand-weapon"], []),
        ("stalker", "companion", (4, 2, 4, 3, 2, 10, 0), ["bow"], ["hand-weapon"]),
        ("strider", "companion", (5, 3, 3, 3, 2, 9, 1), ["hand-weapon"], []),
        ("vicar", "companion", (3, 2, 2, 5, 4, 10, 0), ["hand-weapon"], []),
        ("vigilant", "companion", (3, 3, 3, 2, 3, 11, 1), ["hand-weapon"], []),
        ("dozen", "escort", (3, 6, 3, 2, 3, 24, 0), ["hand-weapon"], []),
        ("mule", "pack-animal", (4, 2, 2, 2, 2, 8, 0), [], []),
    ],
)
def test_crew_profiles(id, role, stats, readied, stowed):
    assert profile(id).stats == dict(zip(CREW_STATS, stats, strict=True))
    assert (profile(id).role, profile(id).skills) == (role, {})
    assert kit(profile(id)) == (readied, stowed)


@rule("T1")
def test_bases_are_an_inch_across_but_for_adversaries_and_those_that_say_otherwise():
    wide = {id: each.base for id, each in catalogue.shipped().profiles.items() if each.base != 1}

    assert wide == {"mule": 1.5, "dozen": 3, "hydra": 3} | dict.fromkeys(
        ("wandering-son", "construct", "creature", "wurm"), 2
    )


@rule("H10")
@pytest.mark.parametrize(
    ("id", "speed", "attack", "wounds", "defence"),
    [("deer", 5, 1, 3, 5), ("gazelle", 5, 1, 3, 5), ("boar", 4, 3, 5, 5), ("calf", 3, 1, 2, 4)],
)
def test_animals(id, speed, attack, wounds, defence):
    stats = {"SPD": speed, "ATK": attack, "WND": wounds, "DEF": defence, "RNG": 0}

    assert (profile(id).role, profile(id).stats) == (Role.ANIMAL, stats)
    assert profile(id).strikes == (AttackProfile(name="Trample"),)


def test_a_wolf_draws_blood():
    wolf = profile("wolf")

    assert [wolf.stats[stat] for stat in FOE_STATS] == [5, 3, 1, 4, 2, 4]
    assert (wolf.role, wolf.tree) == (Role.MINION, Tree.AGGRESSIVE)
    assert wolf.strikes == (AttackProfile(name="Bite", crits=(Condition.BLEEDING,)),)


@rule("F5")
def test_the_wandering_son_and_his_hit_locations():
    son = profile("wandering-son")

    assert [son.stats[stat] for stat in FOE_STATS] == [5, 7, 2, 6, 6, 20]
    assert (son.role, son.immune) == (Role.ADVERSARY, (Condition.FREEZING,))
    assert son.locations == (
        HitLocation(name="Lower Limbs", lowest=2, highest=4, stats={Stat.SPD: -1}),
        HitLocation(name="Upper Limb", lowest=5, highest=7, stats={Stat.ATK: -1}),
        HitLocation(name="Torso", lowest=8, highest=9, stats={Stat.DEF: -1}),
        HitLocation(name="Head", lowest=10, highest=10, hampers=True),
    )


@rule("F6")
def test_the_wandering_sons_action_cards():
    cards = {rank: gambit.strike for rank, gambit in profile("wandering-son").gambits.items()}
    rubble = "Rubble", 2, (Kind.DIFFICULT,)

    assert cards == {
        "A": AttackProfile(
            name="Sweeping Smash", dice=2, rng=1, sweep=Sweep.HOSTILES, on_hit=(Push(2),)
        ),
        "K": AttackProfile(
            name="Rock Throw",
            shooting=True,
            rng=4,
            on_hit=(LeaveArea(*rubble), Scatter()),
            on_miss=(LeaveArea(*rubble, scatters=True),),
        ),
        "Q": AttackProfile(name="Grab and Throw", dice=1, on_hit=(Scatter(),)),
        "J": AttackProfile(name="Overhead Slam", crits=(Condition.STUNNED,)),
    }


@rule("F6", "C12")
def test_only_the_king_of_hearts_roars():
    gambits = profile("wandering-son").gambits
    roar = AttackProfile(
        name="Shattering Roar",
        shooting=True,
        terror=True,
        harms=False,
        rng=2,
        sweep=Sweep.HOSTILES,
        on_hit=(Inflict(Condition.TERRIFIED),),
    )

    hearts = {rank: (each.heart_tree, each.heart_strike) for rank, each in gambits.items()}

    assert hearts == dict.fromkeys("AQJ", (Tree.AGGRESSIVE, None)) | {"K": (Tree.DEFENSIVE, roar)}


@pytest.fixture
def wild_hunt():
    return catalogue.scenario("wild-hunt", SCENARIO_RULES)


def test_the_default_pack(wild_hunt):
    ines, bram, *others = (member.profile for member in wild_hunt.pack.members)

    assert [each.name for each in wild_hunt.pack.members] == ["Ines", "Bram", "Sol", "Wren", "Mule"]
    assert ines.stats == dict(zip(CREW_STATS, (5, 5, 3, 4, 3, 13, 1), strict=True))
    assert ines.skills == {Skill.MELEE: 2, Skill.HUNT: 2}
    assert kit(ines) == (["hand-weapon", "shield"], [])
    assert (bram.stats, kit(bram)) == (profile("brigand").stats, (["great-weapon"], []))
    assert others == [profile("stalker"), profile("strider"), profile("mule")]


@rule("H3", "H5", "H23", "H25")
def test_the_wild_hunts_length_and_cast(wild_hunt):
    hunt = wild_hunt.scenario

    assert (hunt.name, len(hunt.goal), wild_hunt.map) == ("Wild Hunt", 3, "greywater-vale")
    assert (hunt.rounds, hunt.ticks) == (5, 8)
    assert (hunt.herds, hunt.minions) == (((profile("deer"),) * 3,), (profile("wolf"),) * 2)
    assert hunt.adversary == profile("wandering-son")
    assert (hunt.adversary_round, hunt.adversary_carcasses) == (4, 3)
    assert list(hunt.par) == list(Stance)


@rule("H19", "H22")
def test_the_wild_hunts_prices(wild_hunt):
    assert wild_hunt.scenario.prices == Scoring(
        carried=20,
        loose=20,
        secured=50,
        packed=30,
        serious=-10,
        critical=-15,
        killed=-20,
        stances={
            Stance.OFFENSIVE: StanceScoring(scavenged=20, carcass=-10),
            Stance.NEUTRAL: StanceScoring(silent_kill=10, fight=-30),
            Stance.DEFENSIVE: StanceScoring(untouched=20, fight=-50),
        },
    )


def test_every_scenario_and_pack_survives_being_saved():
    scenarios = [each.scenario for each in catalogue.shipped().scenarios.values()]
    everything = scenarios, catalogue.shipped().packs, catalogue.shipped().profiles
    kinds = tuple[list[Scenario], dict[str, Pack], dict[str, Profile]]

    assert msgspec.json.decode(msgspec.json.encode(everything), type=kinds) == everything


@pytest.mark.parametrize(
    ("id", "stats", "locations"),
    [
        ("construct", [4, 7, 1, 8, 5, 25], [3, 5, 7, 9, 10]),
        ("praetorians", [3, 4, 1, 5, 5, 30], [3, 4, 6, 7, 9, 10]),
        ("creature", [5, 5, 2, 7, 7, 25], [3, 5, 7, 9, 10]),
        ("wurm", [6, 6, 2, 7, 5, 25], [3, 5, 8, 9, 10]),
        ("hydra", [3, 3, 2, 6, 5, 54], []),
        ("butterfly", [5, 3, 1, 3, 3, 5], []),
        ("skulker", [4, 3, 1, 4, 2, 4], []),
    ],
)
def test_foes(id, stats, locations):
    assert [profile(id).stats[stat] for stat in FOE_STATS] == stats
    assert [each.highest for each in profile(id).locations] == locations


def test_talents_of_foes():
    assert profile("wolf").talents == ("relentless", "charger")
    assert profile("skulker").talents == ("fast-shot",)


@pytest.mark.parametrize(
    ("id", "ranges", "ammo", "hands", "skill", "dt"),
    [
        ("fire-bomb", (3, 5), 2, 1, "shooting", None),
        ("poison-urn", (3, 5), 2, 1, "shooting", None),
        ("smoke-canister", (3, 5), 2, 1, "shooting", None),
        ("lacerating-trap", (0, 2), 2, 1, "hunt", None),
        ("strangling-snare", (0, 2), 2, 1, "hunt", None),
        ("sawbones-kit", (0, 1), 3, 2, "lore", 5),
        ("burning-pitch", (0, 0), 2, 0, "hunt", None),
        ("poison-vial", (0, 0), 2, 0, "hunt", None),
        ("crystalline-powder", (0, 0), 1, 0, "fortitude", None),
        ("elysian-incense", (0, 0), 1, 0, "fortitude", None),
    ],
)
def test_special_gear(id, ranges, ammo, hands, skill, dt):
    gear = catalogue.shipped().gear[id]

    assert ((gear.use.min_rng, gear.use.rng), gear.ammo, gear.hands) == (ranges, ammo, hands)
    assert (gear.use.skill, gear.use.dt) == (skill, dt)


@rule("A14")
def test_rituals_in_their_printed_order():
    uses = [each.use for each in catalogue.shipped().rituals.values()]

    assert [use.rng for use in uses] == [5, 5, 10, 5, 5, 5, 3, 8, 0, 8, 5, 8]
    assert {(use.skill, use.dt) for use in uses} == {("lore", 7)}
    assert [(u.strike.pool, u.strike.silent) for u in uses if u.strike] == [(7, False)] * 2


@rule("W4")
def test_an_artifacts_power_sets_its_bonus():
    artifacts = catalogue.shipped().artifacts

    assert {(each.power, each.bonus) for each in artifacts.values()} == {(1, 20), (2, 40), (3, 60)}
    assert artifacts["spear-of-achilles"].power == 2


@pytest.mark.parametrize(
    ("id", "stats", "skills", "followers"),
    [
        (
            "adversary",
            (5, 4, 3, 4, 4, 13, 1),
            {"melee": 1, "hunt": 1, "fortitude": 1},
            "brigand stalker",
        ),
        ("guardian", (4, 5, 3, 3, 3, 14, 1), {"melee": 2}, "brigand duelist rogue dozen"),
    ],
)
def test_the_default_packs_of_the_other_hunts(id, stats, skills, followers):
    cazador, *others = (each.profile for each in catalogue.shipped().scenarios[id].pack.members)

    assert (cazador.stats, cazador.skills) == (dict(zip(CREW_STATS, stats, strict=True)), skills)
    assert [each.id for each in others] == followers.split()
