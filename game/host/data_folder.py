"""Where the player's own files live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """Where saves and settings live. It may not exist yet."""
    chosen = os.environ.get("HUNTFIELD_HOME", "").strip()
    folder = Path(chosen).expanduser() if chosen else user_data_path("Huntfield", appauthor=False)
    return folder.resolve()
