"""The blocks of a game's or a campaign's battle report. Each is made only when it is asked for."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

import pygame
from PIL import Image

from game.campaign.queries import hunter_record
from game.campaign.state import CampaignEvent, CampaignOutcome, HuntKind, NewsKind, WeekRecord
from game.campaign.wording import foe_name
from game.host.campaign.session import CampaignSession
from game.host.report import narrative
from game.host.report.document import (
    HeadingBlock,
    ListBlock,
    ParagraphBlock,
    PictureBlock,
    ReportBlock,
    TableBlock,
    to_jpeg,
)
from game.host.report.luck import luck_by_side
from game.host.score_history import scores_by_round
from game.host.setups import map_art
from game.model.errors import BadInputError
from game.model.model_state import FOES, Model, Whereabouts
from game.model.table_state import Table
from game.model.terms import Tier
from game.records.deeds import deeds
from game.records.encounter_report import TIER_WORDS
from game.records.replay import ReplayMoment, moments
from game.records.save_format import Save
from game.records.text_format import LIVERY_NAMES, count, inches, listed, signed
from game.render import charts, theme
from game.render.table.round_maps import MAP_KEY, RoundMapPainter
from game.rules import OPTIONS
from game.rules.queries.standings import goal_of, objective_status, tally, total
from game.ui.formatting import score_text
from game.ui.menus.score_panels import headline

_LUCK_NOTE = (
    "Luck counts every Attack and Check that a Model rolled. Expected is the sum of their chances. "
    "A side is lucky or unlucky one standard deviation from that, and very from two."
)


def game_report(save: Save) -> Iterator[ReportBlock]:
    setup, played = save.setup, list(moments(save.setup, save.events))
    table, rounds = _last_table(save, played), narrative.by_round(played)
    painter = RoundMapPainter(table, map_art(setup.map))
    yield HeadingBlock(1, f"{setup.scenario.name} on {setup.map.name}")
    yield ParagraphBlock(_outcome(table))
    deployed = next(iter(rounds.values()))[0].before if rounds else table
    yield _picture("The table as play began", painter.paint(deployed))
    yield HeadingBlock(2, "The table and options")
    yield ListBlock(list(_setup_facts(save, table)))
    yield HeadingBlock(2, "Rosters")
    yield from _rosters(save, table, played)
    if rounds:
        yield HeadingBlock(2, "Round by Round")
        yield ParagraphBlock(MAP_KEY, note=True)
    yield from _rounds(painter, rounds)
    yield from _analysis(table, played, 2, explains_luck=True)
    if rounds:
        yield HeadingBlock(2, "Score sheet")
        yield from _score_sheet(table)
        yield from _chart(save, table, list(rounds.values()))


def campaign_report(session: CampaignSession) -> Iterator[ReportBlock]:
    campaign = session.campaign
    endings = {
        CampaignOutcome.WON: "The winter was won",
        CampaignOutcome.LOST: "The winter was lost",
    }
    state = endings[campaign.outcome] if campaign.outcome else "The winter goes on"
    yield HeadingBlock(1, f"The Long Winter of {campaign.village}")
    yield ParagraphBlock(f"{state}, after {count(len(campaign.chronicle), 'week')}.")
    facts = campaign.pack_name, campaign.difficulty.name, "Iron mode" * campaign.iron
    yield ParagraphBlock(" · ".join([*filter(None, facts), f"Seed {campaign.seed}"]), note=True)
    if weeks := campaign.chronicle:
        rows = [(_week_title(session, w), w.stores, w.hearths, w.renown) for w in weeks]
        yield TableBlock(("After", "Stores", "Hearths", "Renown"), rows)
        yield ParagraphBlock(MAP_KEY, note=True)
        yield ParagraphBlock(_LUCK_NOTE, note=True)
    for week in weeks:
        yield HeadingBlock(2, _week_title(session, week))
        if told := [each for each in week.events if each.kind is not NewsKind.MEAL]:
            yield ListBlock([_news(each) for each in told])
        if week.replay:
            try:
                save = session.replay(week)
            except BadInputError:
                yield ParagraphBlock("This hunt’s save is missing or damaged.", note=True)
            else:
                yield from _campaign_hunt(save)
    yield HeadingBlock(2, campaign.pack_name)
    records = [(each.name, hunter_record(campaign, each)) for each in campaign.hunters]
    yield TableBlock(("Hunter", "Record"), records)


def _news(event: CampaignEvent) -> str:
    rest = event.text or " ".join(event.details)
    return f"{event.title}. {rest}".strip()


def _week_title(session: CampaignSession, week: WeekRecord) -> str:
    what = "Rest"
    if offer := week.hunt and week.hunt.offer:
        is_wild = offer.kind is HuntKind.WILD
        what = "Wild Hunt" if is_wild else foe_name(session.campaign, offer.adversary, True)
    return f"Week {week.week}: {what}"


def _campaign_hunt(save: Save) -> Iterator[ReportBlock]:
    """A hunt's report without its options, rosters and chart."""
    played = list(moments(save.setup, save.events))
    table, rounds = _last_table(save, played), narrative.by_round(played)
    yield HeadingBlock(3, f"The hunt on {save.setup.map.name}")
    yield ParagraphBlock(_outcome(table))
    if rounds:
        yield from _rounds(RoundMapPainter(table, map_art(save.setup.map)), rounds)
        yield from _analysis(table, played, 3, explains_luck=False)
        yield HeadingBlock(3, "Score sheet")
        yield from _score_sheet(table)


def _rounds(
    painter: RoundMapPainter, rounds: Mapping[int, Sequence[ReplayMoment]]
) -> Iterator[ReportBlock]:
    for number, own in rounds.items():
        yield HeadingBlock(3, f"Round {number}")
        yield _picture(f"The map of Round {number}", painter.paint(own[-1].after, own))
        yield ParagraphBlock(" ".join(narrative.round_sentences(own)))


def _last_table(save: Save, played: Sequence[ReplayMoment]) -> Table:
    return played[-1].after if played else Table.opening(save.setup)


def _outcome(table: Table) -> str:
    if table.outcome:
        title, sentence = headline(table)
        if len(table.crews) == 1 and (unit := goal_of(table.scenario).unit):
            title += f", with {total(table, next(iter(table.crews)))} {unit}"
        return f"{title}. {sentence}"
    when = f"in Round {table.clock.round}" if table.clock.round else "during set-up"
    return f"This game is unfinished: it was saved {when}."


def _setup_facts(save: Save, table: Table) -> Iterator[str]:
    setup, terrain = save.setup, table.terrain
    yield f"Table: {setup.map.name}, {inches(terrain.width)} × {inches(terrain.height)}"
    if label := setup.campaign:
        yield f"Campaign: {label.village}, week {label.week}"
    if status := objective_status(table):
        yield f"Objective: {status.title}"
    if setup.scenario.difficulty:
        yield f"Difficulty: {setup.scenario.difficulty}"
    titles = [OPTIONS[id].title for id in OPTIONS if id in (*setup.options, *setup.scenario.rules)]
    yield f"Options: {listed(titles) or 'none'}"
    yield f"Seed: {setup.seed}"


def _rosters(save: Save, table: Table, played: Sequence[ReplayMoment]) -> Iterator[ReportBlock]:
    done, goal, opening = deeds(played), goal_of(table.scenario), Table.opening(save.setup)
    for crew, bot in zip(table.crews.values(), save.seats, strict=True):
        facts = [LIVERY_NAMES[crew.livery], f"Played by the {bot} bot" if bot else ""]
        facts += [crew.stance.label * goal.has_stances, crew.tactic.label * goal.has_tactic]
        yield HeadingBlock(3, crew.name)
        yield ParagraphBlock(" · ".join(filter(None, facts)), note=True)
        rows = [
            (each.name, _kit(opening.models.get(each.id, each)), _fate(each, done[each.id].text))
            for each in table.members(crew.id)
        ]
        yield TableBlock(("Model", "Armed as", "Fate"), rows)
    if foes := table.members(FOES):
        killed = Counter(each.profile.name for each in foes if not each.alive)
        kinds = Counter(each.profile.name for each in foes)
        yield HeadingBlock(3, "Foes")
        yield TableBlock(("Foe", "Models", "Killed"), [(k, n, killed[k]) for k, n in kinds.items()])


def _kit(model: Model) -> str:
    weapons = listed(item.weapon.name for item in model.items)
    return f"{model.profile.name}: {weapons}" if weapons else model.profile.name


def _fate(model: Model, deeds_text: str) -> str:
    state = TIER_WORDS[model.tier if model.alive else Tier.DEAD].capitalize()
    removed = ", and removed by the referee" * (model.whereabouts is Whereabouts.REMOVED)
    return f"{state}{removed}. {deeds_text}"


def _analysis(
    table: Table, played: Sequence[ReplayMoment], level: int, explains_luck: bool
) -> Iterator[ReportBlock]:
    if points := narrative.turning_points(played):
        yield HeadingBlock(level, "Turning points")
        yield ListBlock(points)
    if luck := luck_by_side(played):
        rows = [
            (
                narrative.side_name(table, side),
                f"{each.passed} of {each.rolls}",
                f"{each.expected:.1f}",
                each.verdict,
            )
            for side, each in luck.items()
        ]
        yield HeadingBlock(level, "Luck against the odds")
        yield TableBlock(("Side", "Passed", "Expected", "Luck"), rows)
        if explains_luck:
            yield ParagraphBlock(_LUCK_NOTE, note=True)
    if changes := narrative.referee_changes(played):
        yield HeadingBlock(level, "The referee’s changes")
        yield ListBlock(changes)


def _score_sheet(table: Table) -> Iterator[ReportBlock]:
    if not (unit := goal_of(table.scenario).unit):
        sides = [(narrative.side_name(table, s), table.members(s)) for s in (*table.crews, FOES)]
        counts = [(name, len(own), sum(not each.alive for each in own)) for name, own in sides]
        yield TableBlock(("Side", "Models", "Killed"), counts)
        return
    for crew in table.crews.values():
        items = tally(table, crew.id) if crew.score is None else crew.score
        rows: list[Sequence[object]] = [(i.reason, i.count, signed(i.ru)) for i in items]
        rows.append(("Total", "", score_text(sum(item.ru for item in items))))
        if len(table.crews) > 1:
            yield HeadingBlock(3, crew.name)
        yield TableBlock(("For", "Number", unit), rows)


def _chart(
    save: Save, table: Table, rounds: Sequence[Sequence[ReplayMoment]]
) -> Iterator[ReportBlock]:
    """RU by Round or, in a game with no running score, the Wounds dealt so far."""
    if narrative.scores_ru(table):
        title, history = "RU by Round", scores_by_round(save.setup, save.events)
        for id, crew in table.crews.items():
            if crew.score is None:
                history.setdefault(id, [0]).append(total(table, id))
    else:
        title, by_round = "Wounds dealt so far, by Round", [deeds(own) for own in rounds]
        history = {}
        for id in table.crews:
            dealt = (sum(done[m.id].wounds_dealt for m in table.members(id)) for done in by_round)
            history[id] = list(accumulate(dealt, initial=0))
    series = [charts.ScoreSeries(c.livery, tuple(history[id])) for id, c in table.crews.items()]
    picture = pygame.Surface((840, 520), depth=32)
    picture.fill(theme.PANEL)
    charts.score_chart(picture, picture.get_rect().inflate(-20, -24), series, 2)
    yield HeadingBlock(3, title)
    yield _picture(title, picture)
    if len(table.crews) > 1:
        key = (f"{LIVERY_NAMES[crew.livery]}: {crew.name}" for crew in table.crews.values())
        yield ParagraphBlock(" · ".join(key), note=True)


def _picture(description: str, surface: pygame.Surface) -> PictureBlock:
    pixels = pygame.image.tobytes(surface, "RGB")
    return PictureBlock(description, to_jpeg(Image.frombytes("RGB", surface.size, pixels)))
