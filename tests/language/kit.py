"""What the tests of the pack language share."""

import re
from pathlib import Path

import pytest

from game.api.commands import Descend, Do, Insist, Wait
from game.core.expression import Term
from game.engine.mechanics.damage import hurt
from game.engine.queries import formulas
from game.engine.queries.scope import Scope
from game.packs.language import Expression
from game.world.causes import Cause
from game.world.run import HERO
from tests.stage import ROOM, Stage

COOKBOOK = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"^## (.+?)\n.*?```toml\n(.*?)```", COOKBOOK, re.M | re.S))
HEROES = {"endurance": "fighter", "mugen": "vanguard"}
both = pytest.mark.parametrize("rules", HEROES)
# It never acts, and has life to spare.
POST = """
[monster.post]
glyph = "p"
level = 1
role = "brute"
life = 1000
frequency = 0
attack = { damage = 0 }
flags = ["immobile"]

[monster.dead_post]
extends = "post"
name = "dead post"
tags = ["undead"]
"""


def staged(rules, toml, drawing=ROOM, legend=None, **options):
    return Stage(HEROES[rules], drawing, legend, toml=toml + POST, **options)


def cooking(rules, words, **options):
    (recipe,) = (text for title, text in RECIPES.items() if words in title)
    return staged(rules, recipe, **options)


def left(stage, entity=HERO):
    return stage.sim.rules.vitals.remaining(entity)


def harm(stage, victim, damage, damage_type="blunt", by=HERO):
    """Returns the events of the harm, and of all that follows from it."""
    author = None if by is None else stage.world.author(by)
    hurt(stage.sim, victim, damage, damage_type, Cause("power", "", "test", author))
    return stage.engine.settle().events


def all_of(stage, monster):
    key = stage.id("monster", monster)
    return [entity for entity, creature in stage.world.creature.items() if creature.kind == key]


def variable(stage, name, holder=None):
    return formulas.value(Scope(stage.sim, holder), Expression(Term("", f"test:{name}")).tree)


def wait(stage, turns=1):
    events = []
    for _ in range(turns):
        if not stage.world.run.ending:
            events += stage.do(Wait())
    return events


def offers(stage, deed):
    key = stage.id("deed", deed)
    return [o for o in stage.engine.deeds() if isinstance(o.command, Do) and o.command.deed == key]


def do_deed(stage, deed):
    return stage.do(offers(stage, deed)[0].command)


def text_of(sections):
    return " ".join(
        f"{section.title} {line.label} {line.value} {line.note}"
        for section in sections
        for line in section.lines
    )


def put_hero(stage, at):
    if (other := stage.world.occupant.get(at, HERO)) != HERO:
        stage.world.destroy(other)
    stage.world.place(HERO, at)
    stage.settle()


def clear_foes(stage):
    for entity in [each for each in stage.world.mind if stage.world.is_hostile(each)]:
        stage.world.destroy(entity)
    stage.settle()


def go_by(stage, wanted):
    """Stand on the first exit that `wanted` accepts, take it, and empty the floor of foes."""
    world = stage.world
    put_hero(stage, next(world.position[e] for e, way in world.tables.exit.items() if wanted(way)))
    events = stage.do(Insist(Descend()))
    if not world.run.ending:
        clear_foes(stage)
    return events
