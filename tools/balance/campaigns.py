"""The campaign's balance tables: ways of playing, difficulties, and what each purchase is worth."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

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
    yield row("`planner`, managing sensibly", *_figures(_baseline(runner, USUAL_DIFFICULTY)))
    for name, bot, manager in (
        ("`greedy`, only hunting for food", "greedy", SensibleManager(takes=(HuntKind.WILD,))),
        ("`planner`, only fighting threats", "planner", SensibleManager(takes=(HuntKind.THREAT,))),
        ("`random`", "random", None),
    ):
        batch = CampaignBatch(bot=bot, seed=runner.seed, manager=manager)
        yield row(name, *_figures(_play(runner, batch)))


def difficulties(runner: BatchRunner) -> Iterator[str]:
    yield heading("`planner`, managing sensibly", *_COLUMNS)
    for id, level in DIFFICULTIES.items():
        yield row(level.name, *_figures(_baseline(runner, id)))


def purchases(runner: BatchRunner) -> Iterator[str]:
    """Leaves out one purchase at a time, and compares the wins with the baseline, seed for seed.

    A campaign in which the baseline never bought it would go the same way, and is not played again.
    """
    yield heading("`planner`, never buying", "The baseline buys it", "Wins", "Change, in points")
    baseline = _baseline(runner, USUAL_DIFFICULTY)
    yield row("The baseline", "", percentage(_wins(baseline)), "")
    for id, name in _purchase_names().items():
        same = [each for each in baseline if id not in (*each.buildings, *each.advances)]
        batch = CampaignBatch(
            bot="planner", seed=runner.seed, manager=SensibleManager(never_buys=(id,))
        )
        wins = _wins(_play(runner, batch, same))
        bought = f"{1 - len(same) / len(baseline):.0%}"
        yield row(name, bought, percentage(wins), _change(wins, baseline))


def priorities(runner: BatchRunner) -> Iterator[str]:
    """Puts one purchase at a time before all others, and compares as `purchases` does."""
    yield heading("`planner`, buying first", "Buys it", "Wins", "Change, in points")
    baseline = _baseline(runner, USUAL_DIFFICULTY)
    for id, name in _purchase_names().items():
        manager = SensibleManager(buys_first=(id,))
        reports = _play(runner, CampaignBatch(bot="planner", seed=runner.seed, manager=manager))
        bought = sum(id in (*each.buildings, *each.advances) for each in reports) / len(reports)
        wins = _wins(reports)
        yield row(name, f"{bought:.0%}", percentage(wins), _change(wins, baseline))


def _purchase_names() -> dict[str, str]:
    buildings = {id: each.name for id, each in shipped().story.buildings.items()}
    return buildings | {each: each.label for each in _ADVANCES}


def _change(wins: Sequence[bool], baseline: Sequence[CampaignReport]) -> str:
    changes = [100 * (new - old) for new, old in zip(wins, _wins(baseline), strict=True)]
    return mean(changes, "+.0f")


@cache
def _baseline(runner: BatchRunner, difficulty: str) -> list[CampaignReport]:
    """The campaigns of `planner`, managing sensibly, which the sections of one run share."""
    return _play(runner, CampaignBatch(bot="planner", seed=runner.seed, difficulty=difficulty))


def _play(
    runner: BatchRunner, batch: CampaignBatch, known: Sequence[CampaignReport] = ()
) -> list[CampaignReport]:
    """A report for each of the runner's seeds. Only those that are not `known` are played."""
    reports = runner.map_seeds("campaign", partial(_report, batch, {r.seed: r for r in known}))
    for report in reports:
        if report.error:
            raise FailedGameError(f"campaign, seed {report.seed}: {report.error}")
    return reports


def _report(batch: CampaignBatch, known: dict[int, CampaignReport], seed: int) -> CampaignReport:
    return known.get(seed) or next(replace(batch, seed=seed).play_all())


def _wins(reports: Sequence[CampaignReport]) -> list[bool]:
    return [each.outcome == CampaignOutcome.WON for each in reports]


def _figures(reports: Sequence[CampaignReport]) -> tuple[str, ...]:
    return (
        percentage(_wins(reports)),
        f"{sum(len(each.weeks) >= _LATE_WEEK for each in reports) / len(reports):.0%}",
        f"{sum(each.deaths > 0 for each in reports) / len(reports):.0%}",
        mean([each.deaths for each in reports], ".1f"),
        mean([each.scars for each in reports], ".1f"),
    )
