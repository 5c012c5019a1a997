"""The problems that several families of benchmarks use."""
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
from scipy.spatial.distance import pdist, squareform

Floats = npt.NDArray[np.float64]

RATINGS = ["rating_consistent", "rating_inconsistent", "syllables", "frequency"]
LEVELS = ["low", "middle", "high", "top"]


class Problem(NamedTuple):
    """The first rows of a public data set, in equal groups, under Euclidean distance."""

    data: str
    rows: int
    groups: int

    def __str__(self) -> str:
        return f"{self.data}-{self.rows}x{self.groups}"

    def points(self, folder: Path) -> Floats:
        frame = pd.read_csv(folder / f"{self.data}.csv", nrows=self.rows,
                            float_precision="round_trip")
        if self.data == "schaper2019":
            frame = frame[RATINGS] / frame[RATINGS].std()
        return np.ascontiguousarray(frame, dtype=np.float64)

    def matrix(self, folder: Path) -> Floats:
        return np.asarray(squareform(pdist(self.points(folder))))


def matrix_of_pairs(rows: int, lines: list[str]) -> Floats:
    """Each line gives two rows, counted from 0, and their distance."""
    first, second, distance = np.loadtxt(lines, unpack=True)
    matrix = np.zeros((rows, rows))
    matrix[first.astype(int), second.astype(int)] = distance
    return matrix + matrix.T


def read_mdgp(path: Path) -> tuple[Floats, list[tuple[int, int]]]:
    """An MDGPLIB instance: its matrix, and each group's least and greatest size."""
    head, *lines = path.read_text().splitlines()
    rows, _, _, *limits = head.split()
    return (matrix_of_pairs(int(rows), lines),
            list(zip(map(int, limits[::2]), map(int, limits[1::2]))))


def normal(rows: int, columns: int) -> Floats:
    return np.random.default_rng(1).standard_normal((rows, columns))


def mixed(rows: int) -> pd.DataFrame:
    """A synthetic table: five numeric columns, four nominal ones and an ordinal one."""
    random = np.random.default_rng(1)
    frame = pd.DataFrame(random.standard_normal((rows, 3)), columns=["x", "y", "z"])
    frame["income"] = random.lognormal(size=rows)
    frame["age"] = random.integers(18, 80, rows)
    for name, values in {"sex": 2, "arm": 3, "site": 6, "region": 12}.items():
        frame[name] = pd.Categorical.from_codes(random.integers(values, size=rows),
                                                [f"{name}{value}" for value in range(values)])
    frame["level"] = pd.Categorical.from_codes(random.integers(4, size=rows), LEVELS, ordered=True)
    return frame.round(5)


def mixed_nominal(rows: int) -> pd.DataFrame:
    """The same without the ordinal column, whose order a CSV file would lose."""
    return mixed(rows).drop(columns="level")


def varied(number: int) -> tuple[pd.DataFrame, int]:
    """A synthetic table and its number of groups. Twenty in a row have from 40 to 500 rows.

    Two to five numbers are correlated, and normal, skewed or on a short scale. Two or three
    columns of categories have uneven shares, and one column in five lacks some cells.
    """
    random = np.random.default_rng(number)
    rows = round(40 * 12.5 ** (number % 20 / 19))
    common = random.standard_normal(rows)
    shapes: list[Callable[[Any], Any]] = [
        lambda x: x, lambda x: np.exp(0.8 * x), lambda x: np.clip(np.round(x + 3), 1, 5),
        lambda x: np.round(40 + 12 * x)]
    table = pd.DataFrame(index=range(rows))
    for column in range(random.integers(2, 6)):
        cells = random.uniform(0, 0.8) * common + random.standard_normal(rows)
        table[f"x{column}"] = shapes[random.integers(4)](cells).round(4)
    for column in range(random.integers(2, 4)):
        values = random.integers(2, 6)
        table[f"c{column}"] = random.choice(list("abcde"[:values]), rows,
                                            p=random.dirichlet([4] * values))
    for name in table:
        table[name] = table[name].mask(random.random(rows) < 0.08 * (random.random() < 0.2))
    return table, int(random.integers(2, min(8, rows // 12) + 1))


def random_labels(rows: int, groups: int, seed: int) -> npt.NDArray[np.int64]:
    return np.random.default_rng(seed).permutation(np.arange(rows) % groups)
