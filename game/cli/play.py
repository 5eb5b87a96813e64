"""The commands that open the game itself: the title, `new`, `continue` and `replay watch`."""

import sys
from argparse import Namespace
from collections.abc import Callable

from game.cli.common import chosen_campaign, chosen_packs, legal_build, progress, warn
from game.core.errors import GameError, UsageError
from game.modding.campaigns import content_to_play
from game.modding.library import CLASH_HEADING, find_mods, load_packs, worded
from game.play.heroes import create, first_build
from game.play.rulesets import refusals, require_ruleset
from game.replay import recording
from game.saves import player_runs
from game.ui.modes import flow
from game.ui.modes.dialogs import notice
from game.ui.modes.guard import guarded
from game.ui.modes.title import choose_ruleset
from game.ui.shell import Shell
from game.world.run import Setup


def _new_shell() -> Shell:
    shell = Shell()
    # Rebuilding the run list can take a while, and progress can be printed only before play.
    shell.home.update_list(progress)
    return shell


def show(opening: Callable[[Shell], object], shell: Shell | None = None) -> int:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise GameError(
            "Everdelve needs a terminal to play in. Run it in one, with nothing redirected."
        )
    shell = shell or _new_shell()
    opening(shell)
    if problems := [*shell.settings.problems, *dict.fromkeys(shell.home.notices)]:
        notice(shell, "Some files were passed over", problems)
    from game.ui.app import run

    return run(shell)


def title(options: Namespace) -> int:
    return show(flow.to_title)


def new(options: Namespace) -> int:
    shell = _new_shell()
    name = player_runs.clean_name(options.name) if options.name is not None else None
    is_made = options.hero_class is not None or options.build is not None
    if options.attr and not is_made:
        raise UsageError("--attr needs --class. Without either, character creation opens.")
    if options.daily and options.campaign is not None:
        raise UsageError("The daily dungeon is the same for everyone, so it takes no --campaign.")
    seed = player_runs.daily_seed() if options.daily else options.seed or player_runs.random_seed()
    # Mods switched on at the title apply too, but not to the daily dungeon, which everyone shares.
    content, problems = content_to_play(
        [] if options.daily else shell.settings.values.mods,
        options.mod,
        chosen_campaign(options, options.mod),
    )
    warn(problems)
    require_ruleset(content, options.rules)
    if not (options.rules or is_made):
        problems += refusals(content)
    build = legal_build(options, content)[1] if is_made else None

    def begin(rules: str) -> None:
        run = player_runs.start(
            shell.home,
            content,
            Setup(name or player_runs.unused_name(shell.home), rules, seed),
            options.daily,
        )
        run.notices += problems
        flow.play(shell, run, create(run, build) if build else ())

    def opening(shell: Shell) -> None:
        if rules := build.rules if build else options.rules:
            begin(rules)
        else:
            flow.to_title(shell)
            choose_ruleset(
                shell, lambda rules: guarded(shell, lambda: begin(rules)), content.rulesets
            )

    return show(opening, shell)


def resume(options: Namespace) -> int:
    shell = _new_shell()
    record = player_runs.find_run(shell.home, options.name)
    return show(lambda shell: flow.resume(shell, record), shell)


def watch(options: Namespace) -> int:
    recorded = recording.read(options.file)
    return show(lambda shell: flow.watch(shell, recorded))


def try_mod(options: Namespace) -> int:
    from game.modding.sandbox import Sandbox
    from game.ui.modes.sandbox import SandboxMode

    chosen = chosen_packs(options, [options.folder, *options.mod], is_implied=True)
    folders = find_mods(chosen.mods)
    loaded = load_packs(folders, chosen.campaign)
    content, clashes = loaded.content, worded(loaded.clashes)
    warn(clashes)
    if options.hero_class is None and options.build is None:
        options.hero_class = first_build(content, options.rules).class_id
    sandbox = Sandbox(folders, content, legal_build(options, content)[1], options.level)

    def opening(shell: Shell) -> None:
        shell.push(SandboxMode(shell, sandbox))
        if clashes:
            notice(shell, CLASH_HEADING, clashes)

    return show(opening)
