"""Effects that open and close tunnels for good, with a warning between the two steps."""

from typing import Annotated, ClassVar

from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect
from game.engine.mechanics import digging
from game.engine.mechanics.minds import make_noise
from game.packs.fields import TerrainId
from game.packs.language import Amount, formula

# How far off a tunnel that opens is heard.
BREAKTHROUGH_NOISE = 4


class Digging(Effect):
    rock: TerrainId
    """The wall that is about to open."""
    roof: TerrainId
    """The ground that is about to be closed."""


class Crack(Digging):
    """Marks shortcuts through the rock, and passages that have a way round, for `shift`. The seed and
    the hour pick them. It leaves a drawn floor alone."""

    keyword: ClassVar[str] = "crack"

    count: Annotated[Amount, formula(1, 8)] = 1
    """How many of each, as room allows."""

    def act(self, use: Activation) -> None:
        sim = use.sim
        if not sim.content.floors[sim.world.floor.id].map:
            digging.crack(sim, self.rock, self.roof, use.number(self.count))

    def phrase(self, use: Activation) -> str:
        return "cracks show where tunnels will open and close"


class Shift(Digging):
    """Opens and closes what `crack` marked. A roof holds over anyone, anything, or the only safe way."""

    keyword: ClassVar[str] = "shift"

    fill: TerrainId
    """What closes a passage."""

    def act(self, use: Activation) -> None:
        opened, closed = digging.shift(use.sim, self.rock, self.roof, self.fill)
        for at in opened[:1]:
            make_noise(use.sim, at, BREAKTHROUGH_NOISE)
        if opened or closed:
            use.sim.emit(facts.FloorShifted(bool(opened), bool(closed)))

    def phrase(self, use: Activation) -> str:
        return "cracked rock opens, and cracked roofs fall"
