"""Losing Wounds, dying, and gaining a Condition."""

from game.model.events import ConditionGained, ConditionShrugged, Died, Wounded
from game.model.terms import Condition, ModelId
from game.rules.frames import Frame, Play
from game.rules.hooks import Harm, Hook, borne


class LoseWounds(Frame, frozen=True, tag="lose_wounds"):
    model: ModelId
    wounds: int
    cause: str
    by: ModelId | None = None
    silent: bool = False
    aimed: bool = False

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if not model.on_table or not model.wounds_left:
            return
        harm = Harm(min(self.wounds, model.wounds_left), self.by, self.silent, self.aimed)
        play.do(Wounded(model.id, harm.wounds, self.cause, self.by))
        model = play.table.models[self.model]
        for hook in borne(play.table, model):
            play.do(*hook.after_wounds(play.table, model, harm))
        if not model.wounds_left:
            play.do(Die(model.id, harm))


class Die(Frame, frozen=True, tag="die"):
    model: ModelId
    harm: Harm

    def run(self, play: Play) -> None:
        play.do(Died(self.model, self.harm.by))
        dead = play.table.models[self.model]
        for hook in borne(play.table, dead):
            play.do(*hook.after_death(play.table, dead, self.harm))
        for model in play.table.standing:
            for hook in borne(play.table, model):
                play.do(*hook.on_seeing_death(play.table, model, dead))


class Afflict(Frame, frozen=True, tag="afflict"):
    """Conditions do not stack: gaining one again does nothing."""

    model: ModelId
    condition: Condition
    source: ModelId | None = None

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if not model.on_table or self.condition in model.conditions:
            return
        if self.condition in model.profile.immune:
            play.do(ConditionShrugged(model.id, self.condition))
            return
        play.do(ConditionGained(model.id, self.condition, self.source))
        play.do(*Hook.named[self.condition].on_gain(play.table, play.table.models[model.id]))
