"""The card and the table marks that show what an Adversary's face-up card will do (V9)."""

from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from pygame import Rect

from game.geometry import Circle, length
from game.model.model_state import Model
from game.model.profiles import Sweep
from game.model.table_state import Table
from game.model.terms import Card, ModelId, Stat, Step
from game.records.effect_descriptions import describe
from game.records.text_format import count, inches, listed, percent
from game.render import dice, strokes, theme
from game.rules.preview.foe_intent import FoePrediction
from game.rules.queries.adversaries import card_in_play
from game.rules.queries.attack_plan import reach
from game.rules.queries.stats import stat
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.context import UiContext

_WIDTH, _PAD, _HEAD = 280, 10, 48
CERTAIN = 1 - 1e-9
"""The least chance that counts as a certainty, as sums of chances fall just short of 1."""
_CLEARANCE = 0.15
"""Inches by which a target's ring clears the acting Model's own."""
_AREA_SWEEPS = Sweep.HOSTILES, Sweep.EVERYONE
_MOVES = {
    Step.AGGRESS: "goes for",
    Step.RETREAT: "backs away from",
    Step.REPOSITION: "moves to join",
    Step.PROWL: "prowls toward",
}


class TellCard(NamedTuple):
    """The contents of the panel that says what an Adversary will do."""

    card: Card
    attack: str
    when: str
    forecast: str
    """What would happen on the table as it stands."""
    rules: str
    threatens: bool

    @classmethod
    def of(cls, table: Table, band: Sequence[FoePrediction]) -> "TellCard":
        foe = band[0].foe
        assert foe.next_card
        _, strike = card_in_play(table, foe, foe.next_card)
        wait = foe.due - table.clock.now
        when = f"in {count(wait, 'Tick')}" if wait > 0 else "this Tick"
        is_late = foe.due > table.scenario.last_tick >= table.clock.now
        return cls(
            foe.next_card,
            strike.name,
            f"{foe.profile.name}, {when}",
            "The last Round ends before its Turn." if is_late else _forecast(table, band),
            describe(strike, stat(table, foe, Stat.RNG)),
            not is_late and any(each.attacks for each in band),
        )

    def size(self, ui: UiContext) -> tuple[int, int]:
        room = _WIDTH - 2 * _PAD
        rules = 4 + ui.height_of(self.rules, room, 12) if self.rules else 0
        return _WIDTH, 2 * _PAD + _HEAD + ui.height_of(self.forecast, room, 15) + rules

    def paint(self, ui: UiContext, box: Rect) -> None:
        rim = theme.DANGER if self.threatens else theme.mix(theme.PLATE, theme.FOE, 0.5)
        strokes.panel(ui.surface, ui.pixels(box), theme.PLATE, border=rim, alpha=238)
        room = box.inflate(-2 * _PAD, -2 * _PAD)
        ui.picture(dice.card(self.card.rank, self.card.suit, ui.px(42)), (room.x + 16, room.y + 21))
        left, width = room.x + 42, room.width - 42
        ui.write(self.attack, (left, room.y), 17, theme.DANGER, bold=True, width=width)
        ui.write(self.when, (left, room.y + 24), 12, theme.INK_DIM, width=width)
        text = Rect(room.x, room.y + _HEAD, room.width, 0)
        text.y += ui.paragraph(self.forecast, text, 15, theme.INK).height + 4
        ui.paragraph(self.rules, text, 12, theme.INK_DIM)


def _forecast(table: Table, band: Sequence[FoePrediction]) -> str:
    """Says whom a card would attack, or else what its Adversary would do."""
    chances = _attack_chances(band)
    sure = [table.models[id].name for id, chance in chances.items() if chance >= CERTAIN]
    maybe = [table.models[id].name for id, chance in chances.items() if chance < CERTAIN]
    who, turn = "They" if len(band) > 1 else "It", band[0].possible_turns[0]
    if sure:
        others = f", and perhaps {listed(maybe, 'or')}" if maybe else ""
        return f"{who} will attack {listed(sure)}{others}."
    if maybe:
        return f"{who} may attack {listed(maybe, 'or')}."
    if turn.step is None:
        return f"{who} will spend the Turn on Recovering."
    if turn.step in _MOVES and turn.target and len(band) == 1:
        move = f"{_MOVES[turn.step]} {table.models[turn.target].name}"
        return f"It {move} ({inches(length(turn.path), 0)}), and attacks nobody."
    return f"{who} will attack nobody, as things stand."


def _attack_chances(band: Sequence[FoePrediction]) -> dict[ModelId, float]:
    """Returns each Model's greatest chance to be attacked by one of a band."""
    chances: dict[ModelId, float] = {}
    for intent in band:
        for id, chance in intent.attacks.items():
            chances[id] = max(chances.get(id, 0), chance)
    return chances


def draw_tell_reach(painter: OverlayPainter, table: Table, intent: FoePrediction) -> None:
    """Marks the card's range from where its Move ends, shaded if it strikes all who are in it."""
    foe = intent.foe
    assert foe.next_card
    _, strike = card_in_play(table, foe, foe.next_card)
    base = Circle(intent.possible_turns[0].path[-1], foe.radius)
    matters = intent.attacks or not foe.band
    if matters and strike.sweep not in (Sweep.NOBODY, Sweep.TRIANGLE):
        edge = Circle(base.centre, base.radius + reach(table, foe, strike))
        if strike.sweep in _AREA_SWEEPS:
            painter.tint_between(base, edge, theme.DANGER)
        painter.ring(edge, theme.DANGER, 2.5, dashed=strike.sweep not in _AREA_SWEEPS)
    for id, chance in intent.attacks.items():
        target = table.models[id]
        if dist(base.centre, target.at) > base.radius + target.radius + 1:
            painter.path((base.centre, target.at), theme.DANGER, 1.5)
        painter.halo(
            Circle(target.at, target.radius + _CLEARANCE), theme.DANGER, 4, dashed=chance < CERTAIN
        )


def draw_tell_label(painter: OverlayPainter, band: Sequence[FoePrediction], subject: Model) -> None:
    """Labels the acting Model, or its ghost base, with the odds of the card's Attacks on it."""
    plans = [each.plans[subject.id] for each in band if subject.id in each.plans]
    if not plans:
        return
    verb = "will" if _attack_chances(band)[subject.id] >= CERTAIN else "may"
    wounds = round(sum(each.mean_wounds for each in plans))
    odds = f"{percent(max(each.hit_chance for each in plans))} to hit"
    odds += f", about {count(wounds, 'Wound')}" if wounds else ""
    words = f"{plans[0].means.strike.name} {verb} strike here"
    painter.label(words, subject.base, theme.DANGER, odds, key=("tell", subject.id))
