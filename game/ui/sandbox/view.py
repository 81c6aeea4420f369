"""The sandbox's table as it is drawn: a stage that keeps up with the draft."""

from msgspec.structs import replace
from pygame import Rect

from game.geometry import Terrain
from game.model.scenes import Scene
from game.render.stage import Stage
from game.ui.viewer import Viewer


class View:
    def __init__(self, scene: Scene, viewport: Rect) -> None:
        self.stage = Stage(scene.table.terrain, scene.art, viewport)
        self.viewer = Viewer(self.stage)
        self._art = scene.art
        self._shown: tuple[Terrain, int | None] = scene.table.terrain, None

    def suits(self, scene: Scene) -> bool:
        """Whether it has the scene's ground, whatever stands on that."""
        terrain = scene.table.terrain
        size = terrain.width, terrain.height
        return size == self.stage.camera.table_size and scene.art == self._art

    def show(self, terrain: Terrain, lifted: int | None) -> None:
        """Has the board show the terrain, but for a piece that is being dragged."""
        if lifted == self._shown[1] and (lifted is not None or terrain is self._shown[0]):
            return
        self._shown = terrain, lifted
        staying = (piece for place, piece in enumerate(terrain.pieces) if place != lifted)
        self.stage.board.revise(replace(terrain, pieces=tuple(staying)))
