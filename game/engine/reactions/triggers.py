"""The effects that gear, statuses, traits and perks attach to facts."""

from game.core.ecs import Entity
from game.core.grid import neighbours
from game.engine.effects.activation import Activation, Strength, bearer_activation
from game.engine.effects.lists import live
from game.engine.facts import Died, Felled, Hit, HourStruck, TurnBegan
from game.engine.mechanics import statuses
from game.engine.queries.events import blow_happening
from game.engine.queries.scope import Happening
from game.engine.queries.strikes import hit_triggers
from game.engine.reactions.limits import LONGEST_CHAIN, may_run
from game.engine.sim import Sim
from game.world.causes import Cause, CauseKind
from game.world.profile import Source
from game.world.run import HERO


def _run(sim: Sim, key: str, held: Source, happening: Happening, kind: CauseKind = "trait") -> None:
    """The effects under this key act on the other party, or else on their bearer."""
    effects, bearer = getattr(held.grants, key), happening.who
    if not (effects and bearer is not None and sim.is_alive(bearer)):
        return
    # A creature dies only once, so kills are answered at any depth.
    if not may_run(sim, held.grants, (key,), None if key == "on_kill" else LONGEST_CHAIN):
        return
    use = bearer_activation(sim, bearer, held, [happening.other or bearer], kind, happening)
    live(sim, effects).run(use)
    if held.condition:
        held.condition.allowance = use.strength.allowance


def _can_react(sim: Sim, entity: Entity) -> bool:
    return sim.is_alive(entity) and not sim.is_out(entity)


def on_hit(sim: Sim, hit: Hit) -> None:
    if sim.is_alive(hit.attacker) and sim.is_alive(hit.defender):
        for held in hit_triggers(sim, hit.attacker, hit.arm):
            _run(sim, "on_hit", held, blow_happening(hit.attacker, hit.defender, hit.arm, hit.lost))


def when_hit(sim: Sim, hit: Hit) -> None:
    if hit.is_adjacent and _can_react(sim, hit.defender):
        for held in sim.profile(hit.defender).sources:
            if held.grants.when_hit:
                blow = blow_happening(hit.defender, hit.attacker, hit.arm, hit.lost)
                _run(sim, "when_hit", held, blow)


def each_turn(sim: Sim, turn: TurnBegan) -> None:
    if sim.is_alive(turn.entity):
        for held in sim.profile(turn.entity).ticking:
            kind: CauseKind = "status" if held.condition else "trait"
            _run(sim, "each_turn", held, Happening(turn.entity), kind)


def on_death(sim: Sim, death: Died) -> None:
    """It is answered at any depth, so that a row of kegs burns to its end."""
    world, author = sim.world, death.cause.author
    happening = Happening(
        death.who.entity, author and author.entity, 0, death.damage_type, death.cause
    )
    for grants in death.last_acts:
        if not may_run(sim, grants, ("on_death",), None):
            continue
        around = [at for at in (death.at, *neighbours(death.at)) if world.lets_shots_through(at)]
        caught = [world.occupant[at] for at in around if at in world.occupant]
        cause = Cause("death", grants.id, death.who.name, death.cause.author)
        use = Activation(
            sim, cause, Strength(death.level), death.at, death.who.entity, caught, around
        )
        use.happening = happening
        live(sim, grants.on_death).run(use)


def on_kill(sim: Sim, felled: Felled) -> None:
    killer = felled.author.entity
    if _can_react(sim, killer):
        for held in sim.profile(killer).sources:
            _run(sim, "on_kill", held, Happening(killer))


def starvation(sim: Sim, hour: HourStruck) -> None:
    dungeon, world = sim.content.dungeon, sim.world
    if statuses.find(sim, HERO, dungeon.starving):
        cause, strength = Cause("hunger", dungeon.starving, "hunger"), Strength(world.floor.danger)
        use = Activation(sim, cause, strength, world.position[HERO], None, [HERO])
        live(sim, dungeon.starvation).run(use)
