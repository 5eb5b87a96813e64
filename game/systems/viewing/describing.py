"""Sheets for the hero, monsters, items and tiles."""

from game.api.choices import Choice, Pick
from game.api.details import BlowOdds, Line, Section
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.text import capital, counted, listed, percent
from game.packs.schemas.base import Entry, Grants
from game.packs.schemas.creatures import Status
from game.packs.schemas.heroes import HeroClass
from game.packs.schemas.powers import Spell
from game.rules.arms import arm_of
from game.systems.appraisal import rating
from game.systems.awareness import sneak_check
from game.systems.deeds import mood_word
from game.systems.effects.base import describe
from game.systems.effects.statuses import span
from game.systems.grants_text import grants_text, power_text, sample, status_text
from game.systems.naming import is_known, item_name, your_item
from game.systems.sim import Sim
from game.systems.viewing.odds import matchup
from game.world.state import HERO
from game.world.world import wear

_TACTICS = {
    "cowardly": "runs when badly hurt",
    "skirmisher": "keeps its distance",
    "pack": "will not follow into a corridor until it is hurt",
    "ambusher": "lies in wait",
    "erratic": "flits about",
}


def _filled(*sections: Section) -> tuple[Section, ...]:
    return tuple(section for section in sections if section.lines)


def _qualities(sim: Sim, entity: Entity) -> tuple[Line, ...]:
    lines, level = [], sim.world.creature[entity].level
    for source in sim.world.profile(entity).sources:
        grants = source.grants
        if isinstance(grants, Status) and source.condition:
            text = status_text(sim, grants, source.condition.level)
            lines.append(Line(capital(grants.name), span(source.condition.turns), text))
        elif text := grants_text(sim, grants, level, deep=entity == HERO):
            lines.append(Line(capital(source.name), note=text))
    return tuple(lines)


def _powers(sim: Sim, entity: Entity) -> tuple[Line, ...]:
    powers = (sim.content.powers[key] for key in sim.world.profile(entity).powers)
    return tuple(
        Line(capital(each.name), note=power_text(sim, each, entity))
        for each in powers
        if each.exists_under(sim.rules.id)
    )


def hero_sheet(sim: Sim) -> tuple[Section, ...]:
    worn = sim.world.inventory[HERO].worn
    gear = tuple(Line(capital(slot), note=item_name(sim, item)) for slot, item in worn.items())
    return _filled(
        *sim.rules.sheets.hero(),
        Section("Gear", gear),
        Section("Traits and statuses", _qualities(sim, HERO)),
        Section("Powers", _powers(sim, HERO)),
    )


def _odds_line(label: str, odds: BlowOdds) -> Line:
    blows = f"{odds.blows_to_kill:.1f} blows to kill" if odds.blows_to_kill < 999 else "cannot kill"
    return Line(label, percent(odds.hit), f"{odds.mean_damage:.1f} mean damage, {blows}")


def _monster(sim: Sim, entity: Entity) -> tuple[Section, ...]:
    world, creature = sim.world, sim.world.creature[entity]
    monster, mood = sim.content.monsters[creature.kind or ""], mood_word(sim, entity)
    role = sim.content.roles[monster.role].name
    facts = [*monster.tags, *(_TACTICS[tactic] for tactic in monster.tactics)]
    facts += [f"attacks from {monster.attack.range} tiles"] * (monster.attack.range > 1)
    facts += [f"deals {monster.attack.type} damage"] * bool(monster.attack.damage)
    about = [
        Line("", note=text) for text in (monster.description, capital("; ".join(facts))) if text
    ]
    odds = []
    if world.side(entity) != "ally":
        fight = matchup(sim, entity)
        odds += [_odds_line("You hit it", fight.yours), _odds_line("It hits you", fight.theirs)]
        odds.append(
            Line("Kills you in a turn", percent(fight.deadly_turn), f"with {fight.worst_turn}")
        )
    if world.side(entity) == "hostile" and world.mind[entity].mood in ("asleep", "unaware"):
        odds.append(
            Line("Notices you", percent(1 - sneak_check(sim, entity).chance), "each turn, here")
        )
    return _filled(
        Section(
            f"{capital(creature.name)}: level {creature.level} {role}, {mood}",
            tuple(about or [Line("")]),
        ),
        Section("Odds", tuple(odds)),
        Section("Powers and traits", _powers(sim, entity) + _qualities(sim, entity)),
        Section("Numbers", sim.rules.sheets.monster(entity)),
    )


def _item_lines(sim: Sim, entity: Entity) -> list[Line]:
    world, content = sim.world, sim.content
    item, kind, level = world.item[entity], world.kind_of(entity), world.creature[HERO].level
    if not is_known(sim, kind):
        return [Line("", note="You do not know what it is. Using or studying it will tell you.")]
    lines = []
    if (arm := arm_of(world, entity)) and kind.weapon:
        weapon = kind.weapon
        notes = [f"{weapon.type} damage", *["two-handed"] * weapon.two_handed]
        notes += [f"range {weapon.range}"] * (weapon.range > 1)
        notes += ["also strikes a second foe beside you"] * weapon.sweep
        lines += [*sim.rules.sheets.weapon(arm), Line("Weapon", note=", ".join(notes))]
    elif kind.has_quality and (quality := item.plus - wear(item)):
        lines.append(Line("Quality", note=sim.rules.sheets.bonus("armor", quality) or ""))
    for grants in (kind, *([content.properties[item.property]] if item.property else [])):
        if text := grants_text(sim, grants, level):
            lines.append(Line("In use" if grants is kind else capital(grants.name), note=text))
        granted = (content.powers[key] for key in (*grants.spells, *grants.abilities))
        lines += [Line(capital(power.name), note=power_text(sim, power)) for power in granted]
    if text := describe(kind.effects, sample(sim, level)):
        thrown = f" Thrown, it covers radius {kind.splash}." if kind.splash else ""
        lines.append(Line("Effect", note=f"{capital(text)}.{thrown}"))
    for spell in (content.spells[key] for key in filter(None, (kind.casts, *kind.teaches))):
        lines.append(
            Line(capital(spell.name), f"{spell.school} {spell.level}", power_text(sim, spell))
        )
    if kind.food:
        lines.append(Line("Food", counted(kind.food, "hour")))
    uses = [
        deed.name
        for deed in content.deeds.values()
        if not deed.secret and kind.id in (*deed.needs, *deed.tools)
    ]
    if uses:
        lines.append(Line("Needed for", note=listed(dict.fromkeys(uses), "or")))
    if wear(item):
        lines.append(Line("Wear", f"−{wear(item)}", "quality, until it is mended"))
    if kind.slot and (barred := sim.rules.sheets.gear_refusal(kind)):
        lines.append(Line("", note=barred))
    return [*lines, *_comparison(sim, entity), *sim.rules.sheets.item(kind)]


def _comparison(sim: Sim, entity: Entity) -> list[Line]:
    world, kind = sim.world, sim.world.kind_of(entity)
    worn = world.inventory[HERO].worn.get(kind.slot or "")
    if worn is None or worn == entity or sim.rules.sheets.gear_refusal(kind):
        return []
    if kind.weapon:
        change = rating(sim, entity) / max(0.1, rating(sim, worn)) - 1
        return [
            Line("Compared", f"{change:+.0%}", f"damage a turn, against {your_item(sim, worn)}")
        ]
    old = "; ".join(line.note for line in _item_lines(sim, worn) if line.note)
    return [Line("Replaces", note=f"{item_name(sim, worn)}: {old}")]


def item_sheet(sim: Sim, entity: Entity) -> tuple[Section, ...]:
    kind = sim.world.kind_of(entity)
    flavour = [Line("", note=kind.description)] * bool(kind.description and is_known(sim, kind))
    return (Section(capital(item_name(sim, entity)), (*flavour, *_item_lines(sim, entity))),)


def tile_sheet(sim: Sim, at: Pos) -> tuple[Section, ...]:
    world, sections = sim.world, list[Section]()
    creature = world.occupant.get(at)
    if creature is not None and creature != HERO and sim.sees(creature):
        sections += _monster(sim, creature)
    for entity, thing in world.floor.remembered.items():
        if thing.at != at:
            continue
        if not sim.sees_tile(at):
            sections.append(Section(capital(thing.name), (Line("", note="As you last saw it."),)))
        elif thing.is_item:
            sections += item_sheet(sim, entity)
        else:
            sections.append(Section(capital(thing.name), _feature_lines(sim, entity)))
    inside = 0 <= at[1] < world.floor.known.shape[0] and 0 <= at[0] < world.floor.known.shape[1]
    if inside and (index := world.floor.known.item(at[1], at[0])):
        ground = _terrain(sim, index - 1)
        sections += [ground] * bool(ground.lines or not sections)
    return tuple(sections)


def _feature_lines(sim: Sim, entity: Entity) -> tuple[Line, ...]:
    feature = sim.world.feature[entity]
    kind = sim.content.features[feature.kind]
    lines = [Line("", note=kind.description)]
    if text := describe(kind.trigger, sample(sim, feature.level)):
        lines.append(Line("Trap", note=text + f", within {kind.radius}" * bool(kind.radius)))
    deeds = (sim.content.deeds[key] for key in kind.deeds)
    if names := [
        each.name
        for each in deeds
        if each.exists_under(sim.rules.id) and not (each.after or each.tags)
    ]:
        lines.append(Line("Beside it you can", note=listed(names, "or")))
    if kind.shelter:
        lines.append(Line("Shelter", f"−{kind.shelter}%", "wanderers, if you sleep near it"))
    return tuple(lines)


def _terrain(sim: Sim, index: int) -> Section:
    terrain, names = sim.world.palette.terrains[index], sim.content.terrains
    notes = [f"takes {terrain.cost} steps to enter"] * (terrain.cost > 1)
    notes += ["stops shots and steps, but not sight"] * (terrain.solid and terrain.transparent)
    notes += ["blocks sight"] * (terrain.walkable and not terrain.transparent)
    notes += [f"{terrain.cover:+} to sneaking"] * bool(terrain.cover)
    notes.append(describe(terrain.effects, sample(sim, sim.run.depth)))
    notes += [f"{kind} turns it to {names[into].name}" for kind, into in terrain.reacts.items()]
    texts = (terrain.description, capital("; ".join(filter(None, notes))))
    return Section(capital(terrain.name), tuple(Line("", note=text) for text in texts if text))


def explained(sim: Sim, choice: Choice) -> Choice:
    """A pick among content entries, with what each one does added from its data."""
    model = sim.content.format.kinds.get(choice.key)
    if model is None or not isinstance(choice, Pick):
        return choice
    entries = sim.content.all(model)
    options = (
        option._replace(detail=f"{option.detail} {_entry_text(sim, entries[option.key])}".strip())
        for option in choice.options
    )
    return choice._replace(options=tuple(options))


def _entry_text(sim: Sim, entry: Entry) -> str:
    if isinstance(entry, Spell):
        price = sim.rules.magic.price_tag(HERO, entry, False)
        return f"{capital(entry.school)} {entry.level}, {price}. {power_text(sim, entry)}"
    if isinstance(entry, HeroClass):
        kit = ((sim.content.items[key].name, count) for key, count in entry.kit.items() if count)
        return f"Starts with {listed(name if count == 1 else counted(count, name) for name, count in kit)}."
    text = grants_text(sim, entry, 1) if isinstance(entry, Grants) else ""
    return f"{capital(text)}." if text else ""
