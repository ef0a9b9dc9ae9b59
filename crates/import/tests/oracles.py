"""Compares imports with other programs, and exports with the Khronos validator. docs/development.md has the command."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pybullet
from pxr import Gf, Usd, UsdGeom, UsdPhysics

ROOT = Path(__file__).resolve().parents[3]
# Masses, centres and inertias as shares of their sizes; frames in metres and as entries of a rotation matrix.
TOLERANCE = 1e-4
EXPORTS = ["wrecking-ball", "castle", "flag", "tearing", "hair", "test-drive", "rope-bridge", "jelly", "proving-ground", "village-fire"]


def programs():
    build = ["cargo", "build", "--workspace", "--test", "cli", "--example", "describe", "--message-format=json"]
    built = [json.loads(line) for line in subprocess.check_output(build, cwd=ROOT).splitlines()]
    paths = {it["target"]["name"]: it["executable"] for it in built if it.get("executable")}
    return paths["describe"], paths["heft3d"]


def rows(quaternion):
    return np.array(Gf.Matrix3d(Gf.Rotation(Gf.Quatd(quaternion)))).T


def mass_errors(ours, mass, centre, inertia):
    size = np.sqrt(np.trace(inertia) / mass)
    return {
        "mass": abs(ours["mass"] / mass - 1),
        "centre": np.linalg.norm(ours["centre"] - centre) / size,
        "inertia": np.linalg.norm(ours["inertia"] - inertia) / np.linalg.norm(inertia),
    }


def frame_error(ours, origin, axes):
    return max(np.linalg.norm(ours["origin"] - origin), np.abs(ours["axes"] - axes).max())


def enclosed(mesh, scale):
    points, counts = np.array(mesh.GetPointsAttr().Get(), float) * scale, mesh.GetFaceVertexCountsAttr().Get()
    faces = np.split(np.array(mesh.GetFaceVertexIndicesAttr().Get()), np.cumsum(counts)[:-1])
    corners = np.array([points[[face[0], a, b]] for face in faces for a, b in zip(face[1:], face[2:])])
    volumes, sums = np.linalg.det(corners) / 6, corners.sum(axis=1)
    volumes *= np.sign(volumes.sum())
    centre = volumes @ sums / 4 / volumes.sum()
    spread = (np.einsum("t,tci,tcj", volumes, corners, corners) + np.einsum("t,ti,tj", volumes, sums, sums)) / 20
    spread -= volumes.sum() * np.outer(centre, centre)
    return volumes.sum(), centre, np.eye(3) * np.trace(spread) - spread


def unit_mass(stage, shape):
    """The volume, centre and moments of a collider in its own axes. Pixar's parser leaves those to its caller."""
    kind, along = str(shape.type).split(".")[-1], np.eye(3)[int(getattr(shape, "axis", 0))]
    if kind == "SphereShape":
        volume = 4 / 3 * np.pi * shape.radius**3
        return volume, np.zeros(3), np.eye(3) * 0.4 * volume * shape.radius**2
    if kind == "MeshShape":
        return enclosed(UsdGeom.Mesh(stage.GetPrimAtPath(shape.primPath)), np.array(shape.meshScale))
    if kind == "CubeShape":
        size = 2 * np.array(shape.halfExtents)
        return size.prod(), np.zeros(3), np.diag((size @ size - size * size) * size.prod() / 12)
    r, h, centre = shape.radius, 2 * shape.halfHeight, np.zeros(3)
    volume = np.pi * r * r * h
    spin, tumble = volume * r * r / 2, volume * (3 * r * r + h * h) / 12
    if kind == "CapsuleShape":
        caps = 4 / 3 * np.pi * r**3
        volume, spin = volume + caps, spin + 0.4 * caps * r * r
        tumble += caps * (0.4 * r * r + h * h / 4 + 3 * h * r / 8)
    elif kind == "ConeShape":
        volume, centre = volume / 3, along * -h / 4
        spin, tumble = 0.3 * volume * r * r, volume * (0.15 * r * r + 0.0375 * h * h)
    return volume, centre, np.diag(along * spin + (1 - along) * tumble)


def usd(path, ours):
    stage = Usd.Stage.Open(str(path))
    metres, kilograms = UsdGeom.GetStageMetersPerUnit(stage), UsdPhysics.GetStageKilogramsPerUnit(stage)
    parsed = UsdPhysics.UsdPhysicsLoadStageFromPrimRange(stage, ["/"])
    of = lambda ending: {str(it.primPath): it for kind, (_, all) in parsed.items() if str(kind).endswith(ending) for it in all}
    bodies, shapes = of("RigidBody"), of("Shape")
    joints = {name: joint for name, joint in of("Joint").items() if joint.jointEnabled}

    def inform(prim):
        shape, information = shapes.get(str(prim.GetPath())), UsdPhysics.RigidBodyAPI.MassInformation()
        if shape is None:
            information.volume, information.inertia, information.localRot = 1e-20, Gf.Matrix3f(0), Gf.Quatf(1)
            information.centerOfMass = information.localPos = Gf.Vec3f(0)
            return information
        volume, centre, inertia = unit_mass(stage, shape)
        information.volume, information.centerOfMass = float(volume), Gf.Vec3f(*map(float, centre))
        information.inertia = Gf.Matrix3f(*map(float, inertia.flatten()))
        information.localPos, information.localRot = shape.localPos, shape.localRot
        return information

    moving = {name for name, body in ours["bodies"].items() if body["kind"] != "Fixed"}
    yield "/", {"bodies": len(moving ^ set(bodies)), "joints": len(set(ours["joints"]) ^ set(joints))}
    for name, body in bodies.items():
        own, place, turn = ours["bodies"][name], np.array(body.position) * metres, rows(body.rotation)
        yield name, {"pose": frame_error(own["frame"], place, turn)}
        if not body.kinematicBody:
            mass, moments, centre, axes = UsdPhysics.RigidBodyAPI(stage.GetPrimAtPath(name)).ComputeMassProperties(inform)
            axes = turn @ (rows(axes) if axes.GetLength() > 0 else np.eye(3))
            inertia = axes @ np.diag(moments) @ axes.T * kilograms * metres**2
            yield name, mass_errors(own, mass * kilograms, place + turn @ centre * metres, inertia)
    for name, joint in joints.items():
        for end in (0, 1):
            body = getattr(joint, f"body{end}")
            origin = np.array(getattr(joint, f"localPose{end}Position"))
            axes = rows(getattr(joint, f"localPose{end}Orientation"))
            if body:
                placed = np.array(UsdGeom.Xformable(stage.GetPrimAtPath(body)).ComputeLocalToWorldTransform(0).RemoveScaleShear())
                origin, axes = placed[3, :3] + placed[:3, :3].T @ origin, placed[:3, :3].T @ axes
            # Ours has its free axis as x, and a link that was listed from child to parent has that reversed.
            forms = [np.roll(axes, -first, axis=1) * sign for first in range(3) for sign in ([1, 1, 1], [-1, -1, 1])]
            forms = forms[2 * int(joint.axis) :][:2] if hasattr(joint, "axis") else forms
            errors = [frame_error(own, origin * metres, form) for own in ours["joints"][name]["frames"] for form in forms]
            yield name, {"frame": min(errors)}


def urdf(path, ours):
    robot = pybullet.loadURDF(str(path), flags=pybullet.URDF_USE_INERTIA_FROM_FILE)
    count, turn = pybullet.getNumJoints(robot), lambda it: np.reshape(pybullet.getMatrixFromQuaternion(it), (3, 3))
    yield "/", {"bodies": abs(count + 1 - len(ours["bodies"])), "joints": abs(count - len(ours["joints"]))}
    for index in range(-1, count):
        if index < 0:
            name, state = pybullet.getBodyInfo(robot)[0], pybullet.getBasePositionAndOrientation(robot)
        else:
            joint, state = pybullet.getJointInfo(robot, index), pybullet.getLinkState(robot, index, 0, 1)
            name, frames = joint[12], ours["joints"][joint[1].decode()]["frames"]
            axis = turn(state[1]) @ joint[13]
            for frame in frames:
                off = np.linalg.norm(np.array(frame["axes"])[:, 0] - axis / np.linalg.norm(axis)) if axis.any() else 0
                yield joint[1].decode(), {"frame": max(off, np.linalg.norm(np.array(state[4]) - frame["origin"]))}
            yield name.decode(), {"pose": frame_error(ours["bodies"][name.decode()]["frame"], np.array(state[4]), turn(state[5]))}
        own, (mass, _, moments, *_) = ours["bodies"][name.decode()], pybullet.getDynamicsInfo(robot, index)
        if own["kind"] == "Dynamic" and mass > 0 and not any(moments):
            # PyBullet drops an inertia that no solid could have.
            yield name.decode(), {"mass": abs(own["mass"] / mass - 1)}
        elif own["kind"] == "Dynamic" and mass > 0:
            inertia = turn(state[1]) @ np.diag(moments) @ turn(state[1]).T
            yield name.decode(), mass_errors(own, mass, np.array(state[0]), inertia)
        elif own["kind"] == "Dynamic":
            yield name.decode(), {"mass": own["mass"] / max(body["mass"] for body in ours["bodies"].values())}


def khronos(heft3d, scene):
    check = """require("gltf-validator").validateBytes(require("fs").readFileSync(process.argv[1]))
        .then(({ issues }) => console.log(JSON.stringify(issues)))"""
    with tempfile.TemporaryDirectory() as folder:
        file = os.path.join(folder, "run.glb")
        subprocess.run([heft3d, "run", scene, "--export", file], check=True, capture_output=True)
        issues = json.loads(subprocess.check_output(["node", "-e", check, file]))
    for message in issues["messages"][:3] if issues["numErrors"] + issues["numWarnings"] else []:
        print("   ", message)
    yield "/", {"errors": issues["numErrors"], "warnings": issues["numWarnings"]}


def report(title, findings):
    worst = {}
    for place, errors in findings:
        for what, error in errors.items():
            worst[what] = max(worst.get(what, (0, "")), (np.nan_to_num(error, nan=np.inf), place))
    faults = [f"{what} at {place}" for what, (error, place) in worst.items() if error > TOLERANCE]
    print("FAILED" if faults else "ok    ", title, *(f"{what} {error:.1g}" for what, (error, _) in worst.items()), *faults, sep="  ")
    return not faults


if __name__ == "__main__":
    scenes, (describe, heft3d) = Path(sys.argv[1]) / "scenes", programs()
    if not scenes.is_dir():
        sys.exit(f"there is no folder {scenes}")
    pybullet.connect(pybullet.DIRECT)
    results = []
    for pattern, compare in (("*.usd*", usd), ("*.urdf", urdf)):
        for path in sorted(scenes.rglob(pattern)):
            ours = json.loads(subprocess.check_output([describe, path]))
            results.append(report(path.relative_to(scenes), compare(path, ours)))
    results += [report(f"export of {scene}", khronos(heft3d, scene)) for scene in EXPORTS]
    sys.exit(not all(results))
