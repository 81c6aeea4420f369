"""The dialog that writes a battle report."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pygame

from game.content.io.files import wrap_os_errors, write_atomically
from game.host.report.document import ReportBlock, write_report
from game.model.errors import BadInputError
from game.render import theme
from game.ui import clipboard
from game.ui.dialogs.base import Dialog, default_button, footer
from game.ui.dialogs.file_picker import FileDialog
from game.ui.screen import ScreenHost
from game.ui.widgets.context import UiContext, columns

_ABOUT = (
    "A write-up to post, with maps, turning points, luck and the score. A web page is one file "
    "that needs no network. Markdown has its pictures beside it."
)


class ReportDialog(Dialog):
    """Asks for a format and a name, makes one block on each frame, and then writes the files."""

    def __init__(self, app: ScreenHost, contents: Callable[[], Iterator[ReportBlock]]) -> None:
        super().__init__(app)
        self._contents = contents
        self._job: tuple[Path, Iterator[ReportBlock], list[ReportBlock]] | None = None
        self._written: Path | None = None
        self._status, self._ink = _ABOUT, theme.INK

    def update(self, seconds: float) -> None:
        if not self._job:
            return
        path, coming, blocks = self._job
        if block := next(coming, None):
            blocks.append(block)
            return
        self._job = None
        try:
            write_report(blocks, path, _write_file)
        except BadInputError as error:
            self._status, self._ink = str(error), theme.DANGER
        else:
            self._written, self._status, self._ink = path, f"Saved as {path}", theme.GOOD

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (720, 280), "Battle report")
        ui.paragraph(self._status, inside, 16, self._ink)
        back, show, markdown, page = columns(footer(inside), 4, 10)
        ui.button(back, "Cancel" if self._job else "Back", self.app.pop, key=pygame.K_ESCAPE)
        if self._job:
            return
        if path := self._written:
            ui.button(show, "Show file", partial(show_file, self.app, path), key=pygame.K_f)
        ui.button(markdown, "Markdown", partial(self._ask_for_name, ".md"), key=pygame.K_m)
        default_button(ui, page, "Web page", partial(self._ask_for_name, ".html"))

    def _ask_for_name(self, suffix: str) -> None:
        name = f"battle-report{suffix}"
        self.app.push(FileDialog(self.app, "Save the report", [suffix], self._begin, name))

    def _begin(self, path: Path) -> None:
        self._job, self._written = (path, self._contents(), []), None
        self._status, self._ink = "Drawing the maps…", theme.INK


def _write_file(data: bytes, path: Path) -> None:
    with wrap_os_errors(path, "cannot be written"):
        write_atomically(data, path)


def show_file(app: ScreenHost, path: Path) -> None:
    """Opens a file's folder or, with no file browser, says where it is."""
    if not clipboard.show_file(path):
        app.notify(f"There is no file browser here. The file is {path}")
