"""A goal that the game does not ship: to hold the centre of the table at the ends of Rounds."""

from game.geometry import Circle, at_most, gap
from game.model.commands import Defend
from game.model.events import CounterSet, MarkerPlaced
from game.model.table_state import ScoreItem
from game.model.terms import Outcome
from game.rules.engine.tasks import Task
from game.rules.scenarios.goal import Goal, MoveJob, Progress

CENTRE, HELD, NEEDED, PRICE = "The Centre", "held", 2, 5


class MarkCentre(Task, frozen=True, tag="mark_centre"):
    def run(self, play):
        play.do(MarkerPlaced(CENTRE, Circle(play.table.middle, 3), "The Centre is marked."))


class ContestTheCentre(Goal, name="contest-the-centre"):
    """Rival crews earn RU for each Round that they end with a Character at the centre."""

    def set_up(self, table):
        yield MarkCentre()

    def end_phase(self, table):
        centre = table.markers[CENTRE].circle
        there = [m for m in table.standing if at_most(gap(m.base, centre), 0)]
        for crew in table.crews.values():
            if any(model.side == crew.id and model.is_character for model in there):
                held = table.counter(crew.id, HELD) + 1
                yield CounterSet(crew.id, HELD, held, f"The Centre is held by {crew.name}.")

    def ending(self, table, round_over):
        over = round_over and table.clock.round == table.scenario.rounds
        return Outcome.NIGHTFALL if over else None

    def tally(self, table, crew):
        held = table.counter(crew.id, HELD)
        yield ScoreItem("Rounds held", held, PRICE * held)

    def progress(self, table, crew):
        return Progress(f"Held for {table.counter(crew.id, HELD)}", "Goal", CENTRE)

    def result(self, table, outcome):
        return "Dusk", "The contest for the Centre is over."

    def job(self, table, model):
        return MoveJob(
            table.markers[CENTRE].circle, "that holds the Centre", order=Defend(model.id)
        )


class HoldTheCentre(ContestTheCentre, name="hold-the-centre"):
    """One shared crew wins by holding it twice, and is scored in points."""

    co_operative = True
    reward = "points"

    def ending(self, table, round_over):
        if table.counter(table.initiative[0], HELD) == NEEDED:
            return Outcome.VICTORY
        return super().ending(table, round_over) and Outcome.DEFEAT

    def result(self, table, outcome):
        held = table.counter(table.initiative[0], HELD)
        return outcome.label, f"The Centre was held for {held} of {NEEDED} Rounds."
