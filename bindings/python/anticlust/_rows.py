"""Finds rows by their labels, and values that are given for each row."""
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._errors import InputError
from ._native import Integers

# The name of a column, or one value for each row: a sequence, or a Series or dict by row label.
Key = Hashable | npt.ArrayLike | Mapping[Any, Any]


def is_name(key: object) -> bool:
    return key is not None and not pd.api.types.is_list_like(key)


def listed(values: Any) -> list[Any]:
    """Lets one name stand for a list of one."""
    return [values] if is_name(values) else list(values)


def column(frame: pd.DataFrame, name: object) -> pd.Series:
    if name not in frame.columns:
        raise InputError(f"there is no column {name!r}; the columns are {list(frame.columns[:20])}")
    if frame[name].ndim > 1:
        raise InputError(f"more than one column is named {name!r}")
    return frame[name]


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows of the user's data. Without a frame, their labels are their positions."""

    index: pd.Index
    frame: pd.DataFrame | None = None

    @classmethod
    def of(cls, data: object, count: int) -> "Rows":
        if isinstance(data, pd.DataFrame):
            return cls(data.index, data.copy(deep=False))
        return cls(pd.RangeIndex(count))

    def positions(self, labels: Iterable[Hashable]) -> Integers:
        if not self.index.is_unique:
            label = self.index[self.index.duplicated()][0]
            raise InputError(f"rows cannot be found by label, because two are labelled {label!r}")
        labels = listed(labels)
        found: Integers = self.index.get_indexer(labels).astype(np.int32)
        if (found < 0).any():
            raise InputError(f"no row has the label {labels[found.argmin()]!r} in the index")
        return found

    def values(self, key: Key) -> pd.Series:
        """One value for each row, in the rows' order."""
        if is_name(key):
            if self.frame is None:
                raise InputError(f"the data is not a frame, so it has no column {key!r}: "
                                 "give one value for each row")
            return column(self.frame, key)
        if isinstance(key, Mapping) or (isinstance(key, pd.Series) and self.frame is not None):
            return self.aligned(pd.Series(key, dtype=None if len(key) else object))
        shape = np.asarray(key).shape
        if shape != (len(self.index),):
            raise InputError(f"expected one column's name, or one value for each of "
                             f"{len(self.index)} rows, not values of shape {shape}")
        return pd.Series(key)

    def aligned(self, values: pd.Series) -> pd.Series:
        if values.index.equals(self.index):
            return values
        if not values.index.is_unique:
            raise InputError("values cannot be matched to rows, because their index repeats")
        self.positions(values.index)
        return values.astype(object).reindex(self.index)


def factorize(values: pd.Series) -> tuple[Integers, list[Any]]:
    """Each row's number among the distinct values; -1 for a missing or empty one."""
    codes, distinct = pd.factorize(values.mask(values.isin([""])).array)
    return codes.astype(np.int32), distinct.tolist()


def partition(values: pd.Series) -> tuple[Integers, list[Any]]:
    """The same for the names of groups, where -1 too stands for no group."""
    return factorize(values.astype(object).mask(values.isin([-1])))
