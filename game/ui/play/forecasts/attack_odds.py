"""Attack from here: the reach area, shaded by the chance to hit one target."""

from functools import partial

from pygame import Rect

from game.geometry import Circle
from game.geometry.terrain_pieces import bounding_box
from game.model.checks import ModifierEffect
from game.records.text_format import percent
from game.render import theme
from game.render.last_value_cache import LastValueCache
from game.rules.preview.attack_positions import AttackZone, attack_zones
from game.rules.queries.attack_plan import UNARMED
from game.rules.queries.sides import hostile
from game.scheduler import BackgroundTask
from game.ui.formatting import climb_text
from game.ui.play.forecasts.hover_state import HoverState
from game.ui.table.overlay_painter import CachedOverlay, OverlayPainter, PrerenderedOverlay

_WORST_COLOUR = (214, 110, 52)
"""For the worst chance. The best is gold."""
_SMALL_AREA = 110 * 110
"""Square points."""


class AttackOddsOverlay:
    """Shades the ground from which one target can be attacked, by the chance to hit."""

    def __init__(self) -> None:
        self.task: BackgroundTask[list[AttackZone]] = BackgroundTask()
        self.shading, self._labels = PrerenderedOverlay(), CachedOverlay()
        self._boxes: LastValueCache[list[Rect]] = LastValueCache()
        self._state: HoverState | None = None
        self._key: object = None
        self.patches: list[Rect] = []
        """Where the shading is so small that a label would hide it, in pixels."""

    @property
    def showing(self) -> bool:
        return bool(self.task.busy or self.task.result)

    @property
    def hint(self) -> str:
        state, found = self._state, self.task.result
        if not (state and state.orders and found) or state.orders.buttons.submenu_open:
            return ""
        target, planned = found[0].plan.target, state.orders.planned
        if target == state.picked:
            idle = not planned.plan and not state.pointed
            return f"Click in the shading to move and attack {target.name}. Esc lets go." * idle
        return f"{state.orders.hint} Right-click to choose the spot." if planned.plan else ""

    def update(self, state: HoverState | None) -> None:
        self._state = state
        planner = state.orders.planner if state and state.orders else None
        candidates = (state.pointed, state.picked) if state and planner else ()
        target = next((m for m in candidates if m and planner and hostile(planner.model, m)), None)
        key = (planner, planner.so_far, target) if planner and target else None
        if key != self._key:
            self._key, self.task = key, BackgroundTask()
            self.shading = PrerenderedOverlay()
        if planner and target and self.task.would_start(key) and planner.may_move_and_attack:
            work = partial(attack_zones, planner.table, planner.model, target, planner.reach)
            self.task.request(key, work)
        if state and state.orders and target and self.task.result:
            state.orders.suggest_attack_spot(target, self.task.result[0].inner_point)

    def draw_under(self, painter: OverlayPainter) -> None:
        if found := self.task.result:
            self.shading.draw(painter, _shade, found)

    def draw_over(self, painter: OverlayPainter) -> None:
        found = self.task.result or []
        self.patches = self._boxes.get((found, painter.view), partial(_patches, painter, found))
        plan = self._state.orders.planned.plan if self._state and self._state.orders else None
        aimed = plan and found and plan.target.id == found[0].plan.target.id
        shown = percent(plan.hit_chance) if plan and aimed else ""
        self._labels.draw(painter, _label, found, shown)


def _shade(painter: OverlayPainter, found: list[AttackZone]) -> None:
    for zone in reversed(found):
        alpha = round(45 + 85 * zone.plan.hit_chance**2)
        painter.shade(zone.regions, _colour(zone, found), alpha)


def _patches(painter: OverlayPainter, found: list[AttackZone]) -> list[Rect]:
    boxes = (bounding_box(region.points, 0) for each in found for region in each.regions)
    corners = (map(painter.camera.to_screen, (box[:2], box[2:])) for box in boxes)
    rects = (Rect(x, y, right - x, bottom - y) for (x, y), (right, bottom) in corners)
    return [each for each in rects if each.w * each.h < _SMALL_AREA * painter.scale**2]


def _label(painter: OverlayPainter, found: list[AttackZone], shown: str) -> None:
    """Labels each region, leaving out the chance that is `shown` on the target already."""
    for rank, zone in enumerate(found):
        chance, why = percent(zone.plan.hit_chance), _what_differs(zone, found)
        words, detail = (why, "") if chance == shown else (f"{chance} to hit", why)
        colour = theme.mix(_colour(zone, found), theme.INK, 0.3 * bool(rank))
        if words:
            painter.label(words, Circle(zone.inner_point, 0), colour, detail, key=("zone", rank))


def _colour(zone: AttackZone, found: list[AttackZone]) -> theme.Colour:
    return theme.mix(theme.GOLD, _WORST_COLOUR, found.index(zone) / max(len(found) - 1, 1))


def _what_differs(zone: AttackZone, found: list[AttackZone]) -> str:
    """Names the weapon and modifiers that a zone does not share, bare hands and a climb."""

    def causes(of: AttackZone) -> list[str]:
        effects = ModifierEffect.ADVANTAGE, ModifierEffect.DISADVANTAGE
        sources = (each.source for each in of.plan.check.modifiers if each.effect in effects)
        return [of.plan.means.strike.name, *(each.partition(" (")[0] for each in sources)]

    shared = {c for c in causes(zone) if all(c in causes(each) for each in found)}
    differing = [c for c in causes(zone) if c not in shared - {UNARMED.strike.name}]
    return ", ".join(filter(None, (*differing, climb_text(zone.climbs))))
