from contextlib import closing

import pytest

from tests.classroom.assignments.classes import Class


@pytest.fixture
def taught(tmp_path):
    with closing(Class(tmp_path)) as one:
        yield one
