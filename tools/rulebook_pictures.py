"""Remakes the picture files that the rulebook shows on a repository's page."""

import pygame

from game.host.rulebook import rulebook
from game.records.rulebook.book import Picture
from game.ui.rulebook.illustrations import illustration, painted
from game.ui.rulebook.screen import COLUMN
from tools.start import CHECKOUT

FOLDER = CHECKOUT / "docs" / "pictures" / "rulebook"
_SCALE = 1.25


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    blocks = (block for chapter in rulebook().chapters for block in chapter.blocks)
    for name in (block.name for block in blocks if isinstance(block, Picture)):
        size = round(COLUMN * _SCALE), round(illustration(name).height * _SCALE)
        pygame.image.save(painted(name, size, _SCALE), FOLDER / f"{name}.jpg")


if __name__ == "__main__":
    main()
