"""What the lab has found, as Markdown; and one figure, as text or SVG."""

import re
from collections.abc import Iterator, Sequence

from engine import work
from engine.errors import InputError
from tui.draw import numbers
from tui.draw.canvas import Canvas, Line, Pane
from tui.draw.glyphs import Glyphs
from tui.draw.palette import plain
from tui.draw.svg import svg
from tui.draw.text import paragraph, sheet, wrap
from tui.figures.core.scene import draw_picture
from tui.figures.parts.values import error_name, error_text
from tui.lab.bench import Bench
from tui.lab.outline import Outline
from tui.lab.pages import Page
from tui.lab.profiles import KINDS, profiles

MOST_RULES = 500
PANE = Pane(100, 26)
_MARKUP = re.compile(r"[\\`*\[\]<>|&~$#@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_OPENS_A_LIST = re.compile(r"^(\d*)([-+.)])(?= )")


def escaped(text: str) -> str:
    """Text that Markdown shows as it is: no emphasis, link, tag, formula or new cell."""
    safe = _MARKUP.sub(r"\\\g<0>", Glyphs.UNICODE.printed(text))
    return _OPENS_A_LIST.sub(r"\1\\\2", safe)


def fenced(lines: Sequence[str]) -> str:
    text = "\n".join(lines).strip("\n")
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def report(bench: Bench) -> Iterator[str]:
    """The table, the pruned tree and the comparison, and every figure that has been looked at."""
    pages = [p for p in bench.pages if p.in_every_report or (p in bench.left and not p.is_walk)]
    parts = len(pages) + 1
    with work.part(0, parts):
        blocks = [*_table(bench), *_tree(bench)]
    for i, page in enumerate(pages, 1):
        with work.part(i, parts):
            blocks += _figure(bench, page)
    yield "\n\n".join(blocks) + "\n"


def _table(bench: Bench) -> Iterator[str]:
    study, data = bench.models.study, bench.models.data
    yield f"# Predicting {escaped(data.target.name)} in {escaped(bench.name)}"
    task = f"Classification into {data.classes} classes" if data.classes else "Regression"
    yield (
        f"{task}, from {numbers.count(data.p, 'predictor')}, on {data.n:,} of "
        f"{numbers.count(study.table.n, 'row')}."
    )
    if not bench.source:
        yield "The rows are simulated."
    elif bench.source.credit:
        yield escaped(bench.source.credit)
    yield "## Columns"
    used = dict.fromkeys(study.features, "predictor") | {study.target: "response"}
    rows = ["| Column | Use | Kind | Missing | Summary |", "| --- | --- | --- | ---: | --- |"]
    for column, profile in zip(study.table.columns, profiles(study.table, study.log), strict=True):
        name = "log " * (column.name in study.log) + column.name
        use, kind = used.get(column.name, "left out"), KINDS[column.kind]
        cells = (name, use, kind, f"{profile.missing:,}", profile.summary)
        rows.append(f"| {' | '.join(map(escaped, cells))} |")
    yield "\n".join(rows)
    if bench.source:
        yield "## How the table was read"
        yield "\n".join(f"- {escaped(note)}" for note in study.notes)


def _tree(bench: Bench) -> Iterator[str]:
    models = bench.models
    fit, tree, rules = models.pruned, models.pruning.tree, models.rules
    data, grown = fit.data, models.pruning.pruning.tree.leaves
    yield "## The pruned tree"
    words = [
        f"It keeps {tree.leaves:,} of {numbers.count(grown, 'leaf', 'leaves')}, grown with at "
        f"least {numbers.count(rules.min_leaf, 'row')} in a leaf and {rules.min_split:,} to split.",
        f"Its training {error_name(data)} is {error_text(data, fit.train_error)}.",
    ]
    if fit.cv_error is not None and fit.cv_se is not None:
        error, se = (error_text(data, value) for value in (fit.cv_error, fit.cv_se))
        words.append(f"Cross-validated, it is {error}, with a standard error of {se}.")
    words += ["That score also chose the size, so it is a little optimistic."] * bool(fit.chosen)
    yield " ".join([*words, models.sample_note("tree")]).strip()
    yield "\n".join(f"- {escaped(rule)}" for rule in Outline(tree, "").rules(MOST_RULES))


def _figure(bench: Bench, page: Page) -> list[str]:
    try:
        scene = bench.scene(page).settled()
        picture = fenced(plain(_over(draw_picture(scene, PANE), _key(bench, page))))
    except InputError as error:
        return [f"## {page.title}", escaped(str(error))]
    figure, view = scene.figure, scene.view
    redrawn = ["The rows, folds or trees were drawn afresh for this figure."] * bool(
        figure.resamples
    )
    said = [figure.caption(view), figure.describe(view), *bench.cautions(page, scene), *redrawn]
    return [f"## {page.title}", picture, *map(escaped, said)]


def figure_text(bench: Bench, page: Page) -> Iterator[str]:
    yield "\n".join(plain(_standing_alone(bench, page))) + "\n"


def figure_svg(bench: Bench, page: Page) -> Iterator[str]:
    yield from svg(_standing_alone(bench, page), f"{bench.name}: {page.title}")


def _standing_alone(bench: Bench, page: Page) -> Canvas:
    """The picture, over its caption and cautions."""
    scene = bench.scene(page).settled()
    said = [scene.figure.caption(scene.view), *bench.cautions(page, scene)]
    lines = [*_key(bench, page), *(line for text in said for line in paragraph(text, PANE))]
    return _over(draw_picture(scene, PANE), lines)


def _key(bench: Bench, page: Page) -> list[Line]:
    return wrap(key, PANE) if (key := bench.class_key(page)) else []


def _over(picture: Canvas, lines: Sequence[Line]) -> Canvas:
    canvas = Canvas(PANE.sized(height=PANE.height + 1 + len(lines)))
    canvas.paste(picture, 0, 0)
    canvas.paste(sheet(lines, PANE.sized(height=len(lines))), 0, PANE.height + 1)
    return canvas
