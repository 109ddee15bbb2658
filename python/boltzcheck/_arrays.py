"""From whatever holds numbers to the arrays that the library reads, without changing a value."""
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._call import Error


def to_numpy(value: Any) -> NDArray[Any]:
    if hasattr(value, "detach"):  # A PyTorch tensor. NumPy has no bfloat16.
        tensor = value.detach().cpu()
        value = (tensor.double() if tensor.is_floating_point() else tensor).numpy()
    elif hasattr(value, "toarray"):  # A sparse matrix.
        value = value.toarray()
    return np.asanyarray(value)


def exact_array(value: object, name: str) -> NDArray[Any]:
    """Contiguous, and of uint8 or float64."""
    try:
        array = to_numpy(value)
    except (TypeError, ValueError) as error:
        raise Error(f"{name}: not an array: {error}") from error
    if array.dtype.kind not in "biufO":
        raise Error(f"{name}: real numbers are needed, not {array.dtype.name}")
    if isinstance(array, np.ma.MaskedArray) and array.mask.any():
        raise Error(f"{name}: some entries are masked")
    if array.dtype in (np.bool_, np.uint8):
        return np.asarray(array, dtype=np.uint8, order="C")
    try:
        doubles = np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise Error(f"{name}: not an array of numbers: {error}") from error
    # NumPy would compare long integers as doubles, so those are compared as Python's.
    if array.dtype.kind in "iu" and np.abs(doubles).max(initial=0) >= 2**53:
        array = array.astype(object)
    if (array.dtype == object or array.itemsize > 8) and not np.all(array == doubles):
        raise Error(f"{name}: not every entry is exactly a float64; round them, or use a JSON model file")
    return doubles


def _holds_numbers(value: object) -> bool:
    if hasattr(value, "detach") or hasattr(value, "toarray"):
        return True
    if isinstance(value, (list, tuple)):
        return all(map(_holds_numbers, value))
    if isinstance(value, int):
        return abs(value) <= 2**53  # Else it is a seed, say.
    return np.asarray(value).dtype.kind in "biufc"


def named_arrays(mapping: Mapping[Any, object], prefix: str = "") -> dict[str, object]:
    """Nested mappings give dotted names. What is neither numbers nor text is no part of a model."""
    arrays: dict[str, object] = {}
    for key, value in mapping.items():
        name = f"{prefix}{key}"
        found: dict[str, object] = {}
        if isinstance(value, np.ndarray) and value.dtype.kind in "SU" and value.size == 1:
            value = value.item()
        if isinstance(value, (list, tuple)) and any(getattr(item, "ndim", 0) > 1 for item in value):
            value = dict(enumerate(value))  # The weights of several layers.
        if isinstance(value, Mapping):
            found = named_arrays(value, name + ".")
        elif isinstance(value, (str, bytes)):
            found[name] = value if isinstance(value, bytes) else value.encode(errors="replace")
        elif _holds_numbers(value):
            found[name] = exact_array(value, name)
        if twice := arrays.keys() & found.keys():
            raise Error(f"two arrays have the name {min(twice)!r}")
        arrays |= found
    return arrays
