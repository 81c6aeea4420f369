"""`--png`: writes a picture, such as a scene's proof card."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.model.errors import BadInputError
from game.model.scenes import Scene


def write_card(scene: Scene, path: Path, source: str) -> None:
    # Only now, since pygame is slow to import.
    from game.ui.proofs import proof_png

    write_png(lambda: proof_png(scene), path, source)


def write_png(draw: Callable[[], bytes], path: Path, source: str | Path) -> None:
    """`source` is the file being pictured, which a slip of the fingers must not replace."""
    with suppress(OSError):
        if path.samefile(source):
            raise BadInputError(path, "is the file being read; give --png another name")
    png = draw()
    try:
        path.write_bytes(png)
    except OSError as error:
        raise BadInputError(path, f"cannot be written ({error.strerror})") from None
