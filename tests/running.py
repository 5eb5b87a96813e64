"""Whole runs for tests: begun with a class, and played by a bot."""

import gzip
import json
import sys

from game.bots.base import play
from game.bots.registry import BOTS
from game.cli.main import main
from game.engine import game as engine_game
from game.modding.library import shipped_content
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import export, recording
from game.replay.cast import cast
from game.replay.jsonl import dumps
from game.saves import player_runs, proof
from game.world.run import Setup

EXPORTS = (export.rolls, export.morgue, lambda film: cast(film, range(len(film))))


def new_engine(hero_class, seed="1", content=None):
    content = content or shipped_content()
    build = find_build(content, None, hero_class, {})
    engine = LiveGame.begin(content, Setup("Tess", build.rules, seed))
    create(engine, build)
    return engine


def new_run(hero_class="fighter", seed="1", name="Tess", content=None):
    content = content or shipped_content()
    build = find_build(content, None, hero_class, {})
    run = player_runs.start(player_runs.player_home(), content, Setup(name, build.rules, seed))
    create(run, build)
    # As the player's first pause would.
    run.save()
    return run


def let_bot_play(game, commands, bot="careful", seed="1"):
    return play(BOTS[bot](game, seed), commands)[0]


def reopen(name=None):
    home = player_runs.player_home()
    return player_runs.resume(home, player_runs.find_run(home, name))


def drop_dead(run):
    """As if the process had been killed: the lock goes, and nothing more is written."""
    run._folder.close()


def upgrade_rules(patch):
    """Go on as a later release would, in which no command plays out as it was recorded."""
    version = engine_game.RULES_VERSION + 1
    for name, module in list(sys.modules.items()):
        if name.startswith("game.") and hasattr(module, "RULES_VERSION"):
            patch.setattr(module, "RULES_VERSION", version)
    real = proof.Proof.play_with_frames

    def strangely(self, start=0, may_run_ahead=False):
        if not self.is_same_rules and start < len(self.recorded.lines):
            raise proof.Diverged(self.commands + 1, 0, "the rules have changed")
        yield from real(self, start, may_run_ahead)

    patch.setattr(proof.Proof, "play_with_frames", strangely)


def take_over(recorded, commands):
    return player_runs.take_over(player_runs.player_home(), recorded, commands)


def summaries():
    return [record.summary for record in player_runs.player_home().records()]


def edited(line, change):
    """A line of JSON, after `change` has been at its data."""
    data = json.loads(line)
    change(data)
    return dumps(data)


def lines_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:1] != b"{" else data).splitlines()


def write_journal(path, lines):
    path.write_bytes(b"\n".join(lines) + b"\n")


def write_recording(path, lines):
    path.write_bytes(recording.packed(b"\n".join(lines) + b"\n"))
    return path


def cli(capsys, *words):
    """The exit status, the output and the errors of a command."""
    try:
        status = main([str(word) for word in words])
    except SystemExit as exit_:
        status = exit_.code
    return (status, *capsys.readouterr())
