"""Experience and advancement (E17)."""

from game.api.choices import Allot, AllotRow, Choice, Option, Pick
from game.api.commands import Answer
from game.packs.schemas.creatures import Monster
from game.rules.endurance.repertoire import Repertoire
from game.rules.endurance.schema import ATTRIBUTE_USES, ATTRIBUTES
from game.rules.endurance.scores import (
    HIGHEST_ATTRIBUTE,
    HIGHEST_SUM,
    Part,
    Scores,
    target_xp,
    within_limits,
)
from game.rules.interface import Growth
from game.rules.shared import learn_by_choice, spell_choice
from game.world.run import HERO

LEVEL_POINTS = 5
KEY_ATTRIBUTES = 2
# A foe that is ahead of the hero is worth more than its usual XP, up to this share of it.
PERCENT_A_SIXTH = 20
MOST_PERCENT = 400
# After an attribute, each XP from a foe wins back this much for each level past the first.
WON_BACK_A_LEVEL = 3


class EnduranceGrowth(Part, Growth):
    def __init__(self, scores: Scores) -> None:
        super().__init__(scores)
        self.repertoire = Repertoire(scores)

    def experience_for(self, monster: Monster, level: int) -> int:
        """A foe is worth more to a hero who is behind the par of its level."""
        hero_level, career = self.world.creature[HERO].level, self.tables.career[HERO]
        attributes = career.advances - (hero_level - 1)
        # In sixths of a level. The first attributes go to the one that attacks, and are worth more.
        counted = attributes + 5 * min(attributes, KEY_ATTRIBUTES)
        behind = max(0, 6 * (self.numbers.par(level) - hero_level) - counted)
        base = max(0, self.scores.monster_numbers(monster).xp(level))
        return base * min(MOST_PERCENT, 100 + PERCENT_A_SIXTH * behind) // 100

    def won_back_with(self, experience: int) -> int:
        last_level = self.world.creature[HERO].level - 1
        lacking = target_xp(last_level) - self.tables.career[HERO].xp - experience
        return max(0, min(lacking, experience * WON_BACK_A_LEVEL * last_level))

    def gain(self, experience: int) -> None:
        self.tables.career[HERO].xp += experience

    def pending_choice(self) -> Choice | None:
        career, level = self.tables.career[HERO], self.world.creature[HERO].level
        if career.unsplit_points:
            return self._split(career.unsplit_points)
        if pick := self.repertoire.pending_pick():
            return pick
        if career.spells_owed:
            highest = self.numbers.spell_level(level)
            if choice := spell_choice(self.world, lambda spell: spell.level <= highest):
                return choice
        return self._advance(level) if career.xp >= target_xp(level) else None

    def _advance(self, level: int) -> Pick:
        gain = "+1 to every attack, skill and save, and 5 points for PEP and MEP. You keep your XP."
        options = [Option("level", f"Level {level + 1}", gain)]
        for key, name in ATTRIBUTES.items():
            if self._may_raise(key):
                score = self.tables.attributes[HERO].base[key] + 1
                detail = f"{ATTRIBUTE_USES[key]} Your XP starts again from 0"
                if level > 1:
                    mark, rate = target_xp(level - 1), WON_BACK_A_LEVEL * (level - 1)
                    detail += f", but foes give {rate + 1} times as much until you have {mark}"
                if self._is_wasted(key):
                    detail = "With your present gear you are at the limit, and would gain nothing"
                options.append(Option(key, f"{name} {score}", f"{detail}."))
        plan = self.scores.hero_path.growth
        advice = plan[self.tables.career[HERO].advances % len(plan)]
        allowed = advice != "level" and self._may_raise(advice) and not self._is_wasted(advice)
        title = "Raise your level or an attribute"
        return Pick("advance", title, tuple(options), Answer(advice if allowed else "level"))

    def _split(self, points: int) -> Allot:
        to_pep = self.scores.hero_path.pep_share
        return Allot(
            "pools",
            f"Split {points} points",
            (
                AllotRow("pep", "PEP", 0, points, "Physical Endurance takes blows first."),
                AllotRow(
                    "mep",
                    "MEP",
                    0,
                    points,
                    "Mental Endurance keeps you awake, and sleep restores it.",
                ),
            ),
            points,
            "E17: a level gives 5 points to split between PEP and MEP.",
            Answer(points=(("pep", to_pep), ("mep", points - to_pep))),
        )

    def choose(self, choice: Choice, answer: Answer) -> str:
        career, pools = self.tables.career[HERO], self.pools[HERO]
        if isinstance(choice, Allot):
            split = choice.values(answer)
            career.unsplit_points = 0
            pools.extra_pep += split["pep"]
            pools.extra_mep += split["mep"]
            self.world.touch(HERO)
            self._top_up(split["pep"], split["mep"])
            return f"You gain {split['pep']} PEP and {split['mep']} MEP."
        if self.repertoire.pending_pick():
            return self.repertoire.choose(answer.pick)
        if choice.key == "spell":
            career.spells_owed -= 1
            return learn_by_choice(self.world, answer.pick)
        career.advances += 1
        if answer.pick != "level":
            career.xp = 0
            return f"Your {self.raise_attribute(answer.pick)} rises."
        hero = self.world.creature[HERO]
        hero.level += 1
        self.world.touch(HERO)
        career.unsplit_points = LEVEL_POINTS
        if self.scores.path(HERO) == "mystic":
            career.spells_owed += 1
        return f"You reach level {hero.level}."

    def _may_raise(self, key: str) -> bool:
        base = self.tables.attributes[HERO].base
        return base[key] < HIGHEST_ATTRIBUTE and sum(base.values()) < HIGHEST_SUM

    def _is_wasted(self, key: str) -> bool:
        """Statuses are left out, since the point would outlast them."""
        base = self.tables.attributes[HERO].base
        lasting = [each.grants for each in self.world.profile(HERO).sources if not each.condition]
        bonuses = {k: sum(grants.bonus.get(k, 0) for grants in lasting) for k in ATTRIBUTES}
        now, raised = (within_limits(base | {key: base[key] + n}, bonuses) for n in (0, 1))
        return sum(raised.values()) <= sum(now.values())

    def raise_attribute(self, attribute: str) -> str | None:
        if attribute not in ATTRIBUTES or not self._may_raise(attribute):
            return None
        scores = self.scores
        pep, mep = scores.max_pep(HERO), scores.max_mep(HERO)
        self.tables.attributes[HERO].base[attribute] += 1
        self.world.touch(HERO)
        self._top_up(max(0, scores.max_pep(HERO) - pep), max(0, scores.max_mep(HERO) - mep))
        return ATTRIBUTES[attribute]

    def _top_up(self, pep: int, mep: int) -> None:
        pools = self.pools[HERO]
        pools.pep += pep
        pools.mep += mep
        if pools.mep:
            pools.out_since = None
