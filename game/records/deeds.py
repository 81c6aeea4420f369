"""The kills of a game and each Model's deeds, derived from its events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Struct

from game.model.events import Attacked, Banked, Died, Harvested, Wounded
from game.model.model_state import Model
from game.model.terms import ModelId, Role
from game.records.replay import ReplayMoment
from game.records.text_format import count


class Kill(Struct, frozen=True):
    """One death: when it came, who dealt it, and with what."""

    position: int
    """How many events had happened, its own included."""
    round: int
    victim: Model
    killer: Model | None
    blow: Wounded | None
    """The loss of Wounds that killed, if one did."""

    @property
    def text(self) -> str:
        """A sentence such as "Sol killed Wolf 2 in Round 3 (Bow, 4 Wounds)"."""
        victim = self.victim.name
        what = f"{self.killer.name} killed {victim}" if self.killer else f"{victim} died"
        when = f"in Round {self.round}" if self.round else "during set-up"
        how = f" ({self.blow.cause}, {count(self.blow.wounds, 'Wound')})" if self.blow else ""
        return f"{what} {when}{how}."


class Deeds(Struct, frozen=True):
    """What one Model did and suffered. Harm to its own side is not counted as dealt."""

    attacks: int = 0
    hits: int = 0
    kills: int = 0
    harvested: int = 0
    banked: int = 0
    wounds_dealt: int = 0
    wounds_taken: int = 0

    @property
    def text(self) -> str:
        """A sentence that lists every count but those of nothing."""
        clauses = (
            (self.kills, count(self.kills, "kill")),
            (self.attacks, f"hit with {self.hits} of {count(self.attacks, 'Attack')}"),
            (self.wounds_dealt, f"dealt {count(self.wounds_dealt, 'Wound')}"),
            (self.wounds_taken, f"took {count(self.wounds_taken, 'Wound')}"),
            (self.harvested, f"Harvested {count(self.harvested, 'carcass')}"),
            (self.banked, f"banked {self.banked}"),
        )
        words = ", ".join(clause for number, clause in clauses if number) or "no deeds"
        return f"{words[0].upper()}{words[1:]}."


def kills(moments: Iterable[ReplayMoment]) -> list[Kill]:
    """Every death in a game, in order."""
    found = []
    last_blows: dict[ModelId, Wounded] = {}
    for position, moment in enumerate(moments, 1):
        table = moment.after
        match moment.event:
            case Wounded(model) as blow:
                last_blows |= {each.id: blow for each in table.band(table.models[model])}
            case Died(model, by):
                victim, killer = table.models[model], table.models[by] if by else None
                fatal = last_blows.get(model) if victim.part or not victim.wounds_left else None
                found.append(Kill(position, table.clock.round, victim, killer, fatal))
    return found


def killing_blow(deaths: Sequence[Kill]) -> Kill | None:
    """The last death of an Adversary, or with none the last death of all."""
    adversaries = [kill for kill in deaths if kill.victim.role is Role.ADVERSARY]
    return next(reversed(adversaries or deaths), None)


def deeds(moments: Iterable[ReplayMoment]) -> defaultdict[ModelId, Deeds]:
    """Each Model's deeds. One that did nothing has them all at nought."""
    counts: defaultdict[ModelId, Counter[str]] = defaultdict(Counter)
    for moment in moments:
        models = moment.after.models
        match moment.event:
            case Attacked() as attack:
                counts[attack.attacker].update(attacks=1, hits=int(attack.hit))
            case Wounded(model, wounds, _, by):
                counts[model].update(wounds_taken=wounds)
                if by and models[by].side != models[model].side:
                    counts[by].update(wounds_dealt=wounds)
            case Died(model, by) if by and models[by].side != models[model].side:
                counts[by].update(kills=1)
            case Harvested(model):
                counts[model].update(harvested=1)
            case Banked(model, carcasses):
                counts[model].update(banked=carcasses)
    return defaultdict(Deeds, {model: Deeds(**each) for model, each in counts.items()})
