use crate::*;
use heft3d::Simulation;
use heft3d::math::{pose, rotation_about};

fn examples() -> [Scene; 3] {
    ["swing.usda", "workshop.gltf", "gripper.urdf"].map(|name| Scene::read(Path::new(EXAMPLES).join(name)).unwrap())
}

#[test]
fn each_copy_moves_as_the_first_does_from_its_own_pose() {
    for scene in examples() {
        let (mut world, place) = (World::default(), pose([1e6, 0.0, 40.0], rotation_about(Vector::y(), 2.0)));
        let [here, there] = [Pose::identity(), place].map(|pose| scene.add_to(&mut world, pose).unwrap());
        (0..12).for_each(|_| world.step());
        assert_eq!(world.bodies().count(), 2 * here.bodies.len());
        for (name, &id) in &here.bodies {
            let [here, there] = [id, there.bodies[name]].map(|id| world.body(id).unwrap().pose());
            assert!((place * here).inv_mul(&there).translation.vector.norm() < 2e-3, "{name}");
        }
    }
}

#[test]
fn a_copy_that_does_not_fit_changes_nothing() {
    let text = layer(
        METRES,
        r#"def Cube "A" SOLID {}; def Cube "B" SOLID {; double3 xformOp:translate = (5e8, 0, 0)
            uniform token[] xformOpOrder = ["xformOp:translate"]; }
        def PhysicsCollisionGroup "G" {; rel collection:colliders:includes = [</A>]; rel physics:filteredGroups = </G>; }"#,
    );
    let (scene, mut world) = (load_bytes("a.usda", text).unwrap().scene, World::default());
    world.journal().set_recording(true);
    for (x, cause) in [(6e8, "a.usda: /B: "), (f64::NAN, "position")] {
        let error = scene.add_to(&mut world, Pose::translation(x, 0.0, 0.0)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!((world.digest(), world.journal().entries().count()), (World::default().digest(), 0));
    }
}

#[test]
fn an_import_is_journalled_and_rewound() {
    for scene in examples() {
        let (mut world, mut peer) = (World::default(), World::default());
        world.journal().set_recording(true);
        let empty = world.checkpoint();
        scene.add_to(&mut world, Pose::identity()).unwrap();
        peer.apply_journal(world.journal().drain()).unwrap();
        (0..20).for_each(|_| [&mut world, &mut peer].into_iter().for_each(World::step));
        assert_eq!(world.digest(), peer.digest());
        world.rewind(&empty).unwrap();
        assert_eq!(world.digest(), World::default().digest());
    }
}
