"""The counts that `simulate` gives for each run."""

from game.engine.mechanics.damage import slay
from game.play.tally import Tally
from game.world.causes import Cause
from game.world.run import HERO
from tests.campaigns.helpers import as_json
from tests.packs.writing import pack
from tests.stage import Stage

PURSE = """
[rule.wage]
every = 2
times = 3
effects = [{ do = "gold", by = 10, on = "hero" }]
[rule.tax]
after = 9
effects = [{ do = "gold", by = -25, on = "hero" }]
"""
IDLER = "from game.bots.user import Bot\nclass Idler(Bot):\n    def act(self, scene): pass\n"


def test_only_the_partys_kills_count():
    stage = Stage("fighter")
    tally = Tally(stage.engine)
    ally, doomed, foe, *victims = (
        stage.spawn("rat", stage.beside(dx, dy)) for dx in (-1, 1) for dy in (-1, 0, 1)
    )
    stage.befriend(ally)
    stage.befriend(doomed)
    counts = []
    for killings in (
        [(HERO, victims[0])],
        [(foe, victims[1])],
        [(doomed, victims[2]), (foe, doomed)],
        [(ally, foe)],
    ):
        for killer, victim in killings:
            slay(stage.sim, victim, Cause("attack", "", "test", stage.world.author(killer)))
        stage.engine.listener(stage.sim.take_facts())
        counts.append(tally.kills)
    assert counts == [1, 1, 2, 3]


def test_simulate_counts_gold_and_days(tmp_path, capsys):
    (bot := tmp_path / "idler.py").write_text(IDLER)
    words = ["--seeds", 1, "--max-commands", 24, "--bot", bot, "--mod", pack(tmp_path, PURSE)]
    (run,) = as_json(capsys, "simulate", "--class", "fighter", *words)["runs"]
    purse = Stage("fighter").content.classes["endurance:fighter"].gold
    assert (run["gold_found"], run["gold_left"]) == (purse + 30, purse + 5)
    assert (run["days"], run["streets_lost"], run["kills"]) == (1, 0, 0)
