"""All that a run can come to: what turns up by itself, and whatever that leads to."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from game.engine.effects.story import MoveQuest, Open, Set, Standing
from game.modding.doubts.constants import can_hold
from game.modding.doubts.sites import entries_of, sites_in
from game.packs.content import Content, per_content
from game.packs.schemas.base import EffectData, Entry, Model
from game.packs.schemas.creatures import Monster
from game.packs.schemas.deeds import Deed
from game.packs.schemas.heroes import Perk
from game.packs.schemas.items import ItemKind, Property
from game.packs.schemas.places import ExitKind, FloorKind
from game.packs.schemas.powers import Ability, Spell
from game.packs.schemas.story import Quest
from game.packs.schemas.vaults import Filling, Machine, Vault
from game.packs.walk import parts_of, written_fields

# An entry, as its kind and id; or a step: ("stage", quest, name), ("opened", exit),
# ("set", variable) or ("standing", faction).
Point = tuple[str, ...]

# The kinds that something must lead to. Any other kind is simply there, with all that it names.
LED_TO = (
    "monster",
    "faction",
    "trait",
    "status",
    "spell",
    "ability",
    "item",
    "property",
    "perk",
    "pool",
    "task",
    "deed",
    "terrain",
    "feature",
    "vault",
    "machine",
    "region",
    "floor",
    "exit",
    "quest",
    "ending",
    "stake",
)
# Keys that only ask about what they name, or take it away, by the model that has them.
_ONLY_ASKS: dict[type[Model], tuple[str, ...]] = {
    Entry: ("id", "name", "description", "immune", "at_home", "tasks", "regions", "foes", "picks"),
    Monster: ("habitat",),
    ItemKind: ("made_from",),
    Property: ("made_from",),
    Deed: ("statuses", "after", "after_failing", "unless", "unless_done", "near", "needs", "tools"),
    # An exit leads on only once it is open, and a quest by its stages.
    ExitKind: ("to", "ending"),
    Quest: ("stage",),
    EffectData: ("over", "statuses"),
}
_ASKING_EFFECTS = ("close", "recharge", "curse", "cleanse", "consume")
# Entries of several kinds may share an id. A key that is no kind, and not here, means any of them.
_KINDS_BY_KEY = {
    "abilities": ("ability",),
    "carries": ("item",),
    "deeds": ("deed",),
    "escort": ("monster",),
    "exits": ("exit", "floor"),
    "into": ("monster", "terrain"),
    "map": ("vault",),
    "sure_machines": ("machine",),
    "sure_vaults": ("vault",),
    "kit": ("item",),
    "prize": ("item",),
    "replies": ("deed",),
    "replies_on_failure": ("deed",),
    "ruin": ("vault",),
    "stakes": ("stake",),
    "spells": ("spell",),
    "stairs": ("exit", "terrain"),
    "traits": ("trait",),
}
# How much deeper than any floor a merchant's wares may come from.
_BEST_WARES = 1


@cache
def _asking_keys(model: type[Model]) -> set[str]:
    return {key for base, keys in _ONLY_ASKS.items() if issubclass(model, base) for key in keys}


def _texts_in(value: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Each text that could bring an entry about, with the key that it stands under."""
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, list):
        for each in value:
            yield from _texts_in(each, key)
    elif isinstance(value, dict):
        yield from _texts_in([*value, *value.values()], key)
    elif isinstance(value, Model) and vars(value).get("do") not in _ASKING_EFFECTS:
        asks = _asking_keys(type(value))
        for name, each in written_fields(value):
            if name not in asks:
                yield from _texts_in(each, name)


class _Map:
    """What each point leads to."""

    def __init__(self, content: Content) -> None:
        self.content = content
        self.kinds_by_id: dict[str, list[str]] = defaultdict(list)
        self.leads: dict[Point, list[Point]] = defaultdict(list)
        for kind, entry in entries_of(content):
            self.kinds_by_id[entry.id].append(kind)
        for kind, entry in entries_of(content):
            tables = (content.all(each) for each in content.format.tables_of(kind).values())
            parts = [entry, *(table[entry.id] for table in tables if entry.id in table)]
            self.leads[kind, entry.id] += (*self._named_in(parts), *self._placed_by(kind, entry))
        for quest in content.quests.values():
            self._add_stages(quest)
        for site in sites_in(content):
            is_of_stage = isinstance(site.entry, Quest) and site.keys[0] == "stage"
            start: Point = (site.kind, site.entry.id)
            if is_of_stage:
                start = ("stage", site.entry.id, str(site.keys[1]))
            self.leads[start] += self._steps_by(site.part)

    def _named_in(self, value: object) -> Iterator[Point]:
        for key, text in _texts_in(value):
            kinds = self.kinds_by_id.get(text, [])
            meant = [kind for kind in kinds if kind in _KINDS_BY_KEY.get(key, (key,))]
            yield from ((kind, text) for kind in meant or kinds)

    def _add_stages(self, quest: Quest) -> None:
        for name, stage in quest.stage.items():
            leads = self.leads["stage", quest.id, name]
            leads += (("quest", quest.id), *self._named_in(stage))
            if stage.until and can_hold(self.content, stage.until):
                leads.append(("stage", quest.id, str(quest.after(name))))

    def _steps_by(self, part: object) -> Iterator[Point]:
        if isinstance(part, MoveQuest):
            yield (
                "stage",
                part.quest,
                part.stage or next(iter(self.content.quests[part.quest].stage)),
            )
        elif isinstance(part, Set):
            yield "set", part.term.name
        elif isinstance(part, Standing) and part.by:
            yield "standing", part.faction
        elif isinstance(part, Open):
            yield "opened", part.exit
            if part.here:
                yield "placed", part.exit

    def _placed_by(self, kind: str, entry: Entry) -> Iterator[Point]:
        content = self.content
        roles = {
            part.role for _, part in parts_of(entry) if isinstance(part, Filling) and part.role
        }
        if roles:
            levels = range(1, content.highest_danger + 1)
            fitting = (each for each in content.monsters.values() if each.role in roles)
            yield from (("monster", each.id) for each in fitting if any(map(each.found_at, levels)))
        if isinstance(entry, FloorKind):
            yield from self._found_on(entry)
        if kind in LED_TO:
            named = entry.ways_out if isinstance(entry, FloorKind) else ()
            yield from (("placed", key) for key in named)
            return
        # What a kind that is not known here does with an exit or a sort cannot be told.
        texts = {text for _, text in _texts_in(entry)}
        yield from (("placed", key) for key in texts if key in content.exits)
        yield from (("vault", key) for key, each in content.vaults.items() if each.sort in texts)

    def _found_on(self, floor: FloorKind) -> Iterator[Point]:
        content, region = self.content, self.content.regions[floor.region]
        for key, monster in content.monsters.items():
            role = content.roles[monster.role]
            is_home = region.id in (monster.regions or [region.id])
            is_wanted = (role.groups and floor.monster_percent) or (role.boss and floor.boss)
            if is_home and is_wanted and monster.found_at(floor.level):
                yield "monster", key
        places: list[Vault | Machine] = [*content.vaults.values(), *content.all(Machine).values()]
        for place in () if floor.map else places:
            is_home = region.id in (place.regions or [region.id])
            is_wanted = place.sort in floor.vaults or place.sort in region.vaults
            if is_home and is_wanted and place.found_at(floor.level):
                yield content.format.kind_of[type(place)], place.id
        for key, feature in content.features.items():
            if feature.sort in floor.feature_sorts(region) and feature.found_at(floor.level):
                yield "feature", key


def _turns_up_by_itself(content: Content, kind: str, entry: Entry) -> bool:
    if isinstance(entry, Property) and entry.material and entry.made_from:
        return True
    if isinstance(entry, ItemKind | Property):
        return any(map(entry.found_at, range(1, content.highest_danger + _BEST_WARES + 1)))
    if isinstance(entry, FloorKind):
        return not entry.side or bool(entry.road)
    if isinstance(entry, Spell):
        return entry.is_taught
    if isinstance(entry, Ability):
        return entry.innate or bool(entry.families)
    if isinstance(entry, Perk):
        # A ruleset's own table in a perk says when that ruleset gives it.
        return any(
            entry.id in content.all(each) for each in content.format.tables_of(kind).values()
        )
    if isinstance(entry, Deed):
        return entry.offered != "listed"
    return kind not in LED_TO


def _beyond_exits(content: Content, found: set[Point]) -> Iterator[Point]:
    for key, way in content.exits.items():
        is_open = way.open or ("opened", key) in found
        if is_open and ("placed", key) in found and can_hold(content, way.condition):
            if way.ending:
                yield "ending", way.ending
            elif way.to:
                yield "floor", way.to


@per_content
def reached(content: Content) -> set[Point]:
    leads, found = _Map(content).leads, set[Point]()
    waiting: list[Point] = [
        (kind, entry.id)
        for kind, entry in entries_of(content)
        if _turns_up_by_itself(content, kind, entry)
    ]
    seeded = [key for key, way in content.exits.items() if way.depths]
    waiting += [(sort, key) for key in seeded for sort in ("placed", "exit")]
    for key, quest in content.quests.items():
        if quest.begins and can_hold(content, quest.begins):
            waiting.append(("stage", key, next(iter(quest.stage))))
    while waiting:
        point = waiting.pop()
        if point not in found:
            found.add(point)
            waiting += leads[point]
        if not waiting:
            waiting = [each for each in _beyond_exits(content, found) if each not in found]
    return found
