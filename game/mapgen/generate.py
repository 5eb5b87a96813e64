"""The steps that make a floor."""

import numpy as np

from game.core.fields import UNREACHABLE, Mask, distances, tiles_of
from game.core.grid import DIRECTIONS, Pos, distance
from game.core.rng import Stream
from game.mapgen.canvas import Canvas, neighbour_count, reachable
from game.mapgen.exits import draw_floor, exit_of, floor_below, main_floor, terrain_of
from game.mapgen.layouts import LAYOUTS
from game.mapgen.plan import FloorPlan, Holds, always
from game.mapgen.population import Populator
from game.mapgen.vaults import Site, reserve_vaults
from game.packs import roads
from game.packs.content import Content
from game.packs.schemas.places import FloorKind, Patch, Region
from game.packs.schemas.vaults import VAULT_DOOR, VAULT_WALL, Vault
from game.world.components import Exit, Item
from game.world.terrain import Palette

LOOP_TRIES = 12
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
    """A sample of one "floor" entry, or a floor near this depth that starts outside one "vault"."""
    vault = content.vaults[key] if kind == "vault" else None

    def misfit(floor: FloorKind) -> tuple[bool, int]:
        elsewhere = vault is not None and floor.region not in (vault.regions or [floor.region])
        return elsewhere, abs(floor.depth - depth)

    floor = min(content.floors.values(), key=misfit) if vault else content.floors[key]
    plan = FloorPlan(content, key, floor, str(floor.depth))
    return _build(plan, Stream.named(key, "layout"), ruleset, vault)


def _build(
    plan: FloorPlan, stream: Stream, ruleset: str | None, shown: Vault | None = None
) -> FloorPlan:
    content, region = plan.content, plan.region
    canvas = Canvas(stream)
    sites = reserve_vaults(plan, canvas, shown)
    LAYOUTS[stream.pick(region.layouts)](canvas)
    canvas.join_up([step for site in sites for step in site.doorsteps()])
    canvas.add_loops(LOOP_TRIES)
    _paint(plan, region, canvas, sites)
    _choose_ends(plan, canvas)
    if shown:
        plan.start = sites[0].doorsteps()[0]
    for patch in region.patches:
        for _ in range(stream.between(*patch.count)):
            _spread_patch(plan, region, canvas, patch)
    _add_exits(plan, canvas)
    mainland = canvas.open & Palette.of(content).safe[plan.tiles]
    mainland &= Palette.of(content).walkable[plan.tiles]
    ground = tiles_of(mainland)
    plan.waypoints = [stream.pick(ground) for _ in range(WAYPOINTS)]
    populator = Populator(plan, mainland)
    for site in sites:
        for mark, at in site.marks():
            if mark in site.vault.legend:
                populator.stamp(site.vault.legend[mark], at)
    populator.add_features()
    populator.add_monsters()
    populator.add_items(ruleset)
    return plan


def _paint(plan: FloorPlan, region: Region, canvas: Canvas, sites: list[Site]) -> None:
    index, stream = Palette.of(plan.content).index, canvas.stream
    plan.tiles[:] = np.where(canvas.open, index[region.floor], index[region.wall])
    for at in canvas.doorways():
        if stream.percent(region.doors):
            plan.put(region.door, at)
    if region.lamp:
        walls = tiles_of(~canvas.open & ~canvas.reserved & (neighbour_count(canvas.open) == 3))
        if walls:
            for _ in range(LAMPS):
                plan.put(region.lamp, stream.pick(walls))
    plain = {VAULT_WALL: region.wall, VAULT_DOOR: region.door}
    for site in sites:
        for mark, at in site.marks():
            stamp = site.vault.legend.get(mark)
            plan.put((stamp and stamp.terrain) or plain.get(mark, region.floor), at)


def _choose_ends(plan: FloorPlan, canvas: Canvas) -> None:
    """Both ends lie outside vaults and are joined by dug ground, so the way is always safe."""
    count = neighbour_count(canvas.open)
    roomy = canvas.open & (count == count[canvas.open].max())
    plan.start = canvas.stream.pick(tiles_of(roomy & _clear_of(canvas.reserved, roomy)))
    walk = distances(canvas.open.view(np.uint8), [plan.start])
    far = roomy & (walk >= int(walk[roomy & (walk != UNREACHABLE)].max()) * 4 // 5)
    plan.goal = canvas.stream.pick(tiles_of(far))


def _add_exits(plan: FloorPlan, canvas: Canvas) -> None:
    """The first lies at the goal, unless the prize does. Others keep away from those before."""
    content, floor = plan.content, plan.kind
    ways = [exit_of(content, plan.seed, floor, key) for key in (floor.stairs, *floor.exits) if key]
    if not (floor.side or floor.stairs) and (below := floor_below(content, plan.seed, floor)):
        ways.insert(0, Exit(below))
    has_prize = roads.has_prize(content, floor)
    if has_prize:
        plan.items.append((Item(str(content.dungeon.prize)), plan.goal))
    for way in ways:
        kind = content.exits[way.kind] if way.kind else None
        if kind and kind.place == "start" and plan.start not in plan.exits:
            at = plan.start
        elif not has_prize and plan.goal not in plan.exits:
            at = plan.goal
        else:
            at = _far_from_exits(plan, canvas)
        plan.exits[at] = way
    for at, way in plan.exits.items():
        is_open = way.kind is None or content.exits[way.kind].open
        plan.put(terrain_of(content, plan.region, way) if is_open else plan.region.floor, at)


def _far_from_exits(plan: FloorPlan, canvas: Canvas) -> Pos:
    palette = Palette.of(plan.content)
    bare = canvas.open & palette.safe[plan.tiles]
    walk = distances(bare.view(np.uint8), [plan.start, plan.goal, *plan.exits])
    bare &= (walk != UNREACHABLE) & palette.walkable[plan.tiles]
    return canvas.stream.pick(tiles_of(bare & (walk > int(walk[bare].max()) // 2)))


def _clear_of(vaults: Mask, wanted: Mask) -> Mask:
    """Away from whatever a vault may hold, if there is any such place."""
    inner = vaults.copy()
    inner[[0, -1], :] = inner[:, [0, -1]] = False
    away = np.asarray(distances(np.ones(vaults.shape, np.uint8), inner) > 6)
    return away if (away & wanted).any() else wanted


def _spread_patch(plan: FloorPlan, region: Region, canvas: Canvas, patch: Patch) -> None:
    palette, stream = Palette.of(plan.content), canvas.stream
    bare = canvas.open & (plan.tiles == palette.index[region.floor])
    if not bare.any():
        return
    row, column = divmod(int(stream.pick(np.flatnonzero(bare).tolist())), bare.shape[1])
    blob: list[Pos] = [(column, row)]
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
    for at in blob:
        if min(distance(at, plan.start), distance(at, plan.goal)) > 1:
            plan.put(patch.terrain, at)
    if not palette.safe[palette.index[patch.terrain]]:
        safe = canvas.open & palette.safe[plan.tiles]
        blocks_a_vault = (neighbour_count(canvas.reserved)[plan.tiles != before] > 0).any()
        if blocks_a_vault or (safe & ~reachable(safe, plan.start)).any():
            plan.tiles[:] = before
