"""Measures libanticlust beside its peers, and prints Markdown.

    make bench DATA=folder [ROWS='mdgp/Geo fronts'] [BENCH_FLAGS='--seeds 1 --parallel 2']

R anticlust is found through R_LIBS, and ABA through ABA, the folder that holds aba.py.
ITERSTRAT is the checkout of iterative-stratification, and OPTISPLIT that of optisplit, for its
data. FAIRNESS is the judge of fairness, if it is not tools/fairness.py beside the data.
KMEANS is the checkout of regularized-k-means, for its data.
MAXMIN is the folder that holds the max-min instances, in Geo/ and Ran/.
ANTICLUST_1_0 is the full path of the command of release 1.0.
"""
import argparse
import importlib
import multiprocessing
import os
import pkgutil
import re
import sys
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import groupby
from pathlib import Path
from types import ModuleType

import anticlust

from .harness import Case, Row, Settings

# Workers inherit this by fork, so that a case need not be picklable.
selected: list[Case] = []


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, help="the folder of public data sets")
    parser.add_argument("rows", nargs="*", help="run the rows whose names hold one of these texts")
    parser.add_argument("--list", action="store_true", help="print the rows' names and stop")
    parser.add_argument("--seeds", type=int, default=3, help="how many seeds (default 3)")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--share", type=float, default=0.1,
                        help="the share of TPSDP's time that the mdgp rows get (default 0.1)")
    parser.add_argument("--parallel", type=int, default=1,
                        help="how many one-thread rows run at a time (default 1)")
    arguments = parser.parse_args()
    if not arguments.data.is_dir():
        parser.error(f"{arguments.data} is not a folder")
    if min(arguments.seeds, arguments.share, arguments.parallel) <= 0:
        parser.error("--seeds, --share and --parallel must be above 0")
    return arguments


def families() -> Iterator[tuple[str, ModuleType]]:
    for found in pkgutil.iter_modules([str(Path(__file__).parent)]):
        if not found.name.startswith("_"):
            module = importlib.import_module(f"bench.{found.name}")
            if hasattr(module, "cases"):
                yield found.name, module


def measure(number: int) -> Row:
    try:
        return selected[number].measure()
    except Exception as error:
        traceback.print_exc()
        return Row(f"failed: {error!r}", "", "", False, failed=True)


def measure_all(cases: list[Case], parallel: int) -> Iterator[Row]:
    selected[:] = cases
    for alone, numbers in groupby(range(len(cases)), lambda number: cases[number].alone):
        with ProcessPoolExecutor(1 if alone else parallel,
                                 multiprocessing.get_context("fork")) as pool:
            yield from pool.map(measure, numbers)


def print_row(name: str, row: Row) -> Row:
    verdict = {True: "met", False: "**missed**", None: ""}[row.met]
    print(f"| {name} | {row.ours} | {row.peer} | {row.target} | {verdict} |", flush=True)
    return row


def print_table(module: ModuleType, cases: list[Case], parallel: int) -> list[Row]:
    print(f"\n### {module.__doc__}\n\n| Row | Ours | Peer | Target | |\n|---|---|---|---|---|",
          flush=True)
    rows = [print_row(case.name, row) for case, row in zip(cases, measure_all(cases, parallel))]
    if hasattr(module, "summary") and not any(row.failed for row in rows):
        rows.append(print_row("all", module.summary(rows)))
    return rows


def machine() -> str:
    cpu = Path("/proc/cpuinfo").read_text()
    model = re.search(r"model name\s*: (.*)", cpu)
    vectors = "AVX-512" if "avx512bw" in cpu else "AVX2" if "avx2" in cpu else "no AVX2"
    return f"{model[1] if model else 'unknown CPU'} ({vectors}), {os.cpu_count()} cores"


def main() -> int:
    arguments = parse_arguments()
    settings = Settings(arguments.data, Path(os.environ["builddir"]), arguments.share,
                        range(arguments.first_seed, arguments.first_seed + arguments.seeds))
    tables = [(name, module, cases) for name, module in families()
              if (cases := [case for case in module.cases(settings)
                            if any(text in f"{name}/{case.name}"
                                   for text in arguments.rows or [""])])]
    if not tables:
        sys.exit(f"no row's name holds {' or '.join(arguments.rows)}: see BENCH_FLAGS=--list")
    if arguments.list:
        print(*(f"{name}/{case.name}" for name, _, cases in tables for case in cases), sep="\n")
        return 0
    print(f"libanticlust {anticlust.__version__} on {machine()}; seeds {list(settings.seeds)}; "
          f"{arguments.parallel} one-thread row(s) at a time.", flush=True)
    rows = [row for _, module, cases in tables
            for row in print_table(module, cases, arguments.parallel)]
    verdicts = [row.met for row in rows]
    print(f"\n{verdicts.count(True)} targets met, {verdicts.count(False)} missed.")
    return int(any(row.failed for row in rows))


if __name__ == "__main__":
    sys.exit(main())
