"""Choosing a hunt: the map (H2), the stance (H19), the Foes (H23) and the seed."""

from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.content.maps import load_map
from game.host.match import Match
from game.host.setups import (
    MOST_MINIONS,
    NO_ADVERSARY,
    SEED_DIGITS,
    Choices,
    adversaries,
    resolve,
)
from game.model.setup import StancePrices
from game.model.table import Table
from game.model.terms import Stance
from game.records.phrases import count
from game.render import theme
from game.render.board.thumbnail import Thumbnail
from game.render.pictures import clipped
from game.ui import controls
from game.ui.app import App
from game.ui.field import Field
from game.ui.menus.cards import draw_recruit
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.maps import MapPicker, draw_thumbnail, size_of
from game.ui.menus.stances import draw_stance
from game.ui.sheet import Look, Sheet, Tip, columns
from game.ui.tips import tip

_MAP = 292
_CONTROL = 38
_SEED = Tip("Seed", "The same seed and the same choices give the same herds, dice and cards.")


class SetupScreen(Dialog):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._usual = usual = resolve(Choices())
        self._table = Table.opening(usual)
        self._map = load_map(usual.map.source)
        self._thumbnail: Thumbnail | None = None
        self._seed = Field("Seed", str(usual.seed), SEED_DIGITS, "0123456789")
        scenario = usual.scenario
        self._choices = Choices(
            stances=(usual.crews[0].stance,),
            adversary=scenario.adversary.id if scenario.adversary else NO_ADVERSARY,
            adversary_round=scenario.adversary_round,
            minions=len(scenario.minions),
        )

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open_maps().open(Path(event.file))
        else:
            super().handle(event)

    def update(self, seconds: float) -> None:
        if self._thumbnail:
            self._thumbnail.paint()
        self._seed.update(seconds)

    def draw(self, sheet: Sheet) -> None:
        scenario = self._usual.scenario
        length = f"{count(scenario.rounds, 'Round')} of {count(scenario.ticks, 'Tick')}"
        inside = self.frame(sheet, (1216, 684), scenario.name, length)
        self._draw_crew(sheet, Rect(inside.x, inside.y - 4, inside.width, 170))
        top, left = inside.y + 178, inside.x + _MAP + 28
        self._draw_map(sheet, Rect(inside.x, top, _MAP, _MAP + 28))
        self._draw_stances(sheet, Rect(left, top, inside.right - left, 168))
        self._draw_foes(sheet, Rect(left, top + 180, inside.right - left, 140))
        self.back_button(sheet, inside)
        begin = Rect(0, 0, 280, BUTTON).move_to(bottomright=inside.bottomright)
        self._draw_seed(sheet, Rect(left, begin.y, 392, BUTTON))
        sheet.button(
            begin, "Begin the hunt", self._begin, key=pygame.K_RETURN, look=Look.PRIMARY, size=18
        )

    def _draw_crew(self, sheet: Sheet, part: Rect) -> None:
        heading(sheet, self._usual.crews[0].pack.name, part.topleft)
        models = self._table.models.values()
        cards = columns(_under_heading(part), len(models), 8)
        for card, model in zip(cards, models, strict=True):
            draw_recruit(sheet, card, self._table, model)

    def _draw_map(self, sheet: Sheet, part: Rect) -> None:
        frame, at = _under_heading(part), (part.right, part.y + 3)
        size = sheet.write(size_of(self._map), at, 14, theme.INK_DIM, anchor="topright")
        with clipped(sheet.surface, sheet.pixels(part.move_to(width=size.x - part.x - 8))):
            heading(sheet, self._map.label.name, part.topleft)
        sheet.panel(frame, theme.PANEL_RAISED, theme.GOLD if sheet.hovers(frame) else None)
        self._thumbnail = draw_thumbnail(sheet, frame.inflate(-10, -10), self._map)
        sheet.spot(frame, deed=self._open_maps)
        place = Rect(0, 0, 170, 34).move_to(midbottom=(frame.centerx, frame.bottom - 12))
        sheet.button(place, "Change map", self._open_maps, key=pygame.K_m)

    def _draw_stances(self, sheet: Sheet, part: Rect) -> None:
        heading(sheet, "Stance", part.topleft)
        units = "Gains and losses are in Resource Units (RU)"
        aside = sheet.write(units, (part.right, part.y + 3), 14, theme.INK_DIM, anchor="topright")
        sheet.spot(aside, tip=tip("RU"))
        for card, stance in zip(columns(_under_heading(part), len(Stance), 8), Stance, strict=True):
            prices = self._usual.scenario.prices.stances.get(stance, StancePrices())
            choose = partial(self._choose, "stances", (stance,))
            draw_stance(sheet, card, stance, prices, stance in self._choices.stances, choose)

    def _draw_foes(self, sheet: Sheet, part: Rect) -> None:
        heading(sheet, "Foes", part.topleft)
        choices, rounds = self._choices, range(1, self._usual.scenario.rounds + 1)
        wolves, giant, entrance = columns(_under_heading(part), 3, 8)

        place = _draw_option(sheet, wolves, "Wolves", "They start far from your crew.")
        choose = partial(self._choose, "minions")
        allowed = range(MOST_MINIONS + 1)
        controls.stepper(sheet, place, "Wolves", allowed, choices.minions or 0, choose)

        place = _draw_option(sheet, giant, "Adversary", "Dangerous, and worth carcasses.")
        names = {each.name.removeprefix("The "): id for id, each in adversaries().items()}
        choose = partial(self._choose, "adversary")
        names |= {"None": NO_ADVERSARY}
        controls.choice(sheet, place, "Adversary", names, choices.adversary, choose)

        place = _draw_option(sheet, entrance, "Arrives in Round", "At the edge farthest from you.")
        why_not = "Choose an Adversary first." if choices.adversary == NO_ADVERSARY else ""
        numbers = {str(number): number for number in rounds}
        choose = partial(self._choose, "adversary_round")
        controls.choice(sheet, place, "Round", numbers, choices.adversary_round, choose, why_not)

    def _draw_seed(self, sheet: Sheet, part: Rect) -> None:
        sheet.spot(heading(sheet, "Seed", (part.x, part.y + 11)), tip=_SEED)
        self._seed.draw(sheet, Rect(part.x + 56, part.y, 236, part.height))
        sheet.button(Rect(part.x + 298, part.y, 94, part.height), "Shuffle", self._shuffle)

    def _choose(self, name: str, value: object) -> None:
        self._choices = replace(self._choices, **{name: value})

    def _open_maps(self) -> MapPicker:
        picker = MapPicker(self.app, self._usual.scenario, self._choose_map)
        self.app.push(picker)
        return picker

    def _choose_map(self, source: str) -> None:
        self._map = load_map(source)
        self._choose("map", source)

    def _shuffle(self) -> None:
        self._seed.text = str(resolve(Choices()).seed)

    def _begin(self) -> None:
        """An empty seed is left to chance."""
        seed = int(self._seed.text) if self._seed.text else None
        self.app.play(Match.new(resolve(replace(self._choices, seed=seed)), [None]))


def _under_heading(part: Rect) -> Rect:
    return Rect(part.x, part.y + 28, part.width, part.height - 28)


def _draw_option(sheet: Sheet, card: Rect, name: str, meaning: str) -> Rect:
    """Returns the place for its control."""
    sheet.panel(card)
    sheet.spot(sheet.write(name, (card.x + 14, card.y + 11), 16, bold=True), tip=tip(name))
    sheet.write(meaning, (card.x + 14, card.y + 34), 13, theme.INK_DIM, width=card.width - 28)
    return Rect(card.x + 12, card.bottom - 12 - _CONTROL, card.width - 24, _CONTROL)
