"""The system's clipboard and its file browser, neither of which every machine has."""

import os
import subprocess
import sys
from pathlib import Path

import copykitten
import pygame

from game.injectables import injectable

read_text, write_text = injectable(copykitten.paste), injectable(copykitten.copy)
write_image = injectable(copykitten.copy_image)


def copy_picture(picture: pygame.Surface) -> bool:
    """Copies a picture, and returns whether there was a clipboard to take it."""
    opaque = pygame.Surface(picture.size, pygame.SRCALPHA)
    opaque.blit(picture)
    try:
        write_image(pygame.image.tobytes(opaque, "RGBA"), *picture.size)
    except copykitten.CopykittenError:
        return False
    return True


def copy_text(text: str) -> bool:
    """Copies text, and returns whether there was a clipboard to take it."""
    try:
        write_text(text)
    except copykitten.CopykittenError:
        return False
    return True


def paste_text() -> str:
    """Returns the clipboard's text, or "" if it holds none or there is no clipboard."""
    try:
        return read_text()
    except copykitten.CopykittenError:
        return ""


@injectable
def show_file(path: Path) -> bool:
    """Opens a file's folder, and returns whether there was a file browser to open it with."""
    try:
        if sys.platform == "win32":
            os.startfile(path.parent)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, path.parent], stderr=subprocess.DEVNULL)
    except OSError:
        return False
    return True
