"""What the user may say about a file, in place of each of the reader's guesses."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["quantitative", "qualitative", "date"]

NO_HEADER = 0
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
DATE_ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader."""

    encoding: str | None = None
    separator: str | None = None
    """One character. A space stands for any run of spaces and tabs."""
    decimal: str | None = None
    """'.' or ','."""
    header: int | None = None
    """The line that holds the names, from 1, or NO_HEADER."""
    sheet: str | None = None
    """A sheet's name, or its position from 1."""
    dates: str | None = None
    """One of DATE_ORDERS."""
    missing: tuple[str, ...] | None = None
    """The only words that mean a missing value. An empty cell always does."""
    keep_rows: bool = False
    """Keep the rows that look like units, totals, notes or a repeated header."""
    keep_case: bool = False
    """Keep apart levels that differ only in letter case."""
    kinds: tuple[tuple[str, Kind], ...] = ()
    """Pairs of a column's name and its kind."""
    every_row: bool = False
    """For rows to predict, which may lack almost everything: skip only what cannot be one."""

    def with_kind(self, name: str, kind: Kind | None) -> "ReadOptions":
        """These options with one column's kind set, or left to the reader again."""
        others = tuple(pair for pair in self.kinds if pair[0] != name)
        return replace(self, kinds=(*others, (name, kind)) if kind else others)
