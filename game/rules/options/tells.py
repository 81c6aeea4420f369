"""The Tells option: an Adversary's next Action card lies face up (V9)."""

from collections.abc import Iterator

from game.model.events import ActionCardShown
from game.model.table_state import Table
from game.model.terms import ACTION_PILE, ModelId
from game.rules.engine.hooks import Option
from game.rules.engine.tasks import Play, Task
from game.rules.foes.card_piles import turn_cards
from game.rules.queries.adversaries import card_in_play


class Tells(Option, name="tells"):
    """The option that shows each Adversary's next Action card (V9)."""

    title = "Tells"
    rule = "V9"
    summary = "An Adversary’s next card lies face up, so you can step away, Defend or Parry."

    def between_turns(self, table: Table) -> Iterator[Task]:
        for foe in table.standing:
            if foe.profile.gambits and not foe.next_card:
                yield ShowNextCard(foe.id)


class ShowNextCard(Task, frozen=True, tag="show_next_card"):
    """Lays an Adversary's next Action card face up, unless another of its band has done so."""

    model: ModelId

    def run(self, play: Play) -> None:
        foe = play.table.models[self.model]
        if not foe.next_card:
            (card,) = turn_cards(play.dice, ACTION_PILE, foe.action_cards, 1)
            tree, strike = card_in_play(play.table, foe, card)
            play.do(ActionCardShown(foe.id, card, strike.name, tree))
