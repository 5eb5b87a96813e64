"""Watches each effect as it is applied, and notes those that did what their kind promises."""

from dataclasses import replace

from game.core.grid import distance
from game.engine.effects.catalogue import EFFECTS
from game.engine.facts import Attacked, Tested, Told, VariableSet
from game.engine.mechanics import items, statuses, story
from game.engine.mechanics.spawning import spawn_feature, spawn_monster
from game.engine.queries.formulas import holds
from game.engine.queries.ground import free_tiles_near
from game.engine.queries.packs import count_of
from game.world.components import Condition, Item
from game.world.run import HERO
from tests.engine.kit import HOPELESS, SURE

OUT_OF_SIGHT = (60, 30)


def _goods(world, entity):
    pack = world.inventory[entity]
    return pack.gold + sum(world.item[each].count for each in pack.items)


def _measure(effect, use, who, start):
    """A value that this effect must raise. `start` is where everyone stood before it."""
    sim, world = use.sim, use.sim.world
    living = [each for each in who if sim.is_alive(each)]
    life = sum(map(sim.rules.vitals.remaining, living))
    pack = [world.item[each] for each in world.inventory[HERO].items]
    match effect.do:
        case "damage":
            return -life
        case "heal":
            return life
        case "restore":
            return sum(
                m.value for e in living for m in sim.rules.sheets.meters(e) if m.role == "power"
            )
        case "strike":
            return sum(isinstance(fact, Attacked) for fact in sim.facts)
        case "roll":
            return sum(isinstance(fact, Tested) for fact in sim.facts)
        case "say":
            return sum(isinstance(fact, Told) for fact in sim.facts)
        case "status":
            return sum(
                c.turns + c.stacks for e in living if (c := statuses.find(sim, e, effect.status))
            )
        case "cure":
            return -sum(len(world.conditions[each]) for each in living)
        case "push":
            origin = start.get(use.source, use.at)
            return sum(
                use.number(effect.tiles, e) * distance(origin, world.position[e]) for e in living
            )
        case "leap":
            return -distance(world.position[use.source], use.at)
        case "withdraw":
            hauled = not effect.drags or all(world.position[e] != start[e] for e in living)
            return hauled * distance(world.position[use.source], use.at)
        case "cross":
            return distance(world.position[use.source], start[use.source]) > 1
        case "swap":
            return world.position[use.source] in [start[e] for e in who if e != use.source]
        case "blink":
            return any(world.position[each] != start[each] for each in living)
        case "terrain":
            return int((world.floor.tiles == world.palette.index[effect.into]).sum())
        case "place":
            return sum(each.kind == effect.feature for each in world.feature.values())
        case "become" | "spring":
            return use.subject.feature not in world.feature
        case "noise":
            return sum(mind.goal == use.at for mind in world.mind.values())
        case "summon" | "raise":
            return max(
                [e for e, c in world.creature.items() if c.kind == effect.monster], default=0
            )
        case "split":
            return len(world.creature)
        case "sway":
            wanted = {
                "yield": "waiting",
                "join": "following",
                "forget": "unaware",
                "listen": "unaware",
                "anger": "hunting",
            }
            return sum(world.mind[e].mood == wanted[effect.to] for e in living if e != HERO)
        case "reveal":
            seen, wants_items = world.floor.remembered.values(), effect.what == "items"
            things = [each for each in seen if (each.item is not None) == wants_items]
            return int((world.floor.known > 0).sum()) if effect.what == "map" else len(things)
        case "search":
            return -len(world.tables.hidden)
        case "identify":
            return len(set(sim.run.identified))
        case "discover":
            return len(sim.run.recipes)
        case "train":
            return world.ruleset_tables.attributes[HERO].base.get(effect.attribute, 0)
        case "experience":
            return world.creature[HERO].level, world.ruleset_tables.career[HERO].xp
        case "give":
            return count_of(sim, HERO, effect.item)
        case "consume":
            return -count_of(sim, HERO, effect.item) if effect.item else -_goods(world, HERO)
        case "drop":
            return sum(e in world.position for e, i in world.item.items() if i.kind == effect.item)
        case "feed":
            return sim.run.fed_until
        case "loot" | "take" | "pilfer":
            return _goods(world, HERO)
        case "steal":
            return _goods(world, use.source)
        case "buy":
            return sum(item.count for item in pack), -world.inventory[HERO].gold
        case "sell":
            return world.inventory[HERO].gold
        case "corrode":
            return sum(item.strain for item in pack)
        case "repair":
            return -sum(item.strain for item in pack)
        case "improve":
            return sum(item.plus for item in pack)
        case "imbue":
            return sum(item.property == effect.property for item in pack)
        case "recharge":
            return sum(world.tables.charges.values())
        case "cleanse":
            return -len(world.tables.cursed)
        case "set":
            return sum(isinstance(fact, VariableSet) for fact in sim.facts)
        case "vanish":
            return -len(living)
        case "choose":
            return len(world.tables.talents[HERO].offers)
        case "gold":
            return world.inventory[HERO].gold
        case "pay":
            return -world.inventory[HERO].gold
        case "quest":
            stage = effect.stage or next(iter(sim.content.quests[effect.quest].stage))
            return sim.run.story.quests.get(effect.quest, [])[-1:] == [stage]
        case "standing":
            points = sim.run.story.standing.get(effect.faction, 0)
            return -points if isinstance(effect.by, int) and effect.by < 0 else points
        case "teach":
            talents = world.tables.talents[HERO]
            return ("perk", effect.perk) in talents.boons or effect.spell in talents.spells
        case "shore":
            return sim.run.story.siege.standing[-1] == effect.stake
        case "fall":
            return len(sim.run.story.siege.lost)
        case "reprieve":
            return use.number(effect.percent) * sim.run.story.siege.due_on
        case "travel":
            return sim.bound_for is not None
        case "end":
            return sim.run.ending is not None and sim.run.ending.ending == effect.ending
        case "conceal":
            return sum(each in world.tables.concealed for each in world.inventory[HERO].items)
    raise AssertionError(f"Say here how to see that '{effect.do}' has happened.")


def _give_it_work(stage, effect, use, who):
    """Make sure that there is a wound to heal, an ear to hear, and so on."""
    sim, world = stage.sim, stage.world
    potion = next(each.id for each in sim.content.items.values() if each.category == "potion")
    for each in who:
        if effect.do == "heal" and not sim.rules.vitals.wounds(each):
            sim.rules.vitals.hurt(each, sim.rules.vitals.body(each) // 2, "blunt")
        elif effect.do == "restore" and sim.rules.id == "mugen":
            world.ruleset_tables.pools[each].magic = 0
        elif effect.do == "cure":
            status = (effect.statuses or [stage.id("status", "cursed")])[0]
            statuses.start(sim, each, Condition(status, 9, 1))
        elif effect.do == "sway" and each != HERO:
            world.mind[each].mood = "asleep"
        elif effect.do in ("take", "steal"):
            world.inventory[each].gold += 20
            items.stow(sim, each, items.create(sim, Item(potion)))
    if effect.do == "noise":
        dummy = sim.content.monsters[stage.id("monster", "dummy")]
        spawn_monster(sim, dummy, free_tiles_near(sim, use.at)[0])
    elif effect.do == "terrain" and effect.over and (use.strength.magical or effect.radius):
        world.set_tile(use.tiles[-1], world.palette.index[effect.over[0]])
    elif effect.do == "reveal":
        world.set_tile(OUT_OF_SIGHT, world.palette.index[world.region.floor])
        world.place(items.create(sim, Item(potion)), OUT_OF_SIGHT)
        spawn_feature(sim, stage.id("feature", "snare"), OUT_OF_SIGHT)
    elif effect.do == "set" and effect.to is not None:
        variable, scope = sim.content.variables[effect.term.name], use.scope(who[0])
        is_lowest = str(effect.to) == str(variable.least)
        story.set_variable(scope, effect.term, variable.most if is_lowest else -1)
    elif effect.do == "set" and str(effect.add).startswith("-"):
        story.set_variable(use.scope(who[0]), effect.term, 5)
    elif effect.do == "shore":
        others = (each for each in sim.run.story.siege.standing if each != effect.stake)
        sim.run.story.siege = replace(sim.run.story.siege, standing=(effect.stake, *others))
    elif effect.do == "cleanse" and use.subject.item is None:
        items.set_cursed(sim, world.inventory[HERO].worn["hand"], True)
    elif effect.do == "search":
        spawn_feature(sim, stage.id("feature", "snare"), stage.beside(4))
    elif effect.do == "identify" and use.subject.item is None:
        sim.run.identified[:] = [each for each in sim.run.identified if each != potion]
        items.stow(sim, HERO, items.create(sim, Item(potion)))
    elif effect.do == "repair":
        for item in world.inventory[HERO].worn.values():
            world.item[item].strain += 1


def written(effects):
    for effect in effects:
        yield effect
        yield from written(effect.inner_effects())


def _promised(effects, rules, lucky, with_ifs):
    """These effects, and those inside them that follow when rolls are won, or else lost."""
    for effect in effects:
        if not effect.exists_under(rules) or (effect.condition and not with_ifs):
            continue
        inner = effect.inner_effects()
        if effect.do == "roll":
            critical = effect.critical if rules == "mugen" else []
            inner = [*effect.effects, *critical] if lucky else effect.failure
        elif effect.do == "group":
            inner = effect.effects
        elif effect.do == "one_of":
            inner = [effect.effects[0 if lucky else -1]]
        if effect.do not in ("group", "one_of"):
            yield effect
        yield from _promised(inner, rules, lucky, with_ifs)


class Witness:
    """Skill rolls among the effects are won, or if not `lucky` lost. A strike with riders hits.
    Of `one_of`, the first happens, or if not `lucky` the last.
    An effect with an `if` is left to tests/content, unless `with_ifs` makes every `if` hold."""

    def __init__(self, stage, monkeypatch, effects, *, lucky=True, with_ifs=False):
        self.stage, self.lucky = stage, lucky
        self.unseen = list(_promised(effects, stage.sim.rules.id, lucky, with_ifs))
        stage.dice.percent = lambda chance: chance > 0
        if any(each.do == "one_of" for each in written(effects)):
            stage.dice.weighted = lambda options: list(options)[0 if lucky else -1][0]
        if with_ifs:
            waived = [each.condition for each in written(effects)]
            monkeypatch.setattr(
                "game.engine.effects.aiming.holds",
                lambda scope, asked: any(asked is each for each in waived) or holds(scope, asked),
            )
        kinds = {EFFECTS[each.do] for each in self.unseen}
        for kind, apply in [(kind, kind.apply) for kind in kinds]:
            monkeypatch.setattr(kind, "apply", self._watching(kind, apply))

    def _load_its_die(self, effect):
        if effect.do == "roll":
            self.stage.dice.d20s.insert(0, SURE if self.lucky else HOPELESS)
        elif effect.do == "strike" and effect.on_hit:
            self.stage.dice.d20s.insert(0, SURE)

    def _watching(self, kind, apply):
        def watched(effect, use):
            if type(effect) is not kind or not any(effect is each for each in self.unseen):
                return apply(effect, use)
            who = [use.source] if effect.on == "self" else list(use.targets)
            who = [each for each in who if use.sim.is_alive(each)]
            _give_it_work(self.stage, effect, use, who)
            self._load_its_die(effect)
            start = dict(use.sim.world.position)
            before = _measure(effect, use, who, start)
            apply(effect, use)
            if _measure(effect, use, who, start) > before:
                self.unseen = [each for each in self.unseen if each is not effect]
            return None

        return watched

    def assert_all_seen(self):
        assert not self.unseen, [each.do for each in self.unseen]
