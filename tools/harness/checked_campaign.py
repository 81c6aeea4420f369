"""Plays one campaign, with every hunt a checked game."""

from random import Random

from game.campaign.commands import CampaignCommand, FinishHunt
from game.campaign.engine import advance
from game.campaign.hunt_report import hunt_report
from game.campaign.hunt_setup import hunt_setup
from game.campaign.manager import SensibleManager, random_manager
from game.campaign.start import DIFFICULTIES, USUAL_PACK, new_campaign
from game.campaign.state import Phase
from game.content.catalogue import shipped
from game.host.campaign import file_format
from game.host.campaign.file_format import StoredCampaign
from game.model.setup import MOST_PLAYERS
from tools.harness.checked_game import MOST_COMMANDS, CheckedGame, is_round_trip
from tools.harness.invariants import require
from tools.harness.rule_coverage import CoverageItem


class CheckedCampaign:
    """A bot's campaign, which must open from its file before and after every hunt."""

    def __init__(self, seed: int, bot: str) -> None:
        rng, known = Random(seed), shipped()
        packs = [known.drafts[USUAL_PACK]] * rng.randint(1, MOST_PLAYERS)
        self._campaign = new_campaign(known, packs, seed, rng.choice(list(DIFFICULTIES)))
        self._manager = rng.choice((random_manager, SensibleManager()))
        self._bot, self._hunts = bot, list[CheckedGame]()

    @property
    def commands(self) -> int:
        """How many were given in its hunts."""
        return sum(hunt.commands for hunt in self._hunts)

    @property
    def outcome(self) -> str | None:
        return self._campaign.outcome

    @property
    def coverage(self) -> set[CoverageItem]:
        return {item for hunt in self._hunts for item in hunt.coverage}

    def play(self) -> None:
        """Plays to the end, or to the first InvariantError."""
        for _ in range(MOST_COMMANDS):
            if self._campaign.phase is Phase.OVER:
                break
            if self._campaign.hunt:
                self._check_file()
                self._submit(self._play_hunt())
                self._check_file()
            else:
                self._submit(self._manager(self._campaign))
        require(self._campaign.phase is Phase.OVER, "the campaign does not end")

    def _submit(self, command: CampaignCommand) -> None:
        self._campaign, _events = advance(self._campaign, command)

    def _play_hunt(self) -> FinishHunt:
        setup = hunt_setup(self._campaign)
        self._hunts.append(hunt := CheckedGame(setup, self._bot, is_round_trip(setup.seed)))
        hunt.play()
        return FinishHunt(hunt_report(setup, hunt.events))

    def _check_file(self) -> None:
        hunt_save = "week-01-000000.json" if self._campaign.hunt else ""
        stored = StoredCampaign(campaign=self._campaign, hunt_save=hunt_save)
        loaded = file_format.decode(file_format.encode(stored), "the campaign")
        require(loaded == stored, "a load changes the campaign")
