"""The campaign's state machine: a command in, and the next campaign and its events out."""

from game.campaign import commands, hunters, offers, spending, story_events, weeks
from game.campaign.reckoning import reckon
from game.campaign.state import (
    GUARDIAN_WEEK,
    Campaign,
    CampaignEvent,
    Expedition,
    NewsKind,
    Phase,
)
from game.campaign.transaction import Transaction
from game.model.errors import IllegalCommandError

_WAITING_FOR = {
    Phase.NEWS: "Read the news first.",
    Phase.PROMOTION: "Choose a new Cazador first.",
    Phase.EVENT: "Make your choice first.",
    Phase.VILLAGE: "The Pack is in the village, and nothing waits for that.",
    Phase.HUNT: "The Pack is out on a hunt.",
    Phase.OVER: "The campaign is over.",
}
_PHASES: dict[type, tuple[Phase, ...]] = {
    commands.ReadNews: (Phase.NEWS,),
    commands.Promote: (Phase.PROMOTION,),
    commands.Choose: (Phase.EVENT,),
    commands.FinishHunt: (Phase.HUNT,),
    commands.Rename: (Phase.NEWS, Phase.PROMOTION, Phase.EVENT, Phase.VILLAGE),
}
"""When each command may be given. Any other is for the village."""


def advance(
    campaign: Campaign, command: commands.CampaignCommand
) -> tuple[Campaign, list[CampaignEvent]]:
    """Applies a command. All its events but purchases also join the campaign's `news`.

    Raises IllegalCommandError, with a reason for the player, if the rules refuse.
    """
    if campaign.phase not in _PHASES.get(type(command), (Phase.VILLAGE,)):
        raise IllegalCommandError(_WAITING_FOR[campaign.phase])
    change = Transaction(campaign)
    match command:
        case commands.ReadNews(everything):
            change.update(news=() if everything else campaign.news[1:])
        case commands.Promote(hunter):
            hunters.promote(change, hunter)
        case commands.Choose(choice):
            story_events.choose(change, choice)
        case commands.Rename(hunter, name):
            spending.rename(change, hunter, name)
        case commands.SetOut():
            _set_out(change, command)
        case commands.Rest():
            _rest(change)
        case commands.FinishHunt():
            _finish_hunt(change, command)
        case _:
            spending.spend(change, command)
    return change.campaign, change.events


def _set_out(change: Transaction, command: commands.SetOut) -> None:
    if not 0 <= command.offer < len(change.campaign.offers):
        raise IllegalCommandError("There is no such hunt this week.")
    offer = change.campaign.offers[command.offer]
    offers.check_party(change.campaign, offer.kind, command.party)
    change.update(hunt=Expedition(offer, command.party, command.tactic))


def _rest(change: Transaction) -> None:
    if change.campaign.week >= GUARDIAN_WEEK:
        raise IllegalCommandError("The Guardian will not wait.")
    weeks.heal_wounds(change)
    summary = "The Pack stays by the fire, and mends."
    change.emit(CampaignEvent(NewsKind.REST, "A week’s rest", summary))
    weeks.end_week(change, None, summary)


def _finish_hunt(change: Transaction, command: commands.FinishHunt) -> None:
    hunt, report = change.campaign.hunt, command.report
    if not hunt or report.seed != hunt.offer.seed or len(report.hunters) < len(hunt.party):
        raise IllegalCommandError("That is not this week’s hunt.")
    weeks.heal_wounds(change)
    reckon(change, hunt, report)
    weeks.end_week(change, hunt, report.summary, command.replay)
