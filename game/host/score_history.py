"""Each crew's score, Round by Round."""

from collections.abc import Iterable

from game.model.events import Event, RoundBegan, Scored
from game.model.setup import Setup
from game.model.terms import CrewId
from game.records.replay import moments
from game.rules.queries.standings import total


def scores_by_round(setup: Setup, events: Iterable[Event]) -> dict[CrewId, list[int]]:
    """Each crew's RU: none at the start, then as each Round closed, and last its final score."""
    scores: dict[CrewId, list[int]] = {}
    for moment in moments(setup, events):
        match moment.event:
            case RoundBegan(round):
                for crew in moment.before.crews:
                    scores.setdefault(crew, []).append(total(moment.before, crew) * (round > 1))
            case Scored(crew, _, final):
                scores.setdefault(crew, [0]).append(final)
    return scores
