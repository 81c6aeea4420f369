"""Pictures of what lies beside the table: dice, cards and the Tick track."""

from msgspec.structs import replace
from pygame import Rect

from game.model.checks import Roll, Throw
from game.model.table import Clock, Table
from game.records.phrases import count
from game.render import dice, theme
from game.render.playback import ShownRoll
from game.render.tray import draw_roll
from game.ui.sheet import Sheet, columns
from game.ui.track import draw_track

_POOL, _DT = (10, 7, 5, 4, 2), 5
_CARDS = (
    ("K", "spades", "Aggressive"),
    ("Q", "diamonds", "Defensive"),
    ("J", "clubs", "Sentry"),
    ("A", "hearts", "As its entry says"),
    ("7", "spades", "A Hit Location"),
)


def draw_check(sheet: Sheet) -> None:
    _draw_rolls(sheet, _rolled("A low Difficulty Die", 3), _rolled("A high Difficulty Die", 8))


def draw_advantage(sheet: Sheet) -> None:
    _draw_rolls(
        sheet,
        _rolled("With Advantage", 3, 8, roll=Roll.ADVANTAGE),
        _rolled("With Disadvantage", 8, 3, roll=Roll.DISADVANTAGE),
    )


def _rolled(title: str, kept: int, *discarded: int, roll: Roll = Roll.NORMAL) -> ShownRoll:
    """The same pool each time, against these Difficulty Dice."""
    throw = Throw(_POOL, (kept, *discarded), max(kept, _DT))
    return ShownRoll(title, throw, roll, count(throw.successes, "Success"))


def _draw_rolls(sheet: Sheet, *rolls: ShownRoll) -> None:
    places = columns(sheet.rect.inflate(-48, -24), len(rolls), 56)
    for place, roll in zip(places, rolls, strict=True):
        draw_roll(sheet.surface, sheet.pixels(place), roll, sheet.scale * 1.1)


def draw_cards(sheet: Sheet) -> None:
    places = columns(sheet.rect.inflate(-48, -28), len(_CARDS))
    for place, (rank, suit, meaning) in zip(places, _CARDS, strict=True):
        sheet.picture(dice.card(rank, suit, sheet.px(84)), (place.centerx, place.y + 42))
        sheet.write(meaning, place.midbottom, 15, theme.INK, anchor="midbottom")


def draw_ticks(sheet: Sheet, table: Table) -> None:
    """The second Tick of five, with the scene's Models due in turn from then on."""
    dues = zip(table.models.values(), (2, 2, 3, 4, 4, 6), strict=True)
    table = replace(
        table,
        models={model.id: replace(model, due=due) for model, due in dues},
        scenario=replace(table.scenario, ticks=5),
        clock=Clock(round=1, now=2),
    )
    sheet.fill(sheet.rect.inflate(2, 2), theme.PLATE)
    track = Rect(0, 0, 600, 44).move_to(center=sheet.rect.center)
    draw_track(sheet, track, table, False, next(iter(table.models)), lambda model: None)
