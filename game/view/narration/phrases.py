"""The forms that the narrator's lines take."""

from game.api.events import Event, Roll, Rolled, Said, Terms, Tone
from game.core.grammar import SOMETHING
from game.core.text import listed
from game.engine.facts import Who
from game.packs.content import Content


def say(text: str, tone: Tone = "plain", working: str = "") -> list[Event]:
    return [Said(text, tone, working)] if text else []


def tell(
    who: Who, verb: str, rest: str = "", tone: Tone = "plain", working: str = ""
) -> list[Event]:
    """What a creature does, if the hero saw it."""
    return say(f"{who.noun.does(verb, rest)}.", tone, working) if who.is_seen else []


def report(text: str, tone: Tone, roller: Who, turn: int, roll: Roll) -> Rolled:
    return Rolled(text, tone, turn, roller.name if roller.is_seen else SOMETHING.text, roll)


def tone_for(who: Who, is_good: bool) -> Tone:
    """How to tell of something good or bad for this creature."""
    if not who.is_hero:
        return "plain"
    return "good" if is_good else "bad"


def _as_a_cause(content: Content, name: str) -> str:
    """A status is named by an adjective: "stopped by being on guard", but "by spinning"."""
    is_status = any(status.name == name for status in content.statuses.values())
    return f"being {name}" if is_status and not name.endswith("ing") else name


def resisted(content: Content, victim: Who, damage: int, dealt: int, resistances: Terms) -> str:
    """To follow the damage that was dealt. What is in the victim's own nature bears its name."""
    if damage == dealt:
        return ""
    is_less = dealt < damage
    sources = (name for name, share in resistances if (share > 0) == is_less)
    names = listed(
        dict.fromkeys(_as_a_cause(content, name) for name in sources if name != victim.name)
    )
    if is_less:
        return f" ({damage - dealt} {f'stopped by {names}' if names else 'resisted'})"
    return f" ({dealt - damage} of it from {names or 'a weakness'})"
