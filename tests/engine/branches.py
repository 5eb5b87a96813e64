"""A dungeon with side floors, and a hero who is put on its stairs."""

from game.api.commands import Descend
from game.engine.mechanics.spawning import remove
from game.world.dungeon import LeftFloor
from game.world.run import HERO
from tests.engine.invariants import check_invariants
from tests.engine.kit import WARRIORS, PackStage, enter_depth
from tests.engine.pack import PACK
from tests.stage import content_plus, twin_of

ONE, TWO, THREE = "core:one", "core:two", "core:three"
CRYPT, OSSUARY, CHUTE = "test:crypt", "test:ossuary", "test:chute"
BRANCHES = """
    [terrain.stairs_up]
    glyph = "<"

    [patch.region.galleries]
    stairs_back = "stairs_up"

    [patch.floor]
    one = { exits = ["crypt"] }
    two = { exits = ["crypt", "chute"], way_back = true }

    [floor]
    crypt = { depth = 1, danger = 4, region = "galleries", side = true, way_back = true, exits = ["ossuary"] }
    ossuary = { depth = 2, region = "galleries", side = true, way_back = true }
    chute = { depth = 2, region = "foundry", side = true, exits = ["three"] }
"""


def branching():
    return content_plus(PACK + BRANCHES)


class Delve(PackStage):
    """It starts on a generated first floor. While it is frozen, no monster takes a turn."""

    def __init__(self, rules, seed="1", is_frozen=True):
        super().__init__(WARRIORS[rules], toml=PACK + BRANCHES, level=8, seed=seed)
        if is_frozen:
            self._freeze()
        enter_depth(self.sim, 1)
        self.settle()

    def _freeze(self):
        self.sim.rules.pacing.order = lambda entities: [HERO]
        self.world.run.queue = [HERO]

    def reload(self):
        self.engine = twin_of(self.engine)
        self.sim, self.world = self.engine.sim, self.engine.world
        self._freeze()

    def exit_to(self, floor):
        exits = self.world.tables.exit.items()
        (at,) = [self.world.position[entity] for entity, way in exits if way.to == floor]
        return at

    def stand_on_exit(self, floor):
        at = self.exit_to(floor)
        if self.world.occupant.get(at, HERO) != HERO:
            remove(self.sim, self.world.occupant[at])
        self.world.place(HERO, at)
        self.settle()

    def take_exit(self, floor):
        self.stand_on_exit(floor)
        self.do(Descend(), insist=True)
        assert self.engine.view().floor == floor
        check_invariants(self.engine)

    def edit_left_floor(self, floor, change):
        left = self.world.run.floors_left[floor]
        state = left.unpack(type(self.world.ruleset_tables))
        change(state.tables)
        self.world.run.floors_left[floor] = LeftFloor.of(state, left.left_on)
