import pytest

from game.model.checks import ModifierEffect
from game.model.commands import Harvest
from game.model.events import Attacked, Checked
from game.model.profiles import AttackProfile
from game.rules.queries.attack_plan import attack_check
from tests.marks import rule


@pytest.fixture
def grievous(table):
    table.option("grievous-wounds")
    return table


@rule("O1", "C10")
@pytest.mark.parametrize(
    ("options", "wolves", "friends", "roll"),
    [
        ((), 1, 0, "advantage"),
        (("outnumbered",), 1, 0, "normal"),
        (("outnumbered",), 2, 0, "advantage"),
        (("outnumbered",), 2, 1, "normal"),
    ],
)
def test_a_model_counts_itself_as_a_friend(table, options, wolves, friends, roll):
    table.option(*options)
    hunter = table.add("cazador", at=(5, 5))
    pack = [table.add("wolf", at) for at in [(6, 5), (4, 5)][:wolves]]
    for _ in range(friends):
        table.add("brigand", at=(5, 6))

    assert table.plan(pack[0], hunter).check.roll == roll


@rule("W1")
@pytest.mark.parametrize(("full", "tiers"), [(10, (2, 3, 4)), (12, (3, 4, 4))])
def test_the_tiers_of_ten_and_of_twelve_wounds(table, full, tiers):
    light, serious, critical = tiers
    models = [table.add("brigand", (2 + 2 * n, 5), WND=full, lost=n) for n in range(1, full)]

    expected = ["light"] * light + ["serious"] * serious + ["critical"] * critical
    assert [table[each].tier for each in models] == expected


@rule("W2", "W1")
@pytest.mark.parametrize(("lost", "chance"), [(5, 0.6), (6, 0.3)])
def test_sixty_in_a_hundred_becomes_thirty(grievous, lost, chance):
    # Three dice at DT 8 miss with (8 * 0.7³ + 0.8³ + 0.9³) / 10, which is 0.40.
    archer = grievous.add("stalker", at=(5, 5), lost=lost, SHRP=3)

    plan = grievous.plan(archer, grievous.add("deer", at=(10, 5), DEF=8))

    assert round(plan.hit_chance, 2) == chance


@rule("W2")
@pytest.mark.parametrize(("successes", "wounds"), [(1, 2), (2, 2), (3, 3)])
def test_a_critical_model_deals_half_after_power_rounding_up(grievous, successes, wounds):
    hunter = grievous.add("brigand", at=(5, 5), lost=6, readied=["ancestral-sword"])
    rival = grievous.add("brigand", at=(7, 5), side="blue")
    grievous.next_successes(successes)
    grievous.next_dice(10, 6)

    grievous.attack(hunter, rival)

    assert grievous.wounds_lost(rival) == wounds


@rule("W2")
def test_on_five_or_less_a_hit_is_a_miss_and_fires_no_ability(grievous):
    hunter = grievous.add("brigand", at=(5, 5), lost=6, readied=["serrated-blade"])
    rival = grievous.add("brigand", at=(7, 5), side="blue")
    grievous.next_faces(10, 10)
    grievous.next_dice(10, 5)

    grievous.attack(hunter, rival)
    grievous.end_turn()

    assert (grievous.wounds_lost(rival), grievous.conditions(rival)) == (0, set())


@rule("W2")
def test_only_attacks_are_hampered(grievous):
    grievous.scenario("herd-hunt")
    hunter = grievous.add("brigand", at=(5, 5), lost=6)

    grievous.do(Harvest(hunter, grievous.carcass(at=(6, 5))))

    assert grievous.last(Checked).check.modifiers == ()


@rule("W1", "W2")
def test_with_the_option_off_a_critical_model_fights_as_well_as_ever(table):
    archer = table.add("stalker", at=(5, 5), lost=9)

    assert table.plan(archer, table.add("deer", at=(10, 5))).check.modifiers == ()


@rule("W3")
def test_a_critical_guardian_tests_each_hit_and_deals_one_wound(grievous):
    hunter, hydra = grievous.add("cazador", (5, 5)), grievous.add("hydra", (8, 5), lost=33)
    grievous.next_successes(3, 3, 3, 3, 0, 0)
    grievous.next_dice(10, 6, 5, 10, 1)

    grievous.foe_turn(hydra)

    assert [each.wounds for each in grievous.events(Attacked)] == [1, 0, 1, 0, 0, 0]
    assert grievous.wounds_lost(hunter) == 2


@rule("W3")
@pytest.mark.parametrize(
    ("foe", "lost", "hampered"),
    [
        ("wandering-son", 11, False),
        ("wandering-son", 12, True),
        ("wolf", 3, False),
        ("boar", 4, False),
    ],
)
def test_adversaries_are_affected_and_minions_and_animals_are_not(grievous, foe, lost, hampered):
    attacker = grievous[grievous.add(foe, at=(8, 5), lost=lost)]
    target = grievous[grievous.add("cazador", at=(5, 5))]

    check = attack_check(grievous.state, attacker, target, AttackProfile(name="Blow"))

    assert bool(check.modifier_with(ModifierEffect.HALF_CHANCE)) == hampered


@rule("W4")
@pytest.mark.parametrize(
    ("artifacts", "rank", "wounds"),
    [
        (["spear-of-achilles"], 14, 16),
        (["shield-of-ajax"], 12, 14),
        (["spear-of-achilles", "standard-of-the-ninth"], 20, 24),
    ],
)
def test_artifacts_raise_rank_ten_and_twelve_wounds_readied_or_not(table, artifacts, rank, wounds):
    skills, kit = {"melee": 3, "shooting": 3}, ["hand-weapon", "throwing-knives"]
    hero = table.add(
        "cazador", (5, 5), PROW=7, SHRP=7, skills=skills, readied=kit, artifacts=artifacts
    )
    targets = table.add("deer", at=(7, 5)), table.add("deer", at=(5, 10))

    assert [table.plan(hero, each).check.pool for each in targets] == [rank, rank]
    assert table[hero].full_wounds == wounds


@rule("W4", "C1")
def test_an_artifact_leaves_defence_alone(table):
    hero = table.add("brigand", at=(5, 5), artifacts=["standard-of-the-ninth"])

    assert table.plan(table.add("wolf", at=(6, 5)), hero).check.dt == 4
