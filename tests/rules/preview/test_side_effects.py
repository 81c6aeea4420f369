import pytest

from game.model.commands import Attack, CastRitual, Charge, Errand, Move, TakeShot, Target
from game.model.decisions import PickShot, TakeTurn
from game.model.events import FightStarted
from game.model.terms import Stance
from game.rules.preview.side_effects import fight_cost
from tests.marks import rule
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    tabletop = Tabletop()
    tabletop.scenario("herd-hunt")
    return tabletop


def foreseen(table, *commands):
    return fight_cost(table.state, TakeTurn("red", ()), commands)


@rule("H19", "H20")
@pytest.mark.parametrize(("stance", "ru"), [("offensive", 0), ("neutral", -30), ("defensive", -50)])
def test_a_fight_is_priced_by_the_stance(table, stance, ru):
    table.crew("red", stance=Stance(stance))
    ines, rival = table.add("cazador", at=(5, 5)), table.add("cazador", at=(6.5, 5), side="blue")

    assert foreseen(table, Attack(ines, rival)) == (("blue",), ru)


@rule("H20")
def test_every_way_of_attacking_a_rival_is_forecast(table):
    ines, rival = table.add("cazador", at=(5, 5)), table.add("cazador", at=(9, 5), side="blue")
    path = table.path(ines, (7.5, 5))

    assert foreseen(table, Charge(ines, rival, path))
    assert foreseen(table, Move(ines, path), Attack(ines, rival))
    assert foreseen(table, Move(ines, path, (Errand(1, Attack(ines, rival)),)))
    assert fight_cost(table.state, PickShot("red", ines, ()), [TakeShot(rival, 1)])
    assert not foreseen(table, Move(ines, path))


@rule("H20")
def test_animals_aggressors_and_a_fight_that_is_paid_for_cost_nothing(table):
    ines, deer = table.add("cazador", at=(5, 5)), table.add("deer", at=(6.5, 5))
    blue = table.add("cazador", at=(5, 6.5), side="blue")
    teal = table.add("cazador", at=(3.5, 5), side="teal")
    table.crew("red", fights=("teal",))
    table.crew("blue", fights=("teal",))

    assert not foreseen(table, *(Attack(ines, each) for each in (deer, blue, teal)))


@rule("H20")
def test_an_area_counts_only_on_a_rival_and_is_paid_for_each_crew_under_it(table):
    ines = table.add("cazador", at=(5, 5), rituals=["molten-earth"])
    table.add("cazador", at=(9, 4), side="blue")
    table.add("cazador", at=(9, 6), side="teal")

    def cast_at(point):
        return foreseen(table, CastRitual(ines, "molten-earth", Target(points=(point,))))

    assert cast_at((5, 9)) is None
    assert cast_at((9, 5)) == (("blue", "teal"), -60)
    table.next_successes(1, 1, 1, 1, 1)
    table.cast(ines, "molten-earth", (9, 5))
    assert {each.rival for each in table.events(FightStarted)} == {"blue", "teal"}
