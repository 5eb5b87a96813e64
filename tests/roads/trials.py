"""Trials of the whole dungeon. The tests run a few seeds of each, and benchmarks/soundness.py many."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from game.api.commands import Descend, Do, Insist
from game.core.clock import HOUR
from game.core.fields import tiles_of
from game.core.rng import Stream
from game.engine.mechanics import terrain
from game.engine.mechanics.growth import gain_experience
from game.engine.queries.ground import free_tiles_near
from game.mapgen.canvas import reachable
from game.mapgen.generate import generate_floor
from game.world.run import HERO
from game.world.terrain import Palette
from tests.engine.invariants import check_invariants
from tests.engine.kit import xp
from tests.town.kit import Run

# A deed may pay in the first laps, since one often opens another. It may not in both of the last two.
LAPS = 4
# Enough to live through any one trap.
LEVEL = 12
DEEDS_AT_A_PLACE = 6
PLACES_OF_A_TERRAIN = 2


def check_dug_floor(content, seed, key):
    """Returns the vaults and machines that it has."""
    plan, palette = generate_floor(content, seed, key, "mugen"), Palette.of(content)
    safe = reachable(plan.safe(), plan.start)
    assert all(safe[y, x] for x, y in (plan.goal, *plan.exits)), (seed, key)
    assert len({each.at for each in plan.monsters}) == len(plan.monsters), (seed, key)
    if plan.kind.boss:
        roles = (content.roles[content.monsters[each.monster].role] for each in plan.monsters)
        assert any(role.boss for role in roles), (seed, key)

    def needs(ground):
        return {item for deed in ground.deeds for item in content.deeds[deed].needs}

    keys = set().union(*map(needs, palette.terrains))
    is_open = [
        bool(each.walkable or each.opens or each.deeds or each.hidden) and not needs(each)
        for each in palette.terrains
    ]
    unlocked = reachable(np.array(is_open)[plan.tiles], plan.start)
    bearers = (m.at for m in plan.monsters if keys & set(content.monsters[m.monster].carries))
    assert all(unlocked[y, x] for x, y in bearers), (seed, key)
    return {name for name, _ in plan.vaults}


class Ledger(NamedTuple):
    gold: int
    goods: int
    fed_until: int
    life: int
    level_and_experience: tuple[int, int]

    def is_pure_gain_over(self, old):
        return self != old and all(now >= then for now, then in zip(self, old, strict=True))


class Tour(Run):
    """A hero who meets no foe, tries all that can be done on each floor, and goes back and forth."""

    def __init__(self, hero_class, seed, content=None):
        super().__init__(hero_class, seed, content)
        self.engine.in_words = False
        self.stream = Stream.named(seed, "tour")
        self.deeds_done = 0
        self.purse.gold = 2000
        while xp(self)[0] < LEVEL:
            gain_experience(self.sim, 500)
            self._settle()

    def ledger(self):
        goods = sum(self.world.item[each].count for each in self.purse.items)
        life = self.sim.rules.vitals.remaining(HERO)
        return Ledger(self.purse.gold, goods, self.sim.run.fed_until, life, xp(self))

    def make_ready(self):
        """Out of danger, and a little hurt, so that healing would show."""
        self.clear_foes()
        vitals = self.sim.rules.vitals
        self.world.conditions[HERO].clear()
        self.world.touch(HERO)
        for _ in range(100 if vitals.life(HERO) < 0.8 else 0):
            vitals.sleep_an_hour(HERO)
        vitals.heal(HERO, vitals.capacity(HERO), magical=False)
        vitals.hurt(HERO, vitals.capacity(HERO) // 10, "blunt")

    def places(self):
        world = self.world
        found = [world.position[e] for e in world.feature if world.feature_kind(e).deeds]
        found += [world.position[e] for e in world.mind if world.is_neutral(e)]
        for number in np.unique(world.floor.tiles).tolist():
            if world.palette.terrains[number].deeds:
                found += tiles_of(world.floor.tiles == number)[:PLACES_OF_A_TERRAIN]
        return found

    def try_all_at(self, at):
        """Yields each deed that gave something for nothing."""
        spots = free_tiles_near(self.sim, at, 1)
        floor, tried = self.world.floor.id, set()
        if not spots:
            return
        self.stand_at(spots[0])
        while len(tried) < DEEDS_AT_A_PLACE and not self.ending and self.world.floor.id == floor:
            self.make_ready()
            offers = [
                each.command
                for each in self.engine.deeds(only_here=True)
                if isinstance(each.command, Do) and not each.refusal and each.command not in tried
            ]
            if not offers:
                return
            tried.add(command := self.stream.pick(offers))
            before, began = self.ledger(), self.sim.run.turn
            self.engine.submit(Insist(command))
            self._choose()
            self.deeds_done += 1
            if not self.ending and self._has_gained(before, began):
                yield command

    def _has_gained(self, before, began):
        after = self.ledger()
        # Mending by the clock is paid for in time, which costs food and streets.
        if self.sim.run.turn // HOUR != began // HOUR or self.sim.run.turn - began > 2:
            after = after._replace(life=min(after.life, before.life))
        return after.is_pure_gain_over(before)

    def check_ways(self):
        """Once all that passes has passed."""
        world = self.world
        tiles = world.floor.tiles.copy()
        for cover in world.floor.covers:
            tiles[cover.at[::-1]] = cover.under
        safe = reachable(world.layers.paths.unblocked(world.palette.safe[tiles]), world.floor.start)
        for entity, way in world.tables.exit.items():
            assert safe[world.position[entity][::-1]], (
                self.sim.run.setup.seed,
                world.floor.id,
                way,
            )
        check_invariants(self.engine)

    def ways(self):
        exits = self.world.tables.exit.items()
        return {way.to: entity for entity, way in exits if way.to and self.world.is_open(way)}

    def take(self, floor):
        self.make_ready()
        at = self.world.position[self.ways()[floor]]
        if (other := self.world.occupant.get(at, HERO)) != HERO:
            self.world.place(other, free_tiles_near(self.sim, at, 4)[0])
        self.stand_at(at)
        before, began = self.ledger(), self.sim.run.turn
        is_return = floor in self.sim.run.floors_left
        self.submit(Descend())
        assert self.world.floor.id == floor
        return is_return and self._has_gained(before, began)

    def work_floor(self, neighbour):
        """`neighbour` is a floor to go to and come back from between laps."""
        here, gains = self.world.floor.id, Counter()
        for lap in range(LAPS):
            paid = {command for at in self.places() for command in self.try_all_at(at)}
            if self.ending or self.world.floor.id != here:
                return
            if neighbour and any([self.take(neighbour), self.take(here)]):
                paid.add("the stairs")
            gains.update(paid if lap >= LAPS - 2 else ())
            self.make_ready()
            self.wait(24)
            terrain.clear_expired(self.sim)
            if self.ending:
                return
            self.check_ways()
        endless = [each for each, laps in gains.items() if laps > 1]
        assert not endless, (self.sim.run.setup.seed, here, endless)

    def work(self, key):
        """Go to this floor, unless the hero is on it."""
        origin = self.world.floor.id
        if key != origin:
            self.take(key)
        self.work_floor(origin if origin in self.ways() else None)

    def go_down(self, floors):
        """By a road that the seed picks, with every side floor. Returns the floors worked."""
        worked, key = [], self.world.floor.id
        while key and not self.ending:
            self.work(key)
            worked.append(key)
            ways = [] if self.world.floor.id != key else list(self.ways())
            for side in (each for each in ways if floors[each].is_aside and not self.ending):
                self.work(side)
                worked.append(side)
                if not self.ending:
                    self.take(key)
            down = [
                e for e in ways if not floors[e].is_aside and floors[e].depth > floors[key].depth
            ]
            key = self.stream.pick(down) if down else None
        return worked
