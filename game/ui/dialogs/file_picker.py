"""The file dialog, for choosing a file to open or naming one to save."""

# Path's methods raise for a name that is too long or may not be looked at; os.path's do not.
# ruff: noqa: PTH100, PTH110, PTH111, PTH112, PTH113

from collections.abc import Callable, Sequence
from functools import partial
from os.path import abspath, exists, expanduser, isdir, isfile
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Rect

from game.content.io.names import fold
from game.render import strokes, theme
from game.ui.dialogs import base
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, UiContext
from game.ui.widgets.scrolling import Scroller
from game.ui.widgets.text_field import TextField

_ROW = 32
_MAX_PATH_LENGTH = 1000
_DIALOG_KEYS = (
    *(pygame.K_RETURN, pygame.K_ESCAPE),
    *(pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN),
)
"""These are the dialog's even while a name is being typed."""


class FolderEntry(NamedTuple):
    """A file or subfolder in the listing."""

    name: str
    is_folder: bool


class FileDialog(base.Dialog):
    """A file picker, which closes and gives `on_pick` an absolute path.

    It shows any BadInputError that this raises. `suffixes` are the endings of the files to list
    (".tmx"). With `save_as`, a name to start from, the file need not exist, and gets the first
    suffix if it has none of them.
    """

    def __init__(
        self,
        app: ScreenHost,
        title: str,
        suffixes: Sequence[str],
        on_pick: Callable[[Path], None],
        save_as: str | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._suffixes, self._on_pick = title, tuple(map(fold, suffixes)), on_pick
        self._saving = save_as is not None
        self._name = TextField("Name or path", save_as or "", _MAX_PATH_LENGTH)
        self._entries: list[FolderEntry] = []
        self._chosen: int | None = None
        self._scroller = Scroller()
        self._error = ""
        self._overwriting: Path | None = None
        """The file that saving would replace, while the player is being asked."""
        last = app.last_folder
        self._folder = last if last and isdir(last) else Path.cwd()
        self._enter(self._folder)
        if self._saving:
            self._name.focus()

    def handle(self, event: pygame.Event) -> None:
        if self._overwriting:
            return
        if event.type == pygame.DROPFILE:
            self._go_to(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            self._scroller.top -= 3 * event.y

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (860, 660), self._title, "  ".join(self._suffixes))
        foot = base.footer(inside)
        if self._overwriting:
            self._draw_overwrite_question(ui, inside, foot, self._overwriting)
            return
        self._draw_folder(ui, inside.move_to(height=36))
        listing = Rect(inside.x, inside.y + 44, inside.width, foot.y - inside.y - 56)
        self._draw_entries(ui, base.draw_error(ui, listing, self._error))
        self.back_button(ui, inside)
        self._draw_name(ui, Rect(foot.x + 162, foot.y, foot.width - 324, base.BUTTON_HEIGHT))
        verb = "Save" if self._saving and not self._chosen_folder() else "Open"
        base.default_button(ui, base.footer(foot, 150), verb, self._confirm)

    def _draw_folder(self, ui: UiContext, row: Rect) -> None:
        up = partial(self._enter, self._folder.parent)
        ui.button(row.move_to(width=64), "Up", up)
        ui.hotkey(pygame.K_BACKSPACE, up)
        ui.button(Rect(row.x + 70, row.y, 76, row.h), "Home", partial(self._enter, Path.home()))
        # The end of a path says more than its start.
        shown, room = str(self._folder), row.width - 160
        while ui.width_of(shown) > room:
            shown = "…" + shown[5:]
        ui.write(shown, (row.x + 160, row.centery), 15, theme.INK_DIM, anchor="midleft")

    def _draw_entries(self, ui: UiContext, box: Rect) -> None:
        ui.panel(box, theme.PLATE)
        rows = Rect(box.x + 6, box.y + 6, box.width - 30, box.height - 12)
        for row, index in self._scroller.rows(rows, len(self._entries), _ROW):
            self._draw_entry(ui, row, index)
        if not self._entries:
            ui.write("Nothing here to open.", box.center, 15, theme.INK_DIM, anchor="center")
        self._scroller.draw_bar(ui, Rect(box.right - 20, rows.y, 16, rows.height))
        at = -1 if self._chosen is None else self._chosen
        for key, step in self._scroller.key_steps.items():
            ui.hotkey(key, partial(self._choose, at + step))

    def _draw_entry(self, ui: UiContext, row: Rect, index: int) -> None:
        """Draws one entry. One click selects it, and a second opens it."""
        entry, chosen = self._entries[index], index == self._chosen
        if chosen:
            ui.panel(row, theme.mix(theme.PANEL_RAISED, theme.GOLD, 0.2), theme.GOLD)
        elif ui.hovers(row):
            ui.panel(row)
        _draw_icon(ui, (row.x + 20, row.centery), entry.is_folder)
        ui.write(entry.name, (row.x + 40, row.centery), 16, anchor="midleft", width=row.w - 48)
        ui.region(row, entry.name, self._confirm if chosen else partial(self._choose, index))

    def _draw_name(self, ui: UiContext, place: Rect) -> None:
        self._name.draw(ui, place, default=True, placeholder="Type a path, or drop a file here")
        if ui.input_handler:
            ui.input_handler = partial(self._handle_typing, ui.input_handler)

    def _draw_overwrite_question(self, ui: UiContext, inside: Rect, foot: Rect, path: Path) -> None:
        words = f"There is already a file called “{path.name}” in {path.parent}. Replace it?"
        ui.paragraph(words, inside.inflate(-120, -300), 20, centred=True)
        keep = partial(setattr, self, "_overwriting", None)
        ui.button(foot.move_to(width=190), "Keep it", keep, key=pygame.K_ESCAPE, size=16)
        # It is not where Save was, and has no key, so that a doubled press replaces nothing.
        place, replace = foot.move_to(width=190).move(202, 0), partial(self._pick, path)
        ui.button(place, "Replace it", replace, style=ButtonStyle.PRIMARY, size=16)

    def _handle_typing(self, edit: Callable[[pygame.Event], bool], event: pygame.Event) -> bool:
        """Passes an event to the field, but the dialog's keys and dropped files to the dialog."""
        keyed = event.type == pygame.KEYDOWN
        if event.type == pygame.DROPFILE or (keyed and event.key in _DIALOG_KEYS):
            self._name.blur()
            return False
        before, taken = self._name.text, edit(event)
        if self._name.text != before:
            self._chosen = None
            if not self._saving:
                self._complete(self._name.text)
        return taken

    def _choose(self, index: int) -> None:
        if not self._entries:
            return
        self._highlight(index := max(0, min(index, len(self._entries) - 1)))
        if not self._chosen_folder():
            # The editor cannot show the bytes of a name that is not UTF-8.
            self._name.text = self._entries[index].name.encode(errors="replace").decode()

    def _highlight(self, index: int) -> None:
        self._chosen = index
        self._scroller.reveal(index)

    def _chosen_folder(self) -> bool:
        return self._chosen is not None and self._entries[self._chosen].is_folder

    def _complete(self, typed: str) -> None:
        """Chooses the entry of that name, or else the first that starts with it."""
        found = [n for n, e in enumerate(self._entries) if fold(e.name).startswith(fold(typed))]
        exact = [n for n in found if self._entries[n].name == typed]
        if typed and found:
            self._highlight((exact or found)[0])

    def _confirm(self) -> None:
        if self._chosen is not None:
            self._go_to(self._folder / self._entries[self._chosen].name)
        elif typed := self._name.text.strip().strip('"'):  # Windows copies a path in quotes
            path = Path(abspath(self._folder / expanduser(typed)))
            if isdir(path):
                self._name.text = ""
            self._go_to(path)
        else:
            self._error = "Choose a file, or type its name."

    def _go_to(self, path: Path) -> None:
        if isdir(path):
            self._enter(path)
            return
        if self._saving and not self._has_suffix(path.name):
            path = Path(f"{path}{self._suffixes[0]}")
        if self._saving and not isdir(path.parent):
            self._error = f"{path.parent}: there is no such folder"
        elif self._saving and exists(path):
            self._overwriting = path
        elif self._saving or exists(path):
            self._pick(path)
        else:
            self._error = f"{path}: there is no such file"

    def _enter(self, folder: Path) -> None:
        try:
            paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except OSError as error:
            self._error = f"{folder}: this folder cannot be read ({error.strerror})"
            return
        entries = [FolderEntry(path.name, True) for path in paths if isdir(path)]
        files = (path for path in paths if self._has_suffix(path.name) and isfile(path))
        entries += [FolderEntry(path.name, False) for path in files]
        self._entries = sorted(entries, key=lambda e: (not e.is_folder, fold(e.name), e.name))
        self._folder = self.app.last_folder = folder
        self._chosen, self._scroller.top, self._error = None, 0, ""
        if not self._saving:
            self._name.text = ""

    def _has_suffix(self, name: str) -> bool:
        return fold(name).endswith(self._suffixes)

    def _pick(self, path: Path) -> None:
        self._overwriting, self.app.last_folder = None, path.parent
        self._error = base.close_and_call(self, partial(self._on_pick, path))


def _draw_icon(ui: UiContext, centre: tuple[int, int], is_folder: bool) -> None:
    x, y = centre
    if is_folder:
        colour = theme.mix(theme.GOLD, theme.PANEL, 0.25)
        parts = Rect(x - 10, y - 8, 9, 6), Rect(x - 10, y - 5, 20, 13)
    else:
        colour, parts = theme.INK_DIM, (Rect(x - 7, y - 9, 9, 9), Rect(x - 7, y - 4, 14, 13))
    for part in parts:
        strokes.panel(ui.surface, ui.pixels(part), colour, radius=ui.px(2))
