"""Endurance's numbers in words, each with its formula; and the gear limits of E4."""

from operator import attrgetter

from game.api.details import Line, Section
from game.api.events import Terms
from game.api.view import Badge, Meter
from game.core.ecs import Entity
from game.core.text import summed
from game.packs.schemas.items import ItemKind
from game.rules.arms import arms
from game.rules.endurance.attacks import attack_terms
from game.rules.endurance.checks import save_terms
from game.rules.endurance.feats import ORDERS, stances_in_words
from game.rules.endurance.schema import ATTRIBUTES, SKILLS
from game.rules.endurance.scores import Part, target_xp
from game.rules.interface import Sheets
from game.rules.shared import total
from game.rules.terms import Arm, Readout
from game.world.run import HERO

_ORDERED = attrgetter(*(order.field for order in ORDERS))
_STAT_NAMES: dict[str, str] = {
    "attack": "attack",
    "defense": "DR",
    "armor": "DR",
    "save": "saves",
    **{key: key.upper() for key in ATTRIBUTES},
    **{skill: skill.title() for skill in SKILLS},
}


def _bonus_line(label: str, terms: Terms, first: str = "") -> Line:
    return Line(label, f"{total(terms):+}", summed(terms, first))


class EnduranceSheets(Part, Sheets):
    pool_name = "MEP"

    def meters(self, entity: Entity) -> tuple[Meter, ...]:
        pools, scores = self.pools[entity], self.scores
        meters = (
            Meter("PEP", pools.pep, scores.max_pep(entity), "life", is_vital=True),
            Meter("MEP", pools.mep, scores.max_mep(entity), "power", is_vital=True),
        )
        if career := self.tables.career.get(entity):
            return (*meters, Meter("XP", career.xp, target_xp(scores.level(entity)), "progress"))
        return meters

    def badges(self, entity: Entity) -> tuple[Badge, ...]:
        return () if self.pools[entity].pep else (Badge("no PEP", harmful=True, id="spent"),)

    def readout(self) -> Readout:
        defence = f"DR {total(self.scores.defense(HERO, not self.pools[HERO].mep))}"
        if (stance := self.tables.stance.get(HERO)) is None:
            return Readout(defence)
        return Readout(defence, stances_in_words(self.scores.hero_path.path, _ORDERED(stance)))

    def budget(self) -> None:
        return None

    def hero(self) -> tuple[Section, ...]:
        scores, career = self.scores, self.tables.career[HERO]
        level = scores.level(HERO)
        progress = Line("XP", f"{career.xp}/{target_xp(level)}", f"level {level} × 100")
        return (
            Section("Attributes", tuple(self._attribute(key) for key in ATTRIBUTES)),
            Section("Endurance", (*self._pools(HERO), self._defense(HERO), progress)),
            Section("Attacks", self._attacks(HERO)),
            Section("Skills", tuple(_bonus_line(s.title(), scores.rank(HERO, s)) for s in SKILLS)),
            Section("Saves", self._saves(HERO)),
        )

    def _attribute(self, key: str) -> Line:
        base, score = self.tables.attributes[HERO].base[key], self.scores.attribute(HERO, key)
        changes = self.world.profile(HERO).terms(key)
        note = summed((("base", base), *changes)) if changes else ""
        if key != "awr" and not self.pools[HERO].pep:
            note = "lost while PEP is 0"
        return Line(f"{ATTRIBUTES[key]} ({key.upper()})", str(score), note)

    def _pools(self, entity: Entity) -> tuple[Line, ...]:
        pools, lines = self.pools[entity], []
        for meter, key, extra in zip(
            self.meters(entity), ("str", "awr"), (pools.extra_pep, pools.extra_mep), strict=False
        ):
            note = f"15 + 5 × {key} {self.scores.pool_score(entity, key)}"
            if extra:
                note += f" + levels {extra}"
            lines.append(
                Line(meter.name, f"{meter.value}/{meter.maximum}", note if entity == HERO else "")
            )
        return tuple(lines)

    def _defense(self, entity: Entity) -> Line:
        terms = self.scores.defense(entity, not self.pools[entity].mep)
        return Line("Defense Rating", str(total(terms)), summed(terms))

    def _attacks(self, entity: Entity) -> tuple[Line, ...]:
        return tuple(
            _bonus_line(arm.name.capitalize(), attack_terms(self.scores, entity, arm), "d20")
            for arm in arms(self.world, entity)
        )

    def _saves(self, entity: Entity) -> tuple[Line, ...]:
        return (
            _bonus_line("Fortitude", save_terms(self.scores, entity, "fortitude")),
            _bonus_line("Reflex", save_terms(self.scores, entity, "reflex")),
            _bonus_line("Will", save_terms(self.scores, entity, "will")),
        )

    def monster(self, entity: Entity) -> tuple[Line, ...]:
        return (*self._pools(entity), self._defense(entity), *self._attacks(entity))

    def item(self, kind: ItemKind, arm: Arm | None) -> tuple[Line, ...]:
        if arm is None:
            return ()
        dice = (arm.weapon.dice if arm.weapon else self.numbers.unarmed).plus(arm.quality)
        return (
            Line("Damage", str(dice), f"averages {dice.average}, which adds to the attack"),
            _bonus_line("Your attack", attack_terms(self.scores, HERO, arm), "d20"),
        )

    def bonus(self, stat: str, amount: int) -> str | None:
        return f"{amount:+} {_STAT_NAMES[stat]}" if stat in _STAT_NAMES else None

    def gear_refusal(self, kind: ItemKind) -> str | None:
        path, weapon = self.scores.hero_path.path, kind.weapon
        if path == "fighter":
            return None
        if kind.heavy and kind.slot != "shield":
            return f"A {path.title()} wears only light armour and shields (rule E4)."
        if weapon and path == "rogue" and weapon.two_handed:
            return "A Rogue uses only one-handed melee weapons and ranged weapons (rule E4)."
        if weapon and path == "mystic" and (weapon.is_ranged or weapon.family == "great"):
            return "A Mystic uses only one-handed melee weapons and staves (rule E4)."
        return None
