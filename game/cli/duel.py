"""`everdelve duel`."""

from argparse import Namespace

from game.bots.careful import CarefulBot
from game.cli.common import legal_build, print_json, progress
from game.core.text import with_article
from game.packs.content import find_id
from game.play.arena import add_foe, arena, is_beaten
from game.play.live_game import LiveGame

# A fight that lasts this long counts as not won.
MOST_COMMANDS = 1500


def main(options: Namespace) -> int:
    content, build = legal_build(options)
    monster = content.monsters[find_id(options.monster, list(content.monsters), "monster")]
    depth = options.level if monster.scales else monster.level
    ready = arena(content, build, options.seed, options.level, depth).snapshot()
    wins = turns = 0
    lost = 0.0
    with progress("Fighting", options.fights) as report:
        for fight in range(options.fights):
            engine = LiveGame.restore(content, ready)
            engine.in_words = False
            run = engine.world.run
            engine.reseed("duel", fight)
            foe, first_turn, bot = (
                add_foe(engine, monster.id),
                run.turn,
                CarefulBot(engine, options.seed),
            )
            for _ in range(MOST_COMMANDS):
                last_turn = run.turn
                bot.play_one()
                if run.ending or is_beaten(engine, foe):
                    break
            scene = engine.view().scene
            wins += not run.ending and is_beaten(engine, foe)
            turns += last_turn - first_turn + 1
            lost += 1 - (scene.hero.life if scene else 0)
            report(fight + 1)
    fights = options.fights
    result = {
        "fights": fights,
        "wins": wins,
        "mean_turns": turns / fights,
        "mean_life_lost": lost / fights,
    }
    if options.json:
        print_json(result)
    else:
        hero = f"level {options.level} {content.classes[build.class_id].name}"
        print(
            f"The careful bot, as a {hero}, beat {with_article(monster.name)} "
            f"in {wins} of {fights} fights ({wins / fights:.0%})."
        )
        print(
            f"On average a fight took {turns / fights:.1f} turns and {lost / fights:.0%} of the hero's life."
        )
    return 0
