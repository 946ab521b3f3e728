"""A visit to the lab's figures: which page is open, and how the learner has left each."""

from dataclasses import dataclass, field, replace
from typing import Any

from tui.draw.canvas import Line, Span
from tui.figures.core.scene import Scene
from tui.figures.parts.sampled import Sampled
from tui.figures.parts.values import class_look
from tui.lab.models import FEW_ROWS, Models
from tui.lab.pages import PAGES, Axes, Page
from tui.lab.sources import Source


@dataclass(frozen=True)
class Bench:
    models: Models
    source: Source | None
    """None for a simulated world."""
    axes: Axes = ()
    left: dict[Page, Scene] = field(default_factory=dict, compare=False)
    """Each page that has been seen, as it last was."""

    @property
    def name(self) -> str:
        return self.models.study.table.name

    @property
    def pages(self) -> list[Page]:
        return [page for page in PAGES if not page.why_not(self.models.data)]

    def scene(self, page: Page) -> Scene:
        """May fit a model."""
        return self.left.get(page) or page.opening(self.models, self.axes)

    def with_axes(self, axes: Axes) -> "Bench":
        left = {page: scene for page, scene in self.left.items() if not page.has_axes}
        return replace(self, axes=axes, left=left)

    def with_models(self, **changes: Any) -> "Bench":
        return replace(self, models=replace(self.models, **changes), left={})

    def class_key(self, page: Page) -> Line:
        """Every class's mark. A chart's own key has room for only a few."""
        levels = self.models.data.target.levels if page.has_axes else ()
        looks = ((level, *class_look(code)) for code, level in enumerate(levels))
        return [Span(f"{mark}\u00a0{level}\u00a0 ", ink) for level, mark, ink in looks]

    def cautions(self, page: Page, scene: Scene) -> list[str]:
        """What a reader of this figure must know, and cannot see in it."""
        models, figure = self.models, scene.figure
        said = [models.sample_note(page.method)]
        if page.method == "tree" and models.data.n < FEW_ROWS and models.rules.min_leaf == 1:
            said.append("With so few rows, a leaf may hold just one.")
        if page.has_axes and isinstance(figure, Sampled):
            said.append(figure.plane.held())
        return [text for text in said if text]
