"""Everything a player can ask for. Content, a seed and a list of these decide a run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cache, lru_cache
from typing import Any, get_args

from pydantic import TypeAdapter

from game.core.grid import Pos


@dataclass(frozen=True, slots=True)
class Step:
    """Walk one tile. Walking into a foe attacks it, and into a door opens it."""

    dx: int
    dy: int


@dataclass(frozen=True, slots=True)
class Wait:
    """Let the rest of the turn pass."""


@dataclass(frozen=True, slots=True)
class Attack:
    at: Pos


@dataclass(frozen=True, slots=True)
class Cast:
    """Use a spell or an ability, perhaps spending more to enhance it in either way."""

    power: str
    at: Pos | None = None
    potency: int = 0
    difficulty: int = 0


@dataclass(frozen=True, slots=True)
class Use:
    """Drink, eat or read something carried."""

    item: int
    at: Pos | None = None


@dataclass(frozen=True, slots=True)
class Throw:
    item: int
    at: Pos | None = None


@dataclass(frozen=True, slots=True)
class PickUp:
    item: int


@dataclass(frozen=True, slots=True)
class Drop:
    item: int


@dataclass(frozen=True, slots=True)
class Equip:
    item: int


@dataclass(frozen=True, slots=True)
class Unequip:
    item: int


@dataclass(frozen=True, slots=True)
class Descend:
    """Take the exit underfoot, wherever it leads."""


@dataclass(frozen=True, slots=True)
class Sleep:
    hours: int


@dataclass(frozen=True, slots=True)
class Do:
    """Attempt a deed on whatever is at a tile, perhaps with or about an item."""

    deed: str
    at: Pos
    item: int | None = None


@dataclass(frozen=True, slots=True)
class Brew:
    """Make a potion from two kinds of ingredient, without the virtues that are boiled off."""

    first: str
    second: str
    boiled_off: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Design:
    """Build a piece of gear."""

    base: str
    material: str
    property: str = ""


@dataclass(frozen=True, slots=True)
class Feat:
    """An action that belongs to the ruleset, such as a stance or a conversion."""

    key: str
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Order:
    """Tell the companions in sight to "follow", to "stay", or to "attack" what is at a tile."""

    what: str
    at: Pos | None = None


@dataclass(frozen=True, slots=True)
class Answer:
    """The reply to the pending Choice. One that is not `final` only keeps a draft."""

    pick: str = ""
    points: tuple[tuple[str, int], ...] = ()
    final: bool = True


@dataclass(frozen=True, slots=True)
class Back:
    """Take back the last answer of character creation."""


@dataclass(frozen=True, slots=True)
class Abandon:
    pass


Plain = (
    Step
    | Wait
    | Attack
    | Cast
    | Use
    | Throw
    | PickUp
    | Drop
    | Equip
    | Unequip
    | Descend
    | Sleep
    | Do
    | Brew
    | Design
    | Feat
    | Order
    | Answer
    | Back
    | Abandon
)


@dataclass(frozen=True, slots=True)
class Insist:
    """Go ahead with a command that the engine first answered with a question."""

    command: Plain


Command = Plain | Insist
_BY_NAME: dict[str, type[Plain]] = {kind.__name__.lower(): kind for kind in get_args(Plain)}


def with_fields(command: Plain, values: Mapping[str, Any]) -> Plain:
    """An offer's command, once its aim or its amounts have been chosen."""
    return replace(command, **values)


def plain_of(command: Command) -> Plain:
    return command.command if isinstance(command, Insist) else command


def encode(command: Command) -> list[Any]:
    """A command as recordings store it: its name, then its fields in order."""
    if isinstance(command, Insist):
        return ["insist", *encode(command.command)]
    return [type(command).__name__.lower(), *(getattr(command, f.name) for f in fields(command))]


def decode(data: object) -> Command:
    """The reverse of `encode`. Raises ValueError for anything else."""
    if isinstance(data, list) and data and data[0] == "insist":
        return Insist(_decode_plain(data[1:]))
    return _decode_plain(data)


def _decode_plain(data: object) -> Plain:
    if not (isinstance(data, list) and data and isinstance(data[0], str) and data[0] in _BY_NAME):
        raise ValueError("not a command")
    if {list, dict}.isdisjoint(map(type, data)):
        return _validated_once(*data)
    return _validated(*data)


def _validated(name: str, *values: Any) -> Plain:
    adapter, names = _reader(name)
    return adapter.validate_python(dict(zip(names, values, strict=True)))


# Most of any recording is the same few steps and waits.
_validated_once = lru_cache(maxsize=256, typed=True)(_validated)


@cache
def _reader(name: str) -> tuple[TypeAdapter[Plain], list[str]]:
    kind = _BY_NAME[name]
    return TypeAdapter(kind), [field.name for field in fields(kind)]


MOST_BITS = 63


def _is_whole(value: object) -> bool:
    # Python refuses to write out an integer of thousands of digits, in a message or a recording.
    return type(value) is int and value.bit_length() <= MOST_BITS


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_pair(value: object, is_first: Callable[[object], bool] = _is_whole) -> bool:
    return type(value) is tuple and len(value) == 2 and is_first(value[0]) and _is_whole(value[1])


def _are_points(value: object) -> bool:
    return type(value) is tuple and all(_is_pair(each, _is_text) for each in value)


_FITS: dict[object, Callable[[object], bool]] = {
    int: _is_whole,
    int | None: lambda value: value is None or _is_whole(value),
    str: _is_text,
    bool: lambda value: type(value) is bool,
    Pos: _is_pair,
    Pos | None: lambda value: value is None or _is_pair(value),
    tuple[tuple[str, int], ...]: _are_points,
    tuple[str, ...]: lambda value: type(value) is tuple and all(map(_is_text, value)),
}
_FIELD_CHECKS = {
    kind: [(field.name, _FITS[field.type]) for field in fields(kind)] for kind in get_args(Plain)
}


def flaw_in(command: object) -> str | None:
    """Why this is no well-formed plain command. A bot can hand in anything at all."""
    checks = _FIELD_CHECKS.get(type(command))
    if checks is None:
        return "That is not a command."
    for name, fits in checks:
        if not fits(getattr(command, name)):
            return f"That is not a command: its '{name}' is of the wrong type."
    return None
