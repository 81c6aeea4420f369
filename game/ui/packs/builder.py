"""The Pack builder screen, on which one Pack is edited."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.io.schema import LONGEST_NAME
from game.content.packs.draft import PackDraft
from game.content.packs.edits import remove_member, update_member
from game.content.packs.renown import NEW_RENOWN, VETERAN_RENOWN, ledger
from game.host.setup import content_library
from game.host.user_data import pack_files
from game.model.errors import BadInputError
from game.model.setup import MOST_HERD_COMPANIONS
from game.model.terms import Role
from game.render.table import portrait
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, footer
from game.ui.dialogs.confirm_and_name import ConfirmDialog
from game.ui.keyboard import CONTROL, CONTROL_NAME
from game.ui.packs import shop, stat_panels
from game.ui.packs.draft_editor import DraftEditor
from game.ui.packs.member_list import ScrollList, draw_member, draw_row_background
from game.ui.packs.shop_page import ShopPage, draw_edit_button
from game.ui.packs.stat_panels import draw_training
from game.ui.packs.suitability import draw_suitability
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import ButtonStyle, Tip, UiContext
from game.ui.widgets.text_field import BLUR_KEYS, TextField

SIZE = 1264, 708

_ROSTER, _SUMMARY, _GAP, _BAR, _TAB = 214, 284, 16, 38, 34
_TRAINING, _WHEEL = "Training", 52
_SWITCHES = {
    "veteran": Tip(
        "Veteran", f"{VETERAN_RENOWN} Renown in place of {NEW_RENOWN}, and only the ceilings bind."
    ),
    "herd_hunt": Tip(
        "For the herds",
        f"In the Wild and Herd Hunts, up to {MOST_HERD_COMPANIONS} Companions and a pack animal"
        " cost no Renown. Any other scenario charges for them.",
    ),
}


class PackBuilder(Dialog):
    """The dialog that edits a Pack, and gives `on_save` its new id.

    `origin` is the id of the player's own Pack that it edits.
    """

    def __init__(
        self,
        app: ScreenHost,
        draft: PackDraft,
        on_save: Callable[[str], None],
        origin: str | None = None,
        recovered: bool = False,
    ) -> None:
        super().__init__(app)
        self.editor = DraftEditor(draft, app.notify)
        self._on_save, self._origin, self._recovered = on_save, origin, recovered
        self._saved_draft = None if recovered else draft
        self._page, self._roster = _TRAINING, ScrollList()
        self._shop = ShopPage(self.editor.propose)
        self._over_roster = self._typing = False
        self._name = TextField("Pack’s name", "", LONGEST_NAME)
        self._description = TextField("Description", "", LONGEST_NAME)
        self._member_name = TextField("Model’s name", "", LONGEST_NAME)
        self._fill_fields()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self._over_roster:
            self._roster.top -= event.y
        elif event.type == pygame.MOUSEWHEEL:
            self._shop.scrolled -= _WHEEL * event.y
        elif event.type == pygame.KEYDOWN and event.mod & CONTROL:
            shortcuts = {pygame.K_z: self.editor.undo, pygame.K_s: self._save}
            if callback := shortcuts.get(event.key):
                callback()

    def close(self) -> None:
        """Keeps any unsaved changes, silently: only the window's closing gets here with some."""
        if self._typing:
            self._read_fields()
        if self.editor.draft != self._saved_draft:
            with suppress(BadInputError):
                pack_files.keep_unsaved(self.editor.draft)
        elif self._recovered:
            pack_files.delete_unsaved()

    def draw(self, ui: UiContext) -> None:
        if not self._typing:
            self._fill_fields()
        subtitle = "Unsaved changes" if self.editor.draft != self._saved_draft else ""
        inside = self.draw_panel(ui, SIZE, "Pack builder", subtitle)
        self._draw_bar(ui, Rect(inside.x, inside.y - 6, inside.width, _BAR))
        height = inside.h - _BAR - BUTTON_HEIGHT - 12
        body = Rect(inside.x, inside.y + _BAR + 4, inside.width, height)
        roster = body.move_to(width=_ROSTER)
        self._draw_roster(ui, roster)
        middle = body.width - _ROSTER - _SUMMARY - 2 * _GAP
        self._draw_page(ui, Rect(roster.right + _GAP, body.y, middle, body.height))
        self._draw_summary(ui, body.move_to(width=_SUMMARY).move_to(right=body.right))
        self._draw_footer(ui, footer(inside))
        self._typing = bool(ui.input_handler)
        if ui.input_handler:
            ui.input_handler = partial(self._handle_typing, ui.input_handler)

    def _draw_bar(self, ui: UiContext, bar: Rect) -> None:
        self._name.draw(ui, bar.move_to(width=_ROSTER))
        line = Rect(bar.x + _ROSTER + _GAP, bar.y, 560, bar.height)
        self._description.draw(ui, line, placeholder="A line on how it plays")
        left, draft = line.right, self.editor.draft
        for field, tooltip in _SWITCHES.items():
            row = Rect(left + 28, bar.y, ui.width_of(tooltip.title, bold=True) + 96, bar.height)
            on = getattr(draft, field)
            change = self.editor.propose(replace(draft, **{field: not on}))
            ui.write(tooltip.title, row.midleft, bold=True, anchor="midleft")
            controls.switch(
                ui, row, tooltip.title, on, partial(self._set_switch, field), change.tip(tooltip)
            )
            left = row.right

    def _draw_roster(self, ui: UiContext, room: Rect) -> None:
        members = len(self.editor.draft.members)

        def draw_row(row: Rect, member: int) -> None:
            if member < members:
                self._draw_member(ui, row, member)
            else:
                ui.button(row, "Enlist…", partial(self._switch_page, shop.COMPANIONS), size=14)

        self._over_roster = ui.hovers(room)
        self._roster.draw(ui, room, members + 1, 54, draw_row)

    def _draw_member(self, ui: UiContext, row: Rect, member: int) -> None:
        editor, model = self.editor, [*self.editor.table.models.values()][member]
        draw_row_background(ui, row, member == editor.member)
        ui.region(row, f"Member {member + 1}", partial(self._choose, member))
        kind = model.role.label if model.name == model.profile.name else model.profile.name
        if member or model.role is not Role.CAZADOR:
            place = Rect(row.right - 34, row.centery - 14, 28, 28)
            tooltip = Tip("Dismiss", f"{model.name} leaves, and its Renown is returned.")
            change = editor.propose(remove_member(editor.draft, member))
            draw_edit_button(ui, place, "×", f"Dismiss {member + 1}", change, tooltip)
            row = row.move_to(width=row.width - 30)
        draw_member(ui, row, editor.table, model, kind)

    def _draw_page(self, ui: UiContext, room: Rect) -> None:
        pages = shop.pages(self.editor)
        trains = self.editor.draft.role(self.editor.draft_member) is Role.CAZADOR
        names = [_TRAINING] * trains + list(pages)
        page = self._page if self._page in names else names[0]
        widths = [ui.width_of(name, 14, bold=True) for name in names]
        padding, left = (room.width + 4 - sum(widths)) / len(names), float(room.x)
        for name, width in zip(names, widths, strict=True):
            style = ButtonStyle.CHOSEN if name == page else ButtonStyle.PLAIN
            tab = Rect(left, room.y, width + padding - 4, _TAB)
            ui.button(tab, name, partial(self._switch_page, name), style=style, size=14)
            left += width + padding
        room = Rect(room.x, room.y + _TAB + 4, room.width, room.height - _TAB - 4)
        if page == _TRAINING:
            draw_training(ui, room, self.editor)
        else:
            self._shop.draw(ui, room, list(pages[page](self.editor)))

    def _draw_summary(self, ui: UiContext, room: Rect) -> None:
        editor, model = self.editor, [*self.editor.table.models.values()][self.editor.member]
        ledger_box = room.move_to(height=stat_panels.LEDGER_HEIGHT)
        stat_panels.draw_ledger(ui, ledger_box, ledger(editor.draft, editor.member))
        stats_box = room.move_to(height=stat_panels.STATS_HEIGHT).move_to(bottom=room.bottom - 8)
        stat_panels.draw_stats(ui, stats_box, editor.table, model)
        middle = (ledger_box.bottom + stats_box.top) // 2
        ui.picture(portrait(editor.table, model, ui.px(80)), (room.x + 36, middle))
        self._member_name.draw(ui, Rect(room.x + 80, middle - 20, room.width - 80, 40))

    def _draw_footer(self, ui: UiContext, foot: Rect) -> None:
        ui.button(foot.move_to(width=124), "Back", self._back, key=pygame.K_ESCAPE, size=16)
        hint = f"{CONTROL_NAME}+Z takes back the last change."
        tooltip = Tip("Undo", hint if self.editor.undo else "Nothing has changed.")
        ui.button(Rect(foot.x + 130, foot.y, 84, foot.h), "Undo", self.editor.undo, tip=tooltip)
        save = footer(foot, _SUMMARY)
        ui.button(save, "Save the Pack", self._save, style=ButtonStyle.PRIMARY, size=18)
        at = (foot.x + _ROSTER + _GAP, foot.centery)
        left = ui.write("Can play", at, 14, bold=True, anchor="midleft").right
        first, row = left + _GAP, Rect(left + _GAP, foot.y, 0, foot.height // 2)
        widths = [ui.width_of(each.scenario, 14) + 22 for each in self.editor.suitabilities]
        if first + sum(widths) + _GAP * len(widths) <= save.left:
            row.centery = foot.centery
        for suitability, width in zip(self.editor.suitabilities, widths, strict=True):
            if row.x + width + _GAP > save.left and row.x > first:
                row.topleft = first, row.bottom
            if row.bottom <= foot.bottom:
                row.width = min(width, save.left - _GAP - row.x)
                draw_suitability(ui, row, suitability)
                row.x += width + _GAP

    def _set_switch(self, field: str, on: bool) -> None:
        self.editor.propose(replace(self.editor.draft, **{field: on})).callback()

    def _switch_page(self, page: str) -> None:
        self._page, self._shop.scrolled = page, 0

    def _choose(self, member: int) -> None:
        self.editor.member = member
        if self._page == shop.COMPANIONS:
            self._switch_page(_TRAINING)

    def _handle_typing(self, edit: Callable[[pygame.Event], bool], event: pygame.Event) -> bool:
        """Passes an event to a field, and applies its text once the field is left.

        The controls were drawn for the Draft as it was, so a click on one needs them afresh.
        """
        taken = edit(event)
        if taken and not (event.type == pygame.KEYDOWN and event.key in BLUR_KEYS):
            return True
        self._read_fields()
        self._typing = False
        if not taken:
            self.app.ui = self.app.ui.offscreen()
            self.app.ui.pointer = self.app.pointer
            self.draw(self.app.ui)
        return taken

    def _fill_fields(self) -> None:
        self._name.text = self.editor.draft.name
        self._description.text = self.editor.draft.description
        self._member_name.text = self.editor.draft_member.name

    def _read_fields(self) -> None:
        name, description, member = (
            " ".join(field.text.split())
            for field in (self._name, self._description, self._member_name)
        )
        named = replace(self.editor.draft, name=name, description=description)
        self.editor.propose(update_member(named, self.editor.member, name=member)).callback()
        self._fill_fields()

    def _back(self) -> None:
        if self.editor.draft == self._saved_draft:
            self.app.pop()
            return
        words = f"“{self.editor.draft.name}” has changes that are not saved."
        answers = {"Discard them": self._leave, "Save them": self._save}
        self.app.push(ConfirmDialog(self.app, "Leave the builder?", words, answers, "Stay"))

    def _save(self) -> None:
        name = self.editor.draft.name
        if pack_files.own_pack_named(name) in (None, self._origin):
            self._write()
        else:
            words = f"You already have a Pack called “{name}”."
            answers = {"Replace it": self._write}
            self.app.push(ConfirmDialog(self.app, "Replace it?", words, answers))

    def _write(self) -> None:
        id = content_library.save_pack(self.editor.draft).stem
        if self._origin != id and self._origin in content_library.own_packs():
            content_library.delete_pack(self._origin)  # it has been renamed
        self._leave()
        self._on_save(id)

    def _leave(self) -> None:
        self._saved_draft = self.editor.draft
        self.app.pop()
