"""Faults that no single entry shows, and that would break a game if let through."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.packs.content import Content, bare
from game.packs.schemas.deeds import Deed
from game.packs.schemas.heroes import Ancient, Race
from game.packs.schemas.places import VAULT_WALL, Dungeon, Vault

# A tile is stored in one byte, and 0 means unseen.
MOST_TERRAINS = 254
# Effects that need the item which a deed picked.
_TRADES = {"buy": "wares", "pilfer": "wares", "sell": "goods"}


@dataclass(frozen=True)
class Fault:
    kind: str
    entry: str | None
    key: str
    message: str


def faults(content: Content) -> Iterator[Fault]:
    singletons = ["dungeon", *(f"{each.id}_rules" for each in content.format.rulesets)]
    for kind in singletons:
        entries = list(content.all(content.format.kinds[kind]))
        if len(entries) != 1:
            advice = f"change it with [patch.{kind}.{bare(entries[0]) if entries else 'ID'}]"
            yield Fault(
                kind, entries[-1] if entries else None, "", f"there is exactly one {kind}; {advice}"
            )
    for kind, model in (
        ("race", Race),
        ("ancient", Ancient),
        ("floor", content.format.kinds["floor"]),
    ):
        if not content.all(model):
            yield Fault(kind, None, "", f"the game needs at least one {kind}")
    if len(content.terrains) > MOST_TERRAINS:
        yield Fault(
            "terrain", list(content.terrains)[-1], "", f"there are at most {MOST_TERRAINS} terrains"
        )
    for key in (key for key in content.abilities if key in content.spells):
        yield Fault("ability", key, "", "a spell has this id too; rename one of them")
    yield from _floors(content)
    yield from _regions(content)
    for vault in content.vaults.values():
        yield from _vault(content, vault)
    for deed in content.deeds.values():
        yield from _deed(deed)
    for key in content.classes:
        if not any(
            key in content.all(model) for model in content.format.tables_of("class").values()
        ):
            rulesets = " or ".join(
                f"[class.{bare(key)}.{each}]" for each in content.format.tables_of("class")
            )
            yield Fault("class", key, "", f"no ruleset offers this class; add {rulesets}")
    for dungeon in content.all(Dungeon).values():
        if content.items[dungeon.prize].category == "gold":
            yield Fault("dungeon", dungeon.id, "prize", "the prize cannot be gold")


def _floors(content: Content) -> Iterator[Fault]:
    depths = {floor.depth for floor in content.floors.values()}
    for floor in content.floors.values():
        if floor.depth > 1 and floor.depth - 1 not in depths:
            yield Fault(
                "floor",
                floor.id,
                "depth",
                f"no floor has depth {floor.depth - 1}, so none leads here",
            )


def _regions(content: Content) -> Iterator[Fault]:
    for region in content.regions.values():
        terrain = {
            key: content.terrains[getattr(region, key)]
            for key in ("wall", "floor", "door", "stairs")
        }
        for key, each in terrain.items():
            passable = each.walkable or (key in ("door", "wall") and each.opens is not None)
            if key == "wall" and (passable or each.transparent or not each.solid):
                yield Fault(
                    "region",
                    region.id,
                    key,
                    "a wall is solid, and neither walkable nor transparent",
                )
            elif key != "wall" and (not passable or each.effects or each.hidden):
                yield Fault(
                    "region", region.id, key, f"the {key} must be passable, harmless and not hidden"
                )
        if region.lamp and content.terrains[region.lamp].walkable:
            yield Fault(
                "region", region.id, "lamp", "a lamp is set into a wall, so it is not walkable"
            )
    for each in content.terrains.values():
        for key in ("opens", "reveals"):
            into = content.terrains.get(getattr(each, key) or "")
            if (
                into
                and (not into.walkable or into.hidden)
                and not (key == "reveals" and into.opens)
            ):
                yield Fault("terrain", each.id, key, f"{into.name} cannot be walked on")


def _vault(content: Content, vault: Vault) -> Iterator[Fault]:
    marks = {
        (x, y): mark for y, row in enumerate(vault.map.split("\n")) for x, mark in enumerate(row)
    }
    width, height = (max(axis) for axis in zip(*marks, strict=True))

    def lets_through(at: tuple[int, int], on_foot: bool = False) -> bool:
        stamp = vault.legend.get(marks[at])
        if not stamp or not stamp.terrain:
            return marks[at] != VAULT_WALL and not (on_foot and marks[at] == "+")
        terrain = content.terrains[stamp.terrain]
        return terrain.walkable or (
            not on_foot and bool(terrain.opens or terrain.deeds or terrain.hidden)
        )

    reached = [
        at for at in marks if (at[0] in (0, width)) != (at[1] in (0, height)) and lets_through(at)
    ]
    for x, y in reached:
        near = ((x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        reached += [at for at in near if at in marks and at not in reached and lets_through(at)]
    for at, mark in marks.items():
        stamp = vault.legend.get(mark)
        holds = stamp and (stamp.monster or stamp.role or stamp.item or stamp.loot or stamp.feature)
        where = f"row {at[1] + 1}, column {at[0] + 1}"
        if holds and not lets_through(at, on_foot=True):
            yield Fault(
                "vault", vault.id, "map", f"what is at {where} stands on ground that cannot hold it"
            )
        elif at not in reached and lets_through(at, on_foot=True):
            yield Fault("vault", vault.id, "map", f"the vault is sealed: nothing leads to {where}")
            return


def _deed(deed: Deed) -> Iterator[Fault]:
    for effect in (*deed.success, *deed.failure):
        needed = _TRADES.get(effect.do.casefold())
        if needed and deed.picks != needed:
            yield Fault("deed", deed.id, "", f'the effect {effect.do} needs picks = "{needed}"')
