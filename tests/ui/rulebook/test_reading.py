"""A player reads the rulebook."""

import pygame
import pytest

from game.host.rulebook import rulebook
from game.host.user_data.settings import Settings
from game.records.rulebook.document import BookPicture, texts
from game.ui.rulebook.chapter_view import _HIGHLIGHT
from game.ui.rulebook.illustrations import illustration, render_illustration
from game.ui.rulebook.screen import COLUMN, RulebookScreen
from game.ui.rulebook.text_layout import ChapterLayout
from game.ui.sandbox.screen import SandboxScreen
from tests.ui.driver import AppDriver


def reading(rule=None, **settings):
    player = AppDriver(settings=Settings(**{"reduced_motion": True} | settings))
    player.app.navigator.rules(rule)
    player.frame()
    return player


def at(player):
    section = player.screen.page.section
    return section.rule or section.text.plain


def top(player):
    return player.screen.page.extent[0].start


def test_f1_opens_it_at_the_front_and_closes_it():
    player = AppDriver()
    title = player.screen

    player.press("f1")
    assert at(player) == "Welcome"
    player.click("Contents: Credit")
    player.wait(0.5)
    assert player.sees("Matachin Games")
    player.press("f1")

    assert player.screen is title


def test_a_rule_that_it_lacks_opens_the_front():
    assert at(reading("Z9")) == "Welcome"


def test_typing_searches_and_enter_steps_through_the_matches():
    player = reading()

    player.type("suppress")
    count = len(player.screen.search_box.found)
    assert (at(player), player.sees(f"1 of {count}")) == ("H17", True)
    player.press("return")
    assert player.sees(f"2 of {count}")
    player.press("return", pygame.KMOD_SHIFT)
    player.press("return", pygame.KMOD_SHIFT)
    assert player.sees(f"{count} of {count}")

    player.press("escape")
    assert isinstance(player.screen, RulebookScreen)
    assert player.sees("Type to search")
    player.press("left", pygame.KMOD_ALT)
    assert at(player) == "Welcome"


def test_a_match_is_marked_on_the_page():
    player = reading("C11")
    view = player.screen.page.viewport

    def highlighted():
        page = pygame.surfarray.array3d(player.app.surface.subsurface(view))
        xs, ys = (page == _HIGHLIGHT).all(axis=2).nonzero()
        return len(xs) and pygame.Rect(xs.min(), ys.min(), xs.max() - xs.min(), ys.max() - ys.min())

    assert not highlighted()

    player.type("locked in")

    assert at(player) == "C11"
    assert 40 < highlighted().width < 120, "two words"
    assert 10 < highlighted().height < 30, "of one line"


def test_a_search_that_finds_nothing_says_so_and_can_be_mended():
    player = reading()

    player.type("n6x")
    assert player.sees("Nothing in the rulebook matches “n6x”")
    player.press("return")
    player.press("backspace")

    assert at(player) == "N6"


def test_the_letter_that_opened_it_is_not_typed_into_the_search():
    player = reading()

    player.frame(pygame.Event(pygame.TEXTINPUT, text="r"))

    assert player.screen.search_box.query == ""


def test_a_link_leads_to_its_rule_and_back_leads_back():
    player = reading("A11")
    before = top(player)

    player.click("Condition")
    assert at(player) == "Conditions"
    assert player.sees("Back to Recover")
    player.click("Back")

    assert (at(player), top(player)) == ("A11", before)
    assert not player.can("Back")


def test_the_keyboard_alone_follows_a_link_and_turns_the_pages():
    player = reading("A4")

    player.press("tab")
    player.press("return")
    assert at(player) == "K3"
    player.press("left", pygame.KMOD_ALT)
    player.press("down", pygame.KMOD_CTRL)
    assert at(player) == "A5"
    player.press("right")
    assert at(player) == "Combat"
    player.press("end")
    assert at(player) == "C12"
    player.press("escape")
    assert not isinstance(player.screen, RulebookScreen)


def test_the_page_glides_and_a_held_key_keeps_it_going():
    player = reading("A1", reduced_motion=False)
    start = top(player)
    player.point_at(player.screen.page.viewport.center)

    player.wheel(-1)
    on_the_way = top(player)
    player.wait(0.6)
    rested = top(player)
    player.press("down", seconds=1)

    assert start < on_the_way < rested
    assert top(player) - rested > 2 * (rested - start)


def test_the_scroll_bar_can_be_dragged():
    player = reading("A1")
    bar = next(s.rect for s in player.app.ui.regions if s.label == "Scroll" and s.rect.x > 640)

    player.drag(bar.midtop, bar.midbottom)
    player.point_at(bar.center)

    assert at(player) == "A16"


def test_it_keeps_its_place_when_the_window_grows():
    player = reading("A12")

    player.resize((1920, 1080))

    assert at(player) == "A12"


@pytest.mark.full_graphics
def test_a_picture_appears_once_the_page_is_still_and_opens_in_range_and_sight():
    player = reading("T2")
    x, y = player.region("Open in Range & Sight").rect.bottomleft
    player.wait(0.2)
    grass = player.app.surface.get_at((x, y + 40))
    assert grass.g > max(grass.r, grass.b)

    player.click("Open in Range & Sight")
    assert isinstance(player.screen, SandboxScreen)
    assert player.sees("In range")
    player.app.navigator.leave()
    player.frame()

    assert at(player) == "T2"


@pytest.mark.full_graphics
def test_every_picture_is_drawn():
    blocks = (block for chapter in rulebook().chapters for block in chapter.blocks)
    for name in (block.name for block in blocks if isinstance(block, BookPicture)):
        picture = render_illustration(name, (COLUMN, illustration(name).height), 1.0)
        row = picture.height // 2
        assert len({tuple(picture.get_at((x, row))) for x in range(COLUMN)}) > 8, name


def test_every_word_is_set_inside_the_column_and_clear_of_the_next():
    for chapter in rulebook().chapters:
        layout = ChapterLayout(chapter.blocks, COLUMN, 1)
        boxes = [run.box for run in layout.runs if run.text]
        written = "".join(run.words for run in layout.runs if run.text)
        source = "".join(text.plain for text in texts(chapter.blocks))

        assert written.replace(" ", "") == source.replace(" ", "")
        assert all(box.left >= 0 and box.right <= layout.width for box in boxes), chapter.file
        assert all(len(box.collidelistall(boxes)) <= 1 for box in boxes), chapter.file


def test_a_click_on_a_match_that_a_letter_has_just_ruled_out_does_nothing():
    player = reading()
    player.type("cover")
    match = next(s for s in player.app.ui.regions if s.callback and s.rect.x < 200 < s.rect.y)

    player.frame(
        pygame.Event(pygame.TEXTINPUT, text="q"),
        pygame.Event(pygame.MOUSEBUTTONDOWN, pos=match.rect.center, button=pygame.BUTTON_LEFT),
    )

    assert player.sees("No match")
