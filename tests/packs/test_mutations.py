"""Whatever is done to the shipped packs gives either a located error or a game that plays."""

import copy
import random
import re
import shutil
import tomllib

import pytest
import tomlkit

from game.bots.random_bot import RandomBot
from game.core import paths
from game.engine.pack_format import FORMAT
from game.mapgen.generate import generate
from game.modding.library import packs_in
from game.modding.sandbox import CALLABLE, Sandbox
from game.packs.load import load
from game.packs.problems import PackError
from game.play.heroes import Build
from game.rules.registry import RULESETS

ODD_VALUES = [
    0,
    1,
    -1,
    12,
    30,
    100,
    -200,
    True,
    False,
    "",
    "x",
    "0",
    "100d100",
    "-level*99",
    [],
    {},
    [0, 0],
]


def slots(data, path=()):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key, (*path, key)
        if isinstance(value, dict | list):
            yield from slots(value, (*path, key))


def mutate(root, chance, files="*.toml"):
    """Change, delete or copy over one value, and return the keys that lead to it."""
    file = chance.choice(sorted(root.rglob(files)))
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    places = list(slots(data))
    parent, key, path = chance.choice(places)
    alike = [other[name] for other, name, _ in places if type(other[name]) is type(parent[key])]
    odd = [
        value for value in ODD_VALUES if type(value) is type(parent[key]) or chance.random() < 0.1
    ]
    if chance.random() < 0.2:
        del parent[key]
    else:
        parent[key] = copy.deepcopy(chance.choice(odd if odd and chance.random() < 0.6 else alike))
    file.write_text(tomlkit.dumps(data), encoding="utf-8")
    return path


def try_a_mutation(scratch, seed):
    # One folder serves every seed, since a file that is found unchanged is not parsed again.
    chance, root = random.Random(seed), scratch / "mutated"
    for folder in packs_in(paths.CONTENT):
        shutil.copytree(folder, root / folder.name, dirs_exist_ok=True)
    path = mutate(root, chance)
    try:
        content = load(FORMAT, packs_in(root)).content
    except PackError as error:
        assert re.match(r".+\.toml:\d+: \S", str(error.problems[0]))
        return "refused"
    for rules, kind in RULESETS.items():
        generate(content, str(seed), chance.randint(1, content.last_depth), rules)
        named = [key for key in kind.classes(content) if key.partition(":")[2] in path]
        sandbox = Sandbox(
            [],
            content,
            Build(rules, chance.choice(named or kind.classes(content))),
            chance.randint(1, 9),
        )
        exhibits = [each for each in sandbox.exhibits() if each.kind in CALLABLE[:3]]
        for exhibit in [
            each for each in sandbox.exhibits() if each.id.partition(":")[2] in path
        ] + chance.sample(exhibits, 5):
            sandbox.call_up(exhibit)
        bot = RandomBot(sandbox, str(seed))
        for _ in range(80):
            bot.play_one()
        assert sandbox.sheet()
    return "played"


@pytest.mark.parametrize("batch", range(3))
def test_a_mutated_pack_is_refused_with_a_place_or_plays(tmp_path, batch):
    outcomes = {try_a_mutation(tmp_path, seed) for seed in range(batch * 10, batch * 10 + 10)}
    assert outcomes == {"refused", "played"}
