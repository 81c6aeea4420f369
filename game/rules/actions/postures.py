"""Defend, Focus and Hide (A4-A6): Actions that pay off later."""

from collections.abc import Iterator

from game.geometry import Kind
from game.model.checks import Check, Modifier, Sway
from game.model.commands import Defend, Focus, Hide
from game.model.events import PostureLapsed, PostureTaken
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, Condition, Posture, Skill
from game.rules.actions.procedure import ActionProcedure, Refusal
from game.rules.checks import attempt, skill_check
from game.rules.combat.plan import unarmable
from game.rules.combat.wounds import Afflict
from game.rules.frames import Consequence, Play
from game.rules.hooks import Hook
from game.rules.sides import hostiles, within
from game.rules.stats import menace


class TakingDefence(ActionProcedure[Defend]):
    order = Defend
    action = Action.DEFEND
    rule = "A4"
    summary = "Attacks on it have Disadvantage until its next Turn."
    base_ticks = 2

    def choices(self, table: Table, model: Model) -> Iterator[Defend]:
        yield Defend(model.id)

    def perform(self, play: Play, model: Model, order: Defend) -> None:
        play.do(PostureTaken(model.id, Posture.DEFENDING))


class Defending(Hook, name=Posture.DEFENDING):
    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.target == bearer.id:
            yield Modifier(Sway.DISADVANTAGE, "Defending", "A4")

    def at_turn_start(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        yield PostureLapsed(bearer.id, Posture.DEFENDING)


class Focusing(ActionProcedure[Focus]):
    order = Focus
    action = Action.FOCUS
    rule = "A5"
    summary = (
        "Its next Attack has Advantage, or shifts an Adversary’s Hit Locations. "
        "Lost if its next Action is no Attack."
    )
    base_ticks = 2

    def lack(self, table: Table, model: Model) -> Refusal | None:
        return unarmable(model, self.action)

    def choices(self, table: Table, model: Model) -> Iterator[Focus]:
        yield Focus(model.id)

    def perform(self, play: Play, model: Model, order: Focus) -> None:
        play.do(PostureTaken(model.id, Posture.FOCUSED))


class Focused(Hook, name=Posture.FOCUSED):
    def modifiers(self, table: Table, bearer: Model, check: Check) -> Iterator[Modifier]:
        if check.roller == bearer.id and check.is_attack and not check.aimed:
            yield Modifier(Sway.ADVANTAGE, "Focused", "A5")

    def after_action(self, table: Table, bearer: Model, action: Action) -> Iterator[Consequence]:
        if action is not Action.FOCUS:
            yield PostureLapsed(bearer.id, Posture.FOCUSED)


class Hiding(ActionProcedure[Hide]):
    order = Hide
    action = Action.HIDE
    rule = "A6"
    summary = (
        "Foes cannot pick it, and its next Attack has Advantage. "
        "Any Action but a Move ends it, and so does the Round."
    )
    base_ticks = 3

    def lack(self, table: Table, model: Model) -> Refusal | None:
        if Condition.HIDDEN in model.conditions:
            return Refusal("is Hidden", f"{model.name} is Hidden already.")
        kinds = {kind for piece in table.ground.pieces_near(model.base, 1) for kind in piece.kinds}
        if kinds.isdisjoint({Kind.OBSCURING, Kind.BLOCKING}):
            return Refusal("in the open", "Hiding needs Obscuring or Blocking terrain within 1”.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[Hide]:
        yield Hide(model.id)

    def check(self, table: Table, model: Model) -> Check:
        watchers = within(3, model, hostiles(table, model))
        dt = max((menace(table, watcher) for watcher in watchers), default=None)
        return skill_check(table, model, Skill.STEALTH, dt)

    def perform(self, play: Play, model: Model, order: Hide) -> None:
        if attempt(play, self.check(play.table, model), "hide"):
            play.do(Afflict(model.id, Condition.HIDDEN))
