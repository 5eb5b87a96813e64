"""Making heroes (M1, M2) and monsters."""

from collections.abc import Callable
from typing import Any

from game.api.choices import Allot, AllotRow, Choice, Option, Pick
from game.api.commands import Answer
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.rng import Stream
from game.packs.schemas.creatures import Monster
from game.packs.schemas.heroes import Ancient
from game.rules.interface import Answers, Creation
from game.rules.mugen.components import Attributes, Career, Pools, Turn
from game.rules.mugen.growth import grant_perks, grant_techniques, skill_choice
from game.rules.mugen.names import ATTRIBUTES, SKILLS
from game.rules.mugen.schema import HIGHEST_STARTING, STARTING_POINTS, Calling
from game.rules.mugen.scores import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    POINTS_PER_FORTUNE,
    Part,
    clamped,
    points_per_level,
    skill_cap,
)
from game.rules.shared import check_keys, classes_with, pick_entry, total
from game.world.run import HERO

METHODS = (
    Option("points", "Spread 40 points", "1 to 10 in each attribute."),
    Option("roll", "Roll d4 + d6", "Seven rolls, fixed by the seed, to assign as you like."),
    Option(
        "drop",
        "Roll 2d4 + d6",
        "Seven rolls of three dice, each without its lowest, to assign as you like.",
    ),
)
AVERAGE_SCORE = 5


def rolled_scores(seed: str, method: str) -> tuple[int, ...]:
    """M2."""
    stream = Stream.named(seed, "attributes", method)
    sides = (4, 6) if method == "roll" else (4, 4, 6)
    return tuple(sum(sorted(stream.die(each) for each in sides)[-2:]) for _ in ATTRIBUTES)


def _starting_points(scores: dict[str, int], level: int = 1) -> int:
    return level * points_per_level(scores["int"]) + POINTS_PER_FORTUNE * scores["frtn"]


class MugenCreation(Part, Creation):
    def next_choice(self, answers: Answers) -> Choice | None:
        content = self.world.content
        if "class" not in answers:
            classes = (content.classes[key] for key in classes_with(content, Calling))
            return pick_entry("class", "Choose a class", classes)
        calling = self.scores.calling
        if "ancient" not in answers:
            ancients = content.all(Ancient).values()
            return pick_entry("ancient", "Follow an Ancient", ancients, calling.ancient)
        if "method" not in answers:
            return Pick("method", "Buy or roll your attributes", METHODS, Answer("points"))
        if "attributes" not in answers:
            return self._attribute_choice(calling, answers["method"].pick)
        if "skills" not in answers:
            granted = _starting_points(self._chosen_scores(answers))
            return skill_choice(self.scores, dict.fromkeys(SKILLS, 0), granted, 1)
        return None

    def _attribute_choice(self, calling: Calling, method: str) -> Allot:
        rows = tuple(
            AllotRow(key, named.name, LOWEST_SCORE, HIGHEST_STARTING, named.use)
            for key, named in ATTRIBUTES.items()
        )
        if method == "points":
            rule = "M1: a new hero spreads 40 points over seven attributes, 1 to 10 in each."
            advice = Answer(points=tuple(calling.attributes.items()))
            return Allot("attributes", "Spread 40 points", rows, STARTING_POINTS, rule, advice)
        scores = tuple(sorted(rolled_scores(self.world.run.setup.seed, method), reverse=True))
        wanted = sorted(ATTRIBUTES, key=lambda key: -calling.attributes[key])
        return Allot(
            "attributes",
            "Assign your rolls",
            rows,
            sum(scores),
            f"M2: the seed rolled {', '.join(map(str, scores))}.",
            Answer(points=tuple(zip(wanted, scores, strict=True))),
            scores=scores,
        )

    @staticmethod
    def _chosen_scores(answers: Answers) -> dict[str, int]:
        return dict.fromkeys(ATTRIBUTES, LOWEST_SCORE) | dict(answers["attributes"].points)

    def make_hero(self, answers: Answers, equip: Callable[[], None]) -> None:
        self.world.tables.talents[HERO].boons.append(("ancient", answers["ancient"].pick))
        self._give_scores(HERO, self._chosen_scores(answers))
        self.tables.career[HERO] = Career(dict.fromkeys(SKILLS, 0) | dict(answers["skills"].points))
        grant_perks(self.scores, 0)
        grant_techniques(self.scores)
        equip()
        career, actual = self.tables.career[HERO], self.scores.actual(HERO)
        # M9: the points were offered for the base scores, and points once granted stay.
        best = {k: max(actual[k], n) for k, n in self.tables.attributes[HERO].base.items()}
        career.granted, career.fortune_paid = _starting_points(best), best["frtn"]
        self._fill(HERO)

    def make_monster(self, entity: Entity, monster: Monster) -> None:
        numbers = self.scores.monster_numbers(monster)
        own = {"vig": numbers.vig, "fort": numbers.fort, "dex": numbers.dex}
        level = self.world.creature[entity].level
        scores = {key: clamped(formula(level)) for key, formula in own.items()}
        self._give_scores(entity, dict.fromkeys(ATTRIBUTES, AVERAGE_SCORE) | scores)
        self._fill(entity)

    def _give_scores(self, entity: Entity, scores: dict[str, int]) -> None:
        self.tables.attributes[entity] = Attributes({key: scores[key] for key in ATTRIBUTES})
        self.pools[entity] = Pools(1, 0, self.world.run.turn)
        self.tables.turn[entity] = Turn()

    def _fill(self, entity: Entity) -> None:
        self.world.touch(entity)
        self.pools[entity].health = self.scores.max_health(entity)
        self.pools[entity].magic = self.scores.max_magic(entity)

    def bare_sheet(
        self, attributes: dict[str, int], level: int, skills: dict[str, int]
    ) -> dict[str, Any]:
        scores = self.scores
        check_keys(attributes, ATTRIBUTES, "attribute")
        check_keys(skills, SKILLS, "skill")
        for key, score in attributes.items():
            if not LOWEST_SCORE <= score <= HIGHEST_SCORE:
                rule = "M3: no attribute passes 15 or falls below 1."
                raise Refused(f"{ATTRIBUTES[key].name} cannot be {score}. {rule}")
        base = scores.calling.attributes | attributes
        granted = _starting_points(base, level)
        for key, points in skills.items():
            if not 0 <= points <= skill_cap(level):
                rule = f"M9: a skill holds 0 to 15 + 5 × level points, here {skill_cap(level)}."
                raise Refused(f"{SKILLS[key].name} cannot have {points} points. {rule}")
        if (spent := sum(skills.values())) > granted:
            rule = "M9: each level gives 11 + Intellect, and each point of Fortune 5."
            raise Refused(f"That spends {spent} skill points of the {granted} granted. {rule}")
        self.world.creature[HERO].level = level
        self._give_scores(HERO, base)
        self.tables.career[HERO] = Career(dict.fromkeys(SKILLS, 0) | skills)
        return {
            "attributes": scores.actual(HERO),
            "skills": self.tables.career[HERO].skills,
            "derived": {
                "health": scores.max_health(HERO),
                "magic": scores.max_magic(HERO),
                "magic_regen": total(scores.regeneration(HERO)),
                "ap": scores.max_ap(HERO),
                "armor": total(scores.armor(HERO)),
                "dodge": total(scores.dodge(HERO)),
                "carry": scores.carry(HERO),
                "speed_ft": scores.speed_feet(HERO),
                "skill_points": granted,
                "skill_ct": scores.threshold(HERO, "frtn"),
            },
        }
