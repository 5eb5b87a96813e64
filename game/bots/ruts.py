"""Noticing that two aims undo each other, so that a bot only steps to and fro."""

from collections import deque

from game.api.commands import Command, Step, Wait, plain_of
from game.api.view import Scene
from game.assist.routes import step_to
from game.core.grid import Pos

# So many steps on so few tiles, with nothing else done, are a rut.
STEPS, TILES = 40, 8


class Rut:
    """One is kept for each floor."""

    def __init__(self) -> None:
        self.trail: deque[Pos] = deque(maxlen=STEPS)

    def note_place(self, at: Pos) -> None:
        if not self.trail or self.trail[-1] != at:
            self.trail.append(at)

    def note_command(self, command: Command) -> None:
        if not isinstance(plain_of(command), Step | Wait):
            self.trail.clear()

    def step_to_shun(self, scene: Scene) -> Step | None:
        """In a rut, the step back. Dodging is no rut, however long it goes on."""
        trail = self.trail
        if len(trail) < STEPS or len(set(trail)) > TILES or scene.map.threatened:
            return None
        # So it is shunned only once on each tile, for there may be no other way out.
        trail.popleft()
        return step_to(scene, trail[-2])
