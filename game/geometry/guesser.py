"""Moves judged by eye, for whoever may choose any legal one. The rules themselves never guess."""

from collections.abc import Sequence
from functools import partial
from math import tau

from game.geometry.detours import Goal
from game.geometry.measure import ahead
from game.geometry.mover import Mover, safety
from game.geometry.shapes import Circle, Path, Point

_SPOKES = 24
_GOOD_ENOUGH = 1.0


class Guesser(Mover):
    """Its moves are legal and exactly priced, and seldom an inch worse than the best."""

    def wade(self, first_try: Path, goal: Goal, budget: float) -> Path | None:
        from game.geometry.wading import good_enough

        return good_enough(self, first_try, goal, budget)

    def escape(self, bolt: Path, threats: Sequence[Circle], budget: float) -> Path:
        """Any straight move will do that ends nearly as far off as one over open ground could."""
        merit = partial(safety, threats)
        lines = sorted(self._spokes(bolt[0], budget), key=merit, reverse=True)
        enough = merit(lines[0]) - _GOOD_ENOUGH
        dashes = (self.follow(line, budget) for line in lines if merit(line) >= enough)
        dash = next((each for each in dashes if merit(each) >= enough), None)
        return max(bolt, dash, key=merit) if dash else super().escape(bolt, threats, budget)

    def _spokes(self, start: Point, inches: float) -> list[Path]:
        """Straight moves all round, each ending at the nearest place that is on the table."""
        left, top, right, bottom = self.bounds
        tips = (ahead(start, tau * at / _SPOKES, inches) for at in range(_SPOKES))
        return [(start, (min(max(x, left), right), min(max(y, top), bottom))) for x, y in tips]
