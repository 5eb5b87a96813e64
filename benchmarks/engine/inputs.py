"""The small and large inputs. Each is made when it is first wanted."""

import json
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from benchmarks.engine.program import Program
from benchmarks.engine.timing import Broken
from benchmarks.packs import write_pack
from game.api.commands import Abandon, Insist
from game.core import paths
from game.modding.library import load_packs, shipped_content
from game.packs.content import bare
from game.replay import recording
from game.replay.film import Film
from game.saves import player_runs
from tests.running import let_bot_play, new_run

# It has powers to aim and amounts to set, so it can open every screen.
CASTER = "mystic"
LATE_FLOOR = 11
SHORT_RUN = 100
ENDED_RUNS, ACTIVE_RUNS = 200, 20
# The entry that a faulty pack has a thousand of, and how many files they are spread over.
_BAD_ID = '[trait.marsh_{n}]\n[monster.m{n}]\nextends = "rat"\ntraits = ["mrash_{n}"]\n'
MISTAKES = {
    "1,000 bad ids": (_BAD_ID, 1),
    "1,000 bad ids, 400 files": (_BAD_ID, 400),
    "1,000 unknown keys": ('[monster.m{n}]\nextends = "rat"\nlevle{n} = 1\n', 1),
    "1,000 warnings": ("[trait.unused_{n}]\n", 1),
}


def last_boss() -> str:
    content = shipped_content()
    bosses = [each for each in content.monsters.values() if content.roles[each.role].boss]
    return max(bosses, key=lambda each: each.level).id


class Inputs:
    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.program = Program((sys.executable, "-m", "game"), self.folder())

    def folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))

    def enter(self, home: str = "empty home") -> Path:
        """Move into a fresh copy of a home folder, so that no timing changes another's input."""
        makers: dict[str, Callable[[], Path]] = {
            "empty home": self.folder,
            "many runs": lambda: self._many_runs,
            "new run": lambda: self._new_run,
            f"floor {LATE_FLOOR}": lambda: self._late_run,
            "four copies": lambda: self._run_with_copies,
        }
        copy = Path(shutil.copytree(makers[home](), self.folder() / "home"))
        os.environ["EVERDELVE_HOME"] = str(copy)
        return copy

    def replay(self, name: str) -> Path:
        return self._win if name == "a win" else self._short_replay

    def mods(self, content: str) -> list[Path]:
        return self._copies if content == "four copies" else []

    def faulty_pack(self, mistakes: str) -> Path:
        entry, files = MISTAKES[mistakes]
        folder = write_pack(self.folder() / "faulty", "")
        for file in range(files):
            text = "".join(entry.format(n=number) for number in range(file, 1000, files))
            (folder / f"{file}.toml").write_text(text)
        return folder

    @cached_property
    def _win(self) -> Path:
        return self.program.record_first("won", CASTER).path

    @cached_property
    def death(self) -> Path:
        return self.program.record_first("dead", CASTER).path

    @cached_property
    def _short_replay(self) -> Path:
        words = ("--max-commands", SHORT_RUN, "--record", self.folder())
        return Path(self.program.simulate(CASTER, 1, *words)["runs"][0]["recording"])

    @cached_property
    def _new_run(self) -> Path:
        home = self.enter()
        new_run(CASTER).close()
        return home

    @cached_property
    def _run_with_copies(self) -> Path:
        home = self.enter()
        new_run(CASTER, content=load_packs(self._copies).content).close()
        return home

    @cached_property
    def _late_run(self) -> Path:
        """The win, taken over at its last calm moment on the late floor."""
        recorded = recording.read(self._win)
        film, calm = Film(recorded), None
        for index in range(len(film)):
            view = film.view(index)
            if view.depth != LATE_FLOOR or view.scene is None or view.choice:
                continue
            if not (view.scene.hero.in_combat or view.scene.threats):
                calm = index
        if calm is None:
            raise Broken(f"the win has no calm moment on floor {LATE_FLOOR}")
        home = self.enter()
        player_runs.take_over(player_runs.player_home(), recorded, calm + 1).close()
        return home

    @cached_property
    def _many_runs(self) -> Path:
        home = self.enter()
        for number in range(ACTIVE_RUNS):
            run = new_run(CASTER, str(number), f"Hero {number}")
            let_bot_play(run, SHORT_RUN)
            run.close()
        ended = new_run(CASTER, name="Ended")
        ended.submit(Insist(Abandon()))
        for number in range(ENDED_RUNS - 1):
            copy = ended.recording_path.with_stem(f"{1000 + number}-ended")
            shutil.copy(ended.recording_path, copy)
        # Listing them once enters the copies in the history, as if each had been played.
        player_runs.player_home().records()
        return home

    @cached_property
    def _copies(self) -> list[Path]:
        """Three more copies of all the shipped entries but terrain and the frame of the dungeon."""
        deeds = [bare(key) for key in shipped_content().deeds if key.startswith("core:")]
        left_out = shutil.ignore_patterns("dungeon.toml", "terrain.toml")
        copies = [self.scratch / f"copy{number}" for number in range(3)]
        for folder in copies:
            shutil.copytree(paths.CONTENT / "core", folder, ignore=left_out)
            (folder / "mod.toml").write_text(
                f'id = "{folder.name}"\nname = "Copy"\nversion = "1"\nrequires = ["core"]'
            )
            for file in folder.rglob("*.toml"):
                text = re.sub(r"(?ms)^\[terrain\b.*?(?=^\[(?!terrain)|\Z)", "", file.read_text())
                file.write_text(text)
            (folder / "host.toml").write_text(
                f'feature.host = {{ glyph = "?", deeds = {json.dumps(deeds)} }}'
            )
        return copies


HOMES = ("empty home", "many runs")
RUNS = ("new run", f"floor {LATE_FLOOR}", "four copies")
REPLAYS = ("short replay", "a win")
CONTENTS = ("shipped content", "four copies")
