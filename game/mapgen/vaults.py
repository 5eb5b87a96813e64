"""Choosing vaults and finding room for them."""

from collections.abc import Iterator
from typing import NamedTuple

from game.core.grid import Pos
from game.mapgen.canvas import Canvas, Rect
from game.mapgen.plan import FloorPlan
from game.packs.schemas.vaults import VAULT_WALL, Vault
from game.world.floor import HEIGHT, WIDTH

# Rock left around a vault, so that tunnels can always pass it.
MARGIN = 2
TRIES = 30


class Site(NamedTuple):
    vault: Vault
    rows: list[str]
    rect: Rect

    def marks(self) -> Iterator[tuple[str, Pos]]:
        for y, row in enumerate(self.rows, self.rect.y):
            for x, mark in enumerate(row, self.rect.x):
                yield mark, (x, y)

    def doorsteps(self) -> list[Pos]:
        """The tiles just outside each gap in its outer wall."""
        rect, steps = self.rect, []
        for mark, (x, y) in self.marks():
            dx = (x == rect.x + rect.width - 1) - (x == rect.x)
            dy = (y == rect.y + rect.height - 1) - (y == rect.y)
            if mark != VAULT_WALL and bool(dx) != bool(dy):
                steps.append((x + dx, y + dy))
        return steps


def reserve_vaults(plan: FloorPlan, canvas: Canvas, first: Vault | None = None) -> list[Site]:
    floor, stream = plan.kind, canvas.stream
    sites = [site] if first and (site := _find_room(canvas, first)) else []
    wanted = (*floor.vaults.items(), *plan.region.vaults.items())
    for sort, (fewest, most) in wanted:
        for _ in range(stream.between(fewest, most)):
            options = [
                (vault, vault.frequency)
                for vault in plan.content.vaults.values()
                if vault.sort == sort
                and vault.found_at(plan.danger)
                and floor.region in (vault.regions or [floor.region])
                and all(site.vault is not vault for site in sites)
            ]
            if options and (site := _find_room(canvas, stream.weighted(options))):
                sites.append(site)
    return sites


def _find_room(canvas: Canvas, vault: Vault) -> Site | None:
    stream = canvas.stream
    across, down = stream.pick((1, -1)), stream.pick((1, -1))
    rows = [row[::across] for row in vault.map.split("\n")[::down]]
    width, height = len(rows[0]), len(rows)
    for _ in range(TRIES):
        x = stream.between(MARGIN + 1, WIDTH - width - MARGIN - 1)
        y = stream.between(MARGIN + 1, HEIGHT - height - MARGIN - 1)
        rect = Rect(x, y, width, height)
        if not canvas.reserved[rect.grown(MARGIN).area].any():
            canvas.reserved[rect.area] = True
            return Site(vault, rows, rect)
    return None
