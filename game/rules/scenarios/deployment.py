"""Crews pick edges, deploy and mark their camps, in initiative order (H7, H8)."""

from collections.abc import Iterator

from game.geometry import Edge
from game.model.commands import ArrangeCrew, ChooseEdge, Command, Deploy, MarkCamp, Ready
from game.model.decisions import PickEdge, PlaceCrew
from game.model.errors import IllegalCommandError
from game.model.events import CampMarked, Deployed, EdgeChosen
from game.model.table import Table
from game.model.terms import CrewId
from game.rules.frames import Frame, Play, refuse
from game.rules.hooks import TableRule
from game.rules.scenarios import zones


class EdgeDeployment(TableRule, name="edge-deployment"):
    deploys = True

    def set_up(self, table: Table) -> Iterator[Frame]:
        return map(AskEdge, range(len(table.crews)))


class AskEdge(Frame, frozen=True, tag="ask_edge"):
    place: int
    """In the initiative order."""

    def decision(self, table: Table) -> PickEdge:
        used = [crew.zone.edge for crew in table.crews.values() if crew.zone]
        fewest = min(map(used.count, Edge))
        free = tuple(edge for edge in Edge if used.count(edge) == fewest)
        return PickEdge(table.initiative[self.place], free)

    def answer(self, play: Play, command: Command) -> None:
        decision = self.decision(play.table)
        if not isinstance(command, ChooseEdge) or command.edge not in decision.edges:
            raise IllegalCommandError("Choose an edge that no other crew has.")
        dice = play.dice.d(6), play.dice.d(6)
        zone = zones.roomy_zone(play.table, decision.crew, command.edge, sum(dice))
        play.do(EdgeChosen(decision.crew, dice, zone), Muster(decision.crew))


class Muster(Frame, frozen=True, tag="muster"):
    crew: CrewId
    camps: bool = True

    def decision(self, table: Table) -> PlaceCrew:
        waiting = tuple(model.id for model in table.members(self.crew) if not model.on_table)
        return PlaceCrew(self.crew, waiting, self.camps)

    def answer(self, play: Play, command: Command) -> None:
        table = play.table
        match command:
            case Deploy(id, at) if id in table.models and table.models[id].side == self.crew:
                refuse(zones.deploy_objection(table, table.models[id], at))
                play.do(Deployed({id: at}), self)
            case MarkCamp(at) if self.camps:
                refuse(zones.camp_objection(table, self.crew, at))
                play.do(CampMarked(self.crew, at), self)
            case ArrangeCrew():
                self._arrange(play)
            case Ready():
                if waiting := self.decision(table).waiting:
                    refuse(f"{table.models[waiting[0]].name} is not deployed yet.")
                if self.camps and table.crews[self.crew].camp is None:
                    refuse("Mark the camp first.")
            case _:
                refuse("Deploy your own crew first.")

    def _arrange(self, play: Play) -> None:
        table, crew = play.table, play.table.crews[self.crew]
        camp = crew.camp or zones.camp_site(table, crew.id)
        spots = zones.arrangement(table, crew.id, camp) if camp else None
        if not camp or not spots:
            raise IllegalCommandError("The zone has no room for the whole crew.")
        if self.camps:
            play.do(CampMarked(crew.id, camp))
        play.do(Deployed(spots), self)
