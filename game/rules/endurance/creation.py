"""Making heroes (E1, E3) and monsters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.api.choices import Allot, AllotRow, Choice
from game.api.commands import Answer
from game.api.events import Refused
from game.core.ecs import Entity
from game.packs.schemas.creatures import Monster
from game.packs.schemas.heroes import Race
from game.rules.endurance.checks import save_terms
from game.rules.endurance.components import Attributes, Career, Endurance, Stance, Tempo
from game.rules.endurance.schema import (
    ATTRIBUTE_USES,
    ATTRIBUTES,
    SKILLS,
    STARTING_POINTS,
    MonsterNumbers,
    Path,
)
from game.rules.endurance.scores import HIGHEST_ATTRIBUTE, HIGHEST_SUM, Part, target_xp
from game.rules.interface import Answers, Creation
from game.rules.shared import check_keys, classes_with, life_share, pick_entry, total
from game.world.run import HERO


class EnduranceCreation(Part, Creation):
    def next_choice(self, answers: Answers) -> Choice | None:
        content = self.world.content
        if "class" not in answers:
            classes = (content.classes[key] for key in classes_with(content, Path))
            return pick_entry("class", "Choose a path", classes)
        path = self.scores.hero_path
        if "race" not in answers:
            return pick_entry("race", "Choose a race", content.all(Race).values(), path.race)
        if "attributes" not in answers:
            return Allot(
                "attributes",
                "Spread 3 points",
                tuple(
                    AllotRow(k, name, 0, STARTING_POINTS, ATTRIBUTE_USES[k])
                    for k, name in ATTRIBUTES.items()
                ),
                STARTING_POINTS,
                "E1: each attribute starts at 0, and a new hero spreads 3 points over them.",
                Answer(points=tuple(path.attributes.items())),
            )
        return None

    def make_hero(self, answers: Answers, equip: Callable[[], None]) -> None:
        self.world.tables.talents[HERO].boons.append(("race", answers["race"].pick))
        self._give_scores(HERO, dict(answers["attributes"].points))
        self.tables.career[HERO] = Career()
        if self.scores.path(HERO) != "mystic":
            self.tables.stance[HERO] = Stance(
                max(1, self.numbers.reserve), self.numbers.reroll_from
            )
        equip()
        self._fill(HERO)

    def make_monster(self, entity: Entity, monster: Monster) -> None:
        numbers, level = self.scores.monster_numbers(monster), self.world.creature[entity].level
        fighting = "str" if numbers.two_handed else "cor"
        own = {fighting: numbers.attribute(level), "awr": numbers.awr(level)}
        self._give_scores(entity, {key: min(HIGHEST_ATTRIBUTE, n) for key, n in own.items()})
        base = self.tables.attributes[entity].base
        self.tables.attributes[entity].armor = (
            numbers.dr(level) - 10 - max(base["cor"], base["awr"])
        )
        pools, scores = self.pools[entity], self.scores
        pep = numbers.pep(level) if numbers.pep else scores.max_pep(entity)
        mep = numbers.mep(level) if numbers.mep else scores.max_mep(entity)
        share = partial(life_share, self.world.content, monster, MonsterNumbers)
        pools.extra_pep = share("pep", pep) - scores.max_pep(entity)
        pools.extra_mep = share("mep", mep) - scores.max_mep(entity)
        self._fill(entity)

    def _give_scores(self, entity: Entity, scores: dict[str, int]) -> None:
        self.tables.attributes[entity] = Attributes({key: scores.get(key, 0) for key in ATTRIBUTES})
        self.pools[entity] = Endurance(1, 1, recovering_since=self.world.run.turn)
        self.tables.tempo[entity] = Tempo()

    def _fill(self, entity: Entity) -> None:
        self.world.touch(entity)
        self.pools[entity].pep = self.scores.max_pep(entity)
        self.pools[entity].mep = self.scores.max_mep(entity)

    def bare_sheet(
        self, attributes: dict[str, int], level: int, skills: dict[str, int]
    ) -> dict[str, Any]:
        if skills:
            raise Refused(
                "E5: Endurance has no skill points; a rank is level + class or race bonus."
            )
        check_keys(attributes, ATTRIBUTES, "attribute")
        for key, score in attributes.items():
            if not 0 <= score <= HIGHEST_ATTRIBUTE:
                rule = "E1 and E17: an attribute starts at 0 and never passes 5."
                raise Refused(f"{ATTRIBUTES[key]} cannot be {score}. {rule}")
        if (spread := sum(attributes.values())) > HIGHEST_SUM:
            raise Refused(f"The attributes add up to {spread}. E17: their sum never passes 12.")
        scores = self.scores
        self.world.creature[HERO].level = level
        self._give_scores(
            HERO, attributes or {str(k): v for k, v in scores.hero_path.attributes.items()}
        )
        self._fill(HERO)
        return {
            "attributes": self.tables.attributes[HERO].base,
            "skills": {skill: total(scores.rank(HERO, skill)) for skill in SKILLS},
            "derived": {
                "dr": total(scores.defense(HERO)),
                "pep": scores.max_pep(HERO),
                "mep": scores.max_mep(HERO),
                "fortitude": total(save_terms(scores, HERO, "fortitude")),
                "reflex": total(save_terms(scores, HERO, "reflex")),
                "will": total(save_terms(scores, HERO, "will")),
                "target_xp": target_xp(level),
            },
        }
