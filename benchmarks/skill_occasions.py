"""For each skill and save, the share of seeds whose dungeon gives an occasion to use it.

An occasion counts only if whatever asks for the skill is on a floor, and the tools, materials or
weapon that it needs lie on that floor or one above, where anyone can walk to them, or can be made
from such finds without a roll. Starting kits, merchants' wares, locked vaults and lucky finds are
left out. A spell counts if any hero may pick it on advancing; the second figure for a school is
the share of dungeons that also hold a book of it.

    python benchmarks/skill_occasions.py [SEEDS]
"""

import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np

from game.engine.effects.goods import Give
from game.mapgen.canvas import neighbour_count, reachable
from game.mapgen.generate import generate
from game.mapgen.plan import FloorPlan
from game.modding.library import shipped_content
from game.packs.content import Content
from game.packs.schemas.base import EffectData
from game.packs.schemas.deeds import Deed
from game.packs.schemas.items import ItemKind
from game.rules.endurance import schema as endurance
from game.rules.mugen import schema as mugen
from game.rules.mugen.names import SCHOOL_SKILLS, SKILLS, WEAPON_SKILLS

WANTED = 90
ENDURANCE = ("physical", "subterfuge", "knowledge", "communication", "fortitude", "reflex", "will")


class Sights:
    """What a hero with no key and no skill can walk up to on one floor."""

    def __init__(self, plan: FloorPlan) -> None:
        content, ground = plan.content, reachable(plan.safe(), plan.start)
        near = ground | (neighbour_count(ground) > 0)
        terrains = list(content.terrains.values())
        self.terrains = [terrains[index] for index in np.unique(plan.tiles[near])]
        self.features = [content.features[key] for key, at in plan.features if near[at[::-1]]]
        self.monsters = [content.monsters[m.monster] for m in plan.monsters if near[m.at[::-1]]]
        self.foes = [each for each in self.monsters if each.side == "hostile"]
        self.items = [item for item, at in plan.items if ground[at[::-1]]]


def deeds_on_offer(content: Content, sights: Sights, goods: Counter[str]) -> Iterator[Deed]:
    subjects = (*sights.terrains, *sights.features, *sights.monsters)
    listed = {key for subject in subjects for key in subject.deeds}
    tags = {tag for foe in sights.foes if not content.roles[foe.role].boss for tag in foe.tags}
    for deed in content.deeds.values():
        on_foe = deed.offered == "foes" and not tags.isdisjoint(deed.tags or tags)
        # A recipe counts once its materials are found; a deed that asks for nothing does not.
        on_self = deed.offered == "self" and bool(deed.needs or deed.tools)
        needs = deed.needs | dict.fromkeys(deed.tools, 1)
        equipped = all(goods[key] >= count for key, count in needs.items())
        unusual = deed.secret or deed.statuses or deed.near or deed.after_failing
        if (deed.id in listed or on_foe or on_self) and equipped and not unusual:
            yield deed


def tasks_asked(content: Content, sights: Sights, goods: Counter[str], rules: str) -> set[str]:
    sure = (deed for deed in deeds_on_offer(content, sights, goods) if not deed.task)
    made = Counter(each.item for deed in sure for each in deed.success if isinstance(each, Give))
    deeds = deeds_on_offer(content, sights, goods + made)
    tasks = {deed.task for deed in deeds if deed.task and deed.exists_under(rules)}
    hidden = [each.hidden for each in (*sights.terrains, *sights.features) if each.hidden]
    sneak = [content.dungeon.sneak] if sights.foes else []
    return tasks | {test.task for test in (*hidden, *sneak)}


def dangers(content: Content, sights: Sights) -> Iterator[EffectData]:
    for feature in sights.features:
        yield from feature.trigger
    for foe in sights.foes:
        for part in (foe, *(content.traits[key] for key in foe.traits)):
            yield from part.on_hit
            yield from (each for key in part.abilities for each in content.abilities[key].effects)


def endurance_uses(content: Content, sights: Sights, goods: Counter[str]) -> set[str]:
    rolls, fallback = content.all(endurance.SkillRoll), content.only(endurance.Numbers).fallback
    tasks = tasks_asked(content, sights, goods, "endurance")
    skills = {(rolls.get(key) or fallback[content.tasks[key].category]).skill for key in tasks}
    return {*skills, *(effect.save for effect in dangers(content, sights) if effect.save)}


def mugen_uses(content: Content, sights: Sights, goods: Counter[str]) -> set[str]:
    rolls, fallback = content.all(mugen.SkillRoll), content.only(mugen.Numbers).fallback
    skills: set[str] = set()
    for key in tasks_asked(content, sights, goods, "mugen"):
        skills.update(rolls[key].roll if key in rolls else fallback[content.tasks[key].category])
    if not sights.foes:
        return skills
    kinds = [content.items[key] for key in goods]
    books = [content.spells[key] for kind in kinds for key in kind.teaches]
    skills.update(f"book of {SCHOOL_SKILLS[spell.school]}" for spell in books)
    spells = [spell for spell in content.spells.values() if spell.is_taught]
    skills.update(SCHOOL_SKILLS[spell.school] for spell in spells)
    powers = {getattr(effect, "status", "") for spell in spells for effect in spell.effects}
    for kind in kinds:
        skills.update(weapon_skills(content, kind, powers))
    # Every hero has fists, and a spell from an Ancient.
    return skills | {"unarmed", "personal_magic"}


def weapon_skills(content: Content, kind: ItemKind, powers: set[str]) -> tuple[str, ...]:
    numbers = content.all(mugen.WeaponNumbers).get(kind.id)
    if numbers and numbers.powered_by:
        return ("mugen_guns",) if numbers.powered_by in powers else ()
    return WEAPON_SKILLS[kind.weapon.family] if kind.weapon else ()


def occasions(content: Content, seed: str) -> set[str]:
    found: set[str] = set()
    goods: Counter[str] = Counter()
    shared: Counter[str] = Counter()
    for depth in range(1, content.last_depth + 1):
        # The floor is the same under both rulesets, but for the items that only one has.
        sights = Sights(generate(content, seed, depth, "mugen"))
        for item in sights.items:
            goods[item.kind] += item.count
            if not content.items[item.kind].rules:
                shared[item.kind] += item.count
        found |= mugen_uses(content, sights, goods) | endurance_uses(content, sights, shared)
    return found


def main() -> int:
    seeds, content = int(sys.argv[1]) if sys.argv[1:] else 100, shipped_content()
    counts = Counter(key for seed in range(seeds) for key in occasions(content, str(seed + 1)))
    names = {key: skill.name for key, skill in SKILLS.items()} | {k: k.title() for k in ENDURANCE}
    shares = {key: 100 * count // seeds for key, count in counts.items()}
    for key, name in names.items():
        book = f"  (book {shares[f'book of {key}']}%)" if f"book of {key}" in shares else ""
        print(f"{name:<18}{shares.get(key, 0):>4}%{book}")
    return int(min(shares.get(key, 0) for key in names) < WANTED)


if __name__ == "__main__":
    sys.exit(main())
