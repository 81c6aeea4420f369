"""The result screen: who won or what was scored, each Model's fate, and what to play next."""

from collections.abc import Sequence
from functools import cached_property

import pygame
from pygame import Rect

from game.host.match import Match
from game.host.score_history import scores_by_round
from game.host.user_data import won_artifacts
from game.model.events import Refereed, Rewound
from game.model.model_state import FOES, Model
from game.model.profiles import Artifact
from game.model.table import Table
from game.model.terms import CrewId, Outcome, Role
from game.records.encounter_report import encounter_report
from game.records.replay import moments
from game.records.text_format import count
from game.render import theme
from game.rules.queries.standings import goal_of, winners
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, TextBlock, TextDialog, footer, heading
from game.ui.menus import score_panels
from game.ui.menus.crew_cards import TIER_INKS, draw_fate
from game.ui.menus.setup.screen import SetupScreen
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, UiContext, columns

_PRIZE = 104


class ResultScreen(Dialog):
    """The dialog over the table at a game's end. Opening it claims any prize or best."""

    def __init__(self, app: ScreenHost, match: Match) -> None:
        super().__init__(app)
        self._match, self._table = match, match.table
        self._crew = next(iter(match.table.crews.values()))
        self._goal = goal_of(match.table.scenario)
        self._rivals = len(match.table.crews) > 1
        self._prize_note = "A prize is kept only from a game that a person played."
        if match.played_by_hand:
            problem = won_artifacts.record_prize(match.table)
            self._prize_note = problem or "The Pack builder can now equip it."
        self._personal_best = score_panels.PersonalBestBadge(match)
        if self._personal_best.warning:
            app.notify(self._personal_best.warning)

    def draw(self, ui: UiContext) -> None:
        table = self._table
        title, sentence = _headline(table)
        inside = self.draw_panel(
            ui, (1216, 696) if self._rivals else (1000, 640), title, self._subtitle
        )
        line = Rect(inside.x, inside.y - 6, inside.width, 34)
        if table.rulings:
            line.width -= 240
            label = f"Refereed: {count(table.rulings, 'change')}"
            place = Rect(line.right + 10, line.y, 230, line.height)
            style = ButtonStyle.CHOSEN
            ui.button(place, label, self._read_rulings, style=style, region_label="Refereed")
        else:
            line.width -= self._personal_best.draw(ui, line)
        size = 17 if ui.width_of(sentence, 17) <= line.width else 14
        ui.write(sentence, line.midleft, size, anchor="midleft", width=line.width)
        body = Rect(inside.x, inside.y + 38, inside.width, inside.height - 38 - BUTTON_HEIGHT - 18)
        self._draw_body(ui, body)
        self._draw_buttons(ui, footer(inside))

    @property
    def _subtitle(self) -> str:
        facts = [self._table.scenario.name]
        if difficulty := self._table.scenario.difficulty:
            facts.append(f"Difficulty: {difficulty}")
        if self._goal.has_tactic:
            facts.append(self._crew.tactic.label)
        elif not self._rivals and self._goal.has_stances:
            facts.append(self._crew.stance.label)
        day, seed = self._personal_best.day, self._match.setup.seed
        return " · ".join([*facts, f"Hunt of the day, {day}" if day else f"Seed {seed}"])

    @cached_property
    def _score_history(self) -> dict[CrewId, list[int]]:
        return scores_by_round(self._match.setup, self._match.events)

    def _draw_body(self, ui: UiContext, body: Rect) -> None:
        table, crew = self._table, self._crew
        if self._rivals:
            score_panels.draw_standings(ui, body, table, self._score_history)
            return
        left, right = columns(body, 2, 28)
        if self._goal.unit:
            score_panels.draw_score(ui, left, table, crew)
        else:
            self._draw_foes(ui, left)
        heading(ui, crew.name, right.topleft, right.width)
        _draw_fates(ui, right, table, table.members(crew.id))

    def _draw_foes(self, ui: UiContext, part: Rect) -> None:
        table = self._table
        heading(ui, "Foes", part.topleft)
        if self._goal.has_encounter_report:
            place = part.move_to(height=BUTTON_HEIGHT).move_to(bottom=part.bottom)
            ui.button(place, "Encounter report", self._read_report, key=pygame.K_e, size=16)
            part = part.move_to(height=part.height - BUTTON_HEIGHT - 8)
        if prize := self._crew.prize:
            card = part.move_to(height=_PRIZE).move_to(bottom=part.bottom)
            _draw_prize(ui, card, prize, self._prize_note)
            part = part.move_to(height=part.height - _PRIZE - 8)
        foes = table.members(FOES)
        if minions := [foe for foe in foes if foe.role is Role.MINION]:
            tally = f"{sum(not each.alive for each in minions)} of {count(len(minions), 'Minion')}"
            at = part.right, part.y + 3
            ui.write(f"{tally} killed", at, 14, theme.INK_DIM, anchor="topright")
        foremost = sorted(foes, key=lambda foe: foe.role is Role.MINION)
        _draw_fates(ui, part, table, foremost[: (part.height - 22) // 56])

    def _draw_buttons(self, ui: UiContext, foot: Rect) -> None:
        app = self.app
        table, replay, title, new, again = columns(foot, 5, 10)
        ui.button(table, "See the table", app.pop, key=pygame.K_ESCAPE, size=16)
        ui.button(replay, "Replay", self._replay, key=pygame.K_r, size=16)
        ui.button(title, "Title", app.navigator.title, key=pygame.K_t, size=16)
        ui.button(new, "New Hunt", lambda: app.push(SetupScreen(app)), key=pygame.K_n, size=16)
        style = ButtonStyle.PRIMARY
        ui.button(again, "Same hunt again", self._again, key=pygame.K_a, style=style, size=16)

    def _replay(self) -> None:
        self.app.navigator.replay(self._match.to_save())

    def _again(self) -> None:
        self.app.navigator.play(Match.new(self._match.setup, self._match.seats))

    def _read_report(self) -> None:
        blocks = []
        for phase in encounter_report(self._match.setup, self._match.events):
            blocks.append(TextBlock(phase.title, is_heading=True))
            for entry in phase.entries:
                ink = TIER_INKS[entry.tier] if entry.tier else theme.INK_DIM
                blocks.append(TextBlock(entry.text, ink))
            blocks.append(TextBlock(""))
        blocks = blocks or [TextBlock("No blow was struck.")]
        self.app.push(TextDialog(self.app, "Encounter report", self._subtitle, blocks))

    def _read_rulings(self) -> None:
        blocks = [
            TextBlock(f"Round {moment.before.clock.round}: {line.text}")
            for moment in moments(self._match.setup, self._match.events)
            if isinstance(moment.event, Refereed | Rewound) and (line := moment.line)
        ]
        self.app.push(TextDialog(self.app, "The referee’s changes", self._subtitle, blocks))


def _headline(table: Table) -> tuple[str, str]:
    """The title, and the sentence under it."""
    if len(table.crews) > 1:
        first, *others = winners(table)
        name = score_panels.short_name(table.crews[first].name)
        title = "A shared hunt" if others else f"{name} won"
        return title, score_panels.winner_text(table)
    return goal_of(table.scenario).result(table, table.outcome or Outcome.NIGHTFALL)


def _draw_fates(ui: UiContext, part: Rect, table: Table, models: Sequence[Model]) -> None:
    pitch = min((part.height - 28 + 6) // max(len(models), 1), 84)
    for number, model in enumerate(models):
        row = Rect(part.x, part.y + 28 + number * pitch, part.width, pitch - 6)
        draw_fate(ui, row, table, model)


def _draw_prize(ui: UiContext, card: Rect, prize: Artifact, note: str) -> None:
    ui.panel(card, theme.mix(theme.PANEL, theme.GOLD, 0.12), theme.GOLD)
    left, room = card.x + 18, card.width - 36
    ui.write(f"Won: {prize.name}", (left, card.y + 12), 22, theme.GOLD, title=True, width=room)
    bonus = f"Its bearer’s attack dice and Wounds rise by {prize.bonus}%."
    ui.write(bonus, (left, card.y + 46), 15, width=room)
    ui.paragraph(note, Rect(left, card.y + 70, room, 32), 13, theme.INK_DIM)
