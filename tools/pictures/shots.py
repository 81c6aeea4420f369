"""Each picture of the README and the docs: its game, where the camera looks, and the pointer."""

from pathlib import Path

import pygame

from game.geometry import Point, between
from game.host.scenes import open_scene, with_scene
from game.host.setups import Choices
from game.render.proof import png_bytes
from game.ui.proofs import proof_picture
from tools.pictures import moments
from tools.pictures.moments import Moment
from tools.tour.tourist import Tourist

SIZE = 1280, 720
_DARK = 48
"""The card's flat panels are darker than this. Rounding would tint them."""


def foresight(path: Path) -> None:
    moment = moments.first(Choices(seed=1), moments.shot_round_cover)
    _photograph(moment, moment.subject.at, 6, path)


def herds(path: Path) -> None:
    moment = moments.first(Choices(seed=1, map="curlew-moor"), moments.herd_and_foe)
    _photograph(moment, between(moment.actor.at, moment.subject.at, 0.4), 9, path)


def solo(path: Path) -> None:
    choices = Choices(scenario="adversary", adversary="wurm", seed=1)
    moment = moments.first(choices, moments.foe_at_bay)
    _photograph(moment, moment.subject.at, 5, path)


def hot_seat(path: Path) -> None:
    choices = Choices(scenario="herd-hunt", map="thornwick", crews=4, seed=1)
    moment = moments.first(choices, moments.contested_herd)
    _photograph(moment, moment.subject.at, 8, path)


def proof_card(path: Path) -> None:
    """A true card, which holds its scene. Fewer shades make the file half the size."""
    scene = open_scene("round-a-corner")
    card = proof_picture(scene)
    shades = pygame.surfarray.array3d(card)
    lit = shades.max(axis=2) > _DARK
    shades[lit] = shades[lit] & 0b11111000 | 0b100
    pygame.surfarray.blit_array(card, shades)
    path.write_bytes(with_scene(png_bytes(card), scene))


def _photograph(moment: Moment, pointer: Point, margin: float, path: Path) -> None:
    """The play screen, once the scenery is sharp and Foresight has all its answers."""
    tourist = Tourist(SIZE, scenery=True)
    tourist.sit_down(moment.match)
    game = tourist.game
    game.viewer.frame([moment.actor.at, moment.subject.at], margin)
    tourist.frame(1)
    tourist.hover(pointer)
    calm = 0
    while calm < 3:
        tourist.frame(0.1)
        calm = calm + 1 if game.stage.board.settled and not game.foresight.busy else 0
    pygame.image.save(tourist.app.surface, path)
    tourist.app.quit()
