"""The player's settings.toml: read with located errors, written without losing comments."""

from collections.abc import MutableMapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli
from pydantic import BeforeValidator, Field, ValidationError

from game.core.errors import GameError
from game.core.files import write_atomically
from game.core.paths import real
from game.packs.explain import explain
from game.packs.fields import Name
from game.packs.problems import Problem
from game.packs.schemas.base import Model
from game.packs.source import Table, read_file

SETTINGS_VERSION = 1
ThemeName = Literal["dark", "light", "high-contrast", "colour-blind"]


def _theme_name(value: object) -> object:
    if not isinstance(value, str):
        return value
    return "-".join(value.casefold().replace("color", "colour").split())


def _key_names(value: object) -> list[object]:
    """One key needs no brackets, and a digit needs no quotes."""
    keys = value if isinstance(value, list) else [value]
    return [str(key) if type(key) is int else key for key in keys]


Keys = Annotated[list[Name], BeforeValidator(_key_names)]


class Values(Model):
    version: Annotated[int, Field(ge=1, le=SETTINGS_VERSION)] = SETTINGS_VERSION
    theme: Annotated[ThemeName, BeforeValidator(_theme_name)] = "dark"
    ascii: bool = False
    animations: bool = True
    tips: bool = True
    arithmetic: bool = False
    cursor: bool = False
    danger_percent: Annotated[int, Field(ge=0, le=100)] = 5
    mods: list[Name] = []
    tips_seen: list[Name] = []
    keys: dict[str, Keys] = {}


@dataclass
class Settings:
    path: Path
    values: Values = field(default_factory=Values)
    problems: list[str] = field(default_factory=list)
    _table: Table | None = None

    @classmethod
    def load(cls, folder: Path) -> "Settings":
        """A wrong line is reported and left out; the rest still count."""
        settings, problems = cls(folder / "settings.toml"), list[Problem]()
        table = None
        if not _is_missing(settings.path):
            table = read_file(settings.path, real(settings.path).parent, "", problems)
        if table is not None:
            settings._table = table
            try:
                settings.values = Values.model_validate(dict(table))
            except ValidationError as error:
                problems += explain(error, Values, table, None)
                settings.values = Values.model_validate(_without_faults(table, error))
        settings.problems = list(map(str, problems))
        return settings

    def report(self, action: str, message: str) -> None:
        """Note a problem with the keys of an action, at its line."""
        origin = self._table.origin_of(("keys", action)) if self._table else None
        self.problems.append(str(Problem(origin, message)))

    def change(self, **changes: object) -> None:
        """It takes effect at once. Raises GameError if it could not also be kept."""
        import tomlkit
        from tomlkit.exceptions import TOMLKitError

        self.values = self.values.model_copy(update=changes)
        try:
            document = tomlkit.parse(self._text_to_change())
            for key, value in {"version": SETTINGS_VERSION, **changes}.items():
                _put(document, key, value)
            text = tomlkit.dumps(document)
            # Never write what the next launch could not read.
            tomli.loads(text)
        except (ValueError, OSError, RecursionError, TOMLKitError):
            raise GameError(
                f"This lasts until you quit: {self.path} needs mending first."
            ) from None
        write_atomically(real(self.path), text.encode())

    def _text_to_change(self) -> str:
        if _is_missing(self.path):
            return ""
        table = read_file(self.path, real(self.path).parent, "", [])
        if table is None or table.get("version", SETTINGS_VERSION) != SETTINGS_VERSION:
            raise ValueError("it cannot be read, or is from a later version")
        return table.origin.file.text


def _without_faults(table: Table, error: ValidationError) -> dict[str, Any]:
    rest = dict(table)
    for setting, *within in (detail["loc"] for detail in error.errors()):
        if setting == "keys" and within:
            rest["keys"] = {key: value for key, value in rest["keys"].items() if key != within[0]}
        else:
            rest.pop(str(setting), None)
    return rest


def _is_missing(path: Path) -> bool:
    """A file that is out of reach is not missing: it must be reported, and never written over."""
    try:
        path.stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _put(table: MutableMapping[str, Any], key: str, value: object) -> None:
    """Set a key as the player spelled it, keeping whatever else its table holds."""
    key = next((written for written in table if written.casefold() == key), key)
    if isinstance(value, dict) and isinstance(table.get(key), dict):
        for inner, each in value.items():
            _put(table[key], inner, each)
    else:
        table[key] = value
