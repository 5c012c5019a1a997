"""anticlust-mpi: two local ranks against one, each on one thread"""
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from .harness import Case, Row, Settings, duration

ROWS, GROUPS = 480, 20


@dataclass(frozen=True)
class Launch:
    front: list[tuple[float, float]]
    seconds: float
    search_seconds: float
    summary: str


def launch(settings: Settings, ranks: int, *options: object) -> Launch:
    lines = (settings.data / "abalone.csv").read_text().splitlines(keepends=True)
    with tempfile.NamedTemporaryFile(suffix=".csv") as table:
        Path(table.name).write_text("".join(lines[:ROWS + 1]))
        words = ["mpirun", "--allow-run-as-root", "--oversubscribe", "-n", ranks,
                 settings.build / "anticlust-mpi", table.name, "--groups", GROUPS,
                 "--distance", "euclidean", "--threads", 1, "--json", "-", *options]
        start = time.perf_counter()
        done = subprocess.run(list(map(str, words)), capture_output=True, text=True, check=True)
        seconds = time.perf_counter() - start
    result = json.loads(done.stdout)
    return Launch([(point["diversity"], point["dispersion"]) for point in result["front"]],
                  seconds, result["seconds"]["search"], done.stderr)


def gain(settings: Settings, *options: object) -> Row:
    one, two = (launch(settings, ranks, *options) for ranks in (1, 2))
    same = "the same front" if one.front == two.front else (
        f"best diversity {two.front[0][0] / one.front[0][0] - 1:+.4%}, "
        f"best dispersion {two.front[-1][1] / one.front[-1][1] - 1:+.2%}")
    return Row(f"{duration(two.seconds)}, {one.seconds / two.seconds:.2f}x "
               f"(the search alone {one.search_seconds / two.search_seconds:.2f}x); {same}",
               f"one rank: {duration(one.seconds)}", "", None)


def communication(settings: Settings) -> Row:
    two = launch(settings, 2, "--time", 2)
    size, seconds = re.findall(r"exchanged (\d+) bytes in ([\d.]+) s", two.summary)[0]
    idle = launch(settings, 2, "--method", "mbpi", "--restarts", 2)
    return Row(f"{int(size) / 1000:.0f} kB in {duration(float(seconds))} of a 2 s search; starting "
               f"and ending MPI takes {duration(idle.seconds - idle.search_seconds)}", "", "", None)


def cases(settings: Settings) -> Iterator[Case]:
    if not (settings.build / "anticlust-mpi").exists():
        yield Case("two-ranks", partial(Row, "not measured: anticlust-mpi is not built", "", "",
                                        None))
        return
    yield Case("mbpi", partial(gain, settings, "--method", "mbpi", "--restarts", 2000), alone=True)
    yield Case("auto", partial(gain, settings), alone=True)
    yield Case("auto-timed", partial(gain, settings, "--time", 2), alone=True)
    yield Case("communication", partial(communication, settings), alone=True)
