use crate::*;
use heft3d::Shape;
use heft3d::geometry::ShapeView;
use std::f64::consts::PI;

#[test]
fn centimetres_degrees_and_z_up_are_converted() {
    let imported = scene(
        r#"upAxis = "Z""#,
        r#"def PhysicsScene "S" {; float physics:gravityMagnitude = 162; }
        def Cube "A" SOLID {; double size = 10; double3 xformOp:translate = (100, 200, 300)
            uniform token[] xformOpOrder = ["xformOp:translate"]
            vector3f physics:velocity = (0, 100, 0); vector3f physics:angularVelocity = (0, 0, 180); }"#,
    );
    let cube = body(&imported, "/A");
    assert_near(cube.position(), [1.0, 3.0, -2.0]);
    assert_near(cube.linear_velocity(), [0.0, 0.0, -1.0]);
    assert_near(cube.angular_velocity(), [0.0, PI, 0.0]);
    assert_near(imported.world.settings().gravity, [0.0, -1.62, 0.0]);
    assert!((cube.mass() - 1.0).abs() < 1e-6);
    assert_warns(&imported, &[]);
}

#[test]
fn a_body_owns_instanced_colliders_which_inherit_its_material() {
    let imported = scene(
        METRES,
        r#"def Material "M" (apiSchemas = ["PhysicsMaterialAPI"]) {; float physics:density = 3
            float physics:restitution = 0.25; }
        class "Part" {; def Cube "C" COLLIDER {; double size = 1; }; }
        def Xform "A" (apiSchemas = ["PhysicsRigidBodyAPI"]) {; rel material:binding:physics = </M>
            def Xform "One" (instanceable = true; references = </Part>) {}
            def Xform "Two" (instanceable = true; references = </Part>) {
                double3 xformOp:translate = (3, 0, 0); float3 xformOp:scale = (-2, 1, 1)
                uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:scale"]; }; }"#,
    );
    let both = body(&imported, "/A");
    assert_eq!(both.colliders().map(|collider| collider.desc().surface.restitution).collect::<Vec<_>>(), [0.25; 2]);
    assert!((both.mass() - 9.0).abs() < 1e-5);
    assert_near(both.centre_of_mass(), [2.0, 0.0, 0.0]);
}

#[test]
fn a_cone_has_the_mass_of_the_true_solid() {
    let imported = scene(r#"metersPerUnit = 1; upAxis = "Z""#, r#"def Cone "A" SOLID {; float physics:density = 3; }"#);
    let cone = body(&imported, "/A");
    assert!((cone.mass() - 2.0 * PI).abs() < 1e-5);
    assert_near(cone.centre_of_mass(), [0.0, -0.5, 0.0]);
    // 3r²/10 about the axis, and 3r²/20 + 3h²/80 across it.
    assert_near(cone.inertia().diagonal() / cone.mass(), [0.3; 3]);
    assert_eq!(cone.colliders().next().unwrap().desc().shape, Shape::cone(2.0, 1.0));
    assert_warns(&imported, &[]);
}

#[test]
fn a_cylinder_stays_true_while_it_stays_round_and_keeps_its_true_mass_when_it_does_not() {
    let scaled = |scale: &str| {
        let shape = r#"def Cylinder "A" SOLID {; uniform token axis = "X"; float physics:density = 1"#;
        let order = r#"uniform token[] xformOpOrder = ["xformOp:scale"]"#;
        scene(METRES, &format!("{shape}; float3 xformOp:scale = {scale}; {order}; }}"))
    };
    let (round, oval) = (scaled("(-3, 2, 2)"), scaled("(3, 1, 4)"));
    assert_eq!(body(&round, "/A").colliders().next().unwrap().desc().shape, Shape::cylinder(6.0, 2.0));
    assert_warns(&round, &[]);
    assert_warns(&oval, &["oval"]);
    // Along each axis the mean square is a quarter of a radius squared, or a third of the half height squared.
    for (imported, moments) in [(&round, [2.0, 4.0, 4.0]), (&oval, [4.25, 7.0, 3.25])] {
        let drum = body(imported, "/A");
        assert!((drum.mass() / (24.0 * PI) - 1.0).abs() < 1e-6);
        assert_near(drum.inertia().diagonal() / drum.mass(), moments);
    }
}

#[test]
fn a_capsule_tapers_towards_the_end_that_the_file_says() {
    let imported = scene(
        METRES,
        r#"def Capsule_1 "A" SOLID {; uniform token axis = "X"; double radiusBottom = 0.5; double radiusTop = 0.25; }"#,
    );
    let collider = body(&imported, "/A").colliders().next().unwrap();
    let [low, high] = collider.desc().shape.bounds(&collider.pose());
    assert_near(low, [-1.0, -0.5, -0.5]);
    assert_near(high, [0.75, 0.5, 0.5]);
    assert_warns(&imported, &[]);
}

/// An L of three cubic metres, made of the first `faces` of its eight, that asks to be decomposed.
fn bracket(faces: usize) -> Imported {
    let outline = [[0, 0], [2, 0], [2, 1], [1, 1], [1, 2], [0, 2]];
    let points: Vec<_> = [0, 1].iter().flat_map(|z| outline.map(|[x, y]| format!("({x}, {y}, {z})"))).collect();
    let sides = (0..6).map(|at| vec![at, (at + 1) % 6, (at + 1) % 6 + 6, at + 6]);
    let all: Vec<Vec<u32>> = sides.chain([(0..6).rev().collect(), (6..12).collect()]).take(faces).collect();
    let (counts, indices, points) = (all.iter().map(Vec::len).collect::<Vec<_>>(), all.concat(), points.join(", "));
    let mesh = format!(
        r#"def Xform "A" (apiSchemas = ["PhysicsRigidBodyAPI"]) {{; def Mesh "L" COLLIDER {{
            uniform token physics:approximation = "convexDecomposition"; point3f[] points = [{points}]
            int[] faceVertexCounts = {counts:?}; int[] faceVertexIndices = {indices:?}; }}; }}"#
    );
    scene(METRES, &mesh)
}

#[test]
fn a_closed_mesh_is_decomposed_when_it_asks_and_an_open_one_is_told_why_not() {
    let (closed, open) = (bracket(8), bracket(7));
    let gap_in_notch = |imported: &Imported| {
        let shape = &body(imported, "/A").colliders().next().unwrap().desc().shape;
        shape.closest_point(&Vector::new(1.4, 1.4, 0.5), 1.0).unwrap().distance
    };
    assert!((gap_in_notch(&closed) - 0.4).abs() < 1e-6 && gap_in_notch(&open) < 0.0);
    assert!((body(&closed, "/A").mass() - 3000.0).abs() < 0.01);
    assert_warns(&closed, &[]);
    assert_warns(&open, &["must be closed"]);
}

#[test]
fn given_mass_properties_replace_the_shapes() {
    let imported = scene(
        METRES,
        r#"def Cube "A" SOLID {; float physics:mass = 5; point3f physics:centerOfMass = (1, 0, 0)
            float3 physics:diagonalInertia = (2, 3, 4); quatf physics:principalAxes = (0.5, 0.5, 0.5, 0.5); }"#,
    );
    assert_near(body(&imported, "/A").centre_of_mass(), [1.0, 0.0, 0.0]);
    assert_near(body(&imported, "/A").inertia().diagonal(), [4.0, 2.0, 3.0]);
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let imported = scene(
        METRES,
        r#"def Mesh "L" COLLIDER {; int[] faceVertexCounts = [6]; int[] faceVertexIndices = [0, 1, 2, 3, 4, 5]
            point3f[] points = [(2,-1,1), (1,-1,1), (1,-1,2), (0,-1,2), (0,-1,0), (2,-1,0)]; }"#,
    );
    let ShapeView::Mesh(mesh) = body(&imported, "/L").colliders().next().unwrap().desc().shape.view() else { panic!() };
    let corners = mesh.triangles().iter().map(|triangle| triangle.map(|index| mesh.vertices()[index as usize]));
    assert_eq!(corners.map(|[a, b, c]| (b - a).cross(&(c - a)).norm() / 2.0).sum::<f64>(), 3.0);
}

#[test]
fn a_flat_hull_lands_on_a_box() {
    let mut imported = scene(
        METRES,
        r#"def Cube "Ground" COLLIDER {; double3 xformOp:translate = (0, -2, 0)
            uniform token[] xformOpOrder = ["xformOp:translate"]; }
        def Mesh "Card" SOLID {; int[] faceVertexCounts = [3]; int[] faceVertexIndices = [0, 1, 2]
            point3f[] points = [(0.2, 0, 0.2), (0.8, 0, 0.2), (0.2, 0, 0.8)]; }"#,
    );
    (0..120).for_each(|_| imported.world.step());
    assert!((body(&imported, "/Card").position().y + 1.0).abs() < 0.005);
    assert_warns(&imported, &["convex hull", "flat"]);
}

#[test]
fn filtered_groups_pass_through_each_other_and_nothing_else() {
    let imported = scene(
        METRES,
        r#"def Cube "A" SOLID {}; def Cube "B" SOLID {}; def Cube "C" SOLID {}
        def PhysicsCollisionGroup "G" {; rel collection:colliders:includes = [</A>, </B>]
            rel physics:filteredGroups = </G>; }"#,
    );
    assert!(!imported.collide("/A", "/B") && imported.collide("/A", "/C"));
}

#[test]
fn a_filtered_pair_parts_two_bodies_or_just_two_colliders() {
    let mut imported = scene(
        METRES,
        r#"def PhysicsScene "S" {; float physics:gravityMagnitude = 0; }
        def Cube "A" SOLID {}
        def Cube "B" (apiSchemas = ["PhysicsRigidBodyAPI", "PhysicsCollisionAPI", "PhysicsFilteredPairsAPI"]) {
            rel physics:filteredPairs = [</A>, </C/Left>]; }
        def Xform "C" (apiSchemas = ["PhysicsRigidBodyAPI"]) {; double3 xformOp:translate = (9, 0, 0)
            uniform token[] xformOpOrder = ["xformOp:translate"]; def Cube "Left" COLLIDER {}; def Cube "Right" COLLIDER {}; }"#,
    );
    assert!(
        !imported.collide("/B", "/C/Left") && imported.collide("/B", "/C/Right") && imported.collide("/A", "/C/Left")
    );
    imported.run(10);
    assert_near(body(&imported, "/A").position(), [0.0; 3]);
    assert_warns(&imported, &[]);
}

#[test]
fn bodies_start_asleep_with_their_joints_unless_one_of_them_is_awake() {
    for (second, asleep) in [(1, true), (0, false)] {
        let mut imported = scene(
            METRES,
            &format!(
                r#"def Cube "A" SOLID {{; bool physics:startsAsleep = 1; }}; def Cube "B" SOLID {{; bool physics:startsAsleep = {second}; }}
                def PhysicsFixedJoint "J" {{; rel physics:body0 = </A>; rel physics:body1 = </B>; }}"#
            ),
        );
        imported.run(5);
        assert_eq!((body(&imported, "/A").position().y == 0.0, imported.warnings.is_empty()), (asleep, asleep));
    }
}

#[test]
fn options_keep_the_axes_and_scale_the_lengths_but_not_gravity() {
    let text = layer(
        r#"upAxis = "Z""#,
        r#"def PhysicsScene "S" {; float physics:gravityMagnitude = 162; }
        def Cube "A" SOLID {; double3 xformOp:translate = (100, 200, 300); uniform token[] xformOpOrder = ["xformOp:translate"]; }"#,
    );
    let imported =
        load_with("a.usda", &Options::default().file("a.usda", text.as_bytes()).keep_axes(true).scale(10.0)).unwrap();
    assert_near(body(&imported, "/A").position(), [10.0, 20.0, 30.0]);
    assert_near(imported.scene.gravity(), [0.0, 0.0, -1.62]);
    assert_close(body(&imported, "/A").mass(), 8.0, 1e-5);
}

#[test]
fn a_disabled_body_is_part_of_the_body_above_it() {
    let imported = scene(METRES, r#"def Cube "A" SOLID {;def Cube "B" SOLID {;bool physics:rigidBodyEnabled = 0;};}"#);
    assert_eq!((imported.ids.bodies.len(), body(&imported, "/A").colliders().count()), (1, 2));
}

#[test]
fn a_floor_without_height_still_collides() {
    let flat = r#"float3 xformOp:scale = (5, 0, 5);uniform token[] xformOpOrder = ["xformOp:scale"]"#;
    let high = r#"double3 xformOp:translate = (0, 2, 0);uniform token[] xformOpOrder = ["xformOp:translate"]"#;
    let mut imported =
        scene(METRES, &format!(r#"def Cube "F" COLLIDER {{;{flat};}};def Sphere "B" SOLID {{;{high};}}"#));
    imported.run(90);
    assert_close(body(&imported, "/B").position().y, 1.0, 0.01);
    assert_warns(&imported, &["/F: a size of its shape is zero"]);
}

#[test]
fn a_default_outranks_samples_and_any_animation_is_a_warning() {
    let size = "double size = 1;double size.timeSamples = { 0: 3, 9: 4 }";
    let spline =
        r#"double xformOp:translateX.spline = { 0: 5, 10: 7 };uniform token[] xformOpOrder = ["xformOp:translateX"]"#;
    let imported = scene(METRES, &format!(r#"def Cube "A" SOLID {{;{size};{spline};}}"#));
    assert_close(body(&imported, "/A").mass(), 1000.0, 1e-3);
    assert_warns(&imported, &["starting values: size", "animated transforms"]);
}
