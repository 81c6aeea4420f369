"""Choosing an Adversary by its portrait, its numbers and the way in which it fights."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace
from pygame import Rect

from game.host import library
from game.host.latitude import Latitude
from game.host.setups import NO_ADVERSARY, adversaries
from game.model.effects import Drag, Inflict, Push, Scatter
from game.model.models import FOES, Model
from game.model.profiles import FoeRating, Profile, Strike, Sweep, Threat
from game.model.table import Table
from game.model.terms import Condition, Stat
from game.records.phrases import inches, listed
from game.render import strokes, theme
from game.render.stage import portrait
from game.render.text import measure
from game.ui.app import App
from game.ui.menus.dialog import BUTTON
from game.ui.menus.scrolling import Scrolling
from game.ui.sheet import Sheet, columns
from game.ui.tips import tip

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


class AdversaryPicker(Scrolling):
    def __init__(self, app: App, table: Table, on_pick: Callable[[str], None]) -> None:
        super().__init__(app)
        self._table, self._on_pick = table, on_pick
        self._rows = [partial(self._draw_row, *each) for each in adversaries().items()]

    def draw(self, sheet: Sheet) -> None:
        scenario = self._table.scenario
        inside = self.frame(sheet, (1216, 684), "Choose an Adversary", scenario.name)
        self.draw_rows(sheet, inside, self._rows, _PITCH)
        if not Latitude.of(scenario).co_operative:
            place = Rect(0, 0, 280, BUTTON).move_to(bottomright=inside.bottomright)
            sheet.button(place, "No Adversary", partial(self._pick, NO_ADVERSARY), size=16)

    def _draw_row(self, id: str, profile: Profile, sheet: Sheet, row: Rect) -> None:
        card, chosen = row.move_to(height=row.height - 6), profile == self._table.scenario.adversary
        ground = theme.PANEL_RAISED if sheet.hovers(card) else theme.PANEL
        sheet.panel(card, ground, theme.GOLD if chosen else None)
        draw_adversary(sheet, card, self._table, profile)
        sheet.spot(card, profile.name, partial(self._pick, id))

    def _pick(self, id: str) -> None:
        self.app.pop()
        self._on_pick(id)


def draw_adversary(sheet: Sheet, card: Rect, table: Table, profile: Profile) -> None:
    """Its numbers stand beside its name on a wide card, and under its words on a tall one."""
    size = min(card.height - 4, 112)
    model = Model.fresh(profile.id, profile.name, FOES, profile)
    model = replace(model, part=next(iter(profile.parts), ""))
    sheet.picture(portrait(table, model, sheet.px(size)), (card.x + 6 + size / 2, card.centery))
    words = Rect(card.x + size + 16, card.y + 9, card.width - size - 28, card.height - 16)
    numbers = Rect(0, 0, min(330, words.width), 42)
    rating, hunted = profile.rating, Latitude.of(table.scenario).co_operative
    advice = _advice(rating) if rating and hunted else ""
    if card.height > _PITCH:
        numbers.bottomleft, words.height = words.bottomleft, words.height - numbers.height
        aside = Rect(numbers.right + 16, numbers.y + 2, words.width - numbers.width - 120, 0)
    else:
        numbers.midright, words.width = words.midright, words.width - numbers.width - 16
        numbers.y -= 14 * bool(advice)
        aside = numbers.move(0, numbers.height + 6).move_to(height=20)
    room = words.width - (_THREAT_WIDTH if rating else 0)
    fits = measure(profile.name, sheet.px(20), title=True)[0] <= sheet.px(room)
    name = sheet.write(profile.name, words.topleft, 20 if fits else 17, title=True, width=room)
    if rating:
        _draw_threat(sheet, (name.right + 16, name.centery), rating.threat)
    if aside.width > _THREAT_WIDTH:
        sheet.paragraph(advice, aside, 13, centred=card.height < _PITCH)
    line = Rect(words.x, words.y + 28, words.width, words.height - 28)
    sheet.paragraph(how_it_fights(profile), line, 14 if card.height < _PITCH else 13, theme.INK_DIM)
    for cell, stat in zip(columns(numbers, len(_NUMBERS), 0), _NUMBERS, strict=True):
        value = profile.stats.get(stat, 0)
        shown = inches(value) if stat is Stat.SPD else str(value)
        sheet.write(shown, cell.midtop, 18, bold=True, anchor="midtop")
        sheet.write(stat.label, (cell.centerx, cell.y + 24), 12, theme.INK_DIM, anchor="midtop")
        sheet.spot(cell, tip=tip(stat))


def _draw_threat(sheet: Sheet, at: tuple[int, int], threat: Threat) -> None:
    """In pips and in words."""
    (x, y), (words, ink), levels = at, _THREATS[threat], list(Threat)
    for number in range(len(levels)):
        pip = sheet.px(x + 5 + 13 * number), sheet.px(y)
        if number <= levels.index(threat):
            strokes.disc(sheet.surface, pip, sheet.px(5), ink)
        else:
            strokes.ring(sheet.surface, pip, sheet.px(4), theme.INK_DISABLED, sheet.px(1))
    sheet.write(words, (x + 13 * len(levels) + 4, y), 14, ink, bold=True, anchor="midleft")


@lru_cache(maxsize=32)
def _advice(rating: FoeRating) -> str:
    """It is measured in the Adversary Hunt, and holds nowhere else."""
    if not (pack := library.library().packs.get(rating.pack)):
        return ""
    wins = "" if rating.wins is None else f": a bot wins {rating.wins}% with them"
    return f"Bring {pack.name}{wins}."


def how_it_fights(profile: Profile) -> str:
    """Read from its cards, so that a player's own Adversary has a line too."""
    strikes = list(profile.strikes)
    for gambit in profile.gambits.values():
        strikes += filter(None, (gambit.strike, gambit.heart_strike))
    habits = listed(dict.fromkeys(_habits(profile, strikes)))
    sentences = [f"It {habits}."]
    if profile.parts:
        sentences.insert(0, f"{len(profile.parts)} Models that fight as one.")
    if harms := sorted({harm.label for strike in strikes for harm in _harms(strike)}):
        sentences.append(f"It can leave you {listed(harms, 'or')}.")
    if minions := Counter(minion.name for minion in profile.brings):
        sentences.append(f"Minions: {listed(f'{name} ×{n}' for name, n in minions.items())}.")
    return " ".join(sentences)


def _habits(profile: Profile, strikes: Sequence[Strike]) -> Iterator[str]:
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


def _harms(strike: Strike) -> Iterator[Condition]:
    yield from strike.crits
    yield from (effect.condition for effect in strike.on_hit if isinstance(effect, Inflict))
