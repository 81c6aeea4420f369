"""What a planned path would run into: hazards, traps, portals and Snap Shots."""

from game.geometry import Circle, Path, point_along
from game.model.models import Model
from game.model.table import Area, Table
from game.records.effect_wording import describe
from game.render import theme
from game.render.charts import percent
from game.rules.foresight import snap_threats
from game.rules.gear.areas import entries
from game.ui.forecast import Outlook
from game.ui.movement_options import draw_exposure
from game.ui.pen import Pen


class Perils:
    def __init__(self, table: Table, model: Model, path: Path = (), beyond: Path = ()) -> None:
        """`beyond` is for later Turns, by when the shooters may stand elsewhere."""
        self.path, self.route = path, path + beyond[1:]
        self.areas = entries(table, model, self.route) if len(path) > 1 else []
        self.threats = snap_threats(table, model, path)

    def draw(self, pen: Pen) -> None:
        for shooter, line in self.threats:
            draw_exposure(pen, self.path, shooter, line)
        for inches, area in self.areas:
            pen.ring(area.circle, theme.DANGER, 3)
            pen.dot(point_along(self.route, inches), theme.DANGER)
            pen.label(_warning(area), area.circle, theme.DANGER, key=area.circle)
            if area.leads_to:
                pen.path((area.circle.centre, area.leads_to), theme.DANGER, 1.5, dashed=True)
                pen.ring(Circle(area.leads_to, area.circle.radius), theme.DANGER, dashed=True)

    def warn(self, outlook: Outlook) -> Outlook:
        for _, area in self.areas:
            outlook.say(f"{_warning(area)}. {describe(area)}", theme.DANGER)
        for shooter, line in self.threats:
            if line.best:
                chance = percent(line.best[1].hit_chance)
                outlook.say(f"{shooter.name} may take a Snap Shot: {chance} to hit.", theme.DANGER)
        return outlook


def _warning(area: Area) -> str:
    verb = "Springs" if area.trap else "The move ends in" if area.leads_to else "Enters"
    return f"{verb} the {area.name}"
