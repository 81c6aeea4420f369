"""The system's clipboard and its file browser, neither of which every machine has."""

import os
import subprocess
import sys
from pathlib import Path

import copykitten
import pygame


def copy_picture(picture: pygame.Surface) -> bool:
    """Whether there was a clipboard to take it."""
    opaque = pygame.Surface(picture.size, pygame.SRCALPHA)
    opaque.blit(picture)
    try:
        copykitten.copy_image(pygame.image.tobytes(opaque, "RGBA"), *picture.size)
    except copykitten.CopykittenError:
        return False
    return True


def copy_text(text: str) -> bool:
    """Whether there was a clipboard to take it."""
    try:
        copykitten.copy(text)
    except copykitten.CopykittenError:
        return False
    return True


def paste_text() -> str:
    """Empty if the clipboard holds no text, or if there is none."""
    try:
        return copykitten.paste()
    except copykitten.CopykittenError:
        return ""


def show_file(path: Path) -> bool:
    """Opens the folder that it is in, and says whether there was anything to open it with."""
    try:
        if sys.platform == "win32":
            os.startfile(path.parent)
        else:
            opener = "open" if sys.platform == "darwin" else "xdg-open"
            subprocess.Popen([opener, path.parent], stderr=subprocess.DEVNULL)
    except OSError:
        return False
    return True
