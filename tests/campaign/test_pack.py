"""The Pack: who goes, wounds, scars, death, Renown and trophies (L6-L11)."""

import pytest
from msgspec.structs import replace

from game.campaign import offers, queries
from game.campaign.commands import (
    Advance,
    Buy,
    Dismiss,
    Enlist,
    Equip,
    Promote,
    Rename,
    SetOut,
    SetReadied,
    SetRituals,
    Unequip,
)
from game.campaign.hunters import profile_of
from game.campaign.start import new_campaign
from game.campaign.state import HuntKind, Phase, Possession
from game.campaign.transaction import dice_for
from game.content.catalogue import shipped
from game.content.definitions import PurchaseKind
from game.host.user_data import won_artifacts
from game.model.errors import BadInputError
from game.model.terms import Condition, Role, Skill, Stat, Tier
from tests.campaign.winter import BRAM, INES, MULE, SOL, WREN, Winter, kinds
from tests.marks import rule

WEAPON, ARMOUR, ARTIFACT = PurchaseKind.WEAPON, PurchaseKind.ARMOUR, PurchaseKind.ARTIFACT


@rule("L6")
@pytest.mark.parametrize(
    ("players", "companions", "party"), [(1, 3, 4), (2, 2, 4), (3, 0, 3), (4, 0, 4)]
)
def test_the_pack_starts_by_s1_with_a_mule_and_no_two_alike(players, companions, party):
    campaign = Winter(packs=["greywater-hunters"] * players).now
    roles = [each.role for each in campaign.pack]

    assert (roles.count(Role.COMPANION), roles.count(Role.PACK_ANIMAL)) == (companions, 1)
    assert [h.player for h in campaign.pack if h.role is Role.CAZADOR] == [*range(1, players + 1)]
    assert (
        len({h.name for h in campaign.pack})
        == len({h.character for h in campaign.pack})
        == len(roles)
    )
    assert len(offers.usual_party(campaign, HuntKind.THREAT)) == party


@rule("L6")
@pytest.mark.parametrize(
    ("packs", "difficulty", "fault"),
    [
        (["fen-company"], "hard", "Fen Company: A campaign starts with new Cazadores"),
        (["two-lanterns"] * 3, "hard", "for 1 to 4, not 6"),
        (["longwatch"], "biter", "the nearest is “bitter”"),
    ],
)
def test_a_start_that_breaks_the_rules_is_refused(packs, difficulty, fault):
    with pytest.raises(BadInputError, match=fault):
        new_campaign(shipped(), [shipped().drafts[each] for each in packs], 1, difficulty)


@rule("L6")
def test_five_enlist_four_go_and_a_companion_may_lead():
    winter = Winter(renown=12)
    winter.do(Enlist("hound"))
    winter.do(Enlist("chevalier"))

    assert winter.now.renown == 12 - 3 * 1 - 3 * 2
    assert "at most 5 Companions" in winter.refusal(Enlist("rogue"))
    assert "at most one pack animal" in winter.refusal(Enlist("mule"))
    assert "not for sale" in winter.refusal(Enlist("dozen"))
    assert "At most 4" in winter.refusal(SetOut(0, (0, 1, 2, 3, 5)))
    assert "only on Wild Hunts" in winter.refusal(SetOut(1, (INES, MULE)))
    assert "must lead" in winter.refusal(SetOut(0, (5, MULE)))
    assert "twice" in winter.refusal(SetOut(0, (INES, INES)))
    assert "not in the Pack" in winter.refusal(SetOut(0, (-1,)))
    assert queries.refusal(winter.now, SetOut(0, (BRAM, SOL, WREN, 5, MULE))) is None


@rule("L6")
def test_a_new_name_keeps_the_face():
    winter = Winter()
    winter.do(Rename(BRAM, "  Big   Bram "))

    assert (winter[BRAM].name, profile_of(winter.now, winter[BRAM]).face) == ("Big Bram", "Bram")
    assert "has that name" in winter.refusal(Rename(SOL, "big bram"))
    assert "1 to 40 letters" in winter.refusal(Rename(SOL, " "))


@rule("L7")
def test_wounds_carry_over_by_tier_for_one_week():
    winter = Winter()
    winter.hunt(tiers={INES: "light", BRAM: "serious", SOL: "critical", MULE: "critical"})

    assert [profile_of(winter.now, winter[id]).stats[Stat.WND] for id in (INES, BRAM)] == [13, 7]
    assert "must rest" in winter.refusal(SetOut(0, (INES, SOL)))
    assert [len(each.scars) for each in winter.now.pack] == [0, 0, 1, 0, 0]

    winter.hunt()
    assert {each.wound for each in winter.now.pack} == {Tier.UNHURT}
    assert len(winter[SOL].scars) == 1


@rule("L8")
def test_scars_add_up_and_take_no_stat_below_one():
    winter = Winter()
    winter.set_hunter(SOL, scars=("stiff-shoulder", "seared-shut", "stove-ribs"))

    profile = profile_of(winter.now, winter[SOL])

    assert (profile.stats[Stat.PROW], profile.stats[Stat.WND]) == (1, 8)
    assert profile.immune == (Condition.BLEEDING,)


@rule("L8")
@pytest.mark.parametrize(("advances", "prowess"), [(1, 6), (2, 7), (3, 7)])
def test_no_scar_takes_a_stat_over_its_ceiling(advances, prowess):
    winter = Winter()
    winter.set_hunter(BRAM, stats={Stat.PROW: advances}, scars=("grudge",))

    assert profile_of(winter.now, winter[BRAM]).stats[Stat.PROW] == prowess


@rule("L9")
def test_a_companion_dies_with_what_it_carried():
    winter = Winter(stash=(Possession(ARTIFACT, "shield-of-ajax"),))
    winter.do(Equip(BRAM, ARTIFACT, "shield-of-ajax"))

    winter.hunt(tiers={BRAM: "dead"})

    assert (winter[BRAM].status, winter.now.stash) == ("dead", ())


def seed_that_rolls(face):
    return next(seed for seed in range(999) if dice_for(seed, 1, "death", INES).d(10) == face)


@rule("L9")
@pytest.mark.parametrize(
    ("face", "alone", "dies"),
    [(3, False, True), (4, False, False), (6, True, True), (7, True, False)],
)
def test_a_fallen_cazador_rolls_for_its_life(face, alone, dies):
    winter = Winter(seed_that_rolls(face))

    winter.hunt(party=(INES, BRAM), tiers={INES: "dead", BRAM: "dead" if alone else "light"})

    ines = winter[INES]
    expected = ("dead", 0, Phase.PROMOTION) if dies else ("active", 2, Phase.VILLAGE)
    assert (ines.status, len(set(ines.scars)), winter.now.phase) == expected


@rule("L9")
@pytest.mark.parametrize("heir", [SOL, None])
def test_a_companion_or_a_volunteer_is_promoted_and_can_learn_skills(heir):
    winter = Winter(seed_that_rolls(1), renown=2)
    winter.hunt(tiers={INES: "dead"})
    assert "Only a Companion" in winter.refusal(Promote(MULE))

    (event,) = winter.do(Promote(heir))
    winter.do(Advance(event.hunter, Skill.SHOOTING))

    profile = profile_of(winter.now, winter[event.hunter])
    assert (event.hunter, profile.role) == (heir or 5, Role.CAZADOR)
    assert profile.skills == {Skill.SHOOTING: 1}


@rule("L9")
def test_volunteers_come_to_a_pack_that_is_wiped_out():
    winter = Winter(seed_that_rolls(1))

    events = winter.hunt(tiers=dict.fromkeys(range(5), "dead"))
    winter.do(Promote(5))

    assert kinds(events).count("volunteer") == 2
    assert queries.refusal(winter.now, SetOut(1, (5, 6))) is None
    assert "too few" in winter.refusal(Dismiss(6))


@rule("L10")
@pytest.mark.parametrize(
    ("who", "what", "price"),
    [
        (INES, Stat.PROW, 6),
        (INES, Stat.SPD, 6),
        (INES, Skill.MELEE, 6),
        (INES, Skill.LORE, 2),
        (INES, Stat.WND, 3),
        (SOL, Stat.SHRP, 5),
    ],
)
def test_an_advance_costs_what_its_quote_says(who, what, price):
    winter = Winter(renown=price - 1)
    quote = queries.quote(winter.now, Advance(who, what))
    assert (quote.renown, quote.refusal) == (
        price,
        f"That takes {price} Renown, and you have {price - 1}.",
    )

    def rating():
        profile = profile_of(winter.now, winter[who])
        return (profile.stats | profile.skills).get(what, 0)

    before = rating()
    winter.set(renown=price)
    winter.do(Advance(who, what))

    assert (winter.now.renown, rating()) == (0, before + 1)


@rule("L10")
def test_all_but_an_advance_costs_three_times_its_list_price():
    campaign = Winter().now
    wanted = (
        Enlist("chevalier"),
        Buy(INES, WEAPON, "ancestral-sword"),
        Buy(INES, PurchaseKind.RITUAL, "ferrous-hide"),
        Buy(INES, PurchaseKind.TALENT, "relentless"),
    )

    assert [queries.quote(campaign, each).renown for each in wanted] == [3 * 2, 3 * 4, 3 * 3, 3]


@rule("L10")
def test_renown_lifts_no_limit():
    winter = Winter(renown=99)
    winter.do(Advance(INES, Skill.MELEE))
    winter.do(Buy(INES, WEAPON, "bow"))

    assert "ceiling of Melee is 3" in winter.refusal(Advance(INES, Skill.MELEE))
    assert "Only a Cazador" in winter.refusal(Advance(BRAM, Skill.MELEE))
    assert "cannot be advanced" in winter.refusal(Advance(BRAM, Stat.DEF))
    assert "Only a Cazador" in winter.refusal(Buy(BRAM, PurchaseKind.RITUAL, "ferrous-hide"))
    assert "at most 3" in winter.refusal(Buy(INES, WEAPON, "whip"))
    assert "needs a Book" in winter.refusal(SetRituals(INES, ("ferrous-hide",)))
    assert "carries no kit" in winter.refusal(Buy(MULE, WEAPON, "whip"))


@rule("L10")
def test_kit_passes_through_the_stash_and_none_is_made_or_lost():
    winter = Winter(renown=9)
    winter.do(Buy(INES, ARMOUR, "medium-armour"))
    winter.do(Equip(BRAM, ARMOUR, "light-armour"))
    winter.do(Unequip(INES, WEAPON, "shield"))
    winter.do(Equip(BRAM, WEAPON, "shield"))
    winter.do(SetReadied(BRAM, "shield"))

    assert (winter[BRAM].kit.readied, winter[BRAM].kit.stowed) == (("shield",), ("great-weapon",))
    assert "not in the stash" in winter.refusal(Equip(SOL, WEAPON, "shield"))
    winter.do(Dismiss(BRAM))
    assert {each.id for each in winter.now.stash} == {"shield", "great-weapon", "light-armour"}


@rule("L10")
@pytest.mark.parametrize(("renown", "status"), [(4, "active"), (3, "left")])
def test_a_loss_that_cannot_be_paid_sends_the_newest_companion_away(renown, status):
    winter = Winter(renown=renown)
    winter.hunt("adversary", score=-4)

    assert (winter.now.renown, winter[WREN].status) == (0, status)


@rule("L11")
def test_each_adversary_yields_a_trophy_and_three_objectives_an_artifact(home):
    winter = Winter(renown=99)
    assert "not for sale" in winter.refusal(Buy(INES, WEAPON, "trophy-knuckle"))
    for _ in range(5):
        winter.hunt("adversary", met=True, fate="killed")
    winter.reach_the_guardian()
    won_artifacts.record_winnings(winter.now)
    assert won_artifacts.load_won_trophies() == ()

    winter.hunt("guardian", fate="killed")
    won_artifacts.record_winnings(winter.now)

    assert set(won_artifacts.load_won_trophies()) == set(shipped().trophies)
    assert set(won_artifacts.load_won_artifacts()) == set(shipped().artifacts.values())
    assert len(winter.now.stash) == 6 + 4


@rule("L11")
def test_an_artifact_is_won_once_and_only_by_an_objective():
    winter = Winter()
    winter.set_threat(artifact="shield-of-ajax")
    for met, held in (False, 0), (True, 1), (True, 1):
        winter.set(coming=())
        winter.hunt("adversary", met=met)
        assert len(winter.now.stash) == held


@rule("L11")
def test_a_hunter_bears_only_one_artifact():
    shield, helm = "shield-of-ajax", "helm-of-hector"
    winter = Winter(stash=(Possession(ARTIFACT, shield), Possession(ARTIFACT, helm)))
    winter.do(Equip(INES, ARTIFACT, shield))

    assert "only one artifact" in winter.refusal(Equip(INES, ARTIFACT, helm))
    winter.do(Equip(BRAM, ARTIFACT, helm))
    assert winter[BRAM].kit.artifacts == (helm,)


@rule("L14")
def test_the_ending_tells_what_became_of_everyone():
    winter = Winter()
    winter.hunt(tiers={BRAM: "dead", SOL: "critical", MULE: "dead"})
    winter.set_hunter(INES, slew=("hydra",))
    winter.reach_the_guardian()
    winter.hunt("guardian", fate="killed")

    fates = queries.fates(winter.now)

    assert [each.ending for each in fates] == ["slayer", "dead", "scarred", "whole", "dead-animal"]
    assert all(each.hunter.name in each.text for each in fates)
    assert fates[BRAM].record == "1 hunt. Week 1: Killed."
    assert queries.fates(replace(winter.now, outcome="lost"))[INES].ending == "lost"
