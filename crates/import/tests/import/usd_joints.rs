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
        r#"def Cube "A" SOLID {; double physics:mass = 1; }
        def DistancePhysicsJoint "Old" {}
        def PhysicsFixedJoint "Off" {; rel physics:body0 = </A>; bool physics:jointEnabled = 0; }
        def PhysicsFixedJoint "Lost" {; rel physics:body0 = </Gone>; }
        def PhysicsRevoluteJoint "J" (apiSchemas = ["PhysicsDriveAPI:linear"]) {; rel physics:body0 = </A>
            point3f physics:localPos0 = (1, 0, 0); }"#,
    );
    assert_eq!(imported.world.joints().count(), 1);
    assert_warns(&imported, &["double precision", "obsolete", "/Gone", "drive", "world's origin"]);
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

/// In centimetres, a cube of 2 kg with an inertia of 1 kg m², on a joint to the world.
fn driven(kind: &str, axis: &str, drive: &str) -> Imported {
    let drive = drive.replace("@", &format!("drive:{axis}:physics:"));
    scene(
        "metersPerUnit = 0.01",
        &format!(
            r#"def Cube "A" SOLID {{; float physics:mass = 2; float3 physics:diagonalInertia = (1e4, 1e4, 1e4); }}
            def {kind} "J" (apiSchemas = ["PhysicsDriveAPI:{axis}"]) {{; rel physics:body1 = </A>
                uniform token physics:axis = "Y"; {drive}; }}"#
        ),
    )
}

#[test]
fn a_linear_drive_sags_by_its_load_over_its_stiffness_and_by_gravity_over_that_if_it_accelerates() {
    let spring = "float @stiffness = 100; float @damping = 25; float @targetPosition = 50";
    for (kind, sag) in [("force", 2.0 * 9.81 / 100.0), ("acceleration", 9.81 / 100.0)] {
        let mut imported = driven("PhysicsPrismaticJoint", "linear", &format!("{spring}; token @type = \"{kind}\""));
        imported.run(300);
        assert_close(imported.joint("/J").coordinate(), 0.5 - sag, 1e-3);
    }
}

#[test]
fn an_angular_drive_is_in_degrees_and_gives_no_more_than_its_force() {
    // 10⁴ kg cm²/s² is 1 N m.
    let mut imported = driven(
        "PhysicsRevoluteJoint",
        "angular",
        "float @damping = 1e9; float @targetVelocity = 90; float @maxForce = 1e4",
    );
    imported.run(60);
    assert_close(imported.joint("/J").speed(), 1.0, 1e-3);
    imported.run(60);
    assert_close(imported.joint("/J").speed(), 90_f64.to_radians(), 1e-3);

    let mut imported = driven("PhysicsRevoluteJoint", "angular", "float @stiffness = 100; float @targetPosition = 1");
    imported.run(6);
    // A hundredth of a newton metre, for a tenth of a second.
    assert_close(imported.joint("/J").speed(), 1e-3, 2e-5);
}

#[test]
fn an_articulation_takes_in_what_is_jointed_to_its_root_but_for_loops_and_exclusions() {
    let hinge = |name: &str, a: &str, b: &str, more: &str| {
        let ends = [(0, a), (1, b)]
            .into_iter()
            .filter(|it| !it.1.is_empty())
            .map(|(end, it)| format!("rel physics:body{end} = </{it}>;"));
        format!("def PhysicsRevoluteJoint \"{name}\" {{;{}{more};}};", ends.collect::<String>())
    };
    let bodies: String = ["B", "C", "D", "E"].map(|name| format!("def Cube \"{name}\" SOLID {{}};")).concat();
    let joints = [
        hinge("Base", "A", "", "float physics:lowerLimit = -10; float physics:upperLimit = 80"),
        hinge("AB", "A", "B", ""),
        hinge("BC", "B", "C", ""),
        hinge("Loop", "A", "C", ""),
        hinge("Excluded", "C", "D", "bool physics:excludeFromArticulation = 1"),
        hinge("Beyond", "D", "E", ""),
    ];
    let root = r#"def Cube "A" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI", "PhysicsArticulationRootAPI"]) {};"#;
    let mut imported = scene(METRES, &format!("{root}{bodies}{}", joints.concat()));
    let links = imported.ids.joints.keys().filter(|name| imported.joint(name).desc().articulated);
    assert_eq!(links.collect::<Vec<_>>(), ["/AB", "/BC", "/Base"]);
    // The file measures the world from A, so A turns backwards.
    imported.world.set_joint_positions(imported.ids.bodies["/A"], &[1.0, 0.0, 0.0]).unwrap();
    assert_near(heft3d::math::spin_of(&body(&imported, "/A").rotation()), [-1.0, 0.0, 0.0]);
    assert_close(imported.joint("/Base").desc().axes[3].limits.high.to_degrees(), 80.0, 1e-9);
}

#[test]
fn a_loose_end_is_at_the_origin_unless_it_is_anchored_in_place() {
    let text = layer(
        METRES,
        r#"def Cube "A" SOLID {; double3 xformOp:translate = (5, 0, 0); uniform token[] xformOpOrder = ["xformOp:translate"]; }
        def PhysicsSphericalJoint "J" {; rel physics:body0 = </A>; point3f physics:localPos0 = (0, 1, 0); }"#,
    );
    for (in_place, anchor, warnings) in [(false, [0.0; 3], 1), (true, [5.0, 1.0, 0.0], 0)] {
        let imported =
            load_with("a.usda", &Options::default().file("a.usda", text.as_bytes()).anchor_in_place(in_place)).unwrap();
        assert_near(imported.joint("/J").frames()[1].translation.vector, anchor);
        assert_eq!(imported.warnings.len(), warnings);
    }
}

#[test]
fn a_drive_of_any_damping_reaches_its_speed() {
    for damping in ["1e3", "1e10", "inf"] {
        let drive = format!(
            r#"uniform token drive:linear:physics:type = "acceleration";float drive:linear:physics:damping = {damping};float drive:linear:physics:targetVelocity = 1"#
        );
        let joint = format!(
            r#"def PhysicsPrismaticJoint "J" (apiSchemas = ["PhysicsDriveAPI:linear"]) {{;rel physics:body1 = </A>;{drive};}}"#
        );
        let mut imported = scene(METRES, &format!(r#"def Cube "A" SOLID {{;}};{joint}"#));
        imported.run(600);
        assert_close(body(&imported, "/A").linear_velocity().x, 1.0, 1e-3);
    }
}

#[test]
fn a_joint_that_starts_outside_its_limits_is_a_warning() {
    let joint = r#"def PhysicsRevoluteJoint "J" {;rel physics:body1 = </A>;float physics:lowerLimit = 30;float physics:upperLimit = 60;}"#;
    assert_warns(&scene(METRES, &format!(r#"def Cube "A" SOLID {{;}};{joint}"#)), &["30.0° apart"]);
}
