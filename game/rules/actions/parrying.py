"""Parry, and its counter-blow (A7)."""

from collections.abc import Iterator

from game.model.checks import Check, Modifier, Sway
from game.model.commands import Parry
from game.model.events import Attacked, PostureLapsed, PostureTaken
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, ModelId, Posture, Skill
from game.rules.actions.procedure import ActionProcedure, Refusal, target_objection
from game.rules.checks import attempt, skill_check
from game.rules.combat.blow import Blow
from game.rules.combat.plan import best, legal_plans, unarmable
from game.rules.frames import Consequence, Frame, Play
from game.rules.hooks import Hook
from game.rules.sides import distance, hostiles
from game.rules.stats import menace

_RIPOSTE = Modifier(Sway.ADVANTAGE, "Counter-blow", "A7")


class RaisingGuard(ActionProcedure[Parry]):
    order = Parry
    action = Action.PARRY
    rule = "A7"
    summary = (
        "One Hostile’s next melee hit on it is cancelled, and it strikes back with Advantage. "
        "Lapses at its next Turn."
    )
    base_ticks = 4

    def lack(self, table: Table, model: Model) -> Refusal | None:
        nobody = Refusal("no Hostile", "No Hostile is on the table.")
        return unarmable(model, self.action) or (None if hostiles(table, model) else nobody)

    def choices(self, table: Table, model: Model) -> Iterator[Parry]:
        """The likeliest to strike first."""
        others = sorted(hostiles(table, model), key=lambda m: (m.is_animal, distance(model, m)))
        return (Parry(model.id, other.id) for other in others)

    def objection(self, table: Table, model: Model, order: Parry) -> str | None:
        return target_objection(table, model, order.against)

    def check_for(self, table: Table, model: Model, order: Parry) -> Check:
        return skill_check(table, model, Skill.MELEE, menace(table, table.models[order.against]))

    def perform(self, play: Play, model: Model, order: Parry) -> None:
        if attempt(play, self.check_for(play.table, model, order), "parry"):
            play.do(PostureTaken(model.id, Posture.PARRYING, order.against))


class Parrying(Hook, name=Posture.PARRYING):
    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if (check.roller, check.target, check.skill) == (bearer.parries, bearer.id, Skill.MELEE):
            yield Modifier(Sway.CANCEL, "Parry", "A7")

    def when_attacked(self, table: Table, bearer: Model, attack: Attacked) -> Iterator[Consequence]:
        if attack.cancelled:
            yield PostureLapsed(bearer.id, Posture.PARRYING)
            yield StrikeBack(bearer.id, attack.attacker)

    def at_turn_start(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        yield PostureLapsed(bearer.id, Posture.PARRYING)


class StrikeBack(Frame, frozen=True, tag="strike_back"):
    """With its best melee weapon, at no cost, if it can reach."""

    model: ModelId
    target: ModelId

    def run(self, play: Play) -> None:
        model, target = play.table.models[self.model], play.table.models[self.target]
        plans = legal_plans(play.table, model, target) if model.on_table else []
        if melee := [plan for plan in plans if not plan.means.strike.shooting]:
            play.do(Blow(model.id, target.id, best(melee).means.strike, edge=(_RIPOSTE,)))
