"""Flags on the Models that could not stand where they do in play."""

from game.geometry import overlapping
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.render import theme
from game.rules.verdicts import flaws
from game.ui.pen import Pen


class Flags:
    def __init__(self) -> None:
        self._table: Table | None = None
        self._flaws: dict[ModelId, str] = {}

    def on(self, table: Table) -> dict[ModelId, str]:
        """Why each is flagged. Only those that an edit could have affected are looked at again."""
        if table is not self._table:
            self._flaws, self._table = dict(flaws(table, self._suspects(table))), table
        return self._flaws

    def draw(self, pen: Pen, table: Table, pointed: Model | None) -> None:
        """The reason is written only under the pointer, since the answer has those that matter."""
        for id, why in self.on(table).items():
            model = table.models[id]
            pen.halo(model.base, theme.DANGER, 3)
            detail = why if model is pointed else ""
            pen.label("Illegal spot", model.base, theme.DANGER, detail, key=(id, "flaw"))

    def _suspects(self, table: Table) -> list[Model]:
        last = self._table
        if last is None or last.terrain is not table.terrain or last.areas != table.areas:
            return list(table.standing)
        changed = [each.base for each in table.standing if each is not last.models.get(each.id)]
        return [
            each
            for each in table.standing
            if each.id in self._flaws
            or any(base == each.base or overlapping(base, each.base) for base in changed)
        ]
