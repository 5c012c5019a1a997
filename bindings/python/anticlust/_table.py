"""Turns a pandas frame into the library's typed columns."""
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from ._context import Context
from ._errors import InputError, warn
from ._native import Floats, Handle, floats
from ._rows import column, factorize, listed

NUMERIC, NOMINAL, ORDINAL, ASYMMETRIC = range(4)

Names = Iterable[Hashable]
# The features, or each feature with its weight.
Columns = Names | Mapping[Any, float] | None

# What pandas' infer_dtype calls the columns that are measured, not just compared.
NUMBERS = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "complex"}
DATES = {"datetime64", "datetime", "date"}
DURATIONS = {"timedelta64", "timedelta"}


def encode(values: pd.Series) -> tuple[int, Floats]:
    """A column's type, and its cells with NaN for a missing one. Time is counted in days."""
    kind = pd.api.types.infer_dtype(values, skipna=True)
    if kind in NUMBERS:
        return NUMERIC, floats(values.to_numpy() if values.notna().all() else
                               values.astype(object).fillna(np.nan), f"column {values.name!r}")
    if kind in DATES:
        return encode(pd.to_datetime(values, utc=True) - pd.Timestamp(0, tz="UTC"))
    if kind in DURATIONS:
        return encode(pd.to_timedelta(values) / pd.Timedelta(days=1))
    ordered = kind == "categorical" and values.cat.ordered
    codes = values.cat.codes.to_numpy() if ordered else factorize(values)[0]
    return ORDINAL if ordered else NOMINAL, np.where(codes < 0, np.nan, codes).astype(np.float64)


def looks_like_names(values: pd.Series) -> bool:
    return bool(pd.api.types.infer_dtype(values) == "string" and len(values) > 1
                and values.notna().all() and values.is_unique)


def warn_of_mistyped_numbers(values: pd.Series) -> None:
    """One cell such as "12 kg" makes pandas read a whole column of numbers as text."""
    if values.dtype == object or values.dtype == "string":
        distinct = pd.Series(factorize(values)[1], dtype=object)
        text = distinct[pd.to_numeric(distinct, errors="coerce").isna()]
        if 0 < len(text) < len(distinct) / 2:
            warn(f"column {values.name!r} is nominal because of cells such as {text.iloc[0]!r}, "
                 "but most of its values are numbers: mend it, or make it a categorical")


def default_features(frame: pd.DataFrame, ignore: Collection[Hashable]) -> list[Hashable]:
    features = []
    for name in frame.columns:
        if name in ignore:
            continue
        if looks_like_names(column(frame, name)):
            warn(f"column {name!r} is not a feature, because its values all differ: "
                 "make it the index, or name it in `ignore` or `columns`")
        else:
            features.append(name)
    return features


def choose_features(frame: pd.DataFrame, columns: Columns, ignore: Names) -> dict[Hashable, float]:
    ignored = [column(frame, name).name for name in listed(ignore)]
    if isinstance(columns, Mapping):
        return dict(columns)
    names = default_features(frame, ignored) if columns is None else listed(columns)
    return dict.fromkeys(names, 1.0)


def make_table(context: Context, frame: pd.DataFrame, weights: Mapping[Hashable, float],
               asymmetric: Names) -> Handle:
    asymmetric = listed(asymmetric)
    for name in asymmetric:
        if name not in weights:
            raise InputError(f"the asymmetric column {name!r} is not one of the features")
    table = context.create("table", "table_new", len(frame))
    for name, weight in weights.items():
        kind, cells = encode(column(frame, name))
        if kind == NOMINAL:
            warn_of_mistyped_numbers(frame[name])
        if name in asymmetric and kind != NUMERIC:
            raise InputError(f"the asymmetric column {name!r} must hold booleans, or 0 and 1")
        context.call("table_add_column", table, str(name),
                     ASYMMETRIC if name in asymmetric else kind, cells, float(weight))
    return table
