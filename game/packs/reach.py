"""Entries that no player could ever meet."""

from collections.abc import Collection, Iterator

from game.packs.content import Content
from game.packs.schemas.vaults import Filling
from game.packs.soundness import Fault
from game.packs.walk import parts_of


def _given(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        if data.get("do") in ("give", "drop"):
            yield data["item"]
        data = list(data.values())
    if isinstance(data, list):
        for each in data:
            yield from _given(each)


def _obtainable_items(content: Content) -> set[str]:
    depths = range(1, max((floor.level for floor in content.floors.values()), default=1) + 1)
    items = {key for key, kind in content.items.items() if any(map(kind.found_at, depths))}
    items.update(key for each in content.classes.values() for key in each.kit)
    items.update(key for each in content.monsters.values() for key in each.carries)
    entries = (entry for table in content.entry_tables() for entry in table.values())
    parts = (part for entry in entries for _, part in parts_of(entry))
    items.update(part.item for part in parts if isinstance(part, Filling) and part.item)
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
