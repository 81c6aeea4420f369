"""The village, its offers, threats and buildings, and the Guardian's week (L1-L5, L12, L14)."""

import msgspec
import pytest
from msgspec.structs import replace

from game.campaign import queries, threats, village
from game.campaign.commands import Advance, Build, Buy, FinishHunt, ReadNews, Rest, SetOut
from game.campaign.engine import advance
from game.campaign.hunt_setup import dozen_profile, hunt_setup
from game.campaign.start import DIFFICULTIES
from game.campaign.state import Campaign, Phase, RaidTarget, Twist
from game.content.definitions import PurchaseKind
from game.content.generator.request import parse_request
from game.model.setup import OldWounds
from game.model.terms import Stat, Tier
from tests.campaign.winter import BRAM, INES, SON, Winter, kinds
from tests.marks import rule


@rule("L1")
def test_the_village_eats_more_each_week_and_a_week_unfed_puts_out_a_hearth():
    winter = Winter(stores=410, threats=(), coming=())
    assert village.weeks_of_food(winter.now) == 2

    winter.rest()
    winter.rest()
    assert (winter.now.stores, winter.now.hearths) == (0, 3)

    winter.set(stores=219)
    assert queries.week_end_warnings(winter.now) == ["Hunger puts out a Hearth."]
    winter.rest()
    assert (winter.now.stores, winter.now.hearths) == (0, 2)


@rule("L1")
def test_the_campaign_is_lost_with_the_last_hearth_and_no_raid_follows():
    winter = Winter(stores=0, hearths=1)
    winter.set_threat(countdown=1, raid=RaidTarget.HEARTH)

    assert kinds(winter.rest()) == ["rest", "hearth-out", "ending"]
    assert (winter.now.outcome, winter.now.hearths) == ("lost", 0)
    assert winter.refusal(Rest()) == "The campaign is over."


@rule("L2", "L3", "L4")
@pytest.mark.parametrize("seed", range(5))
def test_each_week_offers_a_wild_hunt_and_one_or_two_threats_and_nothing_twice(seed):
    winter, seen = Winter(seed), []
    for _ in range(9):
        wild, *threats = winter.now.offers
        assert (wild.kind, wild.objective) == ("wild-hunt", "")
        assert [each.kind for each in threats] == ["adversary"] * min(len(winter.now.threats), 2)
        assert wild.adversary in ("", *(each.adversary for each in winter.now.threats))
        assert not {each.twist for each in threats} & {"rival-crew", "prize-beast"}
        assert all(1 <= each.countdown <= 4 for each in winter.now.threats)
        seen += winter.now.offers
        winter.set(hearths=9, stores=5000)
        winter.rest()

    objectives = [(each.adversary, each.objective) for each in seen if each.objective]
    assert len({each.map for each in seen}) == len(seen)
    assert len(set(objectives)) == len(objectives)
    foes = [winter.now.content.foes[each.adversary] for each in winter.now.threats]
    dangers = [list(type(foe.rating.threat)).index(foe.rating.threat) for foe in foes]
    assert (len(foes), dangers) == (5, sorted(dangers))


@rule("L2")
def test_of_threats_that_raid_together_one_that_comes_for_a_hearth_is_offered():
    winter = Winter()
    three = (*winter.now.threats, *winter.now.coming)[:3]
    raids = RaidTarget.STORES, RaidTarget.STORES, RaidTarget.HEARTH
    loose = [replace(each, countdown=3, raid=raid) for each, raid in zip(three, raids, strict=True)]
    winter.set(threats=tuple(loose), coming=(), stores=5000)

    winter.rest()

    offered = [each.adversary for each in winter.now.offers[1:]]
    assert offered == [three[2].adversary, three[0].adversary]


@rule("L2")
def test_with_every_threat_beaten_two_wild_hunts_are_offered():
    winter = Winter(coming=())
    winter.hunt("adversary", fate="killed")

    assert [each.kind for each in winter.now.offers] == ["wild-hunt", "wild-hunt"]


@rule("L2", "L10")
@pytest.mark.parametrize(("score", "stores", "renown"), [(349, 349, 6), (350, 350, 7), (-30, 0, 0)])
def test_a_wild_hunt_fills_the_stores_and_earns_a_renown_for_each_fifty(score, stores, renown):
    winter = Winter(stores=200)
    winter.hunt(score=score)

    assert (winter.now.stores, winter.now.renown) == (stores, renown)


@rule("L3")
def test_a_threat_raids_for_half_the_stores_and_then_for_a_hearth():
    winter = Winter(stores=1200, coming=())
    winter.set_threat(countdown=2)
    assert "raid" not in kinds(winter.rest())

    winter.rest()
    assert (winter.now.stores, winter.now.hearths) == ((1200 - 200 - 210) / 2, 3)
    assert winter.now.threats[0].countdown in (2, 3, 4)

    winter.set_threat(countdown=1)
    assert queries.offer_summary(winter.now, winter.now.offers[1]).if_left == (
        "Raids this week, for a Hearth."
    )
    winter.rest()
    assert (winter.now.stores, winter.now.hearths) == (395 - 220, 2)
    assert winter.now.threats[0].raid is RaidTarget.HEARTH


@rule("L3")
@pytest.mark.parametrize("fate", ["killed", "captured"])
def test_a_beaten_threat_does_not_raid_and_the_next_comes_early(fate):
    winter = Winter()
    winter.set_threat(countdown=1)

    assert "raid" not in kinds(winter.hunt("adversary", fate=fate))
    assert winter.now.beaten == (SON,)
    assert [(each.adversary != SON, each.countdown) for each in winter.now.threats] == [(True, 4)]


@rule("L3")
def test_an_objective_adds_three_weeks_and_the_adversary_heals_half_of_each_location():
    winter = Winter()
    winter.set_threat(countdown=1)

    winter.hunt("adversary", met=True, damage=(5, 1, 0, 2))

    assert winter.now.threat(SON).countdown == 1 + 3 - 1
    assert winter.now.threat(SON).wounds == OldWounds(5, (3, 1, 0, 1))
    winter.rest()
    assert winter.now.threat(SON).wounds.lost == 5


@rule("L3")
def test_a_threat_that_walks_into_a_wild_hunt_can_be_ended_there():
    winter = Winter()
    winter.set_offer(0, adversary=SON)

    assert kinds(winter.hunt(score=100, fate="killed"))[:3] == ["haul", "threat-beaten", "trophy"]
    assert not winter.now.threat(SON)


@rule("L5")
def test_the_guardian_takes_a_hearth_and_heals_until_it_is_killed():
    winter = Winter()
    winter.reach_the_guardian()
    assert (winter.now.week, [each.kind for each in winter.now.offers]) == (10, ["guardian"])
    assert winter.refusal(Rest()) == "The Guardian will not wait."

    winter.hunt("guardian", lost=21)
    assert (winter.now.week, winter.now.hearths, winter.now.guardian_wounds.lost) == (11, 2, 11)

    winter.set(stores=0)
    winter.hunt("guardian", fate="killed")
    assert (winter.now.outcome, winter.now.hearths, winter.now.phase) == ("won", 2, Phase.OVER)


@rule("L5")
def test_threats_raid_no_more_once_the_guardian_wakes():
    winter = Winter(week=9, coming=())
    winter.set_threat(countdown=2, raid=RaidTarget.HEARTH)
    assert queries.offer_summary(winter.now, winter.now.offers[1]).if_left.startswith("No raid")

    winter.rest()
    assert queries.week_end_warnings(winter.now) == []
    assert "raid" not in kinds(winter.hunt("guardian", lost=1))


@rule("L5")
@pytest.mark.parametrize(("hearths", "prowess", "wounds"), [(1, -1, -6), (2, 0, 0), (3, 1, 6)])
def test_the_dozen_are_stronger_for_each_hearth(hearths, prowess, wounds):
    campaign = Winter(hearths=hearths).now
    usual, stats = (
        campaign.content.recruits["dozen"].unarmoured.stats,
        dozen_profile(campaign).stats,
    )

    assert stats == usual | {
        Stat.PROW: usual[Stat.PROW] + prowess,
        Stat.WND: usual[Stat.WND] + wounds,
    }


@rule("L12")
def test_a_smokehouse_is_built_once_and_its_quote_counts_what_it_saves():
    winter = Winter()
    smokehouse = winter.now.content.story.buildings["smokehouse"]
    eaten = 200 * (100 - smokehouse.eats_less) // 100
    winter.set(stores=smokehouse.stores + eaten)

    quote = queries.quote(winter.now, Build("smokehouse"))
    winter.do(Build("smokehouse"))

    assert (quote.stores, quote.weeks_of_food, quote.refusal) == (smokehouse.stores, 1, None)
    assert winter.refusal(Build("smokehouse")) == "The Smokehouse is built already."
    winter.rest()
    assert (winter.now.stores, winter.now.hearths) == (0, 3)
    assert "the Stores hold 0" in winter.refusal(Build("forge"))


@rule("L12")
def test_a_palisade_stops_one_raid():
    winter = Winter(coming=())
    winter.do(Build("palisade"))
    for hearths in 3, 2:
        winter.set_threat(countdown=1, raid=RaidTarget.HEARTH)
        winter.rest()
        assert winter.now.hearths == hearths


@rule("L12")
def test_a_healer_mends_serious_wounds_old_and_new_but_not_critical_ones():
    winter = Winter()
    winter.hunt(tiers={INES: "serious"})
    winter.do(Build("healers-hut"))
    assert winter[INES].wound is Tier.UNHURT

    winter.hunt(tiers={INES: "serious", BRAM: "critical"})
    assert (winter[INES].wound, winter[BRAM].wound) == (Tier.UNHURT, Tier.CRITICAL)


@rule("L12")
def test_a_forge_takes_a_third_off_gear_but_not_off_rituals():
    winter = Winter()
    winter.do(Build("forge"))
    wanted = (PurchaseKind.ARMOUR, "heavy-armour"), (PurchaseKind.RITUAL, "ferrous-hide")

    assert [queries.quote(winter.now, Buy(INES, *each)).renown for each in wanted] == [15 - 5, 9]


@rule("L2")
@pytest.mark.parametrize("seed", range(3))
def test_no_table_is_under_snow_in_week_1_and_all_are_from_week_6(seed):
    winter, lands = Winter(seed), {}
    for week in range(1, 11):
        lands[week] = {parse_request(offer.map).land for offer in winter.now.offers}
        if week < 10:
            winter.set(hearths=3, threats=())
            winter.rest()

    assert "snow" not in lands[1]
    assert [lands[week] for week in range(6, 11)] == [{"snow"}] * 5


@rule("L14")
def test_no_purchase_or_reload_changes_an_offer_or_a_roll():
    plain, busy = Winter(7, renown=9), Winter(7, renown=9)
    busy.do(Advance(INES, Stat.WND))
    busy.now = msgspec.json.decode(msgspec.json.encode(busy.now), type=Campaign)

    first, second = (each.hunt(tiers={INES: "dead", BRAM: "critical"}) for each in (plain, busy))

    assert (first, plain.now.offers) == (second, busy.now.offers)
    assert plain.now.offers != Winter(8).now.offers


@rule("L14")
def test_a_hunt_is_counted_once_and_the_chronicle_keeps_it_with_its_replay():
    winter = Winter(stores=300)
    winter.set_out()
    finish = FinishHunt(winter.report(score=100), replay="week-1")
    assert winter.refusal(Rest()) == "The Pack is out on a hunt."

    winter.do(finish)

    (week,) = winter.now.chronicle
    assert (week.week, week.replay, week.stores, week.renown) == (1, "week-1", 200, 2)
    assert "in the village" in winter.refusal(finish)
    winter.set_out()
    assert winter.refusal(finish) == "That is not this week’s hunt."


def test_the_reckoning_is_read_one_thing_at_a_time():
    winter = Winter()
    winter.set_out()
    tiers = {INES: "serious", BRAM: "dead", 2: "critical"}
    campaign, _ = advance(winter.now, FinishHunt(winter.report(score=100, tiers=tiers)))

    read = []
    while campaign.phase is Phase.NEWS:
        assert queries.refusal(campaign, SetOut(0, (INES,))) == "Read the news first."
        read.append(campaign.news[0])
        campaign, _ = advance(campaign, ReadNews())

    assert kinds(read) == ["haul", "wound", "scar", "death", "meal"]
    assert (read[0].stores, read[0].renown) == (100, 2)
    assert read[2].details[-1] == "Critically wounded. Must rest next week."


@rule("L7")
def test_serious_wounds_are_told_together():
    winter = Winter()

    events = winter.hunt(tiers={INES: "serious", BRAM: "serious"})

    assert [e.title for e in events if e.kind == "wound"] == ["Ines and Bram are seriously wounded"]
    assert winter[INES].wound == winter[BRAM].wound == "serious"


@rule("L3")
@pytest.mark.parametrize(("countdown", "when"), [(2, "next week"), (3, "in week 3")])
def test_an_offer_names_the_week_of_the_raid(countdown, when):
    winter = Winter()
    winter.set_threat(countdown=countdown)

    assert f"Raids {when}," in queries.offer_summary(winter.now, winter.now.offers[1]).if_left
    raided = ["raid" in kinds(winter.rest()) for _ in range(countdown)]
    assert raided.index(True) == countdown - 1


@rule("L1", "L3")
@pytest.mark.parametrize(
    ("countdown", "raid", "buildings", "weeks"),
    [
        (1, RaidTarget.STORES, (), 2),
        (2, RaidTarget.STORES, (), 2),
        (3, RaidTarget.STORES, (), 3),
        (1, RaidTarget.HEARTH, (), 3),
        (1, RaidTarget.STORES, ("palisade",), 3),
    ],
)
def test_the_food_forecast_allows_for_a_raid_on_the_stores(countdown, raid, buildings, weeks):
    winter = Winter(stores=700, hearths=3, coming=(), buildings=buildings)
    winter.set_threat(countdown=countdown, raid=raid)

    assert threats.food_forecast(winter.now) == weeks
    if_left = queries.offer_summary(winter.now, winter.now.offers[0]).if_left
    assert if_left == f"The Stores last {weeks} weeks{', with raids' if weeks < 3 else ''}."
    fed = ["meal" in kinds(winter.rest()) for _ in range(weeks + 1)]
    assert fed.index(False) == weeks


@rule("L3", "L11")
@pytest.mark.parametrize(
    ("objective", "fate", "if_met"),
    [
        ("seal", "alive", "Delays its raid 3 weeks. Wins the Shield of Ajax."),
        ("capture", "captured", "Ends its raids. Wins the Son’s Knuckle and the Shield of Ajax."),
        ("exterminate", "killed", "Ends its raids. Wins the Son’s Knuckle and the Shield of Ajax."),
    ],
)
def test_an_offer_promises_the_prizes_that_its_objective_brings(objective, fate, if_met):
    winter = Winter()
    winter.set_threat(artifact="shield-of-ajax")
    winter.set_offer(1, objective=objective)
    summary = queries.offer_summary(winter.now, winter.now.offers[1])

    events = winter.hunt("adversary", met=True, fate=fate)

    assert summary.if_killed.text == "Ends its raids. Wins the Son’s Knuckle."
    assert summary.if_met.text == if_met
    won = [f"{e.title.split(': ')[1]}: {e.details[0]}" for e in events if e.kind == "trophy"]
    assert won == summary.if_met.prizes.splitlines()


@rule("L1")
def test_a_choice_that_must_lose_the_last_hearth_says_so():
    winter = Winter(hearths=1)
    winter.set_threat(countdown=1, raid=RaidTarget.HEARTH)
    wild, threat = winter.now.offers
    raid = "A raid by the Wandering Son puts out a Hearth"

    lost, why = queries.week_end_warnings(winter.now, wild)

    assert ("the campaign will be lost" in lost, why) == (True, f"{raid}.")
    assert queries.week_end_warnings(winter.now, threat) == [
        f"{raid}, unless you kill it or meet the Objective."
    ]


@rule("L1")
def test_a_wild_hunt_tells_what_the_village_needs():
    winter = Winter(stores=70)  # It eats 200.
    winter.set_out()

    assert "Bring home 130 RU" in hunt_setup(winter.now).scenario.goal[-1]
    assert "15 short" in queries.haul_text(winter.now, 115)
    assert "With your 130, 0 will be left" in queries.haul_text(winter.now, 130)


@rule("B5")
@pytest.mark.parametrize("twist", [None, Twist.WOLF_PACK])
def test_an_extermination_lists_the_two_wolves_that_will_be_there(twist):
    winter = Winter()
    winter.set_offer(1, objective="exterminate", twist=twist)

    assert queries.offer_summary(winter.now, winter.now.offers[1]).foes.endswith(", Wolf ×2")


@rule("L14")
def test_each_difficulty_is_harder_than_the_last_in_every_way():
    mild, hard, bitter = DIFFICULTIES.values()

    for easier, harder in (mild, hard), (hard, bitter):
        assert (easier.stores > harder.stores, easier.ration < harder.ration) == (True, True)
        assert easier.guardian_wounds < harder.guardian_wounds
        assert all(a >= b for a, b in zip(easier.arrivals, harder.arrivals, strict=True))
