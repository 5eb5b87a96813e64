"""Gaining perks, and choosing among them."""

from game.api.choices import Pick
from game.engine.facts import PerkGained
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Scope
from game.engine.sim import Sim
from game.packs.schemas.heroes import Perk, Pool
from game.rules.builds import hero_build
from game.rules.shared import pick_entry
from game.world.components.creatures import PerkOffer
from game.world.run import HERO


def has_perk(sim: Sim, perk: str) -> bool:
    return ("perk", perk) in sim.tables.talents[HERO].boons


def gain_perk(sim: Sim, perk: str) -> None:
    if not has_perk(sim, perk):
        sim.tables.talents[HERO].boons.append(("perk", perk))
        _note_change(sim)
        sim.emit(PerkGained(perk))


def _note_change(sim: Sim) -> None:
    sim.world.touch(HERO)
    sim.changed(HERO)


def left_to_learn(sim: Sim, pool: Pool) -> list[str]:
    perks, scope = sim.content.all(Perk), Scope(sim, HERO, HERO)
    new = (key for key in dict.fromkeys(pool.perks) if not has_perk(sim, key))
    return [key for key in new if holds(scope, perks[key].condition)]


def offer_from(sim: Sim, pool: Pool) -> None:
    if drawn := sim.run.dice.shuffled(left_to_learn(sim, pool))[: pool.offers]:
        sim.tables.talents[HERO].offers.append(
            PerkOffer(f"Choose one: {pool.name}", drawn, pool.id)
        )


def _open_options(sim: Sim, offer: PerkOffer) -> list[str]:
    """One offer may have been made before another was answered, with a perk that is in both."""
    return [key for key in offer.perks if has_perk(sim, key) == offer.is_to_forget]


def _next_offer(sim: Sim) -> PerkOffer | None:
    return next(
        (each for each in sim.tables.talents[HERO].offers if _open_options(sim, each)), None
    )


def pending_pick(sim: Sim) -> Pick | None:
    if not sim.tables.talents[HERO].offers or (offer := _next_offer(sim)) is None:
        return None
    build, options = hero_build(sim.world), _open_options(sim, offer)
    liked = build.picks if build else []
    ranked = sorted(options, key=lambda key: liked.index(key) if key in liked else len(liked))
    perks = sim.content.all(Perk)
    advice = ranked[-1] if offer.is_to_forget else ranked[0]
    return pick_entry("perk", offer.title, (perks[key] for key in options), advice)


def pick(sim: Sim, perk: str) -> str:
    """Answer the pending pick. Returns a line for the log, if no fact tells of it."""
    talents, offer = sim.tables.talents[HERO], _next_offer(sim)
    if offer is None:
        return ""
    del talents.offers[: talents.offers.index(offer) + 1]
    if offer.is_to_forget:
        talents.boons.remove(("perk", perk))
        _note_change(sim)
        return f"You give up {sim.content.all(Perk)[perk].name}."
    gain_perk(sim, perk)
    if offer.pool and (pool := sim.content.all(Pool)[offer.pool]).holds:
        held = [key for kind, key in talents.boons if kind == "perk" and key in pool.perks]
        if len(held) > pool.holds:
            title = f"You can hold {pool.holds}. Give one up"
            talents.offers.insert(0, PerkOffer(title, held, pool.id, is_to_forget=True))
    return ""
