"""Playing a machine or an errand on a floor that was really dug."""

from itertools import cycle

from game.api.commands import Do, Wait
from game.core.grid import distance, neighbours
from game.engine.mechanics import floors
from game.mapgen.canvas import reachable
from game.mapgen.generate import generate_floor, showroom
from game.packs.schemas.vaults import Machine
from game.world.run import HERO
from tests.language.kit import HEROES
from tests.stage import Stage

# No d20 shows these, so the roll goes the same way for any hero at any depth.
SURE, HOPELESS = 90, -90


def in_turn(rows):
    """Each row under one ruleset, and the next under the other."""
    return [(rules, *row) for rules, row in zip(cycle(HEROES), rows)]


class Visit(Stage):
    """The hero is put beside each thing in turn, but only where a safe walk could have led."""

    def __init__(self, rules, hero_class=None, level=1):
        super().__init__(hero_class or HEROES[rules], level=level, bare=True)
        self.world.inventory[HERO].gold = 100

    def show(self, kind, name):
        """A floor with this machine or vault, and with no creature that it did not draw."""
        key, content = f"core:{name}", self.content
        entry = content.all(Machine)[key] if kind == "machine" else content.vaults[key]
        plan = showroom(content, entry.depths[0], self.sim.rules.id, kind, key)
        parts = (
            [content.vaults[each.vault] for each in entry.parts] if kind == "machine" else [entry]
        )
        stamps = [stamp for part in parts for stamp in part.legend.values()]
        marked = {at for stamp in stamps for at in plan.marks.get(stamp.mark, ())}
        peaceful = {s.monster for s in stamps if s.monster and not s.mark}
        plan.monsters = [
            each
            for each in plan.monsters
            if each.at in marked or (each.monster in peaceful and _is_peaceful(content, each))
        ]
        plan.features = [each for each in plan.features if not content.features[each[0]].trigger]
        floors.move_in(self.sim, plan)
        self.settle()
        return self

    def enter(self, floor):
        """With its foes and traps gone before anything is brought to it."""
        plan = generate_floor(self.content, "1", f"core:{floor}", self.sim.rules.id)
        plan.monsters, plan.features = [], []
        floors.move_in(self.sim, plan)
        return self.engine.settle().events

    def walkable(self):
        world = self.world
        safe = world.palette.safe[world.floor.tiles]
        for entity in world.feature:
            x, y = world.position[entity]
            safe[y, x] &= not world.feature_kind(entity).blocks
        return reachable(safe, world.position[HERO])

    def items_in_reach(self):
        world, reached = self.world, self.walkable()
        lying = (each for each in world.item if each in world.position)
        return {each for each in lying if reached[world.position[each][::-1]]}

    def carried(self):
        return sum(self.world.item[each].count for each in self.world.inventory[HERO].items)

    def find(self, name):
        world, key = self.world, f"core:{name}"
        tables = (world.feature, world.creature, world.item)
        found = (e for table in tables for e, each in table.items() if each.kind == key)
        return [world.position[each] for each in found if each in world.position]

    def stand(self, tiles):
        world, reached = self.world, self.walkable()
        free = [at for at in tiles if reached[at[::-1]] and world.occupant.get(at, HERO) == HERO]
        assert free, "no safe walk leads there"
        world.place(HERO, free[0])
        self.settle()

    def _hosts(self, deed):
        world, content = self.world, self.content
        for entity in (*world.feature, *world.mind):
            kind = world.feature_kind(entity) if entity in world.feature else world.monster(entity)
            if deed in kind.deeds:
                yield world.position[entity]
        for key, terrain in content.terrains.items():
            if deed in terrain.deeds:
                rows, columns = (world.floor.tiles == world.palette.index[key]).nonzero()
                yield from zip(columns.tolist(), rows.tolist(), strict=True)

    def offer(self, name):
        found = (each for each in self.engine.deeds(only_here=True) if isinstance(each.command, Do))
        return next((each for each in found if each.command.deed == f"core:{name}"), None)

    def try_deed(self, name, roll=SURE):
        """At the nearest thing that still offers it."""
        here = self.world.position[HERO]
        for host in sorted(self._hosts(f"core:{name}"), key=lambda at: distance(at, here)):
            if self.offer(name):
                break
            self.stand(neighbours(host))
        offer = self.offer(name)
        assert offer, f"{name} is not on offer"
        self.load(*[roll] * (offer.chance is not None))
        return self.do(offer.command, insist=True)

    def play(self, script):
        """Each word is a deed, `!` and a deed that fails, `+` and an item to have, `>` and a floor
        to go to, or turns to wait."""
        for word in script.split():
            if word.isdigit():
                self.wait(int(word))
            elif word[0] == ">":
                self.enter(word[1:])
            elif word[0] == "+":
                self.give(word[1:])
            else:
                self.try_deed(word.lstrip("!"), HOPELESS if word[0] == "!" else SURE)

    def wait(self, turns):
        until = self.world.run.turn + turns
        while self.world.run.turn < until:
            self.do(Wait(), insist=True)

    def life(self):
        return self.sim.rules.vitals.remaining(HERO)

    def foes(self):
        return [each for each in self.world.mind if self.world.is_hostile(each)]

    def standing(self):
        return {key[5:]: points for key, points in self.world.run.story.standing.items()}


def _is_peaceful(content, placed):
    monster = content.monsters[placed.monster]
    return monster.side == "neutral" or monster.faction is not None
