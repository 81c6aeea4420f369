"""Animations of the hunt: new Rounds, herds, carcasses and rival crews."""

from math import ceil, dist, pi, radians
from statistics import fmean

from game.geometry import Circle, ahead
from game.model import events
from game.model.table_state import Table
from game.render.playback.animations import BannerPopup, FadeOut, FloatingText, HerdDiePopup, Ripple
from game.render.playback.event_animations.movement import OUTWARD
from game.render.playback.event_animations.registry import EventAnimation, animate_event, text_only
from game.render.theme import DANGER, GOLD, HERD

_UPRIGHT = -pi / 2
_URGES = {
    events.Urge.GRAZE: ("grazes", "and stays where it is"),
    events.Urge.WAIT: ("waits", "for one that was Knocked Down"),
    events.Urge.WANDER: ("runs", "up to {inches}”, the way its die points"),
    events.Urge.BOLT: ("bolts", "up to {inches}”, away from {threat}"),
    events.Urge.PANIC: ("panics", "up to {inches}”, away from {threat}"),
}


@animate_event.register
def _herd_rolled(event: events.HerdRolled, table: Table) -> EventAnimation:
    """Shows the die pointing the way that was rolled, and an arrow the way that the herd runs."""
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
    die = HerdDiePopup(
        face=event.die,
        at=ahead(middle, (_UPRIGHT if heading is None else heading) + pi, spread + 1.3),
        top=rolled if rolled is not None and event.urge is events.Urge.WANDER else _UPRIGHT,
        course=course,
        caption=f"Herd {event.herd} {verb}",
        detail=how.format(inches=event.allowance, threat=threat),
        seconds=1.7,
        slot="herd",
    )
    return EventAnimation(
        lead=0.25,
        hold=0.2 if course else 0.55,
        animations=(die,),
        facings={} if heading is None else {each.id: heading for each in animals},
        focus=(middle, *(course or ())),
    )


@animate_event.register
def _herd_moved(event: events.HerdMoved, table: Table) -> EventAnimation:
    """Shows how far the herd ran. The die's caption gave only the most that it might."""
    animals, allowance = table.herd(event.herd), event.die + event.movement
    focus = tuple(animal.at for animal in animals)
    if not animals or not (event.distance or event.shortfall):
        return EventAnimation(hold=0.1, focus=focus)
    ran = round(event.distance, 1)
    short = f"Ran only {ran:g}” of {allowance}”" if ran else "Cannot run"
    words = f"Ran {ran:g}”" if ran >= allowance else short
    text = FloatingText(animals[0].id, words, HERD, seconds=1.6)
    return EventAnimation(hold=0.1, animations=(text,), focus=focus)


@animate_event.register
def _herd_left(event: events.HerdLeft, table: Table) -> EventAnimation:
    animals = table.herd(event.herd)
    fades = (FadeOut(animal.id, 2, seconds=0.6) for animal in animals)
    word = FloatingText(animals[0].id, f"Herd {event.herd} is gone", HERD, seconds=1.6)
    return EventAnimation(
        hold=0.3,
        animations=(*fades, word),
        facings={animal.id: OUTWARD[event.edge] for animal in animals},
        focus=tuple(animal.at for animal in animals),
    )


@animate_event.register
def _harvested(event: events.Harvested, table: Table) -> EventAnimation:
    return text_only(table, event.model, "Harvested", GOLD, hold=0.2)


@animate_event.register
def _dropped(event: events.Dropped, table: Table) -> EventAnimation:
    return text_only(table, event.model, f"Dropped {_carcasses(len(event.tokens))}", HERD)


@animate_event.register
def _banked(event: events.Banked, table: Table) -> EventAnimation:
    model = table.models[event.model]
    camp = table.crews[model.side].camp or model.at
    animations = (
        FloatingText(model.id, f"Banked {_carcasses(event.count)}", GOLD, loud=True, seconds=1.6),
        Ripple(Circle(camp, 2.5), GOLD, rings=2, seconds=0.8),
    )
    return EventAnimation(hold=0.3, animations=animations, focus=(camp,))


@animate_event.register
def _loaded(event: events.Loaded, table: Table) -> EventAnimation:
    return text_only(table, event.onto, f"Loaded {_carcasses(event.count)}", GOLD, hold=0.3)


@animate_event.register
def _suppressed(event: events.Suppressed, table: Table) -> EventAnimation:
    return text_only(table, event.model, "Suppressed", DANGER, hold=0.25)


@animate_event.register
def _scavenged(event: events.Scavenged, table: Table) -> EventAnimation:
    return text_only(table, event.model, "Scavenged", GOLD, hold=0.2)


@animate_event.register
def _fight_started(event: events.FightStarted, table: Table) -> EventAnimation:
    title = f"{table.crews[event.crew].name} started a fight"
    detail = "Anyone may now attack that crew without penalty"
    banner = BannerPopup(title, detail, DANGER, seconds=2.2, slot="banner")
    return EventAnimation(hold=0.4, animations=(banner,))


def _carcasses(count: int) -> str:
    return "a carcass" if count == 1 else f"{count} carcasses"


@animate_event.register
def _round_began(event: events.RoundBegan, table: Table) -> EventAnimation:
    to_come = table.scenario.rounds - event.round
    detail = f"{to_come} more to come" if to_come else "The last before nightfall"
    banner = BannerPopup(f"Round {event.round}", detail, GOLD, seconds=1.4, slot="banner")
    return EventAnimation(hold=0.7, animations=(banner,))
