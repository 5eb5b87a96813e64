"""What a manifest asks of another pack: an id, and perhaps versions, as in "marsh >= 1.2, < 2".

`packaging` is imported only where a version is asked for, since it would slow every launch.
"""

import re
from typing import NamedTuple

from game.packs.source import clean_id


class Need(NamedTuple):
    id: str
    # Empty for any version.
    versions: str

    @classmethod
    def parse(cls, text: str) -> "Need":
        name, *rest = re.split(r"(?=[\s<>=!~])", text.strip(), maxsplit=1)
        return cls(clean_id(name), " ".join("".join(rest).split()))

    def __str__(self) -> str:
        return f"{self.id} {self.versions}".strip()

    def is_well_formed(self) -> bool:
        if not self.versions:
            return True
        from packaging.specifiers import InvalidSpecifier, SpecifierSet

        try:
            return len(SpecifierSet(self.versions)) > 0
        except InvalidSpecifier:
            return False

    def covers(self, version: str) -> bool:
        """Raises ValueError if versions are asked for and this one cannot be compared."""
        if not self.versions:
            return True
        from packaging.specifiers import SpecifierSet
        from packaging.version import Version

        return SpecifierSet(self.versions).contains(Version(version), prereleases=True)
