import pygame
import pytest

from game.render.text import caret_offset
from game.ui.widgets.text_editor import TextEditor


def editing(text):
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_mode((400, 100))
    return TextEditor(pygame.Rect(10, 10, 300, 30), 17, text, max_length=40, allowed="")


@pytest.mark.parametrize("letter", ["\u200b", "\u0301"])
def test_a_letter_with_no_width_can_be_typed_alone(letter):
    editor = editing("Ines")

    assert editor.handle(pygame.Event(pygame.TEXTINPUT, text=letter)) == letter


def test_a_name_that_starts_with_a_letter_of_no_width_can_be_stepped_through():
    editor = editing("\u200bInes")

    for key in (pygame.K_HOME, pygame.K_RIGHT, pygame.K_DELETE):
        text = editor.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
        editor.update(0.1)

    assert text == "\u200bnes"


def picture(editor):
    page = pygame.Surface((400, 100))
    editor.draw(page)
    return pygame.image.tobytes(page, "RGB")


def test_letters_that_our_typeface_lacks_are_drawn_as_themselves():
    letters = "ЖЯאבسم漢字"

    assert len({picture(editing(letter)) for letter in letters}) == len(letters)


@pytest.mark.parametrize("name", ["Ines", "קשתות"])
def test_a_click_puts_the_caret_where_the_letter_is_drawn(name):
    editor = editing(name)
    at = editor.rect.x + caret_offset(name, 1, 17), 20
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        editor.handle(pygame.Event(kind, pos=at, button=pygame.BUTTON_LEFT))

    editor.handle(pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0))

    assert editor.handle(pygame.Event(pygame.TEXTINPUT, text="-")) == "-" + name[1:]
