"""The part of the set-up screen that says what the crews are up against (H23, S1, W5)."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.host.latitude import Latitude
from game.host.setups import MOST_MINIONS
from game.model.profiles import Profile
from game.model.table import Table
from game.model.terms import Tactic
from game.records.encounter import TIER_WORDS
from game.records.phrases import count
from game.render import theme
from game.rules.scenarios.guardian import BLOOD
from game.ui import controls
from game.ui.menus.adversaries import draw_adversary
from game.ui.menus.stances import draw_radio
from game.ui.sheet import Deed, Sheet

Choose = Callable[[str, object], None]
"""Sets one of the `Choices`, by name."""

_TACTICS = {
    tactic: f"Withdraws once {count(leaders, 'leader')} are {TIER_WORDS[tiers[0]]} or worse."
    for tactic, (leaders, tiers) in BLOOD.items()
} | {Tactic.BLAZE_OF_GLORY: "Never withdraws, and nobody may Flee. A draw is a loss."}
_SIDE = 300


def draw_foes(sheet: Sheet, part: Rect, table: Table, choose: Choose, browse: Deed | None) -> None:
    """`browse` opens the choice of Adversaries, where there is one."""
    scenario, latitude = table.scenario, Latitude.of(table.scenario)
    side = part.move_to(width=_SIDE + 100 * latitude.guarded).move_to(right=part.right)
    card = part.move_to(width=side.left - part.left - 8)
    if latitude.guarded:
        _draw_tactics(sheet, side, next(iter(table.crews.values())).tactic, choose)
    elif latitude.co_operative:
        card = part
    else:
        _draw_arrivals(sheet, side, table, choose)
    _draw_adversary(sheet, card, table, scenario.adversary, browse)


def _draw_adversary(
    sheet: Sheet, card: Rect, table: Table, adversary: Profile | None, browse: Deed | None
) -> None:
    sheet.panel(card)
    if adversary:
        draw_adversary(sheet, card, table, adversary)
    else:
        sheet.write("No Adversary", card.center, 20, theme.INK_DIM, title=True, anchor="center")
    if browse:
        place = Rect(0, 0, 90, 32).move_to(bottomright=(card.right - 10, card.bottom - 10))
        sheet.button(place, "Change", browse, size=14, called="Change Adversary")


def _draw_arrivals(sheet: Sheet, side: Rect, table: Table, choose: Choose) -> None:
    scenario, half = table.scenario, (side.height - 6) // 2
    top, bottom = side.move_to(height=half), side.move_to(height=half).move_to(bottom=side.bottom)
    place = _draw_label(sheet, top, "Minions", "They start far from you.")
    allowed, number = range(MOST_MINIONS + 1), len(scenario.minions)
    controls.stepper(sheet, place, "Minions", allowed, number, partial(choose, "minions"))
    if scenario.adversary:
        place = _draw_label(sheet, bottom, "Arrives in Round", "At the farthest edge.")
        allowed, number = range(1, scenario.rounds + 1), scenario.adversary_round
        controls.stepper(sheet, place, "Round", allowed, number, partial(choose, "adversary_round"))


def _draw_label(sheet: Sheet, card: Rect, name: str, meaning: str) -> Rect:
    """Returns the place for its control."""
    sheet.panel(card)
    sheet.write(name, (card.x + 14, card.centery), 15, bold=True, anchor="bottomleft")
    sheet.write(meaning, (card.x + 14, card.centery + 2), 13, theme.INK_DIM)
    return Rect(0, 0, 116, 36).move_to(midright=(card.right - 12, card.centery))


def _draw_tactics(sheet: Sheet, side: Rect, chosen: Tactic, choose: Choose) -> None:
    pitch = (side.height + 4) // len(_TACTICS)
    for number, (tactic, meaning) in enumerate(_TACTICS.items()):
        card = Rect(side.x, side.y + number * pitch, side.width, pitch - 4)
        pick = partial(choose, "tactic", tactic)
        draw_radio(sheet, card, tactic.label, tactic is chosen, pick, middle=13)
        sheet.write(meaning, (card.x + 44, card.y + 24), 12, theme.INK_DIM, width=card.width - 48)
