"""What content's own rules do: lines, quests, standing, conducts and exits."""

from game.api.events import Event, Milestone, Tone
from game.core.text import capital, is_proper, with_article
from game.engine import facts
from game.packs.content import Content
from game.packs.schemas.heroes import Perk
from game.packs.schemas.story import Conduct
from game.view.narration.phrases import say, tell


def words(content: Content, fact: facts.Fact) -> list[Event] | None:
    match fact:
        case facts.Told():
            return say(fact.text, fact.tone)
        case facts.QuestMoved():
            return _quest_moved(content, fact)
        case facts.StandingChanged():
            return _standing_changed(content, fact)
        case facts.ConductBroken():
            return _conduct_broken(content.conducts[fact.conduct])
        case facts.ExitChanged():
            return _exit_changed(content, fact)
        case facts.Transformed():
            return tell(
                fact.who, "become", with_article(content.monsters[fact.into].name), "warning"
            )
        case facts.Spared(who=who):
            return tell(who, "cling to life", tone="danger" if who.is_hero else "warning")
        case facts.PerkGained():
            return say(f"You gain {content.all(Perk)[fact.perk].name}.", "good")
        case facts.RanAway():
            return say(
                f"Effects kept setting off effects, and were stopped at {fact.place}.", "warning"
            )
        case facts.Traced():
            idle: Tone = "quiet" if fact.is_shipped else "plain"
            return say(fact.text, "good" if fact.has_fired else idle)
    return None


def _conduct_broken(conduct: Conduct) -> list[Event]:
    """One that nobody asked of the hero is broken unawares, so it is no reproach."""
    if conduct.ancient or conduct.warns:
        text = f"You have broken a conduct: {conduct.name}. {conduct.description}"
        return say(text.rstrip(), "bad")
    meaning = f" (“{conduct.description.rstrip('.')}”)" if conduct.description else ""
    return say(f"An optional challenge is over: {conduct.name}{meaning}.")


def _quest_moved(content: Content, fact: facts.QuestMoved) -> list[Event]:
    quest = content.quests[fact.quest]
    outcome = quest.outcome(fact.stage)
    if outcome is None:
        heading = f"New quest, {quest.name}" if fact.is_new else capital(quest.name)
        return say(f"{heading}: {fact.text}", "good")
    heading = f"{'Done' if outcome == 'done' else 'Failed'}: {quest.name}"
    tone: Tone = "good" if outcome == "done" else "bad"
    return [*say(f"{heading}. {fact.text}", tone), Milestone("advance", heading)]


def _standing_changed(content: Content, fact: facts.StandingChanged) -> list[Event]:
    faction = content.factions[fact.faction]
    text = f"Your standing with {faction.name} {'rises' if fact.by > 0 else 'falls'} to {fact.standing}"
    if not fact.has_turned:
        return say(f"{text}.", "good" if fact.by > 0 else "bad")
    if faction.is_hostile_at(fact.standing):
        return say(f"{text}: they turn on you.", "warning")
    return say(f"{text}: they will let you be.", "good")


def _exit_changed(content: Content, fact: facts.ExitChanged) -> list[Event]:
    if not fact.is_on_this_floor:
        return []
    name = content.exits[fact.exit].name
    if fact.is_open:
        return say(f"{capital(with_article(name))} opens.", "warning")
    return say(f"{capital(name if is_proper(name) else f'the {name}')} closes.", "warning")
