"""Starting, finding and reopening the player's runs."""

import secrets
import unicodedata
from dataclasses import replace
from datetime import UTC, datetime
from itertools import count

from game.core import paths
from game.core.errors import GameError, UsageError, suggestion
from game.core.files import saving
from game.core.rng import Stream
from game.core.text import has_control_characters, listed
from game.engine.game import RULES_VERSION
from game.packs.content import Content
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.recorded_game import RecordedGame, header_for
from game.replay.recorder import Recorder
from game.replay.summary import summarise
from game.saves import recovery
from game.saves.run import Run
from game.saves.storage import home as home_module
from game.saves.storage.home import Home
from game.saves.verify import Diverged, fresh_engine, replay_onto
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
    return f"daily {datetime.now(UTC):%Y-%m-%d}"


def clean_name(text: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split(" ")).strip()
    if not name or len(name) > LONGEST_NAME or has_control_characters(name):
        raise UsageError(f"A name is 1 to {LONGEST_NAME} characters, with no control characters.")
    return name


def _same_name(one: str, other: str) -> bool:
    return (
        len(
            {
                " ".join(unicodedata.normalize("NFC", name).casefold().split())
                for name in (one, other)
            }
        )
        == 1
    )


def active_runs(home: Home) -> list[Record]:
    """The one played last comes first."""
    active = (record for record in home.records() if record.summary.state == "active")
    return sorted(active, key=lambda record: -record.played_at)


def unused_name(home: Home, wish: str | None = None) -> str:
    taken = [record.summary.name for record in active_runs(home)]
    wishes = [wish[: LONGEST_NAME - 4]] if wish else Stream(secrets.randbits(64)).shuffled(NAMES)
    names = (name + f" {number}" * (number > 1) for number in count(1) for name in wishes)
    return next(name for name in names if not any(_same_name(name, other) for other in taken))


def start(home: Home, content: Content, setup: Setup, daily: bool = False) -> Run:
    engine = LiveGame.begin(content, setup)
    return _open_new(home, engine, header_for(engine, daily=daily), [], setup.name)


def _open_new(
    home: Home, engine: LiveGame, header: recording.Header, lines: list[bytes], name: str
) -> Run:
    with home.locked():
        if (
            any(_same_name(name, record.summary.name) for record in active_runs(home))
            and header.scored
        ):
            raise GameError(
                f"A run named '{name}' is still going. Continue it, or choose another name."
            )
        key = home.new_key(name)
        folder = home.folder(key)
        with saving(folder.path):
            folder.path.mkdir(parents=True)
        folder.lock(name)
        folder.write_journal(recording.header_line(header, engine.content.dump()), lines)
    run = Run(home, key, folder, header, engine, Recorder(engine, len(lines)))
    home.note(key, summarise(recording.Recording(folder.journal, header, None, lines)))
    return run


def find_run(home: Home, name: str | None) -> Record:
    """By name or by key; with neither, the one played last."""
    records = sorted(home.records(), key=lambda record: -record.played_at)
    named = [
        r for r in records if name is None or _same_name(name, r.summary.name) or name == r.key
    ]
    # A run whose journal is still there may have ended without being filed away.
    unfiled = [record for record in named if record.recording.parent.parent == home.runs]
    if unfiled:
        return unfiled[0]
    going = [record.summary.name for record in records if record.summary.state == "active"]
    if name is not None and named:
        raise GameError(f"The run '{named[-1].summary.name}' is over. {named[-1].summary.ending}.")
    if name is None or not going:
        raise GameError("There is no run to continue. Start one with `everdelve new`.")
    hint = suggestion(name, going) or f" The runs still going are {listed(going)}."
    raise GameError(f"No run is named '{name}'.{hint}")


def resume(home: Home, record: Record) -> Run:
    return recovery.resume(home, record.key, record.summary.name)


def take_over(home: Home, recorded: recording.Recording, commands: int) -> Run:
    """An unscored practice run that goes on from after this many of a recording's commands."""
    if recorded.header.rules_version != RULES_VERSION:
        raise GameError(
            "This was recorded under other rules, so it can be watched but not taken over."
        )
    game = RecordedGame(fresh_engine(recorded))
    try:
        replay_onto(game, recorded, 0, commands)
    except Diverged as divergence:
        raise GameError(f"This recording cannot be taken over: it {divergence}.") from None
    if game.view().ending:
        raise GameError("The run is over by then. Step back first.")
    header = replace(
        recorded.header, scored=False, daily=False, started=header_for(game.engine).started
    )
    run = _open_new(home, game.engine, header, recorded.lines[:commands], header.name)
    run.save()
    return run
