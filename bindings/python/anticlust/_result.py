"""What a search found, copied out of the library as plain data."""
import ctypes
import math
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ._context import Context
from ._errors import CancelledError, ImpossibleError, InputError, NotFoundError
from ._native import (FIGURES, MEASURES, OUTCOMES, STOPS, Handle, Integers, copy_integers, floats,
                      library)
from ._problem import Problem

# The total is what a merge ranks by; the columns of the front are the measures before it.
FRONT_MEASURES = MEASURES[:MEASURES.index("total")]


@dataclass(frozen=True, eq=False)
class Result:
    """The front, and the partition chosen from it."""

    front: pd.DataFrame  # one row of exact values for each point, falling in diversity, or draw
    chosen: int  # the point that `labels` and `groups` give: at first the knee
    outcome: str  # "valid", "optimal", "relaxed" or, from score, "broken"
    stop: str  # "converged", "restarts", "time", "cancelled", "proved" or "scored"
    bounds: dict[str, float]  # proved upper limits
    findings: list[str]  # notes for the reader, or what is broken
    knee: int = field(repr=False)
    figures: dict[str, float] = field(repr=False)
    partitions: Integers = field(repr=False)  # one row of labels for each point or draw
    index: pd.Index = field(repr=False)
    group_names: pd.Index = field(repr=False)
    # Each group's least and greatest size that `bounds` and "optimal" hold for; None if for all.
    proved_sizes: pd.DataFrame | None = field(default=None, repr=False)

    @property
    def labels(self) -> Integers:
        """Each row's group, counted from 0; -1 for a row left out."""
        labels: Integers = self.partitions[self.chosen]
        return labels

    @property
    def groups(self) -> pd.Series:
        """Each row's group by name, under the data's index; missing for a row left out."""
        return pd.Series(pd.Categorical.from_codes(self.labels, self.group_names), self.index,
                         name="group")

    def pick(self, point: int | str) -> "Result":
        """The same result at another point: a number, "knee", "diversity" or "dispersion"."""
        last = len(self.front) - 1
        ends: dict[int | str, int] = {"knee": self.knee, "diversity": 0, "dispersion": last}
        chosen = ends.get(point, point)
        if chosen not in range(last + 1):
            raise InputError(f"pick takes {list(ends)} or 0 to {last}, not {point!r}")
        return replace(self, chosen=int(chosen))

    def _axes(self) -> list[str]:
        diversity = "average_diversity" if self.figures["averaged"] else "diversity"
        return [name if self.front[name].notna().any() else f"{name}_estimate"
                for name in (diversity, "dispersion")]

    def _points(self) -> pd.DataFrame:
        points = self.front.reindex(columns=self._axes())
        if points.isna().any(axis=None):
            raise InputError("this result has no front of diversity and dispersion")
        return points

    def hypervolume(self, reference: tuple[float, float] = (0, 0)) -> float:
        """The area that the front dominates above a (diversity, dispersion) point."""
        corner = floats(reference, "the reference")
        if corner.shape != (2,):
            raise InputError("the reference must be a pair (diversity, dispersion)")
        context = Context({})
        archive = context.create("archive", "archive_new", 2, 0)
        for point in floats(self._points(), "the front"):
            context.call("archive_insert", archive, point, None, 0, None)
        area = ctypes.c_double()
        context.call("archive_hypervolume", archive, corner, ctypes.byref(area))
        return area.value

    def plot(self, ax: Any = None) -> Any:
        """Draws the front with Matplotlib, on `ax` or a new figure, and returns the axes."""
        from ._plot import plot_front
        return plot_front(self._points(), self.chosen, self.bounds, ax)


def read_front(handle: Handle, points: range) -> pd.DataFrame:
    front = {}
    for suffix, getter in (("", library.anticlust_result_value),
                           ("_estimate", library.anticlust_result_estimate)):
        for measure, name in enumerate(FRONT_MEASURES):
            values = [getter(handle, point, measure) for point in points]
            if name + suffix in MEASURES[:3] or not np.isnan(values).all():
                front[name + suffix] = values
    return pd.DataFrame(front).rename_axis("point")


def read_proved_sizes(handle: Handle, groups: pd.Index) -> pd.DataFrame | None:
    ends = {"least": library.anticlust_result_proved_least(handle),
            "greatest": library.anticlust_result_proved_greatest(handle)}
    if not ends["least"]:
        return None
    return pd.DataFrame({end: copy_integers(sizes, len(groups)) for end, sizes in ends.items()},
                        index=groups)


def read_result(problem: Problem, handle: Handle) -> Result:
    outcome = OUTCOMES[library.anticlust_result_outcome(handle)]
    stop = STOPS[library.anticlust_result_stop(handle)]
    findings = [library.anticlust_result_finding(handle, finding).decode(errors="replace")
                for finding in range(library.anticlust_result_findings(handle))]
    if outcome == "impossible":
        raise ImpossibleError("\n".join(["the rules cannot all be kept:", *findings]))
    if outcome == "not_found" and stop == "cancelled":
        raise CancelledError("cancelled before a partition that keeps the rules was found")
    if outcome == "not_found":
        raise NotFoundError("\n".join(["no partition that keeps the rules was found; "
                                       "a longer `time` may find one", *findings]))
    points, index = range(library.anticlust_result_points(handle)), problem.rows.index
    knee = library.anticlust_result_knee(handle)
    bounds = {name: library.anticlust_result_bound(handle, measure)
              for measure, name in enumerate(MEASURES)}
    return Result(
        front=read_front(handle, points), chosen=knee, knee=knee,
        outcome=outcome, stop=stop, findings=findings,
        bounds={name: bound for name, bound in bounds.items() if not math.isnan(bound)},
        figures={name: library.anticlust_result_figure(handle, figure)
                 for figure, name in enumerate(FIGURES)},
        partitions=np.stack([copy_integers(library.anticlust_result_labels(handle, point),
                                           len(index)) for point in points]),
        index=index, group_names=problem.group_names,
        proved_sizes=read_proved_sizes(handle, problem.group_names))
