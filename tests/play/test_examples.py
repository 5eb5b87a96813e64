"""The recordings in saves/examples, which `python -m tests.refresh --examples` writes."""

from game.modding.library import example_replays, shipped_content
from game.replay import recording


def test_there_is_an_example_of_each_way_to_win_and_one_has_no_kill():
    films = [recording.read(path) for path in example_replays()]
    last_frames = [film.entry(len(film.lines) - 1).frame for film in films]
    wins = {ending.name for ending in shipped_content().endings.values() if ending.won}
    assert {frame.ending[1] for frame in last_frames} == wins
    assert any("core:bloodless" in (frame.conducts or {}) for frame in last_frames)
