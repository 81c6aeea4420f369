"""The proof card: copied and saved at one key, then shown with the other ways to send it."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host.drafts.kept import keep_card
from game.host.scenes import scene_code
from game.model.errors import BadInputError
from game.model.scenes import Scene
from game.render import theme
from game.ui import clipboard
from game.ui.keyboard import CONTROL_NAME
from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.proofs import proof_picture, proof_png
from game.ui.sheet import Look, Sheet, Tip, columns

if TYPE_CHECKING:
    from game.ui.app import App


class ProofDialog(Dialog):
    def __init__(self, app: "App", scene: Scene) -> None:
        super().__init__(app)
        self._scene, self._picture = scene, proof_picture(scene)
        self._shown = self._picture
        self._path: Path | None
        try:
            self._path = keep_card(proof_png(scene), scene)
            self._where = f"Saved as {self._path}"
        except BadInputError as error:
            self._path, self._where = None, str(error)
        self._copy_picture()

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, (760, min(sheet.rect.height - 24, 840)), "Proof card")
        foot = Rect(inside.x, inside.bottom - BUTTON, inside.width, BUTTON)
        lines = sheet.height_of(self._where, inside.width, 13)
        where = Rect(inside.x, foot.y - lines - 10, inside.width, 0)
        sheet.paragraph(self._where, where, 13, theme.INK_DIM, centred=True)
        news = sheet.write(
            self._news, (inside.centerx, where.y - 4), 16, self._ink, bold=True, anchor="midbottom"
        )
        self._draw_card(sheet, Rect(inside.topleft, (inside.width, news.top - 10 - inside.y)))
        back, picture, code, show = columns(foot, 4, 10)
        sheet.button(back, "Back", self.app.pop, key=pygame.K_ESCAPE)
        sheet.button(picture, "Copy picture", self._copy_picture, key=pygame.K_c, look=Look.PRIMARY)
        told = Tip(
            "Copy code",
            f"A line of text that opens this position: {CONTROL_NAME}+V in Range & Sight.",
        )
        sheet.button(code, "Copy code", self._copy_code, key=pygame.K_k, tip=told)
        told = Tip("Show file", "The file holds the position too, which a copied picture does not.")
        sheet.button(
            show, "Show file", self._show if self._path else None, key=pygame.K_f, tip=told
        )

    def _draw_card(self, sheet: Sheet, room: Rect) -> None:
        size = self._picture.get_rect().fit(sheet.pixels(room)).size
        if self._shown.size != size:
            self._shown = pygame.transform.smoothscale(self._picture, size)
        sheet.picture(self._shown, room.center)

    def _tell(self, done: bool, news: str, otherwise: str) -> None:
        self._news, self._ink = (news, theme.GOOD) if done else (otherwise, theme.GOLD)

    def _copy_picture(self) -> None:
        done = clipboard.copy_picture(self._picture)
        otherwise = "There is no clipboard here" + (", so send the file." if self._path else ".")
        self._tell(
            done,
            "The picture is copied. To share the position too, send the file or the code.",
            otherwise,
        )

    def _copy_code(self) -> None:
        code = scene_code(self._scene)
        done = clipboard.copy_text(code)
        otherwise = "There is no clipboard here. The file opens the same position."
        self._tell(
            done, f"The code is copied. {CONTROL_NAME}+V in Range & Sight opens it.", otherwise
        )

    def _show(self) -> None:
        done = bool(self._path and clipboard.show_file(self._path))
        self._tell(done, "Its folder is opening.", "Nothing here can open a folder. The file is:")
