import pygame
import pytest

from game.ui.editor import Editor


def editing(text):
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_mode((400, 100))
    return Editor(pygame.Rect(10, 10, 300, 30), 17, text, longest=40, allowed="")


@pytest.mark.parametrize("letter", ["\u200b", "\u0301"])
def test_a_letter_with_no_width_can_be_typed_alone(letter):
    editor = editing("Ines")

    assert editor.take(pygame.Event(pygame.TEXTINPUT, text=letter)) == letter


def test_a_name_that_starts_with_a_letter_of_no_width_can_be_stepped_through():
    editor = editing("\u200bInes")

    for key in (pygame.K_HOME, pygame.K_RIGHT, pygame.K_DELETE):
        text = editor.take(pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode=""))
        editor.update(0.1)

    assert text == "\u200bnes"
