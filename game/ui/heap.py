"""Keeps the garbage collector from holding up a frame."""

import gc


def set_aside_what_is_loaded() -> None:
    """Otherwise it looks through all of that now and then, which takes as long as four frames.

    What was set aside before, and has since been dropped, is collected first.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
