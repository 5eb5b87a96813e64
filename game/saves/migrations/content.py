"""Each step takes the content that a run carries to the next version."""

from typing import Any

from game.packs.fields import LONGEST_NAME, LONGEST_TEXT

_NEW_KINDS = (
    "faction",
    "exit",
    "machine",
    "campaign",
    "variable",
    "rule",
    "quest",
    "conduct",
    "ending",
    "virtue",
    "build",
    "pool",
    "difficulty",
    "siege",
    "stake",
)
# Version 1 had these built in.
_WORDS: dict[str, dict[str, dict[str, Any]]] = {
    "category": {
        "weapon": {"order": 10},
        "armor": {"order": 20},
        "trinket": {"order": 30, "lucky": True},
        "potion": {"order": 40, "essential": True, "thrown": True},
        "scroll": {"order": 50, "read": True},
        "book": {"order": 60},
        "food": {"order": 70, "essential": True},
        "tool": {"order": 80, "lasting": True},
        "material": {"order": 90, "bulky": True},
    },
    "slot": {word: {} for word in ("head", "feet", "ring", "neck")},
    "damage_type": {
        word: {} for word in ("fire", "cold", "shock", "poison", "acid", "decay", "light")
    },
}


def from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    content["entries"] |= {kind: {} for kind in _NEW_KINDS}
    for kind, words in _WORDS.items():
        entries = {f"core:{word}": {"name": word, **keys} for word, keys in words.items()}
        content["entries"][kind] = entries
    # Version 1 measured text before normalising it, which can make it longer.
    for entries in content["entries"].values():
        for entry in entries.values():
            entry["name"] = entry["name"][:LONGEST_NAME]
            if "description" in entry:
                entry["description"] = entry["description"][:LONGEST_TEXT].rstrip()
    for pack in content["packs"]:
        pack["name"] = pack["name"][:LONGEST_NAME]
    return content
