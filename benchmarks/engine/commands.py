"""Each command of the command line, from launch to its end or to its first screen."""

import argparse
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.engine.inputs import CONTENTS, HOMES, MISTAKES, REPLAYS, RUNS, Inputs, last_boss
from benchmarks.engine.program import Program
from benchmarks.engine.timing import Broken, Case, seconds
from benchmarks.latency import last_byte
from game.cli.parser import build_parser
from game.core import paths
from game.modding.packing import pack
from game.modding.workbench import install
from tests.ui.terminal import Terminal

# Setting the terminal up writes less than this, and any screen more.
SCREEN_BYTES = 2000
PATIENCE = 60
ONCE = ("",)
EXAMPLE = paths.CONTENT / "examples" / "saltworks"

# The inputs of each. FILE is the replay, MODS the content, PACK an example mod and DIR a new folder.
# FAULTY is a pack with a thousand mistakes, ZIP an example mod that has been packed, and DEATH
# a replay that ends in one.
PRINTING = {
    "--version": ONCE,
    "runs": HOMES,
    "builds MODS": CONTENTS,
    "sheet --class fighter MODS": CONTENTS,
    "duel --class fighter --monster core:goblin MODS": CONTENTS,
    "duel --class fighter --level 12 --monster BOSS": ONCE,
    "simulate --class fighter --seeds 1 --max-commands 100 MODS": CONTENTS,
    "simulate --class fighter --seeds 1": ONCE,
    "catalog --seed 1 --depth 1 MODS": CONTENTS,
    "catalog --seed 1 MODS": CONTENTS,
    "seeds --in 1-50 --find item:rapier": ONCE,
    "replay verify FILE": REPLAYS,
    "replay import FILE": ("a win",),
    "replay compare FILE FILE": REPLAYS,
    "replay review DEATH": ONCE,
    "replay export FILE --format cast": REPLAYS,
    "replay export FILE --format rolls": REPLAYS,
    "replay export FILE --format morgue": REPLAYS,
    "mod new DIR": ONCE,
    "mod check PACK FOLDERS": CONTENTS,
    "mod check FAULTY": tuple(MISTAKES),
    "mod check ZIP": ONCE,
    "mod pack PACK --out DIR": ONCE,
    "mod install PACK": ONCE,
    "mod remove saltworks": ONCE,
    "mod list MODS": CONTENTS,
    "mod list monster MODS": CONTENTS,
    "mod show core:goblin MODS": CONTENTS,
    "mod schema": ONCE,
    "mod schema --markdown": ONCE,
    "completion bash": ONCE,
}
FULL_SCREEN = {
    "": HOMES,
    "new --class fighter --seed 1 MODS": (*HOMES, "four copies"),
    "continue": (*RUNS, "many runs"),
    "replay watch FILE": REPLAYS,
    "mod try PACK MODS": CONTENTS,
}


def cases(inputs: Inputs) -> Iterator[Case]:
    for line, sizes in (PRINTING | FULL_SCREEN).items():
        shown = line.replace(" MODS", "").replace(" FOLDERS", "")
        for size in sizes:
            yield Case(f"everdelve {shown}".strip(), size, partial(_measure, inputs, line, size))


def _filled_in(inputs: Inputs, word: str, size: str) -> list[object]:
    match word:
        case "FILE":
            return [inputs.replay(size)]
        case "DEATH":
            return [inputs.death]
        case "FOLDERS":
            return list(inputs.mods(size))
        case "MODS":
            return [f"--mod={folder}" for folder in inputs.mods(size)]
        case "PACK":
            return [EXAMPLE]
        case "FAULTY":
            return [inputs.faulty_pack(size)]
        case "ZIP":
            return [pack(EXAMPLE, inputs.folder())[0]]
        case "DIR":
            return [inputs.folder() / "trial"]
        case "BOSS":
            return [last_boss()]
    return [word]


def _measure(inputs: Inputs, line: str, size: str) -> dict[str, float]:
    words = [str(each) for word in line.split() for each in _filled_in(inputs, word, size)]
    home = inputs.enter(size if size in HOMES or line == "continue" else "empty home")
    program = replace(inputs.program, home=home)
    if line in FULL_SCREEN:
        return {"": _to_first_screen(program, words)}
    if line.startswith("mod remove"):
        install(EXAMPLE)
    status = 1 if size in MISTAKES and "warnings" not in size else 0
    return {"": seconds(lambda: program.run(*words, status=status))}


def _to_first_screen(program: Program, words: list[str]) -> float:
    first, *rest = program.command
    home = {"EVERDELVE_HOME": str(program.home)}
    started, seen = time.perf_counter(), b""
    with Terminal(*rest, *words, program=first, size=(120, 40), environment=home) as terminal:
        while len(seen) < SCREEN_BYTES:
            ended, burst = last_byte(terminal, 1)
            seen += burst
            if terminal.process.poll() is not None or time.perf_counter() > started + PATIENCE:
                raise Broken(f"it showed no screen: {seen[-300:].decode(errors='replace')}")
    return float(ended - started)


def _commands_of(parser: argparse.ArgumentParser) -> Iterator[str]:
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for name, inner in action.choices.items():
                yield from [f"{name} {each}" for each in _commands_of(inner)] or [name]


def untimed() -> list[str]:
    """The commands that the tables above lack."""
    lines = [f"{line} " for line in PRINTING | FULL_SCREEN]
    return [
        f"everdelve {command}"
        for command in _commands_of(build_parser())
        if not any(line.startswith(f"{command} ") for line in lines)
    ]
