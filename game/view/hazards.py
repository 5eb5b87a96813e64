"""Ground that is harmful only for now, or is about to be."""

from game.core.ecs import Entity
from game.core.grid import DIRECTIONS, Pos, neighbours
from game.engine.effects.activation import trigger_activation
from game.engine.effects.lists import live
from game.engine.effects.wounds import Damage
from game.engine.queries.triggers import scope_of
from game.engine.sim import Sim, per_roster
from game.packs.content import Content
from game.packs.schemas.places import Terrain
from game.packs.schemas.triggers import Trigger
from game.view.badges import running_timers, shown_timers
from game.world.floor import inside
from game.world.profile import Profile, per_gear
from game.world.run import HERO

# The ground that a countdown will harm is marked for its last so many turns.
BLAST_WARNING = 3


@per_gear
def lasting_profile(sim: Sim, entity: Entity) -> Profile:
    """Without its statuses, any of which may run out halfway across."""
    lasting = Profile()
    for source in sim.profile(entity).sources:
        if source.condition is None:
            lasting.flags.update(source.grants.flags)
            lasting.at_home.update(source.grants.at_home)
    return lasting


def is_harmful(walker: Profile, terrain: Terrain) -> bool:
    return bool(terrain.effects) and walker.touches(terrain)


def kindled_by(content: Content, terrain: Terrain) -> frozenset[str]:
    """The types of damage that turn it into a harm that spreads."""
    results = {kind: content.terrains[key] for kind, key in terrain.reacts.items()}
    return frozenset(
        kind for kind, into in results.items() if into.effects and (into.emits or into.drifts)
    )


def passing_harm(sim: Sim) -> frozenset[Pos]:
    """Fire, gas and the like that the hero has seen, and the tiles that they may reach next."""
    walker = lasting_profile(sim, HERO)
    tiles: set[Pos] = set()
    for cover in sim.world.floor.covers:
        terrain = sim.world.terrain(cover.at)
        may_harm = terrain.effects or terrain.emits or terrain.drifts
        if not may_harm or terrain is not _as_known(sim, cover.at):
            continue
        if is_harmful(walker, terrain):
            tiles.add(cover.at)
        for at, result in _next_turn(sim, cover.at, terrain):
            if is_harmful(walker, result):
                tiles.add(at)
    return frozenset(tiles)


@per_roster
def _has_fuses(sim: Sim) -> bool:
    return any(armed.bearer.feature is not None for _, armed in shown_timers(sim))


def blasts(sim: Sim) -> list[Pos]:
    """Where a known feature will do harm when its countdown, which is nearly out, ends."""
    tiles: list[Pos] = []
    for _, armed, turns in running_timers(sim) if _has_fuses(sim) else ():
        feature, trigger = armed.bearer.feature, armed.watch
        is_near = turns <= BLAST_WARNING and feature is not None
        if is_near and isinstance(trigger, Trigger) and feature in sim.world.floor.remembered:
            use = trigger_activation(scope_of(sim, armed.bearer), armed.bearer)
            use.foreseen = True
            steps = live(sim, trigger.effects).steps(use)
            tiles += (at for s in steps if isinstance(s.effect, Damage) for at in s.use.tiles)
    return tiles


def _as_known(sim: Sim, at: Pos) -> Terrain | None:
    index = sim.world.floor.known.item(at[1], at[0]) if inside(at) else 0
    return sim.world.palette.terrains[index - 1] if index else None


def _next_turn(sim: Sim, source: Pos, terrain: Terrain) -> list[tuple[Pos, Terrain]]:
    """What it may make of its neighbours, by the rules of `mechanics.terrain.tick`."""
    changes = []
    if terrain.emits:
        for at in neighbours(source):
            ground = _as_known(sim, at)
            if ground and terrain.emits in ground.reacts:
                changes.append((at, sim.content.terrains[ground.reacts[terrain.emits]]))
    if terrain.drifts:
        for dx, dy in DIRECTIONS[:4]:
            at = (source[0] + dx, source[1] + dy)
            ground = _as_known(sim, at)
            if ground and ground.walkable and not ground.lasts:
                changes.append((at, terrain))
    return changes
