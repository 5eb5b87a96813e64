"""Which campaigns a folder holds, found without loading it, and even if it is broken."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.packs.source import LARGEST_FILE, MANIFEST, clean_id, read_file, toml_files

_HEADING = re.compile(r"""^\s*\[\s*campaign\s*\.\s*["']?([\w-]+)""", re.IGNORECASE | re.MULTILINE)


def campaign_tables(folder: Path) -> dict[str, dict[str, Any]]:
    """Each unchecked, by its bare id, in the order written."""
    found: dict[str, dict[str, Any]] = {}
    # Whatever cannot be read here is reported when the pack is loaded.
    with suppress(RecursionError):
        for path in toml_files(folder):
            if path != folder / MANIFEST:
                with suppress(OSError):
                    found |= _in_file(path, folder)
    return found


def _in_file(path: Path, folder: Path) -> dict[str, dict[str, Any]]:
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        return {}
    data = path.read_bytes()
    # Parsing is most of the cost, and most files can be spared it.
    if b"campaign" not in data.lower():
        return {}
    file = read_file(path, folder, "", [])
    if file is None:
        return {clean_id(key): {} for key in _HEADING.findall(data.decode("utf-8-sig", "replace"))}
    group = file.get("campaign")
    if not isinstance(group, dict):
        return {}
    return {str(key): table if isinstance(table, dict) else {} for key, table in group.items()}
