"""A Foe's Turn: its card, its Conditions, then the steps of its Decision Tree (F1, F3, F6)."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec import Struct

from game.geometry import Path, at_most, length
from game.model.commands import Recover
from game.model.events import ActionCardTurned, FreeMoveSpent, PatienceLost, StepTaken, TicksPaid
from game.model.model_state import Model
from game.model.profiles import AttackProfile, Sweep
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, Action, Card, ModelId, Role, Step, Tree
from game.rules.actions.attack import finish_attack, take_attack_action
from game.rules.actions.move import take_move
from game.rules.actions.procedure import begin_turn, end_turn, pay_ticks
from game.rules.actions.recover_aid_spot import RecoverProcedure, recoverable_conditions
from game.rules.engine.hooks import TableRule, forbidden, table_rules
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.foes.aggro import noticed, preferred, unconcealed
from game.rules.foes.card_piles import turn_cards
from game.rules.foes.shaking_down import shake_down, solid_to_shake
from game.rules.preview.high_ground import high_ground_route
from game.rules.preview.moves import without_near_miss
from game.rules.queries.adversaries import card_in_play, part_wounds_left, tree_of
from game.rules.queries.attack_plan import ATTACK_TICKS, AttackMeans, legal_means, legal_plans
from game.rules.queries.climbing import climb_ticks, next_move
from game.rules.queries.line_of_sight import sees
from game.rules.queries.offers import cannot_act, cannot_move, turn_of
from game.rules.queries.paths import keep_out, mover, mover_among
from game.rules.queries.sides import distance, friends, hostile, in_contact, nearest, within
from game.rules.queries.stats import melee_reach, speed

GROUP_RANGE = 5.0


class FoeBehaviour(Struct, frozen=True, omit_defaults=True):
    """The tree and the card's attack with which a Foe plays this Turn."""

    tree: Tree
    card: AttackProfile | None = None
    """F6: its only attack, which serves for both combat steps."""

    @property
    def non_attack(self) -> AttackProfile | None:
        """F6: the Foe's card, if that is no attack."""
        return self.card if self.card and self.card.sweep is Sweep.NOBODY else None

    def pace(self, table: Table, foe: Model) -> int:
        return speed(table, foe) + (self.card.speed if self.card else 0)


class TreeStep:
    """One step of a Decision Tree: it asks a question, and acts on a yes (F3)."""

    step: ClassVar[Step]

    def targets(self, table: Table, foe: Model, mind: FoeBehaviour) -> Sequence[Model]:
        """Returns the Models that the step would equally act on. None at all is a no."""
        raise NotImplementedError

    def take(self, play: Play, foe: Model, mind: FoeBehaviour, target: Model) -> None:
        raise NotImplementedError


class TreeRule(TableRule):
    """A table rule that replaces steps of every Decision Tree."""

    replaces: ClassVar[dict[Step, TreeStep]]


class _Combat(TreeStep):
    def targets(self, table: Table, foe: Model, mind: FoeBehaviour) -> Sequence[Model]:
        if cannot_act(table, foe, Action.ATTACK):
            return ()
        able = [each for each in noticed(table, foe) if self._means(table, foe, mind, each)]
        return preferred(table, foe, mind.tree, able)

    def take(self, play: Play, foe: Model, mind: FoeBehaviour, target: Model) -> None:
        play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=False))
        means = self._means(play.table, foe, mind, target)
        take_attack_action(play, legal_plans(play.table, foe, target, means[:1])[0])

    def _means(
        self, table: Table, foe: Model, mind: FoeBehaviour, target: Model
    ) -> list[AttackMeans]:
        if mind.card and mind.card.dive and _is_terrified_of(table, foe, target):
            return []
        shooting = self.step is Step.RANGED_COMBAT
        plain = [strike for strike in foe.profile.strikes if strike.shooting == shooting]
        means = [AttackMeans(strike) for strike in ([mind.card] if mind.card else plain)]
        return legal_means(table, foe, target, means)


class CloseCombatStep(_Combat):
    """Attacks a Hostile in melee."""

    step = Step.CLOSE_COMBAT


class RangedCombatStep(_Combat):
    """Shoots at a Hostile."""

    step = Step.RANGED_COMBAT


class ApproachStep(TreeStep):
    """A step that Moves toward somebody, and then fights if it can."""

    moves_twice: ClassVar[bool] = False
    """With nobody to attack, it takes a second Move."""

    def take(self, play: Play, foe: Model, mind: FoeBehaviour, target: Model) -> None:
        path = _to_high_ground(play.table, foe, mind, target)
        path, found = (path, True) if path else path_toward(play.table, foe, mind, target)
        play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=not found))
        move_foe(play, foe, mind, path)
        play.do(FollowUp(foe.id, mind, target.id if self.moves_twice else None))

    def approachable(self, table: Table, foe: Model, among: Sequence[Model]) -> list[Model]:
        """The Models that a Foe may Move toward. F1: a step that it may not take is a no."""
        if cannot_move(table, foe):
            return []
        return [each for each in among if not _is_terrified_of(table, foe, each)]


class AggressStep(ApproachStep):
    """Moves toward the preferred Hostile."""

    step = Step.AGGRESS
    moves_twice = True

    def targets(self, table: Table, foe: Model, mind: FoeBehaviour) -> Sequence[Model]:
        near = self.approachable(table, foe, noticed(table, foe))
        if seen := [each for each in near if sees(table, foe, each)]:
            return preferred(table, foe, mind.tree, seen)
        if foe.impatient:
            near = self.approachable(table, foe, unconcealed(table, foe))
        return preferred(table, foe, Tree.SENTRY, near)


class RepositionStep(ApproachStep):
    """Moves a lone Foe toward its Friends."""

    step = Step.REPOSITION

    def targets(self, table: Table, foe: Model, mind: FoeBehaviour) -> Sequence[Model]:
        allies = self.approachable(table, foe, friends(table, foe))
        if within(table, GROUP_RANGE, foe, allies):
            return ()
        minions = [each for each in allies if each.role is Role.MINION]
        groups = (within(table, GROUP_RANGE, each, minions) for each in minions)
        largest = max(groups, key=len, default=None)
        goal = nearest(table, foe, largest or allies)
        return [goal] if goal else []


class RetreatStep(TreeStep):
    """Moves away from a Hostile that has the Foe in melee reach."""

    step = Step.RETREAT

    def targets(self, table: Table, foe: Model, mind: FoeBehaviour) -> Sequence[Model]:
        if cannot_move(table, foe):
            return ()
        others = unconcealed(table, foe)
        close = (
            each for each in others if at_most(distance(table, each, foe), melee_reach(table, each))
        )
        threat = nearest(table, foe, (each for each in close if sees(table, each, foe)))
        return [threat] if threat else []

    def take(self, play: Play, foe: Model, mind: FoeBehaviour, target: Model) -> None:
        table = play.table
        threats = [each.base for each in unconcealed(table, foe)]
        play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=False))
        move_foe(play, foe, mind, mover(table, foe).away(foe.at, threats, mind.pace(table, foe)))
        play.do(FollowUp(foe.id, mind, closes=False))


def path_toward(table: Table, foe: Model, mind: FoeBehaviour, target: Model) -> tuple[Path, bool]:
    """One Move along the shortest route to base contact, and whether there is such a route."""
    if in_contact(table, foe, target) and sees(table, foe, target):
        return (foe.at,), True
    pace = mind.pace(table, foe)
    moving = mover(table, foe).leaping(pace)
    route = moving.contact(foe.at, target.base)
    path = (route or moving.nearest_to(foe.at, target.base)).path
    path = next_move(table, foe, moving, path, pace)
    strikes = [mind.card] if mind.card else foe.profile.strikes
    if strikes and hostile(foe, target) and not mind.non_attack:
        longest = max(strikes, key=lambda each: each.rng)
        path = without_near_miss(table, foe, target, longest, path, pace)
    return path, route is not None


def _to_high_ground(table: Table, foe: Model, mind: FoeBehaviour, target: Model) -> Path:
    """E3: a Move up to where a Foe that prefers to shoot has a clear shot, or else no path."""
    prefers_to = mind.card or mind.tree is Tree.DEFENSIVE
    if table.terrain.has_heights and prefers_to and hostile(foe, target):
        for strike in [mind.card] if mind.card else foe.profile.strikes:
            if route := high_ground_route(table, foe, target, strike, mind.pace(table, foe)):
                return route.path
    return ()


def _is_terrified_of(table: Table, foe: Model, other: Model) -> bool:
    """N9: whether a Foe may not go toward that Model."""
    return any(circle.centre == other.at for circle in keep_out(table, foe))


def move_foe(play: Play, foe: Model, mind: FoeBehaviour, path: Path) -> None:
    """Takes a Foe's Move, as a climbing Action if it must be (E3), unless it goes nowhere."""
    if not at_most(length(path), 0):
        ticks = climb_ticks(mover_among(play.table, foe, ()), path, mind.pace(play.table, foe))
        take_move(play, foe, path, climb_ticks=ticks)


class FollowUp(Task, frozen=True, tag="follow_up"):
    """Follows a step's Move with Close Combat, else Ranged Combat, else perhaps a second Move."""

    model: ModelId
    mind: FoeBehaviour
    quarry: ModelId | None = None
    closes: bool = True

    def run(self, play: Play) -> None:
        table, foe = play.table, play.table.models[self.model]
        if not foe.on_table:
            return
        steps = (CloseCombatStep(), RangedCombatStep()) if self.closes else (RangedCombatStep(),)
        for step in steps:
            if targets := step.targets(table, foe, self.mind):
                step.take(play, foe, self.mind, play.dice.pick(targets))
                return
        quarry = table.models[self.quarry] if self.quarry else None
        if not (quarry and quarry.on_table) or self.mind.non_attack:
            return
        if solid := solid_to_shake(table, foe, quarry):
            shake_down(play, foe, quarry, solid)
        elif not cannot_move(table, foe):
            move_foe(play, foe, self.mind, path_toward(table, foe, self.mind, quarry)[0])


_TREES: dict[Tree, tuple[TreeStep, ...]] = {
    Tree.AGGRESSIVE: (CloseCombatStep(), AggressStep(), RepositionStep()),
    Tree.DEFENSIVE: (RetreatStep(), RepositionStep(), AggressStep()),
    Tree.SENTRY: (CloseCombatStep(), RangedCombatStep(), RepositionStep()),
}


def steps_of(table: Table, tree: Tree) -> list[TreeStep]:
    """A tree as this game plays it. Hold follows the last."""
    rules = (rule for rule in table_rules(table) if isinstance(rule, TreeRule))
    replaced = {old: new for rule in rules for old, new in rule.replaces.items()}
    return [replaced.get(each.step, each) for each in _TREES[tree]]


def choose_step(
    table: Table, foe: Model, mind: FoeBehaviour
) -> tuple[TreeStep, Sequence[Model]] | None:
    """F3: the first step whose question is answered yes, and its targets. None is Hold."""
    for step in steps_of(table, mind.tree):
        if targets := step.targets(table, foe, mind):
            return step, targets
    return None


def behaviour_of(table: Table, foe: Model, card: Card | None) -> FoeBehaviour:
    """F3, F6: returns how a Foe would play with this card, or with none."""
    if card:
        return FoeBehaviour(*card_in_play(table, foe, card))
    return FoeBehaviour(tree_of(foe, None))


class FoeTurn(Task, frozen=True, tag="foe_turn"):
    """Plays a Foe's Turn. The Models of a band play one card in turn, the healthiest first."""

    model: ModelId
    card: Card | None = None
    """One that another of its band has turned."""

    def run(self, play: Play) -> None:
        foe, card = play.table.models[self.model], self.card
        band = [foe] if card else play.table.band(foe)
        standing = sorted((m for m in band if m.on_table), key=part_wounds_left, reverse=True)
        if not standing:
            return
        foe, *others = standing
        begin_turn(play, foe.id)
        if foe.profile.gambits and not card:
            card = foe.next_card or turn_cards(play.dice, ACTION_PILE, foe.action_cards, 1)[0]
        mind = behaviour_of(play.table, foe, card)
        if card and mind.card and not self.card:
            play.do(ActionCardTurned(foe.id, card, mind.card.name, mind.tree))
        if _recover_first(play, foe):
            play.do(FollowTree(foe.id, mind))
        play.do(EndFoeTurn(foe.id, mind), *(FoeTurn(each.id, card) for each in others))
        if others:
            play.do(SyncBandClock(foe.id))


def _recover_first(play: Play, foe: Model) -> bool:
    """F1: Recovers once or twice if it must. Returns whether the Turn goes on."""
    if not recoverable_conditions(foe) or forbidden(play.table, foe, Action.RECOVER):
        return True
    if not turn_of(play.table, foe).moved:
        play.do(FreeMoveSpent(foe.id, went=False))
        condition = play.dice.pick(recoverable_conditions(foe))
        RecoverProcedure().perform(play, foe, Recover(foe.id, condition))
        foe = play.table.models[foe.id]
    if not forbidden(play.table, foe, Action.ATTACK):
        return True
    condition = play.dice.pick(recoverable_conditions(foe))
    RecoverProcedure().carry_out(play, foe, Recover(foe.id, condition))
    return False


class FollowTree(Task, frozen=True, tag="follow_tree"):
    """Takes the first step of a Foe's tree that applies, or Holds."""

    model: ModelId
    mind: FoeBehaviour

    def run(self, play: Play) -> None:
        foe = play.table.models[self.model]
        if chosen := choose_step(play.table, foe, self.mind):
            step, targets = chosen
            step.take(play, foe, self.mind, play.dice.pick(targets))
        else:
            play.do(StepTaken(foe.id, self.mind.tree, Step.HOLD, None, no_route=False))


class EndFoeTurn(Task, frozen=True, tag="end_foe_turn"):
    """Ends a Foe's Turn. F6: a card that is no attack takes effect in place of the Pass."""

    model: ModelId
    mind: FoeBehaviour

    def run(self, play: Play) -> None:
        foe, non_attack = play.table.models[self.model], self.mind.non_attack
        if non_attack and foe.on_table and not cannot_act(play.table, foe, Action.ATTACK):
            pay_ticks(play, foe.id, Action.ATTACK, ATTACK_TICKS)
            finish_attack(play, foe, non_attack)
        end_turn(play, self.model)


class SyncBandClock(Task, frozen=True, tag="keep_time"):
    """Advances a band's shared clock by its costliest Action."""

    model: ModelId

    def run(self, play: Play) -> None:
        band = play.table.band(play.table.models[self.model])
        due = max(each.due for each in band)
        play.do(*(TicksPaid(m.id, due - m.due, due) for m in band if m.on_table and m.due < due))


class Patience(TableRule, name="patience"):
    """F3: a Foe that only Held for a whole Round starts to seek out the crews."""

    def expire(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        patient = bearer.is_foe and not (bearer.impatient or bearer.inert)
        if patient and bearer.stirred < table.clock.round:
            yield PatienceLost(bearer.id)
