"""Heroes, actions and questions that the tests of the engine share."""

from dataclasses import replace

import pytest

from game.api.commands import Attack, Cast, Do, Step, Throw, Use, Wait
from game.core.grid import DIRECTIONS, square
from game.engine.mechanics import statuses
from game.engine.mechanics.damage import hurt
from game.engine.mechanics.floors import enter_floor
from game.mapgen.exits import main_floor
from game.modding.library import shipped_content
from game.rules.mugen.names import SKILLS
from game.world.causes import Cause
from game.world.components import Condition
from game.world.run import HERO
from tests.engine.pack import PACK
from tests.stage import ROOM, Stage

CONTENT = shipped_content()
CASTERS = {"endurance": "mystic", "mugen": "arcanist"}
WARRIORS = {"endurance": "fighter", "mugen": "vanguard"}
both = pytest.mark.parametrize("rules", list(CASTERS))

HALL = """
    #####################
    #...................#
    #...................#
    #...................#
    #....@..............#
    #...................#
    #...................#
    #...................#
    #####################
"""
# Faces that no d20 has, for tests that are about what follows a roll and not about its odds.
SURE, HOPELESS = 99, -99


def under_each_ruleset(entries):
    """Parametrize `rules` and `key` over these entries, wherever they exist."""
    cases = [(r, e.id) for e in entries for r in CASTERS if r in (getattr(e, "rules", []) or [r])]
    return pytest.mark.parametrize(("rules", "key"), cases)


def named_by(entries, term):
    """The ids that the `if`s of these entries ask about with this term."""
    terms = (t for each in entries if each.condition for t in each.condition.terms)
    return {key for each in terms if each.name == term for key in each.words}


class PackStage(Stage):
    def id(self, kind, name):
        """The test pack's entry wins where shipped content has one of the same name."""
        own = f"test:{name}"
        return (
            own
            if own in self.content.all(self.content.format.kinds[kind])
            else super().id(kind, name)
        )


def staged(rules, drawing=ROOM, legend=None, *, caster=False, **options):
    hero_class = (CASTERS if caster else WARRIORS)[rules]
    return PackStage(hero_class, drawing, legend, **{"toml": PACK, **options})


def grant(stage, power):
    """Give the hero a spell or an ability, and return its id."""
    key = power if ":" in power else stage.id("ability", power)
    stage.world.tables.talents[HERO].spells.append(key)
    stage.settle()
    return key


def master_everything(engine, points=60):
    if engine.setup.rules == "mugen":
        career = engine.world.ruleset_tables.career[HERO]
        career.skills = dict.fromkeys(SKILLS, points)
        career.granted = sum(career.skills.values())
        engine.settle()
        engine.sim.rules.vitals.restore(HERO, 100)
        engine.settle()


def afflict(stage, status, entity=HERO, turns=20, by=None):
    key = status if ":" in status else stage.id("status", status)
    author = None if by is None else stage.world.author(by)
    statuses.start(stage.sim, entity, Condition(key, turns, 1, author))
    stage.settle()


def wound(stage, entity, share):
    vitals = stage.sim.rules.vitals
    vitals.hurt(entity, int(vitals.body(entity) * share), "blunt")
    stage.settle()


def harm(stage, victim, damage, damage_type, by=None):
    """Deal damage as a power would, and return how much was lost."""
    author = None if by is None else stage.world.author(by)
    return hurt(stage.sim, victim, damage, damage_type, Cause("power", "", "a test", author))


def enter_depth(sim, depth):
    enter_floor(sim, main_floor(sim.content, sim.run.setup.seed, depth))


def life(stage, entity=HERO):
    return stage.sim.rules.vitals.remaining(entity)


def xp(stage):
    return stage.world.creature[HERO].level, stage.world.ruleset_tables.career[HERO].xp


def wait(stage, turns=1):
    return [event for _ in range(turns) for event in stage.do(Wait())]


def facts_of_waiting(stage, turns):
    return [fact for _ in range(turns) for fact in stage.facts(Wait())]


def only(kind, facts):
    return [fact for fact in facts if isinstance(fact, kind)]


def deed_offers(stage, deed):
    key = deed if ":" in deed else stage.id("deed", deed)
    offers = stage.engine.deeds()
    return [each for each in offers if isinstance(each.command, Do) and each.command.deed == key]


def attempt(stage, deed, *d20s):
    stage.load(*d20s)
    return stage.do(deed_offers(stage, deed)[0].command, insist=True)


def everything_shown(engine, radius=3):
    """The answer to every question that a player can ask without spending a turn."""
    view = engine.view()
    scene, powers = view.scene, engine.powers()
    tiles = list(square(scene.hero.at, radius))
    aimed = [Attack((0, 0)), *(Cast(offer.command.power) for offer in powers)]
    aimed += [kind(item.entity) for item in scene.pack for kind in (Use, Throw)]
    return {
        "view": view,
        "sheet": engine.sheet(),
        "offers": (powers, engine.feats(), engine.deeds()),
        "items": [
            (engine.item_offers(i.entity), engine.describe_item(i.entity)) for i in scene.pack
        ],
        "examine": [engine.examine(at) for at in tiles],
        "matchups": {e: odds for e in range(200) if (odds := engine.matchup(e))},
        "steps": [engine.aim(Step(*heading)) for heading in DIRECTIONS],
        "aims": [engine.aim(replace(command, at=at)) for command in aimed for at in tiles],
    }
