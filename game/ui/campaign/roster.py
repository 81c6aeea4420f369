"""The roster: each hunter's face, history and scars, and the spending of Renown (L6-L11)."""

from functools import partial

import pygame
from pygame import Rect

from game.campaign import commands, hunters
from game.campaign.commands import CampaignCommand
from game.campaign.spending import LONGEST_HUNTER_NAME
from game.campaign.state import Hunter, HunterId, HunterStatus, Phase
from game.campaign.wording import scar_effects
from game.content.packs.legality import CEILINGS
from game.model.errors import BadInputError
from game.model.terms import Role, Skill, Tier
from game.records.text_format import count
from game.render import theme
from game.render.last_value_cache import LastValueCache
from game.ui.campaign.client import CampaignClient
from game.ui.campaign.labels import condition_of, kind_of
from game.ui.campaign.roster_pages import KIT, Section, shop_pages
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, footer
from game.ui.dialogs.confirm_and_name import ConfirmDialog, NameDialog
from game.ui.packs import stat_panels
from game.ui.packs.builder import SIZE
from game.ui.packs.member_list import ScrollList, draw_row_background
from game.ui.packs.shop_page import ShopPage
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.text_field import TextField

_LIST, _CARD, _GAP, _WHEEL = 214, 284, 16, 52
_HISTORY, _ADVANCES = "History", "Advances"
_WOUNDS = {
    Tier.SERIOUS: "Seriously wounded: rests this week, or goes out weakened.",
    Tier.CRITICAL: "Critically wounded: must rest this week.",
}


class RosterDialog(Dialog):
    """The Pack, past and present. Outside the village phase it can only be read."""

    def __init__(
        self, app: ScreenHost, client: CampaignClient, hunter: HunterId | None = None
    ) -> None:
        super().__init__(app)
        self._client, campaign = client, client.campaign
        self._chosen = self._members[0].id if hunter is None else hunter
        self._page = _ADVANCES if campaign.renown else _HISTORY
        if campaign.has_trophy_to_give:
            self._page = KIT
        self._list, self._history = ScrollList(), ScrollList()
        self._shop = ShopPage[CampaignCommand](client.propose)
        self._sections = LastValueCache[list[Section]]()
        self._over_list = False

    @property
    def _members(self) -> list[Hunter]:
        everyone = self._client.campaign.hunters
        return sorted(
            everyone,
            key=lambda h: (h.status is not HunterStatus.ACTIVE, h.role is not Role.CAZADOR),
        )

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.MOUSEWHEEL and self._over_list:
            self._list.top -= event.y
        elif event.type == pygame.MOUSEWHEEL:
            self._shop.scrolled -= _WHEEL * event.y
            self._history.top -= event.y

    def draw(self, ui: UiContext) -> None:
        campaign, members = self._client.campaign, self._members
        self._chosen = min(self._chosen, len(members) - 1)  # Its enlisting may be undone.
        hunter = campaign.hunters[self._chosen]
        inside = self.draw_panel(ui, SIZE, "The Pack", campaign.pack_name)
        body = inside.move_to(height=inside.height - BUTTON_HEIGHT - 10)
        listing = body.move_to(width=_LIST)
        self._over_list = ui.hovers(listing)
        self._list.draw(
            ui, listing, len(members), 60, lambda row, n: self._draw_row(ui, row, members[n])
        )
        self._draw_card(ui, Rect(listing.right + _GAP, body.y, _CARD, body.height), hunter)
        left = listing.right + _CARD + 2 * _GAP
        self._draw_page(ui, Rect(left, body.y, body.right - left, body.height), hunter)
        self.back_button(ui, inside)
        tooltip = Tip("Undo", "Takes back the last thing that you bought or changed this week.")
        place = footer(inside).move_to(width=150).move(162, 0)
        ui.button(place, "Undo", self._client.undo, key=pygame.K_z, tip=tooltip, size=16)
        if campaign.phase in (Phase.EVENT, Phase.PROMOTION):
            wait = "Make the choice in the village first. Then you can spend Renown here."
            ui.write(wait, place.move(20, 0).midright, 15, theme.ALERT, anchor="midleft")
        renown = f"{campaign.renown} Renown"
        used = ui.write(
            renown, footer(inside).midright, 24, theme.GOLD, bold=True, anchor="midright"
        )
        ui.region(
            used, tip=Tip("Renown", "Hunts earn it. It buys advances, kit and recruits.", "L10")
        )

    def _can_change(self, hunter: Hunter) -> bool:
        return self._client.campaign.phase is Phase.VILLAGE and hunter.status is HunterStatus.ACTIVE

    def _draw_row(self, ui: UiContext, row: Rect, hunter: Hunter) -> None:
        draw_row_background(ui, row, hunter.id == self._chosen)
        ui.picture(self._client.portrait(hunter, ui.px(46)), (row.x + 29, row.centery))
        left, width = row.x + 60, row.width - 66
        ui.write(hunter.name, (left, row.centery), 15, bold=True, anchor="bottomleft", width=width)
        condition, ink = condition_of(self._client.campaign, hunter)
        ui.write(condition, (left, row.centery + 2), 13, ink, width=width)
        ui.region(row, hunter.name, partial(setattr, self, "_chosen", hunter.id))

    def _draw_card(self, ui: UiContext, room: Rect, hunter: Hunter) -> None:
        client = self._client
        ui.picture(client.portrait(hunter, ui.px(150)), (room.centerx, room.y + 76))
        ui.write(
            hunter.name,
            (room.centerx, room.y + 156),
            24,
            theme.GOLD,
            title=True,
            anchor="midtop",
            width=room.width,
        )
        kind = kind_of(client.campaign, hunter)
        record = f"{kind} · {count(hunter.hunts, 'hunt')} · {count(hunter.kills, 'kill')}"
        ui.write(
            record,
            (room.centerx, room.y + 190),
            13,
            theme.INK_DIM,
            anchor="midtop",
            width=room.width,
        )
        ui.paragraph(hunter.character, Rect(room.x, room.y + 214, room.width, 62), 15, centred=True)
        figures = room.move_to(height=stat_panels.STATS_HEIGHT).move_to(bottom=room.bottom - 42)
        stat_panels.draw_stats(ui, figures, *client.preview(hunter))
        if self._can_change(hunter):
            rename, dismiss = columns(Rect(room.x, room.bottom - 36, room.width, 34), 2)
            ui.button(rename, "Rename", partial(self._ask_name, hunter), size=14)
            why_not = client.quote(commands.Dismiss(hunter.id)).refusal
            ask = None if why_not else partial(self._ask_dismiss, hunter)
            ui.button(
                dismiss,
                "Send away",
                ask,
                tip=Tip("Send away", why_not) if why_not else None,
                size=14,
            )

    def _draw_page(self, ui: UiContext, room: Rect, hunter: Hunter) -> None:
        campaign, pages = self._client.campaign, shop_pages(hunter)
        names = [_HISTORY]
        if self._can_change(hunter):
            names += pages if hunter.role is Role.PACK_ANIMAL else [_ADVANCES, *pages]
        page = self._page if self._page in names else _HISTORY
        tabs = room.move_to(height=34, width=room.width * len(names) // 7)
        controls.choice(ui, tabs, "Page", {name: name for name in names}, page, self._turn_to)
        room = Rect(room.x, room.y + 44, room.width - 8, room.height - 44)
        if page == _HISTORY:
            self._draw_history(ui, room, hunter)
        elif page == _ADVANCES:
            self._draw_advances(ui, room, hunter)
        else:
            key = page, hunter, campaign.stash
            self._shop.draw(
                ui, room, self._sections.get(key, lambda: list(pages[page](campaign, hunter)))
            )

    def _turn_to(self, page: str) -> None:
        self._page, self._shop.scrolled = page, 0

    def _draw_history(self, ui: UiContext, room: Rect, hunter: Hunter) -> None:
        """Draws any wound, then the scars, then the history with its latest line first."""
        scars = [self._client.campaign.content.story.scars[id] for id in hunter.scars]
        lines = [
            (f"Scar: {scar.name}", f"{scar_effects(scar)}. {scar.text}", theme.ALERT)
            for scar in scars
        ]
        if hunter.wound in _WOUNDS and hunter.status is HunterStatus.ACTIVE:
            lines.insert(0, ("This week", _WOUNDS[hunter.wound], theme.DANGER))
        lines += [(f"Week {each.week}", each.text, theme.INK_DIM) for each in hunter.history[::-1]]

        def draw_line(row: Rect, number: int) -> None:
            title, words, ink = lines[number]
            ui.panel(row)
            ui.write(
                title, (row.x + 12, row.centery), 14, ink, bold=True, anchor="midleft", width=180
            )
            height = min(ui.height_of(words, row.width - 210, 14), row.height)
            ui.paragraph(
                words, Rect(row.x + 200, row.centery - height // 2, row.width - 210, row.height), 14
            )

        self._history.draw(ui, room, len(lines), 60, draw_line)

    def _draw_advances(self, ui: UiContext, room: Rect, hunter: Hunter) -> None:
        campaign = self._client.campaign
        has_skills = hunter.role is Role.CAZADOR
        for row, what in stat_panels.rating_rows(ui, room, "", has_skills):
            rating = hunters.rating(campaign, hunter, what)
            raised = rating if isinstance(what, Skill) else hunter.stats.get(what, 0)
            tooltip = stat_panels.draw_rating(ui, row, what, rating, raised, inset=132)
            edit = self._client.propose(commands.Advance(hunter.id, what))
            if rating < CEILINGS[what]:
                place = Rect(row.right - 114, row.y + 6, 108, row.height - 12)
                buy, label = None if edit.why_not else edit.callback, f"{what.label}: more"
                ui.button(
                    place,
                    "+1",
                    buy,
                    note=f"{edit.cost} Renown",
                    tip=edit.tip(tooltip),
                    region_label=label,
                )

    def _ask_name(self, hunter: Hunter) -> None:
        def rename(name: str) -> None:
            command = commands.Rename(hunter.id, name)
            if why_not := self._client.quote(command).refusal:
                raise BadInputError("", why_not)
            self._client.submit(command)

        field = TextField("Hunter’s name", hunter.name, LONGEST_HUNTER_NAME)
        self.app.push(NameDialog(self.app, "Rename", field, rename))

    def _ask_dismiss(self, hunter: Hunter) -> None:
        words = f"{hunter.name} leaves the Pack for good. "
        words += "What you bought goes to the stash, and no Renown comes back."
        answers = {"Send away": partial(self._client.submit, commands.Dismiss(hunter.id))}
        self.app.push(ConfirmDialog(self.app, "Send away?", words, answers, "Stay"))
