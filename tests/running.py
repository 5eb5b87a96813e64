"""Whole runs for tests: begun with a class, and played by a bot."""

import gzip

from game.bots.base import play
from game.bots.registry import BOTS
from game.cli.main import main
from game.modding.library import shipped_content
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import recording
from game.saves import player_runs
from game.world.run import Setup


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
    return run


def let_bot_play(game, commands, bot="careful", seed="1"):
    return play(BOTS[bot](game, seed), commands)[0]


def reopen(name=None):
    home = player_runs.player_home()
    return player_runs.resume(home, player_runs.find_run(home, name))


def drop_dead(run):
    """As if the process had been killed: the lock goes, and nothing more is written."""
    run._folder.close()


def lines_of(path):
    data = path.read_bytes()
    return (gzip.decompress(data) if data[:1] != b"{" else data).splitlines()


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
