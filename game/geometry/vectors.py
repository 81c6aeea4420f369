"""Arithmetic on many vectors at once, one to a row."""

import numpy as np

from game.geometry.regions import Floats


def units_at(headings: Floats) -> Floats:
    return np.stack((np.cos(headings), np.sin(headings)), axis=-1)


def cross(a: Floats, b: Floats) -> Floats:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def lengths(vectors: Floats) -> Floats:
    inches: Floats = np.sqrt((vectors * vectors).sum(axis=1))
    return inches


def turns(a: Floats, b: Floats) -> Floats:
    """The clockwise angle from each of some vectors to each of some others."""
    angles: Floats = np.arctan2(cross(a, b), (a * b).sum(axis=1))
    return angles
