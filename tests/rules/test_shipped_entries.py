"""Every shipped entry, played against each fixed rule that it could bend.

What is expected comes from the rules and the entry's own data, never from the rulesets' code.
"""

import pytest

from game.api.commands import Cast, Do, Equip, Use, Wait
from game.engine import facts
from game.engine.actions import deed
from game.engine.actions.cast import Casting, plan_cast
from game.engine.actions.verbs import plan_command
from game.engine.mechanics import items, statuses
from game.engine.mechanics.spawning import spawn_feature
from game.engine.reactions.queue import react
from game.packs.schemas.powers import Spell
from game.rules.arms import FISTS
from game.rules.mugen.names import SCHOOL_SKILLS
from game.rules.mugen.schema import SpellNumbers, WeaponNumbers
from game.world.components import Condition, Item
from game.world.run import HERO
from tests.engine.kit import HOPELESS, SURE, grant, master_everything
from tests.rules.helpers import pools, set_pools, value
from tests.stage import Stage, content_plus

PACK = """
    [monster.dummy]
    glyph = "d"
    level = 1
    role = "soldier"
    frequency = 0
    tags = ["undead", "folk", "beast"]
    attack = { damage = 0 }
    endurance = { pep = 900, mep = 900 }
    mugen = { health = 9000, armor = 0 }

    [perk.thrift]
    bonus = { ap_cost = -90 }
"""
CONTENT = content_plus("")
ATTRIBUTES = {"str": "Strength (STR)", "cor": "Coordination (COR)", "awr": "Awareness (AWR)"}
SCORES = {
    "vig": "Vigor",
    "cog": "Cognition",
    "fort": "Fortitude",
    "cha": "Charisma",
    "int": "Intellect",
    "dex": "Dexterity",
    "frtn": "Fortune",
}
BORNE = ("item", "property", "trait", "perk", "status", "race", "ancient")


def under(rules, entries):
    return [each for each in entries if rules in (getattr(each, "rules", None) or [rules])]


def entries(kind):
    return list(CONTENT.all(CONTENT.format.kinds[kind]).values())


def each_of(found):
    return pytest.mark.parametrize("entry", found, ids=lambda entry: entry.id)


def effects_of(power, rules, do):
    return [each for each in under(rules, power.effects) if each.do == do]


def staged(hero_class, **options):
    return Stage(hero_class, toml=PACK, bare=True, **options)


def bear(stage, kind, entry):
    """Give it to the hero, and return a function that takes it away."""
    sim = stage.sim
    if kind == "item":
        item = items.stow(sim, HERO, items.create(sim, Item(entry.id)))
        items.put_on(sim, item)
        return lambda: items.use_up(sim, HERO, item)
    if kind == "status":
        condition = Condition(entry.id, 50, 1)
        statuses.start(sim, HERO, condition)
        return lambda: statuses.end(sim, HERO, condition)
    boons = stage.world.tables.talents[HERO].boons
    boons.append((kind, entry.id))
    sim.changed(HERO)

    def take_away():
        boons.pop()
        sim.changed(HERO)

    return take_away


def bearable(kind, rules):
    return [each for each in under(rules, entries(kind)) if kind != "item" or each.slot]


def sheet(stage):
    return {each.label: each.value for part in stage.sim.rules.sheets.hero() for each in part.lines}


def mark(stage, power):
    """A burst is aimed far enough off to miss its caster."""
    return stage.beside(3 if power.shape == "burst" and power.range else 1)


def prepared(hero_class, power, **options):
    """A hero who knows the power, and at its mark a foe that stands on a corpse."""
    stage = staged(hero_class, **options)
    grant(stage, power.id)
    if any(each.ranged for each in power.effects if each.do == "strike"):
        stage.give("pistol", wear=True)
    foe = stage.spawn("dummy", mark(stage, power))
    # Nothing can be placed where a corpse lies.
    if not any(each.do == "place" for each in power.effects):
        corpse = spawn_feature(stage.sim, CONTENT.dungeon.corpse, mark(stage, power))
        stage.world.tables.remains[corpse] = stage.id("monster", "dummy")
    return stage, foe


def played(stage, power, *d20s):
    """The facts of the power alone, with nobody's turn after it."""
    stage.load(*d20s, *[d20s[-1]] * 40, others=99)
    at = mark(stage, power) if power.reach else None
    if power.condition:
        # The rules must hold whatever its occasion.
        plan = plan_cast(stage.sim, Casting(HERO, power.model_copy(update={"condition": None}), at))
    else:
        plan = plan_command(stage.sim, Cast(power.id, at))
    stage.sim.rules.pacing.pay(HERO, plan.cost)
    plan.run()
    return stage.sim.take_facts()


def of_kind(happened, kind):
    return [fact for fact in happened if isinstance(fact, kind)]


# Whatever can be worn or had


@pytest.mark.parametrize("kind", BORNE)
@pytest.mark.parametrize("base", [{"str": 0, "cor": 0, "awr": 0}, {"str": 4, "cor": 4, "awr": 4}])
def test_e2_e3_e14_e15_e17_hold_under_all_that_can_be_borne(kind, base):
    stage = staged("fighter")
    stage.world.ruleset_tables.attributes[HERO].base = dict(base)
    stage.world.touch(HERO)
    held = stage.world.ruleset_tables.endurance[HERO]
    for entry in bearable(kind, "endurance"):
        before = held.pep, held.mep = 15 + 5 * base["str"], 15 + 5 * base["awr"]
        take_away = bear(stage, kind, entry)
        shown = sheet(stage)
        score = {key: int(shown[name]) for key, name in ATTRIBUTES.items()}
        assert max(score.values()) <= 5 and sum(score.values()) <= 12, entry.id
        if not any(base.values()):
            assert score == {key: entry.bonus.get(key, 0) for key in ATTRIBUTES}, entry.id
        most = 15 + 5 * score["str"], 15 + 5 * score["awr"]
        assert (stage.meter("PEP").maximum, stage.meter("MEP").maximum) == most, entry.id
        fitted = tuple(map(min, before, most))
        assert pools(stage) == fitted, entry.id

        armour, guard = entry.bonus.get("armor", 0), entry.bonus.get("defense", 0)
        nimbler = max(score["cor"], score["awr"])
        assert int(shown["Defense Rating"]) == 10 + nimbler + armour + guard, entry.id
        held.mep = 0
        shield = guard if getattr(entry, "slot", None) == "shield" else 0
        assert int(sheet(stage)["Defense Rating"]) == armour + shield, entry.id
        held.pep, held.mep = 0, fitted[1]
        assert max(int(sheet(stage)[ATTRIBUTES[key]]) for key in ("str", "cor")) <= 0, entry.id

        held.pep = fitted[0]
        take_away()
        assert pools(stage) == fitted, entry.id


def test_e3_no_order_of_gear_and_statuses_heals_kills_or_knocks_out():
    stage = staged("fighter")
    moving = [
        (kind, entry)
        for kind in ("status", "item")
        for entry in bearable(kind, "endurance")
        if entry.bonus.keys() & ATTRIBUTES
    ]
    for _ in range(30):
        set_pools(stage, pep=stage.dice.between(1, 20), mep=stage.dice.between(1, 15))
        doses = [
            (kind, entry) for kind, entry in moving for _ in range(3 if kind == "status" else 1)
        ]
        history, endings = [pools(stage)], []
        for kind, entry in stage.dice.shuffled(doses):
            endings.append(bear(stage, kind, entry))
            history.append(pools(stage))
        for take_away in stage.dice.shuffled(endings):
            take_away()
            history.append(pools(stage))
        for pool in zip(*history, strict=True):
            assert list(pool) == sorted(pool, reverse=True) and pool[-1] >= 1


@pytest.mark.parametrize("kind", BORNE)
def test_e15_e16_no_trigger_gives_mep_or_reacts_for_the_unconscious(kind):
    for entry in bearable(kind, "endurance"):
        short_forms = entry.when_hit or entry.on_kill or entry.on_hit or entry.each_turn
        if not (short_forms or entry.triggers):
            continue
        stage = staged("fighter")
        foe, sim = stage.spawn("dummy"), stage.sim
        bear(stage, kind, entry)
        sim.take_facts()
        provocations = [
            facts.Hit(foe, HERO, FISTS, True, 1),
            facts.Felled(stage.world.author(HERO)),
        ]
        held = stage.world.ruleset_tables.endurance[HERO]
        held.pep, held.mep = 10, 5
        for fact in (*provocations, facts.Hit(HERO, foe, FISTS, True, 1), facts.TurnBegan(HERO)):
            sim.emit(fact)
        react(sim)
        assert held.mep <= 5, entry.id

        sim.take_facts()
        held.mep, held.out_since = 0, sim.run.turn
        luck = stage.dice.state
        sim.facts += provocations
        react(sim)
        assert (sim.take_facts(), stage.dice.state) == (provocations, luck), entry.id


@pytest.mark.parametrize("path", ["fighter", "rogue", "mystic"])
def test_e4_each_path_wears_and_wields_only_what_it_may(path):
    stage = staged(path)
    one_handed = {"blade", "dagger", "blunt", "finesse"}
    families = {"rogue": one_handed | {"bow", "thrown", "gun"}, "mystic": one_handed | {"staff"}}
    for entry in bearable("item", "endurance"):
        if path == "fighter":
            is_allowed = True
        elif entry.weapon:
            is_allowed = entry.weapon.family in families[path]
        else:
            is_allowed = not entry.heavy or entry.slot == "shield"
        item = items.stow(stage.sim, HERO, items.create(stage.sim, Item(entry.id)))
        assert (stage.engine.aim(Equip(item)).refusal is None) == is_allowed, entry.id
        assert is_allowed or entry.id not in CONTENT.classes[stage.id("class", path)].kit
        items.use_up(stage.sim, HERO, item)


def check_mugen_limits(stage, borne, base):
    def bonus(stat):
        return sum(entry.bonus.get(stat, 0) for entry in borne)

    shown, names = sheet(stage), [entry.id for entry in borne]
    actual = {key: max(1, min(15, base + bonus(key))) for key in SCORES}
    assert {key: int(shown[name]) for key, name in SCORES.items()} == actual, names
    natural = 20 - (actual["frtn"] >= 10) - (actual["frtn"] >= 15)
    assert int(shown["Skill critical from"]) == max(16, min(20, natural + bonus("ct"))), names
    assert stage.meter("Health").maximum == 110 + 27 * actual["fort"], names
    assert stage.meter("AP").maximum == min(150, 65 + 2 * actual["dex"] + bonus("ap")), names
    # A punch takes 20 AP.
    assert stage.sim.rules.pacing.attack_cost(HERO, FISTS).time >= 10, names


@pytest.mark.parametrize("base", [1, 9, 15])
def test_m3_m4_m8_m11_hold_under_each_thing_that_can_be_borne_and_under_all_at_once(base):
    stage = staged("arcanist")
    stage.world.ruleset_tables.attributes[HERO].base = dict.fromkeys(SCORES, base)
    stage.world.tables.talents[HERO].boons.clear()
    everything = [(kind, entry) for kind in BORNE for entry in bearable(kind, "mugen")]
    for kind, entry in everything:
        health = value(stage, "Health")
        take_away = bear(stage, kind, entry)
        check_mugen_limits(stage, [entry], base)
        take_away()
        assert 0 < value(stage, "Health") <= health, entry.id
    stage.world.tables.talents[HERO].boons += [(kind, entry.id) for kind, entry in everything]
    stage.sim.changed(HERO)
    check_mugen_limits(stage, [entry for _, entry in everything], base)


# Spells and abilities


@each_of(under("endurance", CONTENT.spells.values()))
def test_e10_e13_e16_a_spell_costs_its_price_and_when_resisted_does_only_half_damage(entry):
    stage, foe = prepared("mystic", entry)
    statuses.start(stage.sim, foe, Condition(stage.id("status", "cursed"), 50, 1))
    set_pools(stage, pep=1)
    set_pools(stage, foe, pep=500)
    there, life = mark(stage, entry), sum(pools(stage, foe))
    happened = played(stage, entry, SURE)
    assert value(stage, "MEP") == 30 - entry.level - 1
    assert value(stage, "PEP") <= 1 + entry.level + 1
    # The dice gain half of the caster's AWR of 3, rounded up.
    gain = 2
    hurts = (each.dice for each in effects_of(entry, "endurance", "damage"))
    half = sum((dice.count * dice.sides + dice.bonus + gain) // 2 for dice in hurts)
    assert life - sum(pools(stage, foe)) == half
    assert (stage.world.position[foe], stage.statuses(foe)) == (there, ["cursed"])
    assert stage.world.is_hostile(foe)
    checks = [fact.roll for fact in of_kind(happened, facts.Tested)]
    assert [check.target for check in checks] in ([], [1 - entry.level + 3 + 10])


@each_of(under("endurance", CONTENT.abilities.values()))
def test_e15_e16_an_ability_gives_no_mep_and_the_unconscious_do_not_dodge_it(entry, any_occasion):
    stage, foe = prepared("fighter", entry)
    set_pools(stage, mep=5)
    set_pools(stage, foe, mep=0, out_since=stage.sim.run.turn)
    happened = played(stage, entry, 10)
    saves = of_kind(happened, facts.Tested)
    assert "Reflex" not in [fact.roll.label for fact in saves if fact.who.entity == foe]
    assert value(stage, "MEP") <= 5


RELEASING = [each for each in entries("item") if each.releases]


def released(hero_class, entry):
    """A hero in a fight who holds it, and the command that uses it on the foe."""
    stage, power = staged(hero_class), CONTENT.abilities[entry.releases]
    stage.spawn("dummy", mark(stage, power))
    stage.do(Wait())
    return stage, Use(stage.give(entry.id), mark(stage, power) if power.reach else None)


@each_of(under("endurance", RELEASING))
@pytest.mark.parametrize("path", ["fighter", "rogue", "mystic"])
def test_e9_e10_e16_what_an_item_releases_is_no_spell_and_gives_no_mep(entry, path):
    stage, use = released(path, entry)
    set_pools(stage, pep=10, mep=5)
    assert not of_kind(stage.facts(use), facts.SpellRolled)
    assert pools(stage) == (10, 5)
    assert stage.world.tables.charges[use.item] == entry.charges - 1


@each_of(under("mugen", RELEASING))
def test_m11_what_an_item_releases_costs_ap_and_never_under_half(entry):
    stage, use = released("vanguard", entry)
    full = int(stage.engine.aim(use).cost.split()[0])
    bear(stage, "perk", stage.content.all(stage.content.format.kinds["perk"])["test:thrift"])
    assert 0 < full <= 2 * int(stage.engine.aim(use).cost.split()[0])


def all_within(effects):
    for effect in effects:
        yield effect
        yield from all_within(effect.inner_effects())


def trigger_lists():
    kinds = (*BORNE, "monster", "feature", "floor", "region")
    triggers = [t for kind in kinds for entry in entries(kind) for t in entry.triggers]
    return [each.effects for each in (*triggers, *entries("rule"))]


def test_e14_m3_no_trigger_of_gear_cheats_death_or_trains():
    for entry in (*entries("item"), *entries("property")):
        for trigger in entry.triggers:
            assert "dying" not in trigger.when, entry.id
            assert "train" not in {each.do for each in all_within(trigger.effects)}, entry.id


@each_of([each for each in entries("feature") if each.trigger])
def test_e15_the_unconscious_do_not_dodge_a_trap(entry):
    stage = staged("fighter")
    set_pools(stage, mep=5)
    foe = stage.spawn("dummy")
    set_pools(stage, foe, mep=0, out_since=stage.sim.run.turn)
    stage.sim.emit(facts.TrapSprung(stage.sim.who(foe), entry.id, 1, stage.beside(), True, None))
    react(stage.sim)
    tests = [fact for fact in of_kind(stage.sim.facts, facts.Tested) if fact.who.entity == foe]
    assert not [fact for fact in tests if fact.purpose == "dodge" or fact.roll.label == "Reflex"]


@each_of([each for each in under("endurance", entries("item")) if each.effects])
def test_e16_nothing_that_is_used_up_gives_mep(entry):
    stage = staged("fighter")
    stage.give("sword", wear=True)
    stage.give("mail_shirt", wear=True)
    set_pools(stage, mep=5)
    stage.do(Use(stage.give(entry.id)), insist=True)
    assert value(stage, "MEP") <= 5


def adept(entry, points=70, fortune=10):
    stage, foe = prepared("arcanist", entry)
    stage.world.ruleset_tables.attributes[HERO].base["frtn"] = fortune
    master_everything(stage.engine, points)
    return stage, foe


@each_of(under("mugen", CONTENT.spells.values()))
@pytest.mark.parametrize("die", [18, 19])
def test_m4_casting_is_critical_from_fortunes_threshold(entry, die):
    stage, _ = adept(entry)
    magic = value(stage, "Magic")
    (rolled,) = of_kind(played(stage, entry, die, HOPELESS), facts.SpellRolled)
    assert (rolled.roll.success, rolled.roll.critical) == (True, die == 19)
    assert (value(stage, "Magic") == magic) == (die == 19)


def test_m4_every_magic_skill_has_spells():
    assert {each.school for each in CONTENT.spells.values()} == set(SCHOOL_SKILLS)


STRIKING = [
    each for each in under("mugen", CONTENT.powers.values()) if effects_of(each, "mugen", "strike")
]


@each_of(STRIKING)
def test_m11_m14_a_power_that_strikes_pays_for_its_weapon(entry, any_occasion):
    (effect,) = effects_of(entry, "mugen", "strike")
    stage, _ = adept(entry, points=0)
    bear(stage, "perk", stage.content.all(stage.content.format.kinds["perk"])["test:thrift"])
    command, own_magic = Cast(entry.id, stage.beside() if entry.reach else None), 0
    if isinstance(entry, Spell):
        own = CONTENT.all(SpellNumbers).get(entry.id) or SpellNumbers()
        own_magic = own.magic or 8 + 12 * entry.level + 2 * entry.level**2
    for kind in bearable("item", "mugen"):
        weapon, numbers = kind.weapon, CONTENT.all(WeaponNumbers).get(kind.id) or WeaponNumbers()
        if not weapon or weapon.is_ranged != effect.ranged or weapon.family == "thrown":
            continue
        endings = [bear(stage, "item", kind)]
        if numbers.powered_by:
            assert stage.engine.aim(command).refusal, kind.id
            endings.append(bear(stage, "status", CONTENT.statuses[numbers.powered_by]))
        # Its price, whether or not this is its occasion.
        cost = stage.sim.rules.magic.cost(HERO, entry)
        full = numbers.ap or (
            20 if weapon.dice.sides <= 6 else 25 if weapon.dice.sides <= 8 else 35
        )
        assert 2 * cost.time >= full, kind.id
        assert cost.power == own_magic + numbers.magic, kind.id
        for take_away in endings:
            take_away()


def test_m11_nothing_shipped_but_a_power_makes_an_attack():
    lists = [each.effects for each in entries("item")]
    lists += [each.success + each.failure for each in entries("deed")]
    for entry in (each for kind in (*BORNE, "monster") for each in entries(kind)):
        lists += [entry.on_hit, entry.when_hit, entry.on_kill, entry.on_death, entry.each_turn]
    lists += trigger_lists()
    effects = (effect for each in lists for effect in all_within(under("mugen", each)))
    assert "strike" not in {effect.do for effect in effects}


def test_m11_a_scroll_costs_the_same_known_or_not():
    for entry in (each for each in under("mugen", entries("item")) if each.category == "scroll"):
        for known in (False, True):
            stage = staged("vanguard")
            stage.spawn("dummy", stage.beside(4))
            stage.do(Wait())
            scroll, ap = stage.give(entry.id, known=known), value(stage, "AP")
            assert stage.engine.item_offers(scroll)[0].cost == "35 AP", entry.id
            at = mark(stage, CONTENT.spells[entry.casts])
            stage.do(Use(scroll, at if known else None), insist=True)
            assert ap - value(stage, "AP") == 35, entry.id


PERSONAL = sorted(
    {key for kind in ("perk", "ancient") for each in entries(kind) for key in each.spells}
)


@each_of([CONTENT.spells[key] for key in PERSONAL])
def test_m15_a_class_or_ancient_spell_is_better_at_70_points_than_at_0(entry):
    giver = next(
        (kind, each)
        for kind in ("perk", "ancient")
        for each in entries(kind)
        if entry.id in each.spells
    )

    def merits(points):
        stage, _ = adept(entry, points=0)
        bear(stage, *giver)
        stage.world.ruleset_tables.career[HERO].skills["personal_magic"] = points
        set_pools(stage, health=1)
        magic, happened = value(stage, "Magic"), played(stage, entry, 2)
        return {
            "thrift": value(stage, "Magic") - magic,
            "damage": sum(fact.damage for fact in of_kind(happened, facts.Damaged) if fact.roll),
            "healing": value(stage, "Health"),
            "difficulty": sum(fact.roll.target for fact in of_kind(happened, facts.Tested)),
            "aim": sum(fact.roll.total for fact in of_kind(happened, facts.Attacked)),
            "time": sum(each.turns for each in stage.world.conditions[HERO]),
        }

    novice, master = merits(0), merits(70)
    assert all(master[key] >= novice[key] for key in novice)
    better = {key for key in novice if master[key] > novice[key]}
    # Only a spell that does nothing but move its caster has no way to grow but a lower price.
    assert better > {"thrift"} or ([each.do for each in entry.effects] == ["leap"] and better)


# Talk

LIES = [each for each in entries("deed") if each.task == "core:bluff"]
PLEAS = [each for each in entries("deed") if each.task == "core:persuade"]


def _can_be_lied_to(monster):
    return any(lie.id in monster.deeds for lie in LIES)


@each_of([each for each in entries("monster") if _can_be_lied_to(each) and not each.thinks])
@pytest.mark.parametrize("hero_class", ["rogue", "minstrel"])
def test_a_beast_that_saw_through_a_trick_can_still_be_bought_off(entry, hero_class):
    stage = staged(hero_class)
    foe, deeds = stage.spawn(entry.id), [CONTENT.deeds[key] for key in entry.deeds]
    gift = next(each for each in deeds if each.needs and not each.task)
    for item, count in gift.needs.items():
        stage.give(item, count)
    for each in (*(each for each in deeds if each.task), gift):
        assert stage.world.is_hostile(foe)
        stage.load(HOPELESS)
        deed.plan(stage.sim, Do(each.id, stage.beside())).run()
        stage.settle()
    assert not stage.world.is_hostile(foe)


def test_no_lie_closes_a_plea():
    assert not [(plea.id, lie.id) for plea in PLEAS for lie in LIES if lie.id in plea.unless]


@each_of(
    [
        each
        for each in entries("monster")
        if each.thinks and (_can_be_lied_to(each) or CONTENT.roles[each.role].boss)
    ]
)
@pytest.mark.parametrize("hero_class", ["rogue", "minstrel"])
def test_persuasion_wins_over_whoever_was_lied_to_and_every_boss_that_thinks(entry, hero_class):
    stage = staged(hero_class)
    foe, sim = stage.spawn(entry.id), stage.sim

    def try_first(wanted, die):
        offers = [each.command for each in stage.engine.deeds() if not each.refusal]
        for command in (each for each in offers if isinstance(each, Do)):
            if command.at == stage.beside() and wanted(CONTENT.deeds[command.deed]):
                stage.load(die)
                deed.plan(sim, command).run()
                stage.settle()
                return True
        return False

    for lie in (each for each in LIES if each.id in entry.deeds):
        try_first(lambda each, lie=lie: each.id in (lie.after, lie.after_failing), HOPELESS)
        assert try_first(lambda each, lie=lie: each.id == lie.id, HOPELESS)
    assert stage.world.is_hostile(foe)
    while stage.world.is_hostile(foe):
        assert try_first(lambda each: each.task == "core:persuade", SURE)
