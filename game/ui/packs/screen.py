"""The Packs screen, which lists every Pack and can edit, copy, import, export or delete one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.catalogue import shipped
from game.content.packs.draft import PackDraft
from game.content.packs.edits import new_draft
from game.content.packs.renown import ledger
from game.host.setup import content_library
from game.host.user_data import pack_files
from game.model.errors import BadInputError
from game.model.model_state import Model
from game.render import theme
from game.render.table import portrait
from game.ui.dialogs.base import (
    BUTTON_HEIGHT,
    Dialog,
    close_and_call,
    default_button,
    footer,
    heading,
)
from game.ui.dialogs.confirm_and_name import ConfirmDialog
from game.ui.dialogs.file_picker import FileDialog
from game.ui.packs.builder import SIZE, PackBuilder
from game.ui.packs.member_list import ScrollList, draw_member, draw_row_background
from game.ui.packs.suitability import draw_suitability, preview_table, suitabilities
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns

_LIST, _PORTRAIT, _MAX_PORTRAITS, _MEMBER, _SUITS = 600, 40, 6, 46, 152
_SUFFIXES = (".toml",)
_NOT_OWN = "Only a Pack saved by the builder can be changed here. Make a copy of this one."


class PacksScreen(Dialog):
    """The list of Packs. With `on_pick`, one can be picked, and any refusal is shown."""

    reserved_keys = pygame.K_UP, pygame.K_DOWN

    def __init__(self, app: ScreenHost, on_pick: Callable[[str], None] | None = None) -> None:
        super().__init__(app)
        self._on_pick = on_pick
        self._list, self._members = ScrollList(), ScrollList()
        self._over_members = False
        self._unsaved: PackDraft | None = None
        self._load_errors: list[BadInputError] = []
        try:
            self._unsaved = pack_files.load_unsaved()
        except BadInputError as problem:
            self._load_errors.append(problem)
        self._refresh()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._import(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            (self._members if self._over_members else self._list).top -= event.y
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            place = self._ids.index(self.chosen) + (1 if event.key == pygame.K_DOWN else -1)
            self._choose(self._ids[place % len(self._ids)])

    def update(self, seconds: float) -> None:
        if self._unsaved:
            self.app.push(PackBuilder(self.app, self._unsaved, self._saved, recovered=True))
            self.app.notify("This Pack was not saved when the window closed. Here it is again.")
            self._unsaved = None

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, SIZE, "Packs", "Drop a friend’s Pack file on the window")
        body = inside.move_to(height=inside.height - BUTTON_HEIGHT - 10)
        listing = body.move_to(width=_LIST)
        self._list.draw(ui, listing, len(self._ids), 75, partial(self._draw_row, ui))
        self._draw_chosen(ui, Rect(listing.right + 24, body.y, body.w - _LIST - 24, body.h - 9))
        self.back_button(ui, inside)
        self._draw_footer(ui, footer(inside))

    def _draw_row(self, ui: UiContext, row: Rect, number: int) -> None:
        id = self._ids[number]
        draft, table = self._drafts[id], self._tables[id]
        draw_row_background(ui, row, id == self.chosen)
        ui.region(row, draft.name, partial(self._choose, id))
        models = [*table.models.values()][:_MAX_PORTRAITS]
        left = row.right - 6 - _PORTRAIT * len(models)
        for place, model in enumerate(models):
            at = left + _PORTRAIT * (place + 0.5), row.centery
            ui.picture(portrait(table, model, ui.px(_PORTRAIT + 4)), at)
        room = left - row.x - 20
        name = ui.write(draft.name, (row.x + 14, row.y + 8), 17, bold=True, width=room - 50)
        if id not in shipped().packs:
            ui.write("Yours", (name.right + 10, name.y + 4), 13, theme.GOLD, bold=True)
        line = draft.description or ", ".join(member.name for member in draft.members)
        ui.paragraph(line, Rect(row.x + 14, row.y + 30, room, 38), 13, theme.INK_DIM)

    def _draw_chosen(self, ui: UiContext, room: Rect) -> None:
        draft, table = self._drafts[self.chosen], self._tables[self.chosen]
        account = ledger(draft)
        spent = f"{'Veteran, ' * draft.veteran}{account.spent} of {account.renown} Renown"
        used = ui.write(spent, (room.right, room.y + 8), 14, theme.INK_DIM, anchor="topright")
        ui.write(draft.name, room.topleft, 24, title=True, width=used.left - room.x - 12)
        ui.paragraph(draft.description, Rect(room.x, room.y + 30, room.w, 38), 14, theme.INK_DIM)
        models = [*table.models.values()]

        def draw_model(row: Rect, number: int) -> None:
            model = models[number]
            ui.panel(row)
            draw_member(ui, row, table, model, _equipment_text(model))
            ui.region(row, tip=Tip(model.name, _equipment_text(model)))

        members = Rect(room.x, room.y + 68, room.width, room.height - 68 - _SUITS - 40)
        self._over_members = ui.hovers(members)
        self._members.draw(ui, members, len(models), _MEMBER, draw_model)
        self._draw_suitabilities(ui, Rect(room.x, members.bottom, room.width, _SUITS))
        self._draw_actions(ui, Rect(room.x, room.bottom - 38, room.width, 38))

    def _draw_suitabilities(self, ui: UiContext, room: Rect) -> None:
        """Lists the scenarios. Those that refuse the Pack for one reason share a line above it."""
        heading(ui, "Can play", room.topleft)
        top = room.y + 24
        for why_not in dict.fromkeys(suitability.why_not for suitability in self._suitabilities):
            left = room.x
            for suitability in (each for each in self._suitabilities if each.why_not == why_not):
                if left + ui.width_of(suitability.scenario, 14) + 20 > room.right and left > room.x:
                    left, top = room.x, top + 20
                if top + 20 > room.bottom:
                    return
                place = Rect(left, top, room.right - left, 20)
                left = draw_suitability(ui, place, suitability).right + 18
            top += 20
            if why_not and top + 16 <= room.bottom:
                box = Rect(room.x + 19, top, room.width - 19, room.bottom - top)
                top = ui.paragraph(why_not, box, 13, theme.INK_DIM).bottom
            top += 3

    def _draw_actions(self, ui: UiContext, row: Rect) -> None:
        edit, copy, export, delete = columns(row, 4)
        own = self.chosen in self._own
        actions = (edit, "Edit", self._edit), (delete, "Delete", self._ask_delete)
        for place, label, callback in actions:
            tooltip = None if own else Tip(label, _NOT_OWN)
            ui.button(place, label, callback if own else None, tip=tooltip)
        ui.button(copy, "Copy", self._copy, tip=Tip("Copy", "Build a new Pack from this one."))
        tooltip = Tip("Export", "Save it as a small text file, to send to a friend.")
        ui.button(export, "Export…", self._browse_export, tip=tooltip)

    def _draw_footer(self, ui: UiContext, foot: Rect) -> None:
        style = ButtonStyle.PLAIN if self._on_pick else ButtonStyle.PRIMARY
        new, browse = columns(Rect(foot.x + 160, foot.y, _LIST - 160, foot.h), 2, 10)
        ui.button(new, "New Pack", self._new, key=pygame.K_n, style=style, size=16)
        ui.button(browse, "Import…", self._browse_import, key=pygame.K_i, size=16)
        self.problems_button(ui, Rect(browse.right + 24, foot.y, 226, foot.h), self._problems)
        if self._on_pick:
            bring = partial(self._pick, self._on_pick)
            default_button(ui, footer(foot, 280), "Bring this Pack", bring, 18)

    def _refresh(self, chosen: str | None = None) -> None:
        """Reloads the list, with the player's own Packs first."""
        known = content_library.library()
        self._drafts, self._own = content_library.offered_packs(), content_library.own_packs()
        self._problems = [*known.problems, *self._load_errors]
        self._ids = sorted(self._drafts, key=lambda id: id in shipped().packs)
        self._tables = {id: preview_table(draft) for id, draft in self._drafts.items()}
        self._choose(chosen if chosen and chosen in self._ids else self._ids[0])

    def _choose(self, id: str) -> None:
        self.chosen, self._suitabilities = id, suitabilities(self._drafts[id])
        self._list.reveal(self._ids.index(id))

    def _pick(self, on_pick: Callable[[str], None]) -> None:
        if error := close_and_call(self, partial(on_pick, self.chosen)):
            self.app.notify(error)

    def _new(self) -> None:
        draft = new_draft(content_library.library(), pack_files.unused_name("New Pack"))
        self.app.push(PackBuilder(self.app, draft, self._saved))

    def _edit(self) -> None:
        self.app.push(PackBuilder(self.app, self._drafts[self.chosen], self._saved, self.chosen))

    def _copy(self) -> None:
        draft = self._drafts[self.chosen]
        copy = replace(draft, name=pack_files.unused_name(draft.name))
        self.app.push(PackBuilder(self.app, copy, self._saved))

    def _saved(self, id: str) -> None:
        self._refresh(id)
        self.app.notify(f"“{self._drafts[self.chosen].name}” is among your Packs.")

    def _ask_delete(self) -> None:
        words = f"“{self._drafts[self.chosen].name}” and its file will be gone for good."
        answers = {"Delete it": self._delete}
        self.app.push(ConfirmDialog(self.app, "Delete this Pack?", words, answers))

    def _delete(self) -> None:
        try:
            content_library.delete_pack(self.chosen)
        finally:
            self._refresh()

    def _browse_import(self) -> None:
        self.app.push(FileDialog(self.app, "Import a Pack", _SUFFIXES, self._import))

    def _import(self, path: Path) -> None:
        self._saved(pack_files.import_pack(path))

    def _browse_export(self) -> None:
        def export(path: Path) -> None:
            pack_files.export_pack(self._drafts[self.chosen], path)
            self._refresh(self.chosen)
            self.app.notify(f"Saved as {path}")

        name = f"{self.chosen}.toml"
        self.app.push(FileDialog(self.app, "Export the Pack", _SUFFIXES, export, name))


def _equipment_text(model: Model) -> str:
    profile = model.profile
    names = [
        *(each.name for each in profile.readied + profile.stowed),
        *(each.name for each in profile.gear),
        *(each.name for each in profile.rituals),
        *(each.name for each in profile.artifacts),
        *(each.label for each in profile.talents),
    ]
    return f"{profile.name}: {', '.join(names)}" if names else profile.name
