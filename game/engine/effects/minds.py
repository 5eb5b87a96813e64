"""Effects that bring creatures in, or change whose side they are on."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.text import counted, with_article
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect, Effect
from game.engine.mechanics import minds
from game.engine.mechanics.growth import overcome
from game.engine.mechanics.spawning import dismiss, servants_of, spawn_monster
from game.engine.queries.ground import free_tiles_near
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.fields import MonsterId, Turns
from game.world.factions import DENIZENS, PARTY
from game.world.run import HERO

MOST_SERVANTS = 3
MOST_CREATURES = 400
# A creature with less life than this is too little to split.
SMALLEST_SPLIT = 0.3
# Healing the halves would otherwise let them fill the floor.
MOST_OF_A_KIND = 12
# Turns for which a distracted monster pays the hero no mind.
DISTRACTION = 6


def _charm_left(sim: Sim, entity: Entity) -> int | None:
    if not sim.world.is_foe_at_heart(entity):
        return None
    sources = sim.profile(entity).sources
    return max(
        (s.condition.turns for s in sources if s.condition and "charmed" in s.grants.flags),
        default=None,
    )


class Summon(Effect):
    """Brings in monsters that give no experience. A summoner keeps three at most."""

    keyword: ClassVar[str] = "summon"
    is_risk: ClassVar[bool] = True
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
        sim, tables = use.sim, use.sim.tables
        spots = free_tiles_near(sim, near)
        master = use.user if self.side == "user" else None
        # Servants cannot have servants, or their number would have no bound.
        if not spots or master in tables.conjured or len(tables.creature) >= MOST_CREATURES:
            return
        faction = PARTY if self.side == "freed" else DENIZENS
        spans = [use.lasting(self.turns) if self.turns else None]
        if master is not None:
            faction = sim.world.faction_now(master)
            # What a charmed monster calls up for the hero goes when the charm does.
            spans.append(_charm_left(sim, master))
            for oldest in servants_of(sim, master)[: -MOST_SERVANTS + 1]:
                dismiss(sim, oldest)
        monster = sim.content.monsters[self.monster]
        entity = spawn_monster(sim, monster, spots[0], faction, use.strength.level, conjured=True)
        if master is not None:
            tables.summoner[entity] = master
        if turns := min(filter(None, spans), default=None):
            tables.expires_on[entity] = sim.run.turn + turns
        minds.join_fight(sim, entity, master)
        sim.emit(facts.Appeared(sim.who(entity)))

    def worth(self, use: Activation) -> float:
        kept = len(servants_of(use.sim, use.user))
        return 0.3 * min(self.count, MOST_SERVANTS - kept) / (1 + kept)

    def _whom(self, use: Activation) -> str:
        name = use.sim.content.monsters[self.monster].name
        whom = with_article(name) if self.count == 1 else counted(self.count, name)
        return f"{whom} for {counted(self.turns, 'turn')}" if self.turns else whom

    def phrase(self, use: Activation) -> str:
        return f"{'frees' if self.side == 'freed' else 'summons'} {self._whom(use)}"


class Raise(Summon):
    """As summon, but each one uses up a corpse among the tiles that were covered."""

    keyword: ClassVar[str] = "raise"

    def _corpses(self, use: Activation) -> list[Entity]:
        world = use.sim.world
        tiles = [at for at in use.tiles if use.source != HERO or use.sim.sees_tile(at)]
        features = (each for at in tiles for each in world.features_at(at))
        return [each for each in features if each in world.tables.remains][: self.count]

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
        return f"raises corpses as {'up to ' if self.count > 1 else ''}{self._whom(use)}"


def _kin(sim: Sim, entity: Entity) -> int:
    creatures, kind = sim.world.creature, sim.world.creature[entity].kind
    return sum(other.kind == kind and e in sim.tables.conjured for e, other in creatures.items())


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
        tables, half = sim.tables, vitals.remaining(target) // 2
        at, level = sim.run.ai_rng.pick(spots), world.creature[target].level
        twin = spawn_monster(sim, monster, at, tables.faction[target], level, conjured=True)
        for table in (tables.summoner, tables.expires_on):
            if target in table:
                table[twin] = table[target]
        vitals.hurt(target, half, "blunt")
        vitals.hurt(twin, max(0, vitals.remaining(twin) - half), "blunt")
        minds.join_fight(sim, twin, target)
        sim.emit(facts.Divided(sim.who(target)))

    def phrase(self, use: Activation) -> str:
        return "splits in two"


class Sway(CreatureEffect):
    """Changes a monster's mind. A foe that yields or joins gives its experience, once."""

    keyword: ClassVar[str] = "sway"
    is_risk: ClassVar[bool] = True
    to: Literal["yield", "join", "forget", "anger"]

    def intent_in(self, content: Content) -> Intent:
        return "other" if self.to == "anger" else "hinder"

    def affect(self, use: Activation, target: Entity) -> None:
        sim = use.sim
        if target == HERO:
            return
        if self.to == "anger":
            minds.provoke(sim, target, HERO)
            return
        use.swayed.append(target)
        if self.to != "forget":
            # Wanderers and summons never run out, so they stand down but do not enlist.
            enlists = self.to == "join" and target not in sim.tables.conjured
            minds.change_sides(sim, target, enlists or sim.world.true_attitude(target) == "ally")
            overcome(sim, target)
            for servant in servants_of(sim, target):
                dismiss(sim, servant)
        elif sim.world.is_foe_at_heart(target):
            minds.ignore_hero(sim, target, DISTRACTION)
            sim.emit(facts.MindChanged(sim.who(target), "distracted"))

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        return {"yield": -1.0, "join": -1.0, "forget": -0.15, "anger": 0.0}[self.to]

    def phrase(self, use: Activation) -> str:
        return {
            "yield": "makes the target stand down",
            "join": "makes the target join you",
            "forget": f"makes the target forget you for {DISTRACTION} turns",
            "anger": "makes the target attack",
        }[self.to]
