"""The Guardian: tactics, simultaneous wounds and the prize (W5-W7)."""

from collections.abc import Iterator, Sequence

from game.model.allowances import MOST_PLAYERS
from game.model.checks import Check, Modifier, Sway
from game.model.events import ArtifactWon, Assessed, WithdrawalSounded
from game.model.models import Model
from game.model.setup import Member
from game.model.table import Table
from game.model.terms import Action, CrewId, Outcome, Role, Tactic, Tier
from game.rules.combat.wounds import Afflict, LoseWounds
from game.rules.frames import Consequence, Frame, Play
from game.rules.scenarios.adversary_hunt import AdversaryHunt

MOST_LEADERS = 5
BLOOD = {
    Tactic.MEASURED: (2, (Tier.SERIOUS, Tier.CRITICAL, Tier.DEAD)),
    Tactic.AMBITIOUS: (3, (Tier.CRITICAL, Tier.DEAD)),
}
"""W5: how many leaders sound the withdrawal, and the tiers that count, the mildest first."""
_WARLIKE = (Action.ATTACK, Action.PARRY, Action.CAST_RITUAL, Action.SET_TRAP)


def leaders(table: Table, crew: CrewId) -> list[Model]:
    return [m for m in table.members(crew) if m.is_character and m.role is not Role.ESCORT]


def blood_spilt(table: Table, crew: CrewId) -> tuple[int, int] | None:
    """W5: the leaders who count toward withdrawal, and how many sound it. None if it never does."""
    if blood := BLOOD.get(table.crews[crew].tactic):
        return sum(leader.tier in blood[1] for leader in leaders(table, crew)), blood[0]
    return None


def has_bled_enough(table: Table, crew: CrewId) -> bool:
    spilt = blood_spilt(table, crew)
    return spilt is not None and spilt[0] >= spilt[1]


class Guardian(AdversaryHunt, name="guardian"):
    defers_harm = True

    def unfit(self, members: Sequence[Member]) -> str | None:
        roles = [member.profile.role for member in members]
        led_by = roles.count(Role.CAZADOR) + roles.count(Role.COMPANION)
        if (
            not 1 <= led_by <= MOST_LEADERS
            or roles.count(Role.ESCORT) != 1
            or len(roles) > led_by + 1
        ):
            return f"it takes 1 to {MOST_LEADERS} leaders and the Dozen, and nobody else"
        if len({member.player for member in members}) > MOST_PLAYERS:
            return f"it is for 1 to {MOST_PLAYERS} players"
        return None

    def excludes(self, member: Member) -> None:
        """W6: the escort belongs here."""

    def forbids(self, table: Table, bearer: Model, action: Action) -> str | None:
        crew = table.crews.get(bearer.side)
        if bearer.held_wounds and bearer.doomed and action is not Action.ATTACK:
            return "mortally wounded"
        if crew and crew.withdrawing and action in _WARLIKE:
            return "withdrawing"
        if crew and crew.tactic is Tactic.BLAZE_OF_GLORY and action is Action.FLEE:
            return "in a Blaze of Glory"
        return None

    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.action is Action.FLEE and table.crews[bearer.side].withdrawing:
            yield Modifier(Sway.ADVANTAGE, "Withdrawing", "W5")

    def at_tick_end(self, table: Table) -> Iterator[Consequence]:
        """W7: all the Wounds, and only then the Conditions, which may make somebody run."""
        held = [model for model in table.models.values() if _awaits(model)]
        yield from (Assessed(model.id) for model in held)
        for model in held:
            for each in model.held_wounds:
                yield LoseWounds(model.id, each.wounds, each.cause, each.by, at_once=True)
        for model in held:
            yield from (Afflict(model.id, *each) for each in model.held_conditions.items())
        yield TakeStock()

    def amend_ending(self, table: Table, outcome: Outcome) -> Outcome | None:
        if any(map(_awaits, table.models.values())):
            return None
        blazing = any(crew.tactic is Tactic.BLAZE_OF_GLORY for crew in table.crews.values())
        return Outcome.DEFEAT if blazing and outcome is Outcome.DRAW else outcome

    def at_game_end(self, table: Table) -> Iterator[Consequence]:
        for crew in table.crews:
            won = table.outcome is Outcome.VICTORY and any(m.alive for m in leaders(table, crew))
            if won and table.scenario.prize:
                yield ArtifactWon(crew, table.scenario.prize)


def _awaits(model: Model) -> bool:
    return bool(model.held_wounds or model.held_conditions)


class TakeStock(Frame, frozen=True, tag="take_stock"):
    """W5: tested at the end of each Tick. Once sounded, withdrawal stands."""

    def run(self, play: Play) -> None:
        for crew in play.table.crews.values():
            if not crew.withdrawing and has_bled_enough(play.table, crew.id):
                play.do(WithdrawalSounded(crew.id))
