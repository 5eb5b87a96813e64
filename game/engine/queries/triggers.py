"""Who has which triggers, and which of them would fire."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.ecs import Entity
from game.engine.facts import StatusChanged
from game.engine.queries.events import BY_NAME, EventKind
from game.engine.queries.formulas import holds, test_of
from game.engine.queries.scope import NOTHING, Happening, Scope, Thing, seen_as
from game.engine.sim import Sim, per_roster
from game.packs.content import Content, per_content
from game.packs.schemas.base import Entry
from game.packs.schemas.creatures import Status
from game.packs.schemas.places import FeatureKind, FloorKind, Region
from game.packs.schemas.story import Conduct
from game.packs.schemas.triggers import Trigger, Watch
from game.packs.scripts import keys_of_watch, scripted_entries, watches_of
from game.world.profile import Source
from game.world.run import HERO
from game.world.story import Notes, TriggerState

# In place of an event's name: the looking at timers and at conditions.
BY_THE_CLOCK = ""
_PLACES = (FloorKind, Region)


@dataclass(slots=True)
class Bearer:
    """An entry with triggers, and what has it. A rule, a conduct or a floor has nothing else."""

    entry: Entry
    creature: Entity | None = None
    source: Source | None = None
    item: Thing | None = None
    feature: Entity | None = None
    # The entity that remembers for it.
    holder: Entity | None = field(init=False)

    def __post_init__(self) -> None:
        self.holder = self.item.entity if self.item else self.creature or self.feature


@dataclass(slots=True)
class Armed:
    """One trigger of one bearer."""

    bearer: Bearer
    number: int
    watch: Watch
    # Of its state.
    key: str

    def place(self, sim: Sim) -> str:
        entry = self.bearer.entry
        return sim.content.place_of(entry, keys_of_watch(entry, self.number))


def state_prefix(content: Content, entry: Entry) -> str:
    return f"{content.format.kind_of[type(entry)]}.{entry.id}."


def notes_for(sim: Sim, bearer: Bearer) -> Notes | None:
    if (holder := bearer.holder) is not None:
        gone = sim.departed.get(holder)
        return gone.notes if gone else sim.tables.notes.get(holder)
    if bearer.item:
        return None
    is_of_floor = type(bearer.entry) in _PLACES
    return sim.world.floor.notes if is_of_floor else sim.run.story.notes


def state_of(sim: Sim, armed: Armed) -> TriggerState | None:
    notes = notes_for(sim, armed.bearer)
    return notes.triggers.get(armed.key) if notes else None


def bearer_of(sim: Sim, creature: Entity, source: Source) -> Bearer:
    held = None if source.item is None else sim.world.item.get(source.item)
    return Bearer(source.grants, creature, source, Thing(source.item, held.kind) if held else None)


def _hearing_sources(sim: Sim, entity: Entity, name: str) -> tuple[Source, ...]:
    """What the creature has that may hear of this event."""
    gone = sim.departed.get(entity)
    if not (gone or entity in sim.world.creature):
        return ()
    profile = gone.profile if gone else sim.profile(entity)
    return profile.hearing.get(name, ())


def _concerns(watch: Watch, occasion: str | None) -> bool:
    if occasion == BY_THE_CLOCK:
        return not watch.when or (isinstance(watch, Trigger) and bool(watch.after))
    return occasion is None or occasion in watch.when


class _Concerned(NamedTuple):
    """Most of what is present has nothing to do on most occasions, and is then not asked."""

    ids: frozenset[str]
    features: frozenset[str]


@per_content
def _all_watches(content: Content) -> list[tuple[Entry, Watch]]:
    return [(entry, watch) for entry in scripted_entries(content) for watch in watches_of(entry)]


@per_content
def _concerned(content: Content, occasion: str | None) -> _Concerned:
    entries = [entry for entry, watch in _all_watches(content) if _concerns(watch, occasion)]
    return _Concerned(
        frozenset(each.id for each in entries),
        frozenset(each.id for each in entries if type(each) is FeatureKind),
    )


def _ancient(sim: Sim) -> str | None:
    answer = sim.run.answers.get("ancient")
    return answer.pick if answer else None


def own_conducts(sim: Sim) -> list[Conduct]:
    return _conducts_under(sim.content, _ancient(sim))


@per_content
def _conducts_under(content: Content, ancient: str | None) -> list[Conduct]:
    return [each for each in content.conducts.values() if each.ancient in (None, ancient)]


def _of_floor(content: Content, floor_id: str) -> list[Bearer]:
    floor = content.floors.get(floor_id)
    places = (floor, content.regions[floor.region]) if floor else ()
    return [Bearer(place) for place in places if place.triggers]


def _of_run(content: Content, ancient: str | None) -> list[Bearer]:
    return [Bearer(each) for each in (*content.rules.values(), *_conducts_under(content, ancient))]


def is_broken(sim: Sim, bearer: Bearer) -> bool:
    return type(bearer.entry) is Conduct and bearer.entry.id in sim.run.story.broken_conducts


@per_roster
def _scripted(sim: Sim) -> list[tuple[str, Entity, Source]]:
    """What each creature has that has triggers, with its id."""
    return [
        (source.grants.id, entity, source)
        for entity in sim.world.creature
        for source in sim.profile(entity).scripted
        if source.grants.triggers
    ]


def _present(sim: Sim, occasion: str | None) -> list[Bearer]:
    """Those of creatures as they came, and then features."""
    (ids, features), kinds = _concerned(sim.content, occasion), sim.content.features
    found = [bearer_of(sim, entity, source) for key, entity, source in _scripted(sim) if key in ids]
    for entity, feature in sim.world.feature.items() if features else ():
        if feature.kind in features:
            found.append(Bearer(kinds[feature.kind], feature=entity))
    return found


def all_bearers(sim: Sim) -> list[Bearer]:
    """In a fixed order: creatures as they came, then features, the floor, rules and conducts."""
    of_nobody = _of_floor(sim.content, sim.world.floor.id) + _of_run(sim.content, _ancient(sim))
    return [bearer for bearer in _present(sim, None) + of_nobody if not is_broken(sim, bearer)]


def _armed_for(
    content: Content, bearers: Iterable[Bearer], ruleset: str, occasion: str | None
) -> list[Armed]:
    return [
        Armed(bearer, number, watch, f"{state_prefix(content, bearer.entry)}{number}")
        for bearer in bearers
        for number, watch in enumerate(watches_of(bearer.entry))
        if _concerns(watch, occasion) and watch.exists_under(ruleset)
    ]


def armed_in(sim: Sim, bearer: Bearer) -> list[Armed]:
    return _armed_for(sim.content, [bearer], sim.rules.id, None)


@per_content
def _armed_of_run(
    content: Content, ancient: str | None, ruleset: str, occasion: str
) -> list[Armed]:
    return _armed_for(content, _of_run(content, ancient), ruleset, occasion)


@per_content
def _armed_of_nobody(
    content: Content, floor_id: str, ancient: str | None, ruleset: str, occasion: str
) -> list[Armed]:
    of_floor = _armed_for(content, _of_floor(content, floor_id), ruleset, occasion)
    return of_floor + _armed_of_run(content, ancient, ruleset, occasion)


def _all_armed(sim: Sim, occasion: str, among: list[Bearer]) -> list[Armed]:
    """Of these bearers, and then of the floor, rules and conducts."""
    ruleset, floor = sim.rules.id, sim.world.floor.id
    of_nobody = _armed_of_nobody(sim.content, floor, _ancient(sim), ruleset, occasion)
    return _armed_for(sim.content, among, ruleset, occasion) + of_nobody


@dataclass(slots=True)
class Clocked:
    """A timer, or a trigger that waits for its condition."""

    armed: Armed
    # It is started by an event, so there is nothing to look at until then.
    awaits_event: bool
    # Its condition, unless that speaks of a `target`, who may change; and what to ask it of.
    test: Callable[[Scope], int] | None
    scope: Scope
    # Where its state is kept, if that is with the run or the floor and not with an entity.
    notes: Notes | None


@per_roster
def by_the_clock(sim: Sim) -> list[Clocked]:
    found = []
    for armed in _all_armed(sim, BY_THE_CLOCK, _present(sim, BY_THE_CLOCK)):
        condition = armed.watch.condition
        test = test_of(condition) if condition and not condition.is_about_target else None
        bearer = armed.bearer
        notes = notes_for(sim, bearer) if bearer.holder is None else None
        found.append(Clocked(armed, bool(armed.watch.when), test, scope_of(sim, bearer), notes))
    return found


def _own_bearers(sim: Sim, event: EventKind, happening: Happening) -> list[Bearer]:
    """Those to whom it happened: the creature, with what it has; the item; and the feature."""
    item, feature, cause, found = happening.item, happening.feature, happening.cause, []
    is_heros_item = item is not None and (event.is_heros or event.is_a_blow)
    if happening.who is not None:
        for source in _hearing_sources(sim, happening.who, event.name):
            bearer = bearer_of(sim, happening.who, source)
            # An item hears of items only about itself, and a weapon of blows only about its own.
            if bearer.item and is_heros_item and not event.is_a_blow:
                continue
            if event.fact is StatusChanged and isinstance(bearer.entry, Status):
                continue
            if bearer.source and bearer.source.is_weapon and event.is_a_blow:
                is_its_blow = cause and bearer.item and cause.id == bearer.item.kind
                if item or not is_its_blow:
                    continue
            found.append(bearer)
    if item and is_heros_item:
        kind, made = sim.content.items[item.kind], sim.world.item.get(item.entity or 0)
        imbued = [sim.content.properties[made.property]] if made and made.property else []
        for entry in (kind, *imbued):
            if entry.triggers:
                found.append(Bearer(entry, happening.who, Source(entry, item=item.entity), item))
    if event.fact is StatusChanged and happening.who in sim.world.creature:
        # A status too hears of statuses only about itself, and still does as it ends.
        status = sim.content.statuses[happening.entry]
        if status.triggers:
            held = (each for each in sim.profile(happening.who).scripted if each.grants is status)
            found.append(Bearer(status, happening.who, next(held, Source(status))))
    if feature and (built := sim.content.features[feature.kind]).triggers:
        found.append(Bearer(built, feature=feature.entity))
    return found


def listeners(sim: Sim, event: EventKind, happening: Happening) -> list[Armed]:
    """Every trigger that hears this, whether or not it would fire."""
    found = []
    if bearers := _own_bearers(sim, event, happening):
        own = _armed_for(sim.content, bearers, sim.rules.id, event.name)
        found = [armed for armed in own if armed.watch.of in (None, "self")]
    for armed, hears_anyone in overhearing(sim, event.name):
        if (hears_anyone or happening.who == HERO) and not is_broken(sim, armed.bearer):
            found.append(armed)
    return found


def overhearing(sim: Sim, name: str) -> list[tuple[Armed, bool]]:
    """Those that hear of others, each with whether that is anyone or only the hero."""
    memo = sim.world.roster_memo
    if name not in memo:
        event = BY_NAME[name]
        is_overheard = event.is_public or name in sim.scripts.overheard
        hearing = []
        present = _present(sim, name) if is_overheard else []
        for armed in _all_armed(sim, name, present):
            usual = "anyone" if armed.bearer.holder is None else "self"
            of = "anyone" if event.is_public else armed.watch.of or usual
            if of != "self":
                hearing.append((armed, of == "anyone"))
        memo[name] = hearing
    found: list[tuple[Armed, bool]] = memo[name]
    return found


def scope_of(
    sim: Sim, bearer: Bearer, event: EventKind | None = None, happening: Happening = NOTHING
) -> Scope:
    """`target` is whoever in the event is not the bearer. With no such one, it is the bearer."""
    me, target = bearer.creature, happening.who
    if target is None:
        target = HERO if bearer.holder is None else me
        if bearer.feature is not None:
            target = sim.world.occupant.get(sim.world.position.get(bearer.feature, (0, 0)))
    elif target == me and event and "other" in event.tells:
        target = happening.other
    return Scope(sim, me, target, happening, bearer.item, feature=bearer.feature)


def unreadiness(sim: Sim, armed: Armed) -> str | None:
    """Why it cannot fire now, whatever its condition."""
    trigger, state = armed.watch, state_of(sim, armed)
    if state is None or not isinstance(trigger, Trigger):
        return None
    if trigger.times and state.fired >= trigger.times:
        return "it has fired as often as it can"
    if state.due_on is not None and not trigger.every:
        return f"its timer runs until turn {state.due_on}"
    return f"it is ready on turn {state.ready_on}" if state.ready_on > sim.run.turn else None


def would_fire(sim: Sim, name: str, happening: Happening) -> Iterator[tuple[Armed, Scope]]:
    """The triggers that would act at once on this event."""
    if name not in sim.scripts.heard:
        return
    event = BY_NAME[name]
    for armed in listeners(sim, event, happening):
        scope = scope_of(sim, armed.bearer, event, happening)
        acts_at_once = isinstance(armed.watch, Trigger) and not armed.watch.after
        if acts_at_once and not unreadiness(sim, armed) and holds(scope, armed.watch.condition):
            yield armed, scope


def level_of(sim: Sim, bearer: Bearer) -> int:
    """The strength at which its effects act."""
    if bearer.source and bearer.source.condition:
        return bearer.source.condition.level
    if figure := seen_as(sim, bearer.creature):
        return figure.creature.level
    feature = None if bearer.feature is None else sim.world.feature.get(bearer.feature)
    return feature.level if feature else sim.world.floor.danger
