"""Tour routes through the Long Winter."""

from collections.abc import Iterator

from msgspec.structs import replace
from pygame import K_ESCAPE

from game.campaign import commands, offers
from game.campaign.engine import advance
from game.campaign.hunt_report import HunterReport, HuntReport
from game.campaign.start import USUAL_PACK, new_campaign
from game.campaign.state import GUARDIAN_WEEK, Campaign, Phase
from game.host.campaign import file_format, folder
from game.host.campaign.file_format import StoredCampaign
from game.host.campaign.session import CampaignSession
from game.host.setup import content_library
from game.model.setup import OldWounds
from game.model.table_state import ScoreItem
from game.model.terms import Tier
from game.rules import AdversaryFate
from game.ui.campaign.screen import CampaignScreen
from tools.tour.driver import LONG_NAMES, TourDriver


def campaign(driver: TourDriver) -> Iterator[str]:
    """The first week, by clicks, with a bot playing the hunt."""
    driver.go("Campaign")
    yield "start"
    driver.go("Players: 4", "Iron")
    yield "four players"
    driver.go("Players: 1", "Begin")
    yield "opening"
    driver.go("Next")
    yield "first threat"
    driver.go("Next")
    _paint_tables(driver)
    yield "village"
    for control in ("Smokehouse", "Rest a week", "Offer 2"):
        driver.go(control)
        _paint_tables(driver)
        yield control
        driver.go(K_ESCAPE)
    driver.go("Offer 2", "Set out")
    match = driver.game.match
    match.hand_over(next(iter(match.table.crews)), "greedy")
    match.play_out()
    driver.open_match(match)
    yield "result"
    driver.go("Back to the village")
    yield "reckoning"
    driver.go("Title")
    yield "continue"
    driver.go("Campaign", "Your campaigns")
    yield "list"


def deep_winter(driver: TourDriver) -> Iterator[str]:
    """A bad seventh week and the Guardian's, from made-up reports."""
    now = _seventh_week()
    _open(driver, _after_hunt(now, 1, (Tier.DEAD, Tier.CRITICAL, Tier.DEAD, Tier.SERIOUS)))
    while "Next" in driver.labels:
        yield "news"
        driver.go("Next")
    if "A volunteer" in driver.labels:
        yield "promotion"
        driver.go("A volunteer", "Next")
    yield "event"
    driver.go("Choice 2", "Next")
    _paint_tables(driver)
    yield "village"
    for control in ("Offer 1", "Chronicle"):
        driver.go(control)
        _paint_tables(driver)
        yield control
        driver.go(K_ESCAPE)
    driver.go("The Pack")
    for page in [label for label in driver.labels if label.startswith("Page: ")]:
        driver.go(page)
        yield page
    driver.go(LONG_NAMES[1])
    driver.go("Page: History")
    yield "scarred"
    now = _settled(advance(replace(now, week=GUARDIAN_WEEK - 1, threats=()), commands.Rest())[0])
    _open(driver, now)
    yield "the Guardian wakes"
    driver.go("Offer 1")
    _paint_tables(driver)
    yield "the Guardian"
    _open(driver, _settled(_after_hunt(now, 0, (Tier.UNHURT, Tier.DEAD, Tier.CRITICAL))))
    yield "spring"
    _open(
        driver, _settled(advance(replace(_seventh_week(), hearths=1, stores=0), commands.Rest())[0])
    )
    yield "lost"


def _seventh_week() -> Campaign:
    known = content_library.library()
    now = _settled(new_campaign(known, [known.drafts[USUAL_PACK]], seed=3))
    now = advance(now, commands.Rename(1, LONG_NAMES[1]))[0]
    while now.week < 7:
        now = _settled(advance(replace(now, stores=900, hearths=3), commands.Rest())[0])
    return replace(now, hearths=3, renown=9, buildings=("smokehouse", "palisade"))


def _settled(now: Campaign) -> Campaign:
    """The campaign once its news is read, and its first answer given to any question."""
    answers: dict[Phase, commands.CampaignCommand] = {
        Phase.NEWS: commands.ReadNews(everything=True),
        Phase.EVENT: commands.Choose(0),
        Phase.PROMOTION: commands.Promote(),
    }
    while now.phase in answers:
        now = advance(now, answers[now.phase])[0]
    return now


def _after_hunt(now: Campaign, index: int, tiers: tuple[Tier, ...]) -> Campaign:
    """The campaign after an offer's Adversary is killed, at the cost of these wounds."""
    offer = now.offers[index]
    party = offers.usual_party(now, offer.kind)
    fates = [*tiers, *[Tier.UNHURT] * len(party)][: len(party)]
    report = HuntReport(
        seed=offer.seed,
        summary="The Adversary is dead, and the Objective is met.",
        score=(ScoreItem("The Objective", 1, 6), ScoreItem("The Adversary", 1, 4)),
        hunters=tuple(HunterReport(tier, 1, "a Wolf", n == 0) for n, tier in enumerate(fates)),
        objective_met=True,
        adversary=AdversaryFate.KILLED,
        adversary_wounds=OldWounds(),
    )
    return advance(advance(now, commands.SetOut(index, party))[0], commands.FinishHunt(report))[0]


def _open(driver: TourDriver, now: Campaign) -> None:
    path = folder.new_campaign_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file_format.encode(StoredCampaign(campaign=now)))
    driver.app.navigator.campaign(CampaignSession.load(path))
    _paint_tables(driver)


def _paint_tables(driver: TourDriver) -> None:
    screen = driver.app.screens[0]
    driver.frame(0)
    while isinstance(screen, CampaignScreen) and (
        screen.client.painting or screen.village_painter.busy
    ):
        screen.client.paint_tables()
        driver.frame(0)


ROUTES = campaign, deep_winter
