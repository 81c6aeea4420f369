"""The screen on which one Pack is built."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.building import amended, dismissed
from game.content.drafts import Draft
from game.content.forms import LONGEST_NAME
from game.content.renown import NEW_RENOWN, VETERAN_RENOWN, ledger
from game.host import library
from game.model.allowances import MOST_HERD_COMPANIONS
from game.model.errors import BadInputError
from game.model.terms import Role
from game.render import theme
from game.render.display_list import DisplayList
from game.render.stage import portrait
from game.ui import controls
from game.ui.app import App
from game.ui.field import Field
from game.ui.keyboard import CONTROL, CONTROL_NAME
from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.menus.questions import Confirmation
from game.ui.packs import collection, reckoning, wares
from game.ui.packs.parade import draw_suitability
from game.ui.packs.roster import Column, draw_ground, draw_member
from game.ui.packs.shelves import Shelves, draw_change
from game.ui.packs.training import draw_training
from game.ui.packs.workbench import Workbench
from game.ui.sheet import Look, Sheet, Tip

SIZE = 1264, 708

_ROSTER, _RECKONING, _GAP, _BAR, _TAB = 214, 284, 16, 38, 34
_TRAINING, _WHEEL = "Training", 52
_LEAVING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_TAB)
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


class Builder(Dialog):
    """`origin` is the id of the player's own Pack that it edits. `on_save` is given the new id."""

    def __init__(
        self,
        app: App,
        draft: Draft,
        on_save: Callable[[str], None],
        origin: str | None = None,
        recovered: bool = False,
    ) -> None:
        super().__init__(app)
        self.bench = Workbench(draft, app.notify)
        self._on_save, self._origin, self._recovered = on_save, origin, recovered
        self._untouched = None if recovered else draft
        self._page, self._shelves, self._roster = _TRAINING, Shelves(self.bench), Column(54)
        self._over_roster = self._typing = False
        self._name = Field("Pack’s name", "", LONGEST_NAME)
        self._description = Field("Description", "", LONGEST_NAME)
        self._member_name = Field("Model’s name", "", LONGEST_NAME)
        self._fill_fields()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and self._over_roster:
            self._roster.scroll(-event.y)
        elif event.type == pygame.MOUSEWHEEL:
            self._shelves.scrolled -= _WHEEL * event.y
        elif event.type == pygame.KEYDOWN and event.mod & CONTROL:
            chords = {pygame.K_z: self.bench.undo, pygame.K_s: self._save}
            if deed := chords.get(event.key):
                deed()

    def update(self, seconds: float) -> None:
        for field in (self._name, self._description, self._member_name):
            field.update(seconds)

    def close(self) -> None:
        """Only the window's closing gets here with changes, and then there is nobody to tell."""
        if self._typing:
            self._read_fields()
        if self.bench.draft != self._untouched:
            with suppress(BadInputError):
                collection.keep_unsaved(self.bench.draft)
        elif self._recovered:
            collection.forget_unsaved()

    def draw(self, sheet: Sheet) -> None:
        if not self._typing:
            self._fill_fields()
        aside = "Unsaved changes" if self.bench.draft != self._untouched else ""
        inside = self.frame(sheet, SIZE, "Pack builder", aside)
        self._draw_bar(sheet, Rect(inside.x, inside.y - 6, inside.width, _BAR))
        body = Rect(inside.x, inside.y + _BAR + 4, inside.width, inside.h - _BAR - BUTTON - 12)
        roster = body.move_to(width=_ROSTER)
        self._draw_roster(sheet, roster)
        middle = body.width - _ROSTER - _RECKONING - 2 * _GAP
        self._draw_page(sheet, Rect(roster.right + _GAP, body.y, middle, body.height))
        self._draw_reckoning(sheet, body.move_to(width=_RECKONING).move_to(right=body.right))
        self._draw_foot(sheet, inside.move_to(height=BUTTON).move_to(bottom=inside.bottom))
        self._typing = bool(sheet.typing)
        if sheet.typing:
            sheet.typing = partial(self._type, sheet.typing)

    def _draw_bar(self, sheet: Sheet, bar: Rect) -> None:
        self._name.draw(sheet, bar.move_to(width=_ROSTER))
        line = Rect(bar.x + _ROSTER + _GAP, bar.y, 560, bar.height)
        self._description.draw(sheet, line)
        if not self._description.text and not sheet.typing:
            hint, at = "A line on how it plays", (line.x + 12, line.centery)
            sheet.write(hint, at, 15, theme.INK_DISABLED, anchor="midleft")
        left, draft = line.right, self.bench.draft
        for field, told in _SWITCHES.items():
            row = Rect(left + 28, bar.y, sheet.width_of(told.title, bold=True) + 96, bar.height)
            on = getattr(draft, field)
            trial = self.bench.trial(replace(draft, **{field: not on}))
            sheet.write(told.title, row.midleft, bold=True, anchor="midleft")
            controls.switch(sheet, row, told.title, on, lambda _: None)
            sheet.spot(row, told.title, trial.deed, tip=trial.tip(told))
            left = row.right

    def _draw_roster(self, sheet: Sheet, room: Rect) -> None:
        members = len(self.bench.draft.members)

        def draw_row(row: Rect, member: int) -> None:
            if member < members:
                self._draw_member(sheet, row, member)
            else:
                sheet.button(row, "Enlist…", partial(self._turn_to, wares.COMPANIONS), size=14)

        self._over_roster = sheet.hovers(room)
        self._roster.draw(sheet, room, members + 1, draw_row)

    def _draw_member(self, sheet: Sheet, row: Rect, member: int) -> None:
        bench, model = self.bench, [*self.bench.table.models.values()][member]
        draw_ground(sheet, row, member == bench.member)
        sheet.spot(row, f"Member {member + 1}", partial(self._choose, member))
        kind = model.role.label if model.name == model.profile.name else model.profile.name
        if member or model.role is not Role.CAZADOR:
            place = Rect(row.right - 34, row.centery - 14, 28, 28)
            told = Tip("Dismiss", f"{model.name} leaves, and its Renown is returned.")
            trial = bench.trial(dismissed(bench.draft, member))
            draw_change(sheet, place, "×", f"Dismiss {member + 1}", trial, told)
            row = row.move_to(width=row.width - 30)
        draw_member(sheet, row, bench.table, model, kind)

    def _draw_page(self, sheet: Sheet, room: Rect) -> None:
        pages = wares.pages(self.bench)
        trains = self.bench.draft.role(self.bench.hire) is Role.CAZADOR
        names = [_TRAINING] * trains + list(pages)
        page = self._page if self._page in names else names[0]
        widths = [sheet.width_of(name, 14, bold=True) for name in names]
        padding, left = (room.width + 4 - sum(widths)) / len(names), float(room.x)
        for name, width in zip(names, widths, strict=True):
            look = Look.CHOSEN if name == page else Look.PLAIN
            tab = Rect(left, room.y, width + padding - 4, _TAB)
            sheet.button(tab, name, partial(self._turn_to, name), look=look, size=14)
            left += width + padding
        room = Rect(room.x, room.y + _TAB + 4, room.width, room.height - _TAB - 4)
        if page == _TRAINING:
            draw_training(sheet, room, self.bench)
        else:
            self._shelves.draw(sheet, room, list(pages[page](self.bench)))

    def _draw_reckoning(self, sheet: Sheet, room: Rect) -> None:
        bench, model = self.bench, [*self.bench.table.models.values()][self.bench.member]
        account = room.move_to(height=reckoning.LEDGER)
        reckoning.draw_ledger(sheet, account, ledger(bench.draft, bench.member))
        figures = room.move_to(height=reckoning.FIGURES).move_to(bottom=room.bottom - 8)
        reckoning.draw_figures(sheet, figures, bench.table, model)
        middle = (account.bottom + figures.top) // 2
        sheet.picture(portrait(bench.table, model, sheet.px(80)), (room.x + 36, middle))
        self._member_name.draw(sheet, Rect(room.x + 80, middle - 20, room.width - 80, 40))

    def _draw_foot(self, sheet: Sheet, foot: Rect) -> None:
        sheet.button(foot.move_to(width=124), "Back", self._back, key=pygame.K_ESCAPE, size=16)
        told = Tip(
            "Undo",
            f"{CONTROL_NAME}+Z takes back the last change."
            if self.bench.undo
            else "Nothing has changed.",
        )
        sheet.button(Rect(foot.x + 130, foot.y, 84, foot.h), "Undo", self.bench.undo, tip=told)
        save = foot.move_to(width=_RECKONING).move_to(right=foot.right)
        sheet.button(save, "Save the Pack", self._save, look=Look.PRIMARY, size=18)
        left = sheet.write(
            "Can play", (foot.x + _ROSTER + _GAP, foot.centery), 14, bold=True, anchor="midleft"
        ).right
        first, row = left + _GAP, Rect(left + _GAP, foot.y, 0, foot.height // 2)
        widths = [sheet.width_of(suits.scenario, 14) + 22 for suits in self.bench.suits]
        if first + sum(widths) + _GAP * len(widths) <= save.left:
            row.centery = foot.centery
        for suits, width in zip(self.bench.suits, widths, strict=True):
            if row.x + width + _GAP > save.left and row.x > first:
                row.topleft = first, row.bottom
            if row.bottom <= foot.bottom:
                row.width = min(width, save.left - _GAP - row.x)
                draw_suitability(sheet, row, suits)
                row.x += width + _GAP

    def _turn_to(self, page: str) -> None:
        self._page, self._shelves.scrolled = page, 0

    def _choose(self, member: int) -> None:
        self.bench.member = member
        if self._page == wares.COMPANIONS:
            self._turn_to(_TRAINING)

    def _type(self, edit: Callable[[pygame.Event], bool], event: pygame.Event) -> bool:
        """What was typed counts once its field is left.

        The controls were drawn for the Draft as it was, so a click on one needs them afresh.
        """
        taken = edit(event)
        if taken and not (event.type == pygame.KEYDOWN and event.key in _LEAVING_KEYS):
            return True
        self._read_fields()
        self._typing = False
        if not taken:
            self.app.sheet = Sheet(
                DisplayList(self.app.surface.size), self.app.scale, self.app.pointer
            )
            self.draw(self.app.sheet)
        return taken

    def _fill_fields(self) -> None:
        self._name.text, self._description.text = (
            self.bench.draft.name,
            self.bench.draft.description,
        )
        self._member_name.text = self.bench.hire.name

    def _read_fields(self) -> None:
        name, description, member = (
            " ".join(field.text.split())
            for field in (self._name, self._description, self._member_name)
        )
        named = replace(self.bench.draft, name=name, description=description)
        self.bench.trial(amended(named, self.bench.member, name=member)).deed()
        self._fill_fields()

    def _back(self) -> None:
        if self.bench.draft == self._untouched:
            self.app.pop()
            return
        words = f"“{self.bench.draft.name}” has changes that are not saved."
        answers = {"Discard them": self._leave, "Save them": self._save}
        self.app.push(Confirmation(self.app, "Leave the builder?", words, answers, "Stay"))

    def _save(self) -> None:
        name = self.bench.draft.name
        if collection.namesake(name) in (None, self._origin):
            self._write()
        else:
            words = f"You already have a Pack called “{name}”."
            self.app.push(Confirmation(self.app, "Replace it?", words, {"Replace it": self._write}))

    def _write(self) -> None:
        id = library.save_pack(self.bench.draft).stem
        if self._origin != id and self._origin in library.own_packs():
            library.delete_pack(self._origin)  # it has been renamed
        self._leave()
        self._on_save(id)

    def _leave(self) -> None:
        self._untouched = self.bench.draft
        self.app.pop()
