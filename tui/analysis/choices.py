"""What a learner has decided in a guided project. It is all that is stored."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from tui.tables.options import ReadOptions


@dataclass(frozen=True)
class Choices:
    name: str = ""
    """The table's name: a bundled set's, or a file's without its folder."""
    path: str = ""
    """Empty for a bundled set. It is never shown."""
    options: ReadOptions = field(default_factory=ReadOptions)
    checksum: int = 0
    """Of the file, as it was when the test rows were set aside."""
    done: int = 0
    """How many steps are complete."""
    target: str = ""
    task: str | None = None
    holdout: float | None = None
    drop: tuple[str, ...] = ()
    log: tuple[str, ...] = ()
    guess: float | None = None
    """The learner's own try at a baseline: a number, or a class's code."""
    picks: Mapping[str, int] = field(default_factory=dict)
    """The value chosen for each method that has been tuned."""
    earlier_tries: int = 0
    """Models that were scored before the columns were last changed."""
    final: str = ""
    featured: str = ""
    """The predictor that the report explains."""
    headline: str = ""
    """Which rows' error the learner said that they would report."""
    conclusion: str = ""
    spent: tuple[str, ...] = ()
    """The tables whose test rows were opened in earlier projects."""

    @property
    def opened(self) -> bool:
        """Naming the score to report is what opens the test rows."""
        return bool(self.headline)

    def afresh(self, name: str, path: str = "") -> "Choices":
        """A new project, which remembers whose test rows have been seen."""
        return Choices(name, path, spent=tuple(sorted({*self.spent, *[self.name] * self.opened})))

    def dumps(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def loads(cls, text: str) -> "Choices":
        values = json.loads(text or '{"options": {}}', object_hook=_with_tuples)
        return cls(**values | {"options": ReadOptions(**values["options"])})


def _with_tuples(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_tuples(item) for name, item in value.items()}
    return tuple(map(_with_tuples, value)) if isinstance(value, list) else value
