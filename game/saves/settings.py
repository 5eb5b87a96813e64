"""The player's settings.toml: read with located errors, written without losing comments."""

from collections.abc import MutableMapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

import tomli
from pydantic import BeforeValidator, Field, ValidationError

from game.core.errors import GameError
from game.core.files import write_atomically
from game.packs.explain import explain
from game.packs.fields import Name
from game.packs.problems import Problem
from game.packs.schemas.base import Model
from game.packs.source import Table, read_file

SETTINGS_VERSION = 1
ThemeName = Literal["dark", "light", "high-contrast", "colour-blind"]


def _theme_name(value: object) -> object:
    return (
        "-".join(value.casefold().replace("color", "colour").split())
        if isinstance(value, str)
        else value
    )


Keys = Annotated[
    list[Name], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class Values(Model):
    version: Annotated[int, Field(ge=1, le=SETTINGS_VERSION)] = SETTINGS_VERSION
    theme: Annotated[ThemeName, BeforeValidator(_theme_name)] = "dark"
    ascii: bool = False
    animations: bool = True
    tips: bool = True
    arithmetic: bool = True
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
        if settings.path.exists():
            table = settings._table = read_file(
                settings.path, settings.path.resolve().parent, "", problems
            )
            data = dict(table or {})
            try:
                Values.model_validate(data)
            except ValidationError as error:
                problems += explain(error, Values, table, None) if table else ()
                wrong = {detail["loc"][0] for detail in error.errors()}
                data = {key: value for key, value in data.items() if key not in wrong}
            settings.values = Values.model_validate(data)
        settings.problems = list(map(str, problems))
        return settings

    def report(self, action: str, message: str) -> None:
        """Note a problem with the keys of an action, at its line."""
        origin = self._table.origin_of(("keys", action)) if self._table else None
        self.problems.append(str(Problem(origin, message)))

    def change(self, **changes: object) -> None:
        """It takes effect at once. Raises GameError if it could not also be kept."""
        import tomlkit

        self.values = self.values.model_copy(update=changes)
        try:
            text = self.path.read_text(encoding="utf-8-sig") if self.path.exists() else ""
            if tomli.loads(text).get("version", SETTINGS_VERSION) != SETTINGS_VERSION:
                raise ValueError
            document = tomlkit.parse(text)
        except (ValueError, OSError, RecursionError):
            raise GameError(
                f"This lasts until you quit: {self.path} needs mending first."
            ) from None
        _put(document, "version", SETTINGS_VERSION)
        for key, value in changes.items():
            _put(document, key, value)
        write_atomically(self.path.resolve(), tomlkit.dumps(document).encode())


def _put(table: MutableMapping[str, Any], key: str, value: object) -> None:
    """Set a key as the player spelled it, keeping whatever else its table holds."""
    key = next((written for written in table if written.casefold() == key), key)
    if isinstance(value, dict) and isinstance(table.get(key), dict):
        for inner, each in value.items():
            _put(table[key], inner, each)
    else:
        table[key] = value
