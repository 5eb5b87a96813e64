"""An effect that takes its user backward."""

from typing import Annotated, ClassVar

from game.api.events import Refused
from game.core.grid import Pos, line
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect
from game.engine.mechanics.movement import move
from game.engine.queries import ground
from game.packs.language import Amount, formula


class Withdraw(Effect):
    """Its user backs straight away from the aim point over safe ground, with no free attacks."""

    keyword: ClassVar[str] = "withdraw"
    tiles: Annotated[Amount, formula(1, 12)]
    drags: bool = False
    """The target is hauled along, and a hold on it is kept."""

    def _route(self, use: Activation) -> list[Pos]:
        """It begins where its user stands."""
        sim, user = use.sim, use.user
        if user is None:
            return []
        x, y = here = sim.world.position[user]
        route, behind = [here], (2 * x - use.at[0], 2 * y - use.at[1])
        if behind == here or sim.is_rooted(user):
            return route
        for tile in line(here, behind, sim.world.can_stand, use.number(self.tiles)):
            if not use.is_free(tile) or ground.harms(sim, user, tile):
                break
            route.append(tile)
        return route

    def check(self, use: Activation) -> None:
        if len(self._route(use)) < 2:
            raise Refused("You cannot back away from there.")

    def act(self, use: Activation) -> None:
        sim, user, route = use.sim, use.user, self._route(use)
        if user is None or len(route) < 2:
            return
        target = use.targets[0] if self.drags and use.targets else None
        if target is not None and sim.is_alive(target) and not sim.has(target, "steadfast"):
            # Both are set down before either has moved, so that the hold never slackens.
            sim.world.place(user, route[-1])
            sim.emit(facts.Displaced(sim.who(target), "pulled"))
            move(sim, target, route[-2], is_forced=True, author=use.cause.author)
        move(sim, user, route[-1])

    def phrase(self, use: Activation) -> str:
        text = f"takes its user {use.voice.amount(self.tiles, 'tile')} back"
        return f"{text}, dragging the target" if self.drags else text
