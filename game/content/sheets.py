"""One content file, parsed and checked for form, with its ids not yet looked up."""

import re
import tomllib
from pathlib import Path
from typing import NamedTuple

from game.content.animals import AnimalForm
from game.content.bulk import check_toml_size
from game.content.crews import CrewForm
from game.content.files import as_id, read_text
from game.content.foes import FoeForm
from game.content.forms import FileForm, fill, one_line
from game.content.gear import ArmourForm, ArtifactForm, WeaponForm
from game.content.pack_files import PackForm
from game.content.places import Place
from game.content.scenarios import ScenarioForm
from game.content.uses import GearForm, RitualForm
from game.model.errors import BadInputError

_FAULT_AND_PLACE = re.compile(r"(.*) \(at (.*)\)", re.DOTALL)


class SheetForm(FileForm, frozen=True, kw_only=True):
    """Any file may hold any mix of these."""

    weapon: tuple[WeaponForm, ...] = ()
    armour: tuple[ArmourForm, ...] = ()
    gear: tuple[GearForm, ...] = ()
    ritual: tuple[RitualForm, ...] = ()
    artifact: tuple[ArtifactForm, ...] = ()
    crew: tuple[CrewForm, ...] = ()
    animal: tuple[AnimalForm, ...] = ()
    foe: tuple[FoeForm, ...] = ()
    pack: PackForm | None = None
    scenario: ScenarioForm | None = None


class Sheet(NamedTuple):
    path: Path
    form: SheetForm

    @property
    def id(self) -> str:
        """The id of its pack and of its scenario."""
        return as_id(one_line(self.path.stem))

    @property
    def place(self) -> Place:
        return Place(str(self.path))


def read_sheet(path: Path) -> Sheet:
    return parse_sheet(read_text(path), path)


def parse_sheet(text: str, path: Path) -> Sheet:
    check_toml_size(text, path)
    return Sheet(path, fill(SheetForm, _parse_toml(text, path), Place(str(path))))


def _parse_toml(text: str, path: Path) -> object:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        parts = _FAULT_AND_PLACE.fullmatch(str(error))
        fault, place = parts.groups() if parts else (str(error), "")
        raise BadInputError(path, f"is not valid TOML ({fault})", place) from None
    except ValueError:
        raise BadInputError(path, "has a number with too many digits") from None
