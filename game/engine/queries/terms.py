"""Every name that a condition or a formula can use: what it reads, and how it is put in words."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.core.clock import DAY, HOUR
from game.core.ecs import Entity
from game.core.grid import distance, neighbours
from game.engine.queries.party import companions
from game.engine.queries.scope import LiveFigure, Scope, Thing
from game.engine.queries.senses import apparent_mood
from game.packs.difficulties import difficulties_in
from game.packs.sieges import siege_of
from game.rules.builds import hero_class
from game.world.factions import PARTY
from game.world.figures import Figure
from game.world.run import HERO
from game.world.story import SiegeState

Words = tuple[str, ...]
# Farther than any two tiles are apart.
FAR = 999


@dataclass(slots=True)
class Asked:
    """The creature that a term is asked of."""

    entity: Entity
    figure: Figure | LiveFigure


class TermKind(NamedTuple):
    name: str
    # Takes the scope, what it is asked of, and the words between its brackets.
    read: Callable[[Scope, Any, Words], int]
    # What it is as a number, and what it says as a condition. {} stands for its words, {its} for
    # its subject's possessive, {it} for its subject, and {pool} for what spells are paid with.
    counts: str = ""
    says: str = ""
    # The kind of each word between its brackets. The last may be repeated, for any of several.
    takes: Words = ()
    # The subject of `says`, if not the creature or the item that it is asked of.
    subject: str = ""
    is_life: bool = False


def _attitude_is(attitude: str) -> Callable[[Scope, Asked, Words], int]:
    def read(scope: Scope, asked: Asked, words: Words) -> int:
        world, me = scope.sim.world, scope.creature("self")
        gone = scope.sim.departed.get(me or HERO)
        mine = gone.faction if gone else world.faction_now(me) if me in world.creature else PARTY
        return world.faction_attitude(mine, asked.figure.faction) == attitude

    return read


def _stacks(scope: Scope, asked: Asked, words: Words) -> int:
    held = (source.condition for source in asked.figure.profile.sources)
    return sum(each.stacks for each in held if each and each.status in words)


def _carries(scope: Scope, asked: Asked, words: Words) -> int:
    items = filter(None, map(scope.sim.world.item.get, asked.figure.inventory.items))
    return sum(item.count for item in items if item.kind in words)


def _wears(scope: Scope, asked: Asked, words: Words) -> int:
    return any(each.slot and each.grants.id in words for each in asked.figure.profile.sources)


def _wears_tag(scope: Scope, asked: Asked, words: Words) -> int:
    worn = (scope.sim.world.kind_of(item) for item in asked.figure.inventory.worn.values())
    return sum(not set(words).isdisjoint(kind.tags) for kind in worn)


def _wields(scope: Scope, asked: Asked, words: Words) -> int:
    worn = (scope.sim.world.kind_of(item) for item in asked.figure.inventory.worn.values())
    return any(kind.weapon is not None and kind.weapon.family in words for kind in worn)


def _is_marked(scope: Scope, asked: Asked, words: Words) -> int:
    return any(asked.figure.at in each.tiles for each in scope.sim.tables.windup.values())


def _has_entry(scope: Scope, asked: Asked, words: Words) -> int:
    return any(source.grants.id in words for source in asked.figure.profile.sources)


def _tagged(scope: Scope, asked: Asked, words: Words) -> int:
    monster = asked.figure.monster
    return monster is not None and not set(words).isdisjoint(monster.tags)


def _member_of(scope: Scope, asked: Asked, words: Words) -> int:
    """By its entry, since one that the hero has wronged no longer acts with its faction."""
    return asked.figure.monster is not None and asked.figure.monster.faction in words


def _is_boss(scope: Scope, asked: Asked, words: Words) -> int:
    monster = asked.figure.monster
    return monster is not None and scope.sim.content.roles[monster.role].boss


def _mood(scope: Scope, asked: Asked, words: Words) -> int:
    return asked.entity in scope.sim.world.mind and apparent_mood(scope.sim, asked.entity) in words


def _distance(scope: Scope, asked: Asked, words: Words) -> int:
    here, there = scope.place(), asked.figure.at
    return distance(here, there) if here and there else FAR


def _stands_on(scope: Scope, asked: Asked, words: Words) -> int:
    return asked.figure.at is not None and scope.sim.world.terrain(asked.figure.at).id in words


def _stands_in(scope: Scope, asked: Asked, words: Words) -> int:
    marks = scope.sim.world.floor.marks
    return any(asked.figure.at in marks.get(word, ()) for word in words)


def _is_lit(scope: Scope, asked: Asked, words: Words) -> int:
    at = asked.figure.at
    return at is not None and bool(scope.sim.world.layers.light.lit().item(at[1], at[0]))


def _is_seen(scope: Scope, asked: Asked, words: Words) -> int:
    return scope.sim.is_alive(asked.entity) and scope.sim.sees(asked.entity)


def _beside(attitude: str) -> Callable[[Scope, Asked, Words], int]:
    def read(scope: Scope, asked: Asked, words: Words) -> int:
        world, figure = scope.sim.world, asked.figure
        others = filter(None, map(world.occupant.get, neighbours(figure.at))) if figure.at else ()
        # Odds are shown from this, and must not give a lurker away.
        factions = (world.faction_now(each) for each in others if each not in world.tables.hidden)
        return sum(world.faction_attitude(figure.faction, each) == attitude for each in factions)

    return read


def _power(scope: Scope, asked: Asked, words: Words) -> int:
    if not scope.sim.is_alive(asked.entity):
        return 0
    meters = scope.sim.rules.sheets.meters(asked.entity)
    return sum(meter.value for meter in meters if meter.role == "power")


def _ap_left(scope: Scope, asked: Asked, words: Words) -> int:
    if not scope.sim.is_alive(asked.entity):
        return 0
    meters = scope.sim.rules.sheets.meters(asked.entity)
    return sum(meter.value for meter in meters if meter.role == "action")


def _steps_left(scope: Scope, nothing: None, words: Words) -> int:
    budget = scope.sim.rules.sheets.budget()
    return budget.steps if budget else 0


def _is_held_by(scope: Scope, held: Entity | None, holder: Entity | None) -> bool:
    statuses = scope.sim.content.statuses
    return any(
        statuses[each.status].tethered and each.author and each.author.entity == holder
        for each in scope.sim.world.conditions.get(held or 0, ())
    )


def _holds(scope: Scope, asked: Asked, words: Words) -> int:
    at, occupant = asked.figure.at, scope.sim.world.occupant
    others = filter(None, map(occupant.get, neighbours(at))) if at else ()
    return any(_is_held_by(scope, each, asked.entity) for each in others)


OF_CREATURES = (
    TermKind("life", lambda s, a, w: a.figure.life, "{its} life", is_life=True),
    TermKind("max_life", lambda s, a, w: a.figure.most_life, "{its} full life", is_life=True),
    TermKind(
        "wounds",
        lambda s, a, w: a.figure.most_life - a.figure.life,
        "{its} lost life",
        is_life=True,
    ),
    TermKind(
        "life_percent",
        lambda s, a, w: 100 * a.figure.life // a.figure.most_life,
        "{its} percentage of life",
    ),
    TermKind("magic", _power, "{its} {pool}"),
    TermKind("ap_left", _ap_left, "{its} Action Points"),
    TermKind("level", lambda s, a, w: a.figure.creature.level, "{its} level"),
    TermKind("gold", lambda s, a, w: a.figure.inventory.gold, "{its} gold", "have gold"),
    TermKind("distance", _distance, "the distance to {it}"),
    TermKind(
        "foes_beside", _beside("hostile"), "the number of foes beside {it}", "are beside a foe"
    ),
    TermKind(
        "friends_beside",
        _beside("ally"),
        "the number of friends beside {it}",
        "are beside a friend",
    ),
    TermKind("has", _stacks, "{its} stacks of {}", "are {}", ("status",)),
    TermKind("carries", _carries, "{its} count of {}", "carry {}", ("item",)),
    TermKind("wears", _wears, says="have {} in use", takes=("item",)),
    TermKind(
        "wears_tagged", _wears_tag, "{its} pieces of {} gear", "have {} gear in use", ("tag",)
    ),
    TermKind("wields", _wields, says="wield a weapon of the {} family", takes=("family",)),
    TermKind(
        "uses_slot",
        lambda s, a, w: not set(w).isdisjoint(a.figure.inventory.worn),
        says="have {} in use",
        takes=("slot",),
    ),
    TermKind("follows", _has_entry, says="follow {}", takes=("ancient",)),
    TermKind("has_trait", _has_entry, says="have the trait {}", takes=("trait",)),
    TermKind("has_perk", _has_entry, says="have the perk {}", takes=("perk",)),
    TermKind(
        "knows",
        lambda s, a, w: not set(w).isdisjoint(a.figure.profile.powers),
        says="know {}",
        takes=("spell",),
    ),
    TermKind(
        "flagged",
        lambda s, a, w: not a.figure.profile.flags.isdisjoint(w),
        says="are {}",
        takes=("flag",),
    ),
    TermKind("is", lambda s, a, w: a.figure.creature.kind in w, says="are {}", takes=("monster",)),
    TermKind("tagged", _tagged, says="are {}", takes=("tag",)),
    TermKind("member_of", _member_of, says="stand with {}", takes=("faction",)),
    TermKind("mood", _mood, says="are {}", takes=("mood",)),
    TermKind("is_hero", lambda s, a, w: a.entity == HERO, says="are the hero"),
    TermKind("is_boss", _is_boss, says="are a boss"),
    TermKind("is_foe", _attitude_is("hostile"), says="are a foe"),
    TermKind("is_friend", _attitude_is("ally"), says="are a friend"),
    TermKind("in_party", lambda s, a, w: a.figure.faction == PARTY, says="are of your party"),
    TermKind("is_conjured", lambda s, a, w: a.figure.is_conjured, says="are conjured"),
    TermKind("is_alive", lambda s, a, w: s.sim.is_alive(a.entity), says="are alive"),
    TermKind("is_seen", _is_seen, says="are in your sight"),
    TermKind("is_lit", _is_lit, says="stand in light"),
    TermKind(
        "is_winding_up", lambda s, a, w: a.entity in s.sim.tables.windup, says="are winding up"
    ),
    TermKind("holds", _holds, says="are holding someone"),
    TermKind(
        "is_held",
        lambda s, a, w: _is_held_by(s, a.entity, s.creature("self")),
        says="are held",
    ),
    TermKind("is_marked", _is_marked, says="stand on marked ground"),
    TermKind("stands_on", _stands_on, says="stand on {}", takes=("terrain",)),
    TermKind("stands_in", _stands_in, says="stand in the {}", takes=("mark",)),
)


def _quality(scope: Scope, thing: Thing, words: Words) -> int:
    item = scope.sim.world.item.get(thing.entity or 0)
    return item.plus if item else 0


def _is_in_use(scope: Scope, thing: Thing, words: Words) -> int:
    return thing.entity in scope.sim.world.inventory[HERO].worn.values()


def _is_of_family(scope: Scope, thing: Thing, words: Words) -> int:
    weapon = scope.sim.content.items[thing.kind].weapon
    return weapon is not None and weapon.family in words


OF_ITEMS = (
    TermKind("is", lambda s, t, w: t.kind in w, says="are {}", takes=("item",)),
    TermKind(
        "tagged",
        lambda s, t, w: not set(w).isdisjoint(s.sim.content.items[t.kind].tags),
        says="are {}",
        takes=("tag",),
    ),
    TermKind(
        "category",
        lambda s, t, w: s.sim.content.items[t.kind].category in w,
        says="are {}",
        takes=("category",),
    ),
    TermKind(
        "charges",
        lambda s, t, w: s.sim.tables.charges.get(t.entity, 0),
        "{its} charges",
        "have a charge left",
    ),
    TermKind(
        "max_charges",
        lambda s, t, w: s.sim.content.items[t.kind].charges,
        "{its} full charges",
        "hold charges",
    ),
    TermKind("family", _is_of_family, says="are of the {} family", takes=("family",)),
    TermKind("plus", _quality, "{its} plus"),
    TermKind("value", lambda s, t, w: s.sim.content.items[t.kind].value, "{its} value"),
    TermKind("is_cursed", lambda s, t, w: t.entity in s.sim.tables.cursed, says="are cursed"),
    TermKind("in_use", _is_in_use, says="are in use"),
)


def _of_floor(read: Callable[[Any, Words], int]) -> Callable[[Scope, None, Words], int]:
    def of_floor(scope: Scope, nothing: None, words: Words) -> int:
        floor = scope.floor_kind()
        return read(floor, words) if floor else 0

    return of_floor


def _visited(scope: Scope, nothing: None, words: Words) -> int:
    return any(key in scope.sim.run.floors_left or key == scope.sim.world.floor.id for key in words)


def _monsters(scope: Scope, nothing: None, words: Words) -> int:
    return sum(creature.kind in words for creature in scope.sim.world.creature.values())


def _features(scope: Scope, nothing: None, words: Words) -> int:
    return sum(feature.kind in words for feature in scope.sim.world.feature.values())


def _companions(scope: Scope, nothing: None, words: Words) -> int:
    return sum(each not in scope.sim.tables.conjured for each in companions(scope.sim))


def _occupants(scope: Scope, nothing: None, words: Words) -> int:
    world = scope.sim.world
    return sum(at in world.occupant for word in words for at in world.floor.marks.get(word, ()))


def _items_in(scope: Scope, nothing: None, words: Words) -> int:
    world = scope.sim.world
    tiles = (at for word in words for at in world.floor.marks.get(word, ()))
    return sum(world.item[item].count for at in tiles for item in world.items_at(at))


def _is_open(scope: Scope, nothing: None, words: Words) -> int:
    opened, kinds = scope.sim.run.story.is_open, scope.sim.content.exits
    return any(opened.get(key, kinds[key].open) for key in words)


def _class(scope: Scope, nothing: None, words: Words) -> int:
    return "class" in scope.sim.run.answers and hero_class(scope.sim.world).id in words


def _difficulty(scope: Scope, nothing: None, words: Words) -> int:
    held = difficulties_in(scope.sim.content, scope.sim.run.setup.difficulty)
    return any(key in held for key in words)


def _is_among(keys: Callable[[SiegeState], Words]) -> Callable[[Scope, None, Words], int]:
    return lambda scope, nothing, words: not set(words).isdisjoint(keys(scope.sim.run.story.siege))


def _stages(scope: Scope, quest: str) -> list[str]:
    return scope.sim.run.story.quests.get(quest, [])


def _outcome_is(outcome: str) -> Callable[[Scope, None, Words], int]:
    def read(scope: Scope, nothing: None, words: Words) -> int:
        begun = (key for key in words if _stages(scope, key))
        quests = scope.sim.content.quests
        return any(quests[key].outcome(_stages(scope, key)[-1]) == outcome for key in begun)

    return read


OF_THE_WORLD = (
    TermKind("depth", _of_floor(lambda floor, w: floor.depth), "the depth"),
    TermKind("danger", _of_floor(lambda floor, w: floor.level), "the floor's danger"),
    TermKind("on_floor", _of_floor(lambda f, w: f.id in w), "", "are on {}", ("floor",), "you"),
    TermKind(
        "in_region", _of_floor(lambda f, w: f.region in w), "", "are in {}", ("region",), "you"
    ),
    TermKind("on_road", _of_floor(lambda f, w: not f.is_aside), "", "are on a road", (), "you"),
    TermKind("visited", _visited, "", "have been to {}", ("floor",), "you"),
    TermKind("turn", lambda s, _, w: s.sim.run.turn, "the turn"),
    TermKind("hour", lambda s, _, w: s.sim.run.turn % DAY // HOUR, "the hour"),
    TermKind("day", lambda s, _, w: s.sim.run.turn // DAY + 1, "the day"),
    TermKind("in_combat", lambda s, _, w: s.sim.world.in_combat, "", "are in a fight", (), "you"),
    TermKind("steps_left", _steps_left, "the steps left in your turn"),
    TermKind("companions", _companions, "your companions", "have a companion", (), "you"),
    TermKind("monsters", _monsters, "the count here of {}", "hold {}", ("monster",), "this floor"),
    TermKind("features", _features, "the count here of {}", "hold {}", ("feature",), "this floor"),
    TermKind(
        "occupants", _occupants, "the creatures in the {}", "stand in the {}", ("mark",), "someone"
    ),
    TermKind("items_in", _items_in, "the items in the {}", "lie in the {}", ("mark",), "something"),
    TermKind("is_open", _is_open, "", "are open", ("exit",), "{}"),
    TermKind("ruleset", lambda s, _, w: s.sim.rules.id in w, "", "play {}", ("ruleset",), "you"),
    TermKind("class", _class, "", "are {}", ("class",), "you"),
    TermKind("difficulty", _difficulty, "", "play {}", ("difficulty",), "you"),
    TermKind(
        "besieged",
        lambda s, _, w: bool(siege_of(s.sim.content)),
        "",
        "are under way",
        (),
        "a siege",
    ),
    TermKind("lost", _is_among(lambda siege: siege.lost), "", "have fallen", ("stake",), "{}"),
    TermKind(
        "is_next", _is_among(lambda siege: siege.standing[:1]), "", "fall next", ("stake",), "{}"
    ),
    TermKind(
        "is_last", _is_among(lambda siege: siege.standing[-1:]), "", "fall last", ("stake",), "{}"
    ),
    TermKind("stakes_lost", lambda s, _, w: len(s.sim.run.story.siege.lost), "the count fallen"),
    TermKind(
        "stakes_left", lambda s, _, w: len(s.sim.run.story.siege.standing), "the count standing"
    ),
    TermKind(
        "ended", lambda s, _, w: s.happening.entry in w, "", "are {}", ("ending",), "the ending"
    ),
    TermKind(
        "standing",
        lambda s, _, w: sum(s.sim.run.story.standing.get(key, 0) for key in w),
        "your standing with {}",
        takes=("faction",),
    ),
    TermKind(
        "kept",
        lambda s, _, w: any(key not in s.sim.run.story.broken_conducts for key in w),
        "",
        "are unbroken",
        ("conduct",),
        "the conduct {}",
    ),
    TermKind(
        "begun",
        lambda s, _, w: any(_stages(s, key) for key in w),
        "",
        "are begun",
        ("quest",),
        "{}",
    ),
    TermKind("done", _outcome_is("done"), "", "are done", ("quest",), "{}"),
    TermKind("failed", _outcome_is("failed"), "", "are lost", ("quest",), "{}"),
    TermKind(
        "at_stage",
        lambda s, _, w: not set(w[1:]).isdisjoint(_stages(s, w[0])[-1:]),
        "",
        "stand at {1}",
        ("quest", "stage"),
        "{0}",
    ),
    TermKind(
        "reached",
        lambda s, _, w: not set(w[1:]).isdisjoint(_stages(s, w[0])),
        "",
        "have come as far as {1}",
        ("quest", "stage"),
        "{0}",
    ),
)


def _is_about(scope: Scope, nothing: None, words: Words) -> int:
    happening = scope.happening
    return happening.entry in words or (happening.cause is not None and happening.cause.id in words)


def _is_about_feature(scope: Scope, nothing: None, words: Words) -> int:
    feature = scope.happening.feature
    return feature.kind in words if feature else _is_about(scope, nothing, words)


def _cause(scope: Scope, nothing: None, words: Words) -> int:
    return scope.happening.cause is not None and scope.happening.cause.kind in words


OF_EVENTS = (
    TermKind("amount", lambda s, _, w: s.happening.amount, "the amount", is_life=True),
    TermKind(
        "dealt",
        lambda s, _, w: s.dealt,
        "the damage just dealt",
        subject="that",
        is_life=True,
    ),
    TermKind(
        "damage_type",
        lambda s, _, w: s.happening.damage_type in w,
        "",
        "are {}",
        ("damage_type",),
        "the damage",
    ),
    TermKind("cause", _cause, "", "come from {}", ("cause",), "that"),
    TermKind("feature", _is_about_feature, "", "are {}", ("feature",), "the thing"),
    *(
        TermKind(kind, _is_about, "", "are {}", (kind,), f"the {kind}")
        for kind in (
            "status",
            "spell",
            "ability",
            "deed",
            "terrain",
            "quest",
            "faction",
            "exit",
            "variable",
            "stake",
        )
    ),
)

# A bare name is looked for in this order.
TERMS: dict[tuple[str, str], TermKind] = {
    (about, kind.name): kind
    for about, kinds in (
        ("creature", OF_CREATURES),
        ("item", OF_ITEMS),
        ("world", OF_THE_WORLD),
        ("event", OF_EVENTS),
    )
    for kind in kinds
}
