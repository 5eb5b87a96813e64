"""What any creature does and suffers."""

from game.api.events import Event, Flash, Tone
from game.core.grammar import is_determiner
from game.core.text import capital, is_proper, with_article
from game.engine import facts
from game.packs.content import Content
from game.packs.schemas.powers import Ability, Power
from game.view.narration.endings import culprit
from game.view.narration.phrases import report, resisted, say, tell, tone_for

_DISPLACED = {
    "pushed": "are thrown back",
    "pulled": "are dragged in",
    "blinked": "vanish",
    "stumbled": "stumble about",
    "slammed": "slam to a halt",
    "teetered": "barely catch the edge",
    "fell": "go over the edge",
}
_MIND_CHANGES: dict[str, tuple[str, Tone]] = {
    "woke": ("wake", "plain"),
    "angered": ("turn on you", "warning"),
    "routed": ("turn to flee", "plain"),
    "distracted": ("lose track of you", "plain"),
    "sated": ("leave you for dead", "plain"),
    "joined": ("join you", "good"),
    "yielded": ("stand down", "good"),
}
# For a success, and for a failure.
_TESTS = {
    "contest": ("bring it off", "fail"),
    "resist": ("resist", "fail to resist"),
    "dodge": ("dodge", "fail to dodge"),
    "shake_off": ("recover", "are still"),
    "struggle": ("break free", "struggle in vain"),
    "throw": ("land it squarely", "only splash it"),
    "camp": ("lie hidden as something passes", "fail to lie hidden"),
}


def words(content: Content, fact: facts.Fact) -> list[Event] | None:
    match fact:
        case facts.Damaged():
            return [] if fact.cause.kind == "attack" else _damaged(content, fact)
        case facts.Sneaked():
            return _sneaked(fact)
        case facts.StatusChanged():
            return _status_changed(content, fact)
        case facts.Tested():
            return _tested(content, fact)
        case facts.PowerUsed():
            return _power_used(content, fact)
        case facts.SpellRolled():
            return _spell_rolled(content, fact)
        case facts.Swept():
            return [Flash(fact.tiles, fact.color)]
        case facts.Healed():
            return _healed(fact)
        case facts.Restored(amount=0):
            return []
        case facts.Restored(who=who) if fact.amount < 0:
            return tell(who, "lose", f"{-fact.amount} magic", tone_for(who, False))
        case facts.Restored(who=who):
            return tell(who, "regain", f"{fact.amount} magic", tone_for(who, True))
        case facts.Weakened():
            return tell(fact.who, fact.phrase, tone="danger")
        case facts.KnockedOut(who=who):
            return tell(who, "fall senseless", tone="danger" if who.is_hero else "good")
        case facts.CameRound():
            return tell(fact.who, "come round", tone="warning")
        case facts.Died(who=who):
            return tell(who, "die", tone="good" if who.attitude == "hostile" else "bad")
        case facts.Collapsed():
            terrain = content.terrains[fact.terrain]
            text = terrain.says or f"The {terrain.name} comes down."
            return say(text, "warning") if fact.is_seen else []
        case facts.WindupLost():
            return tell(fact.who, "lose the blow")
        case facts.Displaced(who=who):
            is_forced = fact.how not in ("blinked", "stumbled")
            return tell(
                who, _DISPLACED[fact.how], tone=tone_for(who, False) if is_forced else "plain"
            )
        case facts.Swapped(other=other) if other.is_hero:
            return say(fact.who.noun.does("change places with", "you."))
        case facts.Swapped():
            return tell(fact.who, "change places with", str(fact.other.noun))
        case facts.Halted(why="stranded"):
            return tell(fact.who, "waver and stay put")
        case facts.Halted():
            return tell(fact.who, "find something in the way, and turn back", tone="warning")
        case facts.TrapSprung():
            return _trap_sprung(content, fact)
        case facts.MindChanged():
            verb, tone = _MIND_CHANGES[fact.change]
            return tell(fact.who, verb, tone=tone)
        case facts.Greeted():
            return say(content.monsters[fact.monster].greeting, "warning")
        case facts.Appeared(who=who) if who.attitude == "hostile" and who.is_seen:
            return say(f"{capital(with_article(who.name))} appears.", "warning")
        case facts.Appeared():
            return tell(fact.who, "appear", tone="good")
        case facts.Divided():
            return tell(fact.who, "split in two", tone="warning")
        case facts.Vanished():
            return [] if fact.is_beaten else tell(fact.who, "fade away")
    return None


def _damaged(content: Content, fact: facts.Damaged) -> list[Event]:
    text = f"{fact.dealt or 'no'} {content.word_name('damage_type', fact.damage_type)} damage"
    is_named_status = fact.cause.kind == "status" and content.statuses[fact.cause.id].noun
    if is_named_status or fact.cause.kind in ("terrain", "trap", "death", "hunger", "rule"):
        source = culprit(content, fact.cause._replace(author=None))
        if source not in text:
            text += f" from the {source}" if fact.cause.kind == "terrain" else f" from {source}"
    text += resisted(content, fact.who, fact.damage, fact.dealt, fact.resistances)
    steps = []
    if roll := fact.roll:
        if roll.is_halved:
            steps.append("halved")
        if roll.absorbed:
            steps.append(f"less Armor {roll.absorbed}")
        steps += [f"× {100 - share}%" for _, share in fact.resistances]
        if roll.dice.count:
            steps.insert(0, f"{roll.dice} = {roll.rolled}")
        elif steps:
            steps.insert(0, str(roll.rolled))
    tone = tone_for(fact.who, False) if fact.dealt else "plain"
    return tell(fact.who, "take", text, tone, ", ".join(steps))


def _healed(fact: facts.Healed) -> list[Event]:
    roll = fact.roll
    if roll.dice:
        working = f"{roll.dice} = {roll.amount}"
    else:
        working = f"{roll.share}% of {'full health' if roll.drained is None else roll.drained}"
    if fact.is_capped:
        working += ", but no more than was paid for the spell"
    return tell(
        fact.who, "recover", f"{fact.amount} {fact.meter}", tone_for(fact.who, True), working
    )


def _sneaked(fact: facts.Sneaked) -> list[Event]:
    if not fact.watcher.is_seen:
        return []
    text = fact.watcher.noun.does("fail to notice" if fact.roll.success else "notice", "you.")
    tone: Tone = "quiet" if fact.roll.success else "warning"
    return [report(text, tone, fact.hero, fact.turn, fact.roll)]


def _status_changed(content: Content, fact: facts.StatusChanged) -> list[Event]:
    who, status = fact.who, content.statuses[fact.status]
    if fact.is_routine and not status.harmful:
        return []
    if fact.change == "prevented":
        return tell(who, "are not", f"{status.name} (immune)", "quiet")
    if fact.change == "ended":
        return tell(who, "are no longer", status.name, "plain" if who.is_hero else "quiet")
    tone = "warning" if who.is_hero and status.harmful else tone_for(who, True)
    return tell(who, "are", status.name, tone)


def _tested(content: Content, fact: facts.Tested) -> list[Event]:
    who, roll = fact.who, fact.roll
    if not who.is_seen:
        return []
    on_success, on_failure = _TESTS[fact.purpose]
    if roll.success:
        text = who.noun.does(on_success)
    else:
        text = who.noun.does(on_failure, content.statuses[fact.status].name if fact.status else "")
    if fact.against:
        text += f" {fact.against}"
    text += f" ({roll.label})."
    if fact.purpose == "camp" and not roll.success:
        text += " A wanderer is coming, and it is worth no XP."
    return [report(text, tone_for(who, roll.success), who, fact.turn, roll)]


def _answer_to(power: Power) -> str:
    if isinstance(power, Ability) and power.fragile:
        return "any wound will break it"
    if isinstance(power, Ability) and power.follows:
        return "the marks follow, so take cover or break it"
    return "get clear of the marked ground"


def _what_is_coming(power: Power) -> str:
    """A name with no article may be "charge" or "grey dust", so none can be supplied."""
    if is_proper(power.name) or is_determiner(power.name.split()[0]):
        return power.name
    if not isinstance(power, Ability):
        return f"to cast {power.name}"
    return f"to {power.verb}" if power.verb else f"to use {power.name}"


def goes_without_saying(content: Content, earlier: facts.Fact | None, fact: facts.Fact) -> bool:
    """The status that is all there is to the move just told of: after "You take guard", no more."""
    if not (isinstance(fact, facts.StatusChanged) and isinstance(earlier, facts.PowerUsed)):
        return False
    power = content.powers[earlier.power]
    is_own_move = earlier.who.is_hero and fact.who.is_hero and fact.change == "started"
    is_whole_effect = [getattr(each, "status", None) for each in power.effects] == [fact.status]
    return is_own_move and is_whole_effect and isinstance(power, Ability) and bool(power.verb)


def _power_used(content: Content, fact: facts.PowerUsed) -> list[Event]:
    """What is aimed at the hero is told of even when its maker is unseen."""
    if not (fact.who.is_seen or fact.covers_hero):
        return []
    power, noun = content.powers[fact.power], fact.who.noun
    if fact.is_coming:
        return say(
            noun.does("prepare", f"{_what_is_coming(power)}: {_answer_to(power)}."), "warning"
        )
    if not isinstance(power, Ability):
        return say(noun.does("cast", f"{power.name}."))
    return say(f"{noun.does(power.verb)}." if power.verb else noun.does("use", f"{power.name}."))


def _spell_rolled(content: Content, fact: facts.SpellRolled) -> list[Event]:
    text = fact.who.noun.does("cast", content.spells[fact.spell].name)
    if fact.roll.critical:
        return [report(f"{text}: a critical!", "good", fact.who, fact.turn, fact.roll)]
    return [report(f"{text}.", "plain", fact.who, fact.turn, fact.roll)]


def _trap_sprung(content: Content, fact: facts.TrapSprung) -> list[Event]:
    if not fact.is_seen:
        return []
    kind = content.features[fact.kind]
    text = fact.victim.noun.does("set off", f"{with_article(kind.name)}. {kind.says}")
    return say(text, "danger" if fact.victim.is_hero else "plain")
