"""Foe intent, against what the Foes then really do."""

from random import Random

import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.model.events import ActionCardTurned, Attacked, StepTaken
from game.model.terms import ACTION_PILE, Role, Step, Tree
from game.rules.preview.foe_intent import could_attack, predict_foe
from tests.marks import rule
from tests.tabletop import Tabletop, near

FOES = [id for id, each in shipped().profiles.items() if each.role in (Role.MINION, Role.ADVERSARY)]
ADVERSARY = next(
    id for id in FOES if shipped().profiles[id].gambits and not shipped().profiles[id].parts
)


def intent(table, foe):
    return next(each for each in predict_foe(table.state, table[foe]) if each.foe.id == foe)


@rule("F2", "F3")
def test_a_wolf_means_to_go_for_the_healthier_hunter_but_could_reach_the_other(table):
    wolf = table.add("wolf", (18, 18))
    hale, hurt = table.add("cazador", (14, 18)), table.add("cazador", (21, 18), lost=2)
    told = intent(table, wolf)
    (course,) = told.possible_turns
    assert course[:5] == (1, "", Tree.AGGRESSIVE, Step.AGGRESS, hale)
    assert course.path[-1] == near((14 + table[hale].radius + table[wolf].radius, 18))
    assert told.attacks == {hale: 1}
    assert could_attack(table.state, table[wolf], table[hurt]) == [wolf]


@rule("F2")
def test_a_tie_is_shown_as_even_chances_whatever_the_dice_will_say(table):
    wolf = table.add("wolf", (18, 18))
    one, other = table.add("cazador", (14, 18)), table.add("cazador", (21, 18))
    assert intent(table, wolf).attacks == {one: 0.5, other: 0.5}
    for drawn in (1, 2, 3):
        later = replace(table.state, dice_drawn=drawn)
        assert predict_foe(later, table[wolf]) == [intent(table, wolf)]


@rule("F1")
def test_a_stunned_wolf_attacks_only_if_it_recovers(table):
    wolf = table.add("wolf", (18, 18), has=["stunned"])
    hunter = table.add("cazador", (18.5 + table[wolf].radius, 18))
    told = intent(table, wolf)
    chances = {course.step: course.chance for course in told.possible_turns}
    assert set(chances) == {None, Step.CLOSE_COMBAT}
    assert sum(chances.values()) == pytest.approx(1)
    assert told.attacks == {hunter: chances[Step.CLOSE_COMBAT]}


@rule("F4", "F6")
def test_an_adversary_has_only_the_cards_that_are_left(table):
    foe = table.add(ADVERSARY, (18, 18), action_cards=ACTION_PILE[:11])
    table.add("cazador", (12, 18))
    gambits, chances = table[foe].profile.gambits, {}
    for course in intent(table, foe).possible_turns:
        jack = gambits["J"].strike.name, getattr(gambits["J"].heart_strike, "name", None)
        chances[course.gambit in jack] = chances.get(course.gambit in jack, 0) + course.chance
    assert chances == pytest.approx({True: 4 / 5, False: 1 / 5})


@pytest.mark.parametrize("profile", FOES)
@pytest.mark.parametrize("seed", range(3))
def test_a_foe_does_one_of_the_things_forecast(profile, seed):
    rng, table = Random(f"{profile}{seed}"), Tabletop(seed)
    table.scenario("wild-hunt", adversary=None)
    table.option(*["passing-charge"] * (seed == 2))
    table.wall((13, 15, 14, 19))
    parts = shipped().profiles[profile].parts
    places = [(18, 18), (22, 15), (22, 21)]
    foe = table.band(profile, *places)[0] if parts else table.add(profile, places[0])
    for y in (12, 18, 24):
        table.add("cazador", (rng.uniform(4, 12), y), lost=rng.randrange(2), WND=40)
    told = intent(table, foe)
    assert sum(course.chance for course in told.possible_turns) == pytest.approx(1)
    table.foe_turn(foe)
    taken = next(each for each in table.events(StepTaken) if each.model == foe)
    gambit = "".join(each.gambit for each in table.events(ActionCardTurned))
    alike = [
        c for c in told.possible_turns if c[1:5] == (gambit, taken.tree, taken.step, taken.target)
    ]
    assert any(course.path[-1] == near(table[foe].at) for course in alike)
    struck = {each.target for each in table.events(Attacked) if each.attacker == foe}
    assert {id for id, chance in told.attacks.items() if chance > 0.999} <= struck
    assert struck <= set(told.attacks)
