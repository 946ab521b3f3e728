import json
from functools import partial

import pytest

from tests.workshop.solutions import defined
from tui.workshop import child, demos, marking, running
from tui.workshop.exercises import exercises


@pytest.fixture
def solved(tmp_path):
    for exercise in exercises():
        (tmp_path / exercise.file).write_text(exercise.solution)
    return tmp_path


@pytest.fixture
def in_process(monkeypatch):
    """For what is said about answers. A process of its own matters only to how they are got."""

    def run_calls(folder, exercise, calls, arrays, most_printed):
        path, outcomes = folder / exercise.file, []
        function = defined(exercise, path.read_text(), path)
        for call in json.loads(json.dumps(calls)):
            action = partial(function, *(child.prepared(one, arrays) for one in call))
            result = child.outcome(action, folder, exercise.file, most_printed)
            outcomes.append(running.Outcome(**json.loads(json.dumps(result))))
            if outcomes[-1].error:
                break
        return outcomes

    monkeypatch.setattr(marking, "run_calls", run_calls)
    monkeypatch.setattr(demos, "run_calls", run_calls)
