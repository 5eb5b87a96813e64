"""What the hero calls an item, which for some is a disguise until it is identified."""

from typing import NamedTuple

from game.core.ecs import Entity
from game.core.rng import Stream
from game.core.text import plural
from game.engine.facts import What
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.fields import COLORS
from game.packs.schemas.items import Category, ItemKind
from game.world.components import Item
from game.world.components.things import wear
from game.world.floor import Sighting

WEAR_WORDS = ("", "worn", "battered")


class Look(NamedTuple):
    name: str
    glyph: str
    color: str


def is_known(sim: Sim, kind: ItemKind) -> bool:
    return not sim.content.dungeon.disguises.get(kind.category) or kind.id in sim.run.identified


@per_content
def _disguises(content: Content, seed: str, category: Category) -> dict[str, Look]:
    stream = Stream.named(seed, "disguises", category)
    names = stream.shuffled(content.dungeon.disguises[category])
    alike = [each for each in content.items.values() if each.category == category]
    colors, looks = list(COLORS.values()), {}
    for number, kind in enumerate(stream.shuffled(alike)):
        # When mods bring more kinds than there are disguises, the names come round again.
        laps, index = divmod(number, len(names))
        name = f"{names[index]} of batch {laps + 1}" if laps else names[index]
        looks[kind.id] = Look(name, alike[0].glyph, colors[index % len(colors)])
    return looks


def look(sim: Sim, kind: ItemKind) -> Look:
    if is_known(sim, kind):
        return Look(kind.name, kind.glyph, kind.color)
    return _disguises(sim.content, sim.run.setup.seed, kind.category)[kind.id]


def name_of(sim: Sim, item: Item, count: int | None = None) -> str:
    kind = sim.content.items[item.kind]
    count = item.count if count is None else count
    name = look(sim, kind).name
    if kind.category == "gold":
        return f"{count} {name}"
    if count > 1:
        return f"{count} {plural(name)}"
    words = [
        "the" if name.startswith("the ") else "",
        WEAR_WORDS[wear(item)],
        f"{item.plus:+}" if item.plus else "",
        name.removeprefix("the "),
        sim.content.properties[item.property].name if item.property else "",
    ]
    return " ".join(filter(None, words))


def feature_name(sim: Sim, seen: Sighting) -> str:
    name = sim.content.features[seen.kind].name
    return f"{sim.content.monsters[seen.remains].name} {name}" if seen.remains else name


def item_name(sim: Sim, entity: Entity, count: int | None = None) -> str:
    return name_of(sim, sim.world.item[entity], count)


def what(sim: Sim, entity: Entity, count: int | None = None) -> What:
    return What(sim.world.item[entity].kind, item_name(sim, entity, count))
