"""Lays out and draws popups over the table: floating text, dice, cards, captions and banners."""

from collections.abc import Mapping, Sequence

import pygame

from game.geometry import Circle, between
from game.model.terms import ModelId
from game.records.units import in_display_unit
from game.render import dice, strokes
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.label_layout import LabelLayout, overlap_area
from game.render.playback import RollSummary
from game.render.playback.animations import (
    ActionCardPopup,
    Animation,
    AnimationTime,
    BannerPopup,
    DicePopup,
    FloatingText,
    FoeIntentLine,
    HerdDiePopup,
    ease_out,
)
from game.render.surface_cache import blank, cached_surface, faded
from game.render.text import measure, write
from game.render.theme import BORDER, DANGER, HERD, INK, PLATE, Colour, mix


def _outlined_text(text: str, size: int, colour: Colour) -> pygame.Surface:
    return _cached_outlined_text(in_display_unit(text), size, colour)


@cached_surface(megabytes=2)
def _cached_outlined_text(text: str, size: int, colour: Colour) -> pygame.Surface:
    """Text with a dark edge, which can be read on any ground."""
    edge = max(2, size // 10)
    width, height = measure(text, size, bold=True)
    picture = blank((width + 2 * edge, height + 2 * edge), PLATE)
    for turn in range(0, 360, 30):
        x, y = pygame.Vector2(edge, 0).rotate(turn)
        write(picture, text, (edge + x, edge + y), size, PLATE, bold=True)
    write(picture, text, (edge, edge), size, colour, bold=True)
    return picture


@cached_surface(megabytes=1)
def _dice_strip(roll: RollSummary, purpose: str, die: int) -> pygame.Surface:
    """The dice on a dark panel, over their verdict."""
    pad, size = die // 5, round(die * 0.56)
    words = f"{purpose}: {roll.verdict}" if purpose else roll.verdict
    wide, tall = measure(words, size, bold=True)
    row = round(dice.row_length(roll) * die)
    strip = blank((max(wide + 2 * pad, row) + 2 * pad, die + tall + 2 * pad))
    strokes.panel(strip, strip.get_rect(), PLATE, radius=die // 4, border=BORDER, alpha=222)
    dice.draw_dice(strip, ((strip.width - row) / 2, pad + die / 2), roll, die)
    colour = dice.verdict_colour(roll)
    write(strip, words, (strip.width / 2, pad + die + 1), size, colour, bold=True, anchor="midtop")
    return strip


@cached_surface(megabytes=1)
def _named_card(rank: str, suit: str, gambit: str, height: int) -> pygame.Surface:
    card, name = dice.card(rank, suit, height), _outlined_text(gambit, height // 4, INK)
    picture = blank((max(card.width, name.width), height + name.height))
    picture.blit(card, card.get_rect(centerx=picture.width // 2))
    picture.blit(name, name.get_rect(centerx=picture.width // 2, top=height))
    return picture


def _banner_picture(title: str, detail: str, colour: Colour, size: int) -> pygame.Surface:
    return _cached_banner(in_display_unit(title), in_display_unit(detail), colour, size)


@cached_surface(megabytes=4)
def _cached_banner(title: str, detail: str, colour: Colour, size: int) -> pygame.Surface:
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


_Side = tuple[int, int]
_Place = tuple[_Side, int]
"""A side of a base, and how many steps further out."""

_RIM = 26
"""Pixels at the viewport's edge that the rim may cover."""
_STEP, _STEPS = 28, 4
"""In a crowd, dice and cards go further out, by so many pixels so many times."""
_SIDES = ((0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1))
"""Below, above, beside, then the corners."""
_WORDS = 112, 40
"""The room, in pixels, that a Model's latest word takes as it rises."""


class PopupLayer:
    """The popups of one frame: `place` them and then `draw` them.

    Each takes the side of its Model that hides least, and keeps it while it lasts.
    """

    def __init__(self, camera: Camera, label_layout: LabelLayout) -> None:
        self._camera, self._label_layout = camera, label_layout
        self._scale = 1.0
        self._taken: list[pygame.Rect] = []
        self._pictures: list[tuple[pygame.Surface, pygame.Rect]] = []
        self._sides: dict[Animation, _Place] = {}
        self._word_sides: dict[ModelId, _Side] = {}

    def place(
        self,
        animations: Sequence[tuple[Animation, AnimationTime]],
        bases: Mapping[ModelId, Circle],
        taken: Sequence[pygame.Rect],
        ui_scale: float,
    ) -> None:
        """Lays out the popups. `bases` is where each Model is or last was; `taken` is avoided."""
        self._scale, self._pictures, self._taken = ui_scale, [], [*taken]
        if not animations:
            self._sides, self._word_sides = {}, {}
            return
        self._sides = {each: self._sides[each] for each, _ in animations if each in self._sides}
        for animation, age in animations:
            match animation:
                case DicePopup() if self._in_view(animation.roller):
                    self._place_dice(animation, age)
                case ActionCardPopup() if self._in_view(bases[animation.model]):
                    self._place_card(animation, age, bases[animation.model])
                case HerdDiePopup() if self._in_view(Circle(animation.at, 3)):
                    self._place_herd_die(animation, age)
                case FoeIntentLine():
                    self._caption(animation, self._camera.box_of(bases[animation.model]), DANGER)
                case BannerPopup():
                    self._place_banner(animation, age)
        words = [(each, age) for each, age in animations if isinstance(each, FloatingText)]
        self._place_words(words, bases)

    def draw(self, surface: DrawTarget, ui_scale: float, avoid: Sequence[pygame.Rect]) -> None:
        """Draws this frame's labels, clear of the Models and popups, and then the popups."""
        self._label_layout.draw(surface, self._camera.viewport, [*avoid, *self._taken], ui_scale)
        surface.fblits(self._pictures)
        self._taken, self._pictures = [], []

    def _place_words(
        self, words: Sequence[tuple[FloatingText, AnimationTime]], bases: Mapping[ModelId, Circle]
    ) -> None:
        """Stacks floating text: the newest is nearest its Model, and pushes any older one away."""
        placed: list[pygame.Rect] = []
        heights: dict[ModelId, float] = {}
        self._word_sides = {
            id: self._word_sides.get(id) or self._side_for_words(bases[id])
            for id in dict.fromkeys(word.model for word, _ in words)
        }
        for word, age in reversed(words):
            if not self._in_view(bases[word.model]):
                continue
            size = round((21 if word.loud else 16) * self._scale)
            picture = _outlined_text(word.text, size, word.colour)
            height = max(heights.get(word.model, 0), size * 0.8 * ease_out(age.share))
            heights[word.model] = height + size * 1.1 * ease_out(age.elapsed / 0.12)
            side = self._word_sides[word.model]
            first = self._against(bases[word.model], picture.size, side).clamp(self._view)
            rise = 1 if side[1] > 0 else -1
            place = first.move(0, rise * height)
            for other in sorted(placed, key=lambda other: rise * other.y):
                if place.colliderect(other.inflate(0, -size // 2)):
                    place.y = other.y + rise * (other.height if rise > 0 else place.height)
            placed.append(place)
            self._pictures.append((faded(picture, age.opacity), place))
            self._taken.append(first.union(first.move(0, rise * size)))

    def _side_for_words(self, base: Circle) -> _Side:
        """The side for floating text: above, unless that would hide something or leave the view."""

        def hidden(side: _Side) -> tuple[bool, int]:
            room = self._room_for_words(base, side)
            return not self._view.contains(room), overlap_area(room, self._taken)

        return min(sorted(_SIDES, key=lambda side: side != (0, -1)), key=hidden)

    def _room_for_words(self, base: Circle, side: _Side) -> pygame.Rect:
        return self._against(base, (_WORDS[0] * self._scale, _WORDS[1] * self._scale), side)

    def _against(
        self, base: Circle, size: tuple[float, float], side: _Side, steps: int = 0
    ) -> pygame.Rect:
        """A box on one side of a base, clear of its markers."""
        clear = 2 * (12 + _STEP * steps) * self._scale
        box = self._camera.box_of(base).inflate(clear, clear)
        x = box.centerx + side[0] * (box.width + size[0]) / 2
        y = box.centery + side[1] * (box.height + size[1]) / 2
        return pygame.Rect((0, 0), size).move_to(center=(x, y))

    def _place_dice(self, animation: DicePopup, age: AnimationTime) -> None:
        """Places dice clear of the blow, and of the text that will rise when it lands."""
        picture = _dice_strip(animation.roll, animation.purpose, round(25 * self._scale))
        affected = animation.target or animation.roller
        words = self._room_for_words(affected, self._side_for_words(affected))
        way = (between(animation.roller.centre, affected.centre, step / 6) for step in range(7))
        blow = [words, *(self._camera.box_of(Circle(at, affected.radius)) for at in way)]
        place = self._beside(animation, picture, animation.roller, blow)
        self._pictures.append((faded(picture, age.opacity), place))

    def _place_card(self, animation: ActionCardPopup, age: AnimationTime, base: Circle) -> None:
        height = round(58 * self._scale)
        picture = _named_card(animation.card.rank, animation.card.suit, animation.gambit, height)
        place = self._beside(animation, picture, base, sides=_SIDES[2:])
        width = max(1, round(place.width * ease_out(age.elapsed / 0.25)))
        turning = pygame.transform.smoothscale(picture, (width, place.height))
        self._pictures.append((faded(turning, age.opacity), turning.get_rect(center=place.center)))

    def _place_herd_die(self, animation: HerdDiePopup, age: AnimationTime) -> None:
        die = dice.d6(animation.face, animation.top, round(50 * self._scale))
        place = die.get_rect(center=self._camera.to_screen(animation.at)).clamp(self._view)
        if tumble := 1 - ease_out(age.elapsed / 0.3):
            die = pygame.transform.rotozoom(die, 260 * tumble, 1 + 0.5 * tumble)
        self._pictures.append((faded(die, age.opacity), die.get_rect(center=place.center)))
        self._caption(animation, place, HERD)

    def _place_banner(self, animation: BannerPopup, age: AnimationTime) -> None:
        """Places a banner at the top or the bottom of the view, whichever hides fewer Models."""
        size = round(28 * self._scale)
        picture = _banner_picture(animation.title, animation.detail, animation.colour, size)
        view = self._view
        places = {
            -1: picture.get_rect(midtop=view.midtop),
            1: picture.get_rect(midbottom=view.midbottom),
        }
        best = min(places, key=lambda down: overlap_area(places[down], self._taken))
        (_, down), _ = self._sides.setdefault(animation, ((0, best), 0))
        place = places[down].move(0, -down * 12 * self._scale * ease_out(age.elapsed / 0.35))
        self._pictures.append((faded(picture, age.opacity), place))

    def _caption(
        self, animation: HerdDiePopup | FoeIntentLine, subject: pygame.Rect, colour: Colour
    ) -> None:
        clearance = subject.width / 2 + 4
        text, detail, key = animation.caption, animation.detail, animation.slot
        self._label_layout.add(text, subject.center, clearance, colour, detail=detail, key=key)

    def _beside(
        self,
        animation: Animation,
        picture: pygame.Surface,
        base: Circle,
        also_avoid: Sequence[pygame.Rect] = (),
        sides: Sequence[_Side] = _SIDES,
    ) -> pygame.Rect:
        """Take a place for the picture next to the base."""

        def place(at: _Place) -> pygame.Rect:
            return self._against(base, picture.size, *at).clamp(self._view)

        if animation not in self._sides:
            avoid = [*self._taken, *also_avoid]
            places = ((side, steps) for steps in range(_STEPS) for side in sides)
            self._sides[animation] = min(places, key=lambda at: overlap_area(place(at), avoid))
        self._taken.append(place(self._sides[animation]))
        return self._taken[-1]

    @property
    def _view(self) -> pygame.Rect:
        return self._camera.viewport.inflate(-2 * _RIM * self._scale, -2 * _RIM * self._scale)

    def _in_view(self, base: Circle) -> bool:
        return self._camera.shows(base.centre, -base.radius)
