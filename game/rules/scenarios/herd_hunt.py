"""The frame of a Herd Hunt: its table, initiative, leaving it, and its end (H2, H4, H18, H21)."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from game.geometry import Ground, Kind, Terrain, at_least, at_most
from game.model.allowances import MOST_HERD_COMPANIONS
from game.model.commands import EndHunt, Retreat
from game.model.events import EndAgreed, InitiativeRolled, Retreated
from game.model.models import Model
from game.model.setup import Member
from game.model.table import Crew, ScoreItem, Table
from game.model.terms import CrewId, Outcome, Role
from game.rules.actions.procedure import Procedure, Refusal
from game.rules.actions.turn_edges import end_turn
from game.rules.frames import Frame, Play
from game.rules.hooks import TableRule
from game.rules.scenarios.score import in_the_field, score

SMALLEST_TABLE = 36


class Retreating(Procedure[Retreat]):
    order = Retreat
    title = "Retreat"
    rule = "H18"
    summary = "Ends its Turn by leaving the table for good, with whatever it carries."

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if at_most(table.ground.edge_gap(model.base)[1], 0):
            return None
        return Refusal("not at an edge", f"{model.name} must touch an edge of the table.")

    def choices(self, table: Table, model: Model) -> Iterator[Retreat]:
        yield Retreat(model.id)

    def carry_out(self, play: Play, model: Model, order: Retreat) -> None:
        play.do(Retreated(model.id))
        end_turn(play, model.id)


class EndingHunt(Procedure[EndHunt]):
    order = EndHunt
    title = "End the Hunt"
    rule = "H21"
    summary = "With nothing left to hunt, ends the game as if the last Round were over."

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if table.carcasses or any(other.is_animal for other in table.standing):
            return Refusal("game remains", "An animal or a loose carcass is still on the table.")
        if table.turn:
            return Refusal("mid-Turn", "Finish this Turn first.")
        return None

    def choices(self, table: Table, model: Model) -> Iterator[EndHunt]:
        yield EndHunt(model.id)

    def carry_out(self, play: Play, model: Model, order: EndHunt) -> None:
        play.do(EndAgreed())
        end_turn(play, model.id)


class HerdHunt(TableRule, name="herd-hunt"):
    procedures = (Retreating(), EndingHunt())
    ends = True

    def unfit(self, members: Sequence[Member]) -> str | None:
        """H1."""
        roles = Counter(member.profile.role for member in members)
        companions = roles[Role.COMPANION] + roles[Role.BEAST]
        if (
            roles[Role.CAZADOR] != 1
            or companions > MOST_HERD_COMPANIONS
            or roles[Role.PACK_ANIMAL] > 1
            or roles[Role.ESCORT]
        ):
            return "a crew is one Cazador, up to three Companions and at most one pack animal"
        return None

    def shortfalls(self, terrain: Terrain) -> Iterator[str]:
        """H2."""
        width, height, ground = terrain.width, terrain.height, Ground(terrain)
        if not at_least(min(width, height), SMALLEST_TABLE):
            yield f"it is {width:g}” by {height:g}”, not {SMALLEST_TABLE}” square or larger"
        bare = [
            f"{row}-{column}"
            for row, top in (("north", 0), ("south", height / 2))
            for column, left in (("west", 0), ("east", width / 2))
            if all(
                Kind.IMPASSABLE in piece.kinds
                for piece in ground.pieces_in(left, top, left + width / 2, top + height / 2)
            )
        ]
        if len(bare) == 1:
            yield f"its {bare[0]} quarter has no terrain that can be entered"
        elif bare:
            quarters = f"{', '.join(bare[:-1])} and {bare[-1]} quarters"
            yield f"its {quarters} have no terrain that can be entered"

    def set_up(self, table: Table) -> Iterator[Frame]:
        yield RollInitiative()

    def ending(self, table: Table, round_over: bool) -> Outcome | None:
        """H21."""
        out = [crew for crew in table.crews if not in_the_field(table, crew)]
        if (
            round_over
            and table.clock.round >= table.scenario.rounds
            and len(out) < len(table.crews)
        ):
            return Outcome.NIGHTFALL
        if table.end_agreed:
            return Outcome.AGREED
        if out:
            survived = any(m.is_character and m.alive for crew in out for m in table.members(crew))
            return Outcome.WITHDRAWN if survived else Outcome.SLAIN
        return None

    def tally(self, table: Table, crew: Crew) -> Iterable[ScoreItem]:
        return score(table, crew)


class RollInitiative(Frame, frozen=True, tag="roll_initiative"):
    """H4: the highest d10 goes first, and those who tie roll again."""

    def run(self, play: Play) -> None:
        rolls: dict[CrewId, tuple[int, ...]] = dict.fromkeys(play.table.crews, ())
        tied = list(rolls)
        while tied:
            for crew in tied:
                rolls[crew] += (play.dice.d(10),)
            tied = [crew for crew in rolls if list(rolls.values()).count(rolls[crew]) > 1]
        play.do(InitiativeRolled(dict(sorted(rolls.items(), key=lambda r: r[1], reverse=True))))
