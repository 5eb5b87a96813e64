"""Quests that begin or move on by themselves, and what a stage does when it is reached."""

from collections.abc import Callable
from dataclasses import dataclass

from game.engine.effects.activation import trigger_activation
from game.engine.effects.lists import live
from game.engine.facts import QuestMoved
from game.engine.mechanics.story import move_quest
from game.engine.queries.formulas import test_of
from game.engine.queries.scope import Scope
from game.engine.queries.triggers import Bearer
from game.engine.reactions.limits import LONGEST_TRIGGER_CHAIN, may_run
from game.engine.sim import Sim, per_roster
from game.packs.content import Content, per_content
from game.packs.schemas.story import Quest
from game.world.run import HERO


def on_stage(sim: Sim, moved: QuestMoved) -> None:
    quest = sim.content.quests[moved.quest]
    effects, keys = quest.stage[moved.stage].effects, ("stage", moved.stage, "effects")
    if effects and may_run(sim, quest, keys, LONGEST_TRIGGER_CHAIN):
        live(sim, effects).run(trigger_activation(Scope(sim, target=HERO), Bearer(quest)))


@per_content
def _self_moving(content: Content) -> list[Quest]:
    quests = content.quests.values()
    return [q for q in quests if q.begins or any(stage.until for stage in q.stage.values())]


@dataclass(slots=True)
class _Waiting:
    quest: Quest
    scope: Scope
    test: Callable[[Scope], int]
    # Where the condition is written, and the stage that it leads to.
    keys: tuple[str, ...]
    onward: str


@per_roster
def _waiting(sim: Sim) -> list[_Waiting]:
    scope, found = Scope(sim, HERO, HERO), []
    for quest in _self_moving(sim.content):
        if stages := sim.run.story.quests.get(quest.id):
            now = stages[-1]
            if until := quest.stage[now].until:
                keys = ("stage", now, "until")
                found.append(_Waiting(quest, scope, test_of(until), keys, str(quest.after(now))))
        elif quest.begins:
            test = test_of(quest.begins)
            found.append(_Waiting(quest, scope, test, ("begins",), next(iter(quest.stage))))
    return found


def move_on(sim: Sim) -> None:
    for each in _waiting(sim):
        if each.test(each.scope) and may_run(sim, each.quest, each.keys, LONGEST_TRIGGER_CHAIN):
            move_quest(sim, each.quest, each.onward)
