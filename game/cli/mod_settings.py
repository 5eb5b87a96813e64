"""The mods that are switched on, as the `mod` commands read and change them."""

from game.cli.common import warn
from game.core import paths
from game.core.errors import GameError
from game.modding.library import available_mods
from game.packs.source import clean_id
from game.saves.settings import Settings


def switched_on() -> list[str]:
    """Those that are there to be loaded."""
    settings, problems = Settings.load(paths.home()), list[str]()
    available = available_mods(problems)
    warn([*settings.problems, *problems])
    return [key for key in map(clean_id, settings.values.mods) if key in available]


def switch_off(key: str) -> None:
    settings = Settings.load(paths.home())
    warn(settings.problems)
    rest = [each for each in settings.values.mods if clean_id(each) != clean_id(key)]
    if rest == settings.values.mods:
        return
    try:
        settings.change(mods=rest)
    except GameError:
        raise GameError(
            f"'{key}' is still switched on, because {settings.path} cannot be changed. "
            "Take it out of `mods` there."
        ) from None
