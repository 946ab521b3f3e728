"""Names for array shapes. Throughout the engine, n counts rows and p counts predictors."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Vector: TypeAlias = NDArray[np.float64]
Matrix: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = NDArray[np.uint32]
"""Row numbers for compiled loops. Having no sign, they need no check for counting from the end."""
Records: TypeAlias = NDArray[Any]
"""An array with named fields. In a compiled loop, `records[i].name` reads or sets one."""
