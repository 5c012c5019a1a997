"""The front as a Matplotlib picture."""
from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd


def plot_front(points: pd.DataFrame, chosen: int, bounds: Mapping[str, float], ax: Any) -> Any:
    """`points` has a column of diversity and one of dispersion."""
    if ax is None:
        ax = plt.figure(layout="constrained").add_subplot()
    diversity, dispersion = points.columns
    ax.plot(points[diversity], points[dispersion], "o-", drawstyle="steps-post", label="front")
    ax.plot(*points.iloc[chosen], "o", markersize=13, markerfacecolor="none", color="tab:red",
            label="chosen")
    # The bound on diversity is left out: it lies so far off that the front would shrink to a dot.
    if dispersion in bounds:
        ax.axhline(bounds[dispersion], linestyle="--", color="grey", label="bound on dispersion")
    ax.set(xlabel=diversity.replace("_", " "), ylabel=dispersion.replace("_", " "))
    ax.ticklabel_format(useOffset=False)
    ax.locator_params(axis="x", nbins=5)
    ax.legend()
    return ax
