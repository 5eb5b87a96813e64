"""Which key does what. A key is the character typed, or else its name, such as "ctrl+p"."""

import re
from dataclasses import dataclass

import tomli

from game.core.errors import suggestion
from game.core.grid import Pos
from game.core.paths import ASSETS
from game.saves.settings import Settings

DIRECTIONS: dict[str, Pos] = {
    "north": (0, -1),
    "south": (0, 1),
    "west": (-1, 0),
    "east": (1, 0),
    "north_west": (-1, -1),
    "north_east": (1, -1),
    "south_west": (-1, 1),
    "south_east": (1, 1),
}
NAMED_KEYS = (
    *("up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *("tab", "enter", "insert", "delete", "backspace"),
    *(f"f{number}" for number in range(1, 13)),
)
# Space confirms dangers and Esc backs out, so neither may be given to anything else.
RESERVED = ("ctrl+c", "ctrl+z", "escape", "space")
_SHOWN = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc"}
_SHOWN |= {"pageup": "PageUp", "pagedown": "PageDown"}


def shown(key: str) -> str:
    return _SHOWN.get(key) or (key if len(key) == 1 else key.title())


def _as_reported(written: str) -> str:
    """The name that the key has when it is pressed."""
    if len(written) == 1:
        return written
    return written.casefold().replace(" ", "").replace("shift+ctrl+", "ctrl+shift+")


def key_problem(key: str) -> str | None:
    if key in RESERVED or key == " ":
        return f"{shown(key)} is kept for quitting, suspending, backing out and confirming"
    base = re.sub(r"^((ctrl|shift)\+)+", "", key)
    is_chord = key.startswith("ctrl+") and len(base) == 1 and base.isalnum()
    if len(key) == 1 or base in NAMED_KEYS or is_chord:
        return None
    return f"there is no key '{key}'.{suggestion(key, NAMED_KEYS)}"


@dataclass
class Action:
    id: str
    group: str
    name: str
    keys: list[str]
    # What is typed for it in plain play.
    word: str


class Keymap:
    FURTHER_HELP: tuple[str, ...] = (
        "Ctrl+C saves and quits, and Ctrl+Z suspends.",
        "Click to walk there; right-click to examine.",
        "In a race, a faint @ is your rival's ghost.",
        "Tab turns to the manual, and / searches all of it.",
    )

    def __init__(self, settings: Settings) -> None:
        groups = tomli.loads((ASSETS / "keys.toml").read_text(encoding="utf-8"))
        self.actions = {
            key: Action(key, group, entry["name"], entry["keys"], entry.get("word", key))
            for group, entries in groups.items()
            for key, entry in entries.items()
        }
        chosen: dict[str, str] = {}
        for action, written in settings.values.keys.items():
            keys = [_as_reported(key) for key in written]
            problems = list(filter(None, map(key_problem, keys)))
            problems += [
                f"'{key}' is already the key for {chosen[key]}" for key in keys if key in chosen
            ]
            if action not in self.actions:
                problems = [f"there is no action '{action}'.{suggestion(action, self.actions)}"]
            if problems:
                settings.report(action, problems[0])
            else:
                chosen |= dict.fromkeys(keys, action)
                self.bind(action, keys)
        self._index()

    def _index(self) -> None:
        self._by_key = {key: action.id for action in self.actions.values() for key in action.keys}

    def bind(self, action: str, keys: list[str]) -> dict[str, list[str]]:
        """Returns the new keys of every action that this changed."""
        changed = {action: keys}
        for other in self.actions.values():
            if other.id != action and set(other.keys) & set(keys):
                changed[other.id] = [key for key in other.keys if key not in keys]
        for each, its_keys in changed.items():
            self.actions[each].keys = its_keys
        self._index()
        return changed

    def action(self, key: str) -> str:
        return self._by_key.get(key, "")

    def direction(self, key: str) -> Pos | None:
        return DIRECTIONS.get(self.action(key))

    def key(self, action: str) -> str:
        """The first key of an action, as the player would read it."""
        return next(map(shown, self.actions[action].keys), "")

    def keys(self, action: str) -> str:
        return " ".join(map(shown, self.actions[action].keys))
