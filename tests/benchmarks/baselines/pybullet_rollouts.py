"""Rollouts of the sine-net paper's stack, NumPy driving PyBullet, against ours in the same run.

Usage: pybullet_rollouts.py

Both run a network in the loop at 240 Hz on one core. The baseline loads the exported URDF, on flat
ground. The measure is simulated seconds per CPU second; loading is not timed.
"""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle BLAS threads would count as CPU time

import numpy as np
import pybullet as bullet  # type: ignore[import-not-found, unused-ignore]
from program import PROGRAMS, cli, exported_urdf

RATE = 240  # Hz
NEURONS = 8
ROLLOUTS = 10
SECONDS = 10


def baseline_speed(urdf: Path) -> float:
    """Seeded random sine-nets, each from the same start."""
    bullet.connect(bullet.DIRECT)
    bullet.setGravity(0, 0, -9.81)
    bullet.setTimeStep(1 / RATE)
    bullet.createMultiBody(0, bullet.createCollisionShape(bullet.GEOM_PLANE))
    robot = bullet.loadURDF(str(urdf), flags=bullet.URDF_USE_INERTIA_FROM_FILE)
    infos = [bullet.getJointInfo(robot, j) for j in range(bullet.getNumJoints(robot))]
    joints = [info[0] for info in infos if info[2] == bullet.JOINT_REVOLUTE]
    torques = [infos[j][10] for j in joints]
    lowest = min(bullet.getAABB(robot, link)[0][2] for link in range(-1, len(infos)))
    (x, y, z), upright = bullet.getBasePositionAndOrientation(robot)
    bullet.resetBasePositionAndOrientation(robot, (x, y, z - lowest), upright)
    standing = bullet.saveState()

    random = np.random.default_rng(0)
    start = time.process_time()
    for _ in range(ROLLOUTS):
        sensing = random.normal(0, 0.05, (NEURONS, 5))
        sensing[:, 4] = 2 * np.pi * 1.5  # a gait of 1.5 Hz
        phases = random.uniform(0, 2 * np.pi, NEURONS)
        readout = random.normal(0, 0.08, (len(joints), NEURONS))
        bullet.restoreState(standing)
        for step in range(SECONDS * RATE):
            turn = bullet.getBasePositionAndOrientation(robot)[1]
            roll, pitch, _yaw = bullet.getEulerFromQuaternion(turn)
            spin = bullet.getBaseVelocity(robot)[1]
            inputs = np.array([pitch, roll, spin[1], spin[0], step / RATE])
            targets = (readout @ np.sin(sensing @ inputs + phases)).tolist()
            bullet.setJointMotorControlArray(
                robot, joints, bullet.POSITION_CONTROL, targetPositions=targets, forces=torques
            )
            bullet.stepSimulation()
    cpu = time.process_time() - start
    bullet.disconnect()
    return ROLLOUTS * SECONDS / cpu


def our_speed(robot: str, ground: str) -> float:
    options = [f"--benchmark_filter=^rollout/{robot}/{ground}(/|$)", "--benchmark_format=json"]
    printed = subprocess.check_output([PROGRAMS / "core_benchmarks", *options])
    return float(json.loads(printed)["benchmarks"][0]["simulated_per_cpu_second"])


def main() -> None:
    print("Simulated seconds per CPU second")
    print("robot      PyBullet   flat  bumps  flat / PyBullet  bumps / flat")
    for robot in ("quadruped", "hexapod"):
        with tempfile.TemporaryDirectory() as temporary:
            project = Path(temporary) / "robot.gaitsmith"
            cli("new", project, "--robot", robot)
            baseline = baseline_speed(exported_urdf(project, project.parent))
        flat, bumps = our_speed(robot, "flat"), our_speed(robot, "bumps")
        print(
            f"{robot:<10} {baseline:8.1f} {flat:6.0f} {bumps:6.0f} {flat / baseline:16.1f} "
            f"{bumps / flat:13.0%}",
            flush=True,
        )


if __name__ == "__main__":
    main()
