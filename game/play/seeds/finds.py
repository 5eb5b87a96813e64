"""All that can be found on a floor as it is first dug."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from game.core.grid import Pos, distance
from game.core.text import listed, with_article
from game.engine.effects.base import Effect
from game.engine.effects.goods import Give, Loot
from game.engine.effects.places import Drop
from game.engine.effects.story import MoveQuest
from game.mapgen.caches import Cache
from game.mapgen.plan import FloorPlan, Placed
from game.packs.content import Content, per_content
from game.packs.schemas.base import EffectData, Entry
from game.packs.schemas.creatures import Monster
from game.packs.schemas.deeds import Deed
from game.packs.schemas.places import FeatureKind
from game.packs.walk import parts_of

Kind = Literal["item", "monster", "feature", "vault", "errand"]
Rulesets = tuple[str, ...]


class Find(NamedTuple):
    id: str
    at: Pos
    # How to come by it, if it is not simply there.
    how: str = ""
    # False if it is there only while some condition holds.
    is_sure: bool = True


def finds_on(plan: FloorPlan, kind: Kind, rules: str | None, only: str | None = None) -> list[Find]:
    """Without a ruleset, only what every ruleset has. `only` is the one id that is wanted."""
    found: Iterable[Find]
    rulesets = (rules,) if rules else tuple(plan.content.rulesets)
    match kind:
        case "item":
            found = _Goods(plan, rulesets, only).all()
        case "monster":
            found = (Find(each.monster, each.at) for each in plan.monsters)
        case "feature":
            found = (Find(key, at) for key, at in plan.features)
        case "vault":
            found = _vaults(plan)
        case "errand":
            found = _errands(plan, rulesets)
    return [each for each in found if only in (None, each.id)]


def _vaults(plan: FloorPlan) -> Iterator[Find]:
    """A machine is found once, at its first room."""
    machines = set()
    for key, tiles in plan.vaults:
        if key in machines:
            continue
        if key not in plan.content.vaults:
            machines.add(key)
        middle = sum(x for x, _ in tiles) // len(tiles), sum(y for _, y in tiles) // len(tiles)
        plain = [at for at in tiles if at not in plan.conditional] or tiles
        yield Find(key, min(plain, key=lambda at: (distance(at, middle), at)))


class _Yield(NamedTuple):
    """A deed that gives the hero something."""

    deed: Deed
    is_open: bool
    items: list[str]
    loot: list[Loot]


@per_content
def _yields(content: Content, keys: tuple[str, ...], rulesets: Rulesets) -> list[_Yield]:
    found = []
    for deed, is_open in _deeds(content, keys):
        effects = _sure(deed.success, rulesets)
        items = [each.item for each in effects if isinstance(each, Give)]
        loot = [each for each in effects if isinstance(each, Loot)]
        if (items or loot) and all(map(deed.exists_under, rulesets)):
            found.append(_Yield(deed, is_open, items, loot))
    return found


class _Goods:
    def __init__(self, plan: FloorPlan, rulesets: Rulesets, only: str | None) -> None:
        self.plan, self.content, self.rulesets, self.only = plan, plan.content, rulesets, only

    def all(self) -> Iterator[Find]:
        yield from (Find(item.kind, at) for item, at in self.plan.items)
        for placed in self.plan.monsters:
            monster = self.content.monsters[placed.monster]
            if placed.wares or monster.carries or monster.on_death:
                yield from self._carried(monster, placed)
            if monster.deeds:
                yield from self._given(monster, placed.at)
        for key, at in self.plan.features:
            yield from self._given(self.content.features[key], at)

    def _carried(self, monster: Monster, placed: Placed) -> Iterator[Find]:
        trades = any(
            deed.picks == "wares" for deed, _ in _deeds(self.content, tuple(monster.deeds))
        )
        held = [*(item.kind for item in placed.wares), *monster.carries]
        left = [e.item for e in _sure(monster.on_death, self.rulesets) if isinstance(e, Drop)]
        for keys, how in ((held, "sold" if trades else "carried"), (left, "left")):
            for key in keys:
                if all(map(self.content.items[key].exists_under, self.rulesets)):
                    yield Find(key, placed.at, f"{how} by {with_article(monster.name)}")

    def _given(self, holder: Monster | FeatureKind, at: Pos) -> Iterator[Find]:
        ways: dict[str, list[_Yield]] = {}
        for each in _yields(self.content, tuple(holder.deeds), self.rulesets):
            given = list(each.items)
            # Random loot goes by the place, and a creature may have moved.
            if isinstance(holder, FeatureKind):
                given += (key for loot in each.loot for key in self._loot(loot, at))
            for key in dict.fromkeys(given):
                ways.setdefault(key, []).append(each)
        for key, yields in ways.items():
            if self.only in (None, key):
                names = listed(dict.fromkeys(each.deed.name for each in yields), "or")
                is_sure = any(each.is_open for each in yields)
                yield Find(key, at, f"from {with_article(holder.name)}: {names}", is_sure)

    def _loot(self, loot: Loot, at: Pos) -> list[str]:
        """What it gives under every ruleset."""
        plan, content = self.plan, self.content
        if self.only and loot.category not in ("any", content.items[self.only].category):
            return []
        cache = Cache(plan.seed, plan.key, plan.danger, at, loot.category)
        # Of a count that is a formula, only the first is sure.
        count = loot.count if isinstance(loot.count, int) else 1

        def under(rules: str) -> list[str]:
            return [item.kind for item in cache.items(content, count, plan.allows, rules)]

        first, *others = self.rulesets
        wanted = (key for key in under(first) if self.only in (None, key))
        return [key for key in wanted if all(key in under(rules) for rules in others)]


def _sure(effects: list[EffectData], rulesets: Rulesets) -> list[Effect]:
    """Those that hang on no condition and no dice."""
    return [
        each
        for each in effects
        if isinstance(each, Effect) and each.is_plain and each.chance == 100
        if all(map(each.exists_under, rulesets))
    ]


@per_content
def _deeds(content: Content, keys: tuple[str, ...]) -> list[tuple[Deed, bool]]:
    """These and the replies that they lead to, each with whether no condition lies on the way."""
    found: dict[str, bool] = {}
    waiting = [(key, True) for key in keys]
    for key, is_led_to in waiting:
        deed = content.deeds[key]
        is_open = is_led_to and not (deed.condition or deed.secret or deed.statuses)
        if key not in found or (is_open and not found[key]):
            found[key] = is_open
            waiting += [(reply, is_open) for reply in (*deed.replies, *deed.replies_on_failure)]
    return [(content.deeds[key], is_open) for key, is_open in found.items()]


class Errand(NamedTuple):
    quest: str
    # The rulesets that it is limited to.
    rules: tuple[str, ...]


@per_content
def errands_by_giver(content: Content) -> dict[tuple[Kind, str], list[Errand]]:
    """The quests that each monster, feature or item can begin."""
    found: dict[tuple[Kind, str], list[Errand]] = {}
    tables: dict[Kind, Iterable[Entry]] = {
        "monster": content.monsters.values(),
        "feature": content.features.values(),
        "item": content.items.values(),
    }
    for kind, entries in tables.items():
        for entry in entries:
            deeds = _deeds(content, tuple(getattr(entry, "deeds", ())))
            for source in (entry, *(deed for deed, _ in deeds)):
                for _, part in parts_of(source):
                    if isinstance(part, MoveQuest) and _begins(content, part):
                        rules = tuple(part.rules or getattr(source, "rules", ()))
                        found.setdefault((kind, entry.id), []).append(Errand(part.quest, rules))
    return found


def _begins(content: Content, effect: MoveQuest) -> bool:
    return effect.stage in (None, next(iter(content.quests[effect.quest].stage)))


def _errands(plan: FloorPlan, rulesets: Rulesets) -> Iterator[Find]:
    content = plan.content
    givers: list[tuple[Kind, Entry, Pos]] = [
        *(("monster", content.monsters[each.monster], each.at) for each in plan.monsters),
        *(("feature", content.features[key], at) for key, at in plan.features),
        *(("item", content.items[item.kind], at) for item, at in plan.items),
    ]
    for kind, giver, at in givers:
        errands = errands_by_giver(content).get((kind, giver.id), [])
        quests = (each.quest for each in errands if set(rulesets) <= set(each.rules or rulesets))
        for quest in dict.fromkeys(quests):
            yield Find(quest, at, f"from {with_article(giver.name)}")
