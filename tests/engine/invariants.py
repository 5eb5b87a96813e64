"""What must hold of a world between any two commands."""

from collections import Counter

from game.engine.effects.minds import MOST_CREATURES
from game.engine.queries.packs import PACK_SIZE
from game.engine.queries.triggers import all_bearers, by_the_clock
from game.engine.reactions.keeping import _with_keeps
from game.engine.state import bind
from game.world.floor import inside
from game.world.run import HERO


def check_invariants(engine):
    world = engine.world
    fresh = bind(world.content, world.run, world.state)
    _check_indexes(world, fresh.world)
    _check_layers(engine.sim, fresh.world)
    assert _kept_answers(engine.sim) == _kept_answers(fresh)
    _check_items(engine.world)
    _check_creatures(engine)
    _check_ground(engine.world)


def _kept_answers(sim):
    """A status, or a change to a pack, drops only some of what was worked out."""
    return {
        "bearers": all_bearers(sim),
        "clocked": [(each.armed, each.notes) for each in by_the_clock(sim)],
        "keepers": [(who, [k.source for k in keepers]) for who, keepers in _with_keeps(sim)],
        "life": [sim.rules.vitals.capacity(each) for each in sim.world.creature],
        "load": sim.rules.vitals.capabilities(HERO).spare_load,
    }


def _readings(world, radius):
    """What the layers answer. Asking also fills them, so that the next check finds any gone stale."""
    layers, here, start = world.layers, world.position[HERO], world.floor.start
    return {
        "sight": layers.sight.view_from(here, radius),
        "light": layers.light.lit().tobytes(),
        "noise": layers.noise.distance(start, here, 12),
        "costs": [layers.paths.costs(opens_doors).tobytes() for opens_doors in (False, True)],
        "paths": layers.paths.field_to(start, False).tobytes(),
        "shots": layers.shots.burst(here, 2),
        "secrets": layers.secrets.all(),
        "looks": layers.secrets.apparent().tobytes(),
    }


def _check_layers(sim, fresh):
    radius = sim.sight_radius(HERO)
    seen, kept, rebuilt = sim.sight(), _readings(sim.world, radius), _readings(fresh, radius)
    assert [name for name in kept if kept[name] != rebuilt[name]] == []
    assert seen == rebuilt["sight"]


def _check_indexes(world, fresh):
    assert world.occupant == fresh.occupant
    assert world.things == fresh.things
    for entity, seen in world.floor.remembered.items():
        assert entity in world.maybe_moved or seen.at == world.position.get(entity)
    assert len(world.occupant) == len(world.creature), "one creature a tile, and each on a tile"
    assert set(world.mind) == set(world.creature) - {HERO}
    assert set(world.conditions) == set(world.inventory) == set(world.creature)
    assert set(world.tables.faction) == set(world.creature)
    assert set(world.feature) <= set(world.position)
    assert set(world.position) <= {*world.creature, *world.item, *world.feature, *world.tables.exit}
    for table in vars(world.ruleset_tables).values():
        assert set(table) <= set(world.creature)
    for entity in world.creature:
        kept, rebuilt = world.profile(entity), fresh.profile(entity)
        assert (kept.totals, kept.flags, kept.powers) == (
            rebuilt.totals,
            rebuilt.flags,
            rebuilt.powers,
        )


def _check_items(world):
    carried = [item for pack in world.inventory.values() for item in pack.items]
    lying = [item for item in world.item if item in world.position]
    assert Counter(carried + lying) == Counter(list(world.item)), (
        "each item is in exactly one place"
    )
    assert all(item.count > 0 for item in world.item.values())
    assert len(world.inventory[HERO].items) <= PACK_SIZE
    for pack in world.inventory.values():
        assert pack.gold >= 0
        assert all(
            i in pack.items and world.kind_of(i).slot == slot for slot, i in pack.worn.items()
        )


def _check_creatures(engine):
    world, rules = engine.world, engine.sim.rules
    assert len(world.creature) <= MOST_CREATURES
    assert not engine.sim.facts, "no reaction is left waiting"
    assert world.run.ending or world.run.queue[0] == HERO
    for entity, creature in world.creature.items():
        assert world.can_stand(world.position[entity]), creature.name
        assert world.run.ending or not rules.vitals.is_dead(entity), creature.name
        assert 0 <= rules.vitals.remaining(entity) <= rules.vitals.capacity(entity)
        assert not (entity in world.tables.conjured and entity in world.tables.bounty)
        statuses = [each.status for each in world.conditions[entity]]
        assert len(statuses) == len(set(statuses))
    for meter in rules.sheets.meters(HERO):
        assert meter.value >= 0, meter
        assert meter.role == "progress" or meter.value <= meter.maximum, meter


def _check_ground(world):
    covered = [cover.at for cover in world.floor.covers]
    assert len(covered) == len(set(covered))
    assert world.floor.goal not in covered
    exits = [world.position[entity] for entity in world.tables.exit]
    assert len(exits) == len(set(exits))
    assert all(at not in covered and world.can_stand(at) for at in exits)
    for entity, at in world.position.items():
        assert inside(at) and world.terrain(at).walkable, (entity, at)
