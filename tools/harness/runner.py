"""Plays the game or the campaign that a spec determines, and reports any failure."""

import traceback
from typing import NamedTuple

from tools.harness.checked_campaign import CheckedCampaign
from tools.harness.checked_game import CheckedGame, is_round_trip
from tools.harness.game_matrix import GameSpec
from tools.harness.random_setups import random_setup
from tools.harness.rule_coverage import CoverageItem


class HarnessReport(NamedTuple):
    """The result of one checked game or campaign."""

    spec: GameSpec
    commands: int
    outcome: str | None
    coverage: set[CoverageItem]
    failure: str | None


def play(spec: GameSpec, round_trip: bool = False) -> HarnessReport:
    checked: CheckedGame | CheckedCampaign | None = None
    failure = None
    try:
        if spec.campaign:
            checked = CheckedCampaign(spec.seed, spec.bot)
        else:
            round_trip = round_trip or is_round_trip(spec.seed)
            checked = CheckedGame(random_setup(spec), spec.bot, round_trip)
        checked.play()
    except Exception:
        failure = traceback.format_exc()
    if checked is None:
        return HarnessReport(spec, 0, None, set(), failure)
    return HarnessReport(spec, checked.commands, checked.outcome, checked.coverage, failure)
