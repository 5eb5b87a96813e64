"""Each screen of the interface: opening it, and a key in it. Neither includes Textual's part."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from benchmarks.engine.inputs import CASTER, CONTENTS, HOMES, REPLAYS, RUNS, Inputs
from benchmarks.engine.timing import Broken, Case, seconds
from benchmarks.packs import write_pack
from game.api.commands import Insist, Use
from game.modding.library import load_packs
from game.modding.sandbox import Sandbox
from game.play.heroes import find_build
from game.replay import recording
from game.replay.film import Film
from game.ui.drawing.log import KEPT
from game.ui.modes import flow
from game.ui.modes.play import Play
from game.ui.modes.sandbox import SandboxMode
from game.ui.modes.tips import MOMENTS
from game.ui.shell import Mode, Shell
from tests.running import new_run, reopen
from tests.ui.driving import press

SIZE = (120, 40)


class Screen(NamedTuple):
    # The keys that lead to it. Only the last is timed.
    path: str
    key: str


AT_THE_TITLE = {
    "rulesets": Screen("n", "down"),
    "difficulties": Screen("n a enter", "down"),
    "naming a run": Screen("n a", "x"),
    "choosing a class": Screen("n b enter b", "down"),
    "allotting attributes": Screen("n a enter b enter enter", "left"),
    "allotting skills": Screen("n b enter b enter enter enter enter", "left"),
    "replays": Screen("r", "down"),
    "scores": Screen("s", "down"),
    "mods": Screen("m", "down"),
    "options": Screen("o", "down"),
    "keys": Screen("o h", "down"),
    "rebinding": Screen("o h enter", "escape"),
    "help": Screen("?", "down"),
    "manual page": Screen("?", "tab"),
}
IN_A_RUN = {
    "examine": Screen("x", "l"),
    "details": Screen("x enter", "down"),
    "powers": Screen("a", "down"),
    "aiming": Screen("a a", "l"),
    "feats": Screen("s", "down"),
    "amounts": Screen("z", "left"),
    "deeds": Screen("e", "down"),
    "drink or read": Screen("q", "down"),
    "pack": Screen("i", "down"),
    "dropping": Screen("d", "down"),
    "item": Screen("i a", "down"),
    "sheet": Screen("c", "pagedown"),
    "journal": Screen("G", "tab"),
    "surroundings": Screen("v", "down"),
    "travel": Screen("/", "down"),
    "bestiary": Screen("M", "down"),
    "palette": Screen(":", "s"),
    "question": Screen(": a b a n d enter", "escape"),
    "ending": Screen(": a b a n d enter space", "space"),
    "back to the title": Screen("S", "down"),
}
# For a hero who has drunk the wounding draught.
AT_CAMP = {
    "recovering": Screen("r", "down"),
    "brewing": Screen("e f", "down"),
}
IN_THE_VIEWER = {
    "viewer's markers": Screen("end g", "down"),
    "viewer's sheet": Screen("end c", "pagedown"),
    "viewer's pack": Screen("end i", "down"),
    "viewer's rolls": Screen("end m", "up"),
    "morgue": Screen("M", "pagedown"),
}

# A draught that stuns its drinker for many turns, on a floor with nobody to cut that short.
TRANCE = """
status.trance.flags = ["stunned"]
status.trance.turns = {size}
status.trance.each_turn = [{{ do = "damage", dice = "1" }}, {{ do = "heal", dice = "1d4+1" }}]
item.trial.effects = [{{ do = "status", status = "trance" }}]
"""
# A draught that calls up a harmless foe with a great deal of life.
GIANT = """
monster.giant = {{ extends = "goblin", frequency = 0, attack.damage = 0, endurance.pep = {size} }}
item.trial.effects = [{{ do = "summon", monster = "giant", side = "hostile" }}]
"""
WOUND = """
item.trial.effects = [{ do = "damage", dice = "8" }]
patch.class.fighter.kit.bitterleaf = 1
patch.class.fighter.kit.bone_dust = 1
"""
DRAUGHT = """
item.trial.extends = "healing_potion"
item.trial.name = "trial"
patch.class.fighter.kit.trial = 1
patch.role = { minion.groups = 0, soldier.groups = 0, brute.groups = 0 }
"""

_modes_timed: set[type[Mode]] = set()

Steps = dict[str, float]
# An empty shell, and the work that puts up its first screen.
Opening = tuple[Shell, Callable[[], object]]
Opener = Callable[[Inputs, str], Opening]


def _shell(inputs: Inputs, home: str = "empty home") -> Shell:
    inputs.enter(home)
    shell = Shell()
    shell.size = SIZE
    shell.tips_seen = list(MOMENTS)
    return shell


def _title(inputs: Inputs, home: str) -> Opening:
    shell = _shell(inputs, home)
    return shell, partial(flow.to_title, shell)


def _map(inputs: Inputs, home: str) -> Opening:
    shell = _shell(inputs, home)
    return shell, lambda: flow.play(shell, reopen())


def _map_with_log(inputs: Inputs, log: str) -> Opening:
    shell = _shell(inputs, "new run")
    film = Film(recording.read(inputs.replay("a win" if log == "full log" else "short replay")))
    messages = film.messages_until(len(film) - 1, 2 * KEPT)
    return shell, lambda: flow.play(shell, reopen(), recalled=messages)


def _viewer(inputs: Inputs, replay: str) -> Opening:
    path, shell = inputs.replay(replay), _shell(inputs)
    return shell, partial(flow.watch_file, shell, path)


def _sandbox(inputs: Inputs, content: str) -> Opening:
    mods, shell = inputs.mods(content), _shell(inputs)
    loaded = load_packs(mods).content
    build = find_build(loaded, None, CASTER, {})
    return shell, lambda: shell.push(SandboxMode(shell, Sandbox(mods, loaded, build, 1)))


def _drawn(shell: Shell, work: Callable[[], object]) -> float:
    took = seconds(work) + seconds(shell.describe) + seconds(shell.draw)
    _modes_timed.update(map(type, shell.modes[-1:]))
    return took


def _key(shell: Shell, key: str) -> float:
    return _drawn(shell, lambda: press(shell, key))


def _first_screen(inputs: Inputs, opener: Opener, size: str, keys: list[str]) -> Steps:
    shell, opening = opener(inputs, size)
    steps = {"open": _drawn(shell, opening)}
    for key in keys:
        steps[f"key {key}"] = _key(shell, key)
    shell.close_run()
    return steps


def _inner_screen(inputs: Inputs, opener: Opener, size: str, screen: Screen) -> Steps:
    shell, opening = opener(inputs, size)
    *lead, last = screen.path.split()
    try:
        opening()
        press(shell, *lead).draw()
        beneath = shell.mode
        steps = {"open": _key(shell, last)}
        if shell.mode is beneath:
            raise Broken(f"the keys '{screen.path}' opened nothing")
        steps[f"key {screen.key}"] = _key(shell, screen.key)
    finally:
        shell.close_run()
    return steps


def _taking_over(inputs: Inputs, replay: str) -> Steps:
    shell, opening = _viewer(inputs, replay)
    opening()
    press(shell, "end", "left", "left")
    # The interface may do the work in slices, and show its progress between them.
    slices = [_key(shell, "t")]
    while shell.run is None:
        if shell.mode.seconds_to_tick() is None:
            raise Broken("the run was not taken over")
        slices.append(_drawn(shell, shell.tick))
    shell.close_run()
    return {"in all": sum(slices), "longest freeze": max(slices)}


def _before_drinking(inputs: Inputs, pack: str) -> Opening:
    mod = write_pack(inputs.folder() / "trial", pack + DRAUGHT)
    shell = _shell(inputs)
    flow.play(shell, new_run("fighter", content=load_packs([mod]).content))
    assert isinstance(shell.mode, Play)
    controller = shell.mode.controller
    draught = next(item for item in controller.scene.pack if item.name == "trial")

    def drink() -> None:
        controller.submit(Insist(Use(draught.entity)))
        if draught in controller.scene.pack:
            raise Broken("the draught was not drunk")

    return shell, drink


def _wounded(inputs: Inputs, _: str) -> Opening:
    return _before_drinking(inputs, WOUND)


def _draught(inputs: Inputs, pack: str, size: int, keys: list[str]) -> Steps:
    shell, drink = _before_drinking(inputs, pack.format(size=size))
    steps = {"drink": _drawn(shell, drink)}
    for key in keys:
        steps[f"key {key}"] = _key(shell, key)
    shell.close_run()
    return steps


def cases(inputs: Inputs) -> Iterator[Case]:
    first_screens: list[tuple[str, Opener, tuple[str, ...], list[str]]] = [
        ("title", _title, HOMES, ["down"]),
        ("map", _map, RUNS, [".", "l", "o"]),
        ("viewer", _viewer, REPLAYS, ["right", "pagedown", "end", "left", "home"]),
        ("sandbox", _sandbox, CONTENTS, ["l"]),
    ]
    for name, opener, sizes, keys in first_screens:
        for size in sizes:
            yield Case(name, size, partial(_first_screen, inputs, opener, size, keys))
    inner_screens: list[tuple[dict[str, Screen], Opener, tuple[str, ...]]] = [
        (AT_THE_TITLE, _title, HOMES),
        ({"runs to continue": Screen("c", "down")}, _title, ("many runs",)),
        (IN_A_RUN, _map, RUNS),
        (AT_CAMP, _wounded, ("new run",)),
        ({"log": Screen("m", "up")}, _map_with_log, ("short log", "full log")),
        ({"log, searched": Screen("m", "e")}, _map_with_log, ("short log", "full log")),
        (IN_THE_VIEWER, _viewer, REPLAYS),
        ({"calling up": Screen("+", "g")}, _sandbox, CONTENTS),
    ]
    for screens, opener, sizes in inner_screens:
        for name, screen in screens.items():
            for size in sizes:
                yield Case(name, size, partial(_inner_screen, inputs, opener, size, screen))
    for replay in REPLAYS:
        yield Case("taking over at the end", replay, partial(_taking_over, inputs, replay))
    for turns in (70, 700):
        yield Case("long trance", f"{turns} turns", partial(_draught, inputs, TRANCE, turns, []))
    for life in (1000, 100_000):
        measure = partial(_draught, inputs, GIANT, life, ["x", "escape", "tab"])
        yield Case("huge health", f"{life:,} life", measure)


def untimed(kind: type[object] = Mode) -> list[str]:
    """Once the cases have run: the public kinds of mode that none of them put on the screen."""
    if inner := kind.__subclasses__():
        return [name for each in inner for name in untimed(each)]
    if kind in _modes_timed or kind.__name__.startswith("_"):
        return []
    return [f"the mode {kind.__name__}"]
