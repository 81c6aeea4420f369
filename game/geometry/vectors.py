"""Arithmetic on many vectors at once, one to a row."""

import numpy as np

from game.geometry.regions import Floats


def units_at(headings: Floats) -> Floats:
    return np.stack((np.cos(headings), np.sin(headings)), axis=-1)


def lengths(vectors: Floats) -> Floats:
    inches: Floats = np.sqrt((vectors * vectors).sum(axis=1))
    return inches
