"""`mod try`: an unscored room in which to call up any entry. Nothing in it is saved."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.api.commands import Command
from game.api.details import Section
from game.api.events import Outcome
from game.core.grid import distance
from game.engine.mechanics import floors, growth, items, statuses, story, terrain
from game.engine.mechanics.spawning import spawn_feature, spawn_monster
from game.engine.queries.ground import free_tiles_near
from game.engine.sim import Sim
from game.mapgen.generate import showroom
from game.modding.library import load_packs, worded
from game.modding.state_sheet import state_sheet
from game.packs.content import Content
from game.packs.schemas.heroes import HeroBuild
from game.packs.schemas.story import Quest
from game.packs.source import toml_files
from game.play.arena import arena
from game.play.heroes import Build, find_build
from game.play.live_game import LiveGame
from game.replay.recorded_game import RecordedGame
from game.world.components import Condition, Item
from game.world.run import HERO

# The kinds that put the hero somewhere else, and those that are added to where the hero is.
PLACES = ("vault", "machine", "floor")
CALLABLE = ("monster", "item", "spell", "status", "feature", "terrain", "quest", *PLACES)
SPAWN_GAP = 4


@dataclass(frozen=True)
class Exhibit:
    kind: str
    id: str
    name: str
    is_mods: bool


def _next_stage(sim: Sim, quest: Quest) -> str:
    stages = sim.run.story.quests.get(quest.id)
    return (quest.after(stages[-1]) or stages[-1]) if stages else next(iter(quest.stage))


class Sandbox(RecordedGame):
    def __init__(self, folders: list[Path], content: Content, build: Build, level: int) -> None:
        self.folders = folders
        self.build = build
        self.level = level
        self.is_traced = True
        # What has been called up since the last change of place, to be called again on a reload.
        self._called: list[Exhibit] = []
        self._stamps = self._file_stamps()
        super().__init__(self._fresh(content))

    def _fresh(self, content: Content) -> LiveGame:
        build = find_build(content, self.build.rules, self.build.class_id, self.build.attributes)
        if self.build.build_id in content.all(HeroBuild):
            build = self.build
        engine = arena(content, build, "sandbox", self.level, self.level)
        engine.sim.is_traced = self.is_traced
        return engine

    def toggle_trace(self) -> bool:
        self.is_traced = self.engine.sim.is_traced = not self.is_traced
        return self.is_traced

    def variables(self) -> tuple[Section, ...]:
        return state_sheet(self.engine.sim)

    def submit(self, command: Command) -> Outcome:
        return self.engine.submit(command)

    def _file_stamps(self) -> list[object]:
        stamps: list[object] = []
        for file in (file for folder in self.folders for file in toml_files(folder)):
            # An editor may be replacing the file at this very moment.
            with suppress(OSError):
                stamps.append((file, file.stat().st_mtime_ns, file.stat().st_size))
        return stamps

    def has_been_saved(self) -> bool:
        return self._file_stamps() != self._stamps

    def reload(self) -> list[str]:
        """Returns any clashes. With problems it raises GameError, and keeps the old content."""
        self._stamps = self._file_stamps()
        loaded = load_packs(self.folders, self.engine.content.campaign_id)
        self.restart(loaded.content)
        return worded(loaded.clashes)

    def restart(self, content: Content | None = None) -> None:
        self.engine = self._fresh(content or self.engine.content)
        called, self._called = self._called, []
        for exhibit in called:
            if any((each.kind, each.id) == (exhibit.kind, exhibit.id) for each in self.exhibits()):
                self.call_up(exhibit)

    def exhibits(self) -> list[Exhibit]:
        content = self.engine.content
        found = [
            Exhibit(kind, key, entry.name, key.partition(":")[0] in content.mods)
            for kind in CALLABLE
            for key, entry in content.all(content.format.kinds[kind]).items()
            if kind != "floor" or key in content.played_floors
        ]
        return sorted(found, key=lambda each: not each.is_mods)

    def call_up(self, exhibit: Exhibit) -> Outcome:
        sim, content, key = self.engine.sim, self.engine.content, exhibit.id
        here = sim.world.position[HERO]
        if exhibit.kind in PLACES:
            self._called = []
        self._called.append(exhibit)
        spots = [
            at
            for at in free_tiles_near(sim, here, SPAWN_GAP)
            if sim.sees_tile(at) and at not in sim.world.things
        ]
        spot = max(
            spots, key=lambda at: (distance(at, here), at[0] - abs(at[1] - here[1])), default=None
        )
        if exhibit.kind in PLACES:
            floors.move_in(
                sim, showroom(content, sim.world.floor.depth, sim.rules.id, exhibit.kind, key)
            )
        elif exhibit.kind == "item":
            items.make_known(sim, content.items[key])
            count = content.items[key].stack[1] if content.items[key].stacks else 1
            items.hand_over(sim, items.create(sim, Item(key, count)))
        elif exhibit.kind == "spell":
            if key not in sim.profile(HERO).powers:
                growth.learn(sim, key)
        elif exhibit.kind == "status":
            statuses.start(sim, HERO, Condition(key, content.statuses[key].turns, self.level))
        elif exhibit.kind == "quest":
            story.move_quest(sim, content.quests[key], _next_stage(sim, content.quests[key]))
        elif spot and exhibit.kind == "monster":
            spawn_monster(sim, content.monsters[key], spot)
        elif spot and exhibit.kind == "feature":
            spawn_feature(sim, key, spot, in_the_open=True)
        elif spot:
            terrain.lay(sim, spot, content.terrains[key])
        return self.engine.settle()
