import pygame
import pytest

from tests.marks import rule
from tests.ui.driver import LEFT
from tests.ui.sandbox.sandbox_driver import SHIFT


def test_it_opens_with_a_question_already_answered(player):
    assert player.sees("Archer looks at Deer")
    assert player.sees("Visible past Big rock.")
    assert player.sees("to hit")


def test_one_click_names_the_viewer_and_a_second_its_target(player):
    player.add("Wolf", (5, 5))
    player.tap("Wolf")
    assert player.sees("Now click the Model that Wolf is looking at.")
    player.tap("Archer")
    assert player.sees("Wolf looks at Archer")
    player.press("x")
    assert player.sees("Archer looks at Wolf")


@rule("T2")
def test_a_typed_range_is_held_against_the_gap_and_an_empty_one_is_the_weapons(player):
    player.put("Deer", 11, 0.5)
    player.enter("Range", "12")
    assert player.sees("In range: 11.50” of 12”.")
    player.enter("Range", "")
    assert player.sees("Out of range: 11.50” of 3–8” (Bow).")


@rule("T4")
def test_the_answer_changes_while_a_rock_is_still_in_the_hand(player):
    player.lift((15, 14), (15, 12))
    assert player.sees("Not visible: blocked by Big rock.")
    player.press("escape")
    assert player.sees("Visible past Big rock.")
    assert not player.can("Undo")


@rule("T6")
def test_a_base_in_a_rock_is_flagged_and_still_answered(player):
    player.carry("Deer", (15, 14))
    assert player.sees("Deer’s base is in Big rock, which is Impassable.")
    assert player.sees("In range")
    assert any(label.startswith("Illegal spot") for label in player.table_labels())


@rule("T2")
def test_a_dragged_base_snaps_into_contact(player):
    player.carry("Deer", (11, 11.9))
    player.press("4")
    assert "In base contact" in player.table_labels()


@rule("C10")
def test_the_overlay_counts_who_surrounds_the_target(player):
    player.add("Wolf", (9.9, 13))
    player.tap("Wolf", "Archer")
    player.press("5")
    assert "Surrounded 1 Hostile and 0 Friends in reach of it" in player.table_labels()


@rule("T4")
@pytest.mark.full_graphics
def test_the_seen_area_darkens_only_what_is_behind_the_rock(player):
    def light(at):
        return sum(player.app.surface.get_at([round(n) for n in player.pixel(at)])[:3])

    behind, in_the_open = light((24, 17)), light((4, 4))
    player.press("2")
    assert light((24, 17)) < behind * 0.7
    assert light((4, 4)) == in_the_open


@pytest.mark.parametrize("key", "123456")
def test_an_overlay_outlasts_the_models_that_it_is_about(player, key):
    player.press(key)
    for name in "Deer", "Archer":
        player.tap(name)
        player.press("delete")
    assert player.sees("Add two Models")
    assert not player.can("Copy proof card")


@rule("T2")
def test_pinned_rulers_follow_their_bases(player):
    player.put("Deer", 11, 3)
    player.press("q")
    player.tap("Archer", "Deer")
    player.tap("Archer")
    player.tap((5, 13), mod=SHIFT)
    player.tap((5, 20))
    player.press("v")
    player.put("Deer", 11, 5)
    table_labels = player.table_labels()
    assert "7.00” In clear sight" in table_labels
    bent = next(label for label in table_labels if "+" in label)
    assert float(bent.split("”")[0]) == pytest.approx(5.5 + 7, abs=0.1)


def test_a_watched_move_tells_where_it_is_seen_and_where_in_range(player):
    player.put("Deer", 11, 1)
    player.press("w")
    player.tap((11, 11))
    assert player.sees("Archer sees it from 0.00” to")
    assert player.sees("Seen and in range from 3.00” to 8.00”.")


@pytest.mark.full_graphics
def test_the_panels_in_a_drag_look_as_they_do_once_it_is_dropped(player):
    def side():
        surface = player.app.surface
        return pygame.image.tobytes(surface.subsurface(surface.width - 350, 52, 350, 660), "RGB")

    player.lift("Deer", (9, 6))
    for at in (9, 7), (22, 16.5), (22, 16.6):
        player.point_at(player.pixel(at), held=LEFT)
    player.frame()
    in_the_hand = side()
    player.frame(pygame.Event(pygame.MOUSEBUTTONUP, pos=player.pixel(at), button=LEFT))

    assert side() == in_the_hand
