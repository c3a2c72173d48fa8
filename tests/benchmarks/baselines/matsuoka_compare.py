"""Trains a Matsuoka CPG with gaitsmith-cli and with the JAX baseline, and compares them.

Usage: matsuoka_compare.py [TARGET.csv ...] [--cli build/bin/gaitsmith-cli] [--seeds 10]
A CSV has a header, a time column (s), and three joints for each leg. Without one, the target is
five cycles of the hexapod's ripple gait. Both train on one thread. Gaitsmith's CPU time is that of
its whole process, verdict included; the baseline's leaves out start-up and compilation.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

SAMPLES_IN_CYCLE = 157  # the paper's: 783 in five cycles


def run(*command: object) -> tuple[dict[str, Any], float]:
    """The JSON that a command prints, and its CPU seconds."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0:
        sys.exit(done.stderr)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(done.stdout), seconds


def designed_target(cli: Path, project: Path) -> Path:
    """Writes five cycles of a designed gait, sampled as the paper's recording is."""
    period = 1.6
    run(cli, "design", project, "ripple", "--gait", "ripple", "--period", period, "--json")
    run(cli, "export", project, "ripple", "--to", "csv", "--out", project.parent, "--json")
    exported = project.with_name("gait.csv")
    cycle = np.loadtxt(exported, delimiter=",", skiprows=1)
    times = np.arange(5 * SAMPLES_IN_CYCLE) * period / SAMPLES_IN_CYCLE
    joints = [np.interp(times, cycle[:, 0], angles, period=period) for angles in cycle.T[1:]]
    target = project.with_name("ripple.csv")
    header = exported.read_text().splitlines()[0]
    np.savetxt(target, np.column_stack([times, *joints]), delimiter=",", header=header, comments="")
    return target


def compare(cli: Path, project: Path, target: Path, seeds: int) -> None:
    period = run(cli, "import", project, "target", target, "--force", "--json")[0]["period"]
    train = (cli, "train", project, "cpg", "--kind", "matsuoka", "--target", "target", "--force")
    ours = [run(*train, "--seed", seed + 1, "--threads", 1, "--json") for seed in range(seeds)]
    script = Path(__file__).with_name("matsuoka_jax.py")
    baseline = run(sys.executable, script, target, "--period", period)[0]

    seconds = statistics.mean(cpu for _, cpu in ours)
    theirs = baseline["cpu_seconds_excluding_compile"]
    print(
        f"{target.name}: Gaitsmith {seconds:.2f} s of CPU on average, "
        f"worst error {max(result['error'] for result, _ in ours):.4f}, "
        f"{sum(result['reached_target'] for result, _ in ours)} of {seeds} reach the target; "
        f"JAX {theirs:.2f} s, error {baseline['rmse_after_100_cycles']:.3f}; "
        f"ratio of times {seconds / theirs:.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", type=Path)
    parser.add_argument("--cli", type=Path, default=Path("build/bin/gaitsmith-cli"))
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        project = Path(folder, "benchmark.gaitsmith")
        run(arguments.cli, "new", project, "--json")
        for target in arguments.targets or [designed_target(arguments.cli, project)]:
            compare(arguments.cli, project, target, arguments.seeds)


if __name__ == "__main__":
    main()
