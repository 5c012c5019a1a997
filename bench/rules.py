"""Jobs with rules, through the command at default effort"""
import shlex
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from .harness import Case, Row, Settings, duration, run
from .mbpi import time_in_c, time_in_solve
from .problems import Problem

JOBS = Path(__file__).resolve().parents[1] / "tests" / "data" / "jobs"
IMPOSSIBLE = 3

INTERVIEWS = "--capacities {jobs}/interviewers.csv --ordinal Year=First,Second,Third,Fourth"
BATCHES = "{data}/batches2025.csv --groups 20 --together patient_id --columns endo,site,phase,stage"
COMMANDS = {
    "hiring": f"{{jobs}}/applicants.csv {INTERVIEWS} --fixed Assigned "
              "--rules {jobs}/applicant_rules.csv",
    "late-arrivals": f"{{earlier}} {INTERVIEWS} --fixed group --ignore Assigned",
    "lab-batches": "{jobs}/samples.csv --groups 4 --together patient --balance disease "
                   "--balance sex --balance site",
    "published-batches": BATCHES,
    "impossible-batches": f"{BATCHES} --balance endo --balance site --balance phase "
                          "--balance stage",
    "teams": "{jobs}/students.csv --size 4-5 --no-lone gender=F --no-lone intl=yes "
             "--rules {jobs}/student_rules.csv",
    "second-round": "{earlier} --size 4-5 --avoid group --group-column round2",
    "stimulus-subset": "{data}/schaper2019.csv --ignore list --sizes 20,20,20 --subset "
                       "--balance room --objective kplus",
}


def command(settings: Settings, name: str, earlier: str = "") -> list[object]:
    return [settings.command, "split", *(word.format(jobs=JOBS, data=settings.data, earlier=earlier)
                                         for word in shlex.split(COMMANDS[name]))]


def earlier_output(settings: Settings, name: str) -> str:
    if name == "late-arrivals":
        late = (JOBS / "late_applicants.csv").read_text().splitlines()[1:]
        return run(*command(settings, "hiring")).value + "".join(f"{row},\n" for row in late)
    return run(*command(settings, "teams")).value if name == "second-round" else ""


def job(settings: Settings, name: str) -> Row:
    with tempfile.NamedTemporaryFile(suffix=".csv") as earlier:
        Path(earlier.name).write_text(earlier_output(settings, name))
        seconds = max(run(*command(settings, name, earlier.name), "--seed", seed,
                          status=IMPOSSIBLE if name == "impossible-batches" else 0).seconds
                      for seed in settings.seeds)
    return Row(f"at most {duration(seconds)}", "", "under 3 s", seconds < 3)


def no_rules(settings: Settings) -> Row:
    problem = Problem("abalone", 240, 12)
    turns = [(time_in_solve(settings, problem, 1000), time_in_c(settings, "library", problem, 1000))
             for _ in range(3)]
    solve, plain = (min(times) for times in zip(*turns))
    return Row(f"anticlust_solve: {duration(solve)} a restart, {solve / plain - 1:+.1%}",
               f"anticlust_mbpi, which takes no rules: {duration(plain)}", "at most 5% slower",
               solve <= 1.05 * plain)


def cases(settings: Settings) -> Iterator[Case]:
    for name in COMMANDS:
        yield Case(name, partial(job, settings, name), alone=True)
    yield Case("without-rules", partial(no_rules, settings))
