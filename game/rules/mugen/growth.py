"""Levels, skill points (M9) and ranks (M7)."""

from game.api.choices import Allot, AllotRow, Choice
from game.api.commands import Answer
from game.core.text import capital, counted, listed
from game.packs.schemas.creatures import Monster
from game.packs.schemas.heroes import Ancient, Perk
from game.packs.schemas.powers import Spell
from game.rules.interface import Growth
from game.rules.mugen.names import ATTRIBUTES, SCHOOL_SKILLS, SKILLS
from game.rules.mugen.schema import Gifts, Milestone
from game.rules.mugen.scores import (
    HIGHEST_SCORE,
    QUICK_POINTS,
    Part,
    Scores,
    points_per_level,
    rank_at,
    skill_cap,
)
from game.rules.shared import learn_by_choice, spell_choice
from game.world.components.creatures import PerkOffer
from game.world.run import HERO


def target_xp(level: int) -> int:
    return level * 100  # M16


def _milestones(scores: Scores) -> list[tuple[Perk, Milestone]]:
    content = scores.world.content
    found = [(content.all(Perk)[key], each) for key, each in content.all(Milestone).items()]
    return sorted(found, key=lambda pair: pair[1].points)


def _skill_detail(scores: Scores, key: str, held: int) -> str:
    skill = SKILLS[key]
    ahead = [
        f"At {milestone.points}: {perk.name}. {perk.description}".rstrip()
        for perk, milestone in _milestones(scores)
        if milestone.skill == key and milestone.points > held
    ]
    return " ".join([f"{ATTRIBUTES[skill.attribute].name}.", skill.use, *ahead])


def grant_techniques(scores: Scores) -> list[str]:
    """By spent points only, so that none comes and goes with gear. Returns their names."""
    boons, skills = scores.world.tables.talents[HERO].boons, scores.tables.career[HERO].skills
    reached = (perk for perk, each in _milestones(scores) if skills[each.skill] >= each.points)
    new = [perk for perk in reached if ("perk", perk.id) not in boons]
    boons += [("perk", perk.id) for perk in new]
    scores.world.touch(HERO)
    return [perk.name for perk in new]


def _goals(scores: Scores, cap: int) -> list[tuple[str, int]]:
    """The main skill as far as it goes, then a technique in each of the others, and then depth."""
    skills = scores.calling.skills
    first = {each.skill: each.points for _, each in reversed(_milestones(scores))}
    breadth = [(key, first.get(key, cap) if n else cap) for n, key in enumerate(skills)]
    return breadth + [(key, most) for most in (QUICK_POINTS, cap) for key in skills]


def skill_choice(scores: Scores, held: dict[str, int], granted: int, level: int) -> Allot:
    cap = skill_cap(level)
    advice, left = dict(held), granted - sum(held.values())
    for skill, goal in _goals(scores, cap):
        # Only whole fives raise a roll, so the rest is kept for next time.
        wanted = min(cap, goal, (advice[skill] + left) // 5 * 5)
        left -= max(0, wanted - advice[skill])
        advice[skill] = max(wanted, advice[skill])
    rows = tuple(
        AllotRow(
            key,
            skill.name,
            held[key],
            cap,
            _skill_detail(scores, key, held[key]),
            ATTRIBUTES[skill.attribute].name,
        )
        for key, skill in SKILLS.items()
    )
    return Allot(
        "skills",
        f"Spend skill points (+1 for 5, or for 10 past {QUICK_POINTS})",
        rows,
        granted,
        f"M9: spent points stay spent, and a skill holds at most {cap} at level {level}.",
        Answer(points=tuple((key, points) for key, points in advice.items() if points)),
        may_keep_points=True,
        step=5,
    )


def grant_perks(scores: Scores, rank: int) -> None:
    """Give and offer the class's perks for this rank, and at odd ranks the Ancient's."""
    world, calling = scores.world, scores.calling
    ancient = world.content.all(Ancient)[world.run.answers["ancient"].pick]
    talents, gifts = world.tables.talents[HERO], world.content.all(Gifts).get(ancient.id) or Gifts()
    at_odd_rank = slice(rank // 2, (rank + 1) // 2)
    for perk in calling.perks[rank : rank + 1] + gifts.perks[at_odd_rank]:
        if ("perk", perk) not in talents.boons:
            talents.boons.append(("perk", perk))
    for perks in calling.choices[rank - 1 : rank] if rank else ():
        talents.offers.append(PerkOffer(f"Rank {rank}: choose a perk", list(perks)))
    if gifts.conduct not in world.run.story.broken_conducts:
        for perks in gifts.choices[at_odd_rank]:
            talents.offers.append(PerkOffer(f"{capital(ancient.name)} offers a gift", list(perks)))
    world.touch(HERO)


class MugenGrowth(Part, Growth):
    def experience_for(self, monster: Monster, level: int) -> int:
        return max(0, self.scores.monster_numbers(monster).xp(level))

    def gain(self, experience: int) -> None:
        hero, career, scores = self.world.creature[HERO], self.tables.career[HERO], self.scores
        career.xp += experience
        while career.xp >= target_xp(hero.level):
            career.xp -= target_xp(hero.level)
            health = scores.max_health(HERO)
            hero.level += 1
            self.world.touch(HERO)
            career.granted += points_per_level(scores.actual(HERO)["int"])
            career.training = True
            if scores.calling.magic_focused or hero.level % 2 == 0:
                career.spells_owed += 1
            self.pools[HERO].health += scores.max_health(HERO) - health
            if rank_at(hero.level) > rank_at(hero.level - 1):
                grant_perks(scores, rank_at(hero.level))

    def pending_choice(self) -> Choice | None:
        career = self.tables.career[HERO]
        if career.training:
            level = self.world.creature[HERO].level
            return skill_choice(self.scores, career.skills, career.granted, level)
        return spell_choice(self.world, self._has_studied) if career.spells_owed else None

    def _has_studied(self, spell: Spell) -> bool:
        # Spent points only: a choice must not come and go with gear.
        points = self.tables.career[HERO].skills[SCHOOL_SKILLS[spell.school]]
        return points >= max(1, self.numbers.spell_points(spell.level))

    def choose(self, choice: Choice, answer: Answer) -> str:
        career = self.tables.career[HERO]
        if not isinstance(choice, Allot):
            career.spells_owed -= 1
            return learn_by_choice(self.world, answer.pick)
        career.skills = choice.values(answer)
        career.training = False
        learned = grant_techniques(self.scores)
        kept = career.granted - sum(career.skills.values())
        text = f"You train, and keep {counted(kept, 'skill point')}." if kept else "You train."
        return f"{text} You learn {listed(learned)}." if learned else text

    def raise_attribute(self, attribute: str) -> str | None:
        base = self.tables.attributes[HERO].base
        if base.get(attribute, HIGHEST_SCORE) >= HIGHEST_SCORE:
            return None
        base[attribute] += 1
        self.world.touch(HERO)
        return ATTRIBUTES[attribute].name
