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
