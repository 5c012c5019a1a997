import os
import subprocess
from pathlib import Path

import pytest

# Nothing may lead an installed copy back to the checkout or its build.
UNSET = {"PYTHONPATH", "ANTICLUST_LIBRARY", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH", "BUILD",
         "CONFIGURE_FLAGS", "MAKEFLAGS"}


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def shell(tmp_path_factory):
    """Runs a line of shell outside the checkout, and returns its output."""
    outside = tmp_path_factory.mktemp("outside")
    clean = {name: value for name, value in os.environ.items() if name not in UNSET}

    def run(line, cwd=outside, fails=False, **variables):
        # Without optimisation, each of the builds here takes a third of the time.
        done = subprocess.run(line, shell=True, cwd=cwd, capture_output=True, text=True,
                              env={**clean, "CFLAGS": "-O0", **variables})
        assert bool(done.returncode) == fails, done.stdout[-2000:] + done.stderr[-4000:]
        return done.stderr if fails else done.stdout

    return run
