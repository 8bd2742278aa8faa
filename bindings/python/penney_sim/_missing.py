"""Missing values, which the library knows by the mark `NaN`."""

import math
import sys

import numpy

from ._values import several

MARK = "NaN"


def is_skipped(skip: object) -> bool:
    """Whether `skip=` drops them."""
    return any(str(mark).lower() == MARK.lower() for mark in several(skip))


def marked(value: object, marks_none: bool) -> object:
    """`value`, with the mark for each missing value in it. `None` is otherwise JSON's `null`."""
    if isinstance(value, numpy.ndarray | numpy.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return [each if isinstance(each, str | int) else marked(each, marks_none) for each in value]
    # pandas is never imported here: if this is its value, it has been.
    pandas = sys.modules.get("pandas")
    is_missing = (
        (isinstance(value, float) and math.isnan(value))
        or (value is None and marks_none)
        or (pandas is not None and value is pandas.NA)
    )
    return MARK if is_missing else value
