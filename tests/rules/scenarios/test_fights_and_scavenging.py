import pytest

from game.content.catalogue import shipped
from game.model.commands import Attack, Defend, Drop, EndTurn, Harvest, Retreat, Scavenge
from game.model.events import Attacked, FightStarted, HerdMoved, Scored
from game.model.setup import Pack, PackMember
from game.model.terms import Stance
from game.rules import pack_problem
from tests.marks import rule
from tests.tabletop import EAST, near


@pytest.fixture
def table(table):
    table.scenario("herd-hunt")
    return table


def final_ru(table):
    return {event.crew: event.total for event in table.events(Scored)}


@rule("H1")
@pytest.mark.parametrize(
    ("ids", "fits"),
    [
        ("cazador", True),
        ("cazador brigand stalker hound mule", True),
        ("brigand stalker", False),
        ("cazador cazador", False),
        ("cazador brigand stalker strider hound", False),
        ("cazador mule mule", False),
        ("cazador dozen", False),
    ],
)
def test_a_crew_is_a_cazador_up_to_three_companions_and_one_pack_animal(table, ids, fits):
    pack = Pack("Crew", tuple(PackMember(id, shipped().profiles[id]) for id in ids.split()))

    assert (pack_problem(table.state.scenario, pack) is None) == fits


@rule("H9")
def test_three_crews_alternate_until_the_largest_is_left_and_the_lead_goes_round(table):
    for row, (side, size) in enumerate({"red": 3, "blue": 1, "green": 2}.items()):
        for place in range(size):
            table.add("brigand", at=(5 + 2 * place, 5 + 10 * row), side=side)
    table.start_clock()

    ticks = {}
    while table.state.clock.round <= 4:
        ticks.setdefault(table.state.clock.now, []).append(table.decision.crew[0])
        table.do(EndTurn(table.decision.models[0]))

    firsts = ["".join(ticks[now]) for now in (1, 5, 6, 11, 16)]
    assert firsts == ["rbgrgr", "rbgrgr", "bgrgrr", "grbgrr", "rbgrgr"]


@rule("H11", "H13", "H10")
def test_a_mixed_herd_goes_at_the_calfs_pace_and_each_tramples_with_its_own_dice(table):
    for id, y in (("boar", 10), ("deer", 12), ("calf", 14)):
        table.add(id, at=(10, y))
    for y in (10, 12):
        table.add("brigand", at=(13, y))
    table.next_run(4, EAST)
    table.next_successes(0, 0)

    table.end_round()

    assert table.last(HerdMoved).distance == near(4 + 3)
    assert [len(each.dice) for each in table.events(Attacked)] == [3, 1]


@rule("H20")
@pytest.mark.parametrize("successes", [0, 1])
@pytest.mark.parametrize("ritual", ["celestial-visage", "sanguine-mark", "threads-of-light"])
def test_a_harmful_ritual_on_a_rival_starts_a_fight_pass_or_fail(table, ritual, successes):
    caster = table.add("cazador", at=(5, 5), rituals=[ritual])
    rival = table.add("mule", at=(9, 5), side="blue")
    table.next_successes(successes)

    table.cast(caster, ritual, on=rival)

    assert table.events(FightStarted) == [FightStarted("red", "blue")]


@rule("H20")
@pytest.mark.parametrize(("ritual", "fights"), [("corroding-haze", 2), ("numbing-fog", 0)])
def test_an_effect_on_all_counts_for_each_rival_if_it_harms(table, ritual, fights):
    caster = table.add("cazador", at=(5, 5), rituals=[ritual])
    for side, at in (("blue", (9, 5)), ("blue", (9, 7)), ("green", (5, 9)), ("gold", (20, 20))):
        table.add("brigand", at, side=side)
    table.next_successes(1)

    table.cast(caster, ritual)

    assert len(table.events(FightStarted)) == fights


@rule("H20")
@pytest.mark.parametrize(
    ("gear", "at", "fights"),
    [("fire-bomb", (10, 5), 1), ("fire-bomb", (10, 7), 0), ("smoke-canister", (10, 5), 0)],
)
def test_a_harmful_area_counts_only_if_it_is_placed_on_a_rival(table, gear, at, fights):
    thrower = table.add("cazador", at=(5, 5), gear=[gear])
    rival = table.add("brigand", at=(10, 5), side="blue")
    table.next_successes(1)

    table.use(thrower, gear, at)
    table.move(rival, (10, 6.5))

    assert len(table.events(FightStarted)) == fights


@rule("H21", "O2")
@pytest.mark.parametrize(("options", "outcome"), [((), "withdrawn"), (("play-on",), None)])
def test_one_crews_leaving_ends_the_game_unless_they_play_on(table, options, outcome):
    table.option(*options)
    leaver = table.add("cazador", at=(0.5, 5))
    table.add("hound", at=(5, 5))
    table.add("cazador", at=(30, 30), side="blue")
    table.start_clock()

    table.do(Retreat(leaver))

    assert table.state.outcome == outcome


@rule("O2", "H21", "H22")
@pytest.mark.parametrize(
    ("stays", "outcome", "ru"), [(True, "nightfall", 20), (False, "withdrawn", 0)]
)
def test_playing_on_lasts_until_the_last_round_or_the_last_character(table, stays, outcome, ru):
    table.option("play-on")
    red, blue = table.add("cazador", (0.5, 5)), table.add("cazador", (0.5, 30), side="blue")
    table.carcass(at=(20, 20))
    table.start_clock()

    table.do(Retreat(red))
    while table.decision:
        table.do(EndTurn(blue) if stays else Retreat(blue))

    assert (table.state.outcome, final_ru(table)["blue"]) == (outcome, ru)


@rule("O2", "H21")
def test_playing_on_a_crews_last_body_must_be_scavenged_like_any_other(table):
    table.option("play-on")
    hunter = table.add("cazador", at=(5, 5))
    rival = table.add("cazador", at=(7, 5), side="blue", lost=11)
    table.start_clock()
    table.next_successes(1)

    table.attack(hunter, rival)
    table.end_turn()

    assert (table.state.outcome, table.state.crews["red"].scavenged) == (None, 0)


@rule("H19", "H22")
@pytest.mark.parametrize(("stance", "ru"), [("offensive", 80), ("neutral", 90), ("defensive", 80)])
def test_the_worked_example_played_from_the_first_tick_to_nightfall(table, stance, ru):
    table.crew("red", stance=Stance(stance), camp=(8, 10))
    ines, bram = table.add("cazador", at=(8, 9)), table.add("brigand", at=(8, 11))
    wren, sol = table.add("strider", at=(20, 20)), table.add("rogue", at=(22, 21))
    table.add("cazador", at=(30, 30), side="blue")
    killer = table.add("duelist", at=(21, 21), side="blue")
    first, second, third = (table.add("deer", at) for at in ((9, 9), (9, 11), (7, 9)))
    carcass, body = range(3), 4  # Tokens are numbered as they fall, and Wren's body is the fourth.

    # Each Model's Turns: an order, and the Successes that it rolls. After them it Passes.
    # Wren starts the fight and misses. The Duelist kills Wren and mauls Sol, who kills it.
    turns = {
        ines: [
            (Attack(ines, first), 3),
            (Attack(ines, third), 3),
            (Harvest(ines, carcass[0]), 1),
            (Drop(ines, 1, ends_turn=True),),
            (Harvest(ines, carcass[2]), 1),
        ],
        bram: [
            (Attack(bram, second), 3),
            (Harvest(bram, carcass[1]), 1),
            (Drop(bram, 1, ends_turn=True),),
        ],
        wren: [(Attack(wren, killer), 0)],
        killer: [
            (Defend(killer),),
            (Attack(killer, wren), 5),
            (Attack(killer, wren), 4),
            (Attack(killer, sol), 3),
        ],
        sol: [(Defend(sol),)] * 5 + [(Attack(sol, killer), 3)] * 4 + [(Scavenge(sol, body),)],
    }
    table.start_clock()

    while table.decision:
        model = table.decision.models[0]
        order, *successes = turns[model].pop(0) if turns.get(model) else (EndTurn(model),)
        table.next_successes(*successes)
        table.do(order)
        table.end_turn()

    assert (table.state.outcome, final_ru(table)["red"]) == ("nightfall", ru)
    assert not any(turns.values())


@rule("H19")
def test_a_base_that_stands_on_a_body_does_not_stop_its_scavenging(table):
    table.add("cazador", at=(30, 30), side="blue")
    table.wound(table.add("rogue", at=(10, 10), side="blue"), 20)
    table.add("mule", at=(10, 10))
    hunter = table.add("cazador", at=(11.25, 10))

    table.do(Scavenge(hunter, table.state.tokens[0].id))

    assert table.state.crews["red"].scavenged == 1
