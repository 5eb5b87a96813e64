"""What a siege takes, and what the digging changes."""

from game.api.events import Event, Milestone
from game.core.clock import span_text
from game.core.grid import compass
from game.core.text import capital
from game.engine import facts
from game.packs.content import Content
from game.packs.schemas.sieges import Stake
from game.view.narration.phrases import say


def words(content: Content, fact: facts.Fact) -> list[Event] | None:
    def name(key: str) -> str:
        return capital(content.all(Stake)[key].name)

    def foretold(key: str | None, turns: int) -> str:
        return f"{name(key)} is next, in {span_text(turns)}." if key else "It was the last."

    match fact:
        case facts.StakeLost():
            heading, flavour = f"{name(fact.stake)} has fallen", content.all(Stake)[fact.stake]
            parts = (f"{heading}.", flavour.description, foretold(fact.next, fact.turns_left))
            return [*say(" ".join(filter(None, parts)), "bad"), Milestone("advance", heading)]
        case facts.StakeShored():
            text = f"{name(fact.stake)} is shored up. {foretold(fact.next, fact.turns_left)}"
            return say(text, "good")
        case facts.FallMoved():
            text = f"{name(fact.stake)} now has {span_text(fact.turns_left)}."
            return say(text, "good" if fact.is_later else "bad")
        case facts.RuinFound():
            where = compass(fact.seen_from, fact.at)
            return say(
                f"{name(fact.stake)} has come down on this floor, to the {where}.", "warning"
            )
        case facts.FloorShifted():
            news = ["A new tunnel breaks through."] if fact.has_opened else []
            news += ["A passage falls in."] if fact.has_closed else []
            return say(" ".join(news))
    return None
