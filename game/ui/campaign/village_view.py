"""The village's picture with its labels: the Hearths, Stores, buildings, graves and threats."""

from random import Random
from typing import NamedTuple

from msgspec.structs import replace
from pygame import Rect, Vector2

from game.campaign import threats, village
from game.campaign.offers import MOST_THREATS_OFFERED
from game.campaign.state import (
    GUARDIAN_WEEK,
    HEARTHS,
    Campaign,
    CampaignEvent,
    CampaignOutcome,
    Hunter,
    HunterStatus,
    NewsKind,
    VillageThreat,
)
from game.campaign.wording import building_effects, foe_name
from game.records.text_format import count
from game.render import strokes, theme
from game.render.theme import Pixel
from game.render.village import (
    GRAVES,
    GUARDIAN,
    HOUSES,
    SITES,
    STORES,
    VillageLook,
    VillagePainter,
    scene_frame,
)
from game.ui.campaign.client import CampaignClient
from game.ui.campaign.labels import draw_plate, food_ink, food_text
from game.ui.widgets.context import Callback, Tip, UiContext

_TRAILS = (
    ((120, 300), (190, 338)),
    ((1170, 300), (1100, 338)),
    ((116, 110), (250, 166)),
    ((1170, 110), (1130, 166)),
    ((660, 92), (560, 98)),
)
"""Each threat's way to the village, from far to near, in the scene."""
_FARTHEST = 5
"""The countdown at the far end of a trail."""
_SNOW = Random(1)
_FLAKES = [(_SNOW.random(), _SNOW.random(), _SNOW.uniform(0.5, 1)) for _ in range(44)]
"""Each snowflake's start, across and down, and how near it is."""


class VillageState(NamedTuple):
    """The village as the players know it: without what the unread news has yet to tell."""

    week: int
    stores: int
    hearths: int
    renown: int
    sacks: int
    """In the barn: two for each week of food."""
    threats: list[VillageThreat]
    graves: list[Hunter]
    spring: bool


def known_state(campaign: Campaign) -> VillageState:
    unread = campaign.news[1:]
    stores = campaign.stores - sum(each.stores for each in unread)
    last = campaign.chronicle[-1] if campaign.chronicle else None
    reckoning = last and campaign.news and campaign.news[0] not in campaign.this_week
    coming = {each.adversary for each in unread if each.kind is NewsKind.THREAT_ARRIVED}
    dying = {each.hunter for each in unread if each.kind is NewsKind.DEATH}
    loose = [each for each in campaign.threats if each.adversary not in coming]
    if reckoning:
        loose = [_before_week_end(each, campaign.news) for each in loose]
    return VillageState(
        week=last.week if last and reckoning else campaign.week,
        stores=stores,
        hearths=campaign.hearths - sum(each.hearths for each in unread),
        renown=campaign.renown - sum(each.renown for each in unread),
        sacks=2 * village.weeks_of_food(campaign, stores) or int(stores > 0),
        threats=[] if campaign.outcome and not unread else loose,
        graves=[h for h in campaign.hunters if h.status is HunterStatus.DEAD and h.id not in dying],
        spring=campaign.outcome is CampaignOutcome.WON and not unread,
    )


def _before_week_end(threat: VillageThreat, news: tuple[CampaignEvent, ...]) -> VillageThreat:
    """A threat as it stood last week, with no delay that the unread news has yet to tell."""
    if any(each.kind is NewsKind.RAID and each.adversary == threat.adversary for each in news):
        return replace(threat, countdown=1)
    unread = [each for each in news[1:] if each.adversary == threat.adversary]
    delay = threats.OBJECTIVE_DELAY * any(threats.DELAY_TEXT in each.details for each in unread)
    return replace(threat, countdown=max(threat.countdown + 1 - delay, 1))


def look_of(campaign: Campaign, state: VillageState) -> VillageLook:
    return VillageLook(
        winter=min((state.week - 1) / (GUARDIAN_WEEK - 1), 1),
        hearths=state.hearths,
        sacks=state.sacks,
        sites=tuple((id, id in campaign.buildings) for id in campaign.content.story.buildings),
        graves=len(state.graves),
        spring=state.spring,
    )


class VillageView:
    """Draws the village in one part of the window."""

    def __init__(
        self, ui: UiContext, area: Rect, client: CampaignClient, state: VillageState
    ) -> None:
        self._ui, self._area, self._client, self._state = ui, area, client, state
        self._campaign, self._look = client.campaign, look_of(client.campaign, state)
        self._scale, self._origin = scene_frame(area.size)

    def draw_picture(self, painter: VillagePainter) -> None:
        box = self._ui.pixels(self._area)
        self._ui.surface.blit(painter.picture(self._look, box.size), box)

    def draw_snowfall(self, seconds: float) -> None:
        ui, area = self._ui, self._area
        for x, y, near in _FLAKES[: 0 if self._look.spring else 14 + round(30 * self._look.winter)]:
            across = (x - seconds * near * (0.008 + 0.03 * self._look.winter)) % 1
            down = (y + seconds * near * 0.07) % 1
            at = ui.px(area.width * across), ui.px((area.height - 4) * down)
            strokes.disc(ui.surface, at, ui.px(2.4 * near), theme.WHITE, 170)

    def draw_labels(self, build: Callback | None) -> None:
        """Draws the plates and the threats. With `build`, a building can be clicked."""
        self._explain_scenery()
        if not (self._campaign.outcome and not self._campaign.news[1:]):
            self._draw_stores(build)
            self._draw_sites(build)
        order = list(self._campaign.content.foes)
        for threat in self._state.threats:
            trail = _TRAILS[order.index(threat.adversary) % len(_TRAILS)]
            self._draw_threat(threat, *map(self._place, trail))

    def _place(self, at: Pixel) -> Pixel:
        return self._origin[0] + at[0] * self._scale, self._origin[1] + at[1] * self._scale

    def _box(self, foot: Pixel, width: int, height: int) -> Rect:
        return Rect(0, 0, width * self._scale, height * self._scale).move_to(
            midbottom=self._place(foot)
        )

    def _explain_scenery(self) -> None:
        ui, state = self._ui, self._state
        if not state.spring:
            words = f"It wakes in week {GUARDIAN_WEEK}. Kill it, and spring comes."
            ui.region(self._box(GUARDIAN, 220, 120), tip=Tip("The Guardian", words, "L5"))
        words = (
            f"{state.hearths} of {HEARTHS} are lit. Hunger and raids put them out, and with none "
            "the campaign is lost. Each makes the villagers stronger against the Guardian."
        )
        for house in HOUSES:
            ui.region(self._box(house, 130, 90), tip=Tip("Hearths", words, "L1"))
        for hunter, grave in zip(state.graves, GRAVES, strict=False):
            end = hunter.history[-1]
            ui.region(
                self._box(grave, 26, 36), tip=Tip(hunter.name, f"Week {end.week}: {end.text}")
            )

    def _draw_stores(self, build: Callback | None) -> None:
        state, campaign = self._state, self._campaign
        lines = [(f"Stores {state.stores} RU", theme.INK)]
        if not campaign.news:
            weeks = threats.food_forecast(campaign)
            lines.append((food_text(weeks), food_ink(weeks)))
            lines.append((f"Eats {village.ration(campaign)} this week", theme.INK))
        barn = self._box(STORES, 130, 86)
        plate = draw_plate(self._ui, barn.move(0, 6).midbottom, lines)
        words = (
            "Food, in Resource Units (RU), which Wild Hunts bring. The village eats more each "
            "week, and a week unfed puts out a Hearth. The weeks of food allow for coming raids."
        )
        self._ui.region(barn.union(plate), "Stores", build, tip=Tip("Stores", words, "L1"))

    def _draw_sites(self, build: Callback | None) -> None:
        ui, campaign = self._ui, self._campaign
        for building, site in zip(campaign.content.story.buildings.values(), SITES, strict=False):
            box, built = self._box(site, 104, 60), building.id in campaign.buildings
            callback = None if built else build
            if callback:
                lines = (building.name, theme.INK), (f"Build: {building.stores} RU", theme.GOLD)
                lit = ui.hovers(box.inflate(0, 44).move(0, 22))
                box = box.union(draw_plate(ui, box.move(0, 6).midbottom, lines, 116, lit))
            if callback or built:
                tooltip = Tip(
                    building.name, f"{building_effects(building)}\n{building.text}", "L12"
                )
                ui.region(box, building.name, callback, tip=tooltip)

    def _draw_threat(self, threat: VillageThreat, far: Pixel, near: Pixel) -> None:
        """Draws a threat that is nearer and larger as its raid comes, with its tracks behind it."""
        ui, campaign = self._ui, self._campaign
        come = 1 - (min(threat.countdown, _FARTHEST) - 1) / (_FARTHEST - 1)
        at, radius = Vector2(far).lerp(near, come), (26 + 12 * come) * self._scale
        way = (Vector2(near) - far).normalize()
        for step in range(-5, 0):
            track = at + way * (step * 13 - radius) + way.rotate(90) * (4 if step % 2 else -4)
            spot = ui.px(track.x), ui.px(track.y)
            strokes.disc(ui.surface, spot, ui.px(3.5), (60, 16, 24), 200 + 26 * step)
        centre, is_due = (
            (ui.px(at.x), ui.px(at.y)),
            threat.countdown == 1 and threats.will_raid(campaign, threat),
        )
        strokes.disc(ui.surface, centre, ui.px(radius + 9), theme.FOE, 110 if is_due else 45)
        ui.picture(self._client.foe_picture(threat.adversary, ui.px(radius * 2.7)), (at.x, at.y))
        name, raid = foe_name(campaign, threat.adversary, True), threats.raid_text(campaign, threat)
        ink = theme.DANGER if is_due else theme.ALERT
        lines = [(name, theme.INK), *([] if campaign.news else [(raid, ink)])]
        plate = draw_plate(ui, (at.x, at.y + radius + 4), lines, 260)
        token = Rect(0, 0, 2 * radius, 2 * radius).move_to(center=at)
        delay = count(threats.OBJECTIVE_DELAY, "week")
        words = f"{raid}. A raid comes after that week’s hunt. Kill or capture it to end them. "
        words += f"Meeting its Objective puts them off by {delay}."
        if len(self._state.threats) > MOST_THREATS_OFFERED:
            words += f" Only the {MOST_THREATS_OFFERED} nearest to a raid can be hunted."
        ui.region(token.union(plate), tip=Tip(name, words, "L3"))
