"""A run owns its content, and is reviewed with it."""

from game.core.steps import finish
from game.replay import recording
from game.review import death
from game.saves import carried
from tests.running import let_bot_play, new_run
from tests.stage import content_plus


def test_a_death_is_reviewed_though_the_shipped_content_has_been_edited_since(monkeypatch):
    for name in ("WORK", "LEAST_WORK"):
        monkeypatch.setattr(death, name, 50)
    run = new_run()
    assert let_bot_play(run, 20_000, "random") == "dead"
    edited = content_plus('[monster.newcomer]\nextends = "core:goblin"\nname = "newcomer"')
    monkeypatch.setattr(carried, "shipped_content", lambda: edited)
    monkeypatch.setattr(carried, "released_digests", set)
    recorded = recording.read(run.recording_path)
    assert carried.hides_a_mod(recorded)
    assert finish(death.reviewing(recorded, cores=1)).ending == run.view().ending.text
