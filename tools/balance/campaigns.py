"""The campaign's balance tables: ways of playing, difficulties, and what each purchase is worth."""

from collections.abc import Iterator, Sequence

from game.campaign.manager import SensibleManager
from game.campaign.start import DIFFICULTIES, USUAL_DIFFICULTY
from game.campaign.state import CampaignOutcome, HuntKind
from game.content.catalogue import shipped
from game.host.batch.campaigns import CampaignBatch, CampaignReport
from game.model.terms import Skill, Stat
from tools.balance.markdown_tables import heading, mean, percentage, row
from tools.balance.runner import BatchRunner, FailedGameError

_LATE_WEEK = 7
_COLUMNS = "Wins", f"Open in week {_LATE_WEEK}", "With a death", "Deaths", "Scars"
_ADVANCES = Stat.PROW, Stat.SHRP, Stat.WND, Skill.MELEE


def ways_of_playing(runner: BatchRunner) -> Iterator[str]:
    yield heading("Play", *_COLUMNS)
    for name, bot, manager in (
        ("`planner`, managing sensibly", "planner", SensibleManager()),
        ("`greedy`, only hunting for food", "greedy", SensibleManager(takes=(HuntKind.WILD,))),
        ("`planner`, only fighting threats", "planner", SensibleManager(takes=(HuntKind.THREAT,))),
        ("`random`", "random", None),
    ):
        yield row(name, *_figures(_play(runner, bot, manager)))


def difficulties(runner: BatchRunner) -> Iterator[str]:
    yield heading("`planner`, managing sensibly", *_COLUMNS)
    for id, level in DIFFICULTIES.items():
        yield row(level.name, *_figures(_play(runner, "planner", None, id)))


def purchases(runner: BatchRunner) -> Iterator[str]:
    yield heading("`greedy`, never buying", *_COLUMNS)
    buildings = {id: each.name for id, each in shipped().story.buildings.items()}
    for id, name in (*buildings.items(), *((each, each.label) for each in _ADVANCES)):
        yield row(name, *_figures(_play(runner, "greedy", SensibleManager(shuns=(id,)))))


def _play(
    runner: BatchRunner, bot: str, manager: SensibleManager | None, level: str = USUAL_DIFFICULTY
) -> list[CampaignReport]:
    batch = CampaignBatch(
        bot=bot, seed=runner.seed, games=runner.games, difficulty=level, manager=manager
    )
    reports = list(batch.play_all(runner.jobs))
    for report in reports:
        if report.error:
            raise FailedGameError(f"campaign, seed {report.seed}: {report.error}")
    return reports


def _figures(reports: Sequence[CampaignReport]) -> tuple[str, ...]:
    return (
        percentage([each.outcome == CampaignOutcome.WON for each in reports]),
        f"{sum(len(each.weeks) >= _LATE_WEEK for each in reports) / len(reports):.0%}",
        f"{sum(each.deaths > 0 for each in reports) / len(reports):.0%}",
        mean([each.deaths for each in reports], ".1f"),
        mean([each.scars for each in reports], ".1f"),
    )
