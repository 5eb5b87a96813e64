"""Vaults that could not be entered, or whose things have nothing to stand on."""

from collections.abc import Iterator

from game.core.grid import Pos, neighbours
from game.packs.content import Content
from game.packs.schemas.vaults import VAULT_DOOR, VAULT_WALL, Vault


def vault_faults(content: Content, vault: Vault) -> Iterator[tuple[str, str]]:
    rows = vault.map.split("\n")
    marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row)}
    terrains = {
        mark: content.terrains[each.terrain] for mark, each in vault.legend.items() if each.terrain
    }

    def is_ground(at: Pos) -> bool:
        terrain = terrains.get(marks[at])
        return terrain.walkable if terrain else marks[at] not in (VAULT_WALL, VAULT_DOOR)

    def lets_through(at: Pos) -> bool:
        terrain = terrains.get(marks[at])
        if terrain is None:
            return marks[at] != VAULT_WALL
        return terrain.walkable or bool(terrain.opens or terrain.deeds or terrain.hidden)

    passable = set(filter(lets_through, marks))
    edge = (at for at in marks if (at[0] in (0, len(rows[0]) - 1)) != (at[1] in (0, len(rows) - 1)))
    reached = [at for at in edge if at in passable]
    unreached = passable.difference(reached)
    for tile in reached:
        reached += (onward := [at for at in neighbours(tile) if at in unreached])
        unreached.difference_update(onward)
    for at, mark in marks.items():
        stamp, where = vault.legend.get(mark), f"row {at[1] + 1}, column {at[0] + 1}"
        holds = stamp and (stamp.monster or stamp.role or stamp.item or stamp.loot or stamp.feature)
        if holds and not is_ground(at):
            yield "map", f"what is at {where} stands on ground that cannot hold it"
        elif at in unreached and is_ground(at):
            yield "map", f"the vault is sealed: nothing leads to {where}"
            return
