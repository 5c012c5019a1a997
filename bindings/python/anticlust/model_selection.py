"""Cross-validation folds that each resemble the whole data set. Needs scikit-learn."""
from collections.abc import Iterator
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd
from sklearn.model_selection import BaseCrossValidator

from . import Balance, InputError, Rule, Together, split


class AnticlustKFold(BaseCrossValidator):  # type: ignore[misc]
    """K folds with matching features: by default, equal means and spreads.

    With `stratify`, each class of y is shared in proportion. Rows with the same value of `groups`
    share a fold, and the folds' sizes may then differ by as much as the largest such set.
    """

    def __init__(self, n_splits: int = 5, *, stratify: bool = False, objective: str = "kplus",
                 seed: int = 1, time: float | None = None, threads: int | None = None) -> None:
        if n_splits < 2:
            raise InputError(f"n_splits must be at least 2, not {n_splits}")
        self.n_splits = n_splits
        self.stratify = stratify
        self.objective = objective
        self.seed = seed
        self.time = time
        self.threads = threads

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def _iter_test_masks(self, X: Any = None, y: Any = None,
                         groups: Any = None) -> Iterator[npt.NDArray[np.bool_]]:
        if self.stratify and y is None:
            raise InputError("stratify needs y")
        rules: list[Rule] = [Balance(np.ravel(y))] if self.stratify else []
        sizes: dict[str, Any] = {"groups": self.n_splits}
        if groups is not None:
            rules.append(Together(np.asarray(groups)))
            sizes = {"size_limits": [self._size_limits(groups)] * self.n_splits}
        labels = split(X, rules=rules, objective=self.objective, seed=self.seed, time=self.time,
                       threads=self.threads, **sizes).labels
        return (labels == fold for fold in range(self.n_splits))

    def _size_limits(self, groups: Any) -> tuple[int, int]:
        """Limits that filling the smallest fold first always meets."""
        largest, share = pd.Series(groups).value_counts().max(), len(groups) // self.n_splits
        return max(1, share - largest + 1), share + largest
