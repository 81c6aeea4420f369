"""The Play On option: a Hunt goes on after one crew is out (O2)."""

from game.model.table_state import Table
from game.model.terms import Outcome
from game.rules.engine.hooks import Option


class PlayOn(Option, name="play-on"):
    """The option that plays on while any crew has a Character on the table (O2)."""

    title = "Play On"
    rule = "O2"
    summary = "The Hunt goes on while any crew has a Character on the table."

    def amend_ending(self, table: Table, outcome: Outcome) -> Outcome | None:
        one_is_out = outcome in (Outcome.WITHDRAWN, Outcome.SLAIN)
        return None if one_is_out and any(table.in_the_field(c) for c in table.crews) else outcome
