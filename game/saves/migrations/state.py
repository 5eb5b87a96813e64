"""Each step takes a snapshot's state to the next version. The content is already up to date."""

from typing import Any

from game.packs.content import Content


def from_version_1(state: dict[str, Any], content: Content) -> dict[str, Any]:
    return state
