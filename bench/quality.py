"""Judging the two ends of a front, for equal groups, beside other runs on the same table."""
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import numpy as np
import pandas as pd

import anticlust

from .command import as_file, split
from .harness import duration

GAIN_SHARE, DISPERSION_SHARE = 0.998, 0.98
AS_GOOD = f"{GAIN_SHARE:.1%} of the gain, {DISPERSION_SHARE:.0%} of the dispersion"


@dataclass(frozen=True)
class Quality:
    gain: float  # the diversity of the first point, less that of chance
    dispersion: float  # of the last point
    cpu_seconds: float

    def __str__(self) -> str:
        return (f"gain {self.gain:.5g}, dispersion {self.dispersion:.4f} in "
                f"{duration(self.cpu_seconds)}")

    def shares_of(self, others: Sequence["Quality"]) -> tuple[float, float]:
        return (self.gain / max(other.gain for other in others),
                self.dispersion / max(other.dispersion for other in others))

    def beside(self, others: Sequence["Quality"]) -> str:
        return "{} ({:.2%}, {:.1%})".format(self, *self.shares_of(others))

    def matches(self, others: Sequence["Quality"]) -> bool:
        gain, dispersion = self.shares_of(others)
        return gain >= GAIN_SHARE and dispersion >= DISPERSION_SHARE


class Contest:
    """Every run is valued afresh from its labels, since the command may give only estimates."""

    def __init__(self, table: pd.DataFrame, file: Path, groups: int, seeds: range) -> None:
        self.file, self.groups, self.seeds = file, groups, seeds
        self.distance = anticlust.Distance(table, threads=1)
        rows = len(table)
        # In a random split, a row shares its group with this share of the others.
        together = (rows / groups - 1) / (rows - 1)
        self.chance = together * self.distance.evaluate(np.zeros(rows, int)).diversity

    def once(self, command: Path, *options: object) -> Quality:
        done = split(command, self.file, "--groups", self.groups, *options)
        first, last = (self.distance.evaluate(done.result["front"][end]["labels"])
                       for end in (0, -1))
        return Quality(first.diversity - self.chance, last.dispersion, done.cpu_seconds)

    def run(self, *entrants: tuple[Path, str]) -> list[Quality]:
        """The means over the seeds, for each command with its options. They take turns, so that
        a change in the machine's load falls on all."""
        turns = [[self.once(command, "--seed", seed, *options.split())
                  for command, options in entrants] for seed in self.seeds]
        return [Quality(mean(run.gain for run in runs), mean(run.dispersion for run in runs),
                        mean(run.cpu_seconds for run in runs)) for runs in zip(*turns)]


@contextmanager
def contest_on(table: pd.DataFrame, groups: int, seeds: range) -> Iterator[Contest]:
    with as_file(table) as file:
        yield Contest(table, file, groups, seeds)
