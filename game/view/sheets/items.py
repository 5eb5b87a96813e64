"""The sheet of an item."""

from collections.abc import Iterator
from dataclasses import replace

from game.api.details import Line, Section
from game.core.ecs import Entity
from game.core.text import capital, counted, listed, your
from game.engine.effects.describing import grants_text, item_effects_text, power_text, weapon_text
from game.engine.queries.appraisal import rating
from game.engine.queries.naming import is_known, item_name
from game.engine.queries.virtues import is_unstudied, known_virtues
from game.engine.sim import Sim
from game.packs.schemas.deeds import Deed
from game.packs.schemas.grants import Grants
from game.packs.schemas.items import ItemKind, Property
from game.rules.arms import arm_of
from game.view.mending import how_to_mend
from game.world.components.things import MOST_WEAR, STRAIN_PER_WEAR, quality, wear
from game.world.run import HERO

MOST_NEEDS = 4


def item_sheet(sim: Sim, entity: Entity) -> tuple[Section, ...]:
    kind, title = sim.world.kind_of(entity), capital(item_name(sim, entity))
    if not is_known(sim, kind):
        note = "You do not know what it is. Using or studying it will tell you."
        return (Section(title, (Line("", note=note),)),)
    lines = [Line("", note=kind.description)] if kind.description else []
    # It comes first, since a small screen shows only the first few lines.
    lines[:0] = _wear(sim, entity)
    return (Section(title, (*lines, *_properties(sim, entity), *_comparison(sim, entity))),)


def _properties(sim: Sim, entity: Entity) -> Iterator[Line]:
    item, kind, sheets = sim.world.item[entity], sim.world.kind_of(entity), sim.rules.sheets
    yield from sheets.item(kind, arm_of(sim.world, entity))
    if kind.weapon:
        yield Line("Weapon", note=weapon_text(sim, kind.weapon))
    elif kind.has_quality and quality(item):
        yield Line("Quality", note=sheets.bonus("armor", quality(item)) or "")
    yield from _granted(sim, "When in use" if kind.slot else "Carried", kind)
    if item.property:
        imbued = sim.content.properties[item.property]
        yield from _granted(sim, capital(imbued.name), imbued)
    yield from _uses(sim, kind)
    if kind.charges:
        yield Line(
            "Charges", f"{sim.tables.charges.get(entity, 0)}/{kind.charges}", "Each use spends one."
        )
    if entity in sim.tables.cursed:
        verb = "taken off" if kind.slot else "parted with"
        yield Line("Cursed", note=f"It cannot be {verb} until it is cleansed.")
    if item.strain and wear(item) < MOST_WEAR:
        hits = STRAIN_PER_WEAR - item.strain % STRAIN_PER_WEAR
        yield Line(
            "Wears", note=f"{'further ' if wear(item) else ''}after {counted(hits, 'more hit')}"
        )
    if kind.slot and (barred := sheets.gear_refusal(kind)):
        yield Line("", note=barred)


def _wear(sim: Sim, entity: Entity) -> Iterator[Line]:
    item, kind = sim.world.item[entity], sim.world.kind_of(entity)
    if not wear(item):
        return
    loss, what = f"-{wear(item)}", "quality"
    if kind.weapon and (mended := rating(sim, entity, replace(item, strain=0))):
        loss, what = f"{rating(sim, entity, item) / mended - 1:+.0%}", "damage a turn"
    yield Line("Wear", loss, f"{what}. {how_to_mend(sim.content)}".rstrip())


def _granted(sim: Sim, label: str, grants: Grants) -> Iterator[Line]:
    if text := grants_text(sim, grants, sim.world.creature[HERO].level):
        yield Line(label, note=text)
    for key in (*grants.spells, *grants.abilities):
        power = sim.content.powers[key]
        yield Line(capital(power.name), note=power_text(sim, power))


def effect_lines(sim: Sim, kind: ItemKind) -> Iterator[Line]:
    """What using it does."""
    content = sim.content
    if text := item_effects_text(sim, kind.effects):
        thrown = f" Thrown, it covers radius {kind.splash}." if kind.splash else ""
        yield Line("Effect", note=f"{capital(text)}.{thrown}")
    for key in filter(None, (kind.casts, *kind.teaches)):
        spell = content.spells[key]
        yield Line(capital(spell.name), f"{spell.school} {spell.level}", power_text(sim, spell))
    if kind.releases:
        ability = content.abilities[kind.releases]
        yield Line(capital(ability.name), note=power_text(sim, ability))


def _uses(sim: Sim, kind: ItemKind) -> Iterator[Line]:
    yield from effect_lines(sim, kind)
    if kind.food:
        yield Line("Food", counted(kind.food, "hour"))
    if is_unstudied(sim, kind.id):
        yield Line("Virtues", note="Unknown. Assay it, or brew with it.")
    for virtue in known_virtues(sim, kind.id):
        yield Line(
            capital(virtue.name), note=f"In a brew: {item_effects_text(sim, virtue.effects)}."
        )
    if needs := _needed_for(sim, kind):
        yield Line("Needed for", note=needs)


def _menu_line(deed: Deed) -> str:
    """Quoted, since one name is an order and the next is the thing that is made."""
    name = capital(deed.name.strip('"'))
    return f'"{deed.group}: {name}"' if deed.group else f'"{name}"'


def _needed_for(sim: Sim, kind: ItemKind) -> str:
    """A long list names only what can be done anywhere, and counts the rest."""
    content = sim.content
    # A line of talk would be a riddle here, and would give the talk away.
    replies = {key for deed in content.deeds.values() for key in deed.replies}
    deeds = [
        deed
        for deed in content.deeds.values()
        if kind.id in (*deed.needs, *deed.tools)
        and not (deed.secret or deed.id in replies)
        and deed.exists_under(sim.rules.id)
    ]
    parts: list[ItemKind | Property] = [*content.items.values(), *content.properties.values()]
    is_material = content.dungeon.building and any(kind.id in each.made_from for each in parts)
    anywhere = ["designing gear"] if is_material else []
    anywhere += dict.fromkeys(_menu_line(deed) for deed in deeds if deed.offered == "self")
    names = list(dict.fromkeys([*anywhere, *map(_menu_line, deeds)]))
    if len(names) <= MOST_NEEDS:
        return listed(names, "or")
    if named := anywhere[: MOST_NEEDS - 1]:
        return listed([*named, f"{len(names) - len(named)} other things"], "or")
    return f"{len(names)} dealings with folk, beasts and places that you may meet"


def _comparison(sim: Sim, entity: Entity) -> Iterator[Line]:
    world, kind = sim.world, sim.world.kind_of(entity)
    worn = world.inventory[HERO].worn.get(kind.slot or "")
    if worn is None or worn == entity or sim.rules.sheets.gear_refusal(kind):
        return
    if kind.weapon:
        new, old = (rating(sim, each, world.item[each]) for each in (entity, worn))
        against = your(item_name(sim, worn))
        yield Line(
            "Compared", f"{new / max(0.1, old) - 1:+.0%}", f"damage a turn, against {against}"
        )
    else:
        notes = "; ".join(line.note for line in _properties(sim, worn) if line.note)
        yield Line("Replaces", note=f"{item_name(sim, worn)}: {notes}")
