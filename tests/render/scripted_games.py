"""Short scenes played through the real rules, for the tests of how they are shown and told.

Each lays out a table, yields, and then plays what is to be watched.
"""

from game.model.commands import Charge, Parry
from tests.tabletop import Tabletop


def play_script(script):
    """The table before the scene, and the scene's events."""
    table = Tabletop()
    table.size(24, 24)
    scene = script(table)
    next(scene)
    before, seen = table.state, len(table.log)
    next(scene, None)
    return before, table.log[seen:]


def a_bomb_goes_wide(table):
    hunter = table.add("cazador", (8, 8), gear=["fire-bomb"])
    yield
    table.next_successes(0)
    table.next_scatter(3, 90)
    table.use(hunter, "fire-bomb", (12, 8))


def a_trap_springs(table):
    hunter = table.add("cazador", (8, 8), gear=["lacerating-trap"])
    table.next_successes(1, 0)
    table.use(hunter, "lacerating-trap", (10.4, 8))
    table.end_turn()
    yield
    table.move(hunter, (11, 8))


def a_ritual_heals(table):
    hunter = table.add("cazador", (8, 8), rituals=["aria-of-reversal"])
    friend = table.add("brigand", (12, 8), lost=6)
    yield
    table.next_successes(1)
    table.cast(hunter, "aria-of-reversal", on=friend)


def a_ritual_burns(table):
    hunter = table.add("cazador", (8, 8), rituals=["threads-of-light"])
    skulker = table.add("skulker", (15, 8))
    yield
    table.next_successes(1, 2)
    table.cast(hunter, "threads-of-light", on=skulker)


def a_portal_is_taken(table):
    hunter = table.add("cazador", (8, 8), rituals=["cosmic-rift"])
    table.next_successes(1)
    table.cast(hunter, "cosmic-rift", (11, 8), (16, 8))
    table.end_turn()
    yield
    table.move(hunter, (11, 8))


def a_blow_is_parried(table):
    hunter, wolf = table.add("cazador", (8, 8)), table.add("wolf", (9.5, 8))
    table.next_successes(1, 2, 1)
    table.do(Parry(hunter, wolf))
    table.end_turn()
    yield
    table.foe_turn(wolf)


def a_charge_goes_home(table):
    table.option("passing-charge")
    hunter, wolf = table.add("cazador", (8, 8)), table.add("wolf", (15, 8))
    yield
    table.next_successes(2)
    table.do(Charge(hunter, wolf, table.path(hunter, (14, 8))))


def the_hydra_bites(table):
    table.scenario("guardian")
    table.add("dozen", (8, 8))
    hydra = table.add("hydra", (12, 8))
    yield
    table.next_successes(2, 2, 2, 2, 2, 2)
    table.foe_turn(hydra)


SCRIPTS = (
    a_bomb_goes_wide,
    a_trap_springs,
    a_ritual_heals,
    a_ritual_burns,
    a_portal_is_taken,
    a_blow_is_parried,
    a_charge_goes_home,
    the_hydra_bites,
)
