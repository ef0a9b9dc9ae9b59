use crate::*;
use heft3d::math::{pose, rotation_about, spin_of};

fn workshop(edit: impl FnOnce(&mut Value)) -> Imported {
    let mut document = include_str!("../../examples/workshop.gltf").parse().unwrap();
    edit(&mut document);
    load_gltf(document).unwrap()
}

fn knee_angle(poses: &[Pose]) -> f64 {
    spin_of(&(poses[0].rotation.inverse() * poses[1].rotation)).z
}

#[test]
fn a_skin_is_a_ragdoll_whose_limbs_fill_it_where_its_bones_put_it() {
    let imported = workshop(|_| {});
    assert_eq!(imported.ids.ragdolls.keys().collect::<Vec<_>>(), ["Shin"]);
    assert_near(body(&imported, "Thigh").position(), [-0.3, 0.6, 0.5]);
    assert_near(body(&imported, "Thigh").centre_of_mass(), [-0.3, 0.875, 0.5]);
    assert_warns(&imported, &["oval"]);
}

#[test]
fn a_clip_turns_evenly_between_its_keys_or_in_steps_and_holds_beyond_them() {
    for (interpolation, quarter) in [("LINEAR", 0.3), ("STEP", 0.0)] {
        let imported = workshop(|it| it["animations"][0]["samplers"][0]["interpolation"] = interpolation.into());
        let clip = &imported.scene.figures()[0].clips()[0];
        assert_eq!((clip.name(), clip.duration()), ("Kneel", 1.0));
        for (time, angle) in [(-1.0, 0.0), (0.25, quarter), (7.0, 1.2), (f64::NAN, 0.0)] {
            assert_close(knee_angle(&clip.poses(time, Pose::identity())), angle, 1e-6);
        }
    }
}

#[test]
fn a_cubic_clip_follows_its_slopes() {
    // The first six corners of the leg serve as two keys of a translation, each with a slope on either side.
    let imported = workshop(|it| {
        it["accessors"][5] = json!({ "bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 6 });
        it["animations"][0]["samplers"][0]["interpolation"] = "CUBICSPLINE".into();
        it["animations"][0]["channels"][0]["target"] = json!({ "node": 4, "path": "translation" });
    });
    let [from, leaving, arriving, to] =
        [[-0.1, 0.0, 0.08], [0.1, 0.0, -0.08], [0.1, 0.0, 0.08], [-0.1, 0.45, -0.08]].map(Vector::from);
    let middle = imported.scene.figures()[0].clips()[0].poses(0.5, Pose::identity())[0].translation.vector;
    assert_near(middle, ((from + to) / 2.0 + (leaving - arriving) / 8.0).into());
}

#[test]
fn a_clip_drives_its_ragdoll_past_the_usual_cone_wherever_the_scene_is_added() {
    let (scene, mut world) = (workshop(|it| it["scenes"][0]["nodes"] = json!([4, 6])).scene, World::default());
    let place = pose([4000.0, 3.0, 0.0], rotation_about(Vector::y(), 1.0));
    let ragdoll = scene.add_to(&mut world, place).unwrap().ragdolls["Shin"];
    for step in 1..=120 {
        let poses = scene.figures()[0].clips()[0].poses(f64::from(step) / 60.0, place);
        world.ragdoll_mut(ragdoll).unwrap().carry(&poses, 4.0).unwrap();
        world.step();
    }
    assert_close(knee_angle(&world.ragdoll(ragdoll).unwrap().poses()), 1.2, 0.03);
}

#[test]
fn bones_that_have_no_common_root_are_given_one() {
    let imported = workshop(|it| {
        it["nodes"][4]["children"] = json!([]);
        it["scenes"][0]["nodes"] = json!([4, 5, 6]);
    });
    assert_eq!(imported.world.ragdoll(imported.ids.ragdolls["Shin"]).unwrap().bodies().count(), 2);
}
