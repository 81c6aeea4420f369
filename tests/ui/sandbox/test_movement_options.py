import pytest

from game.host.scenes import open_scene, scene_code, scene_from_code
from tests.marks import rule
from tests.ui.driver import LEFT
from tests.ui.sandbox.sandbox_driver import CTRL, SandboxDriver


def example(title):
    player = SandboxDriver()
    player.press("o")
    player.click(title)
    return player


@rule("M1", "M3", "M4")
def test_after_a_charge_of_4_inches_it_may_go_4_more():
    player = example("Charge at 4”")
    assert player.sees("Charges Wolf, 4.00” of 8”")
    assert player.sees("Advantage: Charge")
    assert player.sees("May go on 4.00”")
    assert player.sees("Second wolf would stop it.")
    assert {"Half Run, 4”: may go on", "Full Run, 8”"} <= set(player.table_labels())

    player.click("Relentless for Hunter")
    assert player.sees("May go on 4.00”: no Check needed")


@rule("M3")
def test_after_a_charge_of_4_1_inches_it_may_not_go_on():
    player = example("Charge at 4.1”")
    assert player.sees("Charges Wolf, 4.10” of 8”")
    assert player.sees("it may not go on")
    assert not player.sees("would stop it")


@rule("M1", "M2")
@pytest.mark.parametrize(
    ("start", "reason"),
    [((10.5, 11), "must cover at least 2”"), ((13.8, 13.3), "Hunter is Engaged by Wolf")],
)
def test_a_charge_that_is_not_allowed_says_why(start, reason):
    player = SandboxDriver(open_scene("charge-at-4-inches"))
    player.carry("Hunter", start)
    assert player.sees("No Charge.")
    assert player.sees(reason)


@rule("M7")
def test_a_dash_between_two_walls_is_caught_in_the_open_only_by_fast_shot():
    player = example("Dash between two walls")
    assert player.sees("Not visible")
    assert player.sees("Skulker may take a Snap Shot from 0.")
    assert any(label.startswith("Exposed to Skulker") for label in player.table_labels())

    player.click("Fast Shot for Skulker")
    assert player.sees("Nobody has a Snap Shot")
    assert player.sees("Skulker would need Fast Shot.")


@rule("M5", "M6")
def test_a_moving_archer_shoots_from_the_part_of_its_free_move_that_is_in_range(player):
    player.put("Archer", 2, 2)
    player.put("Deer", 14, 2)
    player.press("x")
    player.press("w")
    player.click_at(player.pixel((8, 2)))
    player.click("Path: Shoot")
    assert not player.sees("It can shoot")

    player.click("Shooting on the Move")
    assert player.sees("It can shoot Deer from 3.00” to 4.00”.")
    assert player.sees("Disadvantage: Moving")
    assert player.sees("Its free Move ends after 4.00”.")


def test_the_options_and_the_path_are_in_the_scene_and_can_be_undone(player):
    player.press("w")
    player.tap((19, 14))
    player.click("Path: Snap")
    player.click("Snap Shot")
    player.click("Fast Shot for Archer")
    assert player.sees("Archer may take a Snap Shot")
    code = scene_code(player.screen.editor.scene)

    player.press("z", CTRL)
    player.press("z", CTRL)
    assert player.table.options == ()
    player.click("Clear the path")
    assert player.sees("Deer moves")
    assert not player.can("Take back a leg")

    friend = SandboxDriver(scene_from_code(code))
    assert friend.table.options == ("snap-shot",)
    assert friend.sees("Archer may take a Snap Shot")


def test_a_leg_goes_round_what_is_in_its_way(player):
    player.put("Deer", 18, 13.5)
    player.press("w")
    player.tap((12, 15.5))
    assert player.sees("The move costs")


def test_the_answer_is_never_behind_the_table_in_a_drag(player):
    player.put("Archer", 2, 2)
    player.put("Deer", 9, 2)
    player.lift("Deer", (8, 2))
    for x in (7.5, 7, 6.5):
        player.point_at(player.pixel((x, 2)), held=LEFT)
        assert player.sees(f"In range: {player.model('Deer').at[0] - 3:.2f}”")
    for _ in range(2):
        player.frame()
        assert player.sees("to hit")


def test_the_seen_area_warns_of_thickets(player):
    assert "thicket can be seen though it stands in the dark" in player.region("Seen area").tip.text
