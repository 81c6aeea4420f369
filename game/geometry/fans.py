"""The lines of sight that pass through an eye's centre or graze a corner, cast all at once."""

from math import pi, tau

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.regions import Floats, Geometries, Places, spread
from game.geometry.rings import Points, Sides, bearings, crossed, gaps, rows, turns, units_at
from game.geometry.shapes import Circle

_OVERLAP = 1e-6
"""How far a fan is turned and drawn back into its neighbours, so that no crack is left between."""

_Steps = NDArray[np.uint16]
_STEPS = 2**16
_QUARTERS = np.arange(4) * pi / 2
_WAYS = np.array([[1], [-1]])


class Fans:
    """Lines of sight through hubs: the four quarters of the centre, then the skyline's corners."""

    def __init__(self, eye: Circle, sides: Sides) -> None:
        self._centre, self._radius = complex(*eye.centre), eye.radius
        corners = sides.ends
        legs = np.array([sides.after, sides.starts]) - corners
        out, bend = corners - self._centre, turns(legs[0], legs[1])
        widest = np.arcsin(np.minimum(eye.radius / np.abs(out), 1))
        # A line turns into a corner's shadow, from where it clears one side to the other.
        most = turns(out, legs) * _WAYS
        least, most = np.maximum(most + bend - pi, 0), np.minimum(most, widest)
        kept = (bend > 0) & (most > least + _OVERLAP)
        corner = kept.nonzero()[1]
        middles = bearings(out[corner]) + (_WAYS * (least + most))[kept] / 2
        self._hubs: Points = np.concatenate(([self._centre] * 4, corners[corner]))
        self._middles: Floats = np.concatenate((_QUARTERS, middles))
        self._halves: Floats = np.concatenate(([pi / 4] * 4, (most - least)[kept] / 2))

    def polygons(self, starts: Points, ends: Points) -> Geometries:
        """The parts of the fans that reach back to the eye, each as far as the sides let it."""
        hub, side, limits = self._spanned(starts, ends)
        # Every fan is cut into slices at the ends of its sides. Fans are laid 4 radians apart.
        cuts, place = np.unique((limits + hub * 4).ravel(), return_inverse=True)
        first, last = place[: len(hub)], place[len(hub) :]
        pair, nth = spread(last - first)
        slice_ = first[pair] + nth
        owner = np.rint(cuts / 4).astype(np.intp)
        origins, headings = self._hubs[owner], cuts - 4 * owner + self._middles[owner]

        units, along = units_at((headings[:-1] + headings[1:]) / 2), (ends - starts)[side]
        areas = crossed(starts[side] - self._hubs[hub], along)
        inches = _meeting(areas[pair], units[slice_], along[pair])
        back = ((self._centre - origins[:-1]) * units.conj()).real
        nearest = np.full(len(units), np.inf)
        # A side between the hub and the eye is the nearest of all, at a distance below zero.
        inches[inches < back[slice_]] = np.inf
        np.minimum.at(nearest, slice_, inches)
        stop = np.full(len(units) + 2, -1)
        won = ((inches == nearest[slice_]) & (inches > 0) & (inches < np.inf)).nonzero()
        stop[slice_[won] + 1] = side[pair[won]]
        return _outlined(origins, headings, stop, starts, ends)

    def _towards(self, starts: Points, ends: Points) -> tuple[Places, Places]:
        """Each hub and side that lie near enough the same way from the eye to have a chance."""
        starts, ends = starts - self._centre, ends - self._centre
        first, swept = bearings(starts), turns(starts, ends)
        peek = np.arcsin(self._radius / np.maximum(gaps(starts, ends), self._radius))
        least, most = first + np.minimum(swept, 0) - peek, first + np.maximum(swept, 0) + peek
        sides, across = _in_steps(least, most)
        fans, spans = _in_steps(self._middles - self._halves, self._middles + self._halves)
        apart = fans[:, None] - sides
        met = (apart <= across) | (-apart <= spans[:, None])
        return np.divmod(met.ravel().nonzero()[0], len(starts))

    def _spanned(self, starts: Points, ends: Points) -> tuple[Places, Places, Floats]:
        """Each hub and side that its lines meet; the least and the most turn from its middle."""
        hub, side = self._towards(starts, ends)
        # From here each side is as its hub sees it, with the fan's middle to the east.
        tips = np.array([starts[side], ends[side]]) - self._hubs[hub]
        tips *= units_at(-self._middles)[hub]
        area = crossed(tips[0], tips[1])
        real = np.abs(area) > 1e-13
        hub, side = hub[real], side[real]
        limits = (bearings(tips[:, real]) + pi / 2) % pi - pi / 2
        limits = np.where(area[real] > 0, limits, limits[::-1])
        # A line is the same after half a turn, so a side that runs off one end comes in the other.
        wraps = (limits[1] < limits[0] - 1e-9).nonzero()[0]
        again = limits[:, wraps]
        again[0], limits[1, wraps] = -pi, pi
        hub, side = np.concatenate((hub, hub[wraps])), np.concatenate((side, side[wraps]))
        limits, half = np.concatenate((limits, again), axis=1), self._halves[hub]
        limits = np.minimum(np.maximum(limits, -half), half).round(9)
        kept = limits[0] < limits[1]
        return hub[kept], side[kept], limits[:, kept]


def _in_steps(least: Floats, most: Floats) -> tuple[_Steps, _Steps]:
    """Arcs as a start and a width, rounded outwards, in numbers that wrap round as angles do."""
    first, last = np.floor(least * (_STEPS / tau)) - 1, np.ceil(most * (_STEPS / tau)) + 1
    width = np.minimum(last - first, _STEPS - 1)
    return first.astype(np.intp).astype(np.uint16), width.astype(np.uint16)


def _outlined(
    origins: Points, headings: Floats, stop: Places, starts: Points, ends: Points
) -> Geometries:
    """A polygon for each run of open slices. `stop` is their sides, -1 if shut and at each end."""
    cut = (stop[:-1] != stop[1:]).nonzero()[0]
    sides = stop[cut + np.array([[0], [1]])]
    origins, units, shut = origins[cut], units_at(headings[cut]), sides < 0
    along = (ends - starts)[sides]
    inches = _meeting(crossed(starts[sides] - origins, along), units, along)
    inches[shut] = -_OVERLAP
    points = origins + units * (inches + 1j * _OVERLAP * shut[1] - 1j * _OVERLAP * shut[0])
    rings = shapely.linearrings(rows(points.T), indices=(shut[0].cumsum() - 1).repeat(2))
    polygons = np.asarray(shapely.polygons(rings))
    if (twisted := ~shapely.is_valid(polygons)).any():
        polygons[twisted] = shapely.make_valid(
            polygons[twisted], method="structure", keep_collapsed=False
        )
    return polygons


def _meeting(areas: Floats, units: Points, along: Points) -> Floats:
    """How far from a hub each line meets that of a side, given the area that the side spans."""
    closing = crossed(units, along)
    closing[closing == 0] = np.inf
    return areas / closing
