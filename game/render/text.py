"""Text rendering for any string: `write` a line, `wrap` or set a `paragraph`, `measure`.

Sizes are pixels. Every line of one size and face is equally tall, whatever it says. Control
characters show as spaces or not at all, and scripts that our typefaces lack are set in Noto. Hebrew
and Arabic are put in display order by python-bidi, and shaped by SDL_ttf's HarfBuzz. Lines are
cached, so writing the same words on every frame costs only a blit. Lengths such as 4” are shown in
the display unit (`records/units.py`).
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby

import pygame
from bidi import get_display

from game.records.units import in_display_unit, unconverted
from game.render.display_list import DrawTarget
from game.render.surface_cache import blank, cached_surface
from game.render.theme import WHITE, Colour, Pixel, font, packaged_font, title_font

_LONGEST_LINE = 1000  # characters; more than the widest screen shows
_BEYOND_ASCII = re.compile("[^ -~]")
_NOTO_FILES = (
    "NotoSans-{}.ttf",
    "NotoSansArabic-{}.ttf",
    "NotoSansHebrew-{}.ttf",
    "NotoSansGeorgian-{}.ttf",
    "NotoSansJP-{}.otf",
    "NotoSansSC-{}.otf",
    "NotoSansKR-{}.ttf",
)
_RIGHT_TO_LEFT_SCRIPTS = {"NotoSansArabic-{}.ttf": "Arab", "NotoSansHebrew-{}.ttf": "Hebr"}
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_LEFT_TO_RIGHT_MARK, _NON_JOINER = "\u200e", "\u200c"
_CARET = "\u20f0"
"""A combining mark, which stays with the character before it when a line is reordered."""
_BREAK = re.compile(r" (?!cm\b)")
"""A space at which a line may break: any but the one within a length."""
_AFTER_NAME = re.compile(r"(?= +[·×] | \(?[-+−]?[0-9.]+(?:[”%]| cm))")
_AFTER_NAME_IN_ENGLISH = re.compile(r"(?=[,:;.] )")
"""Where a name has ended and the game's own words go on: at a separator or a measurement."""


def write(
    surface: DrawTarget,
    text: str,
    at: Pixel,
    size: int,
    colour: Colour,
    *,
    bold: bool = False,
    title: bool = False,
    anchor: str = "topleft",
    width: int | None = None,
) -> pygame.Rect:
    """Write one line and return its box, whose `anchor` ("center", "midright"...) is on `at`.

    A line wider than `width` is cut short with an ellipsis.
    """
    picture = _render_line(in_display_unit(text), size, colour, bold, title, width)
    box = picture.get_rect(**{anchor: (round(at[0]), round(at[1]))})
    surface.blit(picture, box)
    return box


def write_centred_glyphs(
    surface: DrawTarget, text: str, centre: Pixel, size: int, colour: Colour
) -> pygame.Rect:
    """Writes a bold numeral or letter centred by its pixels, not its line: for dice and tokens."""
    picture = _render_line(text, size, colour, True, False, None)
    ink = picture.get_bounding_rect(64)
    box = ink.move_to(left=round(centre[0] - ink.w / 2), top=round(centre[1] - ink.h / 2))
    surface.blit(picture, (box.x - ink.x, box.y - ink.y))
    return box


def measure(text: str, size: int, *, bold: bool = False, title: bool = False) -> tuple[int, int]:
    """The width and height of the box that `write` would return."""
    return _measure(in_display_unit(text), size, bold, title)


@lru_cache(maxsize=4096)
def _measure(text: str, size: int, bold: bool = False, title: bool = False) -> tuple[int, int]:
    runs = _runs(_printable(text), size, bold, title)
    return sum(face.size(run)[0] for face, run in runs), _face(0, size, bold, title).get_height()


@lru_cache(maxsize=1024)
def caret_offset(text: str, index: int, size: int) -> int:
    """How far from the left of the written line a caret is, with `index` characters before it."""
    before = _printable(text[:index])
    if not _RIGHT_TO_LEFT.search(text):
        return _measure(before, size)[0]
    whole = _printable(text)
    if not before:
        return _measure(whole, size)[0] if _reads_from_right(whole) else 0
    clusters = _display_order(whole, caret=len(before))
    at = next((n for n, each in enumerate(clusters) if _CARET in each), len(clusters) - 1)
    clusters = [each.replace(_CARET, "") for each in clusters]

    def width(part: list[str]) -> int:
        return sum(face.size(run)[0] for face, run in _cluster_runs(part, size, False, False))

    if _is_right_to_left(clusters[at]) or (clusters[at] == " " and _reads_from_right(whole)):
        return width(clusters) - width(clusters[at:])
    return width(clusters[: at + 1])


def caret_index(text: str, offset: float, size: int) -> int:
    """The index of the caret that is nearest to so far from the left of the written line."""
    indices = range(len(text) + 1)
    if not _RIGHT_TO_LEFT.search(text):
        after = bisect_right(indices, offset, key=lambda index: caret_offset(text, index, size))
        indices = indices[max(after - 1, 0) : after + 1]
    return min(indices, key=lambda index: abs(caret_offset(text, index, size) - offset))


def line_height(size: int) -> int:
    """How far apart the lines of a paragraph are."""
    return round(size * 1.35)


def wrap(text: str, size: int, width: int, *, bold: bool = False) -> list[str]:
    """The lines of `text` at `width`, broken at newlines, at spaces, and within overlong words."""
    return list(_wrapped(in_display_unit(text), size, width, bold))


def paragraph(
    surface: DrawTarget,
    text: str,
    box: pygame.Rect,
    size: int,
    colour: Colour,
    *,
    bold: bool = False,
    centred: bool = False,
) -> pygame.Rect:
    """Write `text` wrapped to `box`, and return the part of the box that it took.

    What the box is too short for is left off with an ellipsis. A box of height 0 has no bottom.
    """
    lines = wrap(text, size, box.width, bold=bold)
    step = line_height(size)
    room = max(1, box.height // step)
    if box.height and len(lines) > room:
        lines[room - 1 :] = [lines[room - 1] + "…"]
    x, anchor = (box.centerx, "midtop") if centred else (box.left, "topleft")
    with unconverted():  # A line may begin inside a quotation.
        for row, line in enumerate(lines):
            at = (x, box.top + row * step)
            write(surface, line, at, size, colour, bold=bold, anchor=anchor, width=box.width)
    return box.move_to(height=len(lines) * step)


@lru_cache(maxsize=1024)
def _wrapped(text: str, size: int, width: int, bold: bool) -> tuple[str, ...]:
    def wide(words: str) -> int:
        return _measure(words, size, bold, False)[0]

    lines = []
    for given in text.splitlines():
        rest = given.strip(" ")
        while len(rest) > (end := _line_end(rest, width, wide)):
            lines.append(rest[:end].rstrip(" "))
            rest = rest[end:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)


def _line_end(text: str, width: int, wide: Callable[[str], int]) -> int:
    """Where to break: after the last word that fits, or else within the first.

    Measuring is slow, so the search starts from a guess.
    """
    start = text[:_LONGEST_LINE]
    if (whole := wide(start)) <= width and start == text:
        return len(text)
    spaces = [found.start() for found in _BREAK.finditer(text[: _LONGEST_LINE + 1])]
    words = bisect_right(spaces, len(start) * width / max(whole, 1))
    while words < len(spaces) and wide(text[: spaces[words]]) <= width:
        words += 1
    while words and wide(text[: spaces[words - 1]]) > width:
        words -= 1
    if words:
        return spaces[words - 1]
    return max(1, _longest_prefix(text, lambda letters: wide(letters) <= width))


def _longest_prefix(text: str, fits: Callable[[str], bool]) -> int:
    """How many characters from the start of `text` fit."""
    if len(text) <= _LONGEST_LINE and fits(text):
        return len(text)
    lengths = range(1, min(len(text), _LONGEST_LINE) + 1)
    return bisect_right(lengths, False, key=lambda length: not fits(text[:length]))


@cached_surface(megabytes=12)
def _render_line(
    text: str, size: int, colour: Colour, bold: bool, title: bool, width: int | None
) -> pygame.Surface:
    def fits(words: str) -> bool:
        return width is None or _measure(words, size, bold, title)[0] <= width

    if not fits(text):
        end = _longest_prefix(text, lambda start: fits(start + "…"))
        text = text[:end].rstrip() + "…" if fits("…") else ""
    box = _measure(text, size, bold, title)
    runs = _runs(_printable(text), size, bold, title)
    if len(runs) == 1 and box[0] and runs[0][0] is _face(0, size, bold, title):
        picture = runs[0][0].render(runs[0][1], True, colour)
        if picture.size == box:
            return picture
    picture = blank(box, colour)
    baseline = _face(0, size, bold, title).get_ascent()
    drawn = [(face, face.render(run, True, colour)) for face, run in runs if face.size(run)[0]]
    # Arabic hangs lower than our line, and the dots under a letter tell it from another.
    bottoms = (baseline - face.get_ascent() + run.get_bounding_rect().bottom for face, run in drawn)
    lift = max(0, max(bottoms, default=0) - box[1])
    x = 0
    for face, run in drawn:
        top = baseline - face.get_ascent() - lift * (face is not _face(0, size, bold, title))
        picture.blit(run, (x, top))
        x += run.width
    return picture


def _printable(text: str) -> str:
    text = text[:_LONGEST_LINE]
    if not text.isprintable():
        spared = _NON_JOINER if _RIGHT_TO_LEFT.search(text) else ""  # Persian spells with it.
        text = "".join(c if c.isprintable() or c == spared else " " * c.isspace() for c in text)
    if text.isascii():
        return text
    composed = unicodedata.normalize("NFC", text)
    return _BEYOND_ASCII.sub(lambda found: _replace_emoji(found[0]), composed)


def _replace_emoji(character: str) -> str:
    """Writes an emoji as its name, "[deer]", since no typeface of ours has emoji."""
    if _font_index(character, False) is not None:
        return character
    if unicodedata.category(character) == "So":
        return f"[{unicodedata.name(character, '?').lower()}]"
    # Skin tones and variation selectors only qualify an emoji.
    return "" if unicodedata.category(character) in ("Sk", "Mn") else character


def _runs(text: str, size: int, bold: bool, title: bool) -> list[tuple[pygame.Font, str]]:
    """`text` in runs from left to right, each with the first typeface that has its characters."""
    if not text.isascii() and _RIGHT_TO_LEFT.search(text):
        return _cluster_runs(_display_order(text), size, bold, title)
    if text.isascii() or not any(_font_index(each, title) for each in set(text) if each > "~"):
        return [(_face(0, size, bold, title), text)]
    return [
        (_face(choice, size, bold, title), "".join(run))
        for choice, run in groupby(text, lambda character: _font_index(character, title) or 0)
    ]


def _display_order(text: str, caret: int | None = None) -> list[str]:
    """The characters of a line from left to right, each with its combining marks.

    `caret` is an index at which to put `_CARET`.
    """
    breaks = [found.start() for found in _AFTER_NAME.finditer(text)]
    if not _reads_from_right(text):
        breaks += [found.start() for found in _AFTER_NAME_IN_ENGLISH.finditer(text)]
    marked = list(text)
    if caret is not None:
        marked[min(caret, len(text)) - 1] += _CARET
    for at in breaks:
        marked[at] = _LEFT_TO_RIGHT_MARK + marked[at]
    direction = "R" if _reads_from_right(text) and not breaks else "L"
    clusters: list[str] = []
    for character in str(get_display("".join(marked), base_dir=direction)):
        if clusters and unicodedata.bidirectional(character) == "NSM":
            clusters[-1] += character
        elif character != _LEFT_TO_RIGHT_MARK:
            clusters.append(character)
    return clusters


def _reads_from_right(text: str) -> bool:
    """Whether a line has no left-to-right letter. One that has is English, with names in it."""
    return "L" not in map(unicodedata.bidirectional, text)


def _is_right_to_left(cluster: str) -> bool:
    return unicodedata.bidirectional(cluster[:1] or " ") in ("R", "AL")


def _cluster_runs(
    clusters: list[str], size: int, bold: bool, title: bool
) -> list[tuple[pygame.Font, str]]:
    """The runs of clusters that are in display order, each in the order that its font reads."""

    def style(cluster: str) -> int | None:
        return None if cluster[:1] in _NON_JOINER else _font_index(cluster[0], title) or 0

    runs = []
    for (choice, _), run in groupby(clusters, lambda each: (style(each), _is_right_to_left(each))):
        if choice is None:
            continue
        letters = list(run)
        if choice and _NOTO_FILES[choice - 1] in _RIGHT_TO_LEFT_SCRIPTS:
            letters.reverse()
        runs.append((_face(choice, size, bold, title), "".join(letters)))
    return runs


def _face(choice: int, size: int, bold: bool, title: bool) -> pygame.Font:
    """Our own typeface for choice 0, and after it the fallbacks in order."""
    if choice == 0:
        return title_font(size) if title else font(size, bold)
    file = _NOTO_FILES[choice - 1]
    face = packaged_font("pygame_gui", f"data/{file.format('Bold' if bold else 'Regular')}", size)
    if script := _RIGHT_TO_LEFT_SCRIPTS.get(file):
        face.set_script(script)
        face.set_direction(pygame.DIRECTION_RTL)
    return face


@lru_cache(maxsize=4096)
def _font_index(character: str, title: bool) -> int | None:
    # pygame.font cannot say whether it has a glyph, but it draws every missing one alike.
    for choice in range(len(_NOTO_FILES) + 1):
        face = _face(choice, 16, False, title)
        drawn, missing = (face.render(f" {c}", True, WHITE) for c in (character, "\uffff"))
        if pygame.image.tobytes(drawn, "RGBA") != pygame.image.tobytes(missing, "RGBA"):
            return choice
    return None
