"""Potions of the player's own."""

import pytest

from game.api.commands import Brew, Do, Drop, PickUp, Throw, Use, decode, encode
from game.bots.careful import CarefulBot
from game.core.clock import MINUTE
from game.engine.queries.packs import count_of
from game.engine.queries.virtues import virtues_by_ingredient
from game.play.live_game import LiveGame
from game.world.run import HERO
from tests.making.kit import started
from tests.stage import Stage, rolls, said, twin_of

LEAF, DUST = "core:bitterleaf", "core:bone_dust"
BOTH = ["fighter", "vanguard"]
HELPFUL = ["healing", "haste", "stone", "fury", "thorns", "proofing"]
HARMFUL = ["oil", "brine", "flame", "frost", "sparks", "drowsiness"]


def alchemist(hero="fighter", studied=True, **keys):
    stage = Stage(hero, bare=True, **keys)
    stage.give("bitterleaf", 2)
    stage.give("bone_dust", 2)
    if studied:
        stage.world.run.studied += [LEAF, DUST]
    return stage


def virtues(stage, harmful):
    dealt = virtues_by_ingredient(stage.sim)
    return tuple(v.id for key in (LEAF, DUST) for v in dealt[key] if v.harmful == harmful)


def flask(stage, *names):
    """A potion of these virtues, whatever the seed dealt."""
    stage.id = lambda kind, name, find=stage.id: name if name[0] == "+" else find(kind, name)
    return stage.give("".join(f"+core:{name}" for name in names))


def potions(stage):
    return [each for each in stage.scene.pack if each.category == "potion"]


def brews(stage):
    return [each for each in stage.engine.deeds() if isinstance(each.command, Brew)]


def test_the_seed_deals_each_ingredient_a_helpful_and_a_harmful_virtue_of_its_own():
    def dealt(hero, seed):
        found = virtues_by_ingredient(Stage(hero, seed=seed).sim)
        return {key: [each.name for each in both] for key, both in found.items()}

    first = dealt("fighter", "1")
    assert first == dealt("vanguard", "1") != dealt("fighter", "2")
    assert all(good in HELPFUL and bad in HARMFUL for good, bad in first.values())
    assert len({name for both in first.values() for name in both}) == 2 * len(first) == 10


def test_a_mod_s_virtues_and_ingredients_are_dealt_with_the_rest():
    toml = """
        [virtue.levity]
        effects = [{ do = "status", status = "floating" }]
        [item]
        salt = { extends = "bitterleaf", name = "pinch of salt" }
        soda = { extends = "bitterleaf", name = "pinch of soda" }
    """
    dealt = virtues_by_ingredient(Stage("fighter", toml=toml).sim)
    assert {"test:salt", "test:soda"} < dealt.keys()
    assert {good.name for good, _ in dealt.values()} == {*HELPFUL, "levity"}


def test_it_is_one_line_and_only_when_it_can_be_done():
    stage = Stage("fighter", bare=True)
    stage.give("bitterleaf", 3)
    assert not brews(stage)
    stage.give("brimstone")
    stage.give("mushroom")
    assert len(brews(stage)) == 1
    stage.spawn("rat")
    assert not brews(stage)


@pytest.mark.parametrize("hero", BOTH)
def test_a_blind_brew_gives_nothing_away_and_then_teaches_all_four(hero):
    stage = alchemist(hero, studied=False)
    names = [key.partition(":")[2] for key in (*virtues(stage, False), *virtues(stage, True))]
    shown = repr((stage.engine.bench(Brew(LEAF, DUST)), brews(stage), stage.scene.pack))
    assert not any(f"core:{name}" in shown or f"of {name}" in shown for name in names)
    assert "only what you know" in stage.refusal(Brew(LEAF, DUST, virtues(stage, True)))
    stage.load(15)
    before, told = stage.world.run.turn, said(stage.do(Brew(LEAF, DUST)))
    (potion,) = potions(stage)
    assert potion.known and all(name in potion.name and name in told for name in names)
    assert stage.world.run.turn - before >= 30 * MINUTE
    assert count_of(stage.sim, HERO, LEAF) == count_of(stage.sim, HERO, DUST) == 1


def test_a_failure_wastes_the_ingredients_and_still_teaches():
    stage = alchemist(studied=False)
    stage.load(1)
    stage.do(Brew(LEAF, DUST))
    assert not potions(stage) and count_of(stage.sim, HERO, LEAF) == 1
    assert stage.world.run.studied == [LEAF, DUST]


def test_assaying_teaches_and_uses_nothing_up():
    stage = alchemist(studied=False)
    leaf = stage.world.inventory[HERO].items[0]
    assert "Unknown" in repr(stage.engine.describe_item(leaf))
    stage.load(19)
    stage.do(Do("core:assay", stage.beside(0), leaf))
    assert stage.world.run.studied == [LEAF] and count_of(stage.sim, HERO, LEAF) == 2
    assert "In a brew" in repr(stage.engine.describe_item(leaf))


@pytest.mark.parametrize("hero", BOTH)
def test_each_virtue_boiled_off_costs_3_and_the_bench_tells_the_result(hero):
    stage = alchemist(hero)
    clean = Brew(LEAF, DUST, virtues(stage, True))
    whole, bench = stage.engine.bench(Brew(LEAF, DUST)), stage.engine.bench(clean)
    assert whole.offer.chance - bench.offer.chance == pytest.approx(6 / 20)
    stage.load(18)
    stage.do(clean)
    (potion,) = potions(stage)
    assert bench.forecast.lower().startswith(potion.name + ":")
    assert not any(name in potion.name for name in HARMFUL)


def test_a_critical_fills_two_flasks_and_like_brews_stack():
    stage = alchemist("vanguard")
    stage.load(20, 15)
    assert rolls(stage.do(Brew(LEAF, DUST)))[0].critical
    stage.do(Brew(DUST, LEAF))
    assert [each.count for each in potions(stage)] == [3]


@pytest.mark.parametrize(
    "command",
    [
        Brew(LEAF, LEAF),
        Brew(LEAF, "core:scrap"),
        Brew(LEAF, "core:brimstone"),
        Brew("", "+core:haste"),
        Brew(LEAF, DUST, ("nonsense",)),
        Brew(LEAF, DUST, ["core:oil"]),
        Brew(LEAF, 3),
    ],
)
def test_nonsense_is_refused_and_costs_nothing(command):
    stage = alchemist()
    before = stage.engine.snapshot()
    stage.refusal(command)
    bench = stage.engine.bench(command)
    assert (bench is None or bench.offer.refusal) and stage.engine.snapshot() == before


def test_something_must_be_left():
    stage = alchemist()
    everything = (*virtues(stage, True), *virtues(stage, False))
    assert "keep something" in stage.refusal(Brew(LEAF, DUST, everything))


@pytest.mark.parametrize("hero", BOTH)
@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("haste", "hasted"),
        ("stone", "stoneskinned"),
        ("fury", "enraged"),
        ("thorns", "thorned"),
        ("proofing", "insulated"),
        ("oil", "oil_soaked"),
        ("brine", "drenched"),
    ],
)
def test_drinking_gives_each_virtue(hero, name, status):
    stage = Stage(hero)
    stage.do(Use(flask(stage, name)), insist=True)
    assert status in stage.statuses()


def test_e16_healing_restores_only_pep():
    stage = Stage("fighter", attributes={"str": 3, "cor": 0, "awr": 0})
    stage.sim.rules.vitals.hurt(HERO, 35, "blunt")
    stage.do(Use(flask(stage, "healing")))
    # 30% of 30 PEP. The 5 that came off MEP stay off.
    assert (stage.meter("PEP").value, stage.meter("MEP").value) == (9, 10)


def splashed(*names):
    stage = Stage("fighter", level=8)
    foe, potion = stage.spawn("ogre", stage.beside(3), "asleep"), flask(stage, *names)
    before = stage.sim.rules.vitals.remaining(foe)
    stage.load(19, 1, 1, others=4)
    facts = stage.facts(Throw(potion, stage.beside(3)))
    return started(facts), before - stage.sim.rules.vitals.remaining(foe)


@pytest.mark.parametrize(
    ("name", "status"),
    [("frost", "frozen"), ("sparks", "stunned"), ("drowsiness", "asleep")],
)
def test_throwing_gives_each_harmful_virtue(name, status):
    assert status in splashed(name)[0]


def test_virtues_act_on_each_other():
    assert (splashed("sparks")[1], splashed("brine", "sparks")[1]) == (4, 8)
    assert splashed("oil", "flame")[1] > splashed("flame")[1] > splashed("brine", "flame")[1]


def test_drinking_something_harmful_asks_first():
    stage = Stage("fighter")
    assert stage.engine.submit(Use(flask(stage, "haste", "flame"))).is_question


def test_it_survives_a_save_in_the_pack_and_on_the_ground():
    stage = alchemist()
    command = Brew(LEAF, DUST, virtues(stage, True))
    assert decode([list(v) if isinstance(v, tuple) else v for v in encode(command)]) == command
    stage.load(19)
    stage.do(command)
    (potion,) = potions(stage)
    sheet = stage.engine.describe_item(potion.entity)
    assert twin_of(stage.engine).describe_item(potion.entity) == sheet
    stage.do(Drop(potion.entity))
    twin = twin_of(stage.engine)
    assert twin.submit(PickUp(potion.entity)).refusal is None
    assert twin.describe_item(potion.entity) == sheet
    assert not any(key.startswith("+") for key in stage.content.dump()["entries"]["item"])


def test_a_save_with_a_potion_of_no_known_virtue_is_refused():
    stage = alchemist()
    snapshot = stage.engine.snapshot()
    next(iter(snapshot["here"]["tables"]["item"].values()))["kind"] = "+core:nothing"
    with pytest.raises(ValueError, match="its content lacks"):
        LiveGame.restore(stage.content, snapshot)


@pytest.mark.parametrize("studied", [True, False])
def test_the_careful_bot_brews_what_it_knows(studied):
    stage = alchemist("mystic", studied)
    stage.give("ration", 2)
    stage.spawn("pedlar", mood="waiting")
    stage.load(*[19 if studied else 1] * 20)
    bot = CarefulBot(stage.engine, "1")
    for _ in range(8):
        bot.play_one()
    assert any("brew" in each.name for each in stage.scene.pack) == studied
