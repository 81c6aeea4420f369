"""Writes each picture of the README, the docs and the rulebook."""

from pathlib import Path

import pygame

from game.geometry import Point, between
from game.host.rulebook import rulebook
from game.host.scenes import open_scene, with_scene
from game.host.setups import Choices
from game.records.rulebook.document import BookPicture
from game.render.proof import png_bytes
from game.ui.proofs import proof_picture
from game.ui.rulebook.illustrations import illustration, render_illustration
from game.ui.rulebook.screen import COLUMN
from tools.pictures import position_search
from tools.pictures.position_search import ScreenshotPosition
from tools.tour.campaign_routes import deep_winter
from tools.tour.driver import TourDriver

SIZE = 1280, 720
_DARK = 48
"""The card's flat panels are darker than this. Rounding would tint them."""


def stalk(path: Path) -> None:
    position = position_search.find_position(Choices(seed=1), position_search.calm_herd_ahead)
    _screenshot(position, between(position.actor.at, position.subject.at, 0.25), 7, path)


def foresight(path: Path) -> None:
    choices = Choices(scenario="herd-hunt", seed=1)
    position = position_search.find_position(choices, position_search.shot_round_cover)
    _screenshot(position, position.subject.at, 6, path)


def herds(path: Path) -> None:
    choices = Choices(scenario="herd-hunt", map="kestrel-downs", seed=1)
    position = position_search.find_position(choices, position_search.herd_to_drive)
    _screenshot(position, between(position.actor.at, position.subject.at, 0.4), 9, path)


def solo(path: Path) -> None:
    choices = Choices(scenario="adversary", adversary="wurm", seed=1)
    position = position_search.find_position(choices, position_search.surrounded_adversary)
    _screenshot(position, position.subject.at, 5, path)


def hot_seat(path: Path) -> None:
    choices = Choices(scenario="herd-hunt", map="thornwick", crews=4, seed=1)
    position = position_search.find_position(choices, position_search.contested_herd)
    _screenshot(position, position.subject.at, 8, path)


def village(path: Path) -> None:
    """Writes the village as the tour finds it, late in a bad winter."""
    driver = TourDriver(SIZE, scenery=True)
    next(stop for stop in deep_winter(driver) if stop == "village")
    pygame.image.save(driver.app.surface, path)
    driver.app.quit()


def proof_card(path: Path) -> None:
    """Writes a real proof card, with its scene. Fewer shades halve the file's size."""
    scene = open_scene("round-a-corner")
    card = proof_picture(scene)
    shades = pygame.surfarray.array3d(card)
    lit = shades.max(axis=2) > _DARK
    shades[lit] = shades[lit] & 0b11110000 | 0b1000
    pygame.surfarray.blit_array(card, shades)
    path.write_bytes(with_scene(png_bytes(card), scene))


def _screenshot(position: ScreenshotPosition, pointer: Point, margin: float, path: Path) -> None:
    """Saves the play screen, once the scenery is sharp and Foresight has all its answers."""
    driver = TourDriver(SIZE, scenery=True)
    driver.open_match(position.match)
    game = driver.game
    game.camera_input.frame([position.actor.at, position.subject.at], margin)
    driver.frame(1)
    driver.hover(pointer)
    idle_frames = 0
    while idle_frames < 3:
        driver.frame(0.1)
        idle_frames = (
            idle_frames + 1 if game.renderer.board.settled and not game.foresight.busy else 0
        )
    pygame.image.save(driver.app.surface, path)
    driver.app.quit()


_RULEBOOK_SCALE = 1.25


def rulebook_pictures(folder: Path) -> None:
    """Writes the picture files that the rulebook shows on a repository's page."""
    folder.mkdir(exist_ok=True)
    blocks = (block for chapter in rulebook().chapters for block in chapter.blocks)
    for name in (block.name for block in blocks if isinstance(block, BookPicture)):
        size = round(COLUMN * _RULEBOOK_SCALE), round(illustration(name).height * _RULEBOOK_SCALE)
        pygame.image.save(render_illustration(name, size, _RULEBOOK_SCALE), folder / f"{name}.jpg")
