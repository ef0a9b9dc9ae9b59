//! The most that a scene may have. One with more is refused.

/// Bytes in a file, or in a layer of a package once it is unpacked.
pub const MAX_BYTES: u64 = 1 << 30;
/// Prims, nodes, links and joints, or objects. Each instance counts.
pub const MAX_ITEMS: usize = 1 << 20;
/// Layers and packages in a USD stage. The parser's time grows with the square of their number.
pub const MAX_LAYERS: usize = 2048;
/// Levels of USD prims, brackets or XML elements.
pub const MAX_DEPTH: usize = 128;
/// Levels of glTF nodes, where a chain of bones may be long.
pub const MAX_NODE_DEPTH: usize = 1024;
/// Points and triangles in all its meshes. A mesh counts once for each scale that it is used at.
pub const MAX_MESH_ITEMS: usize = 1 << 25;
/// Collision groups or filters, and the different combinations of them that colliders have.
pub const MAX_GROUPS: usize = 256;
/// Pairs of bodies that are kept from colliding.
pub const MAX_PAIRS: usize = 1 << 20;
