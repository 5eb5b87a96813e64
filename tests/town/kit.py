"""A real run of the main game, which a test can move about in."""

from game.api.commands import Do, Insist
from game.api.events import Said
from game.core.clock import HOUR
from game.engine.actions.passing_time import pass_time
from game.engine.actions.take_exit import go_to
from game.engine.mechanics import siege
from game.engine.mechanics.spawning import remove
from game.engine.queries.ground import free_tiles_near
from game.engine.reactions.queue import react
from game.view.narration.narrator import narrate
from game.view.siege import siege_view
from game.world.run import HERO
from tests.running import new_engine


def _text(events):
    return " ".join(event.text for event in events if isinstance(event, Said))


class Run:
    def __init__(self, hero_class="fighter", seed="1", content=None):
        self.engine = new_engine(hero_class, seed, content)
        self.sim, self.world = self.engine.sim, self.engine.world
        self.sim.run.fed_until = 10**8

    @property
    def town(self):
        return siege_view(self.sim)

    @property
    def order(self):
        return [fall.id.partition(":")[2] for fall in self.town.falls]

    @property
    def purse(self):
        return self.world.inventory[HERO]

    @property
    def ending(self):
        return self.engine.view().ending

    def _settle(self):
        react(self.sim)
        text = _text(narrate(self.sim.content, (), self.sim.take_facts()))
        self.engine.settle()
        self._choose()
        return text

    def _choose(self):
        while choice := self.engine.view().choice:
            self.engine.submit(choice.recommended)

    def go(self, floor):
        go_to(self.sim, f"core:{floor}")
        return self._settle()

    def wait(self, hours):
        for _ in range(hours):
            pass_time(self.sim, HOUR, with_wanderers=False)
        return self._settle()

    def lose(self, *streets):
        for street in streets:
            siege.lose(self.sim, f"core:{street}")
        return self._settle()

    def clear_foes(self, spare=()):
        world = self.world
        for entity in [e for e in world.mind if world.is_hostile(e) and e not in spare]:
            if self.sim.is_alive(entity):
                remove(self.sim, entity)
        self.sim.run.threatened_on, self.sim.run.is_hunted = -10, False
        self._settle()

    def find(self, kind):
        tables = (self.world.creature, self.world.feature, self.world.item)
        return next(
            (e for t in tables for e, each in t.items() if each.kind == f"core:{kind}"), None
        )

    def stand_at(self, at):
        self.world.place(HERO, at)
        self._settle()

    def stand_by(self, kind):
        entity = self.find(kind)
        self.stand_at(free_tiles_near(self.sim, self.world.position[entity], 1)[0])
        return entity

    def offer(self, deed):
        offers = (each for each in self.engine.deeds() if isinstance(each.command, Do))
        return next((each for each in offers if each.command.deed == f"core:{deed}"), None)

    def submit(self, command):
        outcome = self.engine.submit(Insist(command))
        assert outcome.refusal is None, outcome.refusal
        self._choose()
        return _text(outcome.events)

    def do(self, deed):
        return self.submit(self.offer(deed).command)
