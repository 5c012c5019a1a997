"""Runs the command, and makes synthetic tables for it."""
import csv
import json
import os
import re
import subprocess
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pandas as pd

SOURCE = Path(os.environ.get("srcdir", Path(__file__).parents[2]))
COMMAND = Path(os.environ.get("builddir", SOURCE / "build")) / "anticlust"
JOBS = SOURCE / "tests" / "data" / "jobs"
HIRING = [JOBS / "applicants.csv", "--capacities", JOBS / "interviewers.csv", "--fixed", "Assigned",
          "--rules", JOBS / "applicant_rules.csv", "--ordinal", "Year=First,Second,Third,Fourth"]
# For tests that need a front of some shape: this search is fixed by its definition.
MBPI = ["--method", "mbpi", "--restarts", 20]


def anticlust(*words):
    done = subprocess.run([COMMAND, *map(str, words)], capture_output=True, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done


class Run:
    """One run with every output: the table, the summary, the result, the plot and the page."""

    def __init__(self, folder, *words, has_front=True):
        self.words = words
        self.page, plot, result = (folder / name for name in ("run.html", "run.svg", "run.json"))
        done = anticlust(*words, "--report", self.page, *["--plot", plot] * has_front, "--json",
                         result)
        self.table, self.summary = done.stdout, done.stderr.decode()
        self.result = json.loads(result.read_bytes())
        self.plot = ElementTree.parse(plot).getroot() if has_front else None
        embedded = re.search(r'<script id="data"[^>]*>(.*?)</script>', self.page.read_text("utf-8"))
        self.data = json.loads(embedded[1])

    def labels(self, point=None):
        point = self.result["chosen"] if point is None else point
        return np.array(self.result["front"][point]["labels"])

    def table_of(self, point):
        """What the command prints when it is asked for that point."""
        return anticlust(*self.words, "--pick", point + 1).stdout

    def balance_lines(self):
        """The cells of each line of the terminal's table, from its heading on."""
        lines = self.summary[self.summary.index("\nBalance of"):].splitlines()[2:]
        return [re.split(r" {2,}", line.strip()) for line in lines if line.startswith("  ")]


def people(rows, seed=1):
    """Numbers and categories, with an income that only those in the south leave out."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame({
        "name": [f"p{row}" for row in range(rows)],
        "age": random.integers(18, 70, rows),
        "income": random.lognormal(3, 0.5, rows).round(2),
        "region": random.choice(["north", "south", "west"], rows),
        "shift": random.choice(["day", "night", None], rows, p=[0.5, 0.4, 0.1]),
    })
    frame.loc[(frame.region == "south") & (random.random(rows) < 0.6), "income"] = np.nan
    return frame


def saved(folder, frame, **how):
    path = folder / "input.csv"
    frame.to_csv(path, index=False, **how)
    return path


def saved_rows(folder, rows, name="input.csv"):
    with open(folder / name, "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return folder / name
