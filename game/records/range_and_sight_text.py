"""The text of a range and sight verdict, and of the answers to a scene's other questions."""

from collections.abc import Iterable, Iterator
from math import ceil, hypot, inf
from typing import assert_never

from msgspec import Struct

from game.geometry import Piece, Point
from game.geometry.sight.side_view import Section
from game.model import scene_questions
from game.model.checks import ModifierEffect, Roll
from game.model.model_state import Model
from game.model.scene_questions import SightRuling
from game.records.text_format import count, dice_count, inches, listed, shortened
from game.records.units import display_unit, length_number, length_text

_MODIFIER_EFFECTS = {
    ModifierEffect.ADVANTAGE: "Advantage",
    ModifierEffect.DISADVANTAGE: "Disadvantage",
    ModifierEffect.NO_DT: "no Defence",
    ModifierEffect.HALF_CHANCE: "half the chance to hit",
    ModifierEffect.HALF_WOUNDS: "half the Wounds",
    ModifierEffect.TRIPLE_WOUNDS: "triple Wounds",
    ModifierEffect.ONE_WOUND: "1 Wound at most",
    ModifierEffect.CANCEL: "a hit is cancelled",
}
_MOST_NAMED = 3
_LONGEST_NAME = 28


class FindingText(Struct, frozen=True):
    """A finding as text: a headline and its notes."""

    headline: str
    notes: tuple[str, ...]
    good: bool
    """Whether the answer is yes."""


def describe_finding(finding: scene_questions.Finding) -> FindingText:
    match finding:
        case scene_questions.Verdict(visible=visible, in_range=in_range):
            good = visible and in_range is not False
            notes = [*_range_notes(finding), *_sight_notes(finding)]
            # Where the headline is a no, the Attack's refusal would only say it again.
            if (good and finding.has_profiles) or isinstance(finding.attack, scene_questions.Odds):
                notes.append(next(_attack_sentences(finding.attack)))
            return FindingText(_headline(finding), (*notes, *finding.flaws), good)
        case scene_questions.AttackFinding(verdict):
            headline, *dice = _attack_sentences(verdict.attack)
            notes = [" ".join(dice)] if dice else []
            notes += [_headline(verdict), *_range_notes(verdict), *_sight_notes(verdict)]
            is_legal = isinstance(verdict.attack, scene_questions.Odds)
            return FindingText(headline, (*notes, *verdict.flaws), is_legal)
        case scene_questions.RouteFinding(refusal=str(refusal)):
            return FindingText("There is no route.", (refusal,), good=False)
        case scene_questions.TemplateFinding(_, wholly, partly):
            groups = ("Wholly", wholly), ("Partly", partly)
            notes = [f"{how}: {listed(map(name_of, who))}." for how, who in groups if who]
            headline = f"{len(wholly)} wholly under it, and {len(partly)} partly."
            return FindingText(
                headline if notes else "Nobody is under it.", tuple(notes), good=True
            )
        case scene_questions.RouteFinding(cost=cost):
            headline = (
                "There is no route." if cost is None else f"A move of {length_text(cost, 2)}."
            )
            return FindingText(headline, tuple(_climb_notes(finding)), good=cost is not None)
        case scene_questions.TerrainFinding(_, kinds, pieces):
            headline = f"{listed(kind.title() for kind in kinds) or 'Open ground'}."
            notes = [f"It is in {_names(pieces)}."] if pieces else []
            return FindingText(headline, tuple(notes), good=True)
        case unknown:
            assert_never(unknown)


def subject(finding: scene_questions.Finding) -> str:
    """What was asked about, as in "Archer to Deer"."""
    match finding:
        case scene_questions.Verdict(viewer=viewer, target=target):
            return f"{name_of(viewer)} to {name_of(target)}"
        case scene_questions.AttackFinding(verdict):
            return f"{name_of(verdict.viewer)} attacks {name_of(verdict.target)}"
        case scene_questions.RouteFinding(model, to):
            return f"{name_of(model)} to {point_text(to)}"
        case scene_questions.TerrainFinding(at):
            return f"The ground at {point_text(at)}"
        case scene_questions.TemplateFinding():
            return "The template"
        case unknown:
            assert_never(unknown)


def name_of(thing: Piece | Model) -> str:
    """A piece's or a Model's name, short enough to leave room for the verdict."""
    return shortened(thing.name, _LONGEST_NAME)


def measurement(verdict: scene_questions.Verdict) -> str:
    """The distance. A close call has digits enough never to pass for the limit that it misses."""
    return length_text(verdict.distance, 3 if verdict.close_range else 2, padded=True)


def range_sentence(verdict: scene_questions.Verdict) -> str:
    reach, apart = verdict.reach, measurement(verdict)
    if reach is None:
        return f"{apart} apart."
    call = "In range" if verdict.in_range else "Too close" if verdict.closer < 0 else "Out of range"
    return f"{call}: {apart} of {_limits(reach)}" + (f" ({reach.weapon})." if reach.weapon else ".")


def sight_sentence(verdict: scene_questions.Verdict) -> str:
    if verdict.line and verdict.ruling is SightRuling.CENTRES:
        return f"{'Visible' if verdict.visible else 'Not visible'} from centre to centre."
    if verdict.line and verdict.ruling is SightRuling.WHOLE_BASE:
        return (
            "Visible: the whole base." if verdict.visible else "Not visible: only part of the base."
        )
    if not verdict.visible:
        return f"Not visible: blocked by {_names(verdict.blockers)}."
    view = verdict.side_view
    crossed = [e for e in view.sections if view.clearance_of(e).inches < inf] if view else []
    below = [each.piece for each in crossed if each.piece and each.blocks]
    below_models = [_thing_in(verdict, e) for e in crossed if not e.piece and not e.bottom]
    over = [each for each in verdict.passes if each in below or each in below_models]
    past = [each for each in verdict.passes if each not in over]
    ways = [
        f" {way} {_names(things)}" for way, things in (("over", over), ("past", past)) if things
    ]
    return f"Visible{','.join(ways)}."


def clearance_sentence(verdict: scene_questions.Verdict) -> str:
    """E5: by how much the side view's line clears what it comes nearest to, or fails to."""
    if not (clearance := verdict.side_view and verdict.side_view.clearance):
        return "Nothing blocks this line." if verdict.visible else "This line grazes a blocker."
    name, by = name_of(_thing_in(verdict, clearance.section)), abs(clearance.inches)
    if by == inf:
        return f"{name} has no height, so no line clears it."
    if round(by, 3) == 0:
        return f"The line {'touches' if clearance.is_blocked else 'only just clears'} {name}."
    amount = length_text(by, 2 if by >= 0.01 else 3)
    return (
        f"{amount} short of clearing {name}."
        if clearance.is_blocked
        else f"Clears {name} by {amount}."
    )


def column_text(column: Section) -> str:
    """A Model's height and elevation, as in "1.25” tall, 3” up"."""
    up = f", {length_text(column.bottom, 2)} up" if column.bottom else ""
    return f"{length_text(column.top - column.bottom, 2)} tall{up}"


def _thing_in(verdict: scene_questions.Verdict, section: Section) -> Piece | Model:
    return section.piece or verdict.in_side_view[section.screen or 0]


def _limits(reach: scene_questions.RangeLimits) -> str:
    return (f"{length_number(reach.least, 4)}–" if reach.least else "") + length_text(reach.most, 4)


def _headline(verdict: scene_questions.Verdict) -> str:
    return f"{range_sentence(verdict)} {sight_sentence(verdict)}"


def _attack_sentences(attack: scene_questions.Odds | str) -> Iterator[str]:
    if isinstance(attack, str):
        yield f"No Attack: {attack}"
        return
    check = attack.check

    against = f"Defence {check.dt}" if check.dt else "the Difficulty Die alone"
    roll = "" if check.roll is Roll.NORMAL else f" with {check.roll.label}"
    wounds = f"{attack.mean_wounds:.2f} Wounds on average"
    yield f"{attack.weapon}: {attack.hit:.1%} to hit{roll}, and {wounds}."
    yield f"{dice_count(check.pool)} against {against}, for {count(attack.ticks, 'Tick')}."
    yield from (f"{each.source}: {_MODIFIER_EFFECTS[each.effect]}." for each in check.modifiers)


def _climb_notes(route: scene_questions.RouteFinding) -> Iterator[str]:
    for climb in route.climbs:
        way = "up" if climb.rise > 0 else "down"
        yield f"It climbs {inches(abs(climb.rise), 2)} {way} {name_of(climb.piece)}."


def point_text(point: Point) -> str:
    return f"({length_number(point[0], 4)}, {length_number(point[1], 4)})"


def _range_notes(verdict: scene_questions.Verdict) -> Iterator[str]:
    reach = verdict.reach
    if verdict.contact:
        yield "In base contact."
    if reach and verdict.close_range and verdict.in_range:
        spare = reach.most - verdict.distance
        if reach.least:
            spare = min(spare, verdict.distance - reach.least)
        if round(spare, 3) > 0:
            yield f"A close call: in range with {length_text(spare, 3)} to spare."
        else:
            yield "A close call: at the limit, to within 0.001”, and the limit counts."
    if verdict.closer:
        per_inch = display_unit().per_inch
        enough = ceil(round(abs(verdict.closer) * per_inch * 100, 6)) / 100 / per_inch
        fix = f"{length_text(enough, 2)} {'closer' if verdict.closer > 0 else 'further'}"
        yield f"{'A close call: ' * verdict.close_range}{fix} would be in range."


def _step_text(step: scene_questions.Sidestep) -> str:
    axes = (step.south, "south", "north"), (step.east, "east", "west")
    legs = {on if n > 0 else back: length_text(abs(n), 4) for n, on, back in axes if n}
    way = listed(f"{length} {heading}" for heading, length in legs.items())
    if step.to_edge:
        nearer = f"from {length_text(hypot(step.east, step.south), 2)} nearer the edge"
        return f"{nearer}: {way}" if len(legs) > 1 else f"{nearer}, to the {listed(legs)}"
    level = f", standing {length_text(abs(step.rise), 2)} {'higher' if step.rise > 0 else 'lower'}"
    return f"after a step of {way}{level if step.rise else ''}"


def _sight_notes(verdict: scene_questions.Verdict) -> Iterator[str]:
    if step := verdict.sidestep:
        fix = f"{name_of(verdict.viewer)} would see {_step_text(step)}."
        yield "A close call: " * verdict.close_sight + fix
    elif verdict.close_sight:
        yield f"A close call: it is {'only just' if verdict.visible else 'very nearly'} visible."
    if verdict.line and not verdict.visible:
        yield "Some of the base is in view, so Huntfield’s own rule would say yes."
    if not verdict.visible:
        return
    if verdict.through and verdict.ruling is SightRuling.ANY_LINE:
        crossed = _names(verdict.through)
        yield f"The line crosses {crossed}: only a Model’s Hostiles block it, and sight is mutual."
    if verdict.cover:
        yield f"Cover from {_names(verdict.cover)}."
    if verdict.ruling is not SightRuling.ANY_LINE:
        return
    if not verdict.centres_see:
        also = "" if verdict.sees_whole else " and whole-base"
        yield f"Centre-to-centre{also} sight would say no."
    elif not verdict.sees_whole:
        yield "Whole-base sight would say no, though centre-to-centre sight agrees."


def _names(things: Iterable[Piece | Model]) -> str:
    names = list(dict.fromkeys(name_of(thing) for thing in things))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [count(len(names) - _MOST_NAMED, "other")]
    return listed(names)
