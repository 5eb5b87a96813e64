import gc

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=25,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# At Python's own 700, sweeping every loaded content again and again is a large part of the run.
OBJECTS_BETWEEN_SWEEPS = 200_000
gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def collector(monkeypatch):
    """The game tunes the collector for a process of its own. Here that would keep all garbage."""
    monkeypatch.setattr(gc, "freeze", lambda: None)
    yield
    gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a real player's folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("EVERDELVE_HOME", str(folder))
    return folder


@pytest.fixture
def any_occasion(monkeypatch):
    """Powers can be used whatever their `if` says, for tests that try every one."""
    monkeypatch.setattr("game.engine.actions.cast.holds", lambda *_: True)
