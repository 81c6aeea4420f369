"""`--png`: writes a scene's proof card."""

from pathlib import Path

from game.cli import outputs
from game.model.scenes import Scene


def write_card(scene: Scene, path: Path) -> None:
    # Only now, since pygame is slow to import.
    from game.ui.proofs import proof_png

    outputs.write(proof_png(scene), path, "--png")
