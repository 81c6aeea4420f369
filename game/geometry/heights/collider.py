"""Collision checks and path costs for a base on a table with heights (E2-E4, E8)."""

from collections.abc import Sequence
from itertools import chain
from math import inf

from game.geometry.collision import Barrier, Climb, Collider, Leap, Obstruction, PushOutcome
from game.geometry.ground import NUDGE, Ground
from game.geometry.heights.elevation import Stretch, climbs_in, overlap_spans, stretches
from game.geometry.heights.relief import Relief
from game.geometry.intersect import Capsule, Curve, inches_in, merged, spans_both, spans_without
from game.geometry.measure import TOLERANCE, ahead, length, split
from game.geometry.pymunk_index import PieceSpans
from game.geometry.shapes import Circle, Path, Point
from game.geometry.terrain_pieces import IMPASSABLE, Piece

_LONGEST_TOPPLE = 6
"""The radii that a base may be carried on, to clear an edge that it is pushed over at a slant."""


class HeightCollider(Collider):
    """A `Collider` that solids and gaps do not bar. Unless it `can_climb`, cliffs do."""

    def __init__(
        self,
        ground: Ground,
        radius: float,
        obstacles: Sequence[Circle] = (),
        friends: Sequence[Circle] = (),
        is_slowed: bool = True,
        can_climb: bool = True,
    ) -> None:
        super().__init__(ground, radius, obstacles, friends, is_slowed)
        self.can_climb = can_climb
        self.relief = Relief.of(ground.terrain, radius)
        flat = self.relief.ground(self.relief.levelled, ground.areas)
        self.levelled = Collider(flat, radius, obstacles)
        """The checks against just what no base can cross."""

    def collision_at(self, point: Point) -> Obstruction | None:
        found = self.levelled.collision_at(point) or self._unfit_ground(point)
        return found or self.friend_at(point)

    def obstruction(self, path: Path) -> Obstruction | None:
        if found := self.levelled.obstruction(path):
            return found
        climbs = () if self.can_climb else self.climbs(path)
        return climbs[0].piece if climbs else None

    def barriers(self, a: Point, b: Point, margin: float = 0) -> list[tuple[Barrier, Capsule]]:
        return self.levelled.barriers(a, b, margin)

    def climbs(self, path: Path) -> tuple[Climb, ...]:
        return climbs_in(self._profile(path))

    def path_cost(self, path: Path) -> float:
        """A path's length, with Difficult ground counted twice, and the height of each climb."""
        return self.cost_and_climbs(path)[0]

    def cost_and_climbs(self, path: Path) -> tuple[float, tuple[Climb, ...]]:
        profile = self._profile(path)
        climbs, slow = climbs_in(profile), self._slow_spans(path, profile)
        cost = length(path) + inches_in(chain(*slow.values())) if slow else length(path)
        for climb in climbs:
            cost += abs(climb.rise)
        return cost, climbs

    def slow_spans(self, path: Path) -> PieceSpans:
        return self._slow_spans(path, self._profile(path))

    def affordable_inches(self, path: Path, budget: float) -> float:
        profile = self._profile(path)
        slow = merged(chain(*self._slow_spans(path, profile).values()))
        climbs = [(each.at, each.at, abs(each.rise)) for each in climbs_in(profile)]
        inches = budget
        for low, high, height in sorted([*climbs, *((low, high, 0.0) for low, high in slow)]):
            if low > inches:
                break
            if height and not (self.can_climb and low + height <= inches + TOLERANCE):
                return max(0.0, low - NUDGE)
            inches -= height + max(0.0, min(high - low, (inches - low) / 2))
        return inf if length(path) <= inches + TOLERANCE / 2 else inches

    def within_budget(self, path: Path, budget: float) -> Path:
        part = super().within_budget(path, budget)
        # A stop in the crack between two solids is a drop that the whole path did not make.
        is_cut = length(part) < length(path)
        return self.within_budget(part, budget) if is_cut and self.climbs(part) else part

    def slide(self, start: Point, heading: float, inches: float) -> float:
        """How far the base can go straight by free steps, over no gap, to where it may stop."""
        end = ahead(start, heading, self.clearance(start, heading, inches))
        return self.last_footing((start, end))

    def clearance(self, start: Point, heading: float, inches: float) -> float:
        inches = self.levelled.slide(start, heading, inches)
        path = start, ahead(start, heading, inches)
        stops = [each.at for each in self.climbs(path)] + [each.at for each in self.leaps(path)]
        return max(0.0, min(inches, min(stops, default=inf) - NUDGE))

    def push(self, start: Point, heading: float, inches: float) -> PushOutcome:
        furthest = self.levelled.slide(start, heading, inches + _LONGEST_TOPPLE * self.radius)
        path = start, ahead(start, heading, furthest)
        climbs = self.climbs(path)
        stops = [each.at for each in climbs if each.rise > 0] + [e.at for e in self.leaps(path)]
        room = max(0.0, min(furthest, min(stops, default=inf) - NUDGE))
        end = min(inches, room)
        if overhung := self._unfit_ground(ahead(start, heading, end)):
            drops = (each for each in climbs if each.rise < 0 and each.piece.top == overhung.top)
            clear = next((each.at + NUDGE for each in drops if each.at >= end - NUDGE), inf)
            if clear <= room and self.fits(ahead(start, heading, clear)):
                end = clear
            else:
                end = self.last_footing(split(path, end)[0])
        return PushOutcome(end, tuple(each for each in climbs if each.rise < 0 and each.at <= end))

    def contact_curves(self, region: Circle) -> list[Curve]:
        """The flat table's curves, and the solids' outlines, within which the centre may stop."""
        near = self.ground.walls(region.centre, region.centre, region.radius + TOLERANCE)
        outlines = [side.outline for footprint, side in near if footprint.piece.is_solid]
        return [*super().contact_curves(region), *outlines]

    def leaps(self, path: Path) -> tuple[Leap, ...]:
        overlaps = overlap_spans(self.ground, path, self.core_radius).items()
        raised = [span for each, spans in overlaps if each.piece.is_solid for span in spans]
        found = (
            Leap(low, high - low, each.piece)
            for each, spans in overlaps
            if each.piece.is_gap
            for low, high in spans_without(spans, raised)
            if high - low > TOLERANCE
        )
        return tuple(sorted(found, key=lambda each: each.at))

    def last_footing(self, path: Path) -> float:
        if not self._unfit_ground(path[-1]):
            return length(path)
        places = sorted(self._contact_distances(path), reverse=True)
        return next((at for at in places if not self._unfit_ground(split(path, at)[0][-1])), 0.0)

    def _profile(self, path: Path) -> list[Stretch]:
        return stretches(self.ground, path, self.core_radius)

    def _slow_spans(self, path: Path, profile: list[Stretch]) -> PieceSpans:
        """E2: the spans in each piece that slows the base. Up on a solid, only that solid can."""
        visits = self.ground.visits(path, self.slowed_by) if self.slowed_by else {}
        if not (visits and profile):
            return visits
        found = {}
        for footprint, spans in visits.items():
            floor = footprint.piece.top if footprint.piece.is_solid else 0
            found[footprint] = spans_both(spans, [e[:2] for e in profile if e.elevation == floor])
        return found

    def _unfit_ground(self, point: Point) -> Piece | None:
        near = self.ground.index.near(point, self.core_radius, IMPASSABLE)
        pieces = [each.piece for each in near if each.piece.height is not None]
        return self.ground.unfit_to_stand_on(point, pieces) if pieces else None
