"""Entries that no player could ever meet."""

from collections.abc import Callable, Collection, Iterator

from game.core.errors import suggestion
from game.packs.content import Content
from game.packs.soundness import Fault

# The kinds that do nothing unless another entry names them.
_ONLY_BY_NAME = (
    "ability",
    "trait",
    "status",
    "perk",
    "terrain",
    "region",
    "task",
    "faction",
    "exit",
)


def _given(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        if data.get("do") in ("give", "drop"):
            yield data["item"]
        data = list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from _given(each)


def _obtainable_items(content: Content) -> set[str]:
    depths = range(1, max((floor.depth for floor in content.floors.values()), default=1) + 1)
    items = {key for key, kind in content.items.items() if any(map(kind.found_at, depths))}
    items.update(key for each in content.classes.values() for key in each.kit)
    items.update(key for each in content.monsters.values() for key in each.carries)
    items.update(
        stamp.item
        for each in content.vaults.values()
        for stamp in each.legend.values()
        if stamp.item
    )
    return items.union(_given(content.dump()["entries"]))


def unobtainable(
    content: Content, used: Collection[tuple[str, str]], packs: Collection[str]
) -> Iterator[Fault]:
    """Spells and recipes of these packs. They are errors: their author surely meant them to be had."""
    for key, spell in content.spells.items():
        if key.partition(":")[0] in packs and not spell.is_taught and ("spell", key) not in used:
            cure = "name it in a class, perk, book, scroll or monster"
            cure += "" if spell.school == "personal" else ", or give it a frequency above 0"
            yield Fault("spell", key, "", f"nobody can obtain this spell; {cure}")
    deeds = [deed for key, deed in content.deeds.items() if key.partition(":")[0] in packs]
    items = _obtainable_items(content) if any(deed.needs or deed.tools for deed in deeds) else set()
    for deed in deeds:
        if deed.offered == "listed" and ("deed", deed.id) not in used:
            cure = 'name it in the deeds of a monster, feature or terrain, or set offered = "self"'
            yield Fault("deed", deed.id, "", f"nobody can obtain this deed; {cure}")
        if deed.secret and not deed.needs:
            yield Fault(
                "deed",
                deed.id,
                "secret",
                "nobody can obtain this recipe: a secret one needs ingredients",
            )
        for key in (
            key for key in (*deed.needs, *deed.tools) if key in content.items and key not in items
        ):
            problem = f"nobody can obtain {content.items[key].name}, so nobody can use this recipe"
            yield Fault("deed", deed.id, "needs" if key in deed.needs else "tools", problem)


def unused(
    content: Content, used: Collection[tuple[str, str]], packs: Collection[str]
) -> Iterator[Fault]:
    """Other entries of these packs that never turn up. They may be drafts, so they are only warnings."""
    depths, regions = range(1, content.last_depth + 1), content.regions.values()
    floors = content.floors.values()
    vault_sorts = {sort for each in (*regions, *floors) for sort in each.model_dump()["vaults"]}
    feature_sorts = {sort for region in regions for sort in region.features}

    def spawns(key: str) -> bool:
        monster = content.monsters[key]
        role = content.roles[monster.role]
        homes = (floor for floor in floors if floor.region in (monster.regions or [floor.region]))
        return any(
            monster.found_at(floor.level)
            for floor in homes
            if role.groups or (role.boss and floor.boss)
        )

    turns_up: dict[str, Callable[[str], bool]] = {
        "monster": spawns,
        "floor": lambda key: not content.floors[key].side,
        "item": lambda key: any(map(content.items[key].found_at, depths)),
        "vault": lambda key: (
            (v := content.vaults[key]).sort in vault_sorts and any(map(v.found_at, depths))
        ),
        "feature": lambda key: (
            (f := content.features[key]).sort in feature_sorts and any(map(f.found_at, depths))
        ),
        **dict.fromkeys(_ONLY_BY_NAME, lambda key: False),
    }
    for kind, by_itself in turns_up.items():
        for key in content.all(content.format.kinds[kind]):
            if key.partition(":")[0] in packs and (kind, key) not in used and not by_itself(key):
                sorts = {"vault": vault_sorts, "feature": feature_sorts}.get(kind)
                hint = (
                    f" (the sorts that floors place are {', '.join(sorted(sorts))})"
                    if sorts
                    else ""
                )
                why = f"no floor places it{hint}, and nothing names it"
                yield Fault(kind, key, "", f"warning: this {kind} never turns up: {why}")
    tags = sorted({tag for monster in content.monsters.values() for tag in monster.tags})
    for key, deed in content.deeds.items():
        for tag in (tag for tag in deed.tags if tag not in tags and key.partition(":")[0] in packs):
            yield Fault(
                "deed",
                key,
                "tags",
                f"warning: no monster has the tag '{tag}'.{suggestion(tag, tags)}",
            )
