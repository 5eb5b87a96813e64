"""What the hero knows of each kind of item."""

import math

from game.api.kinds import Burden, Discovery, Find, ItemCategory, Kind
from game.core.ecs import Entity
from game.core.text import capital, listed
from game.engine.queries.appraisal import is_left_alone, unrated_benefits
from game.engine.queries.naming import disguise_of, is_known, look
from game.engine.queries.packs import PACK_SIZE, lack_for
from game.engine.queries.virtues import known_virtues
from game.engine.sim import Sim
from game.packs.schemas.items import ItemKind
from game.packs.walk import items_asked_about
from game.view.sheets.items import effect_lines
from game.world.run import HERO


def _kind(sim: Sim, kind: ItemKind) -> Kind:
    disguise = disguise_of(sim, kind)
    key = disguise.name if disguise else kind.id
    return Kind(key, *look(sim, kind), kind.category, is_known(sim, kind))


def find_of(sim: Sim, entity: Entity) -> Find | None:
    if entity in sim.world.inventory[HERO].items:
        return Find(_kind(sim, sim.world.kind_of(entity)))
    seen = sim.world.floor.remembered.get(entity)
    if seen is None or seen.item is None:
        return None
    kind = _kind(sim, sim.content.items[seen.kind])
    return Find(kind, is_left_alone(sim, entity, seen.item), lack_for(sim, seen.item))


def burden(sim: Sim) -> Burden:
    world = sim.world
    kinds = {entity: world.kind_of(entity) for entity in world.inventory[HERO].items}
    asked = items_asked_about(sim.content)
    treasures = frozenset(e for e, kind in kinds.items() if kind.artefact or kind.id in asked)
    gear = (e for e, kind in kinds.items() if kind.slot and is_known(sim, kind))
    benefits = {e: unrated_benefits(sim, world.item[e]) for e in gear}
    spare = sim.rules.vitals.capabilities(HERO).spare_load
    if math.isinf(spare):
        return Burden(PACK_SIZE, 0, None, {}, treasures, benefits)
    weights = {e: round(kind.weight * world.item[e].count, 2) for e, kind in kinds.items()}
    load = round(math.fsum(weights.values()), 2)
    known = {e: weight for e, weight in weights.items() if is_known(sim, kinds[e])}
    return Burden(PACK_SIZE, load, round(load + spare, 2), known, treasures, benefits)


def _discovery(sim: Sim, kind: ItemKind) -> Discovery | None:
    if not is_known(sim, kind):
        return None
    if virtues := known_virtues(sim, kind.id):
        return Discovery(_kind(sim, kind), f"{capital(listed(each.name for each in virtues))}.")
    if disguise_of(sim, kind) is None:
        return None
    summary = " ".join(line.note for line in effect_lines(sim, kind))
    return Discovery(_kind(sim, kind), summary or kind.description)


def categories(sim: Sim) -> tuple[ItemCategory, ...]:
    """In the pack's order. Kinds go by name, since the content's order is none of the hero's."""
    content, groups = sim.content, dict[str, list[ItemKind]]()
    for kind in sorted(content.items.values(), key=lambda each: each.name):
        if kind.exists_under(sim.rules.id):
            groups.setdefault(kind.category, []).append(kind)
    return tuple(
        ItemCategory(
            key,
            content.word_name("category", key),
            tuple(filter(None, (_discovery(sim, kind) for kind in kinds))),
            tuple(kind.name for kind in kinds if not is_known(sim, kind)),
        )
        for key, kinds in sorted(groups.items(), key=lambda each: content.category(each[0]).order)
    )
