"""The set-up screen's choice of Foes: difficulty, Adversary, Minions and tactic (H23, S1, W5)."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace
from pygame import Rect

from game.content.scenarios import NO_ADVERSARY
from game.host.setup import content_library
from game.host.setups import MOST_MINIONS, adversaries
from game.model.effects import Drag, Inflict, Push, Scatter
from game.model.model_state import FOES, Model
from game.model.profiles import AttackProfile, FoeRating, Profile, Sweep, Threat
from game.model.setup import Difficulty, Setup
from game.model.table_state import Table
from game.model.terms import Condition, Stat, Tactic
from game.records.encounter_report import TIER_WORDS
from game.records.text_format import count, inches, listed
from game.render import strokes, theme
from game.render.table import portrait
from game.render.text import measure
from game.rules.queries.crews import WITHDRAWAL_THRESHOLDS
from game.rules.queries.standings import goal_of
from game.ui.dialogs.base import ScrollingDialog, footer
from game.ui.menus.score_panels import PAR_TIP
from game.ui.menus.setup.stances import draw_radio
from game.ui.screen import ScreenHost
from game.ui.widgets import controls
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext, columns
from game.ui.widgets.tooltips import tip

_PITCH, _THREAT_WIDTH = 104, 164
_NUMBERS = (Stat.WND, Stat.ATK, Stat.DEF, Stat.SPD, Stat.TER)
_SWEEPS = {
    Sweep.HOSTILES: "strikes all who are near it",
    Sweep.EVERYONE: "strikes all who are near it",
    Sweep.TRIANGLE: "strikes all who stand between its Models",
}
_THREATS = {
    Threat.FAIR: ("A fair fight", theme.GOOD),
    Threat.HARD: ("A hard fight", theme.GOLD),
    Threat.SEVERE: ("A severe test", theme.mix(theme.GOLD, theme.DANGER, 0.6)),
    Threat.DEADLY: ("Deadly", theme.DANGER),
}


class AdversaryPicker(ScrollingDialog):
    """The dialog that lists each Adversary's portrait, stats and way of fighting."""

    def __init__(self, app: ScreenHost, table: Table, on_pick: Callable[[str], None]) -> None:
        super().__init__(app)
        self._table, self._pick = table, partial(self.close_with, on_pick)
        self._rows = [partial(self._draw_row, *each) for each in adversaries().items()]

    def draw(self, ui: UiContext) -> None:
        scenario = self._table.scenario
        inside = self.draw_panel(ui, (1216, 684), "Choose an Adversary", scenario.name)
        self.draw_rows(ui, inside, self._rows, _PITCH)
        if not goal_of(scenario).needs_adversary:
            pick = partial(self._pick, NO_ADVERSARY)
            ui.button(footer(inside, 280), "No Adversary", pick, size=16)

    def _draw_row(self, id: str, profile: Profile, ui: UiContext, row: Rect) -> None:
        card, chosen = row.move_to(height=row.height - 6), profile == self._table.scenario.adversary
        ui.card(card, chosen)
        draw_adversary(ui, card, self._table, profile)
        ui.region(card, profile.name, partial(self._pick, id))


def draw_adversary(ui: UiContext, card: Rect, table: Table, profile: Profile) -> None:
    """Draws an Adversary, with its stats beside its name on a wide card and below on a tall one."""
    size = min(card.height - 4, 112)
    model = Model.fresh(profile.id, profile.name, FOES, profile)
    model = replace(model, part=next(iter(profile.parts), ""))
    ui.picture(portrait(table, model, ui.px(size)), (card.x + 6 + size / 2, card.centery))
    words = Rect(card.x + size + 16, card.y + 9, card.width - size - 28, card.height - 16)
    numbers = Rect(0, 0, min(330, words.width), 42)
    rating, hunted = profile.rating, goal_of(table.scenario).needs_adversary
    is_rated = hunted and not table.scenario.objective
    advice = _rating_basis(rating) if rating and is_rated else ""
    if card.height > _PITCH:
        numbers.bottomleft, words.height = words.bottomleft, words.height - numbers.height
        advice_box = Rect(numbers.right + 16, numbers.y + 2, words.width - numbers.width - 120, 0)
    else:
        numbers.midright, words.width = words.midright, words.width - numbers.width - 16
        numbers.y -= 14 * bool(advice)
        advice_box = numbers.move(0, numbers.height + 6).move_to(height=20)
    room = words.width - (_THREAT_WIDTH if rating else 0)
    fits = measure(profile.name, ui.px(20), title=True)[0] <= ui.px(room)
    name = ui.write(profile.name, words.topleft, 20 if fits else 17, title=True, width=room)
    if rating:
        _draw_threat(ui, (name.right + 16, name.centery), rating.threat)
    if advice_box.width > _THREAT_WIDTH:
        ui.paragraph(advice, advice_box, 13, centred=card.height < _PITCH)
    line = Rect(words.x, words.y + 28, words.width, words.height - 28)
    ui.paragraph(how_it_fights(profile), line, 14 if card.height < _PITCH else 13, theme.INK_DIM)
    for cell, stat in zip(columns(numbers, len(_NUMBERS), 0), _NUMBERS, strict=True):
        value = profile.stats.get(stat, 0)
        shown = inches(value) if stat is Stat.SPD else str(value)
        ui.write(shown, cell.midtop, 18, bold=True, anchor="midtop")
        ui.write(stat.label, (cell.centerx, cell.y + 24), 12, theme.INK_DIM, anchor="midtop")
        ui.region(cell, tip=tip(stat))


def _draw_threat(ui: UiContext, at: tuple[int, int], threat: Threat) -> None:
    """Draws a threat level in pips and in words."""
    (x, y), (words, ink), levels = at, _THREATS[threat], list(Threat)
    for number in range(len(levels)):
        pip = ui.px(x + 5 + 13 * number), ui.px(y)
        if number <= levels.index(threat):
            strokes.disc(ui.surface, pip, ui.px(5), ink)
        else:
            strokes.ring(ui.surface, pip, ui.px(4), theme.INK_DISABLED, ui.px(1))
    ui.write(words, (x + 13 * len(levels) + 4, y), 14, ink, bold=True, anchor="midleft")


@lru_cache(maxsize=32)
def _rating_basis(rating: FoeRating) -> str:
    """Names the Pack that a rating is for. The figure holds only in a plain Adversary Hunt."""
    if not (pack := content_library.library().packs.get(rating.pack)):
        return ""
    if rating.wins is None:
        return f"Rated for {pack.name}."
    return f"A bot wins {rating.wins}% with {pack.name}."


def how_it_fights(profile: Profile) -> str:
    """Describes an Adversary from its cards, so that a player's own has a line too."""
    strikes = list(profile.strikes)
    for gambit in profile.gambits.values():
        strikes += filter(None, (gambit.strike, gambit.heart_strike))
    attacks = listed(dict.fromkeys(_attack_phrases(profile, strikes)))
    sentences = [f"It {attacks}."]
    if profile.parts:
        sentences.insert(0, f"{len(profile.parts)} Models that fight as one.")
    if conditions := sorted({each.label for strike in strikes for each in _conditions(strike)}):
        sentences.append(f"It can leave you {listed(conditions, 'or')}.")
    if minions := Counter(minion.name for minion in profile.brings):
        sentences.append(f"Minions: {listed(f'{name} ×{n}' for name, n in minions.items())}.")
    return " ".join(sentences)


def _attack_phrases(profile: Profile, strikes: Sequence[AttackProfile]) -> Iterator[str]:
    shots = [strike.rng for strike in strikes if strike.shooting]
    reach = profile.stats.get(Stat.RNG, 0) + max(shots, default=0)
    yield f"shoots up to {inches(reach)}" if shots else "fights hand to hand"
    for strike in strikes:
        if strike.sweep is Sweep.RANDOM:
            yield f"strikes {strike.blows} times a Turn, at random"
        elif strike.sweep in _SWEEPS:
            yield _SWEEPS[strike.sweep]
        if strike.dive:
            yield "dives on its prey"
        if any(isinstance(effect, Push | Scatter | Drag) for effect in strike.on_hit):
            yield "throws hunters about"


def _conditions(strike: AttackProfile) -> Iterator[Condition]:
    yield from strike.crits
    yield from (effect.condition for effect in strike.on_hit if isinstance(effect, Inflict))


ChoiceSetter = Callable[[str, object], None]
"""Sets one of the `Choices`, by name."""

_TACTICS = {
    tactic: f"Withdraws once {count(leaders, 'leader')} are {TIER_WORDS[tiers[0]]} or worse."
    for tactic, (leaders, tiers) in WITHDRAWAL_THRESHOLDS.items()
} | {Tactic.BLAZE_OF_GLORY: "Never withdraws, and nobody may Flee. A draw is a loss."}
_SIDE = 300


def draw_foes(
    ui: UiContext, part: Rect, table: Table, choose: ChoiceSetter, browse: Callback | None
) -> None:
    """Draws the Foes panel. `browse` opens the choice of Adversaries, where there is one."""
    scenario, goal = table.scenario, goal_of(table.scenario)
    side = part.move_to(width=_SIDE + 100 * goal.has_tactic).move_to(right=part.right)
    card = part.move_to(width=side.left - part.left - 8)
    if goal.has_tactic:
        _draw_tactics(ui, side, next(iter(table.crews.values())).tactic, choose)
    elif goal.needs_adversary:
        card = part
    else:
        _draw_arrivals(ui, side, table, choose)
    _draw_adversary_card(ui, card, table, scenario.adversary, browse)


def _draw_adversary_card(
    ui: UiContext, card: Rect, table: Table, adversary: Profile | None, browse: Callback | None
) -> None:
    ui.panel(card)
    if adversary:
        draw_adversary(ui, card, table, adversary)
    else:
        ui.write("No Adversary", card.center, 20, theme.INK_DIM, title=True, anchor="center")
    if browse:
        place = Rect(0, 0, 90, 32).move_to(bottomright=(card.right - 10, card.bottom - 10))
        ui.button(place, "Change", browse, size=14, region_label="Change Adversary")


def _draw_arrivals(ui: UiContext, side: Rect, table: Table, choose: ChoiceSetter) -> None:
    scenario, half = table.scenario, (side.height - 6) // 2
    top, bottom = side.move_to(height=half), side.move_to(height=half).move_to(bottom=side.bottom)
    place = _draw_label(ui, top, "Minions", "They start far from you.")
    allowed, number = range(MOST_MINIONS + 1), len(scenario.minions)
    controls.stepper(ui, place, "Minions", allowed, number, partial(choose, "minions"))
    if scenario.adversary:
        place = _draw_label(ui, bottom, "Arrives in Round", "At the farthest edge.")
        allowed, number = range(1, scenario.rounds + 1), scenario.adversary_round
        controls.stepper(ui, place, "Round", allowed, number, partial(choose, "adversary_round"))


def _draw_label(ui: UiContext, card: Rect, name: str, meaning: str) -> Rect:
    """Draws a labelled card, and returns the place for its control."""
    ui.panel(card)
    ui.write(name, (card.x + 14, card.centery), 15, bold=True, anchor="bottomleft")
    ui.write(meaning, (card.x + 14, card.centery + 2), 13, theme.INK_DIM)
    return Rect(0, 0, 116, 36).move_to(midright=(card.right - 12, card.centery))


def _draw_tactics(ui: UiContext, side: Rect, chosen: Tactic, choose: ChoiceSetter) -> None:
    pitch = (side.height + 4) // len(_TACTICS)
    for number, (tactic, meaning) in enumerate(_TACTICS.items()):
        card = Rect(side.x, side.y + number * pitch, side.width, pitch - 4)
        pick = partial(choose, "tactic", tactic)
        draw_radio(ui, card, tactic.label, tactic is chosen, pick, middle=13)
        ui.write(meaning, (card.x + 44, card.y + 24), 12, theme.INK_DIM, width=card.width - 48)


_DIFFICULTY_WIDTH, _GAP = 100, 4
_NO_PAR = Tip(
    "No par",
    "Par is measured for one crew with the usual map, Pack and herds, a difficulty’s own Foes "
    "and no optional rule.",
)


def draw_difficulties(
    ui: UiContext,
    row: Rect,
    offered: Mapping[str, Difficulty],
    setup: Setup,
    choose: Callable[[str], None],
) -> None:
    """Draws the difficulty buttons and the par. None is lit while the Foes are the player's own."""
    words, place = "Your own Foes. Pick a difficulty to undo.", row.move_to(width=_DIFFICULTY_WIDTH)
    for id, each in offered.items():
        chosen = each.name == setup.scenario.difficulty
        words = each.description if chosen else words
        style = ButtonStyle.CHOSEN if chosen else ButtonStyle.PLAIN
        pick, tooltip = partial(choose, id), Tip(each.name, each.description)
        name = f"Difficulty: {each.name}"
        ui.button(place, each.name, pick, tip=tooltip, style=style, size=14, region_label=name)
        place = place.move(_DIFFICULTY_WIDTH + _GAP, 0)
    par = setup.scenario.par.get(setup.crews[0].stance)
    if par is None and not offered:
        return
    text, ink = ("No par", theme.INK_DIM) if par is None else (f"Par {par} RU", theme.INK)
    shown = ui.write(text, row.midright, 15, ink, bold=par is not None, anchor="midright")
    ui.region(shown, tip=_NO_PAR if par is None else PAR_TIP)
    if offered:
        at, room = (place.x + 8, row.centery), shown.left - place.x - 20
        ui.write(words, at, 14, theme.INK_DIM, anchor="midleft", width=room)
