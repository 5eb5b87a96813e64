import pytest

from game.api.commands import Attack, Cast, PickUp, Step, Wait
from game.assist import trips
from game.assist.routes import way_down
from game.core.grid import distance
from tests.running import new_engine
from tests.stage import Stage, rolls


def follow(game, trip, most=3000):
    """The commands that a trip played, and why it stopped."""
    played = []
    try:
        while len(played) < most:
            before, command = game.view().scene, trip.next_command(game)
            outcome = game.submit(command)
            assert outcome.refusal is None
            played.append((command, outcome.events))
            trip.review(before, game.view().scene, outcome.events)
    except trips.Stop as stop:
        return played, str(stop)
    raise AssertionError("the trip never ended")


BEND = """
    ##########
    #@.......#
    ########.#
    #.g......#
    ##########
"""


def test_explore_stops_on_the_step_that_shows_a_foe_and_will_not_start_again():
    stage = Stage("fighter", BEND)
    stage.spawn("goblin", stage.marks["g"], mood="asleep")
    trip, steps = trips.Explore(set()), 0
    while not stage.scene.threats:
        stage.do(trip.next_command(stage.engine))
        steps += 1
    assert steps == 8
    for trip in (
        trips.Explore(set()),
        trips.Travel(stage.marks["@"]),
        trips.Rest(),
        trips.Run((0, -1)),
    ):
        assert follow(stage.engine, trip) == ([], "Not with a goblin in sight, west.")


def test_explore_picks_up_what_is_wanted_and_tells_done_from_blocked():
    stage = Stage("fighter", BEND, {"g": "item:ration"})
    food = stage.scene.hero.food_hours
    assert "explored" in follow(stage.engine, trips.Explore(set()))[1]
    assert stage.scene.hero.food_hours == food + 24
    stage = Stage("fighter", BEND.replace("#.#", "#^#"), {"^": "terrain:coals"})
    assert (
        follow(stage.engine, trips.Explore(set()))[1]
        == "The rest of this floor is blocked by live coals, 2 east."
    )
    assert stage.scene.hero.life == 1


def test_explore_still_visits_what_a_map_has_only_shown():
    stage = Stage("mystic", BEND, {"g": "item:ration"})
    food = stage.scene.hero.food_hours
    stage.do(Cast(stage.teach("survey")))
    assert stage.scene.map.terrain(stage.marks["g"])
    follow(stage.engine, trips.Explore(set()))
    assert stage.scene.hero.food_hours == food + 24


def test_travel_goes_round_known_harm():
    stage = Stage("fighter", "#######\n#@.^.x#\n#.....#\n#######", {"^": "terrain:coals"})
    follow(stage.engine, trips.Travel(stage.marks["x"]))
    assert (stage.scene.hero.at, stage.scene.hero.life) == (stage.marks["x"], 1)


def test_a_run_stops_at_a_side_passage():
    stage = Stage("fighter", "##########\n#@...x...#\n#####.####\n##########")
    follow(stage.engine, trips.Run((1, 0)))
    assert stage.scene.hero.at == stage.marks["x"]


@pytest.mark.parametrize("seed", "123456")
def test_explore_finishes_an_emptied_floor_without_dithering(seed):
    engine = new_engine("vanguard", seed)
    world = engine.world
    for entity in [*world.mind, *world.feature]:
        world.destroy(entity)
    engine.settle()
    steps, why, met = 0, "", set()
    for _ in range(30):
        played, why = follow(engine, trips.Explore(met))
        steps += len(played)
    assert "xplored" in why or "blocked" in why
    assert way_down(engine.view().scene) and steps < 1000


TOUGH = '[monster.post]\nextends = "goblin"\nlife = 1000\ntactics = []\nattack.damage = 0'


def test_tab_is_one_action_in_endurance_and_a_whole_turn_in_mugen():
    stage = Stage("mystic", toml=TOUGH)
    stage.spawn("post")
    assert len(follow(stage.engine, trips.Fight(stage.engine.view().turn))[0]) == 1
    stage = Stage("vanguard", toml=TOUGH, bare=True)
    stage.spawn("post", stage.beside(3))
    played = follow(stage.engine, trips.Fight(stage.engine.view().turn))[0]
    commands = [type(command) for command, _ in played]
    # 81 AP buy four punches of 20.
    assert commands[:2] == [Step, Step] and commands[-1] is Wait
    assert sum(len(rolls(events, "attack")) for _, events in played) == 4


ROUND_ABOUT = """
    #########
    #@|....g#
    #.#####.#
    #.......#
    #########
"""


def test_tab_goes_on_when_its_step_hides_the_sleeper_it_set_out_for():
    stage = Stage("mystic", ROUND_ABOUT, {"|": "terrain:bars"}, toml=TOUGH)
    stage.world.floor.known[:] = stage.world.floor.tiles + 1
    foe = stage.spawn("post", stage.marks["g"], mood="asleep")
    stage.world.tables.ignores_hero_until[foe] = 999
    played, _ = follow(stage.engine, trips.Fight(stage.engine.view().turn))
    assert len(played) > 2 and all(isinstance(command, Step) for command, _ in played)
    assert stage.scene.threats and distance(stage.scene.hero.at, stage.marks["g"]) > 1


def test_tab_refuses_when_life_is_low():
    stage = Stage("vanguard", toml=TOUGH)
    stage.spawn("post")
    stage.sim.rules.vitals.hurt(1, stage.meter("Health").value - 5, "blunt")
    stage.settle()
    played, why = follow(stage.engine, trips.Fight(0))
    assert not played and "too hurt" in why


def test_tab_powers_a_mugen_gun_and_then_fires_it():
    stage = Stage("gunsage", toml=TOUGH)
    stage.spawn("post", stage.beside(3))
    played = follow(stage.engine, trips.Fight(stage.engine.view().turn))[0]
    assert [type(command) for command, _ in played[:2]] == [Cast, Attack]


def test_a_foe_behind_bars_does_not_stop_a_walk():
    stage = Stage("fighter", "########\n#x..@|g#\n########", {"|": "terrain:bars"})
    stage.spawn("goblin", stage.marks["g"], mood="asleep")
    stage.load(*[20] * 9)
    follow(stage.engine, trips.Travel(stage.marks["x"]))
    assert stage.scene.foes and stage.scene.hero.at == stage.marks["x"]


def test_explore_ends_a_spent_turn_instead_of_asking_for_what_it_cannot_pay():
    stage = Stage("vanguard", BEND.replace("@.", "@:"), {":": "item:ration"}, toml=TOUGH, bare=True)
    post = stage.spawn("post", stage.beside(2))
    stage.do(Step(1, 0))
    for _ in range(3):
        stage.do(Step(1, 0))
    stage.world.destroy(post)
    stage.settle()
    played = follow(stage.engine, trips.Explore(set()))[0]
    assert [type(command) for command, _ in played[:2]] == [Wait, PickUp]


def test_a_walk_stops_when_a_countdown_begins():
    toml = """
        [rule.fuse]
        when = "moved"
        after = 9
        countdown = "blows in"
        effects = [{ do = "noise", radius = 3 }]
    """
    stage = Stage("fighter", toml=toml)
    goal = stage.beside(4)
    played, why = follow(stage.engine, trips.Travel(goal))
    assert len(played) == 1 and why.startswith("A timer has begun (blows in")
    assert follow(stage.engine, trips.Travel(goal))[1] == "" and stage.scene.hero.at == goal
