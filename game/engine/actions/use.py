"""Using an item: releasing its power, studying a book, or using something up."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from game.api.commands import Use
from game.api.details import Aim, Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.core.text import capital
from game.engine.actions.carrying import carried
from game.engine.actions.cast import Casting, plan_cast, power_offer, preview_refused
from game.engine.actions.plan import Plan, Request, Verb, effort, priced
from game.engine.effects import forecast
from game.engine.effects.activation import Activation
from game.engine.effects.lists import live
from game.engine.effects.prospect import Prospect
from game.engine.facts import ItemHandled
from game.engine.mechanics import growth, items
from game.engine.queries.appraisal import can_learn
from game.engine.queries.conducts import breach_question
from game.engine.queries.naming import is_known, what
from game.engine.queries.scope import Happening, Thing
from game.engine.queries.threats import check_calm, threats_in_sight
from game.engine.sim import Sim
from game.packs.schemas.powers import Power
from game.rules.terms import Cost
from game.world.causes import Cause
from game.world.run import HERO


class Usable(ABC):
    """One carried item, by the way in which it is used."""

    def __init__(self, sim: Sim, item: Entity) -> None:
        self.sim = sim
        self.item = item
        self.kind = sim.world.kind_of(item)
        self.is_known = is_known(sim, self.kind)

    @abstractmethod
    def plan(self, at: Pos | None) -> Plan: ...

    @abstractmethod
    def offers(self, request: Request) -> Iterable[Offer]: ...

    def preview(self, at: Pos | None, in_words: bool) -> Aim:
        return Aim()

    def usual_cost(self) -> Cost:
        """It goes by the category alone, which the hero knows even of an unknown item."""
        return effort(self.sim, "scroll" if self.is_read else "item")

    @property
    def is_read(self) -> bool:
        return self.sim.content.category(self.kind.category).read

    @property
    def lack(self) -> str | None:
        """One that is not yet known does not tell."""
        is_empty = self.is_known and self.sim.tables.charges.get(self.item) == 0
        return "It has no charges left." if is_empty else None


class PowerHolder(Usable):
    """A scroll of a spell, or something that releases an ability."""

    @property
    def power(self) -> Power:
        return self.sim.content.powers[str(self.kind.casts or self.kind.releases)]

    def plan(self, at: Pos | None) -> Plan:
        return self._plan_reading(at) if self.is_known else self._plan_first_reading()

    def _plan_reading(self, at: Pos | None) -> Plan:
        return plan_cast(self.sim, Casting(HERO, self.power, at, scroll=self.item))

    def _plan_first_reading(self) -> Plan:
        """Reading tells what it is, and casts it blindly if the reader is able to.

        The price shown is that of any scroll. It is paid only once the spell is known, since a
        spell that is cast has its own price.
        """
        sim, usual = self.sim, self.usual_cost()

        def run() -> None:
            items.identify(sim, self.kind)
            reading = self._plan_blind_reading()
            sim.rules.pacing.pay(HERO, reading.cost if reading else usual)
            if reading:
                reading.run()

        return Plan(usual._replace(time=0), run)

    def _plan_blind_reading(self) -> Plan | None:
        if self.sim.tables.charges.get(self.item) == 0 or (at := self._blind_aim()) is None:
            return None
        try:
            reading = self._plan_reading(at)
        except Refused:
            return None
        return None if reading.question or reading.cost.question else reading

    def _blind_aim(self) -> Pos | None:
        """None where it would be wasted."""
        sim, intent = self.sim, live(self.sim, self.power.effects).intent
        here = sim.world.position[HERO]
        if intent in ("harm", "hinder"):
            foes = (sim.world.position[each] for each in threats_in_sight(sim))
            return min(foes, key=lambda at: distance(here, at), default=None)
        return None if self.power.reach and intent == "other" else here

    def offers(self, request: Request) -> Iterable[Offer]:
        if self.is_known:
            offer = power_offer(self.sim, self.power, Use(self.item), request)
            return (offer,) if offer else ()
        verb = "Read" if self.is_read or self.kind.casts else capital(self.kind.verb)
        return priced(self.sim, Offer(Use(self.item), verb), plan, request)

    def preview(self, at: Pos | None, in_words: bool) -> Aim:
        return preview_refused(self.sim, Casting(HERO, self.power, at, scroll=self.item), in_words)


class Book(Usable):
    def plan(self, at: Pos | None) -> Plan:
        sim = self.sim
        fresh = [key for key in self.kind.teaches if key not in sim.profile(HERO).powers]
        learnable = [key for key in fresh if can_learn(sim, key)]
        if not learnable:
            for key in fresh:
                sim.rules.magic.check_learner(sim.content.spells[key])
            raise Refused("It has nothing more to teach you.")
        check_calm(sim)

        def run() -> None:
            for key in learnable:
                growth.learn(sim, key)

        return Plan(effort(sim, "skill"), run)

    def offers(self, request: Request) -> Iterable[Offer]:
        return priced(self.sim, Offer(Use(self.item), "Read", intent="gain"), plan, request)


class Consumable(Usable):
    def _on_hero(self, foreseen: bool = False) -> Activation:
        cause = Cause("item", self.kind.id, self.kind.name, self.sim.world.author(HERO))
        use = Activation.by(self.sim, HERO, cause, [HERO])
        use.foreseen, use.own_item = foreseen, Thing(self.item, self.kind.id)
        return use

    def plan(self, at: Pos | None) -> Plan:
        sim, kind, effects, question = self.sim, self.kind, live(self.sim, self.kind.effects), None
        if self.is_known:
            if kind.food and not kind.effects:
                raise Refused("You eat by yourself when you are hungry.")
            if not effects:
                raise Refused("There is no way to use that up.")
            prospect = Prospect(effects, self._on_hero(foreseen=True))
            prospect.check()
            question = prospect.friendly_fire()
            if effects.intent == "heal" and not prospect.worth():
                question = "You have no wounds for it to heal. Use it anyway?"

        def run() -> None:
            is_empty = sim.tables.charges.get(self.item) == 0
            if not is_empty:
                sim.emit(ItemHandled(what(sim, self.item, 1), "used"))
                items.spend(sim, self.item)
            items.identify(sim, kind)
            if not is_empty:
                effects.run(self._on_hero())

        return Plan(self.usual_cost(), run, question)

    def offers(self, request: Request) -> Iterable[Offer]:
        effects, command = live(self.sim, self.kind.effects), Use(self.item)
        if not self.is_known:
            # The verb of an unknown scroll would tell it from those that hold a spell.
            verb = "read" if self.is_read else self.kind.verb
            return priced(self.sim, Offer(command, capital(verb)), plan, request)
        if not effects or not request.wants(effects.intent):
            return ()
        offends = effects.is_risk and effects.makes_enemies(self._on_hero(foreseen=True))
        offer = Offer(
            command, capital(self.kind.verb), intent=effects.intent, makes_enemies=offends
        )
        return priced(self.sim, offer, plan, request)

    def preview(self, at: Pos | None, in_words: bool) -> Aim:
        effects = live(self.sim, self.kind.effects)
        return forecast.preview(Prospect(effects, self._on_hero(foreseen=True)), [], in_words)


def _usable(sim: Sim, item: Entity) -> Usable:
    kind = carried(sim, item)
    if kind.casts or kind.releases:
        return PowerHolder(sim, item)
    return Book(sim, item) if kind.teaches else Consumable(sim, item)


def plan(sim: Sim, command: Use) -> Plan:
    usable = _usable(sim, command.item)
    if usable.lack:
        raise Refused(usable.lack)
    planned, used = usable.plan(command.at), Thing(command.item, usable.kind.id)
    question = breach_question(sim, "used", Happening(HERO, item=used))
    return planned.asking(question)


def preview(sim: Sim, command: Use, in_words: bool) -> Aim:
    usable = _usable(sim, command.item)
    return usable.preview(command.at, in_words) if usable.is_known else Aim()


def item_offers(sim: Sim, item: Entity, request: Request) -> Iterable[Offer]:
    usable = _usable(sim, item)
    if not usable.is_known or (charges := sim.tables.charges.get(item)) is None:
        return usable.offers(request)
    found = usable.offers(request)
    return [each._replace(refusal=usable.lack or each.refusal, charges=charges) for each in found]


VERB = Verb(Use, plan, preview, item_offers=item_offers)
