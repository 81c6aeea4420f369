"""Attack from here: the shading is the plan that the rules would give at each point."""

from math import dist, tau
from random import Random

import pytest
import shapely

from game.geometry import ahead, bearing
from game.geometry.regions import region_of
from game.rules.preview.attack_positions import attack_zones
from game.rules.preview.moves import after_moving
from game.rules.queries.attack_plan import AttackPlan, plan_attack
from game.rules.queries.paths import mover
from tests.marks import rule


def shading(table, attacker, target, inches=4):
    state, model = table.state, table[attacker]
    reach = mover(state, model).reach(model.at, inches)
    return attack_zones(state, model, table[target], reach)


def shaded_at(found, at):
    point = shapely.Point(at)
    held = (each for each in found if any(region_of(r).covers(point) for r in each.regions))
    return next((round(each.plan.hit_chance, 9) for each in held), None)


def ruled_at(table, attacker, target, at):
    plan = plan_attack(*after_moving(table.state, table[attacker], at), table[target])
    return round(plan.hit_chance, 9) if isinstance(plan, AttackPlan) else None


@rule("C1")
def test_a_bow_is_shaded_from_its_least_range_to_its_greatest(table):
    archer, deer = table.add("cazador", (10, 10), readied=["bow"]), table.add("deer", (16, 10))
    bow, bases = table[archer].items[0].weapon.strike, table[archer].radius + table[deer].radius
    found = shading(table, archer, deer)
    inches = (bow.min_rng - 0.05, bow.min_rng + 0.05, bow.rng - 0.05, bow.rng + 0.05)
    shaded = [shaded_at(found, (16 - bases - each, 10)) is not None for each in inches]
    assert shaded == [False, True, True, False]


@rule("T5")
def test_stepping_clear_of_cover_is_the_better_chance(table):
    table.terrain("obscuring", circle=((14, 10), 0.6), name="Bush")
    archer, deer = table.add("cazador", (10, 10), readied=["bow"]), table.add("deer", (17, 10))
    found = clear, covered = shading(table, archer, deer)
    assert clear.plan.hit_chance > covered.plan.hit_chance
    assert shaded_at(found, (10.5, 10)) == round(covered.plan.hit_chance, 9)
    assert shaded_at(found, (11, 13.5)) == round(clear.plan.hit_chance, 9)


@rule("C8")
def test_base_contact_is_shaded_for_bare_hands(table):
    hunter, deer = table.add("cazador", (10, 10), readied=[]), table.add("deer", (13, 10))
    (only,) = shading(table, hunter, deer)
    assert only.plan.means.id == "unarmed"
    assert ruled_at(table, hunter, deer, only.inner_point)


def test_a_target_out_of_reach_has_no_shading(table):
    archer, deer = table.add("cazador", (3, 3), readied=["bow"]), table.add("deer", (30, 30))
    assert shading(table, archer, deer) == []


@pytest.mark.parametrize("seed", range(6))
def test_the_shading_agrees_with_the_rules_to_a_tenth_of_an_inch(table, seed):
    rng = Random(seed)
    kinds = [("blocking", "impassable"), ("obscuring",), ("blocking", "difficult")]
    for n in range(6):
        x, y = ahead((18, 18), tau * (n + rng.random()) / 6, rng.uniform(3, 4))
        shape = {"circle": ((x, y), 0.7)} if n % 2 else {"box": (x, y, x + 0.4, y + 1.4)}
        table.terrain(*kinds[(n + seed) % 3], **shape)
    table.option(*["moving-fire"] * (seed == 3))
    wolf = table.add("wolf", (18, 18))
    table.add("cazador", (18 + table[wolf].radius + 0.5, 18), readied=["spear"])
    table.add("cazador", (16.2, 18.5), side="blue", readied=["spear"])
    weapons = [["bow"], ["spear"], ["flintlock-pistol", "hand-weapon"]][seed % 3]
    hunter = table.add("cazador", (12, 17), readied=weapons)
    found, moving = shading(table, hunter, wolf, 8), mover(table.state, table[hunter])
    reach = shapely.union_all([region_of(each) for each in moving.reach((12, 17), 8)])
    chances = set()
    for _ in range(250):
        at = ahead((18, 18), rng.uniform(0, tau), 1 + 9 * rng.random() ** 2)
        if reach.contains(shapely.Point(at)):
            shaded = shaded_at(found, at)
            chances.add(shaded)
            about = within_a_tenth(at, table[hunter], table[wolf])
            assert any(ruled_at(table, hunter, wolf, each) == shaded for each in about), at
    assert len(chances) > 1


def within_a_tenth(at, hunter, target):
    contact = ahead(target.at, bearing(target.at, at), hunter.radius + target.radius)
    rings = (ahead(at, tau * n / 24, inches) for inches in (0.05, 0.1) for n in range(24))
    return [at, *rings, *[contact] * (dist(at, contact) <= 0.1)]
