"""Builds, choices among perks, and techniques at milestones."""

import pytest

from game.api.commands import Answer, Use
from game.core.errors import UsageError
from game.engine.mechanics import growth
from game.play.heroes import create, named_build
from game.play.live_game import LiveGame
from game.world.run import HERO, Setup
from tests.language.kit import both, staged
from tests.stage import Stage, content_plus, twin_of

PACK = """
[perk]
one = { bonus = { sight = 1 } }
two = { bonus = { sight = 2 } }
three = { bonus = { sight = 3 } }
never = { bonus = { sight = 4 }, if = "level > 50" }
knack = { bonus = { save = 1 }, mugen = { skill = "barter", points = 25 } }

[pool.knacks]
perks = ["one", "two", "three", "never"]
holds = 2

[item.notes]
glyph = "?"
category = "tool"
frequency = 0
effects = [{ do = "choose", pool = "knacks" }]

[class.pedlar]
kit = { dagger = 1, ration = 2 }

[class.pedlar.mugen]
attributes = { vig = 10, cog = 3, fort = 9, cha = 3, int = 4, dex = 8, frtn = 3 }
skills = ["barter"]
ancient = "miser"
choices = [["one", "two"]]

[ancient.miser.mugen]
choices = [["two", "three"]]
conduct = "thrift"

[conduct.thrift]
broken_by = [{ if = "gold == 0" }]

[build.plain]
class = "pedlar"
order = 1
picks = ["two"]

[build.armed]
class = "pedlar"
kit = { sword = 1, dagger = 0 }
perks = ["one"]
mugen = { attributes = { vig = 4, cog = 6, fort = 6, cha = 6, int = 6, dex = 6, frtn = 6 } }
"""


def perks_of(engine):
    boons = engine.world.tables.talents[HERO].boons
    return sorted(key[5:] for kind, key in boons if kind == "perk" and key.startswith("test:"))


def options(stage):
    return sorted(option.key[5:] for option in stage.engine.view().choice.options)


@both
def test_a_pool_offers_what_is_new_and_holds_only_a_few(rules):
    stage = staged(rules, PACK)
    notes = stage.give("notes", 3)
    for offered, picked in (("one three two", "one"), ("three two", "two"), ("three", "three")):
        stage.do(Use(notes))
        assert options(stage) == offered.split()
        assert twin_of(stage.engine).view().choice == stage.engine.view().choice
        stage.do(Answer(f"test:{picked}"))
    assert options(stage) == ["one", "three", "two"]
    stage.do(Answer("test:one"))
    assert perks_of(stage.engine) == ["three", "two"]
    assert stage.sim.profile(HERO).total("sight") == 5
    assert stage.engine.view().choice is None


def reach_rank_one(stage):
    growth.gain_experience(stage.sim, 200)
    stage.settle()


def test_a_rank_offers_perks_and_the_ancient_a_gift():
    stage = Stage("pedlar", toml=PACK, level=2)
    reach_rank_one(stage)
    assert options(stage) == ["one", "two"]
    assert stage.engine.view().choice.recommended == Answer("test:two")
    stage.do(Answer("test:two"))
    assert options(stage) == ["three"]


def test_an_ancient_offers_nothing_once_its_conduct_is_broken():
    stage = Stage("pedlar", toml=PACK, level=2)
    stage.world.run.story.broken_conducts["test:thrift"] = 0
    reach_rank_one(stage)
    stage.do(Answer("test:one"))
    assert stage.engine.view().choice.key == "skills"


@pytest.mark.parametrize(("level", "learned"), [(1, []), (2, ["knack"])])
def test_a_technique_comes_at_its_milestone(level, learned):
    # A skill holds 20 points at level 1, and 25 at level 2.
    assert perks_of(Stage("pedlar", toml=PACK, level=level).engine) == learned


def test_a_build_changes_only_what_it_names():
    content = content_plus(PACK)
    engine = LiveGame.begin(content, Setup("Hero", "mugen", "1"))
    create(engine, named_build(content, None, None, "Armed", {}))
    world = engine.world
    kit = {world.item[each].kind: world.item[each].count for each in world.inventory[HERO].items}
    assert kit == {"core:sword": 1, "core:ration": 2}
    assert perks_of(engine) == ["one"]
    assert world.ruleset_tables.attributes[HERO].base["vig"] == 4
    assert world.run.answers["ancient"].pick == "test:miser"


def test_a_build_of_another_class_is_refused():
    with pytest.raises(UsageError, match="build"):
        named_build(content_plus(PACK), None, "fighter", "armed", {})
