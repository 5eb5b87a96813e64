"""A term compared with a number, as a person would say it: "are below 40% of your life"."""

from game.core.text import counted, plural

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")
_SHARES = {"<": "below", "<=": "at or below", ">": "above", ">=": "at or above", "==": "at"}
_QUANTITIES = {"<": "less than", "<=": "at most", ">": "more than", ">=": "at least", "==": "just"}
# Terms that measure something, each with its verb.
_STOCKS = {
    "life": ("have", "life"),
    "magic": ("have", "{pool}"),
    "ap_left": ("have", "Action Points"),
    "gold": ("have", "gold"),
    "dealt": ("do", "damage"),
}
# Terms that count something. {} stands for the term's words.
_THINGS = {"has": "stack of {}", "charges": "charge", "companions": "companion"}
_NEIGHBOURS = {"foes_beside": "foe", "friends_beside": "friend"}


def truth_asked(sign: str, number: int) -> bool | None:
    """Of what is never negative: True if the comparison asks for any, False if for none."""
    if (sign, number) in ((">", 0), (">=", 1), ("!=", 0)):
        return True
    return False if (sign, number) in (("==", 0), ("<=", 0), ("<", 1)) else None


def _inclusive(sign: str, number: int) -> tuple[str, int]:
    return {"<": ("<=", number - 1), ">": (">=", number + 1)}.get(sign, (sign, number))


def _how_many(sign: str, number: int, thing: str) -> str:
    sign, number = _inclusive(sign, number)
    count = _NUMBERS[number] if 0 <= number < len(_NUMBERS) else str(number)
    if sign == ">=":
        return f"{count} or more {plural(thing)}"
    things = f"{count} {thing if number == 1 else plural(thing)}"
    return f"{_QUANTITIES[sign]} {things}" if number else things


def how_much(sign: str, number: int, stock: str) -> str:
    """As in "more than 2 heads". Not for "!="."""
    return f"{_QUANTITIES[sign]} {number} {stock}"


def _life_share(sign: str, number: int) -> str:
    if number == 100 and sign in ("<", ">=", "=="):
        return "are hurt" if sign == "<" else "are unhurt"
    return f"are {_SHARES[sign]} {number}% of {{its}} life"


def _distance(sign: str, number: int) -> str:
    sign, number = _inclusive(sign, number)
    if number == 1 and sign != ">=":
        return "are adjacent"
    forms = {"<=": "are within {}", ">=": "are at least {} away", "==": "are {} away"}
    return forms[sign].format(counted(number, "tile"))


def bounded(name: str, sign: str, number: int) -> str:
    """What is said of the term's subject, in the form of `TermKind.says`. Empty if nothing suits."""
    if sign == "!=":
        return ""
    if name == "life_percent":
        return _life_share(sign, number)
    if name == "distance":
        return _distance(sign, number)
    if name == "level":
        sign, number = _inclusive(sign, number)
        return f"are level {number}" + {"<=": " or lower", ">=": " or higher"}.get(sign, "")
    if name in _NEIGHBOURS:
        return f"are beside {_how_many(sign, number, _NEIGHBOURS[name])}"
    if name in _THINGS:
        return f"have {_how_many(sign, number, _THINGS[name])}"
    if name in _STOCKS:
        (verb, stock), truth = _STOCKS[name], truth_asked(sign, number)
        if truth is None:
            return f"{verb} {how_much(sign, number, stock)}"
        return f"{verb} {'any' if truth else 'no'} {stock}"
    return ""
