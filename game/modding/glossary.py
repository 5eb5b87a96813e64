"""The tables of terms and events in the reference, from the same words that descriptions use."""

from collections.abc import Iterator

from game.core.grammar import Noun
from game.engine.queries.events import BY_NAME
from game.engine.queries.terms import TERMS, TermKind
from game.engine.queries.wording import ANY_POOL

_HEADINGS = {
    "creature": "Of a creature: bare or after `self.`, `target.`, `other.` or `hero.`",
    "item": "Of an item: after `item.`, or bare where no creature has such a term",
    "world": "Of the run and the floor",
    "event": "Of an event",
}


def _meaning(kind: TermKind) -> str:
    words = [each.upper() for each in kind.takes]
    subject = Noun(kind.subject or "it", is_you=kind.subject == "you")
    verb, _, rest = kind.says.partition(" ")
    said = f"1 if {subject.text}{subject.does(verb, rest)[len(subject.text) :]}"
    text = (kind.counts or said).format(*words, its="its", it="it", pool=ANY_POOL)
    return f"{text}, in points of life" if kind.is_life else text


def term_tables() -> Iterator[str]:
    yield "## Terms\n"
    yield "The last word in brackets may be repeated, for any of several: `has(poisoned, burning)`.\n"
    for about, heading in _HEADINGS.items():
        yield f"{heading}\n\n| Term | Value |\n|---|---|"
        for (each, name), kind in TERMS.items():
            if each == about:
                form = f"{name}({', '.join(kind.takes).upper()})" if kind.takes else name
                yield f"| `{form}` | {_meaning(kind)} |"
        yield ""


def event_table() -> Iterator[str]:
    yield "## Events\n"
    yield "| `when` | It happens when | It tells |\n|---|---|---|"
    for name, event in BY_NAME.items():
        subject = Noun("the hero" if event.is_heros else "a creature")
        text = event.says if event.is_public else subject.does(event.says)
        text = text[0].lower() + text[1:] + (" (everything hears it)" if event.is_public else "")
        yield f"| `{name}` | {text} | {' '.join(f'`{each}`' for each in event.tells)} |"
    yield ""
