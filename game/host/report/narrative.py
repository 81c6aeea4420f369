"""A game in sentences: what mattered in each Round, and the turning points."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from game.host.report.luck import rolled_check
from game.model import events
from game.model.model_state import FOES, HERDS
from game.model.table_state import Table
from game.model.terms import Role, Tier
from game.records.deeds import kills
from game.records.encounter_report import TIER_WORDS
from game.records.replay import ReplayMoment
from game.records.text_format import count, listed, possessive
from game.rules.queries.standings import goal_of, objective_status, total, winners

_MOST_LOG_LINES = 4
_MOST_TURNING_POINTS = 5
_LONG_ODDS, _SHORT_ODDS = 0.35, 0.85
_WEATHER_RULE = "L4"
_GOAL_EVENTS = (
    events.GoalNoted,
    events.MarkerPlaced,
    events.MarkerCarried,
    events.MarkerRemoved,
    events.CounterSet,
    events.ModelActivated,
    events.WithdrawalSounded,
    events.ArtifactWon,
)


def by_round(moments: Sequence[ReplayMoment]) -> dict[int, list[ReplayMoment]]:
    """The moments of each Round that began. Set-up is left out."""
    grouped = groupby(moments, lambda moment: moment.after.clock.round)
    return {number: list(own) for number, own in grouped if number}


def side_name(table: Table, side: str) -> str:
    if side in table.crews:
        return table.crews[side].name
    return {FOES: "The Foes", HERDS: "The herds"}.get(side, side)


def scores_ru(table: Table) -> bool:
    """Whether the game has a running score, as against a verdict or Renown at its end."""
    return bool(goal_of(table.scenario).unit) and not objective_status(table)


def round_sentences(moments: Sequence[ReplayMoment]) -> list[str]:
    """What mattered in one Round."""
    goal_lines = [
        f"{line.text.removesuffix('.')}." if line.text[-1:] not in "!?" else line.text
        for moment in moments
        if isinstance(moment.event, _GOAL_EVENTS) and (line := moment.line)
    ]
    told = [
        *_arrivals(moments[0].before, moments[-1].after),
        *_attacks(moments),
        *_deaths(moments),
        *_injuries(moments[0].before, moments[-1].after),
        *_hunting(moments),
        *list(dict.fromkeys(goal_lines))[-_MOST_LOG_LINES:],
        *_departures(moments[0].before, moments[-1].after),
    ]
    return told or ["No blow was struck."]


def _arrivals(start: Table, end: Table) -> Iterator[str]:
    there = {model.id for model in start.standing}
    if new := [each.name for each in end.standing if each.is_foe and each.id not in there]:
        yield f"{listed(new)} came onto the table."


def _departures(start: Table, end: Table) -> Iterator[str]:
    there = {model.id for model in start.standing}
    if gone := [
        each.name
        for each in end.models.values()
        if each.id in there and each.alive and not each.on_table and not each.is_animal
    ]:
        yield f"{listed(gone)} left the table."


def _attacks(moments: Sequence[ReplayMoment]) -> Iterator[str]:
    table, made, hit = moments[-1].after, Counter[str](), Counter[str]()
    for moment in moments:
        if isinstance(attack := moment.event, events.Attacked):
            side = table.models[attack.attacker].side
            made[side] += 1
            hit[side] += attack.hit
    for side, number in made.items():
        yield f"{side_name(table, side)} hit with {hit[side]} of {count(number, 'Attack')}."


def _deaths(moments: Sequence[ReplayMoment]) -> Iterator[str]:
    victims: dict[str, list[str]] = {}
    for kill in kills(moments):
        victims.setdefault(kill.killer.name if kill.killer else "", []).append(kill.victim.name)
    for killer, names in victims.items():
        yield f"{killer} killed {listed(names)}." if killer else f"{listed(names)} died."


def _injuries(start: Table, end: Table) -> Iterator[str]:
    for model in end.models.values():
        was = start.models.get(model.id, model)
        if not model.alive or model.lost <= was.lost or model.band not in (None, model.id):
            continue
        if model.role is Role.ADVERSARY:
            name = model.profile.name if model.band else model.name
            yield f"{name} was down to {model.wounds_left} of {model.full_wounds} Wounds."
        elif model.is_crew and model.tier in (Tier.SERIOUS, Tier.CRITICAL):
            yield f"{model.name} was {TIER_WORDS[model.tier]}."


def _hunting(moments: Sequence[ReplayMoment]) -> Iterator[str]:
    table, banked, harvested = moments[-1].after, Counter[str](), Counter[str]()
    bolted = set()
    for moment in moments:
        match moment.event:
            case events.Harvested(model):
                harvested[table.models[model].side] += 1
            case events.Banked(model, carcasses):
                banked[table.models[model].side] += carcasses
            case events.HerdBolted(herd):
                bolted.add(herd)
    if bolted:
        yield f"{count(len(bolted), 'herd')} bolted."
    for side in harvested | banked:
        deeds = (("Harvested", harvested[side]), ("banked", banked[side]))
        done = listed(f"{verb} {count(n, 'carcass')}" for verb, n in deeds if n)
        yield f"{side_name(table, side)} {done}."


class _Candidate(NamedTuple):
    """A possible turning point."""

    weight: float
    position: int
    text: str


def turning_points(moments: Sequence[ReplayMoment]) -> list[str]:
    """The few moments that weighed most, in the order in which they came."""
    found = [*_key_deaths(moments), *_upsets(moments), *_goal_changes(moments), *_swings(moments)]
    chosen = sorted(found, reverse=True)[:_MOST_TURNING_POINTS]
    return [each.text for each in sorted(chosen, key=lambda each: each.position)]


def _key_deaths(moments: Sequence[ReplayMoment]) -> Iterator[_Candidate]:
    weights = {Role.ADVERSARY: 10, Role.CAZADOR: 8}
    for number, kill in enumerate(kills(moments)):
        if kill.victim.role in weights or kill.victim.is_crew or not number:
            weight = weights.get(kill.victim.role, 5 if kill.victim.is_crew else 2)
            yield _Candidate(weight, kill.position, kill.text)


def _upsets(moments: Sequence[ReplayMoment]) -> Iterator[_Candidate]:
    """The least likely Attack that wounded, and the likeliest that missed."""
    hits, misses = [], []
    for position, moment in enumerate(moments, 1):
        if isinstance(attack := moment.event, events.Attacked) and (roll := rolled_check(moment)):
            table = moment.before
            who, whom = table.models[attack.attacker].name, table.models[attack.target].name
            percent = min(max(round(100 * roll.chance), 1), 99)
            rest = f"{whom} in Round {table.clock.round}, with the odds of a hit at {percent}%."
            if attack.wounds and roll.chance <= _LONG_ODDS:
                hits.append(_Candidate(5 - roll.chance, position, f"{who} wounded {rest}"))
            elif not attack.hit and roll.chance >= _SHORT_ODDS:
                misses.append(_Candidate(3 + roll.chance, position, f"{who} missed {rest}"))
    yield from (max(each) for each in (hits, misses) if each)


def _goal_changes(moments: Sequence[ReplayMoment]) -> Iterator[_Candidate]:
    for position, moment in enumerate(moments, 1):
        number = moment.after.clock.round
        noted = isinstance(moment.event, events.GoalNoted | events.WithdrawalSounded)
        if noted and number and (line := moment.line) and line.rule != _WEATHER_RULE:
            yield _Candidate(6, position, f"Round {number}: {line.text}")


def _swings(moments: Sequence[ReplayMoment]) -> Iterator[_Candidate]:
    """The last change of the lead, and the Round that gained a crew most."""
    if not moments or not scores_ru(moments[-1].after):
        return
    rounds, gains, leads = by_round(moments), [], []
    position = len(moments) - sum(map(len, rounds.values()))
    leader, before = None, Counter[str]()
    for number, own in rounds.items():
        table, position = own[-1].after, position + len(own)
        for id, crew in table.crews.items():
            gain, before[id] = total(table, id) - before[id], total(table, id)
            text = f"Round {number} was {possessive(crew.name)} best, and gained {gain} RU."
            gains.append((gain, position, text))
        first, *level = winners(table)
        if len(table.crews) > 1 and not level and first != leader:
            leader, name = first, table.crews[first].name
            text = f"{name} took the lead in Round {number}, with {before[first]} RU."
            leads.append(_Candidate(9, position, text))
    yield from leads[-1:]
    if gains and (best := max(gains))[0] > 0:
        yield _Candidate(7, *best[1:])


def referee_changes(moments: Sequence[ReplayMoment]) -> list[str]:
    """Each ruling and Rewind, as the log words it."""
    return [
        f"Round {moment.before.clock.round}: {line.text}"
        for moment in moments
        if moment.after.rulings > moment.before.rulings and (line := moment.line)
    ]
