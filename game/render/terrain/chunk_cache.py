"""A cache of the painted table in square chunks, reused from one frame to the next."""

from collections.abc import Iterator, Sequence
from itertools import product

import pygame

from game.geometry import Piece
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.surface_cache import MEGABYTE, SurfaceCache, grid_cells
from game.render.terrain.canvas import Bounds, rect_of
from game.render.terrain.patch_painter import OVERHANG, TerrainPainter
from game.render.terrain.scenery.placement import footprint
from game.scheduler import AwaitedWork, time_slice
from game.timeslice import Deadline, may_pause

_CHUNK = 192
_OVERVIEW_SIDE = 1200
_MOST_BYTES = 60 * MEGABYTE
_SCREENFULS = 3
"""How many to keep: this view, the last sharp one, and some to pan back to."""


class ChunkCache:
    """Draws the cached chunks at once, stretched if need be, and paints a few more each frame."""

    def __init__(self, painter: TerrainPainter, synchronous: bool) -> None:
        self.settled = False
        self.scale_stable = True
        """The last frame kept the scale of the one before, so it is worth painting at."""
        self._painter = painter
        self._synchronous = synchronous
        self._budget = _MOST_BYTES
        self._chunks = SurfaceCache(self._budget)
        self._areas: dict[Piece, Bounds] = {}
        self._overview: tuple[float, pygame.Surface] | None = None
        self._last_scale = 0.0
        self._settled_scale = 0.0
        self._view = pygame.Rect()
        self._terrain_changed = False

    def invalidate(self, changed: Sequence[Bounds]) -> None:
        """Drops the chunks within the changed bounds, and those out of view."""
        self._terrain_changed = True
        scale, earlier = self._last_scale, self._chunks
        self._chunks = SurfaceCache(self._budget)
        stale = [rect_of(bounds, scale) for bounds in changed]
        for cell, canopies in product(_cells(self._view), (True, False)):
            key = self._key(cell, scale, canopies)
            if cell.collidelist(stale) < 0 and (chunk := earlier.get(key)):
                self._chunks[key] = chunk.copy()
        if self._overview:
            scale, overview = self._overview
            first, *rest = (rect_of(bounds, scale) for bounds in changed)
            if patch := first.unionall(rest).clip(overview.get_rect()):
                overview.blit(self._painter.paint(patch, scale), patch)

    def draw(self, surface: DrawTarget, camera: Camera, areas: Sequence[Piece]) -> None:
        """Fill the surface's clip, which must lie on the table."""
        scale, origin = camera.scale, camera.origin
        view = self._view = surface.get_clip().move(-origin[0], -origin[1])
        screenful = 4 * (camera.viewport.width + _CHUNK) * (camera.viewport.height + _CHUNK)
        if (budget := min(_SCREENFULS * screenful, _MOST_BYTES)) != self._budget:
            earlier, self._chunks, self._budget = self._chunks, SurfaceCache(budget), budget
            self._chunks.update(earlier)
        changed, self._terrain_changed = self._update_areas(areas) or self._terrain_changed, False
        if self._overview is None and not self._synchronous:
            self._paint_overview(camera)
        self.scale_stable = self._last_scale in (0.0, scale)
        deadline = Deadline(time_slice(AwaitedWork.TERRAIN) if self.scale_stable else 0)
        # A new Area or piece is waited for, since a blink of coarse ground would catch the eye.
        time_limited = not (self._synchronous or (changed and self.settled and self.scale_stable))
        sharp, missing = [], []
        for cell in sorted(_cells(view), key=lambda cell: _manhattan_distance(cell, view)):
            chunk = self._chunks.get(self._key(cell, scale))
            if chunk is None and (not time_limited or deadline.left):
                chunk = self._chunk(cell, scale)
            if chunk is None:
                missing.append(cell.move(origin))
            else:
                sharp.append((chunk, cell.move(origin)))
        if missing:
            self._draw_coarsely(surface, camera, missing[0].unionall(missing))
        else:
            self._settled_scale = scale
        surface.fblits(sharp)
        self._last_scale, self.settled = scale, not missing

    def prewarm(self, camera: Camera) -> None:
        """Paints the chunks nearest to the view, as many as the budget allows."""
        table = rect_of((0, 0, *camera.table_size), camera.scale)
        view = self._view
        around = view.inflate(view.size).clip(table)
        cells = sorted(_cells(around), key=lambda cell: _manhattan_distance(cell, view))
        for cell in cells[: self._budget * 2 // 3 // (4 * _CHUNK**2)]:
            may_pause()
            self._chunk(cell, camera.scale)

    def patch_without_canopies(self, rect: pygame.Rect, scale: float) -> pygame.Surface:
        """Returns part of the table, painted without its canopies."""
        patch = pygame.Surface(rect.size, pygame.SRCALPHA)
        for cell in _cells(rect):
            patch.blit(self._chunk(cell, scale, canopies=False), cell.move(-rect.x, -rect.y))
        return patch

    def _chunk(self, cell: pygame.Rect, scale: float, canopies: bool = True) -> pygame.Surface:
        def paint() -> pygame.Surface:
            areas = self._areas_on(cell, scale)
            if canopies and not areas and self._overview and self._overview[0] == scale:
                overview = self._overview[1]
                return overview.subsurface(cell.clip(overview.get_rect()))
            return self._painter.paint(cell, scale, areas, canopies)

        return self._chunks.get_or_make(self._key(cell, scale, canopies), paint)

    def _key(self, cell: pygame.Rect, scale: float, canopies: bool = True) -> object:
        return cell.x, cell.y, scale, canopies, self._areas_on(cell, scale)

    def _update_areas(self, areas: Sequence[Piece]) -> bool:
        """Stores the Areas, and returns whether they have changed since the last frame."""
        if list(areas) == list(self._areas):
            return False
        self._areas = {area: footprint(area.shape).buffer(OVERHANG).bounds for area in areas}
        return True

    def _areas_on(self, cell: pygame.Rect, scale: float) -> tuple[Piece, ...]:
        reaches = self._areas.items()
        return tuple(area for area, bounds in reaches if cell.colliderect(rect_of(bounds, scale)))

    def _paint_overview(self, camera: Camera) -> None:
        """The whole table, at the fitted scale if that is small enough to serve as it is."""
        fitted = Camera(camera.viewport, camera.table_size)
        scale = min(fitted.scale, _OVERVIEW_SIDE / max(camera.table_size))
        whole = rect_of((0, 0, *camera.table_size), scale)
        self._overview = scale, self._painter.paint(whole, scale)

    def _draw_coarsely(self, surface: DrawTarget, camera: Camera, gap: pygame.Rect) -> None:
        """Stretch the chunks of the last sharp view, over the overview if they leave holes."""
        clip = surface.get_clip()
        gap = gap.clip(clip)
        surface.set_clip(gap)
        old, pictures, cells = self._settled_scale, [], []
        if old and old < 4 * camera.scale:
            cells = list(_cells(_in_view(surface, camera, old)))
        for cell in cells:
            if (chunk := self._chunks.get(self._key(cell, old))) is not None:
                pictures.append((chunk, cell.topleft, old))
        if self._overview and not 0 < len(pictures) == len(cells):
            pictures.insert(0, (self._overview[1], (0, 0), self._overview[0]))
        for picture, corner, scale in pictures:
            draw_stretched(surface, camera, picture, corner, scale)
        surface.set_clip(clip)


def draw_stretched(
    surface: DrawTarget,
    camera: Camera,
    picture: pygame.Surface,
    corner: tuple[int, int],
    scale: float,
) -> None:
    """Quickly draw a patch that was painted at another scale, with that top left corner."""
    part = _in_view(surface, camera, scale).clip(picture.get_rect(topleft=corner))
    if part:
        left, top = map(round, camera.to_screen((part.left / scale, part.top / scale)))
        right, bottom = map(round, camera.to_screen((part.right / scale, part.bottom / scale)))
        source = picture.subsurface(part.move(-corner[0], -corner[1]))
        surface.blit(pygame.transform.scale(source, (right - left, bottom - top)), (left, top))


def _in_view(surface: DrawTarget, camera: Camera, scale: float) -> pygame.Rect:
    """The patch, at another scale, that the surface's clip shows."""
    clip = surface.get_clip()
    return rect_of((*camera.to_table(clip.topleft), *camera.to_table(clip.bottomright)), scale)


def _cells(rect: pygame.Rect) -> Iterator[pygame.Rect]:
    return grid_cells(rect, _CHUNK)


def _manhattan_distance(cell: pygame.Rect, view: pygame.Rect) -> int:
    return abs(cell.centerx - view.centerx) + abs(cell.centery - view.centery)
