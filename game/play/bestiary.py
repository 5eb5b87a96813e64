"""What any monster is like under a ruleset, shown by meeting it in an empty room."""

from game.api.details import Section
from game.core.text import capital
from game.engine.mechanics.spawning import spawn_monster
from game.engine.queries.levels import fighting_level
from game.packs.content import Content
from game.play.arena import FOE_START, arena
from game.play.heroes import first_build
from game.play.live_game import LiveGame
from game.world.factions import PARTY

MONSTERS_IN_A_PIECE = 60


class Bestiary:
    def __init__(self, content: Content, rules: str) -> None:
        self.content = content
        self.rules = rules
        self.monsters = sorted(content.monsters.values(), key=lambda each: (each.level, each.name))
        self._room: LiveGame | None = None
        self._levels: dict[str, int] = {}

    def _empty_room(self) -> LiveGame:
        if self._room is None:
            self._room = arena(self.content, first_build(self.content, self.rules), "0")
        return self._room.copy()

    def work_ahead(self) -> bool:
        """One piece of what opening it needs. False if none was left."""
        if self._room is None:
            self._empty_room()
            return True
        kinds = self.monsters[len(self._levels) :][:MONSTERS_IN_A_PIECE]
        if kinds:
            sim = self._empty_room().sim
            for kind in kinds:
                foe = spawn_monster(sim, kind, FOE_START, PARTY)
                self._levels[kind.id] = fighting_level(sim, foe)
                sim.world.destroy(foe)
        return bool(kinds)

    @property
    def levels(self) -> dict[str, int]:
        """The level at which each monster fights."""
        while len(self._levels) < len(self.monsters):
            self.work_ahead()
        return self._levels

    def page(self, monster: str) -> tuple[Section, ...]:
        engine, kind = self._empty_room(), self.content.monsters[monster]
        spawn_monster(engine.sim, kind, FOE_START, PARTY)
        title, *rest = engine.examine(FOE_START)
        role = self.content.roles[kind.role]
        heading = f"{capital(kind.name)}: level {self.levels[monster]} {role.name}"
        return (Section(heading, title.lines), *rest)
