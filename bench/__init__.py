"""The benchmarks: each module with a function `cases` is one table. See __main__.py for usage."""
import os

# Before NumPy loads: a row that says "one thread" must not get more from OpenBLAS or joblib.
os.environ.update(OPENBLAS_NUM_THREADS="1", LOKY_MAX_CPU_COUNT="1")
