"""Scale. Imbalance is the between-group share of the total sum of squares: lower is better"""
import io
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from statistics import mean
from typing import Any

import numpy as np
import pandas as pd

import anticlust

from . import peers
from .harness import (Case, Measured, Row, Settings, duration, in_child, peak_mebibytes, run,
                      timed)
from .problems import Floats, mixed, normal, random_labels

# The levels into which ABA splits each number of groups, and its recorded seconds, which set our
# time when it is not installed.
MILLION = {10: ([10], 4.4), 100: ([100], 6.8), 10_000: ([100, 100], 13),
           100_000: ([50, 50, 40], 18)}
NO_ABA = "ABA is missing"


def imbalance(points: Floats, labels: Any) -> float:
    between = total = 0.0
    for column in points.T:
        centred = column - column.mean()
        between += (np.bincount(labels, centred)**2 / np.bincount(labels)).sum()
        total += centred @ centred
    return float(between / total)


def by_aba(points: Floats, levels: list[int]) -> Measured[float] | None:
    aba = peers.aba()
    if aba is None:
        return None
    labels = timed(partial(aba, points, levels))
    return Measured(imbalance(points, labels.value), labels.seconds)


def by_us(points: Floats, groups: int, seed: int, limit: float | None) -> Measured[float]:
    """The limit covers the whole call, with the copying of the data; None is the default effort."""
    def split() -> anticlust.Result:
        made = timed(lambda: anticlust.Distance(points, "euclidean", threads=1),
                     clock=time.perf_counter)
        seconds = limit and max(0.8 * (limit - made.seconds), 0.001)
        return anticlust.split(made.value, groups, objective="variance", time=seconds, seed=seed)

    result = timed(split)
    return Measured(imbalance(points, result.value.labels), result.seconds)


def show(measured: Measured[float]) -> str:
    return f"{measured.value:.2g} in {duration(measured.seconds)}"


def public(settings: Settings, name: str, groups: int) -> Row:
    points = pd.read_csv(settings.data / f"{name}.csv").to_numpy(float)
    theirs = by_aba(points, [groups])
    target = "lower in less time, and lower at default effort"
    default = by_us(points, groups, settings.seeds[0], None)
    if theirs is None:
        return Row(show(default), NO_ABA, target, None)
    raced = by_us(points, groups, settings.seeds[0], theirs.seconds)
    return Row(f"{show(raced)}; by default {show(default)}", f"ABA: {show(theirs)}", target,
               max(raced.value, default.value) < theirs.value and raced.seconds < theirs.seconds)


def million_by_us(groups: int, seed: int, limit: float) -> Measured[float]:
    return by_us(normal(1_000_000, 10), groups, seed, limit)


def million(settings: Settings, groups: int) -> Row:
    levels, recorded = MILLION[groups]
    theirs = by_aba(normal(1_000_000, 10), levels)
    seconds = theirs.seconds if theirs else recorded
    fifth, equal = (in_child(partial(million_by_us, groups, settings.seeds[0], limit))
                    for limit in (seconds / 5, seconds))
    peak = max(fifth.mebibytes, equal.mebibytes)
    met = None if theirs is None else (
        fifth.value <= theirs.value and fifth.seconds <= seconds / 5
        and equal.value <= theirs.value / 2 and equal.seconds <= seconds and peak < 500)
    return Row(f"{show(fifth)}; {show(equal)}; {peak:.0f} MiB with Python and the data",
               f"ABA: {show(theirs)}" if theirs else NO_ABA,
               "as low in a fifth of the time; half in equal time; 500 MiB", met)


def stratified_labels(frame: pd.DataFrame, groups: int) -> pd.Series:
    """Deals each combination of categories round the groups, in random order."""
    categories = list(frame.select_dtypes("category"))
    order = frame.sample(frac=1, random_state=1).sort_values(categories, kind="stable").index
    return pd.Series(np.arange(len(frame)) % groups, order)


def mixed_command(settings: Settings, groups: int) -> Row:
    frame = mixed(100_000)
    frame["level"] = frame.level.cat.as_unordered()
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        frame.to_csv(file.name, index=False)
        done = run(settings.command, "split", file.name, "--groups", groups)
    distance = anticlust.Distance(frame)
    ours = distance.evaluate(pd.read_csv(io.StringIO(done.value)).group)
    theirs = distance.evaluate(stratified_labels(frame, groups))
    return Row(f"diversity {ours.diversity:,.0f}, dispersion {ours.dispersion:.4f} in "
               f"{duration(done.seconds)}, {done.mebibytes:.0f} MiB",
               f"a stratified random split: {theirs.diversity:,.0f}, {theirs.dispersion:.4f}",
               "higher diversity, 1.5x the dispersion; 30 s; 1 GiB",
               ours.diversity > theirs.diversity and ours.dispersion >= 1.5 * theirs.dispersion
               and done.seconds < 30 and done.mebibytes < 1024)


def at_default_effort(objective: str, rows: int) -> Measured[float]:
    """The value is the memory that Python had taken before it made the data."""
    before = peak_mebibytes()
    data = normal(rows, 10) if objective == "variance" else mixed(rows)
    return Measured(before, timed(lambda: anticlust.split(data, 100, objective=objective,
                                                          memory="1G", threads=1)).seconds)


def growth(objective: str, rows: int) -> Row:
    few, many = (in_child(partial(at_default_effort, objective, count))
                 for count in (rows // 10, rows))
    small, large = (measured.mebibytes - measured.value for measured in (few, many))
    slower = many.seconds / few.seconds
    return Row(f"{duration(many.seconds)} ({slower:.1f}x), {large:.0f} MiB ({large / small:.1f}x)",
               f"a tenth of the rows: {duration(few.seconds)}, {small:.0f} MiB",
               "15x the time, 11x the memory", slower <= 15 and large <= 11 * small)


def both_ways(name: str, groups: int) -> Row:
    distance = anticlust.Distance(mixed(5000) if name == "gower" else normal(5000, 10), name,
                                  threads=1)
    random = mean(distance.evaluate(random_labels(5000, groups, seed)).diversity
                  for seed in range(20))
    solve = partial(anticlust.split, groups=groups, objective="diversity")
    free = timed(lambda: solve(distance, memory="64M"))
    # The default stores no matrix of such cheap distances.
    stored = timed(lambda: solve(distance.store()))
    assert free.value.figures["matrix_free"] and not stored.value.figures["matrix_free"]
    ours, theirs = (distance.evaluate(way.value.labels).diversity - random
                    for way in (free, stored))
    return Row(f"gains {ours:.5g} over random ({ours / theirs:.1%}) in {duration(free.seconds)}",
               f"our stored matrix: {theirs:.5g} in {duration(stored.seconds)}", "95%",
               ours >= 0.95 * theirs)


def cases(settings: Settings) -> Iterator[Case]:
    for name in ("abalone", "npi"):
        for groups in (5, 50, 500):
            yield Case(f"aba-{name}-{groups}-groups", partial(public, settings, name, groups))
    for groups in MILLION:
        yield Case(f"million-{groups}-groups", partial(million, settings, groups))
    yield Case("growth-variance-1000000", partial(growth, "variance", 1_000_000))
    yield Case("growth-front-300000", partial(growth, "front", 300_000))
    for name, groups in (("gower", 10), ("euclidean", 250)):
        yield Case(f"matrix-free-{name}-5000x{groups}", partial(both_ways, name, groups))
    for groups in (10, 5000):
        yield Case(f"command-mixed-100000x{groups}", partial(mixed_command, settings, groups),
                   alone=True)
