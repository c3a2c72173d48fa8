"""Runs clang-tidy over the project, and remembers clean results by their content.

    python3 .ci/tidy.py [FILE...]

With no file it checks every source that the build compiles, and each runtime header as C++11. It
needs a finished build in build/, from which it learns what each source includes.
"""

import hashlib
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "gaitsmith" / "tidy"
TIDY = "clang-tidy-22"


@dataclass(frozen=True)
class Job:
    source: Path
    arguments: list[str]
    flags: str
    reads: list[Path]


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


@cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


def includes_by_object() -> dict[Path, list[Path]]:
    found = {}
    for block in output_of("ninja", "-C", str(BUILD), "-t", "deps").strip().split("\n\n"):
        head, *files = block.splitlines()
        found[BUILD / head.split(": #deps")[0]] = [BUILD / file.strip() for file in files]
    return found


def all_jobs() -> list[Job]:
    includes = includes_by_object()
    jobs = [
        Job(source, ["-p", str(BUILD)], entry["command"], includes[built])
        for entry in json.loads((BUILD / "compile_commands.json").read_text())
        if not (source := Path(entry["file"])).is_relative_to(BUILD)
        and (built := BUILD / entry["output"]) in includes
    ]
    runtime = sorted((ROOT / "core" / "runtime").glob("*.h"))
    return jobs + [Job(header, ["--", "-xc++", "-std=c++11"], "", runtime) for header in runtime]


def check(job: Job, command: list[str], version: str) -> bool:
    settings = [path for folder in job.source.parents if (path := folder / ".clang-tidy").exists()]
    contents = sorted({digest(path) for path in [*settings, *job.reads]})
    described = " ".join([version, str(job.source), job.flags, *command, *contents])
    stamp = CACHE / hashlib.sha256(described.replace(str(ROOT), "").encode()).hexdigest()
    if stamp.exists():
        return True
    result = subprocess.run(
        [*command, str(job.source), *job.arguments], check=False, capture_output=True, text=True
    )
    if result.returncode == 0:
        stamp.touch()
    else:
        print(result.stdout or result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    wanted = {Path(name).resolve() for name in sys.argv[1:]}
    jobs = [job for job in all_jobs() if not wanted or job.source in wanted]
    gcc_folder = Path(output_of("c++", "-print-libgcc-file-name").strip()).parent
    command = [
        TIDY,
        "--quiet",
        f"--extra-arg=--gcc-install-dir={gcc_folder}",
        "--extra-arg=-Wno-error",
        "--extra-arg=-Wno-deprecated-declarations",
    ]
    version = output_of(TIDY, "--version").splitlines()[0]
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(1 if wanted else os.cpu_count()) as pool:
        clean = list(pool.map(lambda job: check(job, command, version), jobs))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
