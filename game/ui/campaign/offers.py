"""The week's offers: a card for each, and the dialog in which one is taken and its party chosen."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Rect

from game.campaign import commands, offers, queries, village
from game.campaign.state import Hunter, HuntKind
from game.model.terms import Role, Tactic, Tier
from game.records.glossary import explain
from game.render import theme
from game.ui.campaign.client import CampaignClient
from game.ui.campaign.labels import condition_of, draw_fact, draw_title, stores_text
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, footer, heading
from game.ui.packs.member_list import ScrollList, draw_row_background
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns

_DOUBLE_CLICK_SECONDS = 0.5
_WIDEST_CARD, _THUMBNAIL, _GAP = 560, 112, 10
_AIMS = {
    HuntKind.WILD: "Hunt deer, for food",
    HuntKind.THREAT: "Kill it, for Renown",
    HuntKind.GUARDIAN: "Kill it",
}


def draw_offers(
    ui: UiContext, room: Rect, client: CampaignClient, take: Callable[[int], object]
) -> None:
    """Draws a card for each offer, labelled "Offer 1" and so on."""
    number = len(client.campaign.offers)
    row = room.move_to(width=min(room.width, number * (_WIDEST_CARD + _GAP))).move_to(
        center=room.center
    )
    for index, card in enumerate(columns(row, number, _GAP)):
        _draw_offer(ui, card, client, index)
        ui.region(card, f"Offer {index + 1}", partial(take, index), key=pygame.K_1 + index)


def _draw_offer(ui: UiContext, card: Rect, client: CampaignClient, index: int) -> None:
    offer = client.campaign.offers[index]
    summary, inside = queries.offer_summary(client.campaign, offer), card.inflate(-20, -20)
    draw_row_background(ui, card, ui.hovers(card))
    frame = inside.move_to(size=(_THUMBNAIL, _THUMBNAIL))
    client.draw_table(ui, frame, offer)
    if offer.adversary:
        ui.picture(client.foe_picture(offer.adversary, ui.px(58)), frame.move(-22, -22).bottomright)
    words = Rect(frame.right + 14, inside.y, inside.right - frame.right - 14, 0)
    ink = theme.GOLD if offer.kind is HuntKind.WILD else theme.DANGER
    top = draw_title(ui, summary.title, words.move(0, -3), 20, ink)
    aim = f"{summary.objective}, for Renown" if summary.objective else _AIMS[offer.kind]
    top = ui.write(aim, (words.x, top + 1), 14, bold=True, width=words.width).bottom + 2
    foes = f"Foes: {summary.foes}"
    top = ui.paragraph(foes, words.move_to(y=top, height=38), 13, theme.INK_DIM).bottom + 2
    if summary.twist:
        twist = f"{summary.twist}: {summary.twist_text}"
        ui.paragraph(twist, words.move_to(y=top, height=38), 13, theme.ARCANE)
    below = Rect(inside.x, frame.bottom + 7, inside.width, 56)
    if summary.if_killed and summary.if_met:
        top = draw_fact(ui, below, "If killed", summary.if_killed.text, theme.GOOD, 13)
        top = draw_fact(ui, below.move_to(y=top), "Objective", summary.if_met.text, theme.GOOD, 13)
    else:
        top = draw_fact(ui, below, "Reward", summary.reward, theme.GOOD, 13)
    go = Rect(0, 0, 78, 30).move_to(bottomright=inside.bottomright)
    below = below.move_to(y=top, width=inside.width - go.width - 6, height=card.bottom - top)
    draw_fact(ui, below, "If skipped", summary.if_left, theme.ALERT, 13)
    ui.panel(go, theme.GOLD)
    ui.write(str(index + 1), go.move(9, 0).midleft, 12, theme.BORDER, bold=True, anchor="midleft")
    ui.write("Hunt", go.move(7, 0).center, 15, theme.INK_DARK, bold=True, anchor="center")


class PartyDialog(Dialog):
    """One offer in full, and the choice of who goes out on it (L2, L6)."""

    def __init__(
        self,
        app: ScreenHost,
        client: CampaignClient,
        index: int,
        set_out: Callable[[commands.SetOut], object],
    ) -> None:
        super().__init__(app)
        self._client, self._index, self._set_out = client, index, set_out
        self._offer = client.campaign.offers[index]
        self._summary = queries.offer_summary(client.campaign, self._offer)
        self._party = set(offers.usual_party(client.campaign, self._offer.kind))
        self._tactic, self._list = Tactic.AMBITIOUS, ScrollList()
        self._opened_at, self._age = app.pointer, 0.0

    def handle(self, event: pygame.Event) -> None:
        super().handle(event)
        if event.type == pygame.MOUSEWHEEL:
            self._list.top -= event.y

    def update(self, seconds: float) -> None:
        self._age += seconds
        self._client.paint_tables()

    def draw(self, ui: UiContext) -> None:
        campaign = self._client.campaign
        inside = self.draw_panel(ui, (1216, 684), self._summary.title, stores_text(campaign))
        body = inside.move_to(height=inside.height - BUTTON_HEIGHT - 12)
        frame = body.move_to(size=(400, 400))
        if field := self._client.draw_table(ui, frame, self._offer):
            ui.write(
                field.label.name,
                frame.move(0, 8).midbottom,
                16,
                title=True,
                anchor="midtop",
                width=frame.width,
            )
        if foe := self._offer.adversary:
            picture = self._client.foe_picture(foe, ui.px(140))
            ui.picture(picture, frame.move(-62, -62).bottomright)
        self._draw_terms(ui, Rect(frame.right + 22, body.y, 380, body.height))
        self._draw_party(ui, body.move_to(width=326).move_to(right=body.right - 8))
        if self._offer.kind is not HuntKind.GUARDIAN:
            self._draw_week_end(ui, Rect(body.x, frame.bottom + 34, 800, 0))
        self.back_button(ui, inside)
        party = tuple(each.id for each in self._members if each.id in self._party)
        command = commands.SetOut(self._index, party, self._tactic)
        why_not, place = self._client.quote(command).refusal, footer(inside, 240)
        go = None if why_not else partial(self.close_with, self._set_out, command)
        tooltip = Tip("Set out", why_not) if why_not else None
        ui.button(
            place,
            "Set out",
            go,
            key=pygame.K_RETURN,
            tip=tooltip,
            style=ButtonStyle.PRIMARY,
            size=18,
        )
        ui.write(why_not or "", place.move(-16, 0).midleft, 15, theme.DANGER, anchor="midright")
        if self._age < _DOUBLE_CLICK_SECONDS and ui.pointer == self._opened_at:
            ui.region(ui.rect)  # A doubled click on the offer's card must not set out.

    @property
    def _members(self) -> list[Hunter]:
        """The Pack in the crew's order: Cazadores first, and the pack animal last."""
        pack = self._client.campaign.pack
        return sorted(pack, key=lambda h: (h.role is not Role.CAZADOR, h.role is Role.PACK_ANIMAL))

    def _draw_week_end(self, ui: UiContext, room: Rect) -> None:
        campaign = self._client.campaign
        used = heading(ui, "At the week’s end", room.topleft)
        eats = f"The village eats {village.ration(campaign)} RU."
        ui.write(eats, used.move(14, 0).midright, 15, anchor="midleft")
        warnings = " ".join(queries.week_end_warnings(campaign, self._offer))
        ui.paragraph(warnings, room.move(0, 26).move_to(height=64), 15, theme.DANGER)

    def _draw_terms(self, ui: UiContext, room: Rect) -> None:
        summary, top = self._summary, room.top

        def draw_term(name: str, words: str, ink: theme.Colour, more: str = "") -> None:
            nonlocal top
            box = room.move_to(y=top, height=0)
            top = draw_fact(ui, box, name, words, ink, 15) + 5
            if more:
                ui.region(box.move_to(height=top - box.y), name, tip=Tip(name, more, "L11"))

        draw_term("Foes", summary.foes, theme.INK)
        if summary.twist:
            draw_term("Twist", f"{summary.twist}. {summary.twist_text}", theme.ARCANE)
        if summary.objective:
            draw_term("Objective", f"{summary.objective}. {summary.objective_text}", theme.INK)
        for name, reward in ("If met", summary.if_met), ("If killed", summary.if_killed):
            if reward:
                draw_term(name, reward.text, theme.GOOD, reward.prizes)
        draw_term("Reward", summary.reward, theme.GOOD)
        draw_term("If skipped", summary.if_left, theme.ALERT)
        if self._offer.kind is HuntKind.GUARDIAN:
            row = Rect(room.x, heading(ui, "Tactic", (room.x, top + 6)).bottom + 6, room.width, 38)
            tactics = {each.label: each for each in Tactic}
            controls.choice(
                ui, row, "Tactic", tactics, self._tactic, partial(setattr, self, "_tactic")
            )
            if entry := explain(self._tactic):
                ui.paragraph(entry.text, row.move(0, 46).move_to(height=0), 14, theme.INK_DIM)

    def _draw_party(self, ui: UiContext, room: Rect) -> None:
        members, limit = self._members, offers.party_limit(self._client.campaign, self._offer.kind)
        going = sum(h.id in self._party and h.role is not Role.PACK_ANIMAL for h in members)
        heading(ui, "Who goes out", room.topleft)
        ink = theme.DANGER if going > limit else theme.INK_DIM
        animal = any(h.id in self._party and h.role is Role.PACK_ANIMAL for h in members)
        places = f"{going} of {limit}{', and the Mule' if animal else ''}"
        ui.write(places, room.move(0, 3).topright, 14, ink, bold=True, anchor="topright")
        box = Rect(room.x, room.y + 28, room.width, room.height - 28)
        self._list.draw(
            ui, box, len(members), 68, lambda row, n: self._draw_member(ui, row, members[n])
        )

    def _draw_member(self, ui: UiContext, row: Rect, hunter: Hunter) -> None:
        client, goes = self._client, hunter.id in self._party
        why_not, (_, model) = (
            offers.stay_home_reason(hunter, self._offer.kind),
            client.preview(hunter),
        )
        draw_row_background(ui, row, goes)
        ui.picture(client.portrait(hunter, ui.px(52), grey=not goes), (row.x + 33, row.centery))
        left, width = row.x + 68, row.width - 78
        state, ink = (
            ("Goes", theme.GOLD) if goes else ("Cannot go" if why_not else "Stays", theme.INK_DIM)
        )
        used = ui.write(state, (row.right - 10, row.y + 7), 13, ink, bold=True, anchor="topright")
        ui.write(hunter.name, (left, row.y + 5), 15, bold=True, width=used.left - left - 6)
        condition, ink = condition_of(client.campaign, hunter)
        wounds = f"{model.full_wounds} Wounds"
        if hunter.wound is Tier.SERIOUS:
            wounds = f"only {wounds}"
        ui.write(f"{condition} · {wounds}", (left, row.y + 24), 13, ink, width=width)
        stowed = [f"{each.name} (stowed)" for each in model.profile.stowed]
        weapons = ", ".join([*(each.name for each in model.profile.readied), *stowed])
        ui.write(weapons, (left, row.y + 41), 12, theme.INK_DIM, width=width)
        toggle = None if why_not else partial(self._party.symmetric_difference_update, {hunter.id})
        tooltip = Tip(hunter.name, why_not or hunter.character, "L6")
        ui.region(row, hunter.name, toggle, tip=tooltip, disabled=bool(why_not))
