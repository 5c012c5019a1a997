from pathlib import Path

import numpy as np
import pandas as pd
import pytest

DATA = Path(__file__).resolve().parents[3] / "tests" / "data"


@pytest.fixture
def reference():
    return lambda name: pd.read_csv(DATA / "reference" / f"{name}.csv",
                                    float_precision="round_trip")


@pytest.fixture
def job():
    return lambda name, **keywords: pd.read_csv(DATA / "jobs" / f"{name}.csv", **keywords)


@pytest.fixture
def points():
    return np.random.default_rng(1).normal(size=(24, 3))
