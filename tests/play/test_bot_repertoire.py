"""The careful bot takes each kind of action where a player would, and reaches each ending."""

from itertools import count

import pytest

from game.api.commands import Answer, Cast, Do, Insist, Throw, Use
from game.bots.base import play
from game.bots.finale import wants_the_prize, way_to_finish
from game.bots.registry import BOTS
from game.core.grid import square
from game.engine.mechanics import minds, perks, windups
from game.engine.mechanics.spawning import spawn_feature
from game.world.run import HERO
from tests.engine.kit import (
    HALL,
    SURE,
    afflict,
    both,
    enter_depth,
    grant,
    harm,
    master_everything,
    staged,
    wound,
)
from tests.engine.pack import PACK
from tests.stage import Stage
from tests.town.kit import Run
from tests.town.test_endings import at_the_bottom, load_dice

MORE = """
    [monster.ghoul]
    extends = "post"
    tags = ["undead"]

    [monster.engine]
    extends = "post"
    tags = ["construct"]

    [monster.shade]
    extends = "post"
    tags = ["spirit"]

    [monster.lump]
    extends = "post"
    tags = []

    [monster.slime]
    extends = "post"
    tags = ["ooze"]

    [monster.creeper]
    extends = "post"
    tags = ["plant"]

    [item.weak_potion]
    extends = "healing_potion"
    effects = [{ do = "heal", share = 20 }]

    [ability.sure_shove]
    shape = "touch"
    effects = [{ do = "interrupt" }]

    [ability.wild_shove]
    shape = "touch"
    effects = [{ do = "interrupt", chance = 30 }]

    [monster.agitator]
    extends = "trader"
    deeds = ["heckle"]

    [deed.heckle]
    success = [{ do = "give", item = "ration" }, { do = "standing", faction = "company", by = -6 }]
"""


def room(rules="endurance", **options):
    """The hero has no perks, so no manoeuvre competes with what is being tried."""
    stage = staged(rules, HALL, toml=PACK + MORE, **options)
    stage.world.tables.talents[HERO].boons.clear()
    stage.world.inventory[HERO].gold = 200
    stage.settle()
    return stage


def choices(stage, commands=8, bot="careful"):
    """The deed, power or kind of item in each command that it plays."""
    player, chosen, submit = BOTS[bot](stage.engine, "1"), [], stage.engine.submit

    def noting(command):
        plain = command.command if isinstance(command, Insist) else command
        kind = stage.world.item[plain.item].kind if isinstance(plain, Use | Throw) else ""
        key = (
            plain.deed
            if isinstance(plain, Do)
            else plain.power
            if isinstance(plain, Cast)
            else kind
        )
        outcome = submit(command)
        if key and not outcome.refusal:
            chosen.append(key.partition(":")[2])
        return outcome

    stage.engine.submit = noting
    play(player, commands)
    return chosen


@pytest.mark.parametrize(
    ("way", "ending"), [(0, "stone_carried"), (1, "stone_broken"), (2, "stone_turned")]
)
def test_its_seed_chooses_what_it_does_with_the_stone(way, ending):
    seeds = (str(n) for n in count())
    seed = next(s for s in seeds if wants_the_prize(s) and way_to_finish(s, 3) == way)
    run = at_the_bottom("anvil_yard")
    run.clear_foes()
    run.stand_at(run.world.floor.goal)
    run.world.floor.seen[:] = 1
    load_dice(run, SURE, SURE, SURE)
    bot = BOTS["careful"](run.engine, seed)
    while play(bot, 1)[0] == "stopped" and run.sim.run.turn < 1000:
        run.clear_foes()
    assert run.ending.id == f"core:{ending}"


@pytest.mark.parametrize(("bot", "swears"), [("bloodless", True), ("careful", False)])
def test_only_the_bloodless_bot_swears_to_spare(bot, swears):
    run = Run()
    run.clear_foes()
    play(BOTS[bot](run.engine, "1"), 80)
    assert run.engine.view().scene.hero.is_sparing == swears


@pytest.mark.parametrize(
    ("monster", "deed"),
    [
        ("ghoul", "lay_to_rest"),
        ("engine", "pull_the_pin"),
        ("shade", "tell_of_morning"),
        ("slime", "curdle"),
        ("creeper", "train_back"),
    ],
)
def test_it_gives_a_tough_foe_the_bloodless_answer_for_its_kind(monster, deed):
    stage = room(level=15)
    stage.spawn(monster)
    assert deed in choices(stage, 4)


def test_it_creeps_up_on_a_sleeper_and_takes_it_down():
    stage = room(level=15, bare=True)
    stage.spawn("dummy", stage.beside(5), mood="asleep")
    assert choices(stage, 5) == ["take_down"]


def test_it_hires_a_captive_when_it_is_alone():
    stage = room(level=15)
    minds.change_sides(stage.sim, stage.spawn("thug"), joins=False)
    stage.settle()
    assert "enlist_captive" in choices(stage)


def test_it_haggles_and_studies_what_it_does_not_know():
    stage = room(level=15)
    stage.world.inventory[stage.spawn("trader")].items.append(ware := stage.give("mail_shirt"))
    stage.world.inventory[HERO].items.remove(ware)
    stage.give("haste_potion", known=False)
    assert {"haggle", "assay"} <= set(choices(stage))


@pytest.mark.parametrize(("standing", "takes_it"), [(-4, True), (-5, False)])
def test_it_takes_a_favour_only_if_that_makes_no_enemy(standing, takes_it):
    """The Company turns hostile below -10, and the favour costs 6."""
    stage = room()
    stage.sim.run.story.standing["core:company"] = standing
    stage.spawn("agitator")
    assert ("heckle" in choices(stage, 4)) == takes_it


@pytest.mark.parametrize(("move", "breaks_it"), [("sure_shove", True), ("wild_shove", False)])
def test_it_stays_on_a_mark_only_for_a_move_that_is_likely_to_break_the_blow(move, breaks_it):
    stage = room(bare=True)
    grant(stage, move)
    blow = stage.content.abilities["test:wound_up"]
    windups.begin(stage.sim, stage.spawn("post"), blow, stage.scene.hero.at)
    stage.settle()
    assert (choices(stage, 1) == [move]) == breaks_it


def test_it_drags_what_it_holds_out_of_a_crowd():
    stage = room("mugen", bare=True)
    held = stage.spawn("dummy")
    for dy in (-1, 1):
        stage.spawn("dummy", stage.beside(1, dy))
    afflict(stage, "grappled", held, by=HERO)
    assert "drag" in choices(stage, 4)


@pytest.mark.parametrize(("potions", "drinks"), [(2, False), (9, True)])
def test_with_draughts_to_spare_it_drinks_rather_than_sleep(potions, drinks):
    stage = room("mugen", bare=True)
    stage.give("ration", 5)
    stage.give("healing_potion", potions)
    wound(stage, HERO, 0.5)
    assert ("healing_potion" in choices(stage, 3)) == drinks


def test_it_does_not_sleep_or_linger_beside_a_lit_fuse():
    run = Run()
    run.go("powder_store")
    run.clear_foes()
    run.sim.rules.vitals.hurt(HERO, 6, "blunt")
    run.engine.settle()
    bot, start = BOTS["careful"](run.engine, "1"), run.sim.run.turn
    while run.engine.view().scene.hero.countdown:
        bot.play_one()
    assert run.sim.run.turn < start + 36


@both
def test_it_gets_clear_of_a_lit_charge(rules):
    stage = room(rules)
    charge = stage.beside()
    spawn_feature(stage.sim, "core:lit_charge", charge)
    stage.settle()
    assert stage.scene.map.threatened >= set(square(charge, 1))
    assert stage.beside(4) not in stage.scene.map.threatened
    choices(stage, 6)
    assert stage.scene.hero.life == 1


def beset(stage, wounds):
    for dy in (-1, 0, 1):
        stage.spawn("dummy", stage.beside(1, dy))
    wound(stage, HERO, wounds)
    return stage


@pytest.mark.parametrize(("wounds", "leaps"), [(0, False), (0.4, True)])
def test_a_hurt_caster_leaps_out_of_a_crowd(wounds, leaps):
    stage = room("mugen", caster=True, bare=True, level=6)
    stage.teach("far_step")
    master_everything(stage.engine)
    assert ("far_step" in choices(beset(stage, wounds), 1)) == leaps


def test_it_covers_its_retreat_with_smoke():
    stage = room("mugen", bare=True)
    stage.give("smudge_pot")
    assert choices(beset(stage, 0.85), 1) == ["smudge_pot"]


def test_it_lets_a_sleeper_lie_while_another_foe_is_on_it():
    stage = room("mugen", bare=True)
    stage.spawn("dummy")
    sleeper = stage.spawn("biter", stage.beside(-1), mood="asleep")
    choices(stage, 1, "no-moves")
    assert stage.sim.rules.vitals.life(sleeper) == 1


def scholar(*spells, perk=None):
    """A Mugen caster that knows only these."""
    stage = room("mugen", caster=True, bare=True, level=6)
    stage.world.tables.talents[HERO].spells.clear()
    for spell in spells:
        stage.teach(spell)
    if perk:
        perks.gain_perk(stage.sim, stage.id("perk", perk))
    master_everything(stage.engine)
    return stage


@pytest.mark.parametrize(("is_beset", "walls"), [(True, True), (False, False)])
def test_it_walls_in_a_second_foe_while_it_fights_the_first(is_beset, walls):
    stage = scholar("raise_stone")
    if is_beset:
        stage.spawn("lump", stage.beside(-1))
    stage.spawn("lump", stage.beside(4))
    assert ("raise_stone" in choices(stage, 1)) == walls


def test_a_hurt_caster_banishes_a_fresh_foe():
    stage = scholar("banish", "frost_lance")
    stage.spawn("lump", stage.beside(3))
    wound(stage, HERO, 0.45)
    assert choices(stage, 1) == ["banish"]


def test_it_surveys_a_floor_once():
    assert choices(scholar("survey"), 12).count("survey") == 1


@pytest.mark.parametrize(("foes", "potion"), [(1, "healing_potion"), (2, "elsewhere_potion")])
def test_when_it_is_hurt_and_outnumbered_it_gets_away_before_it_heals(foes, potion):
    stage = room("mugen", bare=True)
    stage.give("healing_potion")
    stage.give("elsewhere_potion")
    for dy in range(foes):
        stage.spawn("dummy", stage.beside(1, dy))
    wound(stage, HERO, 0.7)
    assert choices(stage, 1) == [potion]


@pytest.mark.parametrize(("wounds", "leaps"), [(0.9, False), (1.5, True)])
def test_it_reads_a_leap_only_when_it_is_badly_hurt(wounds, leaps):
    stage = room(caster=True, bare=True, level=6)
    stage.world.tables.talents[HERO].spells.clear()
    stage.give("scroll_of_far_step")
    assert ("scroll_of_far_step" in choices(beset(stage, wounds), 1, "no-moves")) == leaps


def test_it_drinks_the_better_of_two_cures():
    stage = room("mugen", bare=True)
    stage.give("weak_potion")
    stage.give("healing_potion")
    stage.spawn("dummy")
    wound(stage, HERO, 0.7)
    assert choices(stage, 1) == ["healing_potion"]


@pytest.mark.parametrize(("gap", "cure"), [(1, "healing_potion"), (4, "field_dressing")])
def test_it_dresses_a_wound_while_no_foe_is_beside_it(gap, cure):
    stage = scholar(perk="field_dressing")
    stage.give("bandage")
    stage.give("healing_potion")
    stage.spawn("lump", stage.beside(gap))
    harm(stage, HERO, stage.meter("Health").maximum * 7 // 10, "decay")
    stage.settle()
    assert choices(stage, 1) == [cure]


def test_it_wires_barbs_to_its_armour_once_on_a_floor():
    stage = scholar(perk="barbed_harness")
    stage.give("scrap", 3)
    stage.spawn("trader")
    assert choices(stage, 30).count("wire_barbs") == 1


def test_it_throws_a_charge_into_a_crowd():
    stage = room(bare=True)
    stage.give("blasting_charge")
    for dy in (-1, 0, 1):
        stage.spawn("biter", stage.beside(4, dy))
    assert choices(stage, 1, "no-moves") == ["blasting_charge"]


def test_a_mystic_changes_a_spell_that_it_has_not_cast_for_two_floors():
    stage = Stage("mystic", HALL)
    stage.world.tables.talents[HERO].spells.clear()
    for spell in ("mend", "spark", "shove", "ward", "blur", "hush"):
        stage.teach(spell)
    stage.do(Answer("core:hush"))
    career, bot = stage.world.ruleset_tables.career[HERO], BOTS["careful"](stage.engine, "1")
    play(bot, 1)
    assert bot.submit(Cast("core:spark", stage.beside(3))).refusal is None
    for depth, aside in ((2, "core:hush"), (3, "core:shove")):
        enter_depth(stage.sim, depth)
        for each in [each for each in stage.world.creature if each != HERO]:
            stage.world.destroy(each)
        stage.settle()
        play(bot, 8)
        assert career.set_aside == [aside]


def test_between_fights_it_drinks_the_weaker_of_two_cures():
    stage = room("mugen", bare=True)
    stage.give("ration", 5)
    stage.give("healing_potion", 9)
    stage.give("weak_potion")
    wound(stage, HERO, 0.5)
    assert choices(stage, 1) == ["weak_potion"]


def test_it_throws_smoke_over_a_crowd_that_hunts_it():
    stage = room("mugen", bare=True)
    stage.give("smoke_pot")
    for dy in (-1, 0, 1):
        stage.spawn("dummy", stage.beside(5, dy))
    assert choices(stage, 1, "no-moves") == ["smoke_pot"]


@pytest.mark.parametrize(("gap", "lights"), [(2, False), (4, True)])
def test_it_lights_powder_among_a_pack_but_not_at_its_own_feet(gap, lights):
    stage = room(bare=True)
    stage.give("blasting_powder")
    for dy in (0, 1):
        stage.spawn("dummy", stage.beside(gap, dy))
    assert ("blasting_powder" in choices(stage, 2, "no-moves")) == lights
