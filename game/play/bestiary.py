"""What any monster is like under a ruleset, shown by meeting it in an empty room."""

from functools import cached_property

from game.api.details import Section
from game.core.text import capital
from game.engine.mechanics.spawning import spawn_monster
from game.engine.queries.levels import fighting_level
from game.packs.content import Content
from game.play.arena import FOE_START, arena
from game.play.heroes import first_build
from game.play.live_game import LiveGame
from game.world.factions import PARTY


class Bestiary:
    def __init__(self, content: Content, rules: str) -> None:
        self.content = content
        self.rules = rules
        self.monsters = sorted(content.monsters.values(), key=lambda each: (each.level, each.name))
        self._room: object = None

    def _empty_room(self) -> LiveGame:
        if self._room is None:
            build = first_build(self.content, self.rules)
            self._room = arena(self.content, build, "0").snapshot()
        return LiveGame.restore(self.content, self._room)

    @cached_property
    def levels(self) -> dict[str, int]:
        """The level at which each monster fights."""
        sim, levels = self._empty_room().sim, {}
        for kind in self.monsters:
            foe = spawn_monster(sim, kind, FOE_START, PARTY)
            levels[kind.id] = fighting_level(sim, foe)
            sim.world.destroy(foe)
        return levels

    def page(self, monster: str) -> tuple[Section, ...]:
        engine, kind = self._empty_room(), self.content.monsters[monster]
        spawn_monster(engine.sim, kind, FOE_START, PARTY)
        title, *rest = engine.examine(FOE_START)
        role = self.content.roles[kind.role]
        heading = f"{capital(kind.name)}: level {self.levels[monster]} {role.name}"
        return (Section(heading, title.lines), *rest)
