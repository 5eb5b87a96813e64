"""How good gear is for this hero, and what is plainly worth picking up."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.engine.queries.packs import count_of, displaced_by, lack_for
from game.engine.sim import Sim
from game.rules.arms import arm_from
from game.world.components import Item
from game.world.components.things import quality
from game.world.run import HERO

# A property makes gear this much better, whatever it does.
PROPERTY_FACTOR = 1.12


def rating(sim: Sim, entity: Entity, item: Item) -> float:
    kind = sim.content.items[item.kind]
    if kind.slot is None or sim.rules.sheets.gear_refusal(kind):
        return 0.0
    if arm := arm_from(sim.content, item, entity):
        worth = sim.rules.attacks.rate(HERO, arm)
    elif kind.slot == "shield" and "hand" in displaced_by(sim, kind):
        return 0.0
    else:
        worth = kind.bonus.get("armor", 0) + kind.bonus.get("defense", 0) + quality(item)
        worth = max(0.1, worth + kind.value / 200)
    return round(worth * (PROPERTY_FACTOR if item.property or kind.artefact else 1), 3)


def can_learn(sim: Sim, key: str) -> bool:
    spell = sim.content.spells[key]
    try:
        sim.rules.magic.check_learner(spell)
    except Refused:
        return False
    return key not in sim.profile(HERO).powers and spell.exists_under(sim.rules.id)


def is_wanted(sim: Sim, entity: Entity, item: Item) -> bool:
    return is_worth_having(sim, entity, item) and lack_for(sim, item) is None


def is_worth_having(sim: Sim, entity: Entity, item: Item) -> bool:
    world = sim.world
    kind, pack = sim.content.items[item.kind], world.inventory[HERO]
    if kind.category == "gold":
        return True
    if entity in sim.tables.discarded or kind.id == sim.content.dungeon.prize:
        return False
    held = pack.worn.get(kind.slot or "")
    if kind.stacks and count_of(sim, HERO, kind.id):
        return kind.category != "tool" or bool(kind.effects)
    if kind.slot:
        to_beat = 0.0 if held is None else rating(sim, held, world.item[held])
        return rating(sim, entity, item) > to_beat
    if kind.teaches:
        return any(can_learn(sim, key) for key in kind.teaches)
    return True
