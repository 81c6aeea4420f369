import pytest

from game.host.plans import Plan, remember, remembered
from tests.marks import rule


@rule("O2")
def test_play_on_is_ticked_for_two_or_more_crews_and_can_be_unticked():
    alone = Plan.usual("wild-hunt")
    pair = alone.seating(2)

    assert (alone.setup().options, pair.setup().options) == ((), ("play-on",))
    assert pair.with_option("play-on", False).seating(3).setup().options == ()
    assert pair.seating(1) == alone
    assert Plan.usual("adversary").seating(2).setup().options == ()


def test_the_last_plan_of_each_scenario_is_kept_without_its_seed():
    herd, guardian = Plan.usual("herd-hunt"), Plan.usual("guardian")
    latest = herd.seating(4).with_seat(3, name="Zoë 🦌", bot="random")

    for plan in (herd, guardian, latest.choosing(seed=5)):
        remember(plan)

    assert remembered(pytest.fail) == (latest, guardian)


def test_a_plan_loses_only_what_is_gone():
    sound = Plan.usual("herd-hunt").seating(3).wearing(0, 4).with_seat(1, name="Owls")
    sound = sound.with_seat(2, pack="coursers").with_option("play-on", False)
    stale, faults = sound.choosing(map="gone.tmx").with_seat(1, pack="disbanded"), []

    assert stale.mended(faults.append) == sound
    assert [fault.source for fault in faults] == ["gone.tmx", "disbanded"]


def test_a_damaged_file_is_named_and_remembers_nothing(home):
    home.mkdir()
    (home / "plans.json").write_text('{"plans": [{"choices": {}, "seats": []}]}')
    faults = []

    assert remembered(faults.append) == ()
    assert "plans.json" in str(faults[0])
