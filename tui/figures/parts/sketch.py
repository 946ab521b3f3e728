"""The picture in a problem. It gives nothing away, so it has no facts and no working."""

from tui.figures.core.figure import Facts, Figure, View


class Sketch(Figure):
    def facts(self, view: View) -> Facts:
        return {}

    def working(self, view: View) -> list[str]:
        return []
