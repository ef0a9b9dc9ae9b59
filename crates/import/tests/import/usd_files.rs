use crate::*;

const SWING: &str = include_str!("../../examples/swing.usda");

fn binary() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    openusd::usdc::CrateWriter::write(&openusd::usda::parse(SWING).unwrap(), &mut bytes).unwrap();
    bytes.into_inner()
}

#[track_caller]
fn assert_refused(result: Result<Imported, ImportError>, texts: &[&str]) {
    let error = result.map(|imported| imported.warnings).unwrap_err().to_string();
    assert!(error.lines().count() == 1 && texts.iter().all(|text| error.contains(text)), "{error}");
}

#[test]
fn every_way_to_save_a_scene_gives_the_same_world() {
    let digest = |name: &str, bytes: &[u8]| load_bytes(name, bytes).unwrap().world.digest();
    let clean = digest("a.usda", SWING.as_bytes());
    assert_eq!(digest("café 1.USDA", format!("\u{feff}{}", SWING.replace('\n', "\r\n")).as_bytes()), clean);
    assert_eq!(digest("a.usda", SWING.replace('\n', "  \n").as_bytes()), clean);
    assert_eq!(digest("a.usd", SWING.as_bytes()), clean);
    assert_eq!(digest("a.usdc", &binary()), clean);
}

#[test]
fn unusable_files_are_refused_by_name() {
    assert_refused(load("no such.usda"), &["no such.usda"]);
    assert_refused(load(env!("CARGO_MANIFEST_DIR")), &["directory"]);
    assert_refused(load_bytes("a.txt", SWING), &["a.txt", "extension"]);
    assert_refused(load_bytes("a.usda", ""), &["a.usda", "empty"]);
    assert_refused(load_bytes("a.usda", &SWING[..SWING.len() - 9]), &["cut short"]);
    assert_refused(load_bytes("a.usda", binary()), &["binary"]);
    assert_refused(load_bytes("a.usdz", SWING), &["a.usdz", "ZIP"]);
    assert_refused(load_bytes("a.usda", layer("", &"def \"A\" {;".repeat(100_000))), &["nest"]);
}

#[test]
fn senseless_values_are_refused_with_their_prim() {
    let mesh = "point3f[] points = [(0, 0, 0)]; int[] faceVertexCounts = [3]; int[] faceVertexIndices = [0, 0, 7]";
    for (kind, property, cause) in [
        ("Cube", "double size = -1", "size"),
        ("Sphere", "double radius = nan", "radius"),
        ("Cube", "float physics:mass = -1", "physics:mass"),
        ("Mesh", mesh, "point 7"),
    ] {
        let text = layer(METRES, &format!("def {kind} \"A\" SOLID {{; {property}; }}"));
        assert_refused(load_bytes("a.usda", text), &["a.usda: /A: ", cause]);
    }
}

#[test]
fn a_missing_layer_is_a_warning_if_a_body_is_left_and_a_cycle_is_an_error() {
    let missing = r#"def "B" (references = @./gone.usda@) {}"#;
    assert_warns(&scene(METRES, &format!(r#"def Cube "A" SOLID {{}}; {missing}"#)), &["gone.usda"]);
    assert_refused(load_bytes("a.usda", layer(METRES, missing)), &["gone.usda"]);
    let cycle = r#"def "A" (references = </B>) {}; def "B" (references = </A>) {}"#;
    assert_refused(load_bytes("a.usda", layer(METRES, cycle)), &["cycle"]);
}

#[test]
fn no_damaged_byte_of_a_binary_file_ends_the_program() {
    let sound = binary();
    let damaged = (0..sound.len()).filter_map(|at| {
        let mut bytes = sound.clone();
        bytes[at] ^= 0x55;
        load_bytes("a.usdc", bytes).err()
    });
    assert!(damaged.inspect(|error| assert_eq!(error.to_string().lines().count(), 1)).count() > 0);
}
