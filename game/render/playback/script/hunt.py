"""Beats of herds, carcasses and rival crews."""

from math import ceil, dist, pi, radians
from statistics import fmean

from game.geometry import Circle, ahead
from game.model.events import (
    Banked,
    Dropped,
    FightStarted,
    Harvested,
    HerdLeft,
    HerdMoved,
    HerdRolled,
    Loaded,
    Scavenged,
    Suppressed,
    Urge,
)
from game.model.table import Table
from game.render.playback.cues import Banner, HerdDie, Ripple, Word
from game.render.playback.motions import Fade
from game.render.playback.script.beat import Beat, beat_of, remark
from game.render.playback.script.movement import OUTWARD
from game.render.theme import DANGER, GOLD, HERD

_UPRIGHT = -pi / 2
_URGES = {
    Urge.GRAZE: ("grazes", "and stays where it is"),
    Urge.WAIT: ("waits", "for one that was Knocked Down"),
    Urge.WANDER: ("runs", "up to {inches}”, the way its die points"),
    Urge.BOLT: ("bolts", "up to {inches}”, away from {threat}"),
    Urge.PANIC: ("panics", "up to {inches}”, away from {threat}"),
}


@beat_of.register
def _herd_rolled(event: HerdRolled, table: Table) -> Beat:
    """The die points the way that was rolled, and the arrow the way that the herd runs."""
    animals, rolled = table.herd(event.herd), event.heading
    heading = None if rolled is None else rolled + radians(event.turn)
    middle = fmean(each.at[0] for each in animals), fmean(each.at[1] for each in animals)
    spread = max(dist(middle, each.at) + each.radius for each in animals)
    course = None
    if heading is not None:
        course = ahead(middle, heading, spread), ahead(middle, heading, event.allowance)
    verb, how = _URGES[event.urge]
    if event.turn:
        how = f"up to {{inches}}”, turning {ceil(abs(event.turn))}° aside"
    threat = table.models[event.away_from].name if event.away_from else ""
    die = HerdDie(
        face=event.die,
        at=ahead(middle, (_UPRIGHT if heading is None else heading) + pi, spread + 1.3),
        top=rolled if rolled is not None and event.urge is Urge.WANDER else _UPRIGHT,
        course=course,
        caption=f"Herd {event.herd} {verb}",
        detail=how.format(inches=event.allowance, threat=threat),
        seconds=1.7,
        slot="herd",
    )
    return Beat(
        lead=0.25,
        hold=0.2 if course else 0.55,
        cues=(die,),
        facings={} if heading is None else {each.id: heading for each in animals},
        focus=(middle, *(course or ())),
    )


@beat_of.register
def _herd_moved(event: HerdMoved, table: Table) -> Beat:
    """The die's caption gave the most that the herd might run. This gives what it did."""
    animals, allowance = table.herd(event.herd), event.die + event.movement
    focus = tuple(animal.at for animal in animals)
    if not animals or not (event.distance or event.shortfall):
        return Beat(hold=0.1, focus=focus)
    ran = round(event.distance, 1)
    short = f"Ran only {ran:g}” of {allowance}”" if ran else "Cannot run"
    words = f"Ran {ran:g}”" if ran >= allowance else short
    return Beat(hold=0.1, cues=(Word(animals[0].id, words, HERD, seconds=1.6),), focus=focus)


@beat_of.register
def _herd_left(event: HerdLeft, table: Table) -> Beat:
    animals = table.herd(event.herd)
    fades = (Fade(animal.id, 2, seconds=0.6) for animal in animals)
    word = Word(animals[0].id, f"Herd {event.herd} is gone", HERD, seconds=1.6)
    return Beat(
        hold=0.3,
        cues=(*fades, word),
        facings={animal.id: OUTWARD[event.edge] for animal in animals},
        focus=tuple(animal.at for animal in animals),
    )


@beat_of.register
def _harvested(event: Harvested, table: Table) -> Beat:
    return remark(table, event.model, "Harvested", GOLD, hold=0.2)


@beat_of.register
def _dropped(event: Dropped, table: Table) -> Beat:
    return remark(table, event.model, f"Dropped {_carcasses(len(event.tokens))}", HERD)


@beat_of.register
def _banked(event: Banked, table: Table) -> Beat:
    model = table.models[event.model]
    camp = table.crews[model.side].camp or model.at
    cues = (
        Word(model.id, f"Banked {_carcasses(event.count)}", GOLD, loud=True, seconds=1.6),
        Ripple(Circle(camp, 2.5), GOLD, rings=2, seconds=0.8),
    )
    return Beat(hold=0.3, cues=cues, focus=(camp,))


@beat_of.register
def _loaded(event: Loaded, table: Table) -> Beat:
    return remark(table, event.onto, f"Loaded {_carcasses(event.count)}", GOLD, hold=0.3)


@beat_of.register
def _suppressed(event: Suppressed, table: Table) -> Beat:
    return remark(table, event.model, "Suppressed", DANGER, hold=0.25)


@beat_of.register
def _scavenged(event: Scavenged, table: Table) -> Beat:
    return remark(table, event.model, "Scavenged", GOLD, hold=0.2)


@beat_of.register
def _fight_started(event: FightStarted, table: Table) -> Beat:
    title = f"{table.crews[event.crew].name} started a fight"
    detail = "Anyone may now attack that crew without penalty"
    return Beat(hold=0.4, cues=(Banner(title, detail, DANGER, seconds=2.2, slot="banner"),))


def _carcasses(count: int) -> str:
    return "a carcass" if count == 1 else f"{count} carcasses"
