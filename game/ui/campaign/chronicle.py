"""The chronicle: each finished week, with its hunt's replay (L14)."""

from functools import partial

import pygame
from pygame import Rect

from game.campaign.queries import hunter_record
from game.campaign.state import CampaignEvent, Hunter, HuntKind, NewsKind, WeekRecord
from game.campaign.wording import foe_name
from game.records.text_format import count
from game.render import theme
from game.ui.campaign.client import CampaignClient
from game.ui.campaign.story_panels import BAD_NEWS
from game.ui.dialogs.base import RowPainter, ScrollingDialog, footer, heading
from game.ui.report.contents import campaign_report
from game.ui.report.dialog import ReportDialog
from game.ui.screen import ScreenHost
from game.ui.widgets.context import Tip, UiContext

_PITCH, _INDENT = 28, 36


class ChronicleDialog(ScrollingDialog):
    """Lists all that has happened, week by week, and then each hunter's record."""

    def __init__(self, app: ScreenHost, client: CampaignClient) -> None:
        super().__init__(app)
        self._client = client
        self._rows: list[RowPainter] = []
        for week in client.campaign.chronicle:
            self._scroller.top = len(self._rows)  # It opens at the latest week.
            told = [each for each in week.events if each.kind is not NewsKind.MEAL]
            self._rows.append(partial(self._draw_week, week))
            self._rows += [partial(self._draw_event, each) for each in told]
            self._rows.append(lambda ui, row: None)
        self._rows.append(
            lambda ui, row: heading(ui, client.campaign.pack_name, row.topleft, row.width)
        )
        self._rows += [partial(self._draw_hunter, each) for each in client.campaign.hunters]

    def draw(self, ui: UiContext) -> None:
        campaign = self._client.campaign
        subtitle = f"{campaign.village} · Seed {campaign.seed}"
        inside = self.draw_panel(ui, (1100, 684), "Chronicle", subtitle)
        self.draw_rows(ui, inside, self._rows, _PITCH)
        ui.button(footer(inside, 150), "Report", self._write_report, key=pygame.K_b, size=16)

    def _write_report(self) -> None:
        self.app.push(ReportDialog(self.app, partial(campaign_report, self._client.session)))

    def _draw_week(self, week: WeekRecord, ui: UiContext, row: Rect) -> None:
        what = "Rest"
        if offer := week.hunt and week.hunt.offer:
            is_wild = offer.kind is HuntKind.WILD
            what = (
                "Wild Hunt" if is_wild else foe_name(self._client.campaign, offer.adversary, True)
            )
        ui.panel(row)
        heading(ui, f"Week {week.week}: {what}", (row.x + 10, row.y + 3), 560)
        after = f"{week.stores} RU · {count(week.hearths, 'Hearth')} · {week.renown} Renown"
        ui.write(after, (row.right - 116, row.centery), 13, theme.INK_DIM, anchor="midright")
        if week.replay:
            place, label = (
                row.move_to(width=100).move_to(right=row.right),
                f"Replay: week {week.week}",
            )
            ui.button(place, "Replay", partial(self._replay, week), size=13, region_label=label)

    def _draw_event(self, event: CampaignEvent, ui: UiContext, row: Rect) -> None:
        hunter = None if event.hunter is None else self._client.campaign.hunters[event.hunter]
        if hunter:
            face = self._client.portrait(hunter, ui.px(24), grey=event.kind is NewsKind.DEATH)
            ui.picture(face, (row.x + 16, row.centery))
        ink = theme.DANGER if event.kind in BAD_NEWS else theme.INK
        _draw_line(ui, row, event.title, ink, event.text or " ".join(event.details))
        ui.region(row, tip=Tip(event.title, "\n".join(filter(None, (event.text, *event.details)))))

    def _draw_hunter(self, hunter: Hunter, ui: UiContext, row: Rect) -> None:
        ui.picture(self._client.portrait(hunter, ui.px(24)), (row.x + 16, row.centery))
        _draw_line(ui, row, hunter.name, theme.INK, hunter_record(self._client.campaign, hunter))

    def _replay(self, week: WeekRecord) -> None:
        self.app.navigator.replay(self._client.session.replay(week))


def _draw_line(ui: UiContext, row: Rect, title: str, ink: theme.Colour, rest: str) -> None:
    at = row.x + _INDENT, row.centery
    left = (
        ui.write(title, at, 14, ink, bold=True, anchor="midleft", width=row.width // 2).right + 10
    )
    while ui.width_of(rest, 14) > row.right - left:  # Only whole sentences are shown.
        rest = rest[: rest.rfind(". ") + 1]
    ui.write(rest, (left, row.centery), 14, theme.INK_DIM, anchor="midleft")
