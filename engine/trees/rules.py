"""When a node may be split, and by which criterion."""

from dataclasses import dataclass

from engine.errors import InputError, suggest
from engine.trees.impurity import IMPURITIES


@dataclass(frozen=True)
class Rules:
    """An impure node with `min_split` rows is split if each side keeps `min_leaf`."""

    criterion: str = "gini"
    """gini, entropy or error. Regression always uses the RSS."""
    min_split: int = 20
    min_leaf: int = 7
    max_leaves: int | None = None

    def __post_init__(self) -> None:
        if self.criterion not in IMPURITIES:
            hint = suggest(self.criterion, IMPURITIES)
            raise InputError(f"There is no criterion '{self.criterion}'. {hint}")
        if self.min_split < 1:
            raise InputError(f"min_split must be at least 1, not {self.min_split}.")
        if self.min_leaf < 1:
            raise InputError(f"min_leaf must be at least 1, not {self.min_leaf}.")
        if self.max_leaves is not None and self.max_leaves < 1:
            raise InputError(f"max_leaves must be at least 1, not {self.max_leaves}.")


DEFAULT_RULES = Rules()
