"""Aiming at a Model, a weapon or the user itself, on the table or from a list."""

from collections.abc import Sequence

from pygame import Rect

from game.geometry import Point, at_most
from game.model.commands import Order, Target
from game.model.models import Model
from game.model.profiles import Aiming
from game.render import theme
from game.rules.actions.offers import Offer
from game.rules.actions.procedure import procedure_for
from game.rules.foresight import aimed_at
from game.rules.gear.aiming import subjects, target_objection, targets
from game.rules.gear.using import Power, is_harmful
from game.rules.sides import distance
from game.ui import forecast, phrases
from game.ui.forecast import Outlook
from game.ui.pen import Pen
from game.ui.play import overlays
from game.ui.play.buttons import Button, Menu, back_button
from game.ui.play.director import Director
from game.ui.play.forms import form_of
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.stops import Stop, at_models
from game.ui.sheet import Deed, Sheet
from game.ui.viewer import Pointer

_MOST_LABELS = 6


class AimingPrompt(Prompt):
    """A step of a Turn in which every click on the table is part of one order."""

    def __init__(self, director: Director, model: Model, leave: Deed) -> None:
        super().__init__(director)
        self.subject = self.model = model
        self.back = back_button(leave)

    @property
    def aims(self) -> bool:
        return True

    def claims(self, friend: Model) -> bool:
        return True


class _PickingPrompt(AimingPrompt):
    outlook: Outlook

    def offer(self, orders: Sequence[Order]) -> None:
        table, give = self.table, self.director.carry_out
        self.lines = [form_of(table, order).button(table, give) for order in orders]
        self.menu = Menu(self.lines, [self.back])

    def why_not(self, other: Model) -> str:
        raise NotImplementedError

    @property
    def hint(self) -> str:
        if self._pointed and not self._about(self._pointed):
            return self.why_not(self._pointed)
        on_table = any(line.aim and line.aim.target for line in self.lines)
        return ("Click a ringed Model, or choose" if on_table else "Choose") + " from the list."

    def home(self) -> Point | None:
        return next((each.at for each in self.stops()), None)

    def stops(self) -> list[Stop]:
        aims = (line.aim for line in self.lines if line.aim)
        return at_models({aim.target.id: aim.target for aim in aims if aim.target}.values())

    def click(self, pointer: Pointer, shift: bool) -> None:
        """A Model that more than one line is about narrows the list to those."""
        if not pointer.model:
            return
        match self._about(pointer.model):
            case []:
                self.director.notify(self.why_not(pointer.model))
            case [Button(aim=aim)] if aim:
                self.director.carry_out(aim)
            case lines:
                self.menu = Menu(lines, [self.back])

    def draw_over(self, pen: Pen) -> None:
        shown = self._shown
        chosen = shown.aim.target if shown and shown.aim else None
        about = {each.aim.target.id: each for each in self.lines if each.aim and each.aim.target}
        for n, (id, line) in enumerate(about.items()):
            other = self.table.models[id]
            pen.halo(other.base, theme.GOLD, 4 if other == chosen else 1.5)
            if n < _MOST_LABELS or other == chosen:
                pen.label(f"{other.name} · {line.note}", other.base, theme.GOLD, key=id)

    def draw_panel(self, sheet: Sheet, rect: Rect) -> int:
        below, shown = self.menu.draw(sheet, rect), self._shown
        return ((shown and shown.outlook) or self.outlook).draw(sheet, below)

    @property
    def _pointed(self) -> Model | None:
        return self.pointer.model if self.pointer else None

    @property
    def _shown(self) -> Button | None:
        pointed = self._about(self._pointed) if self._pointed else []
        lone = self.lines if len(self.lines) == 1 else []
        return next(iter(pointed or lone), self.menu.hovered)

    def _about(self, other: Model) -> list[Button]:
        return [line for line in self.lines if line.aim and line.aim.target == other]


class OfferPrompt(_PickingPrompt):
    """Parry, Spot Weakness and Aid."""

    def __init__(self, director: Director, model: Model, leave: Deed, offer: Offer) -> None:
        super().__init__(director, model, leave)
        self.summary, self.outlook = offer.summary, forecast.of_offer(self.table, model, offer)
        self.offer(offer.choices)
        self.rng = procedure_for(self.table, offer.choices[0]).rng

    def why_not(self, other: Model) -> str:
        apart = distance(self.model, other)
        if self.rng and not at_most(apart, self.rng):
            return f"{other.name} is {phrases.measured(apart, self.rng)} away. {self.summary}"
        return f"Not {other.name}. {self.summary}"

    def draw_under(self, pen: Pen) -> None:
        overlays.draw_range_band(pen, self.model, self.rng)


class PowerPrompt(_PickingPrompt):
    """Gear or a Ritual that is not aimed at points."""

    def __init__(self, director: Director, model: Model, leave: Deed, power: Power) -> None:
        super().__init__(director, model, leave)
        self.use, self.outlook = power.use, forecast.of_power(self.table, power)
        self.offer([aimed_at(power, on) for on in targets(self.table, model, power.use)])
        sweeps = power.use.aiming is Aiming.EVERYONE
        self.caught = subjects(self.table, model, power.use, Target()) if sweeps else []

    def why_not(self, other: Model) -> str:
        return target_objection(self.table, self.model, self.use, Target(other.id)) or ""

    def draw_under(self, pen: Pen) -> None:
        overlays.draw_range_band(pen, self.model, self.use.rng, self.use.min_rng)

    def draw_over(self, pen: Pen) -> None:
        super().draw_over(pen)
        overlays.draw_caught(pen, self.model, self.caught, is_harmful(self.use))
