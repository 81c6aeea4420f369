"""W9: the encounter report. Phase by phase, who struck whom, and what each wound led to."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from game.model.events import (
    ArtifactWon,
    Attacked,
    Event,
    Fled,
    Healed,
    WithdrawalSounded,
    Wounded,
)
from game.model.models import Model
from game.model.setup import Setup
from game.model.terms import Tier
from game.records.phrases import count
from game.records.replay import Moment, moments

TIER_WORDS = {
    Tier.UNHURT: "unhurt",
    Tier.LIGHT: "lightly wounded",
    Tier.SERIOUS: "seriously wounded",
    Tier.CRITICAL: "critically wounded",
    Tier.DEAD: "killed",
}


class Entry(Struct, frozen=True):
    text: str
    tier: Tier | None = None
    """The one that a wound, or its healing, led to."""


class Phase(Struct, frozen=True):
    """W7: a Tick."""

    round: int
    tick: int
    entries: tuple[Entry, ...]

    @property
    def title(self) -> str:
        return f"Round {self.round}, Tick {self.tick}"


def encounter(setup: Setup, events: Iterable[Event]) -> list[Phase]:
    """The phases in which there is something to report, in order."""
    dated = (
        (moment.after.when(moment.after.clock.now), entry)
        for moment in moments(setup, events)
        if (entry := _entry(moment))
    )
    return [
        Phase(round, tick, tuple(entry for _, entry in entries))
        for (round, tick), entries in groupby(dated, lambda pair: pair[0])
    ]


def _entry(moment: Moment) -> Entry | None:
    models, crews = moment.after.models, moment.after.crews
    match moment.event:
        case Attacked() as blow:
            attacker, target = models[blow.attacker].name, models[blow.target].name
            if blow.wounds:
                dealt = count(blow.wounds, "Wound")
                return Entry(f"{attacker} strikes {target} ({blow.weapon}) for {dealt}.")
            return Entry(f"{attacker} attacks {target} ({blow.weapon}), and does no harm.")
        case Wounded(model, wounds, cause, by) if wounds:
            source = models[by].name if by else cause
            return _change(models[model], f"loses {count(wounds, 'Wound')} to {source}")
        case Healed(model, wounds, cause) if wounds:
            return _change(models[model], f"regains {count(wounds, 'Wound')} ({cause})")
        case Fled(model):
            return Entry(f"{models[model].name} gets away.")
        case WithdrawalSounded(crew):
            return Entry(f"{crews[crew].name} must withdraw, having bled enough.")
        case ArtifactWon(crew, artifact):
            return Entry(f"An artifact goes to {crews[crew].name}: {artifact.name}.")
    return None


def _change(model: Model, what: str) -> Entry:
    left = f", with {model.wounds_left} of {model.full_wounds} left" * (model.wounds_left > 0)
    return Entry(f"{model.name} {what}: {TIER_WORDS[model.tier]}{left}.", model.tier)
