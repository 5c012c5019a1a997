"""The default beside release 1.0's searches, on synthetic rows. Gain is diversity above chance"""
from collections.abc import Iterator
from functools import partial

from . import peers
from .harness import Case, Row, Settings
from .problems import mixed_nominal
from .quality import AS_GOOD, contest_on

TARGET = f"{AS_GOOD} of the best; the default's CPU time"


def searches_of_1_0(rows: int) -> dict[str, str]:
    """Its stored search needs 16 bytes a cell, so half of that forces the other."""
    return {"default": "", "no matrix": f"--memory {8 * rows**2}", "MBPI": "--method mbpi"}


def compare(settings: Settings, rows: int, size: int) -> Row:
    release, searches = peers.release_1_0(), searches_of_1_0(rows)
    rivals = [(release, options) for options in searches.values()] if release else []
    with contest_on(mixed_nominal(rows), rows // size, settings.seeds) as contest:
        ours, *theirs = contest.run((settings.command, ""), *rivals)
    if not theirs:
        return Row(str(ours), "release 1.0 is missing", TARGET, None)
    return Row(ours.beside(theirs),
               "; ".join(f"{name}: {quality}" for name, quality in zip(searches, theirs)), TARGET,
               ours.matches(theirs) and ours.cpu_seconds <= theirs[0].cpu_seconds)


def cases(settings: Settings) -> Iterator[Case]:
    for rows in (200, 1000, 5000, 20_000):
        for size in (2, 5, 20, rows // 4):
            # MBPI's matrix of the most rows takes 3 GiB.
            yield Case(f"{rows}-rows-in-groups-of-{size}", partial(compare, settings, rows, size),
                       alone=rows > 5000)
