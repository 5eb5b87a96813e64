"""A siege's clock, and the ruins of what it has taken."""

from dataclasses import replace

from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.lists import live
from game.engine.mechanics import siege
from game.engine.mechanics.digging import sink_vault
from game.engine.sim import Sim
from game.packs.schemas.sieges import Stake
from game.world.causes import Cause
from game.world.run import HERO


def on_hour(sim: Sim, hour: facts.HourStruck) -> None:
    siege.keep_time(sim)


def on_arrival(sim: Sim, arrival: facts.Entered) -> None:
    story = sim.run.story
    if not (story.siege.standing or story.siege.lost):
        siege.begin(sim)
    if arrival.is_first_visit:
        _bring_down_ruins(sim)


def on_loss(sim: Sim, loss: facts.StakeLost) -> None:
    if sim.world.floor.depth == sim.content.last_depth:
        _bring_down_ruins(sim)


def _bring_down_ruins(sim: Sim) -> None:
    """A drawn floor is left as it was drawn."""
    content, story = sim.content, sim.run.story
    waiting = [key for key in story.siege.lost if key not in story.siege.come_down]
    if not waiting or content.floors[sim.world.floor.id].map:
        return
    for stake in map(content.all(Stake).__getitem__, waiting):
        if stake.ruin and (mouth := sink_vault(sim, content.vaults[stake.ruin])):
            story.siege = replace(story.siege, come_down=(*story.siege.come_down, stake.id))
            sim.emit(facts.RuinFound(stake.id, sim.world.position[HERO], mouth))
            use = Activation.by(sim, HERO, Cause("rule", stake.id, stake.name), [HERO])
            live(sim, stake.on_ruin).run(use)
