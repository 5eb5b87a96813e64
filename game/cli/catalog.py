"""`everdelve catalog`."""

from argparse import Namespace
from collections import Counter
from functools import cache
from typing import Any

from game.cli.common import chosen_content, print_json
from game.core.errors import UsageError
from game.core.grid import Pos
from game.engine.queries.formulas import holds_for_floor
from game.engine.sim import Sim
from game.mapgen.exits import first_floor, main_floor
from game.mapgen.generate import generate_floor
from game.mapgen.plan import FloorPlan, Holds
from game.packs.content import Content
from game.play.heroes import create, first_build
from game.play.live_game import LiveGame
from game.play.rulesets import require_ruleset
from game.world.components import Exit
from game.world.run import Setup


def _exit_entry(content: Content, at: Pos, way: Exit) -> dict[str, Any]:
    ending = content.exits[way.kind].ending if way.kind else None
    return {"at": at, "to": way.to or None, "id": way.kind, "ending": ending}


def floor_entry(plan: FloorPlan) -> dict[str, Any]:
    return {
        "id": plan.kind.id,
        "depth": plan.depth,
        "region": plan.kind.region,
        "map": plan.rows(),
        "safe": ["".join(map(str, row)) for row in plan.safe().astype(int).tolist()],
        "start": plan.start,
        "goal": plan.goal,
        "exits": [_exit_entry(plan.content, at, way) for at, way in plan.exits.items()],
        "monsters": [{"id": each.monster, "at": each.at} for each in plan.monsters],
        "items": [
            {
                "id": item.kind,
                "at": at,
                "count": item.count,
                "plus": item.plus,
                "property": item.property,
            }
            for item, at in plan.items
        ],
        "features": [{"id": kind, "at": at} for kind, at in plan.features],
    }


def _print_floor(plan: FloorPlan) -> None:
    content, rows = plan.content, [list(row) for row in plan.rows()]
    items = [(content.items[item.kind], at) for item, at in plan.items]
    monsters = [(content.monsters[each.monster], each.at) for each in plan.monsters]
    for glyph, (x, y) in [
        *((i.glyph, at) for i, at in items),
        *((m.glyph, at) for m, at in monsters),
        ("@", plan.start),
    ]:
        rows[y][x] = glyph
    which = "" if plan.is_on_main_road else f" ({plan.kind.id})"
    print(f"Floor {plan.depth}: {plan.region.name}{which}")
    print("\n".join(map("".join, rows)))
    for title, names in (
        ("Monsters", [m.name for m, _ in monsters]),
        ("Items", [i.name for i, _ in items]),
    ):
        tally = (f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())
        print(f"{title}: {', '.join(tally)}")
    if plan.kind.exits or plan.kind.stairs:
        ways = (_exit_entry(content, at, way) for at, way in plan.exits.items())
        print(f"Exits: {', '.join(way['to'] or 'the ending ' + way['ending'] for way in ways)}")
    print()


def _as_a_run_begins(content: Content, seed: str, rules: str | None) -> Holds:
    """Most content has no conditions, so the hero is made only when one is asked."""

    @cache
    def begun() -> Sim:
        build = first_build(content, rules)
        game = LiveGame.begin(content, Setup("Hero", build.rules, seed))
        create(game, build)
        return game.sim

    return lambda condition, floor: holds_for_floor(begun(), condition, floor)


def _floors(content: Content, seed: str, with_all: bool) -> list[str]:
    """The first floor and the main road; then the rest, if they are wanted or there is no road."""
    first = content.floors[first_floor(content, seed)]
    depths = (depth for depth in content.road_depths if first.side or depth > first.depth)
    keys = [first.id, *(main_floor(content, seed, depth) for depth in depths)]
    if with_all or not content.road_depths:
        rest = (floor for key, floor in content.played_floors.items() if key not in keys)
        keys += [floor.id for floor in sorted(rest, key=lambda floor: floor.depth)]
    return keys


def main(options: Namespace) -> int:
    content = chosen_content(options)
    require_ruleset(content, options.rules)
    keys = _floors(content, options.seed, options.all)
    depths = sorted(content.floors[key].depth for key in keys)
    if wanted := options.depth:
        if wanted[-1] not in range(depths[0], depths[-1] + 1):
            raise UsageError(
                f"The dungeon has floors {depths[0]} to {depths[-1]}, so --depth cannot be {wanted[-1]}."
            )
        keys = [key for key in keys if content.floors[key].depth in wanted]
    holds = _as_a_run_begins(content, options.seed, options.rules)
    plans = [generate_floor(content, options.seed, key, options.rules, holds) for key in keys]
    if options.json:
        print_json({"seed": options.seed, "floors": [floor_entry(plan) for plan in plans]})
    else:
        for plan in plans:
            _print_floor(plan)
    return 0
