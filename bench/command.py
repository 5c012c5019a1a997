"""Measuring `anticlust split` on one thread."""
import json
import resource
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from .harness import run, timed

INTERRUPTED = 130


@dataclass(frozen=True)
class Split:
    result: dict[str, Any]  # as --json writes it
    seconds: float
    cpu_seconds: float
    mebibytes: float

    @property
    def solving_seconds(self) -> float:
        """What --time covers: neither reading nor writing."""
        return float(self.result["seconds"]["distance"] + self.result["seconds"]["search"])


@contextmanager
def as_file(table: pd.DataFrame) -> Iterator[Path]:
    with tempfile.NamedTemporaryFile(suffix=".csv") as file:
        table.to_csv(file.name, index=False)
        yield Path(file.name)


def split_words(command: Path, *options: object) -> list[str]:
    """Release 1.0 would otherwise be charged for the idle threads of OpenBLAS."""
    threads = [] if "--threads" in options else ["--threads", "1"]
    return ["env", "OPENBLAS_NUM_THREADS=1", str(command), "split", *threads, "--quiet",
            *map(str, options)]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def split(command: Path, *options: object) -> Split:
    done = timed(lambda: run(*split_words(command, *options, "--json", "-")),
                 clock=children_cpu_seconds)
    return Split(json.loads(done.value.value), done.value.seconds, done.seconds,
                 done.value.mebibytes)


def interrupt_delay(command: Path, moment: float, *options: object) -> float:
    """The seconds from a Ctrl-C, sent `moment` seconds after the start, to the exit."""
    with subprocess.Popen(split_words(command, *options), stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        time.sleep(moment)
        process.send_signal(signal.SIGINT)
        done = timed(process.wait, clock=time.perf_counter)
    if done.value not in (0, INTERRUPTED, -signal.SIGINT):
        raise RuntimeError(f"exit {done.value} after Ctrl-C")
    return done.seconds
