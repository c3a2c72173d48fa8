"""The exported C++ driving the exported URDF in PyBullet, a simulator that training never saw.

Usage: pybullet_replay.py [--item NAME] [PROJECT...]

Replays one item of each project, by default its last. With no project, it trains the default
sine-net on ten seeds first. A replay passes if the robot starts from standing, stays upright for
10 s and covers 5 body lengths. PyBullet keeps its own defaults for contact and for the motors,
which have the URDF's effort and velocity limits.
"""

import argparse
import ctypes
import itertools
import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pybullet as bullet  # type: ignore[import-not-found, unused-ignore]
import pybullet_data  # type: ignore[import-not-found, unused-ignore]
from program import cli, exported_urdf

STEP = 1 / 240  # s, PyBullet's default
SETTLING = 0.5  # s of standing before the controller starts
SECONDS = 10
FALLEN = 0.5  # rad of roll or pitch
LEAST_LENGTHS = 5


class Export:
    """A C++ export, compiled as its user would, behind ctypes."""

    def __init__(self, project: Path, item: str, folder: Path) -> None:
        cli("export", project, item, "--to", "cpp", "--out", folder)
        compiler = "g++ -std=c++11 -O2 -shared -fPIC gait.cpp -o gait.so"
        subprocess.run(compiler.split(), cwd=folder, check=True)
        self.library = ctypes.CDLL(str(folder / "gait.so"))
        macros = dict(re.findall(r"#define GAIT_(\w+) ([\d.e-]+)", (folder / "gait.h").read_text()))
        self.period = float(macros["DT"])
        input_names = self.names("input", int(macros["INPUTS"]))
        self.output_names = self.names("output", int(macros["OUTPUTS"]))
        self.inputs = ctypes.c_float * len(input_names)
        defaults = self.inputs.in_dll(self.library, "gait_default_inputs")
        self.defaults = dict(zip(input_names, defaults, strict=True))
        self.state = (ctypes.c_float * int(macros["STATES"]))()
        self.library.gait_reset(self.state)

    def names(self, kind: str, count: int) -> list[str]:
        names = (ctypes.c_char_p * count).in_dll(self.library, f"gait_{kind}_names")
        return [name.decode() for name in names if name is not None]

    def step(self, sensed: dict[str, float]) -> dict[str, float]:
        inputs = self.inputs(*(sensed.get(name, usual) for name, usual in self.defaults.items()))
        outputs = (ctypes.c_float * len(self.output_names))()
        self.library.gait_step(self.state, inputs, outputs)
        return dict(zip(self.output_names, outputs, strict=True))


class Robot:
    """A URDF standing on PyBullet's plane."""

    def __init__(self, urdf: Path, standing: dict[str, float]) -> None:
        bullet.resetSimulation()
        bullet.setGravity(0, 0, -9.81)
        ground = bullet.loadURDF(str(Path(pybullet_data.getDataPath()) / "plane.urdf"))
        self.body = bullet.loadURDF(str(urdf), flags=bullet.URDF_USE_INERTIA_FROM_FILE)
        infos = (bullet.getJointInfo(self.body, i) for i in range(bullet.getNumJoints(self.body)))
        self.joints = {info[1].decode(): info for info in infos}
        for name, angle in standing.items():
            bullet.resetJointState(self.body, self.joints[name][0], angle)
        gap = min(point[8] for point in bullet.getClosestPoints(self.body, ground, 10))
        (x, y, z), turn = bullet.getBasePositionAndOrientation(self.body)
        bullet.resetBasePositionAndOrientation(self.body, (x, y, z - gap), turn)
        # PyBullet reports the body's principal axes of inertia, not the link's own.
        self.to_link = bullet.invertTransform((0, 0, 0), bullet.getDynamicsInfo(self.body, -1)[4])
        self.command(standing)
        for _ in range(round(SETTLING / STEP)):
            bullet.stepSimulation()

    def command(self, angles: dict[str, float]) -> None:
        for name, angle in angles.items():
            info = self.joints[name]
            bullet.setJointMotorControl2(
                self.body,
                info[0],
                bullet.POSITION_CONTROL,
                targetPosition=angle,
                force=info[10],
                maxVelocity=info[11],
            )

    def sense(self) -> dict[str, float]:
        """The position, and an IMU's readings under the names of a controller's inputs."""
        pose = bullet.getBasePositionAndOrientation(self.body)
        (x, y, _), turn = bullet.multiplyTransforms(*pose, *self.to_link)
        roll, pitch, yaw = bullet.getEulerFromQuaternion(turn)
        axes = np.reshape(bullet.getMatrixFromQuaternion(turn), (3, 3))
        rates = bullet.getBaseVelocity(self.body)[1] @ axes
        names = ("x", "y", "roll", "pitch", "yaw", "roll_rate", "pitch_rate")
        return dict(zip(names, (x, y, roll, pitch, yaw, rates[0], rates[1]), strict=True))


@dataclass
class Replay:
    upright: float  # s
    forward: float  # body lengths
    sideways: float

    @property
    def passed(self) -> bool:
        return self.upright >= SECONDS and self.forward >= LEAST_LENGTHS


def replay(project: Path, item: str | None, folder: Path) -> Replay:
    urdf = exported_urdf(project, folder)
    saved = json.loads(project.read_text())
    if not saved["items"]:
        raise SystemExit(f"{project} has nothing to replay.")
    legs = [leg["joints"] for leg in saved["robot"]["legs"]]
    hips = [joints[0].get("position", (0, 0, 0)) for joints in legs]
    length = max(a[axis] - b[axis] for a in hips for b in hips for axis in (0, 1))

    controller = Export(project, item or saved["items"][-1]["name"], folder)
    robot = Robot(urdf, {joint["name"]: joint["standing"] for joint in itertools.chain(*legs)})
    start = now = robot.sense()
    steps = controller_steps = 0
    while steps < round(SECONDS / STEP) and max(abs(now["roll"]), abs(now["pitch"])) < FALLEN:
        while controller_steps * controller.period < (steps + 0.5) * STEP:
            robot.command(controller.step(now))
            controller_steps += 1
        bullet.stepSimulation()
        steps += 1
        now = robot.sense()
    forward, sideways = ((now[axis] - start[axis]) / length for axis in "xy")
    return Replay(round(steps * STEP, 6), forward, sideways)


def trained_projects(robot: str, seeds: int, folder: Path) -> Iterator[Path]:
    for seed in range(1, seeds + 1):
        project = folder / f"{robot}-{seed}.gaitsmith"
        cli("new", project, "--robot", robot)
        cli("train", project, "net", "--kind", "sine-net", "--seed", seed)
        yield project


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="*", type=Path)
    parser.add_argument("--item", help="the item to replay; by default a project's last")
    parser.add_argument("--robot", default="quadruped", help="to train, if no project is given")
    parser.add_argument("--seeds", type=int, default=10, help="to train, if no project is given")
    options = parser.parse_args()

    bullet.connect(bullet.DIRECT)
    passes = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        projects = options.projects or trained_projects(options.robot, options.seeds, folder)
        for index, project in enumerate(projects):
            result = replay(project, options.item, folder / str(index))
            passes.append(result.passed)
            print(
                f"{project.name}: upright for {result.upright:.1f} s, {result.forward:.1f} body "
                f"lengths forward and {result.sideways:.1f} to the left",
                flush=True,
            )
    print(
        f"{sum(passes)} of {len(passes)} stayed upright and covered {LEAST_LENGTHS} body lengths."
    )


if __name__ == "__main__":
    main()
