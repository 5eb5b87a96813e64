"""A hero in a room drawn in ASCII, with dice that can be loaded."""

import json
import tempfile
import textwrap
from functools import lru_cache
from pathlib import Path

from game.api.commands import Insist
from game.api.events import Rolled, Said
from game.core.rng import Stream
from game.engine.game import play
from game.engine.mechanics import items, minds
from game.engine.mechanics.spawning import spawn_feature, spawn_monster
from game.mapgen.exits import main_floor
from game.modding.library import load_packs, shipped_content
from game.packs.content import find_id, per_content
from game.play.arena import arena
from game.play.heroes import find_build
from game.play.live_game import LiveGame
from game.view.narration.narrator import narrate
from game.world.components import Exit, Item
from game.world.factions import PARTY
from game.world.run import HERO

ROOM = """
    ###########
    #.........#
    #.........#
    #....@....#
    #.........#
    #.........#
    ###########
"""
CORNER = (10, 10)
MANIFEST = 'id = "test"\nname = "Test"\nversion = "1"\nrequires = ["core", "endurance", "mugen"]\n'


# Most texts serve one test, and each content holds megabytes.
@lru_cache(maxsize=24)
def content_plus(toml):
    """The shipped content with one more pack, which holds this text."""
    if not toml:
        return shipped_content()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "mod.toml").write_text(MANIFEST)
        Path(folder, "test.toml").write_text(textwrap.dedent(toml))
        return load_packs([Path(folder)]).content


@per_content
def _arena(content, hero_class, attributes, seed, level, depth):
    """To be copied. Making one digs a whole first floor, which takes longer than most tests."""
    build = find_build(content, None, hero_class, dict(attributes))
    return arena(content, build, seed, level, depth)


class LoadedDice(Stream):
    """Its d20s come from a list while that lasts. Other dice show `others`, if it is set."""

    def __init__(self, state):
        super().__init__(state)
        self.d20s = []
        self.others = None

    def die(self, sides):
        if sides == 20 and self.d20s:
            return self.d20s.pop(0)
        return min(sides, self.others) if sides != 20 and self.others else super().die(sides)


class Stage:
    """`#` is wall, `.` floor and `@` the hero. `legend` maps other marks to "kind:id"."""

    def __init__(
        self,
        hero_class,
        drawing=ROOM,
        legend=None,
        *,
        attributes=None,
        level=1,
        depth=1,
        toml="",
        bare=False,
        seed="1",
    ):
        self.content = content_plus(toml)
        points = tuple((attributes or {}).items())
        self.engine = _arena(self.content, hero_class, points, seed, level, depth).copy()
        self.engine.runaways = list(self.engine.runaways)
        self.sim, self.world = self.engine.sim, self.engine.world
        self.dice = self.world.run.dice = LoadedDice(self.world.run.dice.state)
        self.marks = {}
        if bare:
            for item in list(self.world.inventory[HERO].items):
                self.world.destroy(items.take_out(self.sim, HERO, item))
            self.world.run.freed_letters.clear()
        self._draw(textwrap.dedent(drawing).strip("\n").split("\n"), legend or {})

    def _draw(self, rows, legend):
        world = self.world
        index = world.palette.index
        world.floor.tiles[:] = index[world.region.wall]
        world.floor.known[:] = world.floor.seen[:] = 0
        cells = [
            (mark, (x, y))
            for y, row in enumerate(rows, CORNER[1])
            for x, mark in enumerate(row, CORNER[0])
        ]
        for mark, at in cells:
            world.set_tile(at, index[world.region.wall if mark in "# " else world.region.floor])
            self.marks[mark] = at
        world.place(HERO, self.marks["@"])
        world.floor.waypoints = [self.marks["@"]]
        for mark, at in (cell for cell in cells if cell[0] in legend):
            kind, _, name = legend[mark].partition(":")
            if kind == "terrain":
                world.set_tile(at, index[self.id("terrain", name)])
            elif kind == "monster":
                self.spawn(name, at)
            elif kind == "feature":
                spawn_feature(self.sim, self.id("feature", name), at)
            else:
                world.place(items.create(self.sim, Item(self.id("item", name))), at)
        self.settle()

    def id(self, kind, name):
        """The test's own entry comes before a shipped one."""
        if f"test:{name}" in self.content.all(self.content.format.kinds[kind]):
            return f"test:{name}"
        return find_id(name, list(self.content.all(self.content.format.kinds[kind])), kind)

    def settle(self):
        """Call after changing the world by hand."""
        self.engine.settle()

    def narrate(self):
        """The events of the changes made by hand since the last command or settling."""
        return narrate(self.content, (), self.sim.take_facts())

    @property
    def scene(self):
        return self.engine.view().scene

    def beside(self, dx=1, dy=0):
        x, y = self.world.position[HERO]
        return x + dx, y + dy

    def spawn(self, monster, at=None, mood="hunting"):
        kind = self.content.monsters[self.id("monster", monster)]
        entity = spawn_monster(self.sim, kind, at or self.beside())
        if self.world.is_hostile(entity) and mood == "hunting":
            minds.set_on_hero(self.sim, entity)
        elif self.world.is_hostile(entity):
            self.world.mind[entity].mood = mood
            self.world.tables.keeps_post[entity] = True
        self.settle()
        return entity

    def befriend(self, entity):
        self.world.tables.faction[entity] = PARTY

    def add_stairs(self, at):
        """The way on, to the next depth."""
        world, entity = self.world, self.world.spawn()
        below = main_floor(self.content, world.run.setup.seed, world.floor.depth + 1)
        world.floor.goal = at
        world.tables.exit[entity] = Exit(below)
        world.place(entity, at)
        self.settle()

    def give(self, item, count=1, *, wear=False, known=True, plus=0):
        kind = self.id("item", item)
        entity = items.stow(self.sim, HERO, items.create(self.sim, Item(kind, count, plus)))
        if known:
            self.world.run.identified.append(kind)
        if wear:
            items.put_on(self.sim, entity)
        self.settle()
        return entity

    def teach(self, spell):
        self.world.tables.talents[HERO].spells.append(self.id("spell", spell))
        self.settle()
        return self.id("spell", spell)

    def load(self, *d20s, others=None):
        self.dice.d20s, self.dice.others = list(d20s), others

    def do(self, command, insist=False):
        """Play a command that must be accepted, and return its events."""
        outcome = self.engine.submit(Insist(command) if insist else command)
        assert outcome.refusal is None, outcome.refusal
        return outcome.events

    def facts(self, command):
        """Insist on a command, and return its facts unworded."""
        facts = play(self.sim, Insist(command))
        self.engine._view = None
        return facts

    def refusal(self, command):
        """Try a command that must be refused, and return why."""
        outcome = self.engine.submit(command)
        assert outcome.refusal is not None
        return outcome.refusal

    def meter(self, name, entity=HERO):
        return next(each for each in self.sim.rules.sheets.meters(entity) if each.name == name)

    def statuses(self, entity=HERO):
        return [each.status.partition(":")[2] for each in self.world.conditions[entity]]


def twin_of(engine):
    """Restored through JSON. No snapshot holds the blows that the log may still fold."""
    twin = LiveGame.restore(engine.content, json.loads(json.dumps(engine.snapshot())))
    twin._series = engine._series
    return twin


def told(outcome):
    return outcome.refusal, outcome.is_question, outcome.events


def rolls(events, kind=None):
    return [e.roll for e in events if isinstance(e, Rolled) and kind in (None, e.roll.kind)]


def said(events):
    return " ".join(event.text for event in events if isinstance(event, Said | Rolled))
