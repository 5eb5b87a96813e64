"""Levels, skill points (M9), ranks (M7) and Fortune's part in loot (M13)."""

from game.api.choices import Allot, AllotRow, Choice
from game.api.commands import Answer
from game.packs.schemas.creatures import Monster
from game.packs.schemas.items import ItemKind
from game.packs.schemas.powers import Spell
from game.rules.interface import Growth
from game.rules.mugen.names import ATTRIBUTES, SCHOOL_SKILLS, SKILLS, WEAPON_SKILLS
from game.rules.mugen.schema import Calling, Gifts, WeaponNumbers
from game.rules.mugen.scores import (
    HIGHEST_SCORE,
    Part,
    Scores,
    points_per_level,
    rank_at,
    skill_cap,
)
from game.rules.shared import learn, spell_choice
from game.rules.terms import Luck
from game.world.state import HERO

# A skill counts as one the hero cares about from this many points.
PRACTISED = 10


def target_xp(level: int) -> int:
    return level * 100  # M16


def skill_choice(calling: Calling, held: dict[str, int], granted: int, level: int) -> Allot:
    cap = skill_cap(level)
    advice, left = dict(held), granted - sum(held.values())
    for skill in calling.skills:
        # Only whole fives raise a roll, so the rest is kept for next time.
        wanted = min(cap, (advice[skill] + left) // 5 * 5)
        left -= max(0, wanted - advice[skill])
        advice[skill] = max(wanted, advice[skill])
    rows = tuple(
        AllotRow(
            key, skill.name, held[key], cap, f"{ATTRIBUTES[skill.attribute].name}. {skill.use}"
        )
        for key, skill in SKILLS.items()
    )
    return Allot(
        "skills",
        "Spend skill points (each 5 give +1)",
        rows,
        granted,
        f"M9: spent points stay spent, and a skill holds at most {cap} at level {level}.",
        Answer(points=tuple((key, points) for key, points in advice.items() if points)),
        may_keep_points=True,
        step=5,
    )


def grant_perks(scores: Scores, rank: int) -> list[str]:
    """Give the class's perk for this rank, and at odd ranks the Ancient's."""
    world = scores.world
    gifts = world.content.all(Gifts).get(world.run.answers["ancient"].pick) or Gifts()
    perks = scores.calling.perks[rank : rank + 1] + gifts.perks[rank // 2 : (rank + 1) // 2]
    world.creature[HERO].boons += [("perk", perk) for perk in perks]
    world.touch(HERO)
    return perks


class MugenGrowth(Part, Growth):
    def award(self, monster: Monster, level: int) -> int:
        experience = max(0, self.scores.monster_numbers(monster).xp(level))
        self.gain(experience)
        return experience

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
            career.spells_owed += scores.calling.magic_focused or hero.level % 2 == 0
            self.pools[HERO].health += scores.max_health(HERO) - health
            if rank_at(hero.level) > rank_at(hero.level - 1):
                grant_perks(scores, rank_at(hero.level))

    def grow_to(self, level: int) -> bool:
        held = self.world.creature[HERO].level
        if held < level:
            self.gain(target_xp(held) - self.tables.career[HERO].xp)
        return held < level

    def pending_choice(self) -> Choice | None:
        career = self.tables.career[HERO]
        if career.training:
            level = self.world.creature[HERO].level
            return skill_choice(self.scores.calling, career.skills, career.granted, level)
        return spell_choice(self.world, self._has_studied) if career.spells_owed else None

    def _has_studied(self, spell: Spell) -> bool:
        # Spent points only: a choice must not come and go with gear.
        points = self.tables.career[HERO].skills[SCHOOL_SKILLS[spell.school]]
        return points >= max(1, self.numbers.spell_points(spell.level))

    def choose(self, choice: Choice, answer: Answer) -> str:
        career = self.tables.career[HERO]
        if not isinstance(choice, Allot):
            career.spells_owed -= 1
            return learn(self.world, answer.pick)
        career.skills = choice.values(answer)
        career.training = False
        self.world.touch(HERO)
        kept = career.granted - sum(career.skills.values())
        return f"You train, and keep {kept} skill points." if kept else "You train."

    def raise_attribute(self, attribute: str) -> str | None:
        base = self.tables.attributes[HERO].base
        if base.get(attribute, HIGHEST_SCORE) >= HIGHEST_SCORE:
            return None
        base[attribute] += 1
        self.world.touch(HERO)
        return ATTRIBUTES[attribute].name

    def luck(self) -> Luck | None:
        fortune = self.scores.actual(HERO)["frtn"]
        upgrade, finds = self.numbers.upgrade_chance, self.numbers.find_chance
        return Luck(fortune * upgrade, fortune * finds, self._suits)

    def _suits(self, kind: ItemKind) -> bool:
        content = self.world.content
        if kind.weapon:
            own = content.all(WeaponNumbers).get(kind.id)
            gun = own and own.powered_by
            skills = ("mugen_guns",) if gun else WEAPON_SKILLS[kind.weapon.family]
        elif kind.teaches:
            skills = tuple(SCHOOL_SKILLS[content.spells[key].school] for key in kind.teaches)
        else:
            return kind.category == "trinket"
        return any(self.scores.points(HERO, skill) >= PRACTISED for skill in skills)
