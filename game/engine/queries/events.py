"""Every event that a trigger can wait for: the fact behind it, and what it tells."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from game.core.ecs import Entity
from game.engine import facts
from game.engine.queries.scope import Happening, Thing
from game.engine.sim import Sim
from game.rules.terms import Arm
from game.world.causes import Cause
from game.world.run import HERO

Reader = Callable[[Sim, Any], Happening | None]


@dataclass(slots=True, frozen=True)
class EventKind:
    name: str
    fact: type[facts.Fact]
    # What its subject does, as it follows "they". An event of nobody's is a whole clause.
    says: str
    # Gives None for a fact that is not this event.
    read: Reader
    # The names that it gives a meaning to, besides `self` and `target`.
    tells: tuple[str, ...] = ()
    # It is nobody's own, so everything hears it.
    is_public: bool = False
    # It is only ever the hero's.
    is_heros: bool = False
    # A weapon has it only for its own blows.
    is_a_blow: bool = False


def _author(cause: Cause | None) -> Entity | None:
    return cause.author.entity if cause and cause.author else None


def _item(what: facts.What | None) -> Thing | None:
    return Thing(what.entity, what.kind) if what else None


def _turned(happening: Happening | None) -> Happening | None:
    """One that has just been read, made into what happened to the other party."""
    if happening is None or happening.other in (None, happening.who):
        return None
    happening.who, happening.other = happening.other, happening.who
    return happening


def _both_ways(
    names: tuple[str, str],
    fact: type[facts.Fact],
    says: tuple[str, str],
    read: Reader,
    tells: tuple[str, ...] = (),
    is_a_blow: bool = False,
) -> tuple[EventKind, EventKind]:
    """`read` gives it for the one that it is done to. The second name is for the one who does it."""
    tells = ("other", *tells)
    return (
        EventKind(names[0], fact, says[0], read, tells),
        EventKind(
            names[1], fact, says[1], lambda s, f: _turned(read(s, f)), tells, is_a_blow=is_a_blow
        ),
    )


def _plain(name: str, fact: type[facts.Fact], says: str, **fields: object) -> EventKind:
    """For a fact with a `who`, and perhaps only when these of its fields are so."""

    def read(sim: Sim, told: Any) -> Happening | None:
        fits = all(getattr(told, key) == wanted for key, wanted in fields.items())
        return Happening(told.who.entity) if fits else None

    return EventKind(name, fact, says, read)


def _heros(
    name: str,
    fact: type[facts.Fact],
    says: str,
    read: Reader = lambda sim, fact: Happening(HERO),
    tells: tuple[str, ...] = (),
) -> EventKind:
    return EventKind(name, fact, says, read, tells, is_heros=True)


def _public(
    name: str,
    fact: type[facts.Fact],
    says: str,
    read: Reader = lambda sim, fact: Happening(),
    tells: tuple[str, ...] = (),
) -> EventKind:
    return EventKind(name, fact, says, read, tells, is_public=True)


def _handled(name: str, says: str, *ways: str) -> EventKind:
    def read(sim: Sim, fact: facts.ItemHandled) -> Happening | None:
        if fact.how not in ways:
            return None
        return Happening(HERO, amount=fact.what.number, item=_item(fact.what))

    return _heros(name, facts.ItemHandled, says, read, ("amount", "item"))


def _damaged(sim: Sim, fact: facts.Damaged) -> Happening | None:
    if not fact.dealt:
        return None
    return Happening(fact.who.entity, _author(fact.cause), fact.lost, fact.damage_type, fact.cause)


def _resisted(sim: Sim, fact: facts.Damaged) -> Happening | None:
    stopped = fact.damage - fact.dealt
    if stopped <= 0:
        return None
    return Happening(fact.who.entity, _author(fact.cause), stopped, fact.damage_type, fact.cause)


def blow_happening(who: Entity, other: Entity, arm: Arm, amount: int = 0) -> Happening:
    cause = Cause("attack", arm.kind.id if arm.kind else "", arm.name)
    weapon = Thing(arm.item, arm.kind.id) if arm.kind else None
    return Happening(who, other, amount, arm.damage_type, cause, item=weapon)


def _attacked(sim: Sim, fact: facts.Attacked) -> Happening:
    return blow_happening(fact.defender.entity, fact.attacker.entity, fact.arm)


def _evaded(sim: Sim, fact: facts.Attacked) -> Happening | None:
    return None if fact.roll.success else _attacked(sim, fact)


def _critical(sim: Sim, fact: facts.Attacked) -> Happening | None:
    return _attacked(sim, fact) if fact.roll.success and fact.roll.critical else None


def _was_hit(sim: Sim, fact: facts.Hit) -> Happening:
    return blow_happening(fact.defender, fact.attacker, fact.arm, fact.lost)


def _died(sim: Sim, fact: facts.Died) -> Happening:
    return Happening(
        fact.who.entity, _author(fact.cause), 0, fact.damage_type, fact.cause, at=fact.at
    )


def _spared(sim: Sim, fact: facts.Spared) -> Happening:
    return Happening(fact.who.entity, _author(fact.cause), 0, fact.damage_type, fact.cause)


def _knocked_out(sim: Sim, fact: facts.KnockedOut) -> Happening:
    return Happening(fact.who.entity, _author(fact.cause), cause=fact.cause)


def _status(change: str) -> Reader:
    return lambda sim, f: Happening(f.who.entity, entry=f.status) if f.change == change else None


def _power_used(sim: Sim, fact: facts.PowerUsed) -> Happening | None:
    return None if fact.is_coming else Happening(fact.who.entity, entry=fact.power)


def _wound_up(sim: Sim, fact: facts.PowerUsed) -> Happening | None:
    return Happening(fact.who.entity, entry=fact.power) if fact.is_coming else None


def _stepped_on(sim: Sim, fact: facts.Moved) -> Happening | None:
    if fact.to not in sim.world.things or not (features := sim.world.features_at(fact.to)):
        return None
    return Happening(fact.entity, feature=Thing(features[0], sim.world.feature[features[0]].kind))


def _deed(succeeded: bool) -> Reader:
    def read(sim: Sim, fact: facts.DeedTried) -> Happening | None:
        if (fact.roll is None or fact.roll.success) != succeeded:
            return None
        feature = Thing(*fact.feature) if fact.feature else None
        return Happening(
            HERO, fact.creature, entry=fact.deed, item=_item(fact.item), feature=feature
        )

    return read


def _tested(success: bool) -> Reader:
    return lambda sim, f: Happening(f.who.entity) if f.roll.success == success else None


def _sneaked(success: bool) -> Reader:
    return lambda sim, f: Happening(HERO, f.watcher.entity) if f.roll.success == success else None


_HARM = ("damage_type", "cause", "status", "spell", "ability", "terrain", "feature", "deed")
_BLOW = ("damage_type", "cause", "item")
_DEED = ("other", "deed", "item", "feature")
_POWER = ("spell", "ability")

EVENTS = (
    _public("began", facts.RunBegan, "the run begins"),
    _public("hour", facts.HourStruck, "an hour strikes"),
    _public("entered", facts.Entered, "you come to a floor"),
    _public(
        "discovered",
        facts.Entered,
        "you first come to a floor",
        lambda s, f: Happening() if f.is_first_visit else None,
    ),
    _public(
        "leaving",
        facts.Leaving,
        "you leave a floor",
        lambda s, f: Happening(entry=f.exit or ""),
        ("exit",),
    ),
    _public(
        "stake_lost",
        facts.StakeLost,
        "a stake falls",
        lambda sim, fact: Happening(entry=fact.stake),
        ("stake",),
    ),
    _public(
        "stake_shored",
        facts.StakeShored,
        "a stake is shored up",
        lambda sim, fact: Happening(entry=fact.stake),
        ("stake",),
    ),
    _public(
        "ruin_found",
        facts.RuinFound,
        "a lost stake's ruin turns up",
        lambda sim, fact: Happening(entry=fact.stake),
        ("stake",),
    ),
    _public("fall_moved", facts.FallMoved, "the next fall is put off or hastened"),
    _public("floor_shifted", facts.FloorShifted, "tunnels open or close"),
    _public(
        "quest_moved",
        facts.QuestMoved,
        "a quest moves on",
        lambda s, f: Happening(entry=f.quest),
        ("quest",),
    ),
    _public(
        "standing_changed",
        facts.StandingChanged,
        "your standing changes",
        lambda s, f: Happening(amount=f.by, entry=f.faction),
        ("faction", "amount"),
    ),
    _public(
        "exit_changed",
        facts.ExitChanged,
        "an exit opens or closes",
        lambda s, f: Happening(entry=f.exit),
        ("exit",),
    ),
    _public(
        "variable_set",
        facts.VariableSet,
        "a variable changes",
        lambda s, f: Happening(amount=f.new - f.old, entry=f.variable),
        ("variable", "amount"),
    ),
    _public("conduct_broken", facts.ConductBroken, "you break a conduct"),
    EventKind("turn", facts.TurnBegan, "begin a turn", lambda s, f: Happening(f.entity)),
    EventKind("moved", facts.Moved, "move", lambda s, f: Happening(f.entity)),
    EventKind("stepped_on", facts.Moved, "step on something", _stepped_on, ("feature",)),
    _plain("displaced", facts.Displaced, "are moved by force"),
    _plain("halted", facts.Halted, "are stopped short"),
    EventKind(
        "swapped",
        facts.Swapped,
        "change places with another",
        lambda s, f: Happening(f.who.entity, f.other.entity),
        ("other",),
    ),
    EventKind(
        "trapped",
        facts.TrapSprung,
        "set off a trap",
        lambda s, f: Happening(f.victim.entity, entry=f.kind, at=f.at),
        ("feature",),
    ),
    *_both_ways(
        ("was_attacked", "attacked"),
        facts.Attacked,
        ("are attacked", "attack"),
        _attacked,
        _BLOW,
        True,
    ),
    *_both_ways(("evaded", "missed"), facts.Attacked, ("are missed", "miss"), _evaded, _BLOW, True),
    *_both_ways(
        ("took_critical", "dealt_critical"),
        facts.Attacked,
        ("take a critical hit", "land a critical hit"),
        _critical,
        _BLOW,
        True,
    ),
    *_both_ways(
        ("was_hit", "hit"), facts.Hit, ("are hit", "hit"), _was_hit, ("amount", *_BLOW), True
    ),
    *_both_ways(
        ("damaged", "dealt_damage"),
        facts.Damaged,
        ("are damaged", "deal damage"),
        _damaged,
        ("amount", *_HARM),
        True,
    ),
    EventKind("resisted", facts.Damaged, "resist damage", _resisted, ("other", "amount", *_HARM)),
    *_both_ways(("died", "killed"), facts.Died, ("die", "kill"), _died, _HARM, True),
    *_both_ways(
        ("was_knocked_out", "knocked_out"),
        facts.KnockedOut,
        ("are knocked out", "knock out"),
        _knocked_out,
        _HARM[1:],
        True,
    ),
    EventKind("dying", facts.Spared, "would die", _spared, ("other", *_HARM)),
    EventKind(
        "felled", facts.Felled, "fell a foe worth XP", lambda s, f: Happening(f.author.entity)
    ),
    _plain("weakened", facts.Weakened, "run out of PEP"),
    _plain("came_round", facts.CameRound, "come round"),
    EventKind(
        "healed",
        facts.Healed,
        "are healed",
        lambda s, f: Happening(f.who.entity, amount=f.amount),
        ("amount",),
    ),
    EventKind(
        "restored",
        facts.Restored,
        "regain magic",
        lambda s, f: Happening(f.who.entity, amount=f.amount) if f.amount > 0 else None,
        ("amount",),
    ),
    EventKind(
        "status_started", facts.StatusChanged, "gain a status", _status("started"), ("status",)
    ),
    EventKind("status_ended", facts.StatusChanged, "lose a status", _status("ended"), ("status",)),
    EventKind("used_power", facts.PowerUsed, "use a power", _power_used, _POWER),
    EventKind(
        "used_power",
        facts.SpellRolled,
        "use a power",
        lambda s, f: Happening(f.who.entity, entry=f.spell),
        _POWER,
    ),
    EventKind("wound_up", facts.PowerUsed, "wind up a blow", _wound_up, ("ability",)),
    _plain("lost_windup", facts.WindupLost, "lose a blow that was wound up"),
    EventKind("passed_roll", facts.Tested, "pass a save or a struggle", _tested(True)),
    EventKind("failed_roll", facts.Tested, "fail a save or a struggle", _tested(False)),
    *_both_ways(
        ("was_noticed", "noticed_hero"),
        facts.Sneaked,
        ("are noticed", "notice you"),
        _sneaked(False),
    ),
    _heros("sneaked", facts.Sneaked, "go unnoticed", _sneaked(True), ("other",)),
    _plain("woke", facts.MindChanged, "wake", change="woke"),
    _plain("angered", facts.MindChanged, "turn on you", change="angered"),
    _plain("routed", facts.MindChanged, "turn to flee", change="routed"),
    _plain("distracted", facts.MindChanged, "lose track of you", change="distracted"),
    _plain("joined", facts.MindChanged, "join you", change="joined"),
    _plain("yielded", facts.MindChanged, "stand down", change="yielded"),
    EventKind("greeted", facts.Greeted, "greet you", lambda s, f: Happening(f.entity)),
    EventKind("overcome", facts.Overcame, "are overcome", lambda s, f: Happening(f.entity)),
    _plain("summoned", facts.Appeared, "are summoned"),
    _plain("divided", facts.Divided, "split"),
    _plain("transformed", facts.Transformed, "change form"),
    _plain("vanished", facts.Vanished, "vanish"),
    _plain("grew", facts.Grew, "grow a level as a companion"),
    *_both_ways(
        ("was_robbed", "robbed"),
        facts.Robbed,
        ("are robbed", "steal"),
        lambda s, f: Happening(f.victim.entity, f.thief.entity, f.gold, item=_item(f.what)),
        ("amount", "item"),
    ),
    _heros("deed_done", facts.DeedTried, "do a deed", _deed(True), _DEED),
    _heros("deed_failed", facts.DeedTried, "fail at a deed", _deed(False), _DEED),
    EventKind(
        "was_dealt_with",
        facts.DeedTried,
        "have a deed done to it",
        lambda s, f: _turned(_deed(True)(s, f)),
        _DEED,
    ),
    _handled("gained", "come by an item", "picked_up", "pocketed", "received"),
    _handled("picked_up", "pick up an item", "picked_up", "pocketed"),
    _handled("dropped", "drop an item", "dropped"),
    _handled("used", "use an item", "used", "read"),
    _handled("eaten", "eat", "eaten"),
    _handled("thrown", "throw an item", "thrown"),
    _handled("put_on", "put an item on", "put_on"),
    _handled("put_away", "take an item off", "put_away", "gone_from_use"),
    _heros(
        "sold",
        facts.Sold,
        "sell an item",
        lambda s, f: Happening(HERO, amount=f.price, item=_item(f.what)),
        ("amount", "item"),
    ),
    _heros(
        "took_gold",
        facts.GoldTaken,
        "take another's gold",
        lambda s, f: Happening(HERO, f.who.entity, f.amount),
        ("other", "amount"),
    ),
    _heros(
        "identified",
        facts.Identified,
        "learn what an item is",
        lambda s, f: Happening(HERO, item=Thing(None, f.kind)),
        ("item",),
    ),
    _heros(
        "slept", facts.Slept, "sleep", lambda s, f: Happening(HERO, amount=f.hours), ("amount",)
    ),
    _heros(
        "nearly_killed",
        facts.NearlyKilled,
        "are nearly killed",
        lambda s, f: Happening(HERO, _author(f.cause), cause=f.cause),
        ("other", *_HARM[1:]),
    ),
    _heros(
        "blundered",
        facts.Blundered,
        "blunder into something hidden",
        lambda s, f: Happening(HERO, f.into.entity),
        ("other",),
    ),
    _heros(
        "gold_changed",
        facts.GoldChanged,
        "are given or charged gold",
        lambda s, f: Happening(HERO, amount=f.by),
        ("amount",),
    ),
    _heros("slipped_past", facts.SlippedPast, "leave a floor whose foes you slipped past"),
    _heros("noticed", facts.Noticed, "notice something hidden"),
    _heros("searched", facts.Searched, "search"),
    _heros("revealed", facts.Revealed, "are shown part of a floor"),
    _heros("ordered", facts.Ordered, "give an order"),
    _heros("left_behind", facts.LeftBehind, "leave a companion behind"),
    _heros("worked", facts.WorkTried, "roll to brew, design or build"),
    _heros("learned_virtues", facts.VirtuesLearned, "learn an ingredient's virtues"),
    _heros("learned_recipe", facts.RecipeLearned, "learn a recipe"),
    _heros(
        "learned_spell",
        facts.SpellLearned,
        "learn a spell from a book or a teacher",
        lambda s, f: Happening(HERO, entry=f.spell),
        ("spell",),
    ),
    _heros("learned_perk", facts.PerkGained, "are taught a perk"),
    _heros("trained", facts.AttributeRaised, "have an attribute trained"),
    _heros(
        "gained_experience",
        facts.ExperienceGained,
        "gain experience",
        lambda s, f: Happening(HERO, amount=f.amount),
        ("amount",),
    ),
    _heros("advanced", facts.LevelGained, "advance"),
    _heros(
        "advanced",
        facts.Chose,
        "advance",
        lambda s, f: Happening(HERO) if f.key == "advance" else None,
    ),
    _heros("used_feat", facts.FeatUsed, "use a feat or change a stance"),
)

BY_NAME = {event.name: event for event in EVENTS}
BY_FACT: dict[type[facts.Fact], list[EventKind]] = {}
for _event in EVENTS:
    BY_FACT.setdefault(_event.fact, []).append(_event)
