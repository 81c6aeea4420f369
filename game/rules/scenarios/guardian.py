"""The Guardian: tactics, simultaneous wounds and the prize (W5-W7)."""

from collections.abc import Iterator, Sequence

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.events import ArtifactWon, Assessed, WithdrawalSounded
from game.model.model_state import Model
from game.model.setup import MOST_PLAYERS, PackMember
from game.model.table_state import Crew, Table
from game.model.terms import Action, Outcome, Role, Tactic
from game.rules.combat.wounds import GainCondition, LoseWounds
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.queries.crews import leaders, withdrawal_count, withdrawal_reached
from game.rules.scenarios.adversary_hunt import AdversaryHunt
from game.rules.scenarios.goal import Progress

MOST_LEADERS = 5
_OFFENSIVE_ACTIONS = (Action.ATTACK, Action.PARRY, Action.CAST_RITUAL, Action.SET_TRAP)


class Guardian(AdversaryHunt, name="guardian"):
    """The Adversary Hunt with tactics, simultaneous wounds and a prize (W5-W7)."""

    defers_harm = shares_pack = has_tactic = fixes_adversary = has_encounter_report = True

    def crew_problem(self, members: Sequence[PackMember]) -> str | None:
        roles = [member.profile.role for member in members]
        others = [role for role in roles if role not in (Role.CAZADOR, Role.COMPANION)]
        if others != [Role.ESCORT] or not 1 <= len(roles) - 1 <= MOST_LEADERS:
            return f"it takes 1 to {MOST_LEADERS} leaders and the Dozen, and nobody else"
        if len({member.player for member in members}) > MOST_PLAYERS:
            return f"it is for 1 to {MOST_PLAYERS} players"
        return None

    def excludes(self, member: PackMember) -> None:
        """Excludes nobody: the escort belongs here (W6)."""

    def progress(self, table: Table, crew: Crew) -> Progress:
        """Returns how near the crew is to withdrawing (W5)."""
        count = withdrawal_count(table, crew.id)
        if crew.withdrawing:
            text = "Withdrawal is sounded: make for an Exit"
        elif count:
            text = f"{count[0]} of {count[1]} leaders hurt badly enough to withdraw"
        else:
            text = "No withdrawal, and no Fleeing"
        at_risk = count is not None and count[0] + 1 >= count[1]
        return Progress(text, "Tactic", crew.tactic.label, at_risk, crew.withdrawing)

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        crew = table.crews.get(bearer.side)
        if bearer.held_wounds and bearer.doomed and action is not Action.ATTACK:
            return "mortally wounded"
        if crew and crew.withdrawing and action in _OFFENSIVE_ACTIONS:
            return "withdrawing"
        if crew and crew.tactic is Tactic.BLAZE_OF_GLORY and action is Action.FLEE:
            return "in a Blaze of Glory"
        return None

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.action is Action.FLEE and table.crews[bearer.side].withdrawing:
            yield Modifier(ModifierEffect.ADVANTAGE, "Withdrawing", "W5")

    def at_tick_end(self, table: Table) -> Iterator[Consequence]:
        """W7: all the Wounds, and only then the Conditions, which may make somebody run."""
        held = [model for model in table.models.values() if _has_held_harm(model)]
        yield from (Assessed(model.id) for model in held)
        for model in held:
            for each in model.held_wounds:
                yield LoseWounds(model.id, each.wounds, each.cause, each.by, at_once=True)
        for model in held:
            yield from (GainCondition(model.id, *each) for each in model.held_conditions.items())
        yield CheckWithdrawal()

    def amend_ending(self, table: Table, outcome: Outcome) -> Outcome | None:
        if any(map(_has_held_harm, table.models.values())):
            return None
        blazing = any(crew.tactic is Tactic.BLAZE_OF_GLORY for crew in table.crews.values())
        return Outcome.DEFEAT if blazing and outcome is Outcome.DRAW else outcome

    def at_game_end(self, table: Table) -> Iterator[Consequence]:
        for crew in table.crews:
            won = table.outcome is Outcome.VICTORY and any(m.alive for m in leaders(table, crew))
            if won and table.scenario.prize:
                yield ArtifactWon(crew, table.scenario.prize)


def _has_held_harm(model: Model) -> bool:
    return bool(model.held_wounds or model.held_conditions)


class CheckWithdrawal(Task, frozen=True, tag="take_stock"):
    """W5: tests for withdrawal at the end of each Tick. Once sounded, it stands."""

    def run(self, play: Play) -> None:
        for crew in play.table.crews.values():
            if not crew.withdrawing and withdrawal_reached(play.table, crew.id):
                play.do(WithdrawalSounded(crew.id))
