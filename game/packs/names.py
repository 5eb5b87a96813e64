"""What ids and words mean to the pack in which they were written."""

from collections.abc import Collection, Mapping

from game.core.errors import suggestion
from game.core.text import listed
from game.packs.content import Format, bare
from game.packs.schemas.base import EffectData
from game.packs.source import Written, clean_id


class Names:
    def __init__(
        self,
        format: Format,
        ids: Mapping[str, Collection[str]],
        requirements: Mapping[str, list[str]],
    ) -> None:
        self.format = format
        self.ids = ids
        # For each pack, every pack it requires, directly or not.
        self.requirements = requirements
        # Where each removed entry was removed.
        self.removed: dict[tuple[str, str], object] = {}
        self.used: set[tuple[str, str]] = set()

    def qualify(self, kind: str, name: str) -> str:
        full = self.find(kind, name)
        self.used.add((kind, full))
        return full

    def find(self, kind: str, name: str) -> str:
        """A bare id means the pack's own entry, else that of the one required pack with it."""
        ids = self.ids.get(kind, ())
        if not isinstance(name, Written):
            if name in ids:
                return name
            raise ValueError(f"there is no {kind} '{name}'")
        wanted = clean_id(name)
        if f"{name.pack}:{wanted}" in ids:
            return f"{name.pack}:{wanted}"
        packs = [name.pack, *self.requirements[name.pack]]
        if wanted in ids and wanted.partition(":")[0] in packs:
            return wanted
        matches = [f"{pack}:{wanted}" for pack in packs if f"{pack}:{wanted}" in ids]
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise ValueError(f"'{name}' could be {listed(matches, 'or')}; write the full id")
        for (removed_kind, full), origin in self.removed.items():
            if removed_kind == kind and wanted in (full, bare(full)):
                raise ValueError(f"this names the {kind} '{name}', which is removed at {origin}")
        if elsewhere := next((full for full in ids if wanted in (full, bare(full))), None):
            owner = elsewhere.partition(":")[0]
            raise ValueError(f"'{name}' is in the pack '{owner}'; add that to requires in mod.toml")
        hint = suggestion(wanted, map(bare, ids)) or f" `everdelve mod list {kind}` shows them all."
        raise ValueError(f"there is no {kind} '{name}'.{hint}")

    def check_word(self, family: str, word: str) -> str:
        known = self.format.words[family]
        if word.casefold() not in known:
            raise ValueError(f"there is no {family} '{word}'.{suggestion(word, known)}")
        return word.casefold()

    def effect_model(self, name: object) -> type[EffectData]:
        effects = self.format.effects
        if not isinstance(name, str):
            raise ValueError('an effect needs `do`, like { do = "damage", dice = "1d6" }')
        if name.casefold() not in effects:
            hint = suggestion(name, effects) or f" The effects are {', '.join(effects)}."
            raise ValueError(f"there is no effect '{name}'.{hint}")
        return effects[name.casefold()]
