"""Each recipe of docs/cookbook.md, played as it is printed."""

import pytest

from game.api.commands import (
    Abandon,
    Attack,
    Descend,
    Do,
    Drop,
    Equip,
    Insist,
    PickUp,
    Sleep,
    Unequip,
    Use,
    Wait,
)
from game.cli.main import main
from game.core.grid import neighbours
from game.engine import facts
from game.engine.mechanics.floors import move_in
from game.mapgen.generate import generate, showroom
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.export import morgue
from game.replay.film import Film
from game.replay.recorded_game import RecordedGame, header_for
from game.world.run import HERO, Setup
from game.world.story import Notes
from tests.language.kit import (
    HEROES,
    RECIPES,
    all_of,
    both,
    clear_foes,
    cooking,
    do_deed,
    go_by,
    harm,
    left,
    offers,
    put_hero,
    text_of,
    variable,
    wait,
)
from tests.packs.writing import pack
from tests.stage import said, twin_of


def only(kind, happened):
    return [fact for fact in happened if isinstance(fact, kind)]


def hit(stage, at=None):
    """The facts of one attack that lands, with no critical."""
    stage.load(15, others=3)
    return stage.facts(Attack(at or stage.beside()))


def on_floor(stage, depth):
    move_in(stage.sim, generate(stage.content, "1", depth, stage.sim.rules.id))
    clear_foes(stage)


def test_there_are_fourteen():
    assert len(RECIPES) == 14


@pytest.mark.parametrize("title", RECIPES)
def test_each_passes_the_check_with_no_warning(title, tmp_path, capsys):
    assert main(["mod", "check", str(pack(tmp_path, RECIPES[title]))]) == 0
    assert capsys.readouterr().err == ""


@both
@pytest.mark.parametrize("damage_type", ["slash", "fire"])
def test_a_splitter_shares_what_is_left_after_any_hit(rules, damage_type):
    stage = cooking(rules, "splitter")
    first = stage.spawn("quiver", stage.beside(3))
    life = left(stage, first)
    for halves in (2, 3):
        harm(stage, first, 3, damage_type)
        life -= 3
        shares = [left(stage, each) for each in all_of(stage, "quiver")]
        assert (len(shares), sum(shares)) == (halves, life)
    assert abs(shares[0] - shares[2]) <= 1


@both
def test_a_bladder_comes_to_the_hero_and_bursts(rules):
    stage = cooking(rules, "bursts")
    bladder, life = stage.spawn("bladder", stage.beside(3)), left(stage)
    told = said(wait(stage, 12))
    assert not stage.sim.is_alive(bladder)
    assert "The bladder bursts." in told and left(stage) < life


@both
def test_an_egg_hatches_its_parent_after_five_turns(rules):
    stage = cooking(rules, "egg")
    bird = stage.spawn("ember_bird", stage.beside(4))
    whole, nest = left(stage, bird), stage.world.position[bird]
    harm(stage, bird, 10_000)
    (egg,) = all_of(stage, "ember_egg")
    assert stage.world.position[egg] == nest
    assert [badge.text for badge in stage.scene.creatures[0].statuses] == ["hatches in 5"]
    wait(stage, 4)
    assert not all_of(stage, "ember_bird")
    wait(stage)
    assert all_of(stage, "ember_bird") == [egg] and left(stage, egg) == whole
    harm(stage, egg, 10_000)
    assert all_of(stage, "ember_egg")


@both
def test_a_broken_egg_hatches_nothing(rules):
    stage = cooking(rules, "egg")
    harm(stage, stage.spawn("ember_bird", stage.beside(4)), 10_000)
    harm(stage, all_of(stage, "ember_egg")[0], 10_000)
    wait(stage, 8)
    assert not stage.world.mind


@both
def test_a_lamprey_heals_half_of_what_each_bite_takes(rules):
    stage = cooking(rules, "Draining", level=8)
    lamprey, bites = stage.spawn("lamprey"), []
    while not bites:
        harm(stage, lamprey, left(stage, lamprey) - 6)
        stage.load(*[19] * 9)
        happened = stage.facts(Wait())
        bites = [fact.lost for fact in only(facts.Damaged, happened) if fact.lost > 1]
    healed = [fact.roll.amount for fact in only(facts.Healed, happened)]
    assert healed == [lost // 2 for lost in bites]


@both
@pytest.mark.parametrize("wounds", [0, 14])
def test_breath_deals_a_third_of_the_life_that_is_left(rules, wounds):
    stage = cooking(rules, "Breath", level=9)
    drake = stage.spawn("drake", stage.beside(3))
    harm(stage, drake, wounds)
    third = left(stage, drake) // 3
    assert f"(its life / 3, now {third}) fire damage" in text_of(
        stage.engine.examine(stage.beside(3))
    )
    burns = []
    while not burns:
        happened = stage.facts(Wait())
        burns = [f.lost for f in only(facts.Damaged, happened) if f.damage_type == "fire"]
    assert burns == [third]


@both
def test_heads_grow_on_edges_but_not_on_clubs_or_once_burnt(rules):
    stage = cooking(rules, "Heads", level=6)
    hydra = stage.spawn("hydra")
    heads = 2
    for weapon, is_burnt, grows in (("sword", False, 1), ("mace", False, 0), ("sword", True, 0)):
        stage.give(weapon, wear=True)
        if is_burnt:
            harm(stage, hydra, 1, "fire")
        stage.sim.rules.vitals.heal(hydra, 1000, False)
        hits = [blow for blow in only(facts.Hit, hit(stage)) if blow.defender == hydra]
        heads += grows * len(hits)
        assert hits and variable(stage, "heads", hydra) == heads
    assert f"heads {heads}" in [badge.text for badge in stage.scene.creatures[0].statuses]


@both
def test_each_head_adds_to_the_bite_and_the_odds_know(rules):
    bites, means = [], []
    for heads in (2, 6):
        stage = cooking(rules, "Heads", level=6)
        hydra = stage.spawn("hydra")
        stage.world.tables.notes[hydra] = Notes({"test:heads": heads})
        means.append(stage.engine.matchup(hydra).theirs.mean_damage)
        stage.load(*[19] * 20, others=3)
        happened = [fact for _ in range(2) for fact in stage.facts(Wait())]
        bites.append(only(facts.Damaged, happened)[0])
    assert [bite.dealt for bite in bites] == [bites[0].damage * n // 100 for n in (70, 210)]
    assert means[1] == pytest.approx(3 * means[0], rel=0.1)


@both
def test_a_wand_has_three_shots_until_it_is_recharged(rules):
    stage = cooking(
        rules, "wand", legend={"g": "feature:storm_glass"}, drawing="#######\n#g@...#\n#######"
    )
    wand, post = stage.give("frost_wand"), stage.spawn("post", stage.beside(3))
    assert not offers(stage, "recharge")
    for charges in (2, 1, 0):
        life = left(stage, post)
        stage.do(Use(wand, stage.beside(3)))
        assert left(stage, post) < life
        assert f"wand of frost ({charges}/3)" in [item.name for item in stage.scene.pack]
        wait(stage)
    assert stage.refusal(Use(wand, stage.beside(3))) == "It has no charges left."
    assert twin_of(stage.engine).submit(Use(wand, stage.beside(3))).refusal
    do_deed(stage, "recharge")
    wait(stage)
    assert stage.world.tables.charges[wand] == 3
    stage.do(Use(wand, stage.beside(3)))


@both
def test_a_cursed_ring_hides_its_curse_and_stays_on_until_cleansed(rules):
    stage = cooking(rules, "cursed", bare=True)
    ring, other = stage.give("leaden_ring", known=False), stage.give("leaden_ring", known=False)
    water = stage.give("holy_water")
    assert "curs" not in text_of(stage.engine.describe_item(ring)).lower()
    assert "You know of no curse" in stage.refusal(Use(water))
    stage.do(Equip(ring))
    assert "leaden ring (cursed)" in [item.name for item in stage.scene.pack]
    for command in (Unequip(ring), Drop(ring), Equip(other)):
        assert "cursed" in stage.refusal(command)
    stage.do(Drop(other))
    assert "The curse leaves your leaden ring." in said(stage.do(Use(water)))
    stage.do(Unequip(ring))


@both
def test_a_grave_blade_triples_its_damage_against_the_undead_alone(rules):
    dealt, means = [], []
    for monster in ("post", "dead_post"):
        stage = cooking(rules, "Triple")
        blade, foe = stage.give("grave_blade", wear=True), stage.spawn(monster)
        life = left(stage, foe)
        means.append(stage.engine.matchup(foe).yours.mean_damage)
        hit(stage)
        dealt.append(life - left(stage, foe))
    assert dealt[1] == 3 * dealt[0] > 0
    assert means[1] == pytest.approx(3 * means[0])
    assert "deals 300% damage if the target is undead" in text_of(stage.engine.describe_item(blade))


@both
def test_a_key_springs_its_guards_once_and_opens_the_strongroom(rules):
    stage = cooking(rules, "key")
    world = stage.world
    move_in(stage.sim, showroom(stage.content, 1, rules, "machine", "test:brass_lock"))
    clear_foes(stage)
    (key,) = (entity for entity, item in world.item.items() if item.kind == "test:brass_key")
    brass = world.palette.index["test:brass_door"]
    ((y, x),) = zip(*(world.floor.tiles == brass).nonzero(), strict=True)
    put_hero(stage, world.position[key])
    stage.do(PickUp(key))
    assert len(all_of(stage, "skeleton")) == 2
    clear_foes(stage)
    wait(stage, 3)
    stage.do(Drop(key))
    stage.do(PickUp(key))
    assert not all_of(stage, "skeleton")
    door = (int(x), int(y))
    put_hero(stage, next(filter(world.is_free, neighbours(door))))
    stage.do(Do("test:turn_key", door))
    assert world.can_stand(door) and key not in world.item


@both
def test_a_portal_closes_after_two_hundred_turns(rules):
    stage = cooking(rules, "portal")
    on_floor(stage, 2)
    world = stage.world
    (at,) = (world.position[e] for e, way in world.tables.exit.items() if way.kind)
    put_hero(stage, at)
    assert "portal 200" in [badge.text for badge in stage.scene.hero.statuses]
    wait(stage, 199)
    assert world.terrain(at).id == "test:portal" and not stage.engine.aim(Descend()).refusal
    assert "The portal closes." in said(wait(stage))
    assert stage.refusal(Descend()) == "There are no stairs here."
    assert world.terrain(at).id == world.region.floor


@both
def test_a_portal_taken_in_time_leads_there_and_back(rules):
    stage = cooking(rules, "portal")
    on_floor(stage, 2)
    go_by(stage, lambda way: way.kind)
    assert stage.world.floor.id == "test:hoard"
    wait(stage, 210)
    go_by(stage, lambda way: way.leads_back)
    assert stage.world.floor.id == "core:two"


@both
def test_the_locket_is_asked_for_fetched_and_paid_for(rules):
    stage = cooking(rules, "fetch")
    on_floor(stage, 1)
    world = stage.world

    def visit_widow():
        at = world.position[all_of(stage, "widow")[0]]
        put_hero(stage, next(filter(world.is_free, neighbours(at))))

    visit_widow()
    assert not offers(stage, "accept") and not offers(stage, "return_locket")
    do_deed(stage, "ask_widow")
    assert stage.scene.talk == ("widow", '"My locket. The floor took it in the night."')
    assert "New quest, The widow's locket" in said(do_deed(stage, "accept"))
    go_by(stage, lambda way: True)
    (locket,) = (entity for entity, item in world.item.items() if item.kind == "test:locket")
    put_hero(stage, world.position[locket])
    stage.do(PickUp(locket))
    assert "open Take it back to the widow." in text_of(stage.engine.journal())
    go_by(stage, lambda way: way.leads_back)
    visit_widow()
    gold = world.inventory[HERO].gold
    do_deed(stage, "return_locket")
    assert world.inventory[HERO].gold == gold + 80 and locket not in world.item
    assert "done She pays what she can." in text_of(stage.engine.journal())


@both
def test_the_morgue_tells_which_conducts_were_kept(rules, tmp_path):
    content = cooking(rules, "conduct").content
    game = RecordedGame(LiveGame.begin(content, Setup("Ada", rules, "1")))
    create(game, find_build(content, rules, HEROES[rules], {}))
    potion = next(item for item in game.view().scene.pack if item.category == "potion")
    game.submit(Insist(Use(potion.entity)))
    game.submit(Insist(Abandon()))
    path = tmp_path / "run.replay"
    path.write_bytes(
        recording.joined(recording.header_line(header_for(game.engine), content.dump()), game.lines)
    )
    lines = [" ".join(line.split()) for line in morgue(Film(recording.read(path)))]
    assert "Never drank broken Day 1 00:00" in lines
    assert any(line.startswith("Slew nothing kept") for line in lines)


@both
def test_a_kill_by_the_hero_breaks_the_gentle_conduct_and_one_by_a_foe_does_not(rules):
    stage = cooking(rules, "conduct")
    first, second = stage.spawn("post"), stage.spawn("post", stage.beside(2))
    harm(stage, first, 10_000, by=second)
    assert not stage.world.run.story.broken_conducts
    assert "An optional challenge is over: Slew nothing." in said(harm(stage, second, 10_000))


def take_the_stone(stage):
    on_floor(stage, 1)
    put_hero(stage, stage.world.floor.start)
    assert stage.refusal(Descend()) == "Not without the Stone."
    for _ in range(11):
        go_by(stage, lambda way: way.to and not way.leads_back)
    world = stage.world
    put_hero(stage, world.floor.goal)
    stage.do(PickUp(world.items_at(world.floor.goal)[0]))
    assert not world.run.ending


@both
def test_the_stone_is_carried_up_to_another_ending(rules):
    stage = cooking(rules, "flight")
    take_the_stone(stage)
    for _ in range(11):
        go_by(stage, lambda way: way.leads_back)
    assert "In the sun it is only a stone." in said(go_by(stage, lambda way: way.kind))
    ending = stage.engine.view().ending
    assert (ending.state, ending.text) == ("won", "Carried the Stone into daylight")


@both
def test_a_hero_who_sleeps_on_the_stone_is_buried(rules):
    stage = cooking(rules, "flight")
    take_the_stone(stage)
    stage.do(Sleep(6))
    ending = stage.engine.view().ending
    assert (ending.state, ending.id) == ("lost", "test:buried")
