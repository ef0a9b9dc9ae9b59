use crate::*;
use heft3d::rigid::{Give, JointKind, Limits};

/// A kilogram at the origin, on a joint to the world.
fn hung(rules: Value) -> Result<Imported, ImportError> {
    let nodes = json!([
        node("J", json!({ "joint": { "connectedNode": 1, "joint": 0 } })),
        node("A", json!({ "motion": { "mass": 1, "inertiaDiagonal": [1, 1, 1] } })),
    ]);
    khronos(nodes, json!([]), json!({ "physicsJoints": [rules] }))
}

fn pin() -> Value {
    json!({ "linearAxes": [0, 1, 2], "max": 0 })
}

#[test]
fn limits_amount_to_the_simplest_joint_along_the_axis_that_they_leave() {
    let rigid = |axes: Value| json!({ "angularAxes": axes, "min": 0, "max": 0 });
    for (limits, kind, axis) in [
        (json!([pin(), rigid(json!([0, 1, 2]))]), JointKind::Weld, 0),
        (json!([pin()]), JointKind::Ball, 0),
        (json!([pin(), { "angularAxes": [0, 1], "max": 0.5 }]), JointKind::Ball, 2),
        (json!([pin(), rigid(json!([0, 2])), { "angularAxes": [1], "min": -1, "max": 2 }]), JointKind::Hinge, 1),
        (json!([{ "linearAxes": [0, 1], "max": 0 }, rigid(json!([0, 1, 2]))]), JointKind::Slider, 2),
        (json!([{ "linearAxes": [0, 1, 2], "max": 2 }]), JointKind::Distance, 0),
        (json!([{ "linearAxes": [1], "min": -2 }]), JointKind::SixAxis, 0),
    ] {
        let imported = hung(json!({ "limits": limits })).unwrap();
        assert_eq!((imported.joint("J").kind(), imported.world.joints().count()), (&kind, 1));
        assert_near(imported.joint("J").frames()[0].rotation * Vector::x(), Vector::ith(axis, 1.0).into());
        assert_warns(&imported, &[]);
    }
}

#[test]
fn a_body_falls_as_far_as_its_limit_its_spring_or_its_tether_lets_it() {
    for (limits, depth) in [
        (json!([{ "linearAxes": [1], "min": -0.5 }]), 0.5),
        (json!([{ "linearAxes": [1], "min": -0.5, "stiffness": 100, "damping": 20 }]), 0.5981),
        (json!([{ "linearAxes": [0, 1, 2], "max": 0, "stiffness": 100, "damping": 20 }]), 0.0981),
        (json!([{ "linearAxes": [0, 1, 2], "max": 0.7 }, { "angularAxes": [0], "min": 0, "max": 0 }]), 0.7),
    ] {
        let mut imported = hung(json!({ "limits": limits })).unwrap();
        imported.run(200);
        assert_close(body(&imported, "A").position().y, -depth, 2e-3);
    }
}

#[test]
fn a_drive_that_only_damps_nears_its_speed_at_its_rate() {
    for mode in ["force", "acceleration"] {
        let drive = json!({ "type": "angular", "mode": mode, "axis": 2, "velocityTarget": 3, "damping": 2 });
        let mut imported = hung(json!({ "limits": [pin()], "drives": [drive] })).unwrap();
        imported.run(30);
        assert_close(body(&imported, "A").angular_velocity().z, 3.0 * (1.0 - heft3d::math::portable::exp(-1.0)), 0.01);
    }
}

#[test]
fn godots_two_forms_of_joint_are_read_and_its_softness_is_no_spring() {
    let body = |name: &str, x: f64| json!({ "name": name, "translation": [x, 0, 0], "extensions": { "OMI_physics_body": { "motion": {} } } });
    let joint =
        |joint: Value| json!({ "name": "J", "translation": [1, 0, 0], "extensions": { "OMI_physics_joint": joint } });
    let limits = json!([{ "linearAxes": [0, 1, 2], "min": 0, "max": 0, "stiffness": 0.3 }, { "angularAxes": [1, 2], "min": -1, "max": 2 }]);
    let constraints = json!([{ "linearAxes": [0, 1, 2], "stiffness": 0.3 }, { "angularAxes": [1, 2], "lowerLimit": -1, "upperLimit": 2 }]);
    for (node, lists) in [
        (json!({ "connectedNode": 1, "joint": 0 }), json!({ "physicsJoints": [{ "limits": limits }] })),
        (json!({ "nodeA": 0, "nodeB": 1, "constraints": [0, 1] }), json!({ "constraints": constraints })),
    ] {
        let nodes = json!([body("A", 0.0), body("B", 1.0), joint(node)]);
        let imported = load_gltf(json!({ "nodes": nodes, "extensions": { "OMI_physics_joint": lists } })).unwrap();
        let desc = imported.joint("J").desc();
        assert_eq!((desc.axes[0].give, desc.axes[5].limits), (Give::Hard, Limits::new(-1.0, 2.0)));
        assert!(imported.warnings.iter().any(|warning| warning.starts_with("J: a stiffness")));
    }
}

#[test]
fn senseless_limits_and_drives_are_refused() {
    assert_refused(
        hung(json!({ "limits": [{ "linearAxes": [0], "min": 2, "max": -2 }] })),
        &["physics joint 0", "min"],
    );
    assert_refused(hung(json!({ "limits": [{ "linearAxes": [3] }] })), &["axis", "3"]);
    assert_refused(hung(json!({ "drives": [{ "type": "warp", "axis": 0 }] })), &["warp"]);
    assert_refused(hung(json!({ "drives": [{ "type": "linear", "axis": 0, "stiffness": -1 }] })), &["stiffness"]);
}

#[test]
fn limits_on_one_axis_all_hold_and_the_widest_turn_goes_round() {
    for free in 0..3 {
        let [a, b] = [(free + 1) % 3, (free + 2) % 3];
        let limits = json!([
            { "linearAxes": [a, b], "min": 0, "max": 0 },
            { "angularAxes": [a, b], "min": 0, "max": 0 },
            { "linearAxes": [free], "max": 0.5 },
            { "linearAxes": [free], "min": -0.5 },
        ]);
        let way: [f64; 3] = Vector::ith(free, 4.0).into();
        let motion = json!({ "mass": 1, "inertiaDiagonal": [1, 1, 1], "gravityFactor": 0, "linearVelocity": way, "angularVelocity": way });
        let nodes = json!([
            node("a", json!({ "motion": motion })),
            node("j", json!({ "joint": { "connectedNode": 0, "joint": 0 } }))
        ]);
        let mut imported = khronos(nodes, json!([]), json!({ "physicsJoints": [{ "limits": limits }] })).unwrap();
        imported.run(200);
        assert_close(body(&imported, "a").angular_velocity()[free], 4.0, 0.01);
        assert_close(body(&imported, "a").position().norm(), 0.5, 0.01);
    }
}
