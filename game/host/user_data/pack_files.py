"""The player's Packs as files: naming, importing, exporting, and keeping one that is unsaved."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from game.content import catalogue
from game.content.catalogue import ContentFileForm, read_content_file
from game.content.io.files import wrap_os_errors, write_atomically
from game.content.io.names import fold
from game.content.io.schema import LONGEST_NAME
from game.content.packs.draft import PackDraft
from game.content.packs.toml_format import to_toml
from game.host.setup import content_library
from game.host.user_data.data_folder import data_folder_path
from game.model.errors import BadInputError


def unused_name(name: str) -> str:
    taken = {fold(pack.name) for pack in content_library.library().packs.values()}
    names = (name if n == 1 else f"{name[: LONGEST_NAME - 5].strip()} {n}" for n in count(1))
    return next(each for each in names if fold(each) not in taken)


def own_pack_named(name: str) -> str | None:
    """The id of the player's own Pack that saving under this name would replace."""
    packs, own = content_library.library().packs, content_library.own_packs()
    return next((id for id in own if fold(packs[id].name) == fold(name)), None)


def import_pack(path: Path) -> str:
    """Imports a Pack and returns its id. It replaces nothing: a taken name gets a number."""
    known, form = content_library.library(), read_content_file(path).form
    if form.pack and form != ContentFileForm(pack=form.pack):
        folder = data_folder_path() / "content"
        raise BadInputError(path, f"holds more than a Pack; to use it all, put it in {folder}")
    draft = catalogue.draft(path.absolute(), known)
    duplicates = (id for id, each in known.drafts.items() if to_toml(each) == to_toml(draft))
    duplicate = next(duplicates, None)
    return duplicate or content_library.save_pack(replace(draft, name=unused_name(draft.name))).stem


def export_pack(draft: PackDraft, path: Path) -> None:
    with wrap_os_errors(path, "could not be saved"):
        write_atomically(to_toml(draft).encode(), path)


def load_unsaved() -> PackDraft | None:
    """Loads the Draft that was open when the window closed. Raises BadInputError if damaged."""
    path = _unsaved_path()
    return catalogue.draft(path, content_library.library()) if path.is_file() else None


def keep_unsaved(draft: PackDraft) -> None:
    export_pack(draft, _unsaved_path())


def delete_unsaved() -> None:
    with suppress(OSError):  # at worst it is offered again
        _unsaved_path().unlink()


def _unsaved_path() -> Path:
    return data_folder_path() / "unsaved-pack.toml"
