"""All that the laboratory and the engine's benchmark know of the engine's insides."""

from collections.abc import Iterable
from pathlib import Path

from game.api.view import View
from game.engine.mechanics.floors import enter_floor
from game.engine.pack_format import FORMAT
from game.modding.library import packs_in
from game.packs.content import Content
from game.packs.load import load
from game.play.heroes import Build, create
from game.play.live_game import LiveGame
from game.world.run import Setup


def load_content(folder: Path, mods: Iterable[Path]) -> Content:
    """The packs in `folder` stand in for the shipped ones."""
    return load(FORMAT, packs_in(folder), mods).content


def new_game(content: Content, build: Build, seed: str) -> LiveGame:
    game = LiveGame.begin(content, Setup("Hero", build.rules, seed))
    create(game, build)
    return game


def floor_of(view: View) -> object:
    """A value that changes whenever the hero arrives on another floor."""
    return view.floor


def item_id(game: LiveGame, item: int) -> str | None:
    """The View has only an item's name, and hides even that until it is identified."""
    found = game.world.item.get(item)
    return found.kind if found else None


def monster_count(game: LiveGame) -> int:
    return len(game.world.mind)


def go_down(game: LiveGame, depth: int, floors_kept: int) -> None:
    """Visit each floor on the way, and forget all but the last few."""
    for _ in range(depth - game.world.floor.depth):
        enter_floor(game.sim, next(iter(game.world.tables.exit.values())).to)
        game.settle()
    left = game.sim.run.floors_left
    for key in list(left)[: len(left) - floors_kept]:
        del left[key]


def maps_carry_over(old: Content, new: Content) -> bool:
    """A snapshot holds terrain by number, so each kind must keep its place in the list."""
    return list(new.terrains)[: len(old.terrains)] == list(old.terrains)
