"""`everdelve duel`."""

import json
from argparse import Namespace
from dataclasses import dataclass
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple

from game.bots.careful import CarefulBot
from game.cli.common import (
    content_for_tasks,
    content_once,
    legal_build,
    print_json,
    warn_of_runaways,
)
from game.cli.workers import results_of
from game.core.text import with_article
from game.packs.content import find_id
from game.play.arena import add_foe, arena, is_beaten
from game.play.live_game import LiveGame

# A fight that lasts this long counts as not won.
MOST_COMMANDS = 1500


@dataclass(frozen=True)
class Duel:
    mods: tuple[str, ...]
    # A snapshot of the hero alone in the arena, as JSON.
    ready: str
    monster: str
    seed: str


@cache
def _ready(duel: Duel) -> LiveGame:
    return LiveGame.restore(content_once(duel.mods), json.loads(duel.ready))


class Fight(NamedTuple):
    won: bool
    turns: int
    life_lost: float


def fight(duel: Duel, number: int) -> Fight:
    """Its dice depend on its number alone, so it goes the same way in any process."""
    engine = _ready(duel).copy()
    engine.in_words = False
    engine.reseed("duel", number)
    foe = add_foe(engine, duel.monster)
    # A foe that has lost the hero in the dark is still in the room, and the fight is not over.
    bot = CarefulBot(engine, duel.seed, rests=False)
    run = engine.world.run
    first_turn = run.turn
    for _ in range(MOST_COMMANDS):
        last_turn = run.turn
        bot.play_one()
        if run.ending or is_beaten(engine, foe):
            break
    scene = engine.view().scene
    return Fight(
        won=not run.ending and is_beaten(engine, foe),
        turns=last_turn - first_turn + 1,
        life_lost=1 - scene.hero.life if scene else 1,
    )


def _fight_and_runaways(duel: Duel, number: int) -> tuple[Fight, tuple[str, ...]]:
    return fight(duel, number), tuple(_ready(duel).runaways)


def main(options: Namespace) -> int:
    content, mods = content_for_tasks(options, is_implied=True)
    _, build = legal_build(options, content)
    monster = content.monsters[find_id(options.monster, list(content.monsters), "monster")]
    depth = options.level if monster.scales else monster.level
    ready = arena(content, build, options.seed, options.level, depth).snapshot()
    duel = Duel(mods, json.dumps(ready), monster.id, options.seed)
    task = partial(_fight_and_runaways, duel)
    results = list(results_of(task, range(options.fights), "Fighting", options.jobs))
    warn_of_runaways(place for _, places in results for place in places)
    fights = [each for each, _ in results]
    wins = sum(each.won for each in fights)
    turns = fmean(each.turns for each in fights)
    lost = fmean(each.life_lost for each in fights)
    if options.json:
        print_json(
            {"fights": len(fights), "wins": wins, "mean_turns": turns, "mean_life_lost": lost}
        )
        return 0
    hero = f"level {options.level} {content.classes[build.class_id].name}"
    print(
        f"The careful bot, as a {hero}, beat {with_article(monster.name)} "
        f"in {wins} of {len(fights)} fights ({wins / len(fights):.0%})."
    )
    print(f"On average a fight took {turns:.1f} turns and {lost:.0%} of the hero's life.")
    return 0
