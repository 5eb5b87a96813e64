"""Going from one floor to another. A floor that is left keeps its state."""

from functools import partial

from game.core.clock import HOUR
from game.core.ecs import Entity
from game.core.fields import distances, tiles_of
from game.core.grid import Pos
from game.engine.facts import Entered, LeftBehind
from game.engine.mechanics import memory, minds, resting, time
from game.engine.mechanics.exits import add_exit, show_exits
from game.engine.mechanics.furnishing import furnish
from game.engine.queries.formulas import holds_for_floor
from game.engine.queries.ground import free_tiles_near
from game.engine.queries.party import companions, followers, pursuers
from game.engine.sim import Sim
from game.mapgen.generate import generate_floor
from game.mapgen.plan import FloorPlan
from game.world.components import Exit, Orders
from game.world.dungeon import LeftFloor
from game.world.floor import Floor
from game.world.run import HERO, LONG_AGO

LANDING_RADIUS = 3


def enter_floor(sim: Sim, key: str) -> None:
    if key in sim.run.floors_left:
        _return_to(sim, key)
    else:
        holds = partial(holds_for_floor, sim)
        move_in(sim, generate_floor(sim.content, sim.run.setup.seed, key, sim.rules.id, holds))


def _travellers(sim: Sim) -> list[Entity]:
    return followers(sim) + pursuers(sim)


def move_in(sim: Sim, plan: FloorPlan) -> None:
    """Bring a planned floor to life, with the hero on it."""
    world, origin, party = sim.world, sim.world.floor.id, _travellers(sim)
    floor = Floor(
        plan.kind.id,
        plan.depth,
        plan.danger,
        plan.key,
        plan.start,
        plan.goal,
        plan.waypoints,
        plan.tiles,
        marks=plan.marks,
    )
    _leave_for(sim, floor, party)
    sim.run.floors_left.pop(floor.id, None)  # The sandbox digs a floor afresh each time.
    for traveller in (HERO, *party):
        if cooldowns := sim.tables.cooldowns.get(traveller):
            cooldowns.uses.clear()
    world.place(HERO, plan.start)
    furnish(sim, plan)
    _arrive(sim, origin, party, is_first_visit=True)


def _return_to(sim: Sim, key: str) -> None:
    world, origin, party = sim.world, sim.world.floor.id, _travellers(sim)
    left = sim.run.floors_left.pop(key)
    state = left.unpack(type(world.ruleset_tables))
    residents = list(state.tables.creature)
    _leave_for(sim, state.floor, party)
    world.tables.absorb(state.tables)
    world.ruleset_tables.absorb(state.ruleset_tables)
    world.reindex()
    landing = _exit_to(sim, origin) or world.floor.start
    world.place(HERO, _room_near(sim, landing))
    _arrive(sim, origin, party, is_first_visit=False)
    for resident in residents:
        minds.take_new_side(sim, resident)
    time.catch_up(sim, residents, sim.run.turn - left.left_on)
    resting.rest_while_away(sim, residents, sim.run.turn // HOUR - left.left_on // HOUR)


def _leave_for(sim: Sim, floor: Floor, party: list[Entity]) -> None:
    for companion in companions(sim):
        if companion not in party:
            sim.emit(LeftBehind(sim.world.creature[companion].name))
    run, left = sim.run, memory.change_floor(sim, floor, {HERO, *party})
    if left.floor.id:
        run.floors_left[left.floor.id] = LeftFloor.of(left, run.turn)
    run.threatened_on = LONG_AGO


def _exit_to(sim: Sim, key: str) -> Pos | None:
    exits = sim.tables.exit.items()
    return next((sim.world.position[entity] for entity, way in exits if way.to == key), None)


def _room_near(sim: Sim, landing: Pos) -> Pos:
    """The landing itself if it is free, or else the nearest room that there is."""
    if sim.world.is_free(landing):
        return landing
    spots = free_tiles_near(sim, landing, LANDING_RADIUS) or _room_anywhere(sim, landing)
    return spots[0]


def _room_anywhere(sim: Sim, near: Pos) -> list[Pos]:
    world = sim.world
    walk = distances(world.palette.cost[world.floor.tiles], [near])
    spots = filter(world.is_free, tiles_of(world.palette.walkable[world.floor.tiles]))
    return sorted(spots, key=lambda at: walk.item(at[1], at[0]))


def _arrive(sim: Sim, origin: str, party: list[Entity], is_first_visit: bool) -> None:
    world, floors = sim.world, sim.content.floors
    here, kind = world.position[HERO], floors[world.floor.id]
    show_exits(sim)
    if kind.way_back and origin not in ("", kind.id) and _exit_to(sim, origin) is None:
        _open_way_back(sim, origin)
    for follower in party:
        world.place(follower, _room_near(sim, here))
        minds.lose_interest(sim, follower)
        if world.is_hostile(follower):
            minds.set_on_hero(sim, follower)
        else:
            minds.give_orders(sim, follower, Orders())
    is_new_region = not origin or floors[origin].region != kind.region
    sim.emit(Entered(kind.id, is_first_visit, is_new_region))
    for follower in party:
        if not world.is_hostile(follower):
            resting.grow(sim, follower)


def _open_way_back(sim: Sim, origin: str) -> None:
    world, at = sim.world, sim.world.position[HERO]
    if world.is_way_out(at):
        at = next(tile for tile in _room_anywhere(sim, at) if not world.is_way_out(tile))
        world.place(HERO, at)
    world.floor.covers[:] = [cover for cover in world.floor.covers if cover.at != at]
    world.set_tile(at, world.palette.index[world.region.stairs_back or world.region.stairs])
    add_exit(sim, Exit(origin, leads_back=True), at)
