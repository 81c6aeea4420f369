"""The dialogs that open a scene and share a proof card."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.maps import load_map
from game.content.photos import PHOTO_SUFFIXES, is_photo_file
from game.content.universal_vtt import UVTT_SUFFIXES
from game.host.scene_editor import saved_scenes
from game.host.scene_editor.default_scene import starter_scene
from game.host.scene_editor.saved_scenes import save_proof_card
from game.host.scenes import examples, scene_code, scene_from_code, scene_on
from game.model.errors import BadInputError
from game.model.scene_questions import Scene
from game.render import theme
from game.ui import clipboard
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, footer, heading
from game.ui.dialogs.file_picker import FileDialog
from game.ui.keyboard import CONTROL_NAME
from game.ui.menus.setup.map_picker import MapPicker
from game.ui.own_table.photo_screen import PhotoScreen, open_file
from game.ui.proofs import proof_picture, proof_png
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns

_SUFFIXES = (".json", ".png", ".txt", ".tmx", ".tmj", *UVTT_SUFFIXES)
_ROWS, _PITCH = 10, 42


def pasted_scene() -> Scene:
    if not (text := clipboard.paste_text().strip()):
        raise BadInputError("The clipboard", "holds no text; copy a scene's code first")
    return scene_from_code(text)


class OpenSceneDialog(Dialog):
    """The dialog that opens an example, a recent scene, a map, a code or a file."""

    def __init__(self, app: ScreenHost, on_open: Callable[[Scene], None]) -> None:
        super().__init__(app)
        self._on_open = on_open
        self._lists: dict[str, Mapping[str, Path | Scene]] = {
            "Classic disputes": examples(),
            "Where you left off": saved_scenes.recent(),
        }

    def draw(self, ui: UiContext) -> None:
        subtitle = "Or drop a photo, a scene, a proof card or a map on the window"
        inside = self.draw_panel(ui, (920, 160 + _ROWS * _PITCH + BUTTON_HEIGHT), "Open", subtitle)
        for column, (name, scenes) in zip(columns(inside, 2, 24), self._lists.items(), strict=True):
            heading(ui, name, column.topleft)
            if not scenes:
                ui.write("Nothing yet", (column.x, column.y + 38), 14, theme.INK_DISABLED)
            for row, (label, scene) in enumerate(list(scenes.items())[:_ROWS]):
                place = Rect(column.x, column.y + 30 + row * _PITCH, column.width, _PITCH - 6)
                ui.button(place, label, partial(self._open, scene))
        back, fresh, photo, maps, paste, browse = columns(footer(inside), 6, 8)
        ui.button(back, "Back", self.app.pop, key=pygame.K_ESCAPE)
        ui.button(fresh, "A fresh table", lambda: self._open(starter_scene()), key=pygame.K_n)
        ui.button(maps, "A map…", self._choose_map, key=pygame.K_m)
        ui.button(paste, "Paste a code", lambda: self._open(pasted_scene()), key=pygame.K_v)
        photos = partial(self._browse, "Open a photo of your table", PHOTO_SUFFIXES)
        ui.button(photo, "A photo…", photos, key=pygame.K_p)
        files = partial(self._browse, "Open a scene or a map", _SUFFIXES)
        ui.button(browse, "A file…", files, key=pygame.K_f)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open(Path(event.file))
        else:
            super().handle(event)

    def _open(self, source: Path | Scene) -> None:
        if isinstance(source, Path) and is_photo_file(source):
            self.close_with(self.app.push, PhotoScreen(self.app, source, self._on_open))
            return
        scene = saved_scenes.open_with_art(source) if isinstance(source, Path) else source
        self.close_with(self._on_open, scene)

    def _choose_map(self) -> None:
        self.app.pop()
        self.app.push(MapPicker(self.app, None, lambda map: self._on_open(scene_on(load_map(map)))))

    def _browse(self, title: str, suffixes: Sequence[str]) -> None:
        opened = partial(open_file, self.app, on_open=self._on_open)
        self.app.pop()
        self.app.push(FileDialog(self.app, title, suffixes, opened))


class ProofDialog(Dialog):
    """The dialog that copies and saves a proof card, and offers other ways to send it."""

    def __init__(self, app: ScreenHost, scene: Scene) -> None:
        super().__init__(app)
        self._scene, self._picture = scene, proof_picture(scene)
        self._scaled = self._picture
        self._path: Path | None
        try:
            self._path = save_proof_card(proof_png(scene), scene)
            self._where = f"Saved as {self._path}"
        except BadInputError as error:
            self._path, self._where = None, str(error)
        self._copy_picture()

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (760, min(ui.rect.height - 24, 840)), "Proof card")
        foot = footer(inside)
        lines = ui.height_of(self._where, inside.width, 13)
        where = Rect(inside.x, foot.y - lines - 10, inside.width, 0)
        ui.paragraph(self._where, where, 13, theme.INK_DIM, centred=True)
        at = inside.centerx, where.y - 4
        status = ui.write(self._status, at, 16, self._ink, bold=True, anchor="midbottom")
        self._draw_card(ui, Rect(inside.topleft, (inside.width, status.top - 10 - inside.y)))
        back, picture, code, show = columns(foot, 4, 10)
        ui.button(back, "Back", self.app.pop, key=pygame.K_ESCAPE)
        style = ButtonStyle.PRIMARY
        ui.button(picture, "Copy picture", self._copy_picture, key=pygame.K_c, style=style)
        code_hint = f"A line of text that opens this position: {CONTROL_NAME}+V in Range & Sight."
        tooltip = Tip("Copy code", code_hint)
        ui.button(code, "Copy code", self._copy_code, key=pygame.K_k, tip=tooltip)
        file_hint = "The file holds the position too, which a copied picture does not."
        tooltip = Tip("Show file", file_hint)
        show_file = self._show_file if self._path else None
        ui.button(show, "Show file", show_file, key=pygame.K_f, tip=tooltip)

    def _draw_card(self, ui: UiContext, room: Rect) -> None:
        size = self._picture.get_rect().fit(ui.pixels(room)).size
        if self._scaled.size != size:
            self._scaled = pygame.transform.smoothscale(self._picture, size)
        ui.picture(self._scaled, room.center)

    def _set_status(self, done: bool, status: str, otherwise: str) -> None:
        self._status, self._ink = (status, theme.GOOD) if done else (otherwise, theme.GOLD)

    def _copy_picture(self) -> None:
        done = clipboard.copy_picture(self._picture)
        otherwise = "There is no clipboard here" + (", so send the file." if self._path else ".")
        status = "The picture is copied. To share the position too, send the file or the code."
        self._set_status(done, status, otherwise)

    def _copy_code(self) -> None:
        code = scene_code(self._scene)
        done = clipboard.copy_text(code)
        otherwise = "There is no clipboard here. The file opens the same position."
        status = f"The code is copied. {CONTROL_NAME}+V in Range & Sight opens it."
        self._set_status(done, status, otherwise)

    def _show_file(self) -> None:
        done = bool(self._path and clipboard.show_file(self._path))
        otherwise = "Nothing here can open a folder. The file is:"
        self._set_status(done, "Its folder is opening.", otherwise)
