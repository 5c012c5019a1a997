"""Running the command, and reading what it prints."""
import csv
import io
import json
import os
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("builddir", SOURCE / "build")).resolve()
ANTICLUST = BUILD / "anticlust"
JOBS = SOURCE / "tests/data/jobs"
REFERENCE = SOURCE / "tests/data/reference"
TEAM = SOURCE / "examples/team.csv"
QUICK = ["--method", "mbpi", "--restarts", 8]


def run(*words, status=0, text=None):
    """`text`, as str or bytes, is standard input. `out` and `err` keep their line ends."""
    done = subprocess.run([ANTICLUST, *map(str, words)], capture_output=True, timeout=300,
                          input=text.encode() if isinstance(text, str) else text or b"")
    done.out, done.err = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, done.err
    return done


def refusal(*words, status=1, text=None):
    done = run(*words, status=status, text=text)
    assert done.out == ""
    return done.err[done.err.index("anticlust: "):]


def result(*words, text=None):
    return json.loads(run(*words, "--json", "-", text=text).out)


def records(text, separator=","):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def as_csv(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return stream.getvalue()


def distances(*words, text=None):
    rows = cells(run("distance", *words, text=text).out)
    return [[float(cell) for cell in row[1:]] for row in rows[1:]]


def column(name, values):
    return as_csv([[name], *([value] for value in values)])


def members(labels):
    groups = {}
    for row, label in enumerate(labels):
        if label not in (-1, ""):
            groups.setdefault(label, []).append(row)
    return groups


def public_data(name):
    if "ANTICLUST_DATA" not in os.environ:
        pytest.skip("ANTICLUST_DATA does not name the folder of public data")
    return Path(os.environ["ANTICLUST_DATA"]) / name
