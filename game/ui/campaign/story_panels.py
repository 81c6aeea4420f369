"""The panels under the village that tell one thing each: news, events, promotions and fates."""

from collections.abc import Sequence
from functools import partial

import pygame
from pygame import Rect

from game.campaign import commands, story_events
from game.campaign.queries import HunterFate, hunter_record
from game.campaign.state import CampaignEvent, NewsKind
from game.model.terms import Role
from game.render import sprites, theme
from game.render.playback.sound_effects import SoundEffect
from game.render.village import building_picture
from game.ui.campaign.client import CampaignClient
from game.ui.campaign.labels import draw_title, food_ink, food_text
from game.ui.campaign.village_view import known_state
from game.ui.dialogs.base import default_button
from game.ui.packs.member_list import draw_row_background
from game.ui.widgets.context import ButtonStyle, UiContext, columns

_PICTURE, _BUTTONS = 168, 170
BAD_NEWS = {
    NewsKind.WOUND,
    NewsKind.SCAR,
    NewsKind.DEATH,
    NewsKind.DEPARTURE,
    NewsKind.HEARTH_OUT,
    NewsKind.RAID,
    NewsKind.THREAT_ARRIVED,
}
NEWS_SOUNDS = {
    NewsKind.HAUL: SoundEffect.CHIME,
    NewsKind.TROPHY: SoundEffect.CHIME,
    NewsKind.THREAT_BEATEN: SoundEffect.TRIUMPH,
    NewsKind.DEATH: SoundEffect.DUSK,
    NewsKind.HEARTH_OUT: SoundEffect.DUSK,
    NewsKind.RAID: SoundEffect.HORN,
    NewsKind.THREAT_ARRIVED: SoundEffect.GROWL,
}
_DETAIL_ROWS, _MOST_CANDIDATES = 4, 8


def _parts(room: Rect) -> tuple[Rect, Rect, Rect]:
    """The picture, the words and the buttons. No choice lies under Next, for a doubled click."""
    room = Rect(0, 0, 1220, room.height).move_to(center=room.center)
    words = Rect(room.x + _PICTURE + 28, room.y, room.width - _PICTURE - _BUTTONS - 52, room.height)
    return (
        room.move_to(width=_PICTURE),
        words,
        room.move_to(width=_BUTTONS).move_to(right=room.right),
    )


def draw_news(ui: UiContext, room: Rect, client: CampaignClient) -> None:
    """Draws the next of the news, with the buttons that go on."""
    news, *unread = client.campaign.news
    picture, words, buttons = _parts(room)
    ui.picture(_picture_of(client, news, ui.px(_PICTURE)), picture.center)
    ink = theme.DANGER if news.kind in BAD_NEWS else theme.GOLD
    top = draw_title(ui, news.title, words.move(0, 2), 28, ink) + 6
    if news.text:
        top = ui.paragraph(news.text, Rect(words.x, top, words.width, 78), 18).bottom + 10
    rows = min(_DETAIL_ROWS, (words.bottom - top) // 23)
    cells = columns(words, -(-len(news.details) // rows) or 1, 16)
    for number, line in enumerate(news.details):
        cell, ink = cells[number // rows], theme.mix(theme.INK, theme.GOLD, 0.4)
        ui.write(line, (cell.x, top + number % rows * 23), 16, ink, bold=True, width=cell.width)
    place = buttons.move_to(height=48).move_to(centery=buttons.centery)
    read = partial(client.submit, commands.ReadNews())
    default_button(ui, place, "Next", read, 18)
    ui.hotkey(pygame.K_SPACE, read)
    if len(unread) > 1:
        skip = partial(client.submit, commands.ReadNews(everything=True))
        label, above = f"Skip {len(unread)} more", place.move_to(height=32).move(0, -40)
        ui.button(above, label, skip, style=ButtonStyle.QUIET, size=13, region_label="Skip")


def _picture_of(client: CampaignClient, news: CampaignEvent, pixels: int) -> pygame.Surface:
    if news.hunter is not None:
        hunter = client.campaign.hunters[news.hunter]
        return client.portrait(hunter, pixels, grey=hunter in known_state(client.campaign).graves)
    if news.adversary:
        return client.foe_picture(news.adversary, pixels)
    if news.kind is NewsKind.RENOWN:
        return sprites.crest(pixels * 3 // 4)
    if news.kind in (NewsKind.HAUL, NewsKind.MEAL):
        return building_picture("stores", pixels, known_state(client.campaign).sacks)
    lit = client.campaign.hearths and news.kind is not NewsKind.HEARTH_OUT
    return building_picture("house-lit" if lit else "house-dark", pixels)


def draw_event(ui: UiContext, room: Rect, client: CampaignClient) -> None:
    """Draws the week's event, and its two choices with all that they cost (L13)."""
    campaign, (picture, words, _) = client.campaign, _parts(room)
    event, subject = story_events.current_event(campaign), story_events.event_news(campaign)
    ui.picture(_picture_of(client, subject, ui.px(_PICTURE)), picture.center)
    ui.write(event.name, words.topleft, 24, theme.GOLD, title=True, width=words.width)
    ui.paragraph(event.text, Rect(words.x, words.y + 34, words.width + _BUTTONS, 44), 16)
    cards = columns(Rect(words.x, words.y + 82, words.width, words.height - 82), 2, 12)
    for index, (card, choice) in enumerate(zip(cards, event.choices, strict=True)):
        command = commands.Choose(index)
        quote = client.quote(command)
        draw_row_background(ui, card, ui.hovers(card))
        inside = card.inflate(-28, -18)
        ui.write(str(index + 1), (inside.x, inside.y + 4), 12, theme.INK_DIM, bold=True)
        ui.write(
            choice.label,
            (inside.x + 18, inside.y),
            17,
            theme.GOLD,
            bold=True,
            width=inside.width - 18,
        )
        box = Rect(inside.x + 18, inside.y + 25, inside.width - 18, inside.height - 42)
        ui.paragraph(quote.refusal or " · ".join(quote.effects), box, 14)
        if quote.stores:
            weeks, at = quote.weeks_of_food, (box.x, inside.bottom)
            food = f"Leaves {campaign.stores - quote.stores} RU: {food_text(weeks).lower()}"
            ui.write(food, at, 13, food_ink(weeks), anchor="bottomleft")
        ui.region(
            card, f"Choice {index + 1}", partial(client.submit, command), key=pygame.K_1 + index
        )


def draw_promotion(ui: UiContext, room: Rect, client: CampaignClient) -> None:
    """Draws the Companions who could take a dead Cazador's place (L9)."""
    campaign, (picture, words, _) = client.campaign, _parts(room)
    player, room = campaign.leaderless[0], picture.union(words)
    title = "Who leads now?" if campaign.players == 1 else f"Who leads for player {player}?"
    used = ui.write(title, room.topleft, 24, theme.GOLD, title=True)
    note = "A Cazador learns Skills and Rituals, and may live through a mortal wound."
    ui.write(note, (used.right + 18, used.centery), 14, theme.INK_DIM, anchor="midleft")
    companions = [each for each in campaign.pack if each.role is Role.COMPANION]
    companions = sorted(companions, key=lambda each: each.player != player)[:_MOST_CANDIDATES]
    row = Rect(room.x, room.y + 40, room.width, room.height - 40)
    cards = columns(row, max(len(companions) + 1, 5), 8)
    for card, hunter in zip(cards, [*companions, None], strict=False):
        draw_row_background(ui, card, ui.hovers(card))
        name = hunter.name if hunter else "A volunteer"
        if hunter:
            ui.picture(client.portrait(hunter, ui.px(76)), (card.centerx, card.y + 46))
        else:
            ui.write(
                "?", (card.centerx, card.y + 46), 48, theme.INK_DIM, title=True, anchor="center"
            )
        ui.write(
            name, (card.centerx, card.y + 88), 15, bold=True, anchor="midtop", width=card.width - 12
        )
        record = hunter_record(campaign, hunter) if hunter else "Untried, and costs nothing."
        box = Rect(card.x + 6, card.y + 110, card.width - 12, card.height - 112)
        ui.paragraph(record, box, 12, theme.INK_DIM, centred=True)
        ui.region(
            card, name, partial(client.submit, commands.Promote(hunter.id if hunter else None))
        )


def draw_fates(
    ui: UiContext, room: Rect, client: CampaignClient, fates: Sequence[HunterFate], across: int
) -> None:
    """Draws what became of some of the hunters, side by side."""
    for card, fate in zip(columns(room, across, 10), fates, strict=False):
        ui.panel(card)
        ui.picture(client.portrait(fate.hunter, ui.px(84)), (card.x + 56, card.y + 54))
        beside = Rect(card.x + 110, card.y + 12, card.width - 122, 0)
        ui.write(fate.hunter.name, beside.topleft, 20, theme.GOLD, title=True, width=beside.width)
        ui.paragraph(fate.record, beside.move(0, 28).move_to(height=66), 13, theme.INK_DIM)
        ui.paragraph(
            fate.text, Rect(card.x + 16, card.y + 112, card.width - 32, card.height - 116), 16
        )
