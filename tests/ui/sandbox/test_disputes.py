"""Disputes from other games, settled by clicks: tokens, shaped bases, rulings, templates, cm."""

import pygame
import pytest

from game.geometry import BaseKind, Kind, Line, Piece
from game.host.scenes import blank_scene, scene_code, scene_from_code
from game.host.setup.from_position import match_from_position
from game.model import user_text
from game.model.templates import template_of
from game.records.proof_numbers import deciding_numbers
from game.records.range_and_sight_text import describe_finding
from game.records.units import Unit, in_display_unit, set_display_unit
from game.render import text
from game.rules.queries.scene_answers import answer
from game.rules.verdicts import template_finding
from game.ui.sandbox import watch_move_tool
from game.ui.sandbox.verdict_panel import current_verdict
from tests.ui.sandbox.sandbox_driver import SHIFT, SandboxDriver

rule = pytest.mark.rule


@pytest.fixture
def referee():
    """An open table, with the Archer at (8, 12) and the Deer at (16, 12), on 1” bases."""
    driver = SandboxDriver(blank_scene(24, 24))
    driver.tap("Deer")
    driver.enter("Base", "1 in")
    yield driver
    set_display_unit(Unit.INCHES)


def verdict(driver):
    return current_verdict(driver.screen.editor)


def numbers(driver):
    return dict(deciding_numbers(driver.table, verdict(driver)))


def under(driver):
    found = template_finding(driver.table, driver.screen.palette.tool.shape)
    return [m.name for m in found.wholly], [m.name for m in found.partly]


def test_a_plain_token_has_a_name_no_attack_and_travels_in_a_code(referee):
    referee.add("Token", (8, 6))
    referee.enter("Name", "Marine")
    referee.click("Side")
    referee.click("Yellow")
    referee.tap("Marine", "Deer")

    assert verdict(referee).viewer.name == "Marine"
    assert not any("Attack" in note for note in describe_finding(verdict(referee)).notes)
    assert not referee.can("Weapon")
    reopened = scene_from_code(scene_code(referee.screen.editor.scene))
    assert reopened.table.models["Token"] == referee.model("Marine")
    played = match_from_position(reopened).table
    assert sorted(each.name for each in played.standing) == ["Archer", "Deer"]


@rule("E9")
def test_an_oval_base_is_typed_turned_and_picked_by_its_outline(referee):
    referee.enter("Base", "101.6x50.8")
    assert verdict(referee).distance == pytest.approx(8 - 0.5 - 2, abs=1e-3)

    handle = referee.screen.palette.tool._facing_handle.centre
    referee.carry(handle, (16, 17))
    assert referee.model("Deer").facing == 90
    assert verdict(referee).distance == pytest.approx(8 - 0.5 - 1, abs=1e-3)
    assert numbers(referee)["Deer"].startswith("101.6 × 50.8 mm oval base at (16, 12), facing 90°")

    referee.tap((17.6, 12))
    assert referee.screen.editor.model is None
    referee.tap((16, 13.8))
    pygame.key.set_mods(SHIFT)
    referee.screen.handle(pygame.Event(pygame.MOUSEWHEEL, x=0, y=-2))
    pygame.key.set_mods(0)
    assert referee.model("Deer").facing == 100


def test_a_picked_rectangle_snaps_into_contact(referee):
    referee.click("Sizes…")
    referee.click("50 × 25 mm rectangle")
    assert referee.model("Deer").shape.kind is BaseKind.RECTANGLE

    referee.carry("Deer", (9.55, 12))
    assert verdict(referee).contact
    assert not verdict(referee).flaws


@pytest.mark.parametrize(("profile", "base"), [("Token", "32"), ("Stalker", "60x35")])
def test_every_overlay_and_a_watched_move_can_be_drawn_for_any_base(referee, profile, base):
    referee.add(profile, (14.5, 12))
    referee.enter("Base", base)
    referee.tap(profile, "Deer")
    for key in "123456":
        referee.press(key)
    assert any("routes" in each or "no Speed" in each for each in referee.table_labels())

    referee.press("x")
    referee.press("w")
    referee.tap((14, 5))
    assert referee.screen.palette.tool.legs


def test_the_card_tells_25_mm_from_an_inch(referee):
    referee.enter("Base", "25")

    assert numbers(referee)["Deer"].startswith("25 mm round base at (16, 12)")
    assert numbers(referee)["Archer"].startswith("25.4 mm round base at (8, 12)")


@pytest.mark.parametrize(
    ("ruling", "named"), [("Centres", "Centre to centre"), ("Whole base", "The whole base")]
)
def test_a_ruling_decides_is_stored_and_is_on_the_card(ruling, named):
    referee = SandboxDriver()
    assert verdict(referee).visible

    referee.click(ruling)

    assert not verdict(referee).visible
    assert numbers(referee)["Sight ruling"].startswith(named)
    assert "Big rock" in numbers(referee)
    reopened = scene_from_code(scene_code(referee.screen.editor.scene))
    assert not answer(reopened.table, reopened.questions[0]).visible


@rule("E10")
def test_templates_are_laid_moved_and_turned(referee):
    referee.click("Template")
    referee.tap("Deer")
    assert under(referee) == (["Deer"], [])
    referee.carry((17.5, 12), (15, 12))
    assert under(referee) == ([], ["Deer"])

    referee.click("Template: Line")
    referee.tap("Archer", "Deer")
    referee.enter("Template width", "2")
    assert under(referee) == (["Deer"], [])

    referee.click("Template: Cone")
    referee.tap("Archer", "Deer")
    referee.enter("Template length", "7.5")
    assert under(referee) == ([], ["Deer"])
    referee.carry(referee.screen.palette.tool._handle.centre, (8.5, 20))
    cone = template_of(referee.screen.palette.tool.shape)
    assert (cone.length, cone.width, cone.facing) == pytest.approx((7.5, 60, 90), abs=1e-3)

    referee.click("Template: Outline")
    referee.tap((6, 10), (16, 10), (16, 14), (6, 14), (6, 10))
    assert under(referee) == (["Archer"], ["Deer"])
    reopened = SandboxDriver(scene_from_code(scene_code(referee.screen.editor.scene)))
    assert under(reopened) == (["Archer"], ["Deer"])


@pytest.mark.parametrize("tool", ["Move and ask", "Template"])
def test_a_proof_card_reopens_on_what_it_shows(referee, home, tool):
    referee.click("Template")
    referee.tap("Deer")
    referee.click("Move and ask")
    referee.click(tool)
    referee.press("c")
    referee.press("escape")

    referee.drop(next(home.rglob("*.png")))

    assert referee.sees("wholly under it") == (tool == "Template")
    assert referee.sees("Archer looks at Deer") == (tool == "Move and ask")


def test_in_centimetres_lengths_are_typed_and_drawn_so_and_stored_in_inches(referee, monkeypatch):
    drawn, render = [], text._render_line
    monkeypatch.setattr(text, "_render_line", lambda *a: drawn.append(a[0]) or render(*a))
    referee.app.settings.centimetres = True
    referee.frame()

    referee.enter("Range", "25.4")
    referee.press("c")

    assert referee.app.screens[-2].editor.range == pytest.approx(10)
    assert "In range: 17.78 cm of 25.4 cm." in drawn
    assert not [line for line in drawn if "”" in line]


def watched(driver):
    return watch_move_tool._exposure(driver.screen.palette.tool._move())


def with_wall(driver):
    """Adds a wall from the north edge to (12, 12), level with both Models' centres."""
    driver.screen.editor.add(Piece("Wall", (Kind.BLOCKING,), Line(((12, 0), (12, 12)))))
    driver.frame()


@rule("E9")
def test_a_watched_rectangle_is_seen_by_its_outline_and_refused_a_charge(referee):
    """The lowest line from the Archer past the wall's end falls 0.126” in each inch beyond it."""
    referee.enter("Base", "101.6x25.4 rect")
    referee.put("Deer", 16, 6)
    with_wall(referee)
    referee.press("w")
    referee.tap((16, 16))

    ((start, _),) = watched(referee).seen
    assert start == pytest.approx(12 - 6 * 0.126 - 0.5 - 6, abs=0.03)  # Its far corner is at x=18.

    referee.click("Path: Charge")
    referee.click("Passing Charge")
    assert referee.sees("the base of Deer is not round")


def test_a_watched_move_the_ruler_and_the_seen_area_follow_the_ruling(referee):
    referee.put("Deer", 16, 11.6)
    with_wall(referee)
    assert verdict(referee).visible
    referee.click("Centres")

    referee.press("2")
    assert any("Only Any line" in each for each in referee.table_labels())
    referee.press("q")
    referee.tap("Archer", "Deer")
    assert any("Out of sight, by this ruling" in each for each in referee.table_labels())

    referee.press("w")
    referee.tap((16, 16))
    ((start, _),) = watched(referee).seen
    assert start == pytest.approx(0.4, abs=0.02)
    referee.click("Path: Shoot")
    referee.click("Shooting on the Move")
    assert referee.sees("Choose Any line")


def test_in_centimetres_a_name_typed_or_received_stays_as_written(referee, monkeypatch):
    drawn, render = [], text._render_line
    monkeypatch.setattr(text, "_render_line", lambda *a: drawn.append(a[0]) or render(*a))
    referee.app.settings.centimetres = True
    referee.enter("Name", "7” Howitzer")
    code = scene_code(referee.screen.editor.scene)
    assert "Archer looks at 7” Howitzer" in drawn

    monkeypatch.setattr(user_text, "_contexts", set())
    referee.screen.editor.open(scene_from_code(code))
    drawn.clear()
    referee.press("c")
    referee.press("escape")
    referee.press("o")

    assert "Archer looks at 7” Howitzer" in drawn
    assert not [line for line in drawn if "cm Howitzer" in line]
    assert any("17.78 cm" in line for line in drawn)
    assert "Charge at 10.16 cm" in drawn


def test_a_name_that_is_only_a_length_stays_and_a_typed_length_is_no_name(referee, monkeypatch):
    drawn, render = [], text._render_line
    monkeypatch.setattr(text, "_render_line", lambda *a: drawn.append(a[0]) or render(*a))
    monkeypatch.setattr(user_text, "_contexts", set())
    referee.app.settings.centimetres = True

    referee.enter("X", "19”")
    referee.enter("Name", "6”")

    assert "Archer looks at 6”" in drawn
    assert in_display_unit("19”") == "48.26 cm"
