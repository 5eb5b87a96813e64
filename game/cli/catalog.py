"""`everdelve catalog`."""

import sys
from argparse import Namespace
from collections import Counter
from typing import Any

from game.cli.arguments import is_range
from game.cli.common import chosen_content, print_json, warn
from game.core.errors import UsageError
from game.core.grid import Pos
from game.mapgen.plan import FloorPlan
from game.packs.content import Content, bare
from game.play.rulesets import require_ruleset
from game.play.seeds.dungeon import SeedDungeon
from game.play.seeds.finds import Kind
from game.world.components import Exit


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


def _print_floor(dungeon: SeedDungeon, plan: FloorPlan) -> None:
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
    if plan.kind.id not in dungeon.floors:
        print("This seed has no way to it.")
    print("\n".join(map("".join, rows)))
    for title, names in (
        ("Monsters", [m.name for m, _ in monsters]),
        ("Items", [i.name for i, _ in items]),
    ):
        tally = (f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())
        print(f"{title}: {', '.join(tally)}")
    for title, found in (
        ("Vaults", dungeon.finds(plan, "vault")),
        ("Errands", dungeon.finds(plan, "errand")),
    ):
        if found:
            print(f"{title}: {', '.join(dict.fromkeys(bare(each.id) for each in found))}")
    if plan.kind.exits or any(way.kind for way in plan.exits.values()):
        ways = (_exit_entry(content, at, way) for at, way in plan.exits.items())
        print(f"Exits: {', '.join(way['to'] or 'the ending ' + way['ending'] for way in ways)}")
    print()


def _finds_entry(dungeon: SeedDungeon, plan: FloorPlan) -> dict[str, Any]:
    """What `seeds` searches, beyond what `floor_entry` has."""

    def found(kind: Kind) -> list[dict[str, Any]]:
        finds = dungeon.finds(plan, kind)
        listed = (find for find in finds if find.how or kind != "item")
        return [{"id": e.id, "at": e.at, "how": e.how, "sure": e.is_sure} for e in listed]

    return {
        "main_road": plan.kind.id in dungeon.main_road,
        "reachable": plan.kind.id in dungeon.floors,
        "goods": found("item"),
        "vaults": found("vault"),
        "errands": found("errand"),
    }


def _floors(dungeon: SeedDungeon, with_all: bool) -> list[str]:
    """The first floor and the main road; then the rest, if they are wanted or there is no road."""
    content, keys = dungeon.content, list(dungeon.main_road)
    if with_all or not content.road_depths:
        rest = (floor for key, floor in content.played_floors.items() if key not in keys)
        keys += [floor.id for floor in sorted(rest, key=lambda floor: floor.depth)]
    return keys


def main(options: Namespace) -> int:
    content = chosen_content(options)
    require_ruleset(content, options.rules)
    dungeon = SeedDungeon(content, options.seed, options.rules)
    keys = _floors(dungeon, options.all)
    depths = sorted(content.floors[key].depth for key in keys)
    if wanted := options.depth:
        if wanted[-1] not in range(depths[0], depths[-1] + 1):
            raise UsageError(
                f"The dungeon has floors {depths[0]} to {depths[-1]}, so --depth cannot be {wanted[-1]}."
            )
        keys = [key for key in keys if content.floors[key].depth in wanted]
    plans = [dungeon.dig(key) for key in keys]
    if options.json:
        floors = [floor_entry(plan) | _finds_entry(dungeon, plan) for plan in plans]
        print_json({"seed": options.seed, "floors": floors})
    else:
        for plan in plans:
            _print_floor(dungeon, plan)
    if is_range(options.seed):
        # Last, or the floors would scroll it out of sight.
        sys.stdout.flush()
        search = f"everdelve seeds --in {options.seed.replace(' ', '')} --find item:ID"
        warn([f"That is the one seed named '{options.seed}'. To search a range, use `{search}`."])
    return 0
