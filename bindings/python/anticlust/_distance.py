"""Distances between rows."""
import ctypes
import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import numpy.typing as npt
import pandas as pd

from ._context import Context, Option
from ._errors import InputError
from ._native import DistanceCallback, Floats, Handle, floats, integer
from ._rows import Key, Rows, is_name, listed, partition
from ._table import Columns, Names, choose_features, make_table


class Objectives(NamedTuple):
    diversity: float
    average_diversity: float
    dispersion: float


class Distance:
    """The distances between the rows of a frame or array, computed on demand.

    `distance` names the kind, Gower by default. `columns` lists the features or maps each to its
    weight; the default is all but those in `ignore`. In an `asymmetric` column a shared False says
    nothing. Options given here are the defaults of every later call on this distance.
    """

    def __init__(self, data: npt.ArrayLike | pd.DataFrame, distance: str | None = None, *,
                 columns: Columns = None, ignore: Names = (), asymmetric: Names = (),
                 **options: Option) -> None:
        options["distance"] = distance
        context = Context(options)
        frame = data.to_frame() if isinstance(data, pd.Series) else data
        if not isinstance(frame, pd.DataFrame):
            values = as_rows(floats(data, "the cells of an array (use a frame for text)"))
            if columns is None and not listed(ignore) and not listed(asymmetric):
                handle = context.create("distance", "distance_from_array", *values.shape, values)
                self._adopt(handle, Rows.of(None, len(values)), options)
                return
            frame = pd.DataFrame(values)
        context.name_rows(frame.index)
        table = make_table(context, frame, choose_features(frame, columns, ignore), asymmetric)
        self._adopt(context.create("distance", "distance_from_table", table),
                    Rows.of(frame, len(frame)), options)

    def _adopt(self, handle: Handle, rows: Rows, options: Mapping[str, Option]) -> None:
        self._handle, self._rows, self._options = handle, rows, options
        self._raised: list[BaseException] = []

    @classmethod
    def _given(cls, name: str, rows: Rows, *arguments: Any, needs: object = None) -> "Distance":
        context = Context({})
        if rows.frame is not None:
            context.name_rows(rows.index)
        distance = cls.__new__(cls)
        distance._adopt(context.create("distance", name, len(rows.index), *arguments, needs=needs),
                        rows, {})
        return distance

    @classmethod
    def from_matrix(cls, matrix: npt.ArrayLike | pd.DataFrame) -> "Distance":
        """From a square matrix, or a condensed one as SciPy's pdist gives."""
        cells = floats(matrix, "distances")
        if cells.ndim == 2 and cells.shape[0] == cells.shape[1]:
            return cls._given("distance_from_matrix", Rows.of(matrix, len(cells)), cells)
        count = (1 + math.isqrt(1 + 8 * cells.size)) // 2
        if cells.shape != (count * (count - 1) // 2,):
            raise InputError(f"a matrix of shape {cells.shape} is neither square nor condensed")
        return cls._given("distance_from_condensed", Rows.of(None, count), cells)

    @classmethod
    def from_bits(cls, fingerprints: npt.NDArray[np.uint8]) -> "Distance":
        """Tanimoto distance between rows of packed bits, as numpy.packbits(..., axis=1) gives."""
        bits = np.ascontiguousarray(fingerprints)
        if bits.dtype != np.uint8 or bits.ndim != 2:
            raise InputError("fingerprints must be a two-dimensional array of uint8")
        return cls._given("distance_from_bits", Rows.of(None, len(bits)), bits.shape[1], bits)

    @classmethod
    def from_function(cls, count: int, function: Callable[[int, int], float]) -> "Distance":
        """From function(i, j), called with 0 <= i < j < count. It must give one value a pair."""
        raised: list[BaseException] = []

        def measure(_: object, first: int, second: int) -> float:
            try:
                return float(function(first, second))
            except BaseException as error:
                raised[:] = [error]
                return math.nan

        callback = DistanceCallback(measure)
        distance = cls._given("distance_from_callback", Rows.of(None, integer(count, "count")),
                              callback, None, needs=callback)
        # Threads would only queue for the GIL.
        distance._options, distance._raised = {"threads": 1}, raised
        return distance

    def __len__(self) -> int:
        return len(self._rows.index)

    def __repr__(self) -> str:
        return f"<anticlust.Distance between {len(self)} rows>"

    def __reduce__(self) -> str:
        raise TypeError("a Distance cannot be pickled or copied: pass the data that it was made of")

    def _context(self, options: Mapping[str, Option]) -> Context:
        context = Context({**self._options, **options})
        context.raised_by_distance = self._raised
        return context

    def matrix(self, **options: Option) -> Floats:
        """All n x n distances."""
        matrix = np.empty((len(self), len(self)))
        self._context(options).run("distance_matrix", self._handle, matrix)
        return matrix

    def condensed(self, **options: Option) -> Floats:
        """The n (n - 1) / 2 distances in the order of SciPy's pdist."""
        condensed = np.empty(len(self) * (len(self) - 1) // 2)
        self._context(options).run("distance_condensed", self._handle, condensed)
        return condensed

    def row(self, position: int) -> Floats:
        """The n distances from one row."""
        row = np.empty(len(self))
        self._context({}).run("distance_row", self._handle, integer(position, "position"), row)
        return row

    def evaluate(self, labels: Key, **options: Option) -> Objectives:
        """The exact values of a partition, however long they take; score() may estimate them."""
        codes, names = partition(self._rows.values(labels))
        values = [ctypes.c_double() for _ in Objectives._fields]
        self._context(options).run("evaluate", self._handle, len(names), codes,
                                   *(ctypes.byref(value) for value in values))
        return Objectives(*(value.value for value in values))

    def store(self, **options: Option) -> "Distance":
        """Keeps the matrix for later calls. No other thread may use this distance meanwhile."""
        self._context(options).run("distance_store", self._handle)
        return self


Data: TypeAlias = npt.ArrayLike | pd.DataFrame | Distance


def as_rows(values: Floats) -> Floats:
    if values.ndim > 2:
        raise InputError(f"the data must have one or two dimensions, not {values.ndim}")
    return values[:, np.newaxis] if values.ndim == 1 else values


def distance_of(data: Data, columns: Columns, ignore: Names, asymmetric: Names,
                keys: Iterable[object], options: Mapping[str, Any]) -> Distance:
    """The distance for one call. The columns named among `keys` are not features by default."""
    if not isinstance(data, Distance):
        others: list[Hashable] = [key for key in keys
                                  if isinstance(data, pd.DataFrame) and is_name(key)]
        return Distance(data, columns=columns, ignore=listed(ignore) + others,
                        asymmetric=asymmetric, **options)
    if columns is not None or listed(ignore) or listed(asymmetric) or (
            {"distance", "scale"} & options.keys()):
        raise InputError("give columns, ignore, asymmetric, distance and scale when you make the "
                         "Distance, not when you use it")
    return data
