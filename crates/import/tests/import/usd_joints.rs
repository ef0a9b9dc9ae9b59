use crate::*;
use heft3d::rigid::{JointKind, Limits};

#[test]
fn a_hinge_has_scaled_frames_and_limits_in_radians() {
    let imported = scene(
        r#"upAxis = "Z""#,
        r#"def Cube "A" SOLID {; float3 xformOp:scale = (50, 5, 5); uniform token[] xformOpOrder = ["xformOp:scale"]; }
        def PhysicsRevoluteJoint "J" {; rel physics:body1 = </A>; uniform token physics:axis = "Y"
            point3f physics:localPos0 = (50, 0, 0); point3f physics:localPos1 = (1, 0, 0)
            float physics:lowerLimit = 0; float physics:upperLimit = 180; }"#,
    );
    let joint = imported.world.joints().next().unwrap();
    assert_eq!(
        (joint.kind(), joint.desc().axes[3].limits),
        (&JointKind::Hinge, Limits::new(0.0, std::f64::consts::PI))
    );
    for frame in joint.frames() {
        assert_near(frame.translation.vector, [0.5, 0.0, 0.0]);
        assert_near(frame.rotation * Vector::x(), [0.0, 0.0, -1.0]);
    }
    assert_warns(&imported, &[]);
}

#[test]
fn a_generic_joint_with_one_free_travel_is_a_slider() {
    let locked = ["transX", "transZ", "rotX", "rotY", "rotZ"];
    let schemas = locked.map(|axis| format!("\"PhysicsLimitAPI:{axis}\"")).join(", ");
    let limits =
        locked.map(|axis| format!("float limit:{axis}:physics:low = 1; float limit:{axis}:physics:high = -1;"));
    let joint = format!(r#"def PhysicsJoint "J" (apiSchemas = [{schemas}]) {{; rel physics:body1 = </A>;"#);
    let imported = scene(METRES, &format!(r#"def Cube "A" SOLID {{}}; {joint} {} }}"#, limits.concat()));
    let joint = imported.world.joints().next().unwrap();
    assert_eq!((joint.kind(), joint.desc().axes[0].limits), (&JointKind::Slider, Limits::FREE));
    assert_near(joint.frames()[0].rotation * Vector::x(), [0.0, 1.0, 0.0]);
}

#[test]
fn what_is_not_simulated_gives_one_warning_each() {
    let imported = scene(
        METRES,
        r#"def Cube "A" SOLID {; bool physics:startsAsleep = 1; }
        def DistancePhysicsJoint "Old" {}
        def PhysicsFixedJoint "Off" {; rel physics:body0 = </A>; bool physics:jointEnabled = 0; }
        def PhysicsFixedJoint "Lost" {; rel physics:body0 = </Gone>; }
        def PhysicsRevoluteJoint "J" (apiSchemas = ["PhysicsDriveAPI:angular"]) {; rel physics:body0 = </A>
            point3f physics:localPos0 = (1, 0, 0); }"#,
    );
    assert_eq!(imported.world.joints().count(), 1);
    assert_warns(&imported, &["startsAsleep", "obsolete", "/Gone", "drive", "world's origin"]);
}

#[test]
fn an_oval_cone_and_a_break_force_are_kept_in_si_units() {
    let imported = scene(
        "metersPerUnit = 0.01",
        r#"def Cube "A" SOLID {}
        def PhysicsSphericalJoint "J" {; rel physics:body1 = </A>; uniform token physics:axis = "Y"
            float physics:coneAngle0Limit = 90; float physics:coneAngle1Limit = 45
            float physics:breakForce = 500; float physics:breakTorque = 3.4e38; }"#,
    );
    let joint = imported.world.joints().next().unwrap();
    let desc = joint.desc();
    assert_near(joint.frames()[0].rotation * Vector::y(), [0.0, 0.0, 1.0]);
    assert_near(
        Vector::new(desc.axes[4].limits.high.to_degrees(), desc.axes[5].limits.low.to_degrees(), desc.break_force),
        [45.0, -90.0, 5.0],
    );
    assert_eq!(desc.break_torque, f64::INFINITY);
    assert_warns(&imported, &[]);
}

#[test]
fn a_generic_joint_that_is_no_simpler_kind_keeps_the_limits_of_all_six_axes() {
    let imported = scene(
        METRES,
        r#"def Cube "A" SOLID {}
        def PhysicsJoint "J" (apiSchemas = ["PhysicsLimitAPI:transY", "PhysicsLimitAPI:rotZ"]) {; rel physics:body1 = </A>
            float limit:transY:physics:low = -1; float limit:transY:physics:high = 2
            float limit:rotZ:physics:low = 1; float limit:rotZ:physics:high = -1; }"#,
    );
    let (desc, free) = (imported.world.joints().next().unwrap().desc(), Limits::FREE);
    assert_eq!(desc.kind, JointKind::SixAxis);
    assert_eq!(
        desc.axes.map(|axis| axis.limits),
        [free, Limits::new(-1.0, 2.0), free, free, free, Limits::new(0.0, 0.0)]
    );
}
