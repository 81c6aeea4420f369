"""Lists to pick from while setting a game up: scenarios, Packs and optional rules."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.host.setup import content_library
from game.host.setup.presets import SetupPreset
from game.host.setups import default_pack, exclusion_warnings, named_pack, without_excluded
from game.model.errors import BadInputError
from game.model.setup import Pack, Scenario
from game.model.table_state import Table
from game.model.terms import Tactic
from game.records.text_format import capitalised, count, listed
from game.render import theme
from game.render.table import portrait
from game.rules import OPTIONS, fixed_options, required_options
from game.rules.queries.standings import goal_of
from game.ui.dialogs.base import BUTTON_HEIGHT, RowPainter, ScrollingDialog, footer
from game.ui.packs.screen import PacksScreen
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import Callback, Tip, UiContext

_SIZE, _PITCH, _GAP = (1000, 684), 74, 6
_PORTRAIT = 56


class ScenarioPicker(ScrollingDialog):
    """The dialog that lists scenarios."""

    def __init__(
        self,
        app: ScreenHost,
        scenarios: Mapping[str, Scenario],
        chosen: str,
        on_pick: Callable[[str], None],
    ) -> None:
        super().__init__(app)
        self._rows = [
            partial(_draw_scenario, each, id == chosen, partial(self.close_with, on_pick, id))
            for id, each in scenarios.items()
        ]

    def draw(self, ui: UiContext) -> None:
        self.draw_rows(ui, self.draw_panel(ui, _SIZE, "Choose a scenario"), self._rows, _PITCH)


class PackPicker(ScrollingDialog):
    """The dialog that lists Packs. Those that fit a seat come first; the rest say why not."""

    def __init__(
        self, app: ScreenHost, plan: SetupPreset, seat: int, on_pick: Callable[[str | None], None]
    ) -> None:
        super().__init__(app)
        self._plan, self._seat, self._on_pick = plan, seat, on_pick
        self._entry = content_library.scenario(plan.choices.scenario)
        self._setup = plan.setup()
        co_operative = goal_of(self._entry.scenario).co_operative
        self._players = len(plan.seats) if co_operative else 1
        self._rows: list[RowPainter] | None = None
        """Listed afresh after a visit to the builder."""

    def draw(self, ui: UiContext) -> None:
        subtitle = self._entry.scenario.name
        if self._players > 1:
            subtitle += f", for {count(self._players, 'player')}"
        inside = self.draw_panel(ui, (1216, _SIZE[1]), "Choose a Pack", subtitle)
        self._rows = self._rows or self._listed()
        self.draw_rows(ui, inside, self._rows, _PITCH)
        ui.button(footer(inside, 280), "Build a Pack…", self._build, key=pygame.K_b, size=16)

    def _build(self) -> None:
        self._rows = None
        self.app.push(PacksScreen(self.app, self._take_built))

    def _take_built(self, id: str) -> None:
        """Picks a Pack from the list of Packs, which shows the refusal if it does not fit."""
        named_pack(id, self._entry.scenario, self._players)
        self.close_with(self._on_pick, id)

    def _listed(self) -> list[RowPainter]:
        self._library = content_library.library()
        ready, chosen = default_pack(self._entry, self._players, self._seat), self._chosen
        packs: dict[str | None, Pack] = {None: ready}
        offered = {id: self._library.packs[id] for id in content_library.offered_packs()}
        packs |= {id: pack for id, pack in offered.items() if pack != ready or id == chosen}
        reasons = {id: id and self._why_not(id) for id in packs}
        return [
            partial(self._draw_pack, id, packs[id], reasons[id])
            for id in sorted(packs, key=lambda id: bool(reasons[id]))
        ]

    def _why_not(self, id: str) -> str | None:
        try:
            named_pack(id, self._entry.scenario, self._players)
        except BadInputError as error:
            cause = error.cause.rpartition(f"{self._entry.scenario.name}: ")[2]
            return f"{capitalised(cause)}."
        return None

    @property
    def _chosen(self) -> str | None:
        return self._plan.seats[self._seat].pack

    def _draw_pack(
        self, id: str | None, pack: Pack, reason: str | None, ui: UiContext, row: Rect
    ) -> None:
        scenario, livery = self._entry.scenario, self._plan.seats[self._seat].livery
        crew = replace(self._setup.crews[0], pack=without_excluded(scenario, pack), livery=livery)
        table = Table.opening(replace(self._setup, crews=(crew,)))
        names = listed(member.name for member in pack.members)
        described = (each for each in self._library.packs if self._library.packs[each] == pack)
        description = next((self._library.drafts[each].description for each in described), "")
        detail = reason or " ".join(exclusion_warnings(scenario, [pack])) or description or names
        pick = None if reason else partial(self.close_with, self._on_pick, id)
        spare = _PORTRAIT * len(table.models) + 16
        card = _draw_entry(ui, row, pack.name, detail, id == self._chosen, pick, spare)
        for place, model in enumerate(table.models.values()):
            at = card.right - spare + _PORTRAIT * (place + 0.5), card.centery
            ui.picture(portrait(table, model, ui.px(_PORTRAIT)), at)


class OptionalRulesDialog(ScrollingDialog):
    """The dialog of optional rules. Each change takes effect at once, through `on_change`."""

    def __init__(
        self, app: ScreenHost, plan: SetupPreset, on_change: Callable[[SetupPreset], None]
    ) -> None:
        super().__init__(app)
        self._plan, self._on_change = plan, on_change
        self._scenario = content_library.scenario(plan.choices.scenario).scenario
        fixed = fixed_options(self._scenario)
        self._rows: list[RowPainter] = [self._draw_fixed_options] if fixed else []
        self._rows += [partial(self._draw_option, id) for id in OPTIONS if id not in fixed]
        if not goal_of(self._scenario).has_tactic:  # One that binds people is on the main screen.
            self._rows.append(self._draw_tactic)

    def draw(self, ui: UiContext) -> None:
        size = _SIZE[0], min(_SIZE[1], 120 + BUTTON_HEIGHT + _PITCH * len(self._rows))
        inside = self.draw_panel(ui, size, "Optional rules", "Any of them can be played together")
        self.draw_rows(ui, inside, self._rows, _PITCH)

    def _draw_fixed_options(self, ui: UiContext, row: Rect) -> None:
        options = [OPTIONS[id] for id in fixed_options(self._scenario)]
        card, name = row.move_to(height=row.height - _GAP), self._scenario.name.removeprefix("The ")
        title = f"Always on in the {name}"
        _draw_words(ui, card, title, f"{listed(each.title for each in options)}.", 0)
        summaries = "\n".join(f"{each.title}. {each.summary}" for each in options)
        ui.region(card, title, tip=Tip(title, summaries, options[0].rule), disabled=True)

    def _draw_option(self, id: str, ui: UiContext, row: Rect) -> None:
        option, card = OPTIONS[id], row.move_to(height=row.height - _GAP)
        ui.panel(card)
        _draw_words(ui, card, option.title, option.summary, 130)
        line = card.inflate(-32, 0)
        always_on = fixed_options(self._scenario)
        required = required_options((*self._plan.choices.options, *always_on))
        if id in required:
            needs_it = OPTIONS[required[id]].title
            state = f"On with {needs_it}"
            ui.write(state, line.midright, 14, theme.GOLD, bold=True, anchor="midright")
            why = Tip(option.title, f"{needs_it} is always played with it.", option.rule)
            ui.region(card, option.title, tip=why, disabled=True)
        else:
            on = id in self._plan.choices.options
            controls.switch(ui, line, option.title, on, partial(self._switch, id))

    def _draw_tactic(self, ui: UiContext, row: Rect) -> None:
        card = row.move_to(height=row.height - _GAP)
        place = Rect(0, 0, 390, 36).move_to(midright=(card.right - 16, card.centery))
        ui.panel(card)
        meaning = "How much a bot’s crew will suffer before it leaves. It binds no person."
        _draw_words(ui, card, "Bots’ tactic", meaning, place.width + 16)
        tactics = {each.label: each for each in Tactic}
        chosen = Tactic(self._plan.choices.tactic or Tactic.AMBITIOUS)
        controls.choice(ui, place, "Tactic", tactics, chosen, self._set_tactic)

    def _switch(self, id: str, on: bool) -> None:
        self._change(self._plan.with_option(id, on))

    def _set_tactic(self, tactic: Tactic) -> None:
        self._change(self._plan.with_choices(tactic=tactic))

    def _change(self, plan: SetupPreset) -> None:
        self._plan = plan
        self._on_change(plan)


def _draw_scenario(
    scenario: Scenario, chosen: bool, pick: Callback, ui: UiContext, row: Rect
) -> None:
    _draw_entry(ui, row, scenario.name, next(iter(scenario.goal), ""), chosen, pick, 0)


def _draw_entry(
    ui: UiContext,
    row: Rect,
    name: str,
    detail: str,
    chosen: bool,
    pick: Callback | None,
    spare: int,
) -> Rect:
    """Draws a card, disabled if it has no `pick`, with `spare` free at the right. Returns it."""
    card = row.move_to(height=row.height - _GAP)
    ui.card(card, chosen, enabled=pick is not None)
    _draw_words(ui, card, name, detail, spare, theme.INK if pick else theme.INK_DISABLED)
    ui.region(card, name, pick, tip=None if pick else Tip(name, detail), disabled=not pick)
    return card


def _draw_words(
    ui: UiContext, card: Rect, name: str, detail: str, spare: int, ink: theme.Colour = theme.INK
) -> None:
    room = card.width - spare - 32
    ui.write(name, (card.x + 16, card.y + 11), 18, ink, bold=True, width=room)
    ui.write(detail, (card.x + 16, card.y + 38), 14, theme.INK_DIM, width=room)
