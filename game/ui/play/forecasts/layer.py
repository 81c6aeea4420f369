"""The screen layer that holds the three forecast overlays, and their switches."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.host.user_data.settings import Settings
from game.render.camera import Camera
from game.render.last_value_cache import LastValueCache
from game.scheduler import BackgroundTask, run_round_robin
from game.ui.play.forecasts.attack_odds import AttackOddsOverlay
from game.ui.play.forecasts.foe_intent import FoeIntentOverlay
from game.ui.play.forecasts.herd_movement import HerdForecastOverlay
from game.ui.play.forecasts.hover_state import HoverState
from game.ui.play.forecasts.stalking import StalkingOverlay
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import Tip, UiContext

_ATTACK_TIP = Tip(
    "Attack from here",
    "Point at a target to shade the ground from which it can be attacked, by the chance to hit. "
    "Right-click it to keep the shading; a click there then moves and attacks.",
    "C1",
)
_HERDS_TIP = Tip(
    "Herd forecast",
    "Point at an animal to see where its herd may end this Round, if nobody else moves. Each dot "
    "is as likely as the next, and a cross leaves the table. The arrow is a 6, which runs from the "
    "nearest human.",
    "H11",
)
_FOES_TIP = Tip(
    "Foe intent",
    "What each Foe would do if its Turn came now. Point at one for its tree, or its cards. "
    "The ghost base says who could attack it there.",
    "F3",
)
_TOGGLES = (
    ("attack_from_here", "Odds", pygame.K_F5, _ATTACK_TIP),
    ("herd_forecast", "Herds", pygame.K_F6, _HERDS_TIP),
    ("foe_intent", "Foes", pygame.K_F7, _FOES_TIP),
)


class ForecastLayer(ScreenLayer):
    """The three forecast overlays. One is the main one; the others keep to a line and a label."""

    def __init__(
        self,
        settings: Settings,
        save_settings: Callable[[], object],
        get_state: Callable[[], HoverState | None],
        camera: Camera,
        *,
        herds: bool,
    ) -> None:
        """A game with no `herds` has no switch for them."""
        self._settings, self._save_settings, self._get_state = settings, save_settings, get_state
        self._camera = camera
        self.attack, self.herds = AttackOddsOverlay(), HerdForecastOverlay()
        self.foes = FoeIntentOverlay()
        self.stalking = StalkingOverlay()
        self._toggles = [each for each in _TOGGLES if herds or each[-1] is not _HERDS_TIP]
        self._state: HoverState | None = None
        self._tools: LastValueCache[list[ToolButton]] = LastValueCache()
        self.stalking_only = False
        """The three forecasts and their switches are left out, whatever the settings say."""
        self.pointer_still = True
        """The pointer is where it was a frame ago."""
        self.overlay_ready = False
        """The next frame will show an overlay that is new or changed."""

    @property
    def busy(self) -> bool:
        """Whether a forecast has yet to be shown."""
        tasks = *self._render_tasks, self.attack.task, *self._low_priority_tasks
        return self.overlay_ready or any(each.busy for each in tasks)

    @property
    def tools(self) -> list[ToolButton]:
        if self.stalking_only:
            return []
        states = [getattr(self._settings, field) for field, *_ in self._toggles]
        return self._tools.get(states, lambda: [*map(self._tool, self._toggles, states)])

    @property
    def hint(self) -> str:
        return self.attack.hint

    def update(self, seconds: float) -> None:
        settings, state = self._settings, self._get_state()
        on = not self.stalking_only
        attack, herds, foes = (on and getattr(settings, field) for field, *_ in _TOGGLES)
        picked = state.picked if state and attack else None
        if state and state.orders and state.orders.set_target(picked):
            state = self._get_state()
        # Keeping the same object lets the caches compare it by identity.
        self._state = state = self._state if state == self._state else state
        self.overlay_ready = False
        self.attack.update(state if attack else None)
        self.stalking.update(state)
        self.herds.update(state if herds and self._herds_matter else None)
        self.foes.update(state if foes else None, self.pointer_still)

    def prerender(self, seconds: float) -> None:
        """Draws off screen the forecasts that are computed but not yet shown."""
        begun = [each for each in self._render_tasks if each.busy]
        run_round_robin(begun, seconds)
        self.overlay_ready = not all(each.busy for each in begun)

    def work_ahead(self, seconds: float) -> None:
        attack = self.attack.task
        run_round_robin(
            [attack, self.stalking.prediction] if attack.busy else self._low_priority_tasks, seconds
        )

    def draw_under(self, painter: OverlayPainter) -> None:
        self.stalking.draw_under(painter)
        self.attack.draw_under(painter)
        self.herds.draw_under(painter, self._herds_are_main)
        self.foes.draw_under(painter)

    def draw_over(self, painter: OverlayPainter) -> None:
        self.attack.draw_over(painter)
        self.stalking.draw_over(painter)
        self.foes.draw_over(painter, main=not self.attack.showing)
        self.herds.draw_over(painter, self._herds_are_main)

    def draw_panels(self, ui: UiContext, view: Rect) -> Sequence[Rect]:
        return [*self.foes.draw_card(ui, self._camera), *map(ui.points, self.attack.patches)]

    def _tool(self, switch: tuple[str, str, int, Tip], on: bool) -> ToolButton:
        field, label, key, tooltip = switch
        tooltip = tooltip._replace(title=f"{tooltip.title}: {'on' if on else 'off'}")
        return ToolButton(label, partial(self._toggle, field), key, on, tooltip)

    @property
    def _low_priority_tasks(self) -> list[BackgroundTask[Any]]:
        return [*self.stalking.tasks, self.herds.task, *self.foes.tasks]

    @property
    def _render_tasks(self) -> list[BackgroundTask[Any]]:
        return [
            self.attack.shading.task,
            self.stalking.shading.task,
            self.herds.ends.task,
            self.foes.card.task,
        ]

    @property
    def _herds_matter(self) -> bool:
        """Whether to forecast the herds' runs. A stalker needs that on request, or as it is due."""
        state = self._state
        if state and state.group_strike:
            return False
        if not (state and self.stalking.showing):
            return True
        asked = state.focus is not None and state.focus.is_animal and not state.plan
        return asked or state.table.clock.now == state.table.round_end

    @property
    def _herds_are_main(self) -> bool:
        focus = self._state.focus if self._state else None
        return not self.attack.showing and not (focus and focus.is_foe)

    def _toggle(self, field: str) -> None:
        setattr(self._settings, field, not getattr(self._settings, field))
        self._save_settings()
