"""Score panels: a lone crew's score against par, rival crews' standings, and the personal best."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from game.host.match import Match
from game.host.setup import daily_hunt
from game.host.user_data import personal_bests
from game.host.user_data.personal_bests import BestCategory, PersonalBest
from game.model.table_state import Crew, ScoreItem, Table
from game.model.terms import CrewId, Outcome
from game.records.text_format import listed, shortened, signed
from game.render import charts, sprites, strokes, theme
from game.rules import AdversaryFate, ObjectiveFate, ObjectiveStatus
from game.rules.queries.standings import goal_of, total, winners
from game.ui.dialogs.base import heading
from game.ui.formatting import score_text, survivors_text
from game.ui.widgets.context import Tip, UiContext, columns
from game.ui.widgets.tooltips import tip

_RATINGS = (
    (1.5, "A hunt for the songs"),
    (1.15, "A fine hunt"),
    (0.85, "A fair hunt"),
    (0.4, "A lean hunt"),
)
"""Each with the least share of par that earns it."""
PAR_TIP = Tip("Par", "What the greedy bot averages in this hunt, with this stance.")
_RATING_HEIGHT = 132


def rating(total: int, par: int) -> str:
    return next((name for share, name in _RATINGS if total >= share * par), "A hungry winter")


def draw_score(ui: UiContext, part: Rect, table: Table, crew: Crew, note: str = "") -> None:
    """Draws a crew's score and its total. A `note` takes the place of the rating against par."""
    status = goal_of(table.scenario).objective_status(table)
    heading(ui, "Renown" if status else "Score", part.topleft)
    items, top = crew.score or (), part.y + 28
    summary = part.move_to(height=_RATING_HEIGHT).move_to(bottom=part.bottom)
    pitch = min(36, (summary.top - top - 6) // max(len(items), 1))
    for number, item in enumerate(items):
        _draw_item(ui, Rect(part.x, top + number * pitch, part.width, pitch), item)
    if not items:
        ui.write("Nothing gained, and nothing lost.", (part.x, top + 8), 15, theme.INK_DIM)
    ui.panel(summary)
    inside, total = summary.inflate(-36, -20), sum(item.ru for item in items)
    unit = goal_of(table.scenario).unit
    shown = ui.write(f"{score_text(total)} {unit}", inside.topleft, 42, theme.GOLD, bold=True)
    ui.region(shown, tip=tip(unit))
    par = table.scenario.par.get(crew.stance, 0)
    if status:
        _draw_fates(ui, inside.move_to(height=52).move_to(bottom=inside.bottom), status)
    elif par > 0 and not table.rulings and not note:
        _draw_rating(ui, inside, total, par)
    else:
        why = note or f"No par has been measured for {'a refereed game' if par else 'this set-up'}."
        ui.paragraph(why, Rect(inside.x, inside.y + 66, inside.width, 0), 14, theme.INK_DIM)


def _draw_fates(ui: UiContext, row: Rect, status: ObjectiveStatus) -> None:
    """B12: draws the Objective's fate and the Adversary's, side by side."""
    ui.picture(sprites.goal_picture(status.picture, ui.px(44)), (row.right - 28, row.y - 30))
    fates = (
        (status.title, status.fate, status.fate is ObjectiveFate.MET),
        ("The Adversary", status.adversary, status.adversary is not AdversaryFate.ALIVE),
    )
    for cell, (name, fate, good) in zip(columns(row, 2), fates, strict=True):
        ui.write(name, (cell.x, cell.y + 4), 14, theme.INK_DIM, width=cell.width)
        ink = theme.GOOD if good else theme.DANGER
        ui.write(fate.label, (cell.x, cell.y + 24), 22, ink, title=True)


def _draw_item(ui: UiContext, row: Rect, item: ScoreItem) -> None:
    working = f"{item.count} × {score_text(item.ru // item.count)}"
    if item.dice:
        working = f"{item.dice}: rolled {', '.join(map(str, item.rolls))}"
    room = min(ui.width_of(working, 14) + 2, 180)
    ui.write(item.reason, row.midleft, anchor="midleft", width=row.width - room - 78)
    at = row.right - 70, row.centery
    ui.write(working, at, 14, theme.INK_DIM, anchor="midright", width=room)
    ink = theme.GOOD if item.ru > 0 else theme.DANGER
    ui.write(signed(item.ru), row.midright, 17, ink, bold=True, anchor="midright")
    ui.divider(row.left, row.right, row.bottom, theme.PANEL)


def _draw_rating(ui: UiContext, box: Rect, total: int, par: int) -> None:
    """Draws the total as a bar, with par marked on it."""
    ui.write(rating(total, par), (box.right, box.y + 3), 21, title=True, anchor="topright")
    margin = f"{abs(total - par)} {'above' if total > par else 'below'} par"
    margin = "Exactly par" if total == par else margin
    ui.write(margin, (box.right, box.y + 32), 14, theme.INK_DIM, anchor="topright")
    track, most = Rect(box.x, box.y + 68, box.width, 12), max(2 * par, total)
    filled = track.move_to(width=track.width * max(total, 0) // most)
    for bar, colour in ((track, theme.PLATE), (filled, theme.GOLD)):
        strokes.panel(ui.surface, ui.pixels(bar), colour, radius=ui.px(6))
    mark = track.x + track.width * par // most
    ui.fill(Rect(mark - 1, track.y - 5, 2, track.height + 10), theme.INK)
    label = ui.write(f"Par {par}", (mark, track.bottom + 9), 14, theme.INK_DIM, anchor="midtop")
    ui.region(track.union(label), tip=PAR_TIP)


_REASONS, _HEAD, _TOTAL = 262, 92, 42
_LONGEST_NAME = 24


def winner_text(table: Table) -> str:
    """A sentence on who won, and how narrowly (H22)."""
    best = winners(table)
    names = listed(short_name(table.crews[crew].name) for crew in best)
    most = total(table, best[0])
    if len(best) > 1:
        return f"{names} shared the hunt, with {score_text(most)} RU each."
    margin = most - max(total(table, crew) for crew in table.crews if crew not in best)
    how = f"{margin} ahead of the next" if margin else "and fewer dead than the next"
    return f"{names} brought home {score_text(most)} RU, {how}."


def headline(table: Table) -> tuple[str, str]:
    """A finished game's title, and the sentence under it."""
    if len(table.crews) > 1:
        first, *others = winners(table)
        title = "A shared hunt" if others else f"{short_name(table.crews[first].name)} won"
        return title, winner_text(table)
    return goal_of(table.scenario).result(table, table.outcome or Outcome.NIGHTFALL)


def outcome_text(table: Table) -> str:
    """A finished game's outcome and score: "Nightfall · 120 RU", or "Victory · 3 of 4 alive"."""
    title, _ = headline(table)
    if unit := goal_of(table.scenario).unit:
        return f"{title} · {score_text(total(table, winners(table)[0]))} {unit}"
    return f"{title} · {survivors_text(table)}"


def short_name(name: str) -> str:
    """Shortens a name, to leave room for the rest of its sentence."""
    return shortened(name, _LONGEST_NAME)


def draw_standings(
    ui: UiContext, body: Rect, table: Table, history: Mapping[CrewId, Sequence[int]]
) -> None:
    best = winners(table)
    ranked = sorted(table.crews.values(), key=lambda c: (c.id not in best, -total(table, c.id)))
    part = body.move_to(width=_REASONS + min(130 * len(ranked), 540))
    _draw_items(ui, part, table, ranked)
    chart = Rect(part.right + 24, body.y, body.right - part.right - 24, body.height)
    ui.panel(chart)
    ui.region(heading(ui, "RU by Round", (chart.x + 16, chart.y + 10)), tip=tip("RU"))
    series = [charts.ScoreSeries(crew.livery, tuple(history[crew.id])) for crew in ranked]
    plot = Rect(chart.x + 6, chart.y + 40, chart.width - 12, chart.height - 48)
    charts.score_chart(ui.surface, ui.pixels(plot), series, ui.scale)


def _draw_items(ui: UiContext, part: Rect, table: Table, ranked: Sequence[Crew]) -> None:
    # Gains, then losses, and last what the stances add, whose reasons begin "Neutral:".
    items = (item for crew in ranked for item in crew.score or ())
    order = sorted({(":" in item.reason, item.ru < 0, item.reason) for item in items})
    reasons = [reason for *_, reason in order]
    pitch = min(34, (part.height - _HEAD - _TOTAL) // max(len(reasons), 1))
    rows = {reason: part.y + _HEAD + pitch * n + pitch // 2 for n, reason in enumerate(reasons)}
    foot, best = part.bottom - _TOTAL // 2, winners(table)
    area = Rect(part.x + _REASONS, part.y, part.width - _REASONS, part.height)
    for column, crew in zip(columns(area, len(ranked), 4), ranked, strict=True):
        ui.panel(column, border=theme.GOLD if crew.id in best else None)
        _draw_crew_header(ui, column.move_to(height=_HEAD), crew)
        for item in crew.score or ():
            y, ink = rows[item.reason], theme.GOOD if item.ru > 0 else theme.DANGER
            ui.write(f"{item.count}×", (column.x + 10, y), 12, theme.INK_DIM, anchor="midleft")
            at = column.right - 10, y
            ui.write(signed(item.ru), at, 15, ink, bold=True, anchor="midright")
        ink, at = theme.GOLD if crew.id in best else theme.INK, (column.centerx, foot)
        ui.write(score_text(total(table, crew.id)), at, 24, ink, bold=True, anchor="center")
    for reason, y in rows.items():
        ui.write(reason, (part.x, y), 14, anchor="midleft", width=_REASONS - 8)
        ui.divider(part.x, part.right, y - pitch // 2)
    ui.divider(part.x, part.right, part.bottom - _TOTAL, theme.BORDER)
    ui.write("Total RU", (part.x, foot), 17, bold=True, anchor="midleft")


def _draw_crew_header(ui: UiContext, head: Rect, crew: Crew) -> None:
    """Draws a crew's column header, which is the chart's legend too."""
    livery, y = theme.LIVERIES[crew.livery], head.y + 24
    ends = [(ui.px(x), ui.px(y)) for x in (head.left + 6, head.right - 6)]
    charts.crew_line(ui.surface, ends, crew.livery, ui.scale)
    ui.picture(sprites.emblem(livery, ui.px(28)), (head.centerx, y))
    at, room = (head.centerx, y + 20), head.width - 6
    ui.write(crew.name, at, 14, livery.ink, bold=True, anchor="midtop", width=room)
    ui.write(crew.stance.label, (head.centerx, y + 40), 12, theme.INK_DIM, anchor="midtop")
    ui.region(head, tip=Tip(f"{livery.name}, {crew.stance.label}", crew.name))


_BEST_TIP = Tip(
    "Personal best",
    "For this scenario, map, Foes and number of crews: the most RU, or the victory with the fewest "
    "killed and then the earliest. A person must take every Turn, with no referee and no Rewind. "
    "A game in which a Hint was shown is marked.",
)


def draw_best(ui: UiContext, at: tuple[int, int], best: PersonalBest | None) -> None:
    """Draws the personal best, with the middle of its left side at `at`."""
    words, ink = (f"Your best: {best}", theme.GOLD) if best else ("No best yet", theme.INK_DIM)
    ui.region(ui.write(words, at, 15, ink, bold=bool(best), anchor="midleft"), tip=_BEST_TIP)


class PersonalBestBadge:
    """Compares a finished game with the personal bests. Creating it records any new one."""

    def __init__(self, match: Match) -> None:
        self.day = daily_hunt.day_of(match.setup)
        claim, name = personal_bests.record_result(match, BestCategory.of(match.setup)), "best"
        self.warning = claim.warning
        if self.day:
            of_the_day = personal_bests.record_result(match, BestCategory.of(match.setup, self.day))
            self.warning = self.warning or of_the_day.warning
            if not claim.is_new:
                claim, name = of_the_day, "best of the day"
        self._claim, self._name = claim, name

    def draw(self, ui: UiContext, line: Rect) -> int:
        """Draws the badge at the right of a line, and returns its width."""
        if not (best := self._claim.best):
            return 0
        if not self._claim.is_new:
            words = f"Your {self._name}: {best}"
            box = ui.write(words, line.midright, 15, theme.INK_DIM, anchor="midright")
        else:
            words = f"New {self._name}{', with Hints' * best.hinted}"
            box = ui.write(words, line.midright, 26, theme.GOOD, title=True, anchor="midright")
            if best.beat:
                at, words = (box.left - 12, box.centery + 2), f"It beats {best.beat}"
                box.union_ip(ui.write(words, at, 13, theme.INK_DIM, anchor="midright"))
        ui.region(box, tip=_BEST_TIP)
        return box.width + 12
