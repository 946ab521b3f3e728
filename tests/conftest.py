import os

import pytest
from hypothesis import settings

# As in every command. On a busy machine, numpy's threads spin and make small sums slow.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep every test away from the developer's own progress and terminal settings."""
    monkeypatch.setenv("STATTUTOR_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)


@pytest.fixture(autouse=True)
def no_failed_jobs(caplog):
    """The tutor survives a fault in a job, so a test would otherwise never hear of it."""
    yield
    for record in caplog.get_records("call"):
        if record.name == "stattutor" and record.exc_info:
            raise record.exc_info[1]
