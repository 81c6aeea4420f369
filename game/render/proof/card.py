"""Lays out a proof card: heading, pictures, legend, notes, numbers and rule, one under another."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from io import BytesIO

import pygame

from game.model.scene_questions import (
    AttackFinding,
    Finding,
    RouteFinding,
    Scene,
    SightRuling,
    TemplateFinding,
    TerrainFinding,
    Verdict,
)
from game.model.table_state import Table
from game.records.proof_numbers import deciding_numbers
from game.records.range_and_sight_text import (
    clearance_sentence,
    describe_finding,
    range_sentence,
    sight_sentence,
    subject,
)
from game.records.text_format import count, listed
from game.records.units import length_text
from game.render import strokes
from game.render.proof.side_view import draw_side_view
from game.render.proof.table_close_up import close_up
from game.render.proof.verdict_overlay import (
    BLOCKED,
    CLEAR,
    COVER,
    RANGE,
    TAPE,
    limits_shown,
    sight_line,
    tape_shown,
)
from game.render.text import line_height, measure, paragraph, write
from game.render.theme import BACKDROP, BORDER, DANGER, GOLD, GOOD, INK, INK_DIM, PANEL, Colour, mix

_SAMPLE = 40
_GAP = 26


class _Symbol(Enum):
    LINE = auto()
    DASHES = auto()
    ARC = auto()
    PATCH = auto()
    GHOST = auto()
    RING = auto()


def draw_legend(card: pygame.Surface, box: pygame.Rect, finding: Finding, size: int) -> int:
    """Draws the key to the marks that the picture has, and returns the y at which it ends."""
    x, y, step = box.left, box.top, line_height(size) + 6
    for symbol, colour, meaning in _legend_entries(finding):
        width = _SAMPLE + 10 + measure(meaning, size)[0]
        if x + width > box.right:
            x, y = box.left, y + step
        _draw_sample(card, x, y + step // 2, symbol, colour)
        write(card, meaning, (x + _SAMPLE + 10, y + step // 2), size, INK_DIM, anchor="midleft")
        x += width + _GAP
    return y + step * (x > box.left)


def _legend_entries(finding: Finding) -> Iterator[tuple[_Symbol, Colour, str]]:
    match finding:
        case AttackFinding(verdict):
            yield from _legend_entries(verdict)
        case RouteFinding(path=path) if path:
            yield _Symbol.LINE, CLEAR, "The cheapest route"
        case TemplateFinding():
            yield _Symbol.PATCH, GOLD, "The template"
            yield _Symbol.RING, CLEAR, "Wholly under it"
            yield _Symbol.RING, COVER, "Partly"
        case Verdict():
            colour, how = (CLEAR, "Clear") if finding.visible else (BLOCKED, "Blocked")
            whole = "Wholly in view" if finding.visible else "Not wholly in view"
            entries = (
                (sight_line(finding), _Symbol.LINE, colour, f"{how} line"),
                (finding.ruling is SightRuling.WHOLE_BASE, _Symbol.RING, colour, whole),
                (finding.blockers, _Symbol.PATCH, BLOCKED, "Blocker"),
                (tape_shown(finding), _Symbol.DASHES, TAPE, "Distance"),
                (limits_shown(finding), _Symbol.ARC, RANGE, "Range limit"),
                (finding.cover, _Symbol.PATCH, COVER, "Cover"),
                (finding.sidestep, _Symbol.GHOST, CLEAR, "Would see from here"),
            )
            yield from (
                (symbol, colour, words) for shown, symbol, colour, words in entries if shown
            )


def _draw_sample(card: pygame.Surface, x: int, y: int, symbol: _Symbol, colour: Colour) -> None:
    ends = (x, y), (x + _SAMPLE, y)
    match symbol:
        case _Symbol.LINE:
            strokes.line(card, *ends, colour, 4)
        case _Symbol.DASHES:
            strokes.dashed(card, ends, colour, 2.5, dash=8)
        case _Symbol.ARC:
            arc = [(x + along, y - 5 + (along - 20) ** 2 / 40) for along in range(0, 41, 5)]
            strokes.polyline(card, arc, colour, 3.5)
        case _Symbol.PATCH:
            patch, fill = pygame.Rect(x + 4, y - 12, _SAMPLE - 6, 24), mix(BACKDROP, colour, 0.3)
            strokes.panel(card, patch, fill, radius=4, border=colour, border_width=3)
        case _Symbol.RING:
            strokes.ring(card, (x + _SAMPLE - 16, y), 12, colour, 3)
        case _Symbol.GHOST:
            strokes.ring(card, (x + _SAMPLE - 16, y), 12, colour, 3, dash=6)


_WIDTH = 1000
_MARGIN = 34
_SIDE_VIEW = 340
_TALLEST = 4900
"""More than any card needs, since each text has only so many lines."""
_HEADLINE, _NOTE, _SMALL = 38, 27, 24
_NUMBERS, _NAME_COLUMN = 22, 210

_RULES: dict[type, str] = {
    Verdict: "Range is the gap between the bases, and a Model sees another if {sight} Blocking "
    "terrain and Hostile Models.",
    AttackFinding: "An Attack needs a Hostile target in sight and in range of a Readied weapon. "
    "It hits if any die reaches both the Defence and the Difficulty Die.",
    RouteFinding: "The whole base must stay clear of Impassable terrain and Hostile Models. "
    "Distance costs double while its centre is in Difficult or Dangerous ground.",
    TemplateFinding: "A base is wholly under a template with its rim included, or partly if they "
    "overlap. Touching is neither.",
    TerrainFinding: "A point has the kinds of every piece that it is in. An outline counts.",
}
"""In the order in which a card prefers its questions."""
_HEIGHT_RULE = (
    "Each Model is an upright column on its base. Range is the gap between the columns, and a "
    "Model sees another if {sight} Blocking terrain and Hostile Models, or clears them."
)
_SIGHT_RULES = {
    SightRuling.ANY_LINE: "any straight line between their bases misses",
    SightRuling.CENTRES: "the straight line between their centres misses",
    SightRuling.WHOLE_BASE: "every part of the other’s base is in view past",
}


def proof_card(scene: Scene, verdicts: Sequence[Finding]) -> pygame.Surface:
    """Draws the first verdict on sight; else on an attack, route or the ground; else the table."""
    finding = min(verdicts, key=lambda each: list(_RULES).index(type(each)), default=None)
    card = pygame.Surface((_WIDTH, _TALLEST))
    card.fill(BACKDROP)
    y = _draw_heading(card, scene, finding)
    y = card.blit(close_up(scene, finding, _WIDTH), (0, y)).bottom
    if finding:
        y = draw_legend(card, _column(y + 16), finding, _SMALL)
        verdict = finding.verdict if isinstance(finding, AttackFinding) else finding
        if isinstance(verdict, Verdict) and verdict.side_view:
            y = _draw_side_view(card, y + 10, scene.table, verdict)
        y = _draw_notes(card, y + 6, describe_finding(finding).notes)
        y = _draw_numbers(card, y + 12, deciding_numbers(scene.table, finding))
        y = _draw_rule(card, y + 14, _rule_for(finding))
    return card.subsurface(0, 0, _WIDTH, y).copy()


def png_bytes(surface: pygame.Surface) -> bytes:
    file = BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()


def _rule_for(finding: Finding) -> str:
    if not isinstance(finding, Verdict):
        return _RULES[type(finding)]
    sight = _SIGHT_RULES[finding.ruling]
    if finding.side_view:
        return _HEIGHT_RULE.format(sight=sight.replace("their bases", "them"))
    return _RULES[Verdict].format(sight=sight)


def _column(top: int, left: int = 0, lines: int = 0, size: int = 0) -> pygame.Rect:
    return pygame.Rect(_MARGIN + left, top, _WIDTH - 2 * _MARGIN - left, lines * line_height(size))


def _draw_heading(card: pygame.Surface, scene: Scene, finding: Finding | None) -> int:
    corner = (_WIDTH - _MARGIN, 32)
    brand = write(card, "Huntfield", corner, 26, GOLD, title=True, anchor="topright")
    room = brand.left - 2 * _MARGIN
    title = subject(finding) if finding else "The table"
    size = next((size for size in (42, 34) if measure(title, size, title=True)[0] <= room), 28)
    write(card, title, (_MARGIN, 48), size, INK, title=True, anchor="midleft", width=room)
    y = 88
    for sentence, answer in _answers(scene, finding):
        colour = INK if answer is None else GOOD if answer else DANGER
        box = _column(y, 0 if answer is None else 54, 3, _HEADLINE)
        if answer is not None:
            _draw_answer(card, (_MARGIN + 19, y + 24), answer, colour)
        y = paragraph(card, sentence, box, _HEADLINE, colour, bold=True).bottom + 2
    return y + 16


def _answers(scene: Scene, finding: Finding | None) -> list[tuple[str, bool | None]]:
    """The headline's sentences, each with its yes or no if it has one."""
    if finding is None:
        terrain, standing = scene.table.terrain, scene.table.standing
        things = [count(len(terrain.pieces), "terrain piece")]
        things += [count(len(standing), "Model")] if standing else []
        size = f"{length_text(terrain.width, 2)} × {length_text(terrain.height, 2)}"
        return [(f"{size}, with {listed(things)}.", None)]
    if isinstance(finding, Verdict):
        in_range = (range_sentence(finding), finding.in_range)
        return [in_range, (sight_sentence(finding), finding.visible)]
    wording = describe_finding(finding)
    is_neutral = isinstance(finding, TerrainFinding | TemplateFinding)
    return [(wording.headline, None if is_neutral else wording.good)]


def _draw_answer(card: pygame.Surface, centre: tuple[int, int], yes: bool, colour: Colour) -> None:
    """A tick or a cross, so that nothing is told by colour alone."""
    x, y = centre
    strokes.disc(card, centre, 19, colour)
    runs = [[(-9, 1), (-3, 7), (9, -7)]] if yes else [[(-7, -7), (7, 7)], [(7, -7), (-7, 7)]]
    for run in runs:
        strokes.polyline(card, [(x + dx, y + dy) for dx, dy in run], BACKDROP, 5)


def _draw_side_view(card: pygame.Surface, y: int, table: Table, verdict: Verdict) -> int:
    panel = _column(y).move_to(height=_SIDE_VIEW)
    strokes.panel(card, panel, PANEL, border=BORDER)
    room = panel.inflate(-40, -24)
    title = write(card, "From the side", room.topleft, _SMALL, GOLD, bold=True)
    words, ink = clearance_sentence(verdict), GOOD if verdict.visible else DANGER
    width = room.width - title.width - 20
    write(card, words, room.topright, _SMALL, ink, anchor="topright", width=width)
    picture = room.move_to(top=title.bottom + 4, height=room.height - title.height - 4)
    draw_side_view(card, picture, table, verdict, _NUMBERS)
    return panel.bottom + 10


def _draw_notes(card: pygame.Surface, y: int, notes: Sequence[str]) -> int:
    for note in notes:
        strokes.disc(card, (_MARGIN + 6, y + 18), 4.5, GOLD)
        y = paragraph(card, note, _column(y, 26, 3, _NOTE), _NOTE, INK).bottom + 5
    return y


def _draw_numbers(card: pygame.Surface, y: int, rows: Sequence[tuple[str, str]]) -> int:
    card.fill(BORDER, _column(y).move_to(height=2))
    y += 14
    for name, numbers in rows:
        write(card, name, (_MARGIN, y), _NUMBERS, INK, bold=True, width=_NAME_COLUMN - 14)
        box = _column(y, _NAME_COLUMN, 3, _NUMBERS)
        y = paragraph(card, numbers, box, _NUMBERS, INK_DIM).bottom + 4
    return y


def _draw_rule(card: pygame.Surface, y: int, rule: str) -> int:
    card.fill(PANEL, (0, y, _WIDTH, _TALLEST - y))
    card.fill(BORDER, (0, y, _WIDTH, 2))
    return paragraph(card, f"The rule: {rule}", _column(y + 18), _SMALL, INK_DIM).bottom + 18
