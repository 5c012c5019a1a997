"""Rules. A key is the name of a column, or one value for each row; a missing one binds nothing."""
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from ._errors import InputError
from ._native import RULE_KINDS, Integers, integer, strings
from ._problem import Problem
from ._rows import Key, factorize, is_name, listed

KINDS = {name: kind for kind, name in enumerate(RULE_KINDS)}


class Rule(ABC):
    """Any set of rules works with any objective."""

    @abstractmethod
    def _add(self, problem: Problem) -> None:
        """Adds this rule to the library's problem."""

    def _bookkeeping(self) -> Key:
        """The key, if its column says where rows go and not what they are like."""
        return None


def key_name(key: Key) -> str:
    name = key if is_name(key) else getattr(key, "name", None)
    return "value" if name is None else str(name)


def rows_with(problem: Problem, key: Key, value: Hashable) -> Integers:
    rows = np.flatnonzero(problem.rows.values(key).isin([value])).astype(np.int32)
    if not len(rows):
        raise InputError(f"no row has {key_name(key)} = {value!r}")
    return rows


@dataclass(frozen=True, eq=False)
class SetRule(Rule):
    """Binds the rows that share a value of `key`, or the `rows` with these labels."""

    key: Key = None
    rows: Iterable[Hashable] | None = None
    _kind: ClassVar[int]

    def __post_init__(self) -> None:
        if (self.key is None) == (self.rows is None):
            raise InputError(f"{type(self).__name__} takes either a key or rows=")

    def _codes(self, problem: Problem) -> tuple[Integers, list[Any]]:
        return factorize(problem.rows.values(self.key))

    def _add(self, problem: Problem) -> None:
        if self.rows is not None:
            rows = np.unique(problem.rows.positions(self.rows))
            problem.call("add_rule", self._kind, None, len(rows), rows)
        else:
            codes, values = self._codes(problem)
            problem.call("add_rules", self._kind, codes, len(values), 1,
                         f"{key_name(self.key)} = ", strings(map(format, values)))

    def _bookkeeping(self) -> Key:
        return None if self._kind == KINDS["balance"] else self.key


class Together(SetRule):
    """Rows with the same value, or the `rows` named, share a group."""

    _kind = KINDS["together"]


class Apart(SetRule):
    """No two rows with the same value, or of the `rows` named, share a group."""

    _kind = KINDS["apart"]


class Balance(SetRule):
    """Each value's count in each group is its proportional share, rounded up or down."""

    _kind = KINDS["balance"]


class Avoid(SetRule):
    """A wish: as few pairs as possible who share a value, such as an earlier group, meet again."""

    _kind = KINDS["avoid"]


class Required(SetRule):
    """The rows whose value is true, or the `rows` named, are not left out of a subset."""

    _kind = KINDS["required"]

    def _codes(self, problem: Problem) -> tuple[Integers, list[Any]]:
        codes, values = super()._codes(problem)
        for code, value in enumerate(values):
            if value not in (True, False):
                raise InputError(f"Required takes True and False, not {key_name(self.key)} = "
                                 f"{value}")
            if not value:
                codes[codes == code] = -1
        return codes, values


@dataclass(frozen=True, eq=False)
class NoLone(Rule):
    """Each group has none of the rows with this value, or at least two."""

    key: Key
    value: Hashable = True

    def _add(self, problem: Problem) -> None:
        rows = rows_with(problem, self.key, self.value)
        problem.call("add_rule", KINDS["no_lone"], f"{key_name(self.key)} = {self.value}",
                     len(rows), rows)


@dataclass(frozen=True, eq=False)
class Quota(Rule):
    """Each group has from `least` to `greatest` of the rows with this value."""

    key: Key
    value: Hashable
    least: int = 0
    greatest: int | None = None

    def _add(self, problem: Problem) -> None:
        rows = rows_with(problem, self.key, self.value)
        least = integer(self.least, "least")
        greatest = max(least, len(rows)) if self.greatest is None else self.greatest
        problem.call("add_quota", f"{key_name(self.key)} = {self.value}", len(rows), rows, least,
                     integer(greatest, "greatest"))


@dataclass(frozen=True, eq=False)
class Fixed(Rule):
    """A value that is not missing names the row's group."""

    key: Key

    def _add(self, problem: Problem) -> None:
        labels = problem.labels(self.key)
        name = str(self.key) if is_name(self.key) else None
        for row in np.flatnonzero(labels >= 0).tolist():
            problem.call("add_placement", KINDS["fixed"], name, row, 1, labels[row:row + 1])

    def _bookkeeping(self) -> Key:
        return self.key


@dataclass(frozen=True, eq=False)
class Placement(Rule):
    rows: Hashable | Iterable[Hashable]
    groups: Hashable | Iterable[Hashable]
    _kind: ClassVar[int]

    def _add(self, problem: Problem) -> None:
        groups = pd.unique(problem.groups(listed(self.groups)))
        for row in problem.rows.positions(listed(self.rows)).tolist():
            problem.call("add_placement", self._kind, None, row, len(groups), groups)


class Allow(Placement):
    """The rows with these labels go to none but these groups."""

    _kind = KINDS["allow"]


class Forbid(Placement):
    """The rows with these labels go to none of these groups."""

    _kind = KINDS["forbid"]
