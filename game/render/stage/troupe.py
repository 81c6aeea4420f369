"""The Models in view. What each one looks like is worked out again only when it has changed."""

from functools import partial
from typing import NamedTuple

from game.model.table import Table
from game.model.terms import ModelId
from game.render.camera import Camera
from game.render.display_list import Kept, Target
from game.render.latest import Latest
from game.render.playback import Playback
from game.render.playback.motions import Pose, at_rest
from game.render.stage.figures import Blit, Sign, draw_figure, markers, plain_figure


class _Look(NamedTuple):
    """Its places count from the table's corner, so that it outlasts a pan."""

    subject: object
    figure: Blit | None
    """None for one that is drawn afresh on every frame."""
    markers: list[Blit]
    signs: list[Sign]


class Troupe:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._looks: dict[ModelId, _Look] = {}
        self._poses: Latest[list[Pose]] = Latest()
        self._cast: Kept[list[Sign]] = Kept()

    def poses(self, table: Table, playback: Playback | None) -> list[Pose]:
        """Those in view, with any that are in the air last. The same list, while nothing stirs."""
        stirring = playback is not None and any(True for _ in playback.showing())
        subject = object() if stirring else (table, playback, self._camera.view)
        return self._poses.of(subject, partial(self._in_view, table, playback))

    def draw(self, surface: Target, table: Table, poses: list[Pose], ui_scale: float) -> list[Sign]:
        """The miniatures, and over them all their markers."""
        subject = poses, table, self._camera.view, ui_scale
        return self._cast.draw(
            surface, subject, partial(self._draw, surface, table, poses, ui_scale)
        )

    def _draw(
        self, surface: Target, table: Table, poses: list[Pose], ui_scale: float
    ) -> list[Sign]:
        looks, origin = self._dress(table, poses, ui_scale), self._camera.origin
        for pose, look in zip(poses, looks, strict=True):
            if look.figure:
                surface.blit(look.figure[0], look.figure[1].move(origin))
            else:
                draw_figure(surface, self._camera, table, pose)
        surface.fblits((each, box.move(origin)) for look in looks for each, box in look.markers)
        signs = (sign for look in looks for sign in look.signs)
        return [Sign(model, name, box.move(origin)) for model, name, box in signs]

    def paint_ahead(self, table: Table, playback: Playback, ui_scale: float) -> None:
        """The pictures of all the Models, in view or not."""
        for pose in playback.poses(table):
            plain_figure(self._camera, table, pose)
            markers(self._camera, table, pose, ui_scale)

    def _in_view(self, table: Table, playback: Playback | None) -> list[Pose]:
        poses = playback.poses(table) if playback else [at_rest(table, m) for m in table.standing]
        seen = (pose for pose in poses if self._camera.shows(pose.at, -pose.model.profile.base))
        return sorted(seen, key=lambda pose: pose.lift)

    def _dress(self, table: Table, poses: list[Pose], ui_scale: float) -> list[_Look]:
        camera, earlier, self._looks = self._camera.cornered(), self._looks, {}
        looks = []
        view = camera.scale, ui_scale
        for pose in poses:
            model = pose.model
            look, subject = earlier.get(model.id), (pose, table.crews.get(model.side), view)
            if look is None or look.subject != subject:
                marked = model.on_table and not pose.lift
                blits, signs = markers(camera, table, pose, ui_scale) if marked else ([], [])
                look = _Look(subject, plain_figure(camera, table, pose), blits, signs)
            self._looks[model.id] = look
            looks.append(look)
        return looks
