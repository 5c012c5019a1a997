"""Five folds of multi-label data: how far a label's share in a fold lies from its share overall"""
import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import anticlust

from . import peers
from .harness import Case, Row, Settings, duration, timed

FOLDS = 5

# How many of the last attributes are labels, the target, and whether it must also be faster.
DATA = {"bibtex": (159, 0.0212, False), "delicious": (983, 0.020, True)}


def read_labels(path: Path, count: int) -> Any:
    """From sparse ARFF, whose rows look like {3 1,17 1}."""
    lines = path.read_text().splitlines()
    attributes = sum(line.lower().startswith("@attribute") for line in lines)
    rows = [line.strip("{} ") for line in lines if line.startswith("{")]
    cells = np.zeros((len(rows), attributes), np.uint8)
    for row, text in enumerate(rows):
        cells[row, [int(cell.split()[0]) for cell in text.split(",") if cell]] = 1
    return cells[:, -count:].copy()


def relative_distance(labels: Any, folds: Any) -> float:
    """rLD: the mean over the labels and the folds."""
    overall = labels.mean(axis=0)
    return float(np.mean([abs(labels[folds == fold].mean(axis=0) - overall) / overall
                          for fold in range(FOLDS)]))


def folds_of_peer(splitter: Any, labels: Any, seed: int) -> Any:
    folds = np.empty(len(labels), int)
    for fold, (_, test) in enumerate(
            splitter(FOLDS, shuffle=True, random_state=seed).split(labels, labels)):
        folds[test] = fold
    return folds


def compare(settings: Settings, name: str) -> Row:
    count, target, must_be_faster = DATA[name]
    path = Path(os.environ.get("OPTISPLIT", "")) / "data" / f"{name}.arff"
    if not path.exists():
        return Row("", "no data: set OPTISPLIT", "", None)
    labels = read_labels(path, count)

    def measure(folds_for: Any) -> tuple[float, float]:
        runs = [timed(partial(folds_for, seed)) for seed in settings.seeds]
        return (float(np.median([relative_distance(labels, done.value) for done in runs])),
                float(np.median([done.seconds for done in runs])))

    ours, seconds = measure(lambda seed: anticlust.split(labels, FOLDS, objective="balance",
                                                         seed=seed, threads=1).labels)
    met: bool | None = round(ours, 4) <= target
    beside = ""
    if peer := peers.iterative_stratification():
        theirs, their_seconds = measure(partial(folds_of_peer, peer, labels))
        beside = f"iterative-stratification: {theirs:.4f} in {duration(their_seconds)}"
        met = met and (seconds < their_seconds or not must_be_faster)
    elif must_be_faster and met:
        met = None
    return Row(f"rLD {ours:.4f} in {duration(seconds)}", beside,
               f"rLD {target}" + (", in less time" if must_be_faster else ""), met)


def cases(settings: Settings) -> Iterator[Case]:
    for name in DATA:
        yield Case(name, partial(compare, settings, name))
