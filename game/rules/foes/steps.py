"""The steps of the Decision Trees (F3). Each asks a question, and acts on a yes."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from game.geometry import Path, at_most, length, touching
from game.model.events import StepTaken
from game.model.models import Model
from game.model.profiles import Strike, Sweep
from game.model.table import Table
from game.model.terms import Action, ModelId, Role, Step, Tree
from game.rules.actions.attacking import launch
from game.rules.actions.moving import cannot_move, take_move
from game.rules.actions.procedure import cannot_act
from game.rules.combat.plan import Means, legal_means, legal_plans
from game.rules.foes.aggro import noticed, preferred, unconcealed
from game.rules.frames import Frame, Play
from game.rules.movement.paths import keep_out, mover
from game.rules.previews import without_near_miss
from game.rules.sides import distance, friends, hostile, nearest, within
from game.rules.sight import sees
from game.rules.stats import melee_reach, speed

COMPANY = 5.0


class Mind(Struct, frozen=True, omit_defaults=True):
    """How a Foe plays this Turn."""

    tree: Tree
    card: Strike | None = None
    """F6: its only attack, which serves for both combat steps."""

    @property
    def rite(self) -> Strike | None:
        """F6: its card, if that is no attack."""
        return self.card if self.card and self.card.sweep is Sweep.NOBODY else None

    def pace(self, table: Table, foe: Model) -> int:
        return speed(table, foe) + (self.card.speed if self.card else 0)


class TreeStep:
    step: ClassVar[Step]

    def targets(self, table: Table, foe: Model, mind: Mind) -> Sequence[Model]:
        """The step's question: a yes is the Models that it would be equally glad to act on."""
        raise NotImplementedError

    def take(self, play: Play, foe: Model, mind: Mind, target: Model) -> None:
        raise NotImplementedError


class _Combat(TreeStep):
    def targets(self, table: Table, foe: Model, mind: Mind) -> Sequence[Model]:
        if cannot_act(table, foe, Action.ATTACK):
            return ()
        able = [each for each in noticed(table, foe) if self._means(table, foe, mind, each)]
        return preferred(foe, mind.tree, able)

    def take(self, play: Play, foe: Model, mind: Mind, target: Model) -> None:
        play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=False))
        means = self._means(play.table, foe, mind, target)
        launch(play, legal_plans(play.table, foe, target, means[:1])[0])

    def _means(self, table: Table, foe: Model, mind: Mind, target: Model) -> list[Means]:
        if mind.card and mind.card.dive and _dreads(table, foe, target):
            return []
        shooting = self.step is Step.RANGED_COMBAT
        plain = [strike for strike in foe.profile.strikes if strike.shooting == shooting]
        means = [Means(strike) for strike in ([mind.card] if mind.card else plain)]
        return legal_means(table, foe, target, means)


class CloseCombat(_Combat):
    step = Step.CLOSE_COMBAT


class RangedCombat(_Combat):
    step = Step.RANGED_COMBAT


class Approach(TreeStep):
    """A step that Moves toward somebody, and then fights if it can."""

    presses_on: ClassVar[bool] = False
    """With nobody to attack, it takes a second Move."""

    def take(self, play: Play, foe: Model, mind: Mind, target: Model) -> None:
        path, found = toward(play.table, foe, mind, target)
        play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=not found))
        _go(play, foe, path)
        play.do(FollowUp(foe.id, mind, target.id if self.presses_on else None))

    def approachable(self, table: Table, foe: Model, among: Sequence[Model]) -> list[Model]:
        """F1: a step that it may not take is a no."""
        if cannot_move(table, foe):
            return []
        return [each for each in among if not _dreads(table, foe, each)]


class Aggress(Approach):
    step = Step.AGGRESS
    presses_on = True

    def targets(self, table: Table, foe: Model, mind: Mind) -> Sequence[Model]:
        near = self.approachable(table, foe, noticed(table, foe))
        if seen := [each for each in near if sees(table, foe, each)]:
            return preferred(foe, mind.tree, seen)
        if foe.impatient:
            near = self.approachable(table, foe, unconcealed(table, foe))
        return preferred(foe, Tree.SENTRY, near)


class Reposition(Approach):
    """No scenario has objectives, so a Foe that is alone seeks company."""

    step = Step.REPOSITION

    def targets(self, table: Table, foe: Model, mind: Mind) -> Sequence[Model]:
        allies = self.approachable(table, foe, friends(table, foe))
        if within(COMPANY, foe, allies):
            return ()
        minions = [each for each in allies if each.role is Role.MINION]
        largest = max((within(COMPANY, each, minions) for each in minions), key=len, default=None)
        goal = nearest(foe, largest or allies)
        return [goal] if goal else []


class Retreat(TreeStep):
    step = Step.RETREAT

    def targets(self, table: Table, foe: Model, mind: Mind) -> Sequence[Model]:
        if cannot_move(table, foe):
            return ()
        others = unconcealed(table, foe)
        close = (each for each in others if at_most(distance(each, foe), melee_reach(table, each)))
        threat = nearest(foe, (each for each in close if sees(table, each, foe)))
        return [threat] if threat else []

    def take(self, play: Play, foe: Model, mind: Mind, target: Model) -> None:
        table = play.table
        threats = [each.base for each in unconcealed(table, foe)]
        play.do(StepTaken(foe.id, mind.tree, self.step, target.id, no_route=False))
        _go(play, foe, mover(table, foe).away(foe.at, threats, mind.pace(table, foe)))
        play.do(FollowUp(foe.id, mind, closes=False))


def toward(table: Table, foe: Model, mind: Mind, target: Model) -> tuple[Path, bool]:
    """One Move along the shortest route to base contact, and whether there is such a route."""
    if touching(foe.base, target.base) and sees(table, foe, target):
        return (foe.at,), True
    moving = mover(table, foe)
    route = moving.contact(foe.at, target.base)
    path = (route or moving.nearest_to(foe.at, target.base)).path
    pace = mind.pace(table, foe)
    path = moving.afford(path, pace)
    strikes = [mind.card] if mind.card else foe.profile.strikes
    if strikes and hostile(foe, target) and not mind.rite:
        longest = max(strikes, key=lambda each: each.rng)
        path = without_near_miss(table, foe, target, longest, path, pace)
    return path, route is not None


def _dreads(table: Table, foe: Model, other: Model) -> bool:
    """N9: it may not go toward that Model."""
    return any(circle.centre == other.at for circle in keep_out(table, foe))


def _go(play: Play, foe: Model, path: Path) -> None:
    if not at_most(length(path), 0):
        take_move(play, foe, path)


class FollowUp(Frame, frozen=True, tag="follow_up"):
    """After a step's Move: Close Combat, else Ranged Combat, else perhaps a second Move."""

    model: ModelId
    mind: Mind
    quarry: ModelId | None = None
    closes: bool = True

    def run(self, play: Play) -> None:
        table, foe = play.table, play.table.models[self.model]
        if not foe.on_table:
            return
        for step in (CloseCombat(), RangedCombat()) if self.closes else (RangedCombat(),):
            if targets := step.targets(table, foe, self.mind):
                step.take(play, foe, self.mind, play.dice.pick(targets))
                return
        quarry = table.models[self.quarry] if self.quarry else None
        if quarry and quarry.on_table and not self.mind.rite and not cannot_move(table, foe):
            _go(play, foe, toward(table, foe, self.mind, quarry)[0])
