"""The player's Packs as files: naming, importing, exporting, and keeping one that is unsaved."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.content import catalogue
from game.content.drafts import Draft
from game.content.files import fold, write_whole
from game.content.forms import LONGEST_NAME
from game.content.pack_files import to_toml
from game.content.sheets import SheetForm, read_sheet
from game.host import library
from game.host.data_folder import home
from game.model.errors import BadInputError


def unused_name(name: str) -> str:
    taken = {fold(pack.name) for pack in library.library().packs.values()}
    names = (name if n == 1 else f"{name[: LONGEST_NAME - 5].strip()} {n}" for n in count(1))
    return next(each for each in names if fold(each) not in taken)


def namesake(name: str) -> str | None:
    """The id of the player's own Pack that saving under this name would replace."""
    packs = library.library().packs
    return next((id for id in library.own_packs() if fold(packs[id].name) == fold(name)), None)


def import_pack(path: Path) -> str:
    """Returns its id. It replaces nothing: if another Pack has its name, it gets a number."""
    known, form = library.library(), read_sheet(path).form
    if form.pack and form != SheetForm(pack=form.pack):
        folder = home() / "content"
        raise BadInputError(path, f"holds more than a Pack; to use it all, put it in {folder}")
    draft = catalogue.draft(path.absolute(), known)
    twins = (id for id, each in known.drafts.items() if to_toml(each) == to_toml(draft))
    return next(twins, None) or library.save_pack(replace(draft, name=unused_name(draft.name))).stem


def export_pack(draft: Draft, path: Path) -> None:
    try:
        write_whole(to_toml(draft).encode(), path)
    except OSError as error:
        raise BadInputError(path, f"could not be saved ({error.strerror})") from None


def unsaved() -> Draft | None:
    """What was being built when the window closed. Raises BadInputError if it is damaged."""
    path = _unsaved_path()
    return catalogue.draft(path, library.library()) if path.is_file() else None


def keep_unsaved(draft: Draft) -> None:
    export_pack(draft, _unsaved_path())


def forget_unsaved() -> None:
    with suppress(OSError):  # at worst it is offered again
        _unsaved_path().unlink()


def _unsaved_path() -> Path:
    return home() / "unsaved-pack.toml"
