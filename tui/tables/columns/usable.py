"""Columns that are not predictors unless the user names them."""

import re

import numpy as np

from tui.tables.limits import MAX_LEVELS
from tui.tables.table import Column

_IDENTIFIER = re.compile(
    r"(.* )?(id|ids|uid|uuid|guid|key|identifier)|id .*|#|unnamed 0|(row|obs|serial|s|sl|sr) ?no"
    r"|no|nr|n°|index|idx|row|obs|row ?(names?|num|number|index)|observation|serial|record"
    r"|(user|customer|order|patient|record|row|item|product|sample|subject|student|case|account"
    r"|invoice|ticket|serial|employee|transaction|passenger|member|phone) ?(id|no|nr|num|number|#)"
)
_MANY_LEVELS = 50


def reason_to_leave_out(column: Column, is_unnamed_first: bool) -> str | None:
    n, missing = len(column.values), column.missing
    if missing == n:
        return "it has no values"
    present = n - missing
    if levels := len(column.variable.levels):
        if levels == present and (present > 2 or is_unnamed_first):
            return "it holds row names" if is_unnamed_first else "each row has a label of its own"
        if levels > MAX_LEVELS:
            return f"it has {levels:,} levels, and the limit is {MAX_LEVELS:,}"
        if levels > _MANY_LEVELS and 2 * levels > present:
            return f"its labels seldom repeat ({levels:,} levels in {present:,} rows)"
    elif column.kind == "quantitative" and (is_unnamed_first or _is_identifier(column.name)):
        values = column.values[np.isfinite(column.values)]
        # Identifiers too long for a float can round to the same one.
        distinct = len(np.unique(values)) == present or values.min() > 2**53
        restarts = is_unnamed_first and 2 * (np.diff(values) == 1).sum() > present
        if (distinct or restarts) and (values % 1 == 0).all():
            return "it holds row numbers" if is_unnamed_first else "it is an identifier"
    return None


def _is_identifier(name: str) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_.: ]+", " ", name).strip().lower()
    return bool(_IDENTIFIER.fullmatch(words))
