"""Plays whole campaigns between bots, with no window."""

from collections.abc import Callable, Generator
from contextlib import closing

from msgspec import UNSET, Struct, UnsetType

from game.campaign.commands import FinishHunt
from game.campaign.engine import advance
from game.campaign.hunt_report import hunt_report
from game.campaign.hunt_setup import hunt_seats, hunt_setup
from game.campaign.manager import Manager, SensibleManager, random_manager
from game.campaign.start import USUAL_DIFFICULTY, USUAL_PACK, new_campaign
from game.campaign.state import Campaign, HunterStatus, NewsKind, Phase, WeekRecord
from game.host.batch.runner import FAILED
from game.host.match import Match
from game.host.process_pool import never_stop, parallel_map
from game.host.setup import content_library

_MOST_COMMANDS = 5_000
"""The commands of a whole campaign, outside its hunts. A manager that gives more has stalled."""


class WeekReport(Struct, frozen=True):
    """One week, and how the village stood after it. A public format of `campaign --json`."""

    scenario: str | None
    adversary: str | None
    objective: str | None
    twist: str | None
    stores: int
    hearths: int
    renown: int


class CampaignReport(Struct, frozen=True):
    """One campaign's result. Its fields are the public format of `campaign --json`."""

    seed: int
    outcome: str
    weeks: tuple[WeekReport, ...] = ()
    deaths: int = 0
    """Of Cazadores and Companions."""
    scars: int = 0
    beaten: tuple[str, ...] = ()
    buildings: tuple[str, ...] = ()
    advances: tuple[str, ...] = ()
    error: str | UnsetType = UNSET


class CampaignBatch(Struct, frozen=True, kw_only=True):
    """A number of campaigns with consecutive seeds, whose hunts one bot plays."""

    bot: str
    seed: int
    games: int = 1
    difficulty: str = USUAL_DIFFICULTY
    manager: Manager | None = None
    """With none, `random` manages at random and any other bot sensibly."""

    def play_all(
        self, jobs: int = 1, stop: Callable[[], bool] = never_stop
    ) -> Generator[CampaignReport, None, None]:
        """The campaigns in order, until `stop` says so. They do not depend on `jobs`."""
        seeds = range(self.seed, self.seed + self.games)
        if min(jobs, self.games) == 1:
            for seed in seeds:
                if not (report := self.play(seed, stop)):
                    return
                yield report
            return
        with closing(parallel_map(self.play, seeds, jobs, stop)) as reports:
            for seed, each in zip(seeds, reports, strict=False):
                yield each or CampaignReport(seed, FAILED, error="each process that played it died")

    def play(self, seed: int, stop: Callable[[], bool] = never_stop) -> CampaignReport | None:
        """Plays one campaign, or returns None if stopped. A fault is reported, and never raised."""
        known = content_library.library()
        campaign = new_campaign(known, [known.drafts[USUAL_PACK]], seed, self.difficulty)
        manager = self.manager or (random_manager if self.bot == "random" else SensibleManager())
        try:
            for _ in range(_MOST_COMMANDS):
                if campaign.phase is Phase.OVER:
                    return campaign_report(campaign)
                command = self._hunt(campaign, stop) if campaign.hunt else manager(campaign)
                if command is None:
                    return None
                campaign, _events = advance(campaign, command)
            error = "it stalled"
        except Exception as fault:
            error = f"{type(fault).__name__}: {fault}"
        return campaign_report(campaign, f"in week {campaign.week}, {error}")

    def _hunt(self, campaign: Campaign, stop: Callable[[], bool]) -> FinishHunt | None:
        setup = hunt_setup(campaign)
        match = Match.new(setup, hunt_seats(setup, self.bot))
        while match.bot_is_due:
            if stop():
                return None
            match.submit(match.bot_command())
        return FinishHunt(hunt_report(setup, match.events))


def campaign_report(campaign: Campaign, error: str = "") -> CampaignReport:
    events = [event for week in campaign.chronicle for event in week.events]
    return CampaignReport(
        seed=campaign.seed,
        outcome=FAILED if error else str(campaign.outcome),
        weeks=tuple(map(_week_report, campaign.chronicle)),
        deaths=sum(h.is_person and h.status is HunterStatus.DEAD for h in campaign.hunters),
        scars=sum(event.kind is NewsKind.SCAR for event in events),
        beaten=campaign.beaten,
        buildings=campaign.buildings,
        advances=tuple(event.advance for event in events if event.advance),
        error=error or UNSET,
    )


def _week_report(week: WeekRecord) -> WeekReport:
    after = week.stores, week.hearths, week.renown
    if not week.hunt:
        return WeekReport(None, None, None, None, *after)
    offer = week.hunt.offer
    twist = str(offer.twist) if offer.twist else None
    return WeekReport(
        str(offer.kind), offer.adversary or None, offer.objective or None, twist, *after
    )
