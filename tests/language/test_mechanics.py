"""Well-known mechanics that the cookbook does not have, each written as a modder would."""

import pytest

from game.api.commands import (
    Attack,
    Cast,
    Drop,
    PickUp,
    Sleep,
    Step,
    Unequip,
    Use,
    Wait,
)
from game.engine import facts
from game.engine.mechanics.damage import hurt
from game.engine.mechanics.floors import enter_floor
from game.engine.mechanics.spawning import spawn_feature
from game.engine.reactions.queue import react
from game.world.causes import Cause
from game.world.run import HERO
from tests.engine.invariants import check_invariants
from tests.language.kit import (
    all_of,
    both,
    do_deed,
    harm,
    left,
    offers,
    staged,
    text_of,
    variable,
    wait,
)
from tests.stage import said, twin_of

RING = 'glyph = "="\ncategory = "trinket"\nslot = "ring"\n'
BRUTE = 'glyph = "o"\nlevel = 1\nrole = "brute"\n'


def hit(stage):
    stage.load(15, others=3)
    return stage.facts(Attack(stage.beside()))


@both
def test_an_amulet_saves_a_life_once(rules):
    stage = staged(
        rules,
        f"""
        [item.amulet]
        {RING}
        triggers = [{{ when = "dying", effects = [
          {{ do = "heal", share = 100, on = "self" }}, {{ do = "consume" }}] }}]
        """,
    )
    amulet = stage.give("amulet", wear=True)
    assert "when you would die, leaves 1 life instead" in text_of(
        stage.engine.describe_item(amulet)
    )
    assert "You cling to life." in said(harm(stage, HERO, 10_000, by=None))
    assert left(stage) > 1 and amulet not in stage.world.item
    harm(stage, HERO, 10_000, by=None)
    assert stage.engine.view().ending.state == "dead"


def test_damage_to_the_mind_that_only_knocks_out_spends_no_amulet():
    toml = (
        f'[item.amulet]\n{RING}triggers = [{{ when = "dying", effects = [{{ do = "consume" }}] }}]'
    )
    stage = staged("endurance", toml)
    amulet = stage.give("amulet", wear=True)
    harm(stage, HERO, 10_000, "mind", by=None)
    assert amulet in stage.world.item


@both
def test_a_troll_dies_only_of_fire(rules):
    stage = staged(
        rules,
        f"""
        [monster.troll_king]
        {BRUTE}
        triggers = [{{ when = "dying", if = "not damage_type(fire, acid)", effects = [
          {{ do = "heal", on = "self", share = 10 }}] }}]
        """,
    )
    troll = stage.spawn("troll_king", stage.beside(4))
    harm(stage, troll, 10_000, "slash")
    assert stage.sim.is_alive(troll)
    harm(stage, troll, 10_000, "fire")
    assert not stage.sim.is_alive(troll)


@both
def test_rage_lasts_for_just_as_long_as_the_wounds_and_the_ring(rules):
    toml = f'[item.band]\n{RING}keeps = [{{ status = "enraged", if = "life_percent < 80" }}]'
    stage = staged(rules, toml)
    ring = stage.give("band", wear=True)
    assert stage.statuses() == []
    harm(stage, HERO, left(stage) // 3, by=None)
    assert stage.statuses() == ["enraged"]
    stage.sim.rules.vitals.heal(HERO, 10_000, False)
    wait(stage)
    assert stage.statuses() == []
    harm(stage, HERO, left(stage) // 3, by=None)
    stage.do(Unequip(ring))
    assert stage.statuses() == []


@both
def test_thorns_return_a_share_and_spare_whoever_had_no_part(rules):
    stage = staged(
        rules,
        f"""
        [item.thorns]
        {RING}
        triggers = [{{ when = "damaged", if = "cause(attack, power)", effects = [
          {{ do = "damage", dice = "amount / 2", type = "decay" }}] }}]
        """,
    )
    stage.give("thorns", wear=True)
    post = stage.spawn("post", stage.beside(3))
    lives = left(stage), left(stage, post)
    harm(stage, HERO, 9, "decay", by=post)
    harm(stage, HERO, 2, "decay", by=None)
    assert (left(stage), left(stage, post)) == (lives[0] - 11, lives[1] - 4)


@both
def test_a_ward_soaks_up_damage_until_it_is_spent(rules):
    stage = staged(
        rules,
        f"""
        [variable.layers]
        of = "item"
        start = 2
        shown = true
        [item.ward]
        {RING}
        takes = [{{ percent = 0, if = "layers > 0" }}]
        triggers = [{{ when = "was_hit", if = "layers > 0", effects = [
          {{ do = "set", variable = "layers", add = -1 }}] }}]
        [monster.ogre]
        {BRUTE}
        """,
        level=5,
    )
    stage.give("ward", wear=True)
    assert "ward (layers 2)" in [item.name for item in stage.scene.pack]
    ogre, dealt = stage.spawn("ogre"), []
    assert stage.engine.matchup(ogre).theirs.mean_damage == 0
    while len(dealt) < 3:
        stage.load(*[19] * 9)
        dealt += [f.lost for f in stage.facts(Wait()) if isinstance(f, facts.Damaged)]
    assert dealt[:2] == [0, 0] and dealt[2] > 0


@both
def test_a_blade_grows_with_its_own_kills_alone(rules):
    stage = staged(
        rules,
        """
        [variable.souls]
        of = "item"
        shown = true
        [item.drinker]
        extends = "sword"
        name = "drinker"
        deals = [{ percent = "100 + 50 * souls" }]
        triggers = [{ when = "killed", effects = [{ do = "set", variable = "souls", add = 1 }] }]
        """,
    )
    stage.give("drinker", wear=True)
    harm(stage, stage.spawn("post"), 10_000)
    post = stage.spawn("post")
    usual = stage.engine.matchup(post).yours.mean_damage
    harm(stage, post, left(stage, post) - 1, by=None)
    hit(stage)
    assert "drinker (souls 1)" in [item.name for item in stage.scene.pack]
    assert stage.engine.matchup(stage.spawn("post")).yours.mean_damage > 1.4 * usual


@both
def test_a_boss_changes_form_at_half_life_and_keeps_its_share(rules):
    stage = staged(
        rules,
        f"""
        [monster.calm]
        {BRUTE}
        triggers = [{{ if = "life_percent <= 50", effects = [{{ do = "transform", into = "wild" }}] }}]
        [monster.wild]
        glyph = "W"
        level = 5
        role = "brute"
        frequency = 0
        """,
    )
    boss = stage.spawn("calm", stage.beside(4))
    harm(stage, boss, 1)
    assert all_of(stage, "calm")
    assert "The calm becomes a wild." in said(harm(stage, boss, left(stage, boss) * 6 // 10))
    assert 0.3 < stage.sim.rules.vitals.life(boss) <= 0.5 and boss in stage.world.tables.bounty
    check_invariants(stage.engine)


@both
def test_a_polymorph_wears_off_each_time(rules):
    stage = staged(
        rules,
        """
        [item.rod]
        glyph = "/"
        category = "tool"
        charges = 9
        releases = "newt"
        [ability.newt]
        shape = "bolt"
        range = 5
        cooldown = 0
        effects = [{ do = "transform", into = "newt" }]
        [monster.newt]
        extends = "post"
        name = "newt"
        triggers = [{ after = 3, effects = [{ do = "transform" }] }]
        """,
    )
    rod, post = stage.give("rod"), stage.spawn("post", stage.beside(3))
    for _ in range(2):
        stage.do(Use(rod, stage.beside(3)))
        assert all_of(stage, "newt") == [post]
        wait(stage, 3)
        assert all_of(stage, "post") == [post]


@both
def test_a_doom_kills_in_time_unless_cured(rules):
    toml = """
        [status.doomed]
        harmful = true
        noun = "a doom"
        turns = 50
        triggers = [{ after = 4, countdown = "doom", effects = [{ do = "slay" }] }]
        [item.hex]
        extends = "healing_potion"
        effects = [{ do = "status", status = "doomed" }]
    """
    stage = staged(rules, toml)
    hexes, cure = stage.give("hex", 2), stage.give("cleansing_potion")
    stage.do(Use(hexes), insist=True)
    wait(stage, 2)
    stage.do(Use(cure))
    wait(stage, 6)
    stage.do(Use(hexes), insist=True)
    wait(stage, 2)
    assert not stage.world.run.ending
    wait(stage, 3)
    assert stage.engine.view().ending.state == "dead"


@both
def test_a_status_does_something_as_it_ends(rules):
    toml = """
        [status.rushed]
        turns = 2
        triggers = [{ when = "status_ended", effects = [{ do = "status", status = "slowed" }] }]
        [item.rush]
        extends = "healing_potion"
        effects = [{ do = "status", status = "rushed" }, { do = "status", status = "warded", turns = 1 }]
    """
    stage = staged(rules, toml)
    stage.do(Use(stage.give("rush")))
    while "warded" in stage.statuses():
        wait(stage)
    assert stage.statuses() == ["rushed"]
    wait(stage)
    assert stage.statuses() == ["slowed"]


@both
def test_an_aura_reaches_friends_near_it_and_nobody_else(rules):
    stage = staged(
        rules,
        """
        [monster.totem]
        extends = "post"
        triggers = [{ when = "turn", effects = [
          { do = "status", status = "warded", within = 2, if = "target.is_friend" }] }]
        """,
    )
    totem = stage.spawn("totem", stage.beside(1))
    near, far = stage.spawn("post", stage.beside(3)), stage.spawn("post", stage.beside(4))
    wait(stage, 2)
    warded = [each for each in (HERO, totem, near, far) if "warded" in stage.statuses(each)]
    assert warded == [near]


@both
def test_a_pack_mourns_only_its_own_kind(rules):
    stage = staged(
        rules,
        """
        [monster.wolf_kin]
        extends = "post"
        [[monster.wolf_kin.triggers]]
        when = "died"
        of = "anyone"
        if = "target.is(wolf_kin) and target.distance <= 3"
        effects = [{ do = "status", status = "enraged", on = "self" }]
        """,
    )
    far, first, near = (stage.spawn("wolf_kin", stage.beside(dx)) for dx in (-3, 2, 4))
    harm(stage, stage.spawn("post", stage.beside(3)), 10_000)
    assert stage.statuses(near) == []
    harm(stage, first, 10_000)
    assert (stage.statuses(near), stage.statuses(far)) == (["enraged"], [])


@both
def test_a_thief_vanishes_with_the_loot(rules):
    stage = staged(
        rules,
        f"""
        [monster.nymph]
        {BRUTE}
        on_hit = [{{ do = "steal" }}]
        triggers = [{{ when = "robbed", effects = [{{ do = "vanish", on = "self", with_goods = true }}] }}]
        """,
        level=5,
    )
    gold = stage.world.inventory[HERO].gold
    stage.spawn("nymph")
    stage.load(*[19] * 9)
    wait(stage, 3)
    assert not stage.world.mind and not stage.scene.things
    assert stage.world.inventory[HERO].gold == gold - gold // 2


@both
def test_a_lit_keg_blows_three_turns_later_where_it_stands(rules):
    stage = staged(
        rules,
        """
        [feature.keg]
        glyph = "0"
        deeds = ["light"]
        [deed.light]
        success = [{ do = "become", feature = "lit_keg" }]
        [feature.lit_keg]
        glyph = "0"
        frequency = 0
        triggers = [{ after = 3, countdown = "fuse", effects = [
          { do = "damage", dice = "5", type = "fire", within = 1 }, { do = "become" }] }]
        """,
    )
    spawn_feature(stage.sim, "test:keg", stage.beside())
    post = stage.spawn("post", stage.beside(2))
    lives = left(stage), left(stage, post)
    do_deed(stage, "light")
    stage.do(Step(-1, 0))
    assert left(stage, post) == lives[1]
    wait(stage, 3)
    assert left(stage) == lives[0] and left(stage, post) < lives[1] and not stage.world.feature


@both
def test_a_trapdoor_drops_the_hero_a_floor(rules):
    toml = '[feature.trapdoor]\nglyph = "^"\nsort = "trap"\ntrigger = [{ do = "travel" }]'
    stage = staged(rules, toml)
    spawn_feature(stage.sim, "test:trapdoor", stage.beside())
    stage.settle()
    stage.do(Step(1, 0), insist=True)
    assert stage.engine.view().depth == 2
    check_invariants(stage.engine)


@both
def test_an_altar_pays_favour_by_the_value_of_what_is_given(rules):
    stage = staged(
        rules,
        """
        [variable.favour]
        shown = true
        [feature.altar]
        glyph = "_"
        deeds = ["offer", "pray"]
        [deed.offer]
        picks = "carried"
        if = "item.category(weapon)"
        retry = true
        success = [{ do = "set", variable = "favour", add = "item.value" }, { do = "consume" }]
        [deed.pray]
        if = "favour >= 10"
        refusal = "The god is not listening."
        success = [{ do = "teach", perk = "blessed_hands" }]
        [perk.blessed_hands]
        bonus = { attack = 2 }
        """,
        bare=True,
    )
    spawn_feature(stage.sim, "test:altar", stage.beside())
    sword = stage.give("sword")
    stage.give("ration")
    assert [offer.command.item for offer in offers(stage, "offer")] == [sword]
    assert offers(stage, "pray")[0].refusal == "The god is not listening."
    do_deed(stage, "offer")
    assert variable(stage, "favour") == stage.content.items["core:sword"].value
    wait(stage)
    do_deed(stage, "pray")
    assert ("blessed hands", 2) in stage.sim.profile(HERO).terms("attack")


@both
def test_a_guild_turns_on_a_murderer_and_can_be_paid_off(rules):
    stage = staged(
        rules,
        """
        [faction.guild]
        name = "the Guild"
        side = "neutral"
        [monster.member]
        extends = "post"
        faction = "guild"
        [rule.blood_price]
        when = "killed"
        of = "hero"
        if = "other.member_of(guild)"
        effects = [{ do = "standing", faction = "guild", by = -20 }]
        [deed.atone]
        offered = "self"
        success = [{ do = "standing", faction = "guild", by = 15 }]
        """,
    )
    first, second = stage.spawn("member"), stage.spawn("member", stage.beside(3))
    assert "falls to -20: they turn on you" in said(harm(stage, first, 10_000))
    assert stage.world.is_hostile(second) and twin_of(stage.engine).world.is_hostile(second)
    do_deed(stage, "atone")
    assert stage.world.is_neutral(second) and stage.scene.creatures[0].mood == "waiting"


@both
def test_a_wand_recharges_by_itself_even_in_sleep(rules):
    stage = staged(
        rules,
        """
        [item.rod]
        glyph = "/"
        category = "tool"
        charges = 5
        effects = [{ do = "noise", radius = 1 }]
        triggers = [{ every = 200, if = "charges < max_charges", effects = [{ do = "recharge", by = 1 }] }]
        """,
    )
    rod = stage.give("rod")
    for _ in range(5):
        stage.do(Use(rod))
        wait(stage)
    assert stage.world.tables.charges[rod] == 0
    stage.do(Sleep(1))
    assert stage.world.tables.charges[rod] == 3


@both
def test_a_lever_toggles(rules):
    stage = staged(
        rules,
        """
        [variable.lit]
        of = "floor"
        [deed.pull]
        offered = "self"
        retry = true
        [[deed.pull.success]]
        do = "group"
        if = "lit"
        effects = [{ do = "set", variable = "lit", to = 0 }]
        otherwise = [{ do = "set", variable = "lit", to = 1 }]
        """,
    )
    seen = []
    for _ in range(3):
        do_deed(stage, "pull")
        seen.append(variable(stage, "lit"))
        wait(stage)
    assert seen == [1, 0, 1]


@both
def test_one_of_follows_its_weights(rules):
    stage = staged(
        rules,
        """
        [variable]
        rare = {}
        usual = {}
        [deed.draw]
        offered = "self"
        retry = true
        success = [{ do = "one_of", times = 20, weights = [1, 3], effects = [
          { do = "set", variable = "rare", add = 1 }, { do = "set", variable = "usual", add = 1 }] }]
        """,
    )
    for _ in range(20):
        do_deed(stage, "draw")
        wait(stage)
    rare, usual = variable(stage, "rare"), variable(stage, "usual")
    assert rare + usual == 400 and 70 < rare < 130


@both
def test_a_finisher_works_only_on_the_badly_hurt(rules):
    stage = staged(
        rules,
        f"""
        [item.mercy]
        {RING}
        abilities = ["finish"]
        [ability.finish]
        shape = "touch"
        if = "target.life_percent < 25"
        effects = [{{ do = "slay" }}]
        """,
    )
    stage.give("mercy", wear=True)
    post, finish = stage.spawn("post"), Cast("test:finish", stage.beside())
    assert stage.refusal(finish) == "Finish works only if the target is below 25% of its life."
    harm(stage, post, left(stage, post) * 8 // 10, "decay")
    assert stage.engine.aim(finish).worth > 0.15
    stage.do(finish)
    assert not stage.sim.is_alive(post)


@both
def test_a_loadstone_cannot_be_put_down(rules):
    stage = staged(rules, '[item.loadstone]\nglyph = "*"\ncategory = "tool"\ncursed = true')
    assert "cursed" in stage.refusal(Drop(stage.give("loadstone")))


@both
def test_a_disarming_blow_leaves_the_weapon_underfoot(rules):
    stage = staged(rules, f'[monster.fencer]\n{BRUTE}on_hit = [{{ do = "disarm" }}]', level=5)
    weapon = stage.world.inventory[HERO].worn["hand"]
    stage.spawn("fencer")
    stage.load(*[19] * 9)
    wait(stage, 2)
    assert stage.world.items_at(stage.world.position[HERO]) == [weapon]
    stage.do(PickUp(weapon))


@both
def test_new_words_need_no_python(rules):
    stage = staged(
        rules,
        """
        [damage_type.Holy]
        name = "holy fire"
        [slot.cloak]
        [category.garment]
        [item.mantle]
        glyph = "("
        category = "Garment"
        slot = "cloak"
        resist = { HOLY = 50 }
        """,
    )
    stage.give("mantle", wear=True)
    life = left(stage)
    assert "You take 4 holy fire damage" in said(harm(stage, HERO, 8, "holy", by=None))
    assert left(stage) == life - 4 and "Cloak" in text_of(stage.engine.sheet())


@both
def test_a_monster_turns_up_only_while_its_condition_holds(rules):
    toml = """
        [variable.woken]
        [deed.ring]
        offered = "self"
        success = [{ do = "set", variable = "woken", to = 1 }]
        [monster.haunt]
        glyph = "h"
        level = 2
        role = "minion"
        regions = ["cellars"]
        frequency = 100
        if = "woken and depth == 2"
    """
    for has_rung in (False, True):
        stage = staged(rules, toml)
        if has_rung:
            do_deed(stage, "ring")
        enter_floor(stage.sim, "core:two")
        assert bool(all_of(stage, "haunt")) == has_rung


DIALOGUE = """
[monster.sage]
extends = "post"
name = "sage"
side = "neutral"
deeds = ["greet"]
[deed.greet]
says = "Well met."
success = [{ do = "gold", by = 1 }]
replies = ["ask", "flatter"]
[deed.ask]
says = "Mind the stairs."
replies = ["thank"]
[deed.thank]
success = [{ do = "gold", by = 10 }]
[deed.flatter]
task = "persuade"
says_on_failure = "Pah."
replies_on_failure = ["thank"]
"""


def replies(stage):
    return [offer.label for offer in stage.engine.deeds() if offer.is_reply]


@both
def test_a_dialogue_that_was_broken_off_can_be_taken_up_with_no_second_reward(rules):
    stage = staged(rules, DIALOGUE)
    stage.spawn("sage")
    gold = stage.world.inventory[HERO].gold
    do_deed(stage, "greet")
    assert (
        replies(stage)
        == ["Ask", "Flatter"]
        == [o.label for o in twin_of(stage.engine).deeds() if o.is_reply]
    )
    wait(stage)
    assert stage.scene.talk is None and not offers(stage, "ask")
    for line in ("greet", "ask", "thank", "greet", "ask"):
        do_deed(stage, line)
    assert replies(stage) == [] and stage.world.inventory[HERO].gold == gold + 11


@both
def test_a_failed_line_stays_failed(rules):
    stage = staged(rules, DIALOGUE)
    stage.spawn("sage")
    for die in (1, 19):
        do_deed(stage, "greet")
        stage.load(die)
        do_deed(stage, "flatter")
        assert stage.scene.talk.text == "Pah." and replies(stage) == ["Thank"]
        wait(stage)


@both
@pytest.mark.parametrize(
    ("entry", "place"),
    [
        (
            'triggers = [{ when = "damaged", effects = [{ do = "damage", dice = "1", on = "self" }] }]',
            "test.toml:5 (monster test:loop, triggers 1)",
        ),
        (
            'keeps = [{ status = "warded", if = "wounds and not has(warded)" }]',
            "test.toml:5 (monster test:loop, keeps 1)",
        ),
        (
            'triggers = [{ when = "damaged", effects = [{ do = "group", times = 20, effects = ['
            '{ do = "group", times = 20, effects = [{ do = "noise", radius = 0, times = 20 }] }] }] }]',
            "test.toml:2 (monster test:loop)",
        ),
    ],
)
def test_what_runs_away_is_stopped_and_placed(rules, entry, place):
    stage = staged(rules, f'\n[monster.loop]\nextends = "post"\nname = "loop"\n{entry}')
    loop = stage.spawn("loop", stage.beside(3))
    assert f"were stopped at {place}." in said(harm(stage, loop, 1, "decay"))
    assert stage.sim.is_alive(loop)
    stage.do(Wait())


def test_two_floors_that_send_the_hero_to_each_other_stop():
    stage = staged(
        "endurance",
        """
        [rule.fall]
        when = "entered"
        effects = [{ do = "group", if = "on_floor(two)", effects = [
          { do = "travel", to = "three" }], otherwise = [{ do = "travel", to = "two" }] }]
        [deed.jump]
        offered = "self"
        success = [{ do = "travel" }]
        """,
    )
    assert "were stopped at" in said(do_deed(stage, "jump"))
    check_invariants(stage.engine)


FLURRY = f"""
[item.band]
{RING}
abilities = ["flurry"]
[ability.flurry]
shape = "touch"
effects = [{{ do = "strike", times = 20 }}]
"""


def test_m11_each_repeated_attack_takes_half_its_ap():
    stage = staged("mugen", FLURRY, bare=True)
    stage.give("band", wear=True)
    stage.spawn("post")
    wait(stage)
    whole, punch = stage.meter("AP").value, stage.engine.aim(Attack(stage.beside())).time
    price = stage.engine.aim(Cast("test:flurry", stage.beside())).time
    half = -(-round(punch * whole) // 2)
    happened = stage.facts(Cast("test:flurry", stage.beside()))
    blows = [fact for fact in happened if isinstance(fact, facts.Attacked)]
    assert len(blows) == 1 + (whole - round(price * whole)) // half


def test_e15_the_unconscious_strike_nobody_by_a_trigger():
    toml = (
        f'[item.band]\n{RING}triggers = [{{ when = "damaged", effects = [{{ do = "strike" }}] }}]'
    )
    stage = staged("endurance", toml)
    stage.give("band", wear=True)
    post = stage.spawn("post")
    for damage, strikes in ((1, True), (1000, False)):
        hurt(stage.sim, HERO, damage, "mind", Cause("power", "", "", stage.world.author(post)))
        react(stage.sim)
        assert any(isinstance(f, facts.Attacked) for f in stage.sim.take_facts()) == strikes


@both
def test_the_odds_count_repeats_and_leave_out_what_a_condition_bars(rules):
    toml = f"""
        [item.band]
        {RING}
        abilities = ["once", "thrice"]
        [ability.once]
        shape = "touch"
        effects = [{{ do = "damage", dice = "2", type = "fire" }}]
        [ability.thrice]
        shape = "touch"
        effects = [
          {{ do = "damage", dice = "2", type = "fire", times = "level + 2" }},
          {{ do = "slay", if = "target.tagged(undead)" }},
        ]
    """
    stage = staged(rules, toml)
    stage.give("band", wear=True)
    stage.spawn("post")
    once, thrice = (
        stage.engine.aim(Cast(f"test:{key}", stage.beside())) for key in ("once", "thrice")
    )
    assert thrice.worth == pytest.approx(3 * once.worth, abs=1e-5) and once.worth > 0
    means = [float(aim.struck[0].odds.split()[0]) for aim in (once, thrice)]
    assert means[1] == 3 * means[0]
