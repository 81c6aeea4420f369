"""A Foe's Turn: its card, its Conditions, then its tree (F1, F3, F6)."""

from collections.abc import Iterator, Sequence

from game.model.cards import ACTION_PILE
from game.model.commands import Recover
from game.model.events import ActionCardTurned, FreeMoveSpent, PatienceLost, StepTaken
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, ModelId, Step, Tree
from game.rules.actions.recovery import Recovering, ailments
from game.rules.actions.turn_edges import begin_turn, end_turn
from game.rules.foes.deck import read_card, turn_cards
from game.rules.foes.steps import (
    Aggress,
    CloseCombat,
    Mind,
    RangedCombat,
    Reposition,
    Retreat,
    TreeStep,
)
from game.rules.frames import Consequence, Frame, Play
from game.rules.hooks import TableRule, forbidden, table_rules

_TREES: dict[Tree, tuple[TreeStep, ...]] = {
    Tree.AGGRESSIVE: (CloseCombat(), Aggress(), Reposition()),
    Tree.DEFENSIVE: (Retreat(), Reposition(), Aggress()),
    Tree.SENTRY: (CloseCombat(), RangedCombat(), Reposition()),
}


def steps_of(table: Table, tree: Tree) -> list[TreeStep]:
    """A tree as this game plays it. Hold follows the last."""
    replaced = {old: new for rule in table_rules(table) for old, new in rule.replaces.items()}
    return [replaced.get(each.step, each) for each in _TREES[tree]]


def intent(table: Table, foe: Model, mind: Mind) -> tuple[TreeStep, Sequence[Model]] | None:
    """F3: the first step whose question is answered yes, and its targets. None is Hold."""
    for step in steps_of(table, mind.tree):
        if targets := step.targets(table, foe, mind):
            return step, targets
    return None


class FoeTurn(Frame, frozen=True, tag="foe_turn"):
    model: ModelId

    def run(self, play: Play) -> None:
        begin_turn(play, self.model)
        mind = self._make_up_mind(play)
        if self._shake_off(play):
            play.do(FollowTree(self.model, mind))
        play.do(EndFoeTurn(self.model))

    def _make_up_mind(self, play: Play) -> Mind:
        foe = play.table.models[self.model]
        if not foe.profile.gambits:
            return Mind(Tree.AGGRESSIVE if foe.impatient else foe.profile.tree)
        (card,) = turn_cards(play.dice, ACTION_PILE, foe.action_cards, 1)
        tree, strike = read_card(foe, card)
        mind = Mind(Tree.AGGRESSIVE if foe.impatient else tree, strike)
        play.do(ActionCardTurned(foe.id, card, strike.name, mind.tree))
        return mind

    def _shake_off(self, play: Play) -> bool:
        """F1: Recovers once or twice if it must. Returns whether the Turn goes on."""
        foe = play.table.models[self.model]
        if not ailments(foe):
            return True
        play.do(FreeMoveSpent(foe.id))
        Recovering().perform(play, foe, Recover(foe.id, play.dice.pick(ailments(foe))))
        foe = play.table.models[self.model]
        if not forbidden(play.table, foe, Action.ATTACK):
            return True
        Recovering().carry_out(play, foe, Recover(foe.id, play.dice.pick(ailments(foe))))
        return False


class FollowTree(Frame, frozen=True, tag="follow_tree"):
    model: ModelId
    mind: Mind

    def run(self, play: Play) -> None:
        foe = play.table.models[self.model]
        if chosen := intent(play.table, foe, self.mind):
            step, targets = chosen
            step.take(play, foe, self.mind, play.dice.pick(targets))
        else:
            play.do(StepTaken(foe.id, self.mind.tree, Step.HOLD, None, no_route=False))


class EndFoeTurn(Frame, frozen=True, tag="end_foe_turn"):
    model: ModelId

    def run(self, play: Play) -> None:
        end_turn(play, self.model)


class Patience(TableRule, name="patience"):
    """F3: a Foe that only Held for a whole Round comes looking for a fight."""

    def expire(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        if bearer.is_foe and not bearer.impatient and bearer.stirred < table.clock.round:
            yield PatienceLost(bearer.id)
