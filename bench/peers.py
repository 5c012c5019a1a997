"""Other people's tools, found through the environment. Nothing here fetches or builds them."""
import functools
import importlib
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd


@functools.cache
def has_r_package(name: str) -> bool:
    return bool(shutil.which("Rscript")) and not subprocess.run(
        ["Rscript", "-e", f"library({name})"], capture_output=True).returncode


def run_r(task: str, table: Any, *numbers: int, timeout: float | None = None) -> list[float]:
    """Runs a task of peers.R on a table. Returns its CPU seconds, then its values."""
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        pd.DataFrame(table).to_csv(file.name, index=False)
        done = subprocess.run(["Rscript", Path(__file__).with_name("peers.R"), task, file.name,
                               *map(str, numbers)],
                              stdout=subprocess.PIPE, text=True, check=True, timeout=timeout)
    return [float(word) for word in done.stdout.split()]


def release_1_0() -> Path | None:
    """Our own release 1.0, if the variable ANTICLUST_1_0 names its command."""
    return Path(os.environ["ANTICLUST_1_0"]) if os.environ.get("ANTICLUST_1_0") else None


def aba() -> Callable[..., Any] | None:
    """ABA's run_aba, if the variable ABA names the folder that holds aba.py."""
    if not os.environ.get("ABA"):
        return None
    sys.path.append(os.environ["ABA"])
    run_aba: Callable[..., Any] = importlib.import_module("aba").run_aba
    return run_aba


def fairness(data: Path) -> Callable[..., Any] | None:
    """The judge of fairness: the file that FAIRNESS names, or tools/fairness.py beside the data."""
    path = Path(os.environ.get("FAIRNESS") or data.resolve().parent / "tools" / "fairness.py")
    return runpy.run_path(str(path))["fairness"] if path.is_file() else None


def iterative_stratification() -> Any:
    """Its MultilabelStratifiedKFold, if the variable ITERSTRAT names the package's checkout."""
    if not os.environ.get("ITERSTRAT"):
        return None
    sys.path.append(os.environ["ITERSTRAT"])
    return importlib.import_module("iterstrat.ml_stratifiers").MultilabelStratifiedKFold
