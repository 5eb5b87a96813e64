"""Quests that begin or move on by themselves, and what a stage does when it is reached."""

from game.engine.effects.activation import trigger_activation
from game.engine.effects.lists import live
from game.engine.facts import QuestMoved
from game.engine.mechanics.story import move_quest
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Scope
from game.engine.queries.triggers import Bearer
from game.engine.reactions.limits import LONGEST_TRIGGER_CHAIN, may_run
from game.engine.sim import Sim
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


def move_on(sim: Sim) -> None:
    scope = Scope(sim, HERO, HERO)
    for quest in _self_moving(sim.content):
        keys: tuple[str, ...] = ("begins",)
        condition, onward = quest.begins, next(iter(quest.stage))
        if stages := sim.run.story.quests.get(quest.id):
            keys = ("stage", stages[-1], "until")
            condition, onward = quest.stage[stages[-1]].until, str(quest.after(stages[-1]))
        if (
            condition
            and holds(scope, condition)
            and may_run(sim, quest, keys, LONGEST_TRIGGER_CHAIN)
        ):
            move_quest(sim, quest, onward)
