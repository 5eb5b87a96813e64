"""Choosing a campaign is choosing packs: which campaigns there are, and which mods go with one."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.core import paths
from game.core.errors import UsageError
from game.core.text import printable
from game.modding.library import (
    available_mods,
    enabled_content,
    find_mods,
    listed_id,
    load_packs,
    named_mods,
    requirements,
)
from game.packs.campaign_scan import campaign_tables
from game.packs.content import Content, bare, find_id
from game.packs.fields import LONGEST_NAME, LONGEST_TEXT
from game.packs.source import clean_id

if TYPE_CHECKING:
    from game.packs.load import Loaded


class Listing(NamedTuple):
    """A campaign as its file has it, unchecked but fit to print."""

    id: str
    name: str
    description: str
    folder: Path


class Selection(NamedTuple):
    """What to load for one game."""

    mods: tuple[str, ...]
    # A full id, or empty for the main game.
    campaign: str
    # The campaigns to which the mods that were left out belong.
    passed_over: tuple[Listing, ...] = ()

    def load(self) -> "Loaded":
        return load_packs(find_mods(self.mods), self.campaign)


class Playable(NamedTuple):
    """Content for a new run, and what to tell the player of it."""

    content: Content
    notices: list[str]


def campaigns_in(folder: Path) -> list[Listing]:
    def text(value: object, longest: int) -> str:
        return printable(" ".join(value.split())[:longest]) if isinstance(value, str) else ""

    return [
        Listing(
            f"{listed_id(folder)}:{printable(key)}",
            text(table.get("name"), LONGEST_NAME) or text(key.replace("_", " "), LONGEST_NAME),
            text(table.get("description"), LONGEST_TEXT),
            folder,
        )
        for key, table in campaign_tables(folder).items()
    ]


def _known_packs(named: Iterable[str]) -> dict[str, Path]:
    """A folder that was named stands in for an installed copy."""
    return available_mods() | {listed_id(folder): folder for folder in named_mods(named)}


def available_campaigns(named: Iterable[str] = ()) -> list[Listing]:
    """Of the examples, the installed mods and those named, whether switched on or not."""
    return [each for folder in _known_packs(named).values() for each in campaigns_in(folder)]


def find_campaign(typed: str, named: Iterable[str] = ()) -> Listing:
    listings = {each.id: each for each in available_campaigns(named)}
    if not listings:
        raise UsageError(
            f"There is no campaign '{typed}': none is installed. For one in a folder, add --mod DIR."
        )
    return listings[find_id(typed, list(listings), "campaign")]


def _with_required(folder: Path, known: dict[str, Path]) -> list[Path]:
    found = [folder]
    for each in found:
        needed = (known[key] for key in requirements(each) if key in known)
        found += [path for path in needed if path not in found]
    return found


def campaigns_of(names: Iterable[str]) -> dict[str, list[Listing]]:
    """The campaigns that each mod holds; if none, those of the nearest pack that it requires."""
    names = list(names)
    known = _known_packs(names) if names else {}
    return {
        name: next(filter(None, map(campaigns_in, _with_required(folder, known))), [])
        for name, folder in zip(names, named_mods(names), strict=True)
    }


def select(names: Iterable[str], campaign: Listing | None = None) -> Selection:
    """These mods, less those that belong to some other campaign, and with this one's pack."""
    names = list(names)
    if not names and not campaign:
        return Selection((), "")
    known = _known_packs(names)
    allowed = (
        {paths.real(each) for each in _with_required(campaign.folder, known)} if campaign else set()
    )
    kept, passed_over = [], []
    for name, folder in zip(names, named_mods(names), strict=True):
        packs = _with_required(folder, known)
        others = (each for each in packs if paths.real(each) not in allowed)
        if foreign := next(filter(None, map(campaigns_in, others)), None):
            passed_over += foreign
        else:
            kept.append(name)
    if campaign:
        kept.append(str(campaign.folder.absolute()))
    return Selection(
        tuple(kept), campaign.id if campaign else "", tuple(dict.fromkeys(passed_over))
    )


def implied_campaign(names: list[str]) -> list[Listing]:
    """The campaigns of the first of these mods that belongs to any."""
    return next(filter(None, campaigns_of(names).values()), [])


def every_game(names: list[str]) -> list[Selection]:
    """Each game in which one of these mods has a part."""
    campaigns = dict.fromkeys(each for found in campaigns_of(names).values() for each in found)
    games = [select(names, campaign) for campaign in (None, *campaigns)]
    return [game for game in games if game.mods]


def how_to_play(passed_over: Iterable[Listing]) -> list[str]:
    return [
        f"The campaign '{each.name}' is not loaded. To play it, add --campaign {bare(each.id)}."
        for each in passed_over
    ]


def switched_on_for(
    enabled: Iterable[str], campaign: Listing | None, named: list[str]
) -> list[str]:
    """Those that have a part in this game. One that is missing stays, for loading to report."""
    # The campaign's own pack comes with the campaign, perhaps from a newer folder.
    own = campaign.id.partition(":")[0] if campaign else None
    enabled = [key for key in enabled if key != own]
    available = available_mods() if enabled else {}
    present = [key for key in enabled if clean_id(key) in available]
    kept = select([*present, *named], campaign).mods if present else ()
    return [key for key in enabled if key in kept or key not in present]


def content_to_play(
    enabled: Iterable[str], named: Iterable[str] = (), campaign: Listing | None = None
) -> Playable:
    named = list(named)
    chosen = select(named, campaign)
    content, notices = enabled_content(
        switched_on_for(enabled, campaign, named), chosen.mods, chosen.campaign
    )
    return Playable(content, [*how_to_play(chosen.passed_over), *notices])
