"""The effects that gear, statuses, traits and perks attach to facts."""

from collections.abc import Sequence

from game.core.ecs import Entity
from game.core.grid import neighbours
from game.engine.effects.activation import Activation, Strength, bearer_activation
from game.engine.effects.lists import live
from game.engine.facts import Died, Felled, Hit, HourStruck, TurnBegan
from game.engine.mechanics import statuses
from game.engine.queries.strikes import hit_triggers
from game.engine.sim import Sim
from game.packs.schemas.base import EffectData
from game.world.causes import Cause, CauseKind
from game.world.profile import Source
from game.world.run import HERO


def _run(
    sim: Sim,
    effects: Sequence[EffectData],
    bearer: Entity,
    held: Source,
    target: Entity,
    kind: CauseKind = "trait",
) -> None:
    if not (effects and sim.is_alive(bearer)):
        return
    use = bearer_activation(sim, bearer, held, [target], kind)
    live(sim, effects).run(use)
    if held.condition:
        held.condition.allowance = use.strength.allowance


def _can_react(sim: Sim, entity: Entity) -> bool:
    return sim.is_alive(entity) and not sim.is_out(entity)


def on_hit(sim: Sim, hit: Hit) -> None:
    if sim.is_alive(hit.attacker) and sim.is_alive(hit.defender):
        for held in hit_triggers(sim, hit.attacker, hit.arm):
            _run(sim, held.grants.on_hit, hit.attacker, held, hit.defender)


def when_hit(sim: Sim, hit: Hit) -> None:
    if hit.is_adjacent and _can_react(sim, hit.defender):
        for held in sim.profile(hit.defender).sources:
            _run(sim, held.grants.when_hit, hit.defender, held, hit.attacker)


def each_turn(sim: Sim, turn: TurnBegan) -> None:
    if sim.is_alive(turn.entity):
        for held in sim.profile(turn.entity).ticking:
            kind: CauseKind = "status" if held.condition else "trait"
            _run(sim, held.grants.each_turn, turn.entity, held, turn.entity, kind)


def on_death(sim: Sim, death: Died) -> None:
    world = sim.world
    for grants in death.last_acts:
        around = [at for at in (death.at, *neighbours(death.at)) if world.lets_shots_through(at)]
        caught = [world.occupant[at] for at in around if at in world.occupant]
        cause = Cause("death", grants.id, death.who.name, death.cause.author)
        use = Activation(sim, cause, Strength(death.level), death.at, None, caught, around)
        live(sim, grants.on_death).run(use)


def on_kill(sim: Sim, felled: Felled) -> None:
    killer = felled.author.entity
    if _can_react(sim, killer):
        for held in sim.profile(killer).sources:
            _run(sim, held.grants.on_kill, killer, held, killer)


def starvation(sim: Sim, hour: HourStruck) -> None:
    dungeon, world = sim.content.dungeon, sim.world
    if statuses.find(sim, HERO, dungeon.starving):
        cause, strength = Cause("hunger", dungeon.starving, "hunger"), Strength(world.floor.danger)
        use = Activation(sim, cause, strength, world.position[HERO], None, [HERO])
        live(sim, dungeon.starvation).run(use)
