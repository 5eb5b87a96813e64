"""Starting, finding and reopening the player's runs."""

import secrets
import unicodedata
from collections.abc import Generator
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from itertools import chain, count
from typing import Any

from game.core import paths
from game.core.errors import GameError, UsageError, suggestion
from game.core.files import saving, write_atomically
from game.core.rng import Stream
from game.core.steps import finish
from game.core.text import has_control_characters, listed
from game.engine.game import RULES_VERSION
from game.packs.content import Content
from game.play.live_game import LiveGame
from game.play.rulesets import require_ruleset
from game.replay import recording
from game.replay.recorded_game import header_for
from game.replay.recording import Header, Recording
from game.replay.summary import daily_seed_of, is_the_days_own, summarise
from game.saves import reopening
from game.saves.carried import carried_content, fresh_engine
from game.saves.checkpoints import by_checkpoints_if_sound, rehearse
from game.saves.proof import Diverged, Proof
from game.saves.run import Run, snapshot_of
from game.saves.storage import home as home_module
from game.saves.storage.home import Home
from game.world import run as world_run

# The interface may not import storage or the world, so it takes these two from here.
Record = home_module.Record
Setup = world_run.Setup

LONGEST_NAME = 40
NAMES = (
    "Ansa",
    "Bram",
    "Cael",
    "Dorrit",
    "Edda",
    "Fenn",
    "Gudrun",
    "Hob",
    "Ilse",
    "Joss",
    "Kit",
    "Lorne",
)
RANDOM_SEEDS = 10**9


def player_home() -> Home:
    return Home(paths.home())


def random_seed() -> str:
    return str(secrets.randbelow(RANDOM_SEEDS))


def daily_seed() -> str:
    return daily_seed_of(f"{datetime.now(UTC):%Y-%m-%d}")


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split(" ")).strip()
    if not name or len(name) > LONGEST_NAME or has_control_characters(name):
        raise UsageError(f"A name is 1 to {LONGEST_NAME} characters, with no control characters.")
    return name


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def active_runs(home: Home) -> list[Record]:
    """The one played last comes first."""
    active = (record for record in home.records() if record.summary.state == "active")
    return sorted(active, key=lambda record: -record.played_at)


def _names_in_use(home: Home) -> set[str]:
    return {_folded(record.summary.name) for record in active_runs(home)}


def unused_name(home: Home, wish: str | None = None) -> str:
    taken = _names_in_use(home)
    wishes = [wish] if wish else Stream(secrets.randbits(64)).shuffled(NAMES)
    numbered = (f"{name} {number}" for number in count(2) for name in wishes)
    return next(name for name in chain(wishes, numbered) if _folded(name) not in taken)


def start(home: Home, content: Content, setup: Setup, daily: bool = False) -> Run:
    require_ruleset(content, setup.rules)
    engine = LiveGame.begin(content, setup)
    with home.locked():
        header = header_for(engine, daily=daily)
        why = _why_only_practice(home, header) if daily and header.scored else None
        header = replace(header, scored=False) if why else header
        run = _open_new(home, engine, header, content.as_json, [])
    if why:
        run.notices.append(why)
    return run


def _why_only_practice(home: Home, daily: Header) -> str | None:
    if not is_the_days_own(daily):
        return "A daily dungeon is scored only on its own day and at the usual difficulty."
    # However it was begun, a run on the seed has shown its floors.
    runs = (record.summary for record in home.records())
    first = next((run for run in runs if run.seed == daily.seed and not run.imported), None)
    if first is None:
        return None
    return f"Only the first attempt at today's dungeon is scored, and that was {first.name}'s."


def race(home: Home, rival: Recording, name: str) -> Run:
    """A run on the seed, content and difficulty of a recording that has been verified."""
    engine = fresh_engine(
        replace(rival, header=replace(rival.header, name=name)), carried_content(rival)
    )
    return _open_new(home, engine, header_for(engine), rival.content, [], rival)


def _open_new(
    home: Home,
    engine: LiveGame,
    header: Header,
    content: dict[str, Any] | bytes,
    lines: list[bytes],
    rival: Recording | None = None,
) -> Run:
    name, first_line = header.run_name, recording.header_line(header, content)
    with home.locked():
        if _folded(name) in _names_in_use(home):
            raise GameError(
                f"A run named '{name}' is still going. Continue it, or choose another name."
            )
        key = home.new_key(name)
        folder = home.folder(key)
        summary = summarise(Recording(folder.journal, header, first_line, lines))
        with saving(folder.path):
            folder.path.mkdir(parents=True)
        folder.lock(name)
        if rival:
            write_atomically(folder.rival, recording.packed(rival.journal))
        folder.write_journal(first_line, lines)
    if lines:
        folder.begin_snapshot(snapshot_of(engine, len(lines), folder))
        folder.wait_for_snapshot()
    home.note(key, summary)
    return Run(home, key, folder, header, engine, len(lines))


def find_run(home: Home, name: str | None) -> Record:
    """By name or by key; with neither, the one played last."""
    records = sorted(home.records(), key=lambda record: -record.played_at)
    named = records
    if name is not None:
        named = [r for r in records if _folded(name) == _folded(r.summary.name) or name == r.key]
        # 0.1.0 gave a practice copy the name of the run that it came from.
        named.sort(key=lambda record: not record.summary.scored)
    # A run whose journal is still there may have ended without being filed away.
    unfiled = [record for record in named if not record.is_filed]
    if unfiled:
        return unfiled[0]
    going = [record.summary.name for record in records if record.summary.state == "active"]
    if name is not None and named:
        last = max(named, key=lambda record: record.key).summary
        raise reopening.over(last.name, last.ending)
    if name is None or not going:
        raise GameError("There is no run to continue. Start one with `everdelve new`.")
    hint = suggestion(name, going) or f" The runs still going are {listed(going)}."
    raise GameError(f"No run is named '{name}'.{hint}")


def resume(home: Home, record: Record) -> Run:
    return reopening.reopen(home, record.key, record.summary.name)


def take_over(home: Home, recorded: Recording, commands: int) -> Run:
    """All of `taking_over` at once."""
    return finish(taking_over(home, recorded, commands))


def taking_over(home: Home, recorded: Recording, commands: int) -> Generator[int, None, Run]:
    """An unscored practice run that goes on from after this many of a recording's commands.

    It yields how many it has played, and makes no files until the last.
    """
    if recorded.header.rules_version != RULES_VERSION:
        raise GameError(
            "This was recorded under other rules, so it can be watched but not taken over."
        )
    engine = yield from by_checkpoints_if_sound(partial(_played_to, recorded, commands))
    if engine.view().ending:
        raise GameError("The run is over by then. Step back first.")
    with home.locked():
        name = unused_name(home, f"{recorded.header.name[:LONGEST_NAME]} practice")
        header = replace(header_for(engine, scored=False), run_name=name)
        return _open_new(home, engine, header, recorded.content, recorded.lines[:commands])


def _played_to(
    recorded: Recording, commands: int, may_skip: bool
) -> Generator[int, None, LiveGame]:
    proof = Proof(fresh_engine(recorded, carried_content(recorded)), recorded)
    if may_skip:
        proof.skip_towards(commands - 1)
    try:
        yield from proof.play_quickly(commands)
    except Diverged as divergence:
        raise GameError(f"This recording cannot be taken over: it {divergence}.") from None
    if may_skip:
        # The commands since the checkpoint may have brought a false part of it into view.
        rehearse(proof.engine)
    return proof.engine
