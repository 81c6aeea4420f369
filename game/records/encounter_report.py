"""W9: the encounter report. Phase by phase, who struck whom, and what each wound led to."""

from collections.abc import Iterable
from itertools import groupby

from msgspec import Struct

from game.model.events import ArtifactWon, Attacked, Event, Fled, Healed, WithdrawalSounded, Wounded
from game.model.model_state import Model
from game.model.setup import Setup
from game.model.terms import Tier
from game.records.replay import ReplayMoment, moments
from game.records.text_format import count

TIER_WORDS = {
    Tier.UNHURT: "unhurt",
    Tier.LIGHT: "lightly wounded",
    Tier.SERIOUS: "seriously wounded",
    Tier.CRITICAL: "critically wounded",
    Tier.DEAD: "killed",
}


class EncounterEntry(Struct, frozen=True):
    """One line of the encounter report."""

    text: str
    tier: Tier | None = None
    """The tier that a wound, or its healing, led to."""


class EncounterPhase(Struct, frozen=True):
    """The report's entries for one phase, which is a Tick (W7)."""

    round: int
    tick: int
    entries: tuple[EncounterEntry, ...]

    @property
    def title(self) -> str:
        return f"Round {self.round}, Tick {self.tick}"


def encounter_report(setup: Setup, events: Iterable[Event]) -> list[EncounterPhase]:
    """The phases in which there is something to report, in order."""
    dated = (
        (moment.after.when(moment.after.clock.now), entry)
        for moment in moments(setup, events)
        if (entry := _entry(moment))
    )
    return [
        EncounterPhase(round, tick, tuple(entry for _, entry in entries))
        for (round, tick), entries in groupby(dated, lambda pair: pair[0])
    ]


def _entry(moment: ReplayMoment) -> EncounterEntry | None:
    models, crews = moment.after.models, moment.after.crews
    match moment.event:
        case Attacked() as attack:
            attacker, target = models[attack.attacker].name, models[attack.target].name
            if attack.wounds:
                dealt = count(attack.wounds, "Wound")
                return EncounterEntry(f"{attacker} strikes {target} ({attack.weapon}) for {dealt}.")
            text = f"{attacker} attacks {target} ({attack.weapon}), and does no harm."
            return EncounterEntry(text)
        case Wounded(model, wounds, cause, by) if wounds:
            source = models[by].name if by else cause
            return _change(models[model], f"loses {count(wounds, 'Wound')} to {source}")
        case Healed(model, wounds, cause) if wounds:
            return _change(models[model], f"regains {count(wounds, 'Wound')} ({cause})")
        case Fled(model):
            return EncounterEntry(f"{models[model].name} gets away.")
        case WithdrawalSounded(crew):
            return EncounterEntry(f"{crews[crew].name} must withdraw, having bled enough.")
        case ArtifactWon(crew, artifact):
            return EncounterEntry(f"An artifact goes to {crews[crew].name}: {artifact.name}.")
    return None


def _change(model: Model, what: str) -> EncounterEntry:
    left = f", with {model.wounds_left} of {model.full_wounds} left" * (model.wounds_left > 0)
    return EncounterEntry(f"{model.name} {what}: {TIER_WORDS[model.tier]}{left}.", model.tier)
