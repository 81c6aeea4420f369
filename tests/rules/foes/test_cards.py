"""Every Adversary's numbers, cards and Hit Locations, and every Minion."""

from typing import NamedTuple

import pytest

from game.content.catalogue import shipped
from game.model.events import ActionCardTurned, Attacked, LocationEmptied, StepTaken
from tests.marks import rule
from tests.name_coverage import untested
from tests.tabletop import near

STATS = ("SPD", "ATK", "RNG", "DEF", "TER", "WND")
FOES = {
    "wandering-son": (5, 7, 2, 6, 6, 20),
    "construct": (4, 7, 1, 8, 5, 25),
    "praetorians": (3, 4, 1, 5, 5, 30),
    "creature": (5, 5, 2, 7, 7, 25),
    "wurm": (6, 6, 2, 7, 5, 25),
    "butterfly": (5, 3, 1, 3, 3, 5),
    "wolf": (5, 3, 1, 4, 2, 4),
    "skulker": (4, 3, 1, 4, 2, 4),
    "hydra": (3, 3, 2, 6, 5, 54),
}


class Move(NamedTuple):
    """A card's attack, and what one Critical and one other Success do to a lone target."""

    name: str
    kind: str
    dice: int
    reach: int
    conditions: tuple[str, ...] = ()
    wounds: int = 2


def rank(standard, heart_tree, heart=None):
    return standard, heart_tree, heart or standard


LANCE = Move("Burning Lance", "shooting", 4, 4, ("burning",))
CARDS = {
    ("wandering-son", "A"): rank(Move("Sweeping Smash", "melee", 9, 3), "aggressive"),
    ("wandering-son", "K"): rank(
        Move("Rock Throw", "shooting", 7, 6),
        "defensive",
        Move("Shattering Roar", "terror", 6, 4, ("terrified",), wounds=0),
    ),
    ("wandering-son", "Q"): rank(Move("Grab and Throw", "melee", 8, 2), "aggressive"),
    ("wandering-son", "J"): rank(Move("Overhead Slam", "melee", 7, 2, ("stunned",)), "aggressive"),
    ("construct", "A"): rank(Move("Rapid Barrage", "shooting", 7, 5, ("knocked-down",)), "sentry"),
    ("construct", "K"): rank(Move("Warbling Seeker", "shooting", 7, 7), "sentry"),
    ("construct", "Q"): rank(
        Move("Blaring Shriek", "terror", 5, 5, ("stunned", "terrified"), wounds=0), "aggressive"
    ),
    ("construct", "J"): rank(Move("Sudden Charge", "melee", 7, 1), "aggressive"),
    ("praetorians", "A"): rank(LANCE, "defensive"),  # As the last of them plays it.
    ("praetorians", "K"): rank(
        Move("Howling Rush", "melee", 4, 1, ("knocked-down",)), "aggressive"
    ),
    ("praetorians", "Q"): rank(LANCE, "aggressive"),
    ("praetorians", "J"): rank(Move("Piercing Lunge", "melee", 4, 1), "defensive", "War Chant"),
    ("creature", "A"): rank(Move("Harrowing Chorus", "terror", 7, 6, ("terrified",)), "defensive"),
    ("creature", "K"): rank(Move("Heavenly Dive", "melee", 8, 4), "defensive", "Beloved Breath"),
    ("creature", "Q"): rank(
        Move("Arcing Slash", "melee", 5, 2),
        "aggressive",
        Move("Arcing Slash", "melee", 5, 2, ("terrified",)),
    ),
    ("creature", "J"): rank(
        Move("Touching Earth", "melee", 7, 2),
        "defensive",
        Move("Compassionate Gaze", "terror", 7, 6, ("knocked-down", "terrified"), wounds=0),
    ),
    ("wurm", "A"): rank(
        Move("Venomous Stab", "melee", 9, 2, ("poisoned",)), "defensive", "Self-Laceration"
    ),
    ("wurm", "K"): rank(
        Move("Whirling Slashes", "melee", 6, 3),
        "aggressive",
        Move("Advancing Spear", "melee", 6, 2, ("poisoned",)),
    ),
    ("wurm", "Q"): rank(Move("Lunging Snatch", "melee", 6, 2, ("knocked-down",)), "aggressive"),
    ("wurm", "J"): rank(Move("Spinning Lash", "melee", 6, 2), "aggressive"),
}
"""The standard attack, the heart's tree, and the heart's attack or, if it is none, its name."""

HAMPERED = {"roll": "disadvantage"}
LOCATIONS = {
    "wandering-son": [
        (2, 4, {"SPD": -1}),
        (5, 7, {"ATK": -1}),
        (8, 9, {"DEF": -1}),
        (10, 10, HAMPERED),
    ],
    "construct": [
        (2, 3, {"DEF": -1}),
        (4, 5, {"DEF": -1}),
        (6, 7, {"SPD": -2}),
        (8, 9, HAMPERED),
        (10, 10, {}),
    ],
    "praetorians": [
        (2, 3, {"DEF": -1}),
        (4, 4, {}),
        (5, 6, {"ATK": -1}),
        (7, 7, {}),
        (8, 9, {"TER": -1}),
        (10, 10, {}),
    ],
    "creature": [
        (2, 3, {"has": {"bleeding"}}),
        (4, 5, {"RNG": -1}),
        (6, 7, {"SPD": -2}),
        (8, 9, {"DEF": -1}),
        (10, 10, {"TER": 2}),
    ],
    "wurm": [
        (2, 3, {"SPD": -1}),
        (4, 5, {"SPD": -1}),
        (6, 8, {"DEF": -1}),
        (9, 9, {"ATK": -1}),
        (10, 10, HAMPERED),
    ],
}


def shipped_foes():
    return [p for p in shipped().profiles.values() if p.role in ("minion", "adversary")]


def test_every_foe_card_and_hit_location_is_tested():
    foes = shipped_foes()

    assert {foe.id for foe in foes} == set(FOES)
    assert {(foe.id, rank) for foe in foes for rank in foe.gambits} == set(CARDS)
    assert {foe.id: len(foe.locations) for foe in foes if foe.locations} == {
        id: len(locations) for id, locations in LOCATIONS.items()
    }
    assert not untested([foe.id for foe in foes if foe.role == "minion"], globals())


@rule("C9")
@pytest.mark.parametrize("foe", FOES)
def test_a_foe_has_its_printed_numbers(table, foe):
    model = table.add(foe, at=(10, 10))

    assert tuple(table.stat(model, name) for name in STATS) == FOES[foe]


@rule("F6", "C12", "K4")
@pytest.mark.parametrize("suit", "♠♦♣♥")
@pytest.mark.parametrize(("foe", "rank"), CARDS)
def test_a_card_has_its_tree_attack_range_and_conditions(table, foe, rank, suit):
    standard, heart_tree, heart = CARDS[foe, rank]
    move = heart if suit == "♥" else standard
    tree = {"♠": "aggressive", "♦": "defensive", "♣": "sentry", "♥": heart_tree}[suit]
    adversary = table.add(foe, at=(10, 10))
    reach = 1 if isinstance(move, str) else move.reach
    table.add("cazador", at=(10.5 + table[adversary].radius + reach, 10), readied=[])
    penned_in(table, adversary)
    if not isinstance(move, str):
        table.next_faces(10, 9)

    table.foe_turn(adversary, rank + suit)

    turned, attacks = table.last(ActionCardTurned), table.events(Attacked)
    assert (turned.tree, table.ticks_paid(adversary)) == (tree, 3)
    if isinstance(move, str):
        assert (turned.gambit, attacks) == (move, [])
        return
    (attack,) = attacks
    kind = "terror" if attack.terror else "shooting" if attack.shooting else "melee"
    conditions = tuple(sorted(table.conditions(attack.target)))
    lost = table.wounds_lost(attack.target)
    assert (attack.weapon, kind, len(attack.dice), reach, conditions, lost) == move


def penned_in(table, foe):
    """Low walls hold it where it stands, and hide nothing."""
    (x, y), r = table[foe].at, table[foe].radius
    for box in [
        (x - r - 0.2, y - r, x - r, y + r),
        (x + r, y - r, x + r + 0.2, y + r),
        (x - r, y - r - 0.2, x + r, y - r),
        (x - r, y + r, x + r, y + r + 0.2),
    ]:
        table.terrain("impassable", box=box)


@rule("F6", "C1")
@pytest.mark.parametrize(
    ("foe", "card", "reach"),
    [
        (foe, rank + suit, move.reach)
        for (foe, rank), (standard, _, heart) in CARDS.items()
        for suit, move in (("♣", standard), ("♥", heart))
        if not isinstance(move, str)
    ],
)
def test_a_card_reaches_no_further_than_its_range(table, foe, card, reach):
    adversary = table.add(foe, at=(10, 10))
    table.add("cazador", at=(10.51 + table[adversary].radius + reach, 10), readied=[])
    penned_in(table, adversary)

    table.foe_turn(adversary, card)

    assert not table.events(Attacked)


@rule("F5")
@pytest.mark.parametrize(
    ("foe", "place"), [(foe, n) for foe, all in LOCATIONS.items() for n in range(len(all))]
)
def test_five_wounds_on_its_cards_empty_a_hit_location_for_the_hunt(table, foe, place):
    lowest, highest, effect = LOCATIONS[foe][place]
    places = range(len(LOCATIONS[foe]))
    adversary = table.add(foe, at=(10, 10), damage=tuple(2 * (n == place) for n in places), lost=2)
    table.next_cards(f"{lowest}♠ {highest}♥ {highest}♦")
    table.wound(adversary, 2)
    assert not table.events(LocationEmptied)

    table.wound(adversary, 1)
    table.end_round()

    assert table.events(LocationEmptied) == [LocationEmptied(adversary, place)]
    expected = [full + effect.get(name, 0) for name, full in zip(STATS, FOES[foe], strict=True)]
    assert [table.stat(adversary, name) for name in STATS] == expected
    assert table.conditions(adversary) == effect.get("has", set())
    target = table.add("cazador", at=(10.5 + table[adversary].radius, 10))
    table.add("brigand", at=(11.5 + table[adversary].radius, 10))
    assert table.plan(adversary, target).check.roll == effect.get("roll", "normal")


@rule("F3", "K4")
@pytest.mark.parametrize(
    ("gap", "step", "conditions"),
    [(1, "close-combat", set()), (3, "ranged-combat", {"stunned"}), (3.01, "hold", set())],
)
def test_butterfly_stands_sentry_and_its_dust_stuns(table, gap, step, conditions):
    butterfly, hunter = table.add("butterfly", at=(5, 5)), table.add("cazador", at=(6 + gap, 5))
    if step != "hold":
        table.next_faces(10)

    table.foe_turn(butterfly)

    assert (table.last(StepTaken).step, table.conditions(hunter)) == (step, conditions)
    assert table[butterfly].at == (5, 5)


@rule("F3", "K4")
def test_wolf_goes_for_the_healthiest_and_its_bite_bleeds(table):
    wolf, hunter = table.add("wolf", at=(5, 5)), table.add("cazador", at=(10, 5))
    table.add("brigand", at=(5, 8))
    table.next_faces(10)

    table.foe_turn(wolf)

    assert (table[wolf].at, table.conditions(hunter)) == (near((9, 5)), {"bleeding"})


@rule("F3", "K4")
def test_skulker_backs_away_and_poisons_the_weakest_within_eight_inches(table):
    skulker = table.add("skulker", at=(10, 10))
    table.add("cazador", at=(9, 10))
    weak = table.add("brigand", at=(5.1, 10))
    table.add("stalker", at=(4, 10), lost=5)
    table.next_faces(10)

    table.foe_turn(skulker)

    assert (table[skulker].at, table.conditions(weak)) == (near((14, 10)), {"poisoned"})
    assert table.last(Attacked).shooting
