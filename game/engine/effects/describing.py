"""What gear, statuses, traits, perks and powers do, in words made from their data."""

from collections.abc import Iterator

from game.core.ecs import Entity
from game.core.grammar import YOU, Noun
from game.core.text import capital, counted, listed, percent
from game.engine.effects.activation import Activation, sample
from game.engine.effects.lists import live
from game.engine.queries.events import BY_NAME
from game.engine.queries.wording import Voice
from game.engine.sim import Sim
from game.packs.schemas.base import EffectData, Entry
from game.packs.schemas.creatures import Status
from game.packs.schemas.difficulties import Difficulty
from game.packs.schemas.grants import Flag, Grants
from game.packs.schemas.heroes import Ancient, Perk, Race
from game.packs.schemas.items import ItemKind, Property, Weapon
from game.packs.schemas.places import FeatureKind
from game.packs.schemas.powers import Ability, Power, Spell
from game.packs.schemas.triggers import Rule, Trigger, Watch
from game.packs.scripts import watches_of
from game.world.run import HERO

FLAGS: dict[Flag, str] = {
    "helpless": "cannot act or defend",
    "stunned": "cannot act",
    "encased": "can do nothing but struggle",
    "immobile": "cannot move",
    "blind": "sees only what is beside it",
    "silenced": "cannot cast spells",
    "confused": "often stumbles instead of acting",
    "afraid": "will not go nearer its foe",
    "charmed": "takes its charmer's side",
    "invisible": "seen only from beside it",
    "flying": "flies over traps and bad ground",
    "sneaks": "unseen until noticed",
    "lure": "draws foes' attacks",
    "senses": "senses creatures through walls",
    "true_sight": "sees the hidden and the invisible",
    "steadfast": "cannot be pushed or pulled",
    "ready": "strikes the first foe to step into reach",
    "covering": "shoots the first foe to move in range",
    "sparing": "pushes nobody over a brink, nor do its friends",
}
_SHARED_STATS = {"speed": "% speed", "sight": " sight", "price": "% prices"}
_ENDINGS = {
    "turn": "as its next turn begins",
    "damage": "on taking damage",
    "attack": "on attacking",
    "move": "on moving",
}
_AMOUNTS = {
    **dict.fromkeys(("hit", "was_hit", "damaged", "dealt_damage"), "the damage"),
    **dict.fromkeys(("robbed", "was_robbed", "sold", "took_gold"), "the gold"),
    **dict.fromkeys(
        ("gained", "picked_up", "dropped", "used", "eaten", "thrown"), "the number of items"
    ),
    "resisted": "the damage resisted",
    "healed": "the healing",
    "slept": "the hours",
}
# The end of an event's words, the terms that narrow it, and what it then becomes.
_NARROWINGS = (
    ("a power", ("spell", "ability"), "{}"),
    ("an item", ("category",), "{}"),
    (" damage", ("damage_type",), " {} damage"),
    (" damaged", ("damage_type",), " hurt by {} damage"),
    (" damaged", ("cause",), " hurt by {}"),
    (" damage", ("cause",), " damage from {}"),
)
_WHOM = {"all": "", "foes": ", foes only", "friends": ", friends only"}


def explained(text: str, meaning: str) -> str:
    return f"{text} [{meaning}]" if meaning else text


def _bonus_text(sim: Sim, stat: str, amount: int) -> str | None:
    if stat in _SHARED_STATS:
        return f"{amount:+}{_SHARED_STATS[stat]}"
    return sim.rules.sheets.bonus(stat, amount)


def _bonuses(sim: Sim, grants: Grants) -> list[str | None]:
    """Stats that the ruleset words alike are added up, and told once."""
    first_worded: dict[str | None, str] = {}
    totals: dict[str, int] = {}
    for stat, amount in grants.bonus.items():
        like = first_worded.setdefault(_bonus_text(sim, stat, 1), stat)
        totals[like] = totals.get(like, 0) + amount
    return [_bonus_text(sim, stat, amount) for stat, amount in totals.items() if amount]


def grants_text(sim: Sim, grants: Grants, level: int, deep: bool = True) -> str:
    """With `deep` off, nothing that could lead back to this entry is spelled out."""
    content, parts = sim.content, _bonuses(sim, grants)
    parts += [f"{amount:+} to {content.tasks[task].name}" for task, amount in grants.tasks.items()]
    parts += [FLAGS[flag] for flag in grants.flags]
    for word, share in grants.resist.items():
        kind = content.word_name("damage_type", word)
        parts.append(
            f"takes no {kind} damage" if share == 100 else f"{-share:+}% {kind} damage taken"
        )
    if grants.immune:
        parts.append("is never " + listed((content.statuses[s].name for s in grants.immune), "or"))
    if grants.at_home:
        parts.append("at home in " + listed(content.terrains[t].name for t in grants.at_home))
    powers = (content.powers[key] for key in (*grants.spells, *grants.abilities))
    if deep and (names := [power.name for power in powers if power.exists_under(sim.rules.id)]):
        parts.append(f"grants {listed(names)}")
    for when, effects in (
        ("each turn", grants.each_turn),
        ("on a hit", grants.on_hit),
        ("to a neighbour who hits it", grants.when_hit),
        ("on felling a foe", grants.on_kill),
        ("on death, to all beside it", grants.on_death),
    ):
        if effects and (text := live(sim, effects).describe(_sample_for(sim, grants, level, deep))):
            parts.append(f"{when}, {text}")
    if grants.triggers or grants.keeps or grants.deals or grants.takes:
        parts += _scripts(_sample_for(sim, grants, level, deep), grants)
    return "; ".join(filter(None, parts))


def _sample_for(sim: Sim, entry: Entry, level: int, deep: bool) -> Activation:
    use = sample(sim, level)
    use.brief, use.describes_bearer = not deep, True
    use.describes_item = isinstance(entry, ItemKind | Property)
    use.describes_hero = isinstance(
        entry, ItemKind | Property | Race | Ancient | Perk | Rule | Difficulty
    )
    return use


def _scripts(use: Activation, grants: Grants) -> Iterator[str]:
    sim, voice = use.sim, use.voice
    for verb, changes in (("deals", grants.deals), ("takes", grants.takes)):
        for change in changes:
            rest = change.condition.tree if change.condition else None
            rulesets, rest = voice.named(rest, "ruleset")
            if rulesets and capital(sim.rules.id) not in rulesets:
                continue
            kind, rest = voice.named(rest, "damage_type")
            cause, rest = voice.named(rest, "cause", as_one=False)
            share, rise = voice.percentage(change.percent)
            words = (
                f"{verb} {share}",
                kind,
                "damage",
                cause and f"{'with' if verb == 'deals' else 'from'} {cause}",
            )
            text = " ".join(filter(None, words)) + (f", {rise}" if rise else "")
            yield f"{text}{',' if rise else ''} if {voice.condition(rest)}" if rest else text
    for keep in grants.keeps:
        status = sim.content.statuses[keep.status]
        text = explained(
            status.name, "" if use.brief else status_text(sim, status, use.strength.level)
        )
        yield f"{text} while {voice.condition(keep.condition.tree)}" if keep.condition else text
    yield triggers_text(sim, grants, use.strength.level, deep=not use.brief)


def _event_text(voice: Voice, entry: Entry, watch: Watch, name: str) -> str:
    event = BY_NAME[name]
    if event.is_public:
        return event.says
    is_own = watch.of == "self" or (watch.of is None and isinstance(entry, Grants | FeatureKind))
    noun = voice.noun("self") if is_own and isinstance(entry, Grants) else Noun("anyone")
    if watch.of == "hero" or event.is_heros:
        noun = YOU
    says = event.says
    if is_own and isinstance(entry, ItemKind | Property):
        says = says.replace("pick up an item", "pick it up").replace("an item", "it")
    elif is_own and isinstance(entry, Status):
        says = says.replace("a status", "this")
    elif is_own and isinstance(entry, FeatureKind):
        says = says.replace("something", "it").replace("a deed", "a deed on it")
    return noun.text + noun.does(says)[len(noun.text) :]


def watch_text(voice: Voice, entry: Entry, watch: Watch) -> str:
    """As in "when it is hit, if it is burning". Empty for one that waits for nothing."""
    condition = voice.condition(watch.condition.tree) if watch.condition else ""
    if isinstance(watch, Trigger) and watch.every:
        span = "each turn" if watch.every == 1 else f"every {watch.every} turns"
        return f"{span} while {condition}" if condition else span
    if not watch.when:
        return f"once {condition}" if condition else ""
    events = listed((_event_text(voice, entry, watch, name) for name in watch.when), "or")
    rest = watch.condition.tree if watch.condition else None
    for ending, terms, form in _NARROWINGS if len(watch.when) == 1 else ():
        if events.endswith(ending) and (found := voice.named(rest, *terms))[0]:
            events, rest = events.removesuffix(ending) + form.format(found[0]), found[1]
    return f"when {events}, if {voice.condition(rest)}" if rest else f"when {events}"


def _trigger_text(use: Activation, entry: Entry, trigger: Trigger) -> str:
    use.amount_name = next(
        (_AMOUNTS[name] for name in trigger.when if name in _AMOUNTS), "the amount"
    )
    voice, effects = use.voice, live(use.sim, trigger.effects).describe(use)
    if "dying" in trigger.when:
        effects = "; ".join(filter(None, ("leaves 1 life instead", effects)))
    parts = [watch_text(voice, entry, trigger)]
    if trigger.after:
        parts.append(f"after {voice.amount(trigger.after, 'turn')}")
    if trigger.unless:
        parts.append(f"unless {voice.condition(trigger.unless.tree)}")
    if trigger.times:
        parts.append(
            {1: "only once", 2: "only twice"}.get(trigger.times, f"only {trigger.times} times")
        )
    if trigger.cooldown:
        parts.append(f"at most once in {counted(trigger.cooldown, 'turn')}")
    return ", ".join(filter(None, (*parts, effects))) if effects else ""


def triggers_text(sim: Sim, entry: Entry, level: int, deep: bool = True) -> str:
    use = _sample_for(sim, entry, level, deep)
    told = (
        _trigger_text(use, entry, each)
        for each in watches_of(entry)
        if isinstance(each, Trigger) and each.exists_under(sim.rules.id) and not each.secret
    )
    return "; ".join(filter(None, told))


def feature_text(sim: Sim, kind: FeatureKind, level: int) -> str:
    """Briefly, since a feature may place another of its kind."""
    sprung = live(sim, kind.trigger).describe(_sample_for(sim, kind, level, deep=False))
    parts = (sprung and f"when stepped on, {sprung}", triggers_text(sim, kind, level, deep=False))
    return "; ".join(filter(None, parts))


def weapon_text(sim: Sim, weapon: Weapon) -> str:
    notes = [f"{sim.content.word_name('damage_type', weapon.type)} damage"]
    if weapon.two_handed:
        notes.append("two-handed")
    if weapon.range > 1:
        notes.append(f"range {weapon.range}")
    if weapon.sweep:
        notes.append("also strikes a second foe beside you")
    return ", ".join(notes)


def item_effects_text(sim: Sim, effects: list[EffectData], brief: bool = False) -> str:
    """What using something up does, for the hero as it now is."""
    use = sample(sim, sim.world.creature[HERO].level)
    use.describes_hero, use.brief = True, brief
    return live(sim, effects).describe(use)


def status_text(sim: Sim, status: Status, level: int) -> str:
    parts = [grants_text(sim, status, level, deep=False)]
    parts += [f"ends {_ENDINGS[ending]}" for ending in status.ends_on]
    if status.ended_by:
        kinds = (sim.content.word_name("damage_type", word) for word in status.ended_by)
        parts.append(f"ended by {listed(kinds, 'or')}")
    if status.shake_off:
        parts.append("a save each turn ends it")
    if status.escape:
        parts.append("move to struggle free")
    if status.stacking == "intensify":
        parts.append(f"stacks {status.most_stacks} times")
    return "; ".join(filter(None, parts))


def shape_text(power: Power) -> str:
    if power.shape == "burst" and power.range and not power.radius:
        shape = f"One tile, range {power.range}"
    elif power.shape == "burst":
        place = f"range {power.range}" if power.range else "around its user"
        shape = f"Burst of radius {power.radius}, {place}"
    elif power.reach > 1:
        shape = f"{capital(power.shape)}, range {power.range}"
    else:
        shape = capital(power.shape)
    return shape + _WHOM[power.affects]


def power_text(sim: Sim, power: Power, user: Entity = HERO, with_condition: bool = True) -> str:
    spell = power if isinstance(power, Spell) else None
    use = sample(sim, sim.world.creature[user].level, spell, user)
    effects = live(sim, power.effects).describe(use)
    sentences = [f"{shape_text(power)}: {effects}." if effects else f"{shape_text(power)}."]
    if power.description:
        sentences.insert(0, power.description)
    if power.condition and with_condition:
        sentences.append(f"Only if {use.voice.condition(power.condition.tree)}.")
    if use.critical_chance:
        sentences.append(
            f"{percent(use.critical_chance)} critical: double dice and durations, and a refund."
        )
    if isinstance(power, Ability):
        if power.windup and user != HERO:
            ahead = "a turn" if power.windup_turns == 1 else counted(power.windup_turns, "turn")
            sentences.append(f"It marks the ground {ahead} ahead.")
            if power.follows:
                sentences.append("The marks follow a target in sight.")
            if power.fragile:
                sentences.append("Any wound breaks it.")
            elif power.follows:
                sentences.append("Moving, stunning or flooring its maker breaks it.")
        if power.cooldown > 1:
            sentences.append(f"Every {counted(power.cooldown, 'turn')}.")
        if power.uses:
            sentences.append(f"{counted(power.uses, 'use')} a floor.")
    return " ".join(sentences)
