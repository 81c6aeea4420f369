# ruff: noqa: RUF001

import subprocess
import sys

import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game.render.surface_cache import blank
from game.render.text import caret_index, caret_offset, measure, paragraph, wrap, write
from game.render.theme import INK


def written(text, **style):
    page = blank((300, 40))
    write(page, text, (0, 0), 16, INK, **style)
    return pygame.image.tobytes(page, "RGBA")


@given(st.text(st.characters(exclude_categories=())), st.integers(0, 200), st.booleans())
@example("a\0b\ud800\u200b", 100, False)
@example("\ufeff", 100, True)
@example("x" * 100_000, 100, False)
def test_any_name_is_written_within_its_width(name, width, title):
    box = write(blank((300, 40)), name, (0, 0), 16, INK, width=width, title=title)

    assert box.width <= width
    assert box.height == measure("Ines", 16, title=title)[1]


def test_a_line_is_anchored_and_as_large_as_it_measures():
    box = write(blank((300, 40)), "3.1” of 4", (200, 20), 16, INK, bold=True, anchor="midright")

    assert box.midright == (200, 20)
    assert box.size == measure("3.1” of 4", 16, bold=True)


def test_a_long_name_ends_in_an_ellipsis():
    room = measure("Wandering…", 16)[0]

    assert written("Wandering Son of the Mountain", width=room) == written("Wandering…")


def test_other_scripts_are_not_all_the_same_empty_box():
    letters = "ЖЯ漢字한글אב"

    assert len({written(letter) for letter in letters}) == len(letters)


def test_lines_break_at_spaces_and_newlines():
    room = measure("A Wolf bites", 16)[0]

    assert wrap("A Wolf bites Ines\n\nRound 2", 16, room) == ["A Wolf bites", "Ines", "", "Round 2"]


@given(st.text("aWi ", max_size=80), st.integers(20, 200))
def test_wrapping_fits_the_width_and_loses_no_letter(text, width):
    lines = wrap(text, 16, width)

    assert all(measure(line, 16)[0] <= width for line in lines)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


def test_a_length_is_not_wrapped_away_from_its_unit():
    width = measure("a range of 20.32", 16)[0]

    assert wrap("a range of 20.32 cm", 16, width) == ["a range of", "20.32 cm"]


def test_a_paragraph_stays_in_its_box():
    page, box = blank((300, 300)), pygame.Rect(10, 10, 120, 70)

    used = paragraph(page, "The herd runs. " * 20, box, 16, INK)

    assert box.contains(used)
    assert used.contains(page.get_bounding_rect())


def test_lettering_needs_no_window_nor_pygame_gui_and_outlives_a_quit():
    script = (
        "import sys, pygame; from game.render.text import measure;"
        "measure('Жанна', 16); pygame.quit(); measure('Ines', 16);"
        "sys.exit('pygame_gui' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_an_emoji_is_written_as_its_name():
    assert measure("Sol 🦌", 16) == measure("Sol [deer]", 16)
    assert measure("👍🏽", 16) == measure("[thumbs up sign]", 16)


def inked_columns(text):
    """Whether each column of the written line has ink."""
    page = blank(measure(text, 40))
    write(page, text, (0, 0), 40, INK)
    return pygame.surfarray.array_alpha(page).any(axis=1)


def side_by_side(*parts):
    """The parts, each written by itself, from left to right."""
    page, x = blank((300, 40)), 0
    for part in parts:
        x = write(page, part, (x, 0), 16, INK).right
    return pygame.image.tobytes(page, "RGBA")


@pytest.mark.parametrize(
    ("line", "parts"),
    [
        ("אם", ["ם", "א"]),
        ("קשת (א) 12", ["12 (", "א", ") ", "קשת"]),
        ("רן hits דן for 2", ["רן", " hits ", "דן", " for 2"]),
        ("רן: 3 Wounds", ["רן", ": 3 Wounds"]),
        ("רן · 3.2”", ["רן", " · 3.2”"]),
        ("دار ١٢", ["١", "٢", " ", "دار"]),
    ],
)
def test_hebrew_and_arabic_run_from_the_right_within_an_english_line(line, parts):
    assert written(line) == side_by_side(*parts)


def test_arabic_letters_join_unless_a_non_joiner_parts_them():
    assert inked_columns("سهم")[4:-4].all()
    assert not inked_columns("سه\u200cم")[4:-4].all()


@pytest.mark.parametrize("bold", [False, True])
def test_the_dots_under_an_arabic_letter_are_not_cut_off(bold):
    def marks(letter):
        page = blank((60, 60))
        write(page, letter, (0, 0), 40, INK, bold=bold)
        return len(pygame.mask.from_surface(page).connected_components())

    assert marks("ي") > marks("ى")


@pytest.mark.parametrize(("name", "backwards"), [("Ines", False), ("Лук", False), ("קשת", True)])
def test_a_caret_crosses_a_name_in_its_own_direction(name, backwards):
    offsets = [caret_offset(name, index, 16) for index in range(len(name) + 1)]

    assert offsets == sorted(set(offsets), reverse=backwards)
    assert {offsets[0], offsets[-1]} == {0, measure(name, 16)[0]}
    assert [caret_index(name, each + 1, 16) for each in offsets] == list(range(len(name) + 1))


@given(st.text("אב سلا١1a(.,·”\u05b8\u064e\u200c\u200f\u20f0\n", max_size=8), st.integers(0, 8))
def test_any_mix_of_directions_is_written_with_its_caret_inside(name, index):
    box = write(blank((300, 40)), name, (0, 0), 16, INK)

    assert -8 <= caret_offset(name, min(index, len(name)), 16) <= box.width + 8
