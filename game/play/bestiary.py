"""What any monster is like under a ruleset, shown by meeting it in an empty room."""

from game.api.details import Section
from game.core.text import capital
from game.engine.mechanics.spawning import spawn_monster
from game.packs.content import Content
from game.play.arena import FOE_START, arena
from game.play.heroes import Build
from game.play.live_game import LiveGame
from game.rules.registry import RULESETS
from game.world.factions import PARTY


class Bestiary:
    def __init__(self, content: Content, rules: str) -> None:
        self.content = content
        self.rules = rules
        self.monsters = sorted(content.monsters.values(), key=lambda each: (each.level, each.name))
        self._room: object = None

    def page(self, monster: str) -> tuple[Section, ...]:
        if self._room is None:
            build = Build(self.rules, RULESETS[self.rules].classes(self.content)[0])
            self._room = arena(self.content, build, "0").snapshot()
        engine = LiveGame.restore(self.content, self._room)
        foe = spawn_monster(engine.sim, self.content.monsters[monster], FOE_START, PARTY)
        title, *rest = engine.examine(FOE_START)
        kind = self.content.monsters[monster]
        level, role = engine.world.creature[foe].level, self.content.roles[kind.role]
        heading = f"{capital(kind.name)}: level {level} {role.name}"
        return (Section(heading, title.lines), *rest)
