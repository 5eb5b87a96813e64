"""Attempting a deed: a line of talk, a recipe, a lock to pick."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from game.api.commands import Do
from game.api.details import Intent, Mending, Offer
from game.api.events import Refused, Terms
from game.core.clock import MINUTE
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.core.text import capital, percent, with_article
from game.engine.actions import occasions, working
from game.engine.actions.carrying import is_worn
from game.engine.actions.dialogue import go_on_talking
from game.engine.actions.mending import mean_healing, only_mends
from game.engine.actions.occasions import Occasion, earlier_result, tried_key
from game.engine.actions.plain_attacks import may_kill
from game.engine.actions.plan import (
    OutOfTime,
    Plan,
    Request,
    Verb,
    check_able,
    chore,
    effort,
    is_lull,
)
from game.engine.effects.activation import Activation, Subject
from game.engine.effects.base import Inapplicable
from game.engine.effects.goods import Imbue, Improve, Repair
from game.engine.effects.learning import Teach
from game.engine.effects.lists import EffectList, live
from game.engine.effects.minds import Sway
from game.engine.effects.prospect import Prospect
from game.engine.effects.story import End, Set
from game.engine.effects.trade import Buy, Pay, has_deal
from game.engine.facts import DeedTried, Told
from game.engine.mechanics import items
from game.engine.queries.appraisal import is_wanted, is_worth_having
from game.engine.queries.checks import challenge_of
from game.engine.queries.formulas import holds, number
from game.engine.queries.naming import is_known, item_name, what
from game.engine.queries.packs import lack_for
from game.engine.queries.threats import check_calm
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.deeds import Deed
from game.rules.shared import nonzero
from game.rules.terms import FREE, Challenge, Check, Cost
from game.world.causes import Cause
from game.world.run import HERO

# A feature that a deed needs must be this near.
NEAR = 2
# A creature at death's door is this much easier to sway and to overpower than a whole one.
EASE_OF_WOUNDS = 6
# Tending that hurts when it fails is left to the player below this chance.
FAIR_RISK = 0.5


def _challenge(sim: Sim, occasion: Occasion) -> Challenge:
    deed = occasion.deed
    if deed.level is not None:
        return Challenge(deed.difficulty, deed.level)
    if occasion.creature is not None:
        ease = round(EASE_OF_WOUNDS * (1 - sim.rules.vitals.life(occasion.creature)))
        return challenge_of(sim, occasion.creature, deed.difficulty - ease)
    if occasion.feature is not None:
        return Challenge(deed.difficulty, sim.world.feature[occasion.feature].level)
    return Challenge(deed.difficulty, sim.world.floor.danger)


def _modifiers(sim: Sim, occasion: Occasion) -> Terms:
    if not occasion.deed.modifiers:
        return ()
    scope = occasion.scope(sim)
    holding = (each for each in occasion.deed.modifiers if holds(scope, each.condition))
    return nonzero(tuple((each.name, number(scope, each.by)) for each in holding))


def _check_for(sim: Sim, occasion: Occasion) -> Check | None:
    if (task := occasion.deed.task) is None:
        return None
    challenge, situation = _challenge(sim, occasion), _modifiers(sim, occasion)
    return sim.rules.checks.task(HERO, sim.content.tasks[task], challenge, situation)


def _activation(sim: Sim, occasion: Occasion, foreseen: bool = False) -> Activation:
    deed, target = occasion.deed, HERO if occasion.creature is None else occasion.creature
    cause = Cause("deed", deed.id, occasion.subject or deed.name, sim.world.author(HERO))
    use = Activation.by(sim, HERO, cause, [target])
    is_conjured = (occasion.creature or occasion.feature) in sim.tables.conjured
    use.subject = Subject(occasion.feature, occasion.item, is_conjured)
    use.at, use.tiles, use.foreseen = occasion.at, [occasion.at], foreseen
    return use


def _lack(sim: Sim, deed: Deed) -> str | None:
    """What the hero would need for it, and has not got."""
    world, content = sim.world, sim.content
    if deed.needs and (lack := working.missing(sim, deed.needs)):
        return lack
    if deed.tools and (lack := working.missing(sim, dict.fromkeys(deed.tools, 1))):
        return lack
    if deed.gold > world.inventory[HERO].gold:
        return f"{deed.gold} gold"
    if deed.near and not _is_near(sim, deed.near):
        return f"{with_article(content.features[deed.near].name)} nearby"
    return None


def _is_near(sim: Sim, kind: str) -> bool:
    world, here = sim.world, sim.world.position[HERO]
    alike = (entity for entity, feature in world.feature.items() if feature.kind == kind)
    return any(
        distance(here, world.position[e]) <= NEAR and e not in sim.tables.hidden for e in alike
    )


def _plan_occasion(sim: Sim, occasion: Occasion, success: Prospect) -> Plan:
    deed = occasion.deed
    if deed.refusal and not holds(occasion.scope(sim), deed.condition):
        raise Refused(deed.refusal)
    if (result := earlier_result(sim, occasion)) is not None:
        return Plan(FREE, partial(_say_again, sim, occasion, result))
    success.check()
    success.check_charm()
    if lack := _lack(sim, deed):
        raise Refused(f"You need {lack}.")
    if deed.peace:
        check_calm(sim)
        working.check_fed(sim, deed.minutes)
    question = _last_question(success)
    return Plan(_cost(sim, occasion), partial(_attempt, sim, occasion), question)


def _cost(sim: Sim, occasion: Occasion) -> Cost:
    if is_lull(sim) and occasion.is_reply and not occasion.deed.retry:
        return FREE
    is_on_a_foe = occasion.creature is not None and sim.world.is_hostile(occasion.creature)
    return effort(sim, "skill") if is_on_a_foe else chore(sim, "skill")


def _ending_of(success: Prospect) -> End | None:
    if not success.effects.has(End):
        return None
    return next((step.effect for step in success.steps() if isinstance(step.effect, End)), None)


def _last_question(success: Prospect) -> str | None:
    end = _ending_of(success)
    return f"That {end.phrase(success.use)}. Go on?" if end else None


def _say_again(sim: Sim, occasion: Occasion, succeeded: bool) -> None:
    deed = occasion.deed
    sim.emit(Told(deed.says if succeeded else deed.says_on_failure, "plain"))
    go_on_talking(sim, deed, succeeded, occasion.creature or occasion.feature, occasion.at)


def plan(sim: Sim, command: Do) -> Plan:
    for occasion in occasions.occasions(sim, lambda deed: deed.id == command.deed, command.at):
        if occasion.item == command.item:
            use = _activation(sim, occasion, foreseen=True)
            return _plan_occasion(sim, occasion, Prospect(live(sim, occasion.deed.success), use))
    raise Refused("That cannot be done here.")


def _attempt(sim: Sim, occasion: Occasion) -> None:
    world, deed, item = sim.world, occasion.deed, occasion.item
    use, check = _activation(sim, occasion), _check_for(sim, occasion)
    roll = check.roll(sim.run.dice) if check else None
    if check and roll and not roll.critical:
        use.subject = use.subject._replace(difficulty_met=deed.difficulty + check.margin(roll))
    succeeded = world.floor.tried[tried_key(sim, occasion)] = roll is None or roll.success
    feature = (
        None
        if occasion.feature is None
        else (occasion.feature, world.feature[occasion.feature].kind)
    )
    picked = None if item is None else what(sim, item)
    sim.emit(
        DeedTried(sim.who(HERO), deed.id, sim.run.turn, roll, occasion.creature, feature, picked)
    )
    world.inventory[HERO].gold -= deed.gold
    if deed.when_hurt:
        sim.run.fresh_wounds = False
    working.use_up_all(sim, deed.needs)
    live(sim, deed.success if succeeded else deed.failure).run(use)
    if roll and roll.critical:
        live(sim, deed.critical).run(use)
    react(sim)
    go_on_talking(sim, deed, succeeded, occasion.creature or occasion.feature, occasion.at)
    if deed.picks == "clue" and item is not None and item in world.inventory[HERO].items:
        items.use_up(sim, HERO, item)
    working.spend_minutes(sim, deed.minutes)


@dataclass(slots=True)
class _Nature:
    """What is true of a deed wherever it is offered."""

    success: EffectList
    failure: EffectList
    intent: Intent
    spends: bool
    food: int
    overcomes: bool
    enlists: bool
    is_oath_to_spare: bool


@per_content
def _nature(content: Content, ruleset: str, key: str) -> _Nature:
    deed = content.deeds[key]
    success = EffectList(content, ruleset, deed.success)
    # Talk that leads on, or a lever that sets something, is there to be tried.
    is_inviting = (deed.replies or success.has(Set)) and not success.is_risk
    return _Nature(
        success,
        EffectList(content, ruleset, deed.failure),
        "gain" if success.intent == "other" and is_inviting else success.intent,
        spends=bool(deed.needs or deed.gold) or success.has(Pay),
        food=sum(content.items[kind].food * count for kind, count in deed.needs.items()),
        overcomes=any(each.overcomes for each in success),
        enlists=any(isinstance(each, Sway) and each.to == "join" for each in success),
        is_oath_to_spare=any(isinstance(e, Teach) and e.makes_sparing(content) for e in success),
    )


def _is_requested(sim: Sim, request: Request, deed: Deed) -> bool:
    if not request.wants(_nature(sim.content, sim.rules.id, deed.id).intent):
        return False
    return request.wants_refused or not _lack(sim, deed)


def offers_here(sim: Sim, request: Request, at: Pos | None = None) -> Iterator[Offer]:
    wanted = partial(_is_requested, sim, request)
    return _offers(sim, occasions.on_others(sim, wanted, at), request)


def offers_anywhere(sim: Sim, request: Request) -> Iterator[Offer]:
    return _offers(sim, occasions.on_self(sim, partial(_is_requested, sim, request)), request)


def replies(sim: Sim, request: Request) -> Iterator[Offer]:
    return _offers(sim, occasions.replies(sim), request)


def remedies(sim: Sim, request: Request) -> Iterator[Offer]:
    return _offers(sim, occasions.on_self(sim, partial(_is_free_care, sim)), request)


def _offers(sim: Sim, found: Iterable[Occasion], request: Request) -> Iterator[Offer]:
    for occasion in found:
        deed, refusal, lacks_time = occasion.deed, None, False
        command, use = Do(deed.id, occasion.at, occasion.item), _activation(sim, occasion, True)
        nature = _nature(sim.content, sim.rules.id, deed.id)
        success, failure, prospect = nature.success, nature.failure, Prospect(nature.success, use)
        try:
            check_able(sim, command)
            _plan_occasion(sim, occasion, prospect)
        except Inapplicable:
            continue
        except Refused as error:
            refusal, lacks_time = str(error), isinstance(error, OutOfTime)
        if refusal and not request.wants_refused:
            continue
        label, group = _label_and_group(sim, occasion)
        is_said = earlier_result(sim, occasion) is not None
        check = None if is_said else _check_for(sim, occasion)
        yield Offer(
            command,
            label,
            _price(sim, occasion, use) if request.in_words and not is_said else "",
            _consequences(sim, occasion, use, check) if request.in_words and not is_said else "",
            check.label if check else "",
            check.chance if check else None,
            refusal,
            group=group,
            lacks_time=lacks_time,
            intent=nature.intent,
            risky=failure.is_risk,
            repeats=deed.retry or is_said,
            is_reply=occasion.is_reply,
            leads_on=bool(deed.replies),
            worth=None if refusal else _worth(sim, occasion, prospect, check, is_said),
            spends=nature.spends,
            needs=tuple(deed.needs),
            gold=_gold(deed, success, use),
            food=nature.food,
            overcomes=nature.overcomes,
            enlists=nature.enlists,
            may_kill=occasion.creature is not None and may_kill(sim, success),
            wins=_wins(sim, prospect),
            has_a_catch=success.is_risk,
            makes_enemies=success.makes_enemies(use) or failure.makes_enemies(use),
            is_oath_to_spare=nature.is_oath_to_spare,
            ware=None if occasion.item is None else _purpose(sim, success, occasion.item),
            mending=None if refusal or is_said else _tending(sim, deed, use, check),
        )


def _gold(deed: Deed, success: EffectList, use: Activation) -> int:
    gold = deed.gold
    for each in success.parts if success.has(Buy) or success.has(Pay) else ():
        if isinstance(each, Buy) and has_deal(use):
            gold += each.asking(use)
        elif isinstance(each, Pay):
            gold += use.number(each.gold)
    return gold


def _worth(
    sim: Sim, occasion: Occasion, success: Prospect, check: Check | None, is_said: bool
) -> float | None:
    deed, foe = occasion.deed, occasion.creature
    if foe is None or not sim.world.is_hostile(foe):
        return None
    if is_said:
        return 0.0
    chance = check.chance if check else 1.0
    # Nothing that is done to a foe is worth more than the life that it has left.
    gain = min(success.worth(), sim.rules.vitals.life(foe))
    return chance * gain + (1 - chance) * live(sim, deed.failure).worth(success.use)


def _is_free_care(sim: Sim, deed: Deed) -> bool:
    """The hero can give it to itself anywhere, for nothing but time."""
    if deed.offered != "self" or deed.needs or deed.gold or deed.picks:
        return False
    return only_mends(live(sim, deed.success))


def _tending(sim: Sim, deed: Deed, use: Activation, check: Check | None) -> Mending | None:
    if not _is_free_care(sim, deed):
        return None
    success, failure = live(sim, deed.success), live(sim, deed.failure)
    chance = check.chance if check else 1.0
    if failure.is_risk and chance < FAIR_RISK:
        return None
    life = chance * mean_healing(success, use) + (1 - chance) * mean_healing(failure, use)
    return Mending(round(life), turns=deed.minutes * MINUTE + 1)


def _wins(sim: Sim, success: Prospect) -> bool:
    end = _ending_of(success)
    return end is not None and sim.content.endings[end.ending].won


def _label_and_group(sim: Sim, occasion: Occasion) -> tuple[str, str]:
    deed = occasion.deed
    label, group = capital(deed.name), deed.group or ""
    if occasion.item is not None:
        name = item_name(sim, occasion.item)
        label, group = (f"{label}: {name}", group) if group else (capital(name), label)
    if occasion.is_reply:
        return label, group
    if occasion.subject and group:
        return label, f"{capital(occasion.subject)}: {group.lower()}"
    # A line of talk needs all the room there is, and says well enough whom it is for.
    if occasion.subject and not label.startswith('"'):
        return f"{capital(occasion.subject)}: {deed.name}", group
    return label, group


def _purpose(sim: Sim, effects: EffectList, item: Entity) -> str | None:
    if effects.has(Repair) or effects.has(Improve) or effects.has(Imbue):
        return "gear" if is_worn(sim, item) else "other"
    if not effects.has(Buy):
        return None
    kind = sim.world.kind_of(item)
    if kind.slot:
        fits = lack_for(sim, sim.world.item[item]) in (None, "swap")
        return "gear" if fits and is_worth_having(sim, item, sim.world.item[item]) else "other"
    if not is_known(sim, kind):
        return "other"
    if kind.teaches:
        return "gain" if is_wanted(sim, item, sim.world.item[item]) else "other"
    if power := kind.casts or kind.releases:
        is_castable = not sim.rules.magic.cost(HERO, sim.content.powers[power], 0, True).obstacle
        return live(sim, sim.content.powers[power].effects).intent if is_castable else "other"
    return "food" if kind.food else live(sim, kind.effects).intent


def _price(sim: Sim, occasion: Occasion, use: Activation) -> str:
    deed = occasion.deed
    parts = [price for effect in live(sim, deed.success) if (price := effect.price(use))]
    if occasion.item is not None and sim.world.item[occasion.item].count > 1:
        parts = [f"{price} each" for price in parts]
    if deed.needs:
        parts.append(working.needs_text(sim, deed.needs))
    if deed.gold:
        parts.append(f"{deed.gold} gold")
    if deed.minutes:
        parts.append(working.time_text(deed.minutes))
    return ", ".join(parts)


def _consequences(sim: Sim, occasion: Occasion, use: Activation, check: Check | None) -> str:
    deed = occasion.deed
    parts = [deed.description]
    if modifiers := _modifiers(sim, occasion):
        parts.append(f"Roll {', '.join(f'{by:+} {name}' for name, by in modifiers)}.")
    if success := live(sim, deed.success).describe(use):
        parts.append(f"Success: {success}." if deed.task else f"{capital(success)}.")
    if check and check.critical_chance and (critical := live(sim, deed.critical).describe(use)):
        parts.append(f"Critical ({percent(check.critical_chance)}): also {critical}.")
    if failure := live(sim, deed.failure).describe(use):
        parts.append(f"Failure: {failure}.")
    # The condition on a line of talk is the story's bookkeeping, and its refusal says enough.
    if deed.condition and deed.refusal and not deed.says:
        parts.append(f"Only if {use.voice.condition(deed.condition.tree)}.")
    if deed.task and not deed.retry:
        parts.append("One try.")
    return " ".join(filter(None, parts))


VERB = Verb(Do, plan, offers_here=offers_here, offers_anywhere=offers_anywhere)
