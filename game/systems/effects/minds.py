"""Effects that bring creatures in, or change whose side they are on."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from game.api.details import Intent
from game.api.events import Refused
from game.api.view import Side
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.text import counted, with_article
from game.packs.fields import MonsterId, Turns
from game.systems.awareness import alert, provoke
from game.systems.effects.base import Activation, CreatureEffect, Effect
from game.systems.harm import dismiss, overcome
from game.systems.sim import Sim
from game.systems.spawning import free_tiles_near, spawn_monster
from game.world.state import HERO

MOST_SERVANTS = 3
MOST_CREATURES = 400
# A creature with less life than this is too little to split.
SMALLEST_SPLIT = 0.3
# Healing the halves would otherwise let them fill the floor.
MOST_OF_A_KIND = 12
# Turns for which a distracted monster pays the hero no mind.
DISTRACTION = 6


def servants(use: Activation) -> list[Entity]:
    creatures = use.sim.world.creature.items()
    return [
        each for each, other in creatures if use.user is not None and other.summoner == use.user
    ]


def _charm_left(sim: Sim, entity: Entity | None) -> int | None:
    if entity is None or sim.world.side(entity) == sim.world.creature[entity].side:
        return None
    sources = sim.world.profile(entity).sources
    return max(
        (s.condition.turns for s in sources if s.condition and "charmed" in s.grants.flags),
        default=None,
    )


class Summon(Effect):
    """Brings in monsters that give no experience. A summoner keeps three at most."""

    keyword: ClassVar[str] = "summon"
    intent: ClassVar[Intent] = "summon"
    monster: MonsterId
    count: Annotated[int, Field(ge=1, le=8)] = 1
    turns: Turns | None = None
    """If left out, they stay."""
    side: Literal["user", "hostile", "freed"] = "user"
    """Its user's servants; foes; or free allies, who do not count against the three."""

    def act(self, use: Activation) -> None:
        for _ in range(self.count):
            self.conjure(use, use.at)

    def conjure(self, use: Activation, near: Pos) -> None:
        sim, world, user = use.sim, use.sim.world, use.user
        spots = free_tiles_near(sim, near)
        is_servant = user is not None and self.side == "user"
        # Servants cannot have servants, or their number would have no bound.
        barred = is_servant and user is not None and world.creature[user].conjured
        if not spots or barred or len(world.creature) >= MOST_CREATURES:
            return
        side: Side = "ally" if self.side == "freed" else "hostile"
        if is_servant and user is not None:
            side = world.side(user)
            for oldest in servants(use)[: -MOST_SERVANTS + 1]:
                dismiss(sim, oldest)
        entity = spawn_monster(
            sim, sim.content.monsters[self.monster], spots[0], side, use.level, True
        )
        world.creature[entity].summoner = user if is_servant else None
        # What a charmed monster calls up for the hero goes when the charm does.
        spans = [self.turns, _charm_left(sim, user) if is_servant else None]
        if turns := min(filter(None, spans), default=None):
            world.creature[entity].expires_on = sim.run.turn + turns
        world.mind[entity].hidden = False
        alert(sim, entity, world.position[HERO])
        sim.tell(entity, "appear", "warning" if side == "hostile" else "good")

    def worth(self, use: Activation) -> float:
        return 0.3 * min(self.count, MOST_SERVANTS - len(servants(use))) / (1 + len(servants(use)))

    def _whom(self, use: Activation) -> str:
        name = use.sim.content.monsters[self.monster].name
        whom = with_article(name) if self.count == 1 else counted(self.count, name)
        return whom + f" for {counted(self.turns, 'turn')}" if self.turns else whom

    def phrase(self, use: Activation) -> str:
        return f"{'frees' if self.side == 'freed' else 'summons'} {self._whom(use)}"


class Raise(Summon):
    """As summon, but each one uses up a corpse among the tiles that were covered."""

    keyword: ClassVar[str] = "raise"

    def _corpses(self, use: Activation) -> list[Entity]:
        world = use.sim.world
        tiles = [at for at in use.tiles if use.source != HERO or use.sim.sees_tile(at)]
        features = (each for at in tiles for each in world.features_at(at))
        return [each for each in features if world.feature[each].remains][: self.count]

    def check(self, use: Activation) -> None:
        if not self._corpses(use):
            raise Refused("There is no corpse there to raise.")

    def act(self, use: Activation) -> None:
        for corpse in self._corpses(use):
            at = use.sim.world.position[corpse]
            use.sim.world.destroy(corpse)
            self.conjure(use, at)

    def worth(self, use: Activation) -> float:
        return super().worth(use) if self._corpses(use) else 0.0

    def phrase(self, use: Activation) -> str:
        return f"raises corpses as {'up to ' * (self.count > 1)}{self._whom(use)}"


def _kin(sim: Sim, entity: Entity) -> int:
    kind = sim.world.creature[entity].kind
    return sum(other.kind == kind and other.conjured for other in sim.world.creature.values())


class Split(CreatureEffect):
    """A monster divides in two, sharing what life it has."""

    keyword: ClassVar[str] = "split"

    def affect(self, use: Activation, target: Entity) -> None:
        sim, world, vitals = use.sim, use.sim.world, use.sim.rules.vitals
        monster, spots = world.monster(target), free_tiles_near(sim, world.position[target], 1)
        if (
            not monster
            or not spots
            or vitals.life(target) < SMALLEST_SPLIT
            or vitals.remaining(target) < 2
            or _kin(sim, target) >= MOST_OF_A_KIND
        ):
            return
        creature, half = world.creature[target], vitals.remaining(target) // 2
        twin = spawn_monster(
            sim, monster, sim.run.whims.pick(spots), creature.side, creature.level, True
        )
        world.creature[twin].summoner = creature.summoner
        world.creature[twin].expires_on = creature.expires_on
        vitals.hurt(target, half, "blunt")
        vitals.hurt(twin, max(0, vitals.remaining(twin) - half), "blunt")
        world.mind[twin].hidden = False
        alert(sim, twin, world.position[HERO])
        sim.tell(target, "split in two", "warning")

    def phrase(self, use: Activation) -> str:
        return "splits in two"


class Sway(CreatureEffect):
    """Changes a monster's mind. A foe that yields or joins gives its experience, once."""

    keyword: ClassVar[str] = "sway"
    to: Literal["yield", "join", "forget", "anger"]

    def intent_in(self, sim: object) -> Intent:
        return "other" if self.to == "anger" else "hinder"

    def affect(self, use: Activation, target: Entity) -> None:
        sim = use.sim
        if target == HERO:
            return
        creature, mind = sim.world.creature[target], sim.world.mind[target]
        if self.to == "anger":
            provoke(sim, target, HERO)
            return
        mind.windup, mind.goal = None, None
        use.swayed.append(target)
        if self.to != "forget":
            # Wanderers and summons never run out, so they stand down but do not enlist.
            joins = creature.side == "ally" or (self.to == "join" and not creature.conjured)
            mind.mood, mind.hidden = "following" if joins else "waiting", False
            creature.side = "ally" if joins else "neutral"
            overcome(sim, target)
            for servant in [
                e for e, other in sim.world.creature.items() if other.summoner == target
            ]:
                dismiss(sim, servant)
        elif creature.side == "hostile":
            mind.mood, mind.sated_until = "unaware", sim.run.turn + DISTRACTION
            sim.tell(target, "lose track of you")

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        return {"yield": -1.0, "join": -1.0, "forget": -0.15, "anger": 0.0}[self.to]

    def phrase(self, use: Activation) -> str:
        return {
            "yield": "it stands down",
            "join": "it joins you",
            "forget": f"it forgets you for {DISTRACTION} turns",
            "anger": "it attacks",
        }[self.to]
