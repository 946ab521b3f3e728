"""What may be said about a fit. `methods` says which model listens to what."""

from dataclasses import dataclass
from typing import Any

GROWTH = ("criterion", "min_split", "min_leaf", "max_leaves")


@dataclass(frozen=True)
class Settings:
    """None leaves a setting to the model: its default, or a choice by cross-validation."""

    model: str
    seed: int = 0
    criterion: str | None = None
    min_split: int | None = None
    min_leaf: int | None = None
    max_leaves: int | None = None
    k: int | None = None
    standardise: bool = True
    degree: int | None = None
    trees: int | None = None
    features_per_split: int | None = None
    splits: int | None = None
    rate: float | None = None
    burn_in: int | None = None
    sweeps: int | None = None

    def given(self, *names: str) -> dict[str, Any]:
        """Those of the named settings that have a value."""
        return {name: value for name in names if (value := getattr(self, name)) is not None}
