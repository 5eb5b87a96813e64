"""All that can be found on a floor as it is first dug."""

from collections import Counter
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
from game.packs.schemas.deeds import Deed
from game.packs.walk import parts_of
from game.world.components import Item

Kind = Literal["item", "monster", "feature", "vault", "errand"]


class Find(NamedTuple):
    id: str
    at: Pos
    # How to come by it, if it is not simply there.
    how: str = ""
    # False if it is there only while some condition holds.
    is_sure: bool = True


def finds_on(plan: FloorPlan, kind: Kind, rules: str | None) -> Iterable[Find]:
    """Without a ruleset, only what every ruleset has."""
    found: Iterable[Find]
    rulesets = [rules] if rules else plan.content.rulesets
    match kind:
        case "item":
            found = _items(plan, rulesets)
        case "monster":
            found = (Find(each.monster, each.at) for each in plan.monsters)
        case "feature":
            found = (Find(key, at) for key, at in plan.features)
        case "vault":
            found = _vaults(plan)
        case "errand":
            found = _errands(plan, rulesets)
    return found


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


def _items(plan: FloorPlan, rulesets: list[str]) -> Iterator[Find]:
    content = plan.content
    yield from (Find(item.kind, at) for item, at in plan.items)
    for placed in plan.monsters:
        yield from _carried(plan, placed, rulesets)
    for key, at in plan.features:
        feature = content.features[key]
        yield from _given(plan, feature, feature.deeds, at, rulesets, stays=True)


def _carried(plan: FloorPlan, placed: Placed, rulesets: list[str]) -> Iterator[Find]:
    content, monster = plan.content, plan.content.monsters[placed.monster]
    trades = any(deed.picks == "wares" for deed, _ in _deeds(content, tuple(monster.deeds)))
    holder = with_article(monster.name)
    dropped = [each.item for each in _sure(monster.on_death, rulesets) if isinstance(each, Drop)]
    for keys, how in (
        (
            [*(item.kind for item in placed.wares), *monster.carries],
            "sold" if trades else "carried",
        ),
        (dropped, "left at its death"),
    ):
        for key in keys:
            if all(map(content.items[key].exists_under, rulesets)):
                yield Find(key, placed.at, f"{how} by {holder}")
    yield from _given(plan, monster, monster.deeds, placed.at, rulesets, stays=False)


def _given(
    plan: FloorPlan, holder: Entry, keys: list[str], at: Pos, rulesets: list[str], stays: bool
) -> Iterator[Find]:
    """What its deeds yield. Random loot goes by the place, so it is known only if the holder `stays`."""
    ways: dict[str, list[tuple[Deed, bool]]] = {}
    for deed, is_open in _deeds(plan.content, tuple(keys)):
        if not all(map(deed.exists_under, rulesets)):
            continue
        effects = _sure(deed.success, rulesets)
        given = [each.item for each in effects if isinstance(each, Give)]
        for loot in (each for each in effects if stays and isinstance(each, Loot)):
            given += _loot(plan, loot, at, rulesets)
        for key in dict.fromkeys(given):
            ways.setdefault(key, []).append((deed, is_open))
    for key, deeds in ways.items():
        names = listed(dict.fromkeys(deed.name for deed, _ in deeds), "or")
        is_sure = any(is_open for _, is_open in deeds)
        yield Find(key, at, f"from {with_article(holder.name)}: {names}", is_sure)


def _loot(plan: FloorPlan, loot: Loot, at: Pos, rulesets: list[str]) -> Iterator[str]:
    cache = Cache(plan.seed, plan.key, plan.danger, at, loot.category)
    # Of a count that is a formula, only the first is sure.
    count = loot.count if isinstance(loot.count, int) else 1

    def under(rules: str) -> Counter[str]:
        items: Iterable[Item] = cache.items(plan.content, count, plan.allows, rules)
        return Counter(item.kind for item in items)

    shared = under(rulesets[0])
    for rules in rulesets[1:]:
        shared &= under(rules)
    return shared.elements()


def _sure(effects: list[EffectData], rulesets: list[str]) -> list[Effect]:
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


def _errands(plan: FloorPlan, rulesets: list[str]) -> Iterator[Find]:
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
