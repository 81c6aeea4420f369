import pygame
import pytest

from game.geometry import Circle, Kind, Line, Polygon
from game.host.scene_editor import shape_transforms
from game.host.scenes import open_scene, scene_code
from tests.ui.sandbox.sandbox_driver import CTRL, SHIFT, SandboxDriver


def test_a_whole_drag_is_undone_and_redone_at_once(player):
    player.carry("Deer", (22, 20))
    assert player.model("Deer").at == pytest.approx((22, 20), abs=0.1)
    player.press("z", CTRL)
    assert player.model("Deer").at == (19, 10.8)
    player.press("y", CTRL)
    assert player.model("Deer").at == pytest.approx((22, 20), abs=0.1)


def test_arrows_nudge_by_a_tenth_an_inch_or_a_hundredth(player):
    player.tap("Archer")
    player.press("right")
    player.press("up", SHIFT)
    player.press("left", CTRL)
    assert player.model("Archer").at == (11.09, 12)


@pytest.mark.parametrize(
    ("field", "typed", "inches"),
    [("Base", "50.8", 2), ("Base", "1,5 in", 1.5), ("Base", " 127 MM", 5)],
)
def test_a_base_is_given_in_millimetres_or_inches(player, field, typed, inches):
    player.tap("Deer")
    player.enter(field, typed)
    assert player.model("Deer").profile.base == pytest.approx(inches)


@pytest.mark.parametrize(
    ("field", "typed", "told"),
    [("X", "far", "is not a length"), ("Base", "0", "must be from"), ("Name", "", "empty")],
)
def test_nonsense_in_a_field_is_explained_and_changes_nothing(player, field, typed, told):
    player.tap("Deer")
    player.enter(field, typed)
    assert told in player.app.notice
    assert not player.can("Undo")


def test_clicking_away_enters_a_field_for_the_model_that_it_was_typed_for(player):
    player.tap("Deer")
    player.click("Name")
    player.type("Old stag")
    player.tap("Archer")
    assert player.sees("Archer looks at Old stag")


def test_a_model_changes_its_side_and_weapon_and_the_scene_still_travels(player):
    player.tap("Archer")
    player.click("Side")
    player.click("Yellow")
    player.click("Weapon")
    player.click("Net")
    assert player.sees("(Net)")
    player.press("d")
    copied = open_scene(scene_code(player.screen.editor.scene)).table
    assert [copied.crews[m.side].name for m in copied.standing if m.is_crew] == ["Yellow"] * 2


def test_terrain_is_set_down_dragged_out_or_drawn_corner_by_corner(player):
    player.press("t")
    player.click("Thicket")
    player.tap((4, 4))
    player.press("t")
    player.click("Building")
    player.carry((2, 18), (6, 21))
    player.press("t")
    player.click("Wall")
    player.tap((10, 20), (14, 20), (14, 22), (14, 22))
    player.press("t")
    player.click("Marsh")
    player.click("Shape: Outline")
    player.tap((20, 16), (26, 16), (23, 21))
    player.press("return")
    assert isinstance(player.piece("Thicket").shape, Circle)
    assert player.piece("Thicket").kinds == (Kind.BLOCKING, Kind.DIFFICULT)
    assert shape_transforms.size(player.piece("Building").shape) == pytest.approx((4, 3), abs=0.1)
    assert isinstance(wall := player.piece("Wall").shape, Line)
    assert len(wall.points) == 3
    assert isinstance(player.piece("Marsh").shape, Polygon)


def test_the_classes_with_a_height_are_in_the_palette_and_stack(player):
    for name, at in ("Hill", (4, 4)), ("Hill", (4, 4.5)), ("Roof", (4, 4)), ("Ditch", (4, 20)):
        player.press("t")
        player.click(name)
        player.tap(at)
    names = "Hill", "Hill 2", "Roof", "Ditch"
    assert [player.piece(name).height for name in names] == [1, 2, 5, 0]


def test_a_piece_is_resized_and_turned_by_field_key_and_handle(player):
    def size():
        return shape_transforms.size(player.piece("Big rock").shape)

    player.tap((15, 14))
    player.enter("Width", "6")
    player.enter("Depth", "2")
    for _ in range(6):
        player.press("r")
    assert size() == pytest.approx((2, 6), abs=1e-4)
    _, (right, bottom) = shape_transforms.bounding_box(player.piece("Big rock").shape)
    player.carry((right, bottom), (right + 2, bottom - 1))
    assert size() == pytest.approx((4, 5), abs=0.1)


@pytest.mark.full_graphics
def test_a_moved_piece_leaves_the_board_as_if_it_had_always_been_there(player):
    def table_of(driver):
        driver.point_at((0, 0))
        driver.wait_until(lambda: driver.screen.view.renderer.board.settled)
        top_half = pygame.Rect(driver.pixel((0, 0)), (700, 210))
        return pygame.image.tobytes(driver.app.surface.subsurface(top_half), "RGB")

    player.enter("Range", "1")
    player.carry((22, 6), (6, 4))
    player.press("escape")
    moved = table_of(player)
    fresh = table_of(SandboxDriver(player.screen.editor.scene))
    assert max(abs(a - b) for a, b in zip(moved, fresh, strict=True)) < 12


def test_the_tables_size_is_typed_within_its_limit(player):
    player.enter("Table width", "48")
    assert player.screen.view.renderer.camera.table_size == (48, 24)
    player.enter("Table depth", "300")
    assert "limit of 240" in player.app.notice
    assert player.table.terrain.height == 24
