import pytest
import shapely

from game.geometry.regions import region_of
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.render.playback.animations import resting_pose
from game.render.table.model_markers import marker_blits
from tests.marks import rule
from tests.ui.play_driver import PlayDriver


@pytest.fixture
def wary(table):
    table.option("wary-herds", "heavy-loads")
    table.wind("west")
    return table


def labels_at(player, where):
    """The table's labels, once the time-sliced forecasts are done."""
    player.hover(where)
    idle = 0
    while idle < 3:
        player.wait(0.1)
        idle = 0 if player.screen.foresight.busy else idle + 1
    return player.table_labels()


@rule("V2")
def test_the_ghost_base_says_whether_a_herd_notices_and_the_ground_is_shaded(wary):
    wary.add("deer", (18, 18), herd=2)
    wary.add("cazador", (5, 18), SPD=5)
    player = PlayDriver.at(wary)

    assert "Unnoticed" in labels_at(player, (6.5, 18))
    assert "Alerts Herd 2" in labels_at(player, (8, 18))
    sight, scent = (region_of(each) for (each,) in player.screen.foresight.stalking.ground.result)
    assert [sight.contains(shapely.Point(x, 18)) for x in (6.5, 8)] == [False, True]
    assert [scent.contains(shapely.Point(x, 18)) for x in (12, 24)] == [False, True]


@rule("V3", "V5")
def test_the_ghost_base_says_where_an_alert_herd_bolts(wary):
    wary.set_clock(1, 2)
    deer = wary.add("deer", (18, 18), alert_since=1)
    wary.add("cazador", (9, 18), SPD=5)
    player = PlayDriver.at(wary)
    player.press("home")
    player.wait(1.2, step=0.6)

    assert "Noticed by Herd 1" in labels_at(player, (10.5, 18))
    assert "Herd 1 bolts to here" in labels_at(player, (13, 18))
    _, markers = marker_blits(
        player.screen.renderer.camera, player.table, resting_pose(player.table, wary[deer]), 1
    )
    assert [each.name for each in markers] == ["alert"]


@rule("V4", "V5")
@pytest.mark.parametrize(("x", "run"), [(18, "10” east"), (33, "off the table")])
def test_an_attacks_preview_says_where_the_herd_bolts(wary, x, run):
    deer = wary.add("deer", (x, 18))
    wary.add("cazador", (x - 7, 18), readied=["bow"], has=["hidden"])
    player = PlayDriver.at(wary)
    labels = labels_at(player, deer)

    assert player.sees(f"Herd 1 bolts {run} as the Tick ends.")
    assert any(each.startswith("Herd 1 bolts") for each in labels)


@rule("V1")
def test_the_wind_is_shown_before_an_edge_is_chosen():
    player = PlayDriver(Match.new(resolve(Choices(seed=7)), [None]))
    player.settle()

    assert player.sees("Choose your edge")
    assert player.sees(f"The wind blows {player.table.wind}")
    assert player.sees("Wind blows")


@rule("V8")
def test_a_card_shows_a_load_against_its_limit(wary):
    wary.add("cazador", (9, 18), load=1)

    assert PlayDriver.at(wary).sees("1 of 2 carcasses, −1 Speed")
