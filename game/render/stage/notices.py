"""The cues that are there to be read: floating words, dice, cards, captions and banners."""

from collections.abc import Mapping, Sequence

import pygame

from game.geometry import Circle
from game.model.terms import ModelId
from game.render import dice, strokes, tray
from game.render.camera import Camera
from game.render.pictures import blank, faded, kept, stamp
from game.render.plates import Plates
from game.render.playback import ShownRoll
from game.render.playback.cues import Age, Banner, Cue, Dice, HerdDie, Intent, TurnedCard, Word
from game.render.playback.easing import clamped, slowing
from game.render.text import measure, write
from game.render.theme import BORDER, DANGER, HERD, INK, PLATE, Colour, mix

_RIM = 26
"""Pixels at the viewport's edge that the rim may cover."""


class Notices:
    """One frame's notices. Each keeps within the view, and all but words keep off one another."""

    def __init__(
        self, camera: Camera, plates: Plates, bases: Mapping[ModelId, Circle], ui_scale: float
    ) -> None:
        self.placed: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._camera, self._plates, self._bases, self._scale = camera, plates, bases, ui_scale
        self._view = camera.viewport.inflate(-2 * _RIM * ui_scale, -2 * _RIM * ui_scale)

    def place(self, cues: Sequence[tuple[Cue, Age]]) -> None:
        """Find each notice its place, and add the captions to the plates."""
        self._place_words([(cue, age) for cue, age in cues if isinstance(cue, Word)])
        for cue, age in cues:
            match cue:
                case Dice():
                    self._place_dice(cue, age)
                case TurnedCard():
                    self._place_card(cue, age)
                case HerdDie():
                    self._place_herd_die(cue, age)
                case Intent():
                    self._caption(cue, self._bases[cue.model], DANGER)

    def _place_words(self, words: Sequence[tuple[Word, Age]]) -> None:
        """The newest is nearest its Model, and shoulders the older ones up."""
        heights: dict[ModelId, float] = {}
        for word, age in reversed(words):
            base = self._bases[word.model]
            if not self._in_view(base):
                continue
            size = round((21 if word.loud else 16) * self._scale)
            picture = _outlined(word.text, size, word.colour)
            box = self._box(base)
            below = heights.get(word.model, 0)
            height = max(below, size * 0.8 * slowing(age.share))
            heights[word.model] = height + size * 1.1 * slowing(age.gone / 0.12)
            place = picture.get_rect(midbottom=(box.centerx, box.top)).clamp(self._view)
            # Where the view ends just above, they sink instead of rising.
            rising = box.top - self._view.top > 60 * self._scale
            place.y += round(-height if rising else height)
            self.placed.append((faded(picture, age.opacity), place))

    def _place_dice(self, cue: Dice, age: Age) -> None:
        base = self._bases[cue.model]
        if not self._in_view(base):
            return
        picture = _dice_strip(cue.roll, round(24 * self._scale))
        box = self._box(base).inflate(0, 24 * self._scale)
        over = picture.get_rect(midbottom=box.midtop)
        under = picture.get_rect(midtop=box.midbottom)
        higher = over.move(0, -48 * self._scale)
        place = self._freest([over, higher, under] if cue.above else [under, higher], box)
        unrolled = picture.subsurface(0, 0, place.width * slowing(age.gone / 0.3), place.height)
        self.placed.append((faded(unrolled, age.opacity), place))

    def _place_card(self, cue: TurnedCard, age: Age) -> None:
        base = self._bases[cue.model]
        if not self._in_view(base):
            return
        picture = _named_card(cue.card.rank, cue.card.suit, cue.gambit, round(58 * self._scale))
        box = self._box(base).inflate(8, 8)
        sides = [picture.get_rect(midright=box.midleft), picture.get_rect(midleft=box.midright)]
        place = self._freest([*sides, picture.get_rect(midbottom=box.midtop)], box)
        width = max(1, round(place.width * slowing(age.gone / 0.25)))
        turning = pygame.transform.smoothscale(picture, (width, place.height))
        self.placed.append((faded(turning, age.opacity), turning.get_rect(center=place.center)))

    def _place_herd_die(self, cue: HerdDie, age: Age) -> None:
        size = round(46 * self._scale)
        spot = Circle(cue.at, size / 2 / self._camera.scale)
        if not self._in_view(Circle(cue.at, 3)):
            return
        die = dice.d6(cue.face, cue.top, size)
        if tumble := 1 - slowing(age.gone / 0.3):
            die = pygame.transform.rotozoom(die, 260 * tumble, 1 + 0.5 * tumble)
        box = self._box(spot).clamp(self._view)
        self.placed.append((faded(die, age.opacity), die.get_rect(center=box.center)))
        self._caption(cue, Circle(self._camera.to_table(box.center), spot.radius * 1.3), HERD)

    def _caption(self, cue: HerdDie | Intent, subject: Circle, colour: Colour) -> None:
        at, radius = self._camera.to_screen(subject.centre), self._camera.pixels(subject.radius)
        self._plates.add(cue.caption, at, radius + 4, colour, detail=cue.detail, key=cue.slot)

    def _freest(self, places: Sequence[pygame.Rect], subject: pygame.Rect) -> pygame.Rect:
        """The first of the places that is clear of its subject and of the other notices."""
        taken = [subject, *(place for _, place in self.placed)]
        within = (place.clamp(self._view) for place in places)
        return min(within, key=lambda place: len(place.collidelistall(taken)))

    def _in_view(self, base: Circle) -> bool:
        return self._camera.shows(base.centre, -base.radius)

    def _box(self, base: Circle) -> pygame.Rect:
        return box_round(self._camera, base)


def box_round(camera: Camera, circle: Circle) -> pygame.Rect:
    side = camera.pixels(2 * circle.radius)
    return pygame.Rect(0, 0, side, side).move_to(center=camera.to_screen(circle.centre))


def draw_banner(
    surface: pygame.Surface, viewport: pygame.Rect, banner: Banner, age: Age, ui_scale: float
) -> None:
    """High in the view, so that it hides little of a table that is already in play."""
    picture = _ribbon(banner.title, banner.detail, banner.colour, round(38 * ui_scale))
    drop = 14 * ui_scale * (1 - slowing(age.gone / 0.35))
    centre = viewport.centerx, viewport.top + 96 * ui_scale - drop
    stamp(surface, faded(picture, min(age.opacity, clamped(age.gone / 0.2))), centre)


@kept(megabytes=2)
def _outlined(text: str, size: int, colour: Colour) -> pygame.Surface:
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
def _dice_strip(roll: ShownRoll, die: int) -> pygame.Surface:
    """The dice on a plate, under what they were rolled for and what came of it."""
    pad, size = die // 4, round(die * 0.56)
    title, line = measure(roll.title, size)
    words = min(title, 10 * die) + size + measure(roll.verdict, size, bold=True)[0]
    row = round(tray.span(roll) * die)
    strip = blank((max(words, row) + 2 * pad, line + die + 2 * pad))
    strokes.panel(strip, strip.get_rect(), PLATE, radius=pad, border=BORDER, alpha=228)
    write(strip, roll.title, (pad, pad - 2), size, INK, width=10 * die)
    corner, colour = (strip.width - pad, pad - 2), tray.verdict_colour(roll)
    write(strip, roll.verdict, corner, size, colour, bold=True, anchor="topright")
    tray.draw_dice(strip, ((strip.width - row) / 2, pad + line + die / 2), roll, die)
    return strip


@kept(megabytes=1)
def _named_card(rank: str, suit: str, gambit: str, height: int) -> pygame.Surface:
    card, name = dice.card(rank, suit, height), _outlined(gambit, height // 4, INK)
    picture = blank((max(card.width, name.width), height + name.height))
    picture.blit(card, card.get_rect(centerx=picture.width // 2))
    picture.blit(name, name.get_rect(centerx=picture.width // 2, top=height))
    return picture


@kept(megabytes=4)
def _ribbon(title: str, detail: str, colour: Colour, size: int) -> pygame.Surface:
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
