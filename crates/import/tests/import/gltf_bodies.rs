use crate::*;
use heft3d::geometry::ShapeView;
use heft3d::{BodyKind, Shape};
use std::f64::consts::{FRAC_1_SQRT_2, PI};

fn solid(shape: u32) -> Value {
    json!({ "geometry": { "shape": shape } })
}

fn cube() -> Value {
    json!([{ "type": "box" }])
}

/// A quarter turn about y, which takes x to −z.
fn turned(node: Value) -> Value {
    with(node, "rotation", json!([0, FRAC_1_SQRT_2, 0, FRAC_1_SQRT_2]))
}

fn omi(nodes: Value, shapes: Value) -> Imported {
    let nodes = nodes.to_string().replace("KHR_physics_rigid_bodies", "OMI_physics_body").parse::<Value>().unwrap();
    load_gltf(json!({ "nodes": nodes, "extensions": { "OMI_physics_shape": { "shapes": shapes } } })).unwrap()
}

#[test]
fn a_body_owns_the_colliders_below_it_as_far_as_the_next_motion() {
    let nodes = json!([
        with(
            turned(node("A", json!({ "motion": { "linearVelocity": [2, 0, 0], "gravityFactor": 0.5 } }))),
            "children",
            json!([1, 2])
        ),
        with(
            with(node("Part", json!({ "collider": solid(0) })), "translation", json!([3, 0, 0])),
            "scale",
            json!([1, -2, 3])
        ),
        node("B", json!({ "motion": { "isKinematic": true, "angularVelocity": [1, 0, 0] }, "collider": solid(0) })),
        node("", json!({ "collider": solid(0) })),
        node("B", json!({ "collider": solid(0) })),
    ]);
    let imported = khronos(nodes, cube(), json!({})).unwrap();
    let kinds: Vec<_> = imported.world.bodies().map(|body| (body.name().unwrap(), body.kind())).collect();
    use BodyKind::*;
    assert_eq!(kinds, [("A", Dynamic), ("B", Kinematic), ("node 3", Fixed), ("B (node 4)", Fixed)]);
    let a = body(&imported, "A");
    assert_close(a.mass(), 6000.0, 0.01);
    assert_near(a.centre_of_mass(), [0.0, 0.0, -3.0]);
    assert_near(a.linear_velocity(), [0.0, 0.0, -2.0]);
    assert_eq!(a.behaviour().gravity_scale, 0.5);
    assert_near(body(&imported, "B").angular_velocity(), [0.0, 0.0, -1.0]);
    assert_warns(&imported, &[]);
}

#[test]
fn a_stated_mass_holds_and_a_zero_is_endless() {
    let stated = json!({ "mass": 5, "centerOfMass": [1, 0, 0], "inertiaDiagonal": [2, 3, 4], "inertiaOrientation": [0.5, 0.5, 0.5, 0.5] });
    let nodes = json!([
        node("A", json!({ "motion": stated })),
        node("B", json!({ "motion": { "mass": 0, "inertiaDiagonal": [0, 2, 0] }, "collider": solid(0) })),
    ]);
    let mut imported = khronos(nodes, cube(), json!({})).unwrap();
    assert_near(body(&imported, "A").centre_of_mass(), [1.0, 0.0, 0.0]);
    assert_near(body(&imported, "A").inertia().diagonal(), [4.0, 2.0, 3.0]);
    imported.world.body_mut(imported.ids.bodies["B"]).unwrap().apply_angular_impulse([1.0; 3]).unwrap();
    imported.run(30);
    assert_near(body(&imported, "B").position(), [0.0; 3]);
    assert_near(body(&imported, "B").angular_velocity(), [0.0, 0.5, 0.0]);
}

#[test]
fn each_family_has_its_own_sizes_for_shapes() {
    let shape = |imported: &Imported, name: &str| body(imported, name).colliders().next().unwrap().desc().shape.clone();
    let shapes = json!([
        { "type": "capsule" },
        { "type": "cylinder", "cylinder": { "radiusTop": 0 } },
        { "type": "capsule", "capsule": { "height": 3, "radius": 0.25 } },
    ]);
    let nodes = |geometry: fn(u32) -> Value| {
        (0..3).map(|it| node(&it.to_string(), json!({ "collider": geometry(it) }))).collect()
    };
    let (ours, theirs) =
        (khronos(nodes(solid), shapes.clone(), json!({})).unwrap(), omi(nodes(|it| json!({ "shape": it })), shapes));
    assert_eq!([shape(&ours, "0"), shape(&ours, "1")], [Shape::capsule(1.0, 0.25), Shape::cone(0.5, 0.25)]);
    assert_eq!(
        ["0", "1", "2"].map(|it| shape(&theirs, it)),
        [Shape::capsule(2.0, 0.5), Shape::cone(2.0, 0.5), Shape::capsule(3.0, 0.25)]
    );
}

#[test]
fn a_plane_is_a_half_space_unless_it_has_ends() {
    let shapes =
        json!([{ "type": "plane" }, { "type": "plane", "plane": { "sizeX": 4, "sizeZ": 2, "doubleSided": true } }]);
    let nodes = json!([node("A", json!({ "collider": solid(0) })), node("B", json!({ "collider": solid(1) }))]);
    let imported = khronos(nodes, shapes, json!({})).unwrap();
    let [a, b] = ["A", "B"].map(|name| &body(&imported, name).colliders().next().unwrap().desc().shape);
    assert!(matches!(a.view(), ShapeView::Plane));
    assert_near(b.bounds(&Pose::identity())[1], [2.0, 0.0, 1.0]);
}

#[test]
fn materials_and_filters_are_carried_over() {
    let collider = |name: &str, filter: u32| {
        node(
            name,
            json!({ "collider": { "geometry": { "shape": 0 }, "physicsMaterial": 0, "collisionFilter": filter } }),
        )
    };
    let lists = json!({
        "physicsMaterials": [{ "staticFriction": 0.9, "restitution": 0.25, "frictionCombine": "minimum" }],
        "collisionFilters": [
            { "collisionSystems": ["a"], "collideWithSystems": ["b", "c"] },
            { "collisionSystems": ["b"], "notCollideWithSystems": ["c"] },
            { "collisionSystems": ["c"] },
        ],
    });
    let nodes = json!([
        collider("a", 0),
        collider("b", 1),
        collider("c", 2),
        collider("a2", 0),
        node("any", json!({ "collider": solid(0) }))
    ]);
    let imported = khronos(nodes, cube(), lists).unwrap();
    let pairs = [["a", "b"], ["a", "c"], ["b", "c"], ["a", "a2"], ["a", "any"]];
    assert_eq!(pairs.map(|[a, b]| imported.collide(a, b)), [true, true, false, false, true]);
    let surface = body(&imported, "a").colliders().next().unwrap().desc().surface;
    assert_eq!([surface.friction, surface.static_friction, surface.restitution], [0.6, 0.9, 0.25]);
    assert_eq!(surface.friction_rule, heft3d::materials::Combine::Least);
}

#[test]
fn a_compound_trigger_is_one_body_of_sensors_that_weigh_nothing() {
    let trigger = |name: &str| node(name, json!({ "trigger": solid(0) }));
    let nodes = json!([
        with(node("Both", json!({ "trigger": { "nodes": [1, 2] } })), "children", json!([1, 2, 3])),
        trigger("One"),
        trigger("Two"),
        trigger("Alone"),
        node("Carrier", json!({ "motion": {}, "collider": solid(0), "trigger": solid(0) })),
    ]);
    let imported = khronos(nodes, cube(), json!({})).unwrap();
    let sensors = |name: &str| body(&imported, name).colliders().filter(|it| it.desc().sensor).count();
    assert_eq!(["Both", "Alone", "Carrier"].map(sensors), [2, 1, 1]);
    assert_close(body(&imported, "Carrier").mass(), 1000.0, 0.01);
    assert!(imported.ids.colliders.contains_key("Carrier (trigger)"));
}

#[test]
fn godots_body_weighs_a_kilogram_and_its_velocity_is_in_the_scenes_axes() {
    let motion = json!({ "type": "dynamic", "linearVelocity": [2, 0, 0], "inertiaDiagonal": [0, 0, 0] });
    let nodes =
        json!([turned(node("A", json!({ "motion": motion, "collider": { "shape": 0.0, "physicsMaterial": -1 } })))]);
    let imported = omi(nodes, json!([{ "type": "sphere" }]));
    assert_near(body(&imported, "A").linear_velocity(), [2.0, 0.0, 0.0]);
    assert_near(body(&imported, "A").inertia().diagonal(), [0.1; 3]);
}

#[test]
fn wheels_make_a_vehicle_that_drives_with_their_force() {
    let wheel =
        |x: f64, z: f64| json!({ "translation": [x, 0.3, z], "extensions": { "OMI_vehicle_wheel": { "wheel": 0 } } });
    let chassis = json!({ "motion": { "type": "dynamic", "mass": 1000 }, "collider": { "shape": 0 } });
    let nodes = json!([
        { "name": "Car", "children": [1, 2, 3, 4], "translation": [0, 0.2, 0], "extensions": { "OMI_physics_body": chassis } },
        wheel(1.0, 1.0), wheel(-1.0, 1.0), wheel(1.0, -1.0), wheel(-1.0, -1.0),
    ]);
    let extensions = json!({
        "OMI_physics_shape": { "shapes": [{ "type": "box", "box": { "size": [2, 0.1, 3] } }] },
        "OMI_vehicle_wheel": { "wheels": [{ "radius": 0.5, "maxForce": 250 }] },
        "OMI_physics_gravity": { "gravity": 2 * 4 },
    });
    let mut imported = load_gltf(json!({ "nodes": nodes, "extensions": extensions })).unwrap();
    imported.world.add_body(heft3d::BodyDesc::fixed().collider(Shape::plane())).unwrap();
    imported.run(120);
    assert_close(body(&imported, "Car").position().y, 0.2 - 8.0 * 250.0 / 2e4, 2e-3);
    let throttle = heft3d::vehicle::Controls::default().throttle(1.0);
    imported.world.vehicle_mut(imported.ids.vehicles["Car"]).unwrap().set_controls(throttle).unwrap();
    imported.run(120);
    // Less what turns the wheels and what they resist rolling with.
    assert_close(body(&imported, "Car").linear_velocity().z, 1.8, 0.2);
}

#[test]
fn a_scale_option_shrinks_shapes_and_places() {
    let document = json!({
        "asset": { "version": "2.0" },
        "nodes": [with(node("A", json!({ "motion": {}, "collider": solid(0) })), "translation", json!([10, 0, 0]))],
        "extensions": { "KHR_implicit_shapes": { "shapes": [{ "type": "sphere", "sphere": { "radius": 1 } }] } },
    });
    let imported =
        load_with("a.gltf", &Options::default().file("a.gltf", document.to_string().as_bytes()).scale(0.1)).unwrap();
    assert_near(body(&imported, "A").position(), [1.0, 0.0, 0.0]);
    assert_close(body(&imported, "A").mass(), 4.0 / 3.0 * PI, 1e-5);
}

#[test]
fn one_system_in_common_decides_a_filter() {
    let solid = |name: &str, filter: usize| {
        node(name, json!({ "collider": { "geometry": { "shape": 0 }, "collisionFilter": filter } }))
    };
    let filters = json!([
        { "collisionSystems": ["a", "b"] },
        { "collisionSystems": ["c"], "collideWithSystems": ["a"] },
        { "collisionSystems": ["c"], "notCollideWithSystems": ["a"] },
    ]);
    let nodes = json!([solid("both", 0), solid("wants", 1), solid("shuns", 2)]);
    let imported = khronos(nodes, json!([{ "type": "box" }]), json!({ "collisionFilters": filters })).unwrap();
    assert!(imported.collide("both", "wants") && !imported.collide("both", "shuns"));
}

#[test]
fn physics_that_is_not_read_is_a_warning() {
    let godot = json!({ "name": "godot", "extensions": { "OMI_physics_body": { "motion": {} } } });
    let nodes = json!([node("bare", json!({ "collider": {} })), godot, node("hidden", json!({ "motion": {} }))]);
    let imported = load_gltf(json!({ "nodes": nodes, "scenes": [{ "nodes": [0, 1] }, { "nodes": [2] }] })).unwrap();
    assert_warns(&imported, &["bare: its collider", "godot: its OMI", "hidden: it is left out"]);
}
