from game.model.events import Attacked, Banked, Harvested, Loaded, Scored
from tests.ui.play_driver import PlayDriver


def happened(hunter, *kinds):
    return [event for event in hunter.match.events if isinstance(event, kinds)]


def test_a_whole_wild_hunt_is_played_with_the_mouse_and_keys_from_the_title_to_the_result():
    hunter = PlayDriver()
    hunter.click("New Hunt")
    hunter.click("Seed")
    for _ in range(8):
        hunter.press("backspace")
    hunter.type("3")
    hunter.click("Begin the hunt")
    hunter.settle()
    assert hunter.match.setup.seed == 3
    assert hunter.sees("Your goal")

    for _ in range(600):
        if hunter.playing:
            hunter.play_like_the_bot()

    (score,) = happened(hunter, Scored)
    assert happened(hunter, Attacked)
    assert happened(hunter, Harvested)
    assert happened(hunter, Banked, Loaded)
    assert score.total > 0
    assert hunter.sees(str(score.total))
    assert all(hunter.sees(item.reason) for item in score.items)
    assert hunter.can("Same hunt again")
