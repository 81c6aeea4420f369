import pytest

from game.geometry import Circle
from game.model.commands import Focus, Move, ShiftLocations
from game.model.events import ActionCardTurned, Attacked, LocationEmptied
from game.model.terms import Stat
from game.rules.queries.stats import stat
from tests.marks import rule
from tests.tabletop import EAST, SOUTH, near

LEGS, ARM, TORSO = range(3)


@pytest.fixture
def giant(table):
    return table.add("wandering-son", at=(10, 10))


@rule("F4")
def test_the_action_pile_is_sixteen_court_cards_and_repeats_in_order(table, giant):
    for _ in range(34):
        table.foe_turn(giant)

    cards = [event.card for event in table.events(ActionCardTurned)]
    assert len(set(cards[:16])) == 16
    assert {card.rank for card in cards} == set("AKQJ")
    assert cards[16:] == cards[:18]


@rule("F4")
def test_the_location_pile_is_thirty_six_number_cards_and_repeats_in_order(table):
    giant = table.add("wandering-son", at=(10, 10), WND=50)

    table.wound(giant, 40)

    cards = table[giant].location_cards
    assert len(set(cards[:36])) == 36
    assert {int(card.rank) for card in cards} == set(range(2, 11))
    assert cards[36:] == cards[:4]


@rule("F5")
def test_each_wound_turns_a_card_and_comes_off_that_location(table, giant):
    table.next_cards("2♠ 3♠ 4♠ 5♠ 6♠ 7♠ 8♠ 9♠ 10♠")

    table.wound(giant, 9)

    assert table[giant].damage == (3, 3, 2, 1)


@rule("F5")
@pytest.mark.parametrize(
    ("location", "card", "stats"),
    [(LEGS, "2♠", [4, 7, 6]), (ARM, "5♠", [5, 6, 6]), (TORSO, "8♠", [5, 7, 5])],
)
def test_an_emptied_location_takes_effect(table, giant, location, card, stats):
    table.change(giant, damage=tuple(4 * (place == location) for place in range(4)), lost=4)
    table.next_cards(card)

    table.wound(giant, 1)
    table.end_round()

    assert table.events(LocationEmptied) == [LocationEmptied(giant, location)]
    assert [stat(table.state, table[giant], s) for s in (Stat.SPD, Stat.ATK, Stat.DEF)] == stats


@rule("F5")
def test_an_emptied_head_gives_his_attacks_disadvantage(table, giant):
    table.change(giant, damage=(0, 0, 0, 5), lost=5)
    table.add("cazador", at=(15, 10))

    table.foe_turn(giant, "K♣")

    assert table.last(Attacked).roll == "disadvantage"


@rule("F5")
def test_wounds_pass_up_from_an_empty_location_and_wrap_past_the_top(table, giant):
    table.change(giant, damage=(0, 5, 4, 5), lost=14)
    table.next_cards("6♠ 6♥ 10♠")

    table.wound(giant, 3)

    assert table[giant].damage == (2, 5, 5, 5)


@rule("F5")
def test_damage_from_conditions_turns_cards_too(table, giant):
    table.afflict(giant, "burning")
    table.next_cards("2♠ 2♥ 8♠ 10♠")

    table.end_round()

    assert table[giant].damage == (2, 0, 1, 1)


@rule("A5", "F5")
@pytest.mark.parametrize(("by", "damage"), [(2, (1, 0, 1, 1)), (-2, (2, 1, 0, 0))])
def test_focus_may_shift_every_card_alike_instead_of_giving_advantage(table, giant, by, damage):
    hunter = table.add("cazador", at=(12, 10))
    table.do(Focus(hunter))
    table.end_turn()
    table.next_roll(difficulty=2, pool=[9, 9, 9])
    table.next_cards("2♠ 6♠ 9♠")

    table.attack(hunter, giant, aimed=True)
    assert "up to 2 either way" in table.refusal(ShiftLocations(3))
    table.do(ShiftLocations(by))

    assert table[giant].damage == damage


@rule("F6")
@pytest.mark.parametrize("rank", "AKQJ")
def test_the_suit_picks_the_tree(table, giant, rank):
    for suit in "♠♦♣♥":
        table.foe_turn(giant, rank + suit)

    hearts = "defensive" if rank == "K" else "aggressive"
    trees = [event.tree for event in table.events(ActionCardTurned)]
    assert trees == ["aggressive", "defensive", "sentry", hearts]


@rule("F6")
@pytest.mark.parametrize(
    ("rank", "name", "dice", "reach", "shooting"),
    [
        ("A", "Sweeping Smash", 9, 3, False),
        ("K", "Rock Throw", 7, 6, True),
        ("Q", "Grab and Throw", 8, 2, False),
        ("J", "Overhead Slam", 7, 2, False),
    ],
)
def test_the_rank_picks_the_only_attack_at_its_own_range_for_three_ticks(
    table, giant, rank, name, dice, reach, shooting
):
    hunter = table.add("cazador", at=(11.5 + reach + 0.01, 10))
    table.foe_turn(giant, rank + "♣")
    assert not table.events(Attacked)

    table.change(hunter, at=(11.5 + reach, 10))
    table.foe_turn(giant, rank + "♠")

    (attack,) = table.events(Attacked)
    assert (attack.weapon, len(attack.dice), attack.shooting) == (name, dice, shooting)
    assert (table[giant].at, table.ticks_paid(giant)) == ((10, 10), 3)


@rule("F6", "T7")
def test_sweeping_smash_rolls_once_for_each_hostile_and_pushes_those_hit(table, giant):
    hit, missed = table.add("cazador", at=(13, 10)), table.add("brigand", at=(10, 13))
    table.add("wolf", at=(8, 10))
    table.add("deer", at=(10, 8))
    table.next_successes(2, 0)

    table.foe_turn(giant, "A♠")

    assert [attack.target for attack in table.events(Attacked)] == [hit, missed]
    assert (table[hit].at, table.wounds_lost(hit)) == (near((15, 10)), 2)
    assert table[missed].at == (10, 13)


@rule("F6", "T7", "T8")
def test_a_rock_that_hits_scatters_its_target_and_leaves_difficult_ground(table, giant):
    hunter = table.add("cazador", at=(16, 10))
    table.next_successes(1)
    table.next_scatter(3, SOUTH)

    table.foe_turn(giant, "K♣")
    table.end_round()

    assert table[hunter].at == near((16, 13))
    assert [(a.circle, a.kinds) for a in table.state.areas] == [
        (Circle((16, 10), 1), ("difficult",))
    ]


@rule("F6", "T8", "T3")
def test_rocks_that_miss_scatter_from_the_target_and_do_not_add_up(table, giant):
    hunter = table.add("cazador", at=(16, 10))
    for card in ("K♣", "K♠"):
        table.next_successes(0)
        table.next_scatter(2, EAST)
        table.foe_turn(giant, card)

    assert [area.circle.centre for area in table.state.areas] == [near((18, 10))] * 2
    assert "costs 6.000”" in table.refusal(Move(hunter, table.path(hunter, (20, 10))))


@rule("F6", "T7")
@pytest.mark.parametrize(("successes", "ends_at"), [(1, (13, 15)), (0, (13, 10))])
def test_grab_and_throw_scatters_whoever_it_hits(table, giant, successes, ends_at):
    hunter = table.add("cazador", at=(13, 10))
    table.next_successes(successes)
    if successes:
        table.next_scatter(5, SOUTH)

    table.foe_turn(giant, "Q♥")

    assert table[hunter].at == near(ends_at)


@rule("F6", "K4")
@pytest.mark.parametrize(("face", "conditions"), [(10, {"stunned"}), (9, set())])
def test_overhead_slam_stuns_on_a_critical(table, giant, face, conditions):
    hunter = table.add("cazador", at=(13, 10))
    table.next_roll(difficulty=(2, 2), pool=[face, 1, 1, 1, 1, 1, 1])

    table.foe_turn(giant, "J♥")

    assert (table.conditions(hunter), table.wounds_lost(hunter)) == (conditions, 1)


@rule("F6", "C12", "N9")
def test_shattering_roar_terrifies_all_it_hits_within_four_inches(table):
    giant = table.add("wandering-son", at=(10, 10), SPD=0)
    hit, missed = table.add("cazador", at=(15.5, 10)), table.add("cazador", at=(10, 15), lost=1)
    table.add("cazador", at=(4.4, 10))
    table.next_successes(0, 3)

    table.foe_turn(giant, "K♥")

    assert [(a.target, len(a.dice)) for a in table.events(Attacked)] == [(missed, 6), (hit, 6)]
    assert (table.conditions(hit), table.conditions(missed)) == ({"terrified"}, set())
    assert (table[hit].at, table.wounds_lost(hit)) == (near((19.5, 10)), 0)
