"""The sections that compare stalking with the baselines, in solo Wild Hunts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from game.bots import BOTS, Bot
from game.host.match import Match
from game.host.setup import content_library
from game.host.setups import Choices, resolve
from game.model.events import ActionTaken, Attacked, Event, HerdLeft
from game.model.setup import Setup
from game.model.table_state import Table
from game.model.terms import Action, Stance, Tier
from game.rules.queries.standings import total
from tools.balance import baselines
from tools.balance.hunts import WILD_HUNT
from tools.balance.markdown_tables import heading, mean, percentage, row
from tools.balance.runner import BatchRunner

_SERIOUS_OR_WORSE = (Tier.SERIOUS, Tier.CRITICAL, Tier.DEAD)


class HuntFigures(NamedTuple):
    """What is measured of one solo hunt."""

    ru: int
    banked: int
    scored: int
    """The carcasses that scored, in camp or not."""
    early_kill: bool
    """Whether an animal died on the first Tick."""
    wounded_by_foe: bool
    """Whether a Foe's hit left a Character seriously wounded or worse."""
    killed: int
    herds_lost: int
    actions: Counter[Action]
    """The Characters'. A Turn with only a free Move is a Pass."""
    idle_turns: int
    """The Characters' Passes in which they did not even move."""


def play_hunt(setup: Setup, bot: Bot, seed: int) -> HuntFigures:
    match = Match.new(replace(setup, seed=seed), [None])
    while decision := match.decision:
        match.submit(bot(match.table, decision, Random(seed)))
    return _figures(match.opening, match.events)


def _figures(table: Table, events: Sequence[Event]) -> HuntFigures:
    actions: Counter[Action] = Counter()
    early_kill = wounded = False
    idle, struck = 0, None
    for event in events:
        if isinstance(event, ActionTaken) and table.models[event.model].is_character:
            actions[event.action] += 1
            idle += event.action is Action.PASS and not (table.turn and table.turn.went)
        elif isinstance(event, Attacked):
            struck = event.target if event.wounds and table.models[event.attacker].is_foe else None
        before, table = table, event.apply(table)
        if struck and (victim := table.models[struck]).lost > before.models[struck].lost:
            wounded |= victim.is_character and victim.tier in _SERIOUS_OR_WORSE
            struck = None
        if table.clock.now == 1:
            early_kill |= any(each.is_animal and not each.alive for each in table.models.values())
    (crew,) = table.crews.values()
    members = table.members(crew.id)
    return HuntFigures(
        ru=total(table, crew.id),
        banked=crew.banked,
        scored=crew.banked + sum(each.load for each in members),
        early_kill=early_kill,
        wounded_by_foe=wounded,
        killed=sum(each.is_character and not each.alive for each in members),
        herds_lost=sum(isinstance(each, HerdLeft) for each in events),
        actions=actions,
        idle_turns=idle,
    )


def against_heedless(runner: BatchRunner) -> Iterator[str]:
    """Plays the usual Wild Hunt heedlessly, and with each bot that stalks."""
    setup = resolve(Choices(scenario=WILD_HUNT))
    bots = {"Heedless": baselines.heedless} | {f"`{n}`": BOTS[n] for n in ("greedy", "planner")}
    columns = [runner.map_seeds(WILD_HUNT, partial(play_hunt, setup, bot)) for bot in bots.values()]
    heedless = fmean(each.ru for each in columns[0])
    yield heading("Wild, Neutral", *bots)
    cells = [_column(hunts, heedless) for hunts in columns]
    for measure in cells[0]:
        yield row(measure, *(each[measure] for each in cells))


def _column(hunts: Sequence[HuntFigures], heedless: float) -> dict[str, str]:
    scores, scored = [each.ru for each in hunts], sum(each.scored for each in hunts)
    actions: Counter[Action] = sum((each.actions for each in hunts), Counter())
    turns = actions.total()
    return {
        "Mean RU": mean(scores),
        "More than heedless play": f"{fmean(scores) / heedless - 1:+.0%}" if heedless > 0 else "",
        "Carcasses scored": mean([each.scored for each in hunts], ".1f"),
        "Of those, from camp": f"{sum(each.banked for each in hunts) / max(scored, 1):.0%}",
        "Herds that left the table": mean([each.herds_lost for each in hunts], ".1f"),
        "Games with a kill on Tick 1": percentage([each.early_kill for each in hunts]),
        "A Foe seriously wounds somebody": percentage([each.wounded_by_foe for each in hunts]),
        "Characters killed": mean([each.killed for each in hunts], ".2f"),
        "Characters’ Actions that are Hides": f"{actions[Action.HIDE] / turns:.0%}",
        "Passes, most of them after a Move": f"{actions[Action.PASS] / turns:.0%}",
        "Passes with no Move": f"{sum(each.idle_turns for each in hunts) / turns:.0%}",
    }


def one_carcass(runner: BatchRunner) -> Iterator[str]:
    """Counts the games in which taking one carcass and leaving makes par."""
    yield heading("Makes par (mean RU)", *(stance.label for stance in Stance))
    for id, difficulty in content_library.scenario(WILD_HUNT).scenario.difficulties.items():
        cells = []
        for stance in Stance:
            setup = resolve(Choices(scenario=WILD_HUNT, difficulty=id, stances=(stance,)))
            hunts = runner.map_seeds(WILD_HUNT, partial(play_hunt, setup, baselines.one_carcass))
            made = fmean(each.ru >= difficulty.par[stance] for each in hunts)
            cells.append(f"{made:.0%} ({fmean(each.ru for each in hunts):.0f})")
        yield row(difficulty.name, *cells)
