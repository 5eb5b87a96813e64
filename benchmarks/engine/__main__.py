"""The benchmark's command line."""

import argparse
import gc
import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.engine import commands, rates, scaling, screens
from benchmarks.engine.inputs import Inputs
from benchmarks.engine.program import Program
from benchmarks.engine.timing import Broken, print_timings, time_cases
from game.cli import arguments as types
from game.cli.main import STARTUP_OBJECTS
from game.cli.streams import OutputLost, guarded_streams

TIMED = {"commands": commands.cases, "screens": screens.cases, "scaling": scaling.cases}
PARTS = (*TIMED, "rates")


def _executable(text: str) -> str:
    if found := shutil.which(text):
        return found
    raise argparse.ArgumentTypeError(f"'{text}' is not a program that can be run")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.engine",
        description="Time every command and screen on small and large inputs, worst first.",
    )
    add = parser.add_argument
    add("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; by default all")
    add(
        "--against",
        type=_executable,
        metavar="EVERDELVE",
        help="another version's program, to compare the rates with; alone, only they are run",
    )
    add("--only", default="", metavar="TEXT", help="only the work whose name holds this")
    add("--repeats", type=types.number(1, 100), default=3, metavar="N", help="by default 3")
    options = parser.parse_args()
    for part in options.parts:
        if part not in PARTS:
            parser.error(f"there is no part '{part}'; choose from {', '.join(PARTS)}")
    options.parts = options.parts or (["rates"] if options.against else PARTS)
    if options.against and "rates" not in options.parts:
        parser.error("--against compares the rates, so name that part too")
    return options


def _run(options: argparse.Namespace, inputs: Inputs) -> list[str]:
    """Returns what could not be timed."""
    cases = [case for part in options.parts if part in TIMED for case in TIMED[part](inputs)]
    cases = [case for case in cases if options.only in case.work]
    chosen = []
    if "rates" in options.parts:
        chosen = [rate for rate in rates.rates() if options.only in rate.work]
    if not (cases or chosen):
        return [f"no work has '{options.only}' in its name"]
    timings, faults = time_cases(cases, options.repeats)
    if timings:
        print_timings(timings)
    if "commands" in options.parts:
        faults += [f"{name}: add it to {commands.__name__}" for name in commands.untimed()]
    if "screens" in options.parts and not options.only:
        faults += [f"{name}: add it to {screens.__name__}" for name in screens.untimed()]
    if chosen:
        other = Program((options.against,), inputs.folder()) if options.against else None
        try:
            rates.print_rates(chosen, inputs.program, other, options.repeats)
        except Broken as error:
            faults.append(str(error))
    return faults


def main() -> int:
    options = _options()
    gc.set_threshold(STARTUP_OBJECTS)
    try:
        with guarded_streams(), tempfile.TemporaryDirectory() as scratch:
            faults = _run(options, Inputs(Path(scratch)))
            sys.stdout.flush()
    except OutputLost:
        return 1
    for fault in faults:
        print(f"Not timed: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
