"""From a command's facts to its events."""

from collections.abc import Iterable, Sequence

from game.api.events import Event, Milestone, Said
from game.engine import facts
from game.packs.content import Content
from game.view.narration import creatures, hero, sieges, story, things
from game.view.narration.blows import Series, attack_lines, extended

# These are for reactions alone. What the hero sees of them is on the map.
SILENT = (
    facts.TurnBegan,
    facts.Moved,
    facts.Hit,
    facts.Felled,
    facts.HourStruck,
    facts.Leaving,
    facts.VariableSet,
)
# Of a command with more events than both of these together, the middle is left out.
FIRST_KEPT, LAST_KEPT = 100, 300


def series_after(series: Series, happened: Iterable[facts.Fact]) -> Series:
    """The run of like blows that the next command could still add to."""
    for fact in happened:
        if not isinstance(fact, SILENT):
            series = extended(series, fact)
    return series


def narrate(content: Content, series: Series, happened: Sequence[facts.Fact]) -> tuple[Event, ...]:
    events: list[Event] = []
    earlier = None
    for fact in happened:
        if isinstance(fact, SILENT):
            continue
        series = extended(series, fact)
        if isinstance(fact, facts.Attacked):
            events += attack_lines(content, series)
        elif not creatures.goes_without_saying(content, earlier, fact):
            events += words_for(content, fact)
        if not isinstance(fact, facts.Swept):
            earlier = fact
    return _shortened(events)


def words_for(content: Content, fact: facts.Fact) -> list[Event]:
    for words in (creatures.words, things.words, hero.words, story.words, sieges.words):
        if (events := words(content, fact)) is not None:
            return events
    raise LookupError(f"the narrator has no words for {type(fact).__name__}")


def _shortened(events: list[Event]) -> tuple[Event, ...]:
    middle = events[FIRST_KEPT:-LAST_KEPT]
    if not middle:
        return tuple(events)
    marks = list(dict.fromkeys(event for event in middle if isinstance(event, Milestone)))
    gap = Said(f"Much else happens: {len(middle)} lines are left out.")
    return (*events[:FIRST_KEPT], gap, *marks[:FIRST_KEPT], *events[-LAST_KEPT:])
