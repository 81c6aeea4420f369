"""Disputes about height, settled by clicks: heights, the side view, the fix and dead ground."""

from itertools import count

import pygame
import pytest
import shapely

from game.host.scenes import blank_scene, examples, open_scene, scene_code, scene_from_code
from game.injectables import injected, monotonic
from game.model.scene_questions import SightRuling
from game.records.proof_numbers import deciding_numbers
from game.records.range_and_sight_text import clearance_sentence
from game.records.text_format import LIVERY_NAMES
from game.rules.verdicts import judge
from game.ui.proofs import proof_picture
from game.ui.sandbox.verdict_panel import current_verdict
from game.ui.table.overlay_painter import OverlayPainter
from tests.ui.driver import LEFT
from tests.ui.sandbox.sandbox_driver import SandboxDriver

rule = pytest.mark.rule


@pytest.fixture
def referee():
    """The Archer is at (10.5, 12) on a 3” roof that ends at x = 13. The Scout is at (14.8, 12)."""
    return SandboxDriver(open_scene("dead-ground-under-a-roof"))


def verdict(driver):
    return current_verdict(driver.screen.editor)


@rule("E1", "E2", "E5")
def test_can_he_see_her_from_the_roof_over_that_wall():
    driver = SandboxDriver(blank_scene(24, 24))
    driver.tap("Deer")
    driver.enter("Base", "1 in")
    driver.press("t")
    driver.click("Wall")
    driver.carry((13, 8), (13, 16))
    assert driver.sees("Wall")
    assert not verdict(driver).visible
    assert not verdict(driver).side_view
    driver.enter("X", "13")
    driver.enter("Height", "2")
    driver.press("t")
    driver.click("Building")
    driver.tap((7, 6))
    driver.enter("Height", "76.2 mm")
    driver.tap("Deer")
    driver.enter("Height", "1")
    driver.lift("Archer", (9.2, 6))
    assert any("its centre is not over Building" in each for each in driver.table_labels())
    driver.press("escape")
    driver.tap((7, 6))
    driver.enter("Y", "12")

    # From 4.25” up at x = 8.5 to 1” up at x = 16.5, the line is 2.42” up at the wall.
    assert driver.sees("Visible over Wall.")
    assert driver.sees("Clears Wall by 0.42”.")
    reopened = scene_from_code(scene_code(driver.screen.editor.scene)).table
    assert [piece.height for piece in reopened.terrain.pieces] == pytest.approx([2, 3])
    assert [model.height for model in reopened.standing] == [None, 1]

    driver.tap((13, 9))
    driver.enter("Height", "")
    assert driver.sees("Wall has no height, so no line clears it.")


@pytest.mark.parametrize("words", ["0", "-1", "tall", "99999"])
def test_a_height_that_no_scene_could_hold_is_refused(referee, words):
    referee.tap("Scout")
    referee.enter("Height", words)

    assert referee.model("Scout").height is None
    assert referee.sees("Height: ")


@rule("E5")
def test_the_fix_is_a_step_nearer_the_edge_and_it_works(referee):
    # The line from (11, 4.25) to (15.3, 1.25) is 2.85” up at the edge. It clears from x = 11.36.
    assert referee.sees("0.15” short of clearing Granary.")
    assert referee.sees("Archer would see from 0.4” nearer the edge, to the east.")
    rows = dict(deciding_numbers(referee.table, verdict(referee)))
    assert rows["Deciding line"] == "From (11, 12), 4.25” up, to (15.3, 12), 1.25” up"

    referee.put("Archer", 10.9, 12)
    assert verdict(referee).visible


@rule("E5")
def test_the_side_view_shows_the_line_of_the_chosen_ruling():
    table = open_scene("from-a-roof-over-a-wall").table
    said = [
        clearance_sentence(judge(table, "Archer", "Scout", None, ruling)) for ruling in SightRuling
    ]

    # At x = 14.2, lines that drop 3” from 8.5 to 17, from 8 to 16.5, and from 8.5 to 16.02.
    assert said == [
        "Clears Yard wall by 0.24”.",
        "Clears Yard wall by 0.06”.",
        "0.02” short of clearing Yard wall.",
    ]


@rule("E5")
def test_dead_ground_is_for_a_target_of_the_chosen_height(referee, monkeypatch):
    lit = []
    monkeypatch.setattr(OverlayPainter, "darken_outside", lambda _, area, edge: lit.append(area))

    def is_lit(x):
        return any(
            shapely.Polygon(e.points, e.holes).contains(shapely.Point(x, 12)) for e in lit[-1]
        )

    # Past the edge, the line from (11, 4.25) drops 0.625” an inch.
    referee.press("2")
    assert is_lit(15.9)
    assert not is_lit(15.7)
    referee.enter("Target height", "2.5")
    assert is_lit(13.9)
    assert not is_lit(13.7)


def test_a_verdict_may_trail_a_drag_but_ends_as_the_full_one(referee):
    with injected({monotonic: count().__next__}):  # Every slice is over at once.
        referee.lift("Archer", (10, 12))
        assert verdict(referee).viewer.at == (10.5, 12)
        assert verdict(referee).sidestep is None
    referee._button(pygame.MOUSEBUTTONUP, LEFT)

    assert referee.model("Archer").at[0] == pytest.approx(10, abs=0.05)
    assert verdict(referee) == judge(referee.table, "Archer", "Scout")
    assert verdict(referee).sidestep.to_edge


def test_the_side_view_draws_models_that_overlap_or_tower(referee):
    referee.put("Scout", 10.5, 12)
    referee.enter("Height", "90")

    assert referee.sees("overlaps")
    assert verdict(referee).side_view.target.top == 93
    assert proof_picture(referee.screen.editor.scene).width == 1000


@pytest.mark.full_graphics
def test_no_label_hides_the_badge_of_a_raised_model(referee, monkeypatch):
    renderer, labels = referee.screen.view.renderer, []
    draw = renderer.label_layout.draw
    monkeypatch.setattr(renderer.label_layout, "draw", lambda *args: labels.extend(draw(*args)))
    referee.frame()
    x, y = referee.pixel("Archer")

    badge = next(filter(None, (renderer.marker_at((x, y - up)) for up in range(60))))

    assert badge.name == "elevation"
    assert labels
    assert badge.box.collidelist(labels) == -1


def test_each_crew_in_the_examples_is_named_for_the_colour_that_it_wears():
    crews = [crew for scene in examples().values() for crew in scene.table.crews.values()]

    assert [crew.name.capitalize() for crew in crews] == [LIVERY_NAMES[c.livery] for c in crews]
