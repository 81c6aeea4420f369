"""The rulebook is whole: whatever cites it finds its rule, and whatever it cites is there."""

import re

import msgspec
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.content.definitions import PurchaseKind
from game.host.rulebook import FOLDER, TABLES, rulebook
from game.host.scenes import open_scene
from game.model.asset_paths import ASSETS
from game.model.terms import Condition, Stat
from game.records.rulebook.document import BookHeading, Callout, texts
from game.records.rulebook.parser import read_book
from game.records.rulebook.search import search
from game.rules import OPTIONS, SCENARIO_RULES
from game.rules.actions.move import MOVE_TICKS
from game.rules.engine.hooks import rules_named
from game.rules.queries.attack_plan import ATTACK_TICKS
from game.rules.queries.offers import PASS_TICKS
from game.rules.verdicts import finding
from tools.start import CHECKOUT

QUOTED_ID = re.compile(r'"([A-Z][1-9]\d?)"')


def words_of(book):
    return "\n".join(text.plain for chapter in book.chapters for text in texts(chapter.blocks))


def cited_by_tests():
    sources = (path.read_text("utf-8") for path in (CHECKOUT / "tests").rglob("*.py"))
    marks = (mark for source in sources for mark in re.findall(r"\brule\(.*\)", source))
    return {id for mark in marks for id in QUOTED_ID.findall(mark)}


def cited_by_the_glossary():
    families = msgspec.toml.decode((ASSETS / "glossary.toml").read_bytes())
    return {entry["rule"] for family in families.values() for entry in family.values()}


def cited_by_the_game():
    """In log lines, tooltips and modifiers. A string that starts with F may be a key's name."""
    sources = (path.read_text("utf-8") for path in (CHECKOUT / "game").rglob("*.py"))
    ids = {id for source in sources for id in QUOTED_ID.findall(source)}
    keys = {f"F{number}" for number in range(7, 13)}
    return ids - keys | {f"N{condition.number}" for condition in Condition}


@pytest.mark.parametrize("cited", [cited_by_tests, cited_by_the_glossary, cited_by_the_game])
def test_every_rule_that_is_cited_has_an_entry(cited):
    ids = cited()

    assert len(ids) > 50
    assert ids - set(rulebook().places) == set()


def test_each_rule_stands_once_and_no_number_is_skipped():
    blocks = (block for chapter in rulebook().chapters for block in chapter.blocks)
    ids = [block.rule for block in blocks if isinstance(block, BookHeading) and block.rule]

    for letter in {id[0] for id in ids}:
        numbers = sorted(int(id[1:]) for id in ids if id[0] == letter)
        assert numbers == list(range(1, len(numbers) + 1)), letter


def test_every_cross_reference_leads_somewhere():
    book = rulebook()
    spans = (span for c in book.chapters for text in texts(c.blocks) for span in text.spans)
    links = {span.link for span in spans if span.link}

    assert links > {chapter.file for chapter in book.chapters[1:]}
    assert links - set(book.places) == set()


def test_every_link_and_picture_works_on_a_repository_page_too():
    targets = {
        token.attrs.get("href") or token.attrs["src"]
        for path in FOLDER.glob("*.md")
        for block in MarkdownIt().parse(path.read_text("utf-8"))
        for token in block.children or ()
        if token.type in ("link_open", "image")
    }
    files = {target.partition("#")[0] for target in targets if "://" not in target}

    assert len(files) > 30
    assert [file for file in files if not (FOLDER / file).exists()] == []


def test_each_picture_shows_what_its_caption_says():
    def answers(name):
        scene = open_scene(FOLDER / "scenes" / f"{name}.json")
        return [finding(scene.table, question) for question in scene.questions]

    def sways(name):
        return [[m.rule for m in each.verdict.attack.check.modifiers] for each in answers(name)]

    (edge,), (barn,), (thicket,) = map(answers, ("distance", "sight", "thicket"))
    (marsh,), (charge,) = map(answers, ("difficult", "charge"))

    assert (edge.distance, edge.reach.most, edge.in_range) == (8, 8, True)
    assert (barn.visible, barn.centres_see, thicket.visible) == (True, False, False)
    assert (sways("cover"), sways("surrounded")) == ([["T5"], []], [["C10"]])
    assert round(marsh.cost) == 8
    assert charge.cost <= charge.model.profile.stats[Stat.SPD]


def test_every_aside_says_whether_it_is_a_ruling_or_an_example():
    asides = [b for c in rulebook().chapters for b in c.blocks if isinstance(b, Callout)]

    labels = {(each.is_ruling, next(texts([each])).plain[:6]) for each in asides}

    assert labels == {(True, "Ruling"), (False, "Exampl")}


def test_the_credit_is_the_readmes():
    credit = search(rulebook(), "Rules adapted")[0].text.plain
    readme = " ".join((CHECKOUT / "README.md").read_text("utf-8").replace("*", "").split())

    before, after = credit.split(" CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)")

    assert before in readme
    assert after in readme


def test_everything_in_the_catalogue_is_in_the_book():
    known, words = shipped(), words_of(rulebook())
    groups = known.weapons, known.armours, known.gear, known.rituals, known.artifacts
    difficulties = known.scenarios["wild-hunt"].scenario.difficulties

    names = {e.name for group in (*groups, known.profiles, difficulties) for e in group.values()}

    assert names - set(words.splitlines()) == set()


def test_a_figure_that_is_tuned_changes_in_the_book():
    tuned = replace(shipped(), renown=shipped().renown | {(PurchaseKind.WEAPON, "bow"): 77})

    book = read_book(FOLDER, lambda name: "\n".join(TABLES[name](tuned)))

    assert re.search(r"\nBow\n.*Shooting.*\n77\n", words_of(book))


@pytest.mark.parametrize(
    ("query", "rule"),
    [
        ("t5", "T5"),
        (" H1 ", "H1"),
        ("cover", "T5"),
        ("line of sight", "T4"),
        ("SURROUND", "C10"),
        ("knocked-down", "N6"),
        ("guardian's attacks", "W8"),
        ("rubber cover", "T5"),
    ],
)
def test_a_search_finds_the_rule_first(query, rule):
    assert search(rulebook(), query)[0].place.heading.rule == rule


def test_a_search_matches_only_where_a_word_begins():
    found = search(rulebook(), "cover")

    assert {each.text.plain[each.start : each.end].lower() for each in found} == {"cover"}
    assert not any(each.text.plain[: each.start].endswith("Re") for each in found)


@pytest.mark.parametrize("query", ["", "  ", "Z99", ".*", "\\", "[", "🦌"])
def test_a_search_for_nonsense_finds_nothing(query):
    assert search(rulebook(), query) == []


def test_the_ticks_typed_in_the_book_are_those_that_the_rules_charge():
    rules = rules_named(tuple(SCENARIO_RULES))
    charged = {each.rule: each.base_ticks for rule in rules for each in rule.procedures}
    charged |= {"A1": MOVE_TICKS, "A3": ATTACK_TICKS, "A16": PASS_TICKS}
    chapter = (FOLDER / "04-actions.md").read_text("utf-8")

    listed = re.findall(r"(?m)^\| \[.*-(a\d+)\) \| (\d)", chapter)
    told = re.findall(r"\((A\d+)\)\n\n\*\*.*?(\d) Tick", chapter)

    actions = {id: ticks for id, ticks in charged.items() if id[0] == "A"}
    assert {id.upper(): int(ticks) for id, ticks in listed} == actions
    assert {id: int(ticks) for id, ticks in told} == actions


def test_each_option_is_listed_under_the_name_that_its_switch_has():
    chapter = (FOLDER / "11-options.md").read_text("utf-8")

    listed = re.findall(r"(?m)^\| \[(.*?)\].*? \| `(.*?)`", chapter)

    assert {id: title for title, id in listed} == {id: o.title for id, o in OPTIONS.items()}
