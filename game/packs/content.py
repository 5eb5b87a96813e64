"""The loaded, checked content of a run."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar, TypeVarTuple

from game.core.errors import UsageError, suggestion
from game.core.text import listed
from game.packs.composing import Composing, potion_of, property_of
from game.packs.lines import KeyPath
from game.packs.schemas import KINDS
from game.packs.schemas.base import EffectData, Entry, Model
from game.packs.schemas.campaigns import Campaign
from game.packs.schemas.creatures import Faction, Monster, Role, Status, Trait
from game.packs.schemas.deeds import Deed, Task
from game.packs.schemas.grants import NEUTRAL_STATS
from game.packs.schemas.heroes import HeroClass
from game.packs.schemas.items import ItemKind, Property
from game.packs.schemas.making import Virtue
from game.packs.schemas.places import Dungeon, ExitKind, FeatureKind, FloorKind, Region, Terrain
from game.packs.schemas.powers import Ability, Power, Spell
from game.packs.schemas.story import Conduct, Ending, Quest, Variable
from game.packs.schemas.triggers import Rule
from game.packs.schemas.vaults import Vault
from game.packs.schemas.words import FIXED_WORDS, PHYSICAL_DAMAGE, Category
from game.packs.source import Table

M = TypeVar("M", bound=Model)
T = TypeVar("T")
Keys = TypeVarTuple("Keys")

# Of content as runs store it. Raise it, and add a migration, when a key or a default changes.
CONTENT_VERSION = 2
# What a run can carry, and so what packs may add up to.
LARGEST_CONTENT = 15_000_000
MOST_VALUES = 500_000
MOST_ENTRIES = 20_000
MOST_ENTRY_VALUES = 20_000


def values_in(stored: bytes) -> int:
    """At most how many values this JSON would become, found without parsing it."""
    return len(stored) - len(stored.translate(None, b",:[{"))


@dataclass(frozen=True)
class RulesetSchema:
    """What a ruleset adds to the pack format."""

    id: str
    # The model of the ruleset's own table inside an entry, by the entry's kind.
    tables: Mapping[str, type[Model]]
    # The model of `[ID_rules.*]`, which holds the numbers that house rules may change.
    numbers: type[Entry]
    stats: tuple[str, ...]


@dataclass(frozen=True)
class Format:
    """The whole pack format: the shared kinds, and what rulesets and effects hand in."""

    rulesets: tuple[RulesetSchema, ...]
    effects: Mapping[str, type[EffectData]]
    # What each term takes between its brackets, by what it is about and its name.
    terms: Mapping[tuple[str, str], tuple[str, ...]]
    # The engine's own families of words, such as "event".
    engine_words: Mapping[str, tuple[str, ...]]

    @cached_property
    def kinds(self) -> dict[str, type[Entry]]:
        return KINDS | {f"{ruleset.id}_rules": ruleset.numbers for ruleset in self.rulesets}

    @cached_property
    def words(self) -> dict[str, tuple[str, ...]]:
        own_stats = (stat for ruleset in self.rulesets for stat in ruleset.stats)
        return {
            "stat": (*NEUTRAL_STATS, *own_stats),
            "ruleset": tuple(ruleset.id for ruleset in self.rulesets),
            **self.engine_words,
        }

    @cached_property
    def kind_of(self) -> dict[type[Entry], str]:
        return {model: kind for kind, model in self.kinds.items()}

    def tables_of(self, kind: str) -> dict[str, type[Model]]:
        return {each.id: each.tables[kind] for each in self.rulesets if kind in each.tables}


@dataclass(frozen=True)
class PackInfo:
    id: str
    name: str
    version: str
    is_mod: bool


@dataclass(eq=False)
class Content:
    """Entries by model and then by full id, in id order."""

    format: Format
    packs: tuple[PackInfo, ...]
    tables: dict[type[Model], dict[str, Any]]
    # Filled by the functions marked `per_content`.
    derived: dict[object, Any] = field(default_factory=dict)
    # Each entry as it was merged, by kind and id. A run does not store these.
    sources: Mapping[tuple[str, str], Table] = field(default_factory=dict)
    # Of the campaign that it has been narrowed to. Empty for the main game.
    campaign_id: str = ""

    def __post_init__(self) -> None:
        self.monsters = self.all(Monster)
        self.roles = self.all(Role)
        self.factions = self.all(Faction)
        self.traits = self.all(Trait)
        self.statuses = self.all(Status)
        self.spells = self.all(Spell)
        self.abilities = self.all(Ability)
        self.powers: dict[str, Power] = {**self.spells, **self.abilities}
        self.tables[ItemKind] = Composing(self.all(ItemKind), self._potion)
        self.tables[Property] = Composing(self.all(Property), self._property)
        self.items = self.all(ItemKind)
        self.properties = self.all(Property)
        self.classes = self.all(HeroClass)
        self.tasks = self.all(Task)
        self.deeds = self.all(Deed)
        self.terrains = self.all(Terrain)
        self.features = self.all(FeatureKind)
        self.vaults = self.all(Vault)
        self.regions = self.all(Region)
        self.floors = self.all(FloorKind)
        self.exits = self.all(ExitKind)
        self.variables = self.all(Variable)
        self.rules = self.all(Rule)
        self.quests = self.all(Quest)
        self.conducts = self.all(Conduct)
        self.endings = self.all(Ending)

    def _potion(self, virtues: list[str]) -> ItemKind:
        if self.dungeon.brewing is None:
            raise KeyError(virtues)
        return potion_of([self.all(Virtue)[key] for key in virtues], self.dungeon.brewing)

    def _property(self, parts: list[str]) -> Property:
        if len(parts) != 2:
            raise KeyError(parts)
        return property_of(self.properties[parts[0]], self.properties[parts[1]])

    def all(self, model: type[M]) -> dict[str, M]:
        if model not in self.tables:
            self.tables[model] = {}
        return self.tables[model]

    def entry_tables(self) -> list[dict[str, Any]]:
        return [self.all(model) for model in self.format.kinds.values()]

    def only(self, model: type[M]) -> M:
        return next(iter(self.all(model).values()))

    @cached_property
    def dungeon(self) -> Dungeon:
        return self.only(Dungeon)

    @cached_property
    def campaign(self) -> Campaign | None:
        return self.all(Campaign)[self.campaign_id] if self.campaign_id else None

    @cached_property
    def rulesets(self) -> list[str]:
        """Those that have a class to play."""
        return [key for key, table in self.format.tables_of("class").items() if self.all(table)]

    @cached_property
    def played_floors(self) -> dict[str, FloorKind]:
        """`floors` also holds those outside the campaign, since entries may name them."""
        if self.campaign is None:
            return self.floors
        return {key: floor for key, floor in self.floors.items() if key in self.campaign.floors}

    @cached_property
    def road_depths(self) -> list[int]:
        """The depths of the main road, in order. A campaign's may have gaps, or be none."""
        return sorted({floor.depth for floor in self.played_floors.values() if not floor.side})

    @cached_property
    def last_depth(self) -> int:
        return max(
            self.road_depths or [each.depth for each in self.played_floors.values()], default=0
        )

    @cached_property
    def highest_danger(self) -> int:
        return max(floor.level for floor in self.played_floors.values())

    @cached_property
    def _words(self) -> dict[tuple[str, str], Any]:
        """Where two packs define a word, the one that loads later stands."""
        order = {pack.id: number for number, pack in enumerate(self.packs)}
        words = {}
        for kind in FIXED_WORDS:
            entries = self.all(self.format.kinds[kind])
            for key in sorted(entries, key=lambda key: order.get(key.partition(":")[0], 0)):
                words[kind, bare(key)] = entries[key]
        return words

    def category(self, word: str) -> Category:
        found: Category | None = self._words.get(("category", word))
        return found or Category.model_construct(id=word, name=word)

    def word_name(self, kind: str, word: str) -> str:
        """Of a category, a slot or a damage type."""
        entry = self._words.get((kind, word))
        return str(entry.name) if entry else word

    @cached_property
    def physical_damage(self) -> list[str]:
        own = (key[1] for key, each in self._words.items() if getattr(each, "physical", False))
        return [*PHYSICAL_DAMAGE, *own]

    def place_of(self, entry: Entry, keys: KeyPath = ()) -> str:
        """Where a part of an entry was written, in words that name no folder of this machine."""
        kind = self.format.kind_of[type(entry)]
        path = "".join(f" {key + 1}" if isinstance(key, int) else f", {key}" for key in keys)
        text = f"{kind} {entry.id}{path}"
        if table := self.sources.get((kind, entry.id)):
            origin = table.origin_of(keys)
            return f"{origin.file.path.name}:{origin.line()} ({text})"
        return text

    @property
    def mods(self) -> list[str]:
        return [pack.id for pack in self.packs if pack.is_mod]

    def dump(self) -> dict[str, Any]:
        """Every entry, resolved, in the shape of a pack file. `load.restore` reads it back."""
        entries: dict[str, dict[str, Any]] = {}
        for kind, model in self.format.kinds.items():
            entries[kind] = {key: _dumped(entry) for key, entry in self.all(model).items()}
            for ruleset, table_model in self.format.tables_of(kind).items():
                for key, table in self.all(table_model).items():
                    entries[kind].setdefault(key, {})[ruleset] = _dumped(table)
        packs = [vars(pack) for pack in self.packs]
        chosen = {"campaign": self.campaign_id} if self.campaign_id else {}
        return {"version": CONTENT_VERSION, "packs": packs, **chosen, "entries": entries}

    @cached_property
    def as_json(self) -> bytes:
        """`dump`, as a run stores it."""
        return json.dumps(self.dump(), ensure_ascii=False, separators=(",", ":")).encode()


def _dumped(model: Model) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_unset=True, exclude={"id"})


def per_content(work: Callable[[Content, *Keys], T]) -> Callable[[Content, *Keys], T]:
    """Keep a function's results for as long as the content lives. Its arguments must be hashable."""

    def kept(content: Content, *keys: *Keys) -> T:
        try:
            result: T = content.derived[work, keys]
        except KeyError:
            result = content.derived[work, keys] = work(content, *keys)
        return result

    return kept


def bare(full_id: str) -> str:
    return full_id.partition(":")[2]


def find_id(typed: str, ids: list[str], what: str) -> str:
    """The one id that someone means by a bare or full id on the command line."""
    name = typed.strip().casefold()
    matches = [full for full in ids if name in (full, bare(full))]
    if len(matches) > 1:
        raise UsageError(f"'{typed}' could be {listed(matches, 'or')}. Give the full id.")
    if not matches:
        names = [bare(full) for full in ids]
        hint = suggestion(name, names) or (
            f" Choose {listed(names, 'or')}."
            if len(ids) < 12
            else f" `everdelve mod list {what}` shows them all."
        )
        raise UsageError(f"There is no {what} '{typed}'.{hint}")
    return matches[0]
