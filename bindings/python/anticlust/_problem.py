"""A problem in the library: the rows, the groups, and the calls that add rules."""
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from ._context import Context
from ._distance import Distance
from ._errors import InputError
from ._native import Integers, integer, integers, library, strings
from ._rows import Key, factorize, listed, partition

# One number for each group: in order, or by the group's name.
Counts = Iterable[int] | Mapping[Any, int]
Limits = Iterable[tuple[int, int]] | Mapping[Any, tuple[int, int]]


def named_values(values: Any) -> tuple[list[Hashable] | None, list[Any]]:
    if isinstance(values, (Mapping, pd.Series)):
        return list(values.keys()), [value for _, value in values.items()]
    return None, listed(values)


def pair(value: Any, what: str) -> Integers:
    if np.shape(value) != (2,):
        raise InputError(f"{what}: {value!r} is not a pair (least, greatest)")
    return integers(value, what)


class Problem:
    def __init__(self, context: Context, distance: Distance, subset: bool) -> None:
        self.context = context
        self.rows = distance._rows
        self.handle = context.create("problem", "problem_new", distance._handle, needs=distance)
        self.group_names = pd.RangeIndex(0)
        if subset:
            self.call("allow_subset")

    def call(self, name: str, *arguments: Any) -> None:
        self.context.call(f"problem_{name}", self.handle, *arguments)

    def group_count(self) -> int:
        return int(library.anticlust_problem_groups(self.handle))

    def set_groups(self, ways: Mapping[str, Any]) -> list[Hashable] | None:
        """Takes the one way that is not None, and returns the groups' names if it has any."""
        given = [way for way, value in ways.items() if value is not None]
        if len(given) != 1:
            raise InputError(f"give exactly one of {', '.join(ways)}")
        way = given[0]
        names, values = named_values(ways[way])
        if way == "groups":
            self.call("set_groups", integer(ways[way], way))
        elif way == "size":
            self.call("set_size_range",
                      *pair([1, *values] if len(values) == 1 else values, way).tolist())
        elif way == "size_limits":
            limits = np.array([pair(value, way) for value in values], np.int32).reshape(-1, 2)
            self.call("set_size_limits", len(limits), *limits.T.copy())
        else:
            self.call(f"set_{way}", len(values), integers(values, way))
        return names

    def name_groups(self, names: Sequence[Hashable] | None) -> None:
        count = self.group_count()
        self.group_names = pd.RangeIndex(count) if names is None else pd.Index(names)
        if len(self.group_names) != count or not self.group_names.is_unique:
            raise InputError(f"the {count} groups need {count} different names, "
                             f"not {list(self.group_names[:20])}")
        self.call("set_group_names", strings(map(str, self.group_names)))

    def set_strata(self, key: Key) -> None:
        if key is not None:
            codes, values = factorize(self.rows.values(key))
            self.call("set_strata", codes, len(values))

    def groups(self, names: Iterable[Hashable]) -> Integers:
        names = listed(names)
        found: Integers = self.group_names.get_indexer(names).astype(np.int32)
        if (found < 0).any():
            raise InputError(f"there is no group {names[found.argmin()]!r}; "
                             f"the groups are {list(self.group_names[:20])}")
        return found

    def labels(self, key: Key) -> Integers:
        """Each row's group number, from its group's name; -1 where that is missing or -1."""
        codes, names = partition(self.rows.values(key))
        return np.append(self.groups(names), np.int32(-1))[codes]
