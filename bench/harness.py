"""What every family of benchmarks shares: its types, and ways to measure time and memory."""
import multiprocessing
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    data: Path
    build: Path
    share: float
    seeds: range

    @property
    def command(self) -> Path:
        return self.build / "anticlust"


@dataclass(frozen=True)
class Row:
    ours: str
    peer: str
    target: str
    met: bool | None  # None where a figure is only reported, or its peer is missing
    figures: dict[str, float] = field(default_factory=dict)  # for the family's summary
    failed: bool = False


@dataclass(frozen=True)
class Case:
    name: str
    measure: Callable[[], Row]
    alone: bool = False  # it uses every core, so nothing may run beside it


@dataclass(frozen=True)
class Measured(Generic[T]):
    value: T
    seconds: float
    mebibytes: float = 0


def timed(work: Callable[[], T], repeats: int = 1,
          clock: Callable[[], float] = time.process_time) -> Measured[T]:
    """The least time of several: CPU seconds, or wall time with clock=time.perf_counter."""
    seconds = []
    for _ in range(repeats):
        start = clock()
        value = work()
        seconds.append(clock() - start)
    return Measured(value, min(seconds))


def peak_mebibytes() -> float:
    """getrusage would not do: it counts the peak of the process that started this one."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


def with_peak(work: Callable[[], Measured[T]]) -> Measured[T]:
    measured = work()
    return Measured(measured.value, measured.seconds, peak_mebibytes())


def in_child(work: Callable[[], Measured[T]]) -> Measured[T]:
    """Runs picklable work in a new Python, and adds that whole process's peak memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(with_peak, work).result()


def run(*command: object, status: int = 0) -> Measured[str]:
    """A program's standard output, wall time and peak memory. It must exit with `status`."""
    with tempfile.NamedTemporaryFile("r") as usage:
        words = ["time", "--quiet", "--format=%M", f"--output={usage.name}", *map(str, command)]
        done = timed(lambda: subprocess.run(words, capture_output=True, text=True),
                     clock=time.perf_counter)
        if done.value.returncode != status:
            raise RuntimeError(f"exit {done.value.returncode}: {done.value.stderr[-300:]}")
        return Measured(done.value.stdout, done.seconds, int(usage.read()) / 1024)


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def speed_row(ours: float, peer: str, theirs: float, factor: float) -> Row:
    """A row whose target is to be `factor` times as fast as the peer."""
    ratio = theirs / ours
    return Row(f"{duration(ours)}, {ratio:,.{1 if ratio < 100 else 0}f}x",
               f"{peer}: {duration(theirs)}", f"{factor:,}x", bool(ratio >= factor))
