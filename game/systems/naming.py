"""What the hero calls an item, which for some is a disguise until it is identified."""

from typing import NamedTuple

from game.core.ecs import Entity
from game.core.rng import Stream
from game.core.text import plural, with_article, your
from game.packs.fields import COLORS
from game.packs.schemas.items import ItemKind
from game.systems.sim import Sim
from game.world.state import HERO
from game.world.world import wear

WEAR_WORDS = ("", "worn ", "battered ")


class Look(NamedTuple):
    name: str
    glyph: str
    color: str


def is_known(sim: Sim, kind: ItemKind) -> bool:
    return not sim.content.dungeon.disguises.get(kind.category) or kind.id in sim.run.identified


def look(sim: Sim, kind: ItemKind) -> Look:
    if is_known(sim, kind):
        return Look(kind.name, kind.glyph, kind.color)
    stream = Stream.named(sim.run.setup.seed, "disguises", kind.category)
    names = stream.shuffled(sim.content.dungeon.disguises[kind.category])
    alike = [each for each in sim.content.items.values() if each.category == kind.category]
    laps, index = divmod([each.id for each in stream.shuffled(alike)].index(kind.id), len(names))
    colors = list(COLORS.values())
    # When mods bring more kinds than there are disguises, the names come round again.
    name = names[index] + f" of batch {laps + 1}" * bool(laps)
    return Look(name, alike[0].glyph, colors[index % len(colors)])


def item_name(sim: Sim, entity: Entity, count: int | None = None) -> str:
    item, kind = sim.world.item[entity], sim.world.kind_of(entity)
    count = item.count if count is None else count
    name = look(sim, kind).name
    if kind.category == "gold":
        return f"{count} {name}"
    if count > 1:
        return f"{count} {plural(name)}"
    qualities = WEAR_WORDS[wear(item)] + f"{item.plus:+} " * bool(item.plus)
    name = f"{'the ' * name.startswith('the ')}{qualities}{name.removeprefix('the ')}"
    return f"{name} {sim.content.properties[item.property].name}" if item.property else name


def an_item(sim: Sim, entity: Entity, count: int | None = None) -> str:
    name = item_name(sim, entity, count)
    return name if name[0].isdigit() else with_article(name)


def your_item(sim: Sim, entity: Entity) -> str:
    return your(item_name(sim, entity))


def identify(sim: Sim, kind: ItemKind) -> None:
    if not is_known(sim, kind):
        disguise = look(sim, kind).name
        sim.run.identified.append(kind.id)
        sim.world.touch(HERO)
        sim.say(f"The {disguise} is {with_article(kind.name)}.", "good")
