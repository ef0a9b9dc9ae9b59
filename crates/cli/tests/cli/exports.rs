//! `--export`, read back as a viewer would.

use crate::{CRATE_ON_SLAB, Folder, body};
use gltf::Gltf;
use gltf::animation::Property;
use serde_json::Value;

fn export(folder: &Folder, arguments: &str) -> (Value, Gltf) {
    let report = folder.json(&format!("run {arguments} --export run.glb"));
    (report, Gltf::open(folder.path("run.glb")).unwrap())
}

fn floats(file: &Gltf, accessor: gltf::Accessor) -> Vec<f32> {
    let view = accessor.view().unwrap();
    file.blob.as_ref().unwrap()[view.offset()..][..view.length()]
        .as_chunks()
        .0
        .iter()
        .map(|&it| f32::from_le_bytes(it))
        .collect()
}

/// The time and the value of a property's last key, if it is animated.
fn last_key(file: &Gltf, node: &gltf::Node, property: Property) -> Option<(f32, Vec<f32>)> {
    let mut channels = file.animations().next()?.channels();
    let sampler =
        channels.find(|it| it.target().node().index() == node.index() && it.target().property() == property)?.sampler();
    let (times, values) = (floats(file, sampler.input()), floats(file, sampler.output()));
    Some((*times.last()?, values.rchunks(values.len() / times.len()).next()?.to_vec()))
}

fn is_there_at_the_end(file: &Gltf, node: &gltf::Node) -> bool {
    last_key(file, node, Property::Scale).is_none_or(|(_, scale)| scale[0] == 1.0)
}

fn narrow(numbers: &Value) -> Vec<f32> {
    numbers.as_array().unwrap().iter().map(|it| it.as_f64().unwrap() as f32).collect()
}

#[test]
fn the_last_frame_has_the_runs_last_poses_even_of_bodies_that_came_late() {
    for arguments in ["wrecking-ball --steps 101 --rate 240", "castle --steps 150", "wrecking-ball --steps 0"] {
        let (report, file) = export(&Folder::new(), arguments);
        let nodes: Vec<_> =
            file.default_scene().unwrap().nodes().filter(|node| is_there_at_the_end(&file, node)).collect();
        for body in report["bodies"].as_array().unwrap() {
            let wanted = [narrow(&body["position"]), narrow(&body["rotation"])];
            let is_there = nodes.iter().filter(|node| node.name() == body["name"].as_str()).any(|node| {
                let (place, turn, _) = node.transform().decomposed();
                let last = |property, rest: &[f32]| last_key(&file, node, property).map_or(rest.to_vec(), |key| key.1);
                [last(Property::Translation, &place), last(Property::Rotation, &turn)] == wanted
            });
            assert!(is_there, "{arguments}: {body}");
        }
    }
}

#[test]
fn cloth_ends_in_the_box_that_the_report_gives_though_it_tears_or_the_run_is_long() {
    for arguments in ["tearing --steps 151", "flag --steps 451"] {
        let (report, file) = export(&Folder::new(), arguments);
        let cloth = report["soft"].as_array().unwrap().iter().find(|soft| soft["kind"] == "cloth").unwrap();
        let takes: Vec<_> = file.nodes().filter(|node| node.name() == cloth["name"].as_str()).collect();
        let [take] = &takes.iter().filter(|node| is_there_at_the_end(&file, node)).collect::<Vec<_>>()[..] else {
            panic!()
        };
        assert!(takes.len() > 1, "{arguments}");
        let primitive = take.mesh().unwrap().primitives().next().unwrap();
        let mut points = floats(&file, primitive.get(&gltf::Semantic::Positions).unwrap());
        let weights = last_key(&file, take, Property::MorphTargetWeights).unwrap_or_default().1;
        for (target, weight) in primitive.morph_targets().zip(weights) {
            points
                .iter_mut()
                .zip(floats(&file, target.positions().unwrap()))
                .for_each(|(point, shift)| *point += weight * shift);
        }
        for (axis, high) in narrow(&cloth["bounds"][1]).into_iter().enumerate() {
            let found = points.iter().skip(axis).step_by(3).copied().max_by(f32::total_cmp).unwrap();
            assert!((found - high).abs() < 1e-5, "{arguments}: {found} is not {high}");
        }
    }
}

#[test]
fn a_name_stays_text_and_an_export_comes_back_as_scenery() {
    let robot = r#"<robot><link name="&lt;b&gt;&quot;é\"><collision><geometry><box size="1 1 1"/></geometry></collision></link></robot>"#;
    let folder = Folder::new().with("a.urdf", robot);
    let (_, file) = export(&folder, "a.urdf --steps 3 --base floating");
    assert_eq!(file.nodes().next().unwrap().name(), Some("<b>\"é\\"));
    assert_eq!(body(&folder.json("run run.glb --steps 0"), "<b>\"é\\")["kind"], "fixed");
}

#[test]
fn what_an_export_leaves_out_is_said_and_a_bad_name_is_refused() {
    let folder = Folder::new().with("crate.usda", CRATE_ON_SLAB);
    folder.refuses("run crate.usda --export run.gltf", ".glb");
    assert_eq!(export(&folder, "flotsam --steps 1").0["warnings"][0], "the export leaves out water");
}
