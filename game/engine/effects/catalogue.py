"""Every effect, by the word that content writes after `do`."""

from game.engine.effects import goods, learning, minds, motion, places, statuses, trade, wounds
from game.engine.effects.base import Effect

EFFECTS: dict[str, type[Effect]] = {
    effect.keyword: effect
    for effect in (
        wounds.Damage,
        wounds.Heal,
        wounds.Restore,
        wounds.WeaponStrike,
        statuses.StartStatus,
        statuses.Cure,
        motion.Push,
        motion.Leap,
        motion.Swap,
        motion.Blink,
        motion.Cross,
        places.ChangeTerrain,
        places.Place,
        places.Become,
        places.Spring,
        places.Noise,
        minds.Summon,
        minds.Raise,
        minds.Split,
        minds.Sway,
        learning.Reveal,
        learning.Search,
        learning.Identify,
        learning.Discover,
        learning.Train,
        learning.Experience,
        goods.Give,
        goods.Loot,
        goods.Feed,
        goods.Take,
        goods.Steal,
        goods.Corrode,
        goods.Repair,
        goods.Improve,
        goods.Imbue,
        goods.Conceal,
        trade.Buy,
        trade.Sell,
        trade.Pilfer,
    )
}
