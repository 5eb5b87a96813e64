"""Which deeds could be attempted here, and on what."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from game.core.ecs import Entity
from game.core.grid import Pos, distance, neighbours
from game.engine.actions.dialogue import open_talk, replies_to
from game.engine.effects.learning import secret_recipes
from game.engine.effects.lists import live
from game.engine.queries.formulas import holds
from game.engine.queries.naming import feature_name, is_known, look
from game.engine.queries.parley import attempt_key, is_listening
from game.engine.queries.scope import Scope, item_thing
from game.engine.queries.senses import apparent_mood
from game.engine.queries.virtues import is_unstudied
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.deeds import Deed
from game.world.components.things import wear
from game.world.factions import BYSTANDERS, is_born_hostile
from game.world.run import HERO
from game.world.story import Talk

DeedFilter = Callable[[Deed], bool]


@dataclass(slots=True)
class Occasion:
    """A deed with what it would be done to."""

    deed: Deed
    at: Pos
    # The name of what it would be done to.
    subject: str = ""
    creature: Entity | None = None
    feature: Entity | None = None
    item: Entity | None = None
    is_reply: bool = False

    def scope(self, sim: Sim) -> Scope:
        target = HERO if self.creature is None else self.creature
        return Scope(sim, HERO, target, picked=item_thing(sim, self.item), feature=self.feature)

    def key(self, deed_id: str, detail: str = "") -> str:
        on_self = self.deed.offered == "self"
        target = "self" if on_self else self.creature or self.feature or self.at
        return attempt_key(deed_id, target) + detail


def tried_key(sim: Sim, occasion: Occasion) -> str:
    # Shoplifting is one chance in all; study and the like, one for each kind of item.
    if occasion.item is None or occasion.deed.picks == "wares":
        return occasion.key(occasion.deed.id)
    return occasion.key(occasion.deed.id, sim.world.item[occasion.item].kind)


@per_content
def _offered(content: Content, where: str) -> list[Deed]:
    return [deed for deed in content.deeds.values() if deed.offered == where]


def on_others(sim: Sim, wanted: DeedFilter, at: Pos | None = None) -> Iterator[Occasion]:
    """On everything in reach, or only on what is `at` one tile."""
    candidates = _on_places(sim, at) + _on_creatures(sim, at)
    if sim.run.story.talk:
        answers = [each for each in _replies(sim) if at is None or each.at == at]
        said = {(each.deed.id, each.at) for each in answers}
        candidates = answers + [each for each in candidates if (each.deed.id, each.at) not in said]
    for candidate in candidates:
        if wanted(candidate.deed):
            yield from _if_open(sim, candidate)


def replies(sim: Sim) -> Iterator[Occasion]:
    for candidate in _replies(sim):
        yield from _if_open(sim, candidate)


def on_self(sim: Sim, wanted: DeedFilter) -> Iterator[Occasion]:
    for deed in filter(wanted, _offered(sim.content, "self")):
        yield from _if_open(sim, Occasion(deed, sim.world.position[HERO]))


def occasions(sim: Sim, wanted: DeedFilter, at: Pos | None = None) -> Iterator[Occasion]:
    yield from on_others(sim, wanted, at)
    if at is None or at == sim.world.position[HERO]:
        yield from on_self(sim, wanted)


def partner_name(sim: Sim, talk: Talk) -> str:
    world = sim.world
    if talk.partner in world.creature:
        return world.creature[talk.partner].name
    return world.feature_kind(talk.partner).name if talk.partner in world.feature else ""


def _replies(sim: Sim) -> Iterator[Occasion]:
    if (talk := open_talk(sim)) is None:
        return
    world, deeds, partner = sim.world, sim.content.deeds, talk.partner
    at = talk.at if partner is None else world.position[partner]
    creature, feature = (partner, None) if partner in world.creature else (None, partner)
    for key in replies_to(deeds[talk.deed], talk.succeeded):
        yield Occasion(deeds[key], at, partner_name(sim, talk), creature, feature, is_reply=True)


def earlier_result(sim: Sim, occasion: Occasion) -> bool | None:
    """How a line that opens replies went, if it has been said. Saying it again only reopens them."""
    result = None if occasion.deed.retry else sim.world.floor.tried.get(tried_key(sim, occasion))
    return result if result is not None and replies_to(occasion.deed, result) else None


def _on_places(sim: Sim, only_at: Pos | None) -> list[Occasion]:
    world, deeds, found = sim.world, sim.content.deeds, []
    here = world.position[HERO]
    for at in (here, *neighbours(here)):
        if only_at is not None and at != only_at:
            continue
        for entity in world.things.get(at, ()):
            if entity in world.feature and (seen := world.floor.remembered.get(entity)):
                for key in world.feature_kind(entity).deeds:
                    found.append(Occasion(deeds[key], at, feature_name(sim, seen), feature=entity))
        terrain = world.terrain(at)
        if terrain.deeds and not terrain.hidden:
            found += [Occasion(deeds[key], at, terrain.name) for key in terrain.deeds]
    return found


def _on_creatures(sim: Sim, only_at: Pos | None) -> list[Occasion]:
    world, here, found = sim.world, sim.world.position[HERO], []
    if only_at is None:
        seen = sorted(sim.creatures_in_sight(), key=lambda e: distance(here, world.position[e]))
    else:
        there = world.occupant.get(only_at, HERO)
        seen = [there] if there != HERO and sim.sees(there) else []
    for entity in seen:
        at, gap = world.position[entity], distance(here, world.position[entity])
        for deed in _deeds_of(sim, entity):
            if gap <= deed.range:
                found.append(Occasion(deed, at, world.creature[entity].name, entity))
    return found


def _deeds_of(sim: Sim, entity: Entity) -> list[Deed]:
    world, content = sim.world, sim.content
    monster, is_hostile = (
        content.monsters[world.creature[entity].kind or ""],
        world.is_hostile(entity),
    )
    deeds = [content.deeds[key] for key in monster.deeds]
    has_turned = is_hostile and not is_born_hostile(content, monster)
    if has_turned or sim.is_helpless(entity):
        # It neither trades nor chats now, unless a deed names the mood that it is in.
        deeds = [deed for deed in deeds if deed.moods]
    has_yielded = sim.tables.faction[entity] == BYSTANDERS and is_born_hostile(content, monster)
    if is_hostile or (has_yielded and not sim.is_helpless(entity)):
        is_boss, offered = world.is_boss(entity), "foes" if is_hostile else "yielded"
        common = [deed for deed in _offered(content, offered) if deed.bosses or not is_boss]
        if is_listening(sim, entity):
            # What needs a foe off its guard cannot be done to one that is looking at the hero.
            common = [deed for deed in common if not deed.moods or "hunting" in deed.moods]
        deeds += common
    return deeds


def bloodless_answers(sim: Sim, foe: Entity) -> list[Deed]:
    """The deeds for its kind that would end the fight with it, once the hero is near and ready."""
    if not sim.world.is_hostile(foe):
        return []
    at = sim.world.position[foe]
    return [
        deed
        for deed in _deeds_of(sim, foe)
        if any(effect.overcomes for effect in live(sim, deed.success))
        and any(_if_open(sim, Occasion(deed, at, creature=foe)))
    ]


def _if_open(sim: Sim, occasion: Occasion) -> Iterator[Occasion]:
    """Once, or once for each item that it could pick."""
    if not _is_open(sim, occasion):
        return
    each = [occasion]
    if occasion.deed.picks:
        each = [replace(occasion, item=item) for item in _picks(sim, occasion)]
    for full in each:
        deed = full.deed
        is_fresh = deed.retry or tried_key(sim, full) not in sim.world.floor.tried
        if not is_fresh and earlier_result(sim, full) is None:
            continue
        if deed.condition is None or deed.refusal or holds(full.scope(sim), deed.condition):
            yield full


def _is_open(sim: Sim, occasion: Occasion) -> bool:
    world, deed, tried = sim.world, occasion.deed, sim.world.floor.tried
    if not deed.exists_under(sim.rules.id) or (deed.secret and deed.id not in sim.run.recipes):
        return False
    if deed.after and not tried.get(occasion.key(deed.after)):
        return False
    if deed.after_failing and tried.get(occasion.key(deed.after_failing)) is not False:
        return False
    if deed.unless and any(occasion.key(other) in tried for other in deed.unless):
        return False
    if deed.unless_done and any(tried.get(occasion.key(other)) for other in deed.unless_done):
        return False
    if deed.statuses and not any(each.status in deed.statuses for each in world.conditions[HERO]):
        return False
    if deed.when_hurt and not (sim.run.fresh_wounds and sim.rules.vitals.wounds(HERO)):
        return False
    creature = occasion.creature
    if creature is not None and deed.moods and apparent_mood(sim, creature) not in deed.moods:
        return False
    return not deed.tags or not set(deed.tags).isdisjoint(_tags(sim, occasion))


def _tags(sim: Sim, occasion: Occasion) -> list[str]:
    kind = None
    if occasion.creature is not None:
        kind = sim.world.creature[occasion.creature].kind
    elif occasion.feature is not None:
        kind = sim.tables.remains.get(occasion.feature)
    return sim.content.monsters[kind].tags if kind else []


def _picks(sim: Sim, occasion: Occasion) -> list[Entity]:
    world, deed = sim.world, occasion.deed
    if deed.picks == "wares":
        wares = world.inventory[occasion.creature].items if occasion.creature else []
        # The order of a merchant's usual stock would tell which unknown potion is which.
        return sorted(
            wares, key=lambda e: (world.kind_of(e).category, look(sim, world.kind_of(e)).name)
        )
    carried = world.inventory[HERO].items
    if deed.categories:
        carried = [each for each in carried if world.kind_of(each).category in deed.categories]
    return [each for each in carried if _is_of_sort(sim, each, str(deed.picks))]


def _is_of_sort(sim: Sim, entity: Entity, sort: str) -> bool:
    item, kind = sim.world.item[entity], sim.world.kind_of(entity)
    match sort:
        case "carried":
            return True
        case "goods":
            return entity not in sim.world.inventory[HERO].worn.values()
        case "worn_out":
            return wear(item) > 0
        case "plain_gear":
            return kind.has_quality and not item.property and not kind.artefact
        case "unknown":
            return not is_known(sim, kind) or is_unstudied(sim, kind.id)
        case "small":
            is_loose = entity not in sim.tables.concealed
            return kind.slot is None and is_loose and not sim.content.category(kind.category).bulky
    return bool(secret_recipes(sim, kind.id))
