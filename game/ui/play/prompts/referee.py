"""The referee's prompt: rulings on a Model, a carcass, a crew or the table (J1)."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game.geometry import Circle, Point
from game.model import commands
from game.model.model_state import Model
from game.model.table_state import Token
from game.model.terms import Condition
from game.render import theme
from game.rules.queries import rulings
from game.ui.dialogs.base import RowPainter
from game.ui.play.confirmations import Refereeing
from game.ui.play.director import Director
from game.ui.play.prompts.base import Prompt
from game.ui.table.camera_input import TablePointer
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns
from game.ui.widgets.controls import stepper
from game.ui.widgets.text_field import TextField
from game.ui.widgets.tooltips import tip

_ROW, _PITCH, _ACROSS = 28, 32, 3

Placement = Callable[[Point], commands.Ruling]
"""A ruling that waits for its point on the table."""


class RefereePrompt(Prompt):
    """The referee's panel: rulings on the picked Model or carcass, or else on the table."""

    def __init__(self, director: Director, decision: Refereeing) -> None:
        super().__init__(director)
        self.carcass: Token | None = None
        self.placing: tuple[str, Placement] | None = None
        """The label of the button that asked for a point, and its ruling."""
        self.wounds = self.ammo = self.ammo_index = 0
        self.ru_field = TextField("RU", "0", len(str(-rulings.MOST_RU)), "+-0123456789")
        self.addition_index = self.rival_index = 0
        crews = list(self.table.crews)
        self.crew_index = crews.index(decision.crew)
        match next(reversed(director.match.commands), None):
            case commands.SetAmmo(model, slot, _, is_gear) if self.pick(self.table.models[model]):
                slots = list(rulings.ammo_slots(self.table.models[model]))
                places = [(each.slot, each.is_gear) for each in slots]
                self._choose_ammo_slot(slots, places.index((slot, is_gear)))
            case commands.ModelRuling(model):
                self.pick(self.table.models[model])
            case commands.ChangeRu(crew) | commands.SetAggressor(crew):
                self.crew_index = crews.index(crew)

    @property
    def hint(self) -> str:
        if self.placing:
            return "Click where it should go."
        return "Click any Model or carcass to rule on it. Each change goes in the log."

    @property
    def is_targeting(self) -> bool:
        return self.placing is not None

    def cursor_start(self) -> Point | None:
        return self.subject.at if self.subject else self.table.middle

    def pick(self, model: Model) -> bool:
        if model.on_table:
            self._unpick()
            self.subject, self.wounds = model, model.wounds_left
            self._choose_ammo_slot(list(rulings.ammo_slots(model)), 0)
        return model.on_table

    def click(self, pointer: TablePointer, shift: bool) -> None:
        if self.placing:
            self.director.submit(self.placing[1](pointer.at))
        elif pointer.model:
            self.pick(pointer.model)
        elif pointer.token in self.table.carcasses:
            self._unpick()
            self.carcass = pointer.token

    def cancel(self) -> bool:
        if self.placing:
            self.placing = None
        else:
            self.director.referee(False)
        return True

    def draw_over(self, painter: OverlayPainter) -> None:
        if picked := self.subject or self.carcass:
            painter.halo(picked.base, theme.GOLD, 3)
        if not (self.placing and self.pointer):
            return
        at = self.pointer.at
        ruling, model = self.placing[1](at), self.subject
        if isinstance(ruling, commands.AddModel | commands.CopyModel):
            model = rulings.newcomer(self.table, ruling)
        reason = rulings.ruling_objection(self.table, ruling)
        colour = theme.DANGER if reason else theme.INK
        base = Circle(at, model.radius if model else 0.5)
        if model:
            painter.ghost(self.table, model, at, legal=reason is None)
        else:
            painter.ring(base, colour, 2)
        painter.label(model.name if model else "Carcass", base, colour, reason or "", key="ghost")

    def draw_panel(self, ui: UiContext, rect: Rect) -> int:
        rows = self._rows()
        panel = rect.move_to(height=46 + _PITCH * len(rows))
        ui.panel(panel, border=theme.GOLD)
        row = Rect(panel.x + 12, panel.y + 9, panel.width - 24, _ROW)
        ui.write("Referee", row.midleft, 18, theme.GOLD, bold=True, anchor="midleft")
        done, box = partial(self.director.referee, False), row.move_to(width=150, right=row.right)
        look = ButtonStyle.PRIMARY
        ui.button(box, "Back to play", done, key=self.confirm_key, style=look, size=14)
        if self.subject or self.carcass:
            about = Tip("Table", "Add a Model or a carcass, or rule on a crew.")
            box = box.move_to(width=56, right=box.left - 4)
            ui.button(box, "Table", self._unpick, tip=about, size=14)
        for n, draw_row in enumerate(rows, start=1):
            draw_row(ui, row.move(0, _PITCH * n))
        return panel.bottom

    def _rows(self) -> list[RowPainter]:
        if self.carcass:
            removal = commands.RemoveCarcass(self.carcass.id)
            return [partial(self._button, label="Remove the carcass", ruling=removal)]
        if model := self.subject:
            firsts = range(0, len(Condition), _ACROSS)
            return [
                partial(self._draw_move_and_skip, model),
                partial(self._draw_copy_and_remove, model),
                partial(self._draw_wounds, model),
                *([partial(self._draw_ammo, model)] if any(rulings.ammo_slots(model)) else []),
                *(partial(self._draw_conditions, model, first) for first in firsts),
            ]
        rivals = len(self.table.crews) > 1
        rows: tuple[tuple[RowPainter, bool], ...] = (
            (self._draw_advice, True),
            (self._draw_addition, bool(self._additions())),
            (self._draw_crew, rivals),
            (self._draw_ru, rulings.scores_ru(self.table)),
            (self._draw_rival, rivals),
            (self._draw_aggressor, rivals),
        )
        return [row for row, shown in rows if shown]

    # Rulings on a Model

    def _draw_move_and_skip(self, model: Model, ui: UiContext, row: Rect) -> None:
        left, right = columns(row, 2)
        self._place_button(ui, left, "Move it", partial(commands.MoveModel, model.id), pygame.K_m)
        self._button(ui, right, "Skip its Turn", commands.SkipTurn(model.id))

    def _draw_copy_and_remove(self, model: Model, ui: UiContext, row: Rect) -> None:
        left, right = columns(row, 2)
        if reason := rulings.copy_objection(self.table, model):
            ui.button(left, "Add another", None, tip=Tip("Add another", reason), size=14)
        else:
            self._place_button(ui, left, "Add another", partial(commands.CopyModel, model.id))
        self._button(ui, right, "Remove it", commands.RemoveModel(model.id))

    def _draw_wounds(self, model: Model, ui: UiContext, row: Rect) -> None:
        left, right = columns(row, 2)
        choose = partial(setattr, self, "wounds")
        stepper(ui, left, "Wounds", range(model.full_wounds + 1), self.wounds, choose)
        self._button(ui, right, "Set Wounds left", commands.SetWounds(model.id, self.wounds))

    def _draw_ammo(self, model: Model, ui: UiContext, row: Rect) -> None:
        slots = list(rulings.ammo_slots(model))
        chosen, (left, middle, right) = slots[self.ammo_index], columns(row, 3, 4)
        names, choose = [each.name for each in slots], partial(self._choose_ammo_slot, slots)
        _cycle_button(ui, left, "Weapon or gear", names, self.ammo_index, choose)
        stepper(
            ui, middle, "Ammo", range(chosen.full + 1), self.ammo, partial(setattr, self, "ammo")
        )
        ruling = commands.SetAmmo(model.id, chosen.slot, self.ammo, chosen.is_gear)
        self._button(ui, right, "Set Ammo", ruling)

    def _draw_conditions(self, model: Model, first: int, ui: UiContext, row: Rect) -> None:
        for box, condition in zip(columns(row, _ACROSS, 4), list(Condition)[first:], strict=False):
            has = condition in model.conditions
            toggle = partial(
                self.director.submit, commands.SetCondition(model.id, condition, not has)
            )
            look = ButtonStyle.CHOSEN if has else ButtonStyle.PLAIN
            ui.button(box, condition.label, toggle, tip=tip(condition), style=look, size=13)

    # Rulings on the table and the crews

    def _draw_advice(self, ui: UiContext, row: Rect) -> None:
        ui.write("Click any Model or carcass on the table.", row.midleft, 14, anchor="midleft")

    def _additions(self) -> list[tuple[str, Placement]]:
        profiles = rulings.addable_profiles(self.table).values()
        models = [(each.name, partial(commands.AddModel, each.id)) for each in profiles]
        return [*[("Carcass", commands.AddCarcass)] * rulings.has_carcasses(self.table), *models]

    def _draw_addition(self, ui: UiContext, row: Rect) -> None:
        additions, (left, right) = self._additions(), columns(row, 2)
        names = [name for name, _ in additions]
        _cycle_button(ui, left, "What to add", names, self.addition_index, self._choose_addition)
        self._place_button(ui, right, "Add it", additions[self.addition_index][1])

    def _draw_crew(self, ui: UiContext, row: Rect) -> None:
        names = [each.name for each in self.table.crews.values()]
        _cycle_button(ui, row, "Crew", names, self.crew_index, partial(setattr, self, "crew_index"))

    def _draw_ru(self, ui: UiContext, row: Rect) -> None:
        left, right = columns(row, 2)
        caption, field = columns(left, 2)
        ui.write("RU, + or −", caption.midleft, 14, anchor="midleft")
        self.ru_field.draw(ui, field)
        typed = self.ru_field.text
        ru = int(typed) if re.fullmatch(r"[-+]?[0-9]+", typed) else 0
        ruling = commands.ChangeRu(list(self.table.crews)[self.crew_index], ru)
        self._button(ui, right, "Change its score", ruling)

    def _draw_rival(self, ui: UiContext, row: Rect) -> None:
        names = [f"Against {each.name}" for each in self.table.crews.values()]
        del names[self.crew_index]
        _cycle_button(
            ui, row, "Rival", names, self.rival_index, partial(setattr, self, "rival_index")
        )

    def _draw_aggressor(self, ui: UiContext, row: Rect) -> None:
        rivals, (left, right) = list(self.table.crews), columns(row, 2)
        crew = rivals.pop(self.crew_index)
        self._button(
            ui, left, "Set Aggressor", commands.SetAggressor(crew, rivals[self.rival_index])
        )
        self._button(ui, right, "Clear Aggressor", commands.SetAggressor(crew, None))

    # Buttons and their callbacks

    def _button(self, ui: UiContext, box: Rect, label: str, ruling: commands.Ruling) -> None:
        if reason := rulings.ruling_objection(self.table, ruling):
            ui.button(box, label, None, tip=Tip(label, reason), size=14)
        else:
            ui.button(box, label, partial(self.director.submit, ruling), size=14)

    def _place_button(
        self, ui: UiContext, box: Rect, label: str, ruling: Placement, key: int | None = None
    ) -> None:
        """Draws a button that starts, or stops, the choice of a point for a ruling."""
        chosen = self.placing is not None and self.placing[0] == label
        toggle = partial(setattr, self, "placing", None if chosen else (label, ruling))
        look = ButtonStyle.CHOSEN if chosen else ButtonStyle.PLAIN
        ui.button(box, label, toggle, key=key, style=look, size=14)

    def _choose_addition(self, index: int) -> None:
        self.addition_index, self.placing = index, None

    def _choose_ammo_slot(self, slots: Sequence[rulings.AmmoSlot], index: int) -> None:
        self.ammo_index, self.ammo = index, slots[index].left if slots else 0

    def _unpick(self) -> None:
        self.subject = self.carcass = self.placing = None


def _cycle_button(
    ui: UiContext,
    box: Rect,
    name: str,
    labels: Sequence[str],
    index: int,
    choose: Callable[[int], object],
) -> None:
    """Draws the chosen one of some labels, as a button that goes on to the next if there is one."""
    if len(labels) == 1:
        ui.write(labels[0], box.center, 14, anchor="center", width=box.width)
        return
    advance, about = partial(choose, (index + 1) % len(labels)), Tip(name, "Click for the next.")
    ui.button(box, labels[index], advance, note="»", tip=about, size=13, region_label=name)
