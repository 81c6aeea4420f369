"""The browser of saves: named ones, autosaves and finished games."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.host import named_saves
from game.host.match import Match
from game.host.named_saves import LONGEST_NAME, Filed, Shelf
from game.host.rescue import Rescue, rescue
from game.host.save_files import read_save
from game.model.errors import BadInputError
from game.records.phrases import count, listed
from game.render import theme
from game.render.miniatures import emblem
from game.ui.app import App
from game.ui.controls import choice
from game.ui.field import Field
from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.menus.files import FileDialog
from game.ui.menus.lists import draw_scroll_bar
from game.ui.menus.progress import progress
from game.ui.menus.questions import Confirmation, Naming
from game.ui.menus.save_cards import Cards, Glimpse, date_of
from game.ui.sheet import Look, Sheet, columns

_ROW, _ROWS = 78, 6
_PICTURE = 440, 270
_VIEWS: dict[str, tuple[Shelf, ...]] = {
    "All": tuple(Shelf),
    "Named": (Shelf.NAMED,),
    "Autosaves": (Shelf.AUTOSAVES,),
    "Finished": (Shelf.FINISHED,),
}
_KINDS = {Shelf.AUTOSAVES: "Autosave", Shelf.FINISHED: "Finished game"}


class SavesScreen(Dialog):
    """With a match, it also saves that under a name."""

    def __init__(self, app: App, match: Match | None = None) -> None:
        super().__init__(app)
        self._match = match
        self._cards = Cards((round(_PICTURE[0] * app.scale), round(_PICTURE[1] * app.scale)))
        self._rescues: dict[Filed, Rescue | None] = {}
        self._view = _VIEWS["All"]
        self._saves: list[Filed] = []
        self._chosen = self._top = 0
        self._list()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._bring(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            self._top -= event.y

    def update(self, seconds: float) -> None:
        self._cards.work()

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, (1216, 696), "Saves", count(len(self._saves), "save"))
        side = Rect(inside.right - _PICTURE[0], inside.y, _PICTURE[0], inside.height)
        left = inside.move_to(width=inside.width - side.width - 32)
        if self._saves:
            self._draw_chosen(sheet, side, self._saves[self._chosen])
        choice(sheet, left.move_to(height=36), "Show", _VIEWS, self._view, self._look_at)
        self._draw_rows(sheet, Rect(left.x, left.y + 48, left.width, _ROW * _ROWS))
        self.back_button(sheet, inside)
        foot = Rect(left.x + 162, left.bottom - BUTTON, left.width - 162, BUTTON)
        browse, save = columns(foot, 2, 12)
        sheet.button(browse, "Open a file", self._browse, key=pygame.K_f, size=16)
        if match := self._match:
            deed = partial(self._ask_for_name, match)
            sheet.button(save, "Save this game", deed, key=pygame.K_s, look=Look.CHOSEN, size=16)

    def _draw_rows(self, sheet: Sheet, box: Rect) -> None:
        total = len(self._saves)
        self._top = max(0, min(self._top, total - _ROWS))
        shown = range(self._top, min(total, self._top + _ROWS))
        for line, index in enumerate(shown):
            self._draw_row(sheet, Rect(box.x, box.y + line * _ROW, box.width, _ROW - 6), index)
        if not total:
            words = "No saves yet. You can drop one on this window."
            words = words if self._view == _VIEWS["All"] else "None of this kind yet."
            sheet.write(words, box.center, 16, theme.INK_DIM, anchor="center")
        track = Rect(box.right + 4, box.y, 16, box.height - 6)
        draw_scroll_bar(sheet, track, shown, total, partial(setattr, self, "_top"))
        for key, stride in {
            pygame.K_UP: -1,
            pygame.K_DOWN: 1,
            pygame.K_PAGEUP: -_ROWS,
            pygame.K_PAGEDOWN: _ROWS,
            pygame.K_HOME: -total,
            pygame.K_END: total,
        }.items():
            sheet.hotkey(key, partial(self._choose, self._chosen + stride))

    def _draw_row(self, sheet: Sheet, row: Rect, index: int) -> None:
        save = self._saves[index]
        if index == self._chosen:
            sheet.panel(row, theme.mix(theme.PANEL, theme.GOLD, 0.14), theme.GOLD)
        else:
            sheet.panel(row, theme.PANEL_RAISED if sheet.hovers(row) else theme.PANEL)
        self._cards.draw_picture(sheet, Rect(row.x + 5, row.y + 5, 92, row.height - 10), save)
        left, room, corner = row.x + 110, row.width - 124, (row.right - 14, row.y + 10)
        date = sheet.write(date_of(save), corner, 13, theme.INK_DIM, anchor="topright")
        sheet.write(_title(save), (left, row.y + 6), 17, bold=True, width=date.left - left - 12)
        seen = self._cards.of(save)
        if isinstance(seen, BadInputError):
            sheet.write(_sentence(seen), (left, row.y + 30), 14, theme.DANGER, width=room)
            sheet.write(save.path.name, (left, row.y + 49), 13, theme.INK_DIM, width=room)
        elif seen:
            crews = listed(crew.name for crew in seen.table.crews.values())
            sheet.write(seen.stage, (left, row.y + 30), 14, width=room)
            sheet.write(crews, (left, row.y + 49), 13, theme.INK_DIM, width=room)
        sheet.spot(row, save.name, partial(self._choose, index))

    def _draw_chosen(self, sheet: Sheet, side: Rect, save: Filed) -> None:
        seen, foot = self._cards.of(save), Rect(side.x, side.bottom - BUTTON, side.width, BUTTON)
        if isinstance(seen, BadInputError):
            self._draw_damage(sheet, side, foot, save, seen)
        elif seen:
            self._cards.draw_picture(sheet, side.move_to(height=_PICTURE[1]), save)
            _draw_facts(sheet, side.move(0, _PICTURE[1] + 10), save, seen)
            watch, play = columns(foot, 2, 12)
            sheet.button(watch, "Watch", partial(self._watch, save.path), key=pygame.K_w, size=16)
            deed = partial(self._open, save.path)
            sheet.button(play, "Open", deed, key=pygame.K_RETURN, look=Look.PRIMARY, size=16)
        if save.shelf:
            rename, delete = columns(foot.move(0, -BUTTON).move_to(height=36), 2, 12)
            if isinstance(seen, Glimpse):
                sheet.button(rename, "Rename", partial(self._ask_to_rename, save), key=pygame.K_r)
            sheet.button(delete, "Delete", partial(self._ask_to_delete, save), key=pygame.K_d)

    def _draw_damage(
        self, sheet: Sheet, side: Rect, foot: Rect, save: Filed, error: BadInputError
    ) -> None:
        if save not in self._rescues:
            self._rescues[save] = rescue(save.path)
        found = self._rescues[save]
        sheet.write("This save cannot be opened", side.topleft, 20, theme.DANGER, bold=True)
        words = f"{error}.\n\nThe file is left as it is."
        if found:
            words += f" The last good state is {found.origin}: {progress(found.match.table)}."
            deed, label = partial(self.app.play, found.match), "Open the last good state"
            sheet.button(foot, label, deed, key=pygame.K_RETURN, look=Look.PRIMARY, size=16)
        sheet.paragraph(words, Rect(side.x, side.y + 38, side.width, side.height - 140), 16)

    def _list(self, chosen: Path | None = None) -> None:
        self._saves = named_saves.listed(*self._view)
        paths = [each.path for each in self._saves]
        self._choose(paths.index(chosen) if chosen in paths else self._chosen)

    def _look_at(self, view: tuple[Shelf, ...], chosen: Path | None = None) -> None:
        self._view, self._chosen = view, 0
        self._list(chosen)

    def _choose(self, index: int) -> None:
        self._chosen = index = max(0, min(index, len(self._saves) - 1))
        self._top = max(index - _ROWS + 1, min(self._top, index))

    def _browse(self) -> None:
        self.app.push(FileDialog(self.app, "Open a save", [".json"], self._bring))

    def _bring(self, path: Path) -> None:
        """Puts a file at the head of the list, where it can be played, watched or rescued."""
        save = named_saves.filed(path)
        self._saves = [save, *(each for each in self._saves if each.path != path)]
        self._choose(0)

    def _open(self, path: Path) -> None:
        self.app.play(Match.load(path))

    def _watch(self, path: Path) -> None:
        self.app.replay(read_save(path))

    def _ask_for_name(self, match: Match) -> None:
        table = match.table
        name = f"{table.scenario.name}, Round {max(table.clock.round, 1)}"
        self.app.push(Naming(self.app, "Save", _field(name), partial(self._offer_name, match)))

    def _offer_name(self, match: Match, name: str) -> None:
        if old := named_saves.called(name):
            words = f"There is already a save called “{old.name}”, from {date_of(old)}."
            deed = partial(self._save, match, name)
            self.app.push(Confirmation(self.app, "Replace it?", words, {"Replace it": deed}))
        else:
            self._save(match, name)

    def _save(self, match: Match, name: str) -> None:
        self._look_at(_VIEWS["All"], named_saves.save_as(match, name))
        self.app.notify("Your game is saved.")

    def _ask_to_rename(self, save: Filed) -> None:
        field = _field(save.name if save.shelf is Shelf.NAMED else "")
        self.app.push(Naming(self.app, "Rename", field, partial(self._rename, save)))

    def _rename(self, save: Filed, name: str) -> None:
        self._look_at(_VIEWS["All"], named_saves.rename(save, name))

    def _ask_to_delete(self, save: Filed) -> None:
        words = f"“{_title(save)}”, from {date_of(save)}, will be gone for good."
        deed = partial(self._delete, save)
        self.app.push(Confirmation(self.app, "Delete it?", words, {"Delete it": deed}))

    def _delete(self, save: Filed) -> None:
        named_saves.delete(save)
        self._list()


def _draw_facts(sheet: Sheet, room: Rect, save: Filed, seen: Glimpse) -> None:
    sheet.write(_title(save), room.topleft, 21, theme.GOLD, bold=True, width=room.width)
    sheet.write(seen.stage, (room.x, room.y + 32), 16, width=room.width)
    where = f"{seen.map.name} · {date_of(save)}"
    sheet.write(where, (room.x, room.y + 56), 14, theme.INK_DIM, width=room.width)
    crews = seen.table.crews.values()
    for number, (crew, bot) in enumerate(zip(crews, seen.seats, strict=True)):
        livery, y = theme.LIVERIES[crew.livery], room.y + 96 + number * 21
        sheet.picture(emblem(livery, sheet.px(18)), (room.x + 9, y))
        who = "Bot" if bot else "Person"
        sheet.write(who, (room.right, y), 13, theme.INK_DIM, anchor="midright")
        at, width = (room.x + 26, y), room.width - 90
        sheet.write(crew.name, at, 14, livery.ink, bold=True, anchor="midleft", width=width)


def _title(save: Filed) -> str:
    return _KINDS.get(save.shelf, save.name) if save.shelf else save.name


def _sentence(error: BadInputError) -> str:
    return f"{'This file' if error.cause.startswith('is ') else 'Cannot be opened:'} {error.cause}"


def _field(name: str) -> Field:
    return Field("Name", name[:LONGEST_NAME], LONGEST_NAME)
