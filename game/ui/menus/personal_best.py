"""The personal best, as the set-up screen and the result show it."""

from pygame import Rect

from game.host import bests, daily
from game.host.bests import Best, Contest
from game.host.match import Match
from game.render import theme
from game.ui.sheet import Sheet, Tip

_BEST = Tip(
    "Personal best",
    "For this scenario, map, Foes and number of crews: the most RU, or the victory with the fewest "
    "killed and then the earliest. A person must take every Turn, with no referee and no Rewind. "
    "A game in which a Hint was shown is marked.",
)


def draw_best(sheet: Sheet, at: tuple[int, int], best: Best | None) -> None:
    """`at` is the middle of its left side."""
    words, ink = (f"Your best: {best}", theme.GOLD) if best else ("No best yet", theme.INK_DIM)
    sheet.spot(sheet.write(words, at, 15, ink, bold=bool(best), anchor="midleft"), tip=_BEST)


class Laurels:
    """How a finished game stands against the bests. Making it claims them."""

    def __init__(self, match: Match) -> None:
        self.day = daily.day_of(match.setup)
        claim, name = bests.claim(match, Contest.of(match.setup)), "best"
        self.warning = claim.warning
        if self.day:
            of_the_day = bests.claim(match, Contest.of(match.setup, self.day))
            self.warning = self.warning or of_the_day.warning
            if not claim.is_new:
                claim, name = of_the_day, "best of the day"
        self._claim, self._name = claim, name

    def draw(self, sheet: Sheet, line: Rect) -> int:
        """At the right of the line. Returns the width that it took."""
        if not (best := self._claim.best):
            return 0
        if not self._claim.is_new:
            words = f"Your {self._name}: {best}"
            box = sheet.write(words, line.midright, 15, theme.INK_DIM, anchor="midright")
        else:
            words = f"New {self._name}{', with Hints' * best.hinted}"
            box = sheet.write(words, line.midright, 26, theme.GOOD, title=True, anchor="midright")
            if best.beat:
                at, words = (box.left - 12, box.centery + 2), f"It beats {best.beat}"
                box.union_ip(sheet.write(words, at, 13, theme.INK_DIM, anchor="midright"))
        sheet.spot(box, tip=_BEST)
        return box.width + 12
