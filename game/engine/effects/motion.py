"""Effects that move creatures, or throw them off their stroke."""

from typing import Annotated, ClassVar

import numpy as np

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.fields import UNREACHABLE, distances, tiles_of
from game.core.grid import Pos, direction, neighbours
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect, Effect
from game.engine.mechanics import windups
from game.engine.mechanics.movement import move, swap
from game.engine.queries import ground, reachability
from game.engine.queries.shapes import open_line
from game.packs.fields import Tag
from game.packs.language import Amount, formula
from game.world.run import HERO


def _strands(use: Activation, mover: Entity, to: Pos) -> bool:
    return mover == HERO and not reachability.can_get(use.sim, to, use.sim.world.position[HERO])


class Interrupt(CreatureEffect):
    """Breaks the blow that the target is winding up."""

    keyword: ClassVar[str] = "interrupt"
    intent: ClassVar[Intent] = "hinder"

    def affect(self, use: Activation, target: Entity) -> None:
        windups.lose(use.sim, target)

    def benefit(self, use: Activation, target: Entity) -> float:
        return -windups.stake(use.sim, target)

    def breaks_windup(self, use: Activation, target: Entity) -> bool:
        return True

    def phrase(self, use: Activation) -> str:
        return "breaks the target's wind-up"


class Leap(Effect):
    """Its user moves to the aim point, or as near as there is room, with no free attacks."""

    keyword: ClassVar[str] = "leap"

    def _landing(self, use: Activation) -> Pos | None:
        world = use.sim.world
        if use.user is None or use.sim.is_rooted(use.user):
            return None
        # A beam or a cone may be aimed past a grille, and a wall may rise during a wind-up.
        path = open_line(use.sim, world.position[use.user], use.at)
        spots = (tile for tile in reversed(path) if use.is_free(tile))
        return next((tile for tile in spots if not _strands(use, use.user, tile)), None)

    def check(self, use: Activation) -> None:
        if use.user is not None and use.sim.is_rooted(use.user):
            raise Refused("You cannot move.")
        if use.user is not None and use.at == use.sim.world.position[use.user]:
            raise Refused("Aim at a place that you can get to.")

    def act(self, use: Activation) -> None:
        if (landing := self._landing(use)) and use.user is not None:
            move(use.sim, use.user, landing)

    def worth(self, use: Activation) -> float:
        return 0.05 if use.targets and self._landing(use) else -0.05

    def phrase(self, use: Activation) -> str:
        return "carries its user there"


class Swap(CreatureEffect):
    """Its user and the target change places."""

    keyword: ClassVar[str] = "swap"
    resisted_as: ClassVar[str] = "being moved"
    intent: ClassVar[Intent] = "hinder"

    def affect(self, use: Activation, target: Entity) -> None:
        user, places = use.user, use.sim.world.position
        if user is None or user == target:
            return
        if _strands(use, user, places[target]) or _strands(use, target, places[user]):
            use.sim.emit(facts.Halted(use.sim.who(user), "stranded"))
            return
        use.sim.emit(facts.Swapped(use.sim.who(user), use.sim.who(target)))
        swap(use.sim, user, target)

    def benefit(self, use: Activation, target: Entity) -> float:
        return -0.07 - windups.stake(use.sim, target)

    def breaks_windup(self, use: Activation, target: Entity) -> bool:
        return True

    def phrase(self, use: Activation) -> str:
        return "changes places with its user"


class Blink(CreatureEffect):
    """Moves the target to a random safe place that it could have walked to."""

    keyword: ClassVar[str] = "blink"
    resisted_as: ClassVar[str] = "being moved"
    intent: ClassVar[Intent] = "escape"
    tiles: Annotated[Amount, formula(2, 200)]

    def affect(self, use: Activation, target: Entity) -> None:
        sim, world = use.sim, use.sim.world
        safe = world.layers.paths.unblocked(world.palette.safe[world.floor.tiles]).view(np.uint8)
        walk = distances(safe, [world.position[target]])
        tiles = use.number(self.tiles, target)
        near = (walk != UNREACHABLE) & (walk <= tiles) & (walk > 0)
        spots = [at for at in tiles_of(near) if world.is_free(at) and not world.features_at(at)]
        far = [(x, y) for x, y in spots if walk.item(y, x) * 2 > tiles]
        if spots:
            sim.emit(facts.Displaced(sim.who(target), "blinked"))
            move(sim, target, sim.run.dice.pick(far or spots))

    def benefit(self, use: Activation, target: Entity) -> float:
        world = use.sim.world
        beside = map(use.occupant, neighbours(world.position[target]))
        pressed = any(other is not None and world.are_foes(target, other) for other in beside)
        return 0.3 * (1 - use.sim.rules.vitals.life(target)) if pressed else 0.0

    def phrase(self, use: Activation) -> str:
        return f"whisks away up to {use.voice.amount(self.tiles)} steps"


class Send(CreatureEffect):
    """Moves the target to a free tile of a vault's mark, even one that it could not walk to."""

    keyword: ClassVar[str] = "send"
    resisted_as: ClassVar[str] = "being moved"
    intent: ClassVar[Intent] = "escape"

    to: Tag

    def affect(self, use: Activation, target: Entity) -> None:
        sim, tiles = use.sim, use.sim.world.floor.marks.get(self.to, [])
        spots = [at for at in tiles if sim.world.is_free(at)]
        if spots := spots or [near for at in tiles for near in ground.free_tiles_near(sim, at)[:1]]:
            sim.emit(facts.Displaced(sim.who(target), "blinked"))
            move(sim, target, sim.run.dice.pick(spots), is_forced=True, author=use.cause.author)

    def phrase(self, use: Activation) -> str:
        return f"sends the target to the {self.to}"


class Cross(Effect):
    """Its user climbs straight over the tile, to the first ground beyond."""

    keyword: ClassVar[str] = "cross"

    def _landing(self, use: Activation) -> Pos | None:
        if use.user is None:
            return None
        heading = direction(use.sim.world.position[use.user], use.at)
        tile = reachability.far_side(use.sim, use.at, heading)
        return tile if tile and use.is_free(tile) and not _strands(use, use.user, tile) else None

    def check(self, use: Activation) -> None:
        if use.user is not None and use.sim.is_rooted(use.user):
            raise Refused("You cannot move.")
        if self._landing(use) is None:
            raise Refused("There is no footing straight across.")

    def act(self, use: Activation) -> None:
        if (landing := self._landing(use)) and use.user is not None:
            move(use.sim, use.user, landing)
        elif use.user is not None:
            use.sim.emit(facts.Halted(use.sim.who(use.user), "blocked"))

    def phrase(self, use: Activation) -> str:
        return "takes you across"
