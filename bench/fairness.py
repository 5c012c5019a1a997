"""Fair groups, by the measures that users report; medians over the seeds"""
import io
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

import anticlust

from . import peers
from .command import as_file, split
from .harness import Case, Row, Settings, duration, run, timed
from .problems import RATINGS, normal, varied

TRIAL = Path(__file__).resolve().parents[1] / "tests" / "data" / "cases" / "trial.csv"
SENTENCE_RATINGS = ["percentage_target_word", "valence_target_word", "arousal_target_word"]
STRATUM = "target_word_emotionality"
MEASURES = ["smd", "sdr", "ks", "cor", "count", "cell"]

Judge = Callable[[pd.DataFrame, Any], dict[str, float]]


class Job(NamedTuple):
    file: str
    columns: list[str] | None
    options: str
    of_r_anticlust: float  # its smd, as published with the judge
    target: float


JOBS = {
    "words-in-3": Job("schaper2019.csv", RATINGS, "--groups 3 --balance room", 0.034, 0.034),
    "words-in-8": Job("schaper2019.csv", RATINGS, "--groups 8 --balance room", 0.127, 0.127),
    "survey": Job("survey.csv", None, "--groups 3", 0.074, 0.074),
    "trial": Job(str(TRIAL), None, "--groups 2", 0.119, 0.119),
    "lists-from-a-pool": Job("schaper2019.csv", RATINGS, "--sizes 10,10,10 --subset", 0.073, 0.073),
    "matched-words": Job("brunel2025.csv", ["percentage_target_word", "arousal_target_word"],
                         "--sizes 20,20 --subset --allow list", 0.184, 0.02),
    "within-strata": Job("brunel2025.csv", SENTENCE_RATINGS, f"--groups 4 --within {STRATUM}",
                         0.305, 0.08),
}


def table_of(settings: Settings, name: str) -> pd.DataFrame:
    table = pd.read_csv(settings.data / JOBS[name].file, keep_default_na=False,
                        na_values=["", "NA"])
    if name == "matched-words":
        table["list"] = table[STRATUM].map({"Negative": "1", "Neutral": "2"})
    return table.dropna(subset="list") if name == "matched-words" else table


def published_job(settings: Settings, judge: Judge, name: str) -> Row:
    job, table = JOBS[name], table_of(settings, name)
    columns = job.columns or list(table)
    strata = table.groupby(table[STRATUM] if "--within" in job.options else np.zeros(len(table)))
    figures = []
    with as_file(table) as file:
        for seed in settings.seeds:
            output = run(settings.command, "split", file, "--columns", ",".join(columns),
                         *job.options.split(), "--objective", "balance", "--seed", seed).value
            groups = pd.read_csv(io.StringIO(output))["group"].to_numpy()
            figures.append(pd.DataFrame(judge(table[columns].iloc[rows], groups[rows])
                                        for rows in strata.indices.values()).max())
    ours = pd.DataFrame(figures).median()
    return Row(f"smd {ours.smd:.3f}, sdr {ours.sdr:.2f}, ks {ours.ks:.2f}, "
               f"rank p {ours.rank_p:.2f}", f"R anticlust: smd {job.of_r_anticlust}",
               f"smd {job.target}", round(ours.smd, 3) <= job.target)


def judge_generated(settings: Settings, judge: Judge, objective: str,
                    numbers: range = range(20)) -> pd.DataFrame:
    """One line of measures for each table."""
    lines = []
    for table, groups in map(varied, numbers):
        splits = (anticlust.split(table, groups, objective=objective, seed=seed, threads=1)
                  for seed in settings.seeds)
        lines.append(pd.DataFrame(judge(table, found.labels) for found in splits).median())
    return pd.DataFrame(lines)


def geometric_means(lines: pd.DataFrame) -> pd.Series:
    """A count may be perfect, so each figure is taken as at least 0.0001."""
    return lines[MEASURES].clip(lower=1e-4).apply(np.log).mean().apply(np.exp)


def generated(settings: Settings, judge: Judge) -> Row:
    lines = {objective: judge_generated(settings, judge, objective)
             for objective in ("balance", "kplus", "front")}
    ours, kplus, front = map(geometric_means, lines.values())
    words = [", ".join(f"{name} {value:.3g}" for name, value in geometric_means(own).items())
             + f", least rank p {own.rank_p.min():.2g}" for own in lines.values()]
    met = (ours.smd <= 1.5 * kplus.smd and ours.ks <= 1.2 * front.ks
           and all(ours[name] < min(kplus[name], front[name]) for name in ("cell", "cor"))
           and lines["balance"].rank_p.min() > 0.5)
    return Row(words[0], f"our kplus: {words[1]}; our default: {words[2]}",
               "smd 1.5x kplus; ks 1.2x default; cell and cor below both; rank p above 0.5", met)


def speed(settings: Settings, table: Callable[[], pd.DataFrame], groups: int, seconds: float,
          mebibytes: float | None) -> Row:
    with as_file(table()) as file:
        runs = [split(settings.command, file, "--groups", groups, "--objective", "balance",
                      "--seed", seed) for seed in settings.seeds]
    took, peak = float(np.median([done.seconds for done in runs])), runs[0].mebibytes
    return Row(f"{duration(took)}, {peak:.0f} MiB", "",
               f"{seconds} s" + (f", {mebibytes} MiB" if mebibytes else ""),
               took < seconds and peak <= (mebibytes or np.inf))


def gap_in_totals(ratings: Any, labels: Any) -> float:
    return float(np.ptp(np.bincount(labels, ratings)))


def snake_draft(ratings: Any, teams: int) -> Any:
    turn = np.argsort(np.argsort(-ratings, kind="stable")) % (2 * teams)
    return np.minimum(turn, 2 * teams - 1 - turn)


def one_column(settings: Settings) -> Row:
    random = np.random.default_rng(1)
    ours, theirs = [], []
    for rows, teams in [(20, 2), (20, 4), (24, 3), (30, 5), (40, 4), (60, 6)] * 6:
        ratings = random.integers(20, 100, rows).astype(float)
        splits = (anticlust.split(ratings, teams, seed=seed, threads=1) for seed in settings.seeds)
        ours.append(np.median([gap_in_totals(ratings, found.labels) for found in splits]))
        theirs.append(gap_in_totals(ratings, snake_draft(ratings, teams)))
    return Row(f"mean gap in totals {np.mean(ours):.2f}", f"a snake draft: {np.mean(theirs):.2f}",
               "under half", bool(np.mean(ours) < np.mean(theirs) / 2))


def draws(settings: Settings, judge: Judge) -> Row:
    table = pd.read_csv(TRIAL)
    done = timed(lambda: run(settings.command, "split", TRIAL, "--groups", 2, "--draws", 1000,
                             "--threads", 1, "--seed", settings.seeds[0])).value
    arms = pd.read_csv(io.StringIO(done.value)).drop(columns=table.columns).to_numpy() == 1
    different = np.unique(arms ^ arms[0], axis=1).shape[1]
    smd = np.median([judge(table, draw.astype(int))["smd"] for draw in arms.T])
    shares = arms.mean(axis=1)
    return Row(f"{different} differ, median smd {smd:.3f}, each row in an arm {shares.min():.0%} "
               f"to {shares.max():.0%}, {duration(done.seconds)}", "",
               "900; 0.13; 44% to 56%; 2 s",
               bool(different >= 900 and smd <= 0.13 and np.abs(shares - 0.5).max() <= 0.06
                    and done.seconds < 2))


def judged(settings: Settings, measure: Callable[..., Row], *arguments: object) -> Row:
    judge = peers.fairness(settings.data)
    return measure(settings, judge, *arguments) if judge else Row("", "no judge", "", None)


def cases(settings: Settings) -> Iterator[Case]:
    for name in JOBS:
        yield Case(name, partial(judged, settings, published_job, name))
    yield Case("20-generated-tables", partial(judged, settings, generated))
    yield Case("500-rows", partial(speed, settings, lambda: varied(19)[0], 5, 1, None))
    yield Case("100000x10", partial(speed, settings,
                                    lambda: pd.DataFrame(normal(100_000, 10)).add_prefix("x"),
                                    10, 10, 200))
    yield Case("one-column", partial(one_column, settings))
    yield Case("1000-draws", partial(judged, settings, draws))
