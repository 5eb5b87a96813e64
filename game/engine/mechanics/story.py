"""Changing variables, quests, standing and conducts."""

from game.core.ecs import Entity
from game.core.expression import Term, term_text
from game.engine import facts
from game.engine.mechanics import minds
from game.engine.queries import formulas
from game.engine.queries.scope import Scope
from game.engine.queries.wording import filled
from game.engine.sim import Sim
from game.packs.schemas.creatures import Faction
from game.packs.schemas.story import Quest
from game.world.run import HERO
from game.world.story import Notes

HIGHEST_STANDING = 1000


def notes_of(sim: Sim, holder: Entity | None) -> Notes:
    """What is written for something that has left the world is not kept."""
    world = sim.world
    if holder is None or not (
        holder in world.creature or holder in world.item or holder in world.feature
    ):
        gone = None if holder is None else sim.departed.get(holder)
        return (gone and gone.notes) or Notes()
    return sim.tables.notes.setdefault(holder, Notes())


def set_variable(scope: Scope, term: Term, value: int) -> None:
    sim, variable = scope.sim, scope.sim.content.variables[term.name]
    old, new = formulas.read(scope, term), max(variable.least, min(variable.most, value))
    if new == old:
        return
    notes = formulas.notes_with(scope, variable, term.subject)
    notes = notes or notes_of(sim, formulas.holder_of(scope, variable, term.subject))
    notes.variables[variable.id] = new
    if variable.of == "item":
        sim.changed(HERO)
    sim.emit(facts.VariableSet(variable.id, old, new))
    if sim.is_traced:
        sim.emit(facts.Traced(f"{term_text(term)} goes from {old} to {new}.", True))


def move_quest(sim: Sim, quest: Quest, stage: str) -> None:
    """A quest that has ended stays so. What the stage then does is a reaction."""
    stages = sim.run.story.quests.setdefault(quest.id, [])
    if stages and (stages[-1] == stage or quest.outcome(stages[-1])):
        return
    is_new = not stages
    stages[:] = [*(each for each in stages if each != stage), stage]
    sim.world.roster_memo.clear()
    text = filled(Scope(sim, HERO, HERO), quest.stage[stage].text)
    sim.emit(facts.QuestMoved(quest.id, stage, text, is_new))


def change_standing(sim: Sim, faction: Faction, by: int) -> None:
    standing = sim.run.story.standing
    old = standing.get(faction.id, 0)
    new = standing[faction.id] = max(-HIGHEST_STANDING, min(HIGHEST_STANDING, old + by))
    if new == old:
        return
    has_turned = faction.is_hostile_at(new) != faction.is_hostile_at(old)
    sim.emit(facts.StandingChanged(faction.id, new - old, new, has_turned))
    if has_turned:
        sim.world.review_standing()
        for member in sim.world.mind:
            if sim.tables.faction[member] == faction.id:
                minds.take_new_side(sim, member)


def break_conduct(sim: Sim, conduct: str) -> None:
    if conduct not in sim.run.story.broken_conducts:
        sim.run.story.broken_conducts[conduct] = sim.run.turn
        sim.emit(facts.ConductBroken(conduct))


def forget_triggers(sim: Sim, holder: Entity, prefix: str, keeps_counts: bool = False) -> None:
    """For an entry that a creature has lost, so that its timers start afresh if it comes back."""
    notes = sim.tables.notes.get(holder)
    if notes is None:
        return
    for key in [each for each in notes.triggers if each.startswith(prefix)]:
        state = notes.triggers[key]
        if keeps_counts:
            state.is_met, state.due_on = False, None
        else:
            del notes.triggers[key]
