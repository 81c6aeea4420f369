"""The browser of saves: named ones, autosaves and finished games, each with a preview."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from cachetools import LRUCache
from pygame import Rect

from game.content.io.files import wrap_os_errors
from game.host.match import Match
from game.host.saves import named_saves
from game.host.saves.files import read_save, write_save
from game.host.saves.named_saves import LONGEST_NAME, SaveFileInfo, SaveFolder
from game.host.saves.recovery import RecoveredGame, recover_save
from game.host.setups import map_art
from game.model.errors import BadInputError
from game.model.maps import Map, MapLabel
from game.model.table_state import Table
from game.records.text_format import count, listed
from game.render import theme
from game.render.sprites import emblem
from game.render.table.still_images import with_models
from game.render.terrain.thumbnail import Thumbnail
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, default_button, footer
from game.ui.dialogs.confirm_and_name import ConfirmDialog, NameDialog
from game.ui.dialogs.file_picker import FileDialog
from game.ui.formatting import progress_text
from game.ui.menus.score_panels import outcome_text
from game.ui.report.dialog import show_file
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, UiContext, columns
from game.ui.widgets.controls import choice
from game.ui.widgets.scrolling import Scroller
from game.ui.widgets.text_field import TextField

_PICTURE_CACHE_SIZE = 40


class SavePreview(NamedTuple):
    """What the browser shows of a save: its table, map and seats."""

    table: Table
    map: MapLabel
    seats: tuple[str | None, ...]


class SavePreviewCache:
    """Loads previews lazily. Ask for those in view on each frame; `work` then loads a little."""

    def __init__(self, size: tuple[int, int]) -> None:
        """`size` is that of the largest picture, in pixels."""
        self._size = size
        self._read: dict[SaveFileInfo, SavePreview | BadInputError] = {}
        self._thumbnails: dict[MapLabel, Thumbnail] = {}
        self._pictures = LRUCache[object, pygame.Surface](_PICTURE_CACHE_SIZE)
        self._unread: list[SaveFileInfo] = []
        self._unpainted: list[SavePreview] = []

    def of(self, save: SaveFileInfo) -> SavePreview | BadInputError | None:
        """Returns a save's preview or its error, or None until it has been read."""
        if save not in self._read:
            self._unread.append(save)
        return self._read.get(save)

    def work(self) -> None:
        if self._unread:
            self._read[self._unread[0]] = _load_preview(self._unread[0].path)
        elif self._unpainted:
            table, label, _ = self._unpainted[0]
            if label not in self._thumbnails:
                map = Map(label, table.terrain, map_art(label))
                self._thumbnails[label] = Thumbnail(map, self._size)
            self._thumbnails[label].paint()
        self._unread, self._unpainted = [], []

    def draw_picture(self, ui: UiContext, frame: Rect, save: SaveFileInfo) -> None:
        ui.panel(frame, theme.PLATE)
        preview = self.of(save)
        if isinstance(preview, BadInputError):
            ui.write("!", frame.center, 32, theme.DANGER, bold=True, anchor="center")
        elif preview and (picture := self._picture(save, preview, ui.pixels(frame))):
            ui.picture(picture, frame.center)

    def _picture(
        self, save: SaveFileInfo, preview: SavePreview, frame: Rect
    ) -> pygame.Surface | None:
        key, thumbnail = (save, frame.size), self._thumbnails.get(preview.map)
        if key not in self._pictures:
            if not thumbnail or not thumbnail.picture:
                self._unpainted.append(preview)
                return None
            size = thumbnail.picture.get_rect().fit(frame).size
            shrunk = pygame.transform.smoothscale(thumbnail.picture, size)
            self._pictures[key] = with_models(shrunk, preview.table)
        return self._pictures[key]


def date_of(save: SaveFileInfo) -> str:
    return f"{save.written.day} {save.written:%b %Y, %H:%M}"


def _load_preview(path: Path) -> SavePreview | BadInputError:
    try:
        match = Match.load(path)
    except BadInputError as error:
        return error.with_traceback(None)
    return SavePreview(match.table, match.setup.map, match.seats)


_ROW, _ROWS = 78, 6
_PICTURE = 440, 270
_FILTERS: dict[str, tuple[SaveFolder, ...]] = {
    "All": tuple(SaveFolder),
    "Named": (SaveFolder.NAMED,),
    "Autosaves": (SaveFolder.AUTOSAVES,),
    "Finished": (SaveFolder.FINISHED,),
}
_KINDS = {SaveFolder.AUTOSAVES: "Autosave", SaveFolder.FINISHED: "Finished game"}


class SavesScreen(Dialog):
    """Lists, opens, renames and deletes saves. Given a match, it also saves that under a name."""

    def __init__(self, app: ScreenHost, match: Match | None = None) -> None:
        super().__init__(app)
        self._match = match
        size = (round(_PICTURE[0] * app.scale), round(_PICTURE[1] * app.scale))
        self._previews = SavePreviewCache(size)
        self._recovered: dict[SaveFileInfo, RecoveredGame | None] = {}
        self._filter = _FILTERS["All"]
        self._saves: list[SaveFileInfo] = []
        self._chosen, self._scroller = 0, Scroller(_ROWS)
        self._list()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._add_file(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            self._scroller.top -= event.y

    def update(self, seconds: float) -> None:
        self._previews.work()

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (1216, 696), "Saves", count(len(self._saves), "save"))
        side = Rect(inside.right - _PICTURE[0], inside.y, _PICTURE[0], inside.height)
        left = inside.move_to(width=inside.width - side.width - 32)
        if self._saves:
            self._draw_chosen(ui, side, self._saves[self._chosen])
        choice(ui, left.move_to(height=36), "Show", _FILTERS, self._filter, self._set_filter)
        self._draw_rows(ui, Rect(left.x, left.y + 48, left.width, _ROW * _ROWS))
        self.back_button(ui, inside)
        browse, save = columns(footer(left, left.width - 162), 2, 12)
        ui.button(browse, "Open a file", self._browse, key=pygame.K_f, size=16)
        if (match := self._match) and not match.iron:
            callback = partial(self._ask_for_name, match)
            style = ButtonStyle.CHOSEN
            ui.button(save, "Save this game", callback, key=pygame.K_s, style=style, size=16)

    def _draw_rows(self, ui: UiContext, box: Rect) -> None:
        for row, index in self._scroller.rows(box, len(self._saves), _ROW, gap=6):
            self._draw_row(ui, row, index)
        if not self._saves:
            words = "No saves yet. You can drop one on this window."
            words = words if self._filter == _FILTERS["All"] else "None of this kind yet."
            ui.write(words, box.center, 16, theme.INK_DIM, anchor="center")
        self._scroller.draw_bar(ui, Rect(box.right + 4, box.y, 16, box.height - 6))
        for key, step in self._scroller.key_steps.items():
            ui.hotkey(key, partial(self._choose, self._chosen + step))

    def _draw_row(self, ui: UiContext, row: Rect, index: int) -> None:
        save = self._saves[index]
        if index == self._chosen:
            ui.panel(row, theme.mix(theme.PANEL, theme.GOLD, 0.14), theme.GOLD)
        else:
            ui.card(row)
        self._previews.draw_picture(ui, Rect(row.x + 5, row.y + 5, 92, row.height - 10), save)
        left, room, corner = row.x + 110, row.width - 124, (row.right - 14, row.y + 10)
        date = ui.write(date_of(save), corner, 13, theme.INK_DIM, anchor="topright")
        preview = self._previews.of(save)
        title = _title(save, preview)
        ui.write(title, (left, row.y + 6), 17, bold=True, width=date.left - left - 12)
        if isinstance(preview, BadInputError):
            ui.write(_error_text(preview), (left, row.y + 30), 14, theme.DANGER, width=room)
            ui.write(save.path.name, (left, row.y + 49), 13, theme.INK_DIM, width=room)
        elif preview:
            crews = listed(crew.name for crew in preview.table.crews.values())
            ui.write(_caption(save, preview), (left, row.y + 30), 14, width=room)
            ui.write(crews, (left, row.y + 49), 13, theme.INK_DIM, width=room)
        ui.region(row, save.name, partial(self._choose, index))

    def _draw_chosen(self, ui: UiContext, side: Rect, save: SaveFileInfo) -> None:
        preview, foot = self._previews.of(save), footer(side)
        if isinstance(preview, BadInputError):
            self._draw_damaged(ui, side, foot, save, preview)
        elif preview:
            self._previews.draw_picture(ui, side.move_to(height=_PICTURE[1]), save)
            _draw_facts(ui, side.move(0, _PICTURE[1] + 10), save, preview)
            watch, play = columns(foot, 2, 12)
            ui.button(watch, "Watch", partial(self._watch, save.path), key=pygame.K_w, size=16)
            callback = partial(self._open, save.path)
            default_button(ui, play, "Open", callback)
        row = foot.move(0, -BUTTON_HEIGHT).move_to(height=36)
        export, show, rename, delete = columns(row, 4, 6)
        if isinstance(preview, SavePreview):
            ui.button(export, "Export", partial(self._ask_to_export, save), key=pygame.K_e)
        ui.button(show, "Show file", partial(show_file, self.app, save.path))
        if save.folder:
            if isinstance(preview, SavePreview):
                ui.button(rename, "Rename", partial(self._ask_to_rename, save), key=pygame.K_r)
            ui.button(delete, "Delete", partial(self._ask_to_delete, save), key=pygame.K_d)

    def _draw_damaged(
        self, ui: UiContext, side: Rect, foot: Rect, save: SaveFileInfo, error: BadInputError
    ) -> None:
        if save not in self._recovered:
            self._recovered[save] = recover_save(save.path)
        found = self._recovered[save]
        ui.write("This save cannot be opened", side.topleft, 20, theme.DANGER, bold=True)
        words = f"{error}.\n\nThe file is left as it is."
        if found:
            words += f" The last good state is {found.origin}: {progress_text(found.match.table)}."
            callback = partial(self.app.navigator.play, found.match)
            default_button(ui, foot, "Open the last good state", callback)
        ui.paragraph(words, Rect(side.x, side.y + 38, side.width, side.height - 140), 16)

    def _list(self, chosen: Path | None = None) -> None:
        self._saves = named_saves.list_saves(*self._filter)
        paths = [each.path for each in self._saves]
        self._choose(paths.index(chosen) if chosen in paths else self._chosen)

    def _set_filter(self, view: tuple[SaveFolder, ...], chosen: Path | None = None) -> None:
        self._filter, self._chosen = view, 0
        self._list(chosen)

    def _choose(self, index: int) -> None:
        self._chosen = index = max(0, min(index, len(self._saves) - 1))
        self._scroller.reveal(index)

    def _browse(self) -> None:
        self.app.push(FileDialog(self.app, "Open a save", [".json"], self._add_file))

    def _add_file(self, path: Path) -> None:
        """Puts a file at the head of the list, where it can be played, watched or recovered."""
        save = named_saves.file_info(path)
        self._saves = [save, *(each for each in self._saves if each.path != path)]
        self._choose(0)

    def _open(self, path: Path) -> None:
        self.app.navigator.play(Match.load(path))

    def _watch(self, path: Path) -> None:
        self.app.navigator.replay(read_save(path))

    def _ask_for_name(self, match: Match) -> None:
        table = match.table
        name = f"{table.scenario.name}, Round {max(table.clock.round, 1)}"
        callback = partial(self._save_or_confirm, match)
        self.app.push(NameDialog(self.app, "Save", _field(name), callback))

    def _save_or_confirm(self, match: Match, name: str) -> None:
        if old := named_saves.find_by_name(name):
            words = f"There is already a save called “{old.name}”, from {date_of(old)}."
            callback = partial(self._save, match, name)
            self.app.push(ConfirmDialog(self.app, "Replace it?", words, {"Replace it": callback}))
        else:
            self._save(match, name)

    def _save(self, match: Match, name: str) -> None:
        self._set_filter(_FILTERS["All"], named_saves.save_as(match, name))
        self.app.notify("Your game is saved.")

    def _ask_to_rename(self, save: SaveFileInfo) -> None:
        field = _field(save.name if save.folder is SaveFolder.NAMED else "")
        self.app.push(NameDialog(self.app, "Rename", field, partial(self._rename, save)))

    def _rename(self, save: SaveFileInfo, name: str) -> None:
        self._set_filter(_FILTERS["All"], named_saves.rename(save, name))

    def _ask_to_export(self, save: SaveFileInfo) -> None:
        callback = partial(self._export, save.path)
        self.app.push(FileDialog(self.app, "Export", [".json"], callback, save.path.name))

    def _export(self, source: Path, path: Path) -> None:
        """Writes a copy to share, which names no folder even if an older save did."""
        save = read_save(source)
        with wrap_os_errors(path, "cannot be written"):
            if path.exists() and path.samefile(source):
                raise BadInputError(path, "is the save itself; give the copy another name")
            write_save(save, path)
        self.app.notify(f"Exported as {path.name}.")

    def _ask_to_delete(self, save: SaveFileInfo) -> None:
        title = _title(save, self._previews.of(save))
        words = f"“{title}”, from {date_of(save)}, will be gone for good."
        callback = partial(self._delete, save)
        self.app.push(ConfirmDialog(self.app, "Delete it?", words, {"Delete it": callback}))

    def _delete(self, save: SaveFileInfo) -> None:
        named_saves.delete(save)
        self._list()


def _draw_facts(ui: UiContext, room: Rect, save: SaveFileInfo, preview: SavePreview) -> None:
    ui.write(_title(save, preview), room.topleft, 21, theme.GOLD, bold=True, width=room.width)
    ui.write(_caption(save, preview), (room.x, room.y + 32), 16, width=room.width)
    where = f"{preview.map.name} · {date_of(save)}"
    ui.write(where, (room.x, room.y + 56), 14, theme.INK_DIM, width=room.width)
    crews = preview.table.crews.values()
    for number, (crew, bot) in enumerate(zip(crews, preview.seats, strict=True)):
        livery, y = theme.LIVERIES[crew.livery], room.y + 96 + number * 21
        ui.picture(emblem(livery, ui.px(18)), (room.x + 9, y))
        who = "Bot" if bot else "Person"
        ui.write(who, (room.right, y), 13, theme.INK_DIM, anchor="midright")
        at, width = (room.x + 26, y), room.width - 90
        ui.write(crew.name, at, 14, livery.ink, bold=True, anchor="midleft", width=width)


def _caption(save: SaveFileInfo, preview: SavePreview) -> str:
    """The scenario and how far it came. An outcome is here only where the title has no room."""
    table = preview.table
    if not table.outcome:
        reached = progress_text(table)
    elif save.folder is SaveFolder.FINISHED:
        reached = f"Ended in Round {table.clock.round}"
    else:
        reached = outcome_text(table)
    return f"{table.scenario.name} · {reached}"


def _title(save: SaveFileInfo, preview: SavePreview | BadInputError | None) -> str:
    """A save's name or kind, or the outcome and score of a finished game that has no name."""
    finished = save.folder is SaveFolder.FINISHED
    if finished and isinstance(preview, SavePreview) and preview.table.outcome:
        return outcome_text(preview.table)
    return _KINDS.get(save.folder, save.name) if save.folder else save.name


def _error_text(error: BadInputError) -> str:
    return f"{'This file' if error.cause.startswith('is ') else 'Cannot be opened:'} {error.cause}"


def _field(name: str) -> TextField:
    return TextField("Name", name[:LONGEST_NAME], LONGEST_NAME)
