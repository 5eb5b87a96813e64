"""Mechanics that need an event, a tactic or a wording of their own, and slips in writing them."""

import pytest

from game.api.commands import Attack, Descend, Drop, PickUp, Wait
from game.engine import facts
from game.engine.effects.describing import grants_text
from game.engine.mechanics.spawning import spawn_feature
from game.world.run import HERO
from tests.engine.invariants import check_invariants
from tests.language.kit import all_of, both, do_deed, harm, left, offers, staged, variable, wait
from tests.packs.writing import loaded, pack, problems
from tests.stage import said, told, twin_of

RING = 'glyph = "="\ncategory = "trinket"\nslot = "ring"\n'
SOLDIER = 'glyph = "m"\nlevel = 2\nrole = "soldier"\n'


@both
def test_a_mirror_sends_back_the_bolt_that_it_stops(rules):
    stage = staged(
        rules,
        f"""
        [item.mirror]
        {RING}
        takes = [{{ percent = 0, if = "cause(power)" }}]
        [[item.mirror.triggers]]
        when = "resisted"
        if = "cause(power)"
        effects = [{{ do = "damage", dice = "amount", type = "fire" }}]
        [monster.zapper]
        extends = "post"
        abilities = ["zap"]
        [ability.zap]
        shape = "bolt"
        range = 6
        worth = 20
        effects = [{{ do = "damage", dice = "2d4", type = "fire" }}]
        """,
    )
    zapper = stage.spawn("zapper", stage.beside(3, 0))
    stage.give("mirror", wear=True)
    mine, its = left(stage), left(stage, zapper)
    harm(stage, HERO, 7, by=zapper)
    assert left(stage, zapper) == its - 7
    wait(stage, 8)
    assert left(stage) == mine and left(stage, zapper) < its - 7


@both
def test_a_pair_shares_its_wounds_whole(rules):
    stage = staged(
        rules,
        f"""
        [damage_type.bond]
        [monster.twin]
        {SOLDIER}
        [[monster.twin.triggers]]
        when = "damaged"
        of = "anyone"
        if = "target.is(twin) and target.distance and not damage_type(bond)"
        effects = [{{ do = "damage", on = "self", dice = "amount", type = "bond" }}]
        """,
    )
    one, other = stage.spawn("twin"), stage.spawn("twin", stage.beside(-2))
    harm(stage, one, 5)
    assert left(stage, one) == left(stage, other)
    harm(stage, other, 10_000)
    assert not all_of(stage, "twin")


@both
def test_a_shop_counts_each_item_of_a_stack(rules):
    stage = staged(
        rules,
        """
        [variable.debt]
        [rule.take]
        when = "picked_up"
        effects = [{ do = "set", variable = "debt", add = "item.value * amount" }]
        """,
        bare=True,
    )
    potions = stage.give("healing_potion", 3)
    value = stage.world.kind_of(potions).value
    stage.do(Drop(potions))
    stage.give("healing_potion", 2)
    stage.do(PickUp(potions))
    assert variable(stage, "debt") == 3 * value


@both
def test_a_pursuer_that_is_near_takes_the_stairs_with_its_wounds(rules):
    stage = staged(
        rules,
        f'[monster.hound]\n{SOLDIER}frequency = 0\nattack = {{ damage = 1 }}\ntactics = ["pursuer"]\n',
    )
    hound = stage.spawn("hound", stage.beside(3))
    stage.spawn("hound", stage.beside(-3), mood="asleep")
    harm(stage, hound, 5)
    life = left(stage, hound)
    stage.add_stairs(stage.beside(0, 0))
    twin = twin_of(stage.engine)
    assert told(stage.engine.submit(Descend())) == told(twin.submit(Descend()))
    assert stage.world.floor.depth == 2 and all_of(stage, "hound") == [hound]
    assert left(stage, hound) == life and stage.world.mind[hound].mood == "hunting"
    check_invariants(stage.engine)
    twin = twin_of(stage.engine)
    assert told(stage.engine.submit(Wait())) == told(twin.submit(Wait()))


@both
def test_a_leech_drains_magic_where_the_rules_allow(rules):
    stage = staged(
        rules,
        """
        [monster.leech]
        extends = "post"
        abilities = ["sip"]
        [ability.sip]
        shape = "touch"
        cooldown = 0
        effects = [{ do = "restore", share = -100 }]
        """,
    )
    stage.spawn("leech")
    text = said(wait(stage, 6))
    assert ("You lose" in text) == ("sip" in text) == (rules == "mugen")
    check_invariants(stage.engine)


@both
def test_a_mimic_is_not_given_away(rules):
    stage = staged(
        rules,
        """
        [deed.lift_lid]
        [feature.odd_chest]
        glyph = "="
        deeds = ["lift_lid"]
        [[feature.odd_chest.triggers]]
        when = "deed_done"
        secret = true
        effects = [{ do = "become" }, { do = "summon", monster = "post", side = "hostile", at = "self" }]
        """,
    )
    spawn_feature(stage.sim, "test:odd_chest", stage.beside())
    stage.settle()
    assert "post" not in offers(stage, "lift_lid")[0].detail
    do_deed(stage, "lift_lid")
    assert [stage.world.position[each] for each in all_of(stage, "post")] == [stage.beside()]


@pytest.mark.parametrize(
    ("effect", "attacks"),
    [('"noise", radius = 0', 2), ('"status", status = "stunned"', 1), ('"push", tiles = 2', 1)],
)
def test_no_extra_attack_follows_a_blow_that_stuns_or_moves_its_maker(effect, attacks):
    stage = staged(
        "endurance", f'[monster.eye]\nextends = "post"\nwhen_hit = [{{ do = {effect} }}]'
    )
    stage.spawn("eye")
    stage.load(15, 15, 15, others=3)
    made = [f for f in stage.facts(Attack(stage.beside())) if isinstance(f, facts.Attacked)]
    assert len(made) == attacks


def test_folded_blows_name_what_raised_only_the_first():
    stage = staged(
        "endurance",
        f'[item.guile]\n{RING}deals = [{{ percent = 300, if = "not target.wounds" }}]',
    )
    stage.give("guile", wear=True)
    stage.spawn("post")
    stage.load(15, 15, 15, others=3)
    assert "(26 of it from guile;" in said(stage.do(Attack(stage.beside()))).partition("twice")[2]


@pytest.mark.parametrize(
    ("rules", "effect", "words"),
    [
        ("mugen", '"gold", by = "-debt"', "costs you (debt) gold"),
        ("mugen", '"set", variable = "debt", add = "-level * 2"', "takes your level × 2 from debt"),
        ("mugen", '"feed", hours = "-level"', "costs you (your level) hours of food"),
        ("mugen", '"recharge", by = "-level"', "drains (your level) charges from it"),
        ("mugen", '"restore", share = -20', "drains 20% of magic"),
        ("mugen", '"summon", monster = "post", side = "hostile"', "summons a post against you"),
        ("endurance", '"restore", share = 20', ""),
    ],
)
def test_a_loss_is_told_as_one_and_what_does_nothing_is_not_told(rules, effect, words):
    toml = f"[variable.debt]\nshown = true\n[item.it]\n{RING}each_turn = [{{ do = {effect} }}]"
    stage = staged(rules, toml)
    text = grants_text(stage.sim, stage.content.items["test:it"], 1)
    assert text.removeprefix("each turn, ") == words


def with_rule(folder, keys):
    toml = f'[variable.my-count]\n[rule.r]\n{keys}\neffects = [{{ do = "say", text = "x" }}]'
    return pack(folder, toml)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("has(‘poisoned’) or tagged(“undead”)", "has(poisoned) or tagged(undead)"),
        ("‘my-count’ ≥ life – 1 and life ≠ 4 ÷ 2", "'my-count' >= life - 1 and life != 4 / 2"),
    ],
)
def test_an_editors_quotes_and_signs_mean_the_plain_ones(tmp_path, typed, plain):
    first, second = (
        loaded(with_rule(tmp_path / name, f'if = "{text}"')).rules["mod:r"].condition
        for name, text in (("typed", typed), ("plain", plain))
    )
    assert first == second


@pytest.mark.parametrize(
    ("keys", "cure"),
    [
        ('if = "target.poisoned"', "write target.has(poisoned)"),
        ('if = "was_hit"', 'when = "was_hit"'),
        ('when = "life < 5"', "A condition goes in `if`."),
        ('if = "my-count > 1"', "hyphen: 'my-count'"),
        ('if = "life < 50%"', "life_percent < 50"),
        ('if = "hero.depth > 2"', "leave out 'hero.'"),
    ],
)
def test_a_slip_is_told_with_its_cure(tmp_path, keys, cure):
    (problem,) = problems(with_rule(tmp_path, keys))
    assert cure in problem


def blows_of_hero(happened):
    return sum(isinstance(f, facts.Attacked) and f.attacker.is_hero for f in happened)


def test_m11_a_trigger_gives_no_attacks_beyond_the_turns_ap():
    again = '{ when = ["attacked", "was_attacked"], effects = [{ do = "strike" }] }'
    toml = f'[item.fury]\n{RING}triggers = [{again}]\n[monster.poker]\nextends = "post"\n'
    stage = staged("mugen", toml + "attack = { damage = 1 }\n", bare=True)
    stage.give("fury", wear=True)
    post = stage.spawn("post")
    wait(stage)
    most = int(2 / stage.engine.aim(Attack(stage.beside())).time) + 1
    assert 1 < blows_of_hero(stage.facts(Attack(stage.beside()))) <= most
    stage.world.destroy(post)
    stage.spawn("poker")
    happened = stage.facts(Wait()) + stage.facts(Wait())
    pokes = sum(isinstance(f, facts.Attacked) for f in happened) - blows_of_hero(happened)
    assert 0 < pokes <= blows_of_hero(happened) <= pokes + 2 * most
