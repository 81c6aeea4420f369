"""How a game ended: who won or what was scored, each Model's fate, and the way to another."""

from collections.abc import Sequence
from functools import cached_property

import pygame
from pygame import Rect

from game.host import trophies
from game.host.fortunes import fortunes
from game.host.latitude import Latitude
from game.host.match import Match
from game.model.events import Refereed, Rewound
from game.model.models import FOES, Model
from game.model.profiles import Artifact
from game.model.table import Table
from game.model.terms import CrewId, Outcome, Role
from game.records.encounter import encounter
from game.records.phrases import count
from game.records.replay import moments
from game.render import theme
from game.rules.scenarios.adversary_hunt import adversary_dead
from game.rules.standings import winners
from game.ui.app import App
from game.ui.menus.cards import TIER_INKS, draw_fate
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.personal_best import Laurels
from game.ui.menus.scrolling import Passage, Reader
from game.ui.menus.setup import SetupScreen
from game.ui.menus.solo_score import draw_score
from game.ui.menus.standings import draw_standings, short, verdict
from game.ui.sheet import Look, Sheet, columns

_ENDINGS = {
    Outcome.NIGHTFALL: ("Nightfall", "The light has gone, and the crew counts what it has taken."),
    Outcome.AGREED: ("The field is bare", "With nothing left to hunt, the crew calls it a day."),
    Outcome.WITHDRAWN: ("Withdrawn", "The last hunter has left the field, and the hunt is over."),
    Outcome.SLAIN: ("Slain", "Every hunter has fallen, and the field is left to the Foes."),
}
_PRIZE = 104


class ResultScreen(Dialog):
    """Closing it leaves the final table to be looked at. Opening it claims any prize or best."""

    def __init__(self, app: App, match: Match) -> None:
        super().__init__(app)
        self._match, self._table = match, match.table
        self._crew = next(iter(match.table.crews.values()))
        self._latitude = Latitude.of(match.table.scenario)
        self._rivals = len(match.table.crews) > 1
        self._prize_note = "A prize is kept only from a game that a person played."
        if match.played_by_hand:
            self._prize_note = trophies.claim(match.table) or "The Pack builder can now equip it."
        self._laurels = Laurels(match)
        if self._laurels.warning:
            app.notify(self._laurels.warning)

    def draw(self, sheet: Sheet) -> None:
        table = self._table
        title, sentence = _headline(table)
        inside = self.frame(sheet, (1216, 696) if self._rivals else (1000, 640), title, self._facts)
        line = Rect(inside.x, inside.y - 6, inside.width, 34)
        if table.rulings:
            line.width -= 240
            label = f"Refereed: {count(table.rulings, 'change')}"
            place = Rect(line.right + 10, line.y, 230, line.height)
            sheet.button(place, label, self._read_rulings, look=Look.CHOSEN, called="Refereed")
        else:
            line.width -= self._laurels.draw(sheet, line)
        size = 17 if sheet.width_of(sentence, 17) <= line.width else 14
        sheet.write(sentence, line.midleft, size, anchor="midleft", width=line.width)
        body = Rect(inside.x, inside.y + 38, inside.width, inside.height - 38 - BUTTON - 18)
        self._draw_body(sheet, body)
        self._draw_buttons(sheet, inside.move_to(height=BUTTON).move_to(bottom=inside.bottom))

    @property
    def _facts(self) -> str:
        facts = [self._table.scenario.name]
        if difficulty := self._table.scenario.difficulty:
            facts.append(f"Difficulty: {difficulty}")
        if self._latitude.guarded:
            facts.append(self._crew.tactic.label)
        elif not self._rivals and not self._latitude.co_operative:
            facts.append(self._crew.stance.label)
        day, seed = self._laurels.day, self._match.setup.seed
        return " · ".join([*facts, f"Hunt of the day, {day}" if day else f"Seed {seed}"])

    @cached_property
    def _fortunes(self) -> dict[CrewId, list[int]]:
        return fortunes(self._match.setup, self._match.events)

    def _draw_body(self, sheet: Sheet, body: Rect) -> None:
        table, crew = self._table, self._crew
        if self._rivals:
            draw_standings(sheet, body, table, self._fortunes)
            return
        left, right = columns(body, 2, 28)
        if self._latitude.co_operative:
            self._draw_foes(sheet, left)
        else:
            draw_score(sheet, left, table, crew)
        heading(sheet, crew.name, right.topleft, right.width)
        _draw_fates(sheet, right, table, table.members(crew.id))

    def _draw_foes(self, sheet: Sheet, part: Rect) -> None:
        table = self._table
        heading(sheet, "Foes", part.topleft)
        if self._latitude.guarded:
            place = part.move_to(height=BUTTON).move_to(bottom=part.bottom)
            sheet.button(place, "Encounter report", self._read_report, key=pygame.K_e, size=16)
            part = part.move_to(height=part.height - BUTTON - 8)
        if prize := self._crew.prize:
            card = part.move_to(height=_PRIZE).move_to(bottom=part.bottom)
            _draw_prize(sheet, card, prize, self._prize_note)
            part = part.move_to(height=part.height - _PRIZE - 8)
        foes = table.members(FOES)
        if minions := [foe for foe in foes if foe.role is Role.MINION]:
            tally = f"{sum(not each.alive for each in minions)} of {count(len(minions), 'Minion')}"
            at = part.right, part.y + 3
            sheet.write(f"{tally} killed", at, 14, theme.INK_DIM, anchor="topright")
        foremost = sorted(foes, key=lambda foe: foe.role is Role.MINION)
        _draw_fates(sheet, part, table, foremost[: (part.height - 22) // 56])

    def _draw_buttons(self, sheet: Sheet, foot: Rect) -> None:
        app = self.app
        look, replay, title, new, again = columns(foot, 5, 10)
        sheet.button(look, "See the table", app.pop, key=pygame.K_ESCAPE, size=16)
        sheet.button(replay, "Replay", self._replay, key=pygame.K_r, size=16)
        sheet.button(title, "Title", app.title, key=pygame.K_t, size=16)
        sheet.button(new, "New Hunt", lambda: app.push(SetupScreen(app)), key=pygame.K_n, size=16)
        sheet.button(
            again, "Same hunt again", self._again, key=pygame.K_a, look=Look.PRIMARY, size=16
        )

    def _replay(self) -> None:
        self.app.replay(self._match.to_save())

    def _again(self) -> None:
        self.app.play(Match.new(self._match.setup, self._match.seats))

    def _read_report(self) -> None:
        passages = []
        for phase in encounter(self._match.setup, self._match.events):
            passages.append(Passage(phase.title, is_heading=True))
            for entry in phase.entries:
                ink = TIER_INKS[entry.tier] if entry.tier else theme.INK_DIM
                passages.append(Passage(entry.text, ink))
            passages.append(Passage(""))
        passages = passages or [Passage("No blow was struck.")]
        self.app.push(Reader(self.app, "Encounter report", self._facts, passages))

    def _read_rulings(self) -> None:
        passages = [
            Passage(f"Round {moment.before.clock.round}: {line.text}")
            for moment in moments(self._match.setup, self._match.events)
            if isinstance(moment.event, Refereed | Rewound) and (line := moment.line)
        ]
        self.app.push(Reader(self.app, "The referee’s changes", self._facts, passages))


def _headline(table: Table) -> tuple[str, str]:
    """The title, and the sentence under it."""
    outcome = table.outcome or Outcome.NIGHTFALL
    if len(table.crews) > 1:
        first, *others = winners(table)
        title = "A shared hunt" if others else f"{short(table.crews[first].name)} won"
        return title, verdict(table)
    if outcome in _ENDINGS:
        return _ENDINGS[outcome]
    foe = table.scenario.adversary.name if table.scenario.adversary else "Adversary"
    foe = f"the {foe.removeprefix('The ')}"
    crew = [model for model in table.models.values() if model.is_crew]
    living, when = sum(model.alive for model in crew), f"Round {table.clock.round}"
    if adversary_dead(table):
        fate = f"{living} of {len(crew)} came through" if living else "nobody lived to tell of it"
        return outcome.label, f"You killed {foe} in {when}, and {fate}."
    if any(model.on_table for model in crew):
        return outcome.label, f"Time ran out after {when}, with {foe} still standing."
    fate = f"{living} of {len(crew)} got away" if living else "nobody got away"
    return outcome.label, f"The field was left to {foe} in {when}, and {fate}."


def _draw_fates(sheet: Sheet, part: Rect, table: Table, models: Sequence[Model]) -> None:
    pitch = min((part.height - 28 + 6) // max(len(models), 1), 84)
    for number, model in enumerate(models):
        row = Rect(part.x, part.y + 28 + number * pitch, part.width, pitch - 6)
        draw_fate(sheet, row, table, model)


def _draw_prize(sheet: Sheet, card: Rect, prize: Artifact, note: str) -> None:
    sheet.panel(card, theme.mix(theme.PANEL, theme.GOLD, 0.12), theme.GOLD)
    left, room = card.x + 18, card.width - 36
    sheet.write(f"Won: {prize.name}", (left, card.y + 12), 22, theme.GOLD, title=True, width=room)
    bonus = f"Its bearer’s attack dice and Wounds rise by {prize.bonus}%."
    sheet.write(bonus, (left, card.y + 46), 15, width=room)
    sheet.paragraph(note, Rect(left, card.y + 70, room, 32), 13, theme.INK_DIM)
