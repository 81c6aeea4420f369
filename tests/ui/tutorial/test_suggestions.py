"""What the tutorial suggests to a newcomer who has strayed from the lessons."""

from msgspec.structs import replace

from game.model.table_state import Remains, Token
from game.rules import resume
from game.ui.tutorial.suggestions import OrderSuggester
from tests.ui.tutorial.tutorial_driver import TutorialDriver, first_hunt

SOL, INES = "crew-1-1", "crew-1-2"


def told_to_ines(carcasses, learnt):
    """Sol is nearer than she is to every carcass, and no deer is in her reach."""
    match = first_hunt()
    tokens = tuple(Token(n, Remains.CARCASS, at) for n, at in enumerate(carcasses, 1))
    table = match.table.with_model(SOL, at=(10, 6)).with_model(INES, at=(3, 13))
    match.game = resume(replace(table, tokens=tokens, tokens_made=len(tokens)), seed=1)[0]
    player = TutorialDriver(match)
    player.settle()
    player.press("tab")
    advice = OrderSuggester(player.screen.prompt.step.buttons, player.screen.progress)
    advice.learnt = {"Moving", *learnt}
    assert advice.model.id == INES
    return advice.best()


def test_two_carcasses_are_shared_between_two_hunters_and_one_is_left_to_the_nearer():
    assert told_to_ines([(10, 8), (12, 10)], {"Harvest"}).lesson.title == "Fetch the carcass"
    assert told_to_ines([(10, 8)], {"Harvest"}).lesson.title == "Give chase"


def test_walking_away_from_the_first_carcass_does_not_lose_the_lesson():
    assert told_to_ines([(10, 8)], set()).lesson.title == "Harvest"
