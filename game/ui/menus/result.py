"""The result screen: the outcome and score, each Model's fate and deeds, and what to play next."""

from collections.abc import Sequence
from functools import cached_property, partial

import pygame
from pygame import Rect

from game.campaign.queries import haul_text
from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.score_history import scores_by_round
from game.host.user_data import won_artifacts
from game.model.errors import IllegalCommandError
from game.model.events import Refereed, Rewound
from game.model.model_state import FOES, Model
from game.model.profiles import Artifact
from game.model.table_state import Table
from game.model.terms import CrewId, Role
from game.records.deeds import deeds, killing_blow, kills
from game.records.encounter_report import encounter_report
from game.records.replay import moments
from game.records.text_format import count
from game.render import theme
from game.rules import AdversaryFate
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
from game.ui.menus import crew_cards, score_panels
from game.ui.menus.crew_cards import TIER_INKS, draw_fate
from game.ui.menus.setup.screen import SetupScreen
from game.ui.report.contents import game_report
from game.ui.report.dialog import ReportDialog
from game.ui.screen import ScreenHost
from game.ui.widgets.context import ButtonStyle, UiContext, columns

_PRIZE = 104
_SCORE_WIDTH = 460


class ResultScreen(Dialog):
    """The dialog over the table at a game's end. Opening it claims any prize or best."""

    def __init__(self, app: ScreenHost, match: Match) -> None:
        super().__init__(app)
        self._match, self._table = match, match.table
        self._crew = next(iter(match.table.crews.values()))
        self._goal = goal_of(match.table.scenario)
        self._rivals = len(match.table.crews) > 1
        every = list(moments(match.setup, match.events))
        self._deeds, self._killing_blow = deeds(every), killing_blow(kills(every))
        self._prize_note = "A prize is kept only from a game that a person played."
        if match.played_by_hand:
            problem = won_artifacts.record_prize(match.table)
            self._prize_note = problem or "The Pack builder can now equip it."
        self._personal_best = score_panels.PersonalBestBadge(match)
        if self._personal_best.warning:
            app.notify(self._personal_best.warning)

    def draw(self, ui: UiContext) -> None:
        table = self._table
        title, sentence = self._headline
        inside = self.draw_panel(ui, (1216, 696), title, self._subtitle)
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
        top = self._draw_killing_blow(ui, Rect(inside.x, line.bottom, inside.width, 22)) + 10
        body = Rect(inside.x, top, inside.width, inside.bottom - BUTTON_HEIGHT - 18 - top)
        self._draw_body(ui, body)
        self._draw_buttons(ui, footer(inside))

    @property
    def _headline(self) -> tuple[str, str]:
        """The title and the sentence under it. A campaign's say what the village gains."""
        title, sentence = score_panels.headline(self._table)
        if self.app.navigator.campaign_of(self._match):
            status = self._goal.objective_status(self._table)
            if status and status.adversary is not AdversaryFate.ALIVE:
                title = "The threat is ended"
            elif self._rivals:
                sentence = f"{sentence} {self._haul_text}".strip()
        return title, sentence

    @property
    def _haul_text(self) -> str:
        """What the score means for the village, if the game counts for a campaign."""
        session = self.app.navigator.campaign_of(self._match)
        total = sum(item.ru for item in self._crew.score or ())
        return haul_text(session.campaign, total) if session else ""

    @property
    def _subtitle(self) -> str:
        facts = [self._table.scenario.name]
        if difficulty := self._table.scenario.difficulty:
            facts.append(f"Difficulty: {difficulty}")
        if status := self._goal.objective_status(self._table):
            facts.append(status.title)
        if self._goal.has_tactic:
            facts.append(self._crew.tactic.label)
        elif not self._rivals and self._goal.has_stances:
            facts.append(self._crew.stance.label)
        if label := self._match.setup.campaign:
            return " · ".join([*facts, f"{label.village}, week {label.week}"])
        day, seed = self._personal_best.day, self._match.setup.seed
        return " · ".join([*facts, f"Hunt of the day, {day}" if day else f"Seed {seed}"])

    @cached_property
    def _score_history(self) -> dict[CrewId, list[int]]:
        return scores_by_round(self._match.setup, self._match.events)

    def _draw_killing_blow(self, ui: UiContext, line: Rect) -> int:
        """Draws the killing blow, if anything died, and returns the bottom of what it drew."""
        if not (kill := self._killing_blow):
            return line.top
        label = "Killing blow" if kill.victim.role is Role.ADVERSARY else "Last kill"
        left = ui.write(label, line.midleft, 15, theme.GOLD, bold=True, anchor="midleft").right + 10
        ui.write(kill.text, (left, line.centery), 15, anchor="midleft", width=line.right - left)
        return line.bottom

    def _draw_body(self, ui: UiContext, body: Rect) -> None:
        table, crew = self._table, self._crew
        if self._rivals:
            score_panels.draw_standings(ui, body, table, self._score_history)
            return
        left = body.move_to(width=_SCORE_WIDTH)
        right = body.move_to(width=body.width - left.width - 28).move_to(right=body.right)
        if self._goal.unit:
            score_panels.draw_score(ui, left, table, crew, self._haul_text)
        else:
            self._draw_foes(ui, left)
        self._draw_crew(ui, right)

    def _draw_crew(self, ui: UiContext, part: Rect) -> None:
        table, models = self._table, self._table.members(self._crew.id)
        fates = part.move_to(width=part.width - crew_cards.DEEDS_WIDTH - 4)
        counts = part.move_to(width=crew_cards.DEEDS_WIDTH).move_to(right=part.right)
        carcasses = table.tokens_made > 0
        heading(ui, self._crew.name, fates.topleft, fates.width)
        crew_cards.draw_deed_headings(ui, counts.move_to(height=26), carcasses)
        _draw_fates(ui, fates, table, models)
        for row, model in zip(_rows(counts, len(models)), models, strict=True):
            crew_cards.draw_deeds(ui, row, model, self._deeds[model.id], carcasses)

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
        table, *spare, replay, report, title, new, again = columns(foot, 6 + self._rivals, 10)
        if self._rivals:
            ui.button(spare[0], "Deeds", self._read_deeds, key=pygame.K_d, size=16)
        ui.button(table, "See the table", app.pop, key=pygame.K_ESCAPE, size=16)
        ui.button(replay, "Replay", self._replay, key=pygame.K_r, size=16)
        ui.button(report, "Report", self._write_report, key=pygame.K_b, size=16)
        ui.button(title, "Title", app.navigator.title, key=pygame.K_t, size=16)
        if session := app.navigator.campaign_of(self._match):
            default_button(
                ui, new.union(again), "Back to the village", partial(self._go_home, session)
            )
            return
        ui.button(new, "New Hunt", lambda: app.push(SetupScreen(app)), key=pygame.K_n, size=16)
        style = ButtonStyle.PRIMARY
        ui.button(again, "Same hunt again", self._again, key=pygame.K_a, style=style, size=16)

    def _go_home(self, session: CampaignSession) -> None:
        try:
            session.finish_hunt(self._match)
        except IllegalCommandError as refusal:
            self.app.notify(str(refusal))
        self.app.navigator.campaign(session)

    def _replay(self) -> None:
        self.app.navigator.replay(self._match.to_save())

    def _write_report(self) -> None:
        self.app.push(ReportDialog(self.app, partial(game_report, self._match.to_save())))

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

    def _read_deeds(self) -> None:
        blocks = []
        for crew in self._table.crews.values():
            blocks.append(TextBlock(crew.name, is_heading=True))
            for model in self._table.members(crew.id):
                name = model.name if model.alive else f"{model.name} (killed)"
                blocks.append(TextBlock(f"{name}: {self._deeds[model.id].text}"))
            blocks.append(TextBlock(""))
        self.app.push(TextDialog(self.app, "Deeds", self._subtitle, blocks))

    def _read_rulings(self) -> None:
        blocks = [
            TextBlock(f"Round {moment.before.clock.round}: {line.text}")
            for moment in moments(self._match.setup, self._match.events)
            if isinstance(moment.event, Refereed | Rewound) and (line := moment.line)
        ]
        self.app.push(TextDialog(self.app, "The referee’s changes", self._subtitle, blocks))


def _draw_fates(ui: UiContext, part: Rect, table: Table, models: Sequence[Model]) -> None:
    for row, model in zip(_rows(part, len(models)), models, strict=True):
        draw_fate(ui, row, table, model)


def _rows(part: Rect, number: int) -> list[Rect]:
    """So many rows, under the heading of one part of the dialog."""
    pitch = min((part.height - 28 + 6) // max(number, 1), 84)
    return [Rect(part.x, part.y + 28 + n * pitch, part.width, pitch - 6) for n in range(number)]


def _draw_prize(ui: UiContext, card: Rect, prize: Artifact, note: str) -> None:
    ui.panel(card, theme.mix(theme.PANEL, theme.GOLD, 0.12), theme.GOLD)
    left, room = card.x + 18, card.width - 36
    ui.write(f"Won: {prize.name}", (left, card.y + 12), 22, theme.GOLD, title=True, width=room)
    bonus = f"Its bearer’s attack dice and Wounds rise by {prize.bonus}%."
    ui.write(bonus, (left, card.y + 46), 15, width=room)
    ui.paragraph(note, Rect(left, card.y + 70, room, 32), 13, theme.INK_DIM)
