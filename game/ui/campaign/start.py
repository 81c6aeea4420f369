"""The dialogs that start a campaign, and that list the player's campaigns."""

from functools import partial
from itertools import islice

import pygame
from pygame import Rect

from game.campaign.start import DIFFICULTIES, USUAL_DIFFICULTY, USUAL_PACK, pack_refusal
from game.campaign.state import GUARDIAN_WEEK, HunterStatus
from game.host.campaign.folder import campaign_paths, delete_campaign
from game.host.campaign.listing import CampaignEntry, list_campaigns
from game.host.campaign.session import CampaignSession
from game.host.setup import content_library
from game.model.errors import BadInputError
from game.model.setup import MOST_PLAYERS
from game.model.terms import Role
from game.render import strokes, theme
from game.render.surface_cache import clipped
from game.render.table import portrait
from game.render.village import VillageLook, village_picture
from game.ui.campaign.labels import campaign_progress, difficulty_text
from game.ui.dialogs.base import (
    Dialog,
    ScrollingDialog,
    default_button,
    footer,
    heading,
)
from game.ui.dialogs.confirm_and_name import ConfirmDialog
from game.ui.menus.setup.stances import draw_radio
from game.ui.packs.screen import PacksScreen
from game.ui.packs.suitability import preview_table
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import Tip, UiContext, columns

_INTRODUCTION = (
    f"{GUARDIAN_WEEK} weeks, a hunt in each. A village must be fed and defended until spring, and "
    "one Pack cannot do both. Wounds scar, and the dead stay dead."
)
_PACKS = (
    "Each player brings a Cazador and its first Companions, and the village lends a Mule. "
    "Change lets you pick another Pack, or build your own."
)
_IRON = "No Rewind, referee or second save."
_BANNER, _FACE = 226, 36


class StartCampaignDialog(Dialog):
    """The choices for a new campaign. Each has a default, so that one click begins it."""

    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._difficulty, self._iron, self._players = USUAL_DIFFICULTY, False, 1
        self._has_campaigns = bool(campaign_paths())
        drafts = content_library.offered_packs()
        ready = sorted(drafts, key=lambda id: id != USUAL_PACK)
        self._packs = [drafts[id] for id in ready if not pack_refusal(drafts[id])][:MOST_PLAYERS]
        self._tables = [preview_table(each) for each in self._packs]

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(
            ui, (1120, 696), "The Long Winter", "A campaign of about four evenings"
        )
        self._draw_banner(ui, inside.move_to(height=_BANNER))
        top = inside.y + _BANNER + 12
        left, right = columns(Rect(inside.x, top, inside.width, footer(inside).top - top), 2, 32)
        self._draw_difficulty(ui, left)
        self._draw_players(ui, right)
        self.back_button(ui, inside)
        if self._has_campaigns:
            place = footer(inside).move_to(width=220).move(162, 0)
            ui.button(place, "Your campaigns", self._browse, key=pygame.K_y, size=16)
        default_button(ui, footer(inside, 280), "Begin", self._begin, 18)

    def _draw_banner(self, ui: UiContext, banner: Rect) -> None:
        box = ui.pixels(banner)
        with clipped(ui.surface, box):
            whole = ui.pixels(banner.move_to(height=310).move(0, -36))
            ui.surface.blit(village_picture(VillageLook(winter=0.45, sacks=5), whole.size), whole)
        plate = Rect(banner.x + 14, banner.y + 108, 290, 104)
        strokes.panel(ui.surface, ui.pixels(plate), theme.PLATE, radius=ui.px(8), alpha=215)
        ui.paragraph(_INTRODUCTION, plate.inflate(-24, -20), 15)

    def _draw_difficulty(self, ui: UiContext, room: Rect) -> None:
        heading(ui, "The winter", room.topleft)
        card = Rect(room.x, room.y + 28, room.width, 62)
        for id, level in DIFFICULTIES.items():
            choose = partial(setattr, self, "_difficulty", id)
            draw_radio(ui, card, level.name, id == self._difficulty, choose, middle=22)
            ui.write(level.description, (card.x + 110, card.y + 22), 15, anchor="midleft")
            figures = (
                f"Stores of {level.stores} RU. The village eats {level.ration} in the first week."
            )
            ui.write(figures, (card.x + 110, card.y + 36), 13, theme.INK_DIM)
            card = card.move(0, 68)
        row = card.move_to(height=40)
        used = ui.write("Iron", row.move(4, 0).midleft, 16, bold=True, anchor="midleft")
        ui.write(_IRON, (used.right + 12, row.centery), 14, theme.INK_DIM, anchor="midleft")
        controls.switch(ui, row, "Iron", self._iron, partial(setattr, self, "_iron"))

    def _draw_players(self, ui: UiContext, room: Rect) -> None:
        heading(ui, "Players", room.topleft)
        numbers = {str(n): n for n in range(1, len(self._packs) + 1)}
        row = Rect(room.x, room.y + 28, room.width, 36)
        controls.choice(
            ui, row, "Players", numbers, self._players, partial(setattr, self, "_players")
        )
        for player in range(self._players):
            self._draw_pack(ui, Rect(room.x, row.bottom + 8 + 50 * player, room.width, 45), player)
        if self._players < MOST_PLAYERS:
            box = Rect(room.x, row.bottom + 12 + 50 * self._players, room.width, 0)
            ui.paragraph(_PACKS, box, 14, theme.INK_DIM)

    def _draw_pack(self, ui: UiContext, row: Rect, player: int) -> None:
        pack, table = self._packs[player], self._tables[player]
        ui.panel(row)
        ui.region(row, tip=Tip(pack.name, pack.description) if pack.description else None)
        leader = next(each for each in table.models.values() if each.role is Role.CAZADOR)
        ui.picture(portrait(table, leader, ui.px(_FACE + 4)), (row.x + 26, row.centery))
        change = Rect(row.right - 106, row.y + 6, 100, row.height - 12)
        words = f"{leader.name}, of {pack.name}"
        ui.write(
            words,
            (row.x + 54, row.centery),
            16,
            bold=True,
            anchor="midleft",
            width=change.x - row.x - 62,
        )
        pick = partial(self._pick_pack, player)
        ui.button(change, "Change", pick, size=14, region_label=f"Pack of player {player + 1}")

    def _pick_pack(self, player: int) -> None:
        def bring(id: str) -> None:
            pack = content_library.offered_packs()[id]
            if why_not := pack_refusal(pack):
                raise BadInputError(pack.name, why_not)
            self._packs[player], self._tables[player] = pack, preview_table(pack)

        self.app.push(PacksScreen(self.app, bring))

    def _browse(self) -> None:
        self.app.push(CampaignListDialog(self.app))

    def _begin(self) -> None:
        packs = self._packs[: self._players]
        self.app.navigator.campaign(CampaignSession.new(packs, None, self._difficulty, self._iron))


class CampaignListDialog(ScrollingDialog):
    """Lists the player's campaigns, current and past. It reads one more on each frame."""

    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._unread, self._entries = list_campaigns(), list[CampaignEntry]()

    def update(self, seconds: float) -> None:
        self._entries += islice(self._unread, 1)

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(
            ui, (1000, 640), "Your campaigns", "A finished one opens at its ending"
        )
        self.draw_rows(ui, inside, [partial(self._draw_entry, each) for each in self._entries], 78)

    def _draw_entry(self, entry: CampaignEntry, ui: UiContext, row: Rect) -> None:
        row, session = row.move_to(height=row.height - 6), entry.session
        ui.panel(row, border=theme.DANGER if entry.error else None)
        left, width = row.x + 16, row.width - 350
        name = session.campaign.village if session else entry.path.name
        used = ui.write(name, (left, row.y + 8), 20, theme.GOLD, title=True, width=width // 2)
        at = used.right + 14, used.centery
        if session:
            ui.write(
                campaign_progress(session.campaign),
                at,
                15,
                anchor="midleft",
                width=left + width - at[0],
            )
        if entry.error:
            ui.write(
                "The file cannot be read, and is kept. Point here for why.",
                (left, row.y + 42),
                14,
                theme.DANGER,
            )
            ui.region(row, tip=Tip(name, str(entry.error)))
        elif session:
            campaign = session.campaign
            dead = sum(each.status is HunterStatus.DEAD for each in campaign.hunters)
            facts = (
                campaign.pack_name,
                difficulty_text(campaign),
                f"{dead or 'No'} dead",
                f"Last played {entry.played:%Y-%m-%d}",
            )
            ui.write(" · ".join(facts), (left, row.y + 42), 14, theme.INK_DIM, width=width)
        if session:
            label = "Play on" if entry.is_current else "Look back"
            if entry.error:
                label = "Open the one before"
            place = Rect(0, 0, 200, 42).move_to(midright=(row.right - 14, row.centery))
            ui.button(
                place,
                label,
                partial(self.app.navigator.campaign, session),
                region_label=f"Open {name}",
            )
        place = Rect(0, 0, 92, 42).move_to(midright=(row.right - 222, row.centery))
        ask = partial(self._ask_delete, entry, name)
        ui.button(place, "Delete", ask, size=14, region_label=f"Delete {name}")

    def _ask_delete(self, entry: CampaignEntry, name: str) -> None:
        def delete() -> None:
            delete_campaign(entry.path)
            self._entries.remove(entry)

        progress = f" ({campaign_progress(entry.session.campaign)})" if entry.session else ""
        question = f"{name}{progress} will be gone for good, with its chronicle and its replays."
        self.app.push(
            ConfirmDialog(self.app, "Delete this campaign?", question, {"Delete": delete})
        )
