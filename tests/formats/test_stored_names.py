"""Old files must go on opening, so a stored name never changes, and a new field has a default.

`stored_names.txt` has a line for each struct and enum that is stored: its tag, or else its class,
and its fields or values. Lines and names are only ever added to it.
"""

from functools import cache
from pathlib import Path

from msgspec import inspect

from game.host.campaign.file_format import StoredCampaign
from game.host.match import Snapshot
from game.host.saves.files import MapLocations
from game.host.scene_editor.saved_scenes import StoredArt
from game.host.setup.presets import StoredPresets
from game.host.user_data.personal_bests import StoredBests
from game.host.user_data.settings import Settings
from game.host.user_data.won_artifacts import Trophies
from game.records.save_format import Save

PINNED = Path(__file__).with_name("stored_names.txt")


def parts(kind):
    if isinstance(kind, inspect.StructType | inspect.NamedTupleType):
        return [field.type for field in kind.fields]
    single = (getattr(kind, name, None) for name in ("item_type", "key_type", "value_type", "type"))
    return [*filter(None, single), *getattr(kind, "types", ()), *getattr(kind, "item_types", ())]


@cache
def stored():
    """For each struct and enum, its names, and whether a file must have each."""
    waiting = list(
        inspect.multi_type_info(
            [
                Save,
                Snapshot,
                Settings,
                StoredPresets,
                Trophies,
                StoredBests,
                MapLocations,
                StoredCampaign,
                StoredArt,
            ]
        )
    )
    seen, found = set(), {}
    while waiting:
        kind = waiting.pop()
        if id(kind) in seen:
            continue
        seen.add(id(kind))
        waiting += parts(kind)
        if isinstance(kind, inspect.EnumType):
            found[f"enum {kind.cls.__name__}"] = {str(each.value): False for each in kind.cls}
        elif isinstance(kind, inspect.StructType):
            title = f"{kind.tag_field} {kind.tag}" if kind.tag else f"struct {kind.cls.__name__}"
            names = {field.encode_name: field.required for field in kind.fields}
            assert found.setdefault(title, names) == names, f"two things are stored as {title}"
    return found


def pinned():
    lines = (line.partition(":") for line in PINNED.read_text(encoding="utf-8").splitlines())
    return {title: names.split() for title, _, names in lines}


def test_no_stored_name_is_changed_or_dropped():
    now = stored()

    assert [title for title in pinned() if title not in now] == []
    assert [
        (t, name) for t, names in pinned().items() for name in names if name not in now[t]
    ] == []


def test_a_field_that_old_files_lack_has_a_default():
    needed = [
        (title, name)
        for title, names in pinned().items()
        for name, required in stored().get(title, {}).items()
        if required and name not in names
    ]

    assert needed == []


def test_every_stored_name_is_pinned():
    old = pinned()
    lines = [
        " ".join([f"{title}:", *names])
        for title, names in sorted(stored().items())
        if title not in old or set(names) - set(old[title])
    ]

    assert not lines, "\n".join([f"Put these lines in {PINNED.name}:", *lines])
