"""The part of the View that is wanted after every command."""

from operator import itemgetter
from typing import NamedTuple

from game.api.siege import SiegeView
from game.api.view import (
    CreatureView,
    ExitView,
    Glow,
    HeroView,
    ItemView,
    MapView,
    Scene,
    TalkView,
    TerrainLook,
)
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.actions.cast import can_ready_weapon
from game.engine.actions.dialogue import open_talk
from game.engine.actions.occasions import partner_name
from game.engine.actions.plain_attacks import is_parleying
from game.engine.actions.step import is_unbudging
from game.engine.queries.appraisal import is_outdone, rating
from game.engine.queries.exits import exit_name, is_barred, signed_region
from game.engine.queries.harmless import is_harmless
from game.engine.queries.naming import is_known, item_name, item_state, look
from game.engine.queries.packs import count_of, food_hours
from game.engine.queries.party import has_straggler
from game.engine.queries.senses import apparent_mood
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.walk import items_asked_about
from game.rules.arms import arms
from game.rules.builds import hero_class
from game.view.badges import badges
from game.view.hazards import is_harmful, kindled_by, lasting_profile, passing_harm
from game.view.outline import OutlineMaker, following_marks, marks, noticed_creatures
from game.view.siege import siege_view
from game.view.things import Recollection, glow_of
from game.world.components import Exit
from game.world.components.things import wear
from game.world.floor import HEIGHT, WIDTH
from game.world.profile import Profile, per_gear, per_profile
from game.world.run import HERO
from game.world.story import SiegeState
from game.world.terrain import is_passable

# The radius of a glowing monster's light.
MONSTER_GLOW = 2


class SceneMaker:
    """It hands out the same objects for whatever has not changed, so that others can tell."""

    def __init__(self, sim: Sim, outlines: OutlineMaker) -> None:
        self.sim = sim
        self._outlines = outlines
        self._recollection = Recollection(sim)
        self._exits_for: tuple[object, ...] = ()
        self._exits: tuple[ExitView, ...] = ()
        self._siege_for: SiegeState | None = None
        self._siege: SiegeView | None = None
        self._harm_for: tuple[object, ...] = ()
        self._harm: frozenset[Pos] = frozenset()

    def scene(self) -> Scene:
        sim, world, story = self.sim, self.sim.world, self.sim.run.story
        here = world.position[HERO]
        self._recollection.refresh()
        if story.siege is not self._siege_for:
            self._siege_for, self._siege = story.siege, siege_view(sim)
        return Scene(
            world.region.name,
            _hero(sim),
            self._map(),
            _creatures(sim),
            self._recollection.things,
            _pack(sim, HERO),
            self._recollection.people,
            self._known_exits(),
            here in world.things and world.exit_at(here) is not None and has_straggler(sim),
            _talk(sim) if story.talk else None,
            self._siege,
        )

    def _known_exits(self) -> tuple[ExitView, ...]:
        sim, world, floor = self.sim, self.sim.world, self.sim.world.floor
        known = []
        for entity, way in sim.tables.exit.items():
            x, y = at = world.position[entity]
            if floor.known.item(y, x) and world.is_open(way):
                leads_on = at == floor.goal or (not way.leads_back and _has_prize(sim, HERO))
                known.append((at, way, leads_on, is_barred(sim, way)))
        if (exits_for := (floor.id, known)) != self._exits_for:
            self._exits_for, self._exits = exits_for, tuple([_exit(sim, *each) for each in known])
        return self._exits

    def _map(self) -> MapView:
        sim, world = self.sim, self.sim.world
        known, seen = world.floor.known.tobytes(), world.floor.seen.tobytes()
        lighting, legend = self._outlines.lighting(), _legend(sim, HERO)
        harm = self._passing_harm(known, legend)
        return MapView(
            WIDTH, HEIGHT, known, lighting, legend, marks(sim), seen, harm, following_marks(sim)
        )

    def _passing_harm(self, known: bytes, legend: tuple[TerrainLook, ...]) -> frozenset[Pos]:
        """The legend says which terrains would harm the hero."""
        floor = self.sim.world.floor
        if not floor.covers:
            return frozenset()
        ground = ([cover.at for cover in floor.covers], floor.tiles.tobytes(), known, legend)
        if ground != self._harm_for:
            self._harm_for, self._harm = ground, passing_harm(self.sim)
        return self._harm


@per_gear
def _has_prize(sim: Sim, owner: Entity) -> bool:
    """Whoever has it is done with the floor's goal, and any way but back leads on."""
    prize = sim.content.dungeon.prize
    return prize is not None and count_of(sim, owner, prize) > 0


def _exit(sim: Sim, at: Pos, way: Exit, leads_on: bool, barred: bool) -> ExitView:
    name, beyond = exit_name(sim, way), signed_region(sim, way)
    seen = ExitView(at, name, way.to, leads_on, way.leads_back, barred, beyond=beyond)
    if way.kind and (key := sim.content.exits[way.kind].ending):
        return seen._replace(ends="won" if sim.content.endings[key].won else "lost")
    return seen


def _talk(sim: Sim) -> TalkView | None:
    if (talk := open_talk(sim)) is None:
        return None
    deed = sim.content.deeds[talk.deed]
    return TalkView(partner_name(sim, talk), deed.says if talk.succeeded else deed.says_on_failure)


def _hero(sim: Sim) -> HeroView:
    world, rules, traits = sim.world, sim.rules, _hero_traits(sim, HERO)
    hero, readout = world.creature[HERO], rules.sheets.readout()
    return HeroView(
        hero.name,
        traits.title,
        hero.level,
        world.position[HERO],
        rules.vitals.life(HERO),
        rules.sheets.meters(HERO),
        badges(sim, HERO),
        readout.stances,
        readout.defence,
        world.inventory[HERO].gold,
        food_hours(sim),
        traits.reach,
        rules.sheets.budget(),
        world.in_combat,
        traits.has_powers,
        traits.is_burdened,
        traits.needs_readying,
        traits.can_move,
        traits.stumbles,
        traits.is_sparing,
        traits.is_swift,
    )


class _HeroTraits(NamedTuple):
    title: str
    reach: int
    has_powers: bool
    is_burdened: bool
    needs_readying: bool
    can_move: bool
    stumbles: bool
    is_sparing: bool
    is_swift: bool


@per_profile
def _hero_traits(sim: Sim, hero: Entity) -> _HeroTraits:
    capabilities = sim.rules.vitals.capabilities(hero)
    return _HeroTraits(
        hero_class(sim.world).name,
        max(arm.range for arm in arms(sim.world, hero)),
        bool(sim.profile(hero).powers),
        capabilities.spare_load < 0,
        can_ready_weapon(sim),
        not sim.is_rooted(hero),
        sim.has(hero, "confused"),
        sim.has(hero, "sparing"),
        capabilities.steps_before_a_blow > 0,
    )


def _creatures(sim: Sim) -> tuple[CreatureView, ...]:
    if not (noticed := noticed_creatures(sim)):
        return ()
    world, order, shown = sim.world, list(noticed), []
    if len(order) > 1:
        order.sort(key=lambda each: (distance(world.position[HERO], world.position[each]), each))
    for entity in order:
        name, glyph, color, is_boss, glow = _appearance(sim, entity)
        attitude, in_sight = world.attitude_to_hero(entity), noticed[entity]
        is_foe = attitude == "hostile" and in_sight
        shown.append(
            CreatureView(
                entity,
                name,
                glyph,
                color,
                world.position[entity],
                attitude,
                apparent_mood(sim, entity),
                sim.rules.vitals.life(entity),
                badges(sim, entity),
                in_sight,
                is_boss,
                is_foe and is_harmless(sim, entity),
                is_foe and is_parleying(sim, entity),
                attitude != "hostile" and is_unbudging(sim, entity),
                attitude == "ally" and not world.is_foe_at_heart(entity),
                glow,
            )
        )
    return tuple(shown)


@per_gear
def _appearance(sim: Sim, entity: Entity) -> tuple[str, str, str, bool, Glow | None]:
    monster = sim.content.monsters[sim.world.creature[entity].kind or ""]
    glow = Glow(monster.glow, MONSTER_GLOW) if monster.glow else None
    return monster.name, monster.glyph, monster.color, sim.content.roles[monster.role].boss, glow


@per_profile
def _legend(sim: Sim, entity: Entity) -> tuple[TerrainLook, ...]:
    return _looks(sim.content, _gait(sim.profile(entity)), _lasting_gait(sim, entity))


# Whether it flies, and the terrains that it is at home in.
_Gait = tuple[bool, frozenset[str]]


def _gait(profile: Profile) -> _Gait:
    return "flying" in profile.flags, frozenset(profile.at_home)


@per_gear
def _lasting_gait(sim: Sim, entity: Entity) -> _Gait:
    return _gait(lasting_profile(sim, entity))


def _walker(gait: _Gait) -> Profile:
    flies, at_home = gait
    return Profile(flags={"flying"} if flies else set(), at_home=set(at_home))


@per_content
def _looks(content: Content, now: _Gait, lasting: _Gait) -> tuple[TerrainLook, ...]:
    looks = []
    for terrain in content.terrains.values():
        cost = terrain.cost if _walker(now).touches(terrain) else 1
        looks.append(
            TerrainLook(
                terrain.name,
                terrain.glyph,
                terrain.color,
                terrain.background,
                cost if is_passable(terrain) else 0,
                is_harmful(_walker(lasting), terrain),
                terrain.solid,
                bool(terrain.deeds),
                kindled_by(content, terrain),
                not terrain.transparent,
                glow_of(terrain),
                terrain.grain,
            )
        )
    return tuple(looks)


@per_gear
def _pack(sim: Sim, owner: Entity) -> tuple[ItemView, ...]:
    world, views = sim.world, []
    gear = [source.grants.id for source in sim.profile(owner).sources if not source.condition]
    # Each find changes the pack, and leaves most items as they were.
    kept: dict[object, tuple[int, ItemView]] = world.hero_memo.setdefault(("pack", *gear), {})
    worn = world.inventory[owner].worn.values()
    changeable = {*sim.tables.cursed, *sim.tables.charges, *sim.tables.notes}
    for entity in world.inventory[owner].items:
        item, letter, is_worn = world.item[entity], sim.run.letters[entity], entity in worn
        key = (
            entity,
            item.count,
            item.plus,
            item.property,
            wear(item),
            letter,
            is_worn,
            item_state(sim, entity) if entity in changeable else (),
        )
        if key not in kept:
            view = _carried(sim, entity, letter, is_worn)
            kept[key] = (sim.content.category(view.category).order, view)
        views.append(kept[key])
    # Within a category the order is that of finding, which gives nothing away.
    return tuple(view for _, view in sorted(views, key=itemgetter(0)))


def _carried(sim: Sim, entity: Entity, letter: str, is_worn: bool) -> ItemView:
    item, kind = sim.world.item[entity], sim.world.kind_of(entity)
    shown, category, known = (
        look(sim, kind),
        sim.content.category(kind.category),
        is_known(sim, kind),
    )
    is_tool_or_bomb = kind.charges > 0 or kind.splash is not None
    has_use = bool(kind.effects or kind.casts or kind.teaches or kind.releases)
    is_special = kind.artefact or kind.triggers or kind.id in items_asked_about(sim.content)
    return ItemView(
        entity,
        item_name(sim, entity),
        shown.glyph,
        shown.color,
        kind.category,
        item.count,
        kind.slot,
        is_worn,
        known,
        rating(sim, entity, item),
        letter,
        is_usable=has_use or not known,
        is_flask=category.thrown,
        is_for_fights=category.thrown or category.read or (known and is_tool_or_bomb),
        is_spare=not (kind.slot or category.essential or (known and is_special)),
        needs_mending=wear(item) > 0,
        is_outdone=is_outdone(sim, entity, item),
    )
