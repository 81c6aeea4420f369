"""The dialog that offers every way to put another scene on the table."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.content.maps import load_map
from game.host.drafts import kept
from game.host.drafts.starter import starter
from game.host.scenes import examples, scene_from_code, scene_on
from game.model.errors import BadInputError
from game.model.scenes import Scene
from game.render import theme
from game.ui import clipboard
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.files import FileDialog
from game.ui.menus.maps import MapPicker
from game.ui.sheet import Sheet, columns

if TYPE_CHECKING:
    from game.ui.app import App

_SUFFIXES = (".json", ".png", ".txt", ".tmx", ".tmj")
_ROWS, _PITCH = 8, 42


def pasted_scene() -> Scene:
    if not (text := clipboard.paste_text().strip()):
        raise BadInputError("The clipboard", "holds no text; copy a scene's code first")
    return scene_from_code(text)


class OpenDialog(Dialog):
    def __init__(self, app: "App", on_open: Callable[[Scene], None]) -> None:
        super().__init__(app)
        self._on_open = on_open
        self._lists: dict[str, Mapping[str, Path | Scene]] = {
            "Classic disputes": examples(),
            "Where you left off": kept.recent(),
        }

    def draw(self, sheet: Sheet) -> None:
        aside = "Or drop a scene, a proof card or a Tiled map on the window"
        inside = self.frame(sheet, (920, 160 + _ROWS * _PITCH + BUTTON), "Open", aside)
        for column, (name, scenes) in zip(columns(inside, 2, 24), self._lists.items(), strict=True):
            heading(sheet, name, column.topleft)
            if not scenes:
                sheet.write("Nothing yet", (column.x, column.y + 38), 14, theme.INK_DISABLED)
            for row, (label, scene) in enumerate(list(scenes.items())[:_ROWS]):
                place = Rect(column.x, column.y + 30 + row * _PITCH, column.width, _PITCH - 6)
                sheet.button(place, label, partial(self._open, scene))
        foot = Rect(inside.x, inside.bottom - BUTTON, inside.width, BUTTON)
        back, fresh, maps, paste, browse = columns(foot, 5, 10)
        sheet.button(back, "Back", self.app.pop, key=pygame.K_ESCAPE)
        sheet.button(fresh, "A fresh table", lambda: self._open(starter()), key=pygame.K_n)
        sheet.button(maps, "A map…", self._offer_maps, key=pygame.K_m)
        sheet.button(paste, "Paste a code", lambda: self._open(pasted_scene()), key=pygame.K_v)
        sheet.button(browse, "A file…", self._browse, key=pygame.K_f)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open(Path(event.file))
        else:
            super().handle(event)

    def _open(self, source: Path | Scene) -> None:
        scene = kept.reopened(source) if isinstance(source, Path) else source
        self.app.pop()
        self._on_open(scene)

    def _offer_maps(self) -> None:
        self.app.pop()
        self.app.push(MapPicker(self.app, None, lambda map: self._on_open(scene_on(load_map(map)))))

    def _browse(self) -> None:
        def opened(path: Path) -> None:
            self._on_open(kept.reopened(path))

        self.app.pop()
        self.app.push(FileDialog(self.app, "Open a scene or a map", _SUFFIXES, opened))
