"""Remakes the pictures of the README, the docs and the rulebook from the real game."""

import os
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tools.pictures import screenshots
from tools.start import CHECKOUT

FOLDER = CHECKOUT / "docs" / "pictures"
PICTURES = {
    "stalk.jpg": screenshots.stalk,
    "foresight.jpg": screenshots.foresight,
    "herds.jpg": screenshots.herds,
    "solo.jpg": screenshots.solo,
    "hot-seat.jpg": screenshots.hot_seat,
    "village.jpg": screenshots.village,
    "proof-card.png": screenshots.proof_card,
    "rulebook": screenshots.rulebook_pictures,
}
"""What writes each file or folder."""


def main(arguments: Sequence[str] | None = None) -> None:
    files = {Path(file).stem: file for file in PICTURES}
    parser = ArgumentParser(prog="python -m tools.pictures", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(files)}; all if none")
    parser.add_argument("--out", type=Path, default=FOLDER, help="a folder (docs/pictures)")
    asked = parser.parse_args(arguments)
    for name in asked.names:
        if name not in files:
            parser.error(f"there is no picture called {name}; choose from {', '.join(files)}")
    asked.out.mkdir(parents=True, exist_ok=True)
    unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    with TemporaryDirectory() as home, patch.dict(os.environ, unseen, HUNTFIELD_HOME=home):
        for file in (files[name] for name in asked.names or files):
            PICTURES[file](asked.out / file)
            print(asked.out / file, flush=True)


if __name__ == "__main__":
    main()
