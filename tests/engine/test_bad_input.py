"""Malformed commands and snapshots are refused, and change nothing."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import fields, replace
from functools import cache
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import commands
from game.api.commands import Answer, Cast, Feat, Insist, Plain, Wait
from game.play.live_game import LiveGame
from game.world.run import Setup
from tests.engine.branches import CRYPT, ONE, Delve
from tests.engine.kit import CONTENT, afflict, both, deed_offers, grant, staged

HUGE = [10**30, -(10**30), 10**5000, -(10**5000)]
# None of these is a value of any field of any command.
JUNK = st.one_of(
    st.floats(),
    st.binary(max_size=3),
    st.lists(st.integers(), max_size=3),
    st.dictionaries(st.text(max_size=2), st.none(), max_size=2),
    st.tuples(st.floats(), st.integers()),
    st.tuples(st.integers(), st.booleans()),
    st.tuples(st.integers(), st.integers(), st.integers()),
    st.tuples(st.tuples(st.integers(), st.text(max_size=2))),
    st.sampled_from([object(), Wait, print, 1j, {1}, (1,), (None, None)]),
)
# Each of these is a value of some field, and is junk in a field of another type.
SIMPLE = [None, True, 1, "1", (1, 1), (("str", 1),)]


@cache
def playing(rules):
    """A game with a command of every kind. Nothing that is tried on it may change it."""
    stage = staged(rules, caster=True)
    stage.spawn("trader", stage.beside(-1))
    item, at = stage.give("fire_potion"), stage.beside(2)
    spell = stage.teach("spark")
    examples = [
        commands.Step(1, 0),
        commands.Attack(stage.beside(-1)),
        Cast(spell, at),
        commands.Use(item, at),
        commands.Throw(item, at),
        commands.Sleep(1),
        commands.Brew("core:bitterleaf", "core:brimstone"),
        commands.Design("core:dagger", "core:bone", "core:keen"),
        commands.Order("attack", at),
        deed_offers(stage, "sell")[0].command,
        Answer("a", (("str", 1),)),
        *(kind(item) for kind in (commands.PickUp, commands.Drop, commands.Equip)),
        commands.Unequip(item),
        *(offer.command for offer in stage.engine.feats()),
        Feat("train"),
    ]
    assert set(map(type, examples)) == {kind for kind in get_args(Plain) if fields(kind)}
    return stage.engine, examples


def slots(examples):
    return [(command, field.name) for command in examples for field in fields(command)]


def assert_refused(engine, command):
    before = engine.checksum(), engine.view()
    for outcome in (engine.submit(command), engine.submit(Insist(command))):
        assert outcome.refusal and not outcome.is_question and not outcome.events
    assert engine.aim(command).refusal
    assert engine.checksum() == before[0] and engine.view() is before[1]


@both
@given(junk=JUNK)
def test_junk_in_any_field_is_refused(rules, junk):
    engine, examples = playing(rules)
    before = engine.snapshot()
    for command, name in slots(examples):
        assert_refused(engine, replace(command, **{name: junk}))
    assert engine.snapshot() == before


@both
def test_a_value_of_another_fields_type_is_refused(rules):
    engine, examples = playing(rules)
    for command, name in slots(examples):
        usual = getattr(command, name)
        for value in SIMPLE:
            if value is not None and type(value) is not type(usual):
                assert_refused(engine, replace(command, **{name: value}))


@both
@settings(max_examples=15)
@given(junk=JUNK | st.sampled_from([*SIMPLE, Insist(Insist(Wait())), Insist(None)]))
def test_junk_in_place_of_a_command_is_refused(rules, junk):
    assert_refused(playing(rules)[0], junk)
    assert_refused(LiveGame.begin(CONTENT, Setup("Tess", rules, "1")), junk)


@both
def test_huge_numbers_are_refused(rules):
    engine, examples = playing(rules)
    before = engine.snapshot()
    for command, name in slots(examples):
        usual = getattr(command, name)
        for number in HUGE:
            if name == "at":
                assert_refused(engine, replace(command, at=(number, number)))
            elif name == "points":
                assert_refused(engine, replace(command, points=(("str", number),)))
            elif type(usual) is int:
                assert_refused(engine, replace(command, **{name: number}))
    assert engine.snapshot() == before


@both
@given(x=st.integers(), y=st.integers(min_value=36) | st.integers(max_value=-1))
def test_an_aim_off_the_map_is_refused(rules, x, y):
    engine, examples = playing(rules)
    for command in examples:
        if isinstance(command, Cast | commands.Attack | commands.Throw | commands.Do):
            assert_refused(engine, replace(command, at=(x, y)))


@cache
def saved(rules):
    """A snapshot with a floor left behind, and most kinds of component in use."""
    stage = Delve(rules)
    for floor in (CRYPT, ONE):
        stage.do(Cast(grant(stage, "call_splitter")))
        stage.do(Cast(grant(stage, "fume"), stage.beside(0)), insist=True)
        afflict(stage, "mighty", by=next(iter(stage.world.mind)))
        stage.take_exit(floor)
    return stage.content, json.dumps(stage.engine.snapshot())


def records(data, path=()):
    """One record of each shape, by its path. Tables keyed by entity or by id are not records."""
    found = {}
    children = {}
    if isinstance(data, list):
        children = dict(enumerate(data))
    elif isinstance(data, dict):
        children = data
        if data and all(key.isidentifier() for key in data) and path[-1:] not in KEYED_BY_NAME:
            found[tuple(data)] = path
    for key, child in children.items():
        found = records(child, (*path, key)) | found
    return found


KEYED_BY_NAME = {(name,) for name in ("answers", "worn", "base", "skills")}


def mistyped(value):
    """Values that look like this one, and one that does not."""
    if type(value) is bool:
        return [int(value), [[]]]
    if type(value) is int:
        return [str(value), float(value), [[]]]
    return [1.5]


def damaged(data):
    """Change each field of each kind of record in each way, and put it back afterwards."""
    for path in records(data).values():
        record = data
        for key in path:
            record = record[key]
        whole = dict(record)
        variants = [("added", whole | {"extra": 1})]
        for name, value in whole.items():
            rest = {key: each for key, each in whole.items() if key != name}
            variants += [(f"{name} missing", rest), (f"{name} renamed", rest | {f"{name}_": value})]
            variants += [(f"{name} = {each}", whole | {name: each}) for each in mistyped(value)]
        for label, variant in [*variants, (None, whole)]:
            record.clear()
            record.update(variant)
            if label:
                yield (*path, label)


def is_accepted(content, snapshot):
    try:
        LiveGame.restore(content, snapshot)
    except ValueError:
        return False
    return True


def left_floor(snapshot):
    """Its data, and a function that packs that back into the snapshot."""
    left = snapshot["run"]["floors_left"][CRYPT]
    data = json.loads(zlib.decompress(b64decode(left["packed"])))

    def repack():
        left["packed"] = b64encode(zlib.compress(json.dumps(data).encode(), 1)).decode()
        return snapshot

    return data, repack


@both
def test_a_snapshot_with_any_one_field_wrong_is_refused(rules):
    content, text = saved(rules)
    snapshot = json.loads(text)
    assert len(records(snapshot)) >= 18
    assert [where for where in damaged(snapshot) if is_accepted(content, snapshot)] == []
    assert is_accepted(content, snapshot)


def test_a_snapshot_with_any_one_field_wrong_in_a_floor_that_was_left_is_refused():
    content, text = saved("mugen")
    data, repack = left_floor(json.loads(text))
    assert len(records(data)) >= 10
    assert [where for where in damaged(data) if is_accepted(content, repack())] == []
    assert is_accepted(content, repack())


@pytest.mark.parametrize("table", ["faction", "creature", "item", "feature", "exit"])
def test_a_floor_that_was_left_may_name_nothing_that_its_content_lacks(table):
    content, text = saved("mugen")
    data, repack = left_floor(json.loads(text))
    rows = data["tables"][table]
    entity = next(iter(rows))
    if table == "faction":
        rows[entity] = "test:nothing"
    else:
        rows[entity]["to" if table == "exit" else "kind"] = "test:nothing"
    with pytest.raises(ValueError, match="test:nothing"):
        LiveGame.restore(content, repack())


@pytest.mark.parametrize("packed", ["", "AAAA", "not base 64", "é"])
def test_a_floor_that_cannot_be_unpacked_is_refused(packed):
    content, text = saved("mugen")
    snapshot = json.loads(text)
    snapshot["run"]["floors_left"][CRYPT]["packed"] = packed
    assert not is_accepted(content, snapshot)
