"""Diversity on MDGPLIB, on one thread, against TPSDP's published mean and best of 20 runs"""
from collections.abc import Iterator
from functools import partial
from statistics import mean
from typing import Any

import numpy as np
import pandas as pd

import anticlust

from .harness import Case, Row, Settings
from .problems import read_mdgp

# The published values have three decimals.
ROUNDING = 0.0005


def instance(settings: Settings, published: Any) -> Row:
    matrix, limits = read_mdgp(settings.data / "mdgplib" / f"{published.instance}.txt")
    distance = anticlust.Distance.from_matrix(matrix)
    seconds = settings.share * published.seconds_per_run

    def most_diverse(objective: str, seed: int) -> float:
        labels = anticlust.split(distance, size_limits=limits, objective=objective, diversity="sum",
                                 time=seconds, seed=seed, threads=1).pick("diversity").labels
        assert all(least <= size <= greatest
                   for size, (least, greatest) in zip(np.bincount(labels), limits))
        return float(matrix[labels[:, np.newaxis] == labels].sum()) / 2

    values = [most_diverse("diversity", seed) for seed in settings.seeds]
    front = mean(most_diverse("front", seed) for seed in settings.seeds) / mean(values) - 1
    gap = mean(values) / published.mean - 1
    reached = bool(max(values) >= published.best - ROUNDING)
    return Row(f"mean {mean(values):,.1f} ({gap:+.3%}), best {max(values):,.3f}"
               f"{' (reaches theirs)' if reached else ''} in {seconds:g} s; "
               f"the front's first point {front:+.2%}",
               f"mean {published.mean:,.1f}, best {published.best:,.3f} "
               f"in {published.seconds_per_run} s",
               "their mean; the front within 0.3% of ours", bool(gap >= 0 and front >= -0.003),
               {"gap": gap, "reached": reached})


def summary(rows: list[Row]) -> Row:
    gap = mean(row.figures["gap"] for row in rows)
    reached = sum(row.figures["reached"] for row in rows)
    return Row(f"{gap:+.3%} on average; their best reached on {reached} of {len(rows)}", "",
               "their best on 15 of 18", 18 * reached >= 15 * len(rows))


def cases(settings: Settings) -> Iterator[Case]:
    published = pd.read_csv(settings.data / "mdgplib" / "tpsdp.csv")
    for row in published.sort_values(["seconds_per_run", "instance"]).itertuples():
        yield Case(row.instance, partial(instance, settings, row))
