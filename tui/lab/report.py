"""All that the learner has done in the lab, as Markdown; and one figure, as text or SVG."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from engine import work
from engine.assessment.fitting import PrunedTree
from engine.errors import InputError
from engine.wording import counted
from tui.draw.canvas import Canvas, Line, Pane
from tui.draw.numbers import leaves
from tui.draw.palette import plain
from tui.draw.svg import svg
from tui.draw.text import paragraph, sheet, wrap
from tui.figures.core.scene import draw_picture
from tui.lab.assessing import model_cautions, tested
from tui.lab.bench import Bench, Visit, class_key
from tui.lab.journal import fit_command
from tui.lab.markdown import bullets, escaped, fenced, table
from tui.lab.outline import Outline
from tui.lab.pages import CARD, CAUTIONS, PAGES, TEST, TUNE, WALK, Page
from tui.lab.profiles import KINDS, profiles
from tui.lab.score_words import measures_text, model_text, score_text, settings_text

MOST_RULES = 500
PANE = Pane(100, 26)


def report(bench: Bench) -> Iterator[str]:
    bench.retire()
    write_up(bench)
    with work.stage(0, 0.8):
        blocks = [*_table(bench), *_model(bench), *_history(bench)]
    visits = [bench.left[page] for page in PAGES if page in bench.left and page is not CAUTIONS]
    for i, visit in enumerate(visits):
        with work.stage(0.8, 1), work.part(i, len(visits)):
            blocks += _figure(visit, "##")
    text = "\n\n".join(filter(None, blocks))
    if earlier := [step for step in bench.earlier if step.removeprefix("#") not in text]:
        text = "\n\n".join([text, "## Earlier steps", "These came before a change.", *earlier])
    yield text + "\n"


def write_up(bench: Bench) -> None:
    """Turn the outdated pages into words, and let their models go."""
    for visit in list(bench.outdated):
        if visit.page not in (CARD, CAUTIONS, TEST, WALK):  # The journal has their scores.
            blocks = _figure(visit, "###")
            bench.earlier["\n\n".join(filter(None, blocks))] = None
        bench.outdated = [other for other in bench.outdated if other is not visit]


def _table(bench: Bench) -> Iterator[str]:
    study, data, test = bench.models.study, bench.models.data, bench.models.rows.test_data
    yield f"# Predicting {escaped(data.target.name)} in {escaped(bench.name)}"
    task = f"Classification into {data.classes} classes" if data.classes else "Regression"
    yield (
        f"{task}, from {counted(data.p, 'predictor')}, on {data.n:,} of "
        f"{counted(study.table.n, 'row')}"
        + (f", with {test.n:,} more to test on." if test else ".")
    )
    yield escaped(bench.source.credit) if bench.source else "The rows are simulated."
    yield "## Columns"
    used = dict.fromkeys(study.features, "predictor") | {study.response: "response"}
    rows = (
        ("log " * (c.name in study.log) + c.name, used.get(c.name, "left out"), KINDS[c.kind],
         f"{profile.missing:,}", profile.summary)
        for c, profile in zip(study.table.columns, profiles(study.table, study.log), strict=True)
    )  # fmt: skip
    yield table(("Column", "Use", "Kind", "Missing", "Summary"), rows)
    if bench.source:
        yield "## How the table was read"
        yield bullets(study.notes)


def _model(bench: Bench) -> Iterator[str]:
    models, journal = bench.models, bench.journal
    fit = tested(models) if journal.has_tested(models) else models.fit()
    journal.note(models, fit)
    yield "## The model"
    chosen = settings_text(models.tuned.get(models.model, {}))
    yield escaped(f"{model_text(fit)}." + f" Set by hand: {chosen}." * bool(chosen))
    every = filter(None, (fit.on_training, fit.validation, fit.on_test))
    yield bullets(f"{score_text(s)} {measures_text(s) * bool(s.counts)}".strip() for s in every)
    if models.rows.test and not fit.test:
        yield "This model has not been scored on the test rows."
    yield bullets(fit.notes)
    if bench.source:
        yield "To repeat it:"
        yield fenced([fit_command(models)], "sh")
    if said := model_cautions(models, fit, journal):
        yield "## Cautions"
        yield bullets(said)
    if models.model == "tree" or WALK in bench.left:
        yield "## The pruned tree"
        pruned = cast(PrunedTree, models.fit("tree").details)
        grown = leaves(pruned.pruning.tree.leaves)
        yield f"It keeps {pruned.tree.leaves:,} of {grown}."
        yield bullets(Outline(pruned.tree, "").rules(MOST_RULES))


def _history(bench: Bench) -> Iterator[str]:
    def listed(trials: Iterable[tuple[str, str]]) -> Iterator[str]:
        for repeat, outcome in trials:
            yield escaped(outcome)
            yield fenced([repeat], "sh") * bool(bench.source)

    if len(bench.journal.tried) > 1:
        yield "## Every model tried"
        yield from listed(bench.journal.tried.items())
    looks = [trial for trials in bench.journal.tested.values() for trial in trials.items()]
    if len(looks) > bench.journal.has_tested(bench.models):
        yield "## Every look at the test rows"
        yield from listed(looks)


def _figure(visit: Visit, level: str) -> list[str]:
    page, scene, title = visit.page, visit.scene.settled(), f"{level} {visit.page.title}"
    figure, view = scene.figure, scene.view
    try:
        picture = fenced(plain(_over(draw_picture(scene, PANE), _key(visit))))
    except InputError as error:
        return [title, escaped(str(error))]
    said = [figure.caption(view), figure.describe(view), *visit.cautions()]
    said += ["The rows, folds or trees were drawn afresh for this figure."] * bool(figure.resamples)
    blocks = [title, picture, *map(escaped, said)]
    if page is TUNE:
        blocks.append(bullets(figure.working(view)))
    if page.command and not visit.setup.models.world:
        blocks.append(fenced([page.command(visit.setup, scene)], "sh"))
    return blocks


def figure_text(bench: Bench, page: Page) -> Iterator[str]:
    yield "\n".join(plain(_standing_alone(bench, page))) + "\n"


def figure_svg(bench: Bench, page: Page) -> Iterator[str]:
    yield from svg(_standing_alone(bench, page), f"{bench.name}: {page.title}")


def _standing_alone(bench: Bench, page: Page) -> Canvas:
    """The picture, over its caption and cautions."""
    visit = bench.visit(page, scene := bench.scene(page).settled())
    said = [scene.figure.caption(scene.view), *visit.cautions()]
    lines = [*_key(visit), *(line for text in said for line in paragraph(text, PANE))]
    return _over(draw_picture(scene, PANE), lines)


def _key(visit: Visit) -> list[Line]:
    return wrap(key, PANE) if (key := class_key(visit.page, visit.setup.models)) else []


def _over(picture: Canvas, lines: Sequence[Line]) -> Canvas:
    canvas = Canvas(PANE.sized(height=PANE.height + 1 + len(lines)))
    canvas.paste(picture, 0, 0)
    canvas.paste(sheet(lines, PANE.sized(height=len(lines))), 0, PANE.height + 1)
    return canvas
