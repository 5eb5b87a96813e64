"""How the careful bot fights: it weighs every attack, power and item by its preview."""

from collections.abc import Iterator

from game.api.commands import Attack, Command, Plain, Use, with_fields
from game.api.details import Aim, Intent, Offer
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.assist.fight import has_spent_points, priority, weapon_readying
from game.bots.boosting import Booster
from game.bots.footwork import Footwork, sidestep
from game.bots.talking import Peacemaker
from game.bots.weighings import ONESELF, Candidate, Weighings
from game.core.grid import Pos, distance

DRINKS_BELOW = 0.4
DESPERATE_BELOW = 0.25
MOST_TARGETS = 3
# The least that an action must be worth, for each whole turn that it takes.
WORTH_A_TURN = 0.06
# An item must be this much better than the next best action to be used up.
ITEM_PREMIUM = 0.2
# Points of the power meter kept back, where that meter is also life.
POWER_RESERVE = 4
# A lone foe with less than this share of its life is finished off, whatever the danger.
NEARLY_DOWN = 0.35
# An action that is worth this much is taken even under marks that follow.
BETTER_THAN_COVER = 0.35
CLOSE = 2
IN_A_FIGHT: tuple[Intent, ...] = ("harm", "hinder", "help", "summon")


def aimed(command: Plain, at: Pos | None) -> Plain:
    return with_fields(command, {"at": at}) if at else command


def power_is_life(scene: Scene) -> bool:
    """Whether what spells spend is also what blows take."""
    return scene.hero.meter("power").is_vital


class Tactician:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.footwork = Footwork()
        self.booster = Booster(game)
        self.memory = Weighings()
        self.peacemaker = Peacemaker(game)

    def wishes(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        hero = scene.hero
        foes = sorted(foes, key=lambda foe: priority(scene, foe))
        hunters = [foe for foe in foes if foe.mood == "hunting"]
        pressed = any(foe.is_boss for foe in hunters) or len(hunters) > 2 or hero.life < 0.5
        self.footwork.note(foes)
        yield from sidestep(scene, foes[0].at)
        if hunters and hero.life < DRINKS_BELOW:
            yield from self._save_itself(scene)
        yield from self._catch_breath(scene, hunters)
        if (
            hunters
            and hero.life < DESPERATE_BELOW
            and sum(foe.life for foe in hunters) > NEARLY_DOWN
        ):
            yield from self.footwork.flee(scene, hunters)
        close = [foe for foe in hunters if distance(hero.at, foe.at) <= CLOSE]
        if len(close) > 1:
            yield from self.footwork.fall_back(scene, hunters)
        yield from self.booster.adjust(close if pressed else [])
        if loading := weapon_readying(self.game, scene):
            yield loading
        options = self._options(scene, foes, spend_items=pressed and bool(hunters))
        ranked = sorted(options, key=lambda option: -option[0])
        # With a movement budget there is time to strike first and hide after.
        if not hero.budget and (not ranked or ranked[0][0] < BETTER_THAN_COVER):
            yield from self.footwork.take_cover(scene, foes)
        yield from self.peacemaker.wishes(scene, foes[0], ranked[0][0] if ranked else 0.0)
        for _, command in ranked:
            self.footwork.stood = 0
            yield command
        yield from self.footwork.take_cover(scene, foes)
        # With a whole turn's AP in hand, it is better to rush two foes than to wait for them.
        if len(hunters) > (2 if hero.budget and not has_spent_points(scene) else 1):
            yield from self.footwork.fall_back(scene, hunters)
        yield from self.footwork.close_in(scene, foes, hunters)

    def _item_offers(self, scene: Scene, intents: tuple[Intent, ...]) -> Iterator[Offer]:
        for item in scene.pack:
            if item.is_for_fights:
                yield from self.game.item_offers(item.entity, intents)

    def _save_itself(self, scene: Scene) -> Iterator[Command]:
        found = self._item_offers(scene, ("heal", "escape", "other"))
        offers = [offer for offer in found if isinstance(offer.command, Use)]
        yield from (
            o.command for o in offers if o.intent == "heal" and self.game.aim(o.command).worth > 0.1
        )
        if scene.hero.life < DESPERATE_BELOW:
            yield from (o.command for o in offers if o.intent == "escape")
            yield from (o.command for o in self.game.powers(["escape"]))
            yield from (o.command for o in offers if o.intent == "other" and not o.range)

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

    def _candidates(
        self, scene: Scene, foes: list[CreatureView], spend_items: bool
    ) -> Iterator[Candidate]:
        here, targets = scene.hero.at, foes[:MOST_TARGETS]
        for foe in targets:
            if distance(here, foe.at) <= scene.hero.reach:
                yield Candidate(Attack(foe.at), None, foe.at)
        engaged = foes[0].mood in ("hunting", "fleeing")
        offers = [(offer, 0.0) for offer in self.game.powers((*IN_A_FIGHT, "heal"))]
        if spend_items:
            # Healing potions are kept until the whole of one is needed.
            offers += [(offer, ITEM_PREMIUM) for offer in self._item_offers(scene, IN_A_FIGHT)]
        for offer, premium in offers:
            if offer.intent in ("harm", "hinder") and offer.range:
                for foe in targets:
                    if distance(here, foe.at) <= offer.range:
                        yield Candidate(offer.command, foe.entity, foe.at, premium)
            elif offer.intent in ("help", "heal", "summon") and engaged:
                about = None if offer.intent == "heal" else ONESELF
                yield Candidate(offer.command, about, here if offer.range else None, premium / 2)
            elif offer.intent in ("harm", "hinder"):
                yield Candidate(offer.command, None, None, premium)

    def _options(
        self, scene: Scene, foes: list[CreatureView], spend_items: bool
    ) -> Iterator[tuple[float, Plain]]:
        """What was lately found far worse than the best is not weighed again."""
        memory, best = self.memory, WORTH_A_TURN
        memory.keep_for(self.game.view().turn, foes)
        candidates = self._candidates(scene, foes, spend_items)
        for hope, candidate in memory.most_hopeful_first(candidates):
            if hope < best:
                return
            command = aimed(candidate.command, candidate.at)
            aim = self.game.aim(command, even_if_refused=False)
            if aim.refusal:
                continue
            value = self._value(scene, aim, foes) - candidate.premium
            memory.note(candidate, value)
            if value > WORTH_A_TURN or (isinstance(command, Attack) and aim.worth > 0):
                best = max(best, value)
                yield value, command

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
