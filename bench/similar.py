"""Similar rows: optimal pairs, and balanced k-means by its sum of squares"""
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from .command import Split, as_file, split
from .harness import Case, Row, Settings, duration
from .problems import normal

RATINGS = ["rating_consistent", "rating_inconsistent", "syllables", "frequency"]
BEST_PAIRS = 38.58095


def all_alike(settings: Settings, table: pd.DataFrame, *options: object) -> Split:
    table = table.add_prefix("x")
    names = ",".join(table.columns)
    with as_file(table) as path:
        return split(settings.command, path, "--columns", names, "--similar", names,
                     "--distance", "euclidean", *options)


def word_pairs(settings: Settings) -> Row:
    words = pd.read_csv(settings.data / "schaper2019.csv")[RATINGS]
    result = all_alike(settings, words, "--size", 2, "--scale", "sd").result
    total = result["front"][0]["diversity"]
    return Row(f"{total:.5f}, {result['outcome']}", "", f"{BEST_PAIRS}, proved",
               round(total, 5) == BEST_PAIRS and result["outcome"] == "optimal")


def many_pairs(settings: Settings, columns: int) -> Row:
    done = all_alike(settings, pd.DataFrame(normal(2000, columns)), "--size", 2)
    return Row(f"{done.result['outcome']} in {duration(done.seconds)}", "", "proved in 5 s",
               done.result["outcome"] == "optimal" and done.seconds <= 5)


def clusters(settings: Settings, peer: Any) -> Row:
    """The peer's figures are those of balanced_kmeans.csv, which has six digits."""
    path = Path(os.environ.get("KMEANS", "")) / "data" / f"{peer.data}.csv"
    if not path.exists():
        return Row("", "no data: set KMEANS", "", None)
    table = pd.read_csv(path, header=None).dropna(axis="columns")  # some lines end in a comma
    runs = [all_alike(settings, table, "--groups", peer.k, "--objective", "variance", "--scale",
                      "none", "--seed", seed) for seed in settings.seeds]
    centres = [table.groupby(np.array(done.result["front"][0]["labels"])).transform("mean")
               for done in runs]
    squares = float(np.median([((table - each) ** 2).to_numpy().sum() for each in centres]))
    seconds = float(np.median([done.solving_seconds for done in runs]))
    return Row(f"{squares:.6g} in {duration(seconds)}",
               f"best of ten: {peer.best_of_10:.6g} in {duration(10 * peer.mean_seconds)}",
               "as low, in that time",
               float(f"{squares:.6g}") <= peer.best_of_10 and seconds <= 10 * peer.mean_seconds)


def cases(settings: Settings) -> Iterator[Case]:
    yield Case("pairs-schaper2019", partial(word_pairs, settings))
    for columns in (2, 20):
        yield Case(f"pairs-2000x{columns}", partial(many_pairs, settings, columns))
    for peer in pd.read_csv(settings.data / "balanced_kmeans.csv").itertuples():
        yield Case(f"kmeans-{peer.data}", partial(clusters, settings, peer))
