"""Describes what each stance gains and loses (H19), as a card to pick, a line or a tooltip."""

from msgspec.structs import replace
from pygame import Rect

from game.model.setup import Setup, StanceScoring
from game.model.table_state import Table
from game.model.terms import Stance
from game.records.text_format import listed, signed
from game.render import strokes, theme
from game.ui.widgets.context import Callback, Tip, UiContext


def draw_stance(
    ui: UiContext, card: Rect, setup: Setup, stance: Stance, chosen: bool, choose: Callback
) -> None:
    draw_radio(ui, card, stance.label, chosen, choose, middle=23)
    top = card.y + 44
    for ru, reason in _terms(setup.scenario.prices.of(stance)):
        ink = theme.GOOD if ru > 0 else theme.DANGER
        ui.write(signed(ru), (card.x + 40, top), 14, ink, bold=True, anchor="topright")
        top = ui.paragraph(reason, Rect(card.x + 48, top, card.width - 56, 0), 14).bottom + 3


def draw_radio(
    ui: UiContext, card: Rect, name: str, chosen: bool, choose: Callback, middle: int
) -> None:
    """Draws a radio-button card, with its name `middle` points below its top."""
    background = theme.mix(theme.PANEL, theme.GOLD, 0.12) if chosen else theme.PANEL
    if ui.hovers(card):
        background = theme.mix(background, theme.WHITE, 0.06)
    ui.panel(card, background, theme.GOLD if chosen else None)
    ui.region(card, name, choose)
    dot = (ui.px(card.x + 24), ui.px(card.y + 22))
    ink = theme.GOLD if chosen else theme.INK_DIM
    strokes.ring(ui.surface, dot, ui.px(8), ink, ui.px(2))
    if chosen:
        strokes.disc(ui.surface, dot, ui.px(4), theme.GOLD)
    ui.write(name, (card.x + 44, card.y + middle), 16, bold=True, anchor="midleft")


def stance_tip(setup: Setup, stance: Stance) -> Tip:
    prices = setup.scenario.prices.of(stance)
    terms = listed(f"{signed(ru)} RU {reason}" for ru, reason in _terms(prices))
    alone = _solo_note(prices) if len(setup.crews) == 1 else ""
    return Tip(stance.label, f"{terms or 'It gains and loses nothing'}. {alone}".strip(), "H19")


def solo_stance_text(table: Table) -> str:
    """Says what a lone crew's stance pays, for a player who was dealt one or has forgotten."""
    crew, *rivals = table.crews.values()
    prices = table.scenario.prices.of(crew.stance)
    terms = _terms(replace(prices, scavenged=0, fight=0))
    pays = listed(f"{signed(ru)} RU {reason}" for ru, reason in terms)
    return f"{crew.stance.label} stance: {pays}." if pays and not rivals else ""


def _terms(prices: StanceScoring) -> list[tuple[int, str]]:
    terms = (
        (prices.scavenged, "for each rival scavenged"),
        (prices.silent_kill, "for each animal killed by a silent weapon"),
        (prices.untouched, "for each Character who never loses a Wound"),
        (prices.carcass, "for each carcass scored"),
        (prices.fight, "for starting a fight"),
    )
    return [(ru, reason) for ru, reason in terms if ru]


def _solo_note(prices: StanceScoring) -> str:
    """Says what having no rivals does to a stance."""
    if max(prices.silent_kill, prices.untouched, prices.carcass) <= 0:
        return "Alone, it can gain nothing."
    return "Alone, there is no rival to fight." if prices.fight else ""
