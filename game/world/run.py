"""What is true of the run as a whole."""

from dataclasses import dataclass, field
from typing import Literal

from game.api.commands import Answer
from game.core.clock import DAY
from game.core.ecs import Entity
from game.core.rng import Stream
from game.world.causes import Cause
from game.world.dungeon import LeftFloor
from game.world.story import Story

HERO: Entity = 1
# Long enough before any turn that no fight is on.
LONG_AGO = -10


@dataclass(frozen=True)
class Setup:
    """Everything besides content and commands that decides a run."""

    name: str
    rules: str
    seed: str
    # A full id. Empty stands for the content's default.
    difficulty: str = ""


@dataclass(frozen=True)
class Fate:
    state: Literal["won", "lost", "dead", "abandoned"]
    # What killed the hero.
    cause: Cause | None = None
    # The entry of an ending that content brought about, and what the player reads of it.
    ending: str | None = None
    epilogue: tuple[str, ...] = ()


@dataclass
class RunState:
    setup: Setup
    # Separate streams, so that a change to how monsters think leaves the dice alone.
    dice: Stream
    ai_rng: Stream
    next_entity: Entity = HERO + 1
    turn: int = 0
    # By id, in the order in which they were left.
    floors_left: dict[str, LeftFloor] = field(default_factory=dict)
    # Who has yet to act in this round. The first one's turn has begun.
    queue: list[Entity] = field(default_factory=list)
    # Goes up whenever the hero gets to act, or would but for being stunned or asleep.
    hero_chances: int = 0
    # The last turn on which a foe that had noticed the hero was near.
    threatened_on: int = LONG_AGO
    # One is near right now.
    is_hunted: bool = False
    fed_until: int = DAY
    # The hero has been wounded since wounds were last tended.
    fresh_wounds: bool = False
    answers: dict[str, Answer] = field(default_factory=dict)
    draft: Answer | None = None
    identified: list[str] = field(default_factory=list)
    recipes: list[str] = field(default_factory=list)
    # The ingredients whose virtues the hero knows.
    studied: list[str] = field(default_factory=list)
    # The letter of each carried item; and each freed letter with the kind that had it, oldest first.
    letters: dict[Entity, str] = field(default_factory=dict)
    freed_letters: list[tuple[str, str]] = field(default_factory=list)
    story: Story = field(default_factory=Story)
    ending: Fate | None = None

    @classmethod
    def begin(cls, setup: Setup) -> "RunState":
        return cls(setup, Stream.named(setup.seed, "rules"), Stream.named(setup.seed, "ai"))
