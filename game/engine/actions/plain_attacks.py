"""What the Tab key needs to know to choose a plain attack."""

from game.api.details import Aim
from game.core.ecs import Entity
from game.engine.actions.occasions import Occasion
from game.engine.effects.forecast import foreseen_strike
from game.engine.effects.lists import EffectList
from game.engine.effects.minds import Summon
from game.engine.effects.places import ChangeTerrain, Place
from game.engine.effects.pushing import Push
from game.engine.effects.statuses import StartStatus
from game.engine.effects.wounds import Damage
from game.engine.sim import Sim
from game.packs.schemas.powers import Power, Spell
from game.rules.arms import arms
from game.world.run import HERO


def plain_damage(power: Power, effects: EffectList) -> frozenset[str]:
    """Its types of damage, if it is a spell that wounds one target and does nothing else."""
    if not isinstance(power, Spell) or power.shape not in ("bolt", "touch"):
        return frozenset()
    wounds = [each for each in effects if isinstance(each, Damage) and each.on == "target"]
    if len(wounds) < len(effects.parts) or any(each.at or each.within for each in effects):
        return frozenset()
    return frozenset(each.type for each in wounds)


def _is_power_vital(sim: Sim) -> bool:
    return any(each.role == "power" and each.is_vital for each in sim.rules.sheets.meters(HERO))


def may_kill(sim: Sim, effects: EffectList) -> bool:
    """Where blows take from the power meter, harm to the mind alone only knocks out."""
    for each in effects:
        if isinstance(each, Damage) and each.type == "mind" and _is_power_vital(sim):
            continue
        festers = isinstance(each, StartStatus) and sim.content.statuses[each.status].each_turn
        is_indirect = festers or isinstance(each, Push | Summon | ChangeTerrain | Place)
        if each.on != "self" and (is_indirect or each.intent_in(sim.content) == "harm"):
            return True
    return False


def attack_worth(sim: Sim, foe: Entity, mean_damage: float) -> float:
    """The share of its life that the hero's plain attack takes, with any second blow."""
    blows, vitals = 1 + sim.rules.attacks.would_follow_up(HERO), sim.rules.vitals
    return min(blows * mean_damage, vitals.remaining(foe)) / vitals.capacity(foe)


def close_attack(sim: Sim, foe: Entity) -> Aim:
    """The worth and the time of a blow with the close weapon, were the foe within its reach."""
    rules, arm = sim.rules, arms(sim.world, HERO)[0]
    damage = rules.attacks.mean_damage(foreseen_strike(sim, HERO, foe, arm))
    worth = attack_worth(sim, foe, damage)
    time = rules.pacing.attack_cost(HERO, arm).time / rules.vitals.capabilities(HERO).turn_size
    return Aim(worth=worth, time=time)


def is_parleying(sim: Sim, foe: Entity) -> bool:
    """It has stopped to talk, and a further line of that talk is open. Any alarm ends it."""
    monster = sim.world.monster(foe)
    if foe not in sim.tables.ignores_hero_until or monster is None:
        return False
    if (talk := sim.run.story.talk) and talk.partner == foe:
        return True
    for key in monster.deeds:
        deed = sim.content.deeds[key]
        occasion = Occasion(deed, sim.world.position[foe], creature=foe)
        if deed.after and sim.world.floor.tried.get(occasion.key(deed.after)):
            return True
    return False
