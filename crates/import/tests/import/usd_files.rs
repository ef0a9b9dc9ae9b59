use crate::*;

const SWING: &str = include_str!("../../examples/swing.usda");

fn binary() -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    openusd::usdc::CrateWriter::write(&openusd::usda::parse(SWING).unwrap(), &mut bytes).unwrap();
    bytes.into_inner()
}

#[test]
fn every_way_to_save_a_scene_gives_the_same_world() {
    let digest = |name: &str, bytes: &[u8]| load_from_disk(&[(name, bytes)]).unwrap().world.digest();
    let clean = digest("a.usda", SWING.as_bytes());
    assert_eq!(digest("café 1.USDA", &windows(SWING)), clean);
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

#[test]
fn layers_are_found_beside_each_other_on_disk_in_memory_and_in_a_package() {
    let root = layer(METRES, r#"def "A" (references = @parts/../parts/é part.usda@</Part>) {}"#);
    let (part, leaf) =
        (layer("", r#"def "Part" (references = @../leaf.usda@</Leaf>) {}"#), layer("", r#"def Cube "Leaf" SOLID {}"#));
    let files = [("a.usda", root.as_bytes()), ("parts/é part.usda", part.as_bytes()), ("leaf.usda", leaf.as_bytes())];
    let mut package = openusd::usdz::ArchiveWriter::new(std::io::Cursor::new(Vec::new()));
    files.iter().for_each(|(name, bytes)| package.add_layer(name, bytes).unwrap());
    let package = package.finish().unwrap().into_inner();
    let in_memory = files.iter().fold(Options::default(), |options, &(name, bytes)| options.file(name, bytes));
    let packed = [load_bytes("a.usdz", &package), load_from_disk(&[("my [1] ö/a.USDZ", &package)])];
    for imported in [load_from_disk(&files), load_with("a.usda", &in_memory)].into_iter().chain(packed) {
        assert_close(body(&imported.unwrap(), "/A").mass(), 8000.0, 0.01);
    }
}

#[test]
fn references_that_multiply_are_refused_before_they_are_followed_to_the_end() {
    let level = |at: u32| {
        let children: String = (0..10).map(|it| format!("def \"C{it}\" (references = </L{}>) {{}};", at + 1)).collect();
        format!("class \"L{at}\" {{;{children}}};")
    };
    let levels: String = (0..9).map(level).collect();
    let text = layer(METRES, &format!("{levels} class \"L9\" {{}}; def \"A\" (references = </L0>) {{}}"));
    assert_refused(load_bytes("a.usda", text), &["1048576"]);
}

#[test]
fn numbers_and_comments_may_have_any_of_their_forms() {
    let imported =
        scene(METRES, r#"// it's "ä;def Cube "A" SOLID { // b;double size = .5;float physics:density = 8.;}"#);
    assert_close(body(&imported, "/A").mass(), 1.0, 1e-6);
    assert_refused(load_bytes("a.usda", layer("", r#"def "A" {;float größe = 1;}"#)), &["line 6", "not ASCII"]);
}

#[test]
fn a_reference_to_no_prim_is_a_warning() {
    let sound = r#"class "C" {;def Cube "A" SOLID {;};};def "I" (references = </C>) {;def "Own" {;};}"#;
    let imported =
        scene(METRES, &format!(r#"{sound};def "J" (references = </Nope>) {{;}};def "K" (references = </C/No>) {{;}}"#));
    assert_warns(&imported, &["/J: it refers to /Nope", "/K: it refers to /C/No"]);
}

#[test]
fn too_many_layers_are_refused() {
    let names: Vec<String> = (0..heft3d_import::limits::MAX_LAYERS).map(|index| format!("{index}.usda")).collect();
    let root = layer(&format!("subLayers = [@{}@]", names.join("@, @")), r#"def Cube "A" SOLID {;}"#);
    let options = names.iter().fold(Options::default(), |options, name| options.file(name, &b"#usda 1.0\n"[..]));
    assert_refused(load_with("a.usda", &options.file("a.usda", root.as_bytes())), &["2048 layers"]);
}

#[cfg(unix)]
#[test]
fn what_a_linked_file_names_is_beside_the_link() {
    let [store, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    std::fs::write(store.path().join("blob"), layer("subLayers = [@b.usda@]", "")).unwrap();
    std::fs::write(folder.path().join("b.usda"), layer("", r#"def Cube "A" SOLID {;}"#)).unwrap();
    std::os::unix::fs::symlink(store.path().join("blob"), folder.path().join("a.usda")).unwrap();
    assert_eq!(load(folder.path().join("a.usda")).unwrap().ids.bodies.len(), 1);
}
