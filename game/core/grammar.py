"""Making a verb phrase, as content writes it, agree with its subject."""

import re
from functools import lru_cache
from typing import NamedTuple

from game.core.text import capital, with_s

_IRREGULAR = {"are": "is", "have": "has", "go": "goes", "do": "does", "would": "would"}
_POSSESSIVES = re.compile(r"\b(its|his|her)\b")
_REFLEXIVES = re.compile(r"\b(itself|himself|herself)\b")
# These may stand before the verb. An ending cannot tell them: "barely", but "rally".
_VERB = re.compile(r"(?:(?:almost|barely|just|nearly|never|only|slowly|suddenly) )?([\w'-]+)")
_CLAUSE_JOINT = re.compile(r"(,? (?:and then|and|then) )")
# A clause that starts with one of these has a subject of its own.
_DETERMINERS = frozenset(
    {"a", "an", "the", "all", "each", "every", "some", "no", "its", "his", "her", "their", "your"}
    | {"it", "he", "she", "they", "you"}
)
# A word before one of these is a verb: "freeze over", "latch on".
_PARTICLES = frozenset({"on", "off", "up", "down", "in", "out", "over", "away", "back", "about"})


def is_determiner(word: str) -> bool:
    return word.lower() in _DETERMINERS


def _conjugated(clause: str) -> str:
    verb = _VERB.match(clause)
    if verb is None:
        return clause
    agreed = _IRREGULAR.get(verb[1]) or with_s(verb[1])
    return clause[: verb.start(1)] + agreed + clause[verb.end() :]


def _goes_on_with_a_verb(before: str, clause: str) -> bool:
    """Tells "lunge and latch on" from "spit fire and ash" and "knock, and the walls answer"."""
    words = clause.split()
    if not words or words[0] in _DETERMINERS:
        return False
    is_bare_verb = " " not in before
    return is_bare_verb or (len(words) > 1 and words[1] in _PARTICLES | _DETERMINERS)


@lru_cache(maxsize=1024)
def third_person(phrase: str) -> str:
    first, *rest = _CLAUSE_JOINT.split(phrase)
    text, before = _conjugated(first), first
    for joint, clause in zip(rest[::2], rest[1::2], strict=True):
        text += joint + (_conjugated(clause) if _goes_on_with_a_verb(before, clause) else clause)
        before = clause
    return text


def second_person(phrase: str) -> str:
    return _REFLEXIVES.sub("yourself", _POSSESSIVES.sub("your", phrase))


class Noun(NamedTuple):
    """Someone as the log names them, able to agree with a verb."""

    text: str
    is_you: bool = False

    def __str__(self) -> str:
        return self.text

    def does(self, phrase: str, rest: str = "") -> str:
        """`does("break free")` gives "You break free" or "The rat breaks free".

        `rest` follows as it is, so a name in it is never taken for a verb.
        """
        agreed = second_person(phrase) if self.is_you else third_person(phrase)
        return f"{capital(self.text)} {agreed} {rest}".rstrip()


YOU = Noun("you", is_you=True)
SOMETHING = Noun("something")
