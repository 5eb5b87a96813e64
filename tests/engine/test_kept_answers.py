"""Answers that are kept for speed go stale when they should."""

from game.api.commands import Cast
from game.engine.mechanics import terrain
from game.engine.queries.strikes import hit_triggers
from game.rules.arms import arms
from game.rules.shared import learn, spell_choice
from game.view.hazards import passing_harm
from game.world.run import HERO
from tests.engine.kit import HALL, both, grant, staged


def test_the_passing_harm_follows_the_ground_and_what_the_hero_knows_of_it():
    stage = staged("endurance", HALL)
    floor, at = stage.world.floor, stage.beside(3)
    harmful = next(each for each in stage.content.terrains.values() if each.effects and each.lasts)
    bare = stage.world.terrain(at)

    def shown():
        harm = stage.engine._scenes.scene().map.passing_harm
        assert harm == passing_harm(stage.sim)
        return harm

    terrain.lay(stage.sim, stage.beside(1), bare, turns=9)
    terrain.lay(stage.sim, at, harmful)
    assert at not in shown()
    floor.known[:] = floor.tiles + 1
    assert at in shown()
    cover = floor.covers.pop()
    assert at not in shown()
    floor.covers.append(cover)
    assert at in shown()
    stage.world.set_tile(at, stage.world.palette.index[bare.id])
    assert at not in shown()


def test_what_acts_on_a_hit_follows_the_arm_and_the_profile():
    stage = staged("endurance", HALL)
    sim, arm = stage.sim, arms(stage.world, HERO)[0]
    imbued = next(each for each in stage.content.properties.values() if each.on_hit)
    trait = next(each for each in stage.content.traits.values() if each.on_hit)
    assert hit_triggers(sim, HERO, arm) == []
    assert [s.grants for s in hit_triggers(sim, HERO, arm._replace(imbued=imbued.id))] == [imbued]
    stage.world.tables.talents[HERO].boons.append(("trait", trait.id))
    sim.changed(HERO)
    assert [each.grants for each in hit_triggers(sim, HERO, arm)] == [trait]


@both
def test_the_choice_of_a_spell_leaves_out_one_that_has_since_been_learned(rules):
    world = staged(rules, HALL).world
    first = spell_choice(world, lambda spell: True).options[0].key
    learn(world, first)
    assert first not in [each.key for each in spell_choice(world, lambda spell: True).options]


@both
def test_a_wordless_offer_follows_what_the_hero_can_pay(rules):
    stage = staged(rules, HALL)
    engine = stage.engine
    stage.spawn("biter", stage.beside(4))
    engine.in_words = False
    spell = grant(stage, "smite")
    for _ in range(3):
        kept = engine.powers()
        engine.in_words = True
        assert kept == tuple(offer._replace(detail="") for offer in engine.powers())
        engine.in_words = False
        engine.submit(Cast(spell, stage.beside(4)))
