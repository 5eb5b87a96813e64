"""Whatever a pack says in the language, it is refused with a line or it plays."""

import json
import random
import re
import shutil
import tomllib
from collections import Counter
from pathlib import Path
from unittest import mock

import pytest
import tomlkit

from game.api.commands import Equip, Insist
from game.engine.effects.catalogue import EFFECTS
from game.engine.mechanics import perks
from game.engine.pack_format import FORMAT
from game.engine.queries import triggers
from game.engine.queries.formulas import kind_of_term
from game.engine.queries.terms import TERMS
from game.modding.doubts import hearing
from game.modding.doubts.finding import doubts
from game.modding.doubts.sites import sites_in
from game.modding.library import load_packs
from game.modding.sandbox import Sandbox
from game.packs.language import Expression, is_variable
from game.packs.load import restore
from game.packs.problems import PackError
from game.play.heroes import Build
from game.rules.registry import RULESETS
from game.world.run import HERO
from tests.engine.test_fuzz import Meddler, Shadowed
from tests.packs.random_rules import Writer, random_pack
from tests.packs.test_mutations import mutate, slots

EVERYTHING = Path(__file__).parent / "everything"
FORMULA_KEYS = "if unless until begins dice add to by percent turns count times after radius tiles"
COMMANDS = 30
# Triggers that summon soon fill the floor, and a command then takes seconds.
CROWD = 60


def mutate_a_formula(file, chance):
    """Put another formula, or an odd piece of text, in place of one word of a formula."""
    data = tomllib.loads(file.read_text(encoding="utf-8"))
    keys = FORMULA_KEYS.split()
    parent, key = chance.choice([(each, key) for each, key, _ in slots(data) if key in keys])
    pieces = re.findall(r"[\w.]+(?:\([\w, :]*\))?|[^\w.]+", str(parent[key]))
    term = Writer(chance).term()
    odd = ["0", "-1", "999999999999999999", "other.life", "item.stored", "1d6", "(", "not", ""]
    pieces[chance.randrange(len(pieces))] = chance.choice([term, term, chance.choice(odd)])
    parent[key] = "".join(pieces)
    file.write_text(tomlkit.dumps(data), encoding="utf-8")


def describe_everything(game):
    scene = game.view().scene
    game.sheet(), game.journal(), game.variables(), game.danger()
    offers = [*game.powers(), *game.deeds()]
    for item in scene.pack:
        game.describe_item(item.entity)
        offers += game.item_offers(item.entity)
    world = game.engine.world
    for at in list(world.position.values())[:30]:
        game.examine(at)
    for creature in scene.creatures[:4]:
        game.matchup(creature.entity)
    for offer in offers[:30]:
        aimed = Meddler(game, "aim")._filled_in(scene, offer)
        game.aim(aimed)


def watched_listeners(heard, listeners=triggers.listeners):
    """What the engine really hands a trigger must be what the warnings hold possible."""

    def watched(sim, event, happening):
        found = listeners(sim, event, happening)
        for bearer, watch in ((each.bearer, each.watch) for each in found):
            heard[event.name] += 1
            assert hearing.why_unheard(bearer.entry, watch, event) is None
            scope = triggers.scope_of(sim, bearer, event, happening)
            setting = hearing.on_firing(bearer.entry, watch)
            for subject in ("self", "target", "other"):
                if (entity := scope.creature(subject)) is not None:
                    assert ("hero" if entity == HERO else "monster") in setting.who(subject)
            assert setting.has_item or not scope.item("item"), event.name
            assert setting.has_feature or not happening.feature, event.name
        return found

    return watched


def play(content, rules, chance):
    build = Build(rules, chance.choice(RULESETS[rules].classes(content)))
    sandbox = Sandbox([], content, build, chance.randint(2, 9))
    own = [each for each in sandbox.exhibits() if each.is_mods and each.kind != "floor"]
    for exhibit in sorted(own, key=lambda each: each.kind != "vault"):
        if not sandbox.view().ending and (exhibit.kind != "vault" or chance.random() < 0.5):
            assert sandbox.call_up(exhibit).events is not None
    engine = sandbox.engine
    if not sandbox.view().ending:
        for perk in ("everything:zeal", "everything:knack"):
            if perk in content.all(content.format.kinds["perk"]):
                perks.gain_perk(engine.sim, perk)
        engine.settle()
        for item in list(engine.world.inventory[HERO].items):
            if item in engine.world.item and engine.world.kind_of(item).id.startswith("everything"):
                engine.submit(Insist(Equip(item)))
    # A twin is not traced, so it would tell less.
    sandbox.toggle_trace()
    game = Shadowed(engine)
    bot = Meddler(game, str(chance.random()))
    for number in range(COMMANDS):
        if game.view().ending or len(engine.world.creature) > CROWD:
            break
        if number % 15 == 0 and not game.view().choice:
            describe_everything(sandbox)
        bot.play_one()
    sandbox.sheet(), sandbox.journal()
    return game.played


def load_and_play(folder, chance, tally):
    try:
        loaded = load_packs([folder])
    except PackError as error:
        assert all(re.match(r".+\.toml:\d+: \S", str(each)) for each in error.problems)
        tally["refused"] += 1
        return
    content, heard = loaded.content, Counter()
    for fault in doubts(content, loaded.used, content.mods):
        assert re.match(r".+\.toml:\d+: warning", str(loaded.locate(fault)))
    stored = restore(FORMAT, json.loads(json.dumps(content.dump())))
    assert stored.dump() == content.dump()
    with mock.patch.object(triggers, "listeners", watched_listeners(heard)):
        tally["commands"] += sum(play(content, rules, chance) for rules in RULESETS)
    tally.update({"played": 1, **{f"heard {name}": count for name, count in heard.items()}})


def try_a_language_mutation(scratch, seed, tally):
    chance, folder = random.Random(seed), shutil.copytree(EVERYTHING, scratch / f"mutated{seed}")
    if seed % 2:
        mutate_a_formula(folder / "all.toml", chance)
    else:
        mutate(folder, chance, "all.toml")
    load_and_play(folder, chance, tally)


def try_random_triggers(scratch, seed, tally):
    chance, folder = random.Random(seed), shutil.copytree(EVERYTHING, scratch / f"random{seed}")
    (folder / "random.toml").write_text(random_pack(chance), encoding="utf-8")
    load_and_play(folder, chance, tally)


def test_the_pack_uses_every_term_and_with_the_shipped_ones_every_effect():
    sites = sites_in(load_packs([EVERYTHING]).content)
    parts = [site.part for site in sites if site.entry.id.startswith("everything:")]
    terms = [term for part in parts if isinstance(part, Expression) for term in part.terms]
    named = (term for term in terms if term.name and not is_variable(term))
    assert {(kind_of_term(t.subject, t.name)[0], t.name) for t in named} == TERMS.keys()
    effects = {site.part.do for site in sites if not isinstance(site.part, Expression)}
    assert EFFECTS.keys() - effects == set()


def test_a_mutated_pack_is_refused_with_a_line_or_plays(tmp_path):
    tally = Counter()
    for seed in range(8):
        try_a_language_mutation(tmp_path, seed, tally)
    assert tally["refused"] and tally["played"]


# With 110 the run ends before the hero has looked round the arena.
@pytest.mark.parametrize("seed", [0, 1, 2, 110])
def test_random_triggers_play(tmp_path, seed):
    tally = Counter()
    try_random_triggers(tmp_path, seed, tally)
    assert tally["played"]
