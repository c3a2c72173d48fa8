"""Sine-net training on two cores against one, in wall time. It needs a quiet machine.

Usage: two_cores.py [OPTIONS OF TRAIN...]

Fails if the two trainings save different projects.
"""

import sys
import tempfile
import time
from pathlib import Path

from program import cli


def train(project: Path, threads: int) -> float:
    cli("new", project, "--robot", "quadruped")
    start = time.perf_counter()
    cli("train", project, "net", "--kind", "sine-net", "--threads", threads, *sys.argv[1:])
    return time.perf_counter() - start


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        alone, paired = Path(temporary) / "1.gaitsmith", Path(temporary) / "2.gaitsmith"
        one, two = train(alone, 1), train(paired, 2)
        print(
            f"Sine-net training: {one:.1f} s on one core, {two:.1f} s on two: {one / two:.2f} times"
        )
        if alone.read_bytes() != paired.read_bytes():
            sys.exit("The two trainings saved different projects.")


if __name__ == "__main__":
    main()
