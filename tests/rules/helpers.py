"""Heroes on a stage that holds only the exact numbers of pack.toml."""

from pathlib import Path

from game.api.commands import Answer, Attack, Do, Feat, Use
from game.play.live_game import LiveGame
from game.world.run import HERO, Setup
from tests.stage import ROOM, Stage, content_plus, rolls

PACK = Path(__file__).with_name("pack.toml").read_text(encoding="utf-8")
MUGEN_KEYS = ("cha", "cog", "vig", "int", "fort", "frtn", "dex")
HALL = "#" * 32 + "\n#@" + "." * 29 + "#\n" + "#" * 32


class Bout(Stage):
    def spawn(self, monster, at=None, mood="hunting"):
        """It joins the round in progress, so it acts as soon as the hero's turn ends."""
        entity = super().spawn(monster, at, mood)
        self.world.run.queue.append(entity)
        return entity


def endurance(
    path="fighter", *, stances=False, drawing=ROOM, toml=PACK, level=1, depth=1, **attributes
):
    """Without attributes, STR 1, COR 2 and AWR 0: DR 12, 20 PEP and 15 MEP."""
    attributes = attributes or {"str": 1, "cor": 2}
    stage = Bout(
        f"t_{path}", drawing, attributes=attributes, level=level, depth=depth, toml=toml, bare=True
    )
    if path != "mystic" and not stances:
        stage.do(Feat("extra_attack", 0))
        stage.do(Feat("reroll_from", 0))
    return stage


def mugen(calling="soldier", *, level=1, drawing=ROOM, seed="1", **scores):
    """Scores that are left out are 5, but for the first of MUGEN_KEYS, which make up the 40.

    With none given: 245 Health, 78 magic, 75 AP, 7 steps, Armor 0 and Dodge 0.
    """
    attributes = dict.fromkeys(MUGEN_KEYS, 5) | scores
    for key in (key for key in MUGEN_KEYS if key not in scores):
        attributes[key] = max(1, min(10, attributes[key] + 40 - sum(attributes.values())))
    return Bout(
        f"t_{calling}", drawing, attributes=attributes, level=level, toml=PACK, bare=True, seed=seed
    )


def creating(rules, *picks, seed="1"):
    """An engine in character creation, with these picks made."""
    engine = LiveGame.begin(content_plus(PACK), Setup("Hero", rules, seed))
    for pick in picks:
        assert engine.submit(Answer(pick)).refusal is None
    return engine


def points(**values):
    return Answer(points=tuple(values.items()))


def value(stage, meter, entity=HERO):
    return stage.meter(meter, entity).value


def pools(stage, entity=HERO):
    return value(stage, "PEP", entity), value(stage, "MEP", entity)


def set_pools(stage, entity=HERO, **values):
    tables = stage.world.ruleset_tables
    held = (tables.endurance if stage.sim.rules.id == "endurance" else tables.pools)[entity]
    for name, amount in values.items():
        setattr(held, name, amount)
    stage.settle()


def line(stage, label):
    """The value of one line of the character sheet."""
    lines = (each for section in stage.engine.sheet() for each in section.lines)
    return next(each.value for each in lines if each.label == label)


def play(stage, command, *d20s, others=None):
    """The rolls that a command brings about with these dice."""
    stage.load(*d20s, others=others)
    return rolls(stage.do(command))


def strike(stage, *d20s, others=None):
    """The hero's first roll in attacking the tile to the east."""
    return play(stage, Attack(stage.beside()), *d20s, others=others)[0]


def attempt(stage, deed, die):
    """A bare check, which is offered on whatever stands to the east."""
    if stage.beside() not in stage.world.occupant:
        stage.spawn("t_post")
    return play(stage, Do(stage.id("deed", f"t_{deed}"), stage.beside()), die)[0]


def save(stage, kind, die):
    return play(stage, Use(stage.give(f"t_{kind}")), die)[0]


def bonus(roll):
    return roll.total - sum(roll.dice)


def train(stage, **skills):
    stage.do(Feat("train"))
    stage.do(points(**skills))
    while choice := stage.engine.view().choice:  # Points in a school may open a spell that is owed.
        stage.do(Answer(next(o.key for o in choice.options if not o.key.startswith("test:"))))
