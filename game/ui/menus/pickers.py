"""Lists to pick from while setting a game up: scenarios, Packs and optional rules."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.host import library
from game.host.entrants import exclusion_warnings, named_pack, ready_pack, without_excluded
from game.host.latitude import Latitude
from game.host.plans import Plan
from game.model.errors import BadInputError
from game.model.setup import Pack, Scenario
from game.model.table import Table
from game.model.terms import Tactic
from game.records.phrases import count, listed
from game.render import theme
from game.render.stage import portrait
from game.rules import OPTIONS, required_options
from game.ui import controls
from game.ui.app import App
from game.ui.menus.dialog import BUTTON
from game.ui.menus.scrolling import Row, Scrolling
from game.ui.packs import PacksScreen
from game.ui.sheet import Deed, Sheet, Tip

_SIZE, _PITCH, _GAP = (1000, 684), 74, 6
_PORTRAIT = 56


class ScenarioPicker(Scrolling):
    def __init__(
        self,
        app: App,
        scenarios: Mapping[str, Scenario],
        chosen: str,
        on_pick: Callable[[str], None],
    ) -> None:
        super().__init__(app)
        self._rows = [
            partial(_draw_scenario, each, id == chosen, partial(self._pick, on_pick, id))
            for id, each in scenarios.items()
        ]

    def draw(self, sheet: Sheet) -> None:
        self.draw_rows(sheet, self.frame(sheet, _SIZE, "Choose a scenario"), self._rows, _PITCH)

    def _pick(self, on_pick: Callable[[str], None], id: str) -> None:
        self.app.pop()
        on_pick(id)


class PackPicker(Scrolling):
    """Those that fit a seat come first, and the rest say why they do not."""

    def __init__(
        self, app: App, plan: Plan, seat: int, on_pick: Callable[[str | None], None]
    ) -> None:
        super().__init__(app)
        self._plan, self._seat, self._on_pick = plan, seat, on_pick
        self._entry = library.scenario(plan.choices.scenario)
        self._setup = plan.setup()
        co_operative = Latitude.of(self._entry.scenario).co_operative
        self._players = len(plan.seats) if co_operative else 1
        self._rows: list[Row] | None = None
        """Listed afresh after a visit to the builder."""

    def draw(self, sheet: Sheet) -> None:
        aside = self._entry.scenario.name
        if self._players > 1:
            aside += f", for {count(self._players, 'player')}"
        inside = self.frame(sheet, (1216, _SIZE[1]), "Choose a Pack", aside)
        self._rows = self._rows or self._listed()
        self.draw_rows(sheet, inside, self._rows, _PITCH)
        place = Rect(0, 0, 280, BUTTON).move_to(bottomright=inside.bottomright)
        sheet.button(place, "Build a Pack…", self._build, key=pygame.K_b, size=16)

    def _build(self) -> None:
        self._rows = None
        self.app.push(PacksScreen(self.app, self._take_built))

    def _take_built(self, id: str) -> None:
        """The builder stays open, and shows the refusal, if the Pack does not fit."""
        named_pack(id, self._entry.scenario, self._players)
        self._pick(id)

    def _listed(self) -> list[Row]:
        self._library = library.library()
        ready, chosen = ready_pack(self._entry, self._players, self._seat), self._chosen
        packs: dict[str | None, Pack] = {None: ready}
        offered = {id: self._library.packs[id] for id in library.offered_packs()}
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
            return f"{cause[0].upper()}{cause[1:]}."
        return None

    @property
    def _chosen(self) -> str | None:
        return self._plan.seats[self._seat].pack

    def _draw_pack(
        self, id: str | None, pack: Pack, reason: str | None, sheet: Sheet, row: Rect
    ) -> None:
        scenario, livery = self._entry.scenario, self._plan.seats[self._seat].livery
        crew = replace(self._setup.crews[0], pack=without_excluded(scenario, pack), livery=livery)
        table = Table.opening(replace(self._setup, crews=(crew,)))
        names = listed(member.name for member in pack.members)
        described = (each for each in self._library.packs if self._library.packs[each] == pack)
        blurb = next((self._library.drafts[each].description for each in described), "")
        detail = reason or " ".join(exclusion_warnings(scenario, [pack])) or blurb or names
        pick = None if reason else partial(self._pick, id)
        spare = _PORTRAIT * len(table.models) + 16
        card = _draw_entry(sheet, row, pack.name, detail, id == self._chosen, pick, spare)
        for place, model in enumerate(table.models.values()):
            at = card.right - spare + _PORTRAIT * (place + 0.5), card.centery
            sheet.picture(portrait(table, model, sheet.px(_PORTRAIT)), at)

    def _pick(self, id: str | None) -> None:
        self.app.pop()
        self._on_pick(id)


class OptionsPage(Scrolling):
    """Each change takes effect at once, through `on_change`."""

    def __init__(self, app: App, plan: Plan, on_change: Callable[[Plan], None]) -> None:
        super().__init__(app)
        self._plan, self._on_change = plan, on_change
        self._scenario = library.scenario(plan.choices.scenario).scenario
        self._rows: list[Row] = [partial(self._draw_option, id) for id in OPTIONS]
        if not Latitude.of(self._scenario).guarded:  # There it binds people too, and is in front.
            self._rows.append(self._draw_tactic)

    def draw(self, sheet: Sheet) -> None:
        size = _SIZE[0], min(_SIZE[1], 120 + BUTTON + _PITCH * len(self._rows))
        inside = self.frame(sheet, size, "Optional rules", "Any of them can be played together")
        self.draw_rows(sheet, inside, self._rows, _PITCH)

    def _draw_option(self, id: str, sheet: Sheet, row: Rect) -> None:
        option, card = OPTIONS[id], row.move_to(height=row.height - _GAP)
        sheet.panel(card)
        _draw_words(sheet, card, option.title, option.summary, 130)
        line = card.inflate(-32, 0)
        always_on = Latitude.of(self._scenario).always_on
        required = required_options((*self._plan.choices.options, *always_on))
        if id in always_on or id in required:
            needs_it = self._scenario.name if id in always_on else OPTIONS[required[id]].title
            state = "Always on" if id in always_on else f"On with {needs_it}"
            sheet.write(state, line.midright, 14, theme.GOLD, bold=True, anchor="midright")
            why = Tip(option.title, f"{needs_it} is always played with it.", option.rule)
            sheet.spot(card, option.title, tip=why, disabled=True)
        else:
            on = id in self._plan.choices.options
            controls.switch(sheet, line, option.title, on, partial(self._switch, id))

    def _draw_tactic(self, sheet: Sheet, row: Rect) -> None:
        card = row.move_to(height=row.height - _GAP)
        place = Rect(0, 0, 390, 36).move_to(midright=(card.right - 16, card.centery))
        sheet.panel(card)
        meaning = "How much a bot’s crew will suffer before it leaves. It binds no person."
        _draw_words(sheet, card, "Bots’ tactic", meaning, place.width + 16)
        tactics = {each.label: each for each in Tactic}
        chosen = Tactic(self._plan.choices.tactic or Tactic.AMBITIOUS)
        controls.choice(sheet, place, "Tactic", tactics, chosen, self._adopt)

    def _switch(self, id: str, on: bool) -> None:
        self._change(self._plan.with_option(id, on))

    def _adopt(self, tactic: Tactic) -> None:
        self._change(self._plan.choosing(tactic=tactic))

    def _change(self, plan: Plan) -> None:
        self._plan = plan
        self._on_change(plan)


def _draw_scenario(scenario: Scenario, chosen: bool, pick: Deed, sheet: Sheet, row: Rect) -> None:
    _draw_entry(sheet, row, scenario.name, next(iter(scenario.goal), ""), chosen, pick, 0)


def _draw_entry(
    sheet: Sheet, row: Rect, name: str, detail: str, chosen: bool, pick: Deed | None, spare: int
) -> Rect:
    """With no `pick`, the detail says why. Returns its card, with `spare` free at the right."""
    card = row.move_to(height=row.height - _GAP)
    lit = pick and sheet.hovers(card)
    sheet.panel(card, theme.PANEL_RAISED if lit else theme.PANEL, theme.GOLD if chosen else None)
    _draw_words(sheet, card, name, detail, spare, theme.INK if pick else theme.INK_DISABLED)
    sheet.spot(card, name, pick, tip=None if pick else Tip(name, detail), disabled=not pick)
    return card


def _draw_words(
    sheet: Sheet, card: Rect, name: str, detail: str, spare: int, ink: theme.Colour = theme.INK
) -> None:
    room = card.width - spare - 32
    sheet.write(name, (card.x + 16, card.y + 11), 18, ink, bold=True, width=room)
    sheet.write(detail, (card.x + 16, card.y + 38), 14, theme.INK_DIM, width=room)
