"""The picture files that the rulebook shows on a repository's page."""

from pathlib import Path

import pygame

from game.host.rulebook import rulebook
from game.records.rulebook.book import Picture
from game.ui.rulebook.illustrations import illustration, painted
from game.ui.rulebook.screen import COLUMN

_SCALE = 1.25


def illustrations(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    blocks = (block for chapter in rulebook().chapters for block in chapter.blocks)
    for name in (block.name for block in blocks if isinstance(block, Picture)):
        size = round(COLUMN * _SCALE), round(illustration(name).height * _SCALE)
        pygame.image.save(painted(name, size, _SCALE), folder / f"{name}.jpg")
