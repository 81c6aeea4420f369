"""The Icon: one of three is true, and must be found by rites and brought out (B9)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.model.commands import PerformRite
from game.model.events import GoalNoted
from game.model.model_state import Model
from game.model.table_state import Marker, Table
from game.rules.engine.tasks import Play
from game.rules.objectives.base import Objective, characters, marker_job
from game.rules.objectives.markers import WIDE_SCATTER, carried, placed, scattered_circle, sentence
from game.rules.objectives.orders import DropMarkerProcedure, RiteProcedure
from game.rules.objectives.renown import Award, penalty
from game.rules.scenarios.goal import Job

ICONS = 3
UNKNOWN, TRUE, FALSE = "", "true", "false"
"""An icon's states."""
TRUE_FROM = 9
"""The lowest face of a d10 that shows an icon true."""


def icons(table: Table, state: str) -> list[Marker]:
    return [each for each in table.markers.values() if each.state == state]


def chance_of_true(table: Table) -> float:
    """The chance that the next unknown icon to be picked up is the true one."""
    if icons(table, TRUE):
        return 0
    return 1 if len(icons(table, UNKNOWN)) == 1 else (11 - TRUE_FROM) / 10


class IconRite(RiteProcedure):
    """The rite that picks up an icon, and shows whether it is true."""

    rule = "B9"
    noun = "an icon"
    summary = "Picks up an icon from within 1”. A d10 shows it true on 9 or 10; the last always is."

    def markers(self, table: Table, model: Model) -> list[Marker]:
        return table.ground_markers

    def succeed(self, play: Play, model: Model, marker: Marker) -> None:
        text = f"{model.name} now carries {marker.name}."
        if marker.state != UNKNOWN:
            play.do(carried(marker, model, text, self.rule))
            return
        if len(icons(play.table, UNKNOWN)) == 1:
            is_true, why = True, "as the last"
        else:
            die = play.dice.d(10)
            is_true, why = die >= TRUE_FROM, f"on a roll of {die}"
        play.do(carried(replace(marker, state=TRUE if is_true else FALSE), model, text, self.rule))
        verdict = f"{marker.name} is {'the true one' if is_true else 'false'}, {why}"
        play.do(GoalNoted(sentence(verdict), self.rule, good=is_true))
        for other in icons(play.table, UNKNOWN) if is_true else ():
            play.do(placed(replace(other, state=FALSE), "", self.rule))


class TheIcon(Objective):
    """The Objective of bringing out the true icon."""

    id = "icon"
    picture = "markers/icon"
    title = "The Icon"
    rule = "B9"
    summary = "Find the true icon among three, by rites. Its bearer must Flee or live to the end."
    stakes = "d10 Renown, and 1 for each false icon brought out with it; −d5 for a failure."
    success = "The true icon was brought out"
    failure = "The true icon was left behind"
    orders = (IconRite(), DropMarkerProcedure())

    def place_markers(self, play: Play) -> None:
        for number in range(1, ICONS + 1):
            circle = scattered_circle(play, 1, WIDE_SCATTER, apart=3)
            text = "Three icons lie about the table, and one is true." if number == ICONS else ""
            play.do(placed(Marker(f"icon {number}", circle, "icon"), text, self.rule))

    def is_met(self, table: Table) -> bool:
        return any(each.bearer for each in icons(table, TRUE))

    def is_lost(self, table: Table) -> bool:
        return not self.is_met(table) and not characters(table)

    def steps(self, table: Table) -> tuple[int, int]:
        return ICONS if self.is_met(table) else len(icons(table, FALSE)), ICONS

    def next_step(self, table: Table) -> str:
        if true := icons(table, TRUE):
            return f"Pick up {true[0].name}, the true one, by a rite"
        return "Perform a rite within 1” of an icon, to learn if it is true"

    def odds(self, table: Table) -> dict[str, float]:
        return {"The next icon is true": chance_of_true(table)} if icons(table, UNKNOWN) else {}

    def awards(self, table: Table) -> Iterator[Award]:
        if self.is_met(table):
            yield Award("The true icon brought out", 10)
            false = sum(each.bearer is not None for each in icons(table, FALSE))
            yield Award("False icons brought out", plus=1, count=false)
        else:
            yield penalty("The true icon left")

    def bearers(self, table: Table) -> list[Model]:
        return [
            m for m in characters(table) if any(each.bearer == m.id for each in icons(table, TRUE))
        ]

    def objective_job(self, table: Table, model: Model) -> Job | None:
        wanted = [each for each in table.ground_markers if each.state != FALSE]
        purpose = "{} is the true one" if icons(table, TRUE) else "a rite shows if {} is true"
        return marker_job(table, model, characters(table), wanted, PerformRite, purpose)
