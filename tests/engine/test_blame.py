"""Harm has an author: for anger, for experience, for triggers and for the epitaph."""

import pytest

from game.api.commands import Throw, Use, Wait
from game.engine.mechanics import terrain
from game.world.run import HERO
from tests.engine.kit import (
    CONTENT,
    HALL,
    HOPELESS,
    afflict,
    both,
    harm,
    life,
    staged,
    under_each_ruleset,
    wait,
    xp,
)
from tests.engine.pack import PACK
from tests.stage import said

FLASKS = [each for each in CONTENT.items.values() if each.splash is not None]
TROPHY = '[item.trophy]\nglyph = "="\ncategory = "trinket"\nslot = "ring"\n'
TROPHY += 'on_kill = [{ do = "give", item = "dart" }]\n'
WITH_TROPHY = PACK + "".join(f"    {line}\n" for line in TROPHY.splitlines())


def lay_coals(stage, at, by=None):
    author = None if by is None else stage.world.author(by)
    terrain.lay(stage.sim, at, stage.content.terrains[stage.id("terrain", "coals")], author=author)


def at_deaths_door(stage, entity):
    stage.sim.rules.vitals.hurt(entity, life(stage, entity) - 1, "blunt")


@under_each_ruleset(FLASKS)
def test_a_flask_that_would_harm_the_hero_asks_first_whether_thrown_or_drunk(rules, key):
    def is_harmful(effect):
        if effect.do == "terrain":
            return bool(CONTENT.terrains[effect.into].effects)
        return effect.do == "damage" or (
            effect.do == "status" and CONTENT.statuses[effect.status].harmful
        )

    kind = CONTENT.items[key]
    harms = any(is_harmful(each) for each in kind.effects if each.exists_under(rules))
    stage = staged(rules)
    assert stage.engine.submit(Use(stage.give(key))).is_question >= harms
    stage = staged(rules)
    asks = stage.engine.submit(Throw(stage.give(key), stage.beside())).is_question
    assert asks == (harms and kind.splash > 0)


@both
@pytest.mark.parametrize(("is_heros", "attitude"), [(True, "hostile"), (False, "neutral")])
def test_a_bystander_burnt_by_the_ground_turns_on_whoever_laid_it(rules, is_heros, attitude):
    stage = staged(rules, HALL)
    trader = stage.spawn("trader", stage.beside(4))
    afflict(stage, "only_immobile", trader)
    lay_coals(stage, stage.beside(4), HERO if is_heros else None)
    whole = life(stage, trader)
    wait(stage, 3)
    assert life(stage, trader) < whole
    assert stage.world.attitude_to_hero(trader) == attitude


@both
@pytest.mark.parametrize(
    ("is_heros", "mood", "gains"),
    [(True, "asleep", True), (False, "hunting", True), (False, "asleep", False)],
)
def test_experience_comes_of_what_the_hero_caused_or_of_the_chase(rules, is_heros, mood, gains):
    stage = staged(rules, HALL)
    foe, before = stage.spawn("post", stage.beside(12), mood), xp(stage)
    stage.world.mind[foe].patience = 99
    harm(stage, foe, 10**5, "fire", by=HERO if is_heros else None)
    assert (xp(stage) > before) == gains


@both
def test_on_kill_answers_a_death_by_the_heros_poison(rules):
    stage = staged(rules, HALL, toml=WITH_TROPHY, bare=True)
    stage.give("trophy", wear=True)
    foe = stage.spawn("post", stage.beside(3))
    at_deaths_door(stage, foe)
    afflict(stage, "burning", foe, by=HERO)
    wait(stage, 2)
    assert foe not in stage.world.creature
    assert [item.count for item in stage.scene.pack if item.category == "weapon"] == [1]


def test_on_kill_answers_once_for_a_foe_knocked_out_and_then_killed():
    stage = staged("endurance", toml=WITH_TROPHY, bare=True)
    stage.give("trophy", wear=True)
    foe = stage.spawn("post")
    for damage_type in ("mind", "blunt"):
        harm(stage, foe, 10**4, damage_type, by=HERO)
        stage.settle()
        assert [item.count for item in stage.scene.pack if item.category == "weapon"] == [1]
    assert foe not in stage.world.creature


@both
@pytest.mark.parametrize(
    ("harmer", "by_foe", "text", "killer"),
    [
        ("burning", True, "a post's fire", "post"),
        ("burning", False, "their own fire", "fire"),
        ("coals", True, "a post's live coals", "post"),
    ],
)
def test_the_epitaph_names_the_author(rules, harmer, by_foe, text, killer):
    stage = staged(rules, HALL)
    author = stage.spawn("post", stage.beside(5)) if by_foe else HERO
    at_deaths_door(stage, HERO)
    if harmer == "coals":
        lay_coals(stage, stage.world.position[HERO], author)
    else:
        afflict(stage, harmer, by=author)
    stage.load(*[HOPELESS] * 9)
    while not (ending := stage.engine.view().ending):
        wait(stage)
    assert (ending.text, ending.killer) == (f"Killed by {text} on floor 1", killer)


def test_every_shipped_status_that_can_kill_has_a_noun():
    deadly = [s for s in CONTENT.statuses.values() if any(e.do == "damage" for e in s.each_turn)]
    assert deadly and all(status.noun for status in deadly)


@both
def test_a_save_against_the_ground_names_it(rules):
    stage = staged(rules)
    gas = stage.id("terrain", "poison_gas")
    stage.world.set_tile(stage.beside(0), stage.world.palette.index[gas])
    stage.load(20)
    assert f"You resist the {stage.content.terrains[gas].name}" in said(stage.do(Wait()))
