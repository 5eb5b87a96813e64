"""What only the hero does: arriving, trying, learning, growing and ending."""

from game.api.events import Event, Milestone, Tone
from game.core.text import capital, counted, is_proper, listed, with_article, your
from game.engine import facts
from game.engine.effects.learning import REVELATIONS
from game.packs.content import Content
from game.view.narration.endings import culprit, ending_of
from game.view.narration.phrases import report, say, tell

# What is said on a success, and on a failure.
_WORK = {
    "brew": ("The brew clears.", "The brew curdles."),
    "design": ("The design is sound.", "The design does not work, so you leave the property out."),
    "build": ("It holds together.", "You spoil the materials."),
}


def words(content: Content, fact: facts.Fact) -> list[Event] | None:
    match fact:
        case facts.RunBegan():
            return say(content.dungeon.description)
        case facts.RunEnded():
            return _run_ended(content, fact)
        case facts.Entered():
            return _entered(content, fact)
        case facts.Slept(was_woken=True):
            return say(f"You are woken after {counted(fact.hours, 'hour')}.", "warning")
        case facts.Slept():
            return say(f"You sleep for {counted(fact.hours, 'hour')}.")
        case facts.Blundered():
            return say(f"You blunder into {fact.into.noun}.", "warning")
        case facts.Noticed(roll=roll):
            text = f"You notice {with_article(fact.name)} ({roll.label})."
            return [report(text, "warning", fact.hero, fact.turn, roll)]
        case facts.Searched(found=[]):
            return say("You find nothing.")
        case facts.Searched():
            return say(f"You find {listed(map(with_article, fact.found))}.", "warning")
        case facts.DeedTried():
            return _deed_tried(content, fact)
        case facts.NearlyKilled():
            return [Milestone("peril", f"Nearly killed by {culprit(content, fact.cause)}")]
        case facts.Revealed():
            return say(f"You learn {REVELATIONS[fact.what]}.", "good")
        case facts.WorkTried(roll=roll):
            text = _WORK[fact.work][not roll.success]
            return [report(text, "good" if roll.success else "bad", fact.hero, fact.turn, roll)]
        case facts.VirtuesLearned():
            return say(f"The {fact.ingredient} holds {listed(fact.names)}.", "good")
        case facts.RecipeLearned():
            return say(f"You work out a recipe: {content.deeds[fact.deed].name}.", "good")
        case facts.SpellLearned():
            return say(f"You learn {content.spells[fact.spell].name}.", "good")
        case facts.AttributeRaised(name=name):
            return say(
                f"Your {name} rises." if name else "You can grow no further that way.", "good"
            )
        case facts.Overcame(is_boss=True):
            # It may have fallen out of sight, where nothing else would tell of it.
            name = content.monsters[fact.monster].name
            text = f"You have overcome {name if is_proper(name) else f'the {name}'}."
            return [*say(text, "good"), Milestone("boss", f"Overcame {name}")]
        case facts.Overcame():
            return []
        case facts.SlippedPast():
            return say(f"You have slipped past {counted(fact.foes, 'foe')}.", "good")
        case facts.ExperienceGained():
            return say(f"You gain {fact.amount} XP.", "plain" if fact.is_for_a_foe else "good")
        case facts.CaughtUp():
            return say(f"You win back {fact.amount} of the XP spent on an attribute.", "good")
        case facts.LevelGained(level=level):
            mark = Milestone("advance", f"Reached level {level}")
            return [*say(f"You reach level {level}.", "good"), mark]
        case facts.Chose(key="advance"):
            return [*say(fact.text, "good"), Milestone("advance", fact.text.removesuffix("."))]
        case facts.Chose():
            return say(fact.text, "good")
        case facts.Ordered():
            return _ordered(fact)
        case facts.Grew():
            return tell(fact.who, "reach", f"level {fact.level}", "good")
        case facts.LeftBehind(name=name):
            return say(f"You leave {name if is_proper(name) else your(name)} behind.", "bad")
        case facts.FeatUsed():
            return say(fact.text)
    return None


def _ordered(fact: facts.Ordered) -> list[Event]:
    listeners = listed(dict.fromkeys(str(who.noun) for who in fact.listeners))
    if fact.quarry:
        return say(f"You set {listeners} on {fact.quarry.noun}.")
    return say(f"You tell {listeners} to {'stay' if fact.is_to_stay else 'follow'}.")


def _run_ended(content: Content, fact: facts.RunEnded) -> list[Event]:
    ending = ending_of(content, fact.fate, fact.depth)
    tone: Tone = "good" if ending.state == "won" else "danger"
    lines = ("You die.",) if ending.state == "dead" else ending.epilogue
    return [*(event for line in lines for event in say(line, tone)), Milestone("end", ending.text)]


def _entered(content: Content, fact: facts.Entered) -> list[Event]:
    floor = content.floors[fact.floor]
    region = content.regions[floor.region]
    verb = "Reached" if fact.is_first_visit else "Went back to"
    # A side floor shares its depth with one on the main road.
    where = f"floor {floor.depth}, {region.name}" if floor.side else f"floor {floor.depth}"
    events = [
        Milestone("floor", f"{verb} {where}"),
        *say(f"Floor {floor.depth}: {region.name}.", "good"),
    ]
    return (
        events + say(region.description) if fact.is_new_region and fact.is_first_visit else events
    )


def _deed_tried(content: Content, fact: facts.DeedTried) -> list[Event]:
    deed, roll = content.deeds[fact.deed], fact.roll
    if roll is None:
        return say(deed.says)
    if roll.success:
        text = deed.says or f"{capital(deed.name)}: success."
    else:
        text = deed.says_on_failure or f"{capital(deed.name)}: failure."
    return [report(text, "good" if roll.success else "bad", fact.hero, fact.turn, roll)]
