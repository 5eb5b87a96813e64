"""What the hero calls an item, which for some is a disguise until it is identified."""

from collections.abc import Collection
from typing import NamedTuple

from game.core.ecs import Entity
from game.core.rng import Stream
from game.core.text import is_proper, plural
from game.engine.facts import What
from game.engine.sim import Sim
from game.packs.composing import parts_in
from game.packs.content import Content, per_content
from game.packs.fields import COLORS
from game.packs.schemas.items import ItemKind
from game.packs.schemas.story import Variable
from game.packs.walk import variables_named_by
from game.world.components import Item
from game.world.components.things import wear
from game.world.floor import Sighting
from game.world.story import Notes

WEAR_WORDS = ("", "worn", "battered")


class Look(NamedTuple):
    name: str
    glyph: str
    color: str


def is_known(sim: Sim, kind: ItemKind) -> bool:
    return not sim.content.dungeon.disguises.get(kind.category) or kind.id in sim.run.identified


@per_content
def _disguises(content: Content, seed: str, category: str) -> dict[str, Look]:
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


def disguise_of(sim: Sim, kind: ItemKind) -> Look | None:
    """Whether or not it has been identified. A brew of the player's own has none."""
    if not sim.content.dungeon.disguises.get(kind.category):
        return None
    return _disguises(sim.content, sim.run.setup.seed, kind.category).get(kind.id)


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
    if not (item.strain or item.plus or item.property or kind.artefact):
        return name
    state = [WEAR_WORDS[wear(item)], f"{item.plus:+}" if item.plus else ""]
    # There is only one of an artefact, so it must never be given "a".
    needs_the = kind.artefact and is_known(sim, kind) and (any(state) or not is_proper(name))
    words = [
        "the" if needs_the or name.startswith("the ") else "",
        *state,
        name.removeprefix("the "),
        sim.content.properties[item.property].name if item.property else "",
    ]
    return " ".join(filter(None, words))


def feature_name(sim: Sim, seen: Sighting) -> str:
    name = sim.content.features[seen.kind].name
    return f"{sim.content.monsters[seen.remains].name} {name}" if seen.remains else name


def item_state(sim: Sim, entity: Entity) -> tuple[str, ...]:
    """Its curse, its charges and its shown variables, as far as the hero knows them."""
    kind, tables, notes = sim.world.kind_of(entity), sim.tables, []
    if entity in tables.cursed:
        notes.append("cursed")
    if entity in tables.charges:
        notes.append(f"{tables.charges[entity]}/{kind.charges}")
    if _on_show(sim.content, "item"):
        made_of = parts_in(sim.world.item[entity].property or "")
        named = variables_named_by(sim.content, (kind.id, *made_of))
        shown = shown_variables(sim, "item", tables.notes.get(entity), named)
        notes += [f"{name} {value}" for name, value in shown]
    return tuple(notes) if notes and is_known(sim, kind) else ()


@per_content
def _on_show(content: Content, of: str) -> list[Variable]:
    return [each for each in content.variables.values() if each.shown and each.of == of]


def shown_variables(
    sim: Sim, of: str, notes: Notes | None, named: Collection[str] = ()
) -> list[tuple[str, int]]:
    """Those that are not 0. One that was never set shows only on what names it, or on the run."""
    values, shown = notes.variables if notes else {}, []
    if values or named or of == "run":
        for variable in _on_show(sim.content, of):
            unset = variable.start if of == "run" or variable.id in named else 0
            if value := values.get(variable.id, unset):
                shown.append((variable.name, value))
    return shown


def item_name(sim: Sim, entity: Entity, count: int | None = None) -> str:
    name, state = name_of(sim, sim.world.item[entity], count), item_state(sim, entity)
    return f"{name} ({', '.join(state)})" if state else name


def what(sim: Sim, entity: Entity, count: int | None = None) -> What:
    item = sim.world.item[entity]
    return What(item.kind, item_name(sim, entity, count), entity, count or item.count)
