"""`--png`: writes a scene's proof card."""

from contextlib import suppress
from pathlib import Path

from game.model.errors import BadInputError
from game.model.scenes import Scene


def write_card(scene: Scene, path: Path, source: str) -> None:
    """`source` is what the scene was read from, which a slip of the fingers must not replace."""
    with suppress(OSError):
        if path.samefile(source):
            raise BadInputError(path, "is the file being read; give --png another name")
    # Only now, since pygame is slow to import.
    from game.ui.proofs import proof_png

    png = proof_png(scene)
    try:
        path.write_bytes(png)
    except OSError as error:
        raise BadInputError(path, f"cannot be written ({error.strerror})") from None
