"""Mugen's numbers in words, each with its formula."""

from game.api.details import Line, Section
from game.api.view import Badge, Budget, Meter
from game.core.ecs import Entity
from game.core.text import summed
from game.packs.schemas.items import ItemKind
from game.rules.arms import arms
from game.rules.interface import Sheets
from game.rules.mugen.growth import target_xp
from game.rules.mugen.names import ATTRIBUTES, SKILLS
from game.rules.mugen.pacing import can_dash
from game.rules.mugen.scores import Part, Scores, rank_at
from game.rules.mugen.weapons import handling
from game.rules.shared import nonzero, total
from game.rules.terms import Arm, Readout
from game.world.profile import per_profile
from game.world.run import HERO

_STAT_NAMES = {
    "attack": " to hit",
    "defense": " Dodge",
    "save": " to resist",
    "ap": " AP",
    "ap_cost": "% AP costs",
    "ct": " Critical Threshold",
    "damage": " weapon damage",
    "magic_regen": " magic regeneration",
    "carry": " carry weight",
    **{key: f" {named.name}" for key, named in ATTRIBUTES.items()},
    **{key: f" points in {skill.name}" for key, skill in SKILLS.items()},
}


@per_profile
def _defence_in_words(scores: Scores, entity: Entity) -> str:
    return f"Dodge {total(scores.dodge(entity))} Armor {total(scores.armor(entity))}"


class MugenSheets(Part, Sheets):
    pool_name = "magic"

    def meters(self, entity: Entity) -> tuple[Meter, ...]:
        pools, scores = self.pools[entity], self.scores
        meters = (
            Meter("Health", pools.health, scores.max_health(entity), "life", is_vital=True),
            Meter("Magic", pools.magic, scores.max_magic(entity), "power"),
            Meter("AP", self.tables.turn[entity].ap, scores.max_ap(entity), "action"),
        )
        if career := self.tables.career.get(entity):
            level = self.world.creature[entity].level
            return (*meters, Meter("XP", career.xp, target_xp(level), "progress"))
        return meters

    def badges(self, entity: Entity) -> tuple[Badge, ...]:
        overloaded = entity == HERO and self.scores.is_overloaded(entity)
        return (Badge("overloaded", harmful=True, id="overloaded"),) if overloaded else ()

    def readout(self) -> Readout:
        return Readout(_defence_in_words(self.scores, HERO))

    def budget(self) -> Budget | None:
        if not self.world.in_combat:
            return None
        extra = self.scores.stride(HERO) if can_dash(self.scores, HERO) else 0
        return Budget(self.tables.turn[HERO].steps, extra)

    def hero(self) -> tuple[Section, ...]:
        attacks = (line for arm in arms(self.world, HERO) for line in self._attack(HERO, arm))
        return (
            Section("Attributes", tuple(self._attribute(key) for key in ATTRIBUTES)),
            Section("Body and magic", self._derived()),
            Section("Attacks", tuple(attacks)),
            Section("Skills", self._skills()),
        )

    def _attribute(self, key: str) -> Line:
        scores, base = self.scores, self.tables.attributes[HERO].base[key]
        note = f"modifier {scores.modifier(HERO, key)[1]:+}, critical from {scores.threshold(HERO, key)}"
        if changes := self.world.profile(HERO).terms(key):
            note += "; " + summed((("base", base), *changes))
        return Line(ATTRIBUTES[key].name, str(scores.actual(HERO)[key]), note)

    def _derived(self) -> tuple[Line, ...]:
        scores, profile = self.scores, self.world.profile(HERO)
        actual, level = scores.actual(HERO), self.world.creature[HERO].level
        health, magic, _, xp = (f"{meter.value}/{meter.maximum}" for meter in self.meters(HERO))
        fort, dex = actual["fort"], actual["dex"]
        schools = f"magic skills {scores.magic_points(HERO)} / 2"
        pace = f"30 + 5 × (dex {dex} / 5)" + "".join(
            f", {name} {share:+}%" for name, share in profile.terms("speed")
        )
        limit = scores.healing_limit(HERO)
        return (
            Line("Health", health, f"100 + 25 × fort {fort} + level {level} × (10 + 2 × {fort})"),
            Line("Magic", magic, f"15 × int {actual['int']} + 3 × level {level} + {schools}"),
            Line("Regeneration", str(total(gain := scores.regeneration(HERO))), summed(gain)),
            Line(
                "Action Points",
                str(scores.max_ap(HERO)),
                summed(profile.terms("ap"), f"65 + 2 × dex {dex}") + ", at most 150",
            ),
            *self._defences(HERO),
            Line(
                "Speed",
                f"{scores.speed_feet(HERO)} ft",
                f"{pace}, halved by the load" if scores.is_overloaded(HERO) else pace,
            ),
            Line(
                "Carrying",
                f"{scores.load(HERO):g}/{scores.carry(HERO)}",
                summed(profile.terms("carry"), f"20 + 2 × vig {actual['vig']}"),
            ),
            Line(
                "Magic can heal",
                f"{max(0, limit - self.pools[HERO].healed_by_magic)}/{limit}",
                f"({self.numbers.magic_healing} + Healing Magic)% of Health; camp renews it",
            ),
            Line("XP", xp, f"level {level} × 100"),
            Line("Rank", str(rank_at(level)), f"(level {level} − 1) / 2, at most 5"),
        )

    def _defences(self, entity: Entity) -> tuple[Line, ...]:
        armor, dodge = self.scores.armor(entity), self.scores.dodge(entity)
        return (
            Line("Armor", str(total(armor)), summed(armor)),
            Line("Dodge", str(total(dodge)), summed(dodge)),
        )

    def _attack(self, entity: Entity, arm: Arm) -> tuple[Line, ...]:
        held = handling(self.scores, entity, arm)
        cost = f"{held.ap} AP" + (f" and {held.magic} magic" if held.magic else "")
        times = self.scores.max_ap(entity) // held.ap
        return (
            Line(arm.name.capitalize(), f"{total(held.to_hit):+}", summed(held.to_hit, "d20")),
            Line(
                "  damage",
                str(held.dice.plus(total(held.damage))),
                f"{summed(nonzero(held.damage), str(held.dice))}; {cost}, {times} a turn",
            ),
        )

    def _skills(self) -> tuple[Line, ...]:
        scores, career = self.scores, self.tables.career[HERO]
        lines = [
            Line(
                "Unspent points",
                str(career.granted - sum(career.skills.values())),
                f"of {career.granted}: 11 + int a level, and 5 a point of Fortune",
            ),
            Line(
                "Skill critical from",
                str(scores.threshold(HERO, "frtn")),
                "every skill uses Fortune's",
            ),
        ]
        for key in sorted(SKILLS, key=lambda key: -scores.points(HERO, key)):
            terms = scores.skill_terms(HERO, key)
            note = f"{summed(terms[:1])} + {terms[1][1]} for {scores.points(HERO, key)} points"
            lines.append(Line(SKILLS[key].name, f"{total(terms):+}", note))
        return tuple(lines)

    def monster(self, entity: Entity) -> tuple[Line, ...]:
        health = self.meters(entity)[0]
        return (
            Line("Health", f"{health.value}/{health.maximum}"),
            *self._defences(entity),
            Line("Speed", f"{self.scores.stride(entity)} tiles"),
            *(line for arm in arms(self.world, entity) for line in self._attack(entity, arm)),
        )

    def item(self, kind: ItemKind, arm: Arm | None) -> tuple[Line, ...]:
        lines = list(self._attack(HERO, arm)) if arm else []
        if arm and (power := handling(self.scores, HERO, arm).powered_by):
            needed = self.world.content.statuses[power].name
            lines.append(Line("Mugen gun", note=f"fires only while you are {needed}"))
        if kind.weight:
            lines.append(Line("Weight", f"{kind.weight:g}"))
        return tuple(lines)

    def bonus(self, stat: str, amount: int) -> str | None:
        if stat == "armor":
            return f"{amount * self.numbers.armor_scale:+} Armor"
        return f"{amount:+}{_STAT_NAMES[stat]}" if stat in _STAT_NAMES else None
