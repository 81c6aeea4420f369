"""pygame_gui's text line, in our typeface and colours, for a `Field` that is being typed in."""

from importlib.resources import files
from typing import Any

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryLine

from game.render import theme
from game.render.display_list import Target
from game.render.pictures import css


class Editor:
    """It starts with all its text selected. Places and sizes are pixels."""

    def __init__(self, rect: Rect, size: int, text: str, longest: int, allowed: str) -> None:
        self.rect = rect
        pygame.font.init()  # pygame_gui loads a font of its own, perhaps before any of ours.
        self._gui = UIManager(rect.bottomright, _theme(size), enable_live_theme_updates=False)
        self._line = UITextEntryLine(rect, self._gui)
        # pygame_gui has no way to be handed a font, only the path of one.
        vars(self._line.font)["_GUIFontPygame__internal_font"] = _Font(_typeface(), size)
        self._line.set_text_length_limit(longest)
        if allowed:
            self._line.set_allowed_characters(list(allowed))
        # Text given to the constructor would be taken for a translation key.
        self._line.set_text(text)
        self._line.focus()
        self._line.select_range = [0, len(text)]

    def take(self, event: pygame.Event) -> str:
        """Returns the text as the event leaves it."""
        self._line.process_event(event)
        return self._line.get_text()

    def update(self, seconds: float) -> None:
        self._gui.update(seconds)

    def draw(self, surface: Target) -> None:
        """A copy, since pygame_gui changes its picture in place."""
        if picture := self._line.image:
            surface.blit(
                picture.copy(), self._line.rect.topleft, special_flags=pygame.BLEND_PREMULTIPLIED
            )

    def close(self) -> None:
        """Stops keys repeating, as they do while it is open."""
        self._line.unfocus()


class _Font(pygame.Font):
    """pygame's own raises for text with no width, such as an accent that has lost its letter."""

    def render(self, text: Any, *how: Any, **more: Any) -> pygame.Surface:  # noqa: ANN401
        if text and not self.size(text)[0]:
            return pygame.Surface((1, self.get_height()), pygame.SRCALPHA)
        return super().render(text, *how, **more)


def _theme(size: int) -> dict[str, object]:
    colours = {
        "dark_bg": theme.PLATE,
        "normal_text": theme.INK,
        "text_cursor": theme.GOLD,
        "selected_bg": theme.mix(theme.PLATE, theme.GOLD, 0.4),
        "selected_text": theme.INK,
    }
    return {
        "text_entry_line": {
            "colours": {name: css(colour) for name, colour in colours.items()},
            "font": {"name": "atkinson", "size": str(size), "regular_path": _typeface()},
            "misc": {"border_width": "0", "shadow_width": "0", "padding": "0,0"},
        }
    }


def _typeface() -> str:
    return str(files("fontpkg_atkinson_hyperlegible") / "files/AtkinsonHyperlegible-Regular.ttf")
