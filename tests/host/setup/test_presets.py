import pytest

from game.host.setup.presets import SetupPreset, load_presets, save_preset
from tests.marks import rule


@rule("O2")
def test_play_on_is_ticked_for_two_or_more_crews_and_can_be_unticked():
    alone = SetupPreset.default("wild-hunt")
    pair = alone.with_seat_count(2)

    assert (alone.setup().options, pair.setup().options) == ((), ("play-on",))
    assert pair.with_option("play-on", False).with_seat_count(3).setup().options == ()
    assert pair.with_seat_count(1) == alone
    assert SetupPreset.default("adversary").with_seat_count(2).setup().options == ()


def test_the_last_plan_of_each_scenario_is_kept_without_its_seed():
    herd, guardian = SetupPreset.default("herd-hunt"), SetupPreset.default("guardian")
    latest = herd.with_seat_count(4).with_seat(3, name="Zoë 🦌", bot="random")

    for plan in (herd, guardian, latest.with_choices(seed=5)):
        save_preset(plan)

    assert load_presets(pytest.fail) == (latest, guardian)


def test_a_plan_loses_only_what_is_gone():
    sound = (
        SetupPreset.default("herd-hunt")
        .with_seat_count(3)
        .with_livery(0, 4)
        .with_seat(1, name="Owls")
    )
    sound = sound.with_seat(2, pack="coursers").with_option("play-on", False)
    stale, faults = sound.with_choices(map="gone.tmx").with_seat(1, pack="disbanded"), []

    assert stale.repaired(faults.append) == sound
    assert [fault.source for fault in faults] == ["gone.tmx", "disbanded"]


def test_a_damaged_file_is_named_and_remembers_nothing(home):
    home.mkdir()
    (home / "plans.json").write_text('{"plans": [{"choices": {}, "seats": []}]}')
    faults = []

    assert load_presets(faults.append) == ()
    assert "plans.json" in str(faults[0])
