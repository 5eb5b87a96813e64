"""One of `o` and Tab always gets on, and a foe that can do nothing holds up nothing."""

import pytest

from game.api.commands import Descend, Drop, Order, Sleep, Step, Wait
from game.assist import routes, trips
from game.bots.careful import CarefulBot
from game.bots.registry import BOTS
from game.bots.tab import TabBot
from game.core.grid import distance
from game.engine.mechanics import minds, terrain
from game.engine.queries.harmless import is_harmless
from game.engine.queries.packs import PACK_SIZE, SPARE_SLOTS
from game.engine.queries.party import barring_boss
from game.world.run import HERO
from tests.engine.kit import CONTENT, afflict, both, enter_depth, life, staged, wait
from tests.play.test_trips import follow
from tests.play.test_whole_runs import CLASSES
from tests.running import new_engine
from tests.ui.driving import mode_name, press, shell_on

PEN = """
    ###########
    #>....@:.g#
    ###########
"""
MOST_PRESSES = 1500
HOSTILE = [key for key, each in CONTENT.monsters.items() if each.side == "hostile"]


def penned(rules, monster, barrier="bars", **options):
    stage = staged(rules, PEN, {":": f"terrain:{barrier}"}, **options)
    return stage, stage.spawn(monster, stage.marks["g"])


@both
@pytest.mark.parametrize(("monster", "barrier"), [("biter", "chasm"), ("archer", "bars")])
def test_a_foe_that_can_do_nothing_allows_sleep_and_walks_and_is_no_combat(rules, monster, barrier):
    stage, _ = penned(rules, monster, barrier)
    wait(stage, 3)
    scene = stage.scene
    assert scene.foes[0].mood == "hunting" and not scene.threats and not scene.hero.in_combat
    assert stage.engine.aim(Sleep(1)).refusal is None
    follow(stage.engine, trips.Travel(stage.marks[">"]))
    assert stage.scene.hero.at == stage.marks[">"]


@both
@pytest.mark.parametrize("monster", ["archer", "needler"])
def test_one_that_shoots_across_a_gap_forbids_sleep_but_not_walking_away(rules, monster):
    stage, _ = penned(rules, monster, "chasm", bare=True)
    assert "in sight" in stage.refusal(Sleep(1)) and stage.scene.hero.in_combat
    played, why = follow(stage.engine, trips.Fight(0))
    assert not played and "cannot reach it" in why and "chasm, 1 east" in why
    assert trips.Travel(stage.marks[">"]).next_command(stage.engine) == Step(-1, 0)


@both
def test_a_wall_that_will_clear_is_no_cage(rules):
    stage, foe = penned(rules, "biter", "ash")
    terrain.lay(stage.sim, stage.marks[":"], stage.content.terrains["core:bars"], turns=9)
    stage.settle()
    assert not is_harmless(stage.sim, foe)


@both
@pytest.mark.parametrize("barrier", ["bars", "chasm"])
def test_no_shipped_monster_that_is_called_harmless_does_harm(rules, barrier):
    stage, _ = penned(rules, "biter", barrier, level=12)
    called = 0
    for monster in HOSTILE:
        for entity in list(stage.world.mind):
            stage.world.destroy(entity)
        foe = stage.spawn(monster, stage.marks["g"])
        if is_harmless(stage.sim, foe):
            called += 1
            before = life(stage)
            wait(stage, 6)
            assert life(stage) >= before and not stage.statuses(), monster
    assert called > 10


DOORWAY = """
    ############
    #>...#######
    #...@y.g...#
    #....#######
    ############
"""


def behind_a_yielded_foe(rules, yielded):
    stage = staged(rules, DOORWAY, bare=True)
    minds.change_sides(stage.sim, stage.spawn(yielded, stage.marks["y"]), joins=False)
    stage.spawn("biter", stage.marks["g"])
    wait(stage, 4)
    return stage


@both
@pytest.mark.parametrize("yielded", ["thug", "post"])
def test_a_yielded_foe_in_a_doorway_holds_the_hero_neither_in_combat_nor_in_place(rules, yielded):
    stage = behind_a_yielded_foe(rules, yielded)
    assert not stage.scene.hero.in_combat
    played, why = follow(stage.engine, trips.Run((1, 0)))
    assert not played and "biter is in sight" in why
    follow(stage.engine, trips.Fight(stage.engine.view().turn))
    assert stage.scene.hero.at == stage.marks["y"]


def answer_to(engine, trip):
    """The first command of a key, or why it stopped. A question counts as getting on."""
    try:
        command = trip.next_command(engine)
    except trips.Ask:
        return Wait()
    except trips.Stop as stop:
        return stop
    assert engine.aim(command).refusal is None, command
    return command


def check_progress(engine):
    view = engine.view()
    scene = view.scene
    if not scene.foes or view.choice or view.ending:
        return 0
    # These are left to the player on purpose, and Tab says so.
    if scene.hero.life < trips.TOO_HURT or scene.hero.at in scene.map.threatened:
        return 0
    if scene.hero.stumbles:
        return 0
    met = {each.entity for each in scene.creatures}
    explore, tab = answer_to(engine, trips.Explore(met)), answer_to(engine, trips.Fight(view.turn))
    if isinstance(explore, trips.Stop) and isinstance(tab, trips.Stop):
        grid = routes.costs(scene)
        assert routes.route(grid, scene.hero.at, routes.frontier(scene.map, grid)) is None, explore
        assert "in sight" not in str(explore)
    return 1


@pytest.mark.parametrize(("seed", "hero_class"), list(enumerate(CLASSES)))
def test_one_of_the_two_keys_gets_on_wherever_a_bot_meets_a_foe(seed, hero_class):
    checked = 0
    for depth in (1, 2 + seed % 3, 5 + seed % 4):
        engine = new_engine(hero_class, str(seed))
        engine.in_words = False
        if depth > 1:
            enter_depth(engine.sim, depth)
            engine.settle()
        bot = TabBot(engine, "1")
        for _ in range(350):
            if engine.view().ending:
                break
            checked += check_progress(engine)
            bot.play_one()
    assert checked > 20


@pytest.mark.parametrize(("seed", "hero_class"), list(enumerate(CLASSES)))
def test_the_two_keys_alone_finish_a_floor(seed, hero_class):
    assert presses_to_finish(hero_class, str(seed), depth=1 + seed) < MOST_PRESSES


def presses_to_finish(hero_class, seed, depth):
    """Of Tab and `o`, by a hero who is kept whole and steps off marks by hand."""
    engine = new_engine(hero_class, seed)
    engine.in_words = False
    if depth > 1:
        enter_depth(engine.sim, depth)
        engine.settle()
    bot, met, vitals = CarefulBot(engine, "1"), set(), engine.sim.rules.vitals
    for presses in range(MOST_PRESSES):
        vitals.heal(HERO, vitals.body(HERO), magical=False)
        vitals.restore(HERO, 100)
        engine.settle()
        view = engine.view()
        if view.ending:
            return presses
        scene = view.scene
        is_careful = scene.hero.at in scene.map.threatened or scene.hero.stumbles
        if view.choice or is_careful or scene.hero.life < trips.TOO_HURT:
            bot.play_one()
            continue
        if scene.threats and follow(engine, trips.Fight(view.turn, breaks_parley=True))[0]:
            continue
        known = len(met)
        played, why = follow(engine, trips.Explore(met))
        if not played and len(met) == known:
            if "in sight" not in why:
                return presses
            assert follow(engine, trips.Fight(view.turn, breaks_parley=True))[0], why
    return MOST_PRESSES


LEFT = """
    #########
    #@....!.#
    #########
"""


def said_by(shell):
    entries = shell.modes[0].controller.log.entries
    return [entry.text for entry in entries for _ in range(entry.times)]


@pytest.mark.parametrize(
    ("category", "carried"), [("potion", PACK_SIZE), ("scroll", PACK_SIZE - SPARE_SLOTS)]
)
def test_explore_says_once_what_it_has_no_room_for_and_comes_back(category, carried):
    item = next(key for key, kind in CONTENT.items.items() if kind.category == category)
    stage = staged("endurance", LEFT, {"!": f"item:{item}"}, bare=True)
    daggers = [stage.give("dagger") for _ in range(carried)]
    shell = press(shell_on(stage), "o", "o")
    why = "pack is full" if carried == PACK_SIZE else "the rest is kept for gear and supplies"
    assert sum(why in line for line in said_by(shell)) == 1
    stage.do(Drop(daggers[0]))
    press(shell, "o")
    assert any(line.startswith("You pick up") for line in said_by(shell))


def test_explore_says_what_is_too_heavy():
    toml = '[item.anvil_mail]\nextends = "{}"\nweight = 900\nbonus.armor = 9'
    armour = next(key for key, kind in CONTENT.items.items() if kind.slot == "body")
    stage = staged("mugen", LEFT, {"!": "item:anvil_mail"}, bare=True, toml=toml.format(armour))
    assert any("cannot carry" in line for line in said_by(press(shell_on(stage), "o")))


LONG_HALL = """
    ##########################
    #c....................@.>#
    ##########################
"""


def with_a_straggler(rules):
    stage = staged(rules, LONG_HALL, bare=True)
    stage.add_stairs(stage.marks[">"])
    friend = stage.spawn("thug", stage.marks["c"])
    minds.change_sides(stage.sim, friend, joins=True)
    stage.settle()
    return stage, friend


@both
def test_the_walk_to_the_stairs_waits_for_a_companion_who_is_coming(rules):
    stage, friend = with_a_straggler(rules)
    shell = press(shell_on(stage), ">")
    assert stage.engine.view().depth == 2 and friend in stage.world.position
    assert "You wait for your companion." in said_by(shell)


@both
@pytest.mark.parametrize("why", ["held", "told"])
def test_it_asks_at_once_about_one_who_is_not(rules, why):
    stage, friend = with_a_straggler(rules)
    if why == "held":
        afflict(stage, "only_immobile", friend, turns=500)
    else:
        stage.world.place(friend, stage.beside(-1))
        stage.settle()
        stage.do(Order("stay"))
    turn = stage.engine.view().turn
    shell = press(shell_on(stage), ">")
    assert mode_name(shell) == "Question" and stage.engine.view().turn <= turn + 2


@both
def test_the_careful_bot_waits_for_it_too(rules):
    stage, friend = with_a_straggler(rules)
    stage.world.floor.seen[:] = 1
    stage.settle()
    bot = CarefulBot(stage.engine, "1")
    for _ in range(25):
        if stage.engine.view().depth == 1:
            bot.play_one()
    assert stage.engine.view().depth == 2 and friend in stage.world.position


def test_the_walk_to_the_stairs_changes_places_with_whoever_stands_on_them():
    stage, friend = with_a_straggler("endurance")
    stage.world.place(friend, stage.marks[">"])
    stage.settle()
    trip = trips.GoDown(stage.marks[">"], stage.engine.view().floor)
    assert follow(stage.engine, trip)[0][-1][0] == Descend()
    assert HERO in stage.world.position and stage.engine.view().depth == 2


@pytest.mark.parametrize("bot_name", ["careful", "tab", "reckless"])
@pytest.mark.parametrize("hero_class", ["fighter", "vanguard"])
def test_a_bot_finds_the_boss_that_bars_the_way_from_afar_and_does_not_come(hero_class, bot_name):
    engine = new_engine(hero_class)
    world, sim = engine.world, engine.sim
    enter_depth(sim, min(each.depth for each in CONTENT.floors.values() if each.boss))
    boss, stairs = barring_boss(sim), world.floor.goal
    for entity in [*world.mind, *world.feature]:
        if entity != boss:
            world.destroy(entity)
    world.place(boss, max(world.floor.waypoints, key=lambda at: distance(at, stairs)))
    world.place(HERO, stairs)
    world.floor.known[:], world.floor.seen[:] = world.floor.tiles + 1, 1
    engine.settle()
    assert not sim.sees(boss) and "bars the way" in engine.submit(Descend()).refusal
    bot = BOTS[bot_name](engine, "1")
    for _ in range(3000):
        if sim.sees(boss):
            return
        bot.play_one()
    pytest.fail("it never met the boss")
