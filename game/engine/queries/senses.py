"""What monsters can see, and how hard it is to slip past them."""

from game.api.view import Mood
from game.core.ecs import Entity
from game.core.fields import within
from game.core.grid import Pos, distance, line
from game.engine.queries.checks import challenge_of
from game.engine.sim import Sim
from game.packs.schemas.places import Terrain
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
        is_near = within(eye, at, sim.sight_radius(HERO))
        view = sim.sight() if is_near else world.layers.sight.view_from(at, radius)
        return view[eye[1] * WIDTH + eye[0]] > 0

    def is_clear(tile: Pos) -> bool:
        return world.terrain(tile).transparent

    return all(map(is_clear, line(eye, at, is_clear)[:-1]))


def sneak_check(sim: Sim, watcher: Entity) -> Check:
    world = sim.world
    x, y = at = world.position[HERO]
    gap, is_lit = distance(at, world.position[watcher]), world.layers.light.lit().item(y, x)
    return sneak_check_at(sim, watcher, gap, world.terrain(at), is_lit)


def sneak_check_at(sim: Sim, watcher: Entity, gap: int, ground: Terrain, is_lit: bool) -> Check:
    """As it would be with the hero this far off, on this ground."""
    world, roll = sim.world, sim.content.dungeon.sneak
    situation = (
        ("distance", gap - EVEN_DISTANCE),
        ("it sleeps", SLEEPER_BONUS if world.mind[watcher].mood == "asleep" else 0),
        ("light", -LIGHT_PENALTY if is_lit else 0),
        (ground.name, ground.cover),
    )
    task, challenge = sim.content.tasks[roll.task], challenge_of(sim, watcher, roll.difficulty)
    return sim.rules.checks.task(HERO, task, challenge, nonzero(situation), passive=True)


def is_off_guard(sim: Sim, entity: Entity) -> bool:
    """Whether it has yet to notice the hero."""
    return sim.world.mind[entity].mood in ("asleep", "unaware", "feuding")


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
