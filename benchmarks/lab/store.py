"""Snapshots from the start of each floor and each fight of a bot's run, kept on disk."""

import gzip
import hashlib
import json
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import game as game_package
from benchmarks import internals
from benchmarks.lab.sides import Side
from benchmarks.lab.watching import is_fighting, watch
from game.api.view import View
from game.core.files import write_atomically
from game.packs.content import Content
from game.play.live_game import LiveGame

# A change to these cannot spoil a snapshot, and stored ones are wanted most while a bot is tuned.
PLAYERS = ("assist", "bots", "cli", "ui")


class Start(NamedTuple):
    # "floors" or "fights".
    kind: str
    depth: int
    # As JSON text, which nothing that is restored from it can change.
    snapshot: str


@dataclass(frozen=True)
class Store:
    folder: Path
    # Whose runs these are.
    side: Side
    most_commands: int

    def starts(self, hero_class: str, seed: str, last_depth: int) -> list[Start]:
        """At least those down to this depth, or to where the run ended."""
        path = self._path(hero_class, seed)
        try:
            covered, rows = json.loads(gzip.decompress(path.read_bytes()))
            if covered >= last_depth:
                return [Start(*row) for row in rows]
        except (OSError, EOFError, ValueError, zlib.error):
            pass  # Missing or damaged, it is made again.
        starts = self._gather(hero_class, seed, last_depth)
        write_atomically(path, gzip.compress(json.dumps([last_depth, starts]).encode(), 3))
        return starts

    def _path(self, hero_class: str, seed: str) -> Path:
        side = self.side
        run = [
            side.bot,
            side.attributes,
            side.build(hero_class, seed).build_id,
            hero_class,
            seed,
            self.most_commands,
        ]
        name = _digest(json.dumps(run, sort_keys=True).encode())
        return self.folder / f"{_engine_digest()}-{_content_digest(side.content)}" / f"{name}.gz"

    def _gather(self, hero_class: str, seed: str, last_depth: int) -> list[Start]:
        game = internals.new_game(self.side.content, self.side.build(hero_class, seed), seed)
        starts: list[Start] = []

        def keep(kind: str) -> None:
            starts.append(Start(kind, game.view().depth, json.dumps(game.snapshot())))

        def look(before: View, after: View) -> bool:
            if after.depth > last_depth:
                return True
            has_arrived = internals.floor_of(after) != internals.floor_of(before)
            if has_arrived:
                keep("floors")
            if is_fighting(after) and (has_arrived or not is_fighting(before)):
                keep("fights")
            return False

        keep("floors")
        if is_fighting(game.view()):
            keep("fights")
        watch(game, self.side.bot, seed, look, self.most_commands)
        return starts

    def restore(self, start: Start, content: Content) -> LiveGame | None:
        """None if the snapshot does not fit this content."""
        own = self.side.content
        if not internals.maps_carry_over(own, content):
            return None
        # The engine would not miss an entry until the middle of a fight.
        if any(json.dumps(key) in start.snapshot for key in _ids_lost(own, content)):
            return None
        try:
            return LiveGame.restore(content, json.loads(start.snapshot))
        except ValueError:
            return None


@cache
def _ids_lost(old: Content, new: Content) -> set[str]:
    kept = new.dump()["entries"]
    entries = old.dump()["entries"]
    return {key for kind in entries for key in entries[kind] if key not in kept[kind]}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@cache
def _content_digest(content: Content) -> str:
    return _digest(json.dumps(content.dump(), sort_keys=True).encode())


@cache
def _engine_digest() -> str:
    root = Path(game_package.__file__).parent
    files = [path for path in root.rglob("*.py") if path.relative_to(root).parts[0] not in PLAYERS]
    return _digest(b"".join(path.read_bytes() for path in sorted(files)))
