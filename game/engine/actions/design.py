"""Designing and building gear from a base, a material and perhaps a property."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from game.api.commands import Design
from game.api.details import Bench, Offer, Part
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.text import capital, percent, your
from game.engine.actions import working
from game.engine.actions.plan import Plan, Request, Verb, effort, priced
from game.engine.effects.describing import grants_text, weapon_text
from game.engine.mechanics import items
from game.engine.queries.appraisal import rating
from game.engine.queries.checks import task_check
from game.engine.queries.formulas import allows_here
from game.engine.queries.naming import item_name, name_of
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.mapgen.loot import FLOORS_PER_QUALITY
from game.packs.composing import composed_id
from game.packs.content import Content, per_content
from game.packs.schemas.grants import Grants
from game.packs.schemas.items import ItemKind, Property
from game.rules.arms import arm_from
from game.rules.terms import Check
from game.world.components import Item
from game.world.run import HERO

# Stands for a piece that has not been built.
UNBUILT: Entity = 0
# A design counts as bettering what is worn from this much more, since ratings miss most drawbacks.
CLEARLY_BETTER = 1.2


class Patterns(NamedTuple):
    bases: dict[str, ItemKind]
    materials: dict[str, Property]
    properties: dict[str, Property]


@per_content
def _patterns_at(content: Content, ruleset: str, danger: int) -> Patterns:
    """Only what could be found here, so that no prize is built for having extended a sword."""
    kinds = (each for each in content.items.values() if each.made_from and each.has_quality)
    bases = (k for k in kinds if k.found_at(danger) and k.exists_under(ruleset) and not k.artefact)
    parts = [p for p in content.properties.values() if p.made_from and p.exists_under(ruleset)]
    return Patterns(
        {each.id: each for each in sorted(bases, key=lambda each: str(each.slot))},
        {each.id: each for each in parts if each.material},
        {each.id: each for each in parts if not each.material and each.found_at(danger)},
    )


def _patterns(sim: Sim) -> Patterns:
    return _patterns_at(sim.content, sim.rules.id, sim.world.floor.danger)


def _fitting(parts: dict[str, Property], base: ItemKind) -> list[str]:
    return [key for key, each in parts.items() if base.slot in each.slots]


def _checks(sim: Sim) -> tuple[Check, Check]:
    """To design, and to build."""
    dungeon, danger = sim.content.dungeon, sim.world.floor.danger
    if dungeon.designing is None or dungeon.building is None:
        raise Refused("That cannot be done here.")
    designing = task_check(sim, HERO, dungeon.designing, danger)
    return designing, task_check(sim, HERO, dungeon.building, danger)


def _minutes(sim: Sim) -> int:
    building = sim.content.dungeon.building
    return building.minutes if building else 0


def _check_parts(sim: Sim, command: Design) -> None:
    patterns = _patterns(sim)
    base = patterns.bases.get(command.base)
    if base is None or not allows_here(sim, base.condition):
        raise Refused("You have no pattern for that.")
    is_plain_or_fits = command.property in ("", *_fitting(patterns.properties, base))
    if command.material not in _fitting(patterns.materials, base) or not is_plain_or_fits:
        raise Refused("Those parts do not go together.")


def _needs(sim: Sim, command: Design) -> dict[str, int]:
    needs = dict(sim.content.items[command.base].made_from)
    for key in filter(None, (command.material, command.property)):
        for kind, count in sim.content.properties[key].made_from.items():
            needs[kind] = needs.get(kind, 0) + count
    return needs


def _piece(sim: Sim, command: Design) -> Item:
    both = composed_id((command.material, command.property))
    plus = sim.world.floor.danger // FLOORS_PER_QUALITY
    return Item(command.base, 1, plus, both if command.property else command.material)


def plan(sim: Sim, command: Design) -> Plan:
    _checks(sim)
    _check_parts(sim, command)
    working.check_ready(sim, _needs(sim, command), _minutes(sim))
    return Plan(effort(sim, "skill"), partial(_build, sim, command))


def _build(sim: Sim, command: Design) -> None:
    if command.property and not working.roll_for(sim, "design", _checks(sim)[0]).success:
        working.use_up_all(sim, sim.content.properties[command.property].made_from)
        command = replace(command, property="")
    # Asked for afresh, since a boost may have been spent on the design.
    roll = working.roll_for(sim, "build", _checks(sim)[1])
    working.use_up_all(sim, _needs(sim, command))
    if roll.success:
        piece = _piece(sim, command)
        piece.plus += roll.critical
        items.make_known(sim, sim.content.items[piece.kind])
        items.hand_over(sim, items.create(sim, piece))
    react(sim)
    working.spend_minutes(sim, _minutes(sim))


def _held(sim: Sim, command: Design) -> Entity | None:
    return sim.world.inventory[HERO].worn.get(str(sim.content.items[command.base].slot))


def _gain(sim: Sim, command: Design) -> float:
    """Its rating over that of what it would replace. Filling an empty slot is just worth doing."""
    new, held = rating(sim, UNBUILT, _piece(sim, command)), _held(sim, command)
    if held is None:
        return CLEARLY_BETTER if new else 0.0
    return round(new / max(0.1, rating(sim, held, sim.world.item[held])), 3)


def _is_usable(sim: Sim, base: ItemKind) -> bool:
    return not sim.rules.sheets.gear_refusal(base) and allows_here(sim, base.condition)


def _affordable(sim: Sim, commands: Iterable[Design]) -> list[Design]:
    return [each for each in commands if working.has_all(sim, _needs(sim, each))]


def _in_each_material(sim: Sim, base: ItemKind) -> list[Design]:
    return [Design(base.id, key) for key in _fitting(_patterns(sim).materials, base)]


def _with_each_property(sim: Sim, command: Design) -> list[Design]:
    keys = _fitting(_patterns(sim).properties, sim.content.items[command.base])
    return [replace(command, property=key) for key in keys]


def _suggested(sim: Sim) -> Design | None:
    patterns = _patterns(sim)
    materials = {k: m for k, m in patterns.materials.items() if working.has_all(sim, m.made_from)}
    if not materials:
        return None
    bases = (base for base in patterns.bases.values() if working.has_all(sim, base.made_from))
    usable = filter(partial(_is_usable, sim), bases)
    plain = _affordable(sim, (Design(b.id, key) for b in usable for key in _fitting(materials, b)))
    if not plain:
        return None
    best = max(plain, key=partial(_gain, sim))
    return max([*_affordable(sim, _with_each_property(sim, best)), best], key=partial(_gain, sim))


def _offer(sim: Sim, command: Design, label: str, detail: str) -> Offer:
    check = _checks(sim)[1]
    return Offer(
        command,
        label,
        working.time_text(_minutes(sim)),
        detail,
        check.label,
        check.chance,
        intent="gain",
        repeats=True,
        ware="gear" if _gain(sim, command) >= CLEARLY_BETTER else None,
    )


def offers_anywhere(sim: Sim, request: Request) -> Iterable[Offer]:
    dungeon = sim.content.dungeon
    if not (request.wants("gain") and dungeon.designing and dungeon.building):
        return ()
    if (command := _suggested(sim)) is None:
        return ()
    detail = "Choose a base, a material and a property, and see what they would make."
    offer = _offer(sim, command, "Design gear…", detail)
    return (each for each in priced(sim, offer, plan, request) if not each.refusal)


def _does(sim: Sim, grants: Grants) -> str:
    text = grants_text(sim, grants, sim.world.creature[HERO].level, deep=False)
    return f"{capital(text)}." if text else ""


def _base_text(sim: Sim, command: Design) -> str:
    base = sim.content.items[command.base]
    arm = arm_from(sim.content, replace(_piece(sim, command), property=None), UNBUILT)
    # The rulesets remember a weapon's numbers by its entity, which this one has not got.
    with sim.world.supposing(HERO, replace(sim.profile(HERO), derived={})):
        lines = list(sim.rules.sheets.item(base, arm))
    notes = [f"{each.label.strip().lower()} {each.value}" for each in lines if each.value]
    notes += [weapon_text(sim, base.weapon)] if base.weapon else []
    return " ".join(
        filter(None, (f"{capital(', '.join(notes))}." if notes else "", _does(sim, base)))
    )


def _option(sim: Sim, command: Design, part: ItemKind | Property | None, detail: str) -> Offer:
    lack = working.missing(sim, _needs(sim, command))
    return Offer(
        command,
        capital(part.name.removeprefix("of ")) if part else "None",
        working.needs_text(sim, part.made_from) if part else "",
        detail,
        refusal=f"In all you would need {lack}." if lack else None,
    )


def _base_options(sim: Sim, command: Design) -> Iterator[Offer]:
    """Each keeps the other parts if it can, and otherwise takes a material that is to hand."""
    for base in filter(partial(_is_usable, sim), _patterns(sim).bases.values()):
        plain = sorted(_in_each_material(sim, base), key=lambda d: d.material != command.material)
        same = replace(command, base=base.id)
        fits = plain and same in _with_each_property(sim, plain[0])
        if choices := _affordable(sim, [same] * bool(fits) + plain) or plain:
            yield _option(sim, choices[0], base, _base_text(sim, choices[0]))


def _part(name: str, command: Design, options: Iterable[Offer]) -> Part:
    ordered = tuple(sorted(options, key=lambda each: each.refusal is not None))
    chosen = next(each for each in ordered if each.command == command)
    return Part(f"{name}: {chosen.label.lower()}", chosen.cost, chosen.detail, ordered)


def _parts(sim: Sim, command: Design) -> Iterator[Part]:
    base, parts = sim.content.items[command.base], sim.content.properties
    others = (each for each in _base_options(sim, command) if each.label != capital(base.name))
    yield _part("Base", command, (_option(sim, command, base, _base_text(sim, command)), *others))

    def option(changed: Design, key: str) -> Offer:
        return _option(sim, changed, parts[key], _does(sim, parts[key]))

    materials = _fitting(_patterns(sim).materials, base)
    yield _part("Material", command, (option(replace(command, material=k), k) for k in materials))
    added = (option(each, each.property) for each in _with_each_property(sim, command))
    plain = _option(sim, replace(command, property=""), None, "")
    yield _part("Property", command, (plain, *added))


def _forecast(sim: Sim, command: Design) -> str:
    piece = _piece(sim, command)
    does = _does(sim, sim.content.properties[str(piece.property)])
    text = f"{capital(name_of(sim, piece))}. {does}"
    if (held := _held(sim, command)) is not None:
        text += f" It would take the place of {your(item_name(sim, held))}."
    return text


def bench(sim: Sim, command: Design) -> Bench:
    designing, building = _checks(sim)
    _check_parts(sim, command)
    detail = "Failure wastes the materials."
    if command.property:
        odds = f"{designing.label} {percent(designing.chance)}"
        detail = f"First the design, {odds}: if that fails it lacks the property. "
        detail += "A failed build wastes everything."
    if building.critical_chance:
        detail += f" Critical ({percent(building.critical_chance)}): +1."
    (offer,) = priced(sim, _offer(sim, command, "Build it", detail), plan, Request())
    if command.property:
        offer = offer._replace(skill=f"{odds}, {offer.skill}")
    return Bench("Design gear", _forecast(sim, command), offer, tuple(_parts(sim, command)))


VERB = Verb(Design, plan, offers_anywhere=offers_anywhere, bench=bench)
