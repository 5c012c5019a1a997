"""Max-min diversity, on one thread, against the best known values"""
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import anticlust

from .harness import Case, Row, Settings, duration, timed
from .problems import matrix_of_pairs

SECONDS, PROOFS = 10, 84


def rounding_of(published: str) -> float:
    """A unit of the last printed digit, since some values are cut off and not rounded."""
    return float(10.0 ** -len(published.partition(".")[2]))


def read_instance(folder: Path, known: Any) -> anticlust.Distance:
    """A Geo file lists numbered points after two lines of sizes, and a Ran file lists pairs."""
    family = known.instance.split()[0]
    lines = (folder / family / known.instance).read_text().splitlines()
    if family == "Geo":
        return anticlust.Distance(np.loadtxt(lines[2:])[:, 1:], "euclidean", threads=1)
    return anticlust.Distance.from_matrix(matrix_of_pairs(known.n, lines[1:]))


def instance(settings: Settings, known: Any) -> Row:
    folder = os.environ.get("MAXMIN")
    if not folder:
        return Row("the instance is missing", known.best_known, "", None)
    distance = read_instance(Path(folder), known)
    done = timed(lambda: anticlust.spread(distance, known.k, time=SECONDS, threads=1,
                                          seed=settings.seeds[0]))
    radius, bound = done.value.radius, done.value.radius_bound
    reached = radius > float(known.best_known) - rounding_of(known.best_known)
    proved = radius == bound
    return Row(f"{radius:.7g}, {'proved' if proved else f'at most {bound:.7g}'}, in "
               f"{duration(done.seconds)}",
               f"{known.best_known}, {'proved' if known.proven_optimal else 'open'}",
               "the best known", reached,
               {"reached": reached, "proved": proved, "new": proved and not known.proven_optimal,
                "better": radius > float(known.best_known) + rounding_of(known.best_known)})


def summary(rows: list[Row]) -> Row:
    reached, proved, new, better = (sum(row.figures.get(name, 0) for row in rows)
                                    for name in ("reached", "proved", "new", "better"))
    return Row(f"the best known on {reached} of {len(rows)}; {proved} proved, of which {new} were "
               f"open; {better} better", "", f"all, and {PROOFS} of the 120 proved",
               reached == len(rows) and proved >= PROOFS if rows[0].figures else None)


def cases(settings: Settings) -> Iterator[Case]:
    for known in pd.read_csv(settings.data / "maxmin_best.csv",
                             dtype={"best_known": str}).itertuples():
        yield Case(known.instance.removesuffix(".txt").replace(" ", "-"),
                   partial(instance, settings, known))
