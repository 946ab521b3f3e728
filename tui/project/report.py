"""The project's report: the finding first, and then each step with its picture and feedback."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine import work
from engine.assessment.comparison import NAMES
from engine.wording import counted, listed, quoted
from tui.analysis.command import command
from tui.analysis.project import Project
from tui.draw.canvas import Canvas, Line, Pane, Span
from tui.draw.palette import plain
from tui.draw.roles import Role
from tui.draw.text import paragraph
from tui.figures.applied.leaning import Leaning
from tui.figures.applied.three_scores import ROWS, ThreeScores
from tui.figures.applied.tune_one import TuneOne
from tui.figures.core.scene import Scene, draw_picture
from tui.figures.parts.values import error_name, guess_name
from tui.lab.markdown import escaped, fenced
from tui.lab.score_words import measures_text
from tui.lab.sections import draw_mistakes, mistakes_text
from tui.project.feedback import Remark, doubts_about_test, without_flags
from tui.project.keeping import source_of
from tui.project.steps import ASK, BASELINE, HOLD_OUT, STEPS, TEST, TUNE, Step

_PICTURE_ROWS = 14


class Part(NamedTuple):
    title: str
    words: Sequence[str]
    picture: Canvas | None = None
    command: str = ""


def parts(project: Project, pane: Pane) -> list[Part]:
    """Pictures are as wide as `pane`. The test rows must have been opened."""
    choices, pane = project.choices, pane.sized(height=_PICTURE_ROWS)
    shown: list[tuple[Step, dict[str, str]]] = []
    for step in STEPS:
        shown += [(step, {"method": m}) for m in choices.picks] if step is TUNE else [(step, {})]
    steps = []
    for i, (step, settings) in enumerate(shown):
        with work.part(i, len(shown)):
            scene = step.opening(project, **settings)
            # Two steps only ask a question. Whatever was said, the report has the right answer.
            if step is BASELINE:
                scene = scene.changed({"step": "best_step"})
            elif step is TEST:
                scene = scene.at(ROWS.index("test"))
            steps.append(_step(step, scene, pane))
    test = project.tested.scores
    # The first step has already counted the rows with no response, over the whole table.
    notes = [without_flags(n) for n in project.sealed.train.notes if not n.startswith("Dropped ")]
    notes.append(source_of(choices).credit)
    repeat = command(project.question, project.plan(choices.final))
    where = " in the folder that holds the table" * bool(choices.path)
    return [
        Part(f"Predicting {project.data.target.name} in {choices.name}", list(_finding(project))),
        *[Part("In my own words", [choices.conclusion])] * bool(choices.conclusion),
        *steps,
        Part("Mistakes on the test rows", [mistakes_text(test)], draw_mistakes(test, pane)),
        *[Part("About the table", [note for note in notes if note])] * any(notes),
        Part("To repeat it", [f"For the same model and scores, run this{where}:"], command=repeat),
    ]


def _finding(project: Project) -> Iterator[str]:
    figure, test = ThreeScores(own=project), project.tested.scores
    data, name = project.data, error_name(project.data)
    yield (
        f"The final model ({figure.named(project.choices.final)}) has a test {name} of "
        f"{figure.error(test.error, test.se)}, against {figure.error(test.baseline)} for always "
        f"saying the {guess_name(data)}. ± is one standard error."
    )
    yield from filter(None, [measures_text(test)])
    yield (
        f"It was chosen from {project.tries} tries, by cross-validation on {data.n:,} training "
        f"rows. Only then was it scored, once, on {counted(test.data.n, 'test row')}."
    )
    leaning = Leaning(own=project)
    leaders = [quoted(leaning.name(i)) for i in range(leaning.leaders)]
    if leaders:
        yield f"It leans most on {listed(leaders)}, which does not show what causes what."
    yield from _for_readers(doubts_about_test(project))


def _for_readers(remarks: Iterable[Remark]) -> list[str]:
    """The plain remarks as one paragraph, and then each caution as its own."""
    said = [remark for remark in remarks if remark.words]
    plain_words = " ".join(remark.words for remark in said if not remark.doubt)
    cautions = [f"Caution: {remark.words}" for remark in said if remark.doubt]
    return [plain_words] * bool(plain_words) + cautions


def _step(step: Step, scene: Scene, pane: Pane) -> Part:
    title = f"Step {step.number + 1}: {step.title}"
    if isinstance(figure := scene.figure, TuneOne):
        title += f" ({NAMES[figure.method]})"
    words = [figure.caption(scene.view)] * (step is not ASK) + _for_readers(step.remarks(scene))
    return Part(
        title, words, None if step in (ASK, HOLD_OUT, BASELINE) else draw_picture(scene, pane)
    )


def _lines_of(picture: Canvas) -> list[Line]:
    """Down to the last row that has anything on it."""
    lines = [
        [Span(char, Role(ink), Role(paper)) for char, ink, paper in zip(*row, strict=True) if char]
        for row in zip(picture.chars, picture.inks, picture.papers, strict=True)
    ]
    while lines and all(span.text == " " for span in lines[-1]):
        lines.pop()
    return lines


def markdown(report: Sequence[Part]) -> Iterator[str]:
    for i, (title, words, picture, repeat) in enumerate(report):
        blocks = [f"{'##' if i else '#'} {escaped(title)}"]
        blocks += [fenced(plain(picture))] if picture else []
        blocks += [*map(escaped, words), *[fenced([repeat], "sh")] * bool(repeat)]
        yield "\n" * bool(i) + "\n\n".join(blocks) + "\n"


def lines(report: Sequence[Part], pane: Pane) -> list[Line]:
    found: list[Line] = []
    for title, words, picture, repeat in report:
        found += [*paragraph(title, pane, Role.HEADING), []]
        found += [*_lines_of(picture), []] if picture else []
        found += [line for text in words for line in (*paragraph(text, pane), Line())]
        found += paragraph(repeat, pane, Role.FORMULA) if repeat else []
    return found
