"""The default beside release 1.0's default, on synthetic rows; and the two ends of pairs"""
from collections.abc import Iterator
from functools import partial
from statistics import mean
from typing import Any

from . import peers
from .command import Split, as_file, split
from .harness import Case, Row, Settings, duration
from .problems import mixed_nominal
from .quality import contest_on

QUALITY = "99.9% of the gain and of the hypervolume, 99% of the dispersion"


def hypervolume(front: list[dict[str, Any]], chance: float) -> float:
    """From a random split's diversity and a dispersion of 0. Dispersion rises along a front."""
    lower = [0, *(point["dispersion"] for point in front)]
    return float(sum(max(point["diversity"] - chance, 0) * (point["dispersion"] - below)
                     for point, below in zip(front, lower)))


def qualities(runs: tuple[Split, ...], chance: float) -> list[float]:
    fronts = [run.result["front"] for run in runs]
    return [mean(front[0]["diversity"] - chance for front in fronts),
            mean(hypervolume(front, chance) for front in fronts),
            mean(front[-1]["dispersion"] for front in fronts)]


def compare(settings: Settings, rows: int, groups: int) -> Row:
    large = rows > 5000
    target = f"{'6 s and 300 MB' if large else 'a quarter of the time'}; {QUALITY}"
    release = peers.release_1_0()
    if not release:
        return Row("", "release 1.0 is missing", target, None)
    with contest_on(mixed_nominal(rows), groups, settings.seeds) as contest:
        ours, theirs = zip(*([split(command, contest.file, "--groups", groups, "--seed", seed)
                              for command in (settings.command, release)]
                             for seed in settings.seeds))
    gain, volume, dispersion = (own / other for own, other in zip(
        qualities(ours, contest.chance), qualities(theirs, contest.chance)))
    seconds, their_seconds = (mean(run.cpu_seconds for run in runs) for runs in (ours, theirs))
    peak, their_peak = (max(run.mebibytes for run in runs) for runs in (ours, theirs))
    quick = seconds <= 6 and peak * 2**20 <= 300e6 if large else seconds <= their_seconds / 4
    return Row(f"gain {gain:.2%}, hypervolume {volume:.2%}, dispersion {dispersion:.1%}; "
               f"{duration(seconds)} ({seconds / their_seconds:.0%}), {peak:.0f} MiB",
               f"release 1.0: {duration(their_seconds)}, {their_peak:.0f} MiB", target,
               quick and min(gain, volume) >= 0.999 and dispersion >= 0.99)


def pairs(settings: Settings, rows: int) -> Row:
    with as_file(mixed_nominal(rows)) as file:
        done = split(settings.command, file, "--size", 2)
    front, bounds = done.result["front"], done.result["bounds"]
    proved = [name for name, end in (("diversity", 0), ("dispersion", -1))
              if front[end][name] >= bounds[name] * (1 - 1e-12)]
    return Row(f"{' and '.join(proved) or 'nothing'} proved in {duration(done.cpu_seconds)}", "",
               "both ends proved in 2 s", len(proved) == 2 and done.cpu_seconds <= 2)


def cases(settings: Settings) -> Iterator[Case]:
    for rows, groups in [(500, 10), (500, 100), (1000, 20), (2000, 4), (2000, 200), (5000, 50),
                         (10_000, 100)]:
        yield Case(f"{rows}x{groups}", partial(compare, settings, rows, groups))
    yield Case("pairs-1000", partial(pairs, settings, 1000))
