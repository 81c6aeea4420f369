"""The campaign's screen between hunts: the village, over whatever the campaign is waiting for."""

from collections.abc import Collection
from functools import partial
from typing import ClassVar

import pygame
from pygame import Rect

from game.campaign import commands, queries, village
from game.campaign.state import CampaignEvent, HunterId, Phase
from game.host.campaign.session import CampaignSession
from game.model.terms import Tier
from game.render import strokes, theme
from game.render.playback.sound_effects import SoundEffect
from game.render.village import VillagePainter
from game.ui.campaign import story_panels
from game.ui.campaign.buildings import BuildDialog
from game.ui.campaign.chronicle import ChronicleDialog
from game.ui.campaign.client import CampaignClient
from game.ui.campaign.labels import condition_of
from game.ui.campaign.offers import PartyDialog, draw_offers
from game.ui.campaign.roster import RosterDialog
from game.ui.campaign.top_bar import draw_top_bar
from game.ui.campaign.village_view import VillageView, known_state
from game.ui.dialogs.base import default_button
from game.ui.dialogs.confirm_and_name import ConfirmDialog
from game.ui.screen import Screen, ScreenHost
from game.ui.widgets.context import ButtonStyle, Tip, UiContext

_PANEL, _FACE, _MOST_FACES, _FATES_AT_ONCE = 230, 42, 12, 3


class CampaignScreen(Screen):
    """The village, with the news, an event, the week's offers or the ending under it."""

    reserved_keys: ClassVar[Collection[int]] = ()

    def __init__(self, app: ScreenHost, session: CampaignSession) -> None:
        super().__init__(app)
        self.client = CampaignClient(session, app.notify)
        self.village_painter = VillagePainter()
        self._seconds, self._first_fate = 0.0, 0
        self._sounded: CampaignEvent | None = None

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self.client.paint_tables()

    def take_sounds(self) -> list[SoundEffect]:
        news = next(iter(self.client.campaign.news), None)
        is_new, self._sounded = news is not self._sounded, news
        sound = story_panels.NEWS_SOUNDS.get(news.kind) if news and is_new else None
        return [sound] if sound else []

    def rule_pointed_at(self) -> str | None:
        return "L1"

    def draw(self, ui: UiContext) -> None:
        campaign, phase = self.client.campaign, self.client.campaign.phase
        state, area = known_state(campaign), ui.rect.move_to(height=ui.rect.height - _PANEL)
        view = VillageView(ui, area, self.client, state)
        view.draw_picture(self.village_painter)
        if not self.app.settings.reduced_motion:
            view.draw_snowfall(self._seconds)
        panel = Rect(0, area.bottom, ui.rect.width, _PANEL)
        ui.surface.fill(theme.BACKDROP, Rect(0, ui.pixels(area).bottom, *ui.surface.size))
        ui.divider(0, panel.right, panel.top, theme.BORDER)
        self.focus_starts_near = ui.pixels(panel.move_to(width=panel.width // 3)).center
        view.draw_labels(self._build if phase is Phase.VILLAGE else None)
        self._draw_menu(ui, draw_top_bar(ui, campaign, state))
        strip, room = Rect(14, area.bottom - 50, area.width - 28, _FACE), panel.inflate(-24, -20)
        if phase is not Phase.NEWS:
            self._draw_pack(ui, strip)
        if campaign.offers and phase in (Phase.NEWS, Phase.EVENT):  # To paint their tables early.
            draw_offers(ui.offscreen(), room, self.client, self._look_at_offer)
        match phase:
            case Phase.NEWS:
                story_panels.draw_news(ui, room, self.client)
            case Phase.EVENT:
                story_panels.draw_event(ui, room, self.client)
            case Phase.PROMOTION:
                story_panels.draw_promotion(ui, room, self.client)
            case Phase.VILLAGE:
                self._draw_rest(ui, strip.move_to(width=170).move_to(right=strip.right))
                draw_offers(ui, room, self.client, self._look_at_offer)
            case Phase.HUNT:  # Another copy of the program has set out.
                place = Rect(0, 0, 280, 48).move_to(center=room.center)
                default_button(ui, place, "Go on with the hunt", self._open_hunt)
            case Phase.OVER:
                self._draw_ending(ui, room)

    def _draw_menu(self, ui: UiContext, room: Rect) -> None:
        chronicle, title = room.move_to(width=130), room.move_to(width=94).move_to(right=room.right)
        if self.client.campaign.phase is not Phase.NEWS:
            ui.button(chronicle, "Chronicle", self._open_chronicle, key=pygame.K_c, size=14)
        tooltip = Tip("Title", "The campaign is saved as you go. Continue brings you back here.")
        ui.button(title, "Title", self.app.navigator.title, key=pygame.K_t, tip=tooltip, size=14)

    def _draw_pack(self, ui: UiContext, strip: Rect) -> None:
        """Draws the button that opens the roster, and each hunter's face beside it."""
        campaign = self.client.campaign
        note = ""
        if campaign.phase is Phase.VILLAGE and campaign.has_trophy_to_give:
            note = "A trophy to give"
        elif campaign.phase is Phase.VILLAGE and campaign.renown:
            note = f"{campaign.renown} Renown to spend"
        place = strip.move_to(width=236 if note else 140)
        style = ButtonStyle.CHOSEN if note else ButtonStyle.PLAIN
        ui.button(place, "The Pack", self._open_roster, key=pygame.K_p, note=note, style=style)
        for number, hunter in enumerate(campaign.pack[:_MOST_FACES]):
            box = Rect(place.right + 10 + number * (_FACE + 4), strip.y, _FACE, _FACE)
            ui.picture(self.client.portrait(hunter, ui.px(_FACE)), box.center)
            if hunter.wound is not Tier.UNHURT and not campaign.outcome:
                mark = box.move(-7, -8).bottomright
                strokes.disc(ui.surface, (ui.px(mark[0]), ui.px(mark[1])), ui.px(9), theme.WOUNDS)
                ui.write("+", mark, 17, theme.WHITE, bold=True, anchor="center")
            tooltip = Tip(hunter.name, f"{condition_of(campaign, hunter)[0]}. {hunter.character}")
            ui.region(box, hunter.name, partial(self._open_roster, hunter.id), tip=tooltip)

    def _draw_rest(self, ui: UiContext, place: Rect) -> None:
        why_not = self.client.quote(commands.Rest()).refusal
        tooltip = Tip(
            "Rest",
            why_not or "Take no hunt this week. Wounds heal, and the village still eats.",
            "L2",
        )
        ui.button(
            place, "Rest a week", None if why_not else self._ask_rest, key=pygame.K_r, tip=tooltip
        )

    def _draw_ending(self, ui: UiContext, room: Rect) -> None:
        fates, first = queries.fates(self.client.campaign), self._first_fate
        cards = room.move_to(width=room.width - 186)
        story_panels.draw_fates(ui, cards, self.client, fates[first:], _FATES_AT_ONCE)
        place = Rect(0, 0, 170, 48).move_to(midright=room.midright)
        turn, after = partial(setattr, self, "_first_fate"), first + _FATES_AT_ONCE
        if first:
            ui.button(place.move(0, -56), "Previous", partial(turn, first - _FATES_AT_ONCE))
        if after < len(fates):
            default_button(ui, place, "Next", partial(turn, after), 18)
        else:
            default_button(ui, place, "The end", self.app.navigator.title, 18)

    def _open_chronicle(self) -> None:
        self.app.push(ChronicleDialog(self.app, self.client))

    def _build(self) -> None:
        self.app.push(BuildDialog(self.app, self.client))

    def _open_roster(self, hunter: HunterId | None = None) -> None:
        self.app.push(RosterDialog(self.app, self.client, hunter))

    def _look_at_offer(self, index: int) -> None:
        self.app.push(PartyDialog(self.app, self.client, index, self._set_out))

    def _set_out(self, command: commands.SetOut) -> None:
        if self.client.submit(command):
            self._open_hunt()

    def _open_hunt(self) -> None:
        self.app.navigator.campaign(self.client.session)

    def _ask_rest(self) -> None:
        campaign = self.client.campaign
        eats = (
            f"Wounds heal. The village eats {village.ration(campaign)} of its {campaign.stores} RU."
        )
        words = " ".join([eats, *queries.week_end_warnings(campaign)])
        answers = {"Rest": partial(self.client.submit, commands.Rest())}
        self.app.push(ConfirmDialog(self.app, "Rest this week?", words, answers, "Back"))
