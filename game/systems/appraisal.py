"""How good gear is for this hero, and what is plainly worth picking up."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.rules.arms import arm_of
from game.systems.belongings import PACK_SIZE, displaced_by, has_room, stack_of
from game.systems.naming import is_known
from game.systems.sim import Sim
from game.world.state import HERO
from game.world.world import quality

# A property makes gear this much better, whatever it does.
PROPERTY_FACTOR = 1.12
# Pack slots left free, so that the pack is not stuffed with odds and ends.
SPARE_SLOTS = 4


def rating(sim: Sim, entity: Entity) -> float:
    item, kind = sim.world.item[entity], sim.world.kind_of(entity)
    if kind.slot is None or sim.rules.sheets.gear_refusal(kind):
        return 0.0
    if arm := arm_of(sim.world, entity):
        worth = sim.rules.attacks.rate(HERO, arm)
    elif kind.slot == "shield" and "hand" in displaced_by(sim, kind):
        return 0.0
    else:
        worth = kind.bonus.get("armor", 0) + kind.bonus.get("defense", 0) + quality(item)
        worth = max(0.1, worth + kind.value / 200)
    return round(worth * (PROPERTY_FACTOR if item.property or kind.artefact else 1), 3)


def can_learn_from(sim: Sim, spells: list[str]) -> bool:
    for key in spells:
        try:
            sim.rules.magic.check_learner(sim.content.spells[key])
        except Refused:
            continue
        if key not in sim.world.profile(HERO).powers and sim.content.spells[key].exists_under(
            sim.rules.id
        ):
            return True
    return False


def is_wanted(sim: Sim, entity: Entity) -> bool:
    world = sim.world
    item, kind, pack = world.item[entity], world.kind_of(entity), world.inventory[HERO]
    if kind.category == "gold":
        return True
    if item.discarded or not has_room(sim, kind) or kind.id == sim.content.dungeon.prize:
        return False
    held = pack.worn.get(kind.slot or "")
    freed = world.kind_of(held).weight if held is not None else 0
    weight = kind.weight * item.count if is_known(sim, kind) else 0
    if weight - freed > sim.rules.pacing.spare_load():
        return False
    if kind.stacks and stack_of(sim, HERO, kind.id) is not None:
        return kind.category != "tool" or bool(kind.effects)
    if kind.slot:
        return rating(sim, entity) > (rating(sim, held) if held is not None else 0)
    if kind.teaches:
        return can_learn_from(sim, kind.teaches)
    return kind.category in ("food", "potion") or len(pack.items) < PACK_SIZE - SPARE_SLOTS
