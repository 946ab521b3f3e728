"""Taking a project's steps without a screen."""

import numpy as np

from tests.driving import make_session
from tui.analysis.choices import Choices
from tui.lab.sources import Source
from tui.project import steps
from tui.project.keeping import resumed, started_on


def write_flats(path, n=300, change=lambda rows: None):
    """Rent follows area. The deposit is set from the rent, so it is a leak."""
    rng = np.random.default_rng(0)
    area, floor = rng.uniform(20, 120, n).round(1), rng.integers(0, 9, n)
    rent = (500 + 10 * area + rng.normal(0, 150, n)).round()
    rows = np.column_stack([area, floor, 2 * rent + rng.integers(0, 9, n), rent])
    change(rows)
    np.savetxt(path, rows, "%g", ",", header="area,floor,deposit,rent", comments="")
    return path


def begin(source, before=None):
    source = Source.of_bundled(source) if isinstance(source, str) else Source.of_file(source)
    session = make_session()
    session.progress.store.close()
    return resumed(started_on(source, before or Choices()), session)


def take(step, project, option=None, **settings):
    """The project after a choice, and the feedback on it, with a ! before each doubt."""
    scene = step.opening(project, **settings)
    scene = step.chosen(scene if option is None else scene.at(option))
    said = " ".join("! " * one.doubt + one.to_learner for one in step.remarks(scene))
    return steps.project_of(scene), said


def without(project, column):
    scene = steps.LOOK.opening(project)
    return steps.project_of(steps.toggled(scene.at([*scene.figure.columns].index(column)), "drop"))


def up_to(last, project, method="knn"):
    """Every step that is still to do before `last`, with 20% held out."""
    for step in steps.STEPS[project.choices.done : last.number]:
        option = {steps.HOLD_OUT: 2, steps.TUNE: 3}.get(step)
        if step is steps.ASK and not project.choices.target:
            option = len(project.whole.columns) - 1
        project, _ = take(
            step, project, option, **({"method": method} if step is steps.TUNE else {})
        )
    return project
