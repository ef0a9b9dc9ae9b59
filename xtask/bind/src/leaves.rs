//! The types that cross in a form of their own, which `crates/wasm/src/wire/leaves.rs` gives them.

#[derive(Debug, PartialEq)]
pub struct Leaf {
    /// Its crate and its name.
    pub home: [&'static str; 2],
    pub rust: &'static str,
    /// Its TypeScript type as an argument, if it can be one, and as a result.
    pub taken: Option<&'static str>,
    pub given: &'static str,
    /// Whether a list of them is one array of doubles.
    pub is_flat: bool,
}

const fn leaf(home: [&'static str; 2], rust: &'static str, taken: Option<&'static str>, given: &'static str) -> Leaf {
    Leaf { home, rust, taken, given, is_flat: false }
}

pub const LEAVES: &[Leaf] = &[
    Leaf { is_flat: true, ..leaf(["heft3d_math", "Vector"], "heft3d::Vector", Some("$.VectorInit"), "$.Vector") },
    Leaf {
        is_flat: true,
        ..leaf(["heft3d_math", "Rotation"], "heft3d::Rotation", Some("$.RotationInit"), "$.Rotation")
    },
    leaf(["heft3d_math", "Pose"], "heft3d::Pose", Some("$.PoseInit"), "$.Pose"),
    leaf(["heft3d_math", "Matrix"], "heft3d::math::Matrix", Some("$.Numbers"), "$.Matrix"),
    leaf(["heft3d_materials", "MaterialId"], "heft3d::MaterialId", Some("number"), "number"),
    leaf(["heft3d_water", "Volume"], "heft3d::water::Volume", None, "number"),
    leaf(["heft3d_thermal", "Heat"], "heft3d::thermal::Heat", None, "number"),
    leaf(["core", "Duration"], "std::time::Duration", None, "number"),
];

pub fn find(key: &str) -> Option<&'static Leaf> {
    let home = [key.split("::").next()?, key.rsplit("::").next()?];
    LEAVES.iter().find(|leaf| leaf.home == home)
}
