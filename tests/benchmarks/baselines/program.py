"""Runs the gaitsmith-cli of this checkout's build."""

import json
import subprocess
from pathlib import Path
from typing import Any

PROGRAMS = Path(__file__).resolve().parents[3] / "build" / "bin"


def cli(*words: object) -> dict[str, Any]:
    """The command's JSON result. A failure ends the script with the command's own message."""
    command = [str(word) for word in (PROGRAMS / "gaitsmith-cli", *words, "--json")]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise SystemExit(done.stderr.strip())
    result: dict[str, Any] = json.loads(done.stdout)
    return result


def exported_urdf(project: Path, folder: Path) -> Path:
    cli("export", project, "--to", "urdf", "--out", folder)
    return folder / "robot.urdf"
