"""The Herd Hunt: its table, initiative, Retreat, ending and score (H2, H4, H18, H19, H21, H22)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from game.geometry import Ground, Kind, Terrain, at_least, at_most
from game.model.commands import Retreat
from game.model.events import CampMarked, InitiativeRolled, Retreated
from game.model.model_state import Model
from game.model.setup import MOST_HERD_COMPANIONS, PackMember
from game.model.table_state import Crew, ScoreItem, Table
from game.model.terms import CrewId, Outcome, Role, Tier
from game.rules.actions.procedure import EndHuntProcedure, end_turn
from game.rules.engine.procedure import Procedure, Refusal
from game.rules.engine.tasks import Consequence, Play, Task
from game.rules.scenarios.goal import Goal, HuntJob, Job, Progress
from game.rules.scenarios.sites import pay_sites, site_job, site_score

_LOSSES = {
    Tier.SERIOUS: "Characters seriously wounded",
    Tier.CRITICAL: "Characters critically wounded",
    Tier.DEAD: "Characters killed",
}
_RESULTS = {
    Outcome.NIGHTFALL: ("Nightfall", "The light has gone, and the crew counts what it has taken."),
    Outcome.AGREED: ("The field is bare", "With nothing left to hunt, the crew calls it a day."),
    Outcome.WITHDRAWN: ("Withdrawn", "The last hunter has left the field, and the hunt is over."),
    Outcome.SLAIN: ("Slain", "Every hunter has fallen, and the field is left to the Foes."),
}
SMALLEST_TABLE = 36


class RetreatProcedure(Procedure[Retreat]):
    """Retreat (H18)."""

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


class EndHerdHuntProcedure(EndHuntProcedure):
    """Ends a Herd Hunt in which nothing is left to hunt (H21)."""

    rule = "H21"
    summary = "With nothing left to hunt, ends the game as if the last Round were over."

    def unmet_requirement(self, table: Table) -> Refusal | None:
        if table.carcasses or any(other.is_animal for other in table.standing):
            return Refusal("game remains", "An animal or a loose carcass is still on the table.")
        return None


class HerdHunt(Goal, name="herd-hunt"):
    """The goal of a Herd Hunt: the most RU by nightfall."""

    procedures = (RetreatProcedure(), EndHerdHuntProcedure())
    has_stances = True
    logs_result = False

    def crew_problem(self, members: Sequence[PackMember]) -> str | None:
        """Returns why these members are no legal crew (H1)."""
        roles = Counter(member.profile.role for member in members)
        companions = roles[Role.COMPANION] + roles[Role.BEAST]
        too_many = companions > MOST_HERD_COMPANIONS or roles[Role.PACK_ANIMAL] > 1
        if roles[Role.CAZADOR] != 1 or too_many or roles[Role.ESCORT]:
            return "a crew is one Cazador, up to three Companions and at most one pack animal"
        return None

    def shortfalls(self, terrain: Terrain) -> Iterator[str]:
        """Yields how a map is too small or bare (H2)."""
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

    def set_up(self, table: Table) -> Iterator[Task]:
        yield RollInitiative()

    def set_up_from_position(self, table: Table) -> Iterator[Task]:
        yield RollInitiative()
        yield MarkMissingCamps()

    def end_phase(self, table: Table) -> Iterator[Consequence]:
        return pay_sites(table)

    def ending(self, table: Table, round_over: bool) -> Outcome | None:
        """Returns the outcome if the Hunt is over (H21)."""
        out = [crew for crew in table.crews if not table.in_the_field(crew)]
        nightfall = round_over and table.clock.round >= table.scenario.rounds
        if nightfall and len(out) < len(table.crews):
            return Outcome.NIGHTFALL
        if table.end_agreed:
            return Outcome.AGREED
        if out:
            survived = any(m.is_character and m.alive for crew in out for m in table.members(crew))
            return Outcome.WITHDRAWN if survived else Outcome.SLAIN
        return None

    def tally(self, table: Table, crew: Crew) -> Iterator[ScoreItem]:
        prices, stance = table.scenario.prices, crew.stance.label
        members = table.members(crew.id)
        characters = [model for model in members if model.is_character]
        tiers = [model.tier for model in characters]

        carried = sum(model.load for model in characters)
        pack_animals = [model for model in members if model.role is Role.PACK_ANIMAL]
        packed = sum(model.load for model in pack_animals)
        remaining = [each for each in table.crews if table.in_the_field(each)]
        loose = len(table.carcasses) if len(table.crews) > 1 and remaining == [crew.id] else 0
        carcasses = crew.banked + packed + carried + loose

        packed_extra = sum(model.extra_value() for model in pack_animals)
        carried_extra = sum(model.extra_value() for model in characters)
        loose_extra = sum(token.value - 1 for token in table.carcasses) if loose else 0

        full_time = table.outcome in (None, Outcome.NIGHTFALL, Outcome.AGREED)
        hunted = carcasses or (full_time and crew.id in remaining)
        untouched = sum(not model.bloodied for model in characters) if hunted else 0
        terms = prices.of(crew.stance)

        for reason, count, each in (
            ("Carcasses in camp", crew.banked, prices.secured),
            ("Carcasses on a pack animal", packed, prices.on_pack_animal),
            ("Carcasses carried", carried, prices.carried),
            ("Loose carcasses, as the last crew", loose, prices.loose),
            ("Extra value in camp", crew.banked_extra, prices.secured),
            ("Extra value on a pack animal", packed_extra, prices.on_pack_animal),
            ("Extra value carried", carried_extra, prices.carried),
            ("Extra value left loose", loose_extra, prices.loose),
            *((text, tiers.count(tier), prices.of_tier(tier)) for tier, text in _LOSSES.items()),
            (f"{stance}: rivals scavenged", crew.scavenged, terms.scavenged),
            (f"{stance}: carcasses scored", carcasses, terms.carcass),
            (f"{stance}: silent kills", crew.silent_kills, terms.silent_kill),
            (f"{stance}: Characters never wounded", untouched, terms.untouched),
            (f"{stance}: fights started", len(crew.fights), terms.fight),
        ):
            yield ScoreItem(reason, count, count * each)
        yield from site_score(table, crew.id)

    def progress(self, table: Table, crew: Crew) -> Progress:
        return Progress(f"{crew.banked} in camp")

    def result(self, table: Table, outcome: Outcome) -> tuple[str, str]:
        return _RESULTS[outcome]

    def job(self, table: Table, model: Model) -> Job:
        return site_job(table, model) or HuntJob()


class MarkMissingCamps(Task, frozen=True, tag="mark_missing_camps"):
    """Gives each crew that has no camp one where its first Model stands."""

    def run(self, play: Play) -> None:
        for crew in play.table.crews.values():
            if crew.camp is None:
                play.do(CampMarked(crew.id, play.table.members(crew.id)[0].at))


class RollInitiative(Task, frozen=True, tag="roll_initiative"):
    """H4: the highest d10 goes first, and those who tie roll again."""

    def run(self, play: Play) -> None:
        rolls: dict[CrewId, tuple[int, ...]] = dict.fromkeys(play.table.crews, ())
        tied = list(rolls)
        while tied:
            for crew in tied:
                rolls[crew] += (play.dice.d(10),)
            tied = [crew for crew in rolls if list(rolls.values()).count(rolls[crew]) > 1]
        play.do(InitiativeRolled(dict(sorted(rolls.items(), key=lambda r: r[1], reverse=True))))
