"""Time, memory and Ctrl-C, through the command on synthetic rows. Gain is diversity above chance"""
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import pandas as pd

from .command import Split, as_file, interrupt_delay, split
from .harness import Case, Row, Settings, duration
from .problems import mixed_nominal, normal
from .quality import AS_GOOD, contest_on

OBJECTIVES = ["front", "diversity", "dispersion", "variance", "kplus"]
LIMIT, MOST_DELAY = 1, 0.2  # seconds
IN_TIME = f"solved in {LIMIT + MOST_DELAY} s"
PROMPT = f"{IN_TIME}; Ctrl-C in {MOST_DELAY} s"
# When Ctrl-C is sent, as shares of an undisturbed run.
MOMENTS = [0.05, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9]
BUDGET_MEBIBYTES = 20


def numeric(rows: int, columns: int) -> pd.DataFrame:
    return pd.DataFrame(normal(rows, columns)).round(4).add_prefix("x")


def against_itself(settings: Settings, table: Callable[[], pd.DataFrame], groups: int,
                   options: str) -> Row:
    with contest_on(table(), groups, settings.seeds) as contest:
        default, other = contest.run((settings.command, ""), (settings.command, options))
    return Row(default.beside([other]), f"ours with {options}: {other}", AS_GOOD,
               default.matches([other]))


def more_time(settings: Settings, rows: int, groups: int) -> Row:
    limits = [0.3, 1, 3]
    with contest_on(mixed_nominal(rows), groups, settings.seeds) as contest:
        runs = contest.run(*((settings.command, f"--time {limit}") for limit in limits))
    return Row("; ".join(f"--time {limit}: {run}" for limit, run in zip(limits, runs)), "",
               f"{AS_GOOD} of each shorter run",
               all(runs[later].matches(runs[:later]) for later in range(1, len(runs))))


def timed_options(settings: Settings, objective: str) -> list[object]:
    return ["--objective", objective, "--time", LIMIT, "--seed", settings.seeds[0]]


def in_time(done: Split) -> bool:
    return done.solving_seconds <= LIMIT + MOST_DELAY


def times(done: Split) -> str:
    return f"solved in {duration(done.solving_seconds)} of {duration(done.seconds)}"


def wide(settings: Settings, rows: int, columns: int, groups: int) -> Row:
    with as_file(numeric(rows, columns)) as file:
        done = split(settings.command, file, "--groups", groups, *timed_options(settings, "kplus"))
    imbalance, chance = done.result["front"][0]["imbalance"], (groups - 1) / (rows - 1)
    return Row(f"imbalance {imbalance:.3g} ({imbalance / chance:.0%}), {times(done)}",
               f"chance: {chance:.3g}", f"70% of chance; {IN_TIME}",
               imbalance <= 0.7 * chance and in_time(done))


def promptness(settings: Settings, table: Callable[[], pd.DataFrame], objective: str,
               most_mebibytes: int | None = None) -> Row:
    with as_file(table()) as file:
        options = [file, "--groups", 10, *timed_options(settings, objective)]
        done = split(settings.command, *options)
        delay = max(interrupt_delay(settings.command, share * done.seconds, *options)
                    for share in MOMENTS)
    fits = most_mebibytes is None or done.mebibytes <= most_mebibytes
    return Row(f"{times(done)}; Ctrl-C in {duration(delay)}; {done.mebibytes:.0f} MiB", "",
               f"{PROMPT}; {most_mebibytes} MiB" if most_mebibytes else PROMPT,
               in_time(done) and delay <= MOST_DELAY and fits)


def with_names(rows: int) -> pd.DataFrame:
    """One name comes twice, so the column is no id, and nearly every row is a category."""
    return mixed_nominal(rows).assign(name=[f"person {row % (rows - 1)}" for row in range(rows)])


def pairs_in_budget(settings: Settings, rows: int, rule: str, sharing: int) -> Row:
    """`sharing` rows have each value of the column that the rule is on."""
    target = f"solved, with {BUDGET_MEBIBYTES} MiB more"
    with as_file(mixed_nominal(rows).assign(tie=np.arange(rows) // sharing)) as file:
        idle = split(settings.command, file, "--groups", 1, "--time", 0.001).mebibytes
        peer = f"ours with one group: {idle:.0f} MiB"
        try:
            done = split(settings.command, file, "--groups", rows // 2, rule, "tie",
                         "--memory", f"{BUDGET_MEBIBYTES}M", "--seed", settings.seeds[0])
        except RuntimeError as refusal:
            return Row(" ".join(str(refusal).split()), peer, target, False)
    return Row(f"{done.mebibytes:.0f} MiB, {duration(done.seconds)}", peer, target,
               done.mebibytes <= idle + BUDGET_MEBIBYTES)


def cases(settings: Settings) -> Iterator[Case]:
    for rows, groups, memory in ((500, 10, "2M"), (2000, 400, "30M")):
        yield Case(f"more-memory-{rows}x{groups}",
                   partial(against_itself, settings, partial(mixed_nominal, rows), groups,
                           f"--memory {memory}"))
    yield Case("pairs-1000", partial(against_itself, settings, partial(numeric, 1000, 5), 500,
                                     "--method mbpi --restarts 10"))
    for rule, sharing in (("--avoid", 2), ("--apart", 4)):
        yield Case(f"pairs-20000{rule[1:]}",
                   partial(pairs_in_budget, settings, 20_000, rule, sharing))
    # These go by the clock on the wall.
    yield Case("more-time-5000x50", partial(more_time, settings, 5000, 50), alone=True)
    yield Case("kplus-3000-columns", partial(wide, settings, 2000, 3000, 10), alone=True)
    yield Case("kplus-20000-names",
               partial(promptness, settings, partial(with_names, 20_000), "kplus", 500), alone=True)
    for rows in (3000, 200_000):
        for objective in OBJECTIVES:
            yield Case(f"prompt-{objective}-{rows}-rows",
                       partial(promptness, settings, partial(mixed_nominal, rows), objective),
                       alone=True)
