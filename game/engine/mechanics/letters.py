"""The letters of the hero's items. A habit such as `q a` must never reach a different thing."""

from string import ascii_lowercase, ascii_uppercase

from game.core.ecs import Entity
from game.engine.sim import Sim

# A freed letter goes to another kind of item only after this many more have been freed.
RESTING = 6


def assign(sim: Sim, item: Entity) -> None:
    run = sim.run
    letter = run.letters[item] = _next_letter(sim, sim.world.item[item].kind)
    run.freed_letters = [each for each in run.freed_letters if each[0] != letter]


def release(sim: Sim, item: Entity) -> None:
    sim.run.freed_letters.append((sim.run.letters.pop(item), sim.world.item[item].kind))


def _next_letter(sim: Sim, kind: str) -> str:
    """The one that this kind last had; else the longest unused, and a small one if possible."""
    freed = sim.run.freed_letters
    for letter, last_kind in reversed(freed):
        if last_kind == kind:
            return letter
    used = {*sim.run.letters.values(), *(letter for letter, _ in freed)}
    unused = [letter for letter in ascii_lowercase + ascii_uppercase if letter not in used]
    rested = [letter for letter, _ in freed[:-RESTING]]
    return min(unused + rested, key=str.isupper)
