"""Each step takes the content that a run carries to the next version."""

from typing import Any

from game.packs.fields import LONGEST_NAME, LONGEST_TEXT


def from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    content["entries"]["faction"] = {}
    # Version 1 measured text before normalising it, which can make it longer.
    for entries in content["entries"].values():
        for entry in entries.values():
            entry["name"] = entry["name"][:LONGEST_NAME]
            if "description" in entry:
                entry["description"] = entry["description"][:LONGEST_TEXT].rstrip()
    for pack in content["packs"]:
        pack["name"] = pack["name"][:LONGEST_NAME]
    return content
