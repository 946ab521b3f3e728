"""A visit to the lab: the learner's choices, how each page was left, and what came before."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from tui.draw.canvas import Line, Span
from tui.figures.core.scene import Scene
from tui.figures.parts.sampled import Sampled
from tui.figures.parts.values import class_look
from tui.lab.advice import with_keys
from tui.lab.journal import Journal
from tui.lab.models import FEW_ROWS, Models
from tui.lab.pages import ASSESS, CARD, EXPLAIN, PAGES, TEST, Page, Setup
from tui.lab.sources import Source
from tui.lab.watching import Axes
from tui.tables import bundled


class Visit(NamedTuple):
    """A page as it was left, with what it was made from."""

    page: Page
    scene: Scene
    setup: Setup
    basis: object

    def cautions(self) -> list[str]:
        """What a reader of this figure must know, and cannot see in it."""
        page, models, figure = self.page, self.setup.models, self.scene.figure
        said = [models.sample_note(sampled=page.is_sampled)]
        if page.model == "tree" and models.data.n < FEW_ROWS and not models.tuned.get("tree"):
            said.append("With so few rows, a leaf may hold just one.")
        if page.axes and isinstance(figure, Sampled):
            said += figure.plane.held()
        if page is TEST:
            said += map(with_keys, self.setup.journal.test_cautions(models))
        return [text for text in said if text]


def class_key(page: Page, models: Models) -> Line:
    """Every class's mark. A chart's own key has room for only a few."""
    levels = models.data.target.levels if page.axes == "map" else ()
    looks = ((level, *class_look(code)) for code, level in enumerate(levels))
    return [Span(f"{mark}\u00a0{level}\u00a0 ", ink) for level, mark, ink in looks]


@dataclass(eq=False)
class Bench:
    models: Models
    source: Source | None
    """None for a simulated world."""
    axes: dict[str, Axes] = field(default_factory=dict)
    journal: Journal = field(default_factory=Journal)
    left: dict[Page, Visit] = field(default_factory=dict)
    outdated: list[Visit] = field(default_factory=list)
    """Pages from before a change of mind, waiting to be written up."""
    earlier: dict[str, None] = field(default_factory=dict)
    """Those pages as Markdown, in order. The words take far less memory than the models."""
    inputs: set[Path] = field(default_factory=set)
    """The files that have been read."""

    @property
    def name(self) -> str:
        return self.models.study.table.name

    @property
    def pages(self) -> list[Page]:
        return [page for page in PAGES if not page.why_not(self.models)]

    def files_read(self) -> set[Path]:
        """No output may replace one."""
        tests = filter(None, [self.models.study.asks.test])
        return {
            *self.inputs,
            *map(bundled.locate, tests),
            *([self.source.path] if self.source else []),
        }

    def setup(self, page: Page) -> Setup:
        axes, names = self.axes.get(page.axes, ()), {f.name for f in self.models.data.features}
        return Setup(self.models, axes if names.issuperset(axes) else (), self.journal)

    def basis(self, page: Page) -> object:
        """All that a page rests on. While this stays equal, the page is up to date."""
        setup = self.setup(page)
        return setup.models.basis, setup.axes, page.rests_on(setup)

    def visit(self, page: Page, scene: Scene) -> Visit:
        return Visit(page, scene, self.setup(page), self.basis(page))

    def retire(self) -> None:
        """Set aside the pages that no longer show the learner's choices."""
        self.inputs = self.files_read()  # A test file stays an input after it is given up.
        for page, visit in list(self.left.items()):
            if visit.basis != self.basis(page):
                self.outdated.append(self.left.pop(page))

    def opening(self, page: Page) -> Scene:
        """A page as it starts. This may fit a model."""
        setup = self.setup(page)
        try:
            scene = page.opening(setup)
        except InputError as error:
            raise InputError(with_keys(str(error))) from None
        if page is CARD or (page.stage in (ASSESS, EXPLAIN) and page is not TEST):
            self.journal.note(setup.models, setup.models.fit())
        return scene

    def scene(self, page: Page) -> Scene:
        """As it was left, or else as it starts."""
        self.retire()
        return self.left[page].scene if page in self.left else self.opening(page)
