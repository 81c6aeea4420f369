"""`huntfield campaign --bot`: whole campaigns played by a bot, and a report of them."""

from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress

from game.bots import BOTS
from game.campaign.start import DIFFICULTIES, USUAL_DIFFICULTY
from game.campaign.state import CampaignOutcome
from game.cli import batches, console
from game.content.generator.request import SEED_DIGITS
from game.host.batch.campaigns import CampaignBatch, CampaignReport
from game.host.batch.runner import progress_bar
from game.host.batch.stats import rate
from game.host.setup.choice_validation import check_range, match_choice
from game.host.setups import draw_seed
from game.model.errors import BadInputError
from game.records.text_format import count


def run(arguments: Namespace) -> int:
    batch, reports = _batch(arguments), list[CampaignReport]()
    jobs, bar = batches.job_count(arguments.jobs), progress_bar(batch.games, "campaign")
    with batches.deferred_interrupt() as pressed:
        with suppress(KeyboardInterrupt), bar, closing(batch.play_all(jobs, pressed)) as played:
            for report in played:
                reports.append(report)
                bar.update()
        cut_short = len(reports) < batch.games
        if arguments.json:
            about = {"bot": batch.bot, "difficulty": batch.difficulty, "interrupted": cut_short}
            console.print_json({**about, "campaigns": reports})
        else:
            for line in _text(batch, reports):
                console.print_line(line)
    errors = {each.seed: each.error for each in reports if each.error}
    return batches.exit_status("campaign", errors, len(reports), batch.games)


def _batch(arguments: Namespace) -> CampaignBatch:
    games, seed = arguments.games or 1, draw_seed() if arguments.seed is None else arguments.seed
    check_range("--games", games, 1, batches.MOST_GAMES)
    if max(abs(seed), abs(seed + games - 1)) >= 10**SEED_DIGITS:
        raise BadInputError("--seed", f"each campaign’s must have at most {SEED_DIGITS} digits")
    difficulty = USUAL_DIFFICULTY if arguments.difficulty is None else arguments.difficulty
    return CampaignBatch(
        bot=match_choice("bot", arguments.bot, BOTS),
        seed=seed,
        games=games,
        difficulty=match_choice("difficulty", difficulty, DIFFICULTIES),
    )


def _text(batch: CampaignBatch, reports: Sequence[CampaignReport]) -> Iterator[str]:
    yield f"The Long Winter, {DIFFICULTIES[batch.difficulty].name}, played by {batch.bot}"
    for each in reports:
        hearths = each.weeks[-1].hearths if each.weeks else 0
        figures = (
            count(hearths, "Hearth"),
            f"{len(each.beaten)} beaten",
            count(each.deaths, "death"),
        )
        weeks = count(len(each.weeks), "week")
        yield f"  Seed {each.seed}: {each.outcome} after {weeks} ({', '.join(figures)})"
    if finished := [each for each in reports if not each.error]:
        wins = sum(each.outcome == CampaignOutcome.WON for each in finished)
        share = rate(wins, len(finished))
        interval = f"95% interval {share.low:.0%} to {share.high:.0%}"
        yield f"Won {wins} of {len(finished)}: {share.value:.0%} ({interval})"
