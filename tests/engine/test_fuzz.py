"""Random play breaks no invariant, and a restored snapshot plays on as the original does."""

import pytest

from game.api.commands import Insist, Step
from game.bots.random_bot import RandomBot
from game.core.grid import DIRECTIONS
from game.core.rng import Stream
from game.engine.mechanics import items
from game.engine.queries.ground import free_tiles_near
from game.play.arena import arena
from game.play.heroes import Build, create
from game.play.live_game import LiveGame
from game.rules.registry import RULESETS
from game.world.components import Item
from game.world.run import HERO, Setup
from tests.engine.invariants import check_invariants
from tests.engine.kit import CONTENT, enter_depth, master_everything
from tests.stage import content_plus, told, twin_of

BUILDS = [Build(key, each) for key, kind in RULESETS.items() for each in kind.classes(CONTENT)]
every_class = pytest.mark.parametrize("build", BUILDS, ids=lambda build: build.class_id)


class Shadowed:
    """An engine beside a twin that is often restored from it, and is asked no questions."""

    def __init__(self, engine):
        self.engine, self.played = engine, 0
        self.restore()

    def __getattr__(self, name):
        return getattr(self.engine, name)

    def restore(self):
        self.twin = twin_of(self.engine)
        assert self.twin.view() == self.engine.view()

    def submit(self, command):
        outcome = self.engine.submit(command)
        if outcome.refusal is None:
            assert told(self.twin.submit(command)) == told(outcome), command
            self.played += 1
            if self.engine.world.has_hero:
                check_invariants(self.engine)
            if self.played % 7 == 0:
                assert self.twin.snapshot() == self.engine.snapshot()
                self.restore()
        return outcome


class Meddler(RandomBot):
    """Acts far more than it walks."""

    def wishes(self, scene):
        for _ in range(12):
            walks = self.stream.percent(15)
            yield Insist(Step(*self.stream.pick(DIRECTIONS)) if walks else self._any_command(scene))


NO_REPERTOIRE = '[patch.endurance_rules.standard]\nrepertoire = "999"'


def boosted(build, seed, depth):
    engine = arena(content_plus(NO_REPERTOIRE), build, seed, level=12)
    enter_depth(engine.sim, depth)
    powers = [key for key, each in CONTENT.powers.items() if each.exists_under(build.rules)]
    engine.world.tables.talents[HERO].spells = powers
    engine.world.inventory[HERO].gold = 500
    master_everything(engine)
    engine.settle()
    return engine


def restock_and_move(engine, stream):
    """A rested hero with other things in the pack, beside some other creature or feature."""
    sim, world = engine.sim, engine.world
    for item in world.inventory[HERO].items[6:]:
        world.destroy(items.take_out(sim, HERO, item))
    kinds = [each for each in CONTENT.items.values() if each.exists_under(sim.rules.id)]
    kinds.remove(CONTENT.items[CONTENT.dungeon.prize])
    for kind in stream.shuffled(kinds)[:20]:
        items.stow(sim, HERO, items.create(sim, Item(kind.id, 2 if kind.stacks else 1)))
    sim.rules.vitals.heal(HERO, 10_000, magical=False)
    sim.rules.vitals.restore(HERO, 100)
    if not sim.is_out(HERO):
        for _ in range(100):
            sim.rules.vitals.sleep_an_hour(HERO)
    sights = [*world.mind, *world.feature]
    if sights and (spots := free_tiles_near(sim, world.position[stream.pick(sights)])):
        world.place(HERO, spots[0])
    engine.settle()


def rampage(build, seed, bouts):
    stream = Stream.named(seed, build.class_id)
    game = Shadowed(boosted(build, seed, stream.between(1, CONTENT.last_depth)))
    game.engine.in_words = stream.percent(20)
    bot = Meddler(game, seed)
    for _ in range(bouts):
        restock_and_move(game.engine, stream)
        game.restore()
        for _ in range(20):
            bot.play_one()
            if game.view().ending:
                return game.played
    return game.played


@every_class
def test_a_new_hero_playing_at_random(build):
    engine = LiveGame.begin(CONTENT, Setup("Fuzz", build.rules, build.class_id))
    create(engine, build)
    game = Shadowed(engine)
    bot = RandomBot(game, build.class_id)
    while game.played < 80 and not game.view().ending:
        bot.play_one()
    assert game.played >= 10


@every_class
def test_a_mighty_hero_using_everything_on_deep_floors(build):
    assert sum(rampage(build, seed, bouts=3) for seed in ("1", "2")) >= 20
