"""The commands that open the game itself: the title, `new`, `continue` and `replay watch`."""

import sys
from argparse import Namespace
from collections.abc import Callable

from game.cli.common import chosen_campaign, chosen_packs, legal_build, progress, warn
from game.core.errors import GameError, UsageError
from game.core.text import listed
from game.modding.campaigns import content_to_play
from game.modding.library import CLASH_HEADING, find_mods, load_packs, worded
from game.packs.difficulties import default_difficulty, find_difficulty
from game.play.heroes import create, first_build
from game.play.rulesets import refusals, require_ruleset
from game.replay import recording
from game.saves import player_runs
from game.saves.carried import carried_content
from game.saves.verify import replaying
from game.ui.modes import flow
from game.ui.modes.dialogs import notice
from game.ui.modes.guard import guarded
from game.ui.modes.new_run import choose_ruleset
from game.ui.modes.watch import Watch
from game.ui.shell import Shell
from game.world.run import Setup


def _new_shell() -> Shell:
    shell = Shell()
    # Rebuilding the run list can take a while, and progress can be printed only before play.
    shell.home.update_list(progress)
    return shell


def show(
    opening: Callable[[Shell], object], shell: Shell | None = None, plain: bool = False
) -> int:
    if not plain and not (sys.stdin.isatty() and sys.stdout.isatty() and sys.stderr.isatty()):
        raise GameError(
            "Everdelve needs a terminal to play in. Run it in one, with nothing redirected, or add --plain."
        )
    shell = shell or _new_shell()
    if plain:
        from game.ui.plain import session

        session.prepare(shell)
    opening(shell)
    if problems := [*shell.settings.problems, *dict.fromkeys(shell.home.notices)]:
        notice(shell, "Some files were passed over", problems)
    if plain:
        return session.run(shell)
    from game.ui.app import run

    return run(shell)


def title(options: Namespace) -> int:
    return show(flow.to_title, plain=options.plain)


def _is_made(options: Namespace) -> bool:
    return options.hero_class is not None or options.build is not None


def _refuse_flags(options: Namespace, flags: tuple[str, ...], why: str) -> None:
    if given := [f"--{flag}" for flag in flags if getattr(options, flag) not in (None, False, [])]:
        raise UsageError(f"{why}, so it takes no {listed(given, 'or')}.")


def _race(options: Namespace, name: str | None) -> int:
    _refuse_flags(
        options,
        ("seed", "daily", "mod", "campaign", "difficulty"),
        "A race has the recording's seed, content and difficulty",
    )
    rival = recording.read(options.against)
    with progress("Verifying", len(rival.lines)) as report:
        for index, _ in replaying(rival, "raced"):
            report(index)
    rules = rival.header.rules
    if options.rules not in (None, rules):
        raise UsageError(f"{rival.header.name} played {rules}, so a race is under those rules too.")
    options.rules = rules
    build = legal_build(options, carried_content(rival))[1] if _is_made(options) else None

    def opening(shell: Shell) -> None:
        run = player_runs.race(shell.home, rival, name or player_runs.unused_name(shell.home))
        flow.play(shell, run, create(run, build) if build else ())

    return show(opening, plain=options.plain)


def new(options: Namespace) -> int:
    name = player_runs.clean_name(options.name) if options.name is not None else None
    is_made = _is_made(options)
    if options.attr and not is_made:
        raise UsageError("--attr needs --class. Without either, character creation opens.")
    if options.against:
        return _race(options, name)
    shell = _new_shell()
    if options.daily:
        _refuse_flags(options, ("campaign",), "The daily dungeon is the same for everyone")
    seed = player_runs.daily_seed() if options.daily else options.seed or player_runs.random_seed()
    # Mods switched on at the title apply too, but not to the daily dungeon, which everyone shares.
    content, problems = content_to_play(
        [] if options.daily else shell.settings.values.mods,
        options.mod,
        chosen_campaign(options, options.mod),
    )
    warn(problems)
    require_ruleset(content, options.rules)
    difficulty = find_difficulty(content, options.difficulty)
    if options.daily and difficulty != default_difficulty(content):
        _refuse_flags(options, ("difficulty",), "The daily dungeon is the same for everyone")
    if not (options.rules or is_made):
        problems += refusals(content)
    build = legal_build(options, content)[1] if is_made else None

    def begin(rules: str) -> None:
        run = player_runs.start(
            shell.home,
            content,
            Setup(name or player_runs.unused_name(shell.home), rules, seed, difficulty),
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

    return show(opening, shell, options.plain)


def resume(options: Namespace) -> int:
    shell = _new_shell()
    record = player_runs.find_run(shell.home, options.name)
    return show(lambda shell: flow.resume(shell, record), shell, options.plain)


def watch(options: Namespace) -> int:
    recorded = recording.read(options.file)

    def opening(shell: Shell) -> None:
        flow.watch(shell, recorded)
        if options.turn is not None and isinstance(shell.mode, Watch):
            shell.mode.show_turn(options.turn)

    return show(opening, plain=options.plain)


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
