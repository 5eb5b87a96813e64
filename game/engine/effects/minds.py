"""Effects that bring creatures in, or change whose side they are on."""

from copy import deepcopy
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect, Effect
from game.engine.mechanics import minds, statuses
from game.engine.mechanics.growth import overcome
from game.engine.mechanics.spawning import dismiss, servants_of, spawn_monster
from game.engine.queries.ground import each_free_tile_near, free_tiles_near
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.fields import MonsterId, Percent
from game.packs.language import Amount, formula
from game.world.factions import DENIZENS, PARTY
from game.world.run import HERO

MOST_SERVANTS = 3
# Effects bring no more onto a floor that has this many, since each one slows every round.
MOST_CREATURES = 120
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
    is_for_a_spot: ClassVar[bool] = True
    monster: MonsterId
    count: Annotated[Amount, formula(1, 8)] = 1
    turns: Annotated[Amount, formula(1, 100_000)] | None = None
    """If left out, they stay."""
    side: Literal["user", "hostile", "freed", "own"] = "user"
    """Its user's servants; foes; free allies; or with the side and faction of their own entry."""
    real: bool = False
    """They carry their goods and give experience, so let this happen only so many times."""

    def act(self, use: Activation) -> None:
        for _ in range(use.number(self.count)):
            self.conjure(use, use.at)

    def conjure(self, use: Activation, near: Pos) -> None:
        sim, tables = use.sim, use.sim.tables
        spot = next(each_free_tile_near(sim, near), None)
        master = use.user if self.side == "user" else None
        # Servants cannot have servants, or their number would have no bound.
        if not spot or master in tables.conjured or len(tables.creature) >= MOST_CREATURES:
            return
        faction = {"freed": PARTY, "own": None}.get(self.side, DENIZENS)
        spans = [use.lasting(max(1, use.number(self.turns))) if self.turns else None]
        if master is not None:
            faction = sim.world.faction_now(master)
            # What a charmed monster calls up for the hero goes when the charm does.
            spans.append(_charm_left(sim, master))
            for oldest in servants_of(sim, master)[: -MOST_SERVANTS + 1]:
                dismiss(sim, oldest)
        monster, level = sim.content.monsters[self.monster], use.strength.level
        # A hero's level can run far ahead of the floor's, and must not arm the foes that it wakes.
        if use.user == HERO and self.side in ("hostile", "own"):
            level = min(level, sim.world.floor.danger)
        entity = spawn_monster(sim, monster, spot, faction, level, not self.real)
        if master is not None:
            tables.summoner[entity] = master
        if turns := min(filter(None, spans), default=None):
            tables.expires_on[entity] = sim.run.turn + turns
        minds.join_fight(sim, entity, master)
        sim.emit(facts.Appeared(sim.who(entity)))

    def worth(self, use: Activation) -> float:
        if len(use.sim.world.creature) >= MOST_CREATURES:
            return 0.0
        kept = len(servants_of(use.sim, use.user))
        return 0.3 * min(use.number(self.count), MOST_SERVANTS - kept) / (1 + kept)

    def _whom(self, use: Activation) -> str:
        whom = use.voice.things(self.count, use.sim.content.monsters[self.monster].name)
        return f"{whom} for {use.voice.amount(self.turns, 'turn')}" if self.turns else whom

    def phrase(self, use: Activation) -> str:
        text = f"{'frees' if self.side == 'freed' else 'summons'} {self._whom(use)}"
        # What the hero summons would otherwise be taken for a servant.
        return f"{text} against you" if self.side == "hostile" and use.voice.is_yours else text


class Raise(Summon):
    """As summon, but each one uses up a corpse among the tiles that were covered."""

    keyword: ClassVar[str] = "raise"
    is_for_a_spot: ClassVar[bool] = False

    def _corpses(self, use: Activation) -> list[Entity]:
        world = use.sim.world
        tiles = [at for at in use.tiles if use.source != HERO or use.sim.sees_tile(at)]
        features = (each for at in tiles for each in world.features_at(at))
        return [each for each in features if each in world.tables.remains][: use.number(self.count)]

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
        return f"raises corpses as {'up to ' if self.count != 1 else ''}{self._whom(use)}"


def _kin(sim: Sim, entity: Entity) -> int:
    creatures, kind = sim.world.creature, sim.world.creature[entity].kind
    return sum(other.kind == kind and e in sim.tables.conjured for e, other in creatures.items())


class Split(CreatureEffect):
    """A monster divides in two, sharing what life it has."""

    keyword: ClassVar[str] = "split"

    smallest: Percent = 30
    """With less than this percent of its life, it is too little to split."""
    most: Annotated[int, Field(ge=1, le=100)] = 12
    """It stops when the floor has this many split from its kind, which healing could multiply."""

    def affect(self, use: Activation, target: Entity) -> None:
        sim, world, vitals = use.sim, use.sim.world, use.sim.rules.vitals
        monster, spots = world.monster(target), free_tiles_near(sim, world.position[target], 1)
        if (
            not monster
            or not spots
            or vitals.life(target) < self.smallest / 100
            or vitals.remaining(target) < 2
            or _kin(sim, target) >= self.most
            or len(world.creature) >= MOST_CREATURES
        ):
            return
        tables, half = sim.tables, vitals.remaining(target) // 2
        at, level = sim.run.ai_rng.pick(spots), world.creature[target].level
        twin = spawn_monster(sim, monster, at, tables.faction[target], level, conjured=True)
        for table in (tables.summoner, tables.expires_on):
            if target in table:
                table[twin] = table[target]
        if notes := tables.notes.get(target):
            tables.notes[twin] = deepcopy(notes)
        vitals.hurt(target, half, "blunt")
        vitals.hurt(twin, max(0, vitals.remaining(twin) - half), "blunt")
        minds.join_fight(sim, twin, target)
        sim.emit(facts.Divided(sim.who(target)))

    def phrase(self, use: Activation) -> str:
        return "splits in two, sharing its life"


class Sway(CreatureEffect):
    """Changes a monster's mind. A foe that yields or joins gives its experience, once."""

    keyword: ClassVar[str] = "sway"
    is_risk: ClassVar[bool] = True
    to: Literal["yield", "join", "forget", "listen", "anger"]
    """`listen` is `forget` for a parley: it holds off as long, and the log does not remark on it."""

    @property
    def overcomes(self) -> bool:
        return self.to in ("yield", "join")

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
        if self.overcomes:
            # Wanderers and summons never run out, so they stand down but do not enlist.
            enlists = self.to == "join" and target not in sim.tables.conjured
            minds.change_sides(sim, target, enlists or sim.world.true_attitude(target) == "ally")
            # Or a cut from the fight would break the peace, or kill it.
            statuses.stanch(sim, target)
            overcome(sim, target)
            for servant in servants_of(sim, target):
                dismiss(sim, servant)
        elif sim.world.is_foe_at_heart(target):
            minds.ignore_hero(sim, target, DISTRACTION)
            if self.to == "forget":
                sim.emit(facts.MindChanged(sim.who(target), "distracted"))

    def benefit(self, use: Activation, target: Entity) -> float:
        return {"yield": -1.0, "join": -1.0, "forget": -0.15, "listen": -0.15, "anger": 0.0}[
            self.to
        ]

    def phrase(self, use: Activation) -> str:
        return {
            "yield": "makes the target stand down",
            "join": "makes the target join you",
            "forget": f"makes the target forget you for {DISTRACTION} turns",
            "listen": f"wins you a hearing of {DISTRACTION} turns",
            "anger": "makes the target attack",
        }[self.to]
