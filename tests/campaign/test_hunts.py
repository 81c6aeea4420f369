"""A campaign's hunts at the table: their set-up, twists, scars, trophies and reports."""

import pytest
from msgspec.structs import replace

from game.campaign import queries
from game.campaign.commands import Advance, Build, FinishHunt, SetOut
from game.campaign.hunt_report import hunt_report
from game.campaign.hunt_setup import hunt_seats, hunt_setup, scenario_of
from game.campaign.manager import SensibleManager, random_manager
from game.campaign.state import Phase, Twist
from game.content.catalogue import shipped
from game.host.match import Match
from game.model.errors import IllegalCommandError
from game.model.setup import OldWounds
from game.model.terms import Condition, Role, Stat, Tier
from game.rules.queries.line_of_sight import exposure, sees
from tests.campaign.winter import BRAM, INES, SOL, SON, WREN, Winter
from tests.marks import rule
from tests.tabletop import Tabletop, near


def table_with(*rules):
    table = Tabletop()
    table.state = replace(table.state, scenario=replace(table.state.scenario, rules=rules))
    return table


def modifiers(table, attacker, target):
    check = table.plan(attacker, target).check
    return [(str(each.effect), each.source) for each in check.modifiers if each.rule[0] == "L"]


def started(winter, kind="wild-hunt", party=None):
    winter.set_out(kind, party)
    setup = hunt_setup(winter.now)
    return Match.new(setup, hunt_seats(setup, "greedy"))


@rule("L4")
def test_in_fog_sight_ends_at_eight_inches():
    table = table_with("fog")
    ines = table.add("cazador", at=(5, 5))
    close, far = table.add("wolf", at=(14, 5)), table.add("wolf", at=(5, 14.1))

    assert [sees(table.state, table[ines], table[each]) for each in (close, far)] == [True, False]
    path = (5, 5), (5, 3)
    assert exposure(table.state, table[ines], ((5, 5), (5, 9)), table[far], None).seen[0][
        0
    ] == near(0.1)
    assert exposure(table.state, table[ines], path, table[far], None).seen == []


@rule("L4")
def test_a_gale_hinders_shots_but_not_blows_and_carries_no_scent():
    table = table_with("gale")
    sol, bram = table.add("stalker", at=(5, 5)), table.add("brigand", at=(12, 6.5))
    wolf = table.add("wolf", at=(12, 5))
    assert modifiers(table, sol, wolf) == [("disadvantage", "Gale")]
    assert modifiers(table, bram, wolf) == []

    winter = Winter()
    winter.set_offer(0, twist=Twist.GALE, map="fallow-glade")
    assert started(winter).table.wind is None


@rule("L4")
def test_the_other_twists_bring_wolves_a_stag_and_rivals():
    winter = Winter()
    usual, wolves, prize = (
        scenario_of(winter.now, replace(winter.now.offers[0], twist=twist))
        for twist in (None, Twist.WOLF_PACK, Twist.PRIZE_BEAST)
    )
    animals = [each.name for herd in prize.herds for each in herd]
    winter.set_offer(0, twist=Twist.RIVAL_CREW, map="fallow-glade")
    winter.set_out()

    assert [each.id for each in wolves.minions] == ["wolf"] * (len(usual.minions) + 2)
    assert (animals[0], animals.count("Winter Stag")) == ("Winter Stag", 1)
    assert [each.value for each in prize.herds[0]] == [4, 1, 1]
    assert hunt_seats(hunt_setup(winter.now)) == [None, "greedy"]


@rule("L8")
def test_a_scar_names_itself_on_its_bearers_rolls_alone():
    table = table_with("scars")
    sol, skulker = table.add("stalker", at=(5, 5)), table.add("skulker", at=(12, 5))
    scars = (shipped().story.scars["two-fingers-short"],)
    table.change(sol, profile=replace(table[sol].profile, scars=scars))

    assert modifiers(table, sol, skulker) == [("disadvantage", "Two Fingers Short")]
    assert modifiers(table, skulker, sol) == []


@rule("L11")
@pytest.mark.parametrize(
    ("trophy", "power", "crits"),
    [
        ("trophy-knuckle", 1, ["stunned"]),
        ("trophy-tooth", 1, ["poisoned"]),
        ("trophy-blade", 1, ["burning"]),
        ("trophy-arm", 2, ["knocked-down"]),
        ("trophy-teeth", 0, []),
    ],
)
def test_a_trophy_weapon_strikes_like_its_adversary(trophy, power, crits):
    table = table_with()
    ines = table.add("cazador", at=(5, 5), readied=[trophy])
    wolf = table.add("wolf", at=(10 if trophy == "trophy-arm" else 6, 5), WND=20)
    assert table.plan(ines, wolf).means.strike.crits == tuple(map(Condition, crits))

    table.next_successes(1)
    table.attack(ines, wolf)

    assert table.wounds_lost(wolf) == 1 + power


@rule("L3", "L6", "L7", "L14")
def test_a_real_hunt_starts_from_the_campaign_saves_and_is_reckoned():
    winter = Winter()
    winter.set_threat(wounds=OldWounds(12, (3, 3, 3, 3)))
    winter.set_offer(1, objective="exterminate")
    winter.set_hunter(BRAM, wound=Tier.SERIOUS)
    match = started(winter, "adversary", (BRAM, SOL, WREN))
    (son,) = (each for each in match.table.standing if each.role is Role.ADVERSARY)
    assert (son.wounds_left, son.damage) == (son.full_wounds - 12, (3, 3, 3, 3))
    assert match.table.models["crew-1-1"].full_wounds == 7
    with pytest.raises(IllegalCommandError, match="not over"):
        hunt_report(match.setup, match.events)

    match = Match.from_save(match.to_save())
    match.play_out()
    report = hunt_report(match.setup, match.events)
    winter.do(FinishHunt(report))

    crew, son = match.table.members("crew-1"), match.table.models[son.id]
    assert [each.tier for each in report.hunters] == [
        m.tier if m.alive else Tier.DEAD for m in crew
    ]
    assert winter.now.renown == max(sum(each.ru for each in match.table.crews["crew-1"].score), 0)
    assert (SON in winter.now.beaten) == (not son.alive)
    assert [winter[id].hunts for id in (INES, BRAM)] == [0, 1]


@rule("L5", "L6")
def test_several_cazadores_share_a_crew_and_the_dozen_come_to_the_guardian():
    winter = Winter(packs=["greywater-hunters", "longwatch", "coursers"])
    winter.reach_the_guardian()
    winter.set_offer(0, map="hydras-fen")

    crew = Match.from_save(started(winter, "guardian").to_save()).table.members("crew-1")

    assert [each.role for each in crew] == [Role.CAZADOR] * 3 + [Role.ESCORT]
    assert [each.player for each in crew[:3]] == [1, 2, 3]
    assert crew[-1].full_wounds == shipped().profiles["dozen"].stats[Stat.WND] + 6


def test_the_random_manager_copes_with_nothing_to_buy_or_build():
    winter = Winter(renown=20)
    content = winter.now.content
    winter.set(content=replace(content, prices={}, story=replace(content.story, buildings={})))

    assert queries.refusal(winter.now, random_manager(winter.now)) is None


@pytest.mark.parametrize("manager", [SensibleManager(), random_manager])
@pytest.mark.parametrize("seed", range(4))
def test_a_manager_never_stalls_and_every_offer_has_words(manager, seed):
    winter = Winter(
        seed, ["greywater-hunters", "longwatch", "coursers", "ashen-choir"][: seed + 1], True
    )
    for step in range(400):
        if winter.now.phase is Phase.HUNT:
            tiers = {id: list(Tier)[(step + id) % 5] for id in winter.now.hunt.party}
            score = 300 if winter.now.hunt.offer.kind == "wild-hunt" else step % 25 - 5
            fate = "alive" if step % 2 or not winter.now.hunt.offer.adversary else "killed"
            winter.do(FinishHunt(winter.report(score, tiers, met=step % 3 == 0, fate=fate)))
            assert all(queries.offer_summary(winter.now, o).reward for o in winter.now.offers)
        elif winter.now.phase is not Phase.OVER:
            winter.do(manager(winter.now))
        assert min(winter.now.stores, winter.now.renown, winter.now.hearths) >= 0

    assert winter.now.phase is Phase.OVER


def test_a_manager_that_buys_a_thing_first_buys_what_it_otherwise_would_not():
    winter = Winter(renown=200)

    def purchases(**choice):
        winter.now, manager = start, SensibleManager(**choice)
        while not isinstance(command := manager(winter.now), SetOut):
            winter.do(command)
            yield command

    start = winter.now
    assert Build("palisade") not in purchases()
    assert Build("palisade") in purchases(buys_first=("palisade",))
    advances = (each.what for each in purchases(buys_first=(Stat.WND,)) if type(each) is Advance)
    assert next(advances) is Stat.WND
