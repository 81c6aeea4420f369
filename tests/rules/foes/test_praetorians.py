"""An Adversary of three Models."""

import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.model.events import ActionCardTurned, Attacked, Checked, TurnBegan
from game.model.terms import Tree
from tests.marks import rule


@pytest.fixture
def band(table):
    """The Sword, the Axe and the Mace."""
    return table.band("praetorians", (10, 10), (14, 10), (10, 14))


def hurt(table, band, *damage):
    """From the Mace up to the Sword's Flame."""
    for each in band:
        table.change(each, damage=damage, lost=sum(damage))


def blows(table):
    return [(attack.attacker, attack.target) for attack in table.events(Attacked)]


@rule("F6")
def test_all_play_one_card_the_healthiest_first_each_at_its_own_target(table, band):
    sword, axe, mace = band
    hurt(table, band, 1, 0, 0, 0, 0, 2)
    hunters = [table.add("cazador", at) for at in ((9, 10), (15, 10), (10, 15))]

    table.foe_turn(sword, "J♣")

    assert len(table.events(ActionCardTurned)) == 1
    assert blows(table) == [(axe, hunters[1]), (mace, hunters[2]), (sword, hunters[0])]


@rule("F6", "R1")
def test_their_one_clock_advances_by_the_dearest_action(table, band):
    table.add("cazador", at=(10, 15))

    table.foe_turn(band[0], "J♣")

    assert [table.ticks_paid(each) for each in band] == [3, 3, 3]


@rule("F6", "R3")
def test_the_clock_gives_them_one_card_a_tick(table, band):
    table.add("cazador", at=(30, 30), due=2)
    table.next_successes(1)
    table.next_cards("J♣")

    table.start_clock()

    assert (len(table.events(ActionCardTurned)), len(table.events(TurnBegan))) == (1, 3)


@rule("F5")
def test_wounds_on_any_go_by_the_cards_and_one_is_out_when_both_its_locations_are(table, band):
    sword, axe, mace = band
    hurt(table, band, 4, 4, 0, 0, 0, 0)
    table.next_cards("2♠ 3♠")
    table.wound(sword, 1)
    assert table[mace].on_table
    assert [table.stat(each, "DEF") for each in band] == [4, 4, 4]

    table.wound(sword, 1)

    assert [table[each].on_table for each in (sword, axe, mace)] == [True, True, False]
    assert table[axe].wounds_left == 20


@rule("F5", "H25")
def test_the_last_wound_ends_them_all_and_they_leave_three_carcasses_between_them(hunt, band):
    hunt.add("cazador", at=(30, 30))

    hunt.wound(band[1], 30)

    assert ([hunt[each].alive for each in band], len(hunt.state.carcasses)) == ([False] * 3, 3)


@rule("F6", "N5")
def test_cerulean_flame_strikes_once_at_each_hostile_that_touches_the_triangle(table, band):
    inside = table.add("cazador", at=(11.2, 11.2))
    touching = table.add("brigand", at=(12, 9.5), has=["hidden"])
    table.add("brigand", at=(9.49, 12))
    table.next_faces(10)
    table.next_successes(0)

    table.foe_turn(band[0], "A♣")

    attacks = [(a.target, a.weapon, len(a.dice), a.shooting) for a in table.events(Attacked)]
    assert attacks == [(each, "Cerulean Flame", 7, True) for each in (inside, touching)]
    assert table.conditions(inside) == {"burning"}


@rule("F6")
def test_cerulean_flame_runs_along_the_line_between_two(table, band):
    hurt(table, band, 4, 5, 0, 0, 0, 0)
    table.next_cards("2♠")
    table.wound(band[0], 1)
    on_line = table.add("cazador", at=(12, 10.5))
    table.add("cazador", at=(11, 12))
    table.add("cazador", at=(16, 10))

    table.foe_turn(band[0], "A♣")

    assert [target for _, target in blows(table)] == [on_line]


@rule("F6")
def test_the_last_of_them_plays_burning_lance_for_an_ace(table, band):
    hurt(table, band, 5, 5, 5, 4, 0, 0)
    table.next_cards("7♠")
    table.wound(band[0], 1)
    table.add("cazador", at=(5, 10))

    table.foe_turn(band[0], "A♣")

    assert [attack.weapon for attack in table.events(Attacked)] == ["Burning Lance"]


@rule("F6", "F2")
def test_the_heart_lance_takes_the_two_healthiest_targets(table):
    sword = table.add("praetorians", at=(10, 10))
    table.add("strider", at=(10, 12))
    second, first = table.add("vigilant", at=(6, 10)), table.add("cazador", at=(14, 10))

    table.foe_turn(sword, "Q♥")

    assert blows(table) == [(sword, first), (sword, second)]


@rule("F6", "F2")
def test_both_targets_are_picked_by_the_aggro_of_the_card(table):
    sword = table.add("praetorians", at=(10, 10))
    profile = shipped().profiles["praetorians"]
    watchful = {"Q": replace(profile.gambits["Q"], heart_tree=Tree.SENTRY)}
    table.change(sword, profile=replace(profile, gambits=profile.gambits | watchful))
    nearest, next_nearest = table.add("strider", at=(10, 11.5)), table.add("vigilant", at=(7.5, 10))
    table.add("cazador", at=(14, 10), WND=20)

    table.foe_turn(sword, "Q♥")

    assert blows(table) == [(sword, nearest), (sword, next_nearest)]


@rule("F6", "F5")
def test_war_chant_heals_each_that_passes_a_terror_check_its_flame_first(table, band):
    hurt(table, band, 1, 1, 2, 1, 2, 2)
    table.next_successes(1, 0, 1)
    table.next_dice(5, 1, 3)

    table.foe_turn(band[0], "J♥")

    assert [(e.check.pool, e.check.dt) for e in table.events(Checked)] == [(5, None)] * 3
    assert (table[band[1]].damage, table.wounds_lost(band[1])) == ((1, 0, 2, 1, 1, 0), 5)
    assert [table.ticks_paid(each) for each in band] == [3, 3, 3]


@rule("F1", "N6")
def test_a_condition_is_one_models_own(table, band):
    sword, axe, _ = band
    table.afflict(sword, "knocked-down")
    hunter = table.add("cazador", at=(15, 10))
    table.next_successes(0, 0)

    table.foe_turn(sword, "J♣")

    assert (blows(table), table.ticks_paid(sword)) == ([(axe, hunter)], 3)
