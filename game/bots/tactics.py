"""How the careful bot fights: it weighs every attack, power and item by its preview."""

from collections.abc import Hashable, Iterator
from math import inf
from typing import Literal

from game.api.commands import Attack, Cast, Command, Do, Use
from game.api.details import Aim, Intent, Offer
from game.api.game import Game
from game.api.view import CreatureView, ItemView, Scene
from game.assist.fight import has_spent_points, priority, weapon_readying
from game.bots.boosting import Booster
from game.bots.footwork import Footwork, sidestep
from game.bots.prowling import Prowler
from game.bots.style import Style
from game.bots.supplies import Supplies
from game.bots.talking import Peacemaker
from game.bots.weighings import FAR_FROM_DEATH, Candidate, Weighings
from game.core.grid import distance

DRINKS_BELOW = 0.4
DRINKS_FREELY_BELOW = 0.5
DESPERATE_BELOW = 0.25
MOST_TARGETS = 3
# The least that an action must be worth, for each whole turn that it takes.
WORTH_A_TURN = 0.06
# An item must be this much better than the next best action to be used up.
ITEM_PREMIUM = 0.2
CHARGE_PREMIUM = 0.1
SHARE_IN_PLENTY = 0.25
WORTH_A_DRAUGHT = 0.1
TURNS_ITEMS_REMEMBERED = 10
LOW_ON_MAGIC = 0.25
# Above this share of its life it does not think of healing.
SCRATCHED = 0.9
# Points of the power meter kept back, where that meter is also life.
POWER_RESERVE = 4
# A lone foe with less than this share of its life is finished off, whatever the danger.
NEARLY_DOWN = 0.35
# An action that is worth this much is taken even under marks that follow.
BETTER_THAN_COVER = 0.35
# With no time to step off afterwards, it tries to break a blow only at these odds.
LIKELY_TO_BREAK = 0.7
LIKELY_TO_MEND = 0.7
BREAKS_AWAY_BELOW = 0.8
WORTH_A_RETREAT = 0.25
CLOSE = 2
IN_A_FIGHT: tuple[Intent, ...] = ("harm", "hinder", "help", "summon")
# What it is ready to use up.
Spending = Literal["none", "tools", "all"]
# What a whole turn of it would be worth.
Option = tuple[float, Candidate]


def _bearing(scene: Scene, offer: Offer) -> Hashable:
    """What the worth of something that it does for itself hangs on."""
    hero = scene.hero
    if offer.intent == "heal":
        return "life", int(hero.life * 10)
    if offer.is_move:
        points = hero.budget and (hero.meter("action").value, hero.budget.steps > 0)
        return "stance", points, sum(distance(hero.at, each.at) == 1 for each in scene.creatures)
    return "itself"


def _shapes_ground(offer: Offer) -> bool:
    """A spell that is aimed at a place and acts on nobody, as one that raises a wall is."""
    return offer.intent == "other" and bool(offer.range and offer.skill) and not offer.is_leap


def _might_kill(candidate: Candidate, aim: Aim, foes: list[CreatureView]) -> bool:
    struck = {each.at for each in aim.struck}
    is_frail = any(f.at in struck and f.life <= FAR_FROM_DEATH * aim.worth for f in foes)
    return candidate.may_kill and (is_frail or not isinstance(candidate.command, Attack))


def power_is_life(scene: Scene) -> bool:
    """Whether what spells spend is also what blows take."""
    return scene.hero.meter("power").is_vital


class Tactician:
    def __init__(self, game: Game, style: Style, supplies: Supplies) -> None:
        self.game = game
        self.style = style
        self.supplies = supplies
        self.footwork = Footwork()
        self.booster = Booster(game)
        self.memory = Weighings(game)
        self.peacemaker = Peacemaker(game, style.kills)
        self.prowler = Prowler(game)
        # The foes that it has taken a draught against, or has found none for.
        self.braced_for: set[int] = set()
        self._pack_asked_at: tuple[int, tuple[ItemView, ...]] | None = None
        self._pack_offers: list[Offer] = []

    def wishes(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        hero, style, footwork = scene.hero, self.style, self.footwork
        foes = sorted(foes, key=lambda foe: priority(scene, foe))
        hunters = [foe for foe in foes if foe.mood == "hunting"]
        if hunters:
            # A free blow is not worth one more foe in the fight.
            foes = [foe for foe in foes if foe.mood not in ("asleep", "unaware")]
        is_hard = any(foe.is_boss for foe in hunters) or len(hunters) > 2
        pressed = bool(hunters) and (is_hard or hero.life < 0.5)
        close = [foe for foe in hunters if distance(hero.at, foe.at) <= CLOSE]
        if style.uses_footwork:
            footwork.note(foes)
            yield from self._evade(scene, foes)
        is_rich = self.supplies.has_plenty(scene, "healing")
        beside = sum(distance(hero.at, foe.at) == 1 for foe in close)
        # A draught would only be beaten out of it again. A boss has to be faced all the same.
        if beside > 1 and hero.life < DRINKS_BELOW and not any(foe.is_boss for foe in hunters):
            yield from (each.command for each in self._draughts(scene, "escape"))
        if hunters and hero.life < (DRINKS_FREELY_BELOW if is_rich else DRINKS_BELOW):
            if not beside:
                yield from self._dress_wounds(scene)
            yield from self.save_itself(scene)
        yield from self._catch_breath(scene, hunters)
        if style.uses_footwork:
            is_losing = hero.life < DESPERATE_BELOW and sum(f.life for f in hunters) > NEARLY_DOWN
            if (is_losing and beside) or (beside > 1 and hero.life < BREAKS_AWAY_BELOW):
                yield from footwork.break_away(scene, hunters, self._ways_out(scene))
            if is_losing:
                yield from self._cover_retreat(scene)
                yield from footwork.flee(scene, hunters)
            if len(close) > 1:
                yield from footwork.fall_back(scene, hunters)
        if is_hard or (len(hunters) > 1 and self.supplies.has_plenty(scene, "others")):
            yield from self._brace(scene, hunters)
        yield from self.booster.adjust(close if pressed and style.kills else [])
        if loading := weapon_readying(self.game, scene):
            yield loading
        ranked = self._options(scene, foes, "all" if pressed else self._spending(scene, hunters))
        best = ranked[0][0] if ranked else 0.0
        # With a movement budget there is time to strike first and hide after.
        if style.uses_footwork and not hero.budget and best < BETTER_THAN_COVER:
            yield from footwork.take_cover(scene, foes)
        if style.uses_moves:
            yield from self.peacemaker.wishes(scene, foes[0], best)
        if style.uses_footwork and not hunters:
            yield from self.prowler.creep(scene, foes[0], has_a_shot=bool(ranked))
        for _, candidate in ranked:
            footwork.stood = 0
            yield candidate.aimed
        yield from self._move(scene, foes, hunters)

    def _spending(self, scene: Scene, hunters: list[CreatureView]) -> Spending:
        """In a fight that is not a hard one."""
        if len(hunters) < 2 and not any(each.is_winding_up for each in hunters):
            return "none"
        return "all" if self.supplies.has_plenty(scene, "others") else "tools"

    def _premium(self, scene: Scene, offer: Offer) -> float:
        has_plenty = self.supplies.has_plenty(scene, "tools" if offer.charges else "others")
        premium = CHARGE_PREMIUM if offer.charges else ITEM_PREMIUM
        return premium * SHARE_IN_PLENTY if has_plenty else premium

    def _evade(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        """Off marked ground, unless the blow can be broken."""
        hero = scene.hero
        if hero.at in scene.map.threatened and hero.life > DRINKS_BELOW:
            gaps = [distance(hero.at, foe.at) for foe in foes if foe.is_winding_up]
            # With a movement budget there is time to try anything, and to step off if it fails.
            if hero.budget and hero.budget.steps and 1 in gaps:
                for _, candidate in self._options(scene, foes, "tools")[:1]:
                    if not candidate.ends_turn:
                        yield candidate.aimed
            elif gaps and not hero.budget:
                for _, candidate in self._options(scene, foes, "tools"):
                    if self.memory.preview(candidate).breaks >= LIKELY_TO_BREAK:
                        yield candidate.aimed
        yield from sidestep(scene, foes[0].at)

    def _move(
        self, scene: Scene, foes: list[CreatureView], hunters: list[CreatureView]
    ) -> Iterator[Command]:
        """With nothing better to do from where it stands."""
        hero, footwork = scene.hero, self.footwork
        is_met = distance(hero.at, foes[0].at) == 1 and not (
            hero.budget and has_spent_points(scene)
        )
        if not self.style.kills and is_met:
            return
        if not self.style.uses_footwork:
            yield from footwork.close_in(scene, foes, [])
            return
        yield from footwork.take_cover(scene, foes)
        # With a whole turn's AP in hand, it is better to rush two foes than to wait for them.
        if len(hunters) > (2 if hero.budget and not has_spent_points(scene) else 1):
            yield from footwork.fall_back(scene, hunters)
        yield from footwork.close_in(scene, foes, hunters)

    def _brace(self, scene: Scene, hunters: list[CreatureView]) -> Iterator[Command]:
        """A draught as a hard fight begins, and another when its magic has run low."""
        power = scene.hero.meter("power")
        if not power.is_vital and power.value < LOW_ON_MAGIC * power.maximum:
            yield from (each.command for each in self._draughts(scene, "restore"))
        if self.braced_for.isdisjoint(foe.entity for foe in hunters):
            self.braced_for.update(foe.entity for foe in hunters)
            for offer in self._draughts(scene, "help"):
                if self.game.aim(offer.command).worth > WORTH_A_DRAUGHT:
                    yield offer.command

    def _draughts(self, scene: Scene, intent: Intent) -> Iterator[Offer]:
        for item in scene.pack if self.style.uses_items else ():
            if item.is_flask and item.known:
                offers = self.game.item_offers(item.entity, (intent,))
                yield from (each for each in offers if isinstance(each.command, Use))

    def _item_offers(self, scene: Scene, intents: tuple[Intent, ...]) -> Iterator[Offer]:
        for item in scene.pack if self.style.uses_items else ():
            if item.is_for_fights:
                yield from self.game.item_offers(item.entity, intents)

    def save_itself(self, scene: Scene) -> Iterator[Command]:
        found = self._item_offers(scene, ("heal", "escape", "other"))
        offers = [offer for offer in found if isinstance(offer.command, Use)]
        cures = {o.command: self.game.aim(o.command).worth for o in offers if o.intent == "heal"}
        for command in sorted(cures, key=lambda command: -cures[command]):
            if cures[command] > WORTH_A_DRAUGHT:
                yield command
        if scene.hero.life < DESPERATE_BELOW:
            yield from (o.command for o in offers if o.intent == "escape")
            yield from (o.command for o in self.game.powers(["escape"]))
            yield from (o.command for o in offers if o.intent == "other" and not o.range)

    def _dress_wounds(self, scene: Scene) -> Iterator[Command]:
        """While no foe is beside it, which spares a draught."""
        for offer in self.game.deeds(["heal"]) if self.style.uses_items else ():
            is_own = isinstance(offer.command, Do) and offer.command.at == scene.hero.at
            if is_own and not offer.gold and (offer.chance or 0) >= LIKELY_TO_MEND:
                yield offer.command

    def _ways_out(self, scene: Scene) -> Iterator[Offer]:
        """Its own powers; and then, if it is badly hurt, a leap from the pack."""
        yield from self.game.powers(["escape", "other", "help"])
        if scene.hero.life < DRINKS_FREELY_BELOW:
            yield from (each for each in self._item_offers(scene, ("other",)) if each.is_leap)

    def _cover_retreat(self, scene: Scene) -> Iterator[Command]:
        """With a tool that holds up all who are around it."""
        for offer in self._item_offers(scene, ("hinder",)):
            is_around_it = isinstance(offer.command, Use) and not offer.range
            if is_around_it and self.game.aim(offer.command).worth >= WORTH_A_RETREAT:
                yield offer.command

    def _catch_breath(self, scene: Scene, hunters: list[CreatureView]) -> Iterator[Command]:
        """Move points between the pools when one has run dry."""
        life, power = scene.hero.meter("life"), scene.hero.meter("power")
        if not power_is_life(scene) or not hunters:
            return
        needs_life = life.value <= 3 and power.value > 12
        needs_power = power.value <= POWER_RESERVE + 1 and life.value > 10
        if not (needs_life or needs_power):
            return
        for offer in self.game.feats():
            if offer.intent == ("heal" if needs_life else "restore"):
                yield offer.command

    def _fighting_items(self, scene: Scene, spending: Spending) -> list[Offer]:
        """What the pack offers seldom changes, so it asks again only now and then."""
        if spending == "none":
            return []
        moment = (self.game.view().turn // TURNS_ITEMS_REMEMBERED, scene.pack)
        if moment != self._pack_asked_at:
            self._pack_asked_at = None if has_spent_points(scene) else moment
            self._pack_offers = [
                offer
                # Healing potions are kept until the whole of one is needed.
                for offer in self._item_offers(scene, (*IN_A_FIGHT, "other"))
                if offer.charges
                or offer.intent in ("harm", "hinder")
                or _shapes_ground(offer)
                or (offer.intent != "other" and isinstance(offer.command, Use))
            ]
        return [each for each in self._pack_offers if spending == "all" or each.charges]

    def _candidates(
        self, scene: Scene, foes: list[CreatureView], spending: Spending
    ) -> Iterator[Candidate]:
        """All but the plain attack."""
        hero, engaged = scene.hero, foes[0].mood in ("hunting", "fleeing")
        gaps = [(distance(hero.at, foe.at), foe) for foe in foes[:MOST_TARGETS]]
        intents = (*IN_A_FIGHT, "heal") if hero.life < SCRATCHED else IN_A_FIGHT
        found = self.game.powers((*intents, "other") if engaged else ("harm", "hinder", "other"))
        powers = [each for each in found if each.intent != "other" or _shapes_ground(each)]
        for offer in (*powers, *self._fighting_items(scene, spending)):
            command, intent, premium = offer.command, offer.intent, 0.0
            if not isinstance(command, Cast):
                premium = self._premium(scene, offer)
            elif offer.is_move and not self.style.uses_moves:
                continue
            if intent == "summon" and not self.style.kills:
                continue
            if intent not in ("help", "heal", "summon") and offer.range:
                for gap, foe in gaps:
                    if gap <= offer.range:
                        yield Candidate(command, foe.entity, foe.at, premium, offer.may_kill)
            elif intent in ("harm", "hinder"):
                crowding = tuple(min(gap, CLOSE + 2) for gap, _ in gaps)
                yield Candidate(command, crowding, None, premium, offer.may_kill)
            elif engaged and not (offer.is_leap and offer.range):
                at, about = hero.at if offer.range else None, _bearing(scene, offer)
                yield Candidate(command, about, at, premium / 2, False, offer.ends_turn)

    def _options(self, scene: Scene, foes: list[CreatureView], spending: Spending) -> list[Option]:
        """The best first. What was lately found far worse than the best is not weighed again."""
        hero, options = scene.hero, list[Option]()
        self.memory.keep_for(scene, foes)
        near = (foe for foe in foes[:MOST_TARGETS] if distance(hero.at, foe.at) <= hero.reach)
        self._weigh(scene, foes, [Candidate(Attack(foe.at), None, None) for foe in near], options)
        # Nothing betters a plain blow that is likely to end the fight.
        if len(foes) == 1 and options and self.memory.preview(options[0][1]).worth >= foes[0].life:
            return options
        others = list(self._candidates(scene, foes, spending))
        self._weigh(scene, foes, [each for each in others if not each.ends_turn], options)
        # A stance is for the points that are left over, unless it is in trouble.
        stances = [each for each in others if each.ends_turn]
        if not options or hero.life < DRINKS_BELOW:
            self._weigh(scene, foes, stances, options)
        elif stances and hero.budget and self._is_beset(scene, foes):
            options = self._instead_of_a_last_blow(scene, stances, options) or options
        return sorted(options, key=lambda option: -option[0])

    def _is_beset(self, scene: Scene, foes: list[CreatureView]) -> bool:
        here = scene.hero.at
        return here in scene.map.following or sum(distance(here, f.at) == 1 for f in foes) > 1

    def _instead_of_a_last_blow(
        self, scene: Scene, stances: list[Candidate], options: list[Option]
    ) -> list[Option]:
        """The stances that do more good than a blow which would leave no points for them."""
        points = scene.hero.meter("action")
        blow = self.memory.preview(max(options, key=lambda option: option[0])[1])
        left, better = points.value / points.maximum - blow.time, []
        for stance in stances if left < blow.time else ():
            aim = self.game.aim(stance.aimed, even_if_refused=False)
            if not (aim.refusal or aim.asks) and left < aim.time and aim.worth > blow.worth:
                better.append((aim.worth, stance))
        return better

    def _weigh(
        self,
        scene: Scene,
        foes: list[CreatureView],
        candidates: list[Candidate],
        options: list[Option],
    ) -> None:
        """Adds those that are worth doing."""
        if not candidates:
            return
        memory, best = self.memory, max([WORTH_A_TURN, *(value for value, _ in options)])
        points = scene.hero.meter("action") if scene.hero.budget else None
        time_left = points.value / points.maximum + 1e-9 if points else inf
        for hope, candidate in memory.most_hopeful_first(candidates):
            if hope < best:
                return
            aim = memory.preview(candidate)
            if aim.refusal or aim.asks or aim.time > time_left:
                continue
            if not self.style.kills and _might_kill(candidate, aim, foes):
                continue
            value = self._value(scene, aim, foes) - candidate.premium
            memory.note(candidate, value)
            if value > WORTH_A_TURN or (isinstance(candidate.command, Attack) and aim.worth > 0):
                best = max(best, value)
                options.append((value, candidate))

    def _value(self, scene: Scene, aim: Aim, foes: list[CreatureView]) -> float:
        power, life = scene.hero.meter("power"), scene.hero.meter("life")
        struck = {each.at for each in aim.struck}
        # A share of a boss's life is a great deal more than the same share of a rat's.
        weight = 3.0 if any(foe.is_boss and foe.at in struck for foe in foes) else 1.0
        if power_is_life(scene):
            if aim.power and power.value - aim.power < POWER_RESERVE:
                return 0.0
            price = 2.5 * aim.power / (power.maximum + life.maximum)
        else:
            price = 0.25 * aim.power / max(1, power.value)
        return (aim.worth * weight - price) / max(0.15, aim.time)
