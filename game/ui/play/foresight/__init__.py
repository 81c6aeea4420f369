"""Foresight: what may come of a move, drawn on the table while the player chooses it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import pygame
from pygame import Rect

from game.host.settings import Settings
from game.render.camera import Camera
from game.render.latest import Latest
from game.ui.pen import Pen
from game.ui.play.foresight.attack import AttackFromHere
from game.ui.play.foresight.chores import Chore, work_on
from game.ui.play.foresight.foes import FoeIntent
from game.ui.play.foresight.herds import HerdOutlook
from game.ui.play.foresight.moment import Moment
from game.ui.play.layers import Layer
from game.ui.play.top_bar import Tool
from game.ui.sheet import Sheet, Tip

__all__ = ["Foresight", "Moment"]

_ATTACK = Tip(
    "Attack from here",
    "Point at a target to shade the ground from which it can be attacked, by the chance to hit. "
    "Right-click it to keep the shading; a click there then moves and attacks.",
    "C1",
)
_HERDS = Tip(
    "Herd forecast",
    "Point at an animal to see where its herd may end this Round, if nobody else moves. Each dot "
    "is as likely as the next, and a cross leaves the table. The arrow is a 6, which runs from the "
    "nearest human.",
    "H11",
)
_FOES = Tip(
    "Foe intent",
    "What each Foe would do if its Turn came now. Point at one for its tree, or its cards. "
    "The ghost base says who could attack it there.",
    "F3",
)
_SWITCHES = (
    ("attack_from_here", "Odds", pygame.K_F5, _ATTACK),
    ("herd_forecast", "Herds", pygame.K_F6, _HERDS),
    ("foe_intent", "Foes", pygame.K_F7, _FOES),
)


class Foresight(Layer):
    """One overlay is the main one at a time. The others keep to a line and a label."""

    def __init__(
        self,
        settings: Settings,
        remember: Callable[[], object],
        now: Callable[[], Moment | None],
        camera: Camera,
        *,
        herds: bool,
    ) -> None:
        """A game with no `herds` has no switch for them."""
        self._settings, self._remember, self._now = settings, remember, now
        self._camera = camera
        self.attack, self.herds, self.foes = AttackFromHere(), HerdOutlook(), FoeIntent()
        self._switches = [each for each in _SWITCHES if herds or each[-1] is not _HERDS]
        self._moment: Moment | None = None
        self._tools: Latest[list[Tool]] = Latest()
        self.resting = True
        """The pointer is where it was a frame ago."""
        self.unveils = False
        """The next frame will show an overlay that is new or changed."""

    @property
    def busy(self) -> bool:
        """Whether it has an answer yet to show."""
        chores = *self._drawings, self.attack.chore, *self._lesser_chores
        return self.unveils or any(each.busy for each in chores)

    @property
    def tools(self) -> list[Tool]:
        states = [getattr(self._settings, field) for field, *_ in self._switches]
        return self._tools.of(states, lambda: [*map(self._tool, self._switches, states)])

    @property
    def hint(self) -> str:
        return self.attack.hint

    def update(self, seconds: float) -> None:
        settings, now = self._settings, self._now()
        if (
            now
            and now.orders
            and now.orders.stalk(now.picked if settings.attack_from_here else None)
        ):
            now = self._now()
        # The very same one again is quicker to compare, wherever something is kept for it.
        self._moment = now = self._moment if now == self._moment else now
        self.unveils = False
        self.attack.attend(now if settings.attack_from_here else None)
        self.herds.attend(now if settings.herd_forecast else None)
        self.foes.attend(now if settings.foe_intent else None, self.resting)

    def rehearse(self, seconds: float) -> None:
        """Draws, unseen, the answers that are known but not yet shown."""
        begun = [each for each in self._drawings if each.busy]
        work_on(begun, seconds)
        self.unveils = not all(each.busy for each in begun)

    def work_ahead(self, seconds: float) -> None:
        work_on([self.attack.chore] if self.attack.chore.busy else self._lesser_chores, seconds)

    def draw_under(self, pen: Pen) -> None:
        self.attack.draw_under(pen)
        self.herds.draw_under(pen, self._herds_lead)
        self.foes.draw_under(pen)

    def draw_over(self, pen: Pen) -> None:
        self.attack.draw_over(pen)
        self.foes.draw_over(pen, main=not self.attack.showing)
        self.herds.draw_over(pen, self._herds_lead)

    def draw_panels(self, sheet: Sheet, view: Rect) -> Sequence[Rect]:
        return [
            *self.foes.draw_card(sheet, view, self._camera),
            *map(sheet.points, self.attack.patches),
        ]

    def _tool(self, switch: tuple[str, str, int, Tip], on: bool) -> Tool:
        field, label, key, told = switch
        told = told._replace(title=f"{told.title}: {'on' if on else 'off'}")
        return Tool(label, partial(self._switch, field), key, on, told)

    @property
    def _lesser_chores(self) -> list[Chore[Any]]:
        return [self.herds.chore, *self.foes.chores]

    @property
    def _drawings(self) -> list[Chore[Any]]:
        return [self.attack.shading.chore, self.herds.ends.chore, self.foes.card.chore]

    @property
    def _herds_lead(self) -> bool:
        focus = self._moment.focus if self._moment else None
        return not self.attack.showing and not (focus and focus.is_foe)

    def _switch(self, field: str) -> None:
        setattr(self._settings, field, not getattr(self._settings, field))
        self._remember()
