import gc

import pytest

from tui.widgets.jobs import Jobs


@pytest.fixture(autouse=True)
def idle_work(request, monkeypatch):
    """Frames drawn ahead would take half of the time, so only tests that ask for them get them."""
    if "drawing_ahead" not in request.fixturenames:
        monkeypatch.setattr(Jobs, "when_idle", lambda *_: None)


@pytest.fixture
def drawing_ahead():
    """Leaves the tutor to use its idle time."""


@pytest.fixture(autouse=True, scope="module")
def rare_collections():
    """Textual makes so many small objects that Python would keep searching for garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(100_000, 50, 100)
    yield
    gc.set_threshold(*usual)
