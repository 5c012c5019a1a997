"""Diverse subsets of fingerprints, beside RDKit"""
import json
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import anticlust
import numpy as np
import numpy.typing as npt

from .harness import Case, Measured, Row, Settings, duration, run, speed_row, timed

Bits = npt.NDArray[np.uint8]
RADIUS = 0.7
BITS = 2048
NO_PEER = "RDKit is missing"


def read_fps(path: Path) -> list[str]:
    return [line.split("\t")[0] for line in path.read_text().splitlines() if line[0] != "#"]


def for_rdkit(fingerprints: list[str]) -> list[Any]:
    return [import_module("rdkit.DataStructs").CreateFromFPSText(text) for text in fingerprints]


def prove(settings: Settings, path: Path) -> Measured[dict[str, Any]]:
    done = run(settings.command, "diverse", path, "--input", "fps", "--radius", RADIUS, "--strict",
               "--json", "-")
    return Measured(json.loads(done.value), done.seconds, done.mebibytes)


def real_molecules(settings: Settings) -> Row:
    """The whole command against the pick alone, whose fingerprints are already in memory."""
    path = settings.data / "gsk3.fps"
    tries = [prove(settings, path) for _ in range(5)]
    ours = min(tries, key=lambda done: done.seconds)
    size, bound = ours.value["size"], ours.value["bound"]
    text, target = f"{size} of at most {bound} in {duration(ours.seconds)}", "proved, and faster"
    if not find_spec("rdkit"):
        return Row(text, NO_PEER, target, None)
    pool = for_rdkit(read_fps(path))
    picker = import_module("rdkit.SimDivFilters.rdSimDivPickers").MaxMinPicker()
    pick = partial(picker.LazyBitVectorPickWithThreshold, pool, len(pool), len(pool), RADIUS,
                   seed=1)
    peer = timed(pick, repeats=5)
    return Row(text, f"MaxMin: {len(peer.value[0])} in {duration(peer.seconds)}", target,
               size == bound and ours.seconds < peer.seconds)


def tanimoto(settings: Settings) -> Row:
    """Every distance is computed and written, as by the peer."""
    fingerprints = read_fps(settings.data / "gsk3.fps")
    packed = np.array([np.frombuffer(bytes.fromhex(text), np.uint8) for text in fingerprints])
    ours = timed(partial(anticlust.Distance.from_bits(packed).condensed, threads=1), repeats=5)
    if not find_spec("rdkit"):
        return Row(duration(ours.seconds), NO_PEER, "25x", None)
    pool, bulk = for_rdkit(fingerprints), import_module("rdkit.DataStructs").BulkTanimotoSimilarity
    peer = timed(lambda: [bulk(one, pool[i + 1:]) for i, one in enumerate(pool)])
    np.testing.assert_allclose(ours.value, 1 - np.concatenate(peer.value), atol=1e-15)
    return speed_row(ours.seconds, "BulkTanimotoSimilarity", peer.seconds, 25)


def families(count: int, seed: int) -> Bits:
    """Families of 20 to 300 share 48 bits, of which each member keeps 55% to 85% and draws the rest
    anew. As in real fingerprints, a few bits are far more common than the others."""
    random = np.random.default_rng(seed)
    popularity = 1 / (np.arange(BITS) + 5.0)
    popularity /= popularity.sum()
    members: list[Bits] = []
    while len(members) < count:
        size = int(random.integers(20, 301))
        kept = random.random((size, 48)) < random.uniform(0.55, 0.85, (size, 1))
        chosen = np.where(kept, random.choice(BITS, 48, replace=False, p=popularity),
                          random.choice(BITS, (size, 48), p=popularity))
        bits = np.zeros((size, BITS), dtype=bool)
        np.put_along_axis(bits, chosen, True, axis=1)
        members.extend(np.packbits(bits, axis=1))
    return random.permutation(np.array(members[:count]))


def greedy_size(packed: Bits) -> int:
    """Takes each fingerprint in turn that is far enough from those taken: the Leader pick."""
    distance = anticlust.Distance.from_bits(packed)
    free, size = np.ones(len(packed), dtype=bool), 0
    for position in range(len(packed)):
        if free[position]:
            free &= distance.row(position) > RADIUS
            size += 1
    return size


def many_fingerprints(settings: Settings) -> Row:
    packed = families(100_000, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "families.fps")
        path.write_text("".join(f"{row.tobytes().hex()}\tm{i}\n" for i, row in enumerate(packed)))
        ours = prove(settings, path)
    size, bound, greedy = ours.value["size"], ours.value["bound"], greedy_size(packed)
    return Row(f"{size:,} of at most {bound:,} in {duration(ours.seconds)}, "
               f"{ours.mebibytes:.0f} MiB", f"greedy: {greedy:,}", "larger, in 2 min and 2 GiB",
               size > greedy and ours.seconds < 120 and ours.mebibytes < 2048)


def cases(settings: Settings) -> Iterator[Case]:
    yield Case("gsk3, from the file to the proof", partial(real_molecules, settings), alone=True)
    yield Case("Tanimoto on 2,048 bits, one thread", partial(tanimoto, settings))
    yield Case("100,000 synthetic fingerprints", partial(many_fingerprints, settings), alone=True)
