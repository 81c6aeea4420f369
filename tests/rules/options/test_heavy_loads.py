import pytest

from game.model.commands import Drop, Harvest
from tests.marks import rule


@pytest.fixture
def laden(hunt):
    hunt.option("heavy-loads")
    return hunt


@rule("V8")
def test_a_character_carries_two_carcasses_and_each_costs_it_an_inch(laden):
    hunter = laden.add("cazador", (10, 10), SPD=5)
    tokens = [laden.carcass((11, 10)) for _ in range(3)]
    speeds = []
    for token in tokens[:2]:
        laden.next_successes(1)
        laden.do(Harvest(hunter, token))
        laden.end_turn()
        speeds.append(laden.stat(hunter, "SPD"))

    assert speeds == [4, 3]
    assert "no more than 2" in laden.refusal(Harvest(hunter, tokens[2]))


@rule("V8")
def test_a_pack_animal_takes_four_at_full_speed_and_banks_them(laden):
    mule = laden.add("mule", (11, 10), load=3, SPD=4)
    hunter = laden.add("cazador", (10.5 - laden[mule].radius, 10), load=2)
    laden.do(Drop(hunter, 2, ends_turn=True))

    assert (laden[mule].load, laden[hunter].load, laden.state.carcasses) == (4, 1, [])
    assert laden.stat(mule, "SPD") == 4
    laden.crew("red", camp=(12, 10))
    laden.do(Drop(mule, 4, ends_turn=True))
    assert laden.state.crews["red"].banked == 4


@rule("V8")
def test_what_the_pack_animal_cannot_take_from_the_dead_falls(laden):
    mule = laden.add("mule", (11, 10), load=3)
    hunter = laden.add("cazador", (10.5 - laden[mule].radius, 10), load=2)
    laden.wound(hunter, 99)

    assert (laden[mule].load, laden[hunter].load, len(laden.state.carcasses)) == (4, 0, 1)
