"""The attributes and the 31 skills, whose names are fixed."""

from typing import NamedTuple


class Named(NamedTuple):
    name: str
    use: str


class Skill(NamedTuple):
    name: str
    attribute: str
    use: str


ATTRIBUTES = {
    "vig": Named("Vigor", "Melee and unarmed attacks, grappling, breaking free, carry weight."),
    "cog": Named("Cognition", "Magic regeneration, Mugen guns, traps, locks and noticing things."),
    "fort": Named("Fortitude", "Health and Armor, and resisting poison, fear and spells."),
    "cha": Named("Charisma", "Prices, songs, and getting past foes by talk."),
    "int": Named("Intellect", "The magic pool, spells, skill points, medicine and making things."),
    "dex": Named("Dexterity", "Action Points, movement, Dodge, acting first, bows and sneaking."),
    "frtn": Named("Fortune", "5 skill points each, criticals with every skill, and better loot."),
}
_SCHOOL = "Each 10 points open a level of its spells; points also add to their dice and difficulty."
SKILLS = {
    "unarmed": Skill(
        "Unarmed", "vig", "Punch and grapple. Each 15 points add a die to your fists."
    ),
    "bladed_melee": Skill("Bladed Melee", "vig", "Hit with swords, spears and daggers."),
    "blunt_melee": Skill("Blunt Melee", "vig", "Hit with maces, hammers and staves."),
    "two_handed": Skill("Two Handed", "vig", "Hit with battle axes and greatswords."),
    "mugen_guns": Skill("Mugen Guns", "cog", "Hit with the guns that a spell must power."),
    "traps": Skill("Traps", "cog", "Disarm, recover and set traps."),
    "lockpick": Skill("Lockpick", "cog", "Open locked doors, chests and cages."),
    "awareness": Skill(
        "Awareness", "cog", "Notice traps, doors, stashes and lurkers; see further."
    ),
    "survival": Skill(
        "Survival", "cog", "Make fire, forage, butcher and keep wanderers from camp."
    ),
    "tracking": Skill("Tracking", "cog", "Read trails, hunt, and sense who is near."),
    "perform_music": Skill("Perform: Music", "cha", "Songs that lull, rally or earn coin."),
    "intimidation": Skill("Intimidation", "cha", "Make a foe flee, yield or pay up."),
    "barter": Skill("Barter", "cha", "Haggle prices down."),
    "persuasion": Skill("Persuasion", "cha", "Win passage, help or mercy, even from a boss."),
    "deception": Skill("Deception", "cha", "Bluff a guard; deny a theft."),
    "medicine": Skill("Medicine", "int", "Diagnose and treat wounds, poison and disease."),
    "crafting": Skill("Crafting", "int", "Repair gear and build it from materials."),
    "alchemy": Skill("Alchemy", "int", "Brew by recipe, discover recipes and name potions."),
    "alteration": Skill("Alteration", "int", f"Reshape ground and flesh. {_SCHOOL}"),
    "incantation": Skill("Incantation", "int", f"Ward, bind and summon. {_SCHOOL}"),
    "evocation": Skill("Evocation", "int", f"Fire, frost and thunder. {_SCHOOL}"),
    "healing_magic": Skill(
        "Healing Magic", "int", f"Lets magic heal more between camps. {_SCHOOL}"
    ),
    "illusion": Skill("Illusion", "int", f"Decoys, fear and unseen paths. {_SCHOOL}"),
    "necromancy": Skill("Necromancy", "int", f"Wither the living, raise the dead. {_SCHOOL}"),
    "personal_magic": Skill(
        "Personal Magic", "int", "Class and Ancient spells hit harder, last longer and cost less."
    ),
    "sneaking": Skill("Sneaking", "dex", "Stay unseen and unheard."),
    "sleight_of_hand": Skill("Sleight of Hand", "dex", "Pick pockets, palm goods, hide valuables."),
    "perform_routine": Skill("Perform: Routine", "dex", "A flourish that distracts or earns coin."),
    "bows": Skill("Bows", "dex", "Hit with bows and crossbows."),
    "thrown_weapons": Skill(
        "Thrown Weapons", "dex", "Hit with knives and darts; land flasks true."
    ),
    "finesse_weapons": Skill(
        "Finesse Weapons", "dex", "Hit with whips, flails, daggers and pistols."
    ),
}
SCHOOL_SKILLS = {
    "alteration": "alteration",
    "incantation": "incantation",
    "evocation": "evocation",
    "healing": "healing_magic",
    "illusion": "illusion",
    "necromancy": "necromancy",
    "personal": "personal_magic",
}
# Where there are two, the better one is used.
WEAPON_SKILLS = {
    "blade": ("bladed_melee",),
    "dagger": ("bladed_melee", "finesse_weapons"),
    "blunt": ("blunt_melee",),
    "staff": ("blunt_melee",),
    "great": ("two_handed",),
    "finesse": ("finesse_weapons",),
    "bow": ("bows",),
    "thrown": ("thrown_weapons",),
    "gun": ("finesse_weapons",),
}
