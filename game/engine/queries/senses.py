"""What monsters can see, and how hard it is to slip past them."""

from game.api.view import Mood
from game.core.ecs import Entity
from game.core.fields import within
from game.core.grid import Pos, distance, line
from game.engine.queries.checks import challenge_of
from game.engine.sim import Sim
from game.rules.shared import nonzero
from game.rules.terms import Check
from game.world.floor import WIDTH
from game.world.run import HERO

SLEEPER_BONUS = 8
LIGHT_PENALTY = 3
# Sneaking is unmodified at this distance, and a point easier for each tile more.
EVEN_DISTANCE = 3


def perceives(sim: Sim, viewer: Entity, target: Entity) -> bool:
    """Whether a monster has a clear look at another creature."""
    world = sim.world
    eye, at = world.position[viewer], world.position[target]
    radius = sim.sight_radius(viewer)
    if not within(eye, at, radius):
        return False
    if not sim.has(viewer, "true_sight"):
        if target in sim.tables.hidden:
            return False
        if sim.has(target, "invisible") and distance(eye, at) > 1:
            return False
    if target == HERO:
        # Monsters see the hero along the hero's own lines, so that sight is symmetric.
        reach = max(radius, sim.sight_radius(HERO))
        return world.layers.sight.view_from(at, reach)[eye[1] * WIDTH + eye[0]] > 0

    def is_clear(tile: Pos) -> bool:
        return world.terrain(tile).transparent

    return all(map(is_clear, line(eye, at, is_clear)[:-1]))


def sneak_check(sim: Sim, watcher: Entity) -> Check:
    world, roll = sim.world, sim.content.dungeon.sneak
    x, y = at = world.position[HERO]
    situation = (
        ("distance", distance(at, world.position[watcher]) - EVEN_DISTANCE),
        ("it sleeps", SLEEPER_BONUS if world.mind[watcher].mood == "asleep" else 0),
        ("light", -LIGHT_PENALTY if world.layers.light.lit().item(y, x) else 0),
        (world.terrain(at).name, world.terrain(at).cover),
    )
    task, challenge = sim.content.tasks[roll.task], challenge_of(sim, watcher, roll.difficulty)
    return sim.rules.checks.task(HERO, task, challenge, nonzero(situation), passive=True)


def apparent_mood(sim: Sim, entity: Entity) -> Mood:
    """Its own mood, unless a status has taken over."""
    world, flags = sim.world, sim.profile(entity).flags
    if sim.is_out(entity):
        return "out"
    if "helpless" in flags:
        return "asleep"
    if "afraid" in flags:
        return "fleeing"
    if "charmed" in flags and world.is_foe_at_heart(entity):
        return "following"
    return world.mind[entity].mood
