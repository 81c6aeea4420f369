"""The lines of sight that pass through an eye's centre or graze a corner, cast all at once."""

from math import pi

import numpy as np
import shapely

from game.geometry.regions import Floats, Geometries, Places, spread
from game.geometry.shapes import Circle
from game.geometry.vectors import cross, lengths, turns, units_at

_OVERLAP = 1e-6
"""How far a fan is turned and drawn back into its neighbours, so that no crack is left between."""


class Fans:
    """Lines of sight through hubs: the four quarters of the centre, then the skyline's corners."""

    def __init__(self, eye: Circle, before: Floats, corners: Floats, after: Floats) -> None:
        jutting = cross(corners - before, after - corners) > 0
        before, corners, after = before[jutting], corners[jutting], after[jutting]
        out = corners - eye.centre
        widest = np.arcsin((eye.radius / lengths(out)).clip(0, 1))
        bearings = np.arctan2(out[:, 1], out[:, 0])
        hubs, middles, halves = (
            [np.tile(eye.centre, (4, 1))],
            [np.arange(4) * pi / 2],
            [[pi / 4] * 4],
        )
        for way, leading, trailing in ((1, after, before), (-1, before, after)):
            # A line turns into the corner's shadow, from where it clears one side to the other.
            most = turns(out, leading - corners) * way
            least = most + np.abs(turns(leading - corners, trailing - corners)) - pi
            least, most = np.maximum(least, 0), np.minimum(most, widest)
            kept = most > least + _OVERLAP
            hubs.append(corners[kept])
            middles.append((bearings + way * (least + most) / 2)[kept])
            halves.append(((most - least) / 2)[kept])
        self._eye = eye
        self._hubs: Floats = np.vstack(hubs)
        self._middles: Floats = np.concatenate(middles)
        self._halves: Floats = np.concatenate(halves)

    def polygons(self, starts: Floats, ends: Floats) -> Geometries:
        """The parts of the fans that reach back to the eye, each as far as the sides let it."""
        hub, side, low, high = self._spanned(starts, ends)
        # Every fan is cut into slices at the ends of its sides. Fans are laid 4 radians apart.
        cuts, place = np.unique(np.append(low, high) + np.tile(hub, 2) * 4, return_inverse=True)
        first, last = place[: len(hub)], place[len(hub) :]
        pair, nth = spread(last - first)
        slice_, side = first[pair] + nth, side[pair]
        owner = np.rint(cuts / 4).astype(np.intp)
        origins, headings = self._hubs[owner], cuts - 4 * owner + self._middles[owner]

        units = units_at((headings[:-1] + headings[1:]) / 2)
        inches = _meeting(origins[slice_], units[slice_], starts[side], ends[side])
        back = ((self._eye.centre - origins[:-1]) * units).sum(axis=1)
        nearest = np.full(len(units), np.inf)
        # A side between the hub and the eye is the nearest of all, at a distance below zero.
        inches[inches < back[slice_]] = np.inf
        np.minimum.at(nearest, slice_, inches)
        stop = np.full(len(units) + 2, -1)
        won = (inches == nearest[slice_]) & (inches > 0) & (inches < np.inf)
        stop[slice_[won] + 1] = side[won]
        return _outlined(origins, headings, stop, starts, ends)

    def _spanned(self, starts: Floats, ends: Floats) -> tuple[Places, Places, Floats, Floats]:
        """Each hub and side that its lines meet, between what turns from the fan's middle."""
        hands = []
        points = np.vstack((starts, ends)).T
        for way in (-1, 1):
            normals = units_at(self._middles + way * (self._halves + _OVERLAP) + pi / 2)
            hand = normals @ points > (normals * self._hubs).sum(axis=1)[:, None]
            hands += [hand[:, : len(starts)], hand[:, len(starts) :]]
        met = (hands[0] != hands[1]) | (hands[1] != hands[2]) | (hands[2] != hands[3])
        hub, side = np.divmod(np.flatnonzero(met), len(starts))
        a, b = starts[side] - self._hubs[hub], ends[side] - self._hubs[hub]
        real = np.abs(cross(a, b)) > 1e-13
        hub, side, a, b = hub[real], side[real], a[real], b[real]

        one, other = (
            (np.arctan2(end[:, 1], end[:, 0]) - self._middles[hub] + pi / 2) % pi - pi / 2
            for end in (a, b)
        )
        rising = cross(a, b) > 0
        low, high = np.where(rising, one, other), np.where(rising, other, one)
        # A line is the same after half a turn, so a side that runs off one end comes in the other.
        wraps = np.flatnonzero(high < low - 1e-9)
        hub, side = np.append(hub, hub[wraps]), np.append(side, side[wraps])
        low, high = np.append(low, np.full(len(wraps), -pi)), np.append(high, high[wraps])
        high[wraps] = pi
        half = self._halves[hub]
        low, high = np.maximum(low, -half).round(9), np.minimum(high, half).round(9)
        kept = low < high
        return hub[kept], side[kept], low[kept], high[kept]


def _outlined(
    origins: Floats, headings: Floats, stop: Places, starts: Floats, ends: Floats
) -> Geometries:
    """A polygon for each run of open slices. `stop` is their sides, -1 if shut and at each end."""
    cut = np.flatnonzero(stop[:-1] != stop[1:])
    sides = np.column_stack((stop[cut], stop[cut + 1])).ravel()
    opens, shuts = np.repeat(stop[cut] < 0, 2), np.repeat(stop[cut + 1] < 0, 2)
    cut = np.repeat(cut, 2)
    origins, units = origins[cut], units_at(headings[cut])
    inches = np.where(sides < 0, 0, _meeting(origins, units, starts[sides], ends[sides]))
    across = units_at(headings[cut] + pi / 2) * (shuts.astype(float) - opens)[:, None]
    points = origins + units * (inches - _OVERLAP * (sides < 0))[:, None] + across * _OVERLAP
    rings = shapely.linearrings(points, indices=np.cumsum(opens & (sides < 0)) - 1)
    polygons = np.asarray(shapely.polygons(rings))
    twisted = ~shapely.is_valid(polygons)
    polygons[twisted] = shapely.make_valid(
        polygons[twisted], method="structure", keep_collapsed=False
    )
    return polygons


def _meeting(origins: Floats, units: Floats, starts: Floats, ends: Floats) -> Floats:
    """How far along each line it meets the line of a side."""
    along = ends - starts
    closing = cross(units, along)
    inches: Floats = cross(starts - origins, along) / np.where(closing, closing, np.inf)
    return inches
