"""Spending Renown on a Pack. The prices and limits are those of the printed crew lists."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game.content import catalogue
from game.content.catalogue import parse_content_file
from game.content.definitions import PurchaseKind
from game.content.packs import edits
from game.content.packs.draft import RAISABLE, to_pack
from game.content.packs.edits import add_member, buy, sell, train, update_member
from game.content.packs.legality import refusal
from game.content.packs.renown import LedgerLine, SpendingCategory, ledger, price
from game.content.packs.toml_format import to_toml
from game.model.terms import Skill, Stat
from tests.marks import rule

CASES = Path(__file__).parents[1] / "cases" / "faults"
NEW = edits.new_draft(catalogue.shipped())
VETERAN, HERDER = replace(NEW, veteran=True), replace(NEW, herd_hunt=True)


def buying(draft, purchase_kind, ids, member=0):
    for id in ids.split():
        draft = buy(draft, member, purchase_kind, id)
    return draft


def read_back(draft):
    return catalogue.draft_in(
        parse_content_file(to_toml(draft), Path("pack.toml")), draft.definitions
    )


def test_a_new_cazador_has_ten_renown_and_has_spent_none():
    assert (ledger(NEW).left, ledger(VETERAN).left, refusal(NEW)) == (10, 25, None)
    assert to_pack(NEW).members[0].profile == catalogue.shipped().profiles["cazador"]


@pytest.mark.parametrize(
    ("purchase_kind", "prices"),
    [
        (PurchaseKind.WEAPON, [1, 1, 1, 3, 1, 1, 1, 4, 1, 1, 1, 1, 2, 2, 2, 1, 3, 3]),
        (PurchaseKind.ARMOUR, [0, 1, 3, 5]),
        (PurchaseKind.GEAR, [1] * 10),
        (PurchaseKind.RITUAL, [2, 2, 3, 2, 3, 3, 2, 2, 2, 2, 2, 3]),
        (PurchaseKind.TALENT, [1, 1]),
        (PurchaseKind.RECRUIT, [0, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 0]),
    ],
)
def test_prices_in_their_printed_order(purchase_kind, prices):
    assert [offer.renown for offer in edits.items_for_sale(NEW, purchase_kind)] == prices


@pytest.mark.parametrize(
    ("draft", "heading", "limit"),
    [
        (train(train(NEW, 0, Stat.PROW, 2), 0, Stat.RES, 2), SpendingCategory.ATTRIBUTES, 3),
        (train(train(NEW, 0, Stat.SPD), 0, Stat.WND, 3), SpendingCategory.SPEED_AND_WOUNDS, 3),
        (train(train(NEW, 0, Skill.HUNT, 3), 0, Skill.LORE, 3), SpendingCategory.SKILLS, 5),
        (buying(NEW, PurchaseKind.RITUAL, "cosmic-rift"), SpendingCategory.RITUALS, 2),
        (buying(NEW, PurchaseKind.ARMOUR, "medium-armour"), SpendingCategory.EQUIPMENT, 2),
        (buying(NEW, PurchaseKind.RECRUIT, "chevalier mule"), SpendingCategory.COMPANIONS, 2),
    ],
)
def test_one_renown_over_a_limit_is_for_veterans_only(draft, heading, limit):
    assert ledger(draft).lines[heading] == LedgerLine(limit + 1, limit)
    assert f"{limit + 1} Renown on {heading.label}" in refusal(draft)
    assert refusal(replace(draft, veteran=True)) is None


@pytest.mark.parametrize(
    ("what", "room"), [(Stat.WIT, 4), (Stat.SPD, 4), (Stat.WND, 8), (Skill.MELEE, 3)]
)
def test_ceilings_bind_a_veteran(what, room):
    assert refusal(train(VETERAN, 0, what, room)) is None
    assert "ceiling" in refusal(train(VETERAN, 0, what, room + 1))


@rule("C3", "W4")
@pytest.mark.parametrize(
    ("purchase_kind", "ids", "one_more", "said"),
    [
        (PurchaseKind.WEAPON, "bow whip", "net", "at most 3"),
        (PurchaseKind.GEAR, "fire-bomb fire-bomb", "poison-urn", "at most 2"),
        (PurchaseKind.RITUAL, "cosmic-rift numbing-fog molten-earth", "ferrous-hide", "at most 3"),
        (PurchaseKind.RITUAL, "cosmic-rift", "cosmic-rift", "only once"),
        (PurchaseKind.TALENT, "fast-shot relentless", "fast-shot", "only once"),
        (PurchaseKind.TALENT, "", "charger", "Only a Foe"),
        (PurchaseKind.RECRUIT, "rogue rogue hound vicar vicar mule dozen", "hound", "at most 5"),
        (PurchaseKind.RECRUIT, "mule", "mule", "one pack animal"),
        (PurchaseKind.RECRUIT, "cazador cazador cazador", "cazador", "from 1 to 4"),
        (PurchaseKind.ARTIFACT, "shield-of-ajax helm-of-hector", "spear-of-achilles", "at most 2"),
        (PurchaseKind.ARTIFACT, "shield-of-ajax", "shield-of-ajax", "only one"),
    ],
)
def test_a_veteran_can_have_only_so_many(purchase_kind, ids, one_more, said):
    full = buying(VETERAN, purchase_kind, ids)

    assert refusal(full) is None
    assert said in refusal(buying(full, purchase_kind, one_more))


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
    assert ledger(edits.set_kit(NEW, 0, kit)).spent == cost


@rule("H1")
def test_in_a_herd_hunt_three_companions_and_a_mule_are_free():
    crew = buying(HERDER, PurchaseKind.RECRUIT, "chevalier chevalier hound mule")
    scenarios = catalogue.shipped().scenarios

    assert (ledger(crew).spent, refusal(crew, scenarios["wild-hunt"].scenario)) == (0, None)
    assert "at most 3 Companions" in refusal(add_member(crew, "rogue"))
    assert "6 Renown on Companions" in refusal(crew, scenarios["adversary"].scenario)


@rule("S1")
def test_each_players_cazador_pays_for_their_own_companion():
    pair = add_member(add_member(NEW, "cazador"), "chevalier", player=2)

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
    pair = edits.set_kit(add_member(VETERAN, "vicar"), 1, weapons)

    assert (refusal(pair), ledger(pair).lines[SpendingCategory.EQUIPMENT].spent) == (None, cost)


@rule("C3", "P2")
def test_a_companion_carries_three_weapons_and_two_pieces_of_gear_and_does_not_train():
    armed = buying(add_member(VETERAN, "vicar"), PurchaseKind.WEAPON, "shield bow", member=1)
    full = buying(armed, PurchaseKind.GEAR, "fire-bomb fire-bomb", member=1)

    assert refusal(full) is None
    assert (
        ledger(full).spent - ledger(armed).spent
        == 2 * price(full, PurchaseKind.GEAR, "fire-bomb")
        > 0
    )
    assert "at most 3" in refusal(buying(full, PurchaseKind.WEAPON, "whip", member=1))
    assert "at most 2" in refusal(buying(full, PurchaseKind.GEAR, "fire-bomb", member=1))
    assert "Only a Cazador" in refusal(train(full, 1, Stat.WIT))


@rule("P2")
@pytest.mark.parametrize("profile", ["hound", "mule", "dozen"])
def test_a_follower_that_is_no_companion_has_its_kit_alone(profile):
    pair = add_member(VETERAN, profile)

    assert "kit is" in refusal(buying(pair, PurchaseKind.WEAPON, "bow", member=1))
    assert "Special Gear" in refusal(buying(pair, PurchaseKind.GEAR, "fire-bomb", member=1))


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
    scribe = buying(NEW, PurchaseKind.WEAPON, "book-of-rituals")
    for ritual in "cosmic-rift", "numbing-fog":
        scribe = edits.toggle_book_ritual(scribe, 0, ritual)

    book = to_pack(scribe).members[0].profile.readied[1]
    assert [each.name for each in book.rituals] == ["Cosmic Rift", "Numbing Fog"]
    assert "holds only 2" in refusal(edits.toggle_book_ritual(scribe, 0, "molten-earth"))
    assert sell(scribe, 0, PurchaseKind.WEAPON, "book-of-rituals") == NEW


def test_a_symbol_favours_a_known_ritual_until_that_is_sold():
    zealot = update_member(
        buying(NEW, PurchaseKind.WEAPON, "religious-symbol"), 0, symbol="numbing-fog"
    )
    assert "bearer knows" in refusal(zealot)

    zealot = buying(zealot, PurchaseKind.RITUAL, "numbing-fog")

    assert refusal(zealot) is None
    assert sell(zealot, 0, PurchaseKind.RITUAL, "numbing-fog").members[0].symbol is None


def test_only_its_bearer_readies_the_spear_of_achilles():
    spear = "spear-of-achilles"
    hero = edits.ready_weapon(buying(NEW, PurchaseKind.ARTIFACT, spear), 0, spear)

    assert (refusal(hero), ledger(hero).spent) == (None, 0)
    assert "only its bearer" in refusal(edits.ready_weapon(NEW, 0, spear))
    assert sell(hero, 0, PurchaseKind.ARTIFACT, spear) == NEW


@rule("C3")
def test_readying_a_bow_stows_what_was_in_hand():
    archer = edits.ready_weapon(buying(NEW, PurchaseKind.WEAPON, "bow"), 0, "bow").members[0]

    assert (archer.readied, archer.stowed) == (("bow",), ("hand-weapon",))


@pytest.mark.parametrize("name", ["", " Ana", "A\nB", "x" * 201, "\ud83d"], ids=ascii)
def test_a_name_that_a_file_could_not_hold_is_refused(name):
    assert "one line" in refusal(update_member(NEW, 0, name=name))
    assert "one line" in refusal(replace(NEW, name=name))


@pytest.mark.parametrize("name", ['"]] = \\', "<b>'''Inès</b> #1", "猟師 🦌", "x" * 200], ids=len)
def test_odd_names_stay_text(name):
    draft = update_member(replace(NEW, name=name, description=name), 0, name=name)

    assert read_back(draft) == draft


@pytest.mark.parametrize("id", catalogue.shipped().drafts)
def test_each_ready_pack_is_described_and_reads_back_equal(id):
    draft = catalogue.draft(id)

    assert draft.description
    assert read_back(draft) == draft


def any_change(draft, random):
    member = random.randrange(len(draft.members))
    draft_member, purchase_kind = draft.members[member], random.choice(list(PurchaseKind))
    id = random.choice(edits.items_for_sale(draft, purchase_kind)).id
    held = random.choice([*draft_member.weapons, "bow"])
    return random.choice(
        [
            buy(draft, member, purchase_kind, id),
            buy(draft, 0, purchase_kind, id),
            sell(draft, member, PurchaseKind.WEAPON, held),
            edits.stow_weapon(draft, member, held),
            edits.ready_weapon(draft, member, held),
            edits.remove_member(draft, member),
            train(draft, member, random.choice(RAISABLE), random.choice([1, -1])),
            update_member(draft, member, player=random.randint(1, 4)),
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
