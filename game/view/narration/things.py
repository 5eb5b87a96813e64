"""What happens to items and gold."""

from game.api.events import Event, Tone
from game.core.text import capital, plural, some, with_article, your
from game.engine import facts
from game.packs.content import Content
from game.view.mending import how_to_mend
from game.view.narration.phrases import say, tell

# {a} is "a sword" or "3 darts", and {your} is "your sword".
_HANDLED: dict[str, tuple[str, Tone]] = {
    "picked_up": ("You pick up {a}.", "plain"),
    "pocketed": ("You pocket {a}.", "plain"),
    "received": ("You get {a}.", "good"),
    "dropped": ("You drop {a}.", "plain"),
    "spilled": ("Your pack is full; {your} falls at your feet.", "plain"),
    "too_heavy": ("You can carry no more weight, and leave {a} at your feet.", "warning"),
    "used": ("You {verb} {a}.", "plain"),
    "read": ("", "plain"),
    "lost": ("You part with {a}.", "plain"),
    "recharged": ("{your} is recharged.", "good"),
    "drained": ("{your} is drained.", "bad"),
    "cursed": ("{your} is cursed!", "warning"),
    "cleansed": ("The curse leaves {your}.", "good"),
    "knocked_away": ("{your} is knocked to the ground!", "warning"),
    "eaten": ("You eat {a}.", "plain"),
    "thrown": ("You throw {a}.", "plain"),
    "put_on": ("You {don} {a}.", "plain"),
    "put_away": ("You put away {your}.", "plain"),
    "gone_from_use": ("You no longer have {your}.", "plain"),
    "concealed": ("No thief will find {your}.", "good"),
    "reworked": ("You now have {a}.", "good"),
    "corroded": ("{your} corrodes.", "bad"),
}


def words(content: Content, fact: facts.Fact) -> list[Event] | None:
    match fact:
        case facts.ItemHandled(what=what, how="worn_down"):
            loss = "does less damage" if content.items[what.kind].weapon else "protects less"
            text = f"{your(what.name)} is the worse for wear, and {loss}. {how_to_mend(content)}"
            return say(capital(text.rstrip()), "warning")
        case facts.ItemHandled(what=what):
            (form, tone), kind = _HANDLED[fact.how], content.items[what.kind]
            if fact.how == "gone_from_use" and kind.stacks:
                return say(f"You have no more {plural(kind.name)} ready.")
            don = "ready" if kind.weapon else "put on"
            text = form.format(a=some(what.name), your=your(what.name), verb=kind.verb, don=don)
            return say(capital(text), tone)
        case facts.Sold():
            return say(f"You sell {some(fact.what.name)} for {fact.price} gold.")
        case facts.GoldTaken(amount=0):
            return tell(fact.who, "have nothing to give")
        case facts.GoldTaken():
            return say(f"You get {fact.amount} gold.", "good")
        case facts.GoldChanged(by=0):
            return []
        case facts.GoldChanged(by=by):
            return (
                say(f"You get {by} gold.", "good")
                if by > 0
                else say(f"You lose {-by} gold.", "bad")
            )
        case facts.Robbed():
            return _robbed(fact) if fact.victim.is_hero else []
        case facts.FoundNothing():
            return say("There is nothing worth keeping.")
        case facts.Identified():
            name = with_article(content.items[fact.kind].name)
            return say(f"The {fact.disguise} is {name}.", "good")
    return None


def _robbed(fact: facts.Robbed) -> list[Event]:
    spoils = [f"{fact.gold} gold"] if fact.gold else []
    if fact.what:
        spoils.append(some(fact.what.name))
    return say(fact.thief.noun.does("steal", f"{' and '.join(spoils)}!"), "warning")
