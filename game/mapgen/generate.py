"""The steps that make a floor."""

import numpy as np

from game.core.fields import Mask, distances, tiles_of
from game.core.grid import DIRECTIONS, square
from game.core.rng import Stream
from game.mapgen.canvas import WHOLE, Canvas, any_tile, neighbour_count, reachable
from game.mapgen.ends import add_exits, choose_ends
from game.mapgen.exits import draw_floor, main_floor
from game.mapgen.layouts import LAYOUTS
from game.mapgen.plan import FloorPlan, Holds, always
from game.mapgen.plot import fit_plot
from game.mapgen.population import Populator
from game.mapgen.stamps import Stamped
from game.mapgen.vaults import Site, reserve_vaults
from game.packs.content import Content
from game.packs.packing import LEAST_ROOM
from game.packs.schemas.places import FloorKind, Patch, Region
from game.packs.schemas.vaults import GOAL, START, Machine, Vault
from game.packs.shapes import centred, drawing_of
from game.packs.vault_faults import ends_of
from game.world.terrain import Palette

LOOP_TRIES = 7
WAYPOINTS = 8
LAMPS = 9


def generate(
    content: Content, seed: str, depth: int, ruleset: str | None = None, holds: Holds = always
) -> FloorPlan:
    """The main road's floor at a depth."""
    stream = Stream.named(seed, "layout", depth)
    floor = draw_floor(content, seed, depth, stream)
    return _build(FloorPlan(content, seed, floor, str(depth), holds), stream, ruleset)


def generate_floor(
    content: Content, seed: str, key: str, ruleset: str | None = None, holds: Holds = always
) -> FloorPlan:
    """Any floor, by its id."""
    floor = content.floors[key]
    if not floor.side and main_floor(content, seed, floor.depth) == key:
        return generate(content, seed, floor.depth, ruleset, holds)
    plan = FloorPlan(content, seed, floor, key, holds)
    return _build(plan, plan.stream("layout"), ruleset)


def showroom(content: Content, depth: int, ruleset: str, kind: str, key: str) -> FloorPlan:
    """A sample of a "floor", or a floor near this depth that starts at a "vault" or "machine"."""
    shown: Vault | Machine | None = None
    if kind == "floor":
        floor = content.floors[key]
    elif kind == "vault" and (drawn := [f for f in content.floors.values() if f.map == key]):
        floor = drawn[0]
    else:
        shown = content.vaults[key] if kind == "vault" else content.all(Machine)[key]
        floor = _host(content, depth, shown)
    plan = FloorPlan(content, key, floor, str(floor.depth))
    return _build(plan, Stream.named(key, "layout"), ruleset, shown)


def _host(content: Content, depth: int, shown: Vault | Machine) -> FloorKind:
    exits = set(ends_of(content, shown)) - {START, GOAL}

    def misfit(floor: FloorKind) -> tuple[int, bool, bool, bool, int]:
        is_named = shown.id in (*floor.sure_vaults, *floor.sure_machines)
        elsewhere = floor.region not in (shown.regions or [floor.region])
        lacking = len(exits.difference(floor.ways_out))
        return lacking, not is_named, bool(floor.map), elsewhere, abs(floor.depth - depth)

    return min(content.floors.values(), key=misfit)


def _build(
    plan: FloorPlan, stream: Stream, ruleset: str | None, shown: Vault | Machine | None = None
) -> FloorPlan:
    if plan.kind.map and not shown:
        stamped, ground = _draw(plan, plan.content.vaults[plan.kind.map])
    else:
        stamped, ground = _dig(plan, Canvas(stream), shown)
    is_goal_drawn = add_exits(plan, ground, stream, stamped)
    palette = Palette.of(plan.content)
    mainland = ground & palette.safe[plan.tiles] & palette.walkable[plan.tiles]
    spots = tiles_of(mainland) or [plan.start]
    plan.waypoints = [stream.pick(spots) for _ in range(WAYPOINTS)]
    populator = Populator(plan, mainland)
    for tile in stamped.fixed:
        populator.stamp(tile.filling, tile.at)
    populator.add_features()
    populator.add_monsters(is_goal_drawn)
    populator.add_items(ruleset)
    if ruleset:
        # They come last, so that they move nothing else.
        populator.add_features(ruleset)
    plan.fixed_items = len(plan.items)
    for tile in stamped.conditional:
        plan.put(tile.terrain, tile.at)
        Populator(plan, mainland, "stamp", tile.at).stamp(tile.filling, tile.at)
    for tile in (*stamped.fixed, *stamped.conditional):
        populator.stamp_own_item(tile.filling, tile.at, ruleset)
    return plan


def _draw(plan: FloorPlan, vault: Vault) -> tuple[Stamped, Mask]:
    """A floor with a map. Also returns the ground on which random things may go."""
    shape, palette = drawing_of(vault), Palette.of(plan.content)
    stamped = Stamped(plan, [Site(vault, shape, centred(shape))])
    plan.tiles[:] = palette.index[plan.region.wall]
    stamped.paint()
    ground = palette.safe[plan.tiles] & palette.walkable[plan.tiles]
    for (x, y), _, filling in stamped.fixed:
        ground[y, x] &= not filling.holds_something
    # A floor that needs no goal still has one, at which a boss would wait.
    plan.start = stamped.ends[START]
    walk = distances(plan.safe().view(np.uint8), [plan.start])
    near = tiles_of(ground & reachable(plan.safe(), plan.start))
    plan.goal = max(near, key=lambda at: walk.item(at[1], at[0]), default=plan.start)
    return stamped, ground


def _dig(plan: FloorPlan, canvas: Canvas, shown: Vault | Machine | None) -> tuple[Stamped, Mask]:
    """A floor of a region's layout. Also returns the ground outside its vaults."""
    region, stream = plan.region, canvas.stream
    sites = fit_plot(plan, canvas, reserve_vaults(plan, canvas, shown))
    LAYOUTS[stream.pick(region.layouts)](canvas)
    canvas.join_up([step for site in sites for step in site.approaches()])
    doorsteps = [step for site in sites for step in site.doorsteps()]
    for x, y in doorsteps:
        canvas.open[y, x] = True
    canvas.trim_stubs(doorsteps)
    # A plot is mostly vaults, so it needs less ground of its own.
    if canvas.open.sum() < (LEAST_ROOM if canvas.plot == WHOLE else LEAST_ROOM // 2):
        canvas.open = ~canvas.reserved
    canvas.add_loops(LOOP_TRIES)
    _paint(plan, region, canvas)
    stamped = Stamped(plan, sites)
    stamped.paint()
    choose_ends(plan, canvas, stamped.doorsteps, stamped.posts())
    if shown and doorsteps:
        plan.start = doorsteps[0]
    for patch in region.patches:
        for _ in range(stream.between(*patch.count)):
            _spread_patch(plan, region, canvas, patch)
    return stamped, canvas.open


def _paint(plan: FloorPlan, region: Region, canvas: Canvas) -> None:
    index, stream = Palette.of(plan.content).index, canvas.stream
    plan.tiles[:] = np.where(canvas.open, index[region.floor], index[region.wall])
    rock = ~canvas.open & ~canvas.reserved
    if region.obstacle:
        plan.tiles[rock & canvas.obstacles] = index[region.obstacle]
        rock &= ~canvas.obstacles
    for at in canvas.doorways():
        if stream.percent(region.doors):
            plan.put(region.door, at)
    if region.lamp:
        walls = tiles_of((rock | canvas.plot.outside()) & (neighbour_count(canvas.open) == 3))
        if walls:
            for _ in range(LAMPS):
                plan.put(region.lamp, stream.pick(walls))


def _spread_patch(plan: FloorPlan, region: Region, canvas: Canvas, patch: Patch) -> None:
    palette, stream = Palette.of(plan.content), canvas.stream
    bare = canvas.open & (plan.tiles == palette.index[region.floor])
    if not bare.any():
        return
    blob = [any_tile(bare, stream)]
    size = stream.between(*patch.size)
    tries = size * 6
    while tries and len(blob) < size:
        (x, y), (dx, dy) = stream.pick(blob), stream.pick(DIRECTIONS[:4])
        if bare[y + dy, x + dx] and (x + dx, y + dy) not in blob:
            blob.append((x + dx, y + dy))
        tries -= 1
    # Every patch takes the same number of draws, on which each seed's floors depend.
    stream.skip(2 * tries)
    before = plan.tiles.copy()
    kept_clear = {*square(plan.start, 1), *square(plan.goal, 1)}
    plan.put_all(patch.terrain, [at for at in blob if at not in kept_clear])
    if not palette.safe[palette.index[patch.terrain]]:
        safe = canvas.open & palette.safe[plan.tiles]
        blocks_a_vault = (neighbour_count(canvas.reserved)[plan.tiles != before] > 0).any()
        if blocks_a_vault or (safe & ~reachable(safe, plan.start)).any():
            plan.tiles[:] = before
