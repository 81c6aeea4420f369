"""Attack from here: the reach area, shaded by the chance to hit one target."""

from functools import partial

from pygame import Rect

from game.geometry import Circle
from game.geometry.footprints import box_round
from game.model.checks import Sway
from game.render import theme
from game.render.charts import percent
from game.render.latest import Latest
from game.rules.combat.plan import UNARMED
from game.rules.combat.vantage import Vantage, vantages
from game.rules.piecemeal import finish
from game.rules.sides import hostile
from game.ui.pen import Pen
from game.ui.play.foresight.chores import Chore
from game.ui.play.foresight.moment import Moment
from game.ui.play.foresight.rehearsed import Rehearsed
from game.ui.tracing import Tracing

_EMBER = (214, 110, 52)
"""For the worst chance. The best is gold."""
_SMALL = 110 * 110
"""Square points."""


class AttackFromHere:
    def __init__(self) -> None:
        self.chore: Chore[list[Vantage]] = Chore()
        self.shading, self._labels = Rehearsed(), Tracing()
        self._boxes: Latest[list[Rect]] = Latest()
        self._moment: Moment | None = None
        self._subject: object = None
        self.patches: list[Rect] = []
        """Where the shading is so small that a label would hide it, in pixels."""

    @property
    def showing(self) -> bool:
        return bool(self.chore.busy or self.chore.answer)

    @property
    def hint(self) -> str:
        moment, found = self._moment, self.chore.answer
        if not (moment and moment.orders and found) or moment.orders.pad.asking:
            return ""
        target, aim = found[0].plan.target, moment.orders.aim
        if target == moment.picked:
            idle = not aim.plan and not moment.pointed
            return f"Click in the shading to move and attack {target.name}. Esc lets go." * idle
        return f"{moment.orders.hint} Right-click to choose the spot." if aim.plan else ""

    def attend(self, moment: Moment | None) -> None:
        self._moment = moment
        plotter = moment.orders.plotter if moment and moment.orders else None
        weighed = (moment.pointed, moment.picked) if moment and plotter else ()
        target = next((m for m in weighed if m and plotter and hostile(plotter.model, m)), None)
        subject = (plotter, plotter.so_far, target) if plotter and target else None
        if subject != self._subject:
            self._subject, self.chore = subject, Chore()
            self.shading = Rehearsed()
        if plotter and target and self.chore.wants(subject) and plotter.may_move_and_attack:
            work = vantages(plotter.table, plotter.model, target, plotter.reach)
            self.chore.ask(subject, partial(finish, work))
        if moment and moment.orders and target and self.chore.answer:
            moment.orders.note_opening(target, self.chore.answer[0].heart)

    def draw_under(self, pen: Pen) -> None:
        if found := self.chore.answer:
            self.shading.draw(pen, _shade, found)

    def draw_over(self, pen: Pen) -> None:
        found = self.chore.answer or []
        self.patches = self._boxes.of((found, pen.view), partial(_patches, pen, found))
        plan = self._moment.orders.aim.plan if self._moment and self._moment.orders else None
        aimed = plan and found and plan.target.id == found[0].plan.target.id
        self._labels.draw(pen, _label, found, percent(plan.hit_chance) if plan and aimed else "")


def _shade(pen: Pen, found: list[Vantage]) -> None:
    for vantage in reversed(found):
        alpha = round(45 + 85 * vantage.plan.hit_chance**2)
        pen.shade(vantage.regions, _colour(vantage, found), alpha)


def _patches(pen: Pen, found: list[Vantage]) -> list[Rect]:
    boxes = (box_round(region.points, 0) for each in found for region in each.regions)
    corners = ((pen.camera.to_screen(box[:2]), pen.camera.to_screen(box[2:])) for box in boxes)
    rects = (Rect(x, y, right - x, bottom - y) for (x, y), (right, bottom) in corners)
    return [each for each in rects if each.w * each.h < _SMALL * pen.scale**2]


def _label(pen: Pen, found: list[Vantage], told: str) -> None:
    """One chance is `told` already, on the target: that of the ground where the ghost base is."""
    for rank, vantage in enumerate(found):
        chance, why = percent(vantage.plan.hit_chance), _what_differs(vantage, found)
        words, detail = (why, "") if chance == told else (f"{chance} to hit", why)
        colour = theme.mix(_colour(vantage, found), theme.INK, 0.3 * bool(rank))
        if words:
            pen.label(words, Circle(vantage.heart, 0), colour, detail, key=("vantage", rank))


def _colour(vantage: Vantage, found: list[Vantage]) -> theme.Colour:
    return theme.mix(theme.GOLD, _EMBER, found.index(vantage) / max(len(found) - 1, 1))


def _what_differs(vantage: Vantage, found: list[Vantage]) -> str:
    """The weapon and the modifiers that it does not share with the others; and bare hands."""

    def causes(of: Vantage) -> list[str]:
        sways = Sway.ADVANTAGE, Sway.DISADVANTAGE
        sources = (each.source for each in of.plan.check.modifiers if each.effect in sways)
        return [of.plan.means.strike.name, *(each.partition(" (")[0] for each in sources)]

    shared = {c for c in causes(vantage) if all(c in causes(each) for each in found)}
    return ", ".join(c for c in causes(vantage) if c not in shared - {UNARMED.strike.name})
