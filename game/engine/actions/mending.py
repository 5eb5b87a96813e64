"""What a spell or a deed would do for a hero who is recovering."""

from game.engine.effects.activation import Activation
from game.engine.effects.lists import EffectList
from game.engine.effects.statuses import Cure, StartStatus
from game.engine.effects.wounds import Heal
from game.world.run import HERO


def only_mends(effects: EffectList) -> bool:
    """It heals or cures, and does nothing that a player would want to be asked about."""
    if not (effects.has(Heal) or effects.has(Cure)) or effects.is_hostile:
        return False
    return all(isinstance(each, Heal | Cure | StartStatus) for each in effects)


def mean_healing(effects: EffectList, use: Activation) -> int:
    """For a hero with wounds enough."""
    life = sum(
        round(step.effect.usual(step.use, HERO) * step.times * step.chance)
        for step in effects.steps(use)
        if isinstance(step.effect, Heal) and HERO in step.effect.targets(step.use)
    )
    limit = use.strength.allowance
    return life if limit is None else min(life, limit)
