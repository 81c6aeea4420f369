"""Spending Renown on a Pack. The prices and limits are those of the printed crew lists."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content import building, catalogue
from game.content.building import amended, bought, enlisted, sold, trained
from game.content.drafts import RAISABLE, to_pack
from game.content.pack_files import to_toml
from game.content.pack_limits import refusal
from game.content.renown import Heading, Line, ledger, price
from game.content.sheets import parse_sheet
from game.content.wares import Ware
from game.model.terms import Skill, Stat
from tests.marks import rule

CASES = Path(__file__).parents[1] / "cases" / "faults"
NEW = building.new_draft(catalogue.shipped())
VETERAN, HERDER = replace(NEW, veteran=True), replace(NEW, herd_hunt=True)


def buying(draft, ware, ids, member=0):
    for id in ids.split():
        draft = bought(draft, member, ware, id)
    return draft


def read_back(draft):
    return catalogue.draft_in(parse_sheet(to_toml(draft), Path("pack.toml")), draft.stock)


def test_a_new_cazador_has_ten_renown_and_has_spent_none():
    assert (ledger(NEW).left, ledger(VETERAN).left, refusal(NEW)) == (10, 25, None)
    assert to_pack(NEW).members[0].profile == catalogue.shipped().profiles["cazador"]


@pytest.mark.parametrize(
    ("ware", "prices"),
    [
        (Ware.WEAPON, [1, 1, 1, 3, 1, 1, 1, 4, 1, 1, 1, 1, 2, 2, 2, 1, 3, 3]),
        (Ware.ARMOUR, [0, 1, 3, 5]),
        (Ware.GEAR, [1] * 10),
        (Ware.RITUAL, [2, 2, 3, 2, 3, 3, 2, 2, 2, 2, 2, 3]),
        (Ware.TALENT, [1, 1]),
        (Ware.RECRUIT, [0, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 0]),
    ],
)
def test_prices_in_their_printed_order(ware, prices):
    assert [offer.renown for offer in building.offers(NEW, ware)] == prices


@pytest.mark.parametrize(
    ("draft", "heading", "limit"),
    [
        (trained(trained(NEW, 0, Stat.PROW, 2), 0, Stat.RES, 2), Heading.ATTRIBUTES, 3),
        (trained(trained(NEW, 0, Stat.SPD), 0, Stat.WND, 3), Heading.SPEED_AND_WOUNDS, 3),
        (trained(trained(NEW, 0, Skill.HUNT, 3), 0, Skill.LORE, 3), Heading.SKILLS, 5),
        (buying(NEW, Ware.RITUAL, "cosmic-rift"), Heading.RITUALS, 2),
        (buying(NEW, Ware.ARMOUR, "medium-armour"), Heading.EQUIPMENT, 2),
        (buying(NEW, Ware.RECRUIT, "chevalier mule"), Heading.COMPANIONS, 2),
    ],
)
def test_one_renown_over_a_limit_is_for_veterans_only(draft, heading, limit):
    assert ledger(draft).lines[heading] == Line(limit + 1, limit)
    assert f"{limit + 1} Renown on {heading.label}" in refusal(draft)
    assert refusal(replace(draft, veteran=True)) is None


@pytest.mark.parametrize(
    ("what", "room"), [(Stat.WIT, 4), (Stat.SPD, 4), (Stat.WND, 8), (Skill.MELEE, 3)]
)
def test_ceilings_bind_a_veteran(what, room):
    assert refusal(trained(VETERAN, 0, what, room)) is None
    assert "ceiling" in refusal(trained(VETERAN, 0, what, room + 1))


@rule("C3", "W4")
@pytest.mark.parametrize(
    ("ware", "ids", "one_more", "said"),
    [
        (Ware.WEAPON, "bow whip", "net", "at most 3"),
        (Ware.GEAR, "fire-bomb fire-bomb", "poison-urn", "at most 2"),
        (Ware.RITUAL, "cosmic-rift numbing-fog molten-earth", "ferrous-hide", "at most 3"),
        (Ware.RITUAL, "cosmic-rift", "cosmic-rift", "only once"),
        (Ware.TALENT, "fast-shot relentless", "fast-shot", "only once"),
        (Ware.TALENT, "", "charger", "Only a Foe"),
        (Ware.RECRUIT, "rogue rogue hound vicar vicar mule dozen", "hound", "at most 5"),
        (Ware.RECRUIT, "mule", "mule", "one pack animal"),
        (Ware.RECRUIT, "cazador cazador cazador", "cazador", "from 1 to 4"),
        (Ware.ARTIFACT, "shield-of-ajax helm-of-hector", "spear-of-achilles", "at most 2"),
        (Ware.ARTIFACT, "shield-of-ajax", "shield-of-ajax", "only one"),
    ],
)
def test_a_veteran_can_have_only_so_many(ware, ids, one_more, said):
    full = buying(VETERAN, ware, ids)

    assert refusal(full) is None
    assert said in refusal(buying(full, ware, one_more))


@pytest.mark.parametrize(
    ("kit", "cost"),
    [
        (("serrated-blade",), 0),
        (("shield", "serrated-blade"), 1),
        (("ancestral-sword",), 4),
        (("ancestral-sword", "flintlock-pistol"), 4),
    ],
)
def test_one_weapon_is_free_but_never_the_ancestral_sword(kit, cost):
    assert ledger(building.kitted(NEW, 0, kit)).spent == cost


@rule("H1")
def test_in_a_herd_hunt_three_companions_and_a_mule_are_free():
    crew = buying(HERDER, Ware.RECRUIT, "chevalier chevalier hound mule")
    scenarios = catalogue.shipped().scenarios

    assert (ledger(crew).spent, refusal(crew, scenarios["wild-hunt"].scenario)) == (0, None)
    assert "at most 3 Companions" in refusal(enlisted(crew, "rogue"))
    assert "6 Renown on Companions" in refusal(crew, scenarios["adversary"].scenario)


@rule("S1")
def test_each_players_cazador_pays_for_their_own_companion():
    pair = enlisted(enlisted(NEW, "cazador"), "chevalier", player=2)

    assert [ledger(pair, member).spent for member in range(3)] == [0, 2, 2]
    assert [each.player for each in to_pack(pair).members] == [1, 2, 2]


@rule("C3", "P2")
@pytest.mark.parametrize(
    ("weapons", "cost"),
    [
        (("staff",), 0),
        (("bow",), 1),
        (("hand-weapon", "shield", "bow"), 2),
        (("hand-weapon", "hand-weapon"), 1),
        (("hand-weapon", "staff", "net"), 3),
    ],
)
def test_a_companion_has_one_kit_free_and_its_cazador_pays_for_other_weapons(weapons, cost):
    pair = building.kitted(enlisted(VETERAN, "vicar"), 1, weapons)

    assert (refusal(pair), ledger(pair).lines[Heading.EQUIPMENT].spent) == (None, cost)


@rule("C3", "P2")
def test_a_companion_carries_three_weapons_and_two_pieces_of_gear_and_does_not_train():
    armed = buying(enlisted(VETERAN, "vicar"), Ware.WEAPON, "shield bow", member=1)
    full = buying(armed, Ware.GEAR, "fire-bomb fire-bomb", member=1)

    assert refusal(full) is None
    assert ledger(full).spent - ledger(armed).spent == 2 * price(full, Ware.GEAR, "fire-bomb") > 0
    assert "at most 3" in refusal(buying(full, Ware.WEAPON, "whip", member=1))
    assert "at most 2" in refusal(buying(full, Ware.GEAR, "fire-bomb", member=1))
    assert "Only a Cazador" in refusal(trained(full, 1, Stat.WIT))


@rule("P2")
@pytest.mark.parametrize("profile", ["hound", "mule", "dozen"])
def test_a_follower_that_is_no_companion_has_its_kit_alone(profile):
    pair = enlisted(VETERAN, profile)

    assert "kit is" in refusal(buying(pair, Ware.WEAPON, "bow", member=1))
    assert "Special Gear" in refusal(buying(pair, Ware.GEAR, "fire-bomb", member=1))


@rule("C3", "P2")
def test_a_pack_file_may_give_a_companion_three_weapons():
    pack = catalogue.pack(CASES / "three-weapons.toml", catalogue.shipped())

    profile = pack.members[1].profile
    assert [each.id for each in profile.readied + profile.stowed] == [
        "hand-weapon",
        "shield",
        "bow",
    ]


def test_a_books_two_rituals_come_with_it_and_go_with_it():
    scribe = buying(NEW, Ware.WEAPON, "book-of-rituals")
    for ritual in "cosmic-rift", "numbing-fog":
        scribe = building.inscribed(scribe, 0, ritual)

    book = to_pack(scribe).members[0].profile.readied[1]
    assert [each.name for each in book.rituals] == ["Cosmic Rift", "Numbing Fog"]
    assert "holds only 2" in refusal(building.inscribed(scribe, 0, "molten-earth"))
    assert sold(scribe, 0, Ware.WEAPON, "book-of-rituals") == NEW


def test_a_symbol_favours_a_known_ritual_until_that_is_sold():
    zealot = amended(buying(NEW, Ware.WEAPON, "religious-symbol"), 0, symbol="numbing-fog")
    assert "bearer knows" in refusal(zealot)

    zealot = buying(zealot, Ware.RITUAL, "numbing-fog")

    assert refusal(zealot) is None
    assert sold(zealot, 0, Ware.RITUAL, "numbing-fog").members[0].symbol is None


def test_only_its_bearer_readies_the_spear_of_achilles():
    spear = "spear-of-achilles"
    hero = building.readied(buying(NEW, Ware.ARTIFACT, spear), 0, spear)

    assert (refusal(hero), ledger(hero).spent) == (None, 0)
    assert "only its bearer" in refusal(building.readied(NEW, 0, spear))
    assert sold(hero, 0, Ware.ARTIFACT, spear) == NEW


@rule("C3")
def test_readying_a_bow_stows_what_was_in_hand():
    archer = building.readied(buying(NEW, Ware.WEAPON, "bow"), 0, "bow").members[0]

    assert (archer.readied, archer.stowed) == (("bow",), ("hand-weapon",))


@pytest.mark.parametrize("name", ["", " Ana", "A\nB", "x" * 201, "\ud83d"], ids=ascii)
def test_a_name_that_a_file_could_not_hold_is_refused(name):
    assert "one line" in refusal(amended(NEW, 0, name=name))
    assert "one line" in refusal(replace(NEW, name=name))


@pytest.mark.parametrize("name", ['"]] = \\', "<b>'''Inès</b> #1", "猟師 🦌", "x" * 200], ids=len)
def test_odd_names_stay_text(name):
    draft = amended(replace(NEW, name=name, description=name), 0, name=name)

    assert read_back(draft) == draft


@pytest.mark.parametrize("id", catalogue.shipped().drafts)
def test_each_ready_pack_is_described_and_reads_back_equal(id):
    draft = catalogue.draft(id)

    assert draft.description
    assert read_back(draft) == draft


def any_change(draft, random):
    member = random.randrange(len(draft.members))
    hire, ware = draft.members[member], random.choice(list(Ware))
    id = random.choice(building.offers(draft, ware)).id
    held = random.choice([*hire.weapons, "bow"])
    return random.choice(
        [
            bought(draft, member, ware, id),
            bought(draft, 0, ware, id),
            sold(draft, member, Ware.WEAPON, held),
            building.stowed(draft, member, held),
            building.readied(draft, member, held),
            building.dismissed(draft, member),
            trained(draft, member, random.choice(RAISABLE), random.choice([1, -1])),
            amended(draft, member, player=random.randint(1, 4)),
        ]
    )


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.randoms(use_true_random=True), st.sampled_from([NEW, VETERAN, HERDER]))
def test_whatever_the_builder_allows_reads_back_equal(random, draft):
    for _ in range(60):
        after = any_change(draft, random)
        draft = draft if refusal(after) else after

    assert ledger(draft).left >= 0
    assert read_back(draft) == draft
