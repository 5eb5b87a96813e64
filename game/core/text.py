"""Wording helpers, and the check that keeps terminal escapes out of other people's text."""

import re
import unicodedata
from collections.abc import Iterable

# C0 and C1 controls, line separators, direction overrides and lone surrogates.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def has_control_characters(text: str) -> bool:
    return _CONTROL.search(text) is not None


def printable(text: str) -> str:
    """The text with each control character spelled out, for quoting it in an error."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def folded(text: str) -> str:
    """Without letter case or accents, for searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_proper(name: str) -> bool:
    return name[:1].isupper() or name.startswith("the ")


def with_article(name: str) -> str:
    if is_proper(name):
        return name
    return f"an {name}" if name[:1] in "aeiou" else f"a {name}"


def some(name: str) -> str:
    """With an article, unless it starts with a count."""
    return name if name[0].isdigit() else with_article(name)


def your(name: str) -> str:
    return f"your {name.removeprefix('the ')}"


def with_s(word: str) -> str:
    """A noun's plural or a verb's third person, which English forms alike."""
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return word + "es"
    if word.endswith("y") and word[-2:-1] not in "aeiou":
        return word[:-1] + "ies"
    return word + "s"


def plural(name: str) -> str:
    head, of, tail = name.partition(" of ")
    return with_s(head) + of + tail


def counted(count: int, name: str) -> str:
    return f"{count} {name if count == 1 else plural(name)}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    *most, last = list(words) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def percent(chance: float) -> str:
    """Never rounds a small risk to 0% or a likely thing to 100%."""
    if 1e-7 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-7 else f"{chance:.0%}"


def summed(terms: Iterable[tuple[str, int]], first: str = "") -> str:
    """Named terms as arithmetic: "10 + COR 2 − rust 1". A term with no name is a plain number."""
    text = first
    for name, amount in terms:
        term = f"{name} {abs(amount)}".strip()
        if text:
            text += f" − {term}" if amount < 0 else f" + {term}"
        else:
            text = f"−{term}" if amount < 0 else term
    return text
