"""The pictures of notices. Each is shared."""

import pygame

from game.render import dice, strokes, tray
from game.render.pictures import blank, kept
from game.render.playback import ShownRoll
from game.render.text import measure, write
from game.render.theme import BORDER, INK, PLATE, Colour, mix


@kept(megabytes=2)
def outlined(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Lettering with a dark edge, which can be read on any ground."""
    edge = max(2, size // 10)
    width, height = measure(text, size, bold=True)
    picture = blank((width + 2 * edge, height + 2 * edge), PLATE)
    for turn in range(0, 360, 30):
        x, y = pygame.Vector2(edge, 0).rotate(turn)
        write(picture, text, (edge + x, edge + y), size, PLATE, bold=True)
    write(picture, text, (edge, edge), size, colour, bold=True)
    return picture


@kept(megabytes=1)
def dice_strip(roll: ShownRoll, purpose: str, die: int) -> pygame.Surface:
    """The dice on a plate, over what came of them."""
    pad, size = die // 5, round(die * 0.56)
    words = f"{purpose}: {roll.verdict}" if purpose else roll.verdict
    wide, tall = measure(words, size, bold=True)
    row = round(tray.span(roll) * die)
    strip = blank((max(wide + 2 * pad, row) + 2 * pad, die + tall + 2 * pad))
    strokes.panel(strip, strip.get_rect(), PLATE, radius=die // 4, border=BORDER, alpha=222)
    tray.draw_dice(strip, ((strip.width - row) / 2, pad + die / 2), roll, die)
    colour = tray.verdict_colour(roll)
    write(strip, words, (strip.width / 2, pad + die + 1), size, colour, bold=True, anchor="midtop")
    return strip


@kept(megabytes=1)
def named_card(rank: str, suit: str, gambit: str, height: int) -> pygame.Surface:
    card, name = dice.card(rank, suit, height), outlined(gambit, height // 4, INK)
    picture = blank((max(card.width, name.width), height + name.height))
    picture.blit(card, card.get_rect(centerx=picture.width // 2))
    picture.blit(name, name.get_rect(centerx=picture.width // 2, top=height))
    return picture


@kept(megabytes=4)
def ribbon(title: str, detail: str, colour: Colour, size: int) -> pygame.Surface:
    """A dark band between two rules, which thins away at each end."""
    small = round(size * 0.44)
    width = max(measure(title, size, title=True)[0], measure(detail, small)[0]) + 8 * size
    ribbon = blank((width, round(size * 2.25)))
    ribbon.fill((*PLATE, 225))
    for top in (0, ribbon.height - 2):
        ribbon.fill(mix(colour, PLATE, 0.25), (0, top, width, 2))
    ends = blank((9, 1), (255, 255, 255))
    ends.fill("white", (2, 0, 5, 1))
    thinning = pygame.transform.smoothscale(ends, ribbon.size)
    ribbon.blit(thinning, special_flags=pygame.BLEND_RGBA_MULT)
    write(ribbon, title, (width / 2, size * 0.85), size, colour, title=True, anchor="center")
    write(ribbon, detail, (width / 2, size * 1.75), small, INK, anchor="center")
    return ribbon
