"""Pushing and pulling, and what a pushed creature runs into."""

from typing import Annotated, ClassVar, NamedTuple

from game.api.details import Intent
from game.core.ecs import Entity
from game.core.grid import Pos, line
from game.core.text import counted
from game.engine import facts
from game.engine.effects.activation import Activation, Strength
from game.engine.effects.base import CreatureEffect
from game.engine.effects.lists import live
from game.engine.mechanics import windups
from game.engine.mechanics.damage import slay
from game.engine.mechanics.movement import move
from game.engine.queries import ground
from game.packs.language import Amount, formula
from game.world.floor import inside

LONGEST_SLIDE = 6
# Shares of a life.
TILE_WORTH = 0.03
HARM_WORTH = 0.15
COLLISION_WORTH = 0.15
FALL_BONUS = 0.15


class Flight(NamedTuple):
    route: list[Pos]
    # The tile that stopped it short, if any did.
    obstacle: Pos | None = None


def _falls(use: Activation, target: Entity, brink: Pos) -> bool:
    sim, pusher = use.sim, use.cause.author and use.cause.author.entity
    if not ground.swallows(sim, target, brink):
        return False
    if pusher is None or not sim.is_alive(pusher):
        return True
    side = (each for each in sim.world.creature if sim.has(each, "sparing"))
    return not any(each == pusher or sim.world.are_friends(each, pusher) for each in side)


class Push(CreatureEffect):
    """Pushes the target away from its user, or with a negative distance pulls it nearer. It slides on
    over slippery ground. A push that is stopped short is a collision, or at a brink a fall."""

    keyword: ClassVar[str] = "push"
    resisted_as: ClassVar[str] = "being moved"
    intent: ClassVar[Intent] = "hinder"
    tiles: Annotated[Amount, formula(-12, 12)]

    def _flight(self, use: Activation, target: Entity) -> Flight:
        sim, world = use.sim, use.sim.world
        at = world.position[target]
        origin = use.at if use.user is None else world.position[use.user]
        tiles = use.number(self.tiles, target)
        if not tiles or at == origin or sim.has(target, "steadfast"):
            return Flight([])
        toward = origin if tiles < 0 else (2 * at[0] - origin[0], 2 * at[1] - origin[1])
        route: list[Pos] = []
        for tile in line(at, toward, world.can_stand, abs(tiles) + LONGEST_SLIDE):
            if len(route) >= abs(tiles) and not ground.slips(sim, target, route[-1]):
                break
            if not use.is_free(tile):
                # Whoever pulls is ready for what comes.
                is_obstacle = inside(tile) and (tiles > 0 or world.terrain(tile).swallows)
                return Flight(route, tile if is_obstacle else None)
            route.append(tile)
        return Flight(route)

    def affect(self, use: Activation, target: Entity) -> None:
        sim, (route, obstacle) = use.sim, self._flight(use, target)
        if route:
            is_away = use.number(self.tiles, target) > 0
            sim.emit(facts.Displaced(sim.who(target), "pushed" if is_away else "pulled"))
            move(sim, target, route[-1], is_forced=True, author=use.cause.author)
        if obstacle is None:
            return
        if _falls(use, target, obstacle):
            # It dies at the brink, so that all it carried stays within reach.
            sim.emit(facts.Displaced(sim.who(target), "fell"))
            slay(sim, target, use.cause, leaves_corpse=False)
        elif self._collides(use, target, obstacle):
            self._collide(use, target, obstacle)

    def _collides(self, use: Activation, target: Entity, obstacle: Pos) -> bool:
        sim = use.sim
        hovers = sim.world.terrain(obstacle).swallows and sim.has(target, "flying")
        return bool(sim.content.dungeon.collision) and not hovers

    def _collide(self, use: Activation, target: Entity, obstacle: Pos) -> None:
        sim, other = use.sim, use.occupant(obstacle)
        is_brink = sim.world.terrain(obstacle).swallows
        sim.emit(facts.Displaced(sim.who(target), "teetered" if is_brink else "slammed"))
        caught = [target] if other is None else [target, other]
        for each in caught:
            windups.lose(sim, each)
        # It is no part of a spell, so nobody resists it as one.
        strength, at = Strength(use.strength.level), sim.world.position[target]
        crash = Activation(sim, use.cause, strength, at, None, caught, [obstacle])
        effects = live(sim, sim.content.dungeon.collision)
        # A collision that pushes would otherwise never end.
        if not any(effect is self for effect in effects):
            effects.run(crash)

    def benefit(self, use: Activation, target: Entity) -> float:
        sim, (route, obstacle) = use.sim, self._flight(use, target)
        if obstacle and _falls(use, target, obstacle):
            return -sim.rules.vitals.life(target) - FALL_BONUS
        loss = TILE_WORTH * len(route)
        if route and ground.harms(sim, target, route[-1]):
            loss += HARM_WORTH
        if obstacle and self._collides(use, target, obstacle):
            other = use.occupant(obstacle)
            sides = 1 if other is None else 2 if sim.world.are_friends(target, other) else -1
            loss += COLLISION_WORTH * sides
        return -loss - (windups.stake(sim, target) if loss else 0.0)

    def breaks_windup(self, use: Activation, target: Entity) -> bool:
        route, obstacle = self._flight(use, target)
        return bool(route or (obstacle and self._collides(use, target, obstacle)))

    def phrase(self, use: Activation) -> str:
        if isinstance(self.tiles, int) and self.tiles <= 0:
            return f"pulls {counted(-self.tiles, 'tile')}"
        return f"pushes {use.voice.amount(self.tiles, 'tile')}"
