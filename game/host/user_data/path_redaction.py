"""Takes folders, which may hold the user's name, out of text that is meant for sharing."""

import re
from os.path import expanduser

_FOLDERS = re.compile(r'(?<![\w)\]/])(?:[A-Za-z]:|~|\.\.)?[\\/]++(?=\S)(?:[^"\n]*[\\/])?')
"""From the start of a full path to the last separator on its line: a folder may have spaces."""


def file_name(path: str) -> str:
    """The last part of a path from any system."""
    return re.split(r"[\\/]", path)[-1]


def without_folders(text: str) -> str:
    """The text with each full path cut down to its file's name."""
    home = expanduser("~")  # noqa: PTH111 (Path.home raises where there is none.)
    if file_name(home):
        for spelling in (home, home.replace("\\", "\\\\"), home.replace("\\", "/")):
            text = re.sub(rf"{re.escape(spelling)}(?!\w)", "~", text)
    return _FOLDERS.sub("", text)
