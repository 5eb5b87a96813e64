"""The kinds of entry that every ruleset shares."""

from game.packs.schemas.base import Entry
from game.packs.schemas.campaigns import Campaign
from game.packs.schemas.creatures import Faction, Monster, Role, Status, Trait
from game.packs.schemas.deeds import Deed, Task
from game.packs.schemas.difficulties import Difficulty
from game.packs.schemas.heroes import Ancient, HeroBuild, HeroClass, Perk, Pool, Race
from game.packs.schemas.items import ItemKind, Property
from game.packs.schemas.making import Virtue
from game.packs.schemas.places import Dungeon, ExitKind, FeatureKind, FloorKind, Region, Terrain
from game.packs.schemas.powers import Ability, Spell
from game.packs.schemas.sieges import Siege, Stake
from game.packs.schemas.story import Conduct, Ending, Quest, Variable
from game.packs.schemas.triggers import Rule
from game.packs.schemas.vaults import Machine, Vault
from game.packs.schemas.words import Category, DamageKind, Slot

KINDS: dict[str, type[Entry]] = {
    "monster": Monster,
    "role": Role,
    "faction": Faction,
    "trait": Trait,
    "status": Status,
    "spell": Spell,
    "ability": Ability,
    "item": ItemKind,
    "property": Property,
    "virtue": Virtue,
    "class": HeroClass,
    "build": HeroBuild,
    "race": Race,
    "ancient": Ancient,
    "perk": Perk,
    "pool": Pool,
    "task": Task,
    "deed": Deed,
    "terrain": Terrain,
    "feature": FeatureKind,
    "vault": Vault,
    "machine": Machine,
    "region": Region,
    "floor": FloorKind,
    "exit": ExitKind,
    "dungeon": Dungeon,
    "campaign": Campaign,
    "difficulty": Difficulty,
    "variable": Variable,
    "rule": Rule,
    "quest": Quest,
    "conduct": Conduct,
    "ending": Ending,
    "siege": Siege,
    "stake": Stake,
    "category": Category,
    "slot": Slot,
    "damage_type": DamageKind,
}
