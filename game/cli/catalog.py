"""`everdelve catalog`."""

from argparse import Namespace
from collections import Counter
from typing import Any

from game.cli.common import chosen_content, print_json
from game.core.errors import UsageError
from game.mapgen.generate import generate
from game.mapgen.plan import FloorPlan


def floor_entry(plan: FloorPlan) -> dict[str, Any]:
    return {
        "depth": plan.depth,
        "region": plan.kind.region,
        "map": plan.rows(),
        "safe": ["".join(map(str, row)) for row in plan.safe().astype(int).tolist()],
        "start": plan.start,
        "goal": plan.goal,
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
    print(f"Floor {plan.depth}: {plan.region.name}")
    print("\n".join(map("".join, rows)))
    for title, names in (
        ("Monsters", [m.name for m, _ in monsters]),
        ("Items", [i.name for i, _ in items]),
    ):
        tally = (f"{name} ×{n}" if n > 1 else name for name, n in Counter(names).items())
        print(f"{title}: {', '.join(tally)}")
    print()


def main(options: Namespace) -> int:
    content = chosen_content(options)
    depths = options.depth or range(1, content.last_depth + 1)
    if depths[-1] > content.last_depth:
        raise UsageError(
            f"The dungeon has floors 1 to {content.last_depth}, so --depth cannot be {depths[-1]}."
        )
    plans = [generate(content, options.seed, depth, options.rules) for depth in depths]
    if options.json:
        print_json({"seed": options.seed, "floors": [floor_entry(plan) for plan in plans]})
    else:
        for plan in plans:
            _print_floor(plan)
    return 0
