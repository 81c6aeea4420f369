"""A Foe's Turn: its card, its Conditions, then its tree (F1, F3, F6)."""

from collections.abc import Iterator, Sequence

from game.model.cards import ACTION_PILE, Card
from game.model.commands import Recover
from game.model.events import ActionCardTurned, FreeMoveSpent, PatienceLost, StepTaken, TicksPaid
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, ModelId, Step, Tree
from game.rules.actions.attacking import conclude
from game.rules.actions.procedure import cannot_act, pay, turn_of
from game.rules.actions.recovery import Recovering, ailments
from game.rules.actions.turn_edges import begin_turn, end_turn
from game.rules.combat.plan import ATTACK_TICKS
from game.rules.foes.deck import read_card, tree_of, turn_cards
from game.rules.foes.locations import share_left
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


def mind_of(table: Table, foe: Model, card: Card | None) -> Mind:
    """F3, F6: how it would play with this card, or with none."""
    alone = sum(each.on_table for each in table.band(foe)) == 1
    return Mind(tree_of(foe, card), read_card(foe, card, alone)[1] if card else None)


class FoeTurn(Frame, frozen=True, tag="foe_turn"):
    """The Models of a band play one card in turn, the healthiest first."""

    model: ModelId
    card: Card | None = None
    """One that another of its band has turned."""

    def run(self, play: Play) -> None:
        foe, card = play.table.models[self.model], self.card
        band = [foe] if card else play.table.band(foe)
        standing = sorted((each for each in band if each.on_table), key=share_left, reverse=True)
        if not standing:
            return
        foe, *others = standing
        begin_turn(play, foe.id)
        if foe.profile.gambits and not card:
            (card,) = turn_cards(play.dice, ACTION_PILE, foe.action_cards, 1)
        mind = mind_of(play.table, foe, card)
        if card and mind.card and not self.card:
            play.do(ActionCardTurned(foe.id, card, mind.card.name, mind.tree))
        if _shake_off(play, foe):
            play.do(FollowTree(foe.id, mind))
        play.do(EndFoeTurn(foe.id, mind), *(FoeTurn(each.id, card) for each in others))
        if others:
            play.do(KeepTime(foe.id))


def _shake_off(play: Play, foe: Model) -> bool:
    """F1: Recovers once or twice if it must. Returns whether the Turn goes on."""
    if not ailments(foe) or forbidden(play.table, foe, Action.RECOVER):
        return True
    if not turn_of(play.table, foe).moved:
        play.do(FreeMoveSpent(foe.id, went=False))
        Recovering().perform(play, foe, Recover(foe.id, play.dice.pick(ailments(foe))))
        foe = play.table.models[foe.id]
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
    """F6: a card that is no attack takes effect in place of the Pass."""

    model: ModelId
    mind: Mind

    def run(self, play: Play) -> None:
        foe, rite = play.table.models[self.model], self.mind.rite
        if rite and foe.on_table and not cannot_act(play.table, foe, Action.ATTACK):
            pay(play, foe.id, Action.ATTACK, ATTACK_TICKS)
            conclude(play, foe, rite)
        end_turn(play, self.model)


class KeepTime(Frame, frozen=True, tag="keep_time"):
    """A band shares one clock, which advances by the dearest Action."""

    model: ModelId

    def run(self, play: Play) -> None:
        band = play.table.band(play.table.models[self.model])
        due = max(each.due for each in band)
        play.do(*(TicksPaid(m.id, due - m.due, due) for m in band if m.on_table and m.due < due))


class Patience(TableRule, name="patience"):
    """F3: a Foe that only Held for a whole Round comes looking for a fight."""

    def expire(self, table: Table, bearer: Model) -> Iterator[Consequence]:
        if bearer.is_foe and not bearer.impatient and bearer.stirred < table.clock.round:
            yield PatienceLost(bearer.id)
