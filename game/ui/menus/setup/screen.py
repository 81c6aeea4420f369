"""The set-up screen, which chooses a game's scenario, map, seats, Foes, optional rules and seed."""

from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from game.content.generator.request import SEED_DIGITS, parse_request
from game.content.maps import load_map
from game.host.setup import content_library
from game.host.setup.map_scale import scale_offer
from game.host.setup.presets import SetupPreset, load_presets, save_preset
from game.host.setup.random_maps import follows_seed, usual_size
from game.host.setups import Choices, draw_seed, exclusion_warnings
from game.host.user_data import personal_bests
from game.model.errors import BadInputError
from game.model.table_state import Table
from game.model.terms import Stance
from game.records.text_format import count
from game.render import theme
from game.render.terrain.thumbnail import Thumbnail
from game.rules import OPTIONS, fixed_options, map_warnings, takes_objectives
from game.rules.queries.standings import goal_of
from game.ui.dialogs.base import (
    BUTTON_HEIGHT,
    Dialog,
    TextBlock,
    TextDialog,
    default_button,
    footer,
    heading,
)
from game.ui.menus.crew_cards import draw_recruit
from game.ui.menus.score_panels import draw_best
from game.ui.menus.setup.foes import AdversaryPicker, draw_difficulties, draw_foes
from game.ui.menus.setup.map_picker import MapPicker
from game.ui.menus.setup.map_thumbnails import draw_thumbnail, size_of
from game.ui.menus.setup.objectives import ObjectivePicker, draw_objective
from game.ui.menus.setup.pickers import OptionalRulesDialog, ScenarioPicker
from game.ui.menus.setup.seats import SeatsPanel
from game.ui.menus.setup.stances import draw_stance, stance_tip
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import ButtonStyle, Tip, UiContext, columns
from game.ui.widgets.text_field import TextField

_TABS = ("wild-hunt", "herd-hunt", "adversary", "guardian")
_MAP, _TAB, _MORE, _RECRUIT, _FOES = 256, 38, 130, 150, 140
_OBJECTIVE, _MAP_BUTTON = 100, 30
_SEED = Tip("Seed", "The same seed and the same choices give the same herds, dice and cards.")


class SetupScreen(Dialog):
    """The New Hunt dialog. It opens on the last set-up, and remembers one for each scenario."""

    def __init__(self, app: ScreenHost, map: str | None = None) -> None:
        """With a `map`, every scenario opens on that one."""
        super().__init__(app)
        self._given_map = map
        self._offered = content_library.offered_scenarios()
        self._problems = [str(problem) for problem in content_library.library().problems]
        for entry in content_library.library().scenarios.values():
            self._problems += entry.unused_fields
        self._plans = {plan.choices.scenario: plan for plan in load_presets(self._add_problem)}
        self._seats = SeatsPanel(app, self._change)
        self._seed = TextField("Seed", str(draw_seed()), SEED_DIGITS, "0123456789")
        self._fixed_seed: int | None = None
        self._thumbnail: Thumbnail | None = None
        self._exclusions: list[str] = []
        try:
            self._open(next(iter(self._plans), Choices().scenario))
        except BadInputError as error:
            self._add_problem(error)
            self._open(Choices().scenario)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open_maps().open(Path(event.file))
        else:
            super().handle(event)

    def update(self, seconds: float) -> None:
        if follows_seed(self._map_name) and self._typed_seed not in (None, self._setup.seed):
            self._change(self._seats.plan)
        if self._thumbnail:
            self._thumbnail.paint()

    def draw(self, ui: UiContext) -> None:
        goal = next(iter(self._setup.scenario.goal), "")
        if self._setup.scenario.objective:
            goal = "Meet the Objective, and keep one of your Pack alive."
        inside = self.draw_panel(ui, (1216, 696), "New Hunt", goal)
        self._draw_scenarios(ui, Rect(inside.x, inside.y - 4, inside.width, _TAB))
        top, foot = inside.y + _TAB + 8, inside.bottom - BUTTON_HEIGHT
        side = Rect(inside.x, top, _MAP, foot - top - 12)
        self._draw_map(ui, side.move_to(height=_MAP + 34))
        self._draw_rules(ui, Rect(side.x, top + _MAP + 46, _MAP, side.height - _MAP - 46))
        main = Rect(side.right + 24, top, inside.right - side.right - 24, side.height)
        self._draw_seats(ui, main.move_to(height=main.height - _FOES - 34))
        self._draw_opposition(ui, main.move_to(height=_FOES + 28).move_to(bottom=main.bottom))
        self.back_button(ui, inside)
        self._draw_footer(ui, Rect(main.x, foot, main.width, BUTTON_HEIGHT))

    def _draw_scenarios(self, ui: UiContext, row: Rect) -> None:
        if len(self._offered) > len(_TABS):
            lit, name = self._scenario not in _TABS, self._setup.scenario.name
            more = row.move_to(width=2 * _MORE if lit else _MORE).move_to(right=row.right)
            label, style = (name, ButtonStyle.CHOSEN) if lit else ("More…", ButtonStyle.PLAIN)
            ui.button(more, label, self._open_scenarios, style=style, size=17)
            row = row.move_to(width=row.width - more.width - 6)
        for place, id in zip(columns(row, len(_TABS)), _TABS, strict=True):
            style = ButtonStyle.CHOSEN if id == self._scenario else ButtonStyle.PLAIN
            switch = partial(self._switch_scenario, id)
            ui.button(place, self._offered[id].name, switch, style=style, size=17)

    def _draw_map(self, ui: UiContext, part: Rect) -> None:
        """Draws the map's picture, in the room that its buttons leave above them."""
        at, offer = (part.right, part.y + 7), self._scale_offer
        size = ui.write(size_of(self._map), at, 14, theme.INK_DIM, anchor="topright")
        heading(ui, self._map.label.name, (part.x, part.y + 4), size.x - part.x - 8)
        row, pitch = Rect(part.x, part.bottom - _MAP_BUTTON, _MAP, _MAP_BUTTON), _MAP_BUTTON + 4
        ui.button(row, "Change map", self._open_maps, key=pygame.K_m)
        if offer:
            row = row.move(0, -pitch)
            label, tip = f"Widen doors: {offer.label}", Tip("Scale", offer.text)
            rescale = partial(self._choose, "map", offer.map)
            ui.button(row, label, rescale, tip=tip, style=ButtonStyle.CHOSEN, size=14)
        if self._warnings:
            row = row.move(0, -pitch)
            self._draw_warnings(ui, row)
        frame = Rect(part.x, part.y + 34, _MAP, row.top - 4 - part.y - 34)
        ui.panel(frame, theme.PANEL, theme.GOLD if ui.hovers(frame) else None)
        self._thumbnail = draw_thumbnail(ui, frame.inflate(-10, -10), self._map)
        ui.region(frame, callback=self._open_maps)

    def _draw_warnings(self, ui: UiContext, place: Rect) -> None:
        """Draws one button for all the map's warnings."""
        tip = Tip(*self._warnings[0])
        if len(self._warnings) > 1:
            titles = "\n".join(each.title for each in self._warnings)
            tip = Tip(f"{len(self._warnings)} warnings about this map", titles)
        ui.button(place, tip.title, self._open_warnings, tip=tip, size=14)
        ui.divider(place.left + 8, place.right - 8, place.bottom - 1, theme.DANGER)

    def _draw_rules(self, ui: UiContext, part: Rect) -> None:
        top, scenario = part.y, self._setup.scenario
        if scenario.places_herds:
            heading(ui, "Herds placed by", part.topleft)
            row, ways = Rect(part.x, top + 28, part.width, 36), {"Players": True, "Dice": False}
            choose = partial(self._choose, "hand_placed")
            controls.choice(ui, row, "Herds", ways, scenario.hand_placed, choose)
            top = row.bottom + 12
        if takes_objectives(scenario):
            card = Rect(part.x, top, part.width, _OBJECTIVE)
            top = draw_objective(ui, card, scenario.objective, self._open_objectives) + 10
        place = Rect(part.x, top, part.width, 36)
        ui.button(place, "Optional rules", self._open_options, key=pygame.K_o)
        options = [OPTIONS[id] for id in fixed_options(scenario) + self._setup.options]
        titles = [option.title for option in options]
        box = Rect(part.x + 4, place.bottom + 6, part.width - 8, part.bottom - place.bottom)
        tactic = []
        if not self._goal.has_tactic and any(seat.bot for seat in self._plan.seats):
            tactic.append(f"Bots’ tactic: {self._setup.crews[0].tactic.label}")
        words = ", ".join([*titles, *tactic]) or "None is on."
        if ui.height_of(words, box.width, 13) > box.height:
            words = " ".join([f"{len(titles)} are on.", *tactic])
        used = ui.paragraph(words, box, 13, theme.INK_DIM)
        if options:
            told = "\n".join(f"{option.title}. {option.summary}" for option in options)
            ui.region(used, "Rules in play", tip=Tip("Rules in play", told, options[0].rule))

    def _draw_seats(self, ui: UiContext, part: Rect) -> None:
        goal, setup = self._goal, self._setup
        noun = "Players" if goal.co_operative else "Crews"
        heading(ui, noun, (part.x, part.y + 4))
        number, allowed = len(self._plan.seats), range(1, goal.max_seats(setup.scenario) + 1)
        stepper = Rect(part.x + 84, part.y, 116, 28)
        controls.stepper(ui, stepper, noun, allowed, number, self._set_seat_count)
        draw_best(ui, (part.x + 224, part.y + 14), self._best)
        length = f"{count(setup.scenario.rounds, 'Round')} of {count(setup.scenario.ticks, 'Tick')}"
        ui.write(length, (part.right, part.y + 7), 14, theme.INK_DIM, anchor="topright")
        top = self._seats.draw(ui, part.move(0, 34))
        crew = list(self._table.crews.values())[self._seats.latest]
        if part.bottom - top > _RECRUIT + 30 and number == 1 and goal.has_stances:
            terms = f"{crew.stance.label}: {stance_tip(setup, crew.stance).text}"
            top = ui.paragraph(terms, Rect(part.x, top, part.width, 38), 14).bottom + 8
        if part.bottom - top > _RECRUIT:
            models = self._table.members(crew.id)
            cards = columns(Rect(part.x, top, part.width, _RECRUIT), max(len(models), 4))
            for card, model in zip(cards, models, strict=False):
                draw_recruit(ui, card, self._table, model)

    def _draw_opposition(self, ui: UiContext, part: Rect) -> None:
        """Draws the Foes, or with none to show, the stances in full."""
        usual, body = self._default_scenario, Rect(part.x, part.y + 28, part.width, _FOES)
        if usual.adversary or usual.minions or usual.difficulties:
            goal, row = self._goal, Rect(part.x, part.y - 10, part.width, 32)
            name = "The Guardian, and your tactic" if goal.has_tactic else "Foes"
            name = "Difficulty" if usual.difficulties else name
            used = heading(ui, name, (part.x, part.y - 5)).width + 16
            row = Rect(row.x + used, row.y, row.width - used, row.height)
            draw_difficulties(ui, row, usual.difficulties, self._setup, self._set_difficulty)
            can_change = usual.adversary and not goal.fixes_adversary
            browse = self._open_adversaries if can_change else None
            draw_foes(ui, body, self._table, self._choose, browse)
        elif self._goal.has_stances:
            self._draw_stances(ui, part, body)

    def _draw_stances(self, ui: UiContext, part: Rect, body: Rect) -> None:
        seat = self._seats.latest
        heading(ui, f"Stance: {self._setup.crews[seat].name}", part.topleft, part.width - 300)
        units = "Gains and losses are in Resource Units (RU)"
        ui.write(units, (part.right, part.y + 3), 14, theme.INK_DIM, anchor="topright")
        for card, stance in zip(columns(body, len(Stance), 8), Stance, strict=True):
            chosen = stance is self._setup.crews[seat].stance
            choose = self._seats.stance_callback(seat, stance)
            draw_stance(ui, card, self._setup, stance, chosen, choose)

    def _draw_footer(self, ui: UiContext, foot: Rect) -> None:
        ui.region(heading(ui, "Seed", (foot.x, foot.y + 11)), tip=_SEED)
        self._seed.draw(ui, Rect(foot.x + 56, foot.y, 170, foot.height))
        ui.button(Rect(foot.x + 232, foot.y, 94, foot.height), "Shuffle", self._shuffle)
        self.problems_button(ui, Rect(foot.x + 350, foot.y, 226, foot.h), self._problems)
        label = "Watch the hunt" if self._plan.bots_only else "Begin the hunt"
        default_button(ui, footer(foot, 280), label, self._begin, 18)

    @property
    def _typed_seed(self) -> int | None:
        return int(self._seed.text) if self._seed.text else None

    @property
    def _map_name(self) -> str:
        """The map as it was chosen. A random one may leave its land or its seed open."""
        name = self._plan.choices.map or content_library.scenario(self._scenario).map
        return name if parse_request(name) else self._map.label.source

    def _open(self, scenario: str) -> None:
        plan = self._plans.get(scenario) or SetupPreset.default(scenario)
        self._change(plan.with_choices(map=self._given_map) if self._given_map else plan)
        if (fixed := self._default_scenario.seed) != self._fixed_seed:
            self._fixed_seed, self._seed.text = fixed, str(draw_seed() if fixed is None else fixed)

    def _switch_scenario(self, scenario: str) -> None:
        self._plans[self._scenario] = self._seats.plan
        self._open(scenario)

    def _change(self, plan: SetupPreset) -> None:
        """Applies a change. What it leaves unplayable goes back to the default, with a notice."""
        plan = plan.repaired(self._notify_dropped)
        setup = plan.with_choices(seed=self._typed_seed).setup()
        self._plan, self._setup, self._scenario = plan, setup, plan.choices.scenario
        self._default_scenario = content_library.scenario(self._scenario).scenario
        self._table, self._goal = Table.opening(setup), goal_of(setup.scenario)
        self._map, self._warnings = load_map(setup.map.source), map_warnings(setup)
        self._scale_offer = scale_offer(setup)
        category = personal_bests.BestCategory.of(setup)
        self._best = personal_bests.load_best(category, self._add_problem)
        self._seats.show(plan, setup)
        told, self._exclusions = self._exclusions, exclusion_warnings(setup.scenario, plan.packs())
        if self._exclusions and self._exclusions != told:
            self.app.notify(" ".join(self._exclusions))

    def _notify_dropped(self, fault: BadInputError) -> None:
        pack = content_library.library().packs.get(fault.source)
        name = "Your table" if fault.source == self._given_map else fault.source
        self.app.notify(f"{pack.name if pack else name} is put aside: {fault.cause}.")

    def _choose(self, name: str, value: object) -> None:
        self._change(self._seats.plan.with_choices(**{name: value}))

    def _set_difficulty(self, name: str) -> None:
        self._change(self._seats.plan.at_difficulty(name))

    def _set_seat_count(self, number: int) -> None:
        self._change(self._seats.plan.with_seat_count(number))

    def _add_problem(self, problem: BadInputError) -> None:
        if str(problem) not in self._problems:
            self._problems.append(str(problem))

    def _open_scenarios(self) -> None:
        others = {id: each for id, each in self._offered.items() if id not in _TABS}
        self.app.push(ScenarioPicker(self.app, others, self._scenario, self._switch_scenario))

    def _open_maps(self) -> MapPicker:
        choose = partial(self._choose, "map")
        size = usual_size(content_library.scenario(self._scenario).map)
        picker = MapPicker(self.app, self._setup.scenario, choose, self._map_name, size)
        self.app.push(picker)
        return picker

    def _open_options(self) -> None:
        self.app.push(OptionalRulesDialog(self.app, self._seats.plan, self._change))

    def _open_adversaries(self) -> None:
        self.app.push(AdversaryPicker(self.app, self._table, partial(self._choose, "adversary")))

    def _open_objectives(self) -> None:
        choose = partial(self._choose, "objective")
        self.app.push(ObjectivePicker(self.app, self._setup.scenario.objective, choose))

    def _open_warnings(self) -> None:
        blocks = [TextBlock(words) for each in self._warnings for words in (each.text, "")]
        self.app.push(TextDialog(self.app, self._map.label.name, "It can still be played", blocks))

    def _shuffle(self) -> None:
        self._seed.text = str(draw_seed())

    def _begin(self) -> None:
        """Starts the game. An empty seed is left to chance, or to a scenario that has its own."""
        plan = self._seats.plan.with_choices(seed=self._typed_seed)
        self.app.navigator.play(plan.start_match())
        if warning := save_preset(plan):
            self.app.notify(warning)
