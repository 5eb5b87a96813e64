"""Small packs of vaults, and what must hold of any floor that is dug from them."""

import re
from pathlib import Path

from game.mapgen.canvas import reachable
from game.mapgen.generate import generate
from game.mapgen.plan import always
from game.modding.library import shipped_content
from game.packs.schemas.vaults import Machine
from game.world.terrain import Palette
from tests.stage import content_plus

PAGE = Path(__file__).parents[2] / "docs" / "vaults.md"
EXAMPLES = "\n".join(re.findall(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S))
SURE = '[patch.floor.one]\nsure_vaults = ["v"]\n'
MAP = '[patch.floor.one]\nmap = "v"\n'
ENDS = 'legend."@" = { start = true }\nlegend.">" = { goal = true }\n'


def vault(rows, keys="", name="v"):
    """Rows may be parted by `/`."""
    drawing = rows.replace("/", "\n") if isinstance(rows, str) else "\n".join(rows)
    return f'[vault.{name}]\nmap = """\n{drawing}\n"""\n{keys}\n'


def box(width, height, inside="."):
    """With a door in its south wall."""
    middle = [f"#{inside * (width - 2)}#"] * (height - 2)
    return ["#" * width, *middle, "#+" + "#" * (width - 2)]


def marked(*names):
    return "".join(f'legend.{name} = {{ mark = "{name}" }}\n' for name in names)


def _without_set_pieces():
    """The shipped ones bring marks, goods and a start of their own to the floors under test."""
    content = shipped_content()
    tables = {"vault": content.vaults, "machine": content.all(Machine)}
    return "".join(
        f'[patch.{kind}."{key}"]\nfrequency = 0\n'
        for kind, table in tables.items()
        for key, entry in table.items()
        if entry.once or entry.sort == "landing"
    )


def plans(toml, seeds=6, depth=1, ruleset=None, holds=always):
    content = content_plus(f"{toml}\n{_without_set_pieces()}")
    return [generate(content, str(seed), depth, ruleset, holds) for seed in range(seeds)]


def terrain_at(plan, at):
    return Palette.of(plan.content).terrains[plan.tiles[at[::-1]]].id


def can_walk(plan, *tiles):
    reached = reachable(plan.safe(), plan.start)
    return all(reached[y, x] for x, y in tiles)


def check_sound(plan):
    walkable = Palette.of(plan.content).walkable[plan.tiles]
    safe = plan.safe()
    assert not (safe[[0, -1]].any() or safe[:, [0, -1]].any())
    assert plan.start != plan.goal and can_walk(plan, plan.goal, *plan.exits)
    standing = [plan.start, *(each.at for each in plan.monsters)]
    assert len(standing) == len(set(standing))
    things = [at for _, at in (*plan.items, *plan.features)]
    assert all(walkable[y, x] for x, y in (*standing, *things, *plan.exits, *plan.waypoints))
