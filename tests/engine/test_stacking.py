"""Items with `stackable = false` stay apart."""

from game.api.commands import Cast, Drop, PickUp
from game.core.rng import Stream
from game.engine.queries.packs import PACK_SIZE
from game.mapgen.loot import made_item
from tests.engine.kit import both, grant, staged


def counts(stage):
    return [item.count for item in stage.scene.pack]


@both
def test_unstackable_items_keep_apart_where_others_stack(rules):
    for kind, expected in (("keepsake", [1, 1]), ("healing_potion", [2])):
        stage = staged(rules, bare=True)
        stage.give(kind)
        stage.give(kind)
        assert counts(stage) == expected
        for item in stage.scene.pack:
            stage.do(Drop(item.entity))
        for thing in stage.scene.things:
            stage.do(PickUp(thing.entity))
        assert counts(stage) == expected


@both
def test_several_that_are_given_at_once_keep_apart(rules):
    stage = staged(rules, bare=True)
    stage.do(Cast(grant(stage, "trinkets")))
    assert counts(stage) == [1, 1, 1]


def test_one_is_found_at_a_time_whatever_its_stack():
    content = staged("endurance").content
    kind = content.items["test:keepsake"]
    assert kind.stack == [3, 3]
    assert made_item(content, Stream.named("find"), kind, depth=1).count == 1


def test_a_full_pack_has_no_room_for_one_more():
    stage = staged("endurance", bare=True)
    for _ in range(PACK_SIZE + 1):
        stage.give("keepsake")
    (spilled,) = stage.scene.things
    assert stage.refusal(PickUp(spilled.entity)) == "Your pack is full."
