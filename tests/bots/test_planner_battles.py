from game.bots.planner import Motive, advise
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import EndTurn, Move
from game.model.decisions import TakeTurn
from game.model.events import ActionTaken
from game.model.terms import Action
from tests.tabletop import Tabletop


def advice_at_eight_inches(adversary_due):
    table = Tabletop()
    table.scenario("adversary")
    table.crew("red")
    table.add("wandering-son", (20, 10), due=adversary_due)
    fighter = table.add("brigand", (10.5, 10))
    return advise(table.state, TakeTurn("red", (fighter,)))


def test_it_waits_for_an_adversary_that_is_about_to_close():
    advice = advice_at_eight_inches(adversary_due=1)

    assert advice.motive is Motive.FIRST_BLOW
    assert isinstance(advice.commands[0], EndTurn)


def test_it_advances_on_an_adversary_that_has_spent_its_turn():
    assert isinstance(advice_at_eight_inches(adversary_due=4).commands[0], Move)


def test_it_attacks_the_three_praetorians_and_does_not_parry_one():
    choices = Choices(scenario="adversary", adversary="praetorians", seed=1)
    match = Match.new(resolve(choices), [None])
    while match.decision and match.table.clock.now <= 8:
        match.submit(advise(match.table, match.decision).commands[0])

    taken = (each for each in match.events if isinstance(each, ActionTaken))
    actions = {each.action for each in taken if match.table.models[each.model].is_crew}
    assert Action.ATTACK in actions
    assert Action.PARRY not in actions
