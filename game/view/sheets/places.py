"""The sheet of a tile: who is there, what lies there, and its ground."""

from game.api.details import Line, Section
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.text import capital, listed, percent
from game.engine.effects.activation import sample
from game.engine.effects.describing import triggers_text
from game.engine.effects.lists import live
from game.engine.queries.exits import exit_name, exit_refusal, sign_of
from game.engine.queries.naming import feature_name, name_of, shown_variables
from game.engine.sim import Sim
from game.packs.schemas.places import Terrain
from game.packs.walk import variables_named_by
from game.view.sheets.creatures import monster_sheet
from game.view.sheets.items import item_sheet
from game.view.watched import watched
from game.world.floor import HEIGHT, WIDTH, Sighting
from game.world.run import HERO


def tile_sheet(sim: Sim, at: Pos) -> tuple[Section, ...]:
    world, sections = sim.world, list[Section]()
    creature = world.occupant.get(at)
    if creature is not None and creature != HERO and sim.sees(creature):
        sections += monster_sheet(sim, creature)
    for entity, seen in world.floor.remembered.items():
        if seen.at == at:
            sections += _thing(sim, entity, seen)
    is_on_map = 0 <= at[0] < WIDTH and 0 <= at[1] < HEIGHT
    if is_on_map and (index := world.floor.known.item(at[1], at[0])):
        ground = _terrain(sim, world.palette.terrains[index - 1], at)
        if ground.lines or not sections:
            sections.append(ground)
    is_free = creature is None or not sim.sees(creature)
    if is_free and (chance := watched(sim).get(at)):
        line = Line("Noticed here", percent(chance), "each turn, by the foes in sight")
        sections.append(Section("Stealth", (line,)))
    return tuple(sections)


def _thing(sim: Sim, entity: Entity, seen: Sighting) -> tuple[Section, ...]:
    title = capital(name_of(sim, seen.item) if seen.item else feature_name(sim, seen))
    if not sim.sees_tile(seen.at):
        return (Section(title, (Line("", note="As you last saw it."),)),)
    return item_sheet(sim, entity) if seen.item else (Section(title, _feature_lines(sim, entity)),)


def _feature_lines(sim: Sim, entity: Entity) -> tuple[Line, ...]:
    kind, level = sim.world.feature_kind(entity), sim.world.feature[entity].level
    lines = [Line("", note=kind.description)]
    if text := live(sim, kind.trigger).describe(sample(sim, level)):
        lines.append(Line("Trap", note=f"{text}, within {kind.radius}" if kind.radius else text))
    if text := triggers_text(sim, kind, level):
        lines.append(Line("", note=f"{capital(text)}."))
    named = variables_named_by(sim.content, (kind.id, *kind.deeds))
    shown = shown_variables(sim, "feature", sim.tables.notes.get(entity), named)
    lines += (Line(capital(name), str(value)) for name, value in shown)
    deeds = (sim.content.deeds[key] for key in kind.deeds)
    plain = [
        each
        for each in deeds
        if each.exists_under(sim.rules.id) and not (each.after or each.tags or each.condition)
    ]
    if plain:
        lines.append(Line("Beside it you can", note=listed((each.name for each in plain), "or")))
    if kind.shelter:
        lines.append(Line("Shelter", f"−{kind.shelter}%", "wanderers, if you sleep near it"))
    return tuple(lines)


def _terrain(sim: Sim, terrain: Terrain, at: Pos) -> Section:
    notes, about_exit = [], []
    if (entity := sim.world.exit_at(at)) is not None:
        way = sim.tables.exit[entity]
        about_exit = [sim.content.exits[way.kind].description if way.kind else ""]
        about_exit.append(exit_refusal(sim, way) or f"From here you can go {exit_name(sim, way)}.")
        if sign := sign_of(sim, way):
            region = sim.content.regions[sim.content.floors[way.to].region]
            about_exit.append(f"It leads to {region.name}. {sign}")
    if terrain.cost > 1:
        notes.append(f"takes {terrain.cost} steps to enter")
    if terrain.solid and terrain.transparent:
        notes.append("stops shots and steps, but not sight")
    if terrain.walkable and not terrain.transparent:
        notes.append("blocks sight")
    if terrain.cover:
        notes.append(f"{terrain.cover:+} to sneaking")
    if terrain.slippery:
        notes.append("whatever is pushed onto it slides on")
    if terrain.swallows:
        notes.append("a foe that is pushed in is gone, unless it flies or is a boss")
    if terrain.ends:
        names = (sim.content.statuses[key].name for key in terrain.ends)
        notes.append(f"nobody in it stays {listed(names, 'or')}")
    if terrain.noise:
        notes.append(f"your step is heard {terrain.noise} tiles off")
    use = sample(sim, sim.world.floor.danger)
    notes.append(live(sim, terrain.effects).describe(use))
    if terrain.falls:
        notes.append(f"when it comes down, it {live(sim, terrain.falls).describe(use)}")
    for kind, into in terrain.reacts.items():
        notes.append(
            f"{sim.content.word_name('damage_type', kind)} turns it to {sim.content.terrains[into].name}"
        )
    texts = (terrain.description, *about_exit, capital("; ".join(filter(None, notes))))
    return Section(capital(terrain.name), tuple(Line("", note=text) for text in texts if text))
