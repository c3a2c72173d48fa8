"""The evolved controllers' fitness in population-wide NumPy, against the C++ in the same run.

Usage: evolved_numpy.py build/bin/core_benchmarks

Fails if the two disagree on a genome's fitness. The constants are those of docs/evolved.md.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Genes = NDArray[np.int64]

POPULATION = 100
PENALTY = 1000.0
STARTS = np.array([[20.0, 25.0, -80.0], [-20.0, 25.0, -80.0]])  # hip, femur, tibia
LEAST = np.array([[-45.0], [-10.0], [-120.0]])
MOST = np.array([[45.0], [80.0], [-40.0]])
STEPS = np.arange(1, 11)
LAYERS = [(0, 8, 4), (21, 8, 3), (38, 8, 3), (55, 8, 3), (72, 5, 3)]  # byte, gates, selector bits


def truth_tables() -> NDArray[np.bool_]:
    """Each of the 32 functions at each of the 16 values of A, B, C and D."""
    a, b, c, d = (np.arange(16) >> i & 1 for i in range(4))
    plain = np.array(
        [
            *(0 * a, a, a & b, a | b, a ^ b, a & b & c, a | b | c, a ^ b ^ c),
            *(a & b & c & d, a | b | c | d, a ^ b ^ c ^ d, a & b | c & d, (a | b) & (c | d)),
            *(np.where(a, b, c), a + b + c >= 2, a > b),
        ],
        dtype=bool,
    )
    return np.concatenate([plain, ~plain])


TRUTH = truth_tables().astype(np.uint8).ravel()


def circuit_increments(genes: Genes, phase: int) -> Floats:
    """Degrees, by individual, angle and step."""
    units = genes.reshape(-1, 84)
    bits = np.unpackbits(units[:, :83].astype(np.uint8), axis=1, bitorder="little")
    inputs = (0xF0 if phase else 0x0F) | 6 * STEPS << 8 | 1 << 15
    wires = np.tile((inputs >> np.arange(16)[:, None] & 1).astype(np.uint8), (len(units), 1, 1))
    rows = np.arange(len(units))[:, None, None]
    for byte, gates, width in LAYERS:
        size = 4 * width + 5
        fields = bits[:, 8 * byte : 8 * byte + gates * size].reshape(-1, gates, size)
        selectors = fields[..., :-5].reshape(-1, gates, 4, width) @ (1 << np.arange(width))
        functions = fields[..., -5:] @ (1 << np.arange(5))
        pins = wires[rows, selectors]
        row = pins[:, :, 0] + 2 * pins[:, :, 1] + 4 * pins[:, :, 2] + 8 * pins[:, :, 3]
        wires = TRUTH[16 * functions[..., None] + row]
    magnitude = wires[:, 0] + 2 * wires[:, 1] + 4 * wires[:, 2] + 8 * wires[:, 3]
    change: Floats = magnitude * (1 - 2.0 * wires[:, 4]) / (units[:, 83:] + 1)
    return change.reshape(-1, 3, 10)


def network_increments(genes: Genes, phase: int) -> Floats:
    """Degrees, by individual, angle and step."""
    first = genes[:, :12].reshape(-1, 4, 3) / 10
    second = genes[:, 12:].reshape(-1, 3, 5) / 10
    inputs = np.array([np.full(10, 4.5 if phase else -4.5), STEPS, np.ones(10)])
    hidden = np.tanh(first @ inputs / 6)
    change: Floats = 22 * np.tanh((second[..., :4] @ hidden + second[..., 4:]) / 6)
    return change


def unsteadiness(place: Floats) -> Floats:
    """Eqs. 17 and 18."""
    mean = place[:, 1:].mean(axis=1, keepdims=True)
    total: Floats = ((place - mean) ** 2).sum(axis=1) + (place[:, 0] - place[:, 10]) ** 2
    return total


def fitness(change: Floats, phase: int) -> Floats:
    """Eq. 15 or 23, for the built-in hexapod."""
    start = np.broadcast_to(STARTS[phase][:, None], (len(change), 3, 1))
    angles = np.concatenate([start, change], axis=2).cumsum(axis=2)
    outside = (angles < LEAST) | (angles > MOST)
    knee = angles[:, 2] - angles[:, 1]
    outside[:, 2] |= (knee < -150) | (knee > -20)
    total: Floats = ((angles[..., 10] - STARTS[1 - phase]) ** 2).sum(axis=1)
    total += PENALTY * outside.sum(axis=(1, 2))
    gamma, alpha, beta = np.radians(angles).transpose(1, 0, 2)
    z = 66 * np.sin(alpha) + 130 * np.sin(beta)
    if phase == 0:
        reach = 52 + 66 * np.cos(alpha) + 130 * np.cos(beta)
        y = reach[:, ::10] * np.sin(gamma[:, ::10])
        total += unsteadiness(z) + unsteadiness(reach * np.cos(gamma))
        total += PENALTY * ((y[:, 0] - y[:, 1] < 80) + (change == 0).all(axis=1).sum(axis=1))
    else:
        top = z[:, 1:].argmax(axis=1) + 1
        lift = z[:, 1:].max(axis=1) - z[:, 0]
        rise = np.diff(z, axis=1)
        total += PENALTY * (1 * ((top < 5) | (top > 7)) + (lift < 0) + (lift < 25))
        total += 100 * np.where(top[:, None] >= STEPS, rise < 0, rise > 0).sum(axis=1)
    return total


def rate(increments: Callable[[Genes, int], Floats], genes: Genes, phase: int) -> float:
    """Evaluations in a second of CPU time, one population at a time."""
    populations = np.split(genes, len(genes) // POPULATION)
    count = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < 0.5:
        for population in populations:
            fitness(increments(population, phase), phase)
        count += len(genes)
    return count / spent


def main() -> int:
    """Prints both rates for each family and phase."""
    agreed = True
    with tempfile.TemporaryDirectory() as folder:
        printed = subprocess.check_output(
            [sys.argv[1], "--benchmark_filter=evolved_fitness", "--benchmark_format=json"],
            env={**os.environ, "GAITSMITH_POPULATIONS": folder},
        )
        for result in json.loads(printed)["benchmarks"]:
            name = result["name"].split("/")[1]
            rows = np.loadtxt(Path(folder) / f"{name}.csv", delimiter=",")
            genes = rows[:, 1:].astype(np.int64)
            phase = int(name.endswith("air"))
            increments = circuit_increments if name.startswith("ehw") else network_increments
            own = fitness(increments(genes, phase), phase)
            alike = int(np.isclose(own, rows[:, 0], rtol=1e-3, atol=1e-2).sum())
            # Single precision can put an angle that lands on a limit, or a tie, on the other side.
            agreed &= alike >= 0.99 * len(rows)
            fast, slow = result["items_per_second"], rate(increments, genes, phase)
            print(
                f"{name:11} C++ {fast / 1e6:5.2f} M/s, NumPy {slow / 1e6:5.3f} M/s, "
                f"{fast / slow:4.1f} times; {alike} of {len(rows)} fitnesses agree"
            )
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
