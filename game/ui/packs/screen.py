"""Every Pack that the player can bring, and what can be done with each."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.building import new_draft
from game.content.catalogue import shipped
from game.content.drafts import Draft
from game.content.renown import ledger
from game.host import library
from game.model.errors import BadInputError
from game.model.models import Model
from game.records.phrases import count
from game.render import theme
from game.render.stage import portrait
from game.ui.app import App
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.files import FileDialog
from game.ui.menus.lists import hand_over
from game.ui.menus.questions import Confirmation
from game.ui.menus.scrolling import Passage, Reader
from game.ui.packs import collection
from game.ui.packs.builder import SIZE, Builder
from game.ui.packs.parade import draw_suitability, parade, suitabilities
from game.ui.packs.roster import Column, draw_ground, draw_member
from game.ui.sheet import Look, Sheet, Tip, columns

_LIST, _PORTRAIT, _MOST_PORTRAITS, _MEMBER, _SUITS = 600, 40, 6, 46, 152
_SUFFIXES = (".toml",)
_NOT_OWN = "Only a Pack saved by the builder can be changed here. Make a copy of this one."


class PacksScreen(Dialog):
    """With `on_pick`, it can close and hand over a Pack's id, or show why that is refused."""

    keeps = pygame.K_UP, pygame.K_DOWN

    def __init__(self, app: App, on_pick: Callable[[str], None] | None = None) -> None:
        super().__init__(app)
        self._on_pick = on_pick
        self._list, self._members = Column(75), Column(_MEMBER)
        self._over_members = False
        self._unsaved: Draft | None = None
        self._damage: list[BadInputError] = []
        try:
            self._unsaved = collection.unsaved()
        except BadInputError as problem:
            self._damage.append(problem)
        self._refresh()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._import(Path(event.file))
        elif event.type == pygame.MOUSEWHEEL:
            (self._members if self._over_members else self._list).scroll(-event.y)
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_UP, pygame.K_DOWN):
            place = self._ids.index(self.chosen) + (1 if event.key == pygame.K_DOWN else -1)
            self._choose(self._ids[place % len(self._ids)])

    def update(self, seconds: float) -> None:
        if self._unsaved:
            self.app.push(Builder(self.app, self._unsaved, self._saved, recovered=True))
            self.app.notify("This Pack was not saved when the window closed. Here it is again.")
            self._unsaved = None

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, SIZE, "Packs", "Drop a friend’s Pack file on the window")
        body = inside.move_to(height=inside.height - BUTTON - 10)
        listing = body.move_to(width=_LIST)
        self._list.draw(sheet, listing, len(self._ids), partial(self._draw_row, sheet))
        self._draw_chosen(sheet, Rect(listing.right + 24, body.y, body.w - _LIST - 24, body.h - 9))
        self.back_button(sheet, inside)
        self._draw_foot(sheet, inside.move_to(height=BUTTON).move_to(bottom=inside.bottom))

    def _draw_row(self, sheet: Sheet, row: Rect, number: int) -> None:
        id = self._ids[number]
        draft, table = self._drafts[id], self._tables[id]
        draw_ground(sheet, row, id == self.chosen)
        sheet.spot(row, draft.name, partial(self._choose, id))
        models = [*table.models.values()][:_MOST_PORTRAITS]
        left = row.right - 6 - _PORTRAIT * len(models)
        for place, model in enumerate(models):
            at = left + _PORTRAIT * (place + 0.5), row.centery
            sheet.picture(portrait(table, model, sheet.px(_PORTRAIT + 4)), at)
        room = left - row.x - 20
        name = sheet.write(draft.name, (row.x + 14, row.y + 8), 17, bold=True, width=room - 50)
        if id not in shipped().packs:
            sheet.write("Yours", (name.right + 10, name.y + 4), 13, theme.GOLD, bold=True)
        line = draft.description or ", ".join(hire.name for hire in draft.members)
        sheet.paragraph(line, Rect(row.x + 14, row.y + 30, room, 38), 13, theme.INK_DIM)

    def _draw_chosen(self, sheet: Sheet, room: Rect) -> None:
        draft, table = self._drafts[self.chosen], self._tables[self.chosen]
        account = ledger(draft)
        spent = f"{'Veteran, ' * draft.veteran}{account.spent} of {account.renown} Renown"
        used = sheet.write(spent, (room.right, room.y + 8), 14, theme.INK_DIM, anchor="topright")
        sheet.write(draft.name, room.topleft, 24, title=True, width=used.left - room.x - 12)
        sheet.paragraph(draft.description, Rect(room.x, room.y + 30, room.w, 38), 14, theme.INK_DIM)
        models = [*table.models.values()]

        def draw_model(row: Rect, number: int) -> None:
            model = models[number]
            sheet.panel(row)
            draw_member(sheet, row, table, model, _outfit(model))
            sheet.spot(row, tip=Tip(model.name, _outfit(model)))

        members = Rect(room.x, room.y + 68, room.width, room.height - 68 - _SUITS - 40)
        self._over_members = sheet.hovers(members)
        self._members.draw(sheet, members, len(models), draw_model)
        self._draw_suits(sheet, Rect(room.x, members.bottom, room.width, _SUITS))
        self._draw_deeds(sheet, Rect(room.x, room.bottom - 38, room.width, 38))

    def _draw_suits(self, sheet: Sheet, room: Rect) -> None:
        """Scenarios that refuse it for one reason share a line, with the reason under it."""
        heading(sheet, "Can play", room.topleft)
        top = room.y + 24
        for why_not in dict.fromkeys(suits.why_not for suits in self._suits):
            left = room.x
            for suits in (each for each in self._suits if each.why_not == why_not):
                if left + sheet.width_of(suits.scenario, 14) + 20 > room.right and left > room.x:
                    left, top = room.x, top + 20
                if top + 20 > room.bottom:
                    return
                place = Rect(left, top, room.right - left, 20)
                left = draw_suitability(sheet, place, suits).right + 18
            top += 20
            if why_not and top + 16 <= room.bottom:
                box = Rect(room.x + 19, top, room.width - 19, room.bottom - top)
                top = sheet.paragraph(why_not, box, 13, theme.INK_DIM).bottom
            top += 3

    def _draw_deeds(self, sheet: Sheet, row: Rect) -> None:
        edit, copy, export, delete = columns(row, 4)
        own = self.chosen in self._own
        for place, label, deed in (
            (edit, "Edit", self._edit),
            (delete, "Delete", self._ask_delete),
        ):
            told = None if own else Tip(label, _NOT_OWN)
            sheet.button(place, label, deed if own else None, tip=told)
        sheet.button(copy, "Copy", self._copy, tip=Tip("Copy", "Build a new Pack from this one."))
        told = Tip("Export", "Save it as a small text file, to send to a friend.")
        sheet.button(export, "Export…", self._offer_export, tip=told)

    def _draw_foot(self, sheet: Sheet, foot: Rect) -> None:
        look = Look.PLAIN if self._on_pick else Look.PRIMARY
        new, browse = columns(Rect(foot.x + 160, foot.y, _LIST - 160, foot.h), 2, 10)
        sheet.button(new, "New Pack", self._new, key=pygame.K_n, look=look, size=16)
        sheet.button(browse, "Import…", self._offer_import, key=pygame.K_i, size=16)
        if self._problems:
            place = Rect(browse.right + 24, foot.y, 226, foot.height)
            label = f"{count(len(self._problems), 'problem')} in your files"
            sheet.button(place, label, self._open_problems, called="Problems")
            sheet.divider(place.left + 8, place.right - 8, place.bottom - 1, theme.DANGER)
        if self._on_pick:
            place = foot.move_to(width=280).move_to(right=foot.right)
            bring = partial(self._pick, self._on_pick)
            sheet.button(
                place, "Bring this Pack", bring, key=pygame.K_RETURN, look=Look.PRIMARY, size=18
            )

    def _refresh(self, chosen: str | None = None) -> None:
        """The player's own come first."""
        known = library.library()
        self._drafts, self._own = library.offered_packs(), library.own_packs()
        self._problems = [*known.problems, *self._damage]
        self._ids = sorted(self._drafts, key=lambda id: id in shipped().packs)
        self._tables = {id: parade(draft) for id, draft in self._drafts.items()}
        self._choose(chosen if chosen and chosen in self._ids else self._ids[0])

    def _choose(self, id: str) -> None:
        self.chosen, self._suits = id, suitabilities(self._drafts[id])
        self._list.reveal(self._ids.index(id))

    def _pick(self, on_pick: Callable[[str], None]) -> None:
        if complaint := hand_over(self, partial(on_pick, self.chosen)):
            self.app.notify(complaint)

    def _new(self) -> None:
        draft = new_draft(library.library(), collection.unused_name("New Pack"))
        self.app.push(Builder(self.app, draft, self._saved))

    def _edit(self) -> None:
        self.app.push(Builder(self.app, self._drafts[self.chosen], self._saved, self.chosen))

    def _copy(self) -> None:
        draft = self._drafts[self.chosen]
        copy = replace(draft, name=collection.unused_name(draft.name))
        self.app.push(Builder(self.app, copy, self._saved))

    def _saved(self, id: str) -> None:
        self._refresh(id)
        self.app.notify(f"“{self._drafts[self.chosen].name}” is among your Packs.")

    def _ask_delete(self) -> None:
        words = f"“{self._drafts[self.chosen].name}” and its file will be gone for good."
        self.app.push(
            Confirmation(self.app, "Delete this Pack?", words, {"Delete it": self._delete})
        )

    def _delete(self) -> None:
        try:
            library.delete_pack(self.chosen)
        finally:
            self._refresh()

    def _offer_import(self) -> None:
        self.app.push(FileDialog(self.app, "Import a Pack", _SUFFIXES, self._import))

    def _import(self, path: Path) -> None:
        self._saved(collection.import_pack(path))

    def _offer_export(self) -> None:
        def export(path: Path) -> None:
            collection.export_pack(self._drafts[self.chosen], path)
            self._refresh(self.chosen)
            self.app.notify(f"Saved as {path}")

        name = f"{self.chosen}.toml"
        self.app.push(FileDialog(self.app, "Export the Pack", _SUFFIXES, export, name))

    def _open_problems(self) -> None:
        passages = [Passage(words) for each in self._problems for words in (str(each), "")]
        aside = "Everything else can be played"
        self.app.push(Reader(self.app, "Problems in your files", aside, passages))


def _outfit(model: Model) -> str:
    profile = model.profile
    names = [
        *(each.name for each in profile.readied + profile.stowed),
        *(each.name for each in profile.gear),
        *(each.name for each in profile.rituals),
        *(each.name for each in profile.artifacts),
        *(each.label for each in profile.talents),
    ]
    return f"{profile.name}: {', '.join(names)}" if names else profile.name
