"""`--png`: writes a picture, such as a scene's proof card."""

from collections.abc import Callable
from pathlib import Path

from game.cli import outputs
from game.model.scenes import Scene


def write_card(scene: Scene, path: Path, source: str) -> None:
    # Only now, since pygame is slow to import.
    from game.ui.proofs import proof_png

    write_png(lambda: proof_png(scene), path, source)


def write_png(draw: Callable[[], bytes], path: Path, source: str | Path) -> None:
    """`source` is the file being pictured."""
    outputs.check_file(path, "--png", [source])
    outputs.write(draw(), path)
