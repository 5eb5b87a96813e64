"""For the sandbox: every variable, quest and running timer, whether or not players would see it."""

from game.api.details import Line, Section
from game.core.ecs import Entity
from game.engine.queries import triggers
from game.engine.queries.naming import item_name
from game.engine.sim import Sim
from game.packs.walk import variables_named_by
from game.world.story import Notes


def _lines(
    sim: Sim, of: str, notes: Notes | None, named: frozenset[str] | None
) -> tuple[Line, ...]:
    """With `named`, only those and any that have been set."""
    values = notes.variables if notes else {}
    return tuple(
        Line(key, str(values.get(key, variable.start)))
        for key, variable in sim.content.variables.items()
        if variable.of == of and (named is None or key in named or key in values)
    )


def _holder(sim: Sim, entity: Entity, of: str, name: str, entries: tuple[str, ...]) -> Section:
    named, at = variables_named_by(sim.content, entries), sim.world.position.get(entity)
    title = f"{name} at {at[0]}, {at[1]}" if at else name
    return Section(title, _lines(sim, of, sim.tables.notes.get(entity), named))


def _triggers(sim: Sim) -> tuple[Line, ...]:
    lines = []
    for bearer in triggers.all_bearers(sim):
        for armed in triggers.armed_in(sim, bearer):
            if why := triggers.unreadiness(sim, armed):
                lines.append(Line("", note=f"{armed.place(sim)}: {why}"))
    return tuple(lines)


def state_sheet(sim: Sim) -> tuple[Section, ...]:
    world, story = sim.world, sim.run.story
    sections = [
        Section(f"The run, on turn {sim.run.turn}", _lines(sim, "run", story.notes, None)),
        Section("This floor", _lines(sim, "floor", world.floor.notes, None)),
    ]
    for entity, creature in world.creature.items():
        entries = tuple(source.grants.id for source in sim.profile(entity).sources)
        sections.append(_holder(sim, entity, "creature", creature.name, entries))
    for entity, item in world.item.items():
        sections.append(_holder(sim, entity, "item", item_name(sim, entity), (item.kind,)))
    for entity in world.feature:
        kind = world.feature_kind(entity)
        sections.append(_holder(sim, entity, "feature", kind.name, (kind.id, *kind.deeds)))
    quests = tuple(Line(key, note=" → ".join(stages)) for key, stages in story.quests.items())
    standing = tuple(Line(key, str(points)) for key, points in story.standing.items())
    sections += [Section("Quests", quests), Section("Standing", standing)]
    sections.append(Section("Triggers that cannot fire now", _triggers(sim)))
    return tuple(section for section in sections if section.lines)
