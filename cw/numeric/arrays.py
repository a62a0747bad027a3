"""Names for the array types that signatures use."""

from typing import Any, TypeAlias

import numpy as np
import scipy.sparse as sp
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Bytes: TypeAlias = NDArray[np.uint8]
Sparse: TypeAlias = sp.csr_array

#: A square CSR matrix: symmetric, positive weights, sorted indices, empty diagonal.
Graph: TypeAlias = sp.csr_array
