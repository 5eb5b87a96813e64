"""The items, features and peaceful folk that the hero remembers on this floor."""

from game.api.view import Glow, Lack, ThingView
from game.core.ecs import Entity
from game.engine.queries.appraisal import is_outdone, is_worth_having
from game.engine.queries.naming import feature_name, is_known, look, name_of
from game.engine.queries.packs import lack_for
from game.engine.sim import Sim
from game.packs.schemas.places import FeatureKind, Terrain
from game.world.components import Item
from game.world.floor import Sighting
from game.world.profile import Profile
from game.world.run import HERO

# All of an item's view that hangs on the hero: known, worth having, what is lacking, and outdone.
_Verdict = tuple[bool, bool, Lack | None, bool]


class Recollection:
    """It hands out the same objects for whatever has not changed."""

    def __init__(self, sim: Sim) -> None:
        self.sim = sim
        self.things: tuple[ThingView, ...] = ()
        self.people: tuple[ThingView, ...] = ()
        self._version = -1
        self._appraiser = Profile()
        self._spare_load = 0.0
        # What all these were made from.
        self._things_seen: dict[Entity, Sighting] = {}
        self._people_seen: dict[Entity, Sighting] = {}
        self._verdicts: dict[Entity, _Verdict] = {}
        self._views: dict[Entity, ThingView] = {}

    def refresh(self) -> None:
        sim, has_changed = self.sim, False
        if self._version != sim.memory_version:
            self._version = sim.memory_version
            self._recall_people()
            has_changed = self._recall_things()
        if (profile := sim.profile(HERO)) is not self._appraiser:
            for entity in self._in_doubt(profile):
                has_changed |= self._appraise(entity)
            self._appraiser = profile
        if has_changed:
            self.things = tuple(map(self._views.__getitem__, sorted(self._views)))

    def _in_doubt(self, profile: Profile) -> list[Entity]:
        """A status bears only on what the hero can carry and can learn."""
        before, kinds = self._spare_load, self.sim.content.items
        self._spare_load = self.sim.rules.vitals.capabilities(HERO).spare_load
        if profile.from_gear is not self._appraiser.from_gear or self._spare_load != before:
            return list(self._verdicts)
        return [each for each in self._verdicts if kinds[self._things_seen[each].kind].teaches]

    def _recall_people(self) -> None:
        people = self.sim.world.floor.people
        if people != self._people_seen:
            self._people_seen = dict(people)
            self.people = tuple([_person(self.sim, each, people[each]) for each in sorted(people)])

    def _recall_things(self) -> bool:
        """Says whether any has changed."""
        before, now = self._things_seen, self.sim.world.floor.remembered
        if now == before:
            return False
        self._things_seen = dict(now)
        for entity in before.keys() - now.keys():
            del self._views[entity]
            self._verdicts.pop(entity, None)
        for entity, seen in now.items():
            if seen is before.get(entity):
                continue
            if seen.item is None:
                self._views[entity] = _feature(self.sim, entity, seen)
            else:
                self._verdicts.pop(entity, None)
                self._appraise(entity)
        return True

    def _appraise(self, entity: Entity) -> bool:
        """Says whether its view has changed."""
        sim, seen = self.sim, self._things_seen[entity]
        item = seen.item
        assert item is not None
        is_worthy = is_worth_having(sim, entity, item)
        lack = lack_for(sim, item) if is_worthy else None
        outdone = is_worthy and is_outdone(sim, entity, item)
        verdict = (is_known(sim, sim.content.items[item.kind]), is_worthy, lack, outdone)
        if verdict == self._verdicts.get(entity):
            return False
        self._verdicts[entity] = verdict
        self._views[entity] = _item(sim, entity, seen, item, is_worthy, lack, outdone)
        return True


def glow_of(kind: Terrain | FeatureKind) -> Glow | None:
    return Glow(kind.glow or kind.color, kind.light) if kind.light or kind.glow else None


def _feature(sim: Sim, entity: Entity, seen: Sighting) -> ThingView:
    feature = sim.content.features[seen.kind]
    return ThingView(
        entity,
        feature_name(sim, seen),
        feature.glyph,
        feature.color,
        seen.at,
        is_item=False,
        blocks=feature.blocks,
        harmful=bool(feature.trigger) and not seen.is_own,
        notable=feature.notable,
        glow=glow_of(feature),
    )


def _item(
    sim: Sim,
    entity: Entity,
    seen: Sighting,
    item: Item,
    is_worthy: bool,
    lack: Lack | None,
    outdone: bool,
) -> ThingView:
    kind = sim.content.items[seen.kind]
    shown, is_prize = look(sim, kind), kind.id == sim.content.dungeon.prize
    return ThingView(
        entity,
        name_of(sim, item),
        shown.glyph,
        shown.color,
        seen.at,
        is_item=True,
        wanted=is_worthy and lack is None,
        notable=kind.artefact or is_prize,
        is_prize=is_prize,
        left_for=lack,
        is_outdone=outdone,
    )


def _person(sim: Sim, entity: Entity, seen: Sighting) -> ThingView:
    kind = sim.content.monsters[seen.kind]
    return ThingView(entity, kind.name, kind.glyph, kind.color, seen.at, is_item=False)
